"""`colt simulate`. Whatever loads NumPy is imported late, to spare the other commands."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from colt_calc.cli import options, printing
from colt_calc.cli.dynamic import Command, Subcommand, add_group, bound_option, with_values
from colt_calc.cli.value_options import ValueOption, parameter_options
from colt_calc.errors import listed
from colt_calc.registry.model import Registry
from colt_calc.simulation.catalog import find_experiment, learner_names, standard_name
from colt_calc.simulation.options import RUN_OPTIONS, Option

if TYPE_CHECKING:
    from colt_calc.simulation.along import Curve
    from colt_calc.simulation.trials import Progress

FindM = Annotated[
    bool, typer.Option("--find-m", help="Measure how many examples are really needed.")
]
Jobs = Annotated[int, typer.Option("--jobs", metavar="N", help="Use N local cores.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster.")
]


def register(app: typer.Typer, registry: Registry) -> None:
    def build(name: str) -> Subcommand:
        learner, experiment = standard_name(name), find_experiment(name)
        flags = [flag for own in (*experiment.options, *RUN_OPTIONS) for flag in _flags(own)]
        return Subcommand(
            learner,
            with_values(_command(registry, learner), flags),
            experiment.summary,
            f"It is written to test {listed(experiment.bounds)}.",
        )

    add_group(
        app,
        "simulate",
        help="Run a learner and test its bound.",
        metavar="LEARNER",
        summaries=lambda: {name: find_experiment(name).summary for name in learner_names()},
        build=build,
    )


def _flags(option: Option) -> list[ValueOption]:
    if option.type in ("integer", "real", "reals"):
        return parameter_options([option.parameter])
    choices = f": {listed(option.choices, 'or')}" if option.choices else ""
    default = f" Default: {option.default}." if option.default else ""
    help = f"{option.meaning[:1].upper()}{option.meaning[1:]}{choices}.{default}"
    if option.type in ("switch", "yes-no"):
        opposite = f"/--no-{option.name}" * (option.type == "yes-no")
        return [ValueOption(option.name, help, switch=f"--{option.name}{opposite}")]
    metavar = "FILE" if option.type == "file" else "NAME"
    return [ValueOption(option.name, help, option.aliases, metavar, option.choices)]


def _curve(flag: str, metavar: str | None, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Learning curve")


def _write_curve(curve: "Curve", format: str | None, plot: Path | None, *, quiet: bool) -> int:
    """Like `sweep`, give a pipe CSV, and JSON as a line for each row. Return the exit code."""
    from colt_calc.render.machine import json_text
    from colt_calc.render.plot_file import write_plot
    from colt_calc.reports.learning_curve import curve_plot, curve_report, curve_rows

    report = curve_report(curve)
    if format == "json":
        report, format = (
            report._replace(value="\n".join(map(json_text, curve_rows(curve)))),
            "value",
        )
    printing.emit(report, format or (None if printing.on_terminal() else "csv"), quiet=quiet)
    if plot:
        write_plot(curve_plot(curve), plot)
    is_refuted = any(step.result.verdict == "refuted" for step in curve.steps)
    return 130 if curve.interrupted else int(is_refuted)


def _command(registry: Registry, learner: str) -> Command:
    def command(
        values: dict[str, object],
        bound: Annotated[
            str | None, bound_option(registry, "Test this bound in place of the usual one.")
        ] = None,
        find_m: FindM = False,
        over: Annotated[str | None, _curve("--over", "m", "Measure a learning curve.")] = None,
        start: Annotated[str | None, _curve("--from", "A", "Its first size.")] = None,
        stop: Annotated[str | None, _curve("--to", "B", "Its last size.")] = None,
        points: Annotated[int | None, _curve("--points", "N", "Sizes; 10 by default.")] = None,
        log: Annotated[bool, _curve("--log", None, "Space them by equal ratios.")] = False,
        jobs: Jobs = 1,
        scheduler: Scheduler = None,
        plot: options.Plot = None,
        format: options.Format = None,
        quiet: options.Quiet = False,
    ) -> None:
        from colt_calc.render.plot_file import check_plot_path, write_plot
        from colt_calc.reports.simulation import simulation_report
        from colt_calc.reports.simulation_charts import simulation_plot
        from colt_calc.simulation.along import learning_curve, span_of
        from colt_calc.simulation.result import Interrupted
        from colt_calc.simulation.run import simulate

        path = None if plot is None else check_plot_path(plot)
        if jobs > 1:
            _exit_in_order_when_told_to_end()
        if span := span_of(over, start, stop, points, log=log, find_m=find_m):
            with _progress_bar(quiet=quiet) as progress:
                curve = learning_curve(
                    registry,
                    learner,
                    values,
                    span,
                    bound=bound,
                    jobs=jobs,
                    scheduler=scheduler,
                    progress=progress,
                )
            raise typer.Exit(_write_curve(curve, format, path, quiet=quiet))
        try:
            with _progress_bar(quiet=quiet) as progress:
                result = simulate(
                    registry,
                    learner,
                    values,
                    bound=bound,
                    find_m=find_m,
                    curve=path is not None,
                    jobs=jobs,
                    scheduler=scheduler,
                    progress=progress,
                )
        except Interrupted as interruption:
            printing.emit(simulation_report(interruption.result), format, quiet=quiet)
            raise typer.Exit(130) from None
        printing.emit(simulation_report(result), format, quiet=quiet)
        if path:
            write_plot(simulation_plot(result), path)
        if result.verdict == "refuted":
            raise typer.Exit(1)

    return command


def _exit_in_order_when_told_to_end() -> None:
    """Python's orderly exit stops the worker processes, which a signal's own action would leave."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, frame: sys.exit(128 + number))


@contextmanager
def _progress_bar(*, quiet: bool) -> Iterator["Progress | None"]:
    if quiet or not sys.stderr.isatty():
        yield None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as display:
        task = display.add_task("Starting", total=None)

        def advance(label: str, done: int, total: int) -> None:
            if not done:
                display.reset(task, description=label, total=total)
            display.update(task, completed=done)

        yield advance
