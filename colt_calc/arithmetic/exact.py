"""Exact arithmetic, for the ties that no enclosure can settle, such as ln 243 / ln 3 = 5.

A value is a quotient of sums of terms. A term is a rational times powers of atoms: e, pi, the
elements of a coprime base and their logarithms. Whatever else turns up becomes an opaque atom.
What cancels here is truly zero; what does not may still be, and is then left undecided.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from math import gcd
from typing import Any, NamedTuple, TypeAlias

from colt_calc.arithmetic.rationals import MOST_EXACT_BITS, MOST_WORK, bits, combined
from colt_calc.arithmetic.tree import ONE, ZERO, Node
from colt_calc.arithmetic.walk import Arithmetic, UndecidedError, UndefinedError
from colt_calc.arithmetic.work import fraction_cost, spend, spent

_MOST_TERMS = 400
_MOST_SUM_BITS = 3_000_000  # over all the terms of a combinatorial sum

_Atom: TypeAlias = tuple[str, Any]
_Powers: TypeAlias = frozenset[tuple[_Atom, Fraction]]
_Sum: TypeAlias = dict[_Powers, Fraction]
_PLAIN: _Powers = frozenset()
_UNIT: _Sum = {_PLAIN: ONE}
_E: _Atom = ("e", None)
# By the multiple of pi, where the square is rational.
_SINES_SQUARED = {
    ZERO: ZERO,
    ONE / 6: ONE / 4,
    ONE / 4: ONE / 2,
    ONE / 3: ONE * 3 / 4,
    ONE / 2: ONE,
}


class _Value(NamedTuple):
    top: _Sum
    bottom: _Sum = _UNIT

    @property
    def fraction(self) -> Fraction | None:
        if not self.top:
            return ZERO
        if self.top.keys() != self.bottom.keys():
            return None
        ratios = {self.top[powers] / self.bottom[powers] for powers in self.top}
        return ratios.pop() if len(ratios) == 1 else None


def simplified(node: Node) -> Fraction | None:
    """Return the node's value if it can be shown to be rational, and is not enormous."""
    exact = _Exact()
    while True:
        try:
            return exact.evaluate(node).fraction
        except BaseRefinedError:
            continue
        except UndecidedError:
            return None


