"""Pieces as LaTeX, using only what amsmath, MathJax and KaTeX all know."""

import re
from collections.abc import Iterable
from math import inf

from colt_calc.render.typeset.pieces import (
    Binomial,
    Chain,
    Fence,
    Limits,
    Piece,
    Quotient,
    Root,
    Run,
    Script,
)

# Markdown would take the backslash from \{, but leaves \lbrace alone.
_BRACKETS = {
    "round": ("(", ")"),
    "curly": (r"\lbrace", r"\rbrace"),
    "floor": (r"\lfloor", r"\rfloor"),
    "ceil": (r"\lceil", r"\rceil"),
}
# Widths in ems, which are estimates from above.
_DIGIT, _LETTER, _FENCE, _HANGING = 0.5, 0.7, 1.6, 4
_NARROWEST = 12  # a part this short is harder to read in lines than past the margin
_WIDTHS = {
    ".": 0.3, ",": 0.45, "m": 0.9, r"\,": 0.2, r"\cdot": 0.75, r"\lvert": 0.3, r"\rvert": 0.3,
    r"\ln": 1.1, r"\max": 2.1, r"\min": 2, r"\exp": 1.8, r"\log": 1.5, r"\quad": 1,
    r"\mathit": 0.1, r"\mathrm": 0.1, r"\text": 0.1,
    **dict.fromkeys(["+", "-", r"\times"], 1.25),
    **dict.fromkeys(["=", "<", ">", r"\le", r"\ge", r"\approx", r"\sum", r"\prod"], 1.4),
}  # fmt: skip
# The size of type in each of TeX's styles: display, text, script and scriptscript.
_SIZES = (1, 1, 0.75, 0.65)


def tex(piece: Piece, room: float = inf, style: int = 0) -> str:
    """Write a piece, breaking any part of it that is wider than `room` ems into lines."""
    if room == inf or width(piece, style) <= max(room, _NARROWEST):
        room = inf
    elif len(lines := _lines(piece, room)) > 1:
        lines = [line if "&" in line.partition("\n")[0] else "&" + line for line in lines]
        return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
    inner, small = room - _FENCE, max(style + 1, 2)
    match piece:
        case str():
            return piece
        case Run(parts) if room < inf:
            widest = max(parts, key=width)
            left = room - width(piece, style) + width(widest, style)
            return _joined([tex(part, left if part is widest else inf, style) for part in parts])
        case Run(parts):
            return _joined([tex(part) for part in parts])
        case Chain(_, parts, joints):
            pairs = zip(["", *joints], parts, strict=True)
            return _joined([text for joint, part in pairs for text in (joint, tex(part))])
        case Fence(bracket, body):
            opening, closing = _BRACKETS[bracket]
            inside = tex(body, inner, style)
            if re.search(r"\\(frac|binom|sum|begin)", inside):
                opening, closing = r"\left" + opening, r"\right" + closing
            return _joined([opening, inside, closing])
        case Script(base, script, raised):
            left = room - width(script, small) if room < inf else inf
            return (
                f"{tex(base, left, style)}{'^' if raised else '_'}{{{tex(script, inner, small)}}}"
            )
        case Quotient(top, bottom):
            return rf"\frac{{{tex(top, room, style + 1)}}}{{{tex(bottom, room, style + 1)}}}"
        case Binomial(top, bottom):
            return rf"\binom{{{tex(top, inner, style + 1)}}}{{{tex(bottom, inner, style + 1)}}}"
        case Root(body):
            return rf"\sqrt{{{tex(body, inner, style)}}}"
        case Limits(sign, lower, upper):
            return f"{sign}_{{{tex(lower, room, small)}}}^{{{tex(upper, room, small)}}}"


def width(piece: Piece, style: int = 0) -> float:
    size, small = _SIZES[min(style, 3)], max(style + 1, 2)
    match piece:
        case str():
            tokens = re.findall(r"\\[A-Za-z]+|\\?[^\s{}]", piece)
            widths = [_WIDTHS.get(t, _DIGIT if t.isdigit() else _LETTER) for t in tokens]
            # A script has no space around its signs.
            return size * sum(0.85 if style > 1 and 1.2 < w < 1.5 else w for w in widths)
        case Run(parts):
            return sum(width(part, style) for part in parts)
        case Chain(_, parts, joints):
            return sum(width(part, style) for part in (*parts, *joints))
        case Fence(_, body) | Root(body):
            is_tall = isinstance(piece, Root) or re.search(r"\\(frac|binom|sum)", tex(body))
            return width(body, style) + size * (_FENCE if is_tall else 0.9)
        case Script(r"\max" | r"\min" as base, script):  # which is set below
            return max(width(base, style), width(script, small))
        case Script(base, script):
            return width(base, style) + width(script, small)
        case Quotient(top, bottom) | Binomial(top, bottom):
            sides = 0.3 if isinstance(piece, Quotient) else size * _FENCE
            return max(width(top, style + 1), width(bottom, style + 1)) + sides
        case Limits(_, lower, upper):
            return max(width(lower, small), width(upper, small), _FENCE) + 0.3


def _lines(piece: Piece, room: float) -> list[str]:
    """Break a piece at its top level, if it can be. Each link of a relation gets a line."""
    room = max(room, _NARROWEST)
    if isinstance(piece, str) and re.fullmatch(r"[-0-9.]+", piece):
        count = int(room / _DIGIT) - 1
        return [piece[at : at + count] for at in range(0, len(piece), count)]
    if isinstance(piece, Run) and _HANGING < width(piece.parts[0]) < width(piece) / 2:
        # Such as a sum's sign with its limits, which would leave the summand little room.
        return [tex(piece.parts[0], room), tex(Run(piece.parts[1:]), room)]
    if not isinstance(piece, Chain):
        return []

    def broken(part: Piece, left: float) -> list[str]:
        return (width(part) > left and _lines(part, left)) or [tex(part, left)]

    first, *rest = piece.parts
    hangs = piece.kind == "relation" and width(first) <= _HANGING
    room -= width(first) if hangs else 0
    lines, used = [] if hangs else broken(first, room), width(first)
    for joint, part in zip(piece.joints, rest, strict=True):
        size = width(joint) + width(part)
        if piece.kind not in ("relation", "clauses") and used + size <= room:
            lines[-1], used = _joined([lines[-1], joint, tex(part)]), used + size
            continue
        if piece.kind == "list":
            lines[-1], joint = lines[-1] + joint.rstrip(), ""
        joint = r"\times " if piece.kind == "product" else joint.lstrip()
        top, *below = broken(part, room - width(joint) - 1)
        lines += [_joined([joint, top]), *(rf"\quad {line}" for line in below)]
        used = size + 1
    return [f"{tex(first)} &{lines[0]}", *lines[1:]] if hangs else lines


def _joined(texts: Iterable[str]) -> str:
    """Concatenate, keeping a command's name apart from a letter after it."""
    whole = ""
    for text in texts:
        runs_on = text[:1].isalnum() and re.search(r"\\[A-Za-z]+$", whole[-20:])
        whole += " " + text if runs_on else text
    return whole
