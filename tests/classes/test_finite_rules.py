"""A rule with finitely many values, and a rule in place of a class, against brute force."""

import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from colt_calc import InputError, NoAnswerError, bound, compare, describe_class, trace

RULES = {
    "a <= x <= b": lambda x, y, a, b: a <= x <= b,
    "a*x + b*y > 1": lambda x, y, a, b: a * x + b * y > 1,
    "abs(x - a) + abs(y - b) <= 1": lambda x, y, a, b: abs(x - a) + abs(y - b) <= 1,
    "x == a or not y < b": lambda x, y, a, b: x == a or y >= b,
    "x/10 + y/5 >= a/10 + b/5": lambda x, y, a, b: (
        x + 2 * y >= a + 2 * b
    ),  # ties, but not in floats
    "sqrt(x^2 + y^2) <= a + b": lambda x, y, a, b: a + b >= 0 and x * x + y * y <= (a + b) ** 2,
    "x/(y - a) > b": lambda x, y, a, b: y != a and Fraction(x, y - a) > b,
}


def drawn(rule, seed):
    """Return a condition, the points, and the different sets."""
    draw = random.Random(seed)
    ranges = {name: range(low := draw.randint(-2, 1), low + draw.randint(2, 4)) for name in "xyab"}
    ranges["y"] = ranges["y"] if "y" in rule else range(1)
    where = " and ".join(
        f"{n} in {r[0]}..{r[-1]}" for n, r in ranges.items() if n != "y" or n in rule
    )
    points = list(product(ranges["x"], ranges["y"]))
    choices = product(ranges["a"], ranges["b"])
    return where, points, {frozenset(p for p in points if RULES[rule](*p, *c)) for c in choices}


def littlestone(sets, points):
    splits = ([{h for h in sets if (p in h) == side} for side in (False, True)] for p in points)
    return max(
        (1 + min(littlestone(s, points) for s in two) for two in splits if all(two)), default=0
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rule", RULES)
def test_every_measure(rule, seed):
    where, points, sets = drawn(rule, seed)
    found = describe_class(rule, where=where)
    sizes = range(1, min(len(points), 5) + 1)
    growth = [max(len({h & {*c} for h in sets}) for c in combinations(points, m)) for m in sizes]
    assert (len(sets), tuple(growth)) == (found.H, found.growth[: len(growth)])
    assert found.d == sum(count == 2**m for m, count in enumerate(growth, 1)) and found.d_exact
    assert found.littlestone == littlestone(sets, points)
    assert bound("finite", class_=rule, where=where, eps=0.1).inputs["H"] == len(sets)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rule", [rule for rule in RULES if "y" in rule])
def test_the_version_space(rule, seed):
    where, points, sets = drawn(rule, seed)
    draw = random.Random(seed)
    target, seen = draw.choice(sorted(sets, key=sorted)), draw.sample(points, 2)
    rows = [{"x": x, "y": y, "label": int((x, y) in target)} for x, y in seen]
    found = trace("candidate-elimination", rows, rule=rule, where=where)
    left = {h for h in sets if h & {*seen} == target & {*seen}}

    def as_set(shown):
        values = [int(text.partition("=")[2]) for text in shown if "=" in text]
        return frozenset(p for p in points if values and RULES[rule](*p, *values))

    assert found.version_space == len(left)
    assert set(map(as_set, found.S)) == {h for h in left if not any(g < h for g in left)}
    assert set(map(as_set, found.G)) == {h for h in left if not any(g > h for g in left)}


@pytest.mark.parametrize(
    "where",
    [
        "x, a, b in 1..5",
        "x in 1..5, a, b in {1, 2, 3, 4, 5}",
        "x in {1, ..., 5} and a in [1..5] and b in {1, 2, ..., 5}",
        "x, a, b in 0..6 and 0 < x < 6 and a >= 1 and b <= 5",
    ],
)
def test_ways_of_writing_a_range(where):
    assert describe_class("a <= x <= b", where=where).H == 16


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("x, a, b in 1..10^30", "limit"),
        ("x, a, b in 5..1", "no value"),
        ("x in 1..5 and a < b, b in 1..5", "comma"),
        ("x, a, b in {1, 3, ..., 9}", "count up by 1"),
        ("x, a, b in 1..5 and __import__('os')", "Cannot read"),
    ],
)
def test_refusals(where, message):
    with pytest.raises(InputError, match=message):
        describe_class("a <= x <= b", where=where)


@pytest.mark.parametrize(
    ("rule", "m", "fewest", "most"),
    [
        ("x > a", 9, 10, 10),
        ("a <= x <= b", 6, 22, 22),
        ("a*x > b", 4, 8, 11),
        ("x > a", 99, 13, 100),
    ],
)
def test_the_growth_of_a_rule(rule, m, fewest, most):
    found = describe_class(rule, m=m)
    assert (found.growth_at_least, found.growth, found.growth_exact) == (
        fewest,
        most,
        fewest == most,
    )


def test_bounds_take_the_proved_dimension_and_lower_bounds_the_witness(colt):
    named, typed = (
        compare(class_=spec, eps=0.1) for spec in ("signed-intervals", "a*x^2 + b*x > c")
    )
    assert typed.sufficient == named.sufficient
    with pytest.raises(NoAnswerError, match="no upper bound"):
        bound("vc", class_="sin(a*x) > 0", eps=0.1)
    assert bound("mistakes-lower", class_="sin(a*x) > 0").value >= 5
    table = 'class,eps\n"a <= x <= b where x, a, b in 1..5",0.1\n'
    assert colt("batch --bound finite --format value", table).out == "58\n"  # 10 ln 320
