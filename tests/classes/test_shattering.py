"""`colt class --table`, against counting every subset of the points."""

import math
import random
from itertools import combinations, combinations_with_replacement

import pytest
from openpyxl import Workbook

from colt_calc.classes import shattering
from colt_calc.classes.shattering import FEW_POINTS, analyse, check_size
from colt_calc.errors import InputError, LimitError
from colt_calc.tables.zero_one import read_zero_one


def labelings(rows, subset):
    return len({tuple(row >> point & 1 for point in subset) for row in rows})


def naive_growth(rows, points):
    return [
        max(labelings(rows, subset) for subset in combinations(range(points), m))
        for m in range(1, points + 1)
    ]


def random_tables(count):
    rng = random.Random(1)
    for _ in range(count):
        points, density = rng.randint(1, 8), rng.choice([0.1, 0.3, 0.5, 0.9])
        size = rng.choice([1, 2, 3, 5, 9, 20, 60])
        rows = [sum((rng.random() < density) << p for p in range(points)) for _ in range(size)]
        yield rows, points


def intervals(points):
    ends = combinations_with_replacement(range(points + 1), 2)
    return [(1 << high) - (1 << low) for low, high in ends]


@pytest.mark.parametrize("few", [FEW_POINTS, 0], ids=["every subset", "budgeted"])
def test_both_searches_agree_with_brute_force(monkeypatch, few):
    monkeypatch.setattr(shattering, "FEW_POINTS", few)
    for rows, points in random_tables(400):
        growth = naive_growth(rows, points)
        dimension = sum(count == 2**m for m, count in enumerate(growth, start=1))
        result = analyse(rows, points)
        assert (result.size, result.dimension, result.growth) == (len(set(rows)), dimension, growth)
        assert len(result.shattered) == dimension
        assert labelings(rows, result.shattered) == 2**dimension


@pytest.mark.parametrize("steps", [40, 100, 200])
def test_a_search_that_is_cut_short_claims_nothing_false(monkeypatch, steps):
    monkeypatch.setattr(shattering, "FEW_POINTS", 0)
    monkeypatch.setattr(shattering, "_DIMENSION_STEPS", steps)
    monkeypatch.setattr(shattering, "_GROWTH_STEPS", steps)
    inexact = stopped = 0
    for rows, points in random_tables(200):
        growth = naive_growth(rows, points)
        dimension = sum(count == 2**m for m, count in enumerate(growth, start=1))
        result = analyse(rows, points)
        assert len(result.shattered) <= dimension <= result.dimension
        assert labelings(rows, result.shattered) == 2 ** len(result.shattered)
        assert result.growth == growth[: len(result.growth)]
        inexact += not result.exact
        stopped += len(result.growth) < points
    assert inexact and stopped


@pytest.mark.parametrize("points", [16, 60])
def test_intervals_attain_sauers_bound(points):
    result = analyse(intervals(points), points)
    assert (result.dimension, result.exact) == (2, True)
    expected = [math.comb(m + 1, 2) + 1 for m in range(1, points + 1)]
    assert result.growth == result.sauer(points) == expected


def test_parities_on_many_points():
    rows = [sum(((x & mask).bit_count() & 1) << x for x in range(64)) for mask in range(64)]
    result = analyse(rows, 64)
    assert (result.dimension, result.exact) == (6, True)
    assert result.growth == [2 ** min(m, 6) for m in range(1, 65)]


@pytest.mark.parametrize(
    ("inside", "outside"),
    [((100_000, 1), (100_001, 1)), ((1, 1000), (1, 1001)), ((2000, 1000), (2001, 1000))],
)
def test_the_size_limit(inside, outside):
    check_size(*inside)
    with pytest.raises(LimitError, match="2000000 entries"):
        analyse([0] * outside[0], outside[1])


@pytest.fixture
def read(tmp_path):
    def run(content):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        table = read_zero_one(str(path), check_size)
        places = range(len(table.points))
        rows = ["".join(str(row >> p & 1) for p in places) for row in table.hypotheses]
        return " ".join(table.points), " ".join(rows)

    return run


