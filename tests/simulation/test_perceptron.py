"""The perceptron against (radius/margin)^2."""

import numpy as np
import pytest

from colt_calc.calculator.settings import read_settings
from colt_calc.learners.perceptron import Perceptron
from colt_calc.simulation.experiments.perceptron import PerceptronExperiment


@pytest.mark.parametrize(
    ("options", "least", "limit"),
    [
        ("", 99, 100),
        ("--radius 5 --margin 0.3", 277, 277),
        ("--margin 1", 1, 1),
        ("--n 2", 2, 100),
        ("--order random", 10, 100),
    ],
)
def test_confirms_the_bound(colt, options, least, limit):
    data = colt(f"simulate perceptron {options} --trials 3 --format json").json
    assert (data["verdict"], data["limit"]) == ("confirmed", limit)
    assert data["worst"] >= least


@pytest.mark.parametrize("n", [2, 3, 20])
def test_examples_keep_the_radius_and_the_margin(n):
    settings = read_settings(PerceptronExperiment.options, {"n": n, "radius": 3, "margin": "0.4"})
    experiment, rng = PerceptronExperiment(settings), np.random.default_rng(0)
    learner, normal = Perceptron(n), np.full(n, n**-0.5)
    for examples in (
        experiment.adversary(learner, normal, rng),
        experiment.random_examples(50, normal, rng),
    ):
        for instance, label in examples:
            assert np.linalg.norm(instance) <= 3 + 1e-9
            assert instance @ normal * (1 if label else -1) >= 0.4 - 1e-9
            learner.learn(instance, label)


def test_errs_once_on_each_orthogonal_example():
    learner = Perceptron(5)
    assert [sum(learner.learn(x, True) for x in np.eye(5)) for _ in range(2)] == [5, 0]


def test_refutes_a_wrong_bound(refutes):
    assert refutes("perceptron", "few-mistakes")


@pytest.mark.parametrize(
    ("options", "message"), [("--margin 2", "Lower --margin"), ("--margin 1e-9", "Raise --margin")]
)
def test_refusals(refusal, options, message):
    assert message in refusal(f"perceptron {options}")
