"""Experiments on the rows of a table, which answer two questions apart.

A bound is tested with the rows as the population: they are drawn with replacement, and the errors
are counted on them all. The error on new examples is measured on the rows that were not drawn.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.commands import Option
from colt_calc.simulation.claims import Claim, Outcomes, RateClaim
from colt_calc.simulation.experiment import ERROR, UNSEEN, Fact, Setup, Table, TrialError
from colt_calc.simulation.pac import PacExperiment
from colt_calc.simulation.tally import Tally

Rows: TypeAlias = NDArray[np.int64]

POPULATION = Option("population", "the table is the whole domain, so hold no rows back", "switch")
EXCESS, GAP, TRAINING = "excess error", "gap", "training error"
_MOST_UNASKED = 1000  # examples, where no bound says how many


class OnPopulation(PacExperiment):
    scope = "The rows are taken as the whole population, so nothing is said of data beyond them."
    table: Table
    size: int
    best: int | None = None  # the fewest rows that a hypothesis of the class gets wrong
    unclaimed: str  # why there is no default bound, if there is none

    def set_table(self, learner: str, commonest: int) -> None:
        """`commonest` is how many rows have the commonest label."""
        holds_back = not self.settings.values["population"]
        self.table = Table(self.size, 1 - Fraction(commonest, self.size), holds_back, learner)

    @abstractmethod
    def mistakes(self, sample: Rows) -> NDArray[np.bool_]:
        """Learn from these rows, and tell which rows of the table the result gets wrong."""

    def size_without_a_bound(self) -> int:
        return min(self.table.most if self.table.holds_back else self.size, _MOST_UNASKED)

    def claims(self, setup: Setup) -> Sequence[Claim]:
        eps = number_text(self.eps)
        if setup.unseen:
            event = f"an {UNSEEN} above {eps}"
            return [RateClaim(UNSEEN, event, self.delta, self.eps, void=self.unclaimed)]
        if setup.fitted is None:
            return [self.error_claim(self.unclaimed)]
        if setup.fitted.guarantee == "excess-risk":
            if self.best is None:
                return [self.error_claim("colt does not know the least error in this class.")]
            event = f"an error more than {eps} above the best in the class"
            return [RateClaim(EXCESS, event, self.delta, self.eps)]
        if setup.fitted.guarantee == "one-sided":
            event = f"a true error more than {eps} above the training error"
            beside = self.error_claim("The bound is on the gap, and not on this.")
            goals = [] if self.table.holds_back else [beside._replace(is_goal=True)]
            return [RateClaim(GAP, event, self.delta, self.eps), *goals]
        unfit = f"{setup.bound.entry.id} needs a class that fits every row, and this one does not."
        return [self.error_claim(None if self.best == 0 else unfit)]

    def _samples(self, setup: Setup, rng: np.random.Generator, trials: int) -> Iterator[Rows]:
        if setup.unseen:
            return (rng.choice(self.size, setup.m, replace=False) for _ in range(trials))
        return iter(rng.integers(self.size, size=(trials, setup.m)))

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        counts = []
        for trial, sample in enumerate(self._samples(setup, rng, trials)):
            try:
                wrong = self.mistakes(sample)
            except TrialError as error:
                error.trial = trial
                raise
            counts.append((int(np.count_nonzero(wrong)), int(np.count_nonzero(wrong[sample]))))
        true, seen = np.array(counts).T
        outcomes = {TRAINING: Outcomes(seen / setup.m)}
        if setup.unseen:
            return {**outcomes, UNSEEN: self.counted_errors(true - seen, self.size - setup.m)}
        outcomes[ERROR] = self.counted_errors(true, self.size)
        guarantee = setup.fitted and setup.fitted.guarantee
        if guarantee == "excess-risk" and self.best is not None:
            outcomes[EXCESS] = self.counted_errors(true - self.best, self.size)
        elif guarantee == "one-sided":
            # Whole numbers settle a tie with eps.
            allowed = floor(self.eps * self.size * setup.m)
            over = [a * setup.m - b * self.size > allowed for a, b in counts]
            outcomes[GAP] = Outcomes(true / self.size - seen / setup.m, np.array(over))
        return outcomes

    def baseline(self, setup: Setup, tallies: Mapping[str, Tally]) -> tuple[float, str]:
        if setup.bound.guarantee == "excess-risk" and self.best is not None:
            return self.best / self.size, "best + "
        if setup.bound.guarantee == "one-sided":
            return tallies[TRAINING].mean, "training + "
        return 0, ""

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        means = {name: tally.mean for name, tally in tallies.items() if tally.trials}
        return [
            Fact("rows", self.size),
            Fact("best_error", None if self.best is None else self.best / self.size),
            Fact("mean_error", means.get(UNSEEN if self.table.holds_back else ERROR)),
            Fact("mean_training_error", means.get(TRAINING)),
            Fact("baseline_error", float(self.table.baseline)),
        ]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        is_excess = self.claims(setup)[0].measure == EXCESS
        best = Fraction(self.best, self.size) if is_excess and self.best else 0
        if self.table.baseline - best > self.eps:
            return ()
        near = f"within {number_text(self.eps)} of the best in the class" if best else "within eps"
        return [
            f"Always giving the commonest label errs on {float(self.table.baseline):.3g} of the "
            f"rows, which is {near}, so passing says little. Lower --eps."
        ]
