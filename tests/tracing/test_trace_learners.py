"""Each trace, against a book's values, brute force or a small implementation of its own."""

import math
import pickle
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from colt_calc import simulate
from colt_calc.api.traces import trace
from colt_calc.calculator.settings import read_settings
from colt_calc.errors import InputError, LimitError
from colt_calc.learners import adaboost, candidate_elimination, experts, find_s, perceptron
from colt_calc.learners.experts import WeightedMajority
from colt_calc.learners.winnow import Winnow
from colt_calc.tracing.learners import LEARNERS

SPORT = [
    ("Sunny Warm Normal Strong Warm Same", True),
    ("Sunny Warm High Strong Warm Same", True),
    ("Rainy Cold High Strong Warm Change", False),
    ("Sunny Warm High Strong Cool Change", True),
]


def unlabeled(rows):
    return [{f"a{i}": value for i, value in enumerate(row)} for row in rows]


def table(examples):
    return [{**unlabeled([x])[0], "y": y} for x, y in examples]


def random_bits(rng, n, m, target=None):
    rows = [[rng.randrange(2) for _ in range(n)] for _ in range(m)]
    return [(x, bool(target(x) if target else rng.randrange(2))) for x in rows]


def test_enjoy_sport_gives_mitchells_boundaries_and_votes():
    new = [
        "Sunny Warm Normal Strong Cool Change",
        "Rainy Cold Normal Light Warm Same",
        "Sunny Warm Normal Light Warm Same",
        "Sunny Cold Normal Strong Warm Same",
    ]
    examples = table((x.split(), y) for x, y in SPORT)
    found = trace("candidate-elimination", examples, classify=unlabeled(map(str.split, new)))
    assert found.S == (("Sunny", "Warm", "?", "Strong", "?", "?"),)
    assert (("Sunny", *"?????"), ("?", "Warm", *"????")) == found.G
    assert found.version_space == 6
    votes = [(row["positive"], row["negative"], row["prediction"]) for row in found.classified]
    assert votes == [(6, 0, True), (0, 6, False), (3, 3, None), (2, 4, None)]
    assert found.values["a3"] == ("Strong", "Light")
    assert trace("find-s", examples).hypothesis == found.S[0]


def covers(h, x):
    return all(a in ("?", b) for a, b in zip(h, x, strict=True))


def is_above(g, h):
    return g != h and (h[0] == "∅" or covers(g, h))


@pytest.mark.parametrize("seed", range(60))
def test_the_version_space_is_that_of_brute_force_at_every_step(seed):
    rng = random.Random(seed)
    n = rng.randint(1, 4)
    rows = [rng.choices("abc"[: rng.randint(1, 3)], k=n) for _ in range(rng.randint(3, 9))]
    target = [rng.choice(["?", "?", "a"]) for _ in range(n)]
    examples = [(x, covers(target, x) if seed % 2 else rng.random() < 0.25) for x in rows[1:]]
    found = trace("candidate-elimination", table(examples), classify=unlabeled(rows[:1]))
    seen = map(set, zip(*rows, strict=True))
    values = [{"?", *own, *["other"] * (len(own) == 1)} for own in seen]
    space = [("∅",) * n, *product(*values)]
    for (x, y), step in zip(examples, found.steps, strict=True):
        said = {covers(h, x) for h in space}
        assert step["prediction"] == (said.pop() if len(said) == 1 else None)
        space = [h for h in space if covers(h, x) == y]
        assert step["version_space"] == len(space)
        assert sorted(step["G"]) == sorted(
            h for h in space if not any(is_above(g, h) for g in space)
        )
        assert sorted(step["S"]) == sorted(
            h for h in space if not any(is_above(h, s) for s in space)
        )
    assert found.classified[0]["positive"] == sum(covers(h, rows[0]) for h in space)
    assert any("No conjunction fits" in text for text in found.warnings) == (not space)
    specific = trace("find-s", table(examples))
    assert specific.limit == (n + 1 if space else None)
    assert not space or (specific.hypothesis,) == found.S


