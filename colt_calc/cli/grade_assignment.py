"""The work of `colt grade --assignment`."""

from colt_calc.cli import printing
from colt_calc.cli.atomic import replacing
from colt_calc.cli.row_driver import RowDriver
from colt_calc.cli.row_sink import row_format
from colt_calc.errors import InputError
from colt_calc.homework.assignment.gradebook import Counted, mark_class, wanted
from colt_calc.homework.assignment.loading import load_assignment
from colt_calc.homework.assignment.posing import Poser
from colt_calc.homework.assignment.variants import Variants
from colt_calc.homework.exports.reading import read_export
from colt_calc.registry.model import Registry
from colt_calc.reports import assignment_marks as reports
from colt_calc.reports.phrases import counted


def grade_assignment(
    registry: Registry,
    file: str | None,
    path: str,
    *,
    variants: str | None,
    attempt: Counted,
    student: str | None,
    gradebook: str | None,
    encoding: str | None,
    output: str | None,
    format: str | None,
    quiet: bool,
) -> int:
    """Mark an export, and return the exit code. Nothing is written until all is marked."""
    if gradebook and not (output or "").lower().endswith(".csv"):
        raise InputError("A gradebook is a CSV file", "Name it, as in --output grades.csv")
    marks_path = None if gradebook else output
    is_compact = row_format(format, marks_path) == "pretty"
    assignment = load_assignment(path, registry)
    poser, stored = Poser(registry), None
    if variants is not None:
        stored = Variants(assignment, poser)
        stored.read(variants)
    export = read_export(file, wanted(assignment), student=student, encoding=encoding)
    everyone = mark_class(poser, assignment, export, stored, attempt)
    if gradebook and output:
        text = reports.gradebook_text(gradebook, assignment, export, everyone)
        with replacing(output) as upload:
            upload.write(text.encode(errors="backslashreplace"))
    warnings = [*export.warnings, *(stored.warnings() if stored else ())]
    rows = reports.marks_report(assignment, everyone, warnings, compact=is_compact)
    driver = RowDriver(rows, quiet=quiet)
    code = driver.write(format, marks_path)
    summary = reports.summary_report(assignment, export, everyone, legend=is_compact)
    driver.summarise(summary, marks_path)
    # Last, so that they stay in view; and whatever --quiet says, since each counts as no points.
    if doubts := list(reports.doubts(everyone)):
        printing.tell("warning", f"Look at {counted(len(doubts), 'answer')} that got no points:")
        for doubt in doubts:
            printing.tell("unreadable", doubt)
    return code
