"""Several bounds, answered along a range of one parameter."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import NamedTuple

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.answer_data import report_columns
from colt_calc.calculator.inputs import own_values, parameter_named
from colt_calc.calculator.inversion import check_invertible
from colt_calc.calculator.posing import asked_name, pose, usual_target
from colt_calc.errors import InputError, listed
from colt_calc.registry.model import Entry, Registry
from colt_calc.render.document import Block, Curves, Grid, Paragraph, Report, Series
from colt_calc.render.plot_file import Plot
from colt_calc.render.row_text import Columns, Layout
from colt_calc.rows.answer_rows import Data, caveats, failure_data, objects
from colt_calc.rows.report import RowBlock, RowReport
from colt_calc.rows.solver import FEWEST_TOGETHER, Answers, Group, RowSolver
from colt_calc.rows.span import Positions, Span
from colt_calc.tables.numerals import read_numerals

_LONGEST_RUN = 2048
_LOG_FROM_RATIO = 50  # answers that span more than this are drawn on a log scale
_MOST_ERRORS = 3  # neighbouring values mostly fail alike


class Run(NamedTuple):
    positions: Sequence[int | Decimal]
    answers: Sequence[Answers]  # for each entry


class Sweep:
    """Everything that is wrong for all points alike is refused here, before the first row."""

    def __init__(
        self,
        registry: Registry,
        ids: Sequence[str],
        values: Mapping[str, object],
        span: Span,
        target: str | None,
        *,
        digits: int,
        force: bool,
    ) -> None:
        entries = list({entry.id: entry for entry in map(registry.entry, ids)}.values())
        if not entries:
            raise InputError("There is no bound to sweep", "Name one, such as vc")
        self.entries, self.span, self.force = entries, span, force
        self._solver = RowSolver(registry, digits=digits, force=force)
        self.parameter, *_ = (parameter_named(entry, span.over) for entry in entries)
        if self.parameter.type == "function":
            raise InputError(f"{span.over} is a function", "Choose a number for --over")
        self.values = [own_values(entry, values) for entry in entries]
        if unused := values.keys() - {key for own in self.values for key in own}:
            named = listed((entry.id for entry in entries), "or")
            raise InputError(f"--{min(unused)} is no parameter of {named}", "Leave it out")
        if not values.keys().isdisjoint(self.parameter.spellings):
            raise InputError(
                f"{span.over} is swept, so it cannot have one value too", "Leave it out"
            )
        self.positions = Positions(span, self.parameter)
        first = {span.over: span.start}
        self.targets = [
            pose(registry, entry, own | first, target or usual_target(entry, own | first)).asked
            for entry, own in zip(entries, self.values, strict=True)
        ]
        self.reports = [
            report_columns(registry, entry, [name], [*values, span.over])
            for entry, name in zip(entries, self.targets, strict=True)
        ]
        self.warnings = []
        for entry, name in zip(entries, self.targets, strict=True):
            if target is None and name != entry.gives:
                self.warnings.append(
                    f"{entry.gives} is given, so {entry.id} is solved for {name}. "
                    f"Add --for {name} if that is what you want."
                )
            check_invertible(entry, parameter_named(entry, name).name)

    def __iter__(self) -> Iterator[Run]:
        # Runs start short, so that a slow bound shows its first rows soon.
        positions, length = iter(self.positions), FEWEST_TOGETHER
        while run := list(islice(positions, length)):
            questions = zip(self.entries, self.values, self.targets, strict=True)
            yield Run(run, [self._answers(*question, run) for question in questions])
            length = min(2 * length, _LONGEST_RUN)

    def _answers(
        self, entry: Entry, values: dict[str, object], target: str, run: Sequence[int | Decimal]
    ) -> Answers:
        over, groups = self.span.over, []
        parameter = parameter_named(entry, over)
        key = asked_name(entry, over)
        if len(run) >= FEWEST_TOGETHER and (
            plan := self._solver.plan(entry, values | {key: self.span.start}, target, [key])
        ):
            cells, whole = list(map(number_text, run)), parameter.type == "integer"
            column = read_numerals(cells, whole=whole, percent=False, delimiter=",")
            groups.append(Group(plan, range(len(run)), {key: column}))
        return Answers(
            len(run), groups, lambda i: self._solver.alone(entry, values | {over: run[i]}, target)
        )


class Point(NamedTuple):
    at: int | Decimal
    values: Sequence[int | Decimal | None]  # for each entry


class Charted:
    """The points of a sweep so far, for a chart."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.fixed: dict[str, str] = {}  # the other inputs
        self.rows: list[list[str]] = []  # for the table above the chart

    def add(self, sweep: Sweep, run: Run) -> None:
        texts = [[text or "none" for text in answers.values] for answers in run.answers]
        cells = zip(map(number_text, run.positions), *texts, *_reports(sweep, run), strict=True)
        self.rows += map(list, cells)
        columns = []
        for answers in run.answers:
            values: list[int | Decimal | None] = [None] * len(run.positions)
            for place, problem, value in answers.outcomes():
                values[place] = value
                self.fixed |= {name: read.text for name, read in problem.inputs.items()}
            columns.append(values)
        self.points += map(Point, run.positions, zip(*columns, strict=True))


