"""AdaBoost (Goldman, Figure 9) and the weak learner of decision stumps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import inf, log
from sys import float_info
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Reals: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.bool_]
Hypothesis: TypeAlias = Callable[[Reals], Labels]


class Round(NamedTuple):
    hypothesis: Hypothesis
    error: float  # under that round's distribution, and a Fraction if that holds fractions
    say: float  # log(1/beta), its weight in the final vote
    distribution: NDArray[Any]  # for the next round

    def vote(self, instances: Reals) -> Reals:
        return np.where(self.hypothesis(instances), self.say, -self.say)


def adaboost(
    instances: Reals,
    labels: NDArray[Any],
    weak_learn: Callable[[Reals], Hypothesis],
    rounds: int,
    start: NDArray[Any] | None = None,
) -> Iterator[Round]:
    """Yield each round. `weak_learn` is given a distribution over these examples.

    The first is uniform, or else `start`. If that holds fractions, all but `say` stays exact.
    """
    distribution = np.full(len(labels), 1 / len(labels)) if start is None else start
    for _ in range(rounds):
        hypothesis = weak_learn(distribution)
        wrong = hypothesis(instances) != labels
        if not wrong.any():
            # The figure would divide by zero. In the limit this hypothesis outvotes all the rest.
            yield Round(hypothesis, 0, inf, distribution)
            return
        error = distribution[wrong].sum()
        if not isinstance(error, Fraction):
            error = max(float(error), float_info.min)  # weights can underflow
        if error > 1 / 2:
            return
        beta = error / (1 - error)
        distribution = np.where(wrong, distribution, distribution * beta)
        distribution /= distribution.sum()
        yield Round(hypothesis, error, -log(beta), distribution)


def final_hypothesis(rounds: Iterable[Round], instances: Reals) -> Labels:
    return sum((one.vote(instances) for one in rounds), start=np.zeros(len(instances))) > 0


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


@dataclass(frozen=True)
class Split:
    """A stump for more than two labels, which are numbered: it names one on each side."""

    attribute: int
    threshold: float
    below: int
    above: int

    def __call__(self, instances: Reals) -> NDArray[Any]:
        return np.where(instances[:, self.attribute] > self.threshold, self.above, self.below)


def best_split(instances: Reals, labels: NDArray[Any], distribution: NDArray[Any]) -> Split:
    """Return the first with the least weighted error, which gives each side its heaviest label."""
    by_label = (labels[:, np.newaxis] == np.arange(labels.max() + 1)) * distribution[:, np.newaxis]
    total = by_label.sum(axis=0)
    most, best = total.max(), Split(0, np.inf, int(total.argmax()), int(total.argmax()))
    for attribute, column in enumerate(instances.T):
        order = column.argsort()
        cuts = np.flatnonzero(np.diff(column[order]) > 0)
        below = by_label[order].cumsum(axis=0)[cuts]
        right = below.max(axis=1) + (total - below).max(axis=1)
        if len(cuts) and right[at := right.argmax()] > most:
            sides = int(below[at].argmax()), int((total - below[at]).argmax())
            most, best = right[at], Split(attribute, float(column[order[cuts[at]]]), *sides)
    return best
