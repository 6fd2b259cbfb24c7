"""One student's answers to an assignment, with partial credit and follow-through."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, islice
from typing import Literal, NamedTuple, TypeAlias

from colt_calc.arithmetic.numerals import as_node
from colt_calc.errors import ColtError, InputError, quoted
from colt_calc.homework.assignment.posing import Posed, Poser
from colt_calc.homework.assignment.tasks import Assignment, Task, Values
from colt_calc.homework.grading import answer_text
from colt_calc.homework.slips import Diagnosis
from colt_calc.homework.submission import BlankError, Submission
from colt_calc.render.typeset import source_text

Status: TypeAlias = Literal[
    "correct", "wrong", "blank", "unreadable", "unmarked", "by-hand", "not-asked", "not-submitted"
]

_MOST_FOLLOWED = 7  # ways to mix a student's own earlier answers with the true ones


class Scored(NamedTuple):
    task: Task
    status: Status
    expected: int | Decimal | None  # the key that it was marked against
    answer: str = ""
    points: Fraction = Fraction(0)
    diagnoses: Sequence[Diagnosis] = ()
    follows: Sequence[str] = ()  # the questions whose answers by the student went into that key
    reason: str = ""  # why it waits for a person, if it does
    suggested: Fraction | None = None  # colt's own mark, where it has one
    comment: str = ""  # the person's


class Marker:
    def __init__(self, poser: Poser, assignment: Assignment, delimiter: str | None) -> None:
        self.poser, self.assignment, self.delimiter = poser, assignment, delimiter
        self._order = assignment.working_order

    def scores(
        self, own: Values, answers: Mapping[str, str] | None, doubts: Mapping[str, str]
    ) -> list[Scored]:
        """Mark one attempt, or the lack of one. `doubts` says why a question's key is unsure."""
        scores: dict[str, Scored] = {}
        values: dict[str, Mapping[str, str]] = {}
        differing: dict[str, Submission] = {}  # the readable answers that are not the true keys
        for task in self._order:
            posed = self._posed(task, own.get(task.id, {}), values)
            scored = Scored(
                task, "blank", posed and posed.expected, (answers or {}).get(task.id, "")
            )
            if answers is None:
                scored = scored._replace(status="not-submitted")
            elif task.id not in answers:
                reason = "marked by hand, and not in the export" * task.by_hand
                scored = scored._replace(
                    status="unmarked" if reason else "not-asked", reason=reason
                )
            elif scored.answer.strip() and posed and posed.question:
                scored = self._marked(posed, values[task.id], answers, differing)
                scored = scored._replace(reason=_doubt(scored, scores) or doubts.get(task.id, ""))
            elif scored.answer.strip():
                reason = "the export does not show values that give it a key"
                scored = scored._replace(status="unmarked", reason=reason)
            if task.by_hand and scored.answer.strip():
                scored = scored._replace(
                    status="unmarked", points=Fraction(0), diagnoses=(), reason="marked by hand"
                )
            scores[task.id] = scored
        return [scores[task.id] for task in self.assignment.tasks]

    def _posed(
        self, task: Task, own: Mapping[str, str], values: dict[str, Mapping[str, str]]
    ) -> Posed | None:
        """Add the question's values to those so far, if they are all known and give a key."""
        if task.drawn.keys() <= own.keys() and set(task.follows.values()) <= values.keys():
            with suppress(ColtError):
                complete = self.poser.completed(self.assignment, task, own, values)
                posed = self.poser.pose(task, complete)
                values[task.id] = complete
                return posed
        return None

    def _marked(
        self,
        posed: Posed,
        values: Mapping[str, str],
        answers: Mapping[str, str],
        differing: dict[str, Submission],
    ) -> Scored:
        task, cell = posed.task, answers[posed.task.id]
        try:
            whole = isinstance(posed.expected, int)
            text = answer_text(cell, whole=whole, delimiter=self.delimiter, beside=answers.values())
            scored, given = _scored(task, posed, text)
            if scored.status != "correct":
                scored = max([scored, *self._followed(task, values, differing, text)], key=_merit)
        except BlankError:
            return Scored(task, "blank", posed.expected)
        except InputError as error:
            reason = error.cause.removeprefix("answer: ")
            return Scored(task, "unreadable", posed.expected, cell, reason=reason)
        if given.value != as_node(posed.expected or 0):
            differing[task.id] = given
        return scored._replace(answer=cell, suggested=scored.points)

    def _followed(
        self, task: Task, values: Mapping[str, str], own: Mapping[str, Submission], text: str
    ) -> Iterator[Scored]:
        """Yield the marks against each key that follows from the student's earlier answers."""
        names = [name for name, earlier in task.follows.items() if earlier in own]
        choices = (some for size in range(len(names), 0, -1) for some in combinations(names, size))
        for chosen in islice(choices, _MOST_FOLLOWED):
            inputs = {name: source_text(own[task.follows[name]].value) for name in chosen}
            try:
                posed = self.poser.pose(task, {**values, **inputs})
            except ColtError:  # their earlier answer may lead to no key at all
                continue
            yield _scored(task, posed, text)[0]._replace(follows=[task.follows[n] for n in chosen])


def _doubt(scored: Scored, earlier: Mapping[str, Scored]) -> str:
    """A wrong answer may follow rightly from a number that colt could not read."""
    for id in scored.task.follows.values() if scored.status == "wrong" else ():
        if (
            earlier[id].status in ("unreadable", "unmarked")
            and earlier[id].suggested is None
            and re.search("[0-9]", earlier[id].answer)
        ):
            return f"it may follow from the answer to {id}, {quoted(earlier[id].answer)}"
    return scored.reason


def _scored(task: Task, posed: Posed, text: str) -> tuple[Scored, Submission]:
    marked = posed.mark(text)
    status: Status = "correct" if marked.correct else "wrong"
    points = task.points * (1 if marked.correct else _share(task, marked.diagnoses))
    return Scored(task, status, posed.expected, text, points, marked.diagnoses), marked.given


def _share(task: Task, diagnoses: Sequence[Diagnosis]) -> Fraction:
    """Of slips that each explain the answer the best counts; of slips made together, the worst."""
    shares = {found: task.credit.get(found.id, Fraction(0)) for found in diagnoses}
    alone = [share for found, share in shares.items() if found.alone]
    return max(alone) if alone else min(shares.values(), default=Fraction(0))


def _merit(scored: Scored) -> tuple[Fraction, bool, bool]:
    is_explained = any(found.id != "unexplained" for found in scored.diagnoses)
    return scored.points, scored.status == "correct", is_explained
