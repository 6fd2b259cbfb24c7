"""Learning a conjunction from statistical queries, and so under label noise."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from colt_calc.learners.find_s import Literal
from colt_calc.learners.sq_oracle import Counts, Number, Query, SampleOracle

Conjunction: TypeAlias = frozenset[Literal]


@dataclass(frozen=True)
class Refutes:
    """The query "the example is positive, though this literal is false"."""

    attribute: int
    value: bool

    def __call__(self, instance: Sequence[bool], label: bool) -> bool:
        return label and instance[self.attribute] != self.value


def sq_conjunction(n: int, oracle: SampleOracle, tolerance: Number) -> Conjunction:
    """Keep the literals that positives seldom refute. They never refute those of the target."""
    return frozenset(
        (attribute, value)
        for attribute in range(n)
        for value in (False, True)
        if oracle.ask(Refutes(attribute, value)) <= tolerance
    )


def sq_conjunction_any_rate(
    n: int,
    oracles: Iterable[SampleOracle],
    tolerance: Number,
    disagreements: Callable[[Conjunction], int],
) -> Conjunction:
    """Learn with an oracle for each guess at the noise rate, and keep the best on fresh examples.

    Noise below 1/2 keeps hypotheses in the same order, so those examples may be noisy too.
    """
    candidates = dict.fromkeys(sq_conjunction(n, oracle, tolerance) for oracle in oracles)
    return min(candidates, key=disagreements)


class PackedSample:
    """The first m bits of each attribute's row of `instances`, and of `labels`."""

    def __init__(self, m: int, instances: NDArray[np.uint64], labels: NDArray[np.uint64]) -> None:
        self._instances, self._labels = instances, labels
        self._used = ~np.zeros_like(labels)
        self._used[-1] >>= np.uint64(-m % 64)
        positives = self._ones(labels)
        self._counts: dict[Query, Counts] = {}
        for attribute, row in enumerate(instances):
            true, both = self._ones(row), self._ones(row & labels)
            self._counts[Refutes(attribute, False)] = Counts(m, both, true - both)
            hits = positives - both
            self._counts[Refutes(attribute, True)] = Counts(m, hits, m - true - hits)

    def _ones(self, words: NDArray[np.uint64]) -> int:
        return int(np.bitwise_count(words & self._used).sum())

    def counts(self, query: Query) -> Counts:
        return self._counts[query]

    def disagreements(self, hypothesis: Conjunction) -> int:
        covered = self._used.copy()
        for attribute, value in hypothesis:
            covered &= self._instances[attribute] if value else ~self._instances[attribute]
        return self._ones(covered ^ self._labels)
