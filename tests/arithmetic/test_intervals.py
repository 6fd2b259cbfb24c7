"""Decimal intervals give Arb's digits, or else decline."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest

from colt_calc.arithmetic import certify
from colt_calc.arithmetic.balls import decimal_ends
from colt_calc.arithmetic.certify import approximate
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.intervals import interval
from colt_calc.calculator.solve import solve, unrounded
from colt_calc.registry.loading import load


@pytest.mark.parametrize(
    ("text", "digits", "expected"),
    [
        ("ln(2)", 20, "0.69314718055994530942"),
        ("sqrt(2)", 20, "1.4142135623730950488"),
        ("-exp(1)", 20, "-2.7182818284590452354"),
        ("ln(243)/ln(3)", 15, "5"),
        ("ln(8) - 3*ln(2)", 15, "0"),
        # A tie goes away from zero, and what falls just short of one does not.
        ("1.25 * ln(243)/ln(3)/5", 2, "1.3"),
        ("-1.25 * ln(243)/ln(3)/5", 2, "-1.3"),
        ("1.25 - exp(-200)", 2, "1.2"),
        ("exp(-200) - 1.25", 2, "-1.2"),
        ("ceil(lg(1000)) + ln(1)", 15, "1e1"),
    ],
)
def test_known_values(text, digits, expected):
    assert approximate(parse(text), digits).as_tuple() == Decimal(expected).as_tuple()


@pytest.mark.parametrize(
    "text",
    [
        "1/(ln(4) - 2*ln(2))",
        "ln(1 - 2)",
        "exp(10^9)",
        "exp(-10^9)",
        "C(9, 4)",
    ],
)
def test_what_it_cannot_settle_is_declined(text):
    assert interval(parse(text)) is None


def expression(draw, depth):
    if not depth:
        return Fraction(draw.randrange(-20, 300), draw.choice([1, 3, 10, 1000]))
    unary = ["ln", "lg", "sqrt", "exp", "neg", "floor", "ceil"]
    operator = draw.choice([*unary, "pow", "max", "min", *["add", "sub", "mul", "div"] * 2])
    count = 1 if operator in unary else 2
    return (operator, *(expression(draw, draw.randrange(depth)) for _ in range(count)))


def test_each_interval_meets_a_much_narrower_ball():
    draw, settled = random.Random(0), 0
    for _ in range(3000):
        node, digits = expression(draw, 4), draw.choice([3, 18, 60])
        if (ends := interval(node, digits)) and (ball := decimal_ends(node, 120)):
            settled += 1
            assert ends[0] <= ball[1] and ball[0] <= ends[1], node
    assert settled > 2000


@pytest.mark.parametrize("id", load().entries)
def test_every_example_is_the_same_with_arb_alone(monkeypatch, id):
    registry = load()

    def answered():
        answer = solve(registry, registry.entries[id], registry.entries[id].example.inputs)
        return answer.value, answer.reports, unrounded(answer)

    usual = answered()
    monkeypatch.setattr(certify, "interval", lambda *_: None)
    assert answered() == usual
