"""AdaBoost with stumps."""

import numpy as np
import pytest
from sklearn import ensemble, tree

from colt_calc.learners.adaboost import StumpLearner, adaboost, final_hypothesis


@pytest.mark.parametrize(("options", "limit"), [("", 116), ("--gamma 0.125", 74)])
def test_confirms_the_round_limit_at_a_true_edge(colt, options, limit):
    data = colt(f"simulate adaboost {options} --trials 5 --format json").json
    assert [claim["verdict"] for claim in data["claims"]] == ["confirmed"] * 2
    assert 1 < data["worst"] < data["limit"] == limit
    assert data["least_edge"] >= 1 / (2 * data["k"])


def test_no_claim_at_an_edge_that_is_not_certain(colt):
    run = colt("simulate adaboost --k 5 --gamma 0.5 --eps 0.01 --trials 3 --format json")
    assert (run.code, run.json["verdict"]) == (0, "no-claim")


def test_survives_a_perfect_stump(colt):
    data = colt("simulate adaboost --k 1 --trials 3 --format json").json
    assert (data["verdict"], data["worst"], data["least_edge"]) == ("confirmed", 1, 0.5)


def test_stump_is_the_best_even_with_tied_values():
    rng = np.random.default_rng(0)
    for _ in range(30):
        instances, labels = rng.integers(4, size=(15, 3)).astype(float), rng.random(15) < 0.5
        weights = rng.dirichlet(np.ones(15))
        errors = [weights @ ((x > cut) != labels) for x in instances.T for cut in range(-1, 4)]
        stump = StumpLearner(instances, labels)(weights)
        best = min(*errors, 1 - max(errors))
        assert weights @ (stump(instances) != labels) == pytest.approx(best)


def test_agrees_with_scikit_learn():
    instances, fresh = np.random.default_rng(0).random((2, 150, 4))
    labels = instances.sum(axis=1) > 2

    # Its stumps minimise impurity, not error, so both boosters are given its weak learner.
    def weak_learn(distribution):
        stump = tree.DecisionTreeClassifier(max_depth=1, random_state=0)
        return stump.fit(instances, labels, sample_weight=distribution).predict

    ours = list(adaboost(instances, labels, weak_learn, 20))
    theirs = ensemble.AdaBoostClassifier(n_estimators=20, random_state=0).fit(instances, labels)
    assert [one.error for one in ours] == pytest.approx(theirs.estimator_errors_)
    assert [one.say for one in ours] == pytest.approx(theirs.estimator_weights_)
    assert (final_hypothesis(ours, fresh) == theirs.predict(fresh)).all()


def test_refutes_a_wrong_bound(refutes):
    assert refutes("adaboost", "few-rounds", trials=3)


@pytest.mark.parametrize(
    ("options", "message"),
    [("--k 4", "odd --k"), ("--k 7 --n 5", "raise --n"), ("--m 1e12", "Lower --m")],
)
def test_refusals(refusal, options, message):
    assert message in refusal(f"adaboost {options}")
