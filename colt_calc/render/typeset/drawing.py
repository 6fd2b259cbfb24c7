"""Pieces in two dimensions, broken into lines where they are too wide."""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from colt_calc.render.plain_text import SCRIPTABLE, SUBSCRIPTS, SUPERSCRIPTS
from colt_calc.render.typeset.pieces import (
    Binomial,
    Bracket,
    Chain,
    Fence,
    Limits,
    Piece,
    Quotient,
    Root,
    Run,
    Script,
)

_TALL = {
    "round": ("⎛⎜⎜⎝", "⎞⎟⎟⎠"),
    "curly": ("⎧⎪⎨⎩", "⎫⎪⎬⎭"),
    "floor": ("⎢⎢⎢⎣", "⎥⎥⎥⎦"),
    "ceil": ("⎡⎢⎢⎢", "⎤⎥⎥⎥"),
}
_TALL_ASCII = {"round": ("/||\\", "\\||/"), "curly": ("/|<\\", "\\|>/")}
_UNLIMITED = sys.maxsize
_INDENT = 2
BRACKETS = {"round": "()", "curly": "{}", "floor": "⌊⌋", "ceil": "⌈⌉"}


class Box(NamedTuple):
    rows: Sequence[str]  # all of one length
    baseline: int = 0  # the row that lines up with its neighbours
    tall: bool = False  # brackets must grow around it; an exponent alone does not count

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)


def text_box(text: str) -> Box:
    return Box([text])


def beside(*parts: Box | str) -> Box:
    """Set boxes side by side on one baseline."""
    boxes = [text_box(part) if isinstance(part, str) else part for part in parts]
    above = max(box.baseline for box in boxes)
    below = max(box.height - box.baseline for box in boxes)
    columns = [
        [" " * box.width] * (above - box.baseline)
        + list(box.rows)
        + [" " * box.width] * (below - box.height + box.baseline)
        for box in boxes
    ]
    rows = ["".join(cells) for cells in zip(*columns, strict=True)]
    return Box(rows, above, any(box.tall for box in boxes))


