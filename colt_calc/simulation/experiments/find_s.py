"""FIND-S learns the conjunction of the first k attributes, under a product distribution. Against
`find-s-monotone` it starts from the attributes alone, without their negations.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from math import exp, log, log1p, prod
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.errors import InputError
from colt_calc.learners.find_s import find_s_packed
from colt_calc.registry.model import Entry
from colt_calc.simulation.bits import WORD, Words, draws_per_word, random_words, unpack, word_count
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.options import (
    ATTRIBUTES,
    CHANCE,
    DELTA,
    EPS,
    LITERALS,
    by_default,
    check_literals,
)
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally

# Examples are drawn in blocks of this many words, which stay in the processor's cache.
_BLOCK_WORDS = 2**15
# Floats are far more accurate than this. An error relatively closer to eps is redone exactly.
_NEAR = 1e-9
_LONGEST_DEFAULT_TARGET = 100


class FindS(PacExperiment):
    summary = "FIND-S learns a conjunction of Boolean literals."
    options = (
        ATTRIBUTES._replace(default="10"),
        by_default(LITERALS, "the most that leave it a mass of 2 eps"),
        CHANCE._replace(
            meaning=f"{CHANCE.meaning} (a list such as 0.9:0.5 repeats along them)", type="reals"
        ),
        EPS,
        DELTA,
    )
    bounds = ("conjunctions", "finite", "vc", "find-s", "find-s-monotone")
    learner_ids = (*CONSISTENT, "find-s")
    variants: ClassVar = {"find-s-monotone": ["find-s-monotone"]}
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        # Attribute i is true with probability chances[i % len(chances)].
        self.chances: tuple[Fraction, ...] = values["p"]
        self.k: int = self._default_k() if values["k"] is None else values["k"]
        self.class_spec = f"conjunctions:n={self.n}"
        check_literals(self.k, self.n)
        if len(self.chances) > self.n:
            raise InputError(
                f"--p lists {len(self.chances)} chances for {self.n} attributes",
                "List fewer, or raise --n",
            )

    def aim_at(self, entry: Entry) -> None:
        super().aim_at(entry)
        if self.variant:
            self.class_spec = f"monotone-conjunctions:n={self.n}"

    def _default_k(self) -> int:
        """A rare target starves the learner of positives, but one below eps cannot be missed."""
        lengths = range(min(self.n // 2, _LONGEST_DEFAULT_TARGET) + 1)
        return max((k for k in lengths if self._exact_mass(k) >= 2 * self.eps), default=0)

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        # FIND-S may return the empty concept, which adds one to H, and to d when n is 1.
        sizes = {"n": self.n, "H": f"3^{self.n}+1", "d": max(self.n, 2)}
        return {**sizes, "eps": self.eps, "delta": self.delta}

    def cost(self, setup: Setup) -> Cost:
        draws = sum(map(draws_per_word, self.chances)) / len(self.chances)
        words = self.n * setup.m / WORD
        return Cost(
            seconds=words * (3 + 4 * draws) * 1e-9 + self.n * 4e-9 + 5e-8,
            memory=4 * self.n + 16 * len(self.chances) + 64,
            shared_memory=40 * _BLOCK_WORDS,
            batch=WORD,
        )

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        words = word_count(trials)
        plain, negated = find_s_packed(self.n, words, self.examples(rng, setup.m, words))
        if self.variant:  # each literal is kept or dropped whatever becomes of the others
            negated = np.zeros_like(negated)
        return {ERROR: self.true_errors(unpack(plain, trials), unpack(negated, trials))}

    def examples(
        self, rng: np.random.Generator, m: int, words: int
    ) -> Iterator[tuple[Words, Words]]:
        """Draw m labeled examples for each of 64 * words samples, a block at a time."""
        block = max(_BLOCK_WORDS // (self.n * words), 1)
        period = len(self.chances)
        for start in range(0, m, block):
            shape = (min(block, m - start), self.n, words)
            if period == 1:
                instances = random_words(rng, shape, self.chances[0])
            else:
                instances = np.empty(shape, np.uint64)
                for first, chance in enumerate(self.chances):
                    alike = instances[:, first::period]
                    alike[...] = random_words(rng, alike.shape, chance)
            yield instances, np.bitwise_and.reduce(instances[:, : self.k], axis=1)

    def true_errors(self, plain: NDArray[np.uint8], negated: NDArray[np.uint8]) -> Outcomes:
        """Measure hypotheses given as 0/1 tables of the literals kept, by [attribute, trial].

        FIND-S never drops a literal of the target. So it errs only on positives: on the share of
        them that its extra literals exclude, or on all of them if it is still the empty concept.
        """
        period = len(self.chances)
        # One row for each chance that an extra literal can have of being true.
        chances = [*self.chances, *(1 - chance for chance in self.chances)]
        extras = np.array(
            [
                kept[self.k + (first - self.k) % period :: period].sum(axis=0, dtype=np.int32)
                for kept in (plain, negated)
                for first in range(period)
            ]
        )
        empty = (plain[0] & negated[0]).view(np.bool_)
        log_covered = sum(row * _log(chance) for row, chance in zip(extras, chances, strict=True))
        errors = self.mass * np.where(empty, 1.0, 0.0 - np.expm1(log_covered))

        eps = float(self.eps)
        failed = errors > eps
        near = np.flatnonzero(np.abs(errors - eps) <= _NEAR * eps)
        if near.size:
            cases = np.vstack([empty[near], extras[:, near]])
            distinct, which = np.unique(cases, axis=1, return_inverse=True)
            mass = self._exact_mass(self.k)
            exact = [
                mass if is_empty else mass * (1 - prod(map(pow, chances, counts)))
                for is_empty, *counts in distinct.T.tolist()
            ]
            errors[near] = np.array([float(error) for error in exact])[which.ravel()]
            failed[near] = np.array([error > self.eps for error in exact])[which.ravel()]
        # That reasoning is checked, since a faulty learner must not pass on the strength of it.
        unlike_find_s = ~plain[: self.k].all(axis=0) | ((plain & negated).any(axis=0) != empty)
        for trial in np.flatnonzero(unlike_find_s):
            error = self._error_of_any(plain[:, trial].tolist(), negated[:, trial].tolist())
            errors[trial], failed[trial] = float(error), error > self.eps
        return Outcomes(errors, failed)

    def _error_of_any(self, plain: list[int], negated: list[int]) -> Fraction:
        def mass(required: list[int]) -> Fraction:
            literals = zip(cycle(self.chances), required, negated, strict=False)
            chances = (p * (not no) + (1 - p) * (not yes) for p, yes, no in literals)
            return prod(chances, start=Fraction(1))

        return mass(plain) + self._exact_mass(self.k) - 2 * mass([1] * self.k + plain[self.k :])

    def _target_chances(self, k: int) -> list[tuple[Fraction, int]]:
        """Pair each chance with how many of the first k attributes have it."""
        period = len(self.chances)
        return [(p, (k - first + period - 1) // period) for first, p in enumerate(self.chances)]

    def _exact_mass(self, k: int) -> Fraction:
        return prod((p**count for p, count in self._target_chances(k)), start=Fraction(1))

    def _worst_error_on_all_positives(self) -> Fraction:
        """With an empty target, FIND-S does worst when it sees only the rarest instance."""
        # Past this many attributes the error is nearer to 1 than any eps can be.
        chances = self._target_chances(min(self.n, _LONGEST_DEFAULT_TARGET))
        return 1 - prod((min(p, 1 - p) ** count for p, count in chances), start=Fraction(1))

    @property
    def mass(self) -> float:
        return exp(sum(count * _log(p) for p, count in self._target_chances(self.k)))

    def describe(self, setup: Setup) -> str:
        if set(self.chances) == {Fraction(1, 2)}:
            attributes = f"{self.n} uniform attributes"
        else:
            chances = ":".join(number_text(chance) for chance in self.chances)
            attributes = f"{self.n} independent attributes, true with chance {chances}"
        return (
            f"FIND-S{' without negations' if self.variant else ''} on samples of {setup.m}, over "
            f"{attributes}, with a {self.k}-literal target of mass {self.mass:.3g}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        return [Fact("k", self.k), Fact("target_mass", float(f"{self.mass:.12g}"))]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if not self.k and self._worst_error_on_all_positives() <= self.eps:
            return [
                "Every example is positive, and any one of them brings the error to eps or less, "
                "so FIND-S cannot fail and this run checks nothing. Raise --n or lower --eps."
            ]
        if self.mass > self.eps * (1 + _NEAR):
            return ()
        if self.mass > self.eps * (1 - _NEAR) and self._exact_mass(self.k) > self.eps:
            return ()
        return [
            f"The target's mass, {self.mass:.3g}, is not above eps, so FIND-S cannot fail and "
            "this run checks nothing. Lower --k or --eps."
        ]


def _log(chance: Fraction) -> float:
    """Stay accurate for a chance so near 1 that a float would round it."""
    return log(chance) if chance < 0.5 else log1p(chance - 1)


EXPERIMENT = FindS
