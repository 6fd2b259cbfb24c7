"""A stream of rows as a table on a terminal. Columns widen when a later row needs the room."""

import re
import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

from colt_calc.render.plain_text import printable, to_ascii
from colt_calc.render.row_text import Columns, Layout, RowFormat

_GAP = "  "
# A longer name or answer pushes its own row along, and leaves the others as they are.
_WIDEST = 40


class Aligned(RowFormat):
    def __init__(
        self, layout: Layout, *, width: int, color: bool, ascii: bool, encoding: str = "ascii"
    ) -> None:
        super().__init__(layout)
        self.width, self.color, self.ascii, self.encoding = width, color, ascii, encoding
        unlisted = {*layout.remarks, *layout.implied}
        self._shown = [i for i in range(len(layout.header)) if i not in unlisted]
        self._below = list(layout.remarks)
        self._fixed = {*self._shown[:1], *layout.value, *layout.numeric}  # never moved below
        self._header = list(map(self._text, layout.header))
        self._widths = list(map(cell_len, self._header))
        self._numeric = set(layout.numeric)
        self._has_header = False

    def body(self, columns: Columns) -> str:
        columns = [list(map(self._text, cells)) for cells in columns]
        for place in self._shown:
            cells = columns[place]
            self._widths[place] = max(self._widths[place], *map(cell_len, cells))
            if place in self._fixed:
                self._widths[place] = min(self._widths[place], _WIDEST)
            if not self._has_header and all(re.fullmatch(r"[-0-9.,e%^/]*", c) for c in cells):
                self._numeric.add(place)
        self._make_room()
        lines = [self.closing()]
        for row in zip(*columns, strict=True):
            lines.append(self._line(row) + "\n")
            lines += [self._remark(place, row[place]) for place in self._below if row[place]]
        return "".join(lines)

    def _make_room(self) -> None:
        """Set the widest columns under their rows, sooner than let the terminal cut a word."""
        while sum(self._widths[i] + len(_GAP) for i in self._shown) - len(_GAP) > self.width:
            movable = [place for place in self._shown if place not in self._fixed]
            if not movable:
                return
            widest = max(movable, key=self._widths.__getitem__)
            self._shown.remove(widest)
            self._below = sorted([*self._below, widest])
            self._has_header = False

    def closing(self) -> str:
        """Return the header if it is still owed: it waits for the first rows, to fit them."""
        if self._has_header:
            return ""
        self._has_header = True
        rule = self._line([("-" if self.ascii else "─") * width for width in self._widths])
        return f"{self._styled(self._line(self._header), '1')}\n{self._styled(rule, '2')}\n"

    def _line(self, row: Sequence[str]) -> str:
        cells = []
        for place in self._shown:
            fill = " " * (self._widths[place] - cell_len(row[place]))
            cells.append(fill + row[place] if place in self._numeric else row[place] + fill)
        return _GAP.join(cells).rstrip()

    def _remark(self, place: int, text: str) -> str:
        label = self._header[place]
        wrapped = textwrap.fill(
            f"{label}: {text}",
            self.width,
            initial_indent=_GAP,
            subsequent_indent=_GAP * 2,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return (
            self._styled(
                wrapped, "31" if label == "error" else "33" if place in self.layout.remarks else "0"
            )
            + "\n"
        )

    def _text(self, cell: str) -> str:
        return to_ascii(printable(cell), self.encoding) if self.ascii else printable(cell)

    def _styled(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.color else text
