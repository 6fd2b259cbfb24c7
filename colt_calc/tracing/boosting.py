"""AdaBoost, over stumps or over the columns as weak hypotheses."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import lcm, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.errors import InputError, LimitError, quoted
from colt_calc.learners.adaboost import (
    Hypothesis,
    Labels,
    Reals,
    Round,
    Split,
    Stump,
    StumpLearner,
    adaboost,
    best_split,
)
from colt_calc.tables.examples import Examples
from colt_calc.tracing.conjunctions import value_rows
from colt_calc.tracing.experts import expert_votes
from colt_calc.tracing.stepping import Fields, Task, Working, names

# The fractions can double in length with each round.
_LARGEST_DENOMINATOR = 10**100
_MOST_WORK = 3_000_000  # rounds times examples times tests
_NEAR_TIE = 1e-9
_RULE = (
    "Each round takes the {} with the least weighted error e, the first in a tie. Its alpha is "
    "(1/2) ln((1-e)/e). Goldman's Figure 9 votes with ln(1/beta), where beta = e/(1-e): that is "
    "twice alpha, and gives the same weights and predictions. A tied vote {}. With alpha, the "
    "weights are divided by Z = 2 sqrt(e(1-e)). The share of training errors is at most the "
    "product of the rounds' Z."
)


class WeakLearner(NamedTuple):
    kind: str
    instances: Reals
    choose: Callable[[NDArray[Any]], Hypothesis]  # from weights that need not sum to 1
    describe: Callable[[Any], str]
    warnings: Sequence[str] = ()


def trace_adaboost(task: Task) -> Working:
    examples, asked = task.examples, task.options["rounds"]
    kinds = list(dict.fromkeys(examples.several))  # none, for two labels
    labels = np.array([*map(kinds.index, examples.several)] if kinds else examples.labels)
    weak = (_experts if task.options["experts"] else stump_learner)(examples, labels, asked)
    start = np.full(len(labels), Fraction(1, len(labels)))
    rounds: list[Round] = []
    steps: list[Fields] = []
    votes = np.zeros((len(labels), max(len(kinds), 2)))  # by example and label
    predictions, bound = votes.argmax(axis=1), 1.0
    for latest in _rounds(weak, labels, asked, start):
        rounds.append(latest)
        votes[np.arange(len(labels)), latest.hypothesis(weak.instances).astype(int)] += latest.say
        predictions = _predictions(votes, rounds, weak.instances)
        bound *= (normalizer := 2 * sqrt(latest.error * (1 - latest.error)))
        wrong = np.flatnonzero(latest.hypothesis(weak.instances) != labels) + 1
        steps.append(
            {
                "round": len(rounds),
                "weak_hypothesis": weak.describe(latest.hypothesis),
                "wrong": wrong.tolist(),
                "error": latest.error,
                "alpha": latest.say / 2 + 0.0,  # never -0.0
                "training_errors": int((predictions != labels).sum()),
                "distribution": latest.distribution.tolist(),
                "normalizer": normalizer,
                "error_bound": bound,
            }
        )
        if latest.error == 1 / 2:
            break
    result = {
        "errors": [step["error"] for step in steps],
        "alphas": [step["alpha"] for step in steps],
        "normalizers": [step["normalizer"] for step in steps],
        "error_bound": bound,
        "predictions": [kinds[x] if kinds else bool(x) for x in predictions.tolist()],
        "training_errors": int((predictions != labels).sum()),
    }
    rounded = [step["round"] for step in steps if isinstance(step["error"], float)]
    notes = [
        f"From round {number} on the numbers are floats, since the fractions pass 100 digits."
        for number in rounded[:1]
    ]
    warnings = list(weak.warnings)
    if rounds and not rounds[-1].error:
        notes.append(f"Round {len(rounds)} is the last: its error is 0, so its alpha is infinite.")
    elif len(rounds) < asked or rounds[-1].error == 1 / 2:
        useless = len(rounds) + (not rounds or rounds[-1].error != 1 / 2)
        warnings.append(f"No {weak.kind} has an error below 1/2 in round {useless}, so it stops.")
    rule, first = (
        _RULE.format(
            weak.kind,
            f"goes to the label that comes first, {kinds[0]} before {kinds[1]}"
            if kinds
            else "is negative",
        ),
        {"distribution": start.tolist()},
    )
    return Working(rule, names(examples), first, steps, result, None, warnings, notes)


def _rounds(weak: WeakLearner, labels: Labels, count: int, start: NDArray[Any]) -> Iterator[Round]:
    """Boost in fractions while they stay short, and carry on in floats."""

    def exactly(distribution: NDArray[Any]) -> Hypothesis:
        # Whole numbers add far more quickly than fractions.
        scale = lcm(*(weight.denominator for weight in distribution))
        return weak.choose(np.array([int(weight * scale) for weight in distribution], object))

    for done, latest in enumerate(adaboost(weak.instances, labels, exactly, count, start), 1):
        yield latest
        if max(weight.denominator for weight in latest.distribution) > _LARGEST_DENOMINATOR:
            rounded = latest.distribution.astype(float)
            yield from adaboost(weak.instances, labels, weak.choose, count - done, rounded)
            return


def _predictions(votes: Reals, rounds: Sequence[Round], instances: Reals) -> NDArray[np.intp]:
    """Return the first label with the most votes. Exact products settle a near tie."""
    predictions, ordered = votes.argmax(axis=1), np.sort(votes, axis=1)
    for place in np.flatnonzero(ordered[:, -1] - ordered[:, -2] < _NEAR_TIE).tolist():
        odds = [Fraction(1)] * votes.shape[1]
        for one in rounds:
            odds[int(one.hypothesis(instances[place : place + 1])[0])] *= (
                1 / Fraction(one.error) - 1
            )
        predictions[place] = odds.index(max(odds))
    return np.asarray(predictions)


def _check_work(rounds: int, examples: int, tests: int) -> None:
    if rounds * examples * (tests + 20) > _MOST_WORK:
        raise LimitError(
            f"{rounds} rounds over {examples} examples and {tests} columns or values are too "
            "many to trace",
            "Lower --rounds, or use fewer examples or --attributes",
        )


def _experts(examples: Examples, labels: Labels, rounds: int) -> WeakLearner:
    _check_work(rounds, len(labels), len(examples.attributes))
    votes = np.array(_named_votes(examples) if examples.several else expert_votes(examples))
    wrong = votes != labels[:, np.newaxis]

    def choose(weights: NDArray[Any]) -> Hypothesis:
        return _Expert(int(weights.dot(wrong).argmin()))

    return WeakLearner("column", votes, choose, lambda h: examples.attributes[h.column].name)


@dataclass(frozen=True)
class _Expert:
    column: int

    def __call__(self, votes: NDArray[Any]) -> Any:
        return votes[:, self.column]


def _named_votes(examples: Examples) -> list[tuple[int, ...]]:
    """Return the number of the label that each column gives each example."""
    numbers = {label: place for place, label in enumerate(dict.fromkeys(examples.several))}
    for column in examples.attributes:
        for cell in (cell for cell in column.cells if cell not in numbers):
            raise InputError(
                f"{column.where(cell)}: {quoted(cell)} is not one of the labels",
                "Write the predictions as the labels are written",
            )
    return list(zip(*(map(numbers.__getitem__, c.cells) for c in examples.attributes), strict=True))


def stump_learner(examples: Examples, labels: Labels, rounds: int) -> WeakLearner:
    """Cut a column of numbers midway between neighbours, and test any other for one value."""
    features: list[NDArray[Any]] = []  # ranks, which floats hold exactly
    tests: list[list[tuple[str, str]]] = []  # for each cut, what is true below it and above it
    warnings = []
    for column in examples.attributes:
        name = column.name
        if column.is_numeric():
            numbers = column.numbers()
            ranks = {number: rank for rank, number in enumerate(sorted(set(numbers)))}
            cuts = [number_text((low + high) / 2) for low, high in pairwise(ranks)]
            features.append(np.array([ranks[number] for number in numbers]))
            tests.append([(f"{name} < {cut}", f"{name} > {cut}") for cut in cuts])
        else:
            rows = value_rows([column])
            warnings += column.category_doubts()
            cells = np.array(rows, object)[:, 0]
            values = list(dict.fromkeys(cells))
            for value in values if len(values) > 1 else ():
                features.append(cells == value)
                tests.append([(f"{name} is not {value}", f"{name} is {value}")])
        _check_work(rounds, len(labels), len(features))
    if not features:
        features, tests = [np.zeros(len(labels))], [[]]
    instances = np.array(features, float).T

    def describe(stump: Stump) -> str:
        if stump.threshold == np.inf:
            return f"always {examples.spelling(not stump.above)}"
        sides = tests[stump.attribute][int(stump.threshold)]
        return f"{examples.spelling(True)} if {sides[stump.above]}"

    def describe_split(split: Split) -> str:
        below, above = (kinds[side] for side in (split.below, split.above))
        if split.threshold == np.inf:
            return f"always {below}"
        return f"{above} if {tests[split.attribute][int(split.threshold)][1]}, else {below}"

    if kinds := list(dict.fromkeys(examples.several)):
        _check_work(rounds, len(labels), len(features) * len(kinds))
        choose = partial(best_split, instances, labels)
        return WeakLearner("stump", instances, choose, describe_split, warnings)
    learner = StumpLearner(instances, labels, exact=True)
    return WeakLearner("stump", instances, learner, describe, warnings)
