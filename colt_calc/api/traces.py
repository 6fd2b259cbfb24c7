"""`trace`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import partial
from typing import Any

from colt_calc.api.entries import RegistryChoice, chosen
from colt_calc.api.shared import Result, Value, for_callers, frozen


@dataclass(frozen=True, repr=False)
class Trace(Result):
    """A learner's steps and result. A field that does not apply to the learner is None."""

    learner: str
    attributes: tuple[str, ...]
    label: str
    rule: str = field(repr=False)
    hypothesis: tuple[str, ...] | None
    stump: str | None
    S: tuple[tuple[str, ...], ...] | None
    G: tuple[tuple[str, ...], ...] | None
    version_space: int | None
    values: Mapping[str, tuple[str, ...]] | None = field(repr=False)
    classified: tuple[Mapping[str, Any], ...] | None = field(repr=False)
    weights: tuple[int | Fraction, ...] | None
    mistakes: int | None
    passes: int | None
    expert_mistakes: tuple[int, ...] | None
    errors: tuple[int | Fraction | float, ...] | None
    alphas: tuple[float, ...] | None
    normalizers: tuple[float, ...] | None
    error_bound: float | None
    predictions: tuple[bool | str, ...] | None = field(repr=False)
    training_errors: int | None
    bound: str | None
    limit: int | None
    bound_reason: str | None
    steps: tuple[Mapping[str, Any], ...] = field(repr=False)
    warnings: tuple[str, ...]
    notes: tuple[str, ...]


def _whole_as_int(value: Any) -> Any:
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value


@for_callers
def trace(
    learner: str,
    table: Any,
    *,
    label: str | None = None,
    positive: Value | None = None,
    attributes: str | Sequence[str] | None = None,
    header: bool | None = None,
    values: Mapping[str, Sequence[Any]] | Sequence[str] | None = None,
    classify: Any = None,
    rule: str | None = None,
    where: str | None = None,
    passes: Value | None = None,
    bias: bool = False,
    alpha: Value | None = None,
    theta: Value | None = None,
    update: str | None = None,
    k: Value | None = None,
    n: Value | None = None,
    beta: Value | None = None,
    demote: str | None = None,
    rounds: Value | None = None,
    experts: bool = False,
    encoding: str | None = None,
    registry: RegistryChoice = None,
) -> Trace:
    """Run a learner step by step on a file, a mapping of columns, rows or a DataFrame."""
    arguments = dict(locals())
    from colt_calc.tables.examples import Reading
    from colt_calc.tracing import run
    from colt_calc.tracing.learners import every_option
    from colt_calc.tracing.report import trace_data, trace_report

    options = {option.name: arguments[option.name] for option in every_option(traced=True)}
    if attributes is not None and not isinstance(attributes, str):
        attributes = [str(name) for name in attributes]
    label, positive = (None if name is None else str(name) for name in (label, positive))
    reading = Reading(label, positive, attributes, header, encoding)
    traced = run.trace(chosen(registry), learner, table, options, reading)
    data = frozen(trace_data(traced), _whole_as_int)
    named = {item.name: data.get(item.name) for item in fields(Trace)[1:]}
    return Trace(partial(trace_report, traced), **named)
