"""A whole class's marks: who had which values, which attempt counts, and what needs a person."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from colt_calc.errors import InputError, first_few, listed, quoted
from colt_calc.homework.assignment.marking import Marker, Scored
from colt_calc.homework.assignment.marks_file import MarksFile
from colt_calc.homework.assignment.posing import Poser
from colt_calc.homework.assignment.tasks import Assignment, Choices, Task, Values
from colt_calc.homework.assignment.variants import Variants, is_same
from colt_calc.homework.exports.records import Attempt, Export, Student, Wanted

Counted: TypeAlias = Literal["last", "first", "best"]
# Each attempt that may count, by its number from 0.
Attempts: TypeAlias = dict[int | None, list[Scored]]

_FEWEST_TO_SUSPECT = 3
_ALL_BLANK = "everyone left it blank: check the column"


class Marks(NamedTuple):
    id: str
    student: Student | None  # None for one who has a variant, and is not in the export
    attempt: int | None  # counted from 1
    scores: Sequence[Scored]
    waiting: Sequence[Scored] = ()  # for a person, in any attempt that could count

    @property
    def total(self) -> Fraction:
        return _total(self.scores)


def wanted(assignment: Assignment) -> list[Wanted]:
    return list(map(wanted_for, assignment.tasks))


def wanted_for(task: Task) -> Wanted:
    """A value such as 3^n, which is made from others, may be anything in a student's prompt."""
    fixed = {name: text for name, text in task.fixed.items() if not task.mentions(text)}
    drawn = {n: draw.items if isinstance(draw, Choices) else () for n, draw in task.drawn.items()}
    return Wanted(task.id, task.prompt, task.column, fixed, drawn, task.by_hand)


def mark_class(
    poser: Poser,
    assignment: Assignment,
    export: Export,
    variants: Variants | None,
    counted: Counted | None,
    by_hand: MarksFile,
) -> tuple[list[Marks], list[str]]:
    """Return everyone's marks, and any warnings. A doubt about who is who stops the run."""
    marker = Marker(poser, assignment, export.delimiter)
    if variants is None:
        _check_values_are_shown(assignment, export)
    owners = variants.owners(export.students) if variants else {s.id: s for s in export.students}
    absent = [id for id in variants.ids.values() if id not in owners] if variants else []
    students: dict[str, Student | None] = {student.id: student for student in owners.values()}
    students |= dict.fromkeys(absent)
    tasks = [task.id for task in assignment.tasks]
    marked: dict[str, Attempts] = {}
    differences: dict[str, list[str]] = {}
    for id, (name, student) in zip([*owners, *absent], students.items(), strict=True):
        stored, stale = variants.checked(id) if variants else ({}, {})
        marked[name] = {}
        for number, attempt in _candidates(student, counted):
            changed = dict(_differences(assignment, stored, attempt.values))
            for task, difference in changed.items():
                differences.setdefault(task, []).append(f"{quoted(name)} had {difference}")
            own = {task: {**stored.get(task, {}), **attempt.values.get(task, {})} for task in tasks}
            doubts = {task: reason for task, reason in stale.items() if task not in changed}
            marked[name][number] = marker.scores(own, attempt.answers, doubts)
        marked[name] = marked[name] or {None: marker.scores(stored, None, {})}
    suspicions = dict(_suspicions(assignment, list(marked.values())))
    by_hand.index({name: student.ids if student else () for name, student in students.items()})
    everyone, warnings = [], []
    for name, student in students.items():
        attempts = {
            number: [by_hand.settled(name, _doubted(scored, suspicions)) for scored in scores]
            for number, scores in marked[name].items()
        }
        everyone.append(_counted(name, student, attempts))
        marked[name] = attempts
        if student:
            warnings += by_hand.doubts(name, [attempt.answers for attempt in student.attempts])
    if counted is None:
        _check_no_choice_matters(students, marked)
    warnings += [
        f"In {id}, the export shows other values than were set, and they count: "
        f"{first_few(found, 2)}."
        for id, found in differences.items()
    ]
    return everyone, warnings


