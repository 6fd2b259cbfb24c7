"""The values of one parameter along a range."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from colt_calc.arithmetic.certify import MOST_DIGITS, approximate, holds, whole
from colt_calc.arithmetic.tree import ONE, TEN, ZERO, Node
from colt_calc.calculator.values import read_value
from colt_calc.errors import InputError, LimitError
from colt_calc.registry.model import Parameter

MOST_POINTS = 1_000_000
_USUAL_POINTS = 10
_EVERY_INTEGER_UP_TO = 25  # a shorter span of whole numbers is taken in full by default
_POINT_DIGITS = 6
_UNWRITABLE = ("pow", TEN, Fraction(MOST_DIGITS))


class Span(NamedTuple):
    over: str
    start: str
    stop: str
    points: int | None
    log: bool


class Positions:
    def __init__(self, span: Span, parameter: Parameter) -> None:
        self.span, self.parameter = span, parameter
        self.ends = [self._end(text) for text in (span.start, span.stop)]
        self.count = self._count()
        # Enough digits to keep the ends as they were written, and the points apart.
        written = max(len(re.sub(r"\D", "", end).lstrip("0")) for end in (span.start, span.stop))
        self.point_digits = max(_POINT_DIGITS, written + len(str(self.count)))

    def _end(self, text: str) -> Node:
        # Reading under the parameter's own name keeps a swept confidence a confidence.
        value = read_value(
            self.parameter._replace(name=self.span.over, complement=None), text
        ).value
        if self.parameter.type == "integer" and holds((">=", value, _UNWRITABLE)):
            raise LimitError("An end of the range has over 100000 digits", "Use a smaller one")
        if self.span.log and not holds((">", value, ZERO)):
            raise InputError("--log needs ends above 0", "Change --from and --to, or leave it out")
        return value

    def _count(self) -> int:
        if self.span.points is not None:
            if not 1 <= self.span.points <= MOST_POINTS:
                raise InputError(f"--points must be from 1 to {MOST_POINTS}", "")
            return self.span.points
        start, stop = self.ends
        if self.parameter.type == "integer" and not self.span.log:
            width = abs(whole(("sub", stop, start), "floor")[0])
            return width + 1 if width < _EVERY_INTEGER_UP_TO else _USUAL_POINTS
        return _USUAL_POINTS

    def __iter__(self) -> Iterator[int | Decimal]:
        start, stop = self.ends
        previous = None
        for index in range(self.count):
            share = Fraction(index, max(self.count - 1, 1))
            node: Node = ("add", start, ("mul", ("sub", stop, start), share))
            if self.span.log:
                node = ("mul", start, ("pow", ("div", stop, start), share))
            position = self._rounded(self.ends[index > 0] if share in (0, 1) else node)
            if position != previous:
                yield position
            previous = position

    def _rounded(self, node: Node) -> int | Decimal:
        if self.parameter.type == "integer":
            return whole(("add", node, ONE / 2), "floor")[0]
        return approximate(node, self.point_digits)
