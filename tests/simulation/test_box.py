"""The tightest fit: both forms of the learner, and its exact failure probabilities."""

import numpy as np
import pytest
from reference_learners import tightest_box

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.tightest_box import tightest_boxes
from colt_calc.registry.loading import load
from colt_calc.simulation.experiments.box import Box
from colt_calc.simulation.run import simulate


def test_plain_learner_ignores_negatives():
    examples = [((1, 5), True), ((9, 9), False), ((3, 2), True)]
    assert tightest_box(examples) == [(1, 3), (2, 5)]
    assert tightest_box(examples[1:2]) is None


@pytest.mark.parametrize("n", [1, 3])
def test_batched_learner_matches_the_plain_one(n):
    box = Box(read_settings(Box.options, {"n": n, "mass": "0.2"}))
    points, labels = box.examples(np.random.default_rng(0), 7, 101)
    low, high = tightest_boxes(points, labels)
    assert not labels.any(axis=1).all()
    for i in range(101):
        plain = tightest_box(zip(points[:, i].T.tolist(), labels[i], strict=True))
        sides = list(zip(low[:, i], high[:, i], strict=True))
        assert plain == (None if low[0, i] > high[0, i] else sides)


@pytest.mark.parametrize(
    ("n", "mass", "m", "exact"),
    [
        # An interval fails with chance (1-eps)^m + m eps (1-eps)^(m-1), whatever its mass.
        (1, "1", 30, 0.9**30 + 3 * 0.9**29),
        (1, "0.15", 30, 0.183695),
        # Given K positives, -ln(share covered) is Gamma(n, rate K-1) + Gamma(n, rate K).
        (2, "1", 60, 0.128808),
        (2, "0.25", 50, 0.189700),
    ],
)
def test_exact_failure_probabilities(n, mass, m, exact):
    result = simulate(load(), "box", {"n": n, "mass": mass, "m": m, "trials": 200_000})
    low, high = result.findings[0].interval
    assert low < exact < high
    assert result.verdict == "no-claim"


@pytest.mark.parametrize(
    ("bound", "m"),
    # The third is the least m with P(Bin(m, 0.1) <= 3) <= 0.05, and the fourth 20 (3 + ln 20).
    [(None, 2248), ("boxes", 176), ("scenario", 76), ("scenario-explicit", 120)],
)
def test_bounds_are_confirmed(bound, m):
    result = simulate(load(), "box", {"trials": 5_000_000 // m}, bound=bound)
    assert (result.m, result.verdict) == (m, "confirmed")


def test_compression_keeps_one_example_for_each_face():
    result = simulate(load(), "box", {"n": 3, "trials": 200}, bound="compression")
    assert (result.bound.inputs["k"], result.verdict) == (6, "confirmed")


def test_least_sample_for_rectangles():
    result = simulate(load(), "box", {"mass": 1, "trials": 20_000}, find_m=True)
    assert abs(result.measured.m - 75) <= 3
    assert [size.m for size in result.known_sizes] == [56, 76, 2248]


@pytest.mark.parametrize("n", [1, 2, 3])
def test_target_of_mass_eps_cannot_be_missed(n):
    result = simulate(load(), "box", {"n": n, "mass": "0.1", "m": 1, "trials": 100})
    assert result.findings[0].tally.failures == 0
    assert "checks nothing" in result.warnings[0]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"mass": 0}, InputError, "mass"),
        ({"n": 1, "mass": "1e-12"}, InputError, "Raise --mass"),
        ({"eps": "1e-9"}, InputError, "Raise --eps"),
        ({"m": 10**13}, LimitError, "memory"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        simulate(load(), "box", options)
