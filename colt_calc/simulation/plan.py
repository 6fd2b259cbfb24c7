"""Everything that is settled before the first trial: the experiment, its bound and its claims."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from colt_calc.calculator.settings import Settings, read_settings
from colt_calc.commands import Option
from colt_calc.errors import InputError, LimitError
from colt_calc.registry.model import Registry
from colt_calc.simulation import budget
from colt_calc.simulation.binomial import RISK
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.catalog import find_experiment, standard_name
from colt_calc.simulation.claims import Claim, LimitClaim, RateClaim
from colt_calc.simulation.experiment import Experiment, Setup
from colt_calc.simulation.fit import fit_bound
from colt_calc.simulation.options import RUN_OPTIONS
from colt_calc.simulation.trials import Runner, Tallies

_LARGEST_SIZE = 10**30


class Subject(NamedTuple):
    """What is to be simulated: one of colt's experiments, or a caller's learner."""

    name: str
    options: Sequence[Option]
    build: Callable[[Settings], Experiment]


class Plan(NamedTuple):
    name: str
    experiment: Experiment
    fitted: Bound | None
    m: int | None

    @property
    def setup(self) -> Setup:
        is_unseen = self.fitted is None and self.experiment.held_back is not None
        return Setup(self.fitted, self.m or 0, is_unseen)

    def totals(self, runner: Runner, trials: int, *, probe: bool = False) -> Iterator[Tallies]:
        """Yield the totals so far: of the bound's test, and then also of the unseen rows."""
        setup, table = self.setup, self.experiment.held_back
        tested: Tallies = {}
        if not setup.unseen:
            for tested in runner.totals(setup, self.claims(), trials, probe=probe):
                yield tested
        if table and setup.m <= table.most:
            setup = setup._replace(unseen=True)
            for unseen in runner.totals(setup, self.experiment.claims(setup), trials, probe=probe):
                yield {**unseen, **tested}

    def claims(self) -> list[Claim]:
        return [self._in_force(claim) for claim in self.experiment.claims(self.setup)]

    def _in_force(self, claim: Claim) -> Claim:
        """Void a claim if the bound is for another learner, or says nothing of this size."""
        bound, m = self.fitted, self.m
        if bound is None:
            return claim
        if bound.other_learner:
            if isinstance(claim, LimitClaim) and not (claim.void or bound.entry.replaces):
                claim = claim._replace(misprinted=bound.entry.id in self.experiment.misprinted)
            return claim._replace(void=bound.other_learner)
        if not isinstance(claim, RateClaim) or claim.void or not claim.sized:
            return claim
        if m is None or bound.quantity != "m":
            return claim
        id, size = bound.entry.id, bound.value
        if bound.necessary and m >= size:
            return claim._replace(void=f"{id} speaks only of samples below {size}, and m is {m}.")
        if not bound.necessary and m < size:
            return claim._replace(
                void=f"{id} promises nothing below {size} examples, and m is {m}."
            )
        if not bound.necessary and bound.answer.entry.search == "first" and m != size:
            return claim._replace(
                void=f"{id} speaks only of a sample of exactly {size}, and m is {m}."
            )
        return claim

    def trial_count(self, seconds: float) -> int:
        experiment = self.experiment
        asked: int | None = experiment.settings.values["trials"]
        if experiment.deterministic:
            if asked not in (None, 1):
                raise InputError(
                    "This run has no randomness, so it runs once", "Leave out --trials"
                )
            return 1
        if asked is not None:
            return asked
        cost = experiment.cost(self.setup)
        budget.check_patience(cost)
        rates = (claim.rate for claim in self.claims() if isinstance(claim, RateClaim))
        return budget.trial_count(cost, min(rates, default=None), seconds, RISK)


def plan(
    registry: Registry, learner: str | Subject, options: Mapping[str, object], bound: str | None
) -> Plan:
    if isinstance(learner, str):
        kind = find_experiment(learner)
        learner = Subject(standard_name(learner), kind.options, kind)
    settings = read_settings([*learner.options, *RUN_OPTIONS], options)
    experiment = learner.build(settings)
    fits = []
    for id in experiment.default_bounds() if bound is None else [bound]:
        experiment.aim_at(entry := registry.entry(id))
        fits.append(fit_bound(registry, entry, experiment, learner.name))
    fitted = min(fits, key=lambda fit: fit.answer.value, default=None)
    if fitted is None:
        usual: int | None = experiment.size_without_a_bound()
    elif fitted.answer.value > _LARGEST_SIZE:
        raise LimitError(f"{fitted.entry.id} gives more than 1e30 here", "Choose a smaller problem")
    else:
        usual = experiment.sample_size(fitted)
    if (asked := settings.values["m"]) is not None and usual is None:
        raise InputError(
            f"{learner.name} has no sample size to set with this bound", "Leave out --m or --over"
        )
    return Plan(learner.name, experiment, fitted, usual if asked is None else asked)
