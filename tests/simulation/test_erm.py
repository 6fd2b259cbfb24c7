"""ERM: both forms of the learner, and each agnostic guarantee against binomial tails."""

from operator import itemgetter

import numpy as np
import pytest
from reference_learners import erm
from scipy.stats import binom

from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.erm import erm_packed
from colt_calc.registry.loading import load
from colt_calc.simulation.bits import unpack
from colt_calc.simulation.experiments.erm import Erm
from colt_calc.simulation.run import simulate


def run(bound=None, **options):
    return simulate(load(), "erm", options, bound=bound)


@pytest.mark.parametrize("options", [{"H": 5}, {"rivals": "complement"}])
@pytest.mark.parametrize("m", [4, 70])
def test_packed_form_chooses_as_the_plain_one_does(options, m):
    experiment = Erm(read_settings(Erm.options, options))
    attributes, labels = experiment.examples(np.random.default_rng(0), m, 20)
    hypotheses = [itemgetter(i) for i in range(experiment.size)]
    for trial, chosen in enumerate(erm_packed(attributes, labels)[0]):
        examples = zip(unpack(attributes[trial], m).T, unpack(labels[trial], m), strict=True)
        assert erm(hypotheses, list(examples)) is hypotheses[chosen]


@pytest.mark.parametrize(
    ("bound", "m"), [(None, 300), ("agnostic-two-sided", 335), ("agnostic-erm", 1337)]
)
def test_each_variant_is_confirmed(bound, m):
    result = run(bound, trials=500)
    assert (result.m, result.verdict) == (m, "confirmed")


def test_excess_risk_at_the_size_that_bounds_only_the_gap():
    assert run(rivals="complement", trials=1).m == 185
    result = run("agnostic-erm", rivals="complement", error="0.449", m=185, trials=50_000)
    low, high = result.findings[0].interval
    assert 0.05 < low < 0.081831 < high


@pytest.mark.parametrize(("bound", "above"), [("agnostic", 20), ("agnostic-two-sided", 2)])
def test_gaps_follow_binomial_tails_and_a_tie_passes(bound, above):
    # The errors are 0.4 and 0.6, so 8 and 12 mistakes are expected, and 2 off is exactly eps.
    def within(mean):
        return binom.cdf(mean + above, 20, mean / 20) - binom.cdf(mean - 3, 20, mean / 20)

    low, high = run(bound, H=3, error="0.4", m=20, trials=20_000).findings[0].interval
    assert low < 1 - within(8) * within(12) ** 2 < high


def test_excess_risk_of_exactly_eps_is_no_failure():
    result = run("agnostic-erm", error="0.45", m=1, trials=100)
    assert result.findings[0].tally.failures == 0
    assert "checks nothing" in result.warnings[0]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"H": 3, "rivals": "complement"}, InputError, "Leave out --H"),
        ({"error": "0.6"}, InputError, "error"),
        ({"bound": "finite"}, InputError, "does not fit"),
        ({"m": "1e15"}, LimitError, "memory"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        run(**options)
