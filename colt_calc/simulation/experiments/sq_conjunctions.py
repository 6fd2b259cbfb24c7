"""A statistical query learner finds the conjunction of the first k attributes from noisy labels.

It asks how often each of the 2n literals is false on a positive example, and keeps those whose
answer is at most eps/(2n), which is also the tau of the bound (n counts as at least 2). A trial
fails when the exact true error is above eps. With `--eta-max` the learner knows only a bound on the
noise rate: it tries a grid of rates, and keeps the hypothesis that disagrees least with a second
sample, sized by `noise`. Half of eps and of delta go to that choice and half of the tolerance to
the grid, so m is over 16 times as large.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.sq_conjunctions import (
    Conjunction,
    PackedSample,
    sq_conjunction,
    sq_conjunction_any_rate,
)
from colt_calc.learners.sq_oracle import SampleOracle
from colt_calc.registry.model import Entry
from colt_calc.simulation.bits import WORD, draws_per_word, random_words, word_count
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Fact, Setup
from colt_calc.simulation.options import (
    ATTRIBUTES,
    CHANCE,
    DELTA,
    EPS,
    ETA,
    LITERALS,
    by_default,
    check_literals,
)
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally

QUERIES = "queries"
# The exact error is a fraction with about n digits.
_LARGEST_N = 10_000


class SqConjunctions(PacExperiment):
    summary = "A statistical query learner finds a conjunction under label noise."
    options = (
        ATTRIBUTES._replace(default="5"),
        by_default(LITERALS, "2, or n if that is less"),
        CHANCE,
        ETA,
        Option("eta-max", "tell the learner only that eta is at most this", "real", "[0, 0.5)"),
        EPS,
        DELTA,
    )
    bounds = ("sq-additive",)
    learner_ids = (*ANY_LEARNER, "sq")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        self.k: int = min(2, self.n) if values["k"] is None else values["k"]
        self.p: Fraction = values["p"]
        self.eta: Fraction = values["eta"]
        self.eta_max: Fraction | None = values["eta-max"]
        self.class_spec = f"conjunctions:n={self.n}"
        self._second_size = 0
        if self.n > _LARGEST_N:
            raise LimitError("n is too large to simulate", f"Keep --n at most {_LARGEST_N}")
        check_literals(self.k, self.n)
        if self.eta_max is not None and self.eta > self.eta_max:
            raise InputError(
                f"The noise rate, {number_text(self.eta)}, is above its bound",
                "Lower --eta or raise --eta-max",
            )
        # A literal that is kept loses at most twice the tolerance in positives. Either at most n
        # are kept, or two contradict each other, and those two alone lose every positive.
        self.tolerance = self.eps / (2 * max(self.n, 2))
        self.guesses = 1
        if self.eta_max is not None:
            self.tolerance /= 2
            # A rate wrong by g shifts an answer by at most g/(1 - 2 eta_max), and g is half a step.
            self.guesses += ceil(self.eta_max / (self.tolerance * (1 - 2 * self.eta_max)))

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        if self.eta_max is None:
            tau, eta, delta = self.tolerance, self.eta, self.delta
        else:
            tau, eta, delta = self.tolerance / 2, self.eta_max, self.delta / 2
        # Only the guess nearest to the true rate needs valid answers.
        return {"Q": 2 * self.n, "tau": tau, "eta": eta, "delta": delta}

    def second_size(self, bound: Bound) -> int:
        """Return the size of the sample that chooses between the guesses."""
        if self.eta_max is not None and not self._second_size:
            halves = {"eps": self.eps / 2, "delta": self.delta / 2}
            size = bound.other("noise", H=self.guesses, eta=self.eta_max, **halves)
            self._second_size = int(size)
        return self._second_size

    def cost(self, setup: Setup) -> Cost:
        second = self.second_size(setup.bound)
        words = (setup.m + second) / WORD
        draws = self.n * draws_per_word(self.p) + draws_per_word(self.eta)
        per_sample = 1.5e-4 + self.n * 2e-5
        seconds = words * (draws * 4e-9 + self.n * 5e-9) + per_sample * (2 if second else 1)
        return Cost(
            seconds + self.guesses * self.n * 5e-6,
            memory=200,
            shared_memory=words * (40 * self.n + 64) + 200 * self.guesses + 1000 * self.n,
        )

    def draw(self, rng: np.random.Generator, m: int) -> PackedSample:
        words = word_count(m)
        instances = random_words(rng, (self.n, words), self.p)
        labels = np.bitwise_and.reduce(instances[: self.k], axis=0)
        return PackedSample(m, instances, labels ^ random_words(rng, (words,), self.eta))

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        hypotheses, queries = zip(*(self._learn(setup, rng) for _ in range(trials)), strict=True)
        exact = {hypothesis: self.true_error(hypothesis) for hypothesis in set(hypotheses)}
        errors = [exact[hypothesis] for hypothesis in hypotheses]
        failed = np.array([error > self.eps for error in errors])
        return {
            ERROR: Outcomes(np.array(errors, float), failed),
            QUERIES: Outcomes(np.array(queries)),
        }

    def _learn(self, setup: Setup, rng: np.random.Generator) -> tuple[Conjunction, int]:
        sample, tolerance = self.draw(rng, setup.m), float(self.tolerance)
        if self.eta_max is None:
            oracle = SampleOracle(sample, float(self.eta))
            return sq_conjunction(self.n, oracle, tolerance), oracle.queries
        rates = np.linspace(0, float(self.eta_max), self.guesses).tolist()
        oracles = [SampleOracle(sample, rate) for rate in rates]
        second = self.draw(rng, self.second_size(setup.bound))
        hypothesis = sq_conjunction_any_rate(self.n, oracles, tolerance, second.disagreements)
        return hypothesis, sum(oracle.queries for oracle in oracles)

    def true_error(self, hypothesis: Conjunction) -> Fraction:
        target = frozenset((attribute, True) for attribute in range(self.k))
        return self._mass(hypothesis) + self._mass(target) - 2 * self._mass(hypothesis | target)

    def _mass(self, literals: Conjunction) -> Fraction:
        if len({attribute for attribute, _ in literals}) < len(literals):
            return Fraction(0)
        plain = sum(value for _, value in literals)
        return self.p**plain * (1 - self.p) ** (len(literals) - plain)

    def describe(self, setup: Setup) -> str:
        told = (
            "known" if self.eta_max is None else f"known to be at most {number_text(self.eta_max)}"
        )
        return (
            f"Statistical queries on samples of {setup.m}, over {self.n} attributes true with "
            f"chance {number_text(self.p)}, with a {self.k}-literal target and a noise rate of "
            f"{number_text(self.eta)}, which is {told}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        queries = int(tallies[QUERIES].greatest)
        facts = [
            Fact("k", self.k),
            Fact("target_mass", float(self.p**self.k)),
            Fact("most_queries", queries, "Queries", f"{queries} a run"),
        ]
        if second := self.second_size(setup.bound):
            text = f"{self.guesses}, judged on {second} more examples"
            facts += [Fact("rates_tried", self.guesses, "Rates tried", text)]
            facts += [Fact("second_sample_size", second)]
        return facts

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if (mass := self.p**self.k) > self.eps:
            return ()
        return [
            f"The target's mass, {float(mass):.3g}, is not above eps, so rejecting everything "
            "would pass and this run checks little. Lower --k or --eps."
        ]


EXPERIMENT = SqConjunctions
