"""Floats say where a search should look, and never decide it."""

import gc
import math
import random
from fractions import Fraction

import mpmath
import pytest

from colt_calc import bound
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.rationals import with_plain_sides
from colt_calc.arithmetic.rough import FAILURES, rough
from colt_calc.calculator.steering import Steering

MISLEADING = """
version: 1
bounds:
  cancels:
    title: Floats take 1 - eps for 1
    inequality: 1 - (1 - eps)^m >= 1 - delta
    guarantee: With {m} examples, one is rare.
    source: [proofs]
    example: {eps: 0.1, answer: 29}
  swamped:
    title: Floats lose m beside a large number
    inequality: (10^20 + m*(m + 1)) - 10^20 >= 1/eps
    guarantee: With {m} examples, there are enough pairs.
    source: [proofs]
    example: {eps: 0.1, answer: 3}
  hidden:
    title: Floats lose the free parameter
    inequality: ((10^20 + n) - 10^20 - 7)^2 + n/100 + 1/eps <= m
    best: {n: i}
    parameters:
      n: {meaning: any size}
    guarantee: With {m} examples, some size fits.
    source: [proofs]
    example: {eps: 0.1, answer: 11}
"""


def test_formulas_that_mislead_floats(colt, tmp_path):
    path = tmp_path / "course.yaml"
    path.write_text(MISLEADING)

    def answer(question):
        return colt(f"--registry {path} bound {question} --format json").json

    with mpmath.workdps(60):
        rare = mpmath.ceil(mpmath.ln(mpmath.mpf(1) / 20) / mpmath.log1p(-(mpmath.mpf(10) ** -17)))
    assert answer("cancels --eps 1e-17")["value"] == int(rare)
    assert answer("swamped --eps 0.001")["value"] == 32  # 31*32 < 1000 <= 32*33
    hidden = answer("hidden --eps 0.01")
    assert (hidden["value"], hidden["reports"]) == (101, {"n": 7})


def test_the_rough_chance_of_unseen_points_is_precise_where_its_terms_cancel():
    draw, answered = random.Random(0), 0
    for _ in range(60):
        n = draw.randint(20, 500)
        j, share = draw.randint(1, n // 2), Fraction(draw.randint(1, 99), 100)
        m = int(draw.uniform(0.1, 3) * n / share)
        try:
            found = rough(("ln", ("unseen_tail", *map(Fraction, (j, n, share / n, m)))))({})
        except FAILURES:
            continue
        with mpmath.workdps(400):
            mass = mpmath.mpf(share.numerator) / share.denominator / n
            terms = (
                (-1) ** (r - j) * math.comb(r - 1, j - 1) * math.comb(n, r) * (1 - r * mass) ** m
                for r in range(j, n + 1)
            )
            exact = mpmath.ln(sum(term / 2**r for r, term in enumerate(terms, j)))
        assert found == pytest.approx(float(exact), abs=1e-8)
        answered += 1
    assert answered >= 30


def test_only_sides_that_are_fractions_are_worked_out():
    relation = parse("m <= 10^3 and ln(1 - 1/8) < m/(1 + 1) and m < 1/0")
    assert with_plain_sides(relation) == parse("m <= 1000 and ln(1 - 1/8) < m/(1 + 1) and m < 1/0")


def test_kept_answers_do_not_keep_their_compiled_floats():
    answers = [bound("lower-anchored", r=d + 1, eps="0.1") for d in range(1, 31)]
    gc.collect()
    assert sum(type(x) is Steering for x in gc.get_objects()) < len(answers) / 2
