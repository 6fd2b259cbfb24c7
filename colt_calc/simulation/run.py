"""One simulation from start to finish: check everything, run the trials, judge them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from colt_calc.errors import InputError, LimitError
from colt_calc.registry.model import Registry
from colt_calc.simulation import budget, unseen
from colt_calc.simulation.backends import backend, worker_count
from colt_calc.simulation.claims import RateClaim, goal_of
from colt_calc.simulation.curve import LearningCurve, onset
from colt_calc.simulation.experiment import UNSEEN
from colt_calc.simulation.fit import assumptions
from colt_calc.simulation.plan import Plan, Subject, plan
from colt_calc.simulation.result import Interrupted, Simulation, known_sizes, promised_curve
from colt_calc.simulation.tally import Tally
from colt_calc.simulation.trials import Progress, Runner, Tallies
from colt_calc.simulation.verdict import judge


def simulate(
    registry: Registry,
    learner: str | Subject,
    options: Mapping[str, object],
    *,
    bound: str | None = None,
    find_m: bool = False,
    curve: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Run a learner against a bound. `options` holds the experiment's own, m, trials and seed.

    `curve` also measures the failure rate at other sample sizes, where there is one to vary.
    Ctrl-C raises Interrupted, which carries the result so far.
    """
    planned = plan(registry, learner, options, bound)
    experiment, setup, fitted = planned.experiment, planned.setup, planned.fitted
    settings = experiment.settings
    jobs = worker_count(jobs, scheduler)
    budget.check_memory(experiment.cost(setup), jobs)
    claims = planned.claims()
    goal = goal_of(claims)
    main = goal if isinstance(goal, RateClaim) and planned.m is not None else None
    if find_m and main is None:
        raise InputError(
            f"--find-m measures a sample size, and {planned.name} against {setup.bound.entry.id} "
            "has none to vary",
            "Leave it out",
        )
    trials = planned.trial_count(budget.RUN_SECONDS)
    tallies: Tallies = {}
    learning = None
    try:
        with running(planned, jobs, scheduler, progress) as runner:
            for totals in planned.totals(runner, trials):
                tallies = totals
            result = replace(outcome(planned, tallies), find_m=find_m)
            is_default = settings.given.isdisjoint({"m", "trials"})
            if main is None or not (find_m or curve or is_default):
                return result
            if table := experiment.held_back:
                effort = unseen.SEARCH if find_m or curve else unseen.GLANCE
                need = unseen.search(runner, setup, table, effort, result.unseen)
                return replace(result, need=need)
            # No smaller size is enough if this one is not. An error may rise with m.
            is_met = result.goal.tally.failures <= main.rate * trials
            past = setup.m if experiment.table and not is_met else 0
            if not (find_m or curve):
                found = onset(runner, setup, main)
                is_belied = result.is_trivial or 0 < (found.m or 0) <= past
                return result if is_belied else replace(result, onset=found)
            learning = LearningCurve(runner, setup, main, settings.values["trials"])
            learning.climb(past)
            # A bound on something else says nothing of the sizes that are measured.
            fitted = fitted if main is claims[0] else None
            if find_m and not result.is_trivial:
                sizes = known_sizes(experiment, fitted) if fitted else ()
                result = replace(result, measured=learning.least_m(), known_sizes=sizes)
        floor = min([float(main.rate), *(point.rate for point in learning.points if point.rate)])
        promised = promised_curve(fitted, main, floor / 2) if fitted else ()
        return replace(result, curve=learning.points, promised_curve=promised)
    except KeyboardInterrupt:
        points = learning.points if learning else ()
        so_far = replace(outcome(planned, tallies), interrupted=True, curve=points)
        raise Interrupted(so_far) from None


@contextmanager
def running(
    planned: Plan, jobs: int, scheduler: str | None, progress: Progress | None
) -> Iterator[Runner]:
    experiment = planned.experiment
    try:
        with backend(jobs, scheduler) as mapper:
            yield Runner(experiment, experiment.settings.values["seed"], mapper, progress)
    except MemoryError:
        raise LimitError(
            "The simulation ran out of memory", "Choose a smaller problem or a smaller --m"
        ) from None


def outcome(planned: Plan, tallies: Tallies) -> Simulation:
    experiment, setup, fitted = planned.experiment, planned.setup, planned.fitted
    settings = experiment.settings
    is_known = bool(tallies or experiment.table)
    files = (option.name for option in experiment.options if option.type == "file")
    held = {name for name in files if not isinstance(settings.values[name], Path)}  # in memory
    own = [option.name for option in experiment.options]
    return Simulation(
        learner=planned.name,
        description=experiment.describe(setup),
        scope=experiment.scope,
        bound=fitted,
        options={name: None if name in held else settings.values[name] for name in own},
        defaulted=frozenset(own) - settings.given,
        class_spec=experiment.class_spec,
        m=planned.m,
        seed=settings.values["seed"],
        deterministic=experiment.deterministic,
        findings=[judge(c, tallies.get(c.measure, Tally())) for c in planned.claims()],
        facts=experiment.facts(setup, tallies) if is_known else (),
        warnings=[
            *(fitted.answer.warnings if fitted else ()),
            *(experiment.warnings(setup, tallies) if is_known else ()),
        ],
        notes=[*experiment.notes, *(assumptions(fitted.entry, experiment) if fitted else ())],
        table=experiment.table,
        unseen=tallies.get(UNSEEN),
    )
