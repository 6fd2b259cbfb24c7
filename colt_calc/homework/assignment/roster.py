"""The students of a course, from a bare list or a course system's table."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from colt_calc.decoding import source_name
from colt_calc.errors import InputError, quoted
from colt_calc.homework.exports import words
from colt_calc.homework.exports.reading import header_and_rows, people, roles, student_column
from colt_calc.homework.exports.words import plain, role, says
from colt_calc.tables.reader import open_sheet
from colt_calc.tables.sheet import Row, UnusableCell


class Roster(NamedTuple):
    ids: Mapping[str, Sequence[str]]  # by the chosen one, every id of each student
    column: str | None
    warnings: Sequence[str]


def read_roster(path: str, column: str | None, encoding: str | None) -> Roster:
    def rank(cells: Sequence[str]) -> int:
        return sum(bool(role(cell)) or plain(cell) == plain(column or "\0") for cell in cells)

    name, sheet = source_name(path), open_sheet(path, rank, encoding)
    if sheet.delimiter is None and sheet.above:  # text with no header that colt knows
        sheet = open_sheet(path, None, encoding)
    if sheet.delimiter == " ":  # the spaces are within names
        sheet = open_sheet(path, None, encoding, split=lambda line: [line.strip().strip('"')])
    header, rows = header_and_rows(sheet, name)
    if not header:
        header, rows = header_and_rows(sheet := open_sheet(path, None, encoding), name)
    warnings = list(sheet.warnings)
    heading: str | None = None
    places: Mapping[words.Role, int] = {}
    if len(header) == 1 and not rank(header) and column is None:  # a bare list
        place, rows = 0, [Row(rows[0].line - 1 if rows else 1, header), *rows]
        if not re.search("[0-9@]", header[0]):
            warnings.append(
                f"{name} has no known header, so {quoted(header[0])} was taken for a student. If "
                "it heads the column, say so with --student."
            )
    else:
        rows, places = people(header, rows, name), roles(header)
        place = student_column(header, rows, places, column)
        heading = header[place]
    lines: dict[str, int] = {}
    ids = {}
    for line, cells, _ in rows:
        id = cells[place].removeprefix("'")
        if says(words.NOBODY, id) or isinstance(cells[place], UnusableCell):
            raise InputError(
                f"{name}, line {line}: there is no id under {quoted(header[place])}",
                "Fill it in, or name another column with --student",
            )
        if (first := lines.setdefault(id.casefold(), line)) != line:
            raise InputError(
                f"{name}, lines {first} and {line}: two students have the id {quoted(id)}",
                "Delete one row, or name another column with --student",
            )
        others = (cells[at].removeprefix("'") for kind, at in places.items() if kind in words.IDS)
        ids[id] = [other for other in others if not says(words.NOBODY, other)]
    if not ids:
        raise InputError(f"There are no students in {name}", "List one in each row")
    return Roster(ids, heading, warnings)