def _check_values_are_shown(assignment: Assignment, export: Export) -> None:
    attempts = [attempt for student in export.students for attempt in student.attempts]
    unknown = [
        task.id
        for task in assignment.tasks
        if task.drawn
        and task.has_key
        and any(attempt.answers.get(task.id) for attempt in attempts)
        and not any(
            task.drawn.keys() <= attempt.values.get(task.id, {}).keys() for attempt in attempts
        )
    ]
    if unknown:
        raise InputError(
            f"Each student has their own values in {listed(unknown)}, and the export does not show "
            "them",
            "Export the text of the questions too, or give --variants with the variants.csv that "
            "`colt assignment --roster` wrote",
        )


def _differences(assignment: Assignment, stored: Values, seen: Values) -> Iterator[tuple[str, str]]:
    for task in assignment.tasks:
        expected = {**task.fixed, **stored.get(task.id, {})}
        for name, text in seen.get(task.id, {}).items():
            if not is_same(expected.get(name, text), text):
                yield task.id, f"{name} = {text}, not {expected[name]}"


def _candidates(student: Student | None, counted: Counted | None) -> list[tuple[int, Attempt]]:
    numbered = list(enumerate(student.attempts if student else ()))
    if student is None or counted in (None, "best"):
        return numbered
    if not student.is_ordered:
        lines = listed(str(attempt.line) for attempt in student.attempts[:4])
        raise InputError(
            f"{quoted(student.id)} has attempts on lines {lines}, and neither numbers nor full "
            "dates give them a sure order",
            "Number them in a column named Attempt, or take --attempt best",
        )
    return numbered[:1] if counted == "first" else numbered[-1:]


def _suspicions(assignment: Assignment, everyone: Sequence[Attempts]) -> Iterator[tuple[str, str]]:
    """Yield each question that went so badly that the column, the key or a value may be wrong."""
    for place, task in enumerate(assignment.tasks):
        seen = [{scores[place].status for scores in attempts.values()} for attempts in everyone]
        answered = sum(bool(found & {"correct", "wrong", "unreadable"}) for found in seen)
        right, blank = (sum(status in found for found in seen) for status in ("correct", "blank"))
        if answered >= _FEWEST_TO_SUSPECT and 10 * right < answered:
            yield task.id, f"only {right} of {answered} are right: check the column, key and values"
        elif blank >= _FEWEST_TO_SUSPECT and not any(
            found - {"blank", "not-submitted"} for found in seen
        ):
            yield task.id, _ALL_BLANK


def _doubted(scored: Scored, suspicions: Mapping[str, str]) -> Scored:
    reason = suspicions.get(scored.task.id, "")
    statuses = ["blank"] if reason == _ALL_BLANK else ["correct", "wrong"]
    return scored._replace(reason=scored.reason or reason) if scored.status in statuses else scored


def _total(scores: Sequence[Scored]) -> Fraction:
    return sum((scored.points for scored in scores), Fraction(0))


def _range(scores: Sequence[Scored]) -> tuple[Fraction, Fraction]:
    """Return the least and the most that an attempt can come to, once a person has marked it."""
    least = _total([scored for scored in scores if not scored.reason])
    return least, least + sum(scored.task.points for scored in scores if scored.reason)


def _counted(id: str, student: Student | None, attempts: Attempts) -> Marks:
    chosen = max(reversed(attempts), key=lambda number: _total(attempts[number]))
    # Another attempt matters only if marking it could make it the best.
    waiting = [
        scored
        for number, scores in attempts.items()
        if number == chosen or _range(scores)[1] > _range(attempts[chosen])[0]
        for scored in scores
        if scored.reason
    ]
    return Marks(id, student, None if chosen is None else chosen + 1, attempts[chosen], waiting)


def _check_no_choice_matters(
    students: Mapping[str, Student | None], marked: Mapping[str, Attempts]
) -> None:
    def outcome(scores: Sequence[Scored]) -> object:
        return _range(scores), [(s.task.id, s.answer) for s in scores if s.reason]

    def matters(student: Student, attempts: Sequence[Sequence[Scored]]) -> bool:
        first, *between = attempts
        if student.is_ordered:  # one in the middle counts only as the best
            between = [s for s in between[:-1] if _range(s)[1] > _range(first)[0]] + between[-1:]
        return any(outcome(scores) != outcome(first) for scores in between)

    if named := [
        quoted(id)
        for id, student in students.items()
        if student and matters(student, list(marked[id].values()))
    ]:
        raise InputError(
            f"Which attempt counts can change the total of {first_few(named, 3)}",
            "Add --attempt best, as Canvas and Moodle do by default, --attempt last or --attempt "
            "first",
        )
