"""The perceptron, started at zero, learns a random halfspace through the origin in n dimensions.
Every example has length at most `--radius` and lies at least `--margin` from the separator, and one
run with more mistakes than the bound refutes it. The adversary shows examples on the margin that
the learner only just misjudges, and from three dimensions up it comes within a mistake or so of the
bound. In random order a run has m examples of full length, between one and two margins from the
separator. The arithmetic is in floats.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.perceptron import Perceptron
from colt_calc.registry.model import Entry
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Setup
from colt_calc.simulation.online import (
    ORDER,
    OnlineExperiment,
    play,
    until_known,
)
from colt_calc.simulation.options import DIMENSIONS
from colt_calc.simulation.pac import run_cost

Vector: TypeAlias = NDArray[np.float64]
Examples: TypeAlias = Iterator[tuple[Vector, bool]]

# The adversary leans this much further than a tie needs, so that rounding cannot undo a mistake.
_LEAN = 1 + 1e-9


def _unit(vector: Vector, *across: Vector) -> Vector:
    """Return the direction of the part of a vector that is square to some orthonormal ones."""
    for direction in across:
        vector = vector - vector.dot(direction) * direction
    return vector / sqrt(vector.dot(vector))


class PerceptronExperiment(OnlineExperiment):
    summary = "The perceptron learns a halfspace that has a margin."
    options = (
        DIMENSIONS._replace(domain="[2, inf)", default="10"),
        Option("radius", "greatest length of an example", "real", "(0, inf)", "1"),
        Option(
            "margin",
            "least distance from an example to the separator (by default a tenth of the radius)",
            "real",
            "(0, inf)",
        ),
        ORDER,
    )
    bounds = ("perceptron",)
    learner_ids = (*ANY_LEARNER, "perceptron")
    length = 1000

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.n: int = settings.values["n"]
        self.radius: Fraction = settings.values["radius"]
        self.margin: Fraction = settings.values["margin"] or self.radius / 10
        if self.margin > self.radius:
            raise InputError(
                "No example can be further from the separator than its own length",
                "Lower --margin or raise --radius",
            )

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"n": self.n, "radius": self.radius, "margin": self.margin}

    def cost(self, setup: Setup) -> Cost:
        if self.adversarial:
            seconds = float(self.radius / self.margin) ** 2 * (2e-5 + self.n * 3e-8)
        else:
            seconds = setup.m * (1.3e-6 + self.n * 3e-8)
        memory = self.n * (80 + 32 * setup.m) + 64 * setup.m
        return run_cost(seconds + 5e-5, memory, "Raise --margin, or lower --n or --m")

    def mistakes(self, setup: Setup, rng: np.random.Generator) -> int:
        learner, normal = Perceptron(self.n), _unit(rng.standard_normal(self.n))
        if self.adversarial:
            examples = self.adversary(learner, normal, rng)
        else:
            examples = self.random_examples(setup.m, normal, rng)
        return play(setup, learner, examples)

    def adversary(self, learner: Perceptron, normal: Vector, rng: np.random.Generator) -> Examples:
        """Show the hardest examples, then the first and its mirror image until both are known."""
        margin, reach = float(self.margin), sqrt(self.radius**2 - self.margin**2)
        first = margin * normal + reach * _unit(rng.standard_normal(self.n), normal)
        yield first, True
        yield from self._hardest(learner, normal, margin, reach, rng)
        yield from until_known(learner, [(first, True), (-first, False)])

    def _hardest(
        self,
        learner: Perceptron,
        normal: Vector,
        margin: float,
        reach: float,
        rng: np.random.Generator,
    ) -> Examples:
        """Add as little as possible along the normal, and as much as possible across it."""
        while True:
            along = learner.weights.dot(normal)
            across = learner.weights - along * normal
            length = sqrt(across.dot(across))
            if _LEAN * abs(along) * margin >= reach * length:
                return
            # Leaning this far against the weights' stray part brings their sum down to zero.
            lean, stray = _LEAN * along * margin / length, across / length
            instance = margin * normal - lean * stray
            if self.n > 2:
                aside = _unit(rng.standard_normal(self.n), normal, stray)
                instance += sqrt(max(reach**2 - lean**2, 0)) * aside
            if learner.predict(instance):
                return
            yield instance, True

    def random_examples(self, m: int, normal: Vector, rng: np.random.Generator) -> Examples:
        radius, margin = float(self.radius), float(self.margin)
        labels = rng.random(m) < 0.5
        heights = rng.uniform(margin, min(2 * margin, radius), m) * np.where(labels, 1, -1)
        across = rng.standard_normal((m, self.n))
        across -= np.outer((across * normal).sum(axis=1), normal)
        reach = np.sqrt(np.maximum(radius**2 - heights**2, 0))
        across *= (reach / np.linalg.norm(across, axis=1))[:, np.newaxis]
        return zip(across + np.outer(heights, normal), labels.tolist(), strict=True)

    def describe(self, setup: Setup) -> str:
        order = "against an adversary" if self.adversarial else f"on {setup.m} random examples"
        return f"The perceptron in {self.n} dimensions, {order}."


EXPERIMENT = PerceptronExperiment
