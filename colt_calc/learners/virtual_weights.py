"""Winnow with virtual weights (Goldman, 4.1.2), over the thresholds of a grid.

Each axis has the features x < t and x > t, for t from 1 to the side. Those of one kind that a point
turns on are the first so many, so features between two coordinates seen in mistakes share a weight.
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise


class _Blocks:
    """The weights of one kind of feature. Block i runs from ends[i - 1] to ends[i]."""

    def __init__(self, features: int) -> None:
        self.ends, self._weights, self._totals = [0, features], [0, 1], [0, features]

    def total(self, count: int) -> int:
        """Add up the first so many weights."""
        block = bisect_left(self.ends, count)
        return self._totals[block] - (self.ends[block] - count) * self._weights[block]

    def scale(self, count: int, first: int, rest: int) -> None:
        """Multiply the first so many weights by one factor, and the rest by another."""
        block = bisect_left(self.ends, count)
        if self.ends[block] != count:
            self.ends.insert(block, count)
            self._weights.insert(block, self._weights[block])
        self._weights = [w * (first if i <= block else rest) for i, w in enumerate(self._weights)]
        sizes = (end - start for start, end in pairwise([0, *self.ends]))
        self._totals = list(accumulate(map(int.__mul__, sizes, self._weights)))


class VirtualWinnow:
    """A point has n coordinates from 1 to `side`. The threshold is scaled to keep weights whole."""

    def __init__(
        self, n: int, side: int, theta: Fraction, alpha: Fraction, *, to_zero: bool
    ) -> None:
        self._side, self._theta = side, theta
        self._factors = {True: alpha, False: Fraction(0) if to_zero else 1 / alpha}
        self._axes = [(_Blocks(side), _Blocks(side)) for _ in range(n)]

    def score(self, axis: int, x: int) -> int:
        """Return what one coordinate adds to the weighted sum."""
        below, above = self._axes[axis]
        return below.total(self._side - x) + above.total(x - 1)

    def corners(self, axis: int) -> list[int]:
        """Return the coordinates between which `score` is linear."""
        below, above = self._axes[axis]
        return [self._side - end for end in below.ends[:-1]] + [end + 1 for end in above.ends[:-1]]

    def predict(self, point: Sequence[int]) -> bool:
        return sum(self.score(axis, x) for axis, x in enumerate(point)) > self._theta

    def learn(self, point: Sequence[int], label: bool) -> bool:
        """Predict, then see the label. Return whether the prediction was a mistake."""
        if self.predict(point) == label:
            return False
        on, off = self._factors[label].as_integer_ratio()
        for (below, above), x in zip(self._axes, point, strict=True):
            below.scale(self._side - x, on, off)
            above.scale(x - 1, on, off)
        self._theta *= off
        return True
