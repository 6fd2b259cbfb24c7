"""What a command has to say, before a format is chosen.

Strings in a document are always plain text: each renderer escapes them for its own format.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from colt_calc.arithmetic.tree import Node


class Math(NamedTuple):
    """An expression inside a line of text."""

    node: Node


Line: TypeAlias = str | list[str | Math]
Tone: TypeAlias = Literal["plain", "strong", "faint", "good", "bad", "caution"]


def parts_of(line: Line) -> Sequence[str | Math]:
    return [line] if isinstance(line, str) else line


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: Line
    tone: Tone = "plain"


class Formula(NamedTuple):
    """An expression displayed on lines of its own, as in a book."""

    node: Node


class Facts(NamedTuple):
    """Labeled lines, with the labels in one column."""

    items: Sequence[tuple[Line, Line]]


class Grid(NamedTuple):
    """A table. The columns in `numeric` are set flush right and never wrapped."""

    header: Sequence[str]
    rows: Sequence[Sequence[Line]]
    numeric: Sequence[int] = ()


class Bar(NamedTuple):
    label: str
    length: float  # as a share of the full width, from 0 to 1
    caption: str
    tone: Tone = "plain"


class Bars(NamedTuple):
    """A horizontal bar chart; a table of labels and captions where nothing can be drawn."""

    bars: Sequence[Bar]


class Series(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]


class Curves(NamedTuple):
    """A line chart. Only a terminal draws it in place."""

    series: Sequence[Series]
    x_label: str
    y_label: str
    log_x: bool = False
    log_y: bool = False


Block: TypeAlias = Heading | Paragraph | Formula | Facts | Grid | Bars | Curves


class Report(NamedTuple):
    """One result in every form that `--format` can ask for."""

    title: str
    blocks: Sequence[Block]
    # For JSON. An int, Decimal or Fraction becomes a JSON number, in full.
    data: Mapping[str, object]
    # For `value`: the bare answer, where there is one.
    value: str | None = None
    # For CSV, where the result is a table.
    records: Sequence[Mapping[str, object]] | None = None
    # Shown inside the pretty form, and on standard error beside the bare ones.
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()
    # What a terminal repeats once it has scrolled away, if not the leading formula or headline.
    gist: Sequence[Block] = ()
