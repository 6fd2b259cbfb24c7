"""By exact enumeration, the paired and the anytime bounds miss at most delta of the time."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

import pytest

from colt_calc import bound, compare

SHARES = [Fraction(i, 20) for i in range(21)]


@pytest.mark.parametrize(("m", "delta"), [(1, "0.05"), (6, "0.5"), (12, "0.2")])
def test_the_paired_bound(m, delta):
    limits = {
        (fixed, broken): bound("holdout-paired", m=m, fixed=fixed, broken=broken, delta=delta).value
        for fixed, broken in product(range(m + 1), repeat=2)
        if fixed + broken <= m
    }
    misses = [
        sum(
            comb(m, f) * comb(m - f, b) * fix**f * worse**b * (1 - fix - worse) ** (m - f - b)
            for (f, b), limit in limits.items()
            if worse - fix > Fraction(str(limit))
        )
        for fix, worse in product(SHARES, repeat=2)
        if fix + worse <= 1
    ]
    assert max(misses) <= Fraction(delta)
    assert m == 1 or max(misses) > Fraction(delta) / 10  # so the check is not idle


def chance_of_ever_missing(id, delta, p, longest):
    @cache
    def limit(m, k):
        return Fraction(str(bound(id, m=m, k=k, delta=delta).value))

    alive = {0: Fraction(1)}  # by the number of errors, while no look has missed
    for m in range(1, longest + 1):
        chances = {k: alive.get(k, 0) * (1 - p) + alive.get(k - 1, 0) * p for k in range(m + 1)}
        alive = {k: x for k, x in chances.items() if k > m * p or p <= limit(m, k)}
    return 1 - sum(alive.values())


@pytest.mark.parametrize("p", [Fraction(1, 5), Fraction(1, 2)])
def test_the_anytime_bound_allows_a_look_after_every_label(p):
    anytime, exact = (
        chance_of_ever_missing(f"holdout-{x}", "0.2", p, 20) for x in ("anytime", "exact")
    )
    assert 0 < anytime <= Fraction(1, 5) < exact


@pytest.mark.parametrize("d", [160, 10**6 + 1, 10**9])
@pytest.mark.parametrize("claim", [{}, {"eta": 0.1}, {"setting": "agnostic"}], ids=str)
def test_compare_has_both_sides_and_no_leap_past_a_limit(claim, d):
    before, after = (compare(d=x, eps=0.01, **claim) for x in (d * 10 // 11, d))
    assert 0 < after.necessary <= after.sufficient <= 2 * before.sufficient
