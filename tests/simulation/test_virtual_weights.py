"""Winnow with virtual weights, against Winnow with every weight written out."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from reference_learners import Winnow

from colt_calc.learners.virtual_weights import VirtualWinnow
from colt_calc.simulation.experiments.virtual_weights import adversary, is_outside


@pytest.mark.parametrize("to_zero", [False, True])
@pytest.mark.parametrize(("n", "side", "alpha"), [(1, 2, 2), (2, 7, 2), (3, 4, Fraction(3, 2))])
def test_step_for_step(n, side, alpha, to_zero):
    rng, rule = np.random.default_rng(side), (Fraction(n * side), Fraction(alpha))
    plain = Winnow(2 * n * side, *rule, to_zero=to_zero)
    virtual = VirtualWinnow(n, side, *rule, to_zero=to_zero)
    for point in rng.integers(1, side + 1, size=(150, n)).tolist():
        features = [on for x in point for t in range(1, side + 1) for on in (x < t, x > t)]
        label = bool(rng.random() < 0.6)  # no box fits, so it never stops erring
        assert virtual.learn(point, label) == plain.learn(features, label)


@pytest.mark.parametrize("seed", range(10))
def test_the_adversary_stops_only_once_the_box_is_learned(seed):
    rng, n, side = np.random.default_rng(seed), 1 + seed % 3, 9
    box = np.sort(rng.integers(1, side + 1, size=(n, 2))).tolist()
    learner = VirtualWinnow(n, side, Fraction(n * side), Fraction(2), to_zero=seed > 4)
    for point, label in adversary(learner, box, side, rng):
        assert label == is_outside(box, point) and learner.learn(point, label)
    assert all(
        learner.predict(p) == is_outside(box, p) for p in product(range(1, side + 1), repeat=n)
    )


def test_random_examples_test_the_learner_in_many_dimensions(colt):
    run = colt("simulate virtual-weights --order random --n 12 --m 500 --trials 2 --format json")
    assert run.json["worst"] > 12  # always saying "outside" would cost one or two
