"""`colt assignment`, which gives a key, a bank, or the variants, sheets and solutions."""

import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from colt_calc.cli import printing
from colt_calc.cli.output_file import replacing
from colt_calc.commands import ENCODING, FORMAT, FORMATS, OUTPUT, QUIET, Command, Option
from colt_calc.errors import InputError, first_few, listed, quoted
from colt_calc.files import check_not_input
from colt_calc.homework.assignment.bank import gift, text2qti
from colt_calc.homework.assignment.loading import load_assignment
from colt_calc.homework.assignment.posing import Poser
from colt_calc.homework.assignment.review import review
from colt_calc.homework.assignment.roster import Roster, read_roster
from colt_calc.homework.assignment.sheets import key_report, sheet_report, written_report
from colt_calc.homework.assignment.tasks import Assignment
from colt_calc.homework.assignment.variants import MOST_VERSIONS, Variants, drawn_for, versions
from colt_calc.registry.model import Registry
from colt_calc.render.escaping import latex_warnings
from colt_calc.render.markup import latex_document, markdown
from colt_calc.render.row_text import Delimited, Layout

_BANKS = ("gift", "text2qti")
_VERSIONS = 20
_LONGEST_NAME = 60
_RECORD = ".checksums"


def command(registry: Registry) -> Command:
    return Command(
        partial(_run, registry),
        """Check an assignment, and give its key, a question bank or each student's sheet.

        --format gift is a bank for Moodle, and --format text2qti one for Canvas.
        With --roster it writes variants.csv, and the sheets and solutions as Markdown, or as
        LaTeX with --format latex.
        """,
        [
            Option("file", "the assignment, in YAML", "file", required=True, is_argument=True),
            Option("roster", "the students to set it for", "file"),
            OUTPUT._replace(meaning="where their files go, or a bank's file", metavar="PATH"),
            Option("student", "the roster's column of ids", metavar="COLUMN"),
            Option("seed", "draw with this seed, not the file's", metavar="TEXT"),
            Option(
                "versions", "most versions of a question in a bank", "count", default=str(_VERSIONS)
            ),
            ENCODING,
            FORMAT._replace(choices=(*FORMATS, *_BANKS)),
            QUIET,
        ],
    )


def _run(
    registry: Registry,
    file: str,
    *,
    roster: str | None = None,
    output: str | None = None,
    student: str | None = None,
    seed: str | None = None,
    versions: int | None = None,
    encoding: str | None = None,
    format: str | None = None,
    quiet: bool = False,
) -> None:
    is_bank = format in _BANKS
    if is_bank and (roster or student):
        raise InputError("A bank needs no roster: the course system draws", "Leave it out")
    if versions is not None and not is_bank:
        raise InputError("--versions is for a bank", "Add --format gift or --format text2qti")
    if not is_bank and ((roster is None) != (output is None) or (roster is None and student)):
        raise InputError(
            "Setting an assignment takes both the students and a folder",
            "Give --roster FILE and --output DIR, or neither for the key alone",
        )
    loaded, poser = load_assignment(file, registry), Poser(registry)
    loaded = loaded if seed is None else loaded._replace(seed=seed)
    if loaded.garbled and (is_bank or roster):
        raise InputError(*loaded.garbled[0])
    warnings = [str(InputError(*fault)) for fault in loaded.garbled]
    warnings += review(loaded, poser)
    unasked = [t.id for t in loaded.tasks if not (t.prompt or t.bound or t.class_spec)]
    if unasked and (is_bank or roster):
        warnings.append(f"Students are asked nothing under {listed(unasked)}. Add a `prompt`.")
    if is_bank:
        printing.remark(warnings, quiet=quiet)
        _write_bank(loaded, poser, str(format), _VERSIONS if versions is None else versions, output)
    elif roster is None or output is None:
        values = poser.true_values(loaded, drawn_for(loaded, "0"))
        printing.emit(key_report(loaded, poser, values, warnings), format, quiet=quiet)
    else:
        students = read_roster(roster, student, encoding)
        _set_assignment(loaded, poser, students, output, warnings, format, quiet=quiet)


def _write_bank(
    assignment: Assignment, poser: Poser, format: str, most: int, path: str | None
) -> None:
    if not 1 <= most <= MOST_VERSIONS:
        raise InputError(f"--versions must be from 1 to {MOST_VERSIONS}", "Give one such as 20")
    text = (gift if format == "gift" else text2qti)(assignment, versions(assignment, poser, most))
    if path in (None, "-"):
        printing.write(text)
    else:
        _write(str(path), text)


def _set_assignment(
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
