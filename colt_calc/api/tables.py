"""`batch` and `sweep`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import Any, overload

from colt_calc.api.entries import RegistryChoice, chosen
from colt_calc.api.shared import FrozenMapping, Number, Value, flags, for_callers, number
from colt_calc.api.wording import in_python_terms
from colt_calc.calculator.inputs import spellings
from colt_calc.calculator.solve import DIGITS
from colt_calc.errors import InputError, did_you_mean, quoted
from colt_calc.registry.model import Registry
from colt_calc.render import markup
from colt_calc.render.document import Block, Grid, Paragraph, Report
from colt_calc.render.machine import cell_text
from colt_calc.rows.answer_rows import caveats
from colt_calc.rows.batch import Batch, kept_columns, reported
from colt_calc.rows.questions import Questions
from colt_calc.rows.report import copied_keys
from colt_calc.rows.solver import Answers
from colt_calc.rows.span import Span
from colt_calc.rows.sweep import Sweep
from colt_calc.tables.memory import memory_table, with_index
from colt_calc.tables.table import open_table, summary_warnings

Row = Mapping[str, Any]
_ROWS_SHOWN = 20


class Rows(Sequence[Row]):
    """Read-only rows: the caller's own columns, then bound, for, value, error, caveat, reports."""

    def __init__(self, rows: Iterable[Row], warnings: Iterable[str], notes: Iterable[str]) -> None:
        self._rows = tuple(map(FrozenMapping, rows))
        self.warnings = tuple(map(in_python_terms, dict.fromkeys(warnings)))
        self.notes = tuple(map(in_python_terms, dict.fromkeys(notes)))

    @property
    def values(self) -> list[Number | None]:
        """Each row's answer, or None for a bad row."""
        return [row["value"] for row in self._rows]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rows) and self._rows == other._rows

    def __repr__(self) -> str:
        return f"<Rows: {len(self)}, of which {self.values.count(None)} have no answer>"

    @for_callers
    def _repr_markdown_(self) -> str:
        """Render in a notebook."""
        shown = self._rows[:_ROWS_SHOWN]
        names = list(dict.fromkeys(name for row in shown for name in row))
        blocks: list[Block] = [Grid(names, [[cell_text(r.get(n)) for n in names] for r in shown])]
        if len(self) > len(shown):
            blocks.append(Paragraph(f"These are the first {len(shown)}.", "faint"))
        title = f"{len(self)} rows"
        return markup.markdown(Report(title, blocks, {}, warnings=self.warnings, notes=self.notes))


def _results(answers: Answers, reports: Mapping[str, str | None]) -> list[dict[str, Any]]:
    results: list[dict[str, Any]] = [
        {"bound": None, "for": None, "value": None, "error": None, "caveat": caveat or None}
        for caveat in caveats(answers)
    ]
    for place, problem, value in answers.outcomes():
        results[place] |= {"bound": problem.entry.id, "for": problem.asked, "value": number(value)}
    for place, error in answers.errors.items():
        results[place]["error"] = in_python_terms(str(error))
    for place, result in enumerate(results if reports else ()):
        found = {name: _reported(text) for name, text in answers.reports_of(place).items()}
        together = FrozenMapping(found) if found else None
        result |= {
            column: found.get(name) if name else together for column, name in reports.items()
        }
    return results


def _reported(text: str) -> Number:
    exact = Decimal(text)
    return number(int(exact) if text.lstrip("-").isdigit() else exact)


def _single_values(registry: Registry, values: Mapping[str, object]) -> dict[str, Any]:
    """Spell keywords as the flags are spelt, and refuse any that no bound takes."""
    known = {"class", *(key for e in registry.entries.values() for key in spellings(e.parameters))}
    spelt = {}
    for key, value in flags(values).items():
        name = key if key in known else key.replace("_", "-")
        if name not in known:
            raise InputError(f"No bound has a parameter {quoted(key)}", did_you_mean(key, known))
        if isinstance(value, Iterable) and not isinstance(value, str):
            raise InputError(f"{key} takes a single value", "Make many values a column of a table")
        spelt[name] = value
    return spelt


@for_callers
def batch(
    table: Any,
    *,
    bound: str | None = None,
    for_: str | None = None,
    encoding: str | None = None,
    digits: int = DIGITS,
    force: bool = False,
    registry: RegistryChoice = None,
    **values: Value | None,
) -> Rows:
    """Answer each row of a file, a mapping of columns, an iterable of mappings or a DataFrame."""
    known = chosen(registry)
    own = None if isinstance(table, str | os.PathLike) else with_index(table)
    if own == []:
        return Rows((), (), ())
    questions = Questions(
        known,
        partial(open_table, os.fspath(table), encoding=encoding)
        if own is None
        else lambda _: memory_table(own),
        _single_values(known, values),
        bound,
        for_,
    )
    job = Batch(questions, digits=digits, force=force)
    rows, warnings, notes = [], [], []
    for chunk in questions.table.chunks:
        answers = job.answers(chunk)
        reports = reported(questions)
        keys = copied_keys(kept_columns(questions, reports))
        for place, result in enumerate(_results(answers, reports)):
            line = chunk.lines[place]
            if own is None:
                row = {key: chunk.columns[at][place] or None for key, at in keys.items()}
                result["error"] = result["error"] and f"line {line}: {result['error']}"
            else:
                row = {key: own[at][1][line] for key, at in keys.items()}
            # A bad row keeps its own `bound` and `for`.
            rows.append(row | {k: row.get(k) if v is None else v for k, v in result.items()})
        warnings += [*answers.warnings(), *summary_warnings(chunk)]
        notes += answers.notes()
    return Rows(rows, [*warnings, *questions.warnings], notes)


@for_callers
def sweep(
    *ids: str | Iterable[str],
    over: str,
    from_: Value,
    to: Value,
    points: int | None = None,
    log: bool = False,
    for_: str | None = None,
    digits: int = DIGITS,
    force: bool = False,
    registry: RegistryChoice = None,
    **values: Value | None,
) -> Rows:
    """Answer bounds along a range of one parameter, with a row for each value and bound."""
    known = chosen(registry)
    names = [name for item in ids for name in ([item] if isinstance(item, str) else item)]
    span = Span(over, str(from_), str(to), points, log)
    job = Sweep(known, names, _single_values(known, values), span, for_, digits=digits, force=force)
    rows: list[Row] = []
    warnings, notes = list(job.warnings), []
    for run in job:
        rows += _tidy(job, run.positions, run.answers)
        warnings += [warning for answers in run.answers for warning in answers.warnings()]
        notes += [note for answers in run.answers for note in answers.notes()]
    return Rows(rows, warnings, notes)


def _tidy(job: Sweep, positions: Sequence[Any], answers: Sequence[Answers]) -> Iterator[Row]:
    reports = {column: name for columns in job.reports for column, name in columns.items()}
    by_entry = [_results(found, reports) for found in answers]
    for position, *results in zip(positions, *by_entry, strict=True):
        for entry, target, result in zip(job.entries, job.targets, results, strict=True):
            asked = {"bound": result["bound"] or entry.id, "for": target}
            yield {job.span.over: number(position)} | result | asked
