"""What every kind of file is read into: cells of text, in runs of rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from colt_calc.errors import Fault

# How many of a row's cells are headers that the caller expects.
Rank: TypeAlias = Callable[[Sequence[str]], int]

MOST_TITLE_ROWS = 100
MOST_COLUMNS = 1 << 14  # as many as a spreadsheet has
# A line among JSON that is not data: a comment, or a fence that came along from Markdown.
COMMENT = r"(?m)^(?://|#|```).*"
FENCE = "```"  # ends a table that was copied out of Markdown
_MOST_CELLS = 1 << 20


class Number(str):
    """A cell that its file marks as a number, so that its point is surely a decimal point."""


class UnusableCell(str):
    """A cell that can be copied but not computed with, such as a date."""

    problem: Fault

    @classmethod
    def of(cls, text: str, problem: Fault) -> "UnusableCell":
        cell = cls(text)
        cell.problem = problem
        return cell


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    problem: Fault | None = None  # why the cells cannot be trusted


class Chunk(NamedTuple):
    """The rows that arrived together, held by column. Cells are stripped and no row is empty."""

    lines: Sequence[int]
    columns: Sequence[Sequence[str]]
    problems: Mapping[int, Fault]  # by line
    header: Sequence[str] = ()  # where known; that of JSON grows as new keys appear

    def row(self, index: int) -> Row:
        line = self.lines[index]
        return Row(line, [column[index] for column in self.columns], self.problems.get(line))

    def rows(self) -> Iterator[Row]:
        return map(self.row, range(len(self.lines)))


class Sheet(NamedTuple):
    """A file's rows. They can be gone through once."""

    chunks: Iterator[Chunk]
    delimiter: str | None = None
    keyed: bool = False  # each chunk comes with its header, as JSON objects do
    above: Sequence[Row] = ()  # the title rows that were passed over
    warnings: Sequence[str] = ()  # about the reading; it grows as the rows are gone through

    def rows(self) -> Iterator[Row]:
        """Yield each row. A short one may or may not be filled up with empty cells."""
        return (row for chunk in self.chunks for row in chunk.rows())


def chunked(rows: Sequence[Row], header: Sequence[str] = ()) -> Iterator[Chunk]:
    rows = [row for row in rows if any(row.cells) or row.problem]
    # Every row is filled up to the widest, which one stray row must not make costly.
    step = max(_MOST_CELLS // max((len(row.cells) + 1 for row in rows), default=1), 1)
    for start in range(0, len(rows), step):
        part = rows[start : start + step]
        columns = list(zip_longest(*[row.cells for row in part], fillvalue=""))
        columns += [("",) * len(part)] * (len(header) - len(columns))
        problems = {row.line: row.problem for row in part if row.problem}
        yield Chunk([row.line for row in part], columns, problems, header)


def header_place(ranks: Sequence[int]) -> int | None:
    """Choose the header among the first rows. A title may well hold one expected word."""
    enough = min(max(ranks, default=0), 2)
    return next((place for place, rank in enumerate(ranks) if rank >= enough > 0), None)
