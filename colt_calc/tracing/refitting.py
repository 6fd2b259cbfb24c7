"""Learners of a whole sample, traced by fitting them again after each example."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.errors import LimitError, NoAnswerError
from colt_calc.learners.adaboost import Hypothesis, Reals
from colt_calc.learners.halfspace import NotSeparatedError, SolverError, consistent_halfspace
from colt_calc.learners.tabular import box_around_positives
from colt_calc.tracing.boosting import stump_learner
from colt_calc.tracing.stepping import NOTHING, Fields, Task, Working, count_mistakes, follow, names

_MOST_WORK = 10_000_000  # examples times examples times attributes
_AGAIN = "It is fitted again to the examples so far after each one, and says no at the start."


class _Refitted:
    """An on-line learner whose instances are the numbers of a table's rows."""

    def __init__(
        self, rows: Reals, fit: Callable[[int], tuple[Hypothesis, Fields]], start: Fields
    ) -> None:
        self._rows, self._fit, self.state = rows, fit, start
        self.hypothesis: Hypothesis = lambda rows: np.zeros(len(rows), np.bool_)

    def predict(self, place: int) -> bool:
        return bool(self.hypothesis(self._rows[place : place + 1])[0])

    def learn(self, place: int, label: bool) -> bool:
        mistake = self.predict(place) != label
        self.hypothesis, self.state = self._fit(place + 1)
        return mistake


def _traced(
    task: Task,
    rule: str,
    rows: Reals,
    fit: Callable[[int], tuple[Hypothesis, Fields]],
    start: Fields,
) -> Working:
    """`fit` is told how many examples it may use, and also returns how its hypothesis is shown."""
    examples, learner = task.examples, _Refitted(rows, fit, start)
    if len(rows) * rows.size > _MOST_WORK:
        raise LimitError(
            f"{len(rows)} examples of {rows.shape[1]} attributes are too many to fit at each step",
            "Trace fewer examples or --attributes",
        )
    steps = follow(learner, range(len(rows)), examples, lambda: learner.state)
    wrong = int((learner.hypothesis(rows) != examples.labels).sum())
    result = {**learner.state, "training_errors": wrong, "mistakes": count_mistakes(steps)}
    return Working(f"{rule} {_AGAIN}", names(examples), start, steps, result)


def trace_stump(task: Task) -> Working:
    labels = np.array(task.examples.labels)
    weak = stump_learner(task.examples, labels, 1)

    def fit(count: int) -> tuple[Hypothesis, Fields]:
        stump = weak.choose((np.arange(len(labels)) < count).astype(object))
        return stump, {"stump": weak.describe(stump)}

    rule = (
        "The stump is the test of one attribute with the fewest errors, the first in a tie. A cut "
        "lies midway between two neighbouring values of the whole table."
    )
    start = {"stump": f"always {task.examples.spelling(False)}"}
    return _traced(task, rule, weak.instances, fit, start)._replace(warnings=weak.warnings)


def trace_box(task: Task) -> Working:
    labels = np.array(task.examples.labels)
    numbers = np.array([column.numbers() for column in task.examples.attributes], object)
    columns = [np.unique(column, return_inverse=True) for column in numbers]
    ranks = np.array([places for _, places in columns], float).T  # which floats hold exactly
    start = {"hypothesis": [NOTHING] * len(columns)}

    def fit(count: int) -> tuple[Hypothesis, Fields]:
        seen = [values[places[:count][labels[:count]]] for values, places in columns]
        sides = [f"{number_text(min(x))} to {number_text(max(x))}" for x in seen if len(x)]
        box = box_around_positives(ranks[:count], labels[:count])
        return box, {"hypothesis": sides} if sides else start

    rule = "The box is the smallest around the positive examples, and its edges are inside it."
    working = _traced(task, rule, ranks, fit, start)
    unfit = "No box fits: the smallest round the positives also holds a negative. Check the labels."
    return working._replace(warnings=[unfit] if working.result["training_errors"] else [])


def trace_halfspace(task: Task) -> Working:
    labels = np.array(task.examples.labels)
    exact = np.array([column.numbers() for column in task.examples.attributes], object).T
    # The solver is steady on columns from 0 to 1, and a halfspace there is one in the original.
    low, spread = exact.min(axis=0), np.array([x or 1 for x in np.ptp(exact, axis=0)], object)
    rows = ((exact - low) / spread).astype(float)

    def fit(count: int) -> tuple[Hypothesis, Fields]:
        try:
            w = consistent_halfspace(rows[:count], labels[:count])
        except (NotSeparatedError, SolverError):
            raise NoAnswerError(
                f"The linear program finds no halfspace that fits the first {count} examples",
                "Check the labels, or trace the perceptron, which runs on any numbers",
            ) from None
        slopes = np.array(list(map(Fraction, w[:-1])), object) / spread
        shown = np.array([*slopes, Fraction(w[-1]) - slopes.dot(low)], float)
        shown /= np.abs(shown).max()
        return (lambda others: others @ w[:-1] + w[-1] > 0), {"weights": shown.tolist()}

    rule = (
        "A linear program finds weights w, the last of them a bias, with w.x above 0 on just the "
        "positive examples. They are floats, and any other such w is as right."
    )
    working = _traced(task, rule, rows, fit, {"weights": [0] * (rows.shape[1] + 1)})
    *slopes, bias = map(Fraction, working.result["weights"])
    if ((exact.dot(np.array(slopes, object)) + bias > 0) != labels).any():
        raise LimitError(
            "The examples are too close together for weights in floats",
            "Subtract a round number from each column",
        )
    return working._replace(attributes=[*working.attributes, "(bias)"])
