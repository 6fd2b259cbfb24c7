"""Halving and weighted majority, where each column holds an expert's predictions."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import itemgetter

from colt_calc.arithmetic.numerals import number_text
from colt_calc.errors import InputError, quoted
from colt_calc.learners.experts import Halving, WeightedMajority
from colt_calc.learners.tabular import OnlineLearner
from colt_calc.tables.column import name_key
from colt_calc.tables.examples import Examples
from colt_calc.tables.labels import label
from colt_calc.tracing.stepping import (
    Fields,
    MistakeBound,
    Task,
    Working,
    count_mistakes,
    follow,
    mistake_bound,
    names,
)

Votes = Sequence[bool]


def expert_votes(examples: Examples) -> list[Votes]:
    """Read each row's predictions, which mean what the same words mean as labels."""
    meanings = {name_key(examples.spelling(side)): side for side in set(examples.labels)}
    # --positive may have turned the usual spellings round.
    flipped = any(
        label(word) is not None and (label(word) == 1) != side for word, side in meanings.items()
    )
    columns = []
    for column in examples.attributes:
        if all(name_key(cell) in meanings for cell in column.cells):
            columns.append([meanings[name_key(cell)] for cell in column.cells])
        elif all(label(word) is not None for word in meanings):
            columns.append([bit != flipped for bit in column.bits()])
        else:
            cell = next(cell for cell in column.cells if name_key(cell) not in meanings)
            raise InputError(
                f"{column.where(cell)}: {quoted(cell)} is not one of the labels",
                "Write the predictions as the labels are written",
            )
    return list(zip(*columns, strict=True))


def _follow(
    learner: OnlineLearner[Votes],
    weights: Callable[[], Sequence[Fraction | int]],
    examples: Examples,
) -> tuple[list[Fields], Fields]:
    """Return the steps and the result."""
    rows = expert_votes(examples)

    def working(votes: Votes) -> Fields:
        now = weights()
        positive = sum(weight for weight, vote in zip(now, votes, strict=True) if vote)
        return {"positive": positive, "negative": sum(now) - positive}

    steps = follow(learner, rows, examples, lambda: {"weights": weights()}, working)
    losses = [
        sum(vote != truth for vote, truth in zip(votes, examples.labels, strict=True))
        for votes in zip(*rows, strict=True)
    ]
    result = {"weights": weights(), "mistakes": count_mistakes(steps), "expert_mistakes": losses}
    return steps, result


def _all_gone(steps: Sequence[Fields]) -> list[str]:
    emptied = [step["example"] for step in steps if not any(step["weights"])]
    return [
        f"No expert fits: every weight is 0 from example {number} on, so each later vote is a "
        "tie. Use weighted-majority with a beta above 0, which forgives mistakes."
        for number in emptied[:1]
    ]


def trace_halving(task: Task) -> Working:
    n = len(task.examples.attributes)
    experts: list[Callable[[Votes], bool]] = [itemgetter(place) for place in range(n)]
    learner = Halving(experts)

    def weights() -> list[int]:
        left = set(learner.candidates)
        return [int(expert in left) for expert in experts]

    start = {"weights": weights()}
    steps, result = _follow(learner, weights, task.examples)
    if min(result["expert_mistakes"]):
        bound = MistakeBound("every expert errs, and the bound needs one that never does")
    else:
        bound = mistake_bound(
            task, "halving", f"of the H = {n} experts, at least one never errs", H=n
        )
    rule = (
        "The experts that have not yet erred have weight 1, and vote. A tie is negative. An expert "
        "that errs drops to 0, whether or not the vote was wrong."
    )
    return Working(rule, names(task.examples), start, steps, result, bound, _all_gone(steps))


def trace_weighted_majority(task: Task) -> Working:
    attributes, beta = names(task.examples), task.options["beta"]
    always, n = task.options["demote"] == "always", len(attributes)
    learner = WeightedMajority(n, beta, always=always)
    start = {"weights": learner.exact_weights()}
    steps, result = _follow(learner, learner.exact_weights, task.examples)
    loss = min(result["expert_mistakes"])
    best = quoted(attributes[result["expert_mistakes"].index(loss)])
    reason = f"the best of the n = {n} experts, {best}, has loss = {loss}"
    # Demoting in every round only lowers the total weight further, so the same proof holds.
    bound = mistake_bound(task, "weighted-majority", reason, n=n, beta=beta, loss=loss)
    when = "In every round" if always else "Only when the vote is wrong, as in Goldman's Figure 7"
    rule = (
        f"The weights start at 1. The heavier side wins, and a tie is negative. {when}, the "
        f"weight of each expert that erred is multiplied by {number_text(beta)}."
    )
    return Working(rule, attributes, start, steps, result, bound, _all_gone(steps))
