"""`simulate dataset`, against closed forms and brute force."""

import json
import math
from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.linear_model import LogisticRegression

from colt_calc import simulate
from colt_calc.learners.tabular import logistic_halfspace

LINE = "x,y\n" + "".join(f"{x},{int(x > 50)}\n" for x in range(100, 0, -1))


@pytest.fixture
def run(colt, tmp_path):
    def run(table, flags="--trials 20"):
        (tmp_path / "data.csv").write_text(table, encoding="utf-8")
        return colt(f"simulate dataset --data {tmp_path / 'data.csv'} {flags} --format json")

    return run


def test_a_threshold_learner_matches_its_closed_form(run, tmp_path):
    # The stump stops at the greatest negative seen, so it fails if none of the top 11 is. With no
    # positive it says no throughout.
    chance = 0.89**20 + 0.5**20 - 0.39**20
    data = run(LINE, "--m 20 --trials 8000").json
    assert data["interval"][0] <= chance <= data["interval"][1] and data["realizable"]
    found = simulate("dataset", data=tmp_path / "data.csv", m=20, trials=8000)
    assert found.failures == data["failures"] and found.verdict == "no-claim"


def test_the_tightest_interval_matches_its_closed_form(run):
    # It fails unless its two ends are, between them, within 10 rows of the target's.
    def spans(a, b):
        inside = 50 - a - b
        sets = ((inside, 1), (inside - 1, -2), (inside - 2, 1))
        return sum(sign * ((50 + size) / 100) ** 30 for size, sign in sets)

    chance = 1 - sum(spans(a, b) for a in range(11) for b in range(11 - a))
    low, high = run(LINE, "--learner box --m 30 --trials 8000").json["interval"]
    assert low <= chance <= high


def test_a_real_data_set_from_end_to_end(colt, tmp_path):
    frame = load_breast_cancer(as_frame=True).frame
    frame.to_csv(tmp_path / "cancer.csv")  # with pandas' unnamed column of row numbers
    line = f"simulate dataset --data {tmp_path / 'cancer.csv'} --trials 120 --population"
    data = colt(f"{line} --find-m --format json").json
    X, y = frame.drop(columns="target").to_numpy(), frame.target.to_numpy()
    wrong = np.array([((x > t) != y).sum() for x in X.T for t in x])
    assert data["best_error"] == min(wrong.min(), 569 - wrong.max()) / 569
    assert (data["rows"], data["attributes"], data["realizable"]) == (569, 30, False)
    assert (data["bound"], data["verdict"]) == ("erm-finite", "confirmed")
    assert 10 < data["measured_m"] < data["m"] / 5
    assert "whole population" in colt(line).out
    curve = colt(f"{line} --over m --from 10 --to 1000 --log --points 3 --format json").out
    rows = [json.loads(row) for row in curve.splitlines()]
    assert rows[0]["mean_error"] > rows[2]["mean_error"] > data["best_error"]
    assert rows[1]["bound_eps"] > rows[2]["bound_eps"] > rows[2]["mean_error"]


IRIS = load_iris(as_frame=True).frame
SEPARABLE, TANGLED = (IRIS[IRIS.target != c].to_csv(index=False) for c in (2, 0))


@pytest.mark.parametrize(
    ("table", "flags", "realizable", "bound", "verdict"),
    [
        (SEPARABLE, "--learner stump", True, "finite-exact", "confirmed"),
        (SEPARABLE, "--learner halfspace", True, "vc-moment", "confirmed"),
        (SEPARABLE, "--learner box", True, "scenario", "confirmed"),
        (TANGLED, "--learner stump", False, "erm-finite", "confirmed"),
        (TANGLED, "--learner halfspace", False, "vc-moment-uniform", "confirmed"),
        (TANGLED, "--learner box --positive 2", False, "agnostic-exact", "confirmed"),
        (TANGLED, "--learner adaboost", None, None, "no-claim"),
        (TANGLED, "--learner stump --bound vc", False, "vc", "no-claim"),
        (TANGLED, "--learner halfspace --bound erm-vc", False, "erm-vc", "no-claim"),
    ],
    ids=lambda value: value if len(str(value)) < 50 else "",
)
def test_the_bound_really_applies(run, table, flags, realizable, bound, verdict):
    data = run(table, f"{flags} --trials 110").json
    assert (data["realizable"], data["bound"], data["verdict"]) == (realizable, bound, verdict)


