"""Every experiment refutes its bound when its learner, or its oracle, is broken on purpose."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
import pytest
from simulation.needs import needed

from colt_calc.learners.adaboost import StumpLearner, adaboost
from colt_calc.learners.erm import erm_packed, version_spaces
from colt_calc.learners.experts import Halving, WeightedMajority
from colt_calc.learners.l_star import l_star
from colt_calc.learners.line import best_thresholds, left_neighbour
from colt_calc.learners.perceptron import Perceptron
from colt_calc.learners.rote import rote_labels
from colt_calc.learners.sq_intersection import sq_intersection
from colt_calc.learners.sq_oracle import estimate
from colt_calc.learners.tightest_box import tightest_boxes
from colt_calc.learners.virtual_weights import VirtualWinnow
from colt_calc.learners.winnow import Winnow
from colt_calc.registry.loading import load
from colt_calc.simulation.catalog import find_experiment, learner_names
from colt_calc.simulation.claims import RateClaim
from colt_calc.simulation.experiments.monotone_dnf import Teacher
from colt_calc.simulation.experiments.sq_intersection import AreaOracle
from colt_calc.simulation.run import simulate


class Swap(NamedTuple):
    fault: str
    name: str  # what it replaces, in the experiment's module
    broken: Callable
    options: Mapping[str, object] = {}
    bound: str | None = None


def online_swaps(learner):
    def variant(**methods):
        return type(learner.__name__, (learner,), methods)

    faults = {
        "never learns": variant(learn=lambda self, x, label: self.predict(x) != label),
        "never learns, and denies its mistakes": variant(learn=lambda self, x, label: False),
        "always says yes": variant(predict=lambda self, x: True),
        "always says no": variant(predict=lambda self, x: False),
    }
    return [Swap(fault, learner.__name__, broken) for fault, broken in faults.items()]


class Memoriser(Halving):
    def __init__(self, concepts):
        self.seen = {}

    def predict(self, instance):
        return self.seen.get(instance, False)

    def learn(self, instance, label):
        self.seen[instance] = label


class Agreeable(Teacher):
    def counterexample(self, hypothesis):
        return None if hypothesis else super().counterexample(hypothesis)


class Complacent(AreaOracle):
    def accepted(self, h, label, mu, theta):
        return super().accepted(h, label, mu, theta) / 20


class Backwards(AreaOracle):
    def cut_off(self, h, label, pool, mu, theta):
        answers = super().cut_off(h, label, pool, mu, theta)
        return answers if label else 1 - np.nan_to_num(answers)


def ignoring_weights(instances, labels):
    return lambda weights: StumpLearner(instances, labels)(np.full(len(labels), 1 / len(labels)))


def worst_choice(predictions, labels):
    _, wrong = erm_packed(predictions, labels)
    return wrong.argmax(axis=1), wrong


def peeking(points, instances, labels):
    hypotheses = rote_labels(points, instances, labels)
    hypotheses[:, :-1] = True
    return hypotheses


def every_literal(n, words, blocks):
    return np.full((2, n, words), 2**64 - 1, np.uint64)


SWAPS = {
    "adaboost": [
        Swap("stumps ignore the weights", "StumpLearner", ignoring_weights),
        Swap("gives up at once", "adaboost", lambda *given: islice(adaboost(*given), 0)),
        Swap("gives up after a round", "adaboost", lambda *given: islice(adaboost(*given), 1)),
    ],
    "box": [
        Swap(
            "reads ten examples",
            "tightest_boxes",
            lambda x, y: tightest_boxes(x[..., :10], y[:, :10]),
        ),
        Swap("takes in the negatives", "tightest_boxes", lambda x, y: tightest_boxes(x, y | True)),
    ],
    "dataset": [Swap("guesses", "Dataset._fitted", lambda *_: lambda rows: rows[:, 0] < 0)],
    "dfa": [
        Swap("keeps its first guess", "l_star", lambda member, _: l_star(member, lambda _: None)),
        Swap(
            "keeps its first guess",
            "l_star",
            lambda member, _: l_star(member, lambda _: None),
            {"eps": "0.1"},
        ),
        Swap(
            "asks each query ten times",
            "l_star",
            lambda member, ask: l_star(member, lambda h: [ask(h) for _ in range(10)][-1]),
        ),
    ],
    "virtual-weights": online_swaps(VirtualWinnow),
    "doubling": [
        Swap("accepts anything", "passes_test", lambda *given: True),
        Swap("rejects anything", "passes_test", lambda *given: False, {"error": "0.05"}),
    ],
    "erm": [
        Swap("counts on 64 examples", "erm_packed", lambda x, y: erm_packed(x[..., :1], y[:, :1])),
        Swap("picks the worst", "erm_packed", worst_choice, bound="agnostic-erm"),
    ],
    "find-s": [
        Swap("never drops a literal", "find_s_packed", every_literal),
        Swap("drops every literal", "find_s_packed", lambda *given: ~every_literal(*given)),
    ],
    "halfspace": [
        Swap("guesses", "consistent_halfspace", lambda x, y: np.ones(x.shape[1] + 1)),
        Swap("guesses a margin", "hard_margin", lambda x, y: np.ones(3), bound="scenario"),
    ],
    "halving": [
        *online_swaps(Halving),
        Swap("only memorises", "Halving", Memoriser, {"H": 16}),
        online_swaps(Halving)[1]._replace(options={"order": "random", "H": 16}),
    ],
    "intersection": [Swap("covers nothing", "swept_intersection", lambda x, y: [])],
    "k-cnf": [
        Swap("keeps no clause", "k_cnf_tables", lambda n, k, x, y: np.ones((2**n, len(x)), bool))
    ],
    "lower": [Swap("knows the rare label", "rote_labels", peeking, {"trials": 200})],
    "monotone-dnf": [
        Swap("says yes too soon", "Teacher", Agreeable),
        Swap("asks nothing", "learn_monotone_dnf", lambda *given: [], {"eps": "0.1"}),
    ],
    "noise": [Swap("takes the first", "erm_conjunctions", lambda n, x, *_: np.zeros(len(x), int))],
    "intervals": [
        Swap(
            "reads ten examples",
            "left_neighbour",
            lambda x, y: left_neighbour(x[:, :10], y[:, :10]),
        )
    ],
    "thresholds": [
        Swap(
            "trusts every label",
            "best_thresholds",
            lambda x, y: best_thresholds(x[:, :3], y[:, :3]),
        )
    ],
    "occam": [
        Swap(
            "keeps no literal",
            "short_conjunctions",
            lambda x, *_: np.zeros((*x.shape[:2], 2), bool),
        )
    ],
    "perceptron": online_swaps(Perceptron),
    "sq": [
        Swap("doubles its answers", "estimate", lambda *given: 2 * estimate(*given)),
        Swap(
            "ignores the noise", "estimate", lambda counts, eta: estimate(counts, 0), {"eta": "0.2"}
        ),
    ],
    "sq-conjunctions": [Swap("keeps no literal", "sq_conjunction", lambda *given: frozenset())],
    "sq-intersection": [
        Swap("stops after a round", "sq_intersection", lambda *given: sq_intersection(*given)[:1]),
        Swap("understates the error", "AreaOracle", Complacent),
        Swap("praises the worst halfplane", "AreaOracle", Backwards),
    ],
    "version-space": [
        Swap("eliminates nothing", "version_spaces", lambda x, y: version_spaces(x & 0, y & 0)),
        Swap("eliminates everything", "version_spaces", lambda x, y: np.zeros(x.shape[:2], bool)),
    ],
    "weighted-majority": online_swaps(WeightedMajority),
    "winnow": online_swaps(Winnow),
}


@pytest.mark.parametrize("learner", learner_names())
def test_every_experiment_has_a_swap_for_its_default_run(learner):
    assert any(swap.bound is None and set(swap.options) <= {"trials"} for swap in SWAPS[learner])


@pytest.mark.parametrize(
    ("learner", "swap"),
    [
        pytest.param(learner, swap, id=f"{learner}: {swap.fault}")
        for learner, swaps in SWAPS.items()
        for swap in swaps
    ],
)
def test_a_broken_learner_is_caught(learner, swap, monkeypatch):
    def run(trials):
        return simulate(
            load(), learner, {"trials": trials, **needed(learner), **swap.options}, bound=swap.bound
        )

    # One run can break a limit, but a rate takes several.
    trials = 8 if run(1).first(RateClaim) else 1
    assert run(trials).verdict != "refuted"
    monkeypatch.setattr(f"{find_experiment(learner).__module__}.{swap.name}", swap.broken)
    assert run(trials).verdict == "refuted"
