"""Expression trees as a textbook prints them, always in the order written.

`notation` decides what is written: symbols, parentheses and product signs. Its pieces are then
set on one line (`one_line`), in two dimensions (`drawing`) or for LaTeX (`tex`).
"""

from math import inf

from colt_calc.arithmetic.tree import Node
from colt_calc.render.typeset.drawing import Drawing, TooWideError, one_line
from colt_calc.render.typeset.notation import Notation
from colt_calc.render.typeset.source import source_text
from colt_calc.render.typeset.tex import tex
from colt_calc.render.typeset.tex import width as tex_width
from colt_calc.render.wrapping import wrap

__all__ = ["display", "inline", "latex", "latex_width", "source_text"]


def inline(node: Node, *, ascii: bool = False) -> str:
    """Set an expression on one line."""
    return one_line(Notation("ascii" if ascii else "unicode", "flat").term(node).piece, ascii)


def display(node: Node, width: int, *, ascii: bool = False) -> list[str]:
    """Set an expression in two dimensions. Only a single long number can exceed the width."""
    piece = Notation("ascii" if ascii else "unicode", "stacked").term(node).piece
    for hanging in (True, False):
        try:
            box = Drawing(ascii, hanging).fitted(piece, width)
        except TooWideError:
            continue
        return [row.rstrip() for row in box.rows]
    return wrap(inline(node, ascii=ascii), width)


def latex(node: Node, room: float = inf) -> str:
    """Write an expression for LaTeX's math mode, with amsmath, in lines of `room` ems."""
    return tex(Notation("tex", "stacked").term(node).piece, room)


def latex_width(node: Node) -> float:
    """Estimate in ems how wide an expression is, if it is not broken."""
    return tex_width(Notation("tex", "stacked").term(node).piece)
