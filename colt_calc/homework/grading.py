"""Mark each row of a table, and keep a tally."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from colt_calc.calculator import phrases
from colt_calc.calculator.solve import Answer, check_digits
from colt_calc.errors import ColtError, InputError, quoted
from colt_calc.homework.diagnosis import Diagnostician
from colt_calc.homework.marking import Mark, Question
from colt_calc.homework.report import mark_data, mark_record
from colt_calc.homework.submission import BlankError
from colt_calc.homework.verdict import Standard
from colt_calc.registry.model import Registry
from colt_calc.render.document import Bar, Bars, Report
from colt_calc.render.machine import cell_text, json_text
from colt_calc.render.row_text import Columns, Layout
from colt_calc.rows.questions import Questions
from colt_calc.rows.report import (
    RowBlock,
    RowReport,
    copied_columns,
    copied_keys,
    copied_value,
    table_blocks,
)
from colt_calc.tables.headers import in_percent
from colt_calc.tables.separators import numeral
from colt_calc.tables.sheet import Chunk, Row
from colt_calc.tables.shown import as_shown
from colt_calc.tables.table import Opener

_ANSWER_HEADERS = ("answer", "answers", "student answer", "final answer", "response", "submission")
# Columns that every result has, by which an earlier one is known; and all of them.
_FIRST_COLUMNS = ("correct", "expected", "diagnoses", "still_sufficient", "feedback", "error")
_COLUMNS = (*_FIRST_COLUMNS, "mark_status")
# Keys that every row of JSON has, by which an earlier result is known; and the others.
_KEYS = ("correct", "expected", "diagnoses")
_OTHER_KEYS = ("still_sufficient", "inputs", "warnings", "error", "line", "mark_status")


class Unmarked(NamedTuple):
    error: ColtError
    key: Answer | None  # there is one if only the answer is at fault

    @property
    def status(self) -> str | None:
        if self.key is None:
            return None
        return "blank" if isinstance(self.error, BlankError) else "unreadable"


class Grading:
    def __init__(
        self,
        registry: Registry,
        opener: Opener,
        flags: Mapping[str, str],
        bound: str | None,
        target: str | None,
        *,
        standard: Standard,
        digits: int,
        force: bool,
    ) -> None:
        check_digits(digits)
        extra = dict.fromkeys(_ANSWER_HEADERS, "answer")
        self.questions = Questions(registry, opener, flags, bound, target, extra)
        if not self.questions.places("answer") and not self.questions.table.keyed:
            header = quoted(", ".join(self.questions.header))
            raise InputError(
                f"There is no answer column: the header is {header}", "Rename one to `answer`"
            )
        self.standard = standard
        self.verdicts: Counter[str] = Counter()
        self.diagnoses: Counter[str] = Counter()

        diagnostician = Diagnostician(registry)

        # A class mostly answers one question, whose key is then worked out once.
        @lru_cache(maxsize=256)
        def question(id: str, values: tuple[tuple[str, str], ...], target: str) -> Question:
            entry = registry.entries[id]
            return Question(
                registry,
                entry,
                dict(values),
                target,
                digits=digits,
                force=force,
                diagnostician=diagnostician,
            )

        self._question = question

    def marks(self, chunk: Chunk) -> list[Mark | Unmarked]:
        self.questions.use_header(chunk.header)
        return list(map(self._mark, chunk.rows()))

    def _mark(self, row: Row) -> Mark | Unmarked:
        key = None
        try:
            entry, values, target = self.questions.question(row)
            question = self._question(entry.id, tuple(values.items()), target)
            key = question.answer
            mark = question.mark(
                self._answer(row, whole=question.key.vocabulary.whole), self.standard
            )
        except ColtError as error:
            unmarked = Unmarked(error, key)
            self.verdicts[f"{unmarked.status} answer" if key else "question without a key"] += 1
            return unmarked
        self.verdicts[mark.status] += 1
        self.diagnoses.update(diagnosis.id for diagnosis in mark.diagnoses)
        return mark

    def _answer(self, row: Row, *, whole: bool) -> str:
        questions = self.questions
        cell, delimiter = questions.cell(row, "answer"), questions.table.delimiter
        text = answer_text(cell, whole=whole, delimiter=delimiter, beside=row.cells)
        percent = any(in_percent(questions.header[place]) for place in questions.places("answer"))
        return f"{text}%" if percent and text[-1:].isdigit() else text


def answer_text(cell: str, *, whole: bool, delimiter: str | None, beside: Iterable[str]) -> str:
    """Return an answer's cell as text that reads one way only."""
    if not (cell := as_shown(cell)):
        raise BlankError
    try:
        return numeral(cell, whole=whole, delimiter=delimiter, beside=beside)
    except InputError as error:
        # An unrounded answer such as 98.761 is common, where a grouped 98761 is not.
        if whole and delimiter != ";" and cell.replace(".", "", 1).isdigit():
            return cell
        raise error.about("answer") from None


