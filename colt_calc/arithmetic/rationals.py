"""An expression's exact value, where that is a fraction."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from colt_calc.arithmetic.tree import RELATIONS, Node, names, rewrite
from colt_calc.arithmetic.walk import Arithmetic, UndecidedError, UndefinedError
from colt_calc.arithmetic.work import fraction_cost, spend, spent

# Larger numbers stay as expressions, since Python's gcd takes quadratic time.
MOST_EXACT_BITS = 70_000
# So does an expression that takes more work than this, however small each of its numbers.
MOST_WORK = 200_000
_LONG = 10_000  # bits

_Operation: TypeAlias = Callable[[Fraction, Fraction], Fraction]


def bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def combined(operation: _Operation, a: Fraction, b: Fraction) -> Fraction:
    """Apply an operation and count its work. Give up on a result that is too long."""
    sizes = bits(a), bits(b)
    spend(fraction_cost(*sizes))
    number = _remembered(operation, a, b) if min(sizes) > _LONG else operation(a, b)
    if bits(number) > 2 * MOST_EXACT_BITS:
        raise UndecidedError
    return number


def plain_fraction(node: Node) -> Fraction | None:
    """Return the value if school arithmetic reaches it."""
    try:
        return _Rationals().evaluate(node)
    except UndecidedError:
        return None


def with_plain_sides(relation: Node) -> Node:
    """Work out each side that is a fraction, in a relation that will be tested many times."""

    def plain(side: Node) -> Node:
        with suppress(UndefinedError):
            if not names(side) and (exact := plain_fraction(side)) is not None:
                return exact
        return side

    return rewrite(
        relation, lambda part: (part[0], *map(plain, part[1:])) if part[0] in RELATIONS else part
    )


@lru_cache(maxsize=64)
def _remembered(operation: _Operation, a: Fraction, b: Fraction) -> Fraction:
    """A search meets the same long input at every step."""
    return operation(a, b)


class _Rationals(Arithmetic[Fraction]):
    neg = staticmethod(operator.neg)
    max = staticmethod(max)
    min = staticmethod(min)

    def __init__(self) -> None:
        self.deadline = spent() + MOST_WORK

    def _small(self, operation: _Operation, a: Fraction, b: Fraction) -> Fraction:
        if spent() > self.deadline:
            raise UndecidedError
        return combined(operation, a, b)

    def leaf(self, node: Node) -> Fraction:
        assert isinstance(node, Fraction), f"{node} has no value"
        return node

    def is_zero(self, x: Fraction) -> bool:
        return not x

    def add(self, a: Fraction, b: Fraction) -> Fraction:
        return self._small(operator.add, a, b)

    def sub(self, a: Fraction, b: Fraction) -> Fraction:
        return self._small(operator.sub, a, b)

    def mul(self, a: Fraction, b: Fraction) -> Fraction:
        return self._small(operator.mul, a, b)

    def div(self, a: Fraction, b: Fraction) -> Fraction:
        if not b:
            raise UndefinedError("it divides by zero")
        return self._small(operator.truediv, a, b)

    def pow(self, base: Fraction, exponent: Fraction) -> Fraction:
        if exponent.denominator != 1 or abs(exponent) * (bits(base) - 1) > MOST_EXACT_BITS:
            raise UndecidedError
        power = base ** abs(exponent.numerator)
        spend(fraction_cost(bits(power), bits(power) // 16))
        return power if exponent >= 0 else self.div(Fraction(1), power)

    def abs(self, x: Fraction) -> Fraction:
        return abs(x)

    def sign(self, x: Fraction) -> Fraction:
        return Fraction((x > 0) - (x < 0))

    def floor(self, x: Fraction) -> Fraction:
        return Fraction(math.floor(x))

    def ceil(self, x: Fraction) -> Fraction:
        return Fraction(math.ceil(x))
