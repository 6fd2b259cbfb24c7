"""`colt check` and `colt grade`."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from colt_calc import commands
from colt_calc.calculator.posing import usual_target
from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import printing
from colt_calc.commands import Command, Group, Option, bound_option, entry_group, registry_options
from colt_calc.errors import InputError
from colt_calc.homework.marking import Question
from colt_calc.homework.report import mark_report
from colt_calc.homework.verdict import read_standard
from colt_calc.registry.model import Entry, Registry

_QUESTION = (
    commands.SOLVE_FOR,
    Option(
        "tolerance", "accept answers this near the key: a distance (2) or a share (1%)", metavar="X"
    ),
    Option("min-digits", "significant digits that a real answer must show", "count"),
)
_ASSIGNMENT = [
    option._replace(panel="A whole assignment")
    for option in (
        Option("assignment", "the assignment that the export answers", "file"),
        Option("variants", "each student's values, from colt assignment", "file"),
        Option("marks", "the CSV file in which a person settles marks", "file"),
        Option("attempt", "which one counts", "choice", choices=("best", "last", "first")),
        Option("student", "the column of the students' ids", metavar="COLUMN"),
        Option(
            "gradebook", "make --output a file to import", "choice", choices=("canvas", "moodle")
        ),
    )
]


def check(registry: Registry) -> Group:
    answer = Option("answer", "the answer to mark", metavar="X", required=True)
    options = [answer, *_QUESTION, *commands.ANSWERING]
    return entry_group(registry, "check", "Mark one answer, and name the slip.", _check, options)


def _check(
    registry: Registry,
    entry: Entry,
    values: Mapping[str, str],
    *,
    answer: str,
    target: str | None = None,
    tolerance: str | None = None,
    min_digits: int | None = None,
    force: bool = False,
    format: str | None = None,
    digits: int = DIGITS,
    quiet: bool = False,
) -> int:
    target = target or usual_target(entry, values)
    question = Question(registry, entry, values, target, digits=digits, force=force)
    mark = question.mark(answer, read_standard(tolerance, min_digits))
    printing.emit(mark_report(mark), format, quiet=quiet)
    return 0 if mark.correct else 1


def grade(registry: Registry) -> Command:
    question = [bound_option(registry), *_QUESTION]

    def run(values: Mapping[str, str], **given: Any) -> int:
        def typed(options: Iterable[Option]) -> list[str]:
            return [option.name for option in options if option.key in given]

        if "assignment" not in given:
            for flag in typed(_ASSIGNMENT):
                fix = "Add --assignment FILE, or leave it out"
                raise InputError(f"--{flag} is for a whole assignment", fix)
            return _grade_table(registry, values, **given)
        from colt_calc.homework.assignment.grade_command import grade_assignment

        for flag in [*values, *typed([*question, commands.FORCE, commands.DIGITS])]:
            raise InputError(f"--{flag} is not for --assignment", "Set it in the assignment's file")
        return grade_assignment(registry, given.pop("assignment"), **given)

    return Command(
        run,
        """Mark a table of answers, or a course system's export.

        With --assignment, it gives each student's total. Otherwise the table needs a column named
        answer. Flags give the question, and a row's own parameters take their place, for
        follow-through marking. Other columns are copied.
        """,
        [
            commands.TABLE,
            *question,
            *_ASSIGNMENT,
            commands.ENCODING,
            commands.OUTPUT,
            *commands.ANSWERING,
        ],
        partial(registry_options, registry),
    )


def _grade_table(
    registry: Registry,
    values: Mapping[str, str],
    *,
    file: str | None = None,
    bound: str | None = None,
    target: str | None = None,
    tolerance: str | None = None,
    min_digits: int | None = None,
    encoding: str | None = None,
    output: str | None = None,
    force: bool = False,
    format: str | None = None,
    digits: int = DIGITS,
    quiet: bool = False,
) -> int:
    from colt_calc.cli.row_driver import RowDriver
    from colt_calc.cli.row_sink import row_format
    from colt_calc.homework.grading import Grading, grade_report, tally_report
    from colt_calc.tables.table import open_table

    row_format(format, output)  # refuse a bad name before waiting for input
    standard = read_standard(tolerance, min_digits)
    opener = partial(open_table, file, encoding=encoding)
    grading = Grading(
        registry, opener, values, bound, target, standard=standard, digits=digits, force=force
    )
    driver = RowDriver(grade_report(grading), quiet=quiet)
    code = driver.write(format, output, file or "-", encoding)
    driver.summarise(tally_report(grading), output)
    return code
