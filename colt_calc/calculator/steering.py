"""Plain floats say where a statement is worth certifying. Nothing certain rests on them."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise

from colt_calc.arithmetic.certify import estimate
from colt_calc.arithmetic.rough import FAILURES, rough, rough_room
from colt_calc.arithmetic.search import lowest_point
from colt_calc.arithmetic.tree import Node

_TINY = 1e-280
_CLOSE = 1.0  # in the logarithm of the two sides' ratio
_CLEAR = 1e-7  # likewise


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
        self._room = rough_room(*statement[1:])
        self._target, self._free = target, free
        self._candidate = rough(candidates or "i")
        # One good choice proves a sufficient size; one bad choice rules a size out.
        self._side = 1 if is_necessary else -1
        # A search ends by certifying values that floats have just tried.
        self._rooms = lru_cache(maxsize=8)(self._rooms_at)

    def room(self, x: float) -> float:
        """Return a number that is positive where the statement holds, or NaN if floats fail."""
        rooms = self._rooms(x)
        return rooms(self._best(rooms))

    def hunch(self, x: float) -> bool | None:
        """Tell whether the statement seems to hold, unless floats fail or the call is too close."""
        if not _TINY < abs(x) < 1 / _TINY:
            return None
        rooms = self._rooms(x)
        best = self._best(rooms, enough=-_CLEAR)
        if not _CLEAR < abs(rooms(best)) < math.inf:
            return None
        # Where floats fail beside it, a better choice may be hiding.
        may_be_beaten = self._free and self._side * rooms(best) > 0
        if may_be_beaten and any(i and math.isnan(rooms(i)) for i in (best - 1, best + 1)):
            return None
        return rooms(best) > 0

    def clear_choice(self, x: Node, score: Callable[[int], float], enough: float) -> int | None:
        """Return the candidate that a search by this precise score would find, if floats can tell.

        They must part all those that they try by a clear margin, and match the winner's score.
        """
        rooms, tried = self._rooms(estimate(x)), dict[int, float]()
        best = self._best(lambda i: tried.setdefault(i, rooms(i)), enough)
        are_apart = all(b - a > _CLEAR for a, b in pairwise(sorted(tried.values())))
        return best if are_apart and abs(score(best) - self._side * tried[best]) < _CLEAR else None

    def promising(self, x: Node) -> list[int]:
        """Return the number of about the best candidate, and then its close neighbours'."""
        value = estimate(x)
        # Past the range of floats, the best choice at its edge is near enough.
        if x != 0 and not _TINY < abs(value) < 1 / _TINY:
            value = _TINY if abs(value) < 1 else 1 / _TINY
        rooms = self._rooms(value)
        best = self._best(rooms)
        if math.isnan(rooms(best)):
            return []
        near = (i for i in (best - 1, best + 1) if i and abs(rooms(i) - rooms(best)) < _CLOSE)
        return [best, *near]

    def _rooms_at(self, x: float) -> Callable[[int], float]:
        @cache
        def room(i: int) -> float:
            at = {self._target: x}
            try:
                if self._free:
                    at[self._free] = self._candidate(at | {"i": i})
                return self._room(at)
            except FAILURES:
                return math.nan

        return room

    def _best(self, room: Callable[[int], float], enough: float = -math.inf) -> int:
        def score(i: int) -> float:
            return math.inf if math.isnan(room(i)) else self._side * room(i)

        return lowest_point(score, enough=enough) if self._free else 1
