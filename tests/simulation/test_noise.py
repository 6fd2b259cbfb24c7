"""Minimising disagreements: the learner, the true error, and what each model of noise does."""

from itertools import product

import numpy as np
import pytest
from reference_learners import erm
from scipy.stats import binom

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError
from colt_calc.learners.erm import erm_conjunctions
from colt_calc.registry.loading import load
from colt_calc.simulation.experiments.noise import Noise
from colt_calc.simulation.run import simulate

CUBE = list(product((0, 1), repeat=3))
CONJUNCTIONS = [
    lambda x, wanted=wanted: all(want in (bit, None) for bit, want in zip(x, wanted, strict=True))
    for wanted in product((0, 1, None), repeat=3)
]


def run(bound=None, **options):
    return simulate(load(), "noise", options, bound=bound)


def experiment(**options):
    return Noise(read_settings(Noise.options, options))


def test_vectorised_form_chooses_as_the_plain_one_does():
    instances, labels = experiment(n=3).examples(np.random.default_rng(0), 12, 40)
    for trial, chosen in enumerate(erm_conjunctions(3, instances, labels)):
        examples = [(CUBE[x], y) for x, y in zip(instances[trial], labels[trial], strict=True)]
        assert erm(CONJUNCTIONS, examples) is CONJUNCTIONS[chosen]


@pytest.mark.parametrize("k", range(4))
def test_true_error_matches_enumeration(k):
    expected = [sum(h(x) != all(x[:k]) for x in CUBE) for h in CONJUNCTIONS]
    assert experiment(n=3, k=k).misclassified().tolist() == expected


@pytest.mark.parametrize(("bound", "m"), [(None, 5102), ("noise-sharp", 425)])
def test_bounds_are_confirmed(bound, m):
    result = run(bound, trials=200)
    assert (result.m, result.verdict) == (m, "confirmed")


def test_exact_failure_probability_on_too_small_a_sample():
    # With one attribute, the target must beat "not x" outright, and at least tie with "true".
    m, eta, wins = 9, 0.2, 0
    for zeros in range(m + 1):
        for a, b in product(range(zeros + 1), range(m - zeros + 1)):
            if 2 * (a + b) < m and 2 * a <= zeros:
                flips = binom.pmf(a, zeros, eta) * binom.pmf(b, m - zeros, eta)
                wins += binom.pmf(zeros, m, 0.5) * flips
    low, high = run(n=1, m=m, trials=40_000).findings[0].interval
    assert 0.05 < low < 1 - wins < high


@pytest.mark.parametrize(
    ("options", "mislabeled"),
    [
        ({"noise": "classification"}, 0.2),
        # The rival differs from the target on 4 of the 32 instances.
        ({"noise": "malicious-classification"}, 0.2 / 8),
        ({"noise": "malicious"}, 0.2),
        # As many positives are lost as are gained.
        ({"noise": "uniform-attribute"}, 2 * (1 - 0.8**2) / 4),
        ({"noise": "product-attribute"}, 2 * 0.2 / 4),
        ({"noise": "product-attribute", "rates": "0:0.1:0.2"}, 2 * 0.1 / 4),
    ],
)
def test_each_model_corrupts_at_its_rate(options, mislabeled):
    noise = experiment(**options)
    instances, labels = noise.examples(np.random.default_rng(0), 100_000, 1)
    assert np.mean((instances >> 3 == 3) != labels) == pytest.approx(mislabeled, abs=0.004)
    covered = options["noise"] == "classification"
    assert run(**options, trials=120).verdict == ("confirmed" if covered else "no-claim")


@pytest.mark.parametrize(("eta", "failures"), [("0.05", 0), ("0.2", 50)])
def test_malicious_noise_wins_once_it_outweighs_the_disputed_instances(eta, failures):
    assert run(noise="malicious", eta=eta, trials=50).findings[0].tally.failures == failures


def test_an_error_of_exactly_eps_is_no_failure():
    tally = run(n=2, k=0, eps="0.75", m=1, trials=200).findings[0].tally
    assert (tally.greatest, tally.failures) == (0.75, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 17}, "at most 16"),
        ({"k": 6}, "Lower --k"),
        ({"eta": "0.5"}, "eta"),
        ({"rates": "0.1"}, "add --noise product-attribute"),
        ({"noise": "product-attribute", "rates": "0.3"}, "raise --eta"),
        ({"noise": "product-attribute", "rates": "0:0:0", "n": 2}, "List fewer"),
        ({"bound": "finite"}, "does not fit"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        run(**options)
