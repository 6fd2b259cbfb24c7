"""The greedy cover: both forms, the true error, and the description length."""

from itertools import product
from math import log

import numpy as np
import pytest
from reference_learners import short_conjunction

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.short_conjunction import short_conjunctions
from colt_calc.registry.loading import load
from colt_calc.simulation.bits import unpack
from colt_calc.simulation.experiments import occam
from colt_calc.simulation.run import simulate


def run(**options):
    return simulate(load(), "occam", options)


def experiment(**options):
    return occam.Occam(read_settings(occam.Occam.options, options))


def accepts(literals, instance):
    return all(instance[attribute] == value for attribute, value in literals)


@pytest.mark.parametrize("m", [1, 9, 70])
def test_packed_form_chooses_as_the_plain_one_does(m):
    instances, positives, negatives = experiment(n=12).examples(np.random.default_rng(0), m, 30)
    for trial, chosen in enumerate(short_conjunctions(instances, positives, negatives)):
        columns = unpack(instances[trial], m).T.tolist(), unpack(positives[trial], m).tolist()
        examples = list(zip(*columns, strict=True))
        plain = short_conjunction(12, examples)
        assert sorted(plain) == [tuple(literal) for literal in np.argwhere(chosen)]
        assert all(accepts(plain, x) == label for x, label in examples)


def test_true_error_matches_enumeration_and_a_tie_passes():
    chosen = np.array(list(product((False, True), repeat=6))).reshape(-1, 3, 2)
    cube = list(product((0, 1), repeat=3))
    wrong = [sum(accepts(np.argwhere(h), x) != all(x[1:]) for x in cube) for h in chosen]
    outcomes = experiment(n=3, k=2, eps="1/4").true_errors(chosen)
    assert (8 * outcomes.values).tolist() == wrong
    assert outcomes.failed.tolist() == [count > 2 for count in wrong]


@pytest.mark.parametrize("beta", [0.125, 0.5, 0.9])
def test_p_is_the_least_that_covers_the_length(beta):
    sizes = np.geomspace(1, 1e9, 10_000)
    needed = max(11 * (3 * log(m) + 1) / m**beta for m in sizes)
    assert needed <= experiment(beta=str(beta)).p < needed + 1


def test_default_is_confirmed_with_its_length():
    result = run(trials=120)
    assert [finding.verdict for finding in result.findings] == ["confirmed", "confirmed"]
    assert result.findings[1].tally.greatest == 3 * 11


def test_too_small_a_sample_fails():
    result = run(m=20, trials=200)
    assert (result.verdict, result.findings[1].verdict) == ("no-claim", "confirmed")
    assert result.findings[0].interval[0] > 0.5


def test_a_learner_that_does_not_compress_is_refuted(monkeypatch):
    def verbose(instances, positives, negatives):
        return np.ones((*instances.shape[:2], 2), np.bool_)

    monkeypatch.setattr(occam, "short_conjunctions", verbose)
    assert run(m=20, trials=1).verdict == "refuted"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"n": 2, "k": 3}, InputError, "Lower --k"),
        ({"k": 101}, InputError, "at most 100"),
        ({"beta": 0}, InputError, "beta"),
        ({"n": "1e12"}, LimitError, "memory"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        run(**options)
