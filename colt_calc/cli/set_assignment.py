"""The work of `colt assignment --roster`: the variants, the sheets and the solutions."""

import hashlib
import os
import re
from collections.abc import Sequence

from colt_calc.cli import printing
from colt_calc.cli.atomic import replacing
from colt_calc.errors import InputError, listed, quoted
from colt_calc.files import check_not_input
from colt_calc.homework.assignment.model import Assignment
from colt_calc.homework.assignment.posing import Poser
from colt_calc.homework.assignment.roster import Roster
from colt_calc.homework.assignment.variants import Variants
from colt_calc.render.escaping import latex_warnings
from colt_calc.render.markup import latex_document, markdown
from colt_calc.render.row_text import Delimited, Layout
from colt_calc.reports.assignment import sheet_report, written_report

_LONGEST_NAME = 60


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
    for student in roster.ids:
        variants.add(student)
    written, ending = (latex_document, ".tex") if format == "latex" else (markdown, ".md")
    pages = {
        (student, name): os.path.join(files[name], _file_name(student) + ending)
        for student in roster.ids
        for name in ("sheets", "solutions")
    }
    for path in pages.values():
        check_not_input(path)
    try:
        for name in ("sheets", "solutions"):
            os.makedirs(files[name], exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write in {folder}: {error.strerror}", "Choose another --output"
        ) from None
    if variants.added:
        table = Delimited(Layout(variants.header), variants.delimiter)
        _write(files["variants"], table.whole(variants.rows), extending=True)
    lacking: set[str] = set()
    for (student, name), path in pages.items():
        values = variants.values(student)
        report = sheet_report(assignment, poser, student, values, solved=name == "solutions")
        _write(path, (text := written(report)) + "\n")
        lacking.update(latex_warnings(text) if format == "latex" else ())
    warnings = [*warnings, *roster.warnings, *variants.warnings(), *lacking]
    if unasked := [task.id for task in assignment.tasks if task.key and not task.prompt]:
        warnings.append(f"The sheets ask nothing under {listed(unasked)}. Add a `prompt`.")
    report = written_report(assignment.title, files, len(roster.ids), variants.added, warnings)
    notes = [f"The ids are from the column {quoted(roster.column)}."] if roster.column else []
    shown = format if format in ("json", "pretty") else None
    printing.emit(report._replace(notes=notes), shown, quiet=quiet)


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
