"""Whether `1.500` or `1,500` in a cell has a decimal mark or a thousands separator."""

import re
from collections.abc import Iterable

from colt_calc.errors import InputError, quoted
from colt_calc.tables.sheet import Number, UnusableCell

TWO_WAYS = r"([1-9][0-9]{0,2})([.,])([0-9]{3})"
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type
_SURELY_DECIMAL = r"(?:0?|[0-9]{4,})([.,])[0-9]+\s*%?|[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,})\s*%?"


def numeral(cell: str, *, whole: bool, delimiter: str | None, beside: Iterable[str] = ()) -> str:
    """Return a cell as text that reads one way only. The cells beside it may show the custom."""
    if isinstance(cell, UnusableCell):
        raise InputError(f"{quoted(cell)} {cell.problem[0]}", cell.problem[1])
    if not cell.isascii():
        cell = cell.translate(_FULL_WIDTH)
    parts = re.fullmatch(TWO_WAYS + r"(\s*%)?", cell)
    if not parts or isinstance(cell, Number):
        return cell.removeprefix("'")  # which keeps a spreadsheet from making a date of 1/10
    units, mark, rest, percent = parts.groups("")
    grouped, decimal = units + rest + percent, f"{units}.{rest}{percent}"
    marks = {m[1] or m[2] for other in beside if (m := re.fullmatch(_SURELY_DECIMAL, other))}
    custom = marks.pop() if len(marks) == 1 else None
    if whole:
        is_foreign = custom is not None and custom != mark
        if is_foreign or (mark == "," and not custom and (rest != "000" or delimiter == ",")):
            return grouped
    elif mark == custom or (
        mark == "." and (delimiter == "," or (delimiter != ";" and not custom))
    ):
        return decimal
    plain = f"{units}.{rest}".rstrip("0").removesuffix(".") + percent
    raise InputError(f"{cell} could mean {grouped} or {plain}", "Write the one you mean")
