"""Arrays of decimals of so many significant digits: from bounded floats, to them, and to text."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

import numpy as np

from colt_calc.arithmetic.arrays import LARGEST_WHOLE, LONG, Array, Arrays, Bounded, either
from colt_calc.arithmetic.numerals import UNROUNDED, number_text

MOST_DIGITS = 17
_FLOAT_DIGITS = 15  # so many come back unchanged from a float
_LARGEST_POWER = 280


class Decimals(NamedTuple):
    """Positive numbers mantissa * 10^exponent. A mantissa has exactly `digits` digits."""

    mantissa: Array
    exponent: Array
    digits: Array

    @classmethod
    def near(cls, logarithm: Array, digits: Array) -> "Decimals":
        """Return about the least decimals above the numbers that have these logarithms."""
        tens = np.nan_to_num(logarithm.astype(LONG)) / np.log(LONG(10))
        exponent = np.floor(tens) - digits + 1
        below = np.floor(np.exp((tens - exponent) * np.log(LONG(10)))).astype(np.int64)
        below = np.clip(below, 10 ** (digits - 1), 10**digits - 1)
        return cls(below, exponent.astype(np.int64), digits).moved(1)

    def moved(self, steps: Array | int) -> "Decimals":
        """Go to the next decimal up (1) or down (-1), or stay (0)."""
        mantissa, first = self.mantissa + steps, 10 ** (self.digits - 1)
        is_over, is_under = mantissa >= 10 * first, mantissa < first
        mantissa = np.where(is_over, first, np.where(is_under, 10 * first - 1, mantissa))
        return Decimals(mantissa, self.exponent + is_over - is_under, self.digits)

    def at(self, rows: Array) -> "Decimals":
        return Decimals(self.mantissa[rows], self.exponent[rows], self.digits[rows])

    def bounded(self) -> tuple[Bounded, Bounded]:
        """Return the numbers and their logarithms, which stay in range when the numbers do not."""
        on = Arrays()
        mantissa, exponent = (on.rounded(x.astype(LONG), 0, whole=True) for x in self[:2])
        value = on.mul(mantissa, _power_of_ten(self.exponent))
        is_usual = abs(self.exponent) <= _LARGEST_POWER
        if is_usual.all():
            return value, on.ln(value)
        logarithm = on.add(on.ln(mantissa), on.mul(exponent, on.ln(on.number(10))))
        return either(is_usual, value, on.exp(logarithm)), either(is_usual, on.ln(value), logarithm)

    def texts(self, settled: Array) -> list[str]:
        """Write what `number_text` would, and "" for the rows that are not settled."""
        size = self.exponent + self.digits
        is_usual = (self.digits <= _FLOAT_DIGITS) & (size > -4) & (self.exponent <= 0)
        # Both floats are exact, so their quotient is the float nearest to the decimal.
        floats = self.mantissa / _powers(np.float64)[np.where(is_usual, -self.exponent, 0)]
        texts = list(map(repr, floats.tolist()))
        for row in np.flatnonzero(~(settled & is_usual) | (floats == np.floor(floats))).tolist():
            number = Decimal(int(self.mantissa[row]))
            shift = int(self.exponent[row])
            texts[row] = number_text(number.scaleb(shift, UNROUNDED)) if settled[row] else ""
        return texts


@cache
def _powers(kind: type) -> Array:
    """Ten to each power, at that index. The negative ones count from the end."""
    powers = [*range(_LARGEST_POWER + 1), *range(-_LARGEST_POWER, 0)]
    return np.array([f"1e{power}" for power in powers], dtype=kind)


def _power_of_ten(exponent: Array) -> Bounded:
    is_listed = abs(exponent) <= _LARGEST_POWER
    value = _powers(LONG)[np.where(is_listed, exponent, 0)]
    return Arrays().rounded(np.where(is_listed, value, np.nan), 0)


def nearest(x: Bounded) -> Bounded:
    on = Arrays()
    return on.floor(on.add(x, on.read(["0.5"])))


def significant(
    x: Bounded, digits: Array, rounding: Callable[[Bounded], Bounded]
) -> tuple[Decimals, Array]:
    """Round positive numbers to so many digits, and tell in which rows that is certain."""
    settled = x.is_positive & x.is_finite & (digits <= MOST_DIGITS)
    digits = np.minimum(digits, MOST_DIGITS)
    tens = np.floor(np.log10(np.where(settled, x.value, 1).astype(np.float64)))
    exponent = np.nan_to_num(tens, posinf=999, neginf=-999).astype(np.int64) - digits + 1
    whole = rounding(Arrays().mul(x, _power_of_ten(-exponent)))
    # Strictly between these, the guess at the power of ten was right.
    settled &= (whole.error == 0) & (whole.value > 10 ** (digits - 1)) & (whole.value < 10**digits)
    return Decimals(np.where(settled, whole.value, 1).astype(np.int64), exponent, digits), settled


def whole_texts(x: Bounded, settled: Array) -> list[str]:
    settled = settled & (x.error == 0) & (abs(x.value) < LARGEST_WHOLE)
    texts = list(map(repr, np.where(settled, x.value, 0).astype(np.int64).tolist()))
    for row in np.flatnonzero(~settled).tolist():
        texts[row] = ""
    return texts
