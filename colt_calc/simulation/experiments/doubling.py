"""The doubling wrapper learns a set of k out of n equally likely points, without being told k.

Round i guesses a size of 2^(i-1), keeps that many of the commonest positives from a sample sized by
`finite` at eps/2 and delta/4, and tests the result on fresh examples. A trial fails when the
accepted hypothesis has an exact true error above eps; a second claim is that the wrapper stops by
the first guess that reaches k. `--m` is the size of the first test, and later tests grow as the
bound does. With `--error`, one hypothesis of that error takes one test, and a failure is accepting
an error of eps or more, or rejecting one of at most eps/2. `doubling` and `doubling-exact` cover a
single test, so without `--error` they get `no-claim`.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import log

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.doubling import (
    Hypothesis,
    Sample,
    commonest_positives,
    doubling,
    passes_test,
)
from colt_calc.registry.model import Entry
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, Outcomes, RateClaim
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Fact, Setup
from colt_calc.simulation.options import DELTA, EPS
from colt_calc.simulation.pac import ERROR, PacExperiment, RoundSizes
from colt_calc.simulation.tally import Tally

ROUNDS, EXAMPLES, TEST_ERRORS = "rounds", "examples", "test errors"


class Doubling(PacExperiment):
    summary = "The doubling technique guesses the target's size, and tests each hypothesis."
    options = (
        Option("n", "number of points in the domain", "integer", default="100"),
        # Guesses 4 and 8 then leave errors of 0.11 and 0.07, on either side of eps.
        Option("k", "positive points in the target", "integer", default="15"),
        Option("error", "run only the test, on a hypothesis of this true error", "real", "[0, 1]"),
        EPS,
        DELTA,
    )
    bounds = ("doubling-round", "doubling", "doubling-exact")
    learner_ids = ANY_LEARNER

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        self.k: int = values["k"]
        self.error: Fraction | None = values["error"]
        self.enough_rounds = (self.k - 1).bit_length() + 1
        self._tests = RoundSizes()
        self._training: dict[int, int] = {}
        if self.error is not None and settings.given & {"n", "k"}:
            raise InputError(
                "--error tests one hypothesis, with no target", "Leave out --n and --k"
            )
        if self.k > self.n:
            raise InputError(
                f"A target cannot have {self.k} points out of {self.n}", "Lower --k or raise --n"
            )

    def default_bound(self) -> str:
        return "doubling-round" if self.error is None else "doubling"

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"i": 1, "eps": self.eps, "delta": self.delta}

    def _allowed(self, bound: Bound, m: int) -> int:
        if m == bound.value and "threshold" in bound.answer.reports:
            return int(bound.answer.reports["threshold"])
        return 3 * self.eps.numerator * m // (4 * self.eps.denominator)

    def _training_size(self, bound: Bound, guess: int) -> int:
        guess = min(guess, self.n)
        if guess not in self._training:
            sets = f"{self.n + 1}^{guess}"  # at least the number of sets of that size or less
            size = bound.other("finite", H=sets, eps=self.eps / 2, delta=self.delta / 4)
            self._training[guess] = int(size)
        return self._training[guess]

    def claims(self, setup: Setup) -> Sequence[Claim]:
        void = None
        if self.error is None:
            if "i" not in setup.bound.inputs:
                void = (
                    f"{setup.bound.entry.id} covers one round, and the wrapper may take several. "
                    "Test one with --error, or all with --bound doubling-round."
                )
            late = self.enough_rounds
            return [
                self.error_claim(void),
                RateClaim(ROUNDS, f"{ROUNDS} above {late}", self.delta, Fraction(late), void=void),
            ]
        if self.eps / 2 < self.error < self.eps:
            void = "The test may accept or reject an error between eps/2 and eps."
        # The histogram takes what is above its line for failure, which suits only a rejection.
        rejecting = self.error < self.eps
        line = Fraction(self._allowed(setup.bound, setup.m)) if rejecting else None
        event = f"{'rejecting' if rejecting else 'accepting'} error {number_text(self.error)}"
        return [RateClaim(TEST_ERRORS, event, self.delta, line, void=void)]

    def cost(self, setup: Setup) -> Cost:
        if self.error is not None:
            return Cost(setup.m * 4e-9 + 8e-6, 32, 12 * setup.m)
        rounds = self.enough_rounds
        test = self._tests.at(setup, rounds)
        training = (2**rounds * log(self.n + 1) + rounds * log(4 / self.delta)) * 2 / self.eps
        seconds = (rounds * test + training) * 1e-8 + rounds * (5e-5 + self.n * 2e-8)
        return Cost(seconds, 100, 20 * (test + training) + 40 * self.n)

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        if self.error is not None:
            return {TEST_ERRORS: self._test_alone(setup, rng, trials, self.error)}
        runs = [self._wrapper(setup, rng) for _ in range(trials)]
        wrong, rounds, examples = np.array(runs).T
        return {
            ERROR: self.counted_errors(wrong, self.n),
            ROUNDS: Outcomes(rounds, rounds > self.enough_rounds),
            EXAMPLES: Outcomes(examples),
        }

    def _wrapper(self, setup: Setup, rng: np.random.Generator) -> tuple[int, int, int]:
        """Return the points misclassified, the rounds taken and the examples drawn."""
        target, drawn = np.arange(self.n) < self.k, 0

        def draw(m: int) -> Sample:
            nonlocal drawn
            drawn += m
            points = rng.integers(self.n, size=m, dtype=np.intp)
            return points, target[points]

        def learn(guess: int) -> Hypothesis:
            return commonest_positives(self.n, guess, draw(self._training_size(setup.bound, guess)))

        def accepts(hypothesis: Hypothesis, i: int) -> bool:
            points, labels = draw(self._tests.at(setup, i))
            return passes_test(hypothesis[points], labels, self._allowed(setup.bound, len(points)))

        hypothesis, rounds = doubling(learn, accepts)
        return int(np.count_nonzero(hypothesis != target)), rounds, drawn

    def _test_alone(
        self, setup: Setup, rng: np.random.Generator, trials: int, error: Fraction
    ) -> Outcomes:
        # On the unit interval the target is empty, and the hypothesis is [0, error).
        labels, edge = np.zeros(setup.m, np.bool_), float(error)
        allowed = self._allowed(setup.bound, setup.m)
        errors, accepted = np.empty(trials), np.empty(trials, np.bool_)
        for trial in range(trials):
            predictions = rng.random(setup.m) < edge
            errors[trial] = np.count_nonzero(predictions)
            accepted[trial] = passes_test(predictions, labels, allowed)
        return Outcomes(errors, accepted if error >= self.eps else ~accepted)

    def describe(self, setup: Setup) -> str:
        test = f"{self._allowed(setup.bound, setup.m)} errors on {setup.m} examples"
        if self.error is not None:
            return f"One test that allows {test}, of a hypothesis of error {float(self.error):.6g}."
        return (
            f"Doubling on a target of {self.k} out of {self.n} uniform points, "
            f"with a first test that allows {test}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        facts = [Fact("test_threshold", self._allowed(setup.bound, setup.m))]
        if self.error is None:
            mean = tallies[EXAMPLES].mean
            text = f"{mean:.0f} a run on average, to learn and to test"
            facts.append(Fact("mean_examples", mean, "Examples", text))
        return facts

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if self.error in (0, 1):
            return [
                f"A hypothesis of error {self.error} does the same on every sample, so chance "
                "plays no part and this run checks nothing. Bring --error nearer to eps."
            ]
        if self.error is None and self.k <= self.eps * self.n:
            return [
                "The target's mass is not above eps, so no hypothesis can fail and this run "
                "checks little. Raise --k or lower --eps."
            ]
        return ()


EXPERIMENT = Doubling
