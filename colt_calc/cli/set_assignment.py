"""The files that `colt assignment` writes: a bank, or the variants, sheets and solutions."""

import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from colt_calc.cli import printing
from colt_calc.cli.atomic import replacing
from colt_calc.errors import InputError, first_few, listed, quoted
from colt_calc.files import check_not_input
from colt_calc.homework.assignment.model import Assignment
from colt_calc.homework.assignment.posing import Poser
from colt_calc.homework.assignment.roster import Roster
from colt_calc.homework.assignment.variants import MOST_VERSIONS, Variants, versions
from colt_calc.render.escaping import latex_warnings
from colt_calc.render.markup import latex_document, markdown
from colt_calc.render.row_text import Delimited, Layout
from colt_calc.reports.assignment import sheet_report, written_report
from colt_calc.reports.bank import gift, text2qti

_LONGEST_NAME = 60
_RECORD = ".checksums"


def write_bank(
    assignment: Assignment, poser: Poser, format: str, most: int, path: str | None
) -> None:
    if not 1 <= most <= MOST_VERSIONS:
        raise InputError(f"--versions must be from 1 to {MOST_VERSIONS}", "Give one such as 20")
    text = (gift if format == "gift" else text2qti)(assignment, versions(assignment, poser, most))
    if path in (None, "-"):
        printing.write(text)
    else:
        _write(str(path), text)


def set_assignment(
    assignment: Assignment,
    poser: Poser,
    roster: Roster,
    folder: str,
    warnings: Sequence[str],
    format: str | None,
    *,
    quiet: bool,
) -> None:
    """Nothing is written until every student has a key."""
    if format in ("csv", "value"):
        raise InputError(f"Sheets cannot be written as {format}", "Use markdown or latex")
    files = {name: os.path.join(folder, name) for name in ("variants", "sheets", "solutions")}
    files["variants"] += ".csv"
    variants = Variants(assignment, poser)
    if os.path.exists(files["variants"]):
        variants.read(files["variants"])
    redrawn = variants.redrawn()
    students = variants.add_roster(roster.ids)
    written, ending = (latex_document, ".tex") if format == "latex" else (markdown, ".md")
    pages = {
        (student, name): os.path.join(files[name], _file_name(id) + ending)
        for id, student in zip(roster.ids, students, strict=True)
        for name in ("sheets", "solutions")
    }
    texts = {}
    for (student, name), path in pages.items():
        check_not_input(path)
        values = variants.values(student)
        report = sheet_report(assignment, poser, student, values, solved=name == "solutions")
        texts[path] = written(report) + "\n"
    record = os.path.join(folder, _RECORD)
    checksums = _check_unedited(texts, record)
    try:
        for name in ("sheets", "solutions"):
            os.makedirs(files[name], exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write in {folder}: {error.strerror}", "Choose another --output"
        ) from None
    if variants.added or variants.has_new_ids:
        header, rows = variants.table()
        table = Delimited(Layout(header), variants.delimiter)
        _write(files["variants"], table.whole(rows), extending=True)
    lacking: set[str] = set()
    _write(record, "\n".join(sorted(checksums)) + "\n")
    for path, text in texts.items():
        _write(path, text)
        lacking.update(latex_warnings(text) if format == "latex" else ())
    warnings = [*warnings, *roster.warnings, *variants.warnings(), *lacking]
    if redrawn:
        warnings.append(
            f"The seed or a range of {listed(redrawn)} has changed, but the students already in "
            f"{files['variants']} keep their values. To draw afresh, delete that file."
        )
    report = written_report(assignment.title, files, len(roster.ids), variants.added, warnings)
    notes = [f"The ids are from the column {quoted(roster.column)}."] if roster.column else []
    shown = format if format in ("json", "pretty") else None
    printing.emit(report._replace(notes=notes), shown, quiet=quiet)


def _check_unedited(texts: Mapping[str, str], record: str) -> set[str]:
    """Refuse to replace a text that colt did not write. Return the checksums of those it did."""
    known = {_checksum(text.encode(errors="backslashreplace")) for text in texts.values()}
    with suppress(OSError):
        known.update(Path(record).read_text(encoding="ascii", errors="replace").split())
    edited = [
        p for p in texts if os.path.isfile(p) and _checksum(Path(p).read_bytes()) not in known
    ]
    if edited:
        raise InputError(
            f"{first_few(edited, 2)} may have been edited, and would be replaced",
            "Move or delete such files, and run this again. The stored values stay as they are",
        )
    return known


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _write(path: str, text: str, *, extending: bool = False) -> None:
    with replacing(path, extending=extending) as file:
        file.write(text.encode(errors="backslashreplace"))


def _file_name(student: str) -> str:
    """Keep an id from naming another folder, a device of Windows or another student's file."""
    name = re.sub(r"^[.-]|[^\w@.+-]|\.$", "_", student)[:_LONGEST_NAME]
    if name == student and not re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name):
        return name
    mark = hashlib.sha256(student.encode(errors="replace")).hexdigest()[:8]
    return f"{name.replace('.', '_')}-{mark}"
