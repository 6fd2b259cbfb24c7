"""The learner of Figure 3 solves a linear program, with HiGHS, for a halfspace in `--n` dimensions,
and checks it against every example. Each trial draws a new target, which need not pass through
the origin. Examples follow the spherically symmetric Cauchy distribution, under which two
halfspaces disagree with probability exactly the angle between their (weights, offset) vectors,
divided by pi. A trial fails when that error is above eps. The bound covers every consistent
halfspace, and the run tests only the one that the program finds. Against `scenario`,
`scenario-explicit` or `compression`, the learner is the hard-margin SVM.
"""

from collections.abc import Mapping
from math import atan2, log, pi
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from colt_calc.calculator.settings import Settings
from colt_calc.errors import LimitError
from colt_calc.learners.halfspace import (
    NotSeparatedError,
    SolverError,
    consistent_halfspace,
    hard_margin,
)
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import CONSISTENT, Cost, Setup
from colt_calc.simulation.options import DELTA, DIMENSIONS, EPS
from colt_calc.simulation.pac import ERROR, PacExperiment

_SVM = ("widest-margin", "convex-program", "compression")


class Halfspace(PacExperiment):
    summary = "A linear program learns a halfspace (Figure 3)."
    options = (DIMENSIONS, EPS, DELTA)
    bounds = ("halfspaces", "vc", "scenario", "scenario-explicit", "compression")
    learner_ids = CONSISTENT
    variants: ClassVar = dict.fromkeys(_SVM, _SVM)
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.n: int = settings.values["n"]
        self.class_spec = f"halfspaces:n={self.n}"

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        width = self.n + 1
        n = width if entry.learner_id == "convex-program" else self.n
        kept = {"k": width} if entry.learner_id == "compression" else {}
        return {"n": n, "d": width, **kept, "eps": self.eps, "delta": self.delta}

    def cost(self, setup: Setup) -> Cost:
        width = self.n + 1
        rounds = 1 + log(1 + setup.m / width) / 2
        constraints = min(setup.m, rounds * (4 * width + 8))
        solving = rounds * 1e-4 + constraints * width * (2e-7 + min(width, setup.m) * 3.5e-8)
        if self.variant:
            constraints, solving = setup.m, 4e-4 + setup.m * width * (1 + width / 8) * 1e-6
        return Cost(
            seconds=2e-4 + setup.m * (width + 2) * 2.5e-8 + solving,
            memory=16,
            shared_memory=setup.m * (24 * width + 48) + 300 * constraints * width,
        )

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        errors = np.empty(trials)
        for trial in range(trials):
            target = rng.standard_normal(self.n + 1)
            try:
                learn = hard_margin if self.variant else consistent_halfspace
                if (learned := learn(*draw_examples(rng, target, setup.m))) is None:
                    raise NotSeparatedError
            except NotSeparatedError:
                raise LimitError(
                    f"A sample of {setup.m} left too thin a margin for the solver to find",
                    "Choose a smaller --m or another --seed",
                ) from None
            except SolverError as error:
                raise LimitError(
                    f"HiGHS did not solve a linear program, and reports: {error}",
                    "Choose a smaller --m or another --seed",
                ) from None
            errors[trial] = true_error(learned, target)
        return {ERROR: self.float_errors(errors)}

    def describe(self, setup: Setup) -> str:
        return (
            f"{'The hard-margin SVM' if self.variant else 'A linear program'} on samples of "
            f"{setup.m}, from the {self.n}-dimensional Cauchy "
            "distribution, with a new random halfspace as the target of each trial."
        )


def draw_examples(
    rng: np.random.Generator, target: NDArray[np.float64], m: int
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Draw Cauchy points, as normal vectors divided by one more normal number, and label them."""
    normal = rng.standard_normal((len(target), m))
    normal[:-1] /= normal[-1]
    points = normal[:-1].T
    return points, points @ target[:-1] + target[-1] > 0


def true_error(learned: NDArray[np.float64], target: NDArray[np.float64]) -> float:
    """The line through (x, 1) has a uniform direction, so the error is an angle over pi."""
    a, b = learned / np.linalg.norm(learned), target / np.linalg.norm(target)
    # The arccosine of a . b would lose the digits of a small angle.
    return 2 * atan2(np.linalg.norm(a - b), np.linalg.norm(a + b)) / pi


EXPERIMENT = Halfspace
