"""Plain floats say where a statement is worth certifying. Nothing certain rests on them."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from colt_calc.arithmetic.certify import estimate
from colt_calc.arithmetic.rough import FAILURES, rough, rough_slack
from colt_calc.arithmetic.search import lowest_point
from colt_calc.arithmetic.tree import Node

_TINY = 1e-280
_CLOSE = 1.0  # in the logarithm of the two sides' ratio


class Steering:
    """For `small <= large` in a target, and perhaps in a free parameter with its candidates."""

    def __init__(
        self,
        statement: Node,
        target: str,
        free: str | None,
        candidates: Node | None,
        *,
        is_necessary: bool,
    ) -> None:
        assert isinstance(statement, tuple)
        self._slack = rough_slack(*statement[1:])
        self._target, self._free = target, free
        self._candidate = rough(candidates or "i")
        # One good choice proves a sufficient size; one bad choice rules a size out.
        self._side = 1 if is_necessary else -1
        # A search ends by certifying values that floats have just tried.
        self._slacks = lru_cache(maxsize=8)(self._slacks_at)

    def slack(self, x: float) -> float:
        """Return a number that is positive where the statement holds, or NaN if floats fail."""
        slacks = self._slacks(x)
        return slacks(self._best(slacks))

    def promising(self, x: Node) -> list[int]:
        """Return the number of about the best candidate, and then its close neighbours'."""
        value = estimate(x)
        # Past the range of floats, the best choice at its edge is near enough.
        if x != 0 and not _TINY < abs(value) < 1 / _TINY:
            value = _TINY if abs(value) < 1 else 1 / _TINY
        slacks = self._slacks(value)
        best = self._best(slacks)
        if math.isnan(slacks(best)):
            return []
        near = (i for i in (best - 1, best + 1) if i and abs(slacks(i) - slacks(best)) < _CLOSE)
        return [best, *near]

    def _slacks_at(self, x: float) -> Callable[[int], float]:
        @cache
        def slack(i: int) -> float:
            at = {self._target: x}
            try:
                if self._free:
                    at[self._free] = self._candidate(at | {"i": i})
                return self._slack(at)
            except FAILURES:
                return math.nan

        return slack

    def _best(self, slack: Callable[[int], float]) -> int:
        def score(i: int) -> float:
            return math.inf if math.isnan(slack(i)) else self._side * slack(i)

        return lowest_point(score, enough=-math.inf) if self._free else 1
