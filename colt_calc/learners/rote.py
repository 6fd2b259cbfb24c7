"""Rote learning. On a shattered set with random labels, no learner can do better."""

import numpy as np
from numpy.typing import NDArray


def rote_labels(
    points: int, instances: NDArray[np.intp], labels: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Learn from each row of examples at once."""
    hypotheses = np.zeros((len(instances), points), np.bool_)
    np.put_along_axis(hypotheses, instances, labels, axis=1)
    return hypotheses
