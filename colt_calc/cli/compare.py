"""`colt compare`."""

from typing import Annotated

import typer

from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import options
from colt_calc.cli.compare_run import run_compare
from colt_calc.cli.dynamic import completing, with_values
from colt_calc.cli.value_options import class_option, parameter_options
from colt_calc.comparison.contest import parameters
from colt_calc.errors import listed
from colt_calc.registry.model import Registry


def register(app: typer.Typer, registry: Registry) -> None:
    settings = list(dict.fromkeys(item.setting for item in registry.guarantees.values()))

    def compare_bounds(
        values: dict[str, str],
        setting: Annotated[
            str | None,
            typer.Option(
                metavar="NAME",
                help=f"{listed(settings, 'or')}. Default: realizable, or noisy with --eta.",
                autocompletion=completing(settings),
            ),
        ] = None,
        guarantee: Annotated[
            str | None,
            typer.Option(
                metavar="NAME",
                help="Among the agnostic ones: excess-risk (the default), one-sided or two-sided.",
                autocompletion=completing(registry.guarantees),
            ),
        ] = None,
        everything: Annotated[
            bool, typer.Option("--all", help="Show every bound, and why the others do not apply.")
        ] = False,
        plot: options.Plot = None,
        format: options.Format = None,
        digits: options.Digits = DIGITS,
        quiet: options.Quiet = False,
    ) -> None:
        """Rank every bound that applies to one problem.

        Give --d, --H or --class; and --eps to compare sample sizes, or --m to compare errors.
        With --m and --k, it ranks what k errors prove of the true error.
        """
        run_compare(
            registry,
            values,
            setting=setting,
            guarantee=guarantee,
            everything=everything,
            plot=plot,
            format=format,
            digits=digits,
            quiet=quiet,
        )

    flags = parameter_options(parameters(registry).values())
    app.command("compare")(with_values(compare_bounds, [*flags, class_option(registry)]))
