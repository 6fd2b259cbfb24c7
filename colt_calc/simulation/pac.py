"""What the experiments on an (eps, delta) guarantee share."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.errors import LimitError
from colt_calc.simulation.claims import Claim, Outcomes, RateClaim
from colt_calc.simulation.experiment import ERROR as ERROR
from colt_calc.simulation.experiment import Cost, Experiment, Setup

_LONGEST_RUN_SECONDS = 3600


class PacExperiment(Experiment):
    """It takes EPS and DELTA. Unless it claims otherwise, a trial fails on an error above eps."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.eps: Fraction = settings.values["eps"]
        self.delta: Fraction = settings.values["delta"]

    def claims(self, setup: Setup) -> Sequence[Claim]:
        return [self.error_claim()]

    def error_claim(self, void: str | None = None, *, above: bool = False) -> RateClaim:
        event = f"{ERROR} above {number_text(self.eps)}"
        return RateClaim(ERROR, event, self.delta, self.eps, above=above, void=void)

    def float_errors(self, errors: NDArray[np.float64]) -> Outcomes:
        """Judge errors that vary continuously, where a tie with eps has no chance."""
        return Outcomes(errors, errors > float(self.eps))

    def counted_errors(self, wrong: NDArray[Any], instances: int) -> Outcomes:
        """Judge errors counted over equally likely instances. Whole numbers settle a tie."""
        return Outcomes(wrong / instances, wrong > floor(self.eps * instances))


class RoundSizes:
    """--m is the size of round 1. Later rounds add as many examples as the bound does."""

    def __init__(self) -> None:
        self._growth: dict[tuple[str, int], int] = {}

    def at(self, setup: Setup, i: int) -> int:
        bound = setup.bound
        if "i" not in bound.inputs:
            return setup.m
        key = bound.entry.id, i
        if key not in self._growth:
            self._growth[key] = bound.at(i=i) - bound.value
        return max(setup.m + self._growth[key], 1)


def run_cost(seconds: float, memory: float, fix: str) -> Cost:
    """Price runs that go one after another. Refuse one that --trials 1 would not see finish."""
    if seconds > _LONGEST_RUN_SECONDS:
        raise LimitError("One run of this size would take more than an hour", fix)
    return Cost(seconds, memory=64, shared_memory=memory)
