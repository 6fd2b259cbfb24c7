"""Gather an export's rows into students, each with their attempts in order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from dateutil import parser

from colt_calc.errors import InputError, listed, quoted
from colt_calc.homework.exports import words
from colt_calc.homework.exports.records import Attempt, Student
from colt_calc.homework.exports.words import Role, plain, says

_UNIQUE: tuple[Role, ...] = ("email", "login", "sis", "canvas")
_OTHER_COLUMN = "Correct the export, or name another column with --student"
# How the months begin in German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = {
    "jan": "jan|jän|ene|gen", "feb": "feb|f[ée]v", "mar": "mar[czsç]|mär|maa|mrt", "apr": "a[pvb]r",
    "may": "ma[iy]|mag|mei", "jun": "jun|juin|giu", "jul": "jul|juil|lug", "aug": "aug|ao[ûu]|ago",
    "sep": "se[pt]", "oct": "o[ckt]t|out", "nov": "nov", "dec": "d[eéi]c|dez",
}  # fmt: skip
_FILLERS = r"\b(?:de|um|uhr|à|a las|às|alle|ore|om)\b"
_NUMERIC_DATE = r"(?<![0-9/.:-])([0-9]{1,2})([/.-])([0-9]{1,2})\2[0-9]{2,4}\b"
_ZONE = r"(?<=[ 0-9])(?![ap]m)(?!utc|gmt)[a-z]{2,4}t$|\b[ecmp]t$"
# dateutil fills in whatever a text leaves out. Two readings that agree owe nothing to that.
_GAP_FILLERS = datetime(2000, 1, 1), datetime(2004, 12, 28, 23, 59)


class Response(NamedTuple):
    """One row, or the rows of one attempt."""

    line: int
    student: str
    fields: dict[Role, str]  # those that are filled in
    answers: list[tuple[str, str]]
    values: dict[str, Mapping[str, str]]
    unknown_question: str | None


class Roll:
    def __init__(self, responses: Sequence[Response], *, has_row_per_question: bool) -> None:
        self.warnings: list[str] = []
        self._has_row_per_question = has_row_per_question
        times = [r.fields.get(role, "") for r in responses for role in ("start", "end", "time")]
        self._chronology, self._has_times = Chronology(times), any(times)
        self._questions = {id for response in responses for id, _ in response.answers}
        by_student: dict[str, list[Response]] = {}
        for response in responses:
            by_student.setdefault(response.student.casefold(), []).append(response)
        self.students = list(map(self._student, by_student.values()))
        _check_distinct(self.students)

    def _student(self, responses: Sequence[Response]) -> Student:
        first = responses[0]
        _check_one_person(responses)
        fields = {role: text for r in reversed(responses) for role, text in r.fields.items()}
        sittings = _joined(responses) if self._has_row_per_question else responses
        kept = self._finished([sitting for sitting in sittings if self._was_started(sitting)])
        is_only_named = not fields.keys() & {*_UNIQUE, "id", "attempt"} and " " in first.student
        order = self._chronology.order([sitting.fields for sitting in kept])
        if is_only_named and len(kept) > 1:
            raise InputError(
                f"{quoted(first.student)} is on lines {listed(str(r.line) for r in kept[:4])}, "
                "and nothing shows these to be one student's attempts",
                "Number them in a column named Attempt, or give each student an id of their own",
            )
        attempts = [self._attempt(kept[place]) for place in order or range(len(kept))]
        name = fields.get("name") or f"{fields.get('first', '')} {fields.get('last', '')}".strip()
        ids = [first.student, *(fields.get(role, "") for role in (*_UNIQUE, "id")), name]
        ids = list(dict.fromkeys(filter(None, ids)))
        return Student(first.student, ids, name, first.line, attempts, fields, order is not None)

    def _was_started(self, sitting: Response) -> bool:
        if any(answer for _, answer in sitting.answers):
            return True
        has_no_time = self._has_times and not sitting.fields.keys() & {"start", "end", "time"}
        return not (has_no_time or says(words.ABSENT, sitting.fields.get("status", "")))

    def _finished(self, sittings: list[Response]) -> list[Response]:
        """An attempt that was never handed in counts only if there is no other."""
        has_ends = any("end" in sitting.fields for sitting in sittings)
        finished = []
        for sitting in sittings:
            lacks_end = has_ends and "end" not in sitting.fields
            if not (lacks_end or says(words.UNFINISHED, sitting.fields.get("status", ""))):
                finished.append(sitting)
        if len(finished) < len(sittings):
            fate = "left out" if finished else "marked, since they finished none"
            who = quoted(sittings[0].student)
            self.warnings.append(f"{who} has an unfinished attempt, which is {fate}.")
        return finished or sittings

    def _attempt(self, sitting: Response) -> Attempt:
        answers = dict(sitting.answers)
        if len(answers) < len(sitting.answers):
            raise InputError(
                f"{quoted(sitting.student)} answers one question twice in the attempt on line "
                f"{sitting.line}",
                "Number the attempts in a column named Attempt, or make the prompts differ",
            )
        if sitting.unknown_question and (lacking := sorted(self._questions - answers.keys())):
            raise InputError(
                f"Line {sitting.line} lacks {lacking[0]}, but has the unknown question "
                f"{quoted(sitting.unknown_question)}",
                "If they are one, shorten the prompt to what every wording shares",
            )
        return Attempt(sitting.line, answers, sitting.values)


def _joined(responses: Sequence[Response]) -> list[Response]:
    """Join the rows of each attempt. A time tells attempts apart only if all its rows share it."""
    is_numbered = all("attempt" in response.fields for response in responses)
    ends = [response.fields.get("end") for response in responses]
    asked = [id for response in responses for id, _ in response.answers]
    is_repeated = len(set(asked)) < len(asked)
    by_time = is_repeated and all(ends.count(end) >= len(set(asked)) for end in ends)
    sittings: dict[str | None, Response] = {}
    for response, end in zip(responses, ends, strict=True):
        key = response.fields["attempt"] if is_numbered else end if by_time else None
        so_far = sittings.get(key, response._replace(answers=[]))
        sittings[key] = so_far._replace(
            answers=so_far.answers + response.answers,
            values=so_far.values | response.values,
            unknown_question=so_far.unknown_question or response.unknown_question,
        )
    return list(sittings.values())


def _check_one_person(responses: Sequence[Response]) -> None:
    for role in (*_UNIQUE, *words.NAMES):
        seen = {plain(r.fields[role]): r for r in responses if role in r.fields}
        if len(seen) > 1:
            both = [f"{quoted(r.fields[role])} (line {r.line})" for r in seen.values()][:2]
            raise InputError(
                f"{listed(both)} have the one id {quoted(responses[0].student)}", _OTHER_COLUMN
            )


def _check_distinct(students: Sequence[Student]) -> None:
    for role in _UNIQUE:
        owners: dict[str, Student] = {}
        for student in (student for student in students if role in student.fields):
            id = student.fields[role]
            if (other := owners.setdefault(id.casefold(), student)) is not student:
                raise InputError(
                    f"{quoted(other.id)} (line {other.line}) and {quoted(student.id)} "
                    f"(line {student.line}) have the one id {quoted(id)}",
                    _OTHER_COLUMN,
                )


class Chronology:
    """Reads the times of one file, which all have their day and month the same way round."""

    def __init__(self, times: Iterable[str]) -> None:
        self._day_first = {True, False}
        for date in filter(None, (re.search(_NUMERIC_DATE, text) for text in times)):
            if int(date[1]) > 12 or date[2] == ".":
                self._day_first.discard(False)
            if int(date[3]) > 12:
                self._day_first.discard(True)

    def order(self, attempts: Sequence[Mapping[Role, str]]) -> Sequence[int] | None:
        """Return the places of the attempts, earliest first, if there is one sure order."""
        if len(attempts) < 2:
            return range(len(attempts))
        role: Role
        for role in ("attempt", "end", "start", "time"):
            texts = [plain(fields.get(role, "")) for fields in attempts]
            with suppress(ValueError, TypeError, ArithmeticError):
                readings = [list(map(Decimal, texts))] if role == "attempt" else self._times(texts)
                orders = {_sorted_places(keys) for keys in readings}
                if len(orders) == 1 and (found := orders.pop()):
                    return found
        return None

    def _times(self, texts: Sequence[str]) -> list[Sequence[datetime]]:
        """Return each way in which the texts can be read as full dates."""
        # The name of a time zone, which may mean several, makes no difference if all share it.
        if len({zone and zone[0] for zone in (re.search(_ZONE, text) for text in texts)}) == 1:
            texts = [re.sub(_ZONE, "", text) for text in texts]
        readings = []
        for way in self._day_first:
            early, late = ([_time(text, way, gaps) for text in texts] for gaps in _GAP_FILLERS)
            if [time.date() for time in early] != [time.date() for time in late]:
                raise ValueError("a date is not whole")
            readings += [early, late]
        return list(readings)


def _sorted_places(keys: Sequence[Any]) -> tuple[int, ...] | None:
    is_tied = len(set(keys)) < len(keys)
    return None if is_tied else tuple(sorted(range(len(keys)), key=keys.__getitem__))


def _time(text: str, day_first: bool, gaps: datetime) -> datetime:
    text = re.sub(r"^[^\W\d]+,", "", text)  # the day of the week
    text = re.sub(r"\b([ap])\. ?m\.", r"\1m", re.sub(_FILLERS, " ", text))
    for month, starts in _MONTHS.items():
        text = re.sub(rf"\b(?:{starts})[^\W\d]*\.?", month, text)
    # dateutil reads GMT+1 as POSIX does, an hour behind.
    text = re.sub(r"(?:gmt|utc)(?=[+-])", " ", text).upper()
    day_first = day_first and not re.match(r"\s*[0-9]{4}", text)
    return parser.parse(text, default=gaps, dayfirst=day_first, tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> int | None:
    """Take only a stated offset. dateutil would also take the names of this machine's own zone."""
    if name and offset is None:
        raise ValueError("a time zone is not known")
    return offset
