"""A table's measures against their definitions, growth functions, and `describe_class`."""

import pickle
import random
from fractions import Fraction
from functools import cache
from itertools import product, repeat

import numpy as np
import pandas as pd
import pytest

from colt_calc.api.classes import describe_class
from colt_calc.classes import littlestone, rademacher
from colt_calc.errors import InputError, LimitError


def random_table(seed):
    rng = random.Random(seed)
    points, density = rng.randint(1, 8), rng.choice([0.1, 0.3, 0.5])
    size = rng.choice([1, 2, 3, 5, 9, 17, 40])
    return [tuple(int(rng.random() < density) for _ in range(points)) for _ in range(size)]


@cache
def best_mistake_bound(rows):
    depths = [0]
    for point in range(len(next(iter(rows)))):
        ones = frozenset(row for row in rows if row[point])
        if ones and ones != rows:
            depths.append(1 + min(best_mistake_bound(ones), best_mistake_bound(rows - ones)))
    return max(depths)


def mean_correlation(rows):
    m = len(rows[0])
    sums = np.array(list(product((-1, 1), repeat=m))) @ (2 * np.array(rows) - 1).T
    return Fraction(int(sums.max(axis=1).sum()), m * 2**m)


@pytest.mark.parametrize("by_groups", [False, True])
def test_against_the_definitions(by_groups, monkeypatch):
    if by_groups:
        monkeypatch.setattr(rademacher, "EXACT_POINTS", -1)
    for rows in map(random_table, range(200)):
        found = describe_class(table=rows)
        assert found.littlestone_exact and found.rademacher_exact
        assert found.littlestone == best_mistake_bound(frozenset(rows))
        assert Fraction(found.details["rademacher_fraction"]) == mean_correlation(rows)
        if found.d == len(rows[0]):
            assert found.missing is None
            continue
        places = [int(name[1:]) - 1 for name in found.missing["points"]]
        assert len(set(places)) == found.d + 1 == found.break_point
        assert found.missing["labels"] not in {tuple(row[p] for p in places) for row in rows}


def test_past_the_limits_the_truth_is_still_enclosed(monkeypatch):
    monkeypatch.setattr(littlestone, "_STEPS", 30)
    monkeypatch.setattr(rademacher, "EXACT_POINTS", -1)
    monkeypatch.setattr(rademacher, "_by_groups", lambda *_: None)
    unsettled = 0
    for rows in map(random_table, range(60)):
        found = describe_class(table=rows)
        least = found.details["littlestone_at_least"]
        assert least <= best_mistake_bound(frozenset(rows)) <= found.littlestone
        assert found.littlestone_exact != any("Littlestone" in text for text in found.warnings)
        unsettled += not found.littlestone_exact
        truth = mean_correlation(rows)
        assert not found.rademacher_exact and found.rademacher >= truth
        assert found.details["rademacher_estimate"] == pytest.approx(float(truth), abs=0.05)
    assert unsettled


def test_thresholds_need_a_binary_search():
    found = describe_class(table=[[x >= t for x in range(127)] for t in range(128)])
    assert (found.d, found.littlestone, found.littlestone_exact) == (1, 7, True)


@pytest.mark.parametrize(
    "table",
    [
        ["011", "001", "000"],
        np.array([[0.0, 1, 1], [0, 0, 1], [0, 0, 0]]),
        np.array([[0, 1, 1], [0, 0, 1], [0, 0, 0]], dtype=bool),
        [[-1, 1, 1], [-1, -1, 1], [-1, -1, -1]],
        pd.DataFrame([[0, 1, 1], [0, 0, 1], [0, 0, 0]], columns=["x1", "x2", "x3"]),
        pd.DataFrame({"h": list("fgh"), "x1": [0, 0, 0], "x2": [1, 0, 0], "x3": [1, 1, 0]}),
    ],
)
def test_tables_in_memory(table, tmp_path):
    (tmp_path / "table.csv").write_text("0,1,1\n0,0,1\n0,0,0\n")
    assert (
        describe_class(table=table).details == describe_class(table=tmp_path / "table.csv").details
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "no labels"),
        (7, "neither a path nor rows"),
        ({"a": [0, 1]}, "neither a path nor rows"),
        ([0, 1], "Row 1"),
        ([[0, 1], [2, 1]], "'2' is not a label"),
        ([[0, 1], [1, float("nan")]], "'nan' is not a label"),
        ([[0, 1], [1, 1], [1]], "3 has 1 label"),
    ],
)
def test_a_malformed_table(table, message):
    with pytest.raises(InputError, match=message):
        describe_class(table=table)


@pytest.mark.parametrize("table", [[repeat(0)], repeat([0]), [[0] * 1001]])
def test_a_table_past_the_limit(table):
    with pytest.raises(LimitError, match="1000 points"):
        describe_class(table=table)


@pytest.mark.parametrize(
    ("formula", "d"), [("1", 0), ("N+1", 1), ("2*m", 2), ("m^2-m+2", 3), ("2^min(m,40)", 40)]
)
def test_a_possible_growth_function(formula, d):
    found = describe_class(growth=formula)
    assert (found.d, found.d_exact, found.break_point, found.possible) == (d, True, d + 1, True)


@pytest.mark.parametrize(
    ("formula", "flaw", "m"),
    [
        ("m + 2^floor(m/2)", "sauer", 14),  # 142 > 1 + 14 + 91
        ("2^floor(sqrt(N))", "sauer", 25),  # 32 > 26
        ("1+N+N*(N-1)*(N-2)/6", "sauer", 3),  # 5 > 4
        ("3^m", "above-all", 1),
        ("2^2^2^m", "above-all", 1),
        ("m-1", "below-one", 1),
        ("1+sqrt(m)", "not-whole", 2),
        ("min(2^m, 10-m)", "falling", 4),
        ("2+0*m+1/(m-1)", "undefined", 1),
        ("min(2^m, 4+7*floor(m/6), 11)", "doubling", 6),
    ],
)
def test_an_impossible_growth_function(formula, flaw, m):
    found = describe_class(growth=formula)
    assert (found.possible, found.details["flaw"], found.m) == (False, flaw, m)


def test_no_break_point_is_claimed_only_for_all_labelings():
    every, late = describe_class(growth="2^N"), describe_class(growth="2^min(m, 600)")
    assert (every.break_point, every.d_infinite, every.d_exact) == (None, True, True)
    assert (late.d, late.d_infinite, late.d_exact, late.d_at_least) == (None, False, False, 500)


def test_the_result_is_a_value_that_renders():
    found = describe_class("boolean-functions:n=15", m=3)
    assert (found.H, found.growth, found.break_point) == (2**2**15, 8, 2**15 + 1)
    assert pickle.loads(pickle.dumps(found)) == found
    assert "d=32768" in repr(found) and "VC dimension" in found._repr_markdown_()


def test_a_rule():
    assert describe_class(rule="a <= t <= b", inputs=["t"]).d == 2


def test_keywords_that_do_not_go_together():
    with pytest.raises(InputError, match=r"^m is only for a named class"):
        describe_class(growth="m+1", m=3)
    with pytest.raises(InputError, match="no class to describe"):
        describe_class()
