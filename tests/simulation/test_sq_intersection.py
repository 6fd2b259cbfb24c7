"""Figure 5: the pool, the oracle's contract, and the learner."""

import numpy as np
import pytest

from colt_calc.errors import InputError, LimitError
from colt_calc.learners.halfplanes import Halfplane, Pool, separations
from colt_calc.learners.sq_intersection import sq_intersection
from colt_calc.registry.loading import load
from colt_calc.simulation.experiments.sq_intersection import AreaOracle
from colt_calc.simulation.plane import disagreement, uniform_points
from colt_calc.simulation.run import simulate

# The lower left quarter of the square.
QUARTER = [Halfplane(1, 0), Halfplane(1j, 0)]


@pytest.mark.parametrize("m", [1, 2, 12])
def test_pool_has_each_split_once(m):
    points = uniform_points(np.random.default_rng(0), m)
    pool = separations(points)
    splits = {tuple(pool.pick(i).rejects(points)) for i in range(len(pool.offsets))}
    # Cover's count for points in general position.
    assert len(splits) == len(pool.offsets) == m * (m - 1) + 2


def test_oracle_keeps_its_contract_and_counts():
    oracle = AreaOracle(QUARTER, np.random.default_rng(1))
    # Of the left half, y > -0.1 holds 0.05 of positives and 0.25 of negatives.
    pool, left = Pool(np.full(500, 1j), np.full(500, -0.1)), QUARTER[:1]
    negative = oracle.cut_off(left, False, pool, 0.2, 0.1)
    assert (negative.min(), negative.max()) == pytest.approx((0.2, 0.3), abs=0.002)
    positive = oracle.cut_off(left, True, pool, 0.2, 0.1)
    assert np.isnan(positive).any()
    assert (np.nanmin(positive), np.nanmax(positive)) == pytest.approx((0.04, 0.06), abs=0.001)
    assert oracle.accepted([], False, 0, 0.1) == 0.75
    assert oracle.queries == 1001


def test_learns_when_the_pool_holds_the_target():
    """That is all that the proof asks of the pool, so no run may fail."""
    rng = np.random.default_rng(2)
    for _ in range(30):
        others = separations(uniform_points(rng, 10))
        pool = Pool(np.append(others.normals, [1, 1j]), np.append(others.offsets, [0, 0]))
        hypothesis = sq_intersection(AreaOracle(QUARTER, rng), pool, 2, 0.1)
        assert disagreement(hypothesis, QUARTER) <= 0.1


def test_default_claims_nothing_but_learns():
    result = simulate(load(), "sq-intersection", {"trials": 50})
    error, rounds, to_eps = result.findings
    assert (result.m, result.bound.value, result.verdict) == (100, 40832362, "no-claim")
    assert "pool" in error.claim.void
    assert error.tally.mean < 0.1
    assert (rounds.claim.limit, rounds.verdict) == (14, "no-claim")
    assert (to_eps.claim.limit, to_eps.verdict) == (14, "confirmed")


def test_fails_on_a_small_pool_and_stops_at_the_round_limit():
    error, rounds, to_eps = simulate(load(), "sq-intersection", {"m": 4, "trials": 40}).findings
    assert error.interval[0] > 0.5
    assert rounds.tally.greatest == 14
    assert to_eps.verdict == "confirmed"


def test_refusals():
    with pytest.raises(LimitError, match="memory"):
        simulate(load(), "sq-intersection", {"m": 40832362})
    with pytest.raises(InputError, match="in the plane"):
        simulate(load(), "sq-intersection", {"n": 3})
