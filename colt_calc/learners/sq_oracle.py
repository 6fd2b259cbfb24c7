"""Answering statistical queries from a sample whose labels may have been flipped."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeAlias

# A predicate on an instance and a label.
Query: TypeAlias = Callable[[Any, bool], bool]
Number: TypeAlias = Fraction | float


class Counts(NamedTuple):
    """All that an answer needs to know of a sample."""

    m: int
    hits: int  # examples on which the query is true
    flipped_hits: int  # examples on which it would be true with the other label


class Sample(Protocol):
    def counts(self, query: Query) -> Counts: ...


def estimate(counts: Counts, eta: Number) -> Number:
    """Estimate a query's chance under the true labels, undoing flips at the rate eta."""
    return ((1 - eta) * counts.hits - eta * counts.flipped_hits) / ((1 - 2 * eta) * counts.m)


def relative_answer(value: Number, cut: Number) -> Number | None:
    """Answer a relative-error query. None is "bottom": too rare to estimate."""
    return None if value < cut else value


class SampleOracle:
    """Stands in for a statistical query oracle, taking the noise rate to be eta."""

    def __init__(self, sample: Sample, eta: Number) -> None:
        self._sample, self._eta = sample, eta
        self.queries = 0

    def ask(self, query: Query) -> Number:
        self.queries += 1
        return estimate(self._sample.counts(query), self._eta)
