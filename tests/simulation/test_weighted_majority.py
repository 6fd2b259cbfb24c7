"""Weighted majority against its three bounds."""

from fractions import Fraction

import numpy as np
import pytest

from colt_calc.learners.experts import WeightedMajority
from colt_calc.simulation.experiments.weighted_majority import adversary, random_rounds


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ("", 24),  # (ln 32 + 5 ln 2)/ln(4/3) = 24.09
        ("--order random", 24),
        ("--n 8 --loss 3", 14),
        ("--n 8 --loss 3 --bound weighted-majority-each", 12),
        ("--n 8 --loss 3 --bound weighted-majority-total", 8),
        ("--beta 0", 5),
    ],
)
def test_confirms_all_three_bounds(colt, options, limit):
    data = colt(f"simulate weighted-majority {options} --trials 10 --format json").json
    assert [claim["verdict"] for claim in data["claims"]] == ["confirmed"] * 3
    assert limit / 2 < data["worst"] <= data["limit"] == limit


def test_follows_figure_7():
    rng, beta = np.random.default_rng(0), Fraction(2, 3)
    learner, weights = WeightedMajority(4, beta), np.full(4, Fraction(1))
    for votes, label in zip(rng.random((200, 4)) < 0.5, rng.random(200) < 0.5, strict=True):
        prediction = not weights[~votes].sum() >= weights[votes].sum()
        assert learner.learn(votes, label) == (prediction != label)
        if prediction != label:
            weights[votes == prediction] *= beta


def test_good_experts_keep_to_their_losses():
    rng, learner = np.random.default_rng(0), WeightedMajority(9, Fraction(1, 2))
    losses = np.zeros(9, int)
    for votes, label in adversary(learner, [2, 4], rng):
        assert learner.learn(votes, label)
        losses += np.array(votes) != label
    assert losses[:2].tolist() == [2, 4]
    losses = sum(np.array(votes) != label for votes, label in random_rounds(9, 50, [2, 4], rng))
    assert losses[:2].tolist() == [2, 4]


def test_refutes_a_wrong_bound(refutes):
    assert refutes("weighted-majority", "few-mistakes")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--n 2 --k 3", "Lower --k"),
        ("--beta 0 --loss 1", "Raise --beta"),
        ("--n 1e9", "too many experts"),
        ("--loss 1e12", "more than an hour"),
    ],
)
def test_refusals(refusal, options, message):
    assert message in refusal(f"weighted-majority {options}")