def _header(sweep: Sweep) -> list[str]:
    return [sweep.span.over, *(entry.id for entry in sweep.entries)]


def _report_header(sweep: Sweep) -> list[str]:
    """Among several bounds, a report's column also says whose it is."""
    return [
        f"{column}_{entry.id}" if len(sweep.entries) > 1 else column
        for entry, columns in zip(sweep.entries, sweep.reports, strict=True)
        for column in (*["caveat"] * _needs_caveat(sweep, entry), *columns)
    ]


def _reports(sweep: Sweep, run: Run) -> Columns:
    found: list[Sequence[str]] = []
    for entry, answers, columns in zip(sweep.entries, run.answers, sweep.reports, strict=True):
        found += [caveats(answers)] if _needs_caveat(sweep, entry) else []
        found += map(answers.report, columns.values())
    return found


def _needs_caveat(sweep: Sweep, entry: Entry) -> bool:
    """Tell whether a value could lack any guarantee, and not show it."""
    return sweep.force or not entry.promises


def sweep_rows(sweep: Sweep, charted: Charted | None) -> RowReport:
    """Return the rows, which are also added to the chart's points as they go by."""

    def blocks() -> Iterator[RowBlock]:
        for run in sweep:
            if charted is not None:
                charted.add(sweep, run)
            yield _block(sweep, run)

    header, error = [*_header(sweep), "error", *_report_header(sweep)], len(sweep.entries) + 1
    layout = Layout(header, range(1, error), range(1, error), [error])
    return RowReport(layout, blocks(), most_errors=_MOST_ERRORS)


def _block(sweep: Sweep, run: Run) -> RowBlock:
    over, texts = sweep.span.over, list(map(number_text, run.positions))
    errors = [[a.errors[i] for a in run.answers if i in a.errors] for i in range(len(texts))]

    def columns() -> Columns:
        joined = [" ".join(map(str, found)) for found in errors]
        return [texts, *(answers.values for answers in run.answers), joined]

    def failure(id: str, target: str, answers: Answers, place: int) -> Data:
        return failure_data(id, target, {over: run.positions[place]}, str(answers.errors[place]))

    def in_json() -> list[str]:
        by_entry = [
            objects(answers, partial(failure, entry.id, target, answers), lambda data, _: data)
            for entry, target, answers in zip(
                sweep.entries, sweep.targets, run.answers, strict=True
            )
        ]
        return [text for at_one_point in zip(*by_entry, strict=True) for text in at_one_point]

    return RowBlock(
        columns,
        in_json,
        [f"At {over} = {at}: {e}" for at, found in zip(texts, errors, strict=True) for e in found],
        max((error.exit_code for found in errors for error in found), default=0),
        [*sweep.warnings, *(text for answers in run.answers for text in answers.warnings())],
        [text for answers in run.answers for text in answers.notes()],
        reports=partial(_reports, sweep, run),
    )


def _title(sweep: Sweep) -> str:
    return f"{' and '.join(dict.fromkeys(sweep.targets))} against {sweep.span.over}"


def _fixed(sweep: Sweep, charted: Charted) -> str:
    inputs = charted.fixed.items()
    return ", ".join(f"{name} = {text}" for name, text in inputs if name != sweep.parameter.name)


def curves(sweep: Sweep, points: Sequence[Point]) -> Curves:
    series = []
    for index, entry in enumerate(sweep.entries):
        pairs = [(point.at, point.values[index]) for point in points]
        # Through Decimal, a number past the range of floats becomes infinite and is left out.
        drawn = [(float(Decimal(x)), float(Decimal(y))) for x, y in pairs if y is not None]
        drawn = [pair for pair in drawn if all(abs(number) < 1e300 for number in pair)]
        series.append(Series(entry.id, [x for x, _ in drawn], [y for _, y in drawn]))
    heights = [y for line in series for y in line.ys]
    log_y = bool(heights) and 0 < min(heights) * _LOG_FROM_RATIO < max(heights)
    y_label = ", ".join(dict.fromkeys(sweep.targets))
    return Curves(series, sweep.span.over, y_label, sweep.span.log, log_y)


def sweep_plot(sweep: Sweep, charted: Charted) -> Plot:
    return Plot(_title(sweep), curves(sweep, charted.points), caption=_fixed(sweep, charted))


def sweep_report(sweep: Sweep, charted: Charted) -> Report:
    names, points = [*_header(sweep), *_report_header(sweep)], charted.points
    blocks: list[Block] = [Grid(names, charted.rows, range(len(names)))]
    if fixed := _fixed(sweep, charted):
        blocks.append(Paragraph(f"With {fixed}.", "faint"))
    blocks += [curves(sweep, points)] if len(points) > 1 else []
    return Report(_title(sweep), blocks, {})
