"""Inputs that could run for minutes get an answer or a refusal. The work is counted, not timed."""

import csv
import math
from decimal import Decimal

import pytest

from colt_calc.arithmetic.certify import whole
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.search import first_true
from colt_calc.arithmetic.work import spend, spent
from colt_calc.errors import LimitError

PRIMES = [p for p in range(101, 700) if all(p % q for q in range(2, 27))]


@pytest.fixture(autouse=True)
def within_budget():
    before = spent()
    yield
    assert 0 < spent() - before < 2_500_000


def test_a_long_count_of_subsets(colt):
    data = colt("class halfspaces:n=100000 --m 200000 --format csv").out.splitlines()
    [row] = csv.DictReader(data)
    # Cover's count is twice the sum of C(2n-1, i) for i <= n: half of all subsets, and one term.
    assert Decimal(row["growth"]) == 2**199_999 + 2 * math.comb(199_999, 100_000)


@pytest.mark.parametrize("m", [1, 2, 33, 70, 1000, 10**30])
def test_counts_of_subsets_are_exact(m):
    for k in (0, 1, 31, 32, 33, 65, 400, 700):
        count = sum(math.comb(m, i) for i in range(k + 1)) if m < 10**30 or k < 99 else None
        assert count is None or whole(parse(f"Phi({k}, {m})"), "floor") == (count, count)


def test_a_long_sum_at_high_precision_is_refused():
    with pytest.raises(LimitError, match="steps"):
        whole(parse("binomial_sum(60000, 150000, 2, 3)/10^10000"), "floor")


def test_a_sum_of_many_long_fractions(colt):
    eps = "+".join(f"1/{p}^9999" for p in PRIMES[:89])
    result = colt(f"bound holdout --eps sqrt({eps}) --delta exp(-2)")
    # m = 1/eps^2, and the second term changes only its 86th digit.
    assert len(result.out.strip()) == 20042
    assert abs(int(Decimal(result.out)) - 101**9999) < 101**9999 // 10**80


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("ln({}^9999+1)", sum(9999 * math.log(p) for p in PRIMES[:40])),
        ("({}^999)^(1/999)", sum(PRIMES[:40])),
        ("{0}^6999/({0}^6999+2)", 40),
    ],
)
def test_other_long_expressions(colt, term, value):
    total = "+".join(term.format(p) for p in PRIMES[:40])
    result = colt(f"bound hedge --T ceil({total}+0.5) --n 3")
    assert float(result.out) == pytest.approx(
        math.sqrt(math.ceil(value + 0.5) * math.log(3) / 2), rel=1e-5
    )


def test_compare_says_which_bounds_cannot_reach_so_many_digits(colt):
    data = colt("compare --d 3 --m 1000 --digits 1000 --format json").json
    reasons = {skipped["bound"]: skipped["reason"] for skipped in data["skipped"]}
    assert "so many digits" in reasons["vc-ghost"] and "vc" not in reasons


@pytest.mark.parametrize(
    "line", ["invert doubling-exact --m 500", "invert mistakes-to-pac --M 10 --m 530"]
)
def test_a_stepwise_search_refuses_too_many_digits(colt, line):
    refused = colt(f"{line} --digits 1000")
    assert refused.code == 2 and "smaller --digits" in refused.err
    assert colt(f"{line} --digits 20").code == 0


def test_a_search_is_refused_by_its_forecast_and_only_if_it_is_long():
    def costly(x):
        spend(10_000)
        return x >= crossing

    crossing = 2**64 // 3
    assert first_true(costly, 0, 0, 2**64, stride=2**64) == crossing
    crossing = 2**1000 // 3
    with pytest.raises(LimitError):
        first_true(costly, 0, 0, 2**1000, stride=2**1000)