def test_find_s_on_categories(run):
    rows = list(product(["Sun", "Rain", "Snow"], ["warm", "cold"], ["yes", "no"]))
    table = "sky,air,wind,play\n" + "".join(f"{','.join(r)},{r[0] == 'Sun'}\n" for r in rows)
    data = run(
        table.replace("Sun,cold", "Sun ,cold"), "--learner find-s --m 9 --eps 0.2 --trials 4000"
    ).json
    # Four rows are positive, and one distinct row is too few.
    chance = (8 / 12) ** 9 + 4 * ((9 / 12) ** 9 - (8 / 12) ** 9)
    assert data["realizable"] and data["interval"][0] <= chance <= data["interval"][1]
    assert "'sky' and 'air'" in data["notes"][0]
    assert run(table).json["attributes"] == 5


def test_the_stumps_are_counted_rightly(run):
    points = np.random.default_rng(0).permuted(np.tile(np.arange(9), (2, 1)), axis=1).T
    table = "a,b,y\n" + "".join(f"{a},{b},{int(a > 4)}\n" for a, b in points)
    labelings = {tuple((x > t) ^ flip) for x in points.T for t in x for flip in (False, True)}
    size = run(table, "--bound finite-exact --trials 1").json["m"]
    assert 0 <= size - math.log(0.05 / len(labelings), 0.9) < 3


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            "a,b,y\n1,NaN,0\n3,NaN,1\n4,5,1\n",
            "2 of the 3 rows lack a number or their label: 2 in 'b'",
        ),
        ("a,y\n1.5,0\n2,1\nmany,1\n", "Line 4, column 'a': 'many' is not a number"),
        ("a,y\n$5,0\n$7,1\n$9,1\n", "'$5' is not a number"),
        ("a,y\n1,0\ninf,1\n3,1\n", "'inf' is not a number"),
        ("a;y\n1.500;0\n2.250;1\n3.125;1\n", "1.500"),
        ("a,y\n1,1\n2,1\n", "nothing to learn"),
        ("a,y\n1,cat\n2,dog\n3,eel\n", "'eel' is a third label"),
        ("a,y\n1,0\n1,1\n", "No attribute differs"),
        (
            "a,b,y\n" + "".join(f"{i % 3},note {chr(256 + 2 * i)},{i % 2}\n" for i in range(150)),
            "--attributes",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_a_doubtful_table_is_refused_with_its_cause(run, table, message):
    result = run(table)
    assert (result.code, result.out) == (2, "") and message in result.err


def test_a_table_as_a_spreadsheet_saves_it(run):
    saved = "\ufeffMeasurements\r\n\r\n" + TANGLED.replace(",", ";").replace(".", ",").replace(
        "\n", "\r\n"
    )
    keys = ("best_error", "mean_error", "m", "attributes")
    assert [run(saved).json[key] for key in keys] == [run(TANGLED).json[key] for key in keys]


def test_a_box_needs_to_know_which_label_is_inside(run):
    assert "--positive" in run(TANGLED, "--learner box").err


def test_logistic_regression_is_that_of_scikit_learn():
    X = stats.norm.rvs(size=(300, 3), random_state=0)
    y = X @ [1, -1, 0.3] + stats.norm.rvs(size=300, random_state=1) > 0.5
    peer = LogisticRegression(C=1000, tol=1e-9).fit(X, y)
    assert (logistic_halfspace(X, y)(X) == peer.predict(X)).all()
