"""A verdict is about the learner that ran and the event promised, and could have failed."""

import json
import re

import pytest
from simulation.needs import needed

from colt_calc.errors import InputError, NoAnswerError
from colt_calc.registry.loading import load
from colt_calc.simulation.catalog import find_experiment, learner_names
from colt_calc.simulation.run import simulate

# Written out apart from the experiments, so that a wrong declaration there is noticed.
CONSISTENT = "consistent erm fewest-disagreements"
RUNS = {
    "adaboost": "adaboost",
    "box": f"{CONSISTENT} tightest-fit convex-program compression",
    "dataset": CONSISTENT,
    "dfa": "l-star equivalence-queries",
    "virtual-weights": "winnow-divide",
    "doubling": "",
    "erm": "erm fewest-disagreements",
    "find-s": f"{CONSISTENT} find-s find-s-monotone",
    "halfspace": f"{CONSISTENT} widest-margin convex-program compression",
    "intervals": f"{CONSISTENT} left-neighbour convex-program",
    "thresholds": "erm fewest-disagreements",
    "halving": "halving",
    "intersection": "greedy-cover",
    "k-cnf": CONSISTENT,
    "lower": CONSISTENT,
    "monotone-dnf": "monotone-dnf equivalence-queries",
    "noise": "erm fewest-disagreements random-ties",
    "occam": f"{CONSISTENT} occam occam-vc",
    "perceptron": "perceptron",
    "sq": "sq",
    "sq-conjunctions": "sq",
    "sq-intersection": "sq sq-greedy-cover",
    "version-space": f"{CONSISTENT} random-consistent",
    "weighted-majority": "weighted-majority",
    "winnow": "winnow-divide",
}


def runs(learner):
    return {"any", "every", "every-deterministic", *RUNS[learner].split()}


def is_judged(registry, learner, bound=None):
    """Say whether any claim is in force. No trial is needed for that, so none is run."""

    def stop(label, done, total):
        raise KeyboardInterrupt

    with pytest.raises((KeyboardInterrupt, InputError, NoAnswerError)) as outcome:
        simulate(registry, learner, {"trials": 1, **needed(learner)}, bound=bound, progress=stop)
    if outcome.errisinstance(KeyboardInterrupt):
        return any(finding.verdict != "no-claim" for finding in outcome.value.result.findings)
    return False


@pytest.mark.parametrize("learner", learner_names())
def test_no_verdict_on_an_entry_whose_learner_did_not_run(learner):
    registry = load()
    for entry in registry.entries.values():
        if entry.learner is not None and entry.learner_id not in runs(learner):
            assert not is_judged(registry, learner, entry.id), entry.id


@pytest.mark.parametrize("learner", learner_names())
def test_the_learner_alone_decides_for_an_entry_that_fits(learner):
    registry = load()
    entry = registry.entry(find_experiment(learner).bounds[0])
    judged = set()
    for learner_id, words in [*registry.learners.items(), (None, "any learner of ours")]:
        relabeled = entry._replace(learner=words, learner_id=learner_id)
        changed = registry._replace(entries={**registry.entries, entry.id: relabeled})
        if is_judged(changed, learner, entry.id):
            judged.add(learner_id)
    experiment = find_experiment(learner)
    assert judged == runs(learner) >= {*experiment.learner_ids, *experiment.variants}


def test_another_learners_size_is_not_called_sufficient(colt):
    run = colt("simulate box --bound hanneke --eps 0.4 --trials 50 --m 9 --find-m --format json")
    assert (run.code, run.json["verdict"]) == (0, "no-claim")
    assert "Hanneke's majority vote" in run.json["claims"][0]["reason"]
    assert "hanneke" not in [size["bound"] for size in run.json["known_sizes"]]


@pytest.mark.parametrize(
    ("update", "bound", "verdict"),
    [
        ("zero", "winnow", "confirmed"),
        ("zero", "winnow-divide", "no-claim"),
        ("divide", "winnow", "no-claim"),
    ],
)
def test_an_option_can_change_the_learner(update, bound, verdict):
    options = {"update": update, "trials": 1, "order": "random"}
    assert simulate(load(), "winnow", options, bound=bound).verdict == verdict


