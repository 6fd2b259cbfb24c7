"""The learner minimises disagreements over the thresholds on the unit interval. Examples are
uniform, the target is at 1/2, and each label is flipped with chance `--eta`. A trial fails when the
worst of the thresholds that tie for the fewest disagreements has an error above eps, so the bound
is tested for every such learner at once.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.learners.line import best_thresholds
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Setup
from colt_calc.simulation.options import DELTA, EPS, ETA
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally


class Thresholds(PacExperiment):
    summary = "Minimising disagreements learns a threshold from noisy labels."
    options = (ETA._replace(default="0.1"), EPS, DELTA)
    bounds = ("noise-thresholds", "noise-vc")
    learner_ids = (*ANY_LEARNER, "erm", "fewest-disagreements")
    guarantees = ("noisy",)
    class_spec = "thresholds"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.eta: Fraction = settings.values["eta"]

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"d": 1, "eta": self.eta, "eps": self.eps, "delta": self.delta}

    def cost(self, setup: Setup) -> Cost:
        return Cost(seconds=(setup.m + 2) * 5e-8, memory=72 * (setup.m + 2))

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        points = rng.random((trials, setup.m))
        flipped = rng.random(points.shape) < float(self.eta)
        least, greatest = best_thresholds(points, (points > 0.5) ^ flipped)
        return {ERROR: self.float_errors(np.maximum(0.5 - least, greatest - 0.5))}

    def describe(self, setup: Setup) -> str:
        return (
            f"The worst threshold with the fewest disagreements, on uniform samples of {setup.m} "
            f"whose labels are flipped at rate {number_text(self.eta)}."
        )

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if 2 * self.eps < 1:
            return ()
        return ["No threshold has an error above 1/2, so this run checks nothing. Lower --eps."]


EXPERIMENT = Thresholds
