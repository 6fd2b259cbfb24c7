"""Yes-or-no labels, and the rows of a file that holds them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from unicodedata import normalize

from colt_calc.errors import InputError, quoted
from colt_calc.tables.reader import open_sheet
from colt_calc.tables.sheet import Number, Row, Sheet

SPELLINGS = "Write 0 or 1, + or -, -1 or 1, yes or no, or true or false"
BITS = "01+-−"
PACKED = re.compile("'?[01]{2,}")
_WORDS = {"+": 1, "true": 1, "yes": 1, "-": -1, "false": 0, "no": 0}
_NUMERAL = r"([-+]?[01])(?:[.,]0*)?(?:e[-+]?0+)?"


@lru_cache(maxsize=256)
def label(cell: str) -> int | None:
    """Return 1 for a positive label, 0 or -1 for a negative one, and None for anything else."""
    text = normalize("NFKC", cell).lower().lstrip("'").replace("−", "-").replace("–", "-")
    numeral = re.fullmatch(_NUMERAL, text)
    return int(numeral[1]) if numeral else _WORDS.get(text)


class LabelReader:
    """Reads labels that belong together. Among them, 0 beside -1 may be a third value."""

    def __init__(self) -> None:
        self._negatives: dict[int, int] = {}  # the first line with each of 0 and -1

    def read(self, cells: Sequence[str], line: int, column: int = 1) -> list[bool]:
        """Tell which of a row's cells are positive. The first of them is in `column`."""
        labels = list(map(label, cells))
        if None in labels:
            place = labels.index(None)
            cell = cells[place]
            fault = f"{quoted(cell)} is not a label" if cell else "there is no label"
            raise InputError(f"Line {line}, column {column + place}: {fault}", SPELLINGS)
        for negative in {0, -1}.intersection(labels):
            self._negatives.setdefault(negative, line)
        if len(self._negatives) > 1:
            raise InputError(
                f"Line {self._negatives[0]} has the label 0 or false, and line "
                f"{self._negatives[-1]} has - or -1, which may be a third value",
                "Write the negative label in one way",
            )
        return [found == 1 for found in labels]


def open_labeled(path: str | None, encoding: str | None) -> Sheet:
    """Open a file of labels, which needs no header. In a workbook, find the sheet with them."""
    return open_sheet(path, encoding=encoding, is_data=_has_labels)


def labeled_rows(sheet: Sheet, keys: list[str] | None = None) -> Iterator[Row]:
    """Yield each row up to its last filled cell. `keys` is kept up to date with JSON's keys."""
    for chunk in sheet.chunks:
        if keys is not None:
            keys[:] = chunk.header
        for row in chunk.rows():
            if row.problem:
                raise InputError(*row.problem).about(f"Line {row.line}")
            cells = list(row.cells)
            while not cells[-1]:
                cells.pop()
            yield Row(row.line, cells)


def unpacked(cell: str, line: int) -> list[str]:
    """Split labels that were written together, as in 0110."""
    if isinstance(cell, Number):
        raise InputError(
            f"Line {line}: {quoted(cell)} is stored as a number, which drops leading zeros",
            "Give each label a cell of its own",
        )
    return list(cell.lstrip("'"))


def _has_labels(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    count = sum(label(cell) is not None or not cell.strip(BITS) for cell in filled)
    return 2 * count >= len(filled) > 0
