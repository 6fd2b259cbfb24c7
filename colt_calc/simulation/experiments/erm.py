"""ERM chooses among `--H` hypotheses, none of which is the target.

The best has true error `--error` and the rest have one minus that; they err independently, or
with `--rivals complement` the class is the best hypothesis and its complement. Each bound is
tested on its own event. For `agnostic` a trial fails when any hypothesis has a true error more
than eps above its training error, for `agnostic-two-sided` when the two differ by more than eps
either way, and for `agnostic-erm` when ERM's choice is more than eps worse than the best. A tie
in training error goes against the best hypothesis.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.erm import erm_packed
from colt_calc.registry.model import Entry
from colt_calc.simulation.bits import (
    FAIR,
    Words,
    coins,
    copies,
    copies_cost,
    present,
)
from colt_calc.simulation.claims import Claim, Outcomes, RateClaim
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Fact, Setup
from colt_calc.simulation.options import DELTA, EPS, HYPOTHESES, by_default
from colt_calc.simulation.pac import PacExperiment
from colt_calc.simulation.tally import Tally

# For each guarantee, its measure and what a failure is.
_EVENTS = {
    "one-sided": ("largest gap", "any true error exceeding its training error by more than"),
    "two-sided": ("largest gap", "any true error differing from its training error by more than"),
    "excess-risk": ("excess risk", "ERM's true error exceeding the best one by more than"),
}
_CHOSE_BEST = "chose the best"
_USUAL_SIZE = 20


class Erm(PacExperiment):
    summary = "ERM picks the least training error, with the target outside the class."
    options = (
        by_default(HYPOTHESES, f"{_USUAL_SIZE}, or 2 with --rivals complement"),
        Option(
            "error",
            "true error of the best hypothesis; the rest have 1 minus this (by default they "
            "are 1.02 eps worse)",
            "real",
            "(0, 0.5]",
        ),
        Option(
            "rivals",
            "how the other hypotheses' mistakes relate to those of the best",
            "choice",
            default="independent",
            choices=("independent", "complement"),
        ),
        EPS,
        DELTA,
    )
    bounds = ("agnostic", "agnostic-two-sided", "agnostic-erm", "vc-agnostic")
    learner_ids = (*ANY_LEARNER, "fewest-disagreements", "erm")
    guarantees = tuple(_EVENTS)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.complement: bool = values["rivals"] == "complement"
        self.size: int = values["H"] or (2 if self.complement else _USUAL_SIZE)
        # Rivals only just too bad, with errors near 1/2, are the hardest to tell from the best.
        excess = min(self.eps * 51 / 50, (1 + self.eps) / 2)
        self.error: Fraction = values["error"] or (1 - excess) / 2
        if self.complement and self.size != 2:
            raise InputError(
                f"A hypothesis and its complement make a class of 2, not {self.size}",
                "Leave out --H, or use --rivals independent",
            )

    @property
    def excess(self) -> Fraction:
        """How much worse than the best hypothesis each rival is."""
        return 1 - 2 * self.error

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        d = self.size.bit_length() - 1
        return {"H": self.size, "d": d, "eps": self.eps, "delta": self.delta}

    def claims(self, setup: Setup) -> Sequence[Claim]:
        measure, event = _EVENTS[str(setup.bound.guarantee)]
        return [RateClaim(measure, f"{event} {number_text(self.eps)}", self.delta, self.eps)]

    def cost(self, setup: Setup) -> Cost:
        return copies_cost(self.size, setup.m, self.error)

    def examples(self, rng: np.random.Generator, m: int, trials: int) -> tuple[Words, Words]:
        """Draw the attribute that each hypothesis predicts, the best one last, and the labels."""
        labels = coins(rng, (trials,), m, FAIR)
        best = copies(rng, labels, 1, m, self.error)
        if self.complement:
            rivals = best ^ present(m)
        else:
            rivals = copies(rng, labels, self.size - 1, m, 1 - self.error)
        return np.concatenate([rivals, best], axis=1), labels

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        chosen, wrong = erm_packed(*self.examples(rng, setup.m, trials))
        misled = chosen != self.size - 1
        guarantee = str(setup.bound.guarantee)
        if guarantee == "excess-risk":
            outcomes = Outcomes(misled * float(self.excess), misled & (self.excess > self.eps))
        else:
            outcomes = self.gaps(wrong, setup.m, two_sided=guarantee == "two-sided")
        return {_EVENTS[guarantee][0]: outcomes, _CHOSE_BEST: Outcomes(~misled)}

    def gaps(self, wrong: NDArray[np.int64], m: int, *, two_sided: bool) -> Outcomes:
        """Measure the largest gap in each trial. Failure is decided on whole counts, exactly."""
        gaps, failures = [], []
        for counts, error in ((wrong[:, :-1], 1 - self.error), (wrong[:, -1:], self.error)):
            fewest = counts.min(axis=1)
            gaps.append(float(error) - fewest / m)
            failures.append(fewest < ceil(m * (error - self.eps)))
            if two_sided:
                most = counts.max(axis=1)
                gaps.append(most / m - float(error))
                failures.append(most > floor(m * (error + self.eps)))
        gap, failed = np.max(gaps, axis=0), np.any(failures, axis=0)
        # Rounding must not carry a tie over eps in the histogram.
        return Outcomes(np.where(failed, gap, np.minimum(gap, float(self.eps))), failed)

    def describe(self, setup: Setup) -> str:
        rivals = "its complement"
        if not self.complement:
            rivals = (
                f"{self.size - 1} more with independent errors of {number_text(1 - self.error)}"
            )
        return (
            f"ERM on samples of {setup.m}, choosing between a hypothesis of error "
            f"{number_text(self.error)} and {rivals}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        share = tallies[_CHOSE_BEST].mean
        return [
            Fact("hypotheses", self.size),
            Fact("best_error", float(self.error)),
            Fact("rival_error", float(1 - self.error)),
            Fact("guarantee", setup.bound.guarantee),
            Fact(
                "chose_best_rate",
                share,
                "ERM chose",
                f"the best hypothesis in {share:.1%} of trials",
            ),
        ]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        guarantee = setup.bound.guarantee
        widest = self.excess if guarantee == "excess-risk" else 1 - self.error
        if widest > self.eps:
            return ()
        return [
            f"The {_EVENTS[str(guarantee)][0]} is at most {number_text(widest)} here, so no trial "
            "can fail and this run checks nothing. Lower --error or --eps."
        ]


EXPERIMENT = Erm
