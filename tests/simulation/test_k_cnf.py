"""k-term DNF through k-CNF: both forms of the learner, and an exact failure probability."""

from itertools import product

import numpy as np
import pytest
from reference_learners import k_cnf

from colt_calc.errors import InputError
from colt_calc.learners.k_cnf import k_cnf_tables
from colt_calc.registry.loading import load
from colt_calc.simulation.run import simulate

CUBE = list(product((False, True), repeat=4))
TARGET = [(a and b) or (c and d) for a, b, c, d in CUBE]


def run(**options):
    return simulate(load(), "k-cnf", options)


def plain_table(k, instances):
    formula = k_cnf(4, k, [(CUBE[x], TARGET[x]) for x in instances])
    return [all(any(x[i] == value for i, value in clause) for clause in formula) for x in CUBE]


def test_every_example_gives_the_target_exactly():
    assert plain_table(2, range(16)) == TARGET


@pytest.mark.parametrize(("k", "m"), [(1, 5), (2, 1), (2, 12), (4, 12)])
def test_tables_match_the_plain_learner(k, m):
    instances = np.random.default_rng(0).integers(16, size=(20, m), dtype=np.uint32)
    tables = k_cnf_tables(4, k, instances, np.array(TARGET)[instances])
    assert tables.T.tolist() == [plain_table(k, sample) for sample in instances]


def test_default_is_confirmed():
    # There are 16 + 4 * 28 clauses, and (128 ln 2 + ln 20) / 0.1 is 917.2.
    result = run(trials=200)
    assert (result.m, result.verdict) == (918, "confirmed")


def test_exact_failure_probability_where_one_miss_ties_with_eps():
    # For "a or b" the hypothesis is just the positives seen, and it fails on seeing under two.
    exact = 3 * 0.5**4 - 2 * 0.25**4
    low, high = run(n=2, eps="1/4", m=4, trials=20_000).findings[0].interval
    assert low < exact < high


def test_too_small_a_sample_fails():
    result = run(m=20, trials=200)
    assert result.verdict == "no-claim"
    assert result.findings[0].interval[0] > 0.5


@pytest.mark.parametrize(
    ("options", "message"),
    [({"n": 21}, "at most 20"), ({"k": 9}, "Lower --k, or"), ({"width": 5}, "--k or --width")],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        run(**options)
