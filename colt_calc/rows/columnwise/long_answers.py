"""Answers with more digits than floats hold, such as a class's size: one row at a time, in Arb.

Rearranging the statement gives the guess, and a test on each side makes it certain.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

from flint import arb, fmpq

from colt_calc.arithmetic.logarithms import spelled_out
from colt_calc.arithmetic.numerals import UNROUNDED, number_text
from colt_calc.arithmetic.precision import precision
from colt_calc.arithmetic.tree import Node, subtrees
from colt_calc.calculator.rearranging import rearranged
from colt_calc.rows.columnwise.template import Columns, Template

_Row: TypeAlias = Mapping[str, Any]  # each name's ball, or its exact value

_SPARE_BITS = 96
_LARGEST = arb((1, 300_000))  # short of the longest answer that colt writes
_STEPS: Mapping[str, Callable[..., Any]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv,
    "neg": operator.neg, "pow": operator.pow, "ln": arb.log, "exp": arb.exp, "sqrt": arb.sqrt,
    "e": arb.const_e, "pi": arb.pi,
    "max": lambda *balls: reduce(arb.max, balls), "min": lambda *balls: reduce(arb.min, balls),
    # Comparing balls gives True only if it is certain.
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def _compiled(node: Node) -> Callable[[_Row], Any]:
    if isinstance(node, Fraction):
        number = fmpq(node.numerator, node.denominator)
        return lambda row: arb(number)
    if isinstance(node, str):
        return lambda row: arb(row[node])
    step, parts = _STEPS[node[0]], [_compiled(part) for part in node[1:]]
    if len(parts) == 2:
        left, right = parts
        return lambda row: step(left(row), right(row))
    return lambda row: step(*[part(row) for part in parts])


class LongAnswers:
    def __init__(self, template: Template, statement: Node, constraints: Sequence[Node]) -> None:
        assert isinstance(statement, tuple)
        problem = self.problem = template.problem
        comparison, small, large = statement
        steps = rearranged(small, large, problem.target) or []
        failure = (">" if comparison == "<=" else ">=", small, large)
        guess = steps[-1][1] if steps else ("unknown",)
        trees = [spelled_out(tree) for tree in (guess, statement, failure, *constraints)]
        used = {part[0] for tree in trees for part in subtrees(tree) if isinstance(part, tuple)}
        trend = problem.entry.monotone.get(problem.target)
        is_steady = trend is not None and trend.manner == "always" and not template.reports
        self.serves = is_steady and problem.parameter.type == "integer" and used <= _STEPS.keys()
        if self.serves:
            self.guess, self.holds, self.fails, *self.constraints = map(_compiled, trees)

    def solution(self, columns: Columns, row: int) -> str:
        return self._boundary(columns, row, None) if self.serves else ""

    def raw(self, columns: Columns, row: int, digits: int) -> str:
        return self._boundary(columns, row, digits) if self.serves else ""

    def _boundary(self, columns: Columns, row: int, digits: int | None) -> str:
        """Return the last value that meets the statement: whole, or else of so many digits."""
        known = {
            key: fmpq(*Decimal(cells.texts[row]).as_integer_ratio())
            for key, cells in columns.items()
        }
        with precision(_SPARE_BITS):
            rough = self.guess(known)
            if not (rough > 1 and rough < _LARGEST):
                return ""
            length = int(float(rough.log() / arb.const_log10())) + 1
        shift, easier = length - digits if digits else 0, self.problem.easier
        unit = fmpq(10) ** shift
        with precision((digits or length) * 10 // 3 + _SPARE_BITS):
            below = (self.guess(known) / unit).floor().unique_fmpz()
            if below is None or (digits and not 10 ** (digits - 1) <= below < 10**digits):
                return ""
            meets = below + (easier > 0)
            for index, test in ((meets, self.holds), (meets - easier, self.fails)):
                at = known | {self.problem.target: index * unit}
                if not (test(at) and all(constraint(at) for constraint in self.constraints)):
                    return ""
        return number_text(Decimal(str(meets)).scaleb(shift, UNROUNDED)) if digits else str(meets)
