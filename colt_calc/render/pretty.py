"""A report for people: in a panel on a terminal, and as bare text in a pipe."""

from itertools import pairwise, takewhile
from math import inf

from rich import box
from rich.color import ColorSystem
from rich.style import Style
from rich.text import Text

from colt_calc.render.charts import bar_lines, curve_lines
from colt_calc.render.columns import fact_lines, grid_lines
from colt_calc.render.document import (
    Bars,
    Block,
    Curves,
    Facts,
    Formula,
    Grid,
    Heading,
    Paragraph,
    Report,
)
from colt_calc.render.page import ACCENT, STYLES, Page
from colt_calc.render.typeset import display

# Longer lines are tiring to read.
_WIDEST_PANEL = 88
# Below this width, margins cost more than they give.
_ROOMY = 50
_FRAME_AND_PROMPT = 2
_HEADLINES = ("strong", "good", "bad", "caution")
_LONGEST_REPEATED = 16


def pretty(
    report: Report,
    *,
    width: int,
    color: bool,
    ascii: bool,
    framed: bool,
    height: float = inf,
    encoding: str = "ascii",
) -> str:
    """Return the report without a final line end. Only a framed one has its warnings and notes.

    If its answer would scroll off the screen, it ends by repeating it.
    """
    if not framed:
        page = Page(max(width, 1), ascii, color=False, encoding=encoding)
        lines = _separated([page.lines(report.title), _body(report, page, charts=False)])
        return "\n".join(line.plain.rstrip() for line in lines)

    width = min(width, _WIDEST_PANEL)
    padding = " " * (2 if width >= _ROOMY else 1)
    page = Page(max(width - 2 - 2 * len(padding), 1), ascii, color, encoding)
    lines = _separated([_body(report, page, charts=True), _remarks(report, page)])
    title = page.lines(report.title, "bold")
    if len(lines) + _FRAME_AND_PROMPT > height:
        gist, in_view = _gist(report, page), _words(lines[int(_FRAME_AND_PROMPT - height) :])
        if any(_words([line]) not in in_view for line in gist):
            lines = _separated([lines, gist])
    if any(line.cell_len > page.width for line in [*title, *lines]) or page.width < 10:
        # A frame would have to cut or wrap a number.
        return _printed(_separated([title, lines]), color)

    frame, heading = box.ASCII2 if ascii else box.ROUNDED, ""
    if len(title) == 1 and title[0].cell_len <= width - 6:
        heading = f" {title[0].plain} "
    else:
        lines = _separated([title, lines])
    top = Text.assemble(frame.top_left, frame.top, (heading, "bold default"), style=ACCENT)
    top.append(frame.top * (width - top.cell_len - 1) + frame.top_right)
    side = Text(frame.mid_left, ACCENT)
    rows = (
        Text.assemble(side, padding, line, " " * (page.width - line.cell_len), padding, side)
        for line in lines
    )
    return _printed([top, *rows, Text(frame.get_bottom([width - 2]), ACCENT)], color)


def _words(lines: list[Text]) -> str:
    return "".join(f" {word} " for line in lines for word in line.plain.split())


def _gist(report: Report, page: Page) -> list[Text]:
    """Return the answer alone, if it is short enough to repeat."""
    formula = [block for block in report.blocks[:1] if isinstance(block, Formula)]
    headlines = takewhile(
        lambda b: isinstance(b, Paragraph) and b.tone in _HEADLINES, report.blocks
    )
    blocks = report.gist or formula or headlines
    lines = [line for block in blocks for line in _block_lines(block, page)]
    return lines if len(lines) <= _LONGEST_REPEATED else []


def _printed(lines: list[Text], color: bool) -> str:
    """Rich's Console and Panel would do this too, but loading them takes a sixth of an answer."""
    return "\n".join(_in_color(line) if color else line.plain for line in lines)


def _in_color(line: Text) -> str:
    cuts = sorted({0, len(line), *(end for span in line.spans for end in (span.start, span.end))})
    parts = []
    for start, end in pairwise(cuts):
        names = [line.style, *(span.style for span in line.spans if span.start <= start < span.end)]
        style = Style.chain(*(Style.parse(str(name)) for name in names))
        parts.append(style.render(line.plain[start:end], color_system=ColorSystem.STANDARD))
    return "".join(parts)


def _separated(groups: list[list[Text]]) -> list[Text]:
    """Put one blank line between the groups that have something to show."""
    shown = [group for group in groups if any(line.plain for line in group)]
    return [line for group in shown for line in (Text(), *group)][1:]


def _body(report: Report, page: Page, *, charts: bool) -> list[Text]:
    groups: list[list[Text]] = []
    before: Block | None = None
    for block in report.blocks:
        if isinstance(block, Curves) and not charts:
            continue
        if before is not None and _belong_together(before, block):
            groups[-1] += _block_lines(block, page)
        else:
            groups.append(_block_lines(block, page))
        before = block
    return _separated(groups)


def _belong_together(before: Block, block: Block) -> bool:
    if isinstance(before, Paragraph) and isinstance(block, Paragraph):
        return before.tone in _HEADLINES or before.tone == block.tone == "faint"
    if isinstance(before, Paragraph) and isinstance(block, Formula):
        return before.tone == "faint"
    return isinstance(before, Heading) and isinstance(block, Paragraph | Facts | Bars)


def _block_lines(block: Block, page: Page) -> list[Text]:
    match block:
        case Heading(text):
            return page.lines(text, f"bold {ACCENT}")
        case Paragraph(text, tone):
            return page.lines(text, STYLES[tone])
        case Formula(node):
            indent = 2 if page.width >= _ROOMY else 0
            rows = display(node, page.width - indent, ascii=page.ascii)
            return page.indented([Text(row) for row in rows], indent)
        case Facts():
            return fact_lines(block, page)
        case Grid():
            return grid_lines(block, page)
        case Bars():
            return bar_lines(block, page)
        case Curves():
            return curve_lines(block, page)


def _remarks(report: Report, page: Page) -> list[Text]:
    lines = []
    for label, remarks, style in (
        ("Warning:", report.warnings, STYLES["caution"]),
        ("Note:", report.notes, STYLES["faint"]),
    ):
        for remark in remarks:
            first, *rest = page.narrowed(page.width - 2).lines(f"{label} {remark}", style)
            first.stylize("bold", 0, len(label))
            lines += [first, *page.indented(rest, 2)]
    return lines
