"""Trees to sympy expressions and back. sympy never sees a string, since it would run it."""

import operator
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import sympy

from colt_calc.arithmetic.certify import approximate, is_costly
from colt_calc.arithmetic.functions import BINDERS, DEFINITIONS, FUNCTIONS
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import Node
from colt_calc.errors import ColtError
from colt_calc.symbolic.sympy_reading import from_sympy

# What sympy may rearrange. Other operations are hidden from it behind a symbol.
ARITHMETIC = ("add", "sub", "mul", "div", "neg", "pow", "sqrt", "exp")

__all__ = ["from_sympy", "to_sympy"]

# sympy writes numbers out eagerly, so anything past these sizes stays unevaluated.
_LONGEST_POWER = 20_000  # bits
_LARGEST_COUNT = 2_000
_MOST_DOUBLINGS = 60
_BITS_OF_DOIT = 120


class kl(sympy.Function):  # type: ignore[misc]
    """The relative entropy of two coins, with 0 ln 0 = 0. sympy prints a class's name."""

    @classmethod
    def eval(cls, q: sympy.Expr, p: sympy.Expr) -> sympy.Expr | None:
        if not q.is_number:
            return None
        return sympy.Add(*[a * sympy.log(a / b) for a, b in ((q, p), (1 - q, 1 - p)) if a != 0])


