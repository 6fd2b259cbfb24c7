"""No random rule shatters more points than its upper bound allows."""

import random

import pytest

from colt_calc.classes.rules import smt
from colt_calc.classes.rules.analysis import proved
from colt_calc.classes.rules.evaluation import Witness
from colt_calc.classes.rules.reading import read_rule
from colt_calc.classes.rules.search import Search

SHAPES = [
    "({}+{})", "({}-{})", "({}-{})", "{}*{}", "{}*{}", "({})/({})", "({})^2", "abs({})", "sqrt({})",
    "max({},{})", "min({},{})", "sign({})", "exp({})", "ln({})", "sin({})", "(-{})",
]  # fmt: skip


def term(draw, leaves, depth):
    if not depth or draw.random() < 0.2:
        return draw.choice(leaves)
    return draw.choice(SHAPES).format(*(term(draw, leaves, depth - 1) for _ in range(2)))


def statement(draw, inputs, depth):
    if depth and draw.random() < 0.6:
        shape = draw.choice(["({} and {})", "({} or {})", "not ({} and {})"])
        return shape.format(*(statement(draw, inputs, depth - 1) for _ in range(2)))
    left = term(draw, draw.choice([inputs, inputs, inputs + "ab", inputs + "abc1"]), 2)
    relation = draw.choice(["<", "<=", ">", ">=", "<", ">=", "==", "!="])
    return f"{left} {relation} {term(draw, 'abc01', draw.randrange(2))}"


def check(seed):
    """Return whether there was a bound to test."""
    draw = random.Random(seed)
    text = statement(draw, draw.choice(["x", "x", "xy"]), draw.randrange(3))
    if "x" not in text.replace("exp", "").replace("max", ""):
        return False
    has_a = "a" in text.replace("abs", "").replace("max", "").replace("and", "")
    rule = read_rule(text, None, draw.choice([None, None, "a > 0", "a < 0"]) if has_a else None)
    bound, linear = proved(rule)
    if not bound or not rule.parameters:
        return False
    d = bound.d
    if linear:
        prover = smt.Solver(*linear)
        d = next((m - 1 for m in range(1, min(d, 3) + 1) if prover.shatter(m) == "none"), d)
    if d > 5:
        return False
    assert not Search(rule).shatter(d + 1, Witness((), ()), 40_000_000), (text, rule.where, d)
    return True


@pytest.mark.parametrize("start", [0, 40])
def test_no_witness_beats_a_bound(start):
    assert sum(map(check, range(start, start + 40))) >= 15
