"""`simulate`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, overload

from colt_calc.api.entries import RegistryChoice, chosen
from colt_calc.api.shared import REMARKS, Result, Value, flags, for_callers, frozen
from colt_calc.api.tables import Rows
from colt_calc.api.wording import in_python_terms
from colt_calc.errors import InputError
from colt_calc.registry.model import Registry
from colt_calc.render.machine import json_text
from colt_calc.render.typeset import source_text

if TYPE_CHECKING:
    from colt_calc.simulation.plan import Subject


@dataclass(frozen=True)
class Simulation(Result):
    """What a simulation found. A field that does not apply to its kind of bound is None."""

    learner: str
    bound: str | None
    seed: int
    trials: int
    verdict: str
    m: int | None
    failures: int | None
    failure_rate: float | None
    interval: tuple[float, float] | None
    limit: int | float | None
    worst: int | float | None
    measured_m: int | None
    details: Mapping[str, Any] = field(repr=False)  # every key of the JSON output


class Learner(Protocol):
    def fit(self, X: Any, y: Any, /) -> Any: ...
    def predict(self, X: Any, /) -> Any: ...


@overload
def simulate(learner: str | Learner, /, *, over: str, **options: Any) -> Rows: ...
@overload
def simulate(learner: str | Learner, /, *, over: None = None, **options: Any) -> Simulation: ...
@for_callers
def simulate(
    learner: str | Learner,
    /,
    *,
    bound: str | None = None,
    find_m: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    registry: RegistryChoice = None,
    over: str | None = None,
    from_: Value | None = None,
    to: Value | None = None,
    points: int | None = None,
    log: bool = False,
    **options: Any,
) -> Simulation | Rows:
    """Run a learner against a bound. The options are its flags, such as `trials` and `seed`.

    An object with `fit` and `predict` runs on `data=(X, y)`; `d`, `H` or `class_` gives it a bound.
    With `over="m"`, `from_` and `to`, the result is a learning curve, with a row for each size.
    """
    from colt_calc.simulation import along, run
    from colt_calc.simulation.curve_report import curve_report, curve_rows
    from colt_calc.simulation.report import simulation_report

    known, values = chosen(registry), flags(options)
    subject = learner if isinstance(learner, str) else _own(known, learner, values)
    if isinstance(values.get("data"), tuple):
        raise InputError(
            f"data=(X, y) is for an object with fit and predict, and {learner!r} is a name",
            "Give such an object, or a table as data",
        )
    where: dict[str, Any] = {"bound": bound, "jobs": jobs, "scheduler": scheduler}
    if span := along.span_of(over, from_, to, points, log=log, find_m=find_m):
        curve = along.learning_curve(known, subject, values, span, **where)
        if curve.interrupted:
            raise KeyboardInterrupt
        report = curve_report(curve)
        rows = [row | {"value": row["failure_rate"]} for row in curve_rows(curve)]
        return Rows(rows, report.warnings, report.notes)
    result = run.simulate(known, subject, values, find_m=find_m, **where)
    data = json.loads(json_text(simulation_report(result).data))
    for key in REMARKS:
        data[key] = [in_python_terms(remark, options.values()) for remark in data[key]]
    details = frozen(data)
    named = {item.name: details.get(item.name) for item in fields(Simulation)[1:-1]}
    return Simulation(partial(simulation_report, result), **named, details=details)


def _own(registry: Registry, learner: object, values: dict[str, object]) -> "Subject":
    """Take the data, and what is known of the learner's class, out of the values."""
    from colt_calc.calculator.class_spec import describe, supplied
    from colt_calc.simulation.own_learner import OwnLearner
    from colt_calc.simulation.plan import Subject

    data = values.pop("data", None)
    measures: dict[str, object] = {name: values.pop(name) for name in ("H", "d") if name in values}
    if "class" in values:
        if measures:
            raise InputError(f"The class already sets {min(measures)}", "Give only one of the two")
        described = describe(registry, str(values.pop("class")))
        for id in ("agnostic", "vc")[described.size.formula is None :]:
            found = supplied(registry.entry(id), described)[0]
            measures |= {name: source_text(read.written) for name, read in found.items()}
    build = partial(OwnLearner, learner=learner, data=data, measures=measures)
    return Subject(type(learner).__name__, OwnLearner.options, build)
