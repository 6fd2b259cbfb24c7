"""A table that a program holds: columns, rows, a data frame or a structured array."""

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, cast

from colt_calc.arithmetic.numerals import number_text, whole_float
from colt_calc.errors import InputError, quoted
from colt_calc.tables.sheet import Chunk, Number
from colt_calc.tables.table import Table

_ROWS_IN_A_CHUNK = 4000
_WANTED = "Give a path, a mapping of columns, an iterable of mappings or a DataFrame"
# The missing values of pandas and NumPy, which are told by name so that neither is imported.
_MISSING_TYPES = ("NAType", "NaTType", "MaskedConstant")

NamedColumns = list[tuple[str, Sequence[Any]]]


def named_columns(source: Any) -> NamedColumns:
    """Return the columns, all equally long, with the caller's own objects in them."""
    pairs: Iterable[tuple[object, Any]]
    if hasattr(source, "items"):
        pairs = source.items()
    elif names := getattr(getattr(source, "dtype", None), "names", None):
        pairs = ((name, source[name]) for name in names)
    elif hasattr(source, "columns"):
        pairs = ((name, source[name]) for name in source.columns)
    else:
        rows = list(source) if isinstance(source, Iterable) else [source]
        for row in rows:
            if not isinstance(row, Mapping):
                raise InputError(f"A {type(row).__name__} does not name its columns", _WANTED)
        keys = dict.fromkeys(key for row in rows for key in row)
        pairs = ((key, [row.get(key) for row in rows]) for key in keys)
    columns = [(str(name), _items(str(name), cells)) for name, cells in pairs]
    longest = max((len(cells) for _, cells in columns), default=0)
    for name, cells in columns:
        if len(cells) != longest:
            raise InputError(
                f"The column {quoted(name)} has {len(cells)} items, and another has {longest}",
                "Make them equally long",
            )
    return columns


def with_index(source: Any) -> NamedColumns:
    """Return the columns, after each level of a data frame's index that has a name."""
    columns, index = named_columns(source), getattr(source, "index", None)
    levels = [
        (str(name), _items(str(name), cast(Any, index).get_level_values(level)))
        for level, name in enumerate(getattr(index, "names", ()))
        if name is not None
    ]
    # set_index(drop=False) leaves the same column in both places.
    return [level for level in levels if not _is_among(level, columns)] + columns


def _is_among(column: tuple[str, Sequence[Any]], columns: NamedColumns) -> bool:
    name, cells = column
    return any(list(map(_cell, cells)) == list(map(_cell, c)) for n, c in columns if n == name)


def _items(name: str, cells: Any) -> Sequence[Any]:
    is_flat = isinstance(cells, Iterable) and getattr(cells, "ndim", 1) == 1
    if not is_flat or isinstance(cells, str | bytes | Mapping):
        raise InputError(
            f"The column {quoted(name)} is not a list of values",
            "Give one for each row, or give a single value as a keyword",
        )
    if str(getattr(cells, "dtype", "")).lower() in ("float16", "float32"):
        # As a Python float, the short 0.1 would turn into 0.10000000149.
        return list(cells.to_numpy() if hasattr(cells, "to_numpy") else cells)
    return cells.tolist() if hasattr(cells, "tolist") else list(cells)


def memory_table(columns: NamedColumns) -> Table:
    header = [name for name, _ in columns]
    return Table(header, _chunks(header, [cells for _, cells in columns]))


def _chunks(header: Sequence[str], columns: Sequence[Sequence[Any]]) -> Iterator[Chunk]:
    """Lines are the rows' positions, counted from 0."""
    lines = range(len(columns[0]))
    for start in lines[::_ROWS_IN_A_CHUNK]:
        part = slice(start, start + _ROWS_IN_A_CHUNK)
        yield Chunk(lines[part], [list(map(_cell, cells[part])) for cells in columns], {}, header)


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None or type(value).__name__ in _MISSING_TYPES:
        return ""
    if isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal):
        return str(value)
    if isinstance(value, numbers.Integral):
        return Number(number_text(int(value)))
    if (count := whole_float(value)) is not None:
        return Number(number_text(count))
    # A gap turns a column of whole numbers into floats, with NaN in the gap.
    return "" if (text := str(value)).lower() == "nan" else Number(text.removesuffix(".0"))
