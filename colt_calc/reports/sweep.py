"""A sweep as rows, as a report and as a plot."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from colt_calc.arithmetic.numerals import number_text
from colt_calc.registry.model import Entry
from colt_calc.render.document import Block, Curves, Grid, Paragraph, Report, Series
from colt_calc.render.plot_file import Plot
from colt_calc.render.row_text import Columns, Layout
from colt_calc.reports.answer_rows import Data, caveats, failure_data, objects
from colt_calc.reports.by_row import RowBlock, RowReport
from colt_calc.rows.solver import Answers
from colt_calc.rows.sweep import Run, Sweep

_LOG_FROM_RATIO = 50  # answers that span more than this are drawn on a log scale
_MOST_ERRORS = 3  # neighbouring values mostly fail alike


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
