import math
import random

import pytest
from scipy import stats

from colt_calc import compare
from colt_calc.registry.loading import load

REGISTRY = load()


def compared(colt, problem):
    run = colt(f"compare {problem} --format json")
    assert run.code == 0, run.err
    return run.json


def by_bound(items, key):
    return {item["bound"]: item[key] for item in items}


def test_the_range_for_a_vc_dimension(colt):
    data = compared(colt, "--d 3 --eps 0.1")
    assert (data["sufficient"], data["necessary"], data["necessary_hardest"]) == (165, 29, 45)
    assert by_bound(data["hardest"], "value")["lower-chains"] == 45
    values = by_bound(data["rows"], "value")
    assert (values["vc"], values["lower"], values["vc-mitchell"]) == (1686, 27, 1899)
    assert list(values.values()) == sorted(values.values())
    assert by_bound(data["rows"], "learner")["vc"] == "any consistent learner"
    reasons = by_bound(data["skipped"], "reason")
    assert "order of growth" in reasons["lower-order"] and "--H" in reasons["finite"]
    assert "agnostic" in reasons["vc-uniform"] and not reasons.keys() & values.keys()


def test_a_class_brings_its_own_learners(colt):
    data = compared(colt, "--class boxes:n=2 --eps 0.1")
    assert (data["sufficient"], data["necessary"]) == (76, 56)
    assert data["necessary_hardest"] is None and not data["hardest"]
    assert "tightest fit" in by_bound(data["rows"], "learner")["scenario"]
    for k, learner in ((1, "tightest fit"), (2, "to the left")):
        rows = compared(colt, f"--class intervals:k={k} --eps 0.1")["rows"]
        assert learner in by_bound(rows, "learner")["scenario"]


def test_no_lower_bound_rests_on_an_upper_bound_for_d(colt):
    data = compared(colt, "--H 973 --eps 0.1")
    assert data["necessary"] is None and "vc" in by_bound(data["rows"], "value")
    assert "exact" in by_bound(data["skipped"], "reason")["lower-exact"]
    # These have d <= 15, and shatter the 5 points that conjunctions do.
    data = compared(colt, "--class k-term-dnf:n=5,k=2 --eps 0.1")
    assert data["necessary"] == int(colt("bound lower-exact --d 5 --eps 0.1").out)


def test_different_guarantees_are_never_ranked_together(colt):
    problem = "--H 973 --eps 0.1 --setting agnostic"
    excess = compared(colt, problem)
    ranked = {"agnostic-erm", "vc-agnostic", "erm-finite", "erm-vc", "lower-excess-pair"}
    ranked |= {"erm-vc-explicit"}
    assert by_bound(excess["rows"], "value").keys() == ranked
    assert "one-sided" in by_bound(excess["skipped"], "reason")["agnostic"]
    assert compared(colt, problem + " --guarantee one-sided")["sufficient"] == 387
    assert compared(colt, problem + " --guarantee two-sided")["sufficient"] == 419


def test_noise(colt):
    data = compared(colt, "--H 973 --eps 0.1 --eta 0.3")
    assert (data["sufficient"], data["headline"]) == (902, "noise-exact")


def test_a_sample_buys_an_error(colt):
    data = compared(colt, "--d 10 --m 1000")
    assert data["for"] == "eps" and 0 < data["necessary"] < data["sufficient"] < 0.0805
    assert compared(colt, "--d 100 --m 100000")["sufficient"] < 0.02


def test_a_tiny_sample_buys_nothing(colt):
    data = compared(colt, "--d 100 --m 18")
    assert data["sufficient"] is None and data["necessary"] > 0.49
    assert "No bound gives a guarantee" in colt("compare --d 100 --m 18").out


def test_past_its_limit_an_entry_is_skipped_or_falls_back(colt):
    data = compared(colt, "--d 10^9 --eps 0.1")
    assert "computed only for" in by_bound(data["skipped"], "reason")["vc-ghost"]
    answer = colt("bound lower-exact --d 10^9 --eps 0.1 --format json").json
    assert (answer["bound"], answer["value"]) == ("lower-cantelli", data["necessary"])
    assert "weaker" in answer["warnings"][0]


CLAIMS = [
    {},
    {"eta": 0},
    {"eta": 0.25},
    *({"guarantee": key} for key in ("excess-risk", "one-sided", "two-sided")),
]


def smallest_and_usual_classes():
    for kind in REGISTRY.classes.values():
        if kind.example.get("d") != "inf":
            least = {
                name: "2" if item.type == "list" else item.domain[1:].split(",")[0]
                for name, item in kind.parameters.items()
            }
            spec = f"{kind.id}:" + ",".join(f"{name}={x}" for name, x in least.items())
            yield from ({"class_": text} for text in {spec.rstrip(":"): 0, kind.example["spec"]: 0})


@pytest.mark.parametrize(
    "problem",
    [*smallest_and_usual_classes(), *({name: x} for name in "dH" for x in (1, 2, 3, 8))],
    ids=lambda problem: " ".join(f"{name}={x}" for name, x in problem.items()),
)
def test_no_necessary_value_is_above_a_sufficient_one(problem):
    draw = random.Random(str(problem))
    for claim in draw.sample(CLAIMS, 2) if "class_" in problem else CLAIMS:
        eps = draw.choice([0.07, 0.2, 1 / 3, 0.49, 0.4999, 0.5, 0.8])
        asked = draw.choice([{"eps": eps}] * 5 + [{"m": draw.choice([1, 7, 60, 900])}])
        asked["delta"] = draw.choice([1e-6, 0.05, 0.3, 0.5, 0.9, 0.999])
        result = compare(**problem, **claim, **asked)
        ends = [x for x in (result.necessary, result.necessary_hardest) if x is not None]
        assert "m" in asked or result.sufficient is not None, (claim, asked)
        assert max(ends, default=0) <= (result.sufficient or math.inf), (claim, asked)


