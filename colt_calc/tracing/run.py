"""The learners that can be traced, and the one way to trace them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from colt_calc.errors import InputError, did_you_mean, listed, quoted
from colt_calc.registry.model import Registry
from colt_calc.tables.columns import read_columns
from colt_calc.tables.examples import Reading, read_examples
from colt_calc.tracing.boosting import trace_adaboost
from colt_calc.tracing.conjunctions import trace_candidate_elimination, trace_find_s
from colt_calc.tracing.experts import trace_halving, trace_weighted_majority
from colt_calc.tracing.model import TABLE_LIMIT, Task, Traced, Working
from colt_calc.tracing.options import read_options
from colt_calc.tracing.perceptron import trace_perceptron
from colt_calc.tracing.stepping import names
from colt_calc.tracing.winnow import trace_winnow


class Tracer(NamedTuple):
    title: str
    work: Callable[[Task], Working]
    options: Sequence[str] = ()
    reads_packed_bits: bool = False


TRACERS = {
    "find-s": Tracer("FIND-S", trace_find_s),
    "candidate-elimination": Tracer(
        "Candidate elimination", trace_candidate_elimination, ["classify", "values"]
    ),
    "perceptron": Tracer("Perceptron", trace_perceptron, ["passes", "bias"]),
    "winnow": Tracer(
        "Winnow", trace_winnow, ["alpha", "theta", "update", "k", "n"], reads_packed_bits=True
    ),
    "halving": Tracer("Halving", trace_halving),
    "weighted-majority": Tracer("Weighted majority", trace_weighted_majority, ["beta", "demote"]),
    "adaboost": Tracer("AdaBoost", trace_adaboost, ["rounds", "experts"]),
}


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
    tracer = _tracer(learner, given)
    values = read_options(tracer.options, given)
    examples = read_examples(source, TABLE_LIMIT, reading, bits=tracer.reads_packed_bits)
    unlabelled = None
    if "classify" in given:
        unlabelled = read_columns(
            given["classify"], TABLE_LIMIT, reading.encoding, names(examples), header=False
        )
        examples = examples._replace(warnings=[*examples.warnings, *unlabelled.warnings])
    working = tracer.work(Task(registry, examples, values, unlabelled))
    return Traced(learner, tracer.title, examples.source, examples, working)


def _tracer(learner: str, given: Mapping[str, object]) -> Tracer:
    if learner not in TRACERS:
        raise InputError(
            f"There is no trace of {quoted(learner)}",
            did_you_mean(learner, TRACERS, f"Choose {listed(TRACERS, 'or')}"),
        )
    for name in given:
        if name not in TRACERS[learner].options:
            owners = [key for key, tracer in TRACERS.items() if name in tracer.options]
            raise InputError(f"--{name} is for {listed(owners)}, not {learner}", "Leave it out")
    return TRACERS[learner]
