"""Figure 4: the geometry, both forms of the greedy cover, and the verdicts."""

import numpy as np
import pytest
from reference_learners import greedy_intersection
from scipy.spatial import ConvexHull

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.halfplanes import Halfplane, convex_hull, separations
from colt_calc.learners.intersection import swept_intersection
from colt_calc.registry.loading import load
from colt_calc.simulation.experiments.intersection import Intersection
from colt_calc.simulation.plane import (
    area,
    areas_rejected,
    disagreement,
    region,
    uniform_points,
)
from colt_calc.simulation.run import simulate


def experiment(**options):
    return Intersection(read_settings(Intersection.options, options))


def accepts(halfplanes, points):
    return ~np.any([np.zeros(len(points)), *(h.rejects(points) for h in halfplanes)], axis=0)


def test_hull_matches_scipy():
    points = uniform_points(np.random.default_rng(0), 2000)
    corners = ConvexHull(np.column_stack([points.real, points.imag])).vertices
    assert set(convex_hull(points)) == set(points[corners])


def test_areas_of_simple_shapes():
    left, low = Halfplane(1, 0), Halfplane(1j, -0.25)
    assert area(region([left, low])) == 1 / 8
    assert disagreement([left], [low]) == 1 / 2
    assert area(region([Halfplane(1, -2), low])) == 0


def test_areas_rejected_match_clipping_one_at_a_time():
    target = experiment(s=5).target
    pool = separations(uniform_points(np.random.default_rng(1), 8))
    kept = [area(region([*target, pool.pick(i)])) for i in range(len(pool.offsets))]
    assert areas_rejected(region(target), pool) + kept == pytest.approx(area(region(target)))


def test_error_matches_fresh_examples():
    problem, rng = experiment(s=3), np.random.default_rng(2)
    hypothesis = swept_intersection(*problem.examples(rng, 20))
    points, labels = problem.examples(rng, 200_000)
    wrong = (accepts(hypothesis, points) != labels).mean()
    assert disagreement(hypothesis, problem.target) == pytest.approx(wrong, abs=0.004)


@pytest.mark.parametrize(("s", "m"), [(1, 2), (4, 1), (4, 4), (2, 60), (7, 150)])
def test_sweep_matches_the_plain_learner_and_is_consistent(s, m):
    problem, rng = experiment(s=s), np.random.default_rng(3)
    for _ in range(12):
        points, labels = problem.examples(rng, m)
        hypothesis = greedy_intersection(points, labels)
        assert swept_intersection(points, labels) == hypothesis
        assert (accepts(hypothesis, points) == labels).all()


def test_no_halfplane_beats_the_best_tangent():
    problem, rng = experiment(s=3), np.random.default_rng(4)
    for _ in range(5):
        points, labels = problem.examples(rng, 25)
        pool = separations(points)
        splits = [pool.pick(i).rejects(points) for i in range(len(pool.offsets))]
        most = max(split.sum() for split in splits if not split[labels].any())
        assert greedy_intersection(points, labels)[0].rejects(points).sum() == most


@pytest.mark.parametrize("learner", [greedy_intersection, swept_intersection])
def test_square_with_a_negative_outside_each_edge_needs_four(learner):
    corners, outside = [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j], [1.1, -1.1, 1.1j, -1.1j]
    hypothesis = learner(np.array(corners + outside), np.arange(8) < 4)
    assert len(hypothesis) == 4
    with pytest.raises(ValueError, match="in the hull"):
        learner(np.array([*corners, 0.1]), np.arange(5) < 4)


def test_default_is_confirmed():
    result = simulate(load(), "intersection", {"trials": 110})
    assert (result.m, result.verdict) == (11078, "confirmed")
    assert result.findings[1].claim.limit == 19  # 2 ln 11078 + 1


def test_cover_size_alone():
    result = simulate(load(), "intersection", {"m": 100, "trials": 50}, bound="greedy-cover")
    assert (result.bound.value, result.verdict) == (10, "confirmed")


def test_fails_on_a_small_sample():
    result = simulate(load(), "intersection", {"m": 10, "trials": 100})
    assert result.verdict == "no-claim"
    assert result.findings[0].interval[0] > 0.5


@pytest.mark.parametrize(
    ("options", "bound", "error", "message"),
    [
        ({"n": 3}, None, InputError, "in the plane"),
        ({"s": 5000}, None, LimitError, "at most 1000"),
        ({"m": 10**12}, None, LimitError, "memory"),
        # The cover can be larger than the target, so the class's VC dimension says nothing.
        ({}, "vc", InputError, "does not fit"),
    ],
)
def test_refusals(options, bound, error, message):
    with pytest.raises(error, match=message):
        simulate(load(), "intersection", options, bound=bound)
