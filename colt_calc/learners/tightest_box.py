"""The tightest fit on many samples at once, for points with 32-bit coordinates."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Coordinates: TypeAlias = NDArray[np.uint32]


def tightest_boxes(
    points: Coordinates, labels: NDArray[np.bool_]
) -> tuple[Coordinates, Coordinates]:
    """Return the low and high ends by [axis, sample]. An empty box has low above high.

    Points are indexed by [axis, sample, example], and labels by [sample, example].
    """
    # A mask sends each negative to the end where it cannot matter, far faster than selecting.
    mask = labels.astype(np.uint32)
    mask -= 1  # all ones for a negative
    masked = points | mask
    low = masked.min(axis=2)
    masked ^= mask
    return low, masked.max(axis=2)
