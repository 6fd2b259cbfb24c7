"""Each point takes the label of the nearest example at or to its left. Examples are uniform on the
unit interval, which is cut into 2k + 1 equal pieces, and the target is every second piece. The
hypothesis lags behind each of the 2k changes of label, so for a small eps `scenario` is exact here.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.learners.line import left_neighbour
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import CONSISTENT, Cost, Setup
from colt_calc.simulation.options import DELTA, EPS
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally


class Intervals(PacExperiment):
    summary = "The left neighbour's label learns a union of intervals."
    options = (Option("k", "number of intervals", "integer", "[1, 10^6]", "2"), EPS, DELTA)
    bounds = ("scenario", "scenario-explicit")
    # It is no convex program, but docs/proofs.md gives it the bound of one in 2k variables.
    learner_ids = (*CONSISTENT, "left-neighbour", "convex-program")
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.k: int = settings.values["k"]
        self.class_spec = f"intervals:k={self.k}"

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"n": 2 * self.k, "d": 2 * self.k, "eps": self.eps, "delta": self.delta}

    def cost(self, setup: Setup) -> Cost:
        return Cost(seconds=(setup.m + 2) * 7e-8, memory=80 * (setup.m + 2))

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        pieces = 2 * self.k + 1
        points = rng.random((trials, setup.m))
        edges, says = left_neighbour(points, (points * pieces).astype(int) % 2 == 1)
        pairs, rest = np.divmod(edges * pieces, 2)
        positive = np.diff((pairs + np.maximum(rest - 1, 0)) / pieces, axis=1)
        wrong = np.where(says, np.diff(edges, axis=1) - positive, positive)
        return {ERROR: self.float_errors(np.maximum(wrong.sum(axis=1), 0))}

    def describe(self, setup: Setup) -> str:
        return (
            f"The left neighbour's label, on uniform samples of {setup.m}, with a target of "
            f"{self.k} evenly spaced interval{'s' * (self.k > 1)}."
        )

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if self.eps * (2 * self.k + 1) < 2 * self.k:
            return ()
        return ["The learner never errs that much, so this run checks nothing. Lower --eps."]


EXPERIMENT = Intervals
