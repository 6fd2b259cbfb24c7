"""Figure 4 in m log m steps: one sweep round the hull scores every candidate at once."""

import numpy as np
from numpy.typing import NDArray

from colt_calc.learners.halfplanes import (
    Halfplane,
    Points,
    angles_between,
    convex_hull,
    rejecting_all,
    rejecting_arcs,
    tangent,
)


def swept_intersection(points: Points, labels: NDArray[np.bool_]) -> list[Halfplane]:
    """Return halfplanes whose intersection is consistent with the sample, chosen greedily."""
    if not labels.any():
        return [rejecting_all(points)]
    hull, negatives = convex_hull(points[labels]), points[~labels]
    starts, ends = rejecting_arcs(hull, negatives)
    angles = angles_between(starts, ends)
    # A negative is covered by the candidates from `first` to just before `stop`, going round.
    first, stop = np.searchsorted(angles, starts), np.searchsorted(angles, ends)
    size = len(angles) + 1
    hypothesis: list[Halfplane] = []
    while negatives.size:
        # Each score is short by the number of arcs that wrap past angle 0, so the order holds.
        scores = np.cumsum(np.bincount(first, minlength=size) - np.bincount(stop, minlength=size))
        best = tangent(hull, angles[scores[:-1].argmax()])
        left = ~best.rejects(negatives)
        if left.all():
            raise ValueError("A negative example lies in the hull of the positives.")
        hypothesis.append(best)
        negatives, first, stop = negatives[left], first[left], stop[left]
    return hypothesis
