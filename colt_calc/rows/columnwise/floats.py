"""An explicit entry over whole columns, in floats with a proven error bound. Nothing to load.

A column carries one bound for all its values, |computed - true| <= rel * |computed| + abs, so an
operation costs one pass in C. Whatever the bound cannot settle is left to Arb. The only assumption
is that the platform's log, exp and pow are within 8 units in the last place.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from itertools import compress, repeat
from typing import Any

from colt_calc.arithmetic.numerals import UNROUNDED, as_node, number_text
from colt_calc.arithmetic.tree import Node
from colt_calc.arithmetic.walk import Arithmetic, UndecidedError
from colt_calc.calculator.conditions import is_met
from colt_calc.rows.columnwise.template import Columns, Template
from colt_calc.tables.numerals import Numerals

_ROUNDING = 2.0**-52
_LIBRARY = 2.0**-49
# Errors are propagated to first order. Below _LARGEST_ERROR, _SLACK covers the higher orders.
_LARGEST_ERROR = 1e-6
_SLACK = 1.001
_TINY, _HUGE = 1e-290, 1e290
_COMPARISONS: Mapping[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq,
}  # fmt: skip
_FLOAT_DIGITS = 12


class Column:
    """Values within [low, high]. A column of one value stands for that value in every row."""

    __slots__ = ("abs", "high", "low", "rel", "values")

    def __init__(
        self, values: Sequence[float], low: float, high: float, rel: float, abs: float = 0.0
    ) -> None:
        if not (low > -_HUGE and high < _HUGE and rel < _LARGEST_ERROR):
            raise UndecidedError
        self.values, self.low, self.high = values, low, high
        self.rel = rel * _SLACK
        # Close to zero a float underflows, and its error is no longer relative.
        self.abs = abs * _SLACK + (0.0 if low > _TINY or high < -_TINY else 1e-300)

    @classmethod
    def of(cls, values: Sequence[float], ends: tuple[float, float] | None = None) -> "Column":
        """Wrap floats that are each the nearest to a true value. None of them may be NaN."""
        return cls(values, *(ends or (min(values), max(values))), _ROUNDING)

    @property
    def largest(self) -> float:
        return max(-self.low, self.high)

    def absolute_error(self) -> float:
        return self.rel * self.largest + self.abs

    def relative_error(self) -> float:
        if not self.abs:
            return self.rel
        smallest = max(self.low, -self.high)
        if smallest * _ROUNDING < self.abs:
            smallest = min(map(abs, self.values))
        if self.abs >= smallest * _LARGEST_ERROR:
            raise UndecidedError
        return self.rel + self.abs / smallest

    def positive(self) -> "Column":
        """Return the column with a lower end above zero, if every value is."""
        if self.low <= 0:
            self.low = min(self.values)
        if self.low <= 0:
            raise UndecidedError
        return self

    def sign(self) -> int:
        """Return the sign that all the true values share."""
        for low, high in ((self.low, self.high), (min(self.values), max(self.values))):
            if low * (1 - self.rel) > self.abs:
                return 1
            if high * (1 - self.rel) < -self.abs:
                return -1
        raise UndecidedError

    def signs(self) -> list[int]:
        """Return the sign of each true value, with 0 where the bound cannot tell."""
        doubt = self.abs / (1 - self.rel) * _SLACK
        return [(value > doubt) - (value < -doubt) for value in self.values]

    def whole(self, rounding: Callable[[float], int]) -> tuple[list[int], list[int]]:
        """Round both ends of each value's enclosure. Where they agree, that is the truth."""
        if self.low > 0:
            margin = self.relative_error() + 2 * _ROUNDING
            step, ends = operator.mul, (1 - margin, 1 + margin)
        else:
            margin = self.absolute_error() + 2 * _ROUNDING * self.largest
            step, ends = operator.add, (-margin, margin)
        low, high = (list(map(rounding, map(step, self.values, repeat(end)))) for end in ends)
        return low, high


def _pairwise(function: Callable[[float, float], float], a: Column, b: Column) -> list[float]:
    if len(b.values) == 1:
        return list(map(function, a.values, repeat(b.values[0])))
    return list(map(function, repeat(a.values[0]) if len(a.values) == 1 else a.values, b.values))


