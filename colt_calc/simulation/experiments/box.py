"""The tightest fit learns an axis-parallel box in `--n` dimensions: an interval, a rectangle and
so on. Examples are uniform on the unit cube, and the target is a cube in its corner with volume
`--mass`. A trial fails when the part of the target that the learned box misses has a volume above
eps. Coordinates lie on a grid of 2^32 steps, and the error is exact on that grid.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.tightest_box import Coordinates, tightest_boxes
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.options import DELTA, DIMENSIONS, EPS
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally

_STEPS = 2**32
# Samples are drawn in groups of this many coordinates, which stay in the processor's cache.
_GROUP = 2**16
# The grid stands in for the cube only while an error of eps is many steps deep on every face.
_FEWEST_STEPS = 1000
_PROGRAMS = ("scenario", "scenario-explicit")


class Box(PacExperiment):
    summary = "The tightest fit learns an interval, a rectangle or a box."
    options = (
        DIMENSIONS,
        Option("mass", "chance that an example is positive", "real", "(0, 1]", "0.5"),
        EPS,
        DELTA,
    )
    bounds = ("vc", "boxes", "scenario", "scenario-explicit", "compression")
    learner_ids = (*CONSISTENT, "compression", "convex-program", "tightest-fit")
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        self.mass: Fraction = values["mass"]
        self.class_spec = f"boxes:n={self.n}"
        if self.eps * _STEPS < _FEWEST_STEPS * self.n:
            raise InputError(
                "Coordinates have 32 bits, too few to measure an error of "
                f"{number_text(self.eps)} with n = {self.n}",
                "Raise --eps or lower --n",
            )
        # In grid steps. Rounding down keeps a target of mass eps from counting as a failure.
        self.side = floor(float(self.mass) ** (1 / self.n) * _STEPS)
        if not self.side:
            raise InputError(
                f"Coordinates have 32 bits, too few for a target of mass {number_text(self.mass)}",
                "Raise --mass",
            )

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        # The box is fixed by its faces: each is one variable of a program, and one example kept.
        faces = 2 * self.n
        is_program = entry.learner_id == "convex-program" or entry.id in _PROGRAMS
        n = faces if is_program else self.n
        return {"n": n, "d": faces, "k": faces, "eps": self.eps, "delta": self.delta}

    def cost(self, setup: Setup) -> Cost:
        coordinates = self.n * setup.m
        each = 3e-9 if coordinates <= 4 * _GROUP else 6e-9
        return Cost(
            seconds=coordinates * each + self.n * 1.5e-7,
            memory=32,
            shared_memory=18 * max(coordinates, _GROUP) + 40 * max(self.n, _GROUP),
        )

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        group = max(_GROUP // (self.n * setup.m), 1)
        errors = np.empty(trials)
        for start in range(0, trials, group):
            points, labels = self.examples(rng, setup.m, min(group, trials - start))
            errors[start : start + group] = self.true_errors(*tightest_boxes(points, labels))
        return {ERROR: self.float_errors(errors)}

    def examples(
        self, rng: np.random.Generator, m: int, samples: int
    ) -> tuple[Coordinates, NDArray[np.bool_]]:
        """Draw points by [axis, sample, example], and their labels by [sample, example]."""
        count = self.n * samples * m
        # Each raw word of the generator is two coordinates.
        words = rng.bit_generator.random_raw((count + 1) // 2)
        points = words.view(np.uint32)[:count].reshape(self.n, samples, m)
        return points, (points <= self.side - 1).all(axis=0)

    def true_errors(self, low: Coordinates, high: Coordinates) -> NDArray[np.float64]:
        """Add the volume that is missed to any that a faulty learner takes in by mistake."""
        steps = np.maximum(high.astype(np.float64) - low + 1, 0)
        overshoots = high.max() >= self.side
        inside = np.clip(self.side - low.astype(np.float64), 0, steps) if overshoots else steps
        errors: NDArray[np.float64] = 1 - (inside / self.side).prod(axis=0)
        errors *= (self.side / _STEPS) ** self.n
        if overshoots:
            errors += (steps / _STEPS).prod(axis=0) - (inside / _STEPS).prod(axis=0)
        return errors

    def describe(self, setup: Setup) -> str:
        space = {1: "interval", 2: "square", 3: "cube"}.get(self.n, f"cube in {self.n} dimensions")
        return (
            f"The tightest fit on samples of {setup.m}, uniform on the unit {space}, with a "
            f"target of mass {number_text(self.mass)}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        return [Fact("target_mass", float(self.mass))]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if self.mass > self.eps:
            return ()
        return [
            f"The target's mass, {number_text(self.mass)}, is not above eps, so the tightest fit "
            "cannot fail and this run checks nothing. Raise --mass or lower --eps."
        ]


EXPERIMENT = Box
