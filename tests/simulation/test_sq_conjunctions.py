"""The statistical query learner of conjunctions, with the noise rate known or bounded."""

from fractions import Fraction
from itertools import product
from math import ceil, log, prod

import numpy as np
import pytest
from reference_learners import ListedSample

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError
from colt_calc.learners.sq_conjunctions import PackedSample, Refutes
from colt_calc.registry.loading import load
from colt_calc.simulation.bits import random_words, unpack
from colt_calc.simulation.experiments.sq_conjunctions import SqConjunctions
from colt_calc.simulation.run import simulate

LITERALS = list(product(range(3), (False, True)))
HYPOTHESES = [
    frozenset(literal for bit, literal in enumerate(LITERALS) if mask >> bit & 1)
    for mask in range(64)
]


def run(bound=None, **options):
    return simulate(load(), "sq-conjunctions", options, bound=bound)


def covers(hypothesis, instance):
    return all(instance[attribute] == value for attribute, value in hypothesis)


@pytest.mark.parametrize("m", [1, 64, 100])
def test_packed_sample_agrees_with_the_plain_one(m):
    words = random_words(np.random.default_rng(m), (4, -(-m // 64)), Fraction(1, 2))
    examples = [(row[:3], bool(row[3])) for row in unpack(words, m).T.tolist()]
    packed = PackedSample(m, words[:3], words[3])
    for literal in LITERALS:
        assert packed.counts(Refutes(*literal)) == ListedSample(examples).counts(Refutes(*literal))
    for hypothesis in HYPOTHESES:
        wrong = sum(covers(hypothesis, x) != label for x, label in examples)
        assert packed.disagreements(hypothesis) == wrong


def test_true_error_agrees_with_enumeration():
    experiment = SqConjunctions(read_settings(SqConjunctions.options, {"n": 3, "p": "2/3"}))
    for hypothesis in HYPOTHESES:
        assert experiment.true_error(hypothesis) == sum(
            prod(Fraction(1 + bit, 3) for bit in x)
            for x in product((0, 1), repeat=3)
            if covers(hypothesis, x) != all(x[:2])
        )


def test_default_is_confirmed():
    result = run(trials=150)
    assert (result.m, result.verdict) == (ceil(log(400) / (2 * 0.01**2 * 0.6**2)), "confirmed")


@pytest.mark.parametrize("options", [{"eta_max": "0.25"}, {"eta": 0, "eta_max": 0, "k": 0}])
def test_a_bound_on_the_rate_is_enough(options):
    assert run(n=3, eps="0.2", trials=120, **options).verdict == "confirmed"


def test_noise_defeats_a_small_sample():
    assert run(m=100, trials=200).findings[0].interval[0] > 0.3
    assert run(m=300, eta=0, trials=200).findings[0].tally.failures == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 6}, "Lower --k"),
        ({"eta_max": "0.1"}, "above its bound"),
        ({"n": "1e6"}, "too large"),
        ({"eps": "1e-6"}, "memory"),
        ({"bound": "conjunctions"}, "does not fit"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        run(**options)