def _term(coefficient: Fraction, powers: Iterable[tuple[_Atom, Fraction]] = ()) -> _Sum:
    spend(fraction_cost(bits(coefficient), bits(coefficient) // 16))
    exponents: dict[_Atom, Fraction] = {}
    for atom, exponent in powers:
        exponents[atom] = exponents.get(atom, ZERO) + exponent
    for (kind, base), exponent in exponents.items():
        if kind == "base" and abs(exponent) * (base.bit_length() - 1) <= MOST_EXACT_BITS:
            coefficient *= Fraction(base) ** math.floor(exponent)
            exponents[kind, base] = exponent % 1
    if bits(coefficient) > 2 * MOST_EXACT_BITS:
        raise UndecidedError
    kept = frozenset((atom, exponent) for atom, exponent in exponents.items() if exponent)
    return {kept: coefficient} if coefficient else {}


def _total(sums: Iterable[_Sum]) -> _Sum:
    total: _Sum = {}
    for addend in sums:
        for powers, coefficient in addend.items():
            total[powers] = combined(operator.add, total.get(powers, ZERO), coefficient)
    return {powers: coefficient for powers, coefficient in total.items() if coefficient}


def _times(a: _Sum, b: _Sum) -> _Sum:
    if len(a) * len(b) > _MOST_TERMS:
        raise UndecidedError
    spend(fraction_cost(sum(map(bits, a.values())), sum(map(bits, b.values()))))
    return _total(_term(x * y, [*p, *q]) for p, x in a.items() for q, y in b.items())


def _number(number: Fraction | int) -> _Value:
    return _Value(_term(Fraction(number)))


def _atom(kind: str, key: Hashable) -> _Value:
    return _Value(_term(ONE, [((kind, key), ONE)]))


def _opaque(function: str, *arguments: _Value) -> _Value:
    frozen = tuple(frozenset(side.items()) for argument in arguments for side in argument)
    return _atom("opaque", (function, frozen))


def _rational(x: _Value) -> Fraction:
    if (fraction := x.fraction) is None:
        raise UndecidedError
    return fraction


def _count(x: _Value) -> int:
    fraction = _rational(x)
    if fraction.denominator != 1 or fraction < 0:
        raise UndecidedError
    return fraction.numerator


def _affordable(terms: int, length: int) -> None:
    if length > MOST_EXACT_BITS or terms * length > _MOST_SUM_BITS:
        raise UndecidedError
    spend(terms * fraction_cost(length, length // 4))


class _Exact(Arithmetic[_Value]):
    def __init__(self) -> None:
        self.base = CoprimeBase()
        self.deadline = spent() + 2 * MOST_WORK

    def evaluate(self, node: Node) -> _Value:
        spend(10)
        if spent() > self.deadline:
            raise UndecidedError
        return super().evaluate(node)

    def leaf(self, node: Node) -> _Value:
        assert isinstance(node, Fraction), f"{node} has no value"
        return _number(node)

    def is_zero(self, x: _Value) -> bool:
        return not x.top

    def pi(self) -> _Value:
        return _atom("pi", None)

    def neg(self, x: _Value) -> _Value:
        return self.mul(_number(-1), x)

    def add(self, a: _Value, b: _Value) -> _Value:
        if a.bottom == b.bottom:
            return _Value(_total([a.top, b.top]), a.bottom)
        top = _total([_times(a.top, b.bottom), _times(b.top, a.bottom)])
        return _Value(top, _times(a.bottom, b.bottom))

    def sub(self, a: _Value, b: _Value) -> _Value:
        return self.add(a, self.neg(b))

    def mul(self, a: _Value, b: _Value) -> _Value:
        return _Value(_times(a.top, b.top), _times(a.bottom, b.bottom))

    def div(self, a: _Value, b: _Value) -> _Value:
        if not b.top:
            raise UndefinedError("it divides by zero")
        if len(b.top) > 1:
            return self.mul(a, _Value(b.bottom, b.top))
        [(powers, coefficient)] = b.top.items()
        inverse = _term(1 / coefficient, [(atom, -exponent) for atom, exponent in powers])
        return self.mul(a, _Value(_times(inverse, b.bottom)))

    def _positive_factors(self, x: _Value) -> list[tuple[_Atom, Fraction]] | None:
        """Write a value as a product of powers of positive atoms, if it is one."""
        if (fraction := x.fraction) is not None:
            x = _number(fraction)
        if len(x.top) != 1 or x.bottom != _UNIT:
            return None
        [(powers, coefficient)] = x.top.items()
        if coefficient < 0 or any(kind == "opaque" for (kind, _), _ in powers):
            return None
        factors = list(powers)
        for number, side in ((coefficient.numerator, ONE), (coefficient.denominator, -ONE)):
            factors += [(("base", b), side * n) for b, n in self.base.factor(number).items()]
        return factors

    def _product_of(self, factors: list[tuple[_Atom, Fraction]]) -> _Value:
        for (kind, base), exponent in factors:
            if kind == "base" and exponent.denominator > 1:
                self.base.expose_roots(base, exponent.denominator)
        return _Value(_term(ONE, factors))

    def pow(self, x: _Value, y: _Value) -> _Value:
        base, exponent = x.fraction, y.fraction
        if exponent is not None and exponent.denominator == 1:
            if exponent < 0:
                return self.div(_number(1), self.pow(x, self.neg(y)))
            if base is not None and exponent * (bits(base) - 1) <= MOST_EXACT_BITS:
                return _number(base**exponent.numerator)
        factors = self._positive_factors(x)
        if factors is not None:
            if exponent is None:
                return self.exp(self.mul(y, self.ln(x)))
            return self._product_of([(atom, power * exponent) for atom, power in factors])
        if base == 0 and exponent is not None and exponent > 0:
            return x
        if exponent in range(17):
            return self.mul(x, self.pow(x, _number(exponent - 1))) if exponent else _number(1)
        return _opaque("pow", x, y)

    def ln(self, x: _Value) -> _Value:
        if (fraction := x.fraction) is not None and fraction <= 0:
            raise UndefinedError("it takes the logarithm of a number that is not positive")
        factors = self._positive_factors(x)
        if factors is None or any(kind not in ("base", "e") for (kind, _), _ in factors):
            return _opaque("ln", x)
        terms = (
            _term(exponent, [(("ln", base), ONE)] if kind == "base" else [])
            for (kind, base), exponent in factors
        )
        return _Value(_total(terms))

    def exp(self, x: _Value) -> _Value:
        factors: list[tuple[_Atom, Fraction]] = []
        for powers, coefficient in x.top.items():
            (kind, base), exponent = next(iter(powers), (("ln", None), ONE))
            if x.bottom != _UNIT or len(powers) > 1 or kind != "ln" or exponent != 1:
                return _opaque("exp", x)
            factors.append((("base", base) if powers else _E, coefficient))
        return self._product_of(factors)

    def sin(self, x: _Value) -> _Value:
        turns = self.div(x, self.pi()).fraction
        square = None if turns is None else _SINES_SQUARED.get(min(turns % 1, -turns % 1))
        if turns is None or square is None:
            return _opaque("sin", x)
        size = self.pow(_number(square), _number(ONE / 2))
        return size if turns % 2 < 1 else self.neg(size)

    def cos(self, x: _Value) -> _Value:
        return self.sin(self.add(x, self.div(self.pi(), _number(2))))

    def tan(self, x: _Value) -> _Value:
        return self.div(self.sin(x), self.cos(x))

    def sign(self, x: _Value) -> _Value:
        number = _rational(x)
        return _number((number > 0) - (number < 0))

    def max(self, *values: _Value) -> _Value:
        return max(values, key=_rational)

    def min(self, *values: _Value) -> _Value:
        return min(values, key=_rational)

    def floor(self, x: _Value) -> _Value:
        return _number(math.floor(_rational(x)))

    def ceil(self, x: _Value) -> _Value:
        return _number(math.ceil(_rational(x)))

    def factorial(self, x: _Value) -> _Value:
        n = _count(x)
        _affordable(1, n * n.bit_length())
        return _number(math.factorial(n))

    def C(self, total: _Value, chosen: _Value) -> _Value:
        n, k = _count(total), _count(chosen)
        _affordable(1, min(n, min(k, n - k) * n.bit_length()))
        return _number(math.comb(n, k))

    def binomial_sum(self, most: _Value, trials: _Value, first: _Value, second: _Value) -> _Value:
        k, m, a, b = _count(most), _count(trials), _rational(first), _rational(second)
        if k >= m:
            return self.pow(_number(a + b), trials)
        _affordable(k, k * (m.bit_length() + bits(a)) + m * (bits(b) - 1))
        # Whole numbers over one denominator, because fractions are reduced at every step.
        p, q = a.numerator * b.denominator, b.numerator * a.denominator
        whole = sum(math.comb(m, i) * p**i * q ** (k - i) for i in range(k + 1))
        return _number(Fraction(whole, (a.denominator * b.denominator) ** k) * b ** (m - k))

    def hypergeometric_cdf(self, *counts: _Value) -> _Value:
        k, size, marked, m = map(_count, counts)
        if max(marked, m) > size:
            raise UndecidedError
        _affordable(k, size)
        ways = (
            math.comb(marked, i) * math.comb(size - marked, m - i) for i in range(min(k, m) + 1)
        )
        return _number(Fraction(sum(ways), math.comb(size, m)))

    def unseen_tail(self, least: _Value, points: _Value, mass: _Value, draws: _Value) -> _Value:
        j, n, p, m = _count(least), _count(points), _rational(mass), _count(draws)
        if j == 0:
            return _number(1)
        _affordable(n, n + m * bits(p))
        terms = (
            (-1) ** (r - j) * math.comb(r - 1, j - 1) * math.comb(n, r) * (1 - r * p) ** m / 2**r
            for r in range(j, n + 1)
        )
        return _number(sum(terms))

    def chain_cdf(self, *counts: _Value) -> _Value:
        c, k, m = map(_count, counts)
        _affordable(c + 1, m + 2 * k)
        leads = enumerate(range(m, max(m - 2 * c, 0) - 1, -2))
        ways = sum(math.comb(r + 2 * k - 1, r) * (r + k) * math.comb(m + k, i) for i, r in leads)
        return _number(Fraction(ways, (m + k) * 2**m * math.comb(m + k - 1, m)))

    def outvoted_tail(self, *values: _Value) -> _Value:
        least, points, mass, rate, draws = values
        j, n, m, p, eta = *map(_count, (least, points, draws)), _rational(mass), _rational(rate)
        _affordable((n * (m + 1)) ** 2, 64 + m * (bits(p) + bits(eta)))
        wrong = [
            sum(
                math.comb(k, i) * eta**i * (1 - eta) ** (k - i) / (1 + (2 * i == k))
                for i in range((k + 1) // 2, k + 1)
            )
            for k in range(m + 1)
        ]
        # Point by point: the weight of each count of wrong points and of draws still to place.
        weights = {(0, m): ONE}
        for _ in range(n):
            earlier, weights = weights, defaultdict(Fraction)
            for (count, left), weight in earlier.items():
                for k in range(left + 1):
                    placed = weight * math.comb(left, k) * p**k
                    weights[count + 1, left - k] += placed * wrong[k]
                    weights[count, left - k] += placed * (1 - wrong[k])
        rest = 1 - n * p
        return _number(sum(w * rest**left for (count, left), w in weights.items() if count >= j))


class BaseRefinedError(Exception):
    """A base element split, so every factorisation made so far is stale."""


def _divided_out(number: int, factor: int) -> tuple[int, int]:
    """Return what is left of the number, and how often the factor went in."""
    spend(fraction_cost(number.bit_length(), factor.bit_length()))
    if number % factor:
        return number, 0
    rest, pairs = _divided_out(number // factor, factor * factor)
    return (rest // factor, 2 * pairs + 2) if rest % factor == 0 else (rest, 2 * pairs + 1)


def _root(number: int, degree: int) -> int:
    guess = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * guess + number // guess ** (degree - 1)) // degree) < guess:
        spend(fraction_cost(number.bit_length(), guess.bit_length()))
        guess = better
    return guess


class CoprimeBase:
    """Pairwise coprime integers. Their logarithms are independent over the rationals."""

    def __init__(self) -> None:
        self._elements: set[int] = set()

    def factor(self, number: int) -> dict[int, int]:
        known = set(self._elements)
        self._admit(number)
        if not known <= self._elements:
            raise BaseRefinedError
        counts = {element: _divided_out(number, element)[1] for element in self._elements}
        return {element: count for element, count in counts.items() if count}

    def _admit(self, number: int) -> None:
        pending = [number]
        while pending:
            rest = pending.pop()
            for element in self._elements:
                rest = _divided_out(rest, element)[0]
            clash = next((element for element in self._elements if gcd(element, rest) > 1), None)
            if clash is not None:
                self._elements.remove(clash)
                pending += [clash, rest, gcd(clash, rest)]
            elif rest > 1:
                self._elements.add(rest)

    def expose_roots(self, element: int, degree: int) -> None:
        """Replace an element by its root if it has one, so that sqrt(9) is seen to be 3."""
        for divisor in range(2, min(degree, element.bit_length(), 64) + 1):
            if degree % divisor == 0 and (root := _root(element, divisor)) ** divisor == element:
                self._elements.remove(element)
                self._elements.add(root)
                raise BaseRefinedError
