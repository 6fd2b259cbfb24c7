"""`colt eval`, against exact fractions and mpmath."""

import math
import random
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from oracle import mp
from scipy import stats

from colt_calc.calculator.evaluation import evaluate


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("3^100", str(3**100)),
        ("'C(60,30) + 20!'", str(math.comb(60, 30) + math.factorial(20))),
        ("'ln(243)/ln(3)'", "5"),
        ("'Phi(3, m)' --m 1,000", str(sum(math.comb(1000, i) for i in range(4)))),
        ("1/8 --digits 2", "0.13"),
        ("-1/8 --digits 2", "-0.13"),
        ("2/3", "0.666667"),
        ("0.9999996", "1"),
        ("'sqrt(1/4)'", "0.5"),
        ("'0*pi'", "0"),
        ("--q=2 '-sqrt(q)' --digits=3", "-1.41"),
        ("'binomial_cdf(3, 10, 1/2)'", str(176 / 1024)),
        ("'1/delta + d' --confidence 95% --vc-dim -3", "17"),
        ("'2^10 > 1000'", "true"),
        ("10^10^6", "1e1000000"),
        ("'sign(sin(pi)) + ceil(2*cos(pi/3)) + floor(tan(5*pi/3)^2)'", "4"),
        ("'0*ln(0) + max(100,200,300)'", "300"),
        ("'peak(i, 0, 9, (i - 4)^2)'", "25"),
    ],
)
def test_values(colt, line, printed):
    assert colt(f"eval {line}") == (0, f"{printed}\n", "")


def test_rounding_is_to_nearest(route):
    draw = random.Random(0)
    for _ in range(150):
        top, bottom, digits = (
            draw.randint(1, 4000),
            draw.choice([8, 16, 7, 400]),
            draw.randint(1, 9),
        )
        nearest = Context(prec=digits, rounding=ROUND_HALF_UP)
        if top % bottom:
            found = evaluate("a/b", {"a": top, "b": bottom}, {}, digits)
            assert found.value == nearest.divide(top, bottom)
            assert found.exact == (Fraction(found.value) == Fraction(top, bottom))
        found = evaluate(f"exp(-{top}/{bottom})", {}, {}, digits)
        assert found.value == nearest.plus(Decimal(str(mp.exp(-mp.mpf(top) / bottom))))
        assert not found.doubts and not found.exact


def test_json_and_the_panel_give_the_fraction(colt):
    found = colt("eval 'C(n,5)/2^n' --n 10 --format json").json
    assert (found["fraction"], found["exact"], found["inputs"]) == ("63/256", False, {"n": 10})
    assert r"\frac{63}{256}" in colt("eval 'C(10,5)/2^10' --format latex").out


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("", 2, "no expression"),
        ("1 + 2", 2, "in quotes"),
        ("'a*b' --a 1", 2, "needs --b"),
        ("eps --epz 1", 2, "Did you mean eps"),
        ("x --x 1 --x 2", 2, "twice"),
        ("delta --delta 0.1 --confidence 0.9", 2, "twice"),
        ("x --x", 2, "empty"),
        ("'f(2)'", 2, "no function f"),
        ("'__import__(1)'", 2, "Cannot read"),
        ("'(1 < 2) + 1'", 2, "comparison"),
        ("'product(2)'", 2, "factors"),
        ("9^9^9^9", 2, "too large"),
        ("'least(a, least(b, least(c, c > 1) < b) < a)'", 2, "costly"),
        ("1/x --x 0", 3, "divides by zero"),
        ("1 --digits", 2, "--digits"),
        ("'0*ln(-1)'", 3, "logarithm"),
        ("'sqrt(-1) == sqrt(-1)'", 3, "root"),
        ("'1 < 2 or 1/0 > 1'", 3, "zero"),
        ("'tan(pi/2)'", 3, "zero"),
        ("'sum(i, 0, 1, 0*sqrt(i - 1))'", 3, "root"),
        ("'floor(lg(2^2^100 - 1))'", 3, "too close"),
        ("'least(x, x < 10^100)'", 3, "keeps holding"),
        ("'peak(i, 1, 10^6, sin(3*i))'", 3, "one peak"),
        ("'C(1,000)'", 2, "two arguments"),
        ("'min(0,5, 1)'", 2, "two arguments"),
    ],
)
def test_refusals(colt, line, code, cause):
    run = colt(f"eval {line}")
    assert (run.code, run.out, run.err.count("\n")) == (code, "", 1) and cause in run.err


@pytest.mark.parametrize(
    ("relation", "in_python"),
    [
        ("(x - 5000)^2 > 4", lambda x: (x - 5000) ** 2 > 4),
        ("2^x > x^3", lambda x: 2**x > x**3),
        ("x >= 80*ln(x)", lambda x: x and x >= 80 * math.log(x)),
        ("x > 70*(x/9 - floor(x/9))", lambda x: 9 * x > 70 * (x % 9)),
        (
            "binomial_cdf(floor(x/20), x, 0.1) <= 0.05",
            lambda x: stats.binom.cdf(x // 20, x, 0.1) <= 0.05,
        ),
    ],
)
def test_least_is_past_the_last_failure_and_is_not_called_certified(colt, relation, in_python):
    found = colt(f"eval 'least(x, {relation})' --format json").json
    assert found["value"] == 1 + next(x for x in range(6000, -1, -1) if not in_python(x))
    assert not found["certified"]
