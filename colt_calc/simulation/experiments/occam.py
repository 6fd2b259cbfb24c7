"""A greedy cover learns a conjunction of `--k` literals among `--n` uniform attributes.

Of the literals that FIND-S keeps, it repeatedly takes the one that rules out the most negative
examples. That needs at most k ln m + 1 literals of lg(2n + 1) bits each, rounded up, and the bound
gets the least whole p for which this length is at most p m^beta at every m. A trial fails when the
exact true error is above eps. The description length is a second claim, which one hypothesis that
is too long refutes.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, exp, floor, log

import numpy as np
from numpy.typing import NDArray

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.short_conjunction import short_conjunctions
from colt_calc.registry.model import Entry
from colt_calc.simulation.bits import (
    FAIR,
    Words,
    coins,
    present,
    word_count,
)
from colt_calc.simulation.claims import Claim, LimitClaim, Outcomes
from colt_calc.simulation.experiment import CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.options import (
    ATTRIBUTES,
    DELTA,
    EPS,
    LITERALS,
    by_default,
    check_literals,
)
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally

LENGTH = "description bits"
# A longer target is too rare ever to be drawn, and has a mass below the least eps.
_LONGEST_TARGET = 100


class Occam(PacExperiment):
    summary = "A greedy cover finds a short conjunction among many attributes."
    options = (
        ATTRIBUTES._replace(default="1000"),
        by_default(LITERALS, "3, or n if that is less")._replace(domain="[1, inf)"),
        Option("beta", "exponent in the length limit p m^beta", "real", "(0, 1)", "0.125"),
        EPS,
        DELTA,
    )
    bounds = ("occam", "occam-vc", "finite")
    learner_ids = (*CONSISTENT, "occam-vc", "occam")
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        self.k: int = values["k"] or min(3, self.n)
        self.beta: Fraction = values["beta"]
        # One code for each literal, and one that pads a short hypothesis.
        self.literal_bits: int = (2 * self.n).bit_length()
        check_literals(self.k, self.n)
        if self.k > _LONGEST_TARGET:
            raise InputError(
                f"No sample would hold a positive example of a target with {self.k} literals",
                f"Keep --k at most {_LONGEST_TARGET}",
            )

    @property
    def p(self) -> int:
        # (k ln m + 1) / m^beta peaks at ln m = 1/beta - 1/k.
        beta = float(self.beta)
        return ceil(self.literal_bits * self.k / beta * exp(beta / self.k - 1))

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        # With no positive example, the cover may take a literal and its negation.
        sizes = {"n": self.n, "H": f"3^{self.n}+1", "d": max(self.n, 2)}
        return {**sizes, "p": self.p, "beta": self.beta, "eps": self.eps, "delta": self.delta}

    def claims(self, setup: Setup) -> Sequence[Claim]:
        # Each round rules out at least 1/k of the negatives left, as a target literal would.
        literals = floor(self.k * log(setup.m)) + 1
        return [self.error_claim(), LimitClaim(LENGTH, literals * self.literal_bits)]

    def cost(self, setup: Setup) -> Cost:
        words = word_count(setup.m)
        passes = min(self.k, setup.m.bit_length()) + 1
        return Cost(
            seconds=(self.n + 4) * (words * (3 + 3 * passes) + 40 * passes) * 1e-9,
            memory=(self.n + 4) * (20 * words + 64),
        )

    def examples(self, rng: np.random.Generator, m: int, trials: int) -> tuple[Words, Words, Words]:
        """Draw the instances, and mark the positives and the negatives."""
        instances = coins(rng, (trials, self.n), m, FAIR)
        # The target is the last k attributes, since the cover breaks ties towards the first.
        positives = np.bitwise_and.reduce(instances[:, -self.k :], axis=1)
        return instances, positives, positives ^ present(m)

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        chosen = short_conjunctions(*self.examples(rng, setup.m, trials))
        lengths = chosen.sum(axis=(1, 2)) * self.literal_bits
        return {ERROR: self.true_errors(chosen), LENGTH: Outcomes(lengths)}

    def true_errors(self, chosen: NDArray[np.bool_]) -> Outcomes:
        """Measure hypotheses given by [trial, attribute, value], in rationals."""
        shapes = [
            chosen.sum(axis=(1, 2)),
            chosen[:, -self.k :, 1].sum(axis=1),
            chosen[:, -self.k :, 0].sum(axis=1),
            (chosen[..., 0] & chosen[..., 1]).sum(axis=1),
        ]
        distinct, which = np.unique(np.array(shapes), axis=1, return_inverse=True)
        errors = []
        for literals, shared, opposed, contradictions in distinct.T.tolist():
            mass = 0 if contradictions else FAIR**literals
            overlap = 0 if opposed else mass * FAIR ** (self.k - shared)
            errors.append(FAIR**self.k + mass - 2 * overlap)
        return Outcomes(
            np.array([float(error) for error in errors])[which.ravel()],
            np.array([error > self.eps for error in errors])[which.ravel()],
        )

    def describe(self, setup: Setup) -> str:
        return (
            f"A greedy cover on samples of {setup.m}, over {self.n} uniform attributes, with "
            f"a {self.k}-literal target of mass {2.0**-self.k:.3g}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        mean = tallies[LENGTH].mean / self.literal_bits
        text = f"{mean:.3g} on average, of {self.literal_bits} bits each"
        return [
            Fact("k", self.k),
            Fact("target_mass", 2.0**-self.k),
            Fact("p", self.p),
            Fact("mean_literals", mean, "Literals", text),
        ]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if FAIR**self.k > self.eps:
            return ()
        return [
            f"The target's mass, {2.0**-self.k:.3g}, is not above eps, so rejecting everything "
            "would pass and this run checks little. Lower --k or --eps."
        ]


EXPERIMENT = Occam
