"""`bound` and `invert`, as users meet them."""

import csv
import io
import json
from decimal import Decimal

import mpmath
import pytest

from colt_calc.registry.loading import load

VC = "bound vc --d 3 --eps 0.1"
ENTRIES = load().entries


def example_flags(entry):
    return [word for name, value in entry.example.inputs.items() for word in (f"--{name}", value)]


def test_a_pipe_gets_the_bare_value_and_the_default_on_standard_error(colt):
    run = colt(VC)
    assert run.out == "1686\n"
    assert "delta" in run.err and "0.05" in run.err
    assert colt(VC + " --quiet").err == ""


@pytest.mark.parametrize(
    "line",
    [
        "bound blumer --vc-dim 3 --epsilon 0.1",
        "bound VC --d=3 --accuracy 90% --confidence .95",
        "bound --d 3 --eps 0.1 vc",
        "invert vc --d 3 --eps 0.1",
    ],
)
def test_other_spellings(colt, line):
    assert colt(line).out == "1686\n"


def test_json(colt):
    data = colt(VC + " --format json").json
    assert data["raw"] == pytest.approx(float(240 * mpmath.log(130, 2)), rel=1e-14)
    assert {key: data[key] for key in ("bound", "for", "value", "kind", "certified")} == {
        "bound": "vc",
        "for": "m",
        "value": 1686,
        "kind": "sufficient",
        "certified": True,
    }
    assert data["inputs"] == {"d": 3, "eps": 0.1, "delta": 0.05}
    assert data["warnings"] == []


def test_csv(colt):
    [row] = csv.DictReader(io.StringIO(colt(VC + " --format csv").out))
    assert (row["bound"], row["d"], row["value"]) == ("vc", "3", "1686")


def test_the_panel_leads_with_the_answer_and_names_the_theorem(colt):
    text = colt(VC + " --format pretty").out
    assert text.index("1686") < text.index("max") < text.index("default") < text.index("Source")
    assert "Ehrenfeucht" in text


def test_steps_show_each_term(colt):
    text = colt(VC + " --steps").out
    # lg 40, lg 130, 40 lg 40 and 240 lg 130, from a table of logarithms.
    for term in ("5.32192", "7.02236", "212.877", "1685.36", "1686"):
        assert term in text
    assert r"\frac{13}{0.1}" in colt(VC + " --steps --format latex").out


def test_steps_of_an_inversion_check_both_neighbours(colt):
    text = colt("invert finite --for H --m 140 --eps 0.1 --steps").out
    assert "60130.2" in text
    assert "60130, it holds" in text and "60131, it fails" in text


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)
def test_every_entry_explains_itself(colt, entry):
    forward = colt(["bound", entry.id, *example_flags(entry), "--steps"])
    value = colt(["bound", entry.id, *example_flags(entry)]).out.strip()
    assert forward.code == 0 and value in forward.out
    assert entry.title in " ".join(colt(["show", entry.id]).out.split())
    help = colt(["bound", entry.id, "--help"]).out
    assert all(f"--{name}" in help for name in entry.example.inputs)


def test_a_huge_dimension_in_an_implicit_bound(colt):
    m = int(colt("bound vc-uniform --growth m^d --d 10^20 --eps 0.1").out)
    with mpmath.workdps(60):
        slack = [x - 800 * (10**20 * mpmath.ln(2 * x) + mpmath.ln(80)) for x in (m - 1, m)]
    assert slack[0] < 0 <= slack[1]


def test_huge_inverse_answers_are_printed_whole(colt):
    with mpmath.workdps(5000):
        expected = mpmath.floor(mpmath.exp(11_000) / 20)
        digits = mpmath.nstr(expected, 4900, min_fixed=0, max_fixed=5000).removesuffix(".0")
    line = "invert finite --for H --m 110000 --eps 0.1"
    assert colt(line).out == digits + "\n"
    assert json.loads(colt(line + " --format json").out, parse_int=str)["value"] == digits
    assert digits in colt(line + " --format pretty").out


def test_tiny_probabilities_do_not_underflow(colt):
    # e^-1000000 = 3.29683148e-434295
    run = colt("invert finite --for delta --H 1 --eps 0.1 --m 10^7")
    assert Decimal(run.out) == Decimal("3.29684e-434295")


