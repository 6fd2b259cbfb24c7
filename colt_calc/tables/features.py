"""A data set's columns as numbers, with text as categories."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colt_calc.errors import LimitError, quoted
from colt_calc.tables.column import MISSING, Column, category, is_number
from colt_calc.tables.labels import label
from colt_calc.tables.separators import TWO_WAYS
from colt_calc.tables.sheet import UnusableCell

MOST_CATEGORIES = 100
_LARGEST = 1e100


class Feature(NamedTuple):
    name: str
    values: NDArray[np.float64]  # NaN for a missing number; for categories, their numbers from 0
    is_category: bool = False
    warnings: Sequence[str] = ()


def feature(column: Column) -> Feature:
    if (values := _plain_numbers(column)) is not None:
        return Feature(column.name, values)
    distinct = dict.fromkeys(column.cells)
    if None not in map(label, distinct) and not all(map(is_number, distinct)):
        return Feature(column.name, np.array(column.bits(), dtype=np.float64))
    if column.is_numeric():
        read = {cell: float(number) for cell, number in column.distinct_numbers()}
        return Feature(column.name, np.array([read.get(cell, np.nan) for cell in column.cells]))
    codes: dict[str, int] = {}
    by_cell = {
        cell: codes.setdefault("" if cell in MISSING else category(cell), len(codes))
        for cell in distinct
    }
    if len(codes) > MOST_CATEGORIES:
        raise LimitError(
            f"The column {quoted(column.name)} has {len(codes)} different texts, such as "
            f"{quoted(next(filter(None, codes)))}, and a category may have {MOST_CATEGORIES}",
            "List the other columns in --attributes",
        )
    values = np.array([by_cell[cell] for cell in column.cells], dtype=np.float64)
    return Feature(column.name, values, is_category=True, warnings=column.category_doubts())


def _plain_numbers(column: Column) -> NDArray[np.float64] | None:
    """Read a column at one go, if each filled cell is a numeral that reads one way only."""
    is_filled = np.array([cell not in MISSING for cell in column.cells], np.bool_)
    filled = [cell for cell in column.cells if cell not in MISSING]
    joined = "\n".join(filled)
    if joined.encode().translate(None, b"0123456789.eE+-\n") or UnusableCell in map(type, filled):
        return None
    # In a file of commas a point is a decimal point. Elsewhere 1.500 needs a closer look.
    if column.delimiter not in (",", None) and re.search(f"(?m)^[-+]?{TWO_WAYS}$", joined):
        return None
    with suppress(ValueError):
        values = np.full(len(is_filled), np.nan)
        values[is_filled] = numbers = np.fromiter(map(float, filled), np.float64)
        if np.abs(numbers).max() < _LARGEST:
            return values
    return None
