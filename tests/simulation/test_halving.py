"""The halving algorithm, between its upper and lower bounds."""

import tracemalloc
from itertools import combinations

import numpy as np
import pytest

from colt_calc.calculator.settings import read_settings
from colt_calc.learners.experts import Halving
from colt_calc.registry.loading import load
from colt_calc.simulation.experiment import Setup
from colt_calc.simulation.experiments.halving import HalvingExperiment, parity
from colt_calc.simulation.fit import fit_bound


@pytest.mark.parametrize(
    ("options", "d"), [("", 9), ("--H 2", 1), ("--H 64 --bound mistakes-lower", 6)]
)
def test_adversary_meets_both_bounds(colt, options, d):
    data = colt(f"simulate halving {options} --trials 3 --format json").json
    assert {(c["verdict"], c["worst"], c["limit"]) for c in data["claims"]} == {("confirmed", d, d)}


def test_random_order_errs_on_half_of_the_dimensions(colt):
    # Each of six independent instances splits the parities evenly, and is a fair coin's guess.
    data = colt("simulate halving --H 64 --order random --trials 600 --format json").json
    assert data["verdict"] == "confirmed"
    assert data["claims"][0]["mean"] == pytest.approx(3, abs=0.2)


def test_random_order_forces_nothing(colt):
    run = colt("simulate halving --order random --bound mistakes-lower --trials 3 --format json")
    assert run.json["verdict"] == "no-claim"


def test_dimension_of_the_class():
    def shattered(points):
        return len({tuple(map(parity(mask), points)) for mask in range(11)}) == 2 ** len(points)

    assert shattered((1, 2, 4))
    assert not any(map(shattered, combinations(range(16), 4)))


def test_candidates_go_even_when_the_prediction_is_right():
    learner = Halving([lambda x, cut=cut: x >= cut for cut in range(5)])
    assert not learner.learn(3, True)
    assert len(learner.candidates) == 4


@pytest.mark.parametrize("order", ["adversarial", "random"])
def test_cost_covers_the_memory_of_a_run(order):
    options = {"H": 20_000, "order": order}
    experiment = HalvingExperiment(read_settings(HalvingExperiment.options, options))
    rng, entry = np.random.default_rng(0), load().entry("halving")
    setup = Setup(fit_bound(load(), entry, experiment, "halving"), 0)
    tracemalloc.start()
    try:
        experiment.mistakes(setup, rng)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak <= experiment.cost(None).shared_memory <= 2 * peak


@pytest.mark.parametrize("bound", ["natural-halving", "forced-twice"])
def test_refutes_a_wrong_bound(refutes, bound):
    assert refutes("halving", bound)


@pytest.mark.parametrize(("options", "message"), [("--H 1", "H"), ("--H 1e20", "Lower --H")])
def test_refusals(refusal, options, message):
    assert message in refusal(f"halving {options}")