def test_digits(colt):
    # e^-3 = 0.049787068367863942979342415650061776...
    line = "invert finite --for delta --H 1 --eps 0.05 --m 60 --digits "
    assert colt(line + "2").out == "0.05\n"
    assert colt(line + "30").out == "0.0497870683678639429793424156501\n"


def test_the_safe_integer_is_marked_when_it_cannot_be_certified(colt):
    data = colt("bound halving --H 2^2^100-1 --format json").json
    assert (data["value"], data["certified"]) == (2**100, False)
    assert "Uncertified" in data["warnings"][0]


def test_a_count_is_inverted_through_its_floor(colt):
    assert colt("invert halving --mistakes 9").out == "1023\n"


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (VC + " --delta 0.95", "--confidence"),
        ("bound lower-order --d 3 --eps 0.1", "guarantees nothing"),
        ("invert agnostic --for delta --H 1000 --eps 0.01 --m 100", "vacuous"),
        ("invert holdout --for eps --m 1", "vacuous"),
        ("invert vc-implicit --for eps --d 3 --m 5", "vacuous"),
        ("invert finite-exact --for eps --H 10^9 --m 1", "vacuous"),
        ("invert vc-ghost --for eps --d 3 --m 729 --symbolic", "no closed form"),
        ("bound lower --d 3 --eps 0.2 --force", "No guarantee"),
    ],
)
def test_warnings(colt, line, warning):
    run = colt(line)
    assert run.code == 0 and warning in run.err


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("bound vc --d 3", 2, "needs --eps"),
        ("bound vc --d 3 --eps 5", 2, "Did you mean 5%?"),
        ("bound vc --d 3 --epsilom 0.1", 2, "Did you mean --epsilon"),
        ("bound finite --h 9 --eps 0.1", 2, "Did you mean --H"),
        ("bound vc --d 3 --d 4 --eps 0.1", 2, "given twice"),
        ("bound vc --d 3 --eps 0.1 --accuracy 0.9", 2, "both set eps"),
        ("bound vc --d 3 --eps 0.1 --m 5", 2, "colt invert"),
        ("bound vc --d 3 --eps", 2, "--eps"),
        ("bound vc --d 3 --eps 0.1 --digits 0", 2, "digits"),
        ("bound vc --d 3 --eps 0.1 --format xml", 2, "xml"),
        ("bound vc --d 3 --eps 1e-999999999", 2, "100000 digits"),
        ("bound finite --H 59.049 --eps 0.1", 2, "Did you mean 59049?"),
        ("bound winnow --n 9 --k 1 --alpha 1,500 --theta 9", 2, "1500 or 1.500"),
        ("bond vc", 2, "bound"),
        ("show vcc", 2, "Did you mean vc"),
        ("invert vc --m 100", 2, "Give all but one"),
        ("invert vc --for q --m 100", 2, "no parameter 'q'"),
        ("invert finite --for H --m 10^9 --eps 0.1", 2, "100000 digits"),
        ("invert sauer-sum --labelings 32 --m 5", 3, "Every d meets"),
        ("invert finite --for H --m 10 --eps 0.1", 3, "--m 30 would"),
        ("invert vc --for delta --m 1000 --d 3 --eps 0.1", 3, "--m 1686 would"),
        ("invert winnow --for theta --n 9 --k 1 --alpha 2 --mistakes 9", 3, "cannot be solved"),
        ("bound sauer --m 1 --d 10", 3, "needs m >= d, but here m = 1 and d = 10. --m 10 would"),
        ("bound lower --d 3 --eps 0.2", 3, "--eps 0.125 would meet it"),
        ("bound weighted-majority --n 8 --loss 1 --beta 0", 3, "--loss 0 would meet it"),
    ],
)
def test_refusals_name_the_cause_and_the_fix(colt, line, code, message):
    run = colt(line)
    assert (run.code, run.out) == (code, "")
    assert message in run.err and run.err.count("\n") == 1


def test_symbolic(colt):
    assert (
        colt("invert finite --for delta --symbolic --format value").out
        == "delta >= H*e^(-(eps*m))\n"
    )
    squared = colt("invert pac-bayes-mcallester --for KL --symbolic --format value")
    assert "eps >= risk" in squared.out
    with_numbers = colt("invert finite --for H --m 140 --eps 0.1 --symbolic --format json").json
    assert with_numbers["value"] == 60130 and with_numbers["symbolic"].startswith("H <=")
