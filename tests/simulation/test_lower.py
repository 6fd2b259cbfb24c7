"""The witnesses of the lower bounds, against their exact failure probabilities."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest
from reference_learners import rote

from colt_calc.errors import InputError
from colt_calc.learners.rote import rote_labels
from colt_calc.registry.loading import load
from colt_calc.simulation.run import simulate


def lower(bound=None, **options):
    return simulate(load(), "lower", options, bound=bound)


def facts(result):
    return {fact.key: fact.value for fact in result.facts}


def unseen_and_wrong(rare, mass, m, j):
    """P(j or more points are unseen and guessed wrongly), by inclusion-exclusion in rationals."""
    return sum(
        (-1) ** (s - j) * comb(s - 1, j - 1) * comb(rare, s) * (1 - s * mass) ** m / 2**s
        for s in range(j, rare + 1)
    )


def test_vectorised_learner_agrees_with_the_plain_one():
    rng = np.random.default_rng(0)
    instances = rng.integers(9, size=(30, 7))
    labels = np.take_along_axis(rng.random((30, 9)) < 0.5, instances, axis=1)
    plain = [rote(9, zip(*row, strict=True)) for row in zip(instances, labels, strict=True)]
    assert rote_labels(9, instances, labels).tolist() == plain


def test_two_points_prove_the_confidence_term():
    result = lower(trials=20_000)
    low, high = result.findings[0].interval
    assert (result.m, result.verdict, facts(result)["witness"]) == (26, "confirmed", "two-point")
    assert low < 0.9**26 < high


def test_spread_proves_the_dimension_term():
    result = lower(d=200, trials=200)
    assert (result.m, result.verdict, facts(result)["witness"]) == (62, "confirmed", "spread")


def test_hard_distribution_has_its_exact_probability():
    result = lower(d=10, m=20, witness="spread", trials=200_000)
    low, high = result.findings[0].interval
    assert float(unseen_and_wrong(9, Fraction(8, 90), 20, 2)) == pytest.approx(0.140483, abs=1e-6)
    assert low < 0.140483 < high
    assert result.verdict == "no-claim"


def test_an_error_of_exactly_eps_is_no_failure():
    low, high = lower(d=9, m=20, witness="spread", trials=20_000).findings[0].interval
    assert low < unseen_and_wrong(8, Fraction(1, 10), 20, 2) < high


@pytest.mark.parametrize("d", [3, 10, 30])
def test_exact_bound_uses_the_j_that_defeats_one_example_fewer(d):
    result = lower("lower-exact", d=d, trials=30_000)
    chances = {
        j: unseen_and_wrong(d - 1, Fraction(1, 10 * j), result.m, j)
        for j in range((d - 1) // 10 + 1, d)
    }
    low, high = result.findings[0].interval
    assert facts(result)["j"] == max(chances, key=chances.get)
    assert low < max(chances.values()) < high
    assert max(chances.values()) > 0.05


@pytest.mark.parametrize("bound", ["lower-cantelli", "lower-exact"])
def test_large_dimension_uses_cantellis_j(bound):
    result = lower(bound, d=1000, trials=200)
    assert (result.m, result.verdict, facts(result)["j"]) == (1815, "confirmed", 184)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"witness": "spread", "eps": "0.2"}, "at most 1/8"),
        ({"witness": "spread", "j": 2}, "has no j"),
        ({"d": 31, "j": 3}, "from 4 to 30"),
        ({"d": "1e12"}, "too many"),
        ({"m": "1e15"}, "memory"),
        ({"bound": "vc"}, "lower bounds only"),
        ({"bound": "lower-cantelli", "d": 2, "delta": "0.9"}, "no examples"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        lower(**options)