def _combined(
    function: Callable[[float, float], float], a: Column, b: Column, rel: float, abs: float = 0.0
) -> Column:
    """Apply a function that is monotone in each argument, so that its extremes are at corners."""
    try:
        corners = [function(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        return Column(_pairwise(function, a, b), *_widened(corners), rel, abs)
    except OverflowError:
        raise UndecidedError from None


def _increasing(function: Callable[[float], float], x: Column, rel: float, abs: float) -> Column:
    ends = _widened([function(x.low), function(x.high)])
    return Column(list(map(function, x.values)), *ends, rel, abs)


def _widened(ends: list[float]) -> tuple[float, float]:
    low, high = min(ends), max(ends)
    return low - abs(low) * 4 * _LIBRARY, high + abs(high) * 4 * _LIBRARY


class Floats(Arithmetic[Column]):
    def __init__(self, columns: Mapping[str, Column] | None = None) -> None:
        self.columns = columns or {}

    def leaf(self, node: Node) -> Column:
        if not isinstance(node, Fraction):
            return self.columns[str(node)]
        try:
            return Column.of([float(node)])
        except OverflowError:
            raise UndecidedError from None

    def is_zero(self, x: Column) -> bool:
        return False

    def neg(self, x: Column) -> Column:
        return Column(list(map(operator.neg, x.values)), -x.high, -x.low, x.rel, x.abs)

    def add(self, a: Column, b: Column) -> Column:
        if min(a.low, b.low) >= 0 or max(a.high, b.high) <= 0:
            return _combined(operator.add, a, b, max(a.rel, b.rel) + _ROUNDING, a.abs + b.abs)
        return _combined(operator.add, a, b, _ROUNDING, a.absolute_error() + b.absolute_error())

    def sub(self, a: Column, b: Column) -> Column:
        return self.add(a, self.neg(b))

    def mul(self, a: Column, b: Column) -> Column:
        try:
            rel = a.relative_error() + b.relative_error() + _ROUNDING
        except UndecidedError:  # a factor may be zero
            first, second = a.absolute_error(), b.absolute_error()
            error = first * b.largest + second * a.largest + first * second
            return _combined(operator.mul, a, b, _ROUNDING, error)
        return _combined(operator.mul, a, b, rel)

    def div(self, a: Column, b: Column) -> Column:
        if b.high < 0:
            a, b = self.neg(a), self.neg(b)
        rel = b.positive().relative_error() + a.rel + _ROUNDING
        return _combined(operator.truediv, a, b, rel, a.abs / b.low)

    def pow(self, base: Column, exponent: Column) -> Column:
        logarithm = max(-math.log(base.positive().low), math.log(base.high))
        slip = exponent.absolute_error()
        rel = (exponent.largest + slip) * base.relative_error() + slip * logarithm
        return _combined(math.pow, base, exponent, rel + _LIBRARY)

    def sqrt(self, x: Column) -> Column:
        return _increasing(math.sqrt, x.positive(), x.relative_error() + _ROUNDING, 0.0)

    def exp(self, x: Column) -> Column:
        if x.high > 600:
            raise UndecidedError
        return _increasing(math.exp, x, x.absolute_error() + _LIBRARY, 0.0)

    def ln(self, x: Column) -> Column:
        return _increasing(math.log, x.positive(), _LIBRARY, x.relative_error())

    def lg(self, x: Column) -> Column:
        return _increasing(math.log2, x.positive(), _LIBRARY, 1.5 * x.relative_error())

    def max(self, *columns: Column) -> Column:
        return reduce(lambda a, b: self._either(a, b, larger=True), columns)

    def min(self, *columns: Column) -> Column:
        return reduce(lambda a, b: self._either(a, b, larger=False), columns)

    def _either(self, a: Column, b: Column, *, larger: bool) -> Column:
        choose: Callable[[float, float], float] = max if larger else min
        errors = max(a.rel, b.rel), max(a.abs, b.abs)
        if len(a.values) != len(b.values):
            return _combined(choose, a, b, *errors)
        # Calling max or min for each row would take three times as long.
        pairs = zip(a.values, b.values, strict=True)
        if larger:
            values = [x if x > y else y for x, y in pairs]
        else:
            values = [x if x < y else y for x, y in pairs]
        return Column(values, choose(a.low, b.low), choose(a.high, b.high), *errors)

    def floor(self, x: Column) -> Column:
        return self._rounded(x, math.floor)

    def ceil(self, x: Column) -> Column:
        return self._rounded(x, math.ceil)

    def _rounded(self, x: Column, rounding: Callable[[float], int]) -> Column:
        low, high = x.whole(rounding)
        if low != high:
            raise UndecidedError
        return Column.of(list(map(float, low)))


class PlainFloats:
    def __init__(self, template: Template) -> None:
        self.template, self.problem = template, template.problem

    def solutions(self, columns: Columns, count: int) -> list[str]:
        """Return the target's value in each row, or "". One extreme row can unsettle them all."""
        try:
            return self._screened(columns, count)
        except UndecidedError:
            return [""] * count

    def _screened(self, columns: Columns, count: int) -> list[str]:
        """Set aside the rows that are not surely in range, and evaluate the others."""
        masks = [cells.plain for cells in columns.values() if cells.plain is not None]
        if not masks:
            floats = _floats(columns)
            tests = (
                _surely(relation, columns, floats, count) for relation in self.template.on_inputs
            )
            masks = [mask for mask in tests if mask is not None]
            if not masks:
                return self._evaluated(columns, floats, count)
        kept = list(map(all, zip(*masks, strict=True)))
        rest = {key: cells.only(kept) for key, cells in columns.items()}
        found = iter(self._screened(rest, sum(kept)) if any(kept) else ())
        return [next(found) if keep else "" for keep in kept]

    def _evaluated(self, columns: Columns, floats: Floats, count: int) -> list[str]:
        result, parameter = floats.evaluate(self.template.formula), self.problem.parameter
        rounding = math.ceil if self.problem.rounds_up else math.floor
        if parameter.type == "integer":
            low, high = result.whole(rounding)
            texts = list(map(repr, high))
            if low != high:
                for row in compress(range(len(low)), map(operator.ne, low, high)):
                    texts[row] = ""
        else:
            texts = _significant(result, self.template.digits, rounding)
        texts *= count // len(texts)
        # A range has no gaps, so its test is needed only at the extremes.
        if parameter.type == "integer":
            widest = math.floor(result.low) - 1, math.ceil(result.high) + 1
            is_small = result.absolute_error() < 1
            fit = (is_small and self._fit(*widest)) or self._fit(min(high), max(high))
        else:
            given = list(filter(None, texts))
            fit = not given or self._fit(*(Decimal(end(given, key=float)) for end in (min, max)))
        if not fit:
            texts = [text if text and self._fit(Decimal(text)) else "" for text in texts]
        if self.template.on_answer or self.template.reports:
            answers = Numerals([text or "1" for text in texts])
            columns = {**columns, self.problem.target: answers}
            floats = _floats(columns)
            # `solve` has no answer where one of these has no value.
            for report in self.template.reports.values():
                floats.evaluate(report)
            for relation in self.template.on_answer:
                if mask := _surely(relation, columns, floats, count):
                    texts = [text if met else "" for text, met in zip(texts, mask, strict=True)]
        return texts

    def _fit(self, *answers: int | Decimal) -> bool:
        at = [{self.problem.target: as_node(x)} for x in answers]
        return all(is_met(relation, x) for relation in self.template.in_range for x in at)


def _floats(columns: Columns) -> Floats:
    return Floats({key: Column.of(cells.floats, cells.ends) for key, cells in columns.items()})


def _significant(result: Column, digits: int, rounding: Callable[[float], int]) -> list[str]:
    if digits > _FLOAT_DIGITS:
        return [""]
    shifts = [digits - 1 - math.floor(math.log10(x)) for x in result.positive().values]
    scaled = Floats().mul(result, Column.of([float(f"1e{shift}") for shift in shifts]))
    # Strictly between these, the guess at the power of ten was right.
    least, most = 10 ** (digits - 1), 10**digits
    return [
        number_text(Decimal(low).scaleb(-shift, UNROUNDED))
        if low == high and least < low < most
        else ""
        for low, high, shift in zip(*scaled.whole(rounding), shifts, strict=True)
    ]


def _surely(relation: Node, columns: Columns, floats: Floats, count: int) -> list[bool] | None:
    """Tell for each row whether a relation certainly holds. None means that it does for all."""
    assert isinstance(relation, tuple)
    comparison, *sides = relation
    if comparison in ("and", "or"):
        parts = [_surely(side, columns, floats, count) or [True] * count for side in sides]
        mask = list(map(all if comparison == "and" else any, zip(*parts, strict=True)))
        return None if all(mask) else mask
    (left, right), holds = sides, _COMPARISONS[comparison]
    if isinstance(left, str) and isinstance(right, Fraction):
        # Rounding to a float keeps the order, so only equal floats need a closer look.
        column, limit, cells = floats.columns[left], floats.leaf(right).values[0], columns[left]
        if not column.low <= limit <= column.high and holds(column.low, limit):
            return None
        is_exact = cells.whole and right.denominator == 1 and abs(right) < 2**53
        if is_exact and holds(column.low, limit) and holds(column.high, limit):
            return None
        mask = [
            holds(value, limit) if value != limit or is_exact else holds(Fraction(text), right)
            for value, text in zip(column.values, cells.texts, strict=False)
        ]
    else:
        signs = floats.evaluate(("sub", left, right)).signs()
        mask = [sign != 0 and holds(sign, 0) for sign in signs]
    return None if all(mask) else mask * (count // len(mask))
