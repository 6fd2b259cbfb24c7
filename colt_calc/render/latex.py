"""Lines, lists and tables that fit the page of a LaTeX article. Widths are in ems."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from colt_calc.render import typeset
from colt_calc.render.document import Grid, Line, parts_of
from colt_calc.render.escaping import is_beyond_pdflatex, latex_escaped, latex_warnings
from colt_calc.render.row_text import Columns, Layout, RowFormat

LINE = 34.5
_INLINE = 27  # what is left of a line in bold, or inside a list
_LONGEST_LABEL = 15
_NARROWEST_PROSE = 6
_LONGEST_WORD = 14  # a longer one may break anywhere
# Each size of type, from the largest, with the width of a line and the gap between columns in it.
_SIZES = (
    ("", LINE, 1.2),
    (r"\footnotesize\setlength{\tabcolsep}{3pt}", 40.5, 0.75),
    (r"\scriptsize\setlength{\tabcolsep}{2pt}", 43, 0.5),
)
_LETTERS = {
    **dict.fromkeys("bdghknpquvxy", 0.56), **dict.fromkeys("0123456789/?_aceosz", 0.5),
    **dict.fromkeys("()rt", 0.4), **dict.fromkeys(" .,:;'-fijl", 0.34),
    **dict.fromkeys("MW%", 1.03),
}  # fmt: skip
_WIDE, _CODE = 0.85, 4.9  # any other character, and one that is shown like [U+5B66]
# A tabular cannot break across pages, so a long table becomes several.
_LINES_ON_A_PAGE = 36


def latex_line(line: Line) -> str:
    return "".join(
        _breakable(part) if isinstance(part, str) else rf"\({typeset.latex(part.node, _INLINE)}\)"
        for part in parts_of(line)
    )


def _breakable(text: str) -> str:
    return " ".join(r"\hspace{0pt}".join(map(latex_escaped, _pieces(w))) for w in text.split(" "))


def _pieces(word: str) -> list[str]:
    if _text_width(word) <= _LONGEST_WORD:
        return [word]
    # Letters past ASCII stay together, since they may have to join.
    return re.findall(r"[\0-\x7f]{1,4}|[^\0-\x7f]+", word)


def description(items: Sequence[tuple[Line, Line]]) -> str:
    """A label cannot break, so a long one starts the text instead."""
    lines = [
        rf"\item[{{{latex_line(key)}}}] {latex_line(text)}"
        if _width(key) <= _LONGEST_LABEL
        else rf"\item[]\textbf{{{latex_line(key)}}}\enspace {latex_line(text)}"
        for key, text in items
    ]
    return "\n".join([r"\begin{description}", *lines, r"\end{description}"]) if lines else ""


def _text_width(text: str) -> float:
    """Estimate from above."""
    return sum(_LETTERS.get(c) or (_CODE if is_beyond_pdflatex(c) else _WIDE) for c in text)


def _width(line: Line) -> float:
    return sum(
        _text_width(part) if isinstance(part, str) else typeset.latex_width(part.node)
        for part in parts_of(line)
    )


def _words(line: Line) -> list[float]:
    """Return the width of each run that cannot break."""
    return [
        width
        for part in parts_of(line)
        for width in (
            [
                min(_text_width(piece), _LONGEST_WORD)
                for word in part.split(" ")
                for piece in _pieces(word)
            ]
            if isinstance(part, str)
            else [typeset.latex_width(part.node)]
        )
    ]


def _height(line: Line, room: float) -> int:
    if _width(line) <= room:
        return 1
    return ceil(_width(line) / max(room - max(_words(line)) / 2, 1))


def tables(grid: Grid) -> str:
    """Wrap a table's text, then make its type smaller, and at last list its rows one by one."""
    columns = list(zip_longest(grid.header, *grid.rows, fillvalue=""))
    natural = [max(map(_width, column)) for column in columns]
    least = [
        max(min(width, _NARROWEST_PROSE), *(w for cell in column for w in _words(cell)))
        for column, width in zip(columns, natural, strict=True)
    ]
    for size, line, gap in _SIZES:
        room = line - gap * len(columns)
        if sum(least) > room or (size == "" and sum(natural) > 2 * room):
            continue
        # The columns that wrap share what the others leave, by how much each of them lacks.
        share = min((room - sum(least)) / (sum(natural) - sum(least) or 1), 1)
        widths = [low + (high - low) * share for low, high in zip(least, natural, strict=True)]
        heights = [max(map(_height, row, widths), default=1) for row in grid.rows]
        if max(heights, default=0) <= _LINES_ON_A_PAGE:
            wrapped = {i: w / line for i, w in enumerate(widths) if w < natural[i] - 0.01}
            pages = _pages(grid.rows, heights)
            return "\n\n".join(_tabular(grid, rows, size, wrapped, len(columns)) for rows in pages)
    records = ([(k, v) for k, v in zip(grid.header, row, strict=False) if v] for row in grid.rows)
    listed = "\n\\noindent\\hrulefill\n".join(map(description, records))
    return f"\\begin{{sloppypar}}\n{listed}\n\\end{{sloppypar}}" if grid.rows else ""


def _pages(rows: Sequence[Sequence[Line]], heights: Sequence[int]) -> list[list[Sequence[Line]]]:
    pages: list[list[Sequence[Line]]] = []
    used = _LINES_ON_A_PAGE
    for row, height in zip(rows, heights, strict=True):
        if used + height > _LINES_ON_A_PAGE:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += height
    return pages


def _tabular(
    grid: Grid, rows: Sequence[Sequence[Line]], size: str, wrapped: dict[int, float], count: int
) -> str:
    """`wrapped` gives the share of the line for each column that is set as paragraphs."""

    def cell(place: int, line: Line) -> str:
        flush = r"\raggedleft " if place in grid.numeric else r"\raggedright "
        return flush * (place in wrapped and bool(line)) + latex_line(line)

    def set_row(row: Sequence[Line]) -> str:
        ending = r" \tabularnewline" if count - 1 in wrapped or len(row) - 1 in wrapped else r" \\"
        return " & ".join(cell(place, line) for place, line in enumerate(row)) + ending

    setting = "".join(
        rf"p{{{wrapped[i]:.3f}\linewidth}}" if i in wrapped else "r" if i in grid.numeric else "l"
        for i in range(count)
    )
    start = [rf"\begin{{center}}{size}", rf"\begin{{tabular}}{{{setting}}}", r"\hline"]
    header = [set_row(grid.header), r"\hline"] * any(grid.header)
    end = [r"\hline", r"\end{tabular}", r"\end{center}"]
    return "\n".join([*start, *header, *map(set_row, rows), *end])


class Latex(RowFormat):
    """A stream of rows, which are held back until they fill a page."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._rows: list[Sequence[str]] = []

    def body(self, columns: Columns) -> str:
        pages = []
        for row in zip(*columns, strict=True):
            if len(self._rows) == _LINES_ON_A_PAGE:
                pages.append(self.closing() + "\n")
            self._rows.append(row)
        return "".join(pages)

    def closing(self) -> str:
        header = self.layout.header
        text = tables(Grid(header, self._rows or [[""] * len(header)], self.layout.numeric))
        self._rows = []
        self.warnings[:] = self.warnings or latex_warnings(text)
        return text + "\n"
