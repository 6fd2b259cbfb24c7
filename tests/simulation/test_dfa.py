"""L*, and the teacher that it asks."""

from itertools import product

import numpy as np
import pytest

from colt_calc import simulate
from colt_calc.learners.l_star import Automaton, l_star
from colt_calc.simulation.experiments.dfa import differences, random_automaton, shortest_difference


def words(longest):
    return ["".join(w) for n in range(longest + 1) for w in product("01", repeat=n)]


@pytest.mark.parametrize("seed", range(12))
def test_it_finds_the_least_automaton(seed):
    states = 1 + seed % 5
    target = random_automaton(states, np.random.default_rng(seed))
    asked = []

    def counterexample(hypothesis):
        asked.append(hypothesis)
        wrong = (w for w in words(2 * states)[::-1] if hypothesis.accepts(w) != target.accepts(w))
        return next(wrong, None)  # a longest one, unlike the experiment's teacher

    found = l_star(target.accepts, counterexample)
    residuals = {tuple(target.accepts(u + v) for v in words(states)) for u in words(states)}
    assert len(asked) <= len(found.moves) == len(residuals)


@pytest.mark.parametrize("seed", range(8))
def test_the_product_automaton_against_every_string(seed):
    rng = np.random.default_rng(seed)
    a, b = random_automaton(4, rng), random_automaton(4, rng)
    wrong = [w for w in words(8) if a.accepts(w) != b.accepts(w)]
    assert shortest_difference(a, b) == next(iter(wrong), None)
    assert differences(a, b, 7) == sum(len(w) == 7 for w in wrong)


def test_angluins_own_example():
    """An even number of 0s and an even number of 1s."""
    target = Automaton([[1, 2], [0, 3], [3, 0], [2, 1]], [True, False, False, False])
    assert len(l_star(target.accepts, lambda h: shortest_difference(target, h)).moves) == 4


def test_fifty_states():
    found = simulate("dfa", states=50, trials=5)
    assert (found.verdict, found.limit) == ("confirmed", 50) and found.details["mean_states"] > 45
