"""An explicit entry over arrays, where each row has its own error bound."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal

import numpy as np

from colt_calc.arithmetic.arrays import Bounded
from colt_calc.arithmetic.certify import approximate, is_whole, whole
from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import Node, substitute
from colt_calc.calculator.solve import FORMULA_RAW_DIGITS, FORMULA_RAW_PLACES, MOST_RAW_DIGITS
from colt_calc.errors import ColtError
from colt_calc.rows.columnwise.digits import nearest, significant, whole_texts
from colt_calc.rows.columnwise.sample import Sample
from colt_calc.rows.columnwise.template import Columns, Template, exact_row


class Explicit:
    def __init__(self, template: Template) -> None:
        self.template, self.problem = template, template.problem

    def solutions(self, columns: Columns, count: int) -> list[str]:
        template = self.template
        sample = Sample.of(columns, count)
        on, result = sample.on, sample.value(template.formula)
        rounding = on.ceil if self.problem.rounds_up else on.floor

        def is_allowed(answer: Bounded) -> np.ndarray:
            answered = sample.trying(self.problem.target, answer)
            return np.asarray(
                sample.meets(template.on_inputs, columns)
                & answered.meets([*template.in_range, *template.on_answer])
                & answered.has_values(template.reports.values())
            )

        if self.problem.parameter.type == "integer":
            rounded = rounding(result)
            return whole_texts(rounded, is_allowed(rounded))
        decimals, settled = significant(result, np.full(count, template.digits), rounding)
        return decimals.texts(settled & is_allowed(decimals.bounded()[0]))

    def raws(self, columns: Columns, solutions: Sequence[str]) -> list[str]:
        digits = np.full(len(solutions), FORMULA_RAW_DIGITS)
        if self.problem.parameter.type == "integer":
            lengths = np.fromiter(map(len, solutions), dtype=np.int64)
            digits = np.clip(lengths + FORMULA_RAW_PLACES, FORMULA_RAW_DIGITS, MOST_RAW_DIGITS)
        formula = self.template.formula
        result = Sample.of(columns, len(solutions)).value(formula)
        decimals, settled = significant(result, digits, nearest)
        return _completed(
            decimals.texts(settled),
            lambda row: approximate(substitute(formula, exact_row(columns, row)), int(digits[row])),
        )


def report(node: Node, columns: Columns, count: int, digits: int) -> list[str]:
    """Return a report's value in each row. The target is among the columns."""
    result = Sample.of(columns, count).value(node)
    if result.whole:
        texts = whole_texts(result, result.is_finite)
    else:
        decimals, settled = significant(result, np.full(count, digits), nearest)
        # A longer number is written in full if the row's inputs make it whole.
        texts = decimals.texts(settled & (decimals.exponent <= 0))

    def alone(row: int) -> int | Decimal:
        filled = substitute(node, exact_row(columns, row))
        return whole(filled, "floor")[0] if is_whole(filled) else approximate(filled, digits)

    return _completed(texts, alone)


def _completed(texts: list[str], alone: Callable[[int], int | Decimal]) -> list[str]:
    for row in [row for row, text in enumerate(texts) if not text]:
        with suppress(ColtError):
            texts[row] = number_text(alone(row))
    return texts
