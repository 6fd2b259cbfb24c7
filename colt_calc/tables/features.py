"""A data set's columns as numbers, with text as categories."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colt_calc.errors import InputError, LimitError, quoted
from colt_calc.tables.columns import Column, name_key
from colt_calc.tables.labels import label
from colt_calc.tables.model import Spoilt
from colt_calc.tables.separators import TWO_WAYS

MOST_CATEGORIES = 100
# Among a few examples these could be names, but in a data set they mark a gap.
_MISSING = re.compile(r"(?im)^(na|n/a|n\.a\.|nan|<na>|nat|null|missing|\.|--+)$")
# A number, even one with a unit, a currency or a grouping that colt does not read.
_AMOUNT = re.compile(
    r"[^\w]{0,3}(?:[0-9]|[.,][0-9])[0-9.,'’\s/]*(?:[eE][-+]?[0-9]+)?\s?[^0-9]{0,4}"
)
_LARGEST = 1e100


class Feature(NamedTuple):
    name: str
    values: NDArray[np.float64]  # for categories, their numbers from 0
    is_category: bool


def check_complete(column: Column) -> None:
    column.check_filled()
    if found := _MISSING.search("\n".join(column.cells)):
        cell = next(cell for cell in column.cells if found[0] in cell.split("\n"))
        raise InputError(
            f"{column.where(cell)}: {quoted(cell)} marks a missing value",
            "Fill it in, or delete the row",
        )


def feature(column: Column) -> Feature:
    if Spoilt in set(map(type, column.cells)):
        cell = next(cell for cell in column.cells if isinstance(cell, Spoilt))
        raise InputError(*cell.problem).about(column.where(cell))
    values = _plain_numbers(column)
    if values is None:
        check_complete(column)
        distinct = list(dict.fromkeys(column.cells))
        is_amount = {cell: bool(_AMOUNT.fullmatch(cell)) for cell in distinct}
        is_bit = all(label(cell) is not None for cell in distinct)
        if is_bit and not all(is_amount.values()):
            values = np.array(column.bits(), dtype=np.float64)
        elif 2 * sum(map(is_amount.__getitem__, column.cells)) >= len(column.cells):
            values = np.array(column.numbers(), dtype=np.float64)
        else:
            return Feature(column.name, _categories(column, distinct), is_category=True)
    return Feature(column.name, values, is_category=False)


def _plain_numbers(column: Column) -> NDArray[np.float64] | None:
    """Read a column at one go, if each cell is a numeral that reads one way only."""
    joined = "\n".join(column.cells)
    if joined.encode().translate(None, b"0123456789.eE+-\n"):
        return None
    # In a file of commas a point is a decimal point. Elsewhere 1.500 needs a closer look.
    if column.delimiter not in (",", None) and re.search(f"(?m)^[-+]?{TWO_WAYS}$", joined):
        return None
    with suppress(ValueError):
        values = np.array(column.cells, dtype=np.float64)
        if np.abs(values).max() < _LARGEST:
            return values
    return None


def _categories(column: Column, distinct: Sequence[str]) -> NDArray[np.float64]:
    codes: dict[str, int] = {}
    by_cell = {cell: codes.setdefault(name_key(cell), len(codes)) for cell in distinct}
    if len(codes) > MOST_CATEGORIES:
        raise LimitError(
            f"The column {quoted(column.name)} has {len(codes)} different texts, such as "
            f"{quoted(distinct[0])}, and a category may have {MOST_CATEGORIES}",
            "List the other columns in --attributes",
        )
    return np.array([by_cell[cell] for cell in column.cells], dtype=np.float64)