def test_values_that_no_example_has():
    names = ["Sky", "AirTemp", "Humidity", "Wind", "Water", "Forecast", "EnjoySport"]
    days = ["Sunny Warm Normal Strong Warm Same yes", "Sunny Warm High Strong Warm Same yes"]
    days += ["Rainy Cold High Strong Warm Change no", "Sunny Warm High Strong Cool Change yes"]
    rows = [dict(zip(names, day.split(), strict=True)) for day in days]
    for values in ({"sky": ["Cloudy"]}, ["Sky=Sunny/Cloudy/Rainy"], "Sky = Cloudy"):
        found = trace("candidate-elimination", rows, values=values)
        assert found.values["Sky"] == ("Sunny", "Rainy", "Cloudy")
        assert found.values["Wind"] == ("Strong", "other") and found.version_space == 6
    # A first negative example leaves one way to exclude it for each attribute.
    ones = {**{name: [1, 1] for name in "ab"}, **{name: [1, 2] for name in "cd"}, "y": [0, 1]}
    assert len(trace("candidate-elimination", ones).steps[0]["G"]) == 4
    for wrong, message in (("Sky", "value ''"), ("Sky=a,b", "value 'a,b'"), ("Skye=a", "mean Sky")):
        with pytest.raises(InputError, match=message):
            trace("candidate-elimination", rows, values=[wrong])