def grade_report(grading: Grading) -> RowReport:
    kept = copied_columns(grading.questions.header, _FIRST_COLUMNS, _COLUMNS)
    first = len(kept)
    header, status = [*kept.values(), *_COLUMNS], first + _COLUMNS.index("mark_status")
    layout = Layout(header, [first], [first + 1], range(first + 3, first + 6), [status])
    blocks = table_blocks(grading.questions, partial(_block, grading, kept), _OTHER_KEYS)
    return RowReport(layout, blocks, is_verdict=True)


def _block(grading: Grading, kept: dict[int, str], chunk: Chunk) -> RowBlock:
    marks = grading.marks(chunk)
    lined = list(zip(marks, chunk.lines, strict=True))
    keys = [mark.key for mark in marks if mark.key is not None]

    def columns() -> Columns:
        copied = dict(enumerate(chunk.columns))
        for place in grading.questions.places("answer"):
            copied[place] = list(map(as_shown, copied[place]))
        records = [mark_record(m) if isinstance(m, Mark) else _data(m, line) for m, line in lined]
        added = [[cell_text(record.get(name)) for record in records] for name in _COLUMNS]
        return [*(copied[place] for place in kept), *added]

    def objects() -> list[str]:
        copied = copied_keys(copied_columns(chunk.header, _KEYS, _OTHER_KEYS))
        return [
            json_text(
                {key: copied_value(chunk.columns[at][row]) for key, at in copied.items()}
                | _data(mark, line)
                | {"line": line}
            )
            for row, (mark, line) in enumerate(lined)
        ]

    return RowBlock(
        columns,
        objects,
        [f"line {line}: {mark.error}" for mark, line in lined if isinstance(mark, Unmarked)],
        max(m.error.exit_code if isinstance(m, Unmarked) else int(not m.correct) for m in marks),
        [warning for key in keys for warning in key.warnings],
        [note for key in keys for note in key.notes],
    )


def _data(mark: Mark | Unmarked, line: int) -> dict[str, object]:
    if isinstance(mark, Mark):
        return mark_data(mark)
    return {
        "correct": False if mark.key else None,
        "expected": mark.key.value if mark.key else None,
        "diagnoses": [],
        "error": f"line {line}: {mark.error}",
        "mark_status": mark.status,
    }


def tally_report(grading: Grading) -> Report:
    total, correct = grading.verdicts.total(), grading.verdicts["correct"]
    others = [(name, n) for name, n in grading.verdicts.items() if name not in ("correct", "wrong")]
    bars = [Bar("correct", correct / (total or 1), str(correct), "good")]
    bars += [Bar(id, n / total, str(n), "bad") for id, n in grading.diagnoses.most_common()]
    bars += [Bar(name, n / total, str(n), "caution") for name, n in others]
    return Report(f"{correct} of {phrases.counted(total, 'answer')} correct", [Bars(bars)], {})
