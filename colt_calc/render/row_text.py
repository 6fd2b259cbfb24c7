"""A stream of rows as text, in each format. Rows come in runs, held by column."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

Columns: TypeAlias = Sequence[Sequence[str]]

# A column with none of these needs neither quoting nor neutralising.
_NOTABLE = '"\r\n\t=+-@＝＋－＠'
_SIGNED_NUMBER = r"[-+](?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?%?"


class Layout(NamedTuple):
    header: Sequence[str]
    value: Sequence[int] = ()  # the columns that `--format value` prints
    numeric: Sequence[int] = ()  # set flush right
    remarks: Sequence[int] = ()  # prose, which a terminal shows under its row
    implied: Sequence[int] = ()  # what the other columns already tell a reader at a terminal
    title: str | None = None  # of a workbook's sheet


class RowFormat:
    """Writes the bare values. Other formats override what differs."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.warnings: list[str] = []  # about what the format could not keep

    def opening(self) -> str:
        return ""

    def body(self, columns: Columns) -> str:
        return _joined([columns[place] for place in self.layout.value], "\t")

    def closing(self) -> str:
        return ""

    def abandon(self) -> None:
        """Let go of whatever is held, after a run that failed."""

    def whole(self, rows: Sequence[Sequence[str]]) -> str:
        """Write a table that is all there."""
        columns = list(zip_longest(*rows, fillvalue=""))
        return self.opening() + (self.body(columns) if rows else "") + self.closing()


def neutralised(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    content = cell.strip()
    runs = cell.startswith(("\t", "\r")) or content.startswith(tuple("=+-@＝＋－＠"))
    return "'" + cell if runs and not re.fullmatch(_SIGNED_NUMBER, content) else cell


def _joined(columns: Columns, delimiter: str) -> str:
    ending, count = "\n", len(columns[0])
    while len(columns) > 1 and not any(columns[-1]):  # as `error` nearly always is
        columns, ending = columns[:-1], delimiter + ending
    return ending.join(map(delimiter.join, zip(*columns, strict=True))) + ending * bool(count)


class Delimited(RowFormat):
    def __init__(self, layout: Layout, delimiter: str) -> None:
        super().__init__(layout)
        self.delimiter = delimiter
        # The csv module leaves a lone carriage return unquoted, and spreadsheets start a row there.
        self._needs_quotes = re.compile(f'["\r\n{delimiter}]').search

    def opening(self) -> str:
        return self.body([[name] for name in self.layout.header])

    def body(self, columns: Columns) -> str:
        safe = [self._safe(cells) for cells in columns]
        if len(safe) == 1:  # an empty line would be no row
            safe = [[cell or '""' for cell in safe[0]]]
        return _joined(safe, self.delimiter)

    def _safe(self, cells: Sequence[str]) -> Sequence[str]:
        text = "".join(cells)
        notable = [character for character in _NOTABLE + self.delimiter if character in text]
        if not notable:
            return cells
        if notable != [self.delimiter]:
            # Most hyphens are inside a cell, as in 1e-6, where they do no harm.
            cells = [c if c[:1].isalnum() else neutralised(c) for c in cells]
        return ['"' + c.replace('"', '""') + '"' if self._needs_quotes(c) else c for c in cells]


class Markdown(RowFormat):
    """`escape` turns a cell into Markdown."""

    def __init__(self, layout: Layout, escape: Callable[[str], str]) -> None:
        super().__init__(layout)
        self._escape = escape

    def opening(self) -> str:
        header, numeric = self.layout.header, self.layout.numeric
        rule = ("---:" if place in numeric else "---" for place in range(len(header)))
        return self.body([[name] for name in header]) + f"| {' | '.join(rule)} |\n"

    def body(self, columns: Columns) -> str:
        rows = zip(*columns, strict=True)
        return "".join(f"| {' | '.join(map(self._escape, row))} |\n" for row in rows)
