"""Every entry moves as it declares, and a free parameter is well chosen and can be reused."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

import pytest

from colt_calc.arithmetic.grammar import parse
from colt_calc.calculator.conditions import is_met
from colt_calc.calculator.posing import pose
from colt_calc.calculator.solve import solve, solve_without_advice
from colt_calc.errors import ColtError, NoAnswerError
from colt_calc.registry.loading import load

REGISTRY = load()
TRENDS = [
    pytest.param(entry, name, id=f"{entry.id}:{name}")
    for entry in REGISTRY.entries.values()
    for name, trend in entry.monotone.items()
    if trend.direction != "none"
]
FREE = [pytest.param(entry, id=entry.id) for entry in REGISTRY.entries.values() if entry.best]


def answered(entry, inputs):
    with suppress(ColtError):
        answer = solve_without_advice(REGISTRY, pose(REGISTRY, entry, inputs), 6)
        return answer if answer.entry is entry and not answer.vacuous else None


def usual(entry):
    problem = pose(REGISTRY, entry, entry.example.inputs)
    return {
        name: read.value for name, read in problem.inputs.items() if type(read.value) is Fraction
    }


def near(entry, name, value, rng):
    """Draw a count from 1 up to a few times the value, or a real within a factor of two."""
    if entry.parameters[name].type == "integer":
        return round((4 * value + 4) ** rng.random())
    return (value or Fraction(1, 10)) * Fraction(rng.randint(60, 200), 100)


@pytest.mark.parametrize(("entry", "name"), TRENDS)
def test_an_entry_moves_as_it_declares(entry, name):
    rng, trend, inputs = random.Random(entry.id + name), entry.monotone[name], usual(entry)
    points = {
        inputs[name],
        near(entry, name, inputs[name] / 2, rng),
        *(near(entry, name, inputs[name], rng) for _ in range(3)),
    }
    if trend.manner == "eventually":
        points = {inputs[name] + x for x in points}
    elif entry.parameters[name].type == "integer":
        points |= {x + 1 for x in points}
    answers = filter(None, (answered(entry, inputs | {name: x}) for x in sorted(points)))
    values = [
        Fraction(answer.value)
        for answer in answers
        if not trend.within or is_met(parse(trend.within), answer.problem.values)
    ]
    slack = Fraction(105, 100) if trend.manner == "roughly" else 1
    rising = values if trend.direction == "up" else values[::-1]
    assert len(values) > 1 and all(a <= b * slack for a, b in pairwise(rising)), values


def test_excess_error_never_falls_as_hypotheses_are_added():
    entry = REGISTRY.entry("erm-finite")
    sizes = [
        solve(REGISTRY, entry, {"H": H, "eps": "0.1"}).value for H in (1, 2, 3, 10, 16, 17, 20)
    ]
    assert sizes == sorted(sizes)


def varied(entry, seed):
    rng, inputs = random.Random(f"{entry.id} {seed}"), usual(entry)
    while not (answer := answered(entry, {n: near(entry, n, x, rng) for n, x in inputs.items()})):
        pass
    return {name: read.value for name, read in answer.inputs.items()}, answer


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("entry", FREE)
def test_a_free_parameter_comes_within_a_hundredth_of_a_plain_scan(entry, seed):
    [free], (inputs, answer) = entry.best, varied(entry, seed)
    if entry.parameters[free].type == "real":
        scan = [inputs["eps"] * Fraction(step, 40) for step in range(1, 40)]
    else:
        scan = sorted({round(1.12**power) for power in range(90)})
    # No choice may do for a size 1% smaller, or rule out one 1% larger.
    is_necessary = entry.kind == "necessary"
    m = answer.value * (101 if is_necessary else 99) // 100
    verdicts = [
        problem.holds_at(Fraction(m))
        for problem in (pose(REGISTRY, entry, inputs | {free: x}) for x in scan)
        if all(is_met(c.relation, problem.values | {"m": Fraction(m)}) for c in problem.conditions)
    ]
    assert set(verdicts) == {is_necessary}


@pytest.mark.parametrize("digits", [2, 6])
@pytest.mark.parametrize("entry", FREE)
def test_a_reported_choice_gives_the_same_answer_when_it_is_put_back(entry, digits):
    [free], (inputs, forward) = entry.best, varied(entry, digits)
    targets = [name for name, trend in entry.monotone.items() if trend.direction != "none"]
    for target in (entry.gives, *targets):
        given = {n: x for n, x in (inputs | {entry.gives: forward.value}).items() if n != target}
        try:
            answer = solve(REGISTRY, entry, given, target, digits=digits)
        except NoAnswerError:
            assert entry.kind == "necessary"  # it may rule out every value, or none
            continue
        again = solve(REGISTRY, entry, given | {free: answer.reports[free]}, target, digits=digits)
        assert again.value == answer.value, (target, given)
