"""`colt trace`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from colt_calc.cli import printing
from colt_calc.commands import PRINTING, READING, TABLE, Command, Option
from colt_calc.errors import listed
from colt_calc.registry.model import Registry
from colt_calc.tables.examples import Reading
from colt_calc.tracing.learners import LEARNERS, every_option
from colt_calc.tracing.report import trace_report
from colt_calc.tracing.run import trace


def command(registry: Registry) -> Command:
    learner = Option("learner", f"one of {listed(LEARNERS, 'or')}", choices=LEARNERS)
    return Command(
        partial(_run, registry),
        "Run a learner on your own examples, step by step.",
        [
            learner._replace(metavar="LEARNER", required=True, is_argument=True),
            TABLE,
            *READING,
            *PRINTING,
        ],
        partial(every_option, traced=True),
    )


def _run(
    registry: Registry,
    values: Mapping[str, object],
    *,
    learner: str,
    file: str = "-",
    format: str | None = None,
    quiet: bool = False,
    **reading: Any,
) -> None:
    traced = trace(registry, learner, file, values, Reading(**reading))
    printing.emit(trace_report(traced), format, quiet=quiet)
