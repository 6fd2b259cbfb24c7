"""`colt assignment`."""

from typing import Annotated, Literal

import typer

from colt_calc.cli import options, printing
from colt_calc.errors import InputError, listed
from colt_calc.registry.model import Registry

_BANKS = ("gift", "text2qti")
_VERSIONS = 20
Format = Annotated[
    Literal["pretty", "value", "json", "csv", "latex", "markdown", "gift", "text2qti"] | None,
    typer.Option(
        "--format",
        metavar="NAME",
        case_sensitive=False,
        help="pretty, value, json, csv, latex or markdown; or gift or text2qti for a bank.",
        rich_help_panel=options.PANEL,
    ),
]


def register(app: typer.Typer, registry: Registry) -> None:
    @app.command()
    def assignment(
        file: Annotated[str, typer.Argument(metavar="FILE", help="The assignment, in YAML.")],
        roster: Annotated[
            str | None, typer.Option(metavar="FILE", help="The students to set it for.")
        ] = None,
        output: Annotated[
            str | None,
            typer.Option(
                "--output", "-o", metavar="PATH", help="Where their files go, or a bank's file."
            ),
        ] = None,
        student: Annotated[
            str | None, typer.Option(metavar="COLUMN", help="The roster's column of ids.")
        ] = None,
        seed: Annotated[
            str | None, typer.Option(metavar="TEXT", help="Draw with this seed, not the file's.")
        ] = None,
        versions: Annotated[
            int | None,
            typer.Option(metavar="N", help="Most versions of a question in a bank. Default: 20."),
        ] = None,
        encoding: options.Encoding = None,
        format: Format = None,
        quiet: options.Quiet = False,
    ) -> None:
        """Check an assignment, and give its key, a question bank or each student's sheet.

        --format gift is a bank for Moodle, and --format text2qti one for Canvas.
        With --roster it writes variants.csv, and the sheets and solutions as Markdown, or as
        LaTeX with --format latex.
        """
        from colt_calc.cli.set_assignment import set_assignment, write_bank
        from colt_calc.homework.assignment.loading import load_assignment
        from colt_calc.homework.assignment.posing import Poser
        from colt_calc.homework.assignment.review import review
        from colt_calc.homework.assignment.roster import read_roster
        from colt_calc.homework.assignment.variants import drawn_for
        from colt_calc.reports.assignment import key_report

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
            write_bank(
                loaded, poser, str(format), _VERSIONS if versions is None else versions, output
            )
        elif roster is None or output is None:
            values = poser.true_values(loaded, drawn_for(loaded, "0"))
            printing.emit(key_report(loaded, poser, values, warnings), format, quiet=quiet)
        else:
            students = read_roster(roster, student, encoding)
            set_assignment(loaded, poser, students, output, warnings, format, quiet=quiet)
