"""The version space: both forms of the learner, and the exact chance that it is not exhausted."""

from operator import itemgetter

import numpy as np
import pytest
from reference_learners import list_then_eliminate

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.erm import version_spaces
from colt_calc.registry.loading import load
from colt_calc.simulation.bits import unpack
from colt_calc.simulation.experiments.version_space import VersionSpace
from colt_calc.simulation.run import simulate


def run(**options):
    return simulate(load(), "version-space", options)


@pytest.mark.parametrize("m", [1, 64, 70])
def test_packed_form_keeps_what_the_plain_one_keeps(m):
    experiment = VersionSpace(read_settings(VersionSpace.options, {"H": 6, "error": "0.01"}))
    attributes, labels = experiment.examples(np.random.default_rng(0), m, 20)
    hypotheses = [itemgetter(i) for i in range(6)]
    for trial, kept in enumerate(version_spaces(attributes, labels)):
        examples = zip(unpack(attributes[trial], m).T, unpack(labels[trial], m), strict=True)
        plain = list_then_eliminate(hypotheses, examples)
        assert [h in plain for h in hypotheses] == kept.tolist()


def test_default_is_confirmed_though_trials_do_fail():
    result = run(trials=5000)
    low, high = result.findings[0].interval
    assert (result.m, result.verdict) == (61, "confirmed")
    assert 0 < low < 1 - (1 - 0.89**61) ** 20 < high


def test_exact_failure_probability_on_too_small_a_sample():
    result = run(H=21, error="0.11", m=40, trials=50_000)
    low, high = result.findings[0].interval
    assert result.verdict == "no-claim"
    assert low < 0.173018 < high


def test_an_error_of_exactly_eps_is_no_failure():
    result = run(error="0.1", m=1, trials=100)
    assert result.findings[0].tally.failures == 0
    assert "checks nothing" in result.warnings[0]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [({"H": 1}, InputError, "H"), ({"H": "1e15"}, LimitError, "memory")],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        run(**options)
