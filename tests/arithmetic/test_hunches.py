"""Floats shorten a search, and never change where it ends."""

import gc
import math
import random
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from colt_calc import bound
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.rationals import with_plain_sides
from colt_calc.arithmetic.rough import FAILURES, rough
from colt_calc.arithmetic.search import first_true
from colt_calc.calculator.steering import Steering

PLACES = st.integers(-(10**6), 10**6) | st.integers(-(10**20), 10**20)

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


@given(PLACES, PLACES, PLACES, st.sampled_from([1, 2, 7]))
def test_a_wrong_hunch_costs_only_time(crossing, believed, start, silent_every):
    def hunch(x):
        return None if x % silent_every == 1 else x >= believed

    assert first_true(lambda x: x >= crossing, start, -(10**21), 10**21, hunch=hunch) == crossing


def test_a_wrong_hunch_invents_no_end_and_hides_none():
    assert first_true(lambda x: False, 3, 0, 1000, hunch=lambda x: x > 9) is None
    assert first_true(lambda x: True, 3, -5, 1000, hunch=lambda x: x > 9) == -5
    assert first_true(lambda x: x > 9, 3, 0, 1000, hunch=lambda x: False) == 10
    assert first_true(lambda x: x > 9, 3, 0, 1000, hunch=lambda x: True) == 10


@pytest.mark.parametrize("start", range(0, 2000, 173))
def test_a_right_hunch_ends_on_the_same_tooth_after_two_tests(start):
    def passes(x):
        return x + 40 * (x % 13) >= 1000

    asked = []
    found = first_true(lambda x: asked.append(x) or passes(x), start, 0, 10**4, hunch=passes)
    assert found == first_true(passes, start, 0, 10**4)
    assert asked == [found, found - 1]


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


def drawn_questions():
    draw = random.Random(0)
    for id, size, most in [
        ("vc-ghost", "d", 1000),
        ("vc-hypergeometric --k 2", "d", 100),
        ("lower-exact", "d", 200),
        ("lower-anchored", "r", 200),
        ("vc-implicit", "d", 1000),
    ]:
        for target in ("m", "eps", size) * 2:
            d, eps = draw.randint(2, most), round(10 ** draw.uniform(-3, -0.7), 4)
            m = math.ceil(d / eps * (0.3 if "lower" in id else 20))
            given = {size: d, "eps": eps, "m": m}
            flags = " ".join(f"--{name} {x}" for name, x in given.items() if name != target)
            yield f"{id} --for {target} {flags}"
    yield "vc-ghost --for m --d 72 --eps 5.32e-13 --delta 1.8e-7"


@pytest.mark.parametrize("question", list(drawn_questions()))
def test_the_answer_is_that_of_a_search_without_floats(colt, monkeypatch, question):
    with_floats = colt(f"invert {question} --format json").json
    monkeypatch.setattr(Steering, "hunch", lambda *_: None)
    monkeypatch.setattr(Steering, "clear_choice", lambda *_: None)
    assert with_floats == colt(f"invert {question} --format json").json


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
    answers = [bound("vc-ghost", d=d, eps="0.1") for d in range(1, 31)]
    gc.collect()
    assert sum(type(x) is Steering for x in gc.get_objects()) < len(answers) / 2
