import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from colt_calc.arithmetic.certify import holds, nearest, sign, significant, whole
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.search import first_true, lowest_point
from colt_calc.arithmetic.walk import UndecidedError
from colt_calc.errors import LimitError
from colt_calc.rows.columnwise.floats import Column, Floats


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("ln(243)/ln(3)", 5),
        ("ln(1/exp(-3))/0.1", 30),
        ("(sqrt(14)/sqrt(2))^2", 7),
        ("sqrt(8)*sqrt(2)", 4),
        ("27^(2/3)", 9),
        ("2^lg(3)", 3),
        ("ln(36)/(ln(2)+ln(3))", 2),
        ("ln(8*1.5^3)/ln(2/(2/3))", 3),
        ("lg(2^2^100)", 2**100),
        ("log10(1e999999999)", 999999999),
        ("max(lg(8), ln(9)/ln(3), sqrt(2))", 3),
        ("ceil(lg(8))*lg(4)", 6),
        ("(1+sqrt(2))^2-2*sqrt(2)", 3),
    ],
)
@pytest.mark.usefixtures("route")
def test_exact_integers_are_their_own_floor_and_ceiling(text, value):
    assert whole(parse(text), "floor") == whole(parse(text), "ceil") == (value, value)


@pytest.mark.parametrize("power", [60, 400, 20_000, 400_000])
@pytest.mark.usefixtures("route")
def test_a_hair_either_side_of_an_integer(power):
    assert whole(parse(f"lg(2^{power}-1)"), "floor") == (power - 1, power - 1)
    assert whole(parse(f"lg(2^{power}+1)"), "ceil") == (power + 1, power + 1)


@pytest.mark.usefixtures("route")
def test_past_the_precision_cap_both_candidates_are_reported():
    assert whole(parse("lg(2^2^100-1)"), "floor") == (2**100 - 1, 2**100)


@pytest.mark.parametrize("rounding", ["floor", "ceil"])
@pytest.mark.usefixtures("route")
def test_an_uncertain_floor_inside_a_count_stays_uncertain(rounding):
    assert whole(parse("floor(lg(2^2^100-1))"), rounding) == (2**100 - 1, 2**100)


def test_the_limit_on_digits_is_exact():
    assert whole(parse("10^100000-1"), "floor")[0] == 10**100_000 - 1
    with pytest.raises(LimitError):
        whole(parse("10^100000"), "floor")


@pytest.mark.usefixtures("route")
def test_towers_are_compared_through_their_logarithms():
    assert holds(parse("2^2^1000 < 3^2^1000"))
    assert sign(parse("exp(-10^500) - 0.05")) == -1


@pytest.mark.usefixtures("route")
def test_significant_digits_round_the_way_they_are_told():
    # e^-1000000 = 3.2968314780885585...e-434295, by mpmath.
    assert significant(parse("exp(-10^6)"), 6, "ceil")[0] == Decimal("3.29684e-434295")
    assert significant(parse("exp(-10^6)"), 6, "floor")[0] == Decimal("3.29683e-434295")
    assert significant(parse("ln(8)/ln(16)"), 6, "ceil") == (Decimal("0.75"),) * 2


PRECISE = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "pow": lambda a, b: a**b,
    "max": max,
    "min": min,
    "ln": mpmath.ln,
    "lg": lambda x: mpmath.log(x, 2),
    "exp": mpmath.exp,
    "sqrt": mpmath.sqrt,
    "neg": lambda x: -x,
}
NUMBERS = st.builds(
    lambda digits, shift, near_one: near_one + digits * Fraction(10) ** shift,
    st.integers(1, 999),
    st.integers(-9, 1),
    st.integers(0, 1),
)
TREES = st.recursive(
    NUMBERS | st.just("x"),
    lambda tree: (
        st.tuples(st.sampled_from(list(PRECISE)[:7]), tree, tree)
        | st.tuples(st.sampled_from(list(PRECISE)[7:]), tree)
    ),
    max_leaves=7,
)


def precise(node, x):
    if isinstance(node, tuple):
        return PRECISE[node[0]](*(precise(child, x) for child in node[1:]))
    number = x if node == "x" else node
    return mpmath.mpf(number.numerator) / number.denominator


@given(TREES, st.lists(NUMBERS, min_size=1, max_size=4))
def test_floats_stay_within_their_error_bound(tree, xs):
    try:
        column = Floats({"x": Column.of([float(x) for x in xs])}).evaluate(tree)
    except UndecidedError:
        assume(False)
    with mpmath.workdps(80):
        for x, computed in zip(xs, column.values, strict=False):
            assert column.low <= computed <= column.high
            assert abs(precise(tree, x) - computed) <= column.rel * abs(computed) + column.abs


@pytest.mark.usefixtures("route")
@given(st.integers(2, 50), st.integers(1, 200), st.integers(-1, 1))
def test_logarithms_next_to_powers(base, power, offset):
    assume(base**power + offset > 1)
    node = ("logbase", Fraction(base), Fraction(base**power + offset))
    assert whole(node, "floor") == (power - (offset < 0),) * 2


@given(st.integers(-(10**40), 10**40), st.integers(-(10**6), 10**6), st.booleans())
def test_the_search_finds_the_first_true_value(crossing, start, misled):
    guess = (lambda low, high, bits: low) if misled else None
    found = first_true(lambda x: x >= crossing, start, -(10**41), 10**41, interpolate=guess)
    assert found == crossing


def test_the_search_reports_the_ends():
    assert first_true(lambda x: False, 3, 0, 10**30) is None
    assert first_true(lambda x: True, 3, -5, 10) == -5


@pytest.mark.parametrize("best", [1, 2, 3, 4, 5, 17, 64, 199])
def test_the_lowest_point_is_exact_when_small(best):
    assert lowest_point(lambda i: abs(math.log(i / best)), enough=-1) == best


@pytest.mark.parametrize("side", [1, -1])
def test_a_long_fraction_rounds_by_the_side_of_the_tie_that_it_is_on(side):
    tie, hair = Fraction(125, 1000), Fraction(1, 3**1000)
    assert nearest(side * (tie + hair), 2)[0] == side * Decimal("0.13")
    assert nearest(side * (tie - hair), 2)[0] == side * Decimal("0.12")
