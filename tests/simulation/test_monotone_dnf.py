"""Figure 8, with exact equivalence queries and with sampled ones."""

from itertools import combinations

import numpy as np
import pytest

from colt_calc.errors import InputError
from colt_calc.learners.monotone_dnf import learn_monotone_dnf, satisfies
from colt_calc.registry.loading import load
from colt_calc.simulation.experiments.monotone_dnf import Teacher, truth_table
from colt_calc.simulation.run import simulate

PAC = "equivalence-to-pac"


def run(bound=None, **options):
    return simulate(load(), "monotone-dnf", options, bound=bound)


def test_every_formula_of_three_terms_over_four_attributes_is_identified():
    rng = np.random.default_rng(0)
    for target in combinations(range(16), 3):
        teacher = Teacher(4, target, rng)
        terms = learn_monotone_dnf(4, teacher.member, teacher.counterexample)
        table = sum(satisfies(x, target) << x for x in range(16))
        assert sum(satisfies(x, terms) << x for x in range(16)) == table == truth_table(4, target)
        assert teacher.membership_queries <= 4 * len(terms) <= 12
        assert teacher.equivalence_queries == len(terms) + 1


def test_default_is_confirmed():
    result = run(trials=100)
    assert result.verdict == "confirmed"
    assert [finding.claim.limit for finding in result.findings] == [60, 6, 0]


def test_one_term_takes_every_query_allowed():
    assert run(n=100, t=1, trials=5).findings[0].tally.least == 100


def test_sampling_is_confirmed():
    result = run(PAC, trials=200)
    assert (result.m, result.verdict) == (37, "confirmed")


def test_a_short_search_misses_a_term():
    # The empty formula passes if none of 10 examples falls in the one term, of mass 1/8.
    low, high = run(t=1, m=10, trials=2000).findings[0].interval
    assert 0.05 < low < (7 / 8) ** 10 < high


def test_an_error_of_exactly_eps_is_no_failure():
    tally = run(t=1, m=1, eps="1/8", trials=50).findings[0].tally
    assert (tally.greatest, tally.failures) == (0.125, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": 13}, "Lower --width"),
        ({"k": 13}, "Lower --width"),
        ({"n": 4, "t": 7}, "only 6 different"),
        ({"n": "1e9"}, "too large"),
        ({"n": 25, "bound": PAC}, "at most 24"),
        ({"n": 1000, "t": "1e6"}, "would take"),
        ({"bound": "halving"}, "does not fit"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        run(**options)
