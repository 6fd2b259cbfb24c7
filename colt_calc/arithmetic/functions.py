"""The functions that a formula may call, with one record for each.

A new function needs a record here and, if it has no definition, a method in balls.py.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

from colt_calc.arithmetic.search import first_true
from colt_calc.errors import LimitError

_ONE, _TWO, _TEN = Fraction(1), Fraction(2), Fraction(10)
MOST_SUMMED = 2000
LARGEST_LEAST = 1 << 256


class Function:
    """A plain class, since making a NamedTuple would slow every start."""

    def __init__(
        self,
        name: str,
        arguments: str,
        *,
        synonyms: str = "",
        definition: Callable[..., Any] | None = None,
        unfold: Callable[..., Any] | None = None,
        notation: Callable[..., Any] | None = None,
        whole: Literal["always", "with its arguments"] | None = None,
        stepwise: bool = False,
        cost: int = 0,
        repeats: int = 1,
        is_special: bool = False,
        looked_up: bool = True,
    ) -> None:
        self.name = name
        # "..." stands for any number more, and a last "relation" for a comparison.
        self.arguments = tuple(arguments.split())
        self.synonyms = tuple(synonyms.split())
        # From the arguments' trees to an equal tree, for any kind of number without its own method.
        self.definition = definition
        # With this, the first argument is a variable that is bound in the last, and any between
        # are whole limits. It takes the last as a `bodies.Body`, and then the limits.
        # It returns an equal tree, or None if there is no value.
        self.unfold = unfold
        # From the arguments' trees to the tree that is typeset in its place.
        self.notation = notation
        self.whole = whole
        self.stepwise = stepwise  # constant between jumps
        # Of one enclosure, against a logarithm's. The precision cap falls with it, so that a true
        # tie is given up on in about a second.
        self.cost = cost
        self.repeats = repeats  # how many times over it evaluates its arguments
        self.is_special = is_special  # sympy has no function like it
        self.looked_up = looked_up  # it has a line of its own in a worked solution


FUNCTIONS: dict[str, Function] = {}
# Indexes of the records, for the passes that visit every node.
SPELLED: dict[str, Function] = {}  # by name and by synonym
DEFINITIONS: dict[str, Callable[..., Any]] = {"e": lambda: ("exp", _ONE)}
BINDERS: dict[str, Callable[..., Any]] = {}


def define(*functions: Function) -> None:
    for function in functions:
        FUNCTIONS[function.name] = function
        SPELLED.update(dict.fromkeys((function.name, *function.synonyms), function))
        if function.definition:
            DEFINITIONS[function.name] = function.definition
        if function.unfold:
            BINDERS[function.name] = function.unfold


def stepwise_functions() -> list[str]:
    return [name for name, function in FUNCTIONS.items() if function.stepwise]


def _logarithm(base: Any, x: Any) -> Any:
    return ("div", ("ln", x), ("ln", base))


def _rounded(x: Any) -> Any:
    """A half goes away from zero."""
    up, down = ("floor", ("add", x, _ONE / 2)), ("ceil", ("sub", x, _ONE / 2))
    return ("add", ("max", up, Fraction(0)), ("min", down, Fraction(0)))


def _entropy_term(q: Any, p: Any) -> Any:
    return ("mul", q, ("ln", ("div", q, p)))


def _rest(p: Any) -> Any:
    return ("sub", _ONE, p)


def _chance(variable: tuple[Any, ...], comparison: str, k: Any) -> Any:
    return ("call", "P", (comparison, ("call", *variable), k))


def _least(relation: Any) -> Fraction | None:
    found = first_true(relation.is_true, relation.guessed_least(), 0, LARGEST_LEAST)
    return None if found is None else Fraction(found)


def _sum(term: Any, first: int, last: int) -> Any:
    if last - first >= MOST_SUMMED:
        raise LimitError(f"sum takes at most {MOST_SUMMED} terms", "Use a shorter range")
    if last <= first:
        return term(first) if last == first else Fraction(0)
    middle = (first + last) // 2
    return ("add", _sum(term, first, middle), _sum(term, middle + 1, last))


def _peak(term: Any, first: int, last: int) -> Any:
    if last < first:
        return None
    start = term.guessed_peak(first, last)
    return term(first_true(lambda i: i == last or term.falls_after(i), start, first, last))


define(
    Function("ln", "x", cost=1),
    Function("lg", "x", synonyms="log2 log_2", definition=lambda x: _logarithm(_TWO, x), cost=1),
    Function("log10", "x", synonyms="log_10", definition=lambda x: _logarithm(_TEN, x), cost=1),
    Function("logbase", "base x", definition=_logarithm, cost=1),
    Function("exp", "x", cost=1),
    Function("sqrt", "x", definition=lambda x: ("pow", x, _ONE / 2)),
    Function("floor", "x", whole="always", stepwise=True),
    Function("ceil", "x", synonyms="ceiling", whole="always", stepwise=True),
    Function("round", "x", definition=_rounded, whole="always", stepwise=True),
    Function("max", "x y ...", whole="with its arguments", looked_up=False),
    Function("min", "x y ...", whole="with its arguments", looked_up=False),
    Function("abs", "x", definition=lambda x: ("sqrt", ("pow", x, _TWO))),
    Function("sign", "x", synonyms="sgn", whole="always"),
    Function("sin", "x", cost=1),
    Function("cos", "x", cost=1),
    Function("tan", "x", cost=1),
    Function("factorial", "n", whole="always", cost=128),
    Function("C", "n k", synonyms="binomial binom choose comb", whole="always", cost=128),
    # The sum of C(m,i) for i <= d.
    Function(
        "Phi",
        "d m",
        definition=lambda d, m: ("binomial_sum", d, m, _ONE, _ONE),
        notation=lambda d, m: ("subscripted", "Phi", d, m),
        whole="always",
        cost=128,
    ),
    # The sum of C(m,i) a^i b^(m-i) for i <= k.
    Function("binomial_sum", "k m a b", whole="with its arguments", cost=128, is_special=True),
    Function(
        "binomial_cdf",
        "k m p",
        definition=lambda k, m, p: ("binomial_sum", k, m, p, _rest(p)),
        notation=lambda k, m, p: _chance(("Bin", m, p), "<=", k),
        cost=128,
        repeats=2,
        is_special=True,
    ),
    Function(
        "binomial_tail",
        "k m p",
        definition=lambda k, m, p: ("binomial_sum", ("sub", m, ("add", k, _ONE)), m, _rest(p), p),
        notation=lambda k, m, p: _chance(("Bin", m, p), ">", k),
        cost=128,
        repeats=2,
        is_special=True,
    ),
    # P(at most k of m draws are marked), drawing without replacement from N with K marked.
    Function(
        "hypergeometric_cdf",
        "k N K m",
        notation=lambda k, *urn: _chance(("Hyp", *urn), "<=", k),
        cost=512,
        is_special=True,
    ),
    # P(at least j of n points, each of mass p, go unseen in m draws and then lose a coin toss).
    Function(
        "unseen_tail",
        "j n p m",
        notation=lambda j, *points: _chance(
            ("Bin", ("call", "Unseen", *points), ("div", _ONE, _TWO)), ">=", j
        ),
        cost=512,
        is_special=True,
    ),
    # P(at least j of n points, each of mass p, get a wrong majority in m draws whose labels are
    # flipped at rate eta). A coin settles a tie.
    Function(
        "outvoted_tail",
        "j n p eta m",
        notation=lambda j, *points: _chance(("Outvoted", *points), ">=", j),
        cost=2048,
        is_special=True,
    ),
    # P(the best cuts in k chains make at most c errors on m examples with fair coins for labels).
    Function(
        "chain_cdf",
        "c k m",
        notation=lambda c, *chains: _chance(("Errors", *chains), "<=", c),
        cost=512,
        is_special=True,
    ),
    # The greatest p with binomial_cdf(k, m, p) >= c: the upper limit of Clopper and Pearson.
    Function("binomial_limit", "k m c", cost=4096, is_special=True),
    # The greatest p with kl(q, p) <= c.
    Function("kl_inverse", "q c", cost=2048, is_special=True),
    Function("erfcinv", "x", cost=128, is_special=True),
    # The relative entropy of two coins.
    Function(
        "kl",
        "q p",
        definition=lambda q, p: ("add", _entropy_term(q, p), _entropy_term(_rest(q), _rest(p))),
        cost=1,
        repeats=4,
        is_special=True,
    ),
    # The least whole number `name` >= 0 from which a relation holds.
    Function(
        "least",
        "name relation",
        unfold=_least,
        notation=lambda name, relation: ("such that", "min", name, relation),
        whole="always",
        stepwise=True,
        repeats=30,
        is_special=True,
    ),
    Function(
        "sum",
        "name first last term",
        unfold=_sum,
        notation=lambda *parts: ("series", "sum", *parts),
        repeats=100,
        is_special=True,
    ),
    # The greatest of some terms that rise, and then never rise again.
    Function(
        "peak",
        "name first last term",
        unfold=_peak,
        notation=lambda *parts: ("series", "max", *parts),
        repeats=20,
        is_special=True,
    ),
    # The product over the items of a list-valued parameter.
    Function("product", "x", is_special=True),
)
