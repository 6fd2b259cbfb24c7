"""The perceptron, and the margin that its bound needs."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colt_calc.errors import LimitError
from colt_calc.learners.halfspace import widest_separator
from colt_calc.learners.perceptron import Perceptron
from colt_calc.tracing.stepping import (
    TABLE_LIMIT,
    Fields,
    MistakeBound,
    Task,
    Working,
    count_mistakes,
    follow,
    mistake_bound,
    names,
)

_MOST_STEPS = 10_000
_DENOMINATORS = (10, 1000, 10**6)  # tried in turn, to recover an exact separator from floats
_LONGEST_SHOWN = 60


def trace_perceptron(task: Task) -> Working:
    examples, bias, passes = task.examples, bool(task.options["bias"]), task.options["passes"]
    columns = [column.numbers() for column in examples.attributes]
    columns += [[Fraction(1)] * len(examples.labels)] * bias
    points = np.array(columns, object).T
    learner = Perceptron(len(columns), exact=True)

    def state() -> Fields:
        return {"weights": learner.weights.tolist()}

    def working(point: NDArray[Any]) -> Fields:
        score = learner.weights.dot(point)
        return {"score": score} if score else {"score": score, "prediction": None}

    start = state()
    steps: list[Fields] = []
    for number in range(1, passes + 1):
        if number * len(points) > _MOST_STEPS or (number - 1) * points.size > TABLE_LIMIT.cells:
            raise LimitError(
                f"The perceptron still errs after {number - 1} passes, the most that a trace of "
                "this table can hold",
                f"Give --passes {number - 1} or fewer",
            )
        latest = follow(learner, list(points), examples, state, working)
        steps += [{"pass": number, **step} for step in latest]
        if not count_mistakes(latest):
            break
    signed = points * np.where(examples.labels, 1, -1).astype(object)[:, np.newaxis]
    unlearnt = int((signed.dot(learner.weights) <= 0).sum())
    result = {
        **state(),
        "mistakes": count_mistakes(steps),
        "passes": number,
        "training_errors": unlearnt,
    }
    rule = (
        "The weights start at zero. When y w.x <= 0, with y = +1 or -1, that is a mistake and y x "
        "is added to w. So a score of 0 is a mistake under either label."
    )
    rule += " The last weight is the bias, whose input is always 1." * bias
    notes = [f"Pass {number} has no mistake, so later ones would change nothing."] * (
        number < passes
    )
    if unlearnt:
        notes.append(f"It still errs on {unlearnt} of the examples. To go on, raise --passes.")
    attributes = names(examples) + ["(bias)"] * bias
    bound = _bound(task, signed, learner.weights)
    return Working(rule, attributes, start, steps, result, bound, notes=notes)


def _whole(numbers: Sequence[Fraction]) -> NDArray[Any]:
    """Return the same direction in the least whole numbers."""
    scale = lcm(*(number.denominator for number in numbers))
    whole = [int(number * scale) for number in numbers]
    common = gcd(*whole) or 1
    return np.array([number // common for number in whole], object)


def _bound(task: Task, signed: NDArray[Any], weights: NDArray[Any]) -> MistakeBound:
    """The theorem holds for any separator. Floats propose one, and fractions measure its margin."""
    candidates = [_whole(weights.tolist())]
    rounded = signed.astype(float)
    if rounded.any() and (found := widest_separator(rounded / np.abs(rounded).max())) is not None:
        found = found / np.abs(found).max()
        candidates.append(_whole([Fraction(round(w * 2**40)) for w in found.tolist()]))
        for most in _DENOMINATORS:
            candidates.append(_whole([Fraction(w).limit_denominator(most) for w in found.tolist()]))
    # Each separator with the square of its margin.
    margins = [
        (Fraction(least**2, w.dot(w)), w) for w in candidates if (least := signed.dot(w).min()) > 0
    ]
    if not margins:
        kind = "" if task.options["bias"] else " through the origin"
        return MistakeBound(f"no hyperplane{kind} was found that separates these examples")
    margin, separator = max(margins, key=lambda pair: pair[0])
    radius = (signed * signed).sum(axis=1).max()
    shown = f"({', '.join(map(str, separator))})" if max(abs(separator)) < 1000 else ""
    witness = f"w = {shown}" if 0 < len(shown) <= _LONGEST_SHOWN else "a hyperplane"
    reason = (
        f"{witness} separates the examples with a margin of about {sqrt(margin):.4g}, and their "
        f"radius is about {sqrt(radius):.4g}"
    )
    # Only the ratio matters. Rounding its square up keeps it short, and the limit true.
    ratio = Fraction(-(-radius * 10**30 // margin), 10**30)
    return mistake_bound(task, "perceptron", reason, radius=f"sqrt({ratio})", margin=1)
