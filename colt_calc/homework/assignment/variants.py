"""Each student's values: how they are drawn, and the file that keeps them."""

import hashlib
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.values import read_expression
from colt_calc.errors import ColtError, InputError, first_few, listed, quoted
from colt_calc.homework.assignment.posing import Posed, Poser
from colt_calc.homework.assignment.tasks import Assignment, Task, Values
from colt_calc.homework.exports.reading import header_and_rows
from colt_calc.homework.exports.records import Student
from colt_calc.tables.reader import open_sheet
from colt_calc.tables.separators import numeral

OWN_COLUMNS = ("student", "question", "expected")
_IDS, _BETWEEN_IDS = "all ids", " | "  # no value can have a name with a space
MOST_VERSIONS = 1000
# A spreadsheet may save a long key with fewer digits, and a short whole one never.
_RESAVED, _LONGEST_KEPT = Decimal("0.005"), 10**11


def drawn_for(assignment: Assignment, student: str) -> Values:
    """Draw by a hash, so that no value depends on another student or question, or on Python."""

    def draw(task: Task, name: str) -> str:
        label = json.dumps([assignment.seed, student.casefold(), task.id, name])
        number = int.from_bytes(hashlib.sha256(label.encode()).digest())
        return task.drawn[name].choice(number % task.drawn[name].size)

    return {task.id: {name: draw(task, name) for name in task.drawn} for task in assignment.tasks}


def versions(assignment: Assignment, poser: Poser, most: int) -> list[list[Posed]]:
    """Return each question with all its different values or, if there are more, with so many."""
    different: dict[str, list[Mapping[str, str]]] = {}
    for task in assignment.tasks:
        draws = list(task.drawn.values())
        choices: Iterable[Iterable[str]]
        if math.prod(draw.size for draw in draws) <= most:
            choices = product(*(map(draw.choice, range(draw.size)) for draw in draws))
        else:
            alone = assignment._replace(tasks=[task])
            choices = (drawn_for(alone, f"version {n}")[task.id].values() for n in range(20 * most))
        distinct = list(dict.fromkeys(map(tuple, choices)))[:most]
        different[task.id] = [dict(zip(task.drawn, texts, strict=True)) for texts in distinct]
    found: list[list[Posed]] = [[] for _ in assignment.tasks]
    for number in range(max(map(len, different.values()))):
        own = {id: values[number % len(values)] for id, values in different.items()}
        try:
            values = poser.true_values(assignment, own)
            for task, posed in zip(assignment.tasks, found, strict=True):
                if number < len(different[task.id]):
                    posed.append(poser.pose(task, values[task.id]))
        except ColtError as error:
            raise error.about(f"Version {number + 1}") from None
    return found


class Variant(NamedTuple):
    values: Mapping[str, str]
    expected: str
    line: int


