"""The words round a number claim no more than is so."""

import re

import numpy
import pytest
from scipy import stats

import colt_calc
from colt_calc.registry.loading import load

REGISTRY = load()


def words(run):
    return " ".join(run.out.replace("│", " ").split())


@pytest.mark.parametrize("key", REGISTRY.guarantees)
def test_the_headline_of_compare_states_the_guarantee_that_was_ranked(colt, key):
    line = f"compare --H 20 --m 1000 --guarantee {key}" + " --eta 0.1" * (key == "noisy")
    line += " --k 9" * (key == "true-error")
    value = colt(f"{line} --format value").out.strip()
    assert REGISTRY.guarantees[key].statement.replace("eps", value) in words(colt(line))


def test_a_sawtooth_is_not_called_the_least(colt):
    # 0.08455 is below the answer, and 500 examples do for it too.
    assert int(colt("bound doubling-exact --eps 0.08455").out) <= 500
    for flag in ("--format pretty", "--steps"):
        assert "the least" not in words(colt(f"invert doubling-exact --for eps --m 500 {flag}"))
    assert "sawtooth" in colt("invert doubling-exact --for eps --m 500").err


def test_a_monotone_answer_is_called_the_extreme_one_under_the_name_asked(colt):
    line = "invert finite --H 973 --m 100 --eps 0.1 --format pretty --for"
    assert "the least for which" in words(colt(f"{line} delta"))
    assert "the greatest for which" in words(colt(f"{line} confidence"))


@pytest.mark.parametrize("id", ["lower-exact", "lower-cantelli"])
def test_a_lower_bound_that_rules_nothing_out_says_so(colt, id):
    run = colt(f"invert {id} --for eps --d 2 --m 1 --delta 0.9")
    assert run.code == 3 and "rules out no eps" in run.err and "limit" not in run.err


@pytest.mark.parametrize("id", ["holdout-exact", "holdout-kl"])
def test_a_hypothesis_that_always_errs_gets_the_vacuous_bound(colt, id):
    found = colt(f"bound {id} --m 25 --k 25 --format json").json
    assert (found["value"], found["guaranteed"]) == (1, False) and "vacuous" in found["warnings"][0]


@pytest.mark.parametrize(
    ("line", "table", "said"),
    [
        ("batch --bound holdout-exact", "m,k,accuracy\n1000,50,0.95\n", "column 'accuracy'"),
        ("grade --bound finite", "H,m,answer\n973,99,0.0998\n", "column 'm'"),
        ("batch --bound finite --m 99", "H\n973\n", "--m is read"),
        ("batch --bound finite", "H,eps,VC dim\n973,0.1,3\n", "'VC dim' is not read"),
        ("batch", "bound,H,delta\nhalving,973,0.1\n", "'delta' is not read"),
        ("sweep finite --over m --from 99 --to 100 --H 973 --eps 0.1", "", "solved for delta"),
    ],
)
def test_rows_say_what_nobody_asked_for(colt, line, table, said):
    assert any(
        text.startswith("warning") and said in text for text in colt(line, table).err.split("\n")
    )


def test_rows_that_were_asked_for_get_no_warning(colt):
    assert "warning" not in colt("batch --bound finite --for eps", "H,m\n973,99\n").err
    assert "warning" not in colt("batch --eps 0.1", "bound,H,d\nfinite,973,\nvc,,3\n").err


def test_a_result_outside_its_range_is_marked_in_every_row(colt, tmp_path):
    path = tmp_path / "course.yaml"
    path.write_text(
        "version: 1\nbounds:\n  x: {title: t, guarantee: g, source: s, formula: 4.5 - n, "
        "example: {n: 1, answer: 4}}\n"
    )
    rows = colt(f"--registry {path} batch --bound x", "n\n1\n2\n3\n4\n5\n6\n").out.splitlines()
    assert rows[4:] == ["4,1,,", "5,0,,out of range", "6,-1,,out of range"]


every_entry = pytest.mark.parametrize("entry", REGISTRY.entries.values(), ids=REGISTRY.entries)
# The first three say so. The others speak only of hypotheses that fit the sample, so they are
# true whatever labels it.
REALIZABLE = (
    "holds the target|labeled by|every target|every consistent|a consistent learner"
    "|consistent hypothesis that a fixed rule|feasible convex|{k} errors"
)


@every_entry
def test_a_guarantee_states_the_hypotheses_of_its_setting(entry):
    sentence = entry.guarantee
    setting = entry.compare and REGISTRY.guarantees[entry.compare.guarantees[0]].setting
    if setting in ("realizable", "noisy") and entry.promises:
        assert re.search(REALIZABLE, sentence)
    if setting == "noisy":
        assert re.search("holds the target|labeled by|every target", sentence)
    if entry.learner_id == "fixed" or "KL" in entry.parameters:
        assert re.search("fresh|fixed before", sentence)
    # What the answer depends on is in the sentence, unless only the proof or the constant has it.
    unsaid = {name for name in entry.parameters if f"{{{name}}}" not in sentence} - {*entry.best}
    unsaid -= {"n"} if "ghost size" in sentence else {"d"} if "{growth}" in sentence else set()
    unsaid -= {"k"} if entry.gap else set()  # it only turns the answer into ends
    assert not unsaid or not entry.promises


@every_entry
def test_a_sentence_points_the_way_that_its_kind_rounds_and_inverts(entry):
    before = entry.guarantee.partition(f"{{{entry.gives}}}")[0]
    says_least = bool(re.search("(at least|from fewer than) $", before))
    rules_out = bool(re.search("needs|forced|no guarantee", before))
    assert says_least == (entry.kind in ("necessary", "lower"))
    assert rules_out == (entry.kind == "necessary")


@pytest.mark.parametrize("target", ["m", "k", "eps", "delta"])
def test_the_lower_end_of_a_test_is_true_as_printed(colt, target):
    values = {"m": 100, "k": 20, "eps": 0.1, "delta": 0.05}
    flags = " ".join(f"--{name} {x}" for name, x in values.items() if name != target)
    values[target] = colt(f"invert holdout-lower --for {target} {flags} --format json").json[
        "value"
    ]
    assert stats.binom.sf(values["k"] - 1, values["m"], values["eps"]) <= values["delta"]


@pytest.mark.parametrize(("expected", "eps"), [(0.03, 0.05), (0.4, 0.5), (0, 0.01), (0.8, 0.9)])
def test_the_explicit_plan_keeps_both_promises(colt, expected, eps):
    line = f"bound holdout-plan-explicit --expected-error {expected} --eps {eps} --format json"
    found = colt(line).json
    passes = stats.binom.cdf(found["reports"]["k"], found["value"], [expected, eps])
    assert passes[0] >= 0.8 and passes[1] <= 0.05


def test_a_measured_size_is_not_called_enough(colt):
    said = words(colt("simulate erm --find-m --trials 200"))
    assert "were not tried may fail" in said and "are enough" not in said


def test_a_whole_float_is_that_whole_number():
    assert colt_calc.bound("halving", H=2.0**70).value == 70
    assert colt_calc.batch({"H": [2.0**70]}, bound="halving")[0]["value"] == 70
    assert colt_calc.bound("halving", H=numpy.float32(2**40)).value == 40
