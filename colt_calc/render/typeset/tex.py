"""Pieces as LaTeX, using only what amsmath, MathJax and KaTeX all know."""

import re
from collections.abc import Iterable, Sequence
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
# Widths in ems.
_DIGIT, _FENCE, _HANGING, _NARROWEST = 0.5, 1.6, 4, 6
_SMALL = 0.8  # the size of a script, as a share
_WIDTHS = {
    ".": 0.3, "m": 0.9, r"\,": 0.2, r"\cdot": 0.75, r"\varepsilon": 0.5, r"\delta": 0.5,
    r"\lvert": 0.3, r"\rvert": 0.3, r"\ln": 1.1, r"\max": 2.1, r"\min": 2, r"\exp": 1.8,
    r"\mathit": 0.1, r"\mathrm": 0.1, r"\text": 0.1,
}  # fmt: skip


def tex(piece: Piece, room: float = inf) -> str:
    """Write a piece, breaking any part of it that is wider than `room` ems into lines."""
    if room < inf and width(piece) <= max(room, _NARROWEST):
        room = inf
    match piece:
        case str() if room < inf and re.fullmatch(r"[-0-9.]+", piece):
            count = int(max(room, _NARROWEST) / _DIGIT)
            return _aligned(["&" + piece[at : at + count] for at in range(0, len(piece), count)])
        case str():
            return piece
        case Run(parts):
            widest = max(parts, key=width) if room < inf else None
            left = room if widest is None else room - width(piece) + width(widest)
            return _joined([tex(part, left if part is widest else inf) for part in parts])
        case Chain() if room < inf:
            return _broken(piece, room)
        case Chain(_, parts, joints):
            pairs = zip(["", *joints], parts, strict=True)
            return _joined([text for joint, part in pairs for text in (joint, tex(part))])
        case Fence(bracket, body):
            opening, closing = _BRACKETS[bracket]
            inside = tex(body, room - _FENCE)
            if re.search(r"\\(frac|binom|sum|begin)", inside):
                opening, closing = r"\left" + opening, r"\right" + closing
            return _joined([opening, inside, closing])
        case Script(base, script, raised):
            left = room - _SMALL * width(script) if room < inf else inf
            return f"{tex(base, left)}{'^' if raised else '_'}{{{tex(script, room - _FENCE)}}}"
        case Quotient(top, bottom):
            return rf"\frac{{{tex(top, room)}}}{{{tex(bottom, room)}}}"
        case Binomial(top, bottom):
            return rf"\binom{{{tex(top, room - _FENCE)}}}{{{tex(bottom, room - _FENCE)}}}"
        case Root(body):
            return rf"\sqrt{{{tex(body, room - _FENCE)}}}"
        case Limits(sign, lower, upper):
            return f"{sign}_{{{tex(lower, room)}}}^{{{tex(upper, room)}}}"


def width(piece: Piece) -> float:
    """Estimate a piece's width in ems, from above."""
    match piece:
        case str():
            return sum(map(_token_width, re.findall(r"\\[A-Za-z]+|\\?[^\s{}]", piece)))
        case Run(parts):
            return sum(map(width, parts))
        case Chain(_, parts, joints):
            return sum(map(width, [*parts, *joints]))
        case Fence(_, body) | Root(body):
            return width(body) + _FENCE
        case Script(base, script):
            return width(base) + _SMALL * width(script)
        case Quotient(top, bottom):
            return max(width(top), width(bottom)) + 0.3
        case Binomial(top, bottom):
            return max(width(top), width(bottom)) + _FENCE
        case Limits(_, lower, upper):
            return max(_SMALL * width(lower), _SMALL * width(upper), _FENCE) + 0.3


def _token_width(token: str) -> float:
    return _WIDTHS.get(token) or (
        1.4 if len(token) > 1 or token in "+-=<>" else 0.75 if token.isalpha() else _DIGIT
    )


def _broken(chain: Chain, room: float) -> str:
    """Give each link of a chain of relations a line of its own, and fill the lines of others."""
    first, *rest = chain.parts
    hangs = chain.kind == "relation" and width(first) <= _HANGING
    room -= width(first) if hangs else 0
    lines, used = [f"{tex(first)} &" if hangs else "&" + tex(first, room)], width(first)
    for place, (joint, part) in enumerate(zip(chain.joints, rest, strict=True)):
        size = width(joint) + width(part)
        text = tex(part, room - width(joint))
        if (hangs and not place) or (
            chain.kind not in ("relation", "clauses") and used + size <= room
        ):
            lines[-1] = _joined([lines[-1], joint if place or not hangs else joint.lstrip(), text])
            used += size
            continue
        if chain.kind == "list":
            lines[-1], joint = lines[-1] + joint.rstrip(), ""
        lines.append(
            _joined(["&", r"\times " if chain.kind == "product" else joint.lstrip(), text])
        )
        used = size
    return _aligned(lines)


def _aligned(lines: Sequence[str]) -> str:
    # Markdown would take one backslash from \\, but leaves \cr alone.
    return "\\begin{aligned}\n" + " \\cr\n".join(lines) + "\n\\end{aligned}"


def _joined(texts: Iterable[str]) -> str:
    """Concatenate, keeping a command's name apart from a letter after it."""
    whole = ""
    for text in texts:
        runs_on = text[:1].isalnum() and re.search(r"\\[A-Za-z]+$", whole[-20:])
        whole += " " + text if runs_on else text
    return whole
