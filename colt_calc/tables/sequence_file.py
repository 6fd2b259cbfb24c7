"""Reads a file of examples: on each line the bits of an instance, then its label."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from operator import not_
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colt_calc.errors import InputError, LimitError, quoted
from colt_calc.tables.labels import (
    LABEL_NAMES,
    PACKED,
    LabelReader,
    label,
    labelled_rows,
    open_labelled,
    unpacked,
)
from colt_calc.tables.model import Row

_MOST_BITS = 10**7
_MOST_EXAMPLES = 100_000
_FIELD = re.compile(r"""[^\s,;|"'()\[\]\x1a]+""")
# A spreadsheet's error value, such as #N/A, is a bad cell and must not hide the rest of its line.
_COMMENT = re.compile(r"(#(?!n/a\b|div/0!|(value|ref|num|null)!|name\?)|//).*")
_CELL = re.compile(r"[^,;\t]+")
_FORM = "Write each example as its bits and then its label, such as `0110 1`"


class Examples(NamedTuple):
    instances: NDArray[np.bool_]  # by [example, attribute]
    labels: NDArray[np.bool_]
    lines: list[int]  # where each stands in the file


def read_sequence(
    path: Path, n: int | None, encoding: str | None = None
) -> tuple[Examples, Sequence[str]]:
    """Read examples of n attributes, or of as many as the first one has, and any warnings."""
    rows: list[str] = []
    lines: list[int] = []
    expected = f"--n is {n}"
    columns = 0  # that a header names
    # Only a table may come from standard input, so `-` is a file here.
    sheet = open_labelled("./-" if str(path) == "-" else str(path), encoding, _fields)
    bits, labels = LabelReader(), LabelReader()
    for line, cells, _ in labelled_rows(sheet):
        fields = list(dropwhile(not_, cells))  # a sheet's table may start some columns in
        where = f"Line {line} of {path}"
        if not rows and not columns and _is_header(fields):
            _check_header(fields, where)
            columns = len(fields)
            continue
        row = _row(Row(line, fields), where, bits, labels)
        if columns > 1 and len(fields) != columns:
            raise InputError(
                f"{where} has {len(fields)} values, but the header names {columns} columns",
                "Give every column a value",
            )
        if n is None:
            n, expected = len(row) - 1, f"line {line} has {len(row) - 1}"
        if len(row) - 1 != n:
            raise InputError(
                f"{where} has {len(row) - 1} bits before its label, but {expected}",
                "Give every example one bit for each attribute",
            )
        rows.append(row)
        lines.append(line)
        if len(rows) > _MOST_EXAMPLES or len(rows) * n > _MOST_BITS:
            raise LimitError(
                f"{path} is too long to replay",
                f"Keep it to {_MOST_EXAMPLES} examples and {_MOST_BITS} bits",
            )
    if not rows:
        raise InputError(f"{path} holds no examples", _FORM)
    table = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1) == ord("1")
    return Examples(table[:, :-1], table[:, -1], lines), sheet.warnings


def _fields(line: str) -> list[str]:
    text = _COMMENT.sub("", line.lower())
    fields = _FIELD.findall(text)
    if _is_header(fields):
        # A name may have spaces in it, so only firmer delimiters count its columns.
        names = [" ".join(_FIELD.findall(cell)) for cell in _CELL.findall(text)]
        return list(filter(None, names))
    return fields


def _is_header(fields: Sequence[str]) -> bool:
    """Whether there are several words and no number. A name may be `no`, but not every name."""
    words = " ".join(fields).lower().split()
    are_names = all(word[0].isalpha() and word not in ("true", "false") for word in words)
    return len(words) > 1 and are_names and None in map(label, words)


def _check_header(names: Sequence[str], where: str) -> None:
    first, *_, last = " ".join(names).lower().split()
    if first in {*LABEL_NAMES, "y"} and last not in LABEL_NAMES:
        raise InputError(f"{where} puts the column {quoted(first)} first", "Move the label last")


def _row(row: Row, where: str, bits: LabelReader, labels: LabelReader) -> str:
    """Return the bits and then the label, as zeros and ones."""
    cells: list[str] = []
    for field in row.cells:
        if label(field) is not None:
            cells.append(field)
        elif PACKED.fullmatch(field):
            cells += unpacked(field, row.line)
        else:
            raise InputError(f"{where} has {quoted(field)} where only 0 and 1 may stand", _FORM)
    if len(row.cells) < 2 or PACKED.fullmatch(row.cells[-1]):
        raise InputError(f"{where} does not end in a label set apart from its bits", _FORM)
    found = bits.read(cells[:-1], row.line) + labels.read(cells[-1:], row.line, len(cells))
    return "".join(["01"[positive] for positive in found])
