"""`check`."""

from dataclasses import dataclass
from functools import partial

from colt_calc.api.entries import RegistryChoice, chosen
from colt_calc.api.shared import Number, Result, Value, flags, for_callers, number
from colt_calc.calculator.inputs import spellings
from colt_calc.calculator.posing import usual_target
from colt_calc.calculator.solve import DIGITS
from colt_calc.homework.marking import Question
from colt_calc.homework.report import mark_report
from colt_calc.homework.verdict import read_standard


@dataclass(frozen=True)
class Diagnosis:
    id: str
    message: str


@dataclass(frozen=True, repr=False)
class Mark(Result):
    correct: bool
    expected: Number
    diagnoses: tuple[Diagnosis, ...]
    still_sufficient: bool | None  # for a wrong sample size
    mark_status: str


@for_callers
def check(
    id: str,
    /,
    *,
    answer: Value,
    for_: str | None = None,
    tolerance: Value | None = None,
    min_digits: int | None = None,
    digits: int = DIGITS,
    force: bool = False,
    registry: RegistryChoice = None,
    **values: Value | None,
) -> Mark:
    """Mark an answer. Give a real one as text if it has trailing zeros, which count as digits."""
    known, given = chosen(registry), flags(values)
    entry = known.entry(id)
    if min_digits is not None and "min_digits" in spellings(entry.parameters):
        given["min_digits"], min_digits = min_digits, None  # a course's own name comes first
    target = for_ or usual_target(entry, given)
    question = Question(known, entry, given, target, digits=digits, force=force)
    mark = question.mark(answer, read_standard(tolerance, min_digits))
    return Mark(
        partial(mark_report, mark),
        correct=mark.correct,
        expected=number(mark.key.value),
        diagnoses=tuple(Diagnosis(found.id, found.message) for found in mark.diagnoses),
        still_sufficient=mark.still_sufficient,
        mark_status=mark.status,
    )
