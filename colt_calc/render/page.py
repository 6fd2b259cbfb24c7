"""The room and the alphabet that a pretty report has, and plain lines set within them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from colt_calc.render.document import Line, Math, Tone, parts_of
from colt_calc.render.plain_text import printable, to_ascii
from colt_calc.render.typeset import inline
from colt_calc.render.wrapping import TIE, wrap

ACCENT = "cyan"
STYLES: Mapping[Tone, str] = {
    "plain": "",
    "strong": "bold",
    "faint": "dim",
    "good": "bold green",
    "bad": "bold red",
    "caution": "yellow",
}
# Mathematics up to this length moves to the next line whole.
_SHORT_FORMULA = 24


class Page(NamedTuple):
    width: int
    ascii: bool
    color: bool
    encoding: str = "ascii"  # the letters that an ASCII page can keep all the same

    def narrowed(self, width: int) -> "Page":
        return self._replace(width=max(width, 1))

    def lines(self, line: Line, style: str = "") -> list[Text]:
        """Wrap a line. Text objects are never read as markup."""
        rows = wrap(self._tied(line), self.width, cell_len)
        return [Text.assemble((row, style)) for row in rows]

    def text(self, line: Line) -> str:
        return self._tied(line).replace(TIE, " ").strip(" ")

    def longest_word(self, line: Line) -> int:
        return max(map(cell_len, self.text(line).split(" ")))

    def indented(self, lines: Sequence[Text], indent: int) -> list[Text]:
        """Indent lines, except for a long number that needs the room."""
        return [
            Text(" " * indent) + line if 0 < line.cell_len <= self.width - indent else line
            for line in lines
        ]

    def _tied(self, line: Line) -> str:
        return "".join(map(self._part, parts_of(line)))

    def _part(self, part: str | Math) -> str:
        if isinstance(part, str):
            return to_ascii(printable(part), self.encoding) if self.ascii else printable(part)
        text = inline(part.node, ascii=self.ascii)
        return text.replace(" ", TIE) if len(text) <= _SHORT_FORMULA else text
