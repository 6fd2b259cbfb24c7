"""LIST-THEN-ELIMINATE runs on a class of `--H` hypotheses, each of which predicts one attribute.

One attribute is the label, and each of the others differs from it independently with chance
`--error`, which is therefore that hypothesis's exact true error. A trial fails when the worst
hypothesis left in the version space has an error above eps, so the bound is tested for every
consistent learner at once. Errors just above eps are the hardest to eliminate, and come close to
making the union bound tight. Against `finite-random`, one hypothesis is drawn from the version
space, and only its error counts.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.learners.erm import any_at_random, version_spaces
from colt_calc.registry.model import Entry
from colt_calc.simulation.bits import (
    FAIR,
    Words,
    coins,
    copies,
    copies_cost,
)
from colt_calc.simulation.claims import Claim, Outcomes, RateClaim
from colt_calc.simulation.experiment import CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.options import DELTA, EPS, HYPOTHESES
from colt_calc.simulation.pac import PacExperiment
from colt_calc.simulation.tally import Tally

ERROR = "worst true error"
SIZE = "version space size"


class VersionSpace(PacExperiment):
    summary = "Does any bad hypothesis survive in the version space?"
    options = (
        HYPOTHESES._replace(default="21"),
        Option("error", "true error of all but the target (by default 1.1 eps)", "real", "(0, 1)"),
        EPS,
        DELTA,
    )
    bounds = ("finite", "finite-exact", "vc", "finite-random")
    learner_ids = CONSISTENT
    variants: ClassVar = {"random-consistent": ["random-consistent"]}
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.size: int = values["H"]
        self.error: Fraction = values["error"] or min(self.eps * 11 / 10, (1 + self.eps) / 2)

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        # H single attributes shatter floor(lg H) points.
        d = self.size.bit_length() - 1
        return {"H": self.size, "d": d, "eps": self.eps, "delta": self.delta}

    @property
    def _measure(self) -> str:
        return "true error" if self.variant else ERROR

    def claims(self, setup: Setup) -> Sequence[Claim]:
        event = f"{'drawing ' * bool(self.variant)}a consistent hypothesis with true error above "
        event += number_text(self.eps)
        return [RateClaim(self._measure, event, self.delta, threshold=self.eps)]

    def cost(self, setup: Setup) -> Cost:
        return copies_cost(self.size, setup.m, self.error)

    def examples(self, rng: np.random.Generator, m: int, trials: int) -> tuple[Words, Words]:
        """Draw the attributes and the labels. The target is attribute 0."""
        labels = coins(rng, (trials,), m, FAIR)
        rivals = copies(rng, labels, self.size - 1, m, self.error)
        return np.concatenate([labels[:, np.newaxis], rivals], axis=1), labels

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        kept = version_spaces(*self.examples(rng, setup.m, trials))
        rival_kept = np.asarray(kept[:, 1:].any(axis=1))
        if self.variant:
            rival_kept = any_at_random(kept.T, rng) > 0
        # Only a faulty learner loses the target, and it must not pass by keeping nothing.
        lost = ~kept[:, 0]
        errors = np.where(lost, 1.0, rival_kept * float(self.error))
        return {
            self._measure: Outcomes(errors, lost | rival_kept & (self.error > self.eps)),
            SIZE: Outcomes(kept.sum(axis=1)),
        }

    def describe(self, setup: Setup) -> str:
        return (
            f"LIST-THEN-ELIMINATE on samples of {setup.m}, over a class of {self.size}: the "
            f"target, and the rest with independent errors of {number_text(self.error)}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        sizes = tallies[SIZE]
        text = f"{sizes.mean:.2f} hypotheses on average, {sizes.greatest:.0f} at most"
        return [
            Fact("rival_error", float(self.error)),
            Fact("mean_version_space_size", sizes.mean, "Version space", text),
        ]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if self.error > self.eps:
            return ()
        return [
            "No hypothesis has an error above eps, so no trial can fail and this run checks "
            "nothing. Raise --error or lower --eps."
        ]


EXPERIMENT = VersionSpace
