"""Rows for a course system's gradebook import."""

from collections.abc import Sequence
from typing import NamedTuple

from colt_calc.errors import InputError, quoted
from colt_calc.homework.exports.records import Export, Student
from colt_calc.homework.exports.words import Role

_MOODLE_IDS: dict[Role, str] = {"email": "Email address", "login": "Username", "sis": "ID number"}


class Grade(NamedTuple):
    student: Student
    total: str
    feedback: str


def moodle_rows(export: Export, title: str, grades: Sequence[Grade]) -> list[list[str]]:
    """One unknown student cancels the whole import, so one kind of id must serve for all."""
    students = [grade.student for grade in grades]
    kinds = [kind for kind in _MOODLE_IDS if all(kind in student.fields for student in students)]
    if kinds:
        header, ids = _MOODLE_IDS[kinds[0]], [student.fields[kinds[0]] for student in students]
    elif not any(" " in student.id or "canvas" in student.fields for student in students):
        header, ids = export.student_column, [student.id for student in students]
    else:
        raise InputError(
            "Moodle needs every student's email, username or ID number",
            "Add such a column to the export",
        )
    rows = ([id, grade.total, grade.feedback] for id, grade in zip(ids, grades, strict=True))
    return [[header, title, f"{title} feedback"], *rows]


def canvas_rows(title: str, possible: str, grades: Sequence[Grade]) -> list[list[str]]:
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["    Points Possible", "", "", "", "", possible],
    ]
    for student, total, _ in grades:
        field = student.fields.get
        ids = [field("canvas", ""), field("sis", ""), field("login") or field("email", "")]
        if not any(ids) and not student.name:
            raise InputError(
                f"Canvas has nothing to match {quoted(student.id)} by",
                "Head their column SIS User ID, Username or Email in the export",
            )
        has_parts = {"first", "last"} <= student.fields.keys()
        name = f"{field('last')}, {field('first')}" if has_parts else student.name
        rows.append([name or student.id, *ids, field("section", ""), total])
    return rows
