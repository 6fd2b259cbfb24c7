"""The greedy search for a short conjunction on many samples at once, with 64 examples to a word."""

import numpy as np
from numpy.typing import NDArray


def short_conjunctions(
    instances: NDArray[np.uint64], positives: NDArray[np.uint64], negatives: NDArray[np.uint64]
) -> NDArray[np.bool_]:
    """Return the literals chosen, by [sample, attribute, value].

    Instances are indexed by [sample, attribute, word]. The other two mark examples, by
    [sample, word].
    """
    samples, n, _ = instances.shape
    candidates = _ruled_out(instances, positives) == 0
    chosen = np.zeros_like(candidates)
    accepted, every = negatives.copy(), np.arange(samples)
    while (unfinished := accepted.any(axis=1) & candidates.any(axis=1)).any():
        best = np.where(candidates, _ruled_out(instances, accepted), -1).argmax(axis=1)
        rows, best = every[unfinished], best[unfinished]
        chosen[rows, best], candidates[rows, best] = True, False
        attribute, value = np.divmod(best, 2)
        column = instances[rows, attribute]
        accepted[rows] &= np.where(value[:, np.newaxis], column, ~column)
    return np.asarray(chosen).reshape(samples, n, 2)


def _ruled_out(instances: NDArray[np.uint64], marked: NDArray[np.uint64]) -> NDArray[np.int64]:
    """Count the marked examples that each literal rejects, by [sample, 2 * attribute + value]."""
    true = np.bitwise_count(instances & marked[:, np.newaxis]).sum(axis=2, dtype=np.int64)
    total = np.bitwise_count(marked).sum(axis=1, dtype=np.int64)
    return np.stack([true, total[:, np.newaxis] - true], axis=2).reshape(len(instances), -1)
