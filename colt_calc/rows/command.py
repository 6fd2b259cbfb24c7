"""`colt batch` and `colt sweep`."""

from collections.abc import Mapping, Sequence
from functools import partial

from colt_calc import commands
from colt_calc.calculator.solve import DIGITS
from colt_calc.cli import printing
from colt_calc.cli.row_driver import RowDriver
from colt_calc.cli.row_sink import row_format
from colt_calc.commands import Command, Option, bound_option, registry_options
from colt_calc.registry.model import Registry
from colt_calc.rows.batch import Batch, batch_report
from colt_calc.rows.questions import Questions
from colt_calc.tables.table import open_table

_STREAMED = ("csv", "json", "value")  # a sweep's other formats end in a chart


def batch(registry: Registry) -> Command:
    return Command(
        partial(_batch, registry),
        """Answer each row of a table.

        Columns are parameters, or bound, for and class. Flags fill in missing columns and empty
        cells, and every parameter of a bound is a flag. Other columns are copied.
        """,
        [
            commands.TABLE,
            bound_option(registry),
            commands.SOLVE_FOR,
            commands.ENCODING,
            commands.OUTPUT,
            *commands.ANSWERING,
        ],
        partial(registry_options, registry),
        lambda: "For example: colt batch --bound vc sizes.csv",
    )


def _batch(
    registry: Registry,
    flags: Mapping[str, str],
    *,
    file: str | None = None,
    bound: str | None = None,
    target: str | None = None,
    output: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    digits: int = DIGITS,
    force: bool = False,
    quiet: bool = False,
) -> int:
    row_format(format, output)  # refuse a bad name before waiting for input
    opener = partial(open_table, file, encoding=encoding)
    batch = Batch(Questions(registry, opener, flags, bound, target), digits=digits, force=force)
    return RowDriver(batch_report(batch), quiet=quiet).write(format, output, file or "-", encoding)


def sweep(registry: Registry) -> Command:
    ids = [*registry.entries, *registry.aliases]
    return Command(
        partial(_sweep, registry),
        """Tabulate bounds over a range of one parameter.

        The flags of each bound work here, as in `colt bound ID --help`.
        """,
        [
            Option(
                "ids",
                "the bounds",
                "texts",
                choices=ids,
                metavar="ID",
                required=True,
                is_argument=True,
            ),
            Option("over", "the parameter that varies", required=True),
            Option("from", "its first value", metavar="A", keyword="start", required=True),
            Option("to", "its last value", metavar="B", keyword="stop", required=True),
            Option("points", "how many values", "count", default="10"),
            Option("log", "space them by equal ratios", "switch"),
            commands.SOLVE_FOR,
            commands.PLOT,
            *commands.ANSWERING,
        ],
        partial(registry_options, registry),
    )


def _sweep(
    registry: Registry,
    values: Mapping[str, str],
    *,
    ids: Sequence[str],
    over: str,
    start: str,
    stop: str,
    points: int | None = None,
    log: bool = False,
    target: str | None = None,
    plot: str | None = None,
    force: bool = False,
    format: str | None = None,
    digits: int = DIGITS,
    quiet: bool = False,
) -> int:
    from colt_calc.render.plot_file import check_plot_path, write_plot
    from colt_calc.rows.span import Span
    from colt_calc.rows.sweep import Charted, Sweep, sweep_plot, sweep_report, sweep_rows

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
    return code
