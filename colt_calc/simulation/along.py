"""A learning curve: the same simulation at each of some sample sizes."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from colt_calc.calculator.solve import solve
from colt_calc.errors import ColtError, InputError, LimitError, quoted
from colt_calc.registry.model import Registry
from colt_calc.rows.span import Positions, Span
from colt_calc.simulation import budget
from colt_calc.simulation.backends import worker_count
from colt_calc.simulation.claims import RateClaim
from colt_calc.simulation.experiment import ERROR, UNSEEN
from colt_calc.simulation.options import SIZE
from colt_calc.simulation.plan import Plan, Subject, plan
from colt_calc.simulation.result import Simulation
from colt_calc.simulation.run import outcome, running
from colt_calc.simulation.trials import Progress, Tallies

_MOST_SIZES = 1000
_SECONDS_A_SIZE = 0.4


class Step(NamedTuple):
    result: Simulation
    error_name: str | None  # the measure that is an error, if any is
    mean_error: float | None
    bound_eps: float | None  # the error that the bound allows at this size
    baseline: str  # such as "best + ", where the bound is on an excess


class Curve(NamedTuple):
    steps: list[Step]
    log: bool
    interrupted: bool = False


def learning_curve(
    registry: Registry,
    learner: str | Subject,
    options: Mapping[str, object],
    span: Span,
    *,
    bound: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Curve:
    """Ctrl-C ends the curve after the sizes that were finished, if there are any."""
    sizes = _sizes(span, options)
    first = plan(registry, learner, {**options, "m": sizes[0]}, bound)
    # Where m is an input of the bound, each size has a bound of its own.
    is_steady = first.fitted is None or "m" not in first.fitted.inputs
    plans = [
        first._replace(m=m) if is_steady else plan(registry, learner, {**options, "m": m}, bound)
        for m in sizes
    ]
    jobs = worker_count(jobs, scheduler)
    for planned in plans:
        budget.check_memory(planned.experiment.cost(planned.setup), jobs)
    counts = [planned.trial_count(_SECONDS_A_SIZE) for planned in plans]
    steps = []
    try:
        with running(first, jobs, scheduler, progress) as runner:
            for planned, trials in zip(plans, counts, strict=True):
                own = runner._replace(experiment=planned.experiment)
                last = deque(planned.totals(own, trials, probe=True), maxlen=1)
                steps.append(_step(planned, last[0] if last else {}))
    except KeyboardInterrupt:
        if not steps:
            raise
        return Curve(steps, span.log, interrupted=True)
    return Curve(steps, span.log)


def span_of(
    over: str | None, start: object, stop: object, points: int | None, *, log: bool, find_m: bool
) -> Span | None:
    """Put the options of a learning curve together, if one is asked for."""
    if over is None:
        if log or (start, stop, points) != (None, None, None):
            raise InputError("--from, --to, --points and --log are for a curve", "Add --over m")
        return None
    if start is None or stop is None:
        raise InputError("A curve needs its first and last size", "Add --from 10 --to 1000")
    if find_m:
        raise InputError("--find-m chooses its own sizes", "Leave out --over, or --find-m")
    return Span(over, str(start), str(stop), points, log)


def _sizes(span: Span, options: Mapping[str, object]) -> list[int]:
    spellings = SIZE.parameter.spellings
    if span.over not in spellings:
        raise InputError(f"A learning curve cannot run over {quoted(span.over)}", "Use --over m")
    if any(options.get(name) is not None for name in spellings):
        raise InputError("m is swept, so it cannot have one value too", "Leave out --m")
    if span.points is not None and not 1 <= span.points <= _MOST_SIZES:
        raise LimitError(f"--points must be from 1 to {_MOST_SIZES}", "")
    sizes = list(map(int, Positions(span, SIZE.parameter)))
    if max(sizes) > 10**30:
        raise LimitError("m is too large to simulate", "Keep it at most 1e30")
    return sizes


def _step(planned: Plan, tallies: Tallies) -> Step:
    result, claim = outcome(planned, tallies), planned.claims()[0]
    is_error = isinstance(claim, RateClaim) and claim.threshold == result.options.get("eps", -1)
    name = ERROR if ERROR in tallies else claim.measure if is_error else None
    name = UNSEEN if result.held_back else name
    mean = tallies[name].mean if name and name in tallies else None
    if name is None or (eps := _allowed(planned)) is None:
        return Step(result, name, mean, None, "")
    base, words = planned.experiment.baseline(planned.setup, tallies)
    return Step(result, name, mean, base + eps, words)


def _allowed(planned: Plan) -> float | None:
    """Solve the bound for eps, if it is in force at its own size."""
    bound = planned.fitted
    if bound is None or bound.quantity != "m" or "eps" not in bound.inputs:
        return None
    if planned._replace(m=bound.value - bound.necessary).claims()[0].void:
        return None
    inputs = {name: value for name, value in bound.inputs.items() if name != "eps"}
    with suppress(ColtError):
        return float(solve(bound.registry, bound.entry, inputs | {"m": planned.m}, "eps").value)
    return None
