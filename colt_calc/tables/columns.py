"""A whole table by column, where the names are the user's own and the header may be missing."""

import os
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import Any, NamedTuple

from colt_calc.decoding import source_name
from colt_calc.errors import InputError, LimitError, quoted
from colt_calc.tables.column import MISSING, Cells, Column, is_number
from colt_calc.tables.first_rows import Top, Uncommented, top_of
from colt_calc.tables.labels import PACKED, labeled_rows, unpacked
from colt_calc.tables.memory import memory_table, named_columns
from colt_calc.tables.reader import open_sheet
from colt_calc.tables.sheet import MOST_TITLE_ROWS, Chunk, Number, Row, Sheet, chunked

_ROWS_TO_TELL = 1000  # whether there is a header
_CELLS_TO_TELL = 100_000
_MOST_LISTED = 10_000  # cells in a column, past which they stay packed
_GROUPED = r"[-+]?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?"  # 1 000 is one number


class Limit(NamedTuple):
    rows: int
    cells: int

    def check(self, name: str, rows: int, width: int) -> None:
        if rows > self.rows or rows * width > self.cells:
            raise LimitError(
                f"{name} is too large", f"Keep it to {self.rows} rows and {self.cells} cells"
            )


class Columns(NamedTuple):
    source: str
    columns: Sequence[Column]
    has_header: bool = True
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


def read_columns(
    source: Any,
    limit: Limit,
    encoding: str | None = None,
    known: Sequence[str] = (),
    *,
    header: bool | None = None,
    bits: bool = False,
) -> Columns:
    """Read a path or a table in memory.

    A first row with one of the `known` names is a header. With `bits`, 0110 is four columns.
    """
    if isinstance(source, str | os.PathLike):
        table = _from_file(os.fspath(source), limit, encoding, known, header=header)
    else:
        table = _from_memory(source, limit)
    columns = [part for column in table.columns for part in _spaced_out(column)]
    if bits:
        columns[:-1] = [part for column in columns[:-1] for part in _unpacked(column, limit)]
    limit.check(table.source, len(columns[0].cells), len(columns))
    if not table.has_header:
        is_packed = bits and len(columns) > len(table.columns)
        names = _numbered(len(columns))
        names[-1] = "label" if is_packed else names[-1]
        columns = [column._replace(name=name) for name, column in zip(names, columns, strict=True)]
    _check_names([column.name for column in columns])
    if len(columns[0].cells) <= _MOST_LISTED:
        columns = [column._replace(cells=list(column.cells)) for column in columns]
    return table._replace(columns=columns)


def _from_file(
    path: str, limit: Limit, encoding: str | None, known: Sequence[str], *, header: bool | None
) -> Columns:
    name = source_name(path)
    text = Uncommented(name, limit.rows)
    sheet = open_sheet(
        path, encoding=encoding, is_data=lambda cells: sum(map(bool, cells)) > 1, sift=text
    )
    head = _head(sheet.chunks)
    if not (rows := list(labeled_rows(Sheet(iter(head))))[:_ROWS_TO_TELL]):
        raise _no_examples(name)
    top = Top((), head[0].header, 0, 0) if head[0].header else top_of(rows, known, header=header)
    above = min(len(top.titles) + bool(top.header), MOST_TITLE_ROWS)
    limit.check(name, text.lines - above, sum(map(bool, rows[-1].cells)))
    chunks = chain(head, sheet.chunks)
    if not head[0].header:
        chunks = chain.from_iterable(_examples(chunk, top, sheet.delimiter) for chunk in chunks)
    names, cells, lines = _gathered(chunks, name, limit)
    names = names or top.header or ()
    if not names and header is not False:
        names = _commented_header(text.above, sheet.delimiter, top.width)
    notes = [f"Line {row.line} was passed over as a title." for row in top.titles]
    if not names:
        notes.append(f"{name} has no header, so its columns are called x1, x2 and so on.")
    cells = cells if names else list(filter(any, cells))
    columns = [
        Column(" ".join(title.split()), own, lines, delimiter=sheet.delimiter)
        for title, own in zip(names or _numbered(len(cells)), cells, strict=True)
        if title or any(own)
    ]
    _check_comments(columns, text.comments)
    notes += ["Lines that start with # or // were passed over as comments."] * bool(text.comments)
    return Columns(name, columns, bool(names), notes, sheet.warnings)


def _from_memory(source: Any, limit: Limit) -> Columns:
    name, own = "The table", named_columns(source)
    if not own:
        raise _no_examples(name)
    limit.check(name, len(own[0][1]), len(own))
    names, cells, lines = _gathered(memory_table(own).chunks, name, limit)
    return Columns(name, [Column(*pair, lines, "Row") for pair in zip(names, cells, strict=True)])


def _head(chunks: Iterator[Chunk]) -> list[Chunk]:
    head, rows = [], 0
    for chunk in chunks:
        head.append(chunk)
        rows += len(chunk.lines)
        if rows >= _ROWS_TO_TELL or rows * len(chunk.columns) >= _CELLS_TO_TELL:
            break
    return head


