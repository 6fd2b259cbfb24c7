"""Figure 8 learns a monotone DNF formula of `--t` random terms, each of `--width` attributes.

The teacher sets every bit that it can in a counterexample, since each costs a membership query. One
run that goes over either limit on queries, or ends with other terms than the target's, refutes the
bound. With `--bound equivalence-to-pac`, which `--eps`, `--delta` and `--m` also select, each
equivalence query is a search through fresh uniform examples, and a trial fails when the true error
is above eps. That error is counted on all 2^n instances, so n is at most 24 there. `--m` is the
size of the first search, and later ones grow as the bound does.
"""

from collections.abc import Mapping, Sequence
from math import comb

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.monotone_dnf import learn_monotone_dnf, satisfies
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Claim, LimitClaim, Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Fact, Setup
from colt_calc.simulation.options import ATTRIBUTES, DELTA, EPS, WIDTH, by_default
from colt_calc.simulation.pac import ERROR, PacExperiment, RoundSizes
from colt_calc.simulation.tally import Tally

MEMBERSHIP, EQUIVALENCE = "membership queries", "equivalence queries"
WRONG_TERMS, EXAMPLES, POSITIVES = "wrong terms", "examples", "positive instances"
_LARGEST_N = 10_000
_LARGEST_SAMPLED_N = 24


class Teacher:
    """Answers queries about a target, and counts them."""

    def __init__(self, n: int, target: Sequence[int], rng: np.random.Generator) -> None:
        self._n, self._target, self._rng = n, target, rng
        self.membership_queries = self.equivalence_queries = self.examples = 0

    def member(self, instance: int) -> bool:
        self.membership_queries += 1
        return satisfies(instance, self._target)

    def counterexample(self, hypothesis: Sequence[int]) -> int | None:
        """Answer exactly, with an instance that has no room for another 1: each costs a query."""
        self.equivalence_queries += 1
        # Two monotone formulas that differ do so on the least instance of one of their terms.
        for terms, other in ((self._target, hypothesis), (hypothesis, self._target)):
            for instance in terms:
                if not satisfies(instance, other):
                    for i in self._rng.permutation(self._n).tolist():
                        if not satisfies(instance | 1 << i, other):
                            instance |= 1 << i
                    return instance
        return None

    def sampled_counterexample(self, hypothesis: Sequence[int], m: int) -> int | None:
        """Answer by searching m uniform examples."""
        self.equivalence_queries += 1
        self.examples += m
        instances: list[int] = self._rng.integers(1 << self._n, size=m).tolist()
        wrong = (x for x in instances if satisfies(x, hypothesis) != satisfies(x, self._target))
        return next(wrong, None)


