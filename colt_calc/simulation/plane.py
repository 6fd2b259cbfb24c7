"""Targets in the unit square that are intersections of halfplanes, and their areas."""

from cmath import rect
from collections.abc import Iterable, Mapping, Sequence
from math import tau

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.halfplanes import Halfplane, Points, Pool, Reals
from colt_calc.registry.model import Entry
from colt_calc.simulation.experiment import Setup
from colt_calc.simulation.options import DELTA, DIMENSIONS, EPS
from colt_calc.simulation.pac import PacExperiment
from colt_calc.simulation.tally import Tally

# A convex polygon is its corners, anticlockwise.
_SQUARE = (-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j)
_MOST_SIDES = 1000
# The sides touch a circle of this radius, which leaves both labels common for every s.
_RADIUS = 0.3
# No side is parallel to one of the square's.
_TILT = 0.4


def region(halfplanes: Iterable[Halfplane]) -> list[complex]:
    """Return the part of the square that every halfplane accepts."""
    corners = list(_SQUARE)
    for normal, offset in halfplanes:
        edges, corners = _edges(corners), []
        for start, end in edges:
            a, b = ((point * normal.conjugate()).real - offset for point in (start, end))
            if a <= 0:
                corners.append(start)
            if min(a, b) < 0 < max(a, b):
                corners.append(start + (end - start) * a / (a - b))
    return corners


def area(corners: list[complex]) -> float:
    return sum((start.conjugate() * end).imag for start, end in _edges(corners)) / 2


def areas_rejected(corners: list[complex], pool: Pool) -> Reals:
    """Return the area of the polygon that lies outside each halfplane of the pool."""
    x, y, offsets = pool.normals.real.copy(), pool.normals.imag.copy(), pool.offsets
    doubled = np.zeros(len(offsets))
    for start, end in _edges(corners):
        a, b = (x * point.real + y * point.imag - offsets for point in (start, end))
        share = (np.maximum(a, 0) + np.maximum(b, 0)) / (np.abs(a) + np.abs(b) + 1e-300)
        # The shoelace formula about a point of the cutting line, where the cut adds nothing.
        step = end - start
        about_line = (start.conjugate() * end).imag - offsets * (x * step.imag - y * step.real)
        doubled += share * about_line
    return doubled / 2


def disagreement(first: Sequence[Halfplane], second: Sequence[Halfplane]) -> float:
    """Return the area that exactly one of two intersections accepts."""
    both = area(region([*first, *second]))
    return max(area(region(first)) + area(region(second)) - 2 * both, 0.0)


def uniform_points(rng: np.random.Generator, m: int) -> Points:
    return (rng.random(2 * m) - 0.5).view(np.complex128)


def _edges(corners: list[complex]) -> list[tuple[complex, complex]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


class PlaneProblem(PacExperiment):
    # No class_spec: a cover can have more than s sides, so the sufficient sizes for the class of
    # the target do not hold for these learners.
    options = (
        DIMENSIONS._replace(meaning=f"{DIMENSIONS.meaning}; only the plane is simulated"),
        Option("s", "halfplanes in the target", "integer", default="2"),
        EPS,
        DELTA,
    )

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.s: int = settings.values["s"]
        if settings.values["n"] != 2:
            raise InputError(
                "This experiment runs in the plane, where areas give the exact error",
                "Leave out --n",
            )
        if self.s > _MOST_SIDES:
            raise LimitError(
                f"A target of {self.s} halfplanes is too large to simulate",
                f"Keep --s at most {_MOST_SIDES}",
            )
        # Sides of a regular polygon, so that two make a wedge and not a strip.
        turn = tau / max(self.s, 3)
        self.target = [Halfplane(rect(1, _TILT + i * turn), _RADIUS) for i in range(self.s)]

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"n": 2, "s": self.s, "eps": self.eps, "delta": self.delta}

    def problem_text(self) -> str:
        halfplanes = "one halfplane" if self.s == 1 else f"{self.s} halfplanes"
        mass = area(region(self.target))
        return f"uniform on a square, with a target of {halfplanes} and mass {mass:.3g}"

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        mass = area(region(self.target))
        if min(mass, 1 - mass) > self.eps:
            return ()
        return [
            f"The target's mass is {mass:.3g}, so a constant hypothesis would pass and this run "
            "checks little. Lower --eps."
        ]
