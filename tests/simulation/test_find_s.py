"""FIND-S: the learner, the true error, and the exact failure probabilities."""

import cProfile
from fractions import Fraction
from itertools import product
from math import log2, prod

import numpy as np
import pytest
from reference_learners import find_s
from scipy import stats

import colt_calc
from colt_calc.calculator.settings import read_settings
from colt_calc.learners.find_s import find_s_packed
from colt_calc.learners.tabular import shared_values
from colt_calc.registry.loading import load
from colt_calc.simulation.bits import random_words, unpack
from colt_calc.simulation.experiments.find_s import FindS
from colt_calc.simulation.run import simulate


def experiment(**options):
    return FindS(read_settings(FindS.options, options))


def failure_probability(n, k, m, eps=0.1):
    """Given K positives, each other attribute keeps a literal with probability 2^(1-K)."""
    mass, positives = 2.0**-k, np.arange(1, m + 1)
    too_many = stats.binom.sf(-log2(1 - eps / mass), n - k, 2.0 ** (1 - positives))
    return (1 - mass) ** m + stats.binom.pmf(positives, m, mass) @ too_many


def test_the_learner_keeps_what_the_positives_share():
    examples = [((1, 0, 1), True), ((0, 0, 0), False), ((1, 0, 0), True)]
    assert find_s(3, examples) == {(0, True), (1, False)}
    assert len(find_s(3, examples[1:2])) == 6


@pytest.mark.parametrize(
    ("options", "m"),
    [({"n": 6, "k": 2}, 9), ({"n": 5, "k": 0, "p": "0.9:1/3"}, 4), ({"n": 2500, "k": 1}, 8)],
)
def test_each_packed_sample_keeps_the_literals_true_of_all_its_positives(options, m):
    n, trials = options["n"], 70
    blocks = list(experiment(**options).examples(np.random.default_rng(1), m, words=2))
    plain, negated = (unpack(kept, trials) for kept in find_s_packed(n, 2, blocks))
    instances = unpack(np.concatenate([block[0] for block in blocks]), trials)
    labels = unpack(np.concatenate([block[1] for block in blocks]), trials)
    assert len(labels) == m
    assert (labels == instances[:, : options["k"]].all(axis=1)).all()
    for trial in range(trials):
        positives = instances[labels[:, trial] == 1, :, trial].tolist()
        literals = {(i, True) for i in np.flatnonzero(plain[:, trial])}
        literals |= {(i, False) for i in np.flatnonzero(negated[:, trial])}
        every = product(range(n), (False, True))
        assert literals == {
            (i, value) for i, value in every if all(x[i] == value for x in positives)
        }


def test_numbers_that_share_most_bits_or_differ_in_sign_alone():
    rows = np.array([[0.0, 1.0, 2.0], [-0.0, np.nextafter(1.0, 2), -2.0], [7.0, 1.0, 2.0]])
    covers = shared_values(rows, np.array([True, True, False]))
    assert covers(np.array([[0.0, 9.0, 9.0], [1.0, 1.0, 2.0]])).tolist() == [True, False]


def test_trace_and_both_simulations_run_one_algorithm(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("a,b,label\nx,p,yes\nx,q,yes\ny,p,no\n")
    for run in (
        lambda: colt_calc.trace("find-s", path),
        lambda: colt_calc.simulate("find-s", trials=64, jobs=1),
        lambda: colt_calc.simulate("dataset", data=path, learner="find-s", trials=4, jobs=1),
    ):
        with cProfile.Profile() as profile:
            run()
        assert find_s_packed.__code__ in [call.code for call in profile.getstats()]


@pytest.mark.parametrize(
    ("p", "k", "eps"),
    [
        ("0.5", 2, "1/8"),  # one extra literal is a tie
        ("0.5", 2, "1/4"),  # so is the empty concept
        ("0.9", 1, "0.09"),  # a tie that floats miss
        ("0.9", 1, "0.09-1e-25"),
        ("0.7:0.2:0.5", 1, "0.56"),
    ],
)
def test_true_error_matches_enumeration(p, k, eps):
    n, trials = 5, 256
    subject = experiment(n=n, k=k, p=p, eps=eps)
    blocks = subject.examples(np.random.default_rng(2), 4, words=4)
    plain, negated = (unpack(kept, trials) for kept in find_s_packed(n, 4, blocks))
    outcomes = subject.true_errors(plain, negated)
    chances = [Fraction(text) for text in p.split(":")] * n
    weights = {
        x: prod(chances[i] if bit else 1 - chances[i] for i, bit in enumerate(x))
        for x in product((0, 1), repeat=n)
    }
    errors = [
        sum(
            weight
            for x, weight in weights.items()
            if all(x[:k]) != all(not (negated if x[i] else plain)[i, trial] for i in range(n))
        )
        for trial in range(trials)
    ]
    assert any(abs(error - subject.eps) < 1e-20 for error in errors)
    assert outcomes.values.tolist() == pytest.approx([float(error) for error in errors])
    assert outcomes.failed.tolist() == [error > subject.eps for error in errors]


@pytest.mark.parametrize("p", ["1/2", "3/8", "1/10", "2/3"])
def test_random_bits_have_the_chance_asked_for(p):
    words = random_words(np.random.default_rng(3), (10_000,), Fraction(p))
    ones = int(np.bitwise_count(words).sum())
    assert stats.binomtest(ones, 640_000, float(Fraction(p))).pvalue > 0.001


def test_closed_form_gives_the_reference_value():
    assert failure_probability(10, 2, 25) == pytest.approx(0.304564, abs=5e-7)


@pytest.mark.parametrize(("n", "k", "m"), [(10, 2, 25), (10, 3, 30), (1000, 2, 60)])
def test_failure_rate_matches_the_closed_form(n, k, m):
    result = simulate(load(), "find-s", {"n": n, "k": k, "m": m, "trials": 20_000})
    low, high = result.findings[0].interval
    assert low < failure_probability(n, k, m) < high


def test_measured_sample_size_matches_the_closed_form():
    least = next(m for m in range(1, 140) if failure_probability(10, 2, m) <= 0.05)
    measured = simulate(load(), "find-s", {}, find_m=True).measured
    assert measured.low <= least <= measured.high <= measured.low + 2
    assert abs(measured.m - least) <= 1


@pytest.mark.parametrize("eps", ["0.001", "0.1", "0.3", "0.5"])
def test_default_target_can_be_missed(eps):
    result = simulate(load(), "find-s", {"eps": eps, "m": 1, "trials": 100})
    assert result.findings[0].tally.failures
    assert not result.warnings
