"""`colt grade`."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Literal

import typer

from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import options
from colt_calc.cli.check import MinDigits
from colt_calc.cli.dynamic import bound_option, with_values
from colt_calc.cli.row_driver import RowDriver
from colt_calc.cli.row_sink import row_format
from colt_calc.cli.value_options import registry_options
from colt_calc.errors import InputError
from colt_calc.homework.grading import Grading
from colt_calc.homework.verdict import read_standard
from colt_calc.registry.model import Registry
from colt_calc.reports.grade import grade_report, tally_report
from colt_calc.tables.table import open_table

_PANEL = "A whole assignment"


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, case_sensitive=False, rich_help_panel=_PANEL)


Assignment = Annotated[str | None, _option("FILE", "The assignment that the export answers.")]
Variants = Annotated[str | None, _option("FILE", "Each student's values, from colt assignment.")]
Marks = Annotated[str | None, _option("FILE", "The CSV file in which a person settles marks.")]
Attempt = Annotated[
    Literal["last", "first", "best"] | None,
    _option("WHICH", "best, last or first, if that changes a total."),
]
Student = Annotated[str | None, _option("COLUMN", "The column of the students' ids.")]
Gradebook = Annotated[
    Literal["canvas", "moodle"] | None,
    _option("SYSTEM", "canvas or moodle: make --output a file to import there."),
]


def _refuse(flags: Mapping[str, object], cause: str, fix: str) -> None:
    for flag, value in flags.items():
        if value is not None:
            raise InputError(f"--{flag} {cause}", fix)


def register(app: typer.Typer, registry: Registry) -> None:
    def grade(
        values: dict[str, str],
        file: options.File = None,
        bound: Annotated[
            str | None, bound_option(registry, "The bound for rows that name none.")
        ] = None,
        target: options.SolveFor = None,
        tolerance: options.Tolerance = None,
        min_digits: MinDigits = None,
        assignment: Assignment = None,
        variants: Variants = None,
        marks: Marks = None,
        attempt: Attempt = None,
        student: Student = None,
        gradebook: Gradebook = None,
        encoding: options.Encoding = None,
        output: options.Output = None,
        force: options.Force = False,
        format: options.Format = None,
        digits: options.Digits = DIGITS,
        quiet: options.Quiet = False,
    ) -> None:
        """Mark a table of answers, or a course system's export.

        With --assignment, it gives each student's total. Otherwise the table
        needs a column named answer. Flags give the question, and a row's own
        parameters take their place, for follow-through marking. Other columns are copied.
        """
        if assignment is not None:
            from colt_calc.cli.grade_assignment import grade_assignment

            own: dict[str, object] = {
                "bound": bound,
                "for": target,
                "tolerance": tolerance,
                "min-digits": min_digits,
            }
            own |= {"force": force or None, "digits": None if digits == DIGITS else digits}
            _refuse(values | own, "is not for --assignment", "Set it in the assignment's file")
            raise typer.Exit(
                grade_assignment(
                    registry,
                    file,
                    assignment,
                    variants=variants,
                    attempt=attempt,
                    marks=marks,
                    student=student,
                    gradebook=gradebook,
                    encoding=encoding,
                    output=output,
                    format=format,
                    quiet=quiet,
                )
            )
        own = {"variants": variants, "attempt": attempt, "student": student, "gradebook": gradebook}
        own["marks"] = marks
        _refuse(own, "is for a whole assignment", "Add --assignment FILE, or leave it out")
        row_format(format, output)  # refuse a bad name before waiting for input
        standard = read_standard(tolerance, min_digits)
        opener = partial(open_table, file, encoding=encoding)
        grading = Grading(
            registry, opener, values, bound, target, standard=standard, digits=digits, force=force
        )
        driver = RowDriver(grade_report(grading), quiet=quiet)
        code = driver.write(format, output, file or "-", encoding)
        driver.summarise(tally_report(grading), output)
        raise typer.Exit(code)

    app.command("grade")(with_values(grade, registry_options(registry)))
