"""What a spreadsheet's number format adds to a number: a percent sign, or zeros."""

import re
from decimal import Decimal

from colt_calc.tables.sheet import Number

# Quoted and escaped text, padding, and colours or conditions.
_NOT_CODES = r'"[^"]*"|[\\_*].|\[[^]]*\]'


class Formatted(Number):
    """A number with the format of its cell. Its own text keeps the full precision."""

    number_format: str

    @classmethod
    def of(cls, text: str, number_format: str) -> "Formatted":
        cell = cls(text)
        cell.number_format = number_format
        return cell


def formatted(number: int | float, number_format: str) -> Formatted:
    """Write a cell's number. A % in its format scales it, unless it is quoted or escaped."""
    text = repr(number).removesuffix(".0")
    if "%" in number_format:
        parts = re.findall(f"{_NOT_CODES}|.", number_format)
        parts = parts[: parts.index(";")] if ";" in parts else parts
        if "%" in parts:
            text = f"{Decimal(repr(number)).scaleb(2):f}%"
        elif any(part.strip('\\" ') == "%" for part in parts):
            text += "%"
    return Formatted.of(text, number_format)


def as_shown(cell: str) -> str:
    """Add the zeros that the cell shows. Digits that its format hides are kept."""
    if not isinstance(cell, Formatted):
        return cell
    codes = re.sub(_NOT_CODES, "", cell.number_format).partition(";")[0]
    zeros = re.search(r"\.(0{1,30})[#?]*(E)?", codes, flags=re.IGNORECASE)
    if zeros is None:
        return cell
    number, percent = Decimal(cell.removesuffix("%")), "%" * cell.endswith("%")
    last_place = -len(zeros[1]) + (number.adjusted() if zeros[2] else 0)
    if int(number.as_tuple().exponent) <= last_place:
        return cell
    return Number(f"{number:.{len(zeros[1])}{'e' if zeros[2] else 'f'}}{percent}")
