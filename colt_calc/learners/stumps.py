"""A weak learner: the test of one attribute against a threshold that has least weighted error."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Stump:
    attribute: int
    threshold: float
    above: bool  # its prediction above the threshold

    def __call__(self, instances: NDArray[np.float64]) -> NDArray[np.bool_]:
        high = instances[:, self.attribute] > self.threshold
        return high if self.above else ~high


class StumpLearner:
    """Sorts the examples once, for all the distributions that it will be given.

    With `exact`, weights that are Python's whole numbers or fractions are never rounded.
    """

    def __init__(
        self, instances: NDArray[np.float64], labels: NDArray[np.bool_], *, exact: bool = False
    ) -> None:
        self.order = np.ascontiguousarray(instances.argsort(axis=0).T)
        self.values = np.take_along_axis(instances.T, self.order, axis=1)
        self.signs = np.where(labels, 1, -1).astype(object if exact else float)
        # No threshold parts equal values. One past the greatest value gives a constant stump.
        self.is_cut = np.diff(self.values, append=np.inf) > 0

    def __call__(self, distribution: NDArray[np.float64]) -> Stump:
        below = (distribution * self.signs)[self.order].cumsum(axis=1)
        # The weight judged rightly less that judged wrongly, by "positive above this value".
        lead = below[0, -1] - 2 * below
        best = int(np.where(self.is_cut, np.abs(lead), -1).argmax())
        attribute, at = divmod(best, lead.shape[1])
        threshold = self.values[attribute, at] if at + 1 < lead.shape[1] else np.inf
        return Stump(attribute, float(threshold), bool(lead[attribute, at] > 0))
