"""One kind of question, answered for whole columns of plain numerals.

A row is answered only if `solve` would give it the same value, certified, with no further note.
"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, partial
from typing import TYPE_CHECKING

from colt_calc.arithmetic.functions import BINDERS
from colt_calc.arithmetic.numerals import UNROUNDED, number_text
from colt_calc.arithmetic.tree import find, names
from colt_calc.calculator.problem import Problem
from colt_calc.registry.model import Parameter
from colt_calc.rows.columnwise.floats import PlainFloats
from colt_calc.rows.columnwise.template import Columns, Template
from colt_calc.tables.numerals import Numerals

if TYPE_CHECKING:
    from colt_calc.rows.columnwise.explicit import Explicit
    from colt_calc.rows.columnwise.inverse import Inverse

# Loading NumPy takes about as long as `solve` does for so many formulas, or for so many searches.
FORMULAS_WORTH_LOADING, SEARCHES_WORTH_LOADING = 400, 60
_FEWEST_ROWS = 4  # fewer are quicker one by one
_MOST_ROWS = 4096  # at a time, which bounds the memory
_LEAST_EXPONENT = -800  # one minus a smaller number is rounded once more, with a note


class ColumnSolver:
    def __init__(self, template: Template) -> None:
        self.template, self.problem = template, template.problem
        direct = self.problem.is_direct
        self._rows_until_arrays = FORMULAS_WORTH_LOADING if direct else SEARCHES_WORTH_LOADING

    @cached_property
    def _arrays(self) -> "Explicit | Inverse | None":
        from colt_calc.rows.columnwise.sample import is_supported

        template = self.template
        trees = [template.tree(self.problem.relation), *template.reports.values()]
        if not all(map(is_supported, [*trees, *template.on_inputs, *template.on_answer])):
            return None
        if self.problem.is_direct:
            from colt_calc.rows.columnwise.explicit import Explicit

            return Explicit(template)
        from colt_calc.rows.columnwise.inverse import Inverse

        return Inverse(template)

    def answers(self, columns: Columns, count: int) -> list[str]:
        """Return each row's answer as text, which is empty where the row is left to `solve`."""
        if self.problem.is_direct:
            found = PlainFloats(self.template).solutions(columns, count)
        else:
            found = [""] * count
        if "" in found:
            masks = [cells.plain for cells in columns.values() if cells.plain is not None]
            wanted = list(map(all, zip([not text for text in found], *masks, strict=True)))
            self._rows_until_arrays -= (left := sum(wanted))
            if self._rows_until_arrays <= 0 and left >= _FEWEST_ROWS and (arrays := self._arrays):
                more = _in_runs(arrays.solutions, columns, wanted)
                found = [first or second for first, second in zip(found, more, strict=True)]
        return self._flipped(found)

    def details(
        self, columns: Columns, values: Sequence[str], *, raw: bool = True
    ) -> dict[str, list[str]]:
        """Return JSON for `raw` and each report. It is empty where the row is left to `solve`."""
        template, target = self.template, self.problem.target
        wanted = list(map(bool, values))
        self._rows_until_arrays -= sum(wanted)
        is_worthwhile = any(wanted) and (raw or self._rows_until_arrays <= 0)
        if not is_worthwhile or (arrays := self._arrays) is None:
            return {name: [""] * len(values) for name in (*["raw"] * raw, *template.reports)}
        from colt_calc.rows.columnwise.explicit import report

        solutions = [text or "1" for text in self._flipped(list(values))]
        is_whole = self.problem.parameter.type == "integer"
        answered = {**columns, target: Numerals(solutions, whole=is_whole)}

        def raws(some: Columns, count: int) -> list[str]:
            return arrays.raws({key: some[key] for key in columns}, some[target].texts)

        found = {"raw": self._flipped(_in_runs(raws, answered, wanted))} if raw else {}
        for name, node in template.reports.items():
            found[name] = _in_runs(partial(report, node, digits=template.digits), answered, wanted)
        return found

    def _flipped(self, texts: list[str]) -> list[str]:
        """Go between the target and the name asked for, as from delta to a confidence."""
        return list(map(_one_minus, texts)) if self.problem.is_complement else texts


def _one_minus(text: str) -> str:
    if text in ("", "null"):
        return text
    number = Decimal(text)
    if number.adjusted() < _LEAST_EXPONENT:
        return ""
    return number_text(UNROUNDED.subtract(1, number))


def _in_runs(
    work: Callable[[Columns, int], list[str]], columns: Columns, wanted: Sequence[bool]
) -> list[str]:
    """Do some work on arrays of the wanted rows, and leave the other rows empty."""
    import numpy as np

    count = sum(wanted)
    if count < len(wanted):
        columns = {key: cells.only(wanted) for key, cells in columns.items()}
    found: list[str] = []
    with np.errstate(all="ignore"):
        for start in range(0, count, _MOST_ROWS):
            run = {key: x.part(slice(start, start + _MOST_ROWS)) for key, x in columns.items()}
            found += work(run, min(_MOST_ROWS, count - start))
    if count == len(wanted):
        return found
    texts = iter(found)
    return [next(texts) if is_wanted else "" for is_wanted in wanted]


def column_solver(
    problem: Problem, varying: Mapping[str, Parameter], digits: int
) -> ColumnSolver | None:
    """Open up one posed row, so that the `varying` inputs come from columns."""
    if problem.free or any(p.type not in ("integer", "real") for p in varying.values()):
        return None
    if problem.entry.gap and {"k", "risk"} & {*problem.inputs, *varying, problem.target}:
        return None
    template = Template(problem, varying, digits)
    statement = template.tree(problem.relation)
    if template.has_unmet_condition or find(statement, *BINDERS) or problem.entry.companions:
        return None
    return ColumnSolver(template) if problem.is_direct or _turns_once(template) else None


def _turns_once(template: Template) -> bool:
    """Tell whether the statement turns true at one place, so that any search finds the same."""
    problem = template.problem
    entry, target = problem.entry, problem.target
    trend = entry.monotone.get(target)
    if target == entry.gives:
        is_invertible = entry.search != "first" and entry.teeth is None
    else:
        is_invertible = trend is not None and trend.direction != "none"
    # Force lets the search go where the conditions fail, and no trend is claimed there.
    strays = problem.force and any(target in names(c.relation) for c in problem.conditions)
    if not is_invertible or strays or problem.parameter.type not in ("integer", "real"):
        return False
    if trend and trend.manner != "eventually":
        return trend.manner == "always"
    steps = find(template.tree(problem.relation), "floor", "ceil")
    return not any(target in names(step) for step in steps)
