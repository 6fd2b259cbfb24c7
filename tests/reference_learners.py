"""The learners as the texts print them, one example at a time. colt's own are held to these."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from colt_calc.learners.find_s import FindS, Literal
from colt_calc.learners.halfplanes import (
    Halfplane,
    Points,
    angles_between,
    convex_hull,
    rejecting_all,
    rejecting_arcs,
    tangent,
)
from colt_calc.learners.k_cnf import Clause, clauses
from colt_calc.learners.sq_oracle import Counts, Query

Instance = TypeVar("Instance")


def erm(
    hypotheses: Iterable[Callable[[Instance], bool]], examples: Sequence[tuple[Instance, bool]]
) -> Callable[[Instance], bool]:
    """Return the first of the hypotheses that disagree with the fewest examples."""
    return min(hypotheses, key=lambda h: sum(h(instance) != label for instance, label in examples))


def list_then_eliminate(
    hypotheses: Iterable[Callable[[Instance], bool]], examples: Iterable[tuple[Instance, bool]]
) -> list[Callable[[Instance], bool]]:
    """Return the hypotheses that agree with every example."""
    version_space = list(hypotheses)
    for instance, label in examples:
        version_space = [h for h in version_space if h(instance) == label]
    return version_space


def greedy_intersection(points: Points, labels: NDArray[np.bool_]) -> list[Halfplane]:
    """Return halfplanes whose intersection is consistent with the sample."""
    negatives = points[~labels]
    candidates = _candidates(points[labels], negatives)
    hypothesis: list[Halfplane] = []  # always true
    while negatives.size:
        best = max(candidates, key=lambda halfplane: int(halfplane.rejects(negatives).sum()))
        covered = best.rejects(negatives)
        if not covered.any():
            raise ValueError("A negative example lies in the hull of the positives.")
        hypothesis.append(best)
        negatives = negatives[~covered]
    return hypothesis


def _candidates(positives: Points, negatives: Points) -> list[Halfplane]:
    """Tangents suffice: sliding a halfplane up to the positives only rejects more negatives."""
    if not positives.size:
        return [rejecting_all(negatives)]
    hull = convex_hull(positives)
    return [tangent(hull, angle) for angle in angles_between(*rejecting_arcs(hull, negatives))]


def short_conjunction(n: int, examples: Sequence[tuple[Sequence[bool], bool]]) -> list[Literal]:
    """Return the literals of a short conjunction, which is consistent if any conjunction is."""
    candidates = sorted(find_s(n, examples))
    negatives = [instance for instance, positive in examples if not positive]
    hypothesis = []
    while negatives and candidates:
        # Take the literal that rules out the most negatives still accepted.
        attribute, value = max(
            candidates, key=lambda literal: sum(x[literal[0]] != literal[1] for x in negatives)
        )
        candidates.remove((attribute, value))
        hypothesis.append((attribute, value))
        negatives = [x for x in negatives if x[attribute] == value]
    return hypothesis


def tightest_box(
    examples: Iterable[tuple[Sequence[float], bool]],
) -> list[tuple[float, float]] | None:
    """Return the two ends of each side, or None for the empty box."""
    positives = [point for point, positive in examples if positive]
    if not positives:
        return None
    return [(min(axis), max(axis)) for axis in zip(*positives, strict=True)]


class Winnow:
    """A demotion divides by alpha, as in the figure, or with `to_zero` removes the weight."""

    def __init__(self, n: int, theta: Fraction, alpha: Fraction, *, to_zero: bool) -> None:
        self.weights = [Fraction(1)] * n
        self.theta = theta
        self.promotion = alpha
        self.demotion = Fraction(0) if to_zero else 1 / alpha

    def predict(self, instance: Sequence[bool]) -> bool:
        return sum(w for w, x in zip(self.weights, instance, strict=True) if x) > self.theta

    def learn(self, instance: Sequence[bool], label: bool) -> bool:
        """Predict, then see the label. Return whether the prediction was a mistake."""
        if self.predict(instance) == label:
            return False
        factor = self.promotion if label else self.demotion
        self.weights = [w * factor if x else w for w, x in zip(self.weights, instance, strict=True)]
        return True


def find_s(n: int, examples: Iterable[tuple[Sequence[bool], bool]]) -> set[Literal]:
    """Return the literals of the hypothesis, from labeled vectors of n attributes."""
    learner = FindS[bool]()
    for instance, positive in examples:
        learner.learn(instance, positive)
    if learner.literals is None:
        return {(attribute, value) for attribute in range(n) for value in (False, True)}
    return set(learner.literals)


def k_cnf(n: int, k: int, examples: Iterable[tuple[Sequence[bool], bool]]) -> list[Clause]:
    """Return the clauses of the hypothesis."""
    variables = list(clauses(n, k))

    def image(instance: Sequence[bool]) -> list[bool]:
        """Map an instance to one with a new attribute for each clause."""
        return [any(instance[i] == value for i, value in clause) for clause in variables]

    literals = find_s(len(variables), ((image(instance), label) for instance, label in examples))
    # The target's image negates no variable, so the negated literals are not needed.
    return [variables[index] for index, value in sorted(literals) if value]


def rote(points: int, examples: Iterable[tuple[int, bool]]) -> list[bool]:
    """Return a label for each point: the one that was seen, or else negative."""
    hypothesis = [False] * points
    for point, label in examples:
        hypothesis[point] = label
    return hypothesis


class ListedSample(NamedTuple):
    examples: Sequence[tuple[Any, bool]]

    def counts(self, query: Query) -> Counts:
        return Counts(
            len(self.examples),
            sum(query(instance, label) for instance, label in self.examples),
            sum(query(instance, not label) for instance, label in self.examples),
        )
