"""Mark each row of a table, and keep a tally."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from colt_calc.calculator.solve import Answer, check_digits
from colt_calc.errors import ColtError, InputError, quoted
from colt_calc.homework.diagnosis import Diagnostician
from colt_calc.homework.marking import Mark, Question
from colt_calc.homework.submission import BlankError
from colt_calc.homework.verdict import Standard
from colt_calc.registry.model import Registry
from colt_calc.rows.questions import Questions
from colt_calc.tables.headers import in_percent
from colt_calc.tables.model import Chunk, Row
from colt_calc.tables.separators import numeral
from colt_calc.tables.shown import as_shown
from colt_calc.tables.table import Opener

_ANSWER_HEADERS = ("answer", "answers", "student answer", "final answer", "response", "submission")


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