def _examples(chunk: Chunk, top: Top, delimiter: str | None) -> Iterator[Chunk]:
    """Leave out the titles and the header, and make each row as wide as the table."""
    header = list(top.header or ())
    may_repeat = bool(header) and header[-1] in chain(*chunk.columns[top.width - 1 : top.width])
    is_plain = len(chunk.columns) == top.width and chunk.lines[0] >= top.first
    if is_plain and not (may_repeat or chunk.problems):
        yield chunk
        return
    rows = []
    for line, cells, _ in labeled_rows(Sheet(iter([chunk]))):
        if line < top.first or cells == header:
            continue
        if len(cells) > top.width == sum(map(bool, cells)) and delimiter == "\t":
            cells = list(filter(None, cells))  # tabs were doubled, to line the columns up
        if len(cells) > top.width:
            raise InputError(
                f"Line {line} has {len(cells)} values, and the table has {top.width} columns",
                "Give every row one value for each column, and put quotes round other commas",
            )
        rows.append(Row(line, [*cells, *[""] * (top.width - len(cells))]))
    yield from chunked(rows)


def _gathered(
    chunks: Iterable[Chunk], name: str, limit: Limit
) -> tuple[Sequence[str], list[Cells], Sequence[int]]:
    """Return any names that came with the rows, as JSON's do, the columns and the lines."""
    names: Sequence[str] = ()
    columns: list[Cells] = []
    lines = array("L")
    for chunk in chunks:
        for line, problem in chunk.problems.items():
            raise InputError(*problem).about(f"Line {line}")
        names = chunk.header
        columns += [Cells(len(lines)) for _ in chunk.columns[len(columns) :]]
        for column, cells in zip(columns, chunk.columns, strict=True):
            column.extend(cells)
        lines.extend(chunk.lines)
        limit.check(name, len(lines), len(columns) - 1)  # the first may be a margin
    if not lines:
        raise _no_examples(name)
    return names, columns, lines


def _commented_header(comment: str, delimiter: str | None, width: int) -> Sequence[str]:
    names = [name.strip() for name in comment.split(None if delimiter == " " else delimiter)]
    is_header = len(set(names)) == len(names) == width and all(names)
    return names if is_header and not any(map(is_number, names)) else ()


def _check_comments(columns: Sequence[Column], comments: Sequence[str]) -> None:
    """Stop where a line may be a comment, or an example whose first value starts like one."""
    first, last = columns[0], columns[-1]
    split = (line.split(first.delimiter or ",") for line in comments if first.delimiter != " ")
    rows = [(cells[0], cells[-1].strip()) for cells in split if len(cells) == len(columns)]
    values, labels = (set(column.cells) if rows else set() for column in (first, last))
    for cell, label in rows:
        value = cell.lstrip("#/ ").strip()
        if label in labels and value not in values and not is_number(value):
            raise InputError(
                f"The line that starts {quoted(cell)} may be a comment or an example",
                "Delete it, or put quotes round its first value",
            )
    marked = [cell for cell in first.cells if cell.startswith("#") and cell not in MISSING]
    if marked and not {cell[1:] for cell in marked}.isdisjoint(first.cells):
        raise InputError(
            f"{first.where(marked[0])}: {quoted(marked[0])} may start a comment or a value",
            "Put a space after the # of a comment, or rename the value",
        )


def _spaced_out(column: Column) -> list[Column]:
    """Split a column of numbers with spaces between, as where a tab sets off only the label."""
    first = column.cells[0]
    parts = first.split()
    is_several = len(parts) > 1 and all(is_number(part) or part in MISSING for part in parts)
    if not is_several or re.fullmatch(_GROUPED, first):
        return [column]
    rows = [cell.split() for cell in column.cells]
    return _parts(column, rows, "numbers", column.name.split())


def _unpacked(column: Column, limit: Limit) -> list[Column]:
    if not PACKED.fullmatch(column.cells[0]):
        return [column]
    limit.check("The table", len(column.cells), len(column.cells[0]))
    for cell, line in compress(
        zip(column.cells, column.lines, strict=True), (isinstance(c, Number) for c in column.cells)
    ):
        unpacked(cell, line)  # which refuses it
    return _parts(column, [cell.lstrip("'") for cell in column.cells], "bits", [])


def _parts(
    column: Column, rows: Sequence[Sequence[str]], kind: str, names: Sequence[str]
) -> list[Column]:
    width = len(rows[0])
    for cell, row in zip(column.cells, rows, strict=True):
        if len(row) != width:
            raise InputError(
                f"{column.where(cell)}: there are {len(row)} {kind}, and the first example has "
                f"{width}",
                "Give every example one for each attribute",
            )
    stem = "x" if kind == "bits" else column.name
    names = names if len(names) == width else _numbered(width, stem)
    parts = zip(names, zip(*rows, strict=True), strict=True)
    return [column._replace(name=name, cells=cells) for name, cells in parts]


def _numbered(count: int, stem: str = "x") -> list[str]:
    return [f"{stem}{at}" for at in range(1, count + 1)]


def _no_examples(name: str) -> InputError:
    return InputError(f"{name} has no examples", "Give a header, and then a row for each example")


def _check_names(names: Sequence[str]) -> None:
    if "" in names[1:]:
        raise InputError(f"Column {names.index('', 1) + 1} has no name", "Name it, or delete it")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(
            f"{count} columns are called {quoted(name)}",
            "Give each column a name of its own, or add --no-header if that row is an example",
        )
