"""How much data is needed is answered on rows that the learner has not seen."""

import csv
import json
from fractions import Fraction
from math import comb

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.model_selection import ShuffleSplit, learning_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from colt_calc import simulate
from colt_calc.learners.tabular import best_stump

BUILT_IN = ["stump", "halfspace", "box", "find-s", "adaboost"]
MEMORISING = [DecisionTreeClassifier(), KNeighborsClassifier(1)]
LINE = {"x": range(100, 0, -1), "y": [x > 50 for x in range(100, 0, -1)]}


def coin_flips(seed, rows):
    rng = np.random.default_rng(seed)
    return rng.random((rows, 3)), rng.integers(2, size=rows)


def as_table(X, y):
    return pd.DataFrame(X).assign(label=y)


@pytest.mark.parametrize("rows", [24, 300])
@pytest.mark.parametrize("learner", [*BUILT_IN, *MEMORISING], ids=str)
def test_no_size_is_enough_to_learn_coin_flips(learner, rows):
    for seed in range(3 if rows < 100 else 1):
        X, y = coin_flips(seed, rows)
        baseline = Fraction(int(min(y.sum(), rows - y.sum())), rows)
        options = {"eps": baseline - Fraction(1, 1000), "find_m": True, "trials": 8, "m": 10}
        if isinstance(learner, str):
            found = simulate("dataset", data=as_table(X, y), learner=learner, **options)
        else:
            found = simulate(learner, data=(X, y), **options)
        assert found.measured_m is None and "enough" not in found._repr_markdown_()
        assert found.details["baseline_error"] == float(baseline)


def test_a_learner_that_memorises_gains_nothing():
    data = coin_flips(0, 300)
    curve = simulate(KNeighborsClassifier(1), data=data, over="m", from_=40, to=240, trials=20)
    assert all(0.43 < row["mean_error"] < 0.57 for row in curve)
    whole = simulate(KNeighborsClassifier(1), data=data, m=3000, trials=5, population=True)
    assert whole.details["mean_error"] < 0.01


def test_the_rows_that_train_are_distinct_and_never_test():
    class Remembers:
        def fit(self, X, y):
            self.seen = set(X[:, 0])
            assert len(self.seen) == len(X) == 8

        def predict(self, X):
            return [x % 2 if x in self.seen else 1 - x % 2 for x in X[:, 0]]

    found = simulate(Remembers(), data=([[x] for x in range(11)], np.arange(11) % 2), trials=30)
    assert (found.m, found.failure_rate) == (8, 1)
    assert (found.details["mean_error"], found.details["mean_training_error"]) == (1, 0)


@pytest.mark.parametrize("load", [load_breast_cancer, load_digits])
def test_the_curve_is_that_of_scikit_learn(load):
    (X, y), tree, trials = load(return_X_y=True), DecisionTreeClassifier(), 40
    splits = ShuffleSplit(trials, test_size=0.25, random_state=0)
    scores = learning_curve(tree, X, y, train_sizes=[30, 215, 400], cv=splits, shuffle=True)[2]
    curve = simulate(tree, data=(X, y), over="m", from_=30, to=400, points=3, trials=trials)
    for row, theirs in zip(curve, scores, strict=True):
        assert abs(row["mean_error"] - (1 - theirs.mean())) < 4 * theirs.std() * (2 / trials) ** 0.5


def test_a_stump_matches_its_closed_form():
    def mean_error(m):
        # It errs on the negatives above the greatest one seen, or on a whole class that it lacks.
        samples = comb(100, m)
        mixed = sum(k * (comb(99 - k, m - 1) - comb(49 - k, m - 1)) for k in range(50))
        return (mixed + 2 * 50 * comb(50, m)) / samples / (100 - m)

    found = simulate("dataset", data=LINE, m=20, trials=3000, eps=0.05, find_m=True)
    assert found.details["mean_error"] == pytest.approx(mean_error(20), rel=0.06)
    assert abs(found.measured_m - next(m for m in range(1, 80) if mean_error(m) <= 0.05)) <= 1


