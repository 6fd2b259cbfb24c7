"""A whole table by column, where the names are the user's own and the header may be missing."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple
from unicodedata import normalize

from colt_calc.errors import InputError, LimitError, quoted
from colt_calc.tables.labels import SPELLINGS, label, labelled_rows
from colt_calc.tables.memory import memory_table, named_columns
from colt_calc.tables.model import MOST_TITLE_ROWS, Number, Row, Sheet
from colt_calc.tables.reader import open_sheet
from colt_calc.tables.separators import numeral
from colt_calc.tables.source import source_name

_NUMBER = re.compile(
    r"(?:[0-9]{1,40}[.,]?[0-9]{0,40}|[.,][0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?"
    r"|[0-9]{1,40}/[1-9][0-9]{0,40}"
)
_SIGNS = "+-−–"
_MISSING = ("", "?", "#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!")
_RULE = re.compile(r"(:?-{3,}:?|:-+:?|-+:)?|```.*")  # what Markdown puts around a table
_CELLS_FOR_CUSTOM = 50  # how many are searched for a sure decimal mark


class Limit(NamedTuple):
    rows: int
    cells: int


class Column(NamedTuple):
    name: str
    cells: Sequence[str]
    lines: Sequence[int]
    unit: str = "Line"  # in memory there are rows instead, counted from 0
    delimiter: str | None = None

    def where(self, cell: str) -> str:
        return f"{self.unit} {self.lines[self.cells.index(cell)]}, column {quoted(self.name)}"

    def check_filled(self) -> None:
        for cell in dict.fromkeys(self.cells):
            if cell.lower() in _MISSING:
                fault = f"{quoted(cell)} marks a missing value" if cell else "there is no value"
                raise InputError(f"{self.where(cell)}: {fault}", "Fill it in, or delete the row")

    def is_numeric(self) -> bool:
        """Whether most cells are numbers, so that any other is a slip."""
        return 2 * sum(map(_is_number, self.cells)) >= len(self.cells)

    def numbers(self) -> list[Fraction]:
        beside = [cell.lstrip(_SIGNS) for cell in self.cells[:_CELLS_FOR_CUSTOM]]
        read = {cell: self._number(cell, beside) for cell in dict.fromkeys(self.cells)}
        return [read[cell] for cell in self.cells]

    def _number(self, cell: str, beside: Sequence[str]) -> Fraction:
        sign, size = (cell[0], type(cell)(cell[1:])) if cell[0] in _SIGNS else ("+", cell)
        try:
            text = numeral(size, whole=False, delimiter=self.delimiter, beside=beside)
        except InputError as error:
            raise error.about(self.where(cell)) from None
        if not _NUMBER.fullmatch(text):
            raise InputError(
                f"{self.where(cell)}: {quoted(cell)} is not a number that colt reads",
                "Write it like -2, 0.5 or 1/3, or list the other columns in --attributes",
            )
        return Fraction(text.replace(",", ".")) * (1 if sign == "+" else -1)

    def bits(self) -> list[bool]:
        read = {cell: label(cell) for cell in dict.fromkeys(self.cells)}
        for cell, found in read.items():
            if found is None:
                raise InputError(f"{self.where(cell)}: {quoted(cell)} is not a bit", SPELLINGS)
            if found == -1 and 0 in read.values():
                raise InputError(
                    f"{self.where(cell)}: {quoted(cell)} beside 0 may be a third value",
                    "Write the negative value in one way",
                )
        return [read[cell] == 1 for cell in self.cells]


class Columns(NamedTuple):
    source: str
    columns: Sequence[Column]
    has_header: bool = True
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


def name_key(text: str) -> str:
    """Fold away letter case, spacing and the ways of encoding one letter."""
    return " ".join(normalize("NFKC", text).casefold().split())


def read_columns(
    source: Any,
    limit: Limit,
    encoding: str | None = None,
    known: Sequence[str] = (),
    *,
    only_known: bool = False,
) -> Columns:
    """Read a path or a table in memory.

    A first row with one of the `known` names is a header, and with `only_known` no other is.
    """
    if not isinstance(source, str | os.PathLike):
        return _from_memory(source, limit)
    name = source_name(os.fspath(source))
    sheet = open_sheet(os.fspath(source), encoding=encoding, is_data=_has_several)
    rows, keys = _rows(sheet, name, limit)
    above: Sequence[Row] = ()
    header = keys or None
    if rows and not keys:
        above, header, rows = _parts(rows, known, only_known=only_known)
    if not rows:
        raise _no_examples(name)
    width = len(header or rows[0].cells)
    check_size(name, len(rows), len(rows) * width, limit)
    for row in rows:
        if len(row.cells) > width:
            raise InputError(
                f"Line {row.line} has {len(row.cells)} values, and the table has {width} columns",
                "Give every row one value for each column, and put quotes round other commas",
            )
    notes = [f"Line {row.line} was passed over as a title." for row in above]
    if not header:
        notes.append(f"{name} has no header, so its columns are called x1, x2 and so on.")
    lines = [row.line for row in rows]
    by_column = zip(*([*row.cells, *[""] * (width - len(row.cells))] for row in rows), strict=True)
    names = [" ".join(cell.split()) for cell in header or (f"x{i + 1}" for i in range(width))]
    columns = [
        Column(title, cells, lines, delimiter=sheet.delimiter)
        for title, cells in zip(names, by_column, strict=True)
        if any(cells) or (header and title)
    ]
    return _checked(Columns(name, columns, bool(header), notes, sheet.warnings))


def _from_memory(source: Any, limit: Limit) -> Columns:
    name, own = "The table", named_columns(source)
    count = len(own[0][1]) if own else 0
    if not count:
        raise _no_examples(name)
    check_size(name, count, count * len(own), limit)
    chunks = list(memory_table(own).chunks)
    columns = [
        Column(title, [cell for c in chunks for cell in c.columns[at]], range(count), "Row")
        for at, (title, _) in enumerate(own)
    ]
    return _checked(Columns(name, columns))


def _no_examples(name: str) -> InputError:
    return InputError(f"{name} has no examples", "Give a header, and then a row for each example")


def check_size(name: str, rows: int, cells: int, limit: Limit) -> None:
    if rows > limit.rows or cells > limit.cells:
        raise LimitError(
            f"{name} is too large", f"Keep it to {limit.rows} rows and {limit.cells} cells"
        )


def _checked(table: Columns) -> Columns:
    names = [column.name for column in table.columns]
    if "" in names[1:]:
        raise InputError(f"Column {names.index('', 1) + 1} has no name", "Name it, or delete it")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(
            f"{count} columns are called {quoted(name)}",
            "Start with a header that gives each column a name of its own",
        )
    return table


def _has_several(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _is_number(cell: str) -> bool:
    return isinstance(cell, Number) or _NUMBER.fullmatch(cell.lstrip(_SIGNS)) is not None


def _rows(sheet: Sheet, name: str, limit: Limit) -> tuple[list[Row], Sequence[str]]:
    """Return each row up to its last filled cell, and JSON's keys."""
    rows: list[Row] = []
    keys: list[str] = []
    size = 0
    for row in labelled_rows(sheet, keys):
        if not all(map(_RULE.fullmatch, row.cells)):
            rows.append(row)
            size += len(row.cells)
        # Understate the size, since titles are not yet told from examples.
        check_size(name, len(rows) - MOST_TITLE_ROWS, size // 2, limit)
    return rows, keys


def _parts(
    rows: Sequence[Row], known: Sequence[str], *, only_known: bool
) -> tuple[Sequence[Row], Sequence[str] | None, list[Row]]:
    """Return the titles, the header if there is one, and the examples."""
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    start = next(at for at, row in enumerate(rows) if len(row.cells) >= width)
    top = rows[start].cells
    # Files that were joined end to end repeat their header.
    below = [row for row in rows[start + 1 :] if row.cells != top]
    is_named = not set(map(name_key, known)).isdisjoint(map(name_key, top))
    if is_named or not (only_known or _is_example(top, below)):
        return rows[:start], top, below
    # With no header, a short row at the top may be an example that has lost a value.
    titles = next(at for at, row in enumerate(rows) if _has_several(row.cells) or at == start)
    if titles < start:
        raise InputError(
            f"Line {rows[titles].line} has {len(rows[titles].cells)} values, and the rows below "
            f"have {width}",
            "Give every row, and any header, one value for each column",
        )
    return rows[:start], None, list(rows[start:])


def _is_example(top: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether the first row reads like those below it, and not like their names."""
    if label(top[-1]) is not None or all(map(_is_number, filter(None, top))):
        return True
    recurs = [
        any(cell in row.cells[at : at + 1] for row in below) for at, cell in enumerate(top) if cell
    ]
    alike = sum(recurs) + recurs[-1] * sum(map(_is_number, top))
    return alike > 1 and 2 * alike >= len(recurs)
