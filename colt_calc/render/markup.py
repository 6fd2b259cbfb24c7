"""A report as Markdown or as a LaTeX fragment, to paste into a write-up."""

from math import inf

from colt_calc.arithmetic.tree import Node
from colt_calc.render import typeset
from colt_calc.render.document import (
    Bars,
    Block,
    Curves,
    Facts,
    Formula,
    Grid,
    Heading,
    Line,
    Paragraph,
    Report,
    parts_of,
)
from colt_calc.render.escaping import markdown_escaped, markdown_line_start
from colt_calc.render.latex import LINE, description, latex_line, tables
from colt_calc.render.row_text import Layout, Markdown

_EMPHATIC = ("strong", "good", "bad")
_MARKDOWN_LINE = 44  # ems


def markdown(report: Report) -> str:
    """Return GitHub's Markdown, with mathematics between dollar signs."""
    parts = [f"## {markdown_escaped(report.title)}", *map(_markdown_block, report.blocks)]
    parts += [f"> **{label}:** {markdown_escaped(text)}" for label, text in _remarks(report)]
    return "\n\n".join(filter(None, parts))


def latex(report: Report) -> str:
    """Return a fragment that needs only amsmath, and amssymb if a user's text has its signs."""
    parts = [rf"\subsection*{{{latex_line(report.title)}}}", *map(_latex_block, report.blocks)]
    parts += [rf"\noindent\textbf{{{label}:}} {latex_line(s)}" for label, s in _remarks(report)]
    # Without this, TeX lets a line run into the margin sooner than space it loosely.
    return "\n".join([r"\begin{sloppypar}", "\n\n".join(filter(None, parts)), r"\end{sloppypar}"])


def latex_document(report: Report) -> str:
    """Return a document that compiles as it is."""
    preamble = [r"\documentclass{article}", r"\usepackage{amsmath,amssymb}", r"\begin{document}"]
    return "\n".join([*preamble, latex(report), r"\end{document}"])


def _remarks(report: Report) -> list[tuple[str, str]]:
    warnings = [("Warning", warning) for warning in report.warnings]
    return warnings + [("Note", note) for note in report.notes]


def _as_grid(chart: Bars) -> Grid:
    return Grid(["", ""], [[bar.label, bar.caption] for bar in chart.bars], numeric=[1])


def _markdown_line(line: Line) -> str:
    return "".join(
        markdown_escaped(part) if isinstance(part, str) else f"${_markdown_math(part.node)}$"
        for part in parts_of(line)
    ).strip()


def _markdown_math(node: Node, room: float = inf) -> str:
    # Markdown takes the backslash from \, and \\ and \_ before the mathematics is read.
    text = typeset.latex(node, room).replace(r"\,", r"\thinspace ").replace(r"\\", r"\cr")
    return text.replace(r"\_", r"\underline{\enspace}").strip()


def _markdown_block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"### {markdown_escaped(text)}"
        case Paragraph(text, tone):
            line = _markdown_line(text)
            return f"**{line}**" if line and tone in _EMPHATIC else markdown_line_start(line)
        case Formula(node):
            return f"$$\n{_markdown_math(node, _MARKDOWN_LINE)}\n$$"
        case Facts(items):
            pairs = [(_markdown_line(label), _markdown_line(value)) for label, value in items]
            return "\n".join(
                f"- **{label}:** {value}" if label else f"- {markdown_line_start(value)}"
                for label, value in pairs
            )
        case Grid(header, rows, numeric):
            head, *body = [list(map(_markdown_line, row)) for row in (header, *rows)]
            return Markdown(Layout(head, numeric=numeric), str).whole(body).rstrip("\n")
        case Bars():
            return _markdown_block(_as_grid(block))
        case Curves():
            return ""


def _latex_block(block: Block) -> str:
    match block:
        case Heading(text):
            return rf"\subsubsection*{{{latex_line(text)}}}"
        case Paragraph(text, tone):
            line = latex_line(text)
            return r"\noindent " + (
                rf"{{\bfseries\boldmath {line}}}" if tone in _EMPHATIC else line
            )
        case Formula(node):
            return f"\\[\n{typeset.latex(node, LINE)}\n\\]"
        case Facts(items):
            return description(items)
        case Grid():
            return tables(block)
        case Bars():
            return tables(_as_grid(block))
        case Curves():
            return ""
