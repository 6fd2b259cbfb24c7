"""Winnow, and the disjunction that its bound needs."""

from fractions import Fraction

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.errors import InputError
from colt_calc.learners.disjunction_fit import Bits, shortest_disjunction, unexplained
from colt_calc.learners.winnow import Winnow, usual_theta
from colt_calc.tracing.stepping import (
    Fields,
    MistakeBound,
    Task,
    Working,
    bit_rows,
    count_mistakes,
    follow,
    mistake_bound,
    names,
)


def trace_winnow(task: Task) -> Working:
    examples, options = task.examples, task.options
    instances = np.array(bit_rows(examples))
    n, alpha, to_zero = instances.shape[1], options["alpha"], options["update"] == "zero"
    if options["n"] not in (None, n):
        raise InputError(f"The examples have {n} attributes, not {options['n']}", "Leave out --n")
    theta = options["theta"] or usual_theta(n, alpha)
    learner = Winnow(n, theta, alpha, to_zero=to_zero)

    def state() -> Fields:
        return {"weights": learner.exact_weights()}

    def working(instance: Bits) -> Fields:
        return {"score": sum(w for w, x in zip(state()["weights"], instance, strict=True) if x)}

    start = state()
    steps = follow(learner, list(instances), examples, state, working)
    factor = number_text(alpha)
    rule = (
        f"The weights start at 1. The prediction is positive when the score w.x is above "
        f"{number_text(theta)}. After a mistake, the weights of the attributes that are on are "
        f"multiplied by {factor} if the example is positive, and "
        f"{'set to 0' if to_zero else f'divided by {factor}'} if it is negative."
    )
    result = {**state(), "mistakes": count_mistakes(steps)}
    return Working(rule, names(examples), start, steps, result, _bound(task, instances, theta))


def _bound(task: Task, instances: Bits, theta: Fraction) -> MistakeBound:
    labels, options = np.array(task.examples.labels), task.options
    if (place := unexplained(instances, labels)) is not None:
        return MistakeBound(
            f"no monotone disjunction fits, since example {place + 1} is positive but has no "
            "attribute on that is off in every negative"
        )
    least, most = shortest_disjunction(instances, labels)
    n, k = instances.shape[1], options["k"] or max(most, 1)
    if k < most:
        found = "fits" if k < least else "was found in a limited search"
        return MistakeBound(
            f"no monotone disjunction of at most k = {k} of the attributes {found}, though one "
            f"of {most} fits"
        )
    reason = f"a monotone disjunction of at most k = {k} of the {n} attributes fits every example"
    bound_id = "winnow" if options["update"] == "zero" else "winnow-divide"
    return mistake_bound(task, bound_id, reason, n=n, k=k, alpha=options["alpha"], theta=theta)
