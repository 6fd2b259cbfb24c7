"""What is asked of an export, and what it holds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from colt_calc.homework.exports.words import Role


class Wanted(NamedTuple):
    id: str
    prompt: str | None
    column: str | None
    values: Mapping[str, str]  # for the prompt's placeholders, where all students share them
    drawn: Mapping[str, Sequence[str]] = {}  # the other names, each with its choices if it has any
    by_hand: bool = False  # it may have been handed in on paper


class Attempt(NamedTuple):
    line: int
    answers: Mapping[str, str]  # "" if blank; no key if not asked
    values: Mapping[str, Mapping[str, str]] = {}  # by question, those that the export shows


class Student(NamedTuple):
    id: str
    ids: Sequence[str]  # everything that they may be known by
    name: str
    line: int
    attempts: Sequence[Attempt]  # earliest first, if they are ordered
    fields: Mapping[Role, str]
    is_ordered: bool = True


class Export(NamedTuple):
    students: Sequence[Student]
    student_column: str
    matches: Mapping[str, str]
    delimiter: str | None
    warnings: Sequence[str]
