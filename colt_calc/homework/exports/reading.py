"""Open an export, and find who gave each row's answers."""

import re
from collections.abc import Mapping, Sequence

from colt_calc.decoding import source_name
from colt_calc.errors import InputError, did_you_mean, quoted
from colt_calc.homework.exports import words
from colt_calc.homework.exports.columns import AnswerColumns
from colt_calc.homework.exports.prompts import asked_by
from colt_calc.homework.exports.records import Export, Wanted
from colt_calc.homework.exports.students import Response, Roll
from colt_calc.homework.exports.words import Role, plain, role, says
from colt_calc.tables.reader import open_sheet
from colt_calc.tables.sheet import FENCE, Row, Sheet, UnusableCell
from colt_calc.tables.shown import as_shown

# What the system vouches for comes before what a student may have typed into a form.
_IDENTIFIERS: tuple[Role, ...] = ("email", "login", "sis", "id", "name")


def read_export(
    path: str | None,
    wanted: Sequence[Wanted],
    *,
    student: str | None = None,
    encoding: str | None = None,
) -> Export:
    names = {plain(name) for name in [student, *(q.column or q.id for q in wanted)] if name}

    def is_expected(cell: str) -> bool:
        is_named = role(cell) or plain(cell) in names or says(words.NUMBERED_ANSWER, cell)
        return bool(is_named or any(asked_by(cell, [question]) for question in wanted))

    sheet = open_sheet(path, lambda cells: sum(map(is_expected, filter(None, cells))), encoding)
    header, rows = header_and_rows(sheet, source_name(path))
    if not (rows := people(header, rows, source_name(path))):
        raise InputError(
            f"{source_name(path)} has no header of students and questions with rows below it",
            "Give the CSV or xlsx file of responses",
        )
    columns, places = AnswerColumns(header, rows, wanted), roles(header)
    key = student_column(header, rows, places, student)
    responses, warnings = [], []
    for row in rows:
        found = columns.answers(row)
        answers = [(id, _answer(cell)) for id, cell, _ in found]
        values = {id: shown for id, _, shown in found}
        if not says(words.NOBODY, who := row.cells[key].removeprefix("'")):
            fields = _fields(row, places, who)
            responses.append(
                Response(row.line, who, fields, answers, values, columns.unknown_question(row))
            )
        elif any(answer for _, answer in answers):
            raise InputError(
                f"Line {row.line} has answers, but nothing under {quoted(header[key])}",
                "Fill it in, or name another column with --student",
            )
        else:
            warnings.append(f"Line {row.line} has no student and no answers, and is passed over.")
    roll = Roll(responses, has_row_per_question=columns.has_row_per_question)
    if not roll.students:
        raise InputError(f"Nobody is named under {quoted(header[key])}", "Use --student COLUMN")
    matches = {question.id: columns.matches[question.id] for question in wanted}
    warnings = [*sheet.warnings, *warnings, *roll.warnings]
    return Export(roll.students, header[key], matches, sheet.delimiter, warnings)


def header_and_rows(sheet: Sheet, name: str) -> tuple[list[str], list[Row]]:
    """Return the header, and the students' rows filled up to its width; or else neither."""
    kept = (row for row in sheet.rows() if not re.fullmatch(rf"{FENCE}\w*", "".join(row.cells)))
    top, *body = list(kept) or [Row(0, [])]
    if sheet.keyed or not any(top.cells):
        return [], []
    header, rows = list(top.cells), []
    while not header[-1]:
        header.pop()
    for row in body:
        if row.problem:
            raise InputError(*row.problem).about(f"{name}, line {row.line}")
        if extra := next(filter(None, row.cells[len(header) :]), None):
            raise InputError(
                f"{name}, line {row.line}: {quoted(extra)} is past the last column",
                "Put quotes round an answer such as 1,686, or give the column a name",
            )
        cells = [*row.cells, *[""] * len(header)][: len(header)]
        if cells != header:
            rows.append(Row(row.line, cells))
    return header, rows


def people(header: Sequence[str], rows: Sequence[Row], name: str) -> list[Row]:
    """Leave out rows such as `Overall average`, and keep a student who is called Mean."""
    places = {at: kind for kind, at in roles(header).items() if kind in words.IDS + words.NAMES}

    def is_summary(row: Row) -> bool:
        first, text = next((at, cell) for at, cell in enumerate(row.cells) if cell)
        if any(row.cells[at] for at in places if at != first) or "@" in "".join(row.cells):
            return False
        is_doubtful = says(words.SUMMARY_OR_NAME, text)
        if is_doubtful and places.keys() == {first} and places[first] in (*words.NAMES, "login"):
            raise InputError(
                f"{name}, line {row.line}: {quoted(text)} could be a student or a summary",
                "Delete the row, or add a column of ids",
            )
        return is_doubtful or says(words.SUMMARY, text)

    return [row for row in rows if not is_summary(row)]


def roles(header: Sequence[str]) -> dict[Role, int]:
    kinds = [role(text) for text in header]
    places = {kind: kinds.index(kind) for kind in kinds if kind}
    if kinds.count("status") > 1:  # then each belongs to a question
        del places["status"]
    if "id" in places:
        if any(says(r"sis[ _]?(user[ _]?)?id|section_?ids?", text) for text in header):
            places["canvas"] = places["id"]
        elif places.keys() & {"email", "start"}:  # it may number the responses
            del places["id"]
    return places


def student_column(
    header: Sequence[str], rows: Sequence[Row], places: Mapping[Role, int], named: str | None
) -> int:
    if named is not None:
        found = [place for place, text in enumerate(header) if plain(text) == plain(named)]
        if len(found) != 1:
            hint = "" if found else did_you_mean(named, header)
            raise InputError(
                f"The file has {'several columns' if found else 'no column'} {quoted(named)}",
                hint or "Give --student one of its headers",
            )
        return found[0]
    known = [places[kind] for kind in _IDENTIFIERS if kind in places]
    if not known:
        raise InputError("No column says who the student is", "Name it, as in --student Email")
    return min(known, key=lambda place: sum(says(words.NOBODY, row.cells[place]) for row in rows))


def _fields(row: Row, places: Mapping[Role, int], student: str) -> dict[Role, str]:
    cells = {kind: row.cells[place].removeprefix("'") for kind, place in places.items()}
    fields = {k: x for k, x in cells.items() if k == "status" or not says(words.NOBODY, x)}
    for text in (fields.get("login", ""), student):
        if re.fullmatch(r"[^@\s]+@[^@\s]+", text):
            fields.setdefault("email", text)
    return fields


def _answer(cell: str) -> str:
    if isinstance(cell, UnusableCell):
        return cell
    text = cell[1:] if re.match("'[-=+@]", cell) else as_shown(cell)
    return "" if says(words.BLANK, text) else text
