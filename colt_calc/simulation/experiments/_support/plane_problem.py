"""The problem that Figures 4 and 5 both face: an intersection of s halfplanes in a square."""

from cmath import rect
from collections.abc import Mapping, Sequence
from math import tau

from colt_calc.errors import InputError, LimitError
from colt_calc.learners.halfplanes import Halfplane
from colt_calc.registry.model import Entry
from colt_calc.simulation.experiment import Setup
from colt_calc.simulation.experiments._support.pac import PacExperiment
from colt_calc.simulation.experiments._support.polygons import area, region
from colt_calc.simulation.experiments._support.shared_options import DIMENSIONS
from colt_calc.simulation.options import DELTA, EPS, Option, Settings
from colt_calc.simulation.tally import Tally

_MOST_SIDES = 1000
# The sides touch a circle of this radius, which leaves both labels common for every s.
_RADIUS = 0.3
# No side is parallel to one of the square's.
_TILT = 0.4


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
