"""JSON and CSV. Piped calls import this at start-up, so it imports nothing heavy."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby, repeat
from json import dumps
from numbers import Integral

from colt_calc.arithmetic.numerals import as_decimal, decimal_context, number_text

# Enough digits for a reader to recover the nearest double.
_DOUBLE = decimal_context(17)
_NUMBERS = (int, Decimal, float, Fraction, Integral)


def json_text(data: object) -> str:
    """Write one line of JSON, in which exact numbers keep every digit."""
    if data is None or isinstance(data, bool | str):
        return dumps(data)
    if isinstance(data, list | tuple):
        return "[" + ", ".join(map(json_text, data)) + "]"
    if isinstance(data, dict | Mapping):
        pairs = [f"{dumps(str(key))}: {json_text(value)}" for key, value in data.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(data, _NUMBERS):
        return _numeral(data) or "null"
    raise TypeError(f"JSON has no form for {type(data).__name__}")


def csv_text(records: Iterable[Mapping[str, object]]) -> str:
    """Write a header and a line for each record, with every text cell neutralised."""
    from colt_calc.render.row_text import Delimited, Layout

    rows = list(records)
    header = list(dict.fromkeys(column for row in rows for column in row))
    cells = [[cell_text(row.get(name)) for name in header] for row in rows]
    return Delimited(Layout(header), ",").whole(cells) if header else ""


def cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, _NUMBERS):
        return _numeral(value) or ""
    if isinstance(value, Mapping):
        return "; ".join(f"{key}={cell_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(map(cell_text, value))
    return str(value)


def _numeral(number: Integral | Fraction | Decimal | float) -> str | None:
    if isinstance(number, float):
        return repr(float(number)) if math.isfinite(number) else None
    if isinstance(number, Decimal):
        return number_text(number) if number.is_finite() else None
    if not isinstance(number, Fraction) or number.denominator == 1:
        return number_text(int(number))
    return number_text(as_decimal(number) or _DOUBLE.divide(number.numerator, number.denominator))


class Each:
    """A value that differs from object to object, as the JSON text of each."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts


def json_objects(shape: Mapping[str, object], count: int) -> list[str]:
    """Return what `json_text` would, for each of the objects."""
    parts: list[Sequence[str] | Iterator[str]] = []
    for is_fixed, pieces in groupby(_pieces(shape), key=lambda piece: isinstance(piece, str)):
        if is_fixed:
            parts.append(repeat("".join(map(str, pieces)), count))
        else:
            parts += [piece.texts for piece in pieces if isinstance(piece, Each)]
    return list(map("".join, zip(*parts, strict=True)))


def _pieces(value: object) -> Iterator[str | Each]:
    if isinstance(value, Mapping):
        yield "{"
        for place, (key, item) in enumerate(value.items()):
            yield f"{', ' if place else ''}{json_text(key)}: "
            yield from _pieces(item)
        yield "}"
    else:
        yield value if isinstance(value, Each) else json_text(value)


def numerals(texts: Sequence[str]) -> Each:
    """Write plain decimals as `number_text` does."""
    if "".join(texts).isdigit():
        return Each([text.lstrip("0") or "0" for text in texts])
    return Each(
        [
            text.rstrip("0")
            if text[:2] == "0." and text[2:].isdigit() and text[2:7].strip("0")
            else _cell_numeral(Decimal(text))
            for text in texts
        ]
    )


def _cell_numeral(number: Decimal) -> str:
    return number_text(int(number) if number == number.to_integral_value() else number)
