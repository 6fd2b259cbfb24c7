"""Empirical risk minimisation, and the version space, on many samples at once.

For a listed class, predictions are indexed by [sample, hypothesis, word] and labels by
[sample, word], with 64 examples to a word. Bits past the last example are 0 in both.

For conjunctions, an instance is an n-bit number whose highest bit is attribute 0. A conjunction is
an n-digit number in base 3, in the same order: a digit is the attribute's value, or FREE.
"""

import numpy as np
from numpy.typing import NDArray

FREE = 2


def version_spaces(
    predictions: NDArray[np.uint64], labels: NDArray[np.uint64]
) -> NDArray[np.bool_]:
    """Return which hypotheses LIST-THEN-ELIMINATE keeps, by [sample, hypothesis]."""
    return np.asarray((predictions == labels[:, np.newaxis]).all(axis=2))


def erm_packed(
    predictions: NDArray[np.uint64], labels: NDArray[np.uint64]
) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Return ERM's choice for each sample, and the disagreements by [sample, hypothesis]."""
    wrong = np.bitwise_count(predictions ^ labels[:, np.newaxis]).sum(axis=2, dtype=np.int64)
    return wrong.argmin(axis=1), wrong


def covered_sums(n: int, weights: NDArray[np.int64]) -> NDArray[np.int64]:
    """Add up weights given by [instance, sample] over what each conjunction covers."""
    samples = weights.shape[1]
    sums = weights
    # Settling one attribute at a time takes about 3^n additions, where a table would take 6^n.
    for attribute in range(n):
        halves = sums.reshape(3**attribute, 2, -1)
        sums = np.concatenate([halves, halves[:, :1] + halves[:, 1:]], axis=1)
    return sums.reshape(3**n, samples)


def erm_conjunctions(
    n: int,
    instances: NDArray[np.uint16],
    labels: NDArray[np.bool_],
    rng: np.random.Generator | None = None,
) -> NDArray[np.intp]:
    """Return the conjunction that disagrees least with examples by [sample, example].

    A tie goes to the first or, with `rng`, to any at random.
    """
    samples = len(instances)
    cells = instances + (np.arange(samples)[:, np.newaxis] << n)
    cells <<= 1
    cells += labels
    counts = np.bincount(cells.ravel(), minlength=samples << (n + 1)).reshape(samples, 2**n, 2)
    # Disagreements are all the positives, plus the negatives covered, less the positives covered.
    balance = np.ascontiguousarray((counts[..., 0] - counts[..., 1]).T, dtype=np.int64)
    scores = covered_sums(n, balance)
    if rng is None:
        return np.asarray(scores.argmin(axis=0))
    return any_at_random(scores == scores.min(axis=0), rng)


def any_at_random(tied: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.intp]:
    """Return the index of one true item in each column, each with the same chance."""
    seen = tied.cumsum(axis=0, dtype=np.int32)
    return np.asarray((seen > rng.integers(np.maximum(seen[-1], 1))).argmax(axis=0))
