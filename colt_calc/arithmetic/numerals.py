"""Numerals to exact numbers and back, never through a float."""

import re
from decimal import (
    MAX_EMAX,
    MAX_PREC,
    MIN_EMIN,
    ROUND_HALF_EVEN,
    Context,
    Decimal,
    DivisionByZero,
    InvalidOperation,
    Overflow,
)
from fractions import Fraction
from numbers import Rational, Real
from typing import Literal, TypeAlias

from colt_calc.arithmetic.tree import TEN, Node
from colt_calc.errors import InputError, quoted

# What the comma of `1,500` is: a thousands separator, a decimal mark, or not known.
Commas: TypeAlias = Literal["thousands", "decimal", "unknown"]


def decimal_context(digits: int, rounding: str = ROUND_HALF_EVEN) -> Context:
    """Spell out every setting, since a caller may have changed `decimal.DefaultContext`."""
    traps = [InvalidOperation, DivisionByZero, Overflow]
    return Context(digits, rounding, MIN_EMIN, MAX_EMAX, capitals=1, clamp=0, flags=[], traps=traps)


# Arithmetic in this context never rounds.
UNROUNDED = decimal_context(MAX_PREC)
# A larger power of ten stays a power, since writing it out could take for ever.
_LARGEST_WRITTEN_EXPONENT = 2000


def read_numeral(text: str, commas: Commas) -> Node:
    """Read `59,049`, `0,1` or `1e-6`."""
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, fraction = _with_decimal_point(mantissa, commas).partition(".")
    if not (whole + fraction).isdigit():
        raise InputError(
            f"Cannot read the number {quoted(text)}",
            "Write it with one decimal point and no separators, such as 1500.25",
        )
    return scaled(int(whole + fraction), int(exponent or 0) - len(fraction))


def _with_decimal_point(text: str, commas: Commas) -> str:
    text = text.replace("_", "")
    if text.replace(".", "", 1).isdigit() and commas != "decimal":
        return text
    grouped = re.fullmatch(r"([1-9][0-9]{0,2}([^0-9])[0-9]{3}(?:\2[0-9]{3})*)([.,][0-9]*)?", text)
    if not grouped or grouped[2] == (grouped[3] or "")[:1]:
        return text.replace(",", ".")
    separator = grouped[2]
    digits = grouped[1].replace(separator, "")
    if separator == "," and text.count(",") == 1 and not grouped[3]:
        if commas == "unknown":
            raise InputError(
                f"{text} could mean {digits} or {text.replace(',', '.')}", "Write the one you mean"
            )
        if commas == "decimal":
            return text.replace(",", ".")
    return digits + (grouped[3] or "").replace(",", ".")


def scaled(digits: int, exponent: int) -> Node:
    """Return digits * 10^exponent."""
    if not digits or abs(exponent) <= _LARGEST_WRITTEN_EXPONENT:
        return digits * TEN ** (exponent if digits else 0)
    power = ("pow", TEN, Fraction(exponent))
    return power if digits == 1 else ("mul", Fraction(digits), power)


def whole_float(value: object) -> int | None:
    """Return the number that a large float is, since its shortest decimal may be another."""
    number = float(value) if isinstance(value, Real) and not isinstance(value, Rational) else 0.0
    return int(number) if abs(number) >= 1 << 24 and number.is_integer() else None


def as_node(number: int | Decimal) -> Node:
    if isinstance(number, int):
        return Fraction(number)
    exponent = int(number.as_tuple().exponent)
    return scaled(int(number.scaleb(-exponent, UNROUNDED)), exponent)


def as_decimal(number: Fraction) -> Decimal | None:
    """Return the same number as a decimal, if its expansion ends."""
    places = number.denominator.bit_length()
    multiplier, remainder = divmod(10**places, number.denominator)
    if remainder:
        return None
    return Decimal(number.numerator * multiplier).scaleb(-places, UNROUNDED).normalize(UNROUNDED)


def number_text(number: int | Decimal | Fraction) -> str:
    """Write a number exactly: integers in full, `0.05`, `1e-12`, `1/3`."""
    if isinstance(number, int | Fraction) and number.denominator == 1:
        # str() refuses integers past 4,300 digits; Decimal has no such limit.
        return format(Decimal(number.numerator), "f")
    decimal = as_decimal(number) if isinstance(number, Fraction) else Decimal(number)
    if decimal is None:
        return "/".join(number_text(part) for part in number.as_integer_ratio())
    decimal = decimal.normalize(UNROUNDED)
    return format(decimal, "f" if -5 <= decimal.adjusted() < 16 else "e").replace("e+", "e")
