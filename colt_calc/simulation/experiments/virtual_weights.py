"""Winnow learns a random box on a grid of `--n` axes with `--side` points each (Goldman, 4.1.2).

A point is outside the box when one of 2n threshold features is on, out of 2n times the side.
Virtual weights keep one weight for each run of features that have behaved alike, so the side may be
10^9. One run with more mistakes than Winnow's bound refutes it. The adversary finds a mistake
whenever the grid has one, so each of its runs ends with the box learned exactly. In many
dimensions a uniform point hardly ever hits the box. So `--order random` draws points of the box,
and moves half of them along one axis, to anywhere on the grid.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import log2

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.learners.virtual_weights import VirtualWinnow
from colt_calc.learners.winnow import usual_theta
from colt_calc.registry.model import Entry
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Setup
from colt_calc.simulation.online import ORDER, OnlineExperiment, play
from colt_calc.simulation.options import DIMENSIONS, UPDATE
from colt_calc.simulation.pac import run_cost

Box = Sequence[Sequence[int]]  # the least and the greatest coordinate on each axis
Example = tuple[list[int], bool]

_ALPHA = Fraction(2)


class VirtualWeights(OnlineExperiment):
    summary = "Winnow with virtual weights learns a box on a huge grid."
    options = (
        DIMENSIONS,
        Option("side", "points along each axis", "integer", "[2, 10^18]", "10^9"),
        UPDATE,
        ORDER,
    )
    bounds = ("winnow-divide", "winnow")
    learner_ids: Sequence[str] = (*ANY_LEARNER, "winnow-divide")
    length = 2000

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.n: int = settings.values["n"]
        self.side: int = settings.values["side"]
        self.to_zero: bool = settings.values["update"] == "zero"
        if self.to_zero:
            self.learner_ids = (*ANY_LEARNER, "winnow-zero")
        self.features = 2 * self.n * self.side
        self.theta = usual_theta(self.features, _ALPHA)

    def default_bound(self) -> str:
        return "winnow" if self.to_zero else "winnow-divide"

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"n": self.features, "k": 2 * self.n, "alpha": _ALPHA, "theta": self.theta}

    def cost(self, setup: Setup) -> Cost:
        n, mistakes = self.n, 4 * self.n * log2(self.features)
        if self.adversarial:
            seconds = mistakes * n * (1e-4 + n * 1e-5)
        else:
            mistakes = min(mistakes, setup.m)
            seconds = setup.m * (3e-6 + n * 2e-6) + mistakes**2 * n * 4e-7
        return run_cost(
            seconds, 1e5 + n * mistakes * (300 + mistakes) + 80 * n * setup.m, "Lower --n or --m"
        )

    def mistakes(self, setup: Setup, rng: np.random.Generator) -> int:
        learner = VirtualWinnow(self.n, self.side, self.theta, _ALPHA, to_zero=self.to_zero)
        box = np.sort(rng.integers(1, self.side + 1, size=(self.n, 2))).tolist()
        if self.adversarial:
            return play(setup, learner, adversary(learner, box, self.side, rng))
        lows, highs = np.array(box).T
        points = rng.integers(lows, highs + 1, size=(setup.m, self.n))
        moved = np.flatnonzero(rng.random(setup.m) < 1 / 2)
        axes = rng.integers(self.n, size=len(moved))
        points[moved, axes] = rng.integers(1, self.side + 1, size=len(moved))
        return play(setup, learner, ((x, is_outside(box, x)) for x in points.tolist()))

    def describe(self, setup: Setup) -> str:
        order = "an adversary's examples" if self.adversarial else f"{setup.m} random examples"
        return (
            f"Winnow over {self.features} virtual weights, demoting "
            f"{'to zero' if self.to_zero else 'by division'}, on {order} of a random box in a "
            f"grid of side {self.side} and {self.n} dimension{'s' * (self.n > 1)}."
        )


def is_outside(box: Box, point: Sequence[int]) -> bool:
    return not all(low <= x <= high for (low, high), x in zip(box, point, strict=True))


def adversary(
    learner: VirtualWinnow, box: Box, side: int, rng: np.random.Generator
) -> Iterator[Example]:
    """Show the worst point inside the box, or just beyond one face, while any is misjudged.

    A score is a sum over the axes, each linear between corners, so its extremes lie at corners.
    """
    while True:
        greatest, least, beyond = [], [], []
        for axis, (low, high) in enumerate(box):
            score = partial(learner.score, axis)
            edges = {1, low - 1, low, high, high + 1, side} - {0, side + 1}
            corners = sorted({*edges, *learner.corners(axis)})
            greatest.append(max((x for x in corners if low <= x <= high), key=score))
            least.append(min(corners, key=score))
            sides = [x for x in corners if x < low], [x for x in corners if x > high]
            beyond += [(axis, min(own, key=score)) for own in sides if own]
        examples = [([*least[:axis], x, *least[axis + 1 :]], True) for axis, x in beyond]
        wrong = [
            pair for pair in [*examples, (greatest, False)] if learner.predict(pair[0]) != pair[1]
        ]
        if not wrong:
            return
        yield wrong[rng.integers(len(wrong))]


EXPERIMENT = VirtualWeights