def test_nothing_is_said_past_four_fifths_of_the_rows():
    options = {"data": LINE, "learner": "adaboost", "trials": 5}
    assert simulate("dataset", **options).m == 80
    beyond = simulate("dataset", m=81, **options)
    assert (beyond.failure_rate, beyond.interval, beyond.details["mean_error"]) == (None,) * 3
    assert "cannot tell" in beyond._repr_markdown_()
    curve = simulate("dataset", over="m", from_=80, to=81, points=2, **options)
    assert [row["mean_error"] is None for row in curve] == [False, True]
    assert "cannot tell" in curve.warnings[0]


def test_the_test_of_the_bound_holds_no_rows_back():
    held, whole = (simulate("dataset", data=LINE, trials=200, population=p) for p in (False, True))
    assert held.details["claims"] == whole.details["claims"] and held.verdict == "confirmed"


@pytest.mark.parametrize("flag", ["", "--population"])
def test_rare_positives_need_no_learner(colt, tmp_path, flag):
    X, _ = coin_flips(0, 400)
    as_table(X, np.arange(400) < 12).to_csv(path := tmp_path / "rare.csv")
    line = f"simulate dataset --data {path} --learner box --find-m --trials 120 {flag}"
    data = colt(f"{line} --format json").json
    assert (data["measured_m"], data["baseline_error"]) == (None, 0.03)
    assert "passing says little" in data["warnings"][0] and "already meets" in colt(line).out
    (row,) = csv.DictReader(colt(f"{line} --format csv").out.splitlines())
    assert (row["verdict"], float(row["failure_rate"])) == ("confirmed", 0)


def test_an_error_that_rises_with_m_has_no_least_size():
    # One example gives an empty box, or a point. Many give a box round nearly everything.
    X, _ = coin_flips(0, 400)
    options = {"data": as_table(X, np.arange(400) < 60), "learner": "box", "eps": 0.149}
    for population in (False, True):
        found = simulate("dataset", find_m=True, trials=40, population=population, **options)
        assert found.measured_m is None


def test_the_size_that_was_asked_about_counts_as_tried():
    class Stumbles:
        def fit(self, X, y):
            self.is_lost = len(X) == 33

        def predict(self, X):
            return (X[:, 0] > 50) != self.is_lost

    data = np.array([LINE["x"]]).T, LINE["y"]
    assert simulate(Stumbles(), data=data, m=33, find_m=True, trials=2).measured_m == 34


def test_an_unknown_best_gives_no_excess_error():
    ties = {"x": [0, 0, 1, 1], "y": [0, 1, 0, 1]}
    found = simulate("dataset", data=ties, learner="halfspace", bound="erm-vc", trials=3)
    assert [claim["measure"] for claim in found.details["claims"]] == ["true error"]


def test_a_stump_on_one_class_is_constant():
    for label in (False, True):
        stump = best_stump(np.array([[1.0], [2.0]]), np.array([label, label]))
        assert stump(np.array([[-9.0], [9.0]])).tolist() == [label, label]


def test_a_curve_keeps_the_two_questions_apart(colt, tmp_path):
    pd.DataFrame(LINE).to_csv(path := tmp_path / "line.csv", index=False)
    line = f"simulate dataset --data {path} --over m --from 20 --to 200 --points 2 --trials 200"
    rows = [json.loads(row) for row in colt(f"{line} --format json").out.splitlines()]
    assert [(row["mean_error"] is None, row["verdict"]) for row in rows] == [
        (False, "no-claim"),
        (True, "confirmed"),
    ]
    plot = tmp_path / "curve.svg"
    data, _, bound = colt(f"{line} --format markdown --plot {plot}").out.partition("Does the bound")
    assert "unseen" in data and "unseen" not in bound and "finite-exact gives" in bound
    assert "commonest" in plot.read_text() and "finite-exact" not in plot.read_text()
