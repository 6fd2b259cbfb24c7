"""Intervals of decimals: the first try at every question, with no library to load."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal, DecimalException, Subnormal
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias

from colt_calc.arithmetic.numerals import decimal_context
from colt_calc.arithmetic.tree import Node
from colt_calc.arithmetic.walk import Arithmetic, UndecidedError

Interval: TypeAlias = tuple[Decimal, Decimal]

_LARGEST_EXPONENT = 1000
_LONGEST_FRACTION = 4000  # bits; turning a longer one into a decimal is slow


def interval(node: Node, digits: int = 18) -> Interval | None:
    """Return two decimals between which the value lies, or None if Arb is needed."""
    try:
        return _intervals(digits).evaluate(node)
    except (UndecidedError, DecimalException):
        return None


@cache
def _intervals(digits: int) -> "Intervals":
    return Intervals(digits)


class Intervals(Arithmetic[Interval]):
    """Every lower end is rounded down, and every upper end up."""

    def __init__(self, digits: int) -> None:
        self.down = decimal_context(digits, ROUND_FLOOR)
        self.up = decimal_context(digits, ROUND_CEILING)
        for context in (self.down, self.up):
            context.Emin, context.Emax = -_LARGEST_EXPONENT, _LARGEST_EXPONENT
            context.traps[Subnormal] = True
        # Logarithms take most of the time, and a search meets the same ones at every step.
        self._increasing = lru_cache(maxsize=256)(self._at_ends)

    def leaf(self, node: Node) -> Interval:
        assert isinstance(node, Fraction), f"{node} has no value"
        ratio = node.as_integer_ratio()
        if ratio[0].bit_length() + ratio[1].bit_length() > _LONGEST_FRACTION:
            raise UndecidedError
        return self.down.divide(*ratio), self.up.divide(*ratio)

    def is_zero(self, x: Interval) -> bool:
        return not any(x)

    def neg(self, x: Interval) -> Interval:
        return x[1].copy_negate(), x[0].copy_negate()

    def add(self, a: Interval, b: Interval) -> Interval:
        return self.down.add(a[0], b[0]), self.up.add(a[1], b[1])

    def sub(self, a: Interval, b: Interval) -> Interval:
        return self.add(a, self.neg(b))

    def mul(self, a: Interval, b: Interval) -> Interval:
        return self._at_corners(Context.multiply, a, b)

    def div(self, a: Interval, b: Interval) -> Interval:
        if b[0] <= 0 <= b[1]:
            raise UndecidedError
        return self._at_corners(Context.divide, a, b)

    def pow(self, base: Interval, exponent: Interval) -> Interval:
        return self.exp(self.mul(exponent, self.ln(base)))

    def exp(self, x: Interval) -> Interval:
        return self._increasing(Context.exp, x)

    def sqrt(self, x: Interval) -> Interval:
        if x[0] <= 0:
            raise UndecidedError
        return self._increasing(Context.sqrt, x)

    def ln(self, x: Interval) -> Interval:
        if x[0] <= 0:
            raise UndecidedError
        if x[0] == x[1] == 1:
            return Decimal(0), Decimal(0)
        return self._increasing(Context.ln, x)

    def max(self, *xs: Interval) -> Interval:
        return max(low for low, _ in xs), max(high for _, high in xs)

    def min(self, *xs: Interval) -> Interval:
        return min(low for low, _ in xs), min(high for _, high in xs)

    def floor(self, x: Interval) -> Interval:
        return self.down.to_integral_value(x[0]), self.down.to_integral_value(x[1])

    def ceil(self, x: Interval) -> Interval:
        return self.up.to_integral_value(x[0]), self.up.to_integral_value(x[1])

    def _at_corners(
        self, operation: Callable[[Context, Decimal, Decimal], Decimal], a: Interval, b: Interval
    ) -> Interval:
        return (
            min(operation(self.down, x, y) for x in a for y in b),
            max(operation(self.up, x, y) for x in a for y in b),
        )

    def _at_ends(self, function: Callable[[Context, Decimal], Decimal], x: Interval) -> Interval:
        # Whatever the context says, exp, ln and sqrt round to the nearest.
        low, high = (function(self.down, end) for end in x)
        return self.down.next_minus(low), self.up.next_plus(high)
