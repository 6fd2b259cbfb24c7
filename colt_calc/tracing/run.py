"""The one way to trace a learner."""

from collections.abc import Mapping

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError, did_you_mean, listed, quoted
from colt_calc.registry.model import Registry
from colt_calc.tables.columns import read_columns
from colt_calc.tables.examples import Reading, read_examples
from colt_calc.tracing.learners import LEARNERS, check_options
from colt_calc.tracing.stepping import TABLE_LIMIT, Task, Traced, names


def trace(
    registry: Registry,
    learner: str,
    source: object,
    options: Mapping[str, object],
    reading: Reading,
) -> Traced:
    """Trace a learner on a path or a table in memory. None and False are options left out."""
    learner = str(learner).strip().lower().replace("_", "-")
    given = {name: raw for name, raw in options.items() if raw is not None and raw is not False}
    if (record := LEARNERS.get(learner)) is None:
        raise InputError(
            f"There is no trace of {quoted(learner)}",
            did_you_mean(learner, LEARNERS, f"Choose {listed(LEARNERS, 'or')}"),
        )
    check_options(learner, given)
    values = read_settings([*record.options, *record.trace_options], given, exact=True).values
    examples = read_examples(
        source,
        TABLE_LIMIT,
        reading,
        bits=record.reads == "bits",
        several=record.takes_several_labels,
    )
    unlabeled = None
    if "classify" in given:
        unlabeled = read_columns(
            given["classify"], TABLE_LIMIT, reading.encoding, names(examples), header=False
        )
        examples = examples._replace(warnings=[*examples.warnings, *unlabeled.warnings])
    working = record.trace(Task(registry, examples, values, unlabeled))
    return Traced(learner, record.title, examples.source, examples, working)
