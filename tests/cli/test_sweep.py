import csv
import io
import json
import math

import pytest


def table(run):
    return list(csv.DictReader(io.StringIO(run.out)))


def test_several_bounds_share_the_flags_that_they_take(colt):
    run = colt("sweep vc finite --over eps --from 0.05 --to 0.2 --points 4 --d 3 --H 973")
    rows = table(run)
    assert [row["eps"] for row in rows] == ["0.05", "0.1", "0.15", "0.2"]
    assert (rows[1]["vc"], rows[1]["finite"]) == ("1686", "99")
    for row in rows:
        assert int(row["finite"]) == math.ceil(math.log(973 * 20) / float(row["eps"]))
    assert run.err.count("default") == 1


@pytest.mark.parametrize(
    ("span", "positions"),
    [
        ("--over delta --from 1e-1 --to 1e-4 --points 4 --log --H 9", "0.1 0.01 0.001 0.0001"),
        ("--over H --from 1 --to 4", "1 2 3 4"),
        ("--over H --from 1 --to 3 --points 50", "1 2 3"),
        ("--over H --from 2 --to 2^101 --points 3 --log", f"2 {2**51} {2**101}"),
        ("--over confidence --from 90% --to 99% --points 2 --H 9", "0.9 0.99"),
        ("--over H --from 7 --to 9 --points 1", "7"),
    ],
)
def test_positions(colt, span, positions):
    rows = table(colt(f"sweep finite --eps 0.1 {span}"))
    assert [next(iter(row.values())) for row in rows] == positions.split()


def test_sweeping_the_sample_size_solves_for_what_is_missing(colt):
    run = colt("sweep conjunctions --over m --from 139 --to 140 --eps 0.1 --format json")
    rows = [json.loads(line) for line in run.out.splitlines()]
    assert [(row["for"], row["value"]) for row in rows] == [("n", 9), ("n", 10)]


def test_a_point_without_an_answer_is_reported_in_place(colt):
    run = colt("sweep lower --over eps --from 0.1 --to 0.2 --points 2 --d 3")
    first, second = table(run)
    assert run.code == 3
    assert (first["lower"], first["error"], second["lower"]) == ("27", "", "")
    assert "eps <= 1/8" in second["error"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("vc --over eps --from 0.1 --to 0.2", "needs --d"),
        ("vc --over H --from 1 --to 2 --d 3 --eps 0.1", "no parameter 'H'"),
        ("finite --over H --from 2 --to 2^2^20 --eps 0.1", "An end of the range"),
        ("vc --over eps --from 0 --to 0.2 --d 3", "above 0"),
        ("vc --over eps --from 0.1 --to 0.2 --d 3 --H 4", "--H is no parameter of vc"),
        ("vc --over eps --from 0.1 --to 0.2 --d 3 --eps 0.1", "is swept"),
        ("vc --over eps --from 0.1 --to 0.2 --d 3 --points 0", "--points"),
        ("vc --over eps --from 0.1 --to 0.2 --d 3 --plot a.gif", ".png"),
    ],
)
def test_refusals_come_before_any_row(colt, line, message):
    run = colt(f"sweep {line}")
    assert (run.code, run.out) == (2, "") and message in run.err


def test_plots(colt, tmp_path):
    line = "sweep vc lower --over d --from 2 --to 20 --eps 0.1"
    assert colt(f"{line} --plot {tmp_path / 'sizes.png'}").code == 0
    assert (tmp_path / "sizes.png").read_bytes().startswith(b"\x89PNG")
    assert "(log scale) against d" in colt(f"{line} --format pretty").out


def test_a_value_without_the_guarantee_is_marked_in_its_row(colt):
    rows = colt("sweep lower --over eps --from 0.1 --to 0.5 --points 2 --d 3 --force").out
    assert rows.splitlines() == ["eps,lower,error,caveat", "0.1,27,,", "0.5,3,,forced"]
    rows = colt("batch --bound conformal --alpha 0.5", "eps\n0.001\n0.1\n").out.splitlines()
    assert ["weaker bound" in row for row in rows] == [False, True, False]
