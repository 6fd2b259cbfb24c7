"""One sample answers Q statistical queries, each the error of a hypothesis fixed beforehand.

A trial fails when any answer breaks its contract, which is judged in rationals. An additive answer
must be within tau. A relative answer must be within a share mu of the truth, and may be "bottom"
only if the truth is below theta. The true errors lie where the contract is hardest to keep: at 1/2
for additive queries, and around theta and the cut for "bottom" for relative ones. The measure is
the worst answer's miss as a share of what it is allowed, so above 1 is a failure.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.sq_oracle import Counts, estimate, relative_answer
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Claim, Outcomes, RateClaim
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Experiment, Fact, Setup
from colt_calc.simulation.options import DELTA, ETA, by_default
from colt_calc.simulation.tally import Tally

MISS = "worst miss"
_USUAL_ETA = Fraction(1, 5)
# The domain has at least this many points, and a mass of theta at least a tenth as many.
_POINTS = 200
_REMEMBERED_MISSES = 2**17


class Contract(NamedTuple):
    """How queries are answered, and what an answer owes."""

    eta: Fraction  # the noise rate that the estimate undoes
    tolerance: Fraction  # tau, or mu
    theta: Fraction | None = None  # None for additive queries
    cut: Fraction = Fraction(0)  # a relative estimate below this becomes "bottom"

    def miss(self, truth: Fraction, counts: Counts) -> Fraction:
        """Return how far off the answer is. It is valid up to and including 1."""
        value = Fraction(estimate(counts, self.eta))
        if self.theta is None:
            return abs(value - truth) / self.tolerance
        if relative_answer(value, self.cut) is not None:
            return abs(value - truth) / (self.tolerance * truth)
        return Fraction(0) if truth < self.theta else (truth - value) / (truth - self.cut)


class StatisticalQueries(Experiment):
    summary = "A sample answers statistical queries, with or without label noise."
    options = (
        Option("Q", "number of queries", "integer", default="100"),
        Option("mu", "relative error allowed", "real", "(0, 1)", "0.5"),
        Option("theta", 'chance below which a query may get "bottom"', "real", "(0, 1]", "0.1"),
        Option("tau", "additive error allowed; selects sq-additive", "real", "(0, 1)", "0.05"),
        by_default(
            ETA._replace(meaning=f"{ETA.meaning}, which is known; selects sq-noise"),
            "0.2 if the bound allows noise, and otherwise 0",
        ),
        DELTA,
    )
    bounds = ("sq", "sq-noise", "sq-additive")
    learner_ids = (*ANY_LEARNER, "sq")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.queries: int = values["Q"]
        self.mu: Fraction = values["mu"]
        self.theta: Fraction = values["theta"]
        self.tau: Fraction = values["tau"]
        self.delta: Fraction = values["delta"]
        self.points = _POINTS * ceil(1 / (10 * self.theta))
        self._misses: dict[tuple[str, int, int, int], tuple[float, bool]] = {}
        if "tau" in settings.given and settings.given & {"mu", "theta"}:
            raise InputError(
                "--tau is for additive queries, and --mu and --theta are for relative ones",
                "Give one kind",
            )

    def default_bound(self) -> str:
        if "tau" in self.settings.given:
            return "sq-additive"
        return "sq-noise" if self.settings.values["eta"] else "sq"

    def _eta(self, entry: Entry) -> Fraction:
        given: Fraction | None = self.settings.values["eta"]
        if given is not None:
            return given
        return _USUAL_ETA if "eta" in entry.parameters else Fraction(0)

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        tolerances = {"mu": self.mu, "theta": self.theta, "tau": self.tau}
        return {"Q": self.queries, **tolerances, "eta": self._eta(entry), "delta": self.delta}

    def contract(self, entry: Entry) -> Contract:
        """The entry's parameters tell which contract it is about."""
        additive, noisy = "tau" in entry.parameters, "eta" in entry.parameters
        if unused := self.settings.given & ({"mu", "theta"} if additive else {"tau"}):
            name = min(unused)
            raise InputError(f"{entry.id} has no {name}", f"Leave out --{name}, or change --bound")
        eta = self._eta(entry) if noisy else Fraction(0)
        if additive:
            return Contract(eta, self.tau)
        margin = self.mu / (1 + 2 * self.mu) if noisy else self.mu
        return Contract(eta, self.mu, self.theta, (1 - margin) * self.theta)

    def wrong_points(self, contract: Contract) -> tuple[int, ...]:
        """Return how many points the hypotheses get wrong. They take these numbers in turn."""
        if contract.theta is None:
            return (self.points // 2,)
        theta, cut = contract.theta * self.points, contract.cut * self.points
        sizes = ceil(theta), floor(cut / (1 + self.mu)), floor(cut), ceil(2 * theta)
        return tuple(min(max(size, 1), self.points) for size in sizes)

    def claims(self, setup: Setup) -> Sequence[Claim]:
        entry, void = setup.bound.entry, None
        if self._eta(entry) != self.contract(entry).eta:
            void = f"{entry.id} is about examples without noise. sq-noise allows for it."
        return [RateClaim(MISS, "an invalid answer", self.delta, Fraction(1), void=void)]

    def cost(self, setup: Setup) -> Cost:
        cells = 2 * self.points
        per_example = 2.5e-8 if self._eta(setup.bound.entry) else 1e-8
        return Cost(
            seconds=setup.m * per_example + self.queries * (cells * 1e-10 + 8e-8) + 2e-5,
            memory=16 * cells + 48 * self.queries,
            shared_memory=30 * setup.m + 12 * cells * self.queries + 300 * _REMEMBERED_MISSES,
        )

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        entry, m = setup.bound.entry, setup.m
        contract, eta = self.contract(entry), float(self._eta(entry))
        sizes = self.wrong_points(contract)
        tables = query_tables(self.points, self.queries, sizes)
        hits = count_hits([self._cell_counts(rng, m, eta) for _ in range(trials)], tables)
        worst, failed = np.zeros(trials), np.zeros(trials, np.bool_)
        for turn, size in enumerate(sizes[: self.queries]):
            alike = hits[:, turn :: len(sizes)]
            distinct, which = np.unique(alike, return_inverse=True)
            judged = [self._judge(entry, contract, m, size, count) for count in distinct.tolist()]
            miss, invalid = np.array(judged).T[:, which.reshape(alike.shape)].max(axis=2)
            worst, failed = np.maximum(worst, miss), failed | (invalid > 0)
        return {MISS: Outcomes(worst, failed)}

    def _cell_counts(self, rng: np.random.Generator, m: int, eta: float) -> NDArray[np.intp]:
        """Draw a sample, and count each (point, label). The odd points are the positive ones."""
        points = rng.integers(self.points, size=m)
        labels = points & 1
        if eta:
            labels ^= rng.random(m) < eta
        return np.bincount(2 * points + labels, minlength=2 * self.points)

    def _judge(
        self, entry: Entry, contract: Contract, m: int, size: int, hits: int
    ) -> tuple[float, bool]:
        """Rationals are slow, but the same counts come up again and again."""
        key = entry.id, m, size, hits
        if key not in self._misses:
            if len(self._misses) >= _REMEMBERED_MISSES:
                self._misses.clear()
            # A hypothesis disagrees with exactly one of the two labels.
            miss = contract.miss(Fraction(size, self.points), Counts(m, hits, m - hits))
            self._misses[key] = float(miss), miss > 1
        return self._misses[key]

    def describe(self, setup: Setup) -> str:
        entry = setup.bound.entry
        eta = self._eta(entry)
        noise = f"labels flipped at rate {number_text(eta)}" if eta else "no noise"
        terms = f"relative error {number_text(self.mu)} and threshold {number_text(self.theta)}"
        if self.contract(entry).theta is None:
            terms = f"additive error {number_text(self.tau)}"
        return (
            f"Samples of {setup.m} from {self.points} uniform points, with {noise}, answer "
            f"{self.queries} {'query' if self.queries == 1 else 'queries'} at {terms}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        sizes = self.wrong_points(self.contract(setup.bound.entry))[: self.queries]
        truths = sorted({size / self.points for size in sizes})
        text = ", ".join(f"{truth:.3g}" for truth in truths)
        return [Fact("true_answers", truths, "True answers", text)]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        entry, m = setup.bound.entry, setup.m
        contract = self.contract(entry)
        for size in self.wrong_points(contract)[: self.queries]:
            # An answer is at its worst when no example satisfies the query, or every one does.
            is_certain = size == self.points and not self._eta(entry)
            extremes = (m,) if is_certain else (0, m)
            if any(self._judge(entry, contract, m, size, hits)[1] for hits in extremes):
                return ()
        fix = "--theta" if contract.theta else "--tau"
        return [
            "Every possible sample gives valid answers, so no trial can fail and this run checks "
            f"nothing. Lower {fix}."
        ]


@lru_cache(maxsize=1)
def query_tables(points: int, queries: int, sizes: tuple[int, ...]) -> NDArray[np.float64]:
    """Tabulate "hypothesis q disagrees with the label", by [q, 2 * point + label]."""
    # The queries are part of the problem: the same in every trial, whatever the seed.
    rng = np.random.default_rng(0)
    tables = np.empty((queries, points, 2))
    for q, table in enumerate(tables):
        hypothesis = np.arange(points) % 2 == 1
        hypothesis[rng.choice(points, sizes[q % len(sizes)], replace=False)] ^= True
        table[:, 0], table[:, 1] = hypothesis, ~hypothesis
    return tables.reshape(queries, -1)


def count_hits(
    cell_counts: Sequence[NDArray[np.intp]], tables: NDArray[np.float64]
) -> NDArray[np.int64]:
    """Count the examples that satisfy each query, by [sample, query]. Floats hold these exactly."""
    return (np.array(cell_counts, np.float64) @ tables.T).astype(np.int64)


EXPERIMENT = StatisticalQueries
