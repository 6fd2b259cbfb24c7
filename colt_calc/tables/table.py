"""A sheet with a header: find it under any title, and hold each row to it."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from colt_calc.decoding import source_name
from colt_calc.errors import InputError, listed, quoted
from colt_calc.tables.body import Body
from colt_calc.tables.headers import Headers
from colt_calc.tables.model import Chunk, Row, header_place
from colt_calc.tables.reader import open_sheet

_SUMMARIES = ("total", "totals", "grand total", "sum", "average", "mean")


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
