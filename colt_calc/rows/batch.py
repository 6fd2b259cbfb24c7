"""Answer a table, sorting the rows of each chunk into kinds that can go by column."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from json.encoder import encode_basestring_ascii

from colt_calc.calculator.answer_data import TOGETHER, report_columns
from colt_calc.calculator.inputs import spellings
from colt_calc.calculator.solve import Answer
from colt_calc.errors import ColtError, MissingInputError
from colt_calc.render.machine import Each, cell_text, json_text
from colt_calc.render.row_text import Columns, Layout
from colt_calc.rows.answer_rows import Data, caveats, failure_data, objects
from colt_calc.rows.questions import CHOICES, Questions, Source
from colt_calc.rows.report import (
    RowBlock,
    RowReport,
    copied_columns,
    copied_keys,
    copied_value,
    renamed,
    table_blocks,
)
from colt_calc.rows.solver import FEWEST_TOGETHER, Answers, Group, Plan, RowSolver
from colt_calc.tables.numerals import Numerals, read_numerals
from colt_calc.tables.sheet import Chunk, Row

_MOST_PLANS = 256
_TRIES = 8  # rows to try for one that can be read
COLUMNS = ("value", "error", "caveat")
# Keys that every row of JSON has, by which an earlier result is known; and the others.
_KEYS = ("value", "raw", "kind", "certified", "warnings")
_OTHER_KEYS = ("inputs", "guaranteed", "reports", "source", "notes", "error", "line")


class Batch:
    def __init__(self, questions: Questions, *, digits: int, force: bool) -> None:
        self.questions = questions
        self._solver = RowSolver(questions.registry, digits=digits, force=force)
        self._plans: dict[tuple[object, ...], Plan | None] = {}

    def answers(self, chunk: Chunk) -> Answers:
        self.questions.use_header(chunk.header)
        return Answers(len(chunk.lines), self._groups(chunk), lambda i: self._alone(chunk.row(i)))

    def _alone(self, row: Row) -> Answer:
        try:
            return self._solver.alone(*self.questions.question(row))
        except MissingInputError as error:
            raise MissingInputError(error.cause, "Fill in the cell, or give the flag") from None

    def _groups(self, chunk: Chunk) -> Iterator[Group]:
        sound: Sequence[int] = range(len(chunk.lines))
        if chunk.problems:
            sound = [place for place in sound if chunk.lines[place] not in chunk.problems]
        choices = [
            chunk.columns[place] for name in CHOICES for place in self.questions.places(name)
        ]
        for choice, rows in _alike(choices, sound).items():
            try:
                sources = self.questions.sources(self.questions.entry_of(chunk.row(rows[0])))
            except ColtError:
                continue
            gappy = [chunk.columns[s.place] for s in sources if not all(chunk.columns[s.place])]
            for places in _alike([list(map(bool, cells)) for cells in gappy], rows).values():
                if len(places) < FEWEST_TOGETHER:
                    continue
                filled = [source for source in sources if chunk.columns[source.place][places[0]]]
                if plan := self._plan(choice, filled, chunk, places):
                    columns = {s.key: self._numerals(s, chunk, places) for s in filled}
                    yield Group(plan, places, columns)

    def _plan(
        self, choice: object, sources: Sequence[Source], chunk: Chunk, places: Sequence[int]
    ) -> Plan | None:
        kind = (choice, len(chunk.header), *(source.place for source in sources))
        if kind not in self._plans:
            if len(self._plans) >= _MOST_PLANS:
                self._plans.clear()
            for place in places[:: max(len(places) // _TRIES, 1)]:
                with suppress(ColtError):
                    entry, values, target = self.questions.question(chunk.row(place))
                    varying = [source.key for source in sources]
                    self._plans[kind] = self._solver.plan(entry, values, target, varying)
                    break
        return self._plans.get(kind)

    def _numerals(self, source: Source, chunk: Chunk, places: Sequence[int]) -> Numerals:
        cells = chunk.columns[source.place]
        return read_numerals(
            cells if len(places) == len(cells) else [cells[place] for place in places],
            whole=source.parameter.type == "integer",
            percent=source.percent,
            delimiter=self.questions.table.delimiter,
        )


def _alike(
    columns: Sequence[Sequence[object]], rows: Sequence[int]
) -> dict[tuple[object, ...], Sequence[int]]:
    """Sort the rows by their cells in these columns."""
    if rows and all(column.count(column[0]) == len(column) for column in columns):
        return {tuple(column[0] for column in columns): rows}
    keys = list(zip(*columns, strict=True))
    groups: dict[tuple[object, ...], list[int]] = {}
    for row in rows:
        groups.setdefault(keys[row], []).append(row)
    return dict(groups)


def reported(questions: Questions) -> Mapping[str, str | None]:
    """Return the last columns, each with the report that it holds, or None for all of them."""
    if questions.entry is None or questions.places("bound"):
        return {TOGETHER: None}
    entry = questions.entry
    given = [*questions.flags, *(source.key for source in questions.sources(entry))]
    return report_columns(questions.registry, entry, questions.targets(entry), given)


def kept_columns(questions: Questions, reports: Collection[str]) -> dict[int, str]:
    header = questions.header
    # An earlier result in JSON brings its keys, which are not the user's columns.
    if questions.table.keyed and set(_KEYS) <= set(header):
        kept = copied_columns(header, _KEYS, _OTHER_KEYS)
    else:
        kept = copied_columns(header, COLUMNS)
    if set(COLUMNS) <= set(header):  # its reports may be those of any bound
        registry, ours = questions.registry, {TOGETHER}
        for entry in registry.entries.values():
            ours.update(report_columns(registry, entry, spellings(entry.parameters), ["k"]))
        end = header.index(COLUMNS[-1])
        kept = {place: name for place, name in kept.items() if place < end or name not in ours}
    return {place: renamed(name, reports, header) for place, name in kept.items()}


def batch_report(batch: Batch) -> RowReport:
    reports = reported(batch.questions)
    kept = kept_columns(batch.questions, reports)
    header, value = [*kept.values(), *COLUMNS, *reports], len(kept)
    numeric = [value, *(header.index(column) for column, name in reports.items() if name)]
    blocks = table_blocks(batch.questions, partial(_block, batch, kept, reports), _OTHER_KEYS)
    return RowReport(Layout(header, [value], numeric, [value + 1, value + 2]), blocks)


def _block(
    batch: Batch, kept: dict[int, str], reports: Mapping[str, str | None], chunk: Chunk
) -> RowBlock:
    questions, answers = batch.questions, batch.answers(chunk)
    messages = {i: f"line {chunk.lines[i]}: {error}" for i, error in answers.errors.items()}

    def columns() -> Columns:
        errors = [""] * len(chunk.lines)
        for place, message in messages.items():
            errors[place] = message
        return [*(chunk.columns[place] for place in kept), answers.values, errors, caveats(answers)]

    def failure(place: int) -> Data:
        row = chunk.row(place)
        bound, sources = _asked(questions, row)
        inputs = {chunk.header[s.place]: row.cells[s.place] for s in sources if row.cells[s.place]}
        target = questions.cell(row, "for") or questions.target
        return failure_data(bound, target, inputs, messages[place])

    return RowBlock(
        columns,
        partial(objects, answers, failure, partial(_framed, questions, chunk)),
        list(messages.values()),
        max((error.exit_code for error in answers.errors.values()), default=0),
        answers.warnings(),
        answers.notes(),
        reports=lambda: [answers.report(n) if n else _together(answers) for n in reports.values()],
    )


def _together(answers: Answers) -> list[str]:
    places = range(len(answers.values))
    return (
        [cell_text(answers.reports_of(i)) for i in places]
        if answers.reports
        else [""] * len(places)
    )


def _asked(questions: Questions, row: Row) -> tuple[str | None, Sequence[Source]]:
    """Return a row's bound and the columns that it takes, as far as they can be told."""
    bound = questions.cell(row, "bound") or None
    with suppress(ColtError):
        entry = questions.entry_of(row)
        return entry.id, questions.sources(entry)
    return bound, ()


def _framed(questions: Questions, chunk: Chunk, data: Data, places: Sequence[int]) -> Data:
    """Add the line and the user's own columns. The parameters are already under `inputs`."""
    _, sources = _asked(questions, chunk.row(places[0]))
    taken = {*questions.places("bound"), *questions.places("for"), *(s.place for s in sources)}
    kept = copied_columns(chunk.header, _KEYS, _OTHER_KEYS)
    keys = copied_keys({place: name for place, name in kept.items() if place not in taken})
    copied = {key: _each([chunk.columns[at][i] for i in places]) for key, at in keys.items()}
    return {**copied, **data, "line": Each([str(chunk.lines[i]) for i in places])}


def _each(cells: Sequence[str]) -> Each:
    if all(cells) and set(map(type, cells)) == {str}:
        return Each(list(map(encode_basestring_ascii, cells)))
    return Each([json_text(copied_value(cell)) for cell in cells])
