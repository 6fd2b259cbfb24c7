"""`colt simulate`. Whatever loads NumPy is imported late, to spare the other commands."""

import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colt_calc.cli import printing
from colt_calc.commands import PLOT, PRINTING, Command, Group, Option, bound_option
from colt_calc.errors import listed
from colt_calc.registry.model import Registry
from colt_calc.simulation.catalog import find_experiment, learner_names, standard_name
from colt_calc.simulation.options import RUN_OPTIONS

if TYPE_CHECKING:
    from colt_calc.simulation.along import Curve
    from colt_calc.simulation.trials import Progress

_CURVE = [
    option._replace(panel="Learning curve")
    for option in (
        Option("over", "measure a learning curve", metavar="m"),
        Option("from", "its first size", metavar="A", keyword="start"),
        Option("to", "its last size", metavar="B", keyword="stop"),
        Option("points", "how many sizes", "count", default="10"),
        Option("log", "space them by equal ratios", "switch"),
    )
]


def command(registry: Registry) -> Group:
    options = [
        bound_option(registry, "test this bound in place of the usual one"),
        Option("find-m", "measure how many examples are really needed", "switch"),
        *_CURVE,
        Option("jobs", "use N local cores", "count", default="1"),
        Option("scheduler", "run on a Dask cluster", metavar="ADDRESS"),
        PLOT,
        *PRINTING,
    ]

    def for_learner(name: str) -> Command:
        experiment = find_experiment(name)
        return Command(
            partial(_run, registry, standard_name(name)),
            experiment.summary,
            options,
            lambda: (*experiment.options, *RUN_OPTIONS),
            lambda: f"It is written to test {listed(experiment.bounds)}.",
        )

    def summaries() -> dict[str, str]:
        return {name: find_experiment(name).summary for name in learner_names()}

    return Group("Run a learner and test its bound.", "LEARNER", summaries, for_learner)


def _write_curve(curve: "Curve", format: str | None, plot: Path | None, *, quiet: bool) -> int:
    """Like `sweep`, give a pipe CSV, and JSON as a line for each row. Return the exit code."""
    from colt_calc.render.machine import json_text
    from colt_calc.render.plot_file import write_plot
    from colt_calc.simulation.curve_report import curve_plot, curve_report, curve_rows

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


def _run(
    registry: Registry,
    learner: str,
    values: Mapping[str, object],
    *,
    bound: str | None = None,
    find_m: bool = False,
    over: str | None = None,
    start: str | None = None,
    stop: str | None = None,
    points: int | None = None,
    log: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    plot: str | None = None,
    format: str | None = None,
    quiet: bool = False,
) -> int:
    from colt_calc.render.plot_file import check_plot_path, write_plot
    from colt_calc.simulation.along import learning_curve, span_of
    from colt_calc.simulation.charts import simulation_plot
    from colt_calc.simulation.report import simulation_report
    from colt_calc.simulation.result import Interrupted
    from colt_calc.simulation.run import simulate

    path = None if plot is None else check_plot_path(plot)
    if jobs > 1:
        _exit_in_order_when_told_to_end()
    shared: dict[str, Any] = {"bound": bound, "jobs": jobs, "scheduler": scheduler}
    if span := span_of(over, start, stop, points, log=log, find_m=find_m):
        with _progress_bar(quiet=quiet) as progress:
            curve = learning_curve(registry, learner, values, span, progress=progress, **shared)
        return _write_curve(curve, format, path, quiet=quiet)
    shared |= {"find_m": find_m, "curve": path is not None}
    try:
        with _progress_bar(quiet=quiet) as progress:
            result = simulate(registry, learner, values, progress=progress, **shared)
    except Interrupted as interruption:
        printing.emit(simulation_report(interruption.result), format, quiet=quiet)
        return 130
    printing.emit(simulation_report(result), format, quiet=quiet)
    if path:
        write_plot(simulation_plot(result), path)
    return int(result.verdict == "refuted")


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
