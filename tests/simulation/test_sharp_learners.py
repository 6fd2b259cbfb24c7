"""The learners that the sharp sizes are for, against exact probabilities."""

import pickle

import numpy as np
import pytest
from scipy import stats
from sklearn.svm import LinearSVC

from colt_calc import simulate
from colt_calc.learners.erm import any_at_random
from colt_calc.learners.halfspace import hard_margin
from colt_calc.learners.line import best_thresholds, left_neighbour


def covers(result, chance):
    return result.interval[0] <= chance <= result.interval[1]


@pytest.mark.parametrize(
    ("learner", "bound", "words"),
    [
        ("halfspace", "scenario", "SVM"),
        ("intervals", "scenario", "left neighbour"),
        ("find-s", "find-s", "FIND-S on"),
        ("find-s", "find-s-monotone", "without negations"),
        ("noise", "noise-exact", "at random"),
        ("thresholds", "noise-thresholds", "worst threshold"),
    ],
)
def test_the_bound_chooses_its_learner_and_holds(learner, bound, words):
    result = simulate(learner, bound=bound, trials=400 if learner == "halfspace" else None)
    assert result.verdict == "confirmed" and words in result.details["description"]


def test_a_steered_bound_can_go_to_another_process():
    alone, shared = (simulate("thresholds", trials=500, jobs=jobs) for jobs in (1, 2))
    assert alone == shared == pickle.loads(pickle.dumps(alone))


def test_the_left_neighbour_attains_the_scenario_bound():
    result = simulate("intervals", k=3, trials=50_000)
    assert result.m == 103 and covers(result, stats.binom.cdf(5, 103, 0.1))


def test_a_random_consistent_hypothesis():
    result = simulate("version-space", bound="finite-random", H=5, error=0.2, m=6, trials=50_000)
    rivals = np.arange(5)
    assert covers(result, stats.binom.pmf(rivals, 4, 0.8**6) @ (rivals / (rivals + 1)))


def test_without_noise_either_side_of_a_threshold_can_fail():
    assert covers(simulate("thresholds", eta=0, m=20, trials=50_000), 2 * 0.9**20 - 0.8**20)


def test_monotone_find_s_keeps_an_attribute_until_it_is_seen_false():
    options = {"n": 2, "k": 1, "eps": 0.2, "m": 5, "trials": 50_000}
    assert covers(simulate("find-s", bound="find-s-monotone", **options), 0.75**5)


def test_learners_on_a_line_against_plain_searches():
    rng = np.random.default_rng(0)
    points, labels = rng.random((50, 7)), rng.random((50, 7)) < 0.5
    grid = np.linspace(0.00005, 0.99995, 10_000)
    found = zip(*best_thresholds(points, labels), *left_neighbour(points, labels), strict=True)
    for xs, ys, (least, greatest, edges, says) in zip(points, labels, found, strict=True):
        wrong = ((xs > grid[:, np.newaxis]) != ys).sum(axis=1)
        best = grid[wrong == wrong.min()]
        assert (least, greatest) == pytest.approx((best[0], best[-1]), abs=2e-4)
        for x in grid[::999]:
            nearest = max(zip(xs[xs <= x], ys[xs <= x], strict=True), default=(0, False))
            assert says[np.searchsorted(edges, x) - 1] == nearest[1]


def test_the_svm_is_that_of_scikit_learn():
    points = np.random.default_rng(1).standard_normal((30, 3))
    labels = points @ [1, -2, 0.5] > 0.3
    peer = LinearSVC(C=1e6, loss="hinge", tol=1e-9, max_iter=10**7, random_state=0)
    peer.fit(points, labels)
    assert hard_margin(points, labels) == pytest.approx(
        [*peer.coef_[0], *peer.intercept_], rel=1e-4
    )


def test_ties_are_broken_evenly():
    tied = np.tile([[False], [True], [False], [True], [True]], 30_000)
    shares = np.bincount(any_at_random(tied, np.random.default_rng(0))) / 30_000
    assert shares == pytest.approx([0, 1 / 3, 0, 1 / 3, 1 / 3], abs=0.01)
