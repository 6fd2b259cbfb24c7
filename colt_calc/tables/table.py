"""A sheet with a header: find it under any title, and hold each row to it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

from colt_calc.decoding import source_name
from colt_calc.errors import Fault, InputError, listed, quoted
from colt_calc.tables.headers import Headers, in_percent
from colt_calc.tables.reader import open_sheet
from colt_calc.tables.sheet import FENCE, Chunk, Row, chunked, header_place

_SUMMARIES = ("total", "totals", "grand total", "sum", "average", "mean")
_COMMAS = "Write 0.1 for 0,1 and 1500 for 1,500, and put quotes round other commas"
_IN_NUMERALS = b"0123456789.,eE+-%/^ "


class Table(NamedTuple):
    """Rows under a header. Each chunk has that header, and exactly one column for each name."""

    header: Sequence[str]
    chunks: Iterator[Chunk]
    delimiter: str | None = None
    keyed: bool = False  # later chunks may add names at the end of the header
    above: Sequence[Row] = ()  # the title rows that were passed over
    warnings: Sequence[str] = ()  # about the reading; it grows as the chunks are gone through


# Opens a table, given the headers to look for.
Opener: TypeAlias = Callable[[Headers], Table]


def open_table(path: str | None, expected: Headers, encoding: str | None = None) -> Table:
    sheet = open_sheet(path, expected.rank, encoding)
    first = next(sheet.chunks, None)
    if first is None:
        raise _no_header(path, sheet.above, expected)
    if sheet.keyed:
        return Table(
            first.header, chain([first], sheet.chunks), keyed=True, warnings=sheet.warnings
        )
    top = first.row(0)
    if header_place([expected.rank(top.cells)]) is None:
        raise _no_header(path, [top], expected)
    header = [" ".join(cell.split()) for cell in top.cells]
    while not header[-1]:
        header.pop()
    body = first._replace(lines=first.lines[1:], columns=[cells[1:] for cells in first.columns])
    chunks = chain([body] if body.lines else [], sheet.chunks)
    fitted = Body(header, expected, sheet.delimiter).fitted(chunks)
    return Table(header, fitted, sheet.delimiter, above=sheet.above, warnings=sheet.warnings)


def summary_warnings(chunk: Chunk) -> list[str]:
    """Point out a last row of totals, which would pass for one more row of data."""
    last = chunk.row(-1)
    label = next(filter(None, last.cells), "")
    if label.lower().rstrip(":") not in _SUMMARIES:
        return []
    return [f"Line {last.line} starts with {quoted(label)}, but is read as data like any other."]


def _no_header(path: str | None, rows: Sequence[Row], expected: Headers) -> InputError:
    name = source_name(path)
    first = next((row for row in rows if any(row.cells)), None)
    if first is None:
        return InputError(f"There is nothing in {name}", "Give a table with at least one row")
    text, examples = ", ".join(filter(None, first.cells)), listed(expected.examples, "or")
    if re.search(r"(?<![\w.])[0-9]", text) is None:
        return InputError(
            f"No column of {name} has a name that colt reads: line {first.line} is {quoted(text)}",
            f"Use names such as {examples}",
        )
    return InputError(
        f"There is no header in {name}: line {first.line} is {quoted(text)}",
        f"Start with a row that names the columns, such as {examples}",
    )


class Body:
    def __init__(self, header: Sequence[str], expected: Headers, delimiter: str | None) -> None:
        self._header, self._delimiter = header, delimiter
        self._meaning = lru_cache(maxsize=4096)(expected.meaning)
        self._named = self._named_in(header)
        # What a later header has changed: where each column now is, or why it cannot be followed.
        self._order: Sequence[int] | None = None
        self._problem: Fault | None = None

    def fitted(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """Give each chunk exactly one column for each name."""
        header = self._header
        for chunk in chunks:
            if self._fits(chunk):
                yield chunk._replace(columns=chunk.columns[: len(header)], header=header)
            else:
                yield from chunked(list(self._rows(chunk)), header)

    def _fits(self, chunk: Chunk) -> bool:
        columns, width = chunk.columns, len(self._header)
        if self._order or self._problem or len(columns) < width or any(map(any, columns[width:])):
            return False
        # A full column of numerals leaves no room for a header or a fence.
        if any(_are_numerals(columns[place]) for place in self._named):
            return True
        named = (cell for place in self._named for cell in set(columns[place]))
        return FENCE not in columns[0] and not any(map(self._name, named))

    def _rows(self, chunk: Chunk) -> Iterator[Row]:
        for row in chunk.rows():
            if self._is_header(row.cells):
                self._follow(row)
            elif "".join(row.cells) != FENCE:
                yield self._trimmed(row)

    def _name(self, cell: str) -> str | None:
        return self._meaning(cell) if cell and not cell[-1].isdigit() else None

    def _named_in(self, cells: Sequence[str]) -> dict[int, tuple[str, bool]]:
        names = enumerate(map(self._meaning, cells))
        return {place: (name, in_percent(cells[place])) for place, name in names if name}

    def _is_header(self, cells: Sequence[str]) -> bool:
        if list(cells[: len(self._header)]) == self._header:
            return True
        others = [cell for cell in cells if cell and not self._name(cell)]
        if any(_are_numerals([cell]) for cell in others):
            return False
        names = set(filter(None, map(self._name, cells)))
        if len(names) == 1 and len(others) == len(self._header) - 1:
            return set(others) <= set(self._header)
        return len(names) > 1

    def _follow(self, row: Row) -> None:
        """Files that were joined end to end repeat their header, perhaps in another order."""
        self._order = self._problem = None
        named = self._named_in(row.cells)
        if named == self._named:
            return
        places = {named.get(place, cell): place for place, cell in enumerate(row.cells) if cell}
        wanted = [self._named.get(place, cell) for place, cell in enumerate(self._header)]
        if set(wanted) == set(places) and len(wanted) == len(places) == sum(map(bool, row.cells)):
            self._order = [places[column] for column in wanted]
        else:
            self._problem = (
                f"Line {row.line} starts a table with other columns, "
                f"{quoted(', '.join(filter(None, row.cells)))}",
                "Give it a file of its own",
            )

    def _trimmed(self, row: Row) -> Row:
        width = len(self._header)
        cells, problem = row.cells, row.problem
        if self._order:
            cells = [*cells, *[""] * (max(self._order) + 1 - len(cells))]
            rest = sorted(set(range(len(cells))).difference(self._order))
            cells = [cells[place] for place in (*self._order, *rest)]
        if extra := next(filter(None, cells[width:]), None):
            fix = _COMMAS if self._delimiter == "," else "Give its column a name, or delete it"
            problem = f"{quoted(extra)} is past the last of the header's {width} columns", fix
        return Row(row.line, cells[:width], self._problem or problem)


def _are_numerals(cells: Sequence[str]) -> bool:
    text = "".join(cells)
    return text.isascii() and not text.encode().translate(None, _IN_NUMERALS) and all(cells)
