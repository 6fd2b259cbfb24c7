"""Learns a k-CNF, and so any k-term DNF, by a reduction to conjunctions."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from colt_calc.learners.find_s import Literal

Clause: TypeAlias = tuple[Literal, ...]


def clauses(n: int, k: int) -> Iterator[Clause]:
    """List every disjunction of 1 to k literals on distinct attributes."""
    for length in range(1, k + 1):
        for attributes in combinations(range(n), length):
            for values in product((False, True), repeat=length):
                yield tuple(zip(attributes, values, strict=True))


def k_cnf_tables(
    n: int, k: int, instances: NDArray[np.uint32], labels: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Return what each hypothesis accepts, by [instance, sample].

    The examples are indexed by [sample, example]. An instance is an n-bit number whose highest
    bit is attribute 0.
    """
    samples = len(instances)
    positives = np.flatnonzero(labels)
    seen = np.zeros((2**n, samples), np.bool_)
    seen[instances.take(positives), positives // labels.shape[1]] = True
    cube = seen.reshape(*[2] * n, samples)
    accepted = np.ones_like(cube)
    for clause in clauses(n, k):
        falsifying: list[int | slice] = [slice(None)] * n
        for attribute, value in clause:
            falsifying[attribute] = int(not value)
        # A clause rejects the instances that falsify it, unless one was seen to be positive.
        where = tuple(falsifying)
        accepted[where] &= cube[where].reshape(-1, samples).any(axis=0)
    return accepted.reshape(2**n, samples)
