"""`bound`, `invert` and `compare`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import partial
from typing import Any, Literal, overload

from colt_calc.api.entries import RegistryChoice, chosen
from colt_calc.api.shared import (
    FrozenMapping,
    Number,
    Record,
    Result,
    Value,
    flags,
    for_callers,
    frozen,
    number,
)
from colt_calc.api.wording import in_python_terms
from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator import solve as calculator
from colt_calc.calculator.answer_data import input_values
from colt_calc.calculator.posing import LEFT_OUT
from colt_calc.calculator.report import answer_report
from colt_calc.calculator.solve import DIGITS, check_digits
from colt_calc.calculator.values import offering_symbols
from colt_calc.comparison import ranking as rankings
from colt_calc.comparison.contest import Contest
from colt_calc.comparison.report import comparison_report, ordered


@dataclass(frozen=True)
class Answer(Result):
    """A value on the safe side of a bound. The fields are the keys of the JSON output."""

    bound: str
    for_: str
    value: Number
    raw: Number | None
    inputs: Mapping[str, Fraction | str]
    kind: str
    certified: bool
    guaranteed: bool
    reports: Mapping[str, Number]
    source: str
    warnings: tuple[str, ...]
    notes: tuple[str, ...]

    def __int__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return float(self.value)

    def __repr__(self) -> str:
        value = number_text(self.value) if isinstance(self.value, int) else self.value
        return f"<Answer: {self.for_} = {value}, by {self.bound}>"


def public(answer: calculator.Answer) -> Answer:
    raw = calculator.unrounded(answer)
    return Answer(
        partial(answer_report, answer),
        bound=answer.entry.id,
        for_=answer.asked,
        value=number(answer.value),
        raw=None if raw is None else number(raw),
        inputs=FrozenMapping(input_values(answer.inputs)),
        kind=answer.entry.kind,
        certified=answer.certified,
        guaranteed=answer.guaranteed,
        reports=FrozenMapping({name: number(value) for name, value in answer.reports.items()}),
        source=answer.entry.source,
        warnings=tuple(answer.warnings),
        notes=tuple(answer.notes),
    )


@dataclass(frozen=True)
class SymbolicAnswer(Result):
    """A bound as a formula. `value` is its number, if no symbol is left."""

    bound: str
    for_: str
    value: Number | None
    symbolic: str
    latex: str
    conditions: tuple[str, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        return self.symbolic

    def __repr__(self) -> str:
        return f"<SymbolicAnswer: {self.symbolic}, by {self.bound}>"


@overload
def bound(id: str, /, *, symbolic: Literal[True], **values: Any) -> SymbolicAnswer: ...
@overload
def bound(id: str, /, **values: Any) -> Answer: ...
@for_callers
def bound(
    id: str,
    /,
    *,
    digits: int = calculator.DIGITS,
    force: bool = False,
    symbolic: bool = False,
    registry: RegistryChoice = None,
    **values: Value | None,
) -> Answer | SymbolicAnswer:
    """Evaluate a bound. Values are numbers, or text as on the command line.

    With `symbolic`, values may hold names or be left out, and the answer is a formula.
    """
    known = chosen(registry)
    question = known, known.entry(id), flags(values)
    if not symbolic:
        with offering_symbols():
            return public(calculator.solve(*question, digits=digits, force=force))
    from colt_calc.symbolic.open_question import symbolic_report

    report = symbolic_report(*question, digits=digits, force=force)
    data = frozen(report.data, number)
    named = {item.name: data[item.name.removesuffix("_")] for item in fields(SymbolicAnswer)[1:]}
    return SymbolicAnswer(report._replace, **named)


@for_callers
def invert(
    id: str,
    /,
    for_: str | None = None,
    *,
    digits: int = calculator.DIGITS,
    force: bool = False,
    registry: RegistryChoice = None,
    **values: Value | None,
) -> Answer:
    """Solve a bound for the parameter `for_`, by default the only one that is missing."""
    known, target = chosen(registry), for_ or LEFT_OUT
    return public(
        calculator.solve(known, known.entry(id), flags(values), target, digits=digits, force=force)
    )


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """The least sufficient and the greatest necessary value, and every bound behind them."""

    @dataclass(frozen=True, repr=False)
    class Row(Record):
        bound: str
        kind: str
        value: Number
        learner: str
        certified: bool

    @dataclass(frozen=True)
    class Skipped:
        bound: str
        reason: str

    for_: str
    sufficient: Number | None
    necessary: Number | None
    rows: tuple[Row, ...]
    skipped: tuple[Skipped, ...]
    necessary_hardest: Number | None = None
    hardest: tuple[Row, ...] = ()
    headline: str | None = None


@for_callers
def compare(
    *,
    setting: str | None = None,
    guarantee: str | None = None,
    digits: int = DIGITS,
    registry: RegistryChoice = None,
    **values: Value | None,
) -> Comparison:
    """Rank the bounds for a problem given by `d`, `H` or `class_`, and by `eps` or `m`.

    With `m` and `k`, rank what k errors prove of the true error.
    """
    contest = Contest(chosen(registry), flags(values), setting, guarantee)
    ranking = rankings.compare(contest, check_digits(digits))
    return Comparison(
        partial(comparison_report, ranking, in_full=True),
        for_=contest.target,
        sufficient=_value(ranking.headline),
        necessary=_value(next(iter(ranking.necessary), None)),
        rows=tuple(map(_row, ordered(ranking))),
        skipped=tuple(
            Comparison.Skipped(id, in_python_terms(reason)) for id, reason in ranking.skipped
        ),
        necessary_hardest=_value(ranking.necessary_hardest),
        hardest=tuple(map(_row, reversed(ranking.hardest))),
        headline=ranking.headline and ranking.headline.answer.entry.id,
    )


def _value(row: rankings.Ranked | None) -> Number | None:
    return None if row is None else number(row.value)


def _row(row: rankings.Ranked) -> Comparison.Row:
    entry = row.answer.entry
    value = number(row.value)
    return Comparison.Row(entry.id, entry.kind, value, row.learner, row.answer.certified)
