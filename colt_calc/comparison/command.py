"""`colt compare`."""

from collections.abc import Mapping
from functools import partial

from colt_calc import commands
from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import printing
from colt_calc.commands import Command, Option, class_options, parameter_option
from colt_calc.comparison.contest import Contest, parameters
from colt_calc.comparison.ranking import compare
from colt_calc.comparison.report import comparison_report
from colt_calc.errors import NoAnswerError, listed
from colt_calc.registry.model import Registry


def command(registry: Registry) -> Command:
    settings = list(dict.fromkeys(item.setting for item in registry.guarantees.values()))
    return Command(
        partial(_run, registry),
        """Rank every bound that applies to one problem.

        Give --d, --H or --class; and --eps to compare sample sizes, or --m to compare errors.
        With --m and --k, it ranks what k errors prove of the true error.
        """,
        [
            Option(
                "setting",
                f"one of {listed(settings, 'or')}",
                default="realizable, or noisy with --eta",
                choices=settings,
            ),
            Option(
                "guarantee",
                "among the agnostic ones: excess-risk (the default), one-sided or two-sided",
                choices=registry.guarantees,
            ),
            Option(
                "all",
                "show every bound, and why the others do not apply",
                "switch",
                keyword="everything",
            ),
            commands.PLOT,
            commands.FORMAT,
            commands.DIGITS,
            commands.QUIET,
        ],
        lambda: [*map(parameter_option, parameters(registry).values()), *class_options(registry)],
    )


def _run(
    registry: Registry,
    values: Mapping[str, str],
    *,
    setting: str | None = None,
    guarantee: str | None = None,
    everything: bool = False,
    plot: str | None = None,
    format: str | None = None,
    digits: int = DIGITS,
    quiet: bool = False,
) -> None:
    if plot is not None:
        from colt_calc.comparison.plot import write_comparison_plot
        from colt_calc.render.plot_file import check_plot_path

        path = check_plot_path(plot)
    ranking = compare(Contest(registry, values, setting, guarantee), digits)
    if format == "value" and not ranking.headline:
        raise NoAnswerError("No bound gives a guarantee here", "Leave out --format to see why")
    if plot is not None:
        write_comparison_plot(ranking, path)
    printing.emit(comparison_report(ranking, in_full=everything), format, quiet=quiet)
