"""The file in which a person settles marks. colt only ever adds rows to its end."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from colt_calc.arithmetic.numerals import number_text
from colt_calc.decoding import byte_blocks, document_encoding, table_encoding
from colt_calc.errors import InputError, did_you_mean, listed, quoted
from colt_calc.homework.assignment.marking import Scored
from colt_calc.homework.assignment.tasks import Assignment, Task, shown_points
from colt_calc.homework.exports.reading import header_and_rows
from colt_calc.render.row_text import Delimited, Layout
from colt_calc.tables.reader import open_sheet

COLUMNS = ("ref", "question", "student", "answer", "reason", "suggested", "points", "comment")
_NEEDED = ("ref", "question", "student", "points")


def ref_of(student: str, scored: Scored) -> str:
    """Stored files hold these, so the recipe never changes. The letter keeps a ref text."""
    label = json.dumps([scored.task.id, student.casefold(), " ".join(scored.answer.split())])
    return "r" + hashlib.sha256(label.encode()).hexdigest()[:12]


class Line(NamedTuple):
    number: int
    cells: Mapping[str, str]


class MarksFile:
    """With no path, or no file yet, it has no rows."""

    def __init__(self, path: str | None, assignment: Assignment) -> None:
        self.path, self._tasks = path, {task.id: task for task in assignment.tasks}
        self._header, self._delimiter = list(COLUMNS), ","
        self._text, self._encoding = "", "utf-8"
        self._lines: list[Line] = []
        self._by_ref: dict[str, list[Line]] = {}
        self._by_name: dict[tuple[str, str], list[Line]] = {}  # by question and student
        self._students: dict[str, set[str]] = {}  # by each of their ids
        self._used: set[int] = set()
        if path is not None and os.path.exists(path):
            self._read(path)

    def _read(self, path: str) -> None:
        def rank(cells: Sequence[str]) -> int:
            return sum(cell.lower() in COLUMNS for cell in cells)

        content = b"".join(byte_blocks(path))
        if not content.strip():
            return
        table_encoding(content, path, None, [])  # refuses what is not text
        self._encoding = document_encoding(content, path)
        sheet = open_sheet(path, rank, self._encoding)
        header, rows = header_and_rows(sheet, path)
        self._header = [name.lower() for name in header]
        if sheet.delimiter is None or any(self._header.count(name) != 1 for name in _NEEDED):
            raise InputError(
                f"{path} is no marks file, which is CSV with the columns {listed(_NEEDED)}",
                "Save it as CSV with its header, or give --marks a new name",
            )
        self._text, self._delimiter = content.decode(self._encoding), sheet.delimiter
        for row in rows:
            cells = (cell.removeprefix("'") for cell in row.cells)
            self._lines.append(Line(row.line, dict(zip(self._header, cells, strict=True))))

    def index(self, students: Mapping[str, Iterable[str]]) -> None:
        """Find whom each row is about, given every student's ids."""
        for student, ids in students.items():
            for id in (student, *ids):
                self._students.setdefault(_as_resaved(id), set()).add(student)
        for line in self._lines:
            if ref := line.cells["ref"].lower():
                self._by_ref.setdefault(ref, []).append(line)
            elif any(line.cells.get(name) for name in (*_NEEDED, "comment")):
                self._by_name.setdefault(self._named(line), []).append(line)

    def _named(self, line: Line) -> tuple[str, str]:
        question, student = line.cells["question"], line.cells["student"]
        ids = [id for id in self._tasks if _as_resaved(id) == _as_resaved(question)]
        if len(ids) != 1:
            hint = did_you_mean(question, self._tasks) or "Give the id of one of its questions"
            raise self._fault(line, f"the assignment has no one question {quoted(question)}", hint)
        found = self._students.get(_as_resaved(student), set())
        if len(found) != 1:
            cause = (
                f"{quoted(student)} is {'several students' if found else 'nobody'} in the export"
            )
            raise self._fault(line, cause, "Give an id that only they have there")
        return ids[0], min(found)

    def settled(self, student: str, scored: Scored) -> Scored:
        """Return the mark that a person gave, if there is one, and otherwise colt's own."""
        own = self._by_ref.get(ref_of(student, scored), [])
        added = self._by_name.get((scored.task.id, student), [])
        for line in own:
            # A spreadsheet may garble the name, but does not turn it into another student's.
            if student not in self._students.get(_as_resaved(line.cells["student"]), {student}):
                cause = f"its ref belongs to {quoted(student)}, and it names someone else"
                raise self._fault(line, cause, "Empty the ref of a row that you add or copy")
        self._used.update(line.number for line in (*own, *added))
        filled = [line for line in (*own, *added) if line.cells["points"]]
        if not filled:
            return (
                scored._replace(reason=scored.reason or "its row has no points")
                if added
                else scored
            )
        if len(points := {self._points(line, scored.task) for line in filled}) > 1:
            cause = f"line {filled[0].number} gives other points for the same answer"
            raise self._fault(filled[-1], cause, "Keep one")
        comments = dict.fromkeys(filter(None, (line.cells.get("comment") for line in filled)))
        return scored._replace(
            status="by-hand",
            points=points.pop(),
            reason="",
            comment=" ".join(comments),
            diagnoses=(),
        )

    def doubts(self, student: str, attempts: Sequence[Mapping[str, str]]) -> list[str]:
        """A row with no ref does not lapse, and so may have been meant for an earlier answer."""
        return [
            f"{self.path}, line {line.number} has no ref, so its points go to every attempt of "
            f"{quoted(student)}, whose answers to {id} differ. Check that they still apply."
            for id in self._tasks
            for line in self._by_name.get((id, student), ())
            if line.cells["points"] and len({answers.get(id, "") for answers in attempts}) > 1
        ]

    def _points(self, line: Line, task: Task) -> Fraction:
        text = line.cells["points"]
        is_number = re.fullmatch(r"[0-9]{0,9}[.,]?[0-9]{1,20}", text)
        points = Fraction(text.replace(",", ".")) if is_number else None
        if points is None or points > max(task.points, Fraction(shown_points(task.points))):
            most = number_text(shown_points(task.points))
            cause = f"{quoted(text)} is not a number of points from 0 to {most}"
            raise self._fault(line, cause, "Write it like 1 or 0.5")
        return min(points, task.points)

    def _fault(self, line: Line, cause: str, fix: str) -> InputError:
        return InputError(f"{self.path}, line {line.number}: {cause}", fix)

    def lapsed(self) -> list[int]:
        """Return the lines whose points are for an answer that is no longer marked."""
        filled = (line.number for line in self._lines if line.cells["points"])
        return [number for number in filled if number not in self._used]

    def extended(self, waiting: Iterable[tuple[str, Scored]]) -> bytes | None:
        """Return the file with a row for each answer that has none yet, or None if none is new."""
        order, rows = list(self._tasks), {}
        for student, scored in sorted(
            waiting, key=lambda row: (order.index(row[1].task.id), row[1].answer.casefold(), row[0])
        ):
            ref, id = ref_of(student, scored), scored.task.id
            if ref not in self._by_ref and (id, student) not in self._by_name:
                own = (
                    "" if scored.suggested is None else number_text(shown_points(scored.suggested))
                )
                cells = dict(
                    zip(
                        COLUMNS, (ref, id, student, scored.answer, scored.reason, own), strict=False
                    )
                )
                rows[ref] = [cells.get(name, "") for name in self._header]
        if self._text and not rows:
            return None
        table = Delimited(Layout(self._header), self._delimiter)
        ending = "\r\n" if "\r\n" in self._text else "\n"
        start = self._text or table.opening()
        start += "" if start.endswith(("\n", "\r")) else ending
        lines = (table.body([[cell] for cell in row])[:-1] + ending for row in rows.values())
        return (start + "".join(lines)).encode(self._encoding, errors="backslashreplace")


def _as_resaved(id: str) -> str:
    """A spreadsheet saves 001 as 1."""
    return id.lstrip("0") or "0" if id.isdecimal() else id.casefold()