@pytest.mark.parametrize(
    ("spec", "lower_bounds"),
    [
        ("grid-rectangles:n=9", set()),
        ("boolean-functions:n=2", set()),
        ("attributes:values=5", set()),
        ("attributes:values=5x2", {"lower-anchored"}),
        ("halfspaces:n=2", {"lower-chains", "lower-chains-explicit", "lower-thresholds"}),
    ],
)
def test_a_named_class_gets_only_the_traits_that_it_declares(colt, spec, lower_bounds):
    rows = by_bound(compared(colt, f"--class {spec} --eps 0.1")["rows"], "kind")
    found = {id for id, kind in rows.items() if kind == "necessary"}
    assert found - {"lower", "lower-exact", "lower-cantelli"} == lower_bounds
    uniform = compared(colt, f"--class {spec} --eps 0.1 --guarantee two-sided")
    assert "lower-uniform-finite" in by_bound(uniform["skipped"], "reason")


def test_errors_on_a_test_set(colt):
    data = compared(colt, "--m 1000 --k 50")
    assert data["headline"] == "holdout-exact" and data["necessary"] is None
    assert data["sufficient"] == pytest.approx(stats.beta.isf(0.05, 51, 950), abs=1e-7)
    hoeffding = 0.05 + math.sqrt(math.log(20) / 2000)
    assert 0 <= by_bound(data["rows"], "value")["agnostic"] - hoeffding < 2e-7
    assert compared(colt, "--m 1000 --k 50 --H 20")["sufficient"] == 0.072484
    rows = by_bound(compared(colt, "--m 1000 --k 50 --d 10")["rows"], "value")
    assert rows["vc-hypergeometric"] == 0.1905 and "holdout-exact" not in rows


def test_the_headline_does_not_depend_on_the_errors(colt):
    found = [compared(colt, f"--d 10 --m 1000 --k {k}") for k in (0, 50, 450)]
    assert len({data["headline"] for data in found}) == 1
    assert len({data["rows"][0]["bound"] for data in found}) > 1
    for data in found:
        assert data["sufficient"] == by_bound(data["rows"], "value")[data["headline"]]


def test_a_failure_at_one_size_is_not_claimed_of_smaller_ones(colt):
    for flag in ("--format pretty", "--steps"):
        text = colt(f"bound lower-uniform-chains --k 3 --eps 0.1 {flag}").out
        assert "324" in text and "ruled out" not in text


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("--d 3", 2, "Give --eps"),
        ("--d 3 --eps 0.1 --m 9", 2, "Give --eps"),
        ("--eps 0.1", 2, "--class"),
        ("--d 9 --H 4 --eps 0.1", 2, "2^d"),
        ("--d 3 --eps 0.1 --k 2", 2, "Give --m"),
        ("--m 9 --k 10", 2, "more errors"),
        ("--m 9 --k 1 --setting realizable", 2, "Leave out"),
        ("--d 3 --m 9 --guarantee true-error", 2, "--k"),
        ("--d 3 --eps 0.1 --setting noisy", 2, "--eta"),
        ("--d 3 --eps 0.1 --setting realisable", 2, "realizable"),
        ("--d 100 --m 18 --format value", 3, "No bound"),
        ("--class closed-sets --eps 0.1", 3, "infinite"),
    ],
)
def test_refusals(colt, line, code, message):
    run = colt(f"compare {line}")
    assert (run.code, run.out) == (code, "") and message in run.err


def test_a_false_entry_that_contradicts_a_lower_bound_is_named(colt, tmp_path):
    (tmp_path / "course.yaml").write_text(
        "version: 1\nbounds:\n  hasty: {title: t, formula: d, guarantee: g, source: s,\n"
        "    compare: {guarantees: realizable}, example: {d: 1, answer: 1}}"
    )
    data = compared(colt, f"--d 3 --eps 0.1 --registry {tmp_path / 'course.yaml'}")
    assert "hasty contradicts lower-chains" in data["warnings"][0]


def test_bars_and_plot(colt, tmp_path):
    text = colt(f"compare --d 3 --eps 0.1 --all --plot {tmp_path / 'range.svg'}").out
    assert text.index("45 to 165 examples") < text.index("█") < text.index("Not compared")
    assert "vc-ghost" in (tmp_path / "range.svg").read_text()


@pytest.mark.parametrize(
    ("question", "tip"),
    [
        ("vc --d 3", "colt compare --d 3 --eps 0.1"),
        ("lower --d 3", "colt compare --d 3 --eps 0.1"),
        ("halfspaces --n 2", "colt compare --class halfspaces:n=2"),
        ("vc-moment --d 3", None),
        ("finite-random --H 973", None),
        ("holdout", None),
    ],
)
def test_the_panel_points_to_a_sharper_bound_only_if_there_is_one(colt, question, tip):
    text = colt(f"bound {question} --eps 0.1 --format pretty").out
    assert tip in text if tip else "sharper" not in text
