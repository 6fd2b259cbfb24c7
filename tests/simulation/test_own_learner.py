"""A caller's own learner, from Python."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import config_context
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from colt_calc import InputError, bound, simulate

CANCER = load_breast_cancer(return_X_y=True)
LINE = [[x] for x in range(100)], [x >= 50 for x in range(100)]


class LeastPositive:
    cut = np.inf

    def fit(self, X, y):
        assert self.cut == np.inf, "it has been used before"
        self.cut = X[y, 0].min(initial=999)

    def predict(self, X):
        return X[:, 0] >= self.cut


def test_a_threshold_learner_matches_its_closed_form():
    learner = LeastPositive()
    result = simulate(learner, data=LINE, m=20, trials=6000, population=True)
    assert result.interval[0] <= 0.89**20 <= result.interval[1]
    assert (result.verdict, result.bound, learner.cut) == ("no-claim", None, np.inf)
    assert "whole population" in result._repr_markdown_()
    # 0.89^m is 0.05 at m = 25.7.
    found = simulate(learner, data=LINE, find_m=True, trials=1500, population=True)
    assert 24 <= found.measured_m <= 29


@pytest.mark.parametrize(
    ("known", "id", "values"),
    [
        ({"d": 1}, "vc-moment-uniform", {"d": 1}),
        ({"class_": "thresholds"}, "vc-moment-uniform", {"d": 1}),
        ({"H": 101}, "agnostic-exact", {"H": 101}),
        ({"class_": "conjunctions:n=40"}, "agnostic-exact", {"H": "3^40"}),
    ],
)
def test_a_class_gives_a_bound_for_every_hypothesis(known, id, values):
    result = simulate(LeastPositive(), data=LINE, trials=120, **known)
    assert (result.bound, result.verdict) == (id, "confirmed")
    assert result.m == bound(id, eps=0.1, **values).value


def test_a_false_class_is_refuted():
    rng = np.random.default_rng(0)
    noise = rng.random((3000, 2)), rng.integers(2, size=3000)
    result = simulate(KNeighborsClassifier(1), data=noise, H=2, trials=10)
    assert result.verdict == "refuted" and result.failure_rate == 1


def test_no_verdict_on_a_bound_for_consistent_learners():
    assert simulate(LeastPositive(), data=LINE, d=1, bound="vc", trials=5).verdict == "no-claim"


def test_a_pipeline_on_named_columns():
    frame = pd.DataFrame(
        {"sky": ["sun", "rain", "snow"] * 20, "wind": range(60)}, index=range(7, 67)
    )
    columns = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["sky"]))
    model = make_pipeline(columns, DecisionTreeClassifier())
    labels = frame.sky.map({"sun": "play", "rain": "stay", "snow": "stay"})
    assert simulate(model, data=(frame, labels), m=45, trials=5).details["mean_error"] == 0


def test_sparse_rows_and_three_classes():
    X, y = load_iris(return_X_y=True)
    dense, thin = (
        simulate(DecisionTreeClassifier(), data=(rows, y), m=80, trials=9).details["mean_error"]
        for rows in (X, sparse.coo_matrix(X))
    )
    assert 0 < dense < 0.1 and 0 < thin < 0.1
    with pytest.raises(InputError, match="two classes"):
        simulate(DecisionTreeClassifier(), data=(X, y), d=5)


def test_a_seed_fixes_a_random_learner_wherever_it_runs():
    from distributed import LocalCluster

    class Local(RandomForestClassifier):
        pass

    def errors(**where):
        return simulate(Local(n_estimators=1), data=CANCER, m=30, trials=60, **where).details

    state = np.random.get_state()[1].copy()
    alone = errors()
    assert (np.random.get_state()[1] == state).all()
    assert alone == errors(jobs=2) != errors(seed=1)
    options = {"host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=2, protocol="tcp", **options) as cluster:
        assert alone == errors(scheduler=cluster.scheduler_address)


def test_scikit_learns_configuration_reaches_the_workers():
    data = load_breast_cancer(return_X_y=True, as_frame=True)
    by_name = make_column_transformer(("passthrough", ["worst radius"]))
    model = make_pipeline(StandardScaler(), by_name, LogisticRegression())
    with config_context(transform_output="pandas"):
        alone, shared = (simulate(model, data=data, m=50, trials=4, jobs=n) for n in (1, 2))
    assert alone.details == shared.details


def test_a_precomputed_kernel_learns_what_the_kernel_does():
    X, y = StandardScaler().fit_transform(CANCER[0]), CANCER[1]
    direct, given = (
        simulate(SVC(kernel=kernel), data=(rows, y), m=40, trials=10).details["mean_error"]
        for kernel, rows in (("linear", X), ("precomputed", X @ X.T))
    )
    assert direct == given


def test_what_an_estimator_had_learned_is_left_behind():
    def errors(model):
        return simulate(model, data=CANCER, m=20, trials=5).details["mean_error"]

    fresh = SGDClassifier(warm_start=True, random_state=0)
    assert errors(fresh) == errors(SGDClassifier(warm_start=True, random_state=0).fit(*CANCER))


def test_small_samples_do_not_stop_a_search():
    model = make_pipeline(StandardScaler(), LogisticRegression())
    result = simulate(model, data=CANCER, m=2, trials=20)
    assert "one class only" in result.details["warnings"][0]
    assert simulate(KNeighborsClassifier(5), data=LINE, find_m=True, trials=20).measured_m > 5


class Faulty(LeastPositive):
    fits = 0

    def __init__(self, fault):
        self.fault = fault

    def predict(self, X):
        Faulty.fits += 1
        return self.fault(X) if Faulty.fits == 37 else super().predict(X)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda X: 1 / 0, "Faulty raised ZeroDivisionError in predict"),
        (lambda X: X > 3, r"the shape \(100, 1\), for 100 rows"),
        (lambda X: None, r"the shape \(\)"),
        (lambda X: X[:, 0] * 0 - 1, "'-1', which is no label"),
        (lambda X: X.fill(0), "read-only"),
    ],
)
def test_a_fault_names_its_trial(fault, message):
    Faulty.fits = 0
    with pytest.raises(InputError, match=f"In trial 37, at m = 20: .*{message}"):
        simulate(Faulty(fault), data=LINE, m=20, trials=50)


def test_a_fault_in_another_process_names_its_trial():
    class Halves(LogisticRegression):
        def predict(self, X):
            return np.full(len(X), 0.5)

    with pytest.raises(InputError, match=r"In trial 1, .* no label of y"):
        simulate(Halves(), data=LINE, m=50, trials=50, jobs=2)


@pytest.mark.parametrize(
    ("learner", "data", "message"),
    [
        (LeastPositive, LINE, r"LeastPositive\(\)"),
        (LinearRegression(), LINE, "is a regressor"),
        (make_pipeline(StandardScaler(), DecisionTreeRegressor()), LINE, "is a regressor"),
        (LeastPositive(), ([[1], [2], [3]], [0.5, 1.5, 2.25]), "as in a regression"),
        (SVC(kernel="precomputed"), LINE, "a row and a column for each example"),
        (len, LINE, "fit and predict"),
        ("box", LINE, "is a name"),
        (LeastPositive(), None, r"data=\(X, y\)"),
        (LeastPositive(), (LINE[0], [0, 1]), "one label for each row"),
        (LeastPositive(), ([[1], [2]], [1, np.nan]), "Row 1 of y"),
        (LeastPositive(), ([[1], [2]], [1, 1]), "one class"),
        (LeastPositive(), ([[1], [2, 3]], [0, 1]), "differ in length"),
    ],
)
def test_refusals(learner, data, message):
    with pytest.raises(InputError, match=message):
        simulate(learner, data=data)