class Variants:
    """The rows of a variants file. They may be added to, and their values never change."""

    def __init__(self, assignment: Assignment, poser: Poser) -> None:
        self.assignment, self.poser = assignment, poser
        names = dict.fromkeys(name for task in assignment.tasks for name in task.names)
        self.header = ["student", "question", *names, "expected"]
        self.rows: list[Sequence[str]] = []
        self.delimiter, self.added = ",", 0
        self._others: dict[
            str, list[str]
        ] = {}  # each student's ids, by the lower case of the first
        self.has_new_ids = False
        self.ids: dict[str, str] = {}  # as they were written, by their lower case
        self._stored: dict[tuple[str, str], Variant] = {}
        self._reading_warnings: Sequence[str] = ()

    def read(self, path: str) -> None:
        def rank(cells: Sequence[str]) -> int:
            return sum(cell.lower() in OWN_COLUMNS for cell in cells)

        sheet = open_sheet(path, rank)
        header, rows = header_and_rows(sheet, path)
        header = [name.lower() if name.lower() in OWN_COLUMNS else name for name in header]
        if not {"student", "question"} <= set(header) or max(Counter(header).values()) > 1:
            raise InputError(
                f"{path} needs the columns student and question, and no column twice",
                "Give the variants.csv that `colt assignment --roster` wrote",
            )
        self.header = [*header, *(name for name in self.header if name not in header)]
        self.rows, self._reading_warnings = [row.cells for row in rows], sheet.warnings
        self.delimiter = sheet.delimiter or ","
        tasks = {task.id: task for task in self.assignment.tasks}
        for row in rows:
            cells = dict(zip(header, row.cells, strict=True))
            student, id = (cells[name].removeprefix("'") for name in ("student", "question"))
            try:
                if not student:
                    raise InputError("there is no student", "Fill in the id, or delete the row")
                if earlier := self._stored.get(place := (student.casefold(), id)):
                    raise InputError(
                        f"line {earlier.line} has {quoted(id)} for {quoted(student)} too",
                        "Keep one",
                    )
                values = self._values(tasks[id], cells, row.cells) if id in tasks else {}
            except InputError as error:
                raise error.about(f"{path}, line {row.line}") from None
            self.ids.setdefault(student.casefold(), student)
            self._stored[place] = Variant(values, cells.get("expected", ""), row.line)
            self._remember(student, cells.get(_IDS, "").removeprefix("'").split(_BETWEEN_IDS))

    def _remember(self, student: str, ids: Iterable[str]) -> bool:
        known = self._others.setdefault(student.casefold(), [student])
        folded = {"", *map(str.casefold, known)}
        new = [id for id in dict.fromkeys(ids) if id.casefold() not in folded]
        known += new
        return bool(new)

    def table(self) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
        """Return the header and the rows, with a column of ids if anyone has several."""
        is_needed = _IDS in self.header or any(ids[1:] for ids in self._others.values())
        header = list(dict.fromkeys([*self.header, *[_IDS] * is_needed]))
        rows = [dict(zip(self.header, row, strict=False)) for row in self.rows]
        for cells in rows:
            cells[_IDS] = _BETWEEN_IDS.join(
                self._others[cells["student"].removeprefix("'").casefold()]
            )
        return header, [[cells.get(name, "") for name in header] for cells in rows]

    def _finder(self) -> Callable[[Iterable[str], str], str | None]:
        """Return a function that tells which stored student has any of some ids."""
        by_id: dict[str, set[str]] = {}
        for key, ids in self._others.items():
            for id in ids:
                by_id.setdefault(id.casefold(), set()).add(self.ids[key])

        def find(ids: Iterable[str], who: str) -> str | None:
            found = Counter(
                known for id in {*map(str.casefold, ids)} for known in by_id.get(id, ())
            )
            # One student's number in one system may be another's in a second.
            (best, count), *others = found.most_common() or [("", 0)]
            if others and others[0][1] == count:
                raise InputError(
                    f"{who} could be {listed(map(quoted, sorted(found)), 'or')} in the variants",
                    "Keep one kind of id in the roster, and delete the rows that are not in use",
                )
            return best or None

        return find

    def owners(self, students: Sequence[Student]) -> dict[str, Student]:
        """Return the student of each variant that has one, in the export's order."""
        find, owners, missing = self._finder(), dict[str, Student](), []
        for student in students:
            if not (found := find(student.ids, f"The student on line {student.line}")):
                missing.append(f"{quoted(student.id)} (line {student.line})")
            elif (other := owners.setdefault(found, student)) is not student:
                raise InputError(
                    f"The students on lines {other.line} and {student.line} are both "
                    f"{quoted(found)} in the variants",
                    "Give each student an id of their own in the roster",
                )
        if missing:
            example = next((f", whose ids look like {quoted(id)}," for id in self.ids.values()), "")
            raise InputError(
                f"The variants{example} lack {first_few(missing, 3)}",
                "If they were set under other ids, run `colt assignment` again with a roster that "
                "has both ids in one row, which draws nothing afresh. If they are new, add them",
            )
        return owners

    def add_roster(self, roster: Mapping[str, Sequence[str]]) -> list[str]:
        """Add what each student lacks, given all their ids. Return each one's stored id."""
        find = self._finder()
        found = {id: find([id, *others], quoted(id)) for id, others in roster.items()}
        new, known = [id for id in found if not found[id]], list(filter(None, found.values()))
        gone = [id for id in self.ids.values() if id not in known]
        if twice := [id for id, count in Counter(known).items() if count > 1]:
            cause = f"Two students in the roster are {quoted(twice[0])} in the variants"
            raise InputError(cause, "Give each student ids of their own")
        domains = {id.casefold().partition("@")[2] for id in (*new, *gone)}
        if new and len(gone) > len(known) and (len(domains) > 1 or "" in domains):
            raise InputError(
                f"The roster has {first_few(list(map(quoted, new)), 2)} and lacks "
                f"{first_few(list(map(quoted, gone)), 2)}. If these are the same people, they "
                "would be drawn new values",
                "Give a roster with both ids in one row or, for new students, with the others too",
            )
        for id, others in roster.items():
            self._add(found[id] or id)
            self.has_new_ids |= self._remember(found[id] or id, [id, *others])
        return [found[id] or id for id in roster]

    def _values(self, task: Task, cells: Mapping[str, str], row: Sequence[str]) -> dict[str, str]:
        values = {}
        for name in (*task.drawn, *task.fixed):
            if cell := cells.get(name):
                if cell != task.fixed.get(name):
                    cell = numeral(cell, whole=False, delimiter=self.delimiter, beside=row)
                values[name] = cell
            elif name in task.drawn:
                raise InputError(
                    f"{task.id} has no value of {name}",
                    "Fill it in or, to draw the question afresh, give it a new id",
                )
        return values

    def _add(self, student: str) -> None:
        """Draw whatever questions this student does not have yet."""
        drawn = drawn_for(self.assignment, student)
        student = self.ids.setdefault(student.casefold(), student)
        new = [t for t in self.assignment.tasks if (student.casefold(), t.id) not in self._stored]
        for task in new:
            self._stored[student.casefold(), task.id] = Variant(drawn[task.id], "", 0)
        values = self.values(student)
        for task in new:
            expected = self.poser.pose(task, values[task.id]).expected
            key = "" if expected is None else number_text(expected)
            cells = {"student": student, "question": task.id, "expected": key, **values[task.id]}
            self.rows.append([cells.get(name, "") for name in self.header])
        self.added += len(new)

    def values(self, student: str) -> Values:
        """Return a student's values, if they still give the keys that were stored with them."""
        own, stale = self.checked(student)
        for id, reason in stale.items():
            raise InputError(
                f"For {id} and {quoted(student)}, {reason}",
                "Restore the question as it was set or, if its key was wrong, empty its cells "
                "under `expected`",
            )
        return self.poser.true_values(self.assignment, own)

    def checked(self, student: str) -> tuple[Values, dict[str, str]]:
        """Return a student's own values, and a sentence for each key that is not as stored."""
        tasks = self.assignment.tasks
        own = {t.id: v for t in tasks if (v := self._stored.get((student.casefold(), t.id)))}
        if lacking := [task.id for task in tasks if task.drawn and task.id not in own]:
            raise InputError(
                f"The variants have no values of {listed(lacking)} for {quoted(student)}",
                "Run `colt assignment --roster` again, which adds what is missing",
            )
        try:
            values = self.poser.true_values(self.assignment, {id: own[id].values for id in own})
            keys = {task.id: self.poser.pose(task, values[task.id]).expected for task in tasks}
        except ColtError as error:
            raise error.about(f"The variant of {quoted(student)}") from None
        stale = {
            id: f"line {line} of the variants expects {quoted(expected)}, but the assignment now "
            f"gives {quoted(number_text(key))}"
            for id, (_, expected, line) in own.items()
            if (key := keys[id]) is not None and not _agrees(expected, key)
        }
        return {id: variant.values for id, variant in own.items()}, stale

    def redrawn(self) -> list[str]:
        """Return the questions whose stored values are not those that would be drawn today."""
        fresh = {student: drawn_for(self.assignment, student) for student in self.ids}
        return list(
            dict.fromkeys(
                id
                for (student, id), variant in self._stored.items()
                for name, text in fresh[student].get(id, {}).items()
                if not is_same(variant.values[name], text)
            )
        )

    def warnings(self) -> Iterable[str]:
        yield from self._reading_warnings
        fixed = {task.id: task.fixed for task in self.assignment.tasks}
        edited = {
            (id, name): text
            for (_, id), variant in self._stored.items()
            for name, text in variant.values.items()
            if not is_same(fixed[id].get(name, text), text)
        }
        for (id, name), text in edited.items():
            yield (
                f"{id} has {name} = {fixed[id][name]}, but the variants have {quoted(text)}. The "
                "variants count, since they are what the students were given."
            )


def is_same(first: str, second: str) -> bool:
    """A spreadsheet may have saved 0.10 as 0,1."""
    try:
        return (
            first == second
            or len({read_expression(x, "unknown").value for x in (first, second)}) == 1
        )
    except InputError:
        return False


def _agrees(stored: str, key: int | Decimal) -> bool:
    text = stored.lstrip("'")
    if isinstance(key, int) and abs(key) < _LONGEST_KEPT:
        digits = "".join(filter(str.isdigit, re.sub(r"[.,]00?$", "", text)))
        return not text or digits == str(abs(key))
    try:
        number = Decimal(key)
        return not text or abs(Decimal(text.replace(",", ".")) - number) <= abs(number) * _RESAVED
    except ArithmeticError:
        return False
