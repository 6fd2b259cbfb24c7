"""Messages lead to a feature that exists, and an interval has its ends."""

import re

import pytest

from colt_calc import bound, invert
from colt_calc.registry.loading import load


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("bound occam --H 1000 --eps 0.1", "colt bound finite "),
        ("invert hoeffding --m 10 --eps 0.7 --for delta", "colt invert holdout-two-sided "),
        ("vc rectangles", "colt class rectangles"),
        ("bound vc rectangles --eps 0.1", "--class rectangles"),
        ("bound holdout-exact --m 1000 --accuracy 83%", "--k 170"),
    ],
)
def test_the_offered_lines_work(colt, line, wanted):
    run = colt(line)
    assert run.code == 2 and wanted in run.err
    for offer in re.findall(r"(?m)(?:: |^  )colt ([^#\n]*)", run.err):
        assert colt(offer).code == 0, offer


@pytest.mark.parametrize(
    ("line", "said", "unsaid"),
    [
        ("bound haussler", "finite", "sauer"),
        ("bound chernoff", "holdout", "Did you mean"),
        ("bound finit", "Did you mean finite", "word"),
        ("bound occam --H 1000", "finite", "no option"),
        ("class parabolas", "rule", "Did you mean"),
        ("class concentric-circles", "origin-balls", "Did you mean"),
        ("invert holdout-exact --for m --k 50 --eps 0.06", "holdout-plan", "error:"),
        ("list accuracy", "holdout-exact", "No bound"),
        ("class decision-trees:n=n,depth=0", "|H| = 2 ", "if"),
        ("class k-cnf:n=10,k=2 --format value", "not known exactly", "56"),
    ],
)
def test_what_is_said(colt, line, said, unsaid):
    run = colt(line)
    assert said in run.out + run.err and not re.search(rf"\b{unsaid}", run.out + run.err)


def test_a_perceptron_that_still_errs_is_offered_passes(colt):
    assert "--passes" in colt("trace perceptron --bias", "x,y\n1,0\n2,1\n").err


def test_the_list_keeps_colts_own_bounds_apart(colt):
    own = [row["standing"] == "derived" for row in colt("list --format json").json["bounds"]]
    assert own == sorted(own)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("binom(5, 2) + log_2(8)", "13"),
        ("round(2.5) - round(-2.5) + round(0.49)", "6"),
        ("sum(i, 1, 4, 2i^2)", "60"),
        ("-3pi/pi + 5", "2"),
    ],
)
def test_one_grammar_in_a_flag_and_in_eval(colt, text, expected):
    assert colt(["eval", text]).out == colt(["bound", "mistakes-lower", "--d", text]).out
    assert colt(["eval", text]).out == expected + "\n"


@pytest.mark.parametrize("text", ["1/2pi", "2^3pi", "2e", "3!=6"])
def test_what_has_two_readings_is_refused(colt, text):
    assert colt(["eval", text]).code == 2


def test_not_equal(colt):
    assert [colt(["eval", text]).out for text in ("2 != 3", "3! != 6")] == ["true\n", "false\n"]


@pytest.mark.parametrize("entry", [e for e in load().entries.values() if e.gap], ids=lambda e: e.id)
def test_the_ends_of_an_interval(entry):
    values = {name: x for name, x in entry.example.inputs.items() if name not in ("eps", "risk")}
    found = invert(entry.id, "eps", **values | {"m": 20_000, "k": 9000})
    assert 0.45 + found.value <= found.reports["high"] + 1e-15 < 0.45 + found.value + 2e-6
    assert ("low" in found.reports) == (entry.gap == "two-sided")
    assert (
        "low" not in found.reports or 0 <= 0.45 - found.value - found.reports["low"] + 1e-15 < 2e-6
    )


def test_the_ends_stay_between_0_and_1_and_reach_a_table(colt):
    assert dict(invert("holdout-two-sided", "eps", m=1, k=1).reports) == {"low": 0, "high": 1}
    assert bound("holdout-normal", m=100, k=17).reports["high"] == 0.243623
    rows = colt("batch --bound holdout --for eps --m 150", "k\n" + "15\n" * 5).out.splitlines()
    assert rows[0].endswith("report_high") and rows[5].endswith(",0.199929")