class least(sympy.Function):  # type: ignore[misc]
    """The least whole number from which a Lambda is true. Like a Sum, it waits for `doit`."""

    is_integer = is_real = True

    def doit(self, **hints: Any) -> sympy.Expr:
        def holds(x: int) -> bool:
            relation = self.args[0](x)
            # A choice from fewer than no items means that x has passed the end of its range.
            is_past = any(choice.args[0].is_negative for choice in relation.atoms(sympy.binomial))
            return is_past or bool(relation.doit(**hints))

        if self.free_symbols:
            return self
        end = next((2**i for i in range(_MOST_DOUBLINGS) if holds(2**i)), None)
        if end is None:
            return self
        return sympy.Integer(bisect_left(range(end), True, lo=end // 2, key=holds))


class _ThroughColt(sympy.Function):  # type: ignore[misc]
    """One of colt's functions that sympy lacks. Its digits come from colt's own arithmetic."""

    is_real = True

    def doit(self, **hints: Any) -> Any:
        # sympy would try to sum the terms of a Lambda in closed form, which takes minutes.
        value = self._eval_evalf(_BITS_OF_DOIT)
        return self if value is None else value

    def _eval_evalf(self, prec: int) -> Any:
        if self.free_symbols:
            return None
        exact = self.xreplace({x: sympy.Rational(x) for x in self.atoms(sympy.Float)})
        try:
            value = approximate(from_sympy(exact), prec // 3 + 3)
        except (ColtError, ValueError):  # sympy leaves what has no value as it is
            return None
        return sympy.Float(str(value), precision=prec)


@cache
def _through_colt(name: str) -> Any:
    return type(name, (_ThroughColt,), {})


class Sum(sympy.Sum):  # type: ignore[misc]
    """A sum whose number comes from all its terms.

    sympy's own stops at the first tiny term, so it can call a false inequality true.
    """

    def _eval_evalf(self, prec: int) -> Any:
        terms = None if self.free_symbols else _written_out(self)
        return None if terms is None else terms._eval_evalf(prec)

    def doit(self, **hints: Any) -> Any:
        limits = [limit.doit(**hints) for limit in self.limits]
        terms = _written_out(Sum(self.function, *limits))
        return super().doit(**hints) if terms is None else terms.doit(**hints)


@lru_cache(maxsize=16)
def _written_out(series: Sum) -> Any:
    (index, first, last), *others = series.limits
    if others or not (first.is_Integer and last.is_Integer):
        return None
    values = map(sympy.Integer, range(first, last + 1))
    return sympy.Add(*[series.function.xreplace({index: value}) for value in values])


def _sum_up_to(last: sympy.Expr, term: Callable[[sympy.Expr], sympy.Expr]) -> sympy.Expr:
    index = sympy.Dummy("i", integer=True)
    return Sum(term(index), (index, 0, last))


def _binomial_sum(k: sympy.Expr, m: sympy.Expr, a: sympy.Expr, b: sympy.Expr) -> sympy.Expr:
    return _sum_up_to(k, lambda i: sympy.binomial(m, i) * a**i * b ** (m - i))


def _hypergeometric_cdf(k: sympy.Expr, n: sympy.Expr, marked: sympy.Expr, m: sympy.Expr) -> Any:
    ways = _sum_up_to(k, lambda i: sympy.binomial(marked, i) * sympy.binomial(n - marked, m - i))
    return ways / _applied("C", [n, m])


def _unseen_tail(j: sympy.Expr, n: sympy.Expr, p: sympy.Expr, m: sympy.Expr) -> sympy.Expr:
    """Use inclusion-exclusion over the sets of r points that all go unseen and lose their toss."""
    r = sympy.Dummy("r", integer=True)
    count = (-1) ** (r - j) * sympy.binomial(r - 1, r - j) * sympy.binomial(n, r)
    return Sum(count * (1 - r * p) ** m / 2**r, (r, j, n))


_BUILDERS: Mapping[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "pow": sympy.Pow,
    "e": lambda: sympy.E,
    "pi": lambda: sympy.pi,
    "<=": sympy.Le,
    "<": sympy.Lt,
    ">=": sympy.Ge,
    ">": sympy.Gt,
    "==": sympy.Eq,
    "and": sympy.And,
    "or": sympy.Or,
    "ln": sympy.log,
    "exp": sympy.exp,
    "sqrt": sympy.sqrt,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "max": sympy.Max,
    "min": sympy.Min,
    "factorial": sympy.factorial,
    "C": sympy.binomial,
    "Phi": lambda d, m: _sum_up_to(d, lambda i: sympy.binomial(m, i)),
    "binomial_sum": _binomial_sum,
    "binomial_cdf": lambda k, m, p: _binomial_sum(k, m, p, 1 - p),
    "binomial_tail": lambda k, m, p: 1 - _binomial_sum(k, m, p, 1 - p),
    "hypergeometric_cdf": _hypergeometric_cdf,
    "unseen_tail": _unseen_tail,
    "kl": kl,
    "lambertw": sympy.LambertW,
    "least": least,
}


def to_sympy(node: Node) -> sympy.Basic:
    """Build an expression in plain symbols, so that `.subs({"d": 3})` finds them."""
    if isinstance(node, Fraction):
        return sympy.Rational(node.numerator, node.denominator)
    if isinstance(node, str):
        return sympy.Symbol(node)
    name, *children = node
    if name == "digits":
        return to_sympy(parse(children[0]))
    if name == "call":
        return sympy.Function(children[0])(*map(to_sympy, children[1:]))
    if name in DEFINITIONS and name not in _BUILDERS:
        return to_sympy(DEFINITIONS[name](*children))
    if name in BINDERS and name not in _BUILDERS:
        variable, *limits, body = children
        term = sympy.Lambda(sympy.Symbol(variable), _kept_whole(body))
        return _applied(name, [term, *map(to_sympy, limits)])
    arguments = [to_sympy(child) for child in children]
    if name in BINDERS:
        variable, *limits, body = arguments
        arguments = [sympy.Lambda(variable, body), *limits]
    return _applied(name, arguments)


def _kept_whole(node: Node) -> sympy.Basic:
    """Build a term that colt will evaluate, with no sum written out, so that it reads back."""
    if not isinstance(node, tuple) or node[0] in ("call", *BINDERS) or not is_costly(node):
        return to_sympy(node)
    arguments = [_kept_whole(child) for child in node[1:]]
    if node[0] in FUNCTIONS and FUNCTIONS[node[0]].is_special:
        return _through_colt(node[0])(*arguments)
    return _applied(node[0], arguments)


def _applied(name: str, arguments: Sequence[Any]) -> sympy.Basic:
    build = _BUILDERS.get(name) or _through_colt(name)
    holds_back = any(argument.has(sympy.UnevaluatedExpr) for argument in arguments)
    if not holds_back and not _is_too_large(name, arguments):
        return build(*arguments)
    with sympy.evaluate(False):
        built = build(*arguments)
        return built if holds_back else sympy.UnevaluatedExpr(built)


def _is_too_large(name: str, arguments: Sequence[Any]) -> bool:
    """Tell whether evaluating this operator could take sympy very long."""
    if name in ("factorial", "C"):
        return bool(arguments[-1].is_number and _size(arguments[-1]) > _LARGEST_COUNT)
    if name in ("floor", "ceil"):
        # Near a tie, sympy keeps raising the precision.
        return bool(arguments[0].is_number and not arguments[0].is_Rational)
    if name not in ("pow", "exp"):
        return False
    base = arguments[0] if name == "pow" else sympy.E
    bits = sum(abs(r.p).bit_length() + r.q.bit_length() for r in base.atoms(sympy.Rational))
    if base.is_number:
        bits = max(bits, 2, float(sympy.log(_size(base) + 1)))
    sizes = [_size(term) for term in sympy.Add.make_args(arguments[-1]) if term.is_number]
    return any(size * bits > _LONGEST_POWER for size in sizes)


def _size(number: sympy.Expr) -> Any:
    size = abs(number.evalf(5))
    return size if size.is_Float else 0