def test_a_general_boundary_that_doubles_is_refused():
    negatives = [([int(i // 2 != j) for i in range(40)], False) for j in range(20)]
    with pytest.raises(LimitError, match="G passes 500"):
        trace("candidate-elimination", table([([1] * 40, True), *negatives]))


@pytest.mark.parametrize("seed", range(20))
def test_perceptron(seed):
    rng, bias = random.Random(seed), seed % 2
    rows = [[Fraction(rng.randint(-9, 9), 10) for _ in range(2)] for _ in range(8)]
    examples = [(x, 2 * x[0] - x[1] > bias / 3) for x in rows if 2 * x[0] != x[1]]
    weights, mistakes = [0] * (2 + bias), 0
    for x, label in examples * 30:
        z = [value * (1 if label else -1) for value in [*x, *[1] * bias]]
        if sum(a * b for a, b in zip(weights, z, strict=True)) <= 0:
            weights, mistakes = [a + b for a, b in zip(weights, z, strict=True)], mistakes + 1
    found = trace("perceptron", table(examples), passes=30, bias=bool(bias))
    assert (list(found.weights), found.mistakes) == (weights, mistakes)
    assert found.bound == "perceptron" and mistakes <= found.limit


def test_the_perceptrons_bound_is_met_on_orthogonal_examples_and_absent_for_xor():
    found = trace("perceptron", table(([int(i == j) for i in range(3)], False) for j in range(3)))
    assert (found.weights, found.mistakes, found.limit) == ((-1, -1, -1), 3, 3)
    xor = table((x, x[0] != x[1]) for x in product((0, 1), repeat=2))
    assert trace("perceptron", xor, bias=True, passes=5).bound is None


@pytest.mark.parametrize(("update", "bound"), [("divide", "winnow-divide"), ("zero", "winnow")])
def test_winnow(update, bound):
    examples = random_bits(random.Random(1), 8, 60, lambda x: x[0] or x[3])
    weights, mistakes, alpha = [Fraction(1)] * 8, 0, Fraction(3, 2)
    for x, y in examples:
        if (sum(w * on for w, on in zip(weights, x, strict=True)) > 4) != y:
            factor = alpha if y else (update == "divide") / alpha
            weights = [w * factor**on for w, on in zip(weights, x, strict=True)]
            mistakes += 1
    found = trace("winnow", table(examples), alpha="3/2", update=update)
    assert (list(found.weights), found.mistakes, found.bound) == (weights, mistakes, bound)
    promotions = 2 * (math.log(4, 1.5) + 1)
    assert found.limit == int(1.5 * promotions + 2 if update == "zero" else 2.5 * promotions + 6)
    assert trace("winnow", table(examples), k=1).bound is None
    assert trace("winnow", table(examples), theta=0.1).bound is None
    assert trace("winnow", table([*examples, ([0] * 8, True)])).bound is None


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("learner", "beta", "demote"),
    [("halving", None, None), *product(["weighted-majority"], ["2/3", 0], [None, "always"])],
)
def test_experts(learner, beta, demote, seed):
    examples = random_bits(random.Random(seed), 6, 12, (lambda x: x[2]) if seed % 2 else None)
    weights, mistakes, factor = [1] * 6, 0, Fraction(beta or 0)
    for x, y in examples:
        wrong = (sum(w if vote else -w for w, vote in zip(weights, x, strict=True)) > 0) != y
        mistakes += wrong
        if wrong or demote or learner == "halving":
            weights = [w if vote == y else w * factor for w, vote in zip(weights, x, strict=True)]
    found = trace(learner, table(examples), beta=beta, demote=demote)
    assert (list(found.weights), found.mistakes) == (weights, mistakes)
    loss = min(sum(x[i] != y for x, y in examples) for i in range(6))
    if factor:
        assert found.limit == int((math.log(6) + loss * math.log(1.5)) / math.log(1.2))
    else:
        assert found.limit == (None if loss else 2)


LINE = table(([x], y == "+") for x, y in enumerate("+++---+++-"))


def test_adaboost_gives_the_values_of_li_hangs_example():
    found = trace("adaboost", LINE)
    assert found.errors == (Fraction(3, 10), Fraction(3, 14), Fraction(2, 11))
    assert found.alphas == pytest.approx([math.log(odds) / 2 for odds in (7 / 3, 11 / 3, 9 / 2)])
    stumps = [step["weak_hypothesis"] for step in found.steps]
    assert stumps == ["True if a0 < 2.5", "True if a0 < 8.5", "True if a0 > 5.5"]
    assert [step["training_errors"] for step in found.steps] == [3, 3, 0]


@pytest.mark.parametrize("seed", range(8))
def test_adaboost_over_columns_follows_the_exponential_update(seed):
    examples = random_bits(random.Random(seed), 7, 15, lambda x: sum(x[:5]) > 2)
    found = trace("adaboost", table(examples), experts=True, rounds=30)
    weights = [1 / 15] * 15
    for step in found.steps:
        errors = [
            sum(w for w, (x, y) in zip(weights, examples, strict=True) if x[i] != y)
            for i in range(7)
        ]
        chosen = int(step["weak_hypothesis"][1:])
        assert errors[chosen] == pytest.approx(min(errors)) == float(step["error"])
        signs = [1 if x[chosen] == y else -1 for x, y in examples]
        weights = [w * math.exp(-step["alpha"] * s) for w, s in zip(weights, signs, strict=True)]
        weights = [w / sum(weights) for w in weights]
    assert len(found.steps) == 30
    assert any("floats" in note for note in found.notes) == isinstance(found.errors[-1], float)


def test_adaboost_stops_when_no_stump_helps():
    found = trace("adaboost", table((x, x[0] != x[1]) for x in product("ab", repeat=2)))
    assert (found.errors, found.alphas) == ((Fraction(1, 2),), (0,))
    assert "below 1/2 in round 1" in found.warnings[0]


BREAKS = {
    "find-s": (find_s.FindS, "learn"),
    "candidate-elimination": (candidate_elimination.CandidateElimination, "learn"),
    "perceptron": (perceptron.Perceptron, "learn"),
    "winnow": (Winnow, "learn"),
    "halving": (experts.Halving, "learn"),
    "weighted-majority": (WeightedMajority, "learn"),
    "adaboost": (adaboost.StumpLearner, "__call__"),
}


@pytest.mark.parametrize("learner", BREAKS)
def test_breaking_a_learner_changes_its_trace(learner, monkeypatch):
    examples = table(random_bits(random.Random(0), 4, 12, lambda x: x[1]))
    sound = trace(learner, examples)
    assert sound == trace(learner, examples) == pickle.loads(pickle.dumps(sound))
    assert "Result" in sound._repr_markdown_()
    monkeypatch.setattr(*BREAKS[learner], lambda *given: adaboost.Stump(0, 0, above=True))
    assert trace(learner, examples).steps != sound.steps


POINTS = {"x": [1, 4, 6, 3, 9], "y": [2, 5, 1, 3, 9], "label": [1, 1, 0, 1, 0]}


def test_the_box_grows_round_the_positives():
    found = trace("box", POINTS)
    assert [step["mistake"] for step in found.steps] == [True, True, False, False, False]
    assert (found.hypothesis, found.training_errors) == (("1 to 4", "2 to 5"), 0)


def test_the_stump_and_the_halfspace_end_by_fitting_every_row():
    assert trace("stump", POINTS).stump == "1 if x < 5"
    *w, bias = trace("halfspace", POINTS).weights
    signs = [w[0] * x + w[1] * y + bias > 0 for x, y in zip(POINTS["x"], POINTS["y"], strict=True)]
    assert signs == list(map(bool, POINTS["label"]))


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_is_traced_and_simulated_on_one_table(learner):
    examples = table(random_bits(random.Random(0), 4, 60, lambda x: x[1]))
    assert trace(learner, examples).steps
    options = {"passes": 20, "bias": True} if learner == "perceptron" else {}
    found = simulate("dataset", data=examples, learner=learner, m=48, trials=20, **options)
    assert found.details["mean_error"] < 0.1  # the label is a column, which every class holds


@pytest.mark.parametrize("learner", [name for name in BREAKS if name != "adaboost"])
def test_the_simulated_learner_is_the_traced_one(learner):
    """Fitted to the rows before it, it gives each row the trace's prediction."""
    draw, record = random.Random(1), LEARNERS[learner]
    pairs = random_bits(draw, 5, 30, lambda x: x[0] and (x[2] or draw.random() < 0.1))
    rows, labels = (np.array(part) for part in zip(*pairs, strict=True))
    options = read_settings(record.options, {}).values
    for at, step in enumerate(trace(learner, table(pairs)).steps[1:], start=1):
        hypothesis = record.fit(1.0 * rows[:at], labels[:at] > 0, **options)
        is_tied = learner == "perceptron" and step["prediction"] is None
        wanted = 1 / 2 if is_tied else bool(step["prediction"])
        assert hypothesis(1.0 * rows[at : at + 1])[0] == wanted, at


@pytest.mark.parametrize("pair", [(20001, 20002), ("1e-9", "2e-9"), (20240101, 20240102)])
def test_a_halfspace_parts_two_close_points(pair):
    slope, bias = map(Fraction, trace("halfspace", {"a": pair, "y": [0, 1]}).weights)
    assert slope * Fraction(pair[0]) + bias < 0 < slope * Fraction(pair[1]) + bias


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ({"a": [1, -1, 0], "y": [1, 0, 1]}, 1 / 3),  # the score at 0 is always 0
        ({"a": [1, -1, 0], "y": [0, 1, 0]}, 1 / 3),
        ({"one": [1, 1, 1, 1], "a": [1, 2, 4, 5], "y": [0, 0, 1, 1]}, 0),  # its own bias
    ],
)
def test_the_simulated_perceptron_keeps_its_rule(data, error):
    options = {"learner": "perceptron", "passes": 50, "population": True, "m": 100, "trials": 5}
    assert simulate("dataset", data=data, **options).details["mean_error"] == pytest.approx(error)


def test_a_box_that_does_not_fit_gets_a_warning():
    assert "No box fits" in trace("box", {"a": [5, 2, 1], "y": [1, 0, 1]}).warnings[0]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kinds", ["+-", "abc", "abcd"])
def test_adaboost_is_figure_9_for_any_number_of_labels(kinds, seed):
    draw = random.Random(seed)
    xs = [draw.randint(0, 9) for _ in range(12)]
    ys = [
        *kinds,
        *(kinds[x > 4] if draw.random() < 0.8 else draw.choice(kinds) for x in xs[len(kinds) :]),
    ]
    found = trace("adaboost", {"x": xs, "kind": ys}, rounds=4)
    stumps = [[a if x > t else b for x in xs] for t in range(10) for a in kinds for b in kinds]
    weights, normalizers = [Fraction(1, 12)] * 12, []
    for step in found.steps:
        errors = (sum(w for w, h, y in zip(weights, s, ys, strict=True) if h != y) for s in stumps)
        error = min(errors)
        assert step["error"] == error == sum(weights[i - 1] for i in step["wrong"])
        if error:
            weights = [
                w / (2 * error if i in step["wrong"] else 2 - 2 * error)
                for i, w in enumerate(weights, 1)
            ]
        normalizers.append(2 * math.sqrt(error * (1 - error)))
    assert found.normalizers == pytest.approx(normalizers)
    assert found.training_errors / 12 <= found.error_bound == pytest.approx(math.prod(normalizers))
