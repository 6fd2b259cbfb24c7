"""`colt grade --assignment`."""

import os
from collections.abc import Sequence

from colt_calc.calculator.phrases import counted
from colt_calc.cli import printing
from colt_calc.cli.output_file import replacing
from colt_calc.cli.row_driver import RowDriver
from colt_calc.cli.row_sink import row_format
from colt_calc.errors import InputError, NoAnswerError, first_few
from colt_calc.homework.assignment import report
from colt_calc.homework.assignment.gradebook import Counted, Marks, mark_class, wanted
from colt_calc.homework.assignment.loading import load_assignment
from colt_calc.homework.assignment.marks_file import MarksFile
from colt_calc.homework.assignment.posing import Poser
from colt_calc.homework.assignment.variants import Variants
from colt_calc.homework.exports.reading import read_export
from colt_calc.registry.model import Registry

_MOST_LISTED = 12


def grade_assignment(
    registry: Registry,
    path: str,
    *,
    file: str | None = None,
    variants: str | None = None,
    attempt: Counted | None = None,
    marks: str | None = None,
    student: str | None = None,
    gradebook: str | None = None,
    encoding: str | None = None,
    output: str | None = None,
    format: str | None = None,
    quiet: bool = False,
) -> int:
    """Mark an export, and return the exit code. Nothing is written until all is marked."""
    if gradebook and not (output or "").lower().endswith(".csv"):
        raise InputError("A gradebook is a CSV file", "Name it, as in --output grades.csv")
    if marks and not marks.lower().endswith(".csv"):
        raise InputError("The marks file is a CSV file", "Name it, as in --marks marks.csv")
    if marks and output and os.path.realpath(marks) == os.path.realpath(output):
        raise InputError("--output would replace the marks file", "Give it another name")
    rows_path = None if gradebook else output
    is_compact = row_format(format, rows_path) == "pretty"
    assignment = load_assignment(path, registry)
    poser, stored = Poser(registry), None
    if variants is not None:
        stored = Variants(assignment, poser)
        stored.read(variants)
    export = read_export(file, wanted(assignment), student=student, encoding=encoding)
    by_hand = MarksFile(marks, assignment)
    everyone, warnings = mark_class(poser, assignment, export, stored, attempt, by_hand)
    warnings = [*export.warnings, *(stored.warnings() if stored else ()), *warnings]
    if lapsed := list(map(str, by_hand.lapsed())):
        warnings.append(
            f"The points in {marks} on line {first_few(lapsed, 3)} are not used: that answer has "
            "changed, or is in an attempt that does not count."
        )
    waiting = [(own.id, scored) for own in everyone for scored in own.waiting]
    if marks and (content := by_hand.extended(waiting)):
        with replacing(marks, extending=True) as extended:
            extended.write(content)
    summary = (
        f"{counted(len(waiting), 'answer')} {'waits' if len(waiting) == 1 else 'wait'} for a person"
    )
    fix = f"Fill in the points in {marks}" if marks else "Add --marks marks.csv, fill in its points"
    if gradebook and waiting:
        printing.remark(warnings, quiet=quiet)
        _list_waiting(everyone)
        raise NoAnswerError(
            f"No gradebook is written while {summary}", f"{fix}, and run this again"
        )
    if gradebook and output:
        text = report.gradebook_text(gradebook, assignment, export, everyone)
        with replacing(output) as upload:
            upload.write(text.encode(errors="backslashreplace"))
    rows = report.marks_report(assignment, everyone, warnings, compact=is_compact)
    driver = RowDriver(rows, quiet=quiet)
    code = driver.write(format, rows_path)
    driver.summarise(
        report.summary_report(assignment, export, everyone, legend=is_compact), rows_path
    )
    # Last, so that they stay in view; and whatever --quiet says, since the totals are not final.
    if waiting:
        _list_waiting(everyone)
        printing.tell("warning", f"The totals are not final: {summary}. {fix}, and run this again.")
    return code or int(bool(waiting))


def _list_waiting(everyone: Sequence[Marks]) -> None:
    lines = report.waiting(everyone)
    for line in lines[:_MOST_LISTED]:
        printing.tell("waiting", line)
    if lines[_MOST_LISTED:]:
        printing.tell("waiting", "and more")
