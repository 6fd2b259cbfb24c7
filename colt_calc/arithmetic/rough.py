"""Formulas compiled to plain floats, to find what is worth certifying.

Nothing certain may rest on these. Whatever they cannot do raises one of FAILURES.
"""

import math
import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from colt_calc.arithmetic.functions import DEFINITIONS
from colt_calc.arithmetic.rough_counts import BY_LOGARITHM, LARGEST_COUNT, NOISE, ln_plus
from colt_calc.arithmetic.search import first_true
from colt_calc.arithmetic.tree import ONE, Node, substitute
from colt_calc.errors import LimitError

Values: TypeAlias = Mapping[str, float]
Rough: TypeAlias = Callable[[Values], float]

FAILURES = (ArithmeticError, ValueError, KeyError)

_TINY = 1e-290
_UNARY: dict[str, Callable[[float], float]] = {
    "neg": operator.neg,
    "exp": math.exp,
    "sqrt": math.sqrt,
    # 0.1 * 30 is not quite 3. The margins differ so that floor(ceil(i/x)*x) is never below i.
    "floor": lambda x: float(math.floor(x + abs(x) * NOISE)),
    "ceil": lambda x: float(math.ceil(x - abs(x) * NOISE / 2)),
}
_BINARY: dict[str, Callable[[float, float], float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": math.pow,
}


def _unavailable(_: Values) -> float:
    raise OverflowError


def rough(node: Node) -> Rough:
    if isinstance(node, str):
        return operator.itemgetter(node)
    if isinstance(node, Fraction):
        if max(node.numerator.bit_length(), node.denominator.bit_length()) > 1000:
            return _unavailable
        constant = float(node)
        return lambda _: constant
    kind, *parts = node
    if kind == "ln":
        return rough_ln(parts[0])
    if kind in _UNARY:
        unary, only = _UNARY[kind], rough(parts[0])
        return lambda values: unary(only(values))
    if kind in _BINARY:
        binary, left, right = _BINARY[kind], rough(parts[0]), rough(parts[1])
        return lambda values: binary(left(values), right(values))
    if kind in ("max", "min"):
        choose, options = max if kind == "max" else min, [rough(part) for part in parts]
        return lambda values: choose([option(values) for option in options])
    if kind == "least":
        return _least(*parts)
    if kind in BY_LOGARITHM or kind == "peak":
        return rough(("exp", ("ln", node)))
    return rough(DEFINITIONS[kind](*parts)) if kind in DEFINITIONS else _unavailable


def rough_ln(node: Node) -> Rough:
    """Compile a logarithm so that its argument, a count perhaps, need not fit in a float."""
    if isinstance(node, Fraction) and node > 0:
        constant = math.log(node.numerator) - math.log(node.denominator)
        return lambda _: constant
    if isinstance(node, tuple):
        kind, *parts = node
        if kind in ("mul", "div"):
            return rough(("add" if kind == "mul" else "sub", *(("ln", part) for part in parts)))
        if kind == "pow":
            return rough(("mul", parts[1], ("ln", parts[0])))
        if kind == "exp":
            return rough(parts[0])
        if kind == "sub" and parts[0] == ONE:
            taken = rough(parts[1])
            return lambda values: math.log1p(-taken(values))
        if kind in ("add", "sub"):
            return _ln_of_sum(kind, *parts)
        if kind == "peak":
            return _ln_peak(*parts)
        if kind in BY_LOGARITHM:
            function, arguments = BY_LOGARITHM[kind], [rough(part) for part in parts]
            return lambda values: function(*[argument(values) for argument in arguments])
        if kind in ("Phi", "binomial_cdf", "binomial_tail"):
            return rough_ln(DEFINITIONS[kind](*parts))
    inner = rough(node)
    return lambda values: math.log(inner(values))


def _ln_of_sum(kind: str, left: Node, right: Node) -> Rough:
    plain = rough((kind, left, right))
    logarithms = cache(lambda: (rough_ln(left), rough_ln(right)))

    def logarithm(values: Values) -> float:
        with suppress(OverflowError):
            if (total := plain(values)) < 0 or _TINY < total < math.inf:
                return math.log(total)
        first, second = (part(values) for part in logarithms())
        if kind == "add":
            return ln_plus(first, second)
        return first + math.log1p(-math.exp(second - first))

    return logarithm


def _ln_peak(name: str, first: Node, last: Node, term: Node) -> Rough:
    low, high, ln_term = rough(first), rough(last), rough_ln(term)

    def ln_peak(values: Values) -> float:
        def at(index: int) -> float:
            return ln_term({**values, name: index})

        return at(rough_peak(at, round(low(values)), round(high(values))))

    return ln_peak


def rough_peak(term: Callable[[int], float], first: int, last: int) -> int:
    """Guess the index of the greatest of some terms that rise and then fall."""

    def fall(index: int) -> float:
        reach = abs(index) >> 12  # far out, neighbours differ by less than the noise
        before, after = max(index - reach, first), min(index + reach + 1, last)
        drop = (term(before) - term(after)) / (after - before)
        return math.inf if math.isnan(drop) else drop

    return rough_zero(fall, first - 1, last)


def rough_zero(height: Callable[[int], float], low: int, high: int) -> int:
    """Guess the first place above `low` at which a rising function is not negative.

    This is Dekker's method: secant steps while they keep shrinking, and otherwise bisection.
    """
    seen: list[tuple[int, float]] = []
    finest = max(1, high - low >> 56)
    while high - low > finest:
        place = (low + high) // 2
        if len(seen) > 1:
            (a, at_a), (b, at_b) = seen[-2:]
            if math.isfinite(at_a - at_b) and at_a != at_b:
                step = round(Fraction(at_b) / Fraction(at_a - at_b) * (b - a))
                is_shrinking = len(seen) < 3 or 2 * abs(step) < abs(a - seen[-3][0])
                if is_shrinking and low <= b + step <= high:
                    place = min(max(b + step, low + finest), high - finest)
        seen.append((place, height(place)))
        low, high = (low, place) if seen[-1][1] >= 0 else (place, high)
    return high


def rough_slack(small: Node, large: Node) -> Rough:
    """Compile a number that is positive where small < large, and negative where large < small."""
    by_logarithms = rough(("sub", ("ln", large), ("ln", small)))
    by_values = rough(("sub", large, small))

    def slack(values: Values) -> float:
        try:
            return by_logarithms(values)
        except ValueError:  # a side is not positive
            return by_values(values)

    return slack


def _least(name: str, relation: Node) -> Rough:
    assert isinstance(relation, tuple)
    if relation[0] not in ("<=", "<", ">=", ">"):
        return _unavailable
    slack = rough_slack(*(relation[1:] if "<" in relation[0] else relation[:0:-1]))
    latest = 0  # a search asks again and again at nearly the same values

    def least(values: Values) -> float:
        nonlocal latest
        found = first_true(lambda x: slack({**values, name: x}) >= 0, latest, 0, int(LARGEST_COUNT))
        latest = found or 0
        return _unavailable(values) if found is None else found

    return least


class Body:
    """Floats say where a search should start, and only `holds` decides."""

    def __init__(
        self, variable: str, node: Node, holds: Callable[[Node], bool | None], *, is_costly: bool
    ) -> None:
        self._variable, self._node, self._holds = variable, node, holds
        self._is_worth_a_guess = is_costly

    def __call__(self, index: int) -> Node:
        return substitute(self._node, {self._variable: Fraction(index)})

    def is_true(self, index: int) -> bool:
        return bool(self._holds(self(index)))

    def falls_after(self, index: int) -> bool:
        verdict = self._holds(("<=", self(index + 1), self(index)))
        if verdict is None:
            raise LimitError("Two terms of a peak are too close to tell apart", "Change a value")
        return verdict

    def guessed_least(self) -> int:
        if self._is_worth_a_guess:
            with suppress(*FAILURES, LimitError):
                return int(rough(("least", self._variable, self._node))({}))
        return 0

    def guessed_peak(self, first: int, last: int) -> int:
        with suppress(*FAILURES):
            term = rough(("ln", self._node))
            return rough_peak(lambda index: term({self._variable: index}), first, last)
        return first