class MonotoneDnf(PacExperiment):
    summary = "Membership and equivalence queries identify a monotone DNF formula."
    options = (
        ATTRIBUTES._replace(default="12"),
        Option("t", "terms in the target", "integer", default="5"),
        # The k of k-DNF.
        by_default(WIDTH, "3, or n/2 if that is less")._replace(aliases=["k"]),
        EPS,
        DELTA,
    )
    bounds = ("monotone-dnf", "equivalence-to-pac")
    learner_ids = (*ANY_LEARNER, "equivalence-queries", "monotone-dnf")
    quantities = ("queries", "m")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        self.t: int = values["t"]
        self.width: int = values["width"] or max(min(3, self.n // 2), 1)
        self._searches = RoundSizes()
        if self.n > _LARGEST_N:
            raise LimitError("n is too large to simulate", f"Keep --n at most {_LARGEST_N}")
        if self.width > self.n:
            raise InputError(
                f"A term cannot have {self.width} out of {self.n} attributes",
                "Lower --width or raise --n",
            )
        if self.t > (terms := comb(self.n, self.width)):
            raise InputError(
                f"{self.n} attributes have only {terms} different terms of size {self.width}",
                "Lower --t, raise --n, or bring --width nearer to n/2",
            )

    def default_bound(self) -> str:
        return self.bounds[bool(self.settings.given & {"eps", "delta", "m"})]

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"n": self.n, "t": self.t, "i": 1, "eps": self.eps, "delta": self.delta}

    def claims(self, setup: Setup) -> Sequence[Claim]:
        bound = setup.bound
        rounds = int(bound.answer.reports.get("equivalence", self.t + 1))
        if not _samples(setup):
            limits = {MEMBERSHIP: bound.value, EQUIVALENCE: rounds, WRONG_TERMS: 0}
            return [LimitClaim(measure, limit) for measure, limit in limits.items()]
        return [
            self.error_claim(),
            LimitClaim(MEMBERSHIP, int(bound.other("monotone-dnf", n=self.n, t=self.t))),
            LimitClaim(EQUIVALENCE, rounds),
        ]

    def cost(self, setup: Setup) -> Cost:
        n, t = self.n, self.t
        evaluation = 6e-7 + t * (5e-8 + n * 5e-11)
        seconds = t * (2e-5 + (2 * n + t) * evaluation)
        memory = t * (200 + n) + 50 * n
        if not _samples(setup):
            return Cost(seconds, 200, memory)
        if n > _LARGEST_SAMPLED_N:
            raise LimitError(
                "The true error is counted on all 2^n instances",
                f"With {setup.bound.entry.id}, keep --n at most {_LARGEST_SAMPLED_N}",
            )
        last = self._searches.at(setup, t + 1)
        seconds += last * (4 * evaluation + t * 3e-8) + t * (n * 2e-7 + 2**n * 3e-10)
        return Cost(seconds, 200, memory + 50 * last + 2**n)

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        runs = [self._trial(setup, rng) for _ in range(trials)]
        members, rounds, examples, wrong, positives = np.array(runs).T
        outcomes = {MEMBERSHIP: Outcomes(members), EQUIVALENCE: Outcomes(rounds)}
        if not _samples(setup):
            return {**outcomes, WRONG_TERMS: Outcomes(wrong)}
        errors = self.counted_errors(wrong, 2**self.n)
        counts = {EXAMPLES: Outcomes(examples), POSITIVES: Outcomes(positives)}
        return {**outcomes, ERROR: errors, **counts}

    def _trial(self, setup: Setup, rng: np.random.Generator) -> tuple[int, ...]:
        target = self.random_target(rng)
        teacher = Teacher(self.n, target, rng)

        def search(hypothesis: Sequence[int]) -> int | None:
            m = self._searches.at(setup, teacher.equivalence_queries + 1)
            return teacher.sampled_counterexample(hypothesis, m)

        if _samples(setup):
            terms = learn_monotone_dnf(self.n, teacher.member, search)
            truth = truth_table(self.n, target)
            wrong, positives = (truth_table(self.n, terms) ^ truth).bit_count(), truth.bit_count()
        else:
            terms = learn_monotone_dnf(self.n, teacher.member, teacher.counterexample)
            # No term contains another, so the target has only this one shortest form.
            wrong, positives = len(set(terms) ^ set(target)), 0
        queries = teacher.membership_queries, teacher.equivalence_queries
        return *queries, teacher.examples, wrong, positives

    def random_target(self, rng: np.random.Generator) -> list[int]:
        terms: dict[int, None] = {}
        while len(terms) < self.t:
            terms[sum(1 << i for i in rng.permutation(self.n)[: self.width].tolist())] = None
        return list(terms)

    def describe(self, setup: Setup) -> str:
        teacher = "exact equivalence queries"
        if _samples(setup):
            teacher = f"equivalence queries replaced by uniform samples, the first of {setup.m}"
        return (
            f"Learn-Monotone-DNF on random {self.t}-term targets, with {self.width} out of "
            f"{self.n} attributes in a term, and {teacher}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        facts = [Fact("width", self.width)]
        if _samples(setup):
            mean = tallies[EXAMPLES].mean
            facts.append(Fact("mean_examples", mean, "Examples", f"{mean:.0f} a run on average"))
        return facts

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if not _samples(setup):
            return ()
        # The learner finds only terms of the target, so it errs only on positives.
        mass = tallies[POSITIVES].greatest / 2**self.n
        if mass > self.eps:
            return ()
        return [
            f"The largest target drawn has a mass of {mass:.3g}, which is not above eps, so the "
            "learner cannot fail and this run checks nothing. Lower --width or --eps."
        ]


def _samples(setup: Setup) -> bool:
    return setup.bound.quantity == "m"


def truth_table(n: int, terms: Sequence[int]) -> int:
    """Return the number whose bit x says whether instance x satisfies the formula."""
    table = 0
    for term in terms:
        covered = 1 << term
        for i in range(n):
            if not term >> i & 1:
                covered |= covered << (1 << i)
        table |= covered
    return table


EXPERIMENT = MonotoneDnf
