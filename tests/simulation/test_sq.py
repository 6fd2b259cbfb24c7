"""Statistical queries answered from a sample, against binomial probabilities."""

from fractions import Fraction

import numpy as np
import pytest
from reference_learners import ListedSample
from scipy import stats

from colt_calc.errors import InputError
from colt_calc.learners.sq_oracle import SampleOracle
from colt_calc.registry.loading import load
from colt_calc.simulation.experiments.sq import count_hits, query_tables
from colt_calc.simulation.run import simulate


def run(bound=None, **options):
    return simulate(load(), "sq", options, bound=bound)


def test_oracle_undoes_noise_and_counts_its_queries():
    # Point 0 is positive and point 1 negative, and exactly a fifth of the labels are flipped.
    examples = [(0, True)] * 4 + [(0, False)] + [(1, False)] * 8 + [(1, True)] * 2
    oracle = SampleOracle(ListedSample(examples), Fraction(1, 5))
    assert oracle.ask(lambda x, label: label) == Fraction(1, 3)
    assert oracle.ask(lambda x, label: x == 1 and label) == 0
    assert oracle.queries == 2


def test_vectorised_counts_agree_with_the_plain_ones():
    cells = np.random.default_rng(0).integers(40, size=60)
    sample = ListedSample([(cell // 2, bool(cell % 2)) for cell in cells])
    tables = query_tables(20, 6, (3, 8))
    for table, hits in zip(
        tables, count_hits([np.bincount(cells, minlength=40)], tables)[0], strict=True
    ):
        counts = sample.counts(lambda x, label, table=table: table[2 * x + label])
        assert counts == (60, hits, 60 - hits)


@pytest.mark.parametrize(
    ("options", "bound", "m"),
    [
        ({}, "sq", 3179),
        ({"eta": "0.2"}, "sq-noise", 23549),
        ({"eta": "0.2", "tau": "0.05"}, "sq-additive", 5888),
    ],
)
def test_each_contract_is_kept(options, bound, m):
    result = run(Q=1000, trials=200, **options)
    assert (result.bound.entry.id, result.m, result.verdict) == (bound, m, "confirmed")


@pytest.mark.parametrize(
    ("options", "chance", "valid"),
    [
        # Every end of these ranges is a tie, which is valid.
        ({"m": 40}, 0.1, (2, 6)),
        ({"m": 100, "tau": "0.05", "eta": "0.2"}, 0.5, (47, 53)),
        ({"m": 200, "eta": "0.2"}, 0.26, (49, 58)),
    ],
)
def test_one_query_fails_with_its_binomial_probability(options, chance, valid):
    low, high = run(Q=1, trials=4000, **options).findings[0].interval
    kept = stats.binom.pmf(range(valid[0], valid[1] + 1), options["m"], chance).sum()
    assert 0.05 < low < 1 - kept < high


def test_noise_breaks_the_noise_free_rule():
    result = run("sq", eta="0.2", trials=20)
    assert (result.verdict, result.findings[0].tally.failures) == ("no-claim", 20)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tau": "0.1", "mu": "0.1"}, "one kind"),
        ({"bound": "sq", "tau": "0.1"}, "has no tau"),
        ({"eta": "0.5"}, "eta"),
        ({"Q": "1e12"}, "memory"),
        ({"bound": "sq-order"}, "order of growth"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        run(**options)
