"""The work of `colt compare`, whichever route read the command line."""

from collections.abc import Mapping

from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import printing
from colt_calc.comparison.contest import Contest
from colt_calc.comparison.ranking import compare
from colt_calc.errors import NoAnswerError
from colt_calc.registry.model import Registry
from colt_calc.reports.comparison import comparison_report


def run_compare(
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
        from colt_calc.render.plot_file import check_plot_path
        from colt_calc.reports.comparison_plot import write_comparison_plot

        path = check_plot_path(plot)
    ranking = compare(Contest(registry, values, setting, guarantee), digits)
    if format == "value" and not ranking.headline:
        raise NoAnswerError("No bound gives a guarantee here", "Leave out --format to see why")
    if plot is not None:
        write_comparison_plot(ranking, path)
    printing.emit(comparison_report(ranking, in_full=everything), format, quiet=quiet)
