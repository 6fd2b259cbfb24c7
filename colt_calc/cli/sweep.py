"""`colt sweep`."""

from typing import Annotated

import typer

from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import options, printing
from colt_calc.cli.dynamic import completing, with_values
from colt_calc.cli.row_driver import RowDriver
from colt_calc.cli.row_sink import row_format
from colt_calc.cli.value_options import registry_options
from colt_calc.registry.model import Registry
from colt_calc.render.plot_file import check_plot_path, write_plot
from colt_calc.reports.sweep import Charted, sweep_plot, sweep_report, sweep_rows
from colt_calc.rows.span import Span
from colt_calc.rows.sweep import Sweep

_STREAMED = ("csv", "json", "value")  # the other formats end in a chart


def register(app: typer.Typer, registry: Registry) -> None:
    bounds = completing([*registry.entries, *registry.aliases])

    def sweep(
        values: dict[str, str],
        ids: Annotated[
            list[str], typer.Argument(metavar="ID...", help="The bounds.", autocompletion=bounds)
        ],
        over: Annotated[str, typer.Option(metavar="NAME", help="The parameter that varies.")],
        start: Annotated[str, typer.Option("--from", metavar="A", help="Its first value.")],
        stop: Annotated[str, typer.Option("--to", metavar="B", help="Its last value.")],
        points: Annotated[
            int | None, typer.Option(metavar="N", help="How many values; 10 by default.")
        ] = None,
        log: Annotated[bool, typer.Option("--log", help="Space them by equal ratios.")] = False,
        target: options.SolveFor = None,
        plot: options.Plot = None,
        force: options.Force = False,
        format: options.Format = None,
        digits: options.Digits = DIGITS,
        quiet: options.Quiet = False,
    ) -> None:
        """Tabulate bounds over a range of one parameter.

        The flags of each bound work here, as in `colt bound ID --help`.
        """
        path = None if plot is None else check_plot_path(plot)
        span = Span(over, start, stop, points, log)
        swept = Sweep(registry, ids, values, span, target, digits=digits, force=force)
        chosen, charted = row_format(format, None), Charted()
        is_streamed = chosen in _STREAMED
        rows = sweep_rows(swept, None if is_streamed and path is None else charted)
        driver = RowDriver(rows, quiet=quiet)
        code = driver.write(chosen, None) if is_streamed else driver.run()
        if not is_streamed:
            printing.emit(sweep_report(swept, charted), chosen)
        if path is not None:
            write_plot(sweep_plot(swept, charted), path)
        raise typer.Exit(code)

    app.command("sweep")(with_values(sweep, registry_options(registry)))