def centred(top: Box, middle: str, bottom: Box) -> Box:
    """Set one box over another, with the baseline on the text between them."""
    rows = [*top.rows, middle, *bottom.rows]
    width = max(map(len, rows))
    rows = [(" " * ((width - len(row)) // 2) + row).ljust(width) for row in rows]
    return Box(rows, top.height, tall=True)


def paragraph(lines: Sequence[Box]) -> Box:
    """Set the lines of a broken formula flush left, on the baseline of the first."""
    if len(lines) == 1:
        return lines[0]
    width = max(line.width for line in lines)
    # Without a gap, a denominator would seem to belong to the line below it.
    gap = [""] if any(line.height > 1 for line in lines) else []
    rows = [row.ljust(width) for line in lines for row in (*gap, *line.rows)][len(gap) :]
    return Box(rows, lines[0].baseline, tall=True)


def stretched(glyphs: str, height: int, baseline: int) -> Box:
    """Build a tall bracket from its top, its stem, its waist and its foot."""
    top, stem, waist, foot = tuple(glyphs)
    inner = [waist if row == baseline else stem for row in range(1, height - 1)]
    return Box([top, *inner, foot], baseline, tall=True)


class TooWideError(Exception):
    """No way of breaking the formula fits the width."""


class Drawing(NamedTuple):
    ascii: bool
    hanging: bool  # keep a short left side on the first line, and align the relations after it

    def natural(self, piece: Piece) -> Box:
        return self.drawn(piece, _UNLIMITED)

    def fitted(self, piece: Piece, width: int) -> Box:
        box = self.natural(piece)
        if box.width > width:
            box = self.drawn(piece, width)
        if box.width > width:
            raise TooWideError
        return box

    def inner(self, piece: Piece, width: int, margin: int) -> Box:
        """Draw a part that has `margin` columns less than its whole."""
        return (
            self.drawn(piece, width) if width == _UNLIMITED else self.fitted(piece, width - margin)
        )

    def drawn(self, piece: Piece, width: int) -> Box:
        match piece:
            case str():
                return text_box(piece)
            case Run():
                return self.row(piece, width)
            case Chain() if width == _UNLIMITED:
                return self.unbroken(piece)
            case Chain("list"):
                return self.one_per_line(piece, width)
            case Chain():
                return self.broken(piece, width)
            case Fence(bracket, body):
                return self.fenced(bracket, body, width)
            case Script():
                return self.scripted(piece, width)
            case Quotient(top, bottom):
                above, below = self.inner(top, width, 0), self.inner(bottom, width, 0)
                length = max(above.width, below.width)
                # A lone hyphen would read as a minus sign.
                return centred(above, "-" * max(length, 3) if self.ascii else "─" * length, below)
            case Binomial(top, bottom):
                return self.enclosed("round", centred(self.natural(top), "", self.natural(bottom)))
            case Root(body):
                return self.rooted(self.inner(body, width, 3))
            case Limits(sign, lower, upper):
                return centred(self.natural(upper), sign, self.natural(lower))

    def row(self, row: Run, width: int) -> Box:
        boxes = [self.natural(part) for part in row.parts]
        if width != _UNLIMITED:
            widths = [box.width for box in boxes]
            widest = widths.index(max(widths))
            boxes[widest] = self.fitted(row.parts[widest], width - sum(widths) + max(widths))
        return beside(*boxes)

    def unbroken(self, chain: Chain) -> Box:
        boxes = [self.natural(part) for part in chain.parts]
        # Tall arguments need more than a comma to tell them apart.
        air = " " if chain.kind == "list" and any(box.tall for box in boxes) else ""
        joints = ["", *(joint + air for joint in chain.joints)]
        return beside(*[beside(joint, box) for joint, box in zip(joints, boxes, strict=True)])

    def one_per_line(self, chain: Chain, width: int) -> Box:
        ends = [joint.rstrip() for joint in (*chain.joints, "")]
        pairs = zip(chain.parts, ends, strict=True)
        return paragraph([beside(self.fitted(part, width - len(end)), end) for part, end in pairs])

    def broken(self, chain: Chain, width: int) -> Box:
        """Fill lines, starting each new one with the operator at which the last one broke."""
        is_relation = chain.kind == "relation"
        first = self.fitted(chain.parts[0], width)
        hangs = self.hanging and is_relation and first.width <= width // 4
        indent = first.width + 1 if hangs else _INDENT if is_relation else 0
        lines = [first]
        is_open = first.width == self.natural(chain.parts[0]).width
        for place, (joint, part) in enumerate(zip(chain.joints, chain.parts[1:], strict=True)):
            whole = self.natural(part)
            if is_open and lines[-1].width + len(joint) + whole.width <= width:
                lines[-1] = beside(lines[-1], joint, whole)
                continue
            if hangs and place == 0:
                box = self.fitted(part, width - first.width - len(joint))
                lines[-1] = beside(first, joint, box)
            else:
                operator = ("*" if self.ascii else "×") if chain.kind == "product" else joint
                lead = " " * indent + operator.strip() + " "
                box = self.fitted(part, width - len(lead))
                lines.append(beside(lead, box))
            is_open = box.width == whole.width
        return paragraph(lines)

    def fenced(self, bracket: Bracket, body: Piece, width: int) -> Box:
        box = self.inner(body, width, 5 if bracket == "curly" else 4)
        if width != _UNLIMITED and box.width < self.natural(body).width:
            box = beside(" ", box._replace(baseline=(box.height - 1) // 2), " ")
        elif box.tall and (self.ascii or bracket != "round"):
            box = beside(" ", box, " ")
        # A tall brace always follows max or min, and its waist would touch the word.
        return beside(" " if box.tall and bracket == "curly" else "", self.enclosed(bracket, box))

    def enclosed(self, bracket: Bracket, box: Box) -> Box:
        if not box.tall:
            return beside(BRACKETS[bracket][0], box, BRACKETS[bracket][1])
        sides = (_TALL_ASCII if self.ascii else _TALL)[bracket]
        left, right = (stretched(side, box.height, box.baseline) for side in sides)
        return beside(left, box, right)

    def scripted(self, piece: Script, width: int) -> Box:
        script = self.natural(piece.script)
        small = small_digits(script.rows[0], piece.raised) if script.height == 1 else None
        if self.ascii or not small:
            base = self.inner(piece.base, width, script.width)
            shift = max(base.baseline if base.tall else 0, 1)
        else:
            script = text_box(small)
            base = self.inner(piece.base, width, script.width)
            shift = base.baseline if base.tall else 0
        if not piece.raised:
            return beside(base, _shifted(script, -shift))
        return beside(base, _shifted(script, shift + script.height - 1 - script.baseline))

    def rooted(self, body: Box) -> Box:
        if self.ascii and not body.tall:
            return beside("sqrt(", body, ")")
        if not self.ascii and body.height == 1:
            return Box([" " + "_" * body.width, "√" + body.rows[0]], baseline=1)
        corner, roof, wall, tick = tuple(" _|\\" if self.ascii else "┌─│╲")
        rows = [f" {corner}{roof * (body.width + 1)}", *(f" {wall} {row}" for row in body.rows)]
        rows[-1] = tick + rows[-1][1:]
        return Box(rows, body.baseline + 1, tall=True)


def _shifted(box: Box, rise: int) -> Box:
    """Move a box up from the baseline, or down for a negative rise."""
    baseline = box.baseline + rise
    above, below = max(-baseline, 0), max(baseline - box.height + 1, 0)
    blank = [" " * box.width]
    return Box([*blank * above, *box.rows, *blank * below], baseline + above)


def small_digits(script: str, raised: bool) -> str | None:
    """Write an integer in raised or lowered digits. Fonts lack most other small characters."""
    if not re.fullmatch("−?[0-9]+", script):
        return None
    return script.translate(str.maketrans(SCRIPTABLE, SUPERSCRIPTS if raised else SUBSCRIPTS))


def one_line(piece: Piece, ascii: bool) -> str:
    """Join pieces that were made in a flat style."""
    match piece:
        case str():
            return piece
        case Run(parts):
            return "".join([one_line(part, ascii) for part in parts])
        case Chain(_, parts, joints):
            pairs = zip(["", *joints], parts, strict=True)
            return "".join([joint + one_line(part, ascii) for joint, part in pairs])
        case Fence(bracket, body):
            return one_line(body, ascii).join(BRACKETS[bracket])
        case Script(base, script, raised):
            return one_line(base, ascii) + _script(script, raised, ascii)
    raise TypeError(f"{type(piece).__name__} needs two dimensions")


def _script(script: Piece, raised: bool, ascii: bool) -> str:
    text = one_line(script, ascii)
    if not ascii and (small := small_digits(text, raised)):
        return small
    if isinstance(script, str | Fence) or re.fullmatch("-[0-9]+", text):
        return ("^" if raised else "_") + text
    return f"^({text})" if raised else f"_{{{text}}}"
