"""AdaBoost (Figure 9) boosts decision stumps on m uniform points of the unit cube, labeled by a
majority vote of k stumps. Under any weighting one of those k has an edge of 1/(2k), so the round
limit is claimed for a `--gamma` up to that, and is `no-claim` above it. A run goes through all the
rounds of the limit, and its measure is the round from which the training error stays at most eps.
In every round the training error must also be at most the product of 2 sqrt(e_t (1 - e_t)) so far,
where e_t is the weighted error of round t. A perfect stump ends the run, as `--k 1` shows. Nothing
is claimed about the true error.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, log, sqrt

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.adaboost import StumpLearner, adaboost
from colt_calc.registry.model import Entry
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, LimitClaim, Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Experiment, Fact, Setup
from colt_calc.simulation.options import ATTRIBUTES, EPS, by_default
from colt_calc.simulation.pac import run_cost
from colt_calc.simulation.tally import Tally

ROUNDS, RATIO, EDGE = "rounds", "training error / product bound", "least edge"
_EXAMPLES = 200


class AdaBoost(Experiment):
    summary = "AdaBoost drives down the training error of decision stumps."
    options = (
        by_default(ATTRIBUTES, "10, or k if that is more"),
        Option(
            "k",
            "stumps that vote in the target, an odd number (by default 5, or the most that leave "
            "an edge of gamma)",
            "integer",
        ),
        Option("gamma", "edge of each weak hypothesis (by default 1/(2k))", "real", "(0, 0.5]"),
        EPS._replace(meaning="training error allowed"),
    )
    bounds = ("adaboost",)
    learner_ids = (*ANY_LEARNER, "adaboost")
    quantities = (ROUNDS,)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        most = int(1 / (2 * values["gamma"])) if values["gamma"] else 5
        most = min(most, values["n"] or most)
        self.k: int = values["k"] or (most - 1) | 1
        self.n: int = values["n"] or max(10, self.k)
        self.eps: Fraction = values["eps"]
        # The voters lead by at least 1 on every example, so on average each leads by 1/k.
        self.sure_edge = Fraction(1, 2 * self.k)
        self.gamma: Fraction = values["gamma"] or self.sure_edge
        if self.k % 2 == 0:
            raise InputError(f"A vote of {self.k} stumps can tie", "Give an odd --k")
        if self.k > self.n:
            raise InputError(
                f"The target's {self.k} stumps need an attribute each, and there are {self.n}",
                "Lower --k or raise --n",
            )

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"gamma": self.gamma, "eps": self.eps, "m": self.settings.values["m"] or _EXAMPLES}

    def sample_size(self, bound: Bound) -> int:
        return _EXAMPLES

    def claims(self, setup: Setup) -> Sequence[Claim]:
        void = None
        if self.gamma > self.sure_edge:
            void = (
                f"Stumps are sure of an edge of only {number_text(self.sure_edge)} on this target, "
                f"and gamma is {number_text(self.gamma)}. Lower --gamma or --k."
            )
        return [LimitClaim(ROUNDS, setup.bound.value, void=void), LimitClaim(RATIO, Fraction(1))]

    def _horizon(self, setup: Setup) -> int:
        """Go on past too low a limit, to report how many rounds were really needed."""
        return max(setup.bound.value, ceil(-log(self.eps) * 2 * self.k**2), 1)

    def cost(self, setup: Setup) -> Cost:
        cells, rounds = setup.m * self.n, 1 if self.k == 1 else self._horizon(setup)
        seconds = rounds * (3.5e-5 + cells * 9e-9 + setup.m * 1e-8) + cells * 6e-8 + 5e-5
        fix = "Lower --m, --n or --k, or raise --gamma"
        return run_cost(seconds, 72 * cells + 64 * setup.m, fix)

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        runs = np.array([self._boost(setup, rng) for _ in range(trials)])
        return dict(zip((ROUNDS, RATIO, EDGE), map(Outcomes, runs.T), strict=True))

    def _boost(self, setup: Setup, rng: np.random.Generator) -> tuple[int, float, float]:
        m = setup.m
        instances = rng.random((m, self.n))
        labels = 2 * (instances[:, : self.k] > 0.5).sum(axis=1) > self.k
        rounds = adaboost(instances, labels, StumpLearner(instances, labels), self._horizon(setup))
        votes, tolerated = np.zeros(m), int(self.eps * m)
        wrong, needed, product, ratio, edge = m, 1, 1.0, 0.0, 0.5
        for number, latest in enumerate(rounds, start=1):
            votes += latest.vote(instances)
            wrong = int(np.count_nonzero((votes > 0) != labels))
            product *= 2 * sqrt(latest.error * (1 - latest.error))
            edge = min(edge, 0.5 - latest.error)
            if wrong:
                ratio = max(ratio, wrong / m / product)
            if wrong > tolerated:
                needed = number + 1
        # A run that gives up early has not reached eps by any round.
        return needed if wrong <= tolerated else self._horizon(setup) + 1, ratio, edge

    def describe(self, setup: Setup) -> str:
        return (
            f"AdaBoost with stumps on {setup.m} uniform examples of {self.n} attributes, "
            f"labeled by a majority of {self.k} of them."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        least = tallies[EDGE].least
        text = f"{least:.3g} in the worst round; at least {number_text(self.sure_edge)} is certain"
        return [Fact("k", self.k), Fact("least_edge", least, "Edge", text)]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if self.eps >= Fraction(1, 2):
            return [
                "A constant hypothesis has a training error of at most 1/2, so it would pass and "
                "this run checks little. Lower --eps."
            ]
        if tallies[EDGE].least == 1 / 2:
            return [
                "One stump labels each whole sample, so there is nothing to boost and this run "
                "checks nothing. Raise --k or --m."
            ]
        return ()


EXPERIMENT = AdaBoost