@pytest.mark.parametrize(
    ("content", "points"),
    [
        ("0,0,1\n0,1,1\n1,1,0\n", "x1 x2 x3"),
        ("001\n011\n110", "x1 x2 x3"),
        ("--+\n-++\n++-\n", "x1 x2 x3"),
        ("h1: 001\nh2: 011\nh3: 110\n", "x1 x2 x3"),
        ("a b c\n001\n011\n110\n", "a b c"),
        ("My table\n\n001\n011\n110\n", "x1 x2 x3"),
        ("-1 -1 +1\n-1  1  1\n 1  1 −1\n", "x1 x2 x3"),
        ("0.0e+00 0.0e+00 1.0e+00\n0.0 1.0 1.0\n1. 1. 0.\n", "x1 x2 x3"),
        ("a\tb\tc\nFALSE\tfalse\tTrue\nno\tyes\tyes\n1\t1\t0\n", "a b c"),
        ("h,a,b,c\nf,-,-,+\ng,-,+,+\nk,+,+,-\n", "a b c"),
        ("a b c\nf 0 0 1\ng 0 1 1\nk 1 1 0\n", "a b c"),
        ("f,0,0,1\ng,0,1,1\nk,1,1,0\n", "x1 x2 x3"),
        ("```csv\n0,0,１\n0,1,1\n1,1,0\n```\n", "x1 x2 x3"),
        ("1,2,3\n0,0,1\n0,1,1\n1,1,0\n", "1 2 3"),
        (",0,1,2\n0,0,0,1\n1,0,1,1\n2,1,1,0\n", "0 1 2"),
        ("x,-1,0,1\nf,0,0,1\ng,0,1,1\nk,1,1,0\n", "-1 0 1"),
        ("00,01,10\n0,0,1\n0,1,1\n1,1,0\n", "00 01 10"),
        ("Table 1\n0 0 1\n0 1 1\n1 1 0\n", "x1 x2 x3"),
        ("Week 3;;;\r\n;;;\r\n;a;b;c;\r\n;0;0;1;\r\n;;;\r\n;0;1;1;\r\n;1;1;0;\r\n", "a b c"),
        ("a,b,c\n0,0,1\na,b,c\n0,1,1\n1,1,0\n", "a b c"),
        ("| h | a | b | c |\n|---|---|---|---|\n|f|0|0|1|\n|g|0|1|1|\n|k|1|1|0|\n", "a b c"),
        ("α,β,γ\n0,0,1\n0,1,1\n1,1,0\n".encode("utf-16"), "α β γ"),
        ("[[0, 0, 1], [0, 1, 1], [true, true, false]]", "x1 x2 x3"),
        ('{"a":0,"b":0,"c":1}\n{"c":1,"b":1,"a":0}\n{"a":1,"b":1,"c":0}\n', "a b c"),
    ],
)
def test_every_spelling_gives_the_same_table(read, content, points):
    assert read(content) == (points, "001 011 110")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("0,1\n1,1\n", ("x1 x2", "01 11")),
        ("h1,0,1\nh2,1,1\n", ("x1 x2", "01 11")),
        ("name,0,1\nh1,1,1\n", ("0 1", "11")),
        (",a,b\n0,0,0\n1,1,0\n", ("a b", "00 10")),
        ("x,y,z\n0,0,0\n1,1,0\n", ("x y z", "000 110")),
        ("0\n1\n", ("x1", "0 1")),
        ("00\n01\n", ("x1 x2", "00 01")),
        ("f,0\ng,1\n", ("x1", "0 1")),
    ],
)
def test_tiny_tables_whose_names_look_like_labels(read, content, expected):
    assert read(content) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n0,1\n\n1,2\n", "Line 4, column 2: '2' is not a label"),
        ("1,0,2\n0,1,1\n1,1,0\n", "Line 1, column 3: '2' is not a label"),
        ("f,0,l\ng,1,1\nk,0,0\n", "Line 1, column 3: 'l' is not a label"),
        ("0,1\n1,1\nO,0\n", "Line 3, column 1: 'O' is not a label"),
        ("01x0\n0110\n1111\n", "Line 1, column 3: 'x' is not a label"),
        ("0,1,1\n1,,1\n", "Line 2, column 2: there is no label"),
        (",0,1\n1,1,1\n0,0,1\n", "Line 1, column 1: there is no label"),
        ("0,1\n0,1,1\n1,1,0\n", "Line 1 has 2 labels, and the other rows have 3"),
        ("011\n110\n1101\n", "Line 3 has 4 labels"),
        ("a,b,c\n0,1\n1,1\n", "Line 1 names 3 columns"),
        ("1,0\n1,-1\n", "Line 1 has the label 0 or false, and line 2 has - or -1"),
        ("0,1,f\n1,1,g\n", "Column 3 has no labels: line 1 has 'f' there"),
        ("a,b,c\n", "no rows of labels"),
        (",,\n", "no rows of labels"),
        ('0,1\n1,"0\n', "Line 2: A quotation mark"),
    ],
)
def test_a_fault_is_reported_with_its_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_workbooks(read, tmp_path):
    def saved(rows):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(tmp_path / "book.xlsx")
        return (tmp_path / "book.xlsx").read_bytes()

    assert read(saved([[None, 1, 2], ["f", True, 0], ["g", 1, 1]])) == ("1 2", "10 11")
    with pytest.raises(InputError, match="drops leading zeros"):
        read(saved([[110], [11]]))


def test_the_command(colt):
    # Thresholds on three points, one of them twice, and an interval that shatters b and c.
    table = "h,a,b,c\nt0,1,1,1\nt1,0,1,1\nt2,0,0,1\nt3,0,0,0\nagain,0,0,0\nmid,0,1,0\n"
    found = colt("class --table - --format json", table).json
    assert (found["H"], found["H_exact"], found["d"], found["d_exact"]) == (5, True, 2, True)
    assert found["shattered"] == ["b", "c"]
    assert (found["m"], found["growth"], found["sauer"]) == ([1, 2, 3], [2, 4, 5], [2, 4, 7])
    assert "{b, c}" in colt("class --table -", table).out


def test_the_command_says_where_a_search_stopped(colt, monkeypatch):
    monkeypatch.setattr(shattering, "_DIMENSION_STEPS", 400)
    monkeypatch.setattr(shattering, "_GROWTH_STEPS", 0)
    table = "\n".join(f"{row:030b}" for row in intervals(30))
    run = colt("class --table - --format json", table)
    # There are 466 intervals, and lg 466 is 8.9.
    assert (run.json["d"], run.json["d_exact"], run.json["growth"]) == (8, False, [2, 4])
    assert "between 2 and 8" in run.err
    assert "stops at 2 of the 30 points" in run.err


def test_an_oversized_table_is_refused_before_it_is_all_read(colt):
    run = colt("class --table -", ("01" * 500 + "\n") * 3000 + '"')
    assert run.code == 2
    assert "2000000 entries" in run.err