@pytest.fixture
def course(colt, tmp_path):
    """Simulate against a course's entry. Its example is not checked on loading."""

    def run(arguments, name="ours", **entry):
        common = {"title": "Ours", "guarantee": "It holds with {m}.", "source": "slides"}
        taken = set(re.findall(r"\w+", entry["formula"]))
        sizes, chances = taken & {"H", "d", "n"}, taken & {"eps", "delta"}
        monotone = dict.fromkeys(sizes, "up") | dict.fromkeys(chances, "down")
        example = dict.fromkeys(sizes, 2) | dict.fromkeys(chances, 0.1) | {"answer": 1}
        bounds = {name: {**common, "monotone": monotone, "example": example, **entry}}
        path = tmp_path / "course.yaml"
        path.write_text(json.dumps({"version": 1, "bounds": bounds}))
        return colt(f"simulate {arguments} --bound {name} --registry '{path}' --format json")

    return run


@pytest.mark.parametrize(
    ("declared", "verdict", "reason"),
    [
        ({}, "refuted", "against the bound"),
        ({"learner": "consistent"}, "refuted", "against the bound"),
        ({"learner": "any consistent learner"}, "refuted", "against the bound"),
        ({"learner": "perceptron"}, "no-claim", "holds for the perceptron"),
        ({"learner": "any learner of week 3"}, "no-claim", "`learner` to find-s, "),
    ],
)
def test_a_courses_entry_names_its_learner(course, declared, verdict, reason):
    data = course("find-s --trials 200", formula="ln(H)/(5*eps)", **declared).json
    assert data["verdict"] == verdict
    assert reason in data["claims"][0]["reason"]


def test_a_courses_bound_for_a_program_gets_the_number_of_variables(course):
    formula = "2/eps*(n - 1 + ln(1/delta))"
    data = course("box --n 30 --trials 200", formula=formula, learner="convex-program").json
    # 20 (59 + ln 20) = 1239.9
    assert (data["m"], data["verdict"]) == (1240, "confirmed")


def test_a_courses_version_of_an_entry_keeps_its_event(course):
    run = course("erm --trials 1", "agnostic-erm", formula="3*ln(2*H/delta)/eps^2")
    assert run.json["guarantee"] == "excess-risk"


@pytest.mark.parametrize(
    ("witness", "formula", "verdict"),
    [
        # This term of `lower` is true, but one rare point cannot show it.
        ("--witness two-point", "(d - 1)/(32*eps)", "no-claim"),
        ("", "(d - 1)/(32*eps)", "confirmed"),
        ("", "2*d/eps", "refuted"),
    ],
)
def test_an_easy_witness_refutes_no_lower_bound(course, witness, formula, verdict):
    run = course(f"lower --d 200 --trials 500 {witness}", formula=formula, kind="necessary")
    assert run.json["verdict"] == verdict


@pytest.mark.parametrize(
    "arguments",
    [
        "adaboost --k 1",
        "adaboost --eps 0.5",
        "doubling --error 0",
        "doubling --error 1",
        "find-s --n 1 --eps 0.5",
        "intersection --eps 0.5 --m 50",
        "intersection --bound greedy-cover --m 3",
        "monotone-dnf --n 20 --width 10 --eps 0.1",
        "monotone-dnf --n 12 --width 10 --t 66 --eps 0.02",  # a mass of 79/4096
        "perceptron --order random --m 100",
        "sq --tau 0.5 --eta 0",
        "sq --theta 1 --Q 1",
        "sq-conjunctions --k 4",
        "sq-intersection --eps 0.5",
        "weighted-majority --order random --m 5",
        "weighted-majority --n 2 --loss 0 --bound weighted-majority-each",
        "weighted-majority --n 3 --k 3 --order random --m 4",
        "winnow --order random --m 20",
    ],
)
def test_a_run_that_cannot_fail_says_so(colt, arguments):
    (warning,) = colt(f"simulate {arguments} --trials 1 --format json").json["warnings"]
    assert "checks nothing" in warning or "checks little" in warning
    assert warning.endswith(".")


@pytest.mark.parametrize(
    "arguments",
    [
        *learner_names(),
        "find-s --n 1 --eps 0.49",
        "monotone-dnf --n 12 --width 10 --t 66 --eps 0.019",
        "perceptron --order random --m 101",
        "sq --tau 0.49 --eta 0",
        "sq --tau 0.5 --eta 0.1",
        "sq --theta 1 --Q 2",
    ],
)
def test_a_run_that_can_fail_has_no_warning(colt, arguments):
    flags = "".join(f" --{name} '{value}'" for name, value in needed(arguments).items())
    assert colt(f"simulate {arguments}{flags} --trials 1 --format json").json["warnings"] == []
