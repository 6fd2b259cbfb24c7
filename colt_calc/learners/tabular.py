"""Learners for a table of numbers, held by [row, column]. Each returns its hypothesis."""

from collections.abc import Iterable
from fractions import Fraction
from operator import itemgetter
from typing import Any, Protocol, TypeVar

import numpy as np

from colt_calc.learners.adaboost import (
    Hypothesis,
    Labels,
    Reals,
    StumpLearner,
    adaboost,
    final_hypothesis,
)
from colt_calc.learners.experts import Halving, WeightedMajority
from colt_calc.learners.find_s import fixed_attributes
from colt_calc.learners.halfspace import consistent_halfspace
from colt_calc.learners.perceptron import Perceptron
from colt_calc.learners.winnow import Winnow, usual_theta

Shown = TypeVar("Shown", contravariant=True)
_RIDGE = 1e-3  # keeps the weights finite on a sample that happens to be separable
_NEWTON_STEPS = 12


class OnlineLearner(Protocol[Shown]):
    def predict(self, instance: Shown, /) -> bool: ...

    def learn(self, instance: Shown, label: bool, /) -> bool:
        """Predict, then see the label. Return whether the prediction was a mistake."""


def _never(rows: Reals) -> Labels:
    return np.zeros(len(rows), np.bool_)


def _above_zero(weights: Reals) -> Hypothesis:
    return lambda rows: rows @ weights[:-1] + weights[-1] > 0


def best_stump(rows: Reals, labels: Labels) -> Hypothesis:
    return StumpLearner(rows, labels)(np.ones(len(labels)))


def boosted_stumps(rows: Reals, labels: Labels, rounds: int) -> Hypothesis:
    played = list(adaboost(rows, labels, StumpLearner(rows, labels), rounds))
    return lambda others: final_hypothesis(played, others)


def separating_halfspace(rows: Reals, labels: Labels) -> Hypothesis:
    return _above_zero(consistent_halfspace(rows, labels))


def logistic_halfspace(rows: Reals, labels: Labels) -> Hypothesis:
    """Take steps of Newton's method on the logistic loss, halving any that do not lower it."""
    signed = np.column_stack([rows, np.ones(len(rows))]) * np.where(labels, 1, -1)[:, np.newaxis]
    weights: Reals = np.zeros(signed.shape[1])

    def loss(w: Reals) -> float:
        return float(np.logaddexp(0, -signed @ w).sum() + _RIDGE * w @ w / 2)

    least = loss(weights)
    for _ in range(_NEWTON_STEPS):
        miss = (1 - np.tanh(signed @ weights / 2)) / 2
        curvature = (signed.T * (miss * (1 - miss))) @ signed + _RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, miss @ signed - _RIDGE * weights)
        while (found := loss(weights + step)) > least:
            step /= 2
        weights, gain, least = weights + step, least - found, found
        if gain < 1e-3:
            break
    return _above_zero(weights)


def box_around_positives(rows: Reals, labels: Labels) -> Hypothesis:
    if not labels.any():
        return _never
    low, high = rows[labels].min(axis=0), rows[labels].max(axis=0)
    return lambda others: np.asarray(((low <= others) & (others <= high)).all(axis=1))


def shared_values(rows: Reals, labels: Labels) -> Hypothesis:
    """FIND-S, where each number stands for a value of its attribute."""
    if not labels.any():
        return _never
    positives = rows[labels] + 0.0  # gives -0.0 the bits of 0.0
    kept = fixed_attributes(positives.view(np.uint64))
    return lambda others: np.asarray((others[:, kept] == positives[0, kept]).all(axis=1))


def _after_passes(
    learner: OnlineLearner[Any], rows: Iterable[Any], labels: Labels, passes: int = 1
) -> None:
    """Show an on-line learner the rows in order, until a whole pass has no mistake."""
    for _ in range(passes):
        if not sum(map(learner.learn, rows, labels.tolist())):
            break


def unanimous_vote(rows: Reals, labels: Labels) -> Hypothesis:
    """Candidate elimination says yes where S does, and nowhere once no conjunction fits."""
    specific = shared_values(rows, labels)
    return _never if specific(rows[~labels]).any() else specific


def perceptron_halfspace(rows: Reals, labels: Labels, passes: int, bias: bool | None) -> Hypothesis:
    """A score of 0 is a mistake under either label, so its prediction equals neither."""

    def inputs(rows: Reals) -> Reals:
        return np.column_stack([rows, np.full(len(rows), bool(bias))])

    learner = Perceptron(rows.shape[1] + 1)
    _after_passes(learner, inputs(rows), labels, passes)
    return lambda others: (np.sign(inputs(others) @ learner.weights) + 1) / 2


def winnow_halfspace(
    rows: Reals, labels: Labels, alpha: Fraction, theta: Fraction | None, update: str
) -> Hypothesis:
    n = rows.shape[1]
    learner = Winnow(n, theta or usual_theta(n, alpha), alpha, to_zero=update == "zero")
    _after_passes(learner, rows > 0, labels)
    return _row_by_row(learner)


def halving_vote(rows: Reals, labels: Labels) -> Hypothesis:
    learner = Halving[Any](map(itemgetter, range(rows.shape[1])))
    _after_passes(learner, (rows > 0).tolist(), labels)
    return _row_by_row(learner)


def weighted_vote(rows: Reals, labels: Labels, beta: Fraction, demote: str) -> Hypothesis:
    learner = WeightedMajority(rows.shape[1], beta, always=demote == "always")
    _after_passes(learner, (rows > 0).tolist(), labels)
    return _row_by_row(learner)


def _row_by_row(learner: OnlineLearner[Any]) -> Hypothesis:
    """These learners settle a tie exactly, which a product of floats would not."""
    return lambda rows: np.fromiter(map(learner.predict, rows > 0), np.bool_, len(rows))
