"""`colt batch`."""

from typing import Annotated

import typer

from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import options
from colt_calc.cli.dynamic import bound_option, with_values
from colt_calc.cli.value_options import registry_options
from colt_calc.registry.model import Registry

_HELP = """Answer each row of a table.

Columns are parameters, or bound, for and class. Flags fill in missing columns and empty cells, \
and every parameter of a bound is a flag. Other columns are copied."""


def register(app: typer.Typer, registry: Registry) -> None:
    def batch(
        values: dict[str, str],
        file: options.File = None,
        bound: Annotated[
            str | None, bound_option(registry, "The bound for rows that name none.")
        ] = None,
        target: options.SolveFor = None,
        encoding: options.Encoding = None,
        output: options.Output = None,
        force: options.Force = False,
        format: options.Format = None,
        digits: options.Digits = DIGITS,
        quiet: options.Quiet = False,
    ) -> None:
        from colt_calc.cli.batch_run import run_batch

        code = run_batch(
            registry,
            file,
            values,
            bound=bound,
            target=target,
            output=output,
            encoding=encoding,
            format=format,
            digits=digits,
            force=force,
            quiet=quiet,
        )
        raise typer.Exit(code)

    app.command("batch", help=_HELP, epilog="For example: colt batch --bound vc sizes.csv")(
        with_values(batch, registry_options(registry))
    )
