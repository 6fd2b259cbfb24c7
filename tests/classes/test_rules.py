"""Typed rules against known dimensions, and their reading, report and plot."""

import math
import re
from fractions import Fraction
from pathlib import Path

import pytest

from colt_calc import InputError
from colt_calc.arithmetic.certify import whole
from colt_calc.arithmetic.grammar import parse
from colt_calc.classes.rules import analyse_rule, smt
from colt_calc.classes.rules.analysis import proved
from colt_calc.classes.rules.evaluation import Witness, is_shattered
from colt_calc.classes.rules.plot import write_rule_plot
from colt_calc.classes.rules.reading import read_rule
from colt_calc.classes.rules.report import rule_report

LINES = Path(__file__).with_name("rules.tsv").read_text(encoding="utf-8").splitlines()[2:]
KNOWN = [line.split("\t") for line in LINES]


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: row[0])
def test_known_classes(row):
    _, rule, inputs, where, low, high = row
    result = analyse_rule(rule, inputs, where)
    assert int(low) <= result.d_at_least <= float(high)
    assert result.d is None if high == "inf" else int(low) <= result.d <= int(high)
    assert result.d_exact or low != high
    data = rule_report(result).data
    assert len({tuple(entry["labels"]) for entry in data["labellings"]}) == 2**result.d_at_least
    if "sin" in rule:
        return
    # Python's own fractions check the witness a second time.
    code = compile(rule.replace("^", "**"), "rule", "eval")
    for entry in data["labellings"]:
        points = [dict(zip(data["inputs"], point, strict=True)) for point in data["shattered"]]
        assert [eval(code, entry["parameters"] | point) for point in points] == entry["labels"]


def test_the_theorems_alone_settle_most():
    bounds = [(proved(read_rule(*row[1:4]))[0], int(row[4])) for row in KNOWN]
    assert sum(bound is not None and bound.d == low for bound, low in bounds) >= 34


@pytest.mark.parametrize(
    ("rule", "inputs", "where", "d"),
    [
        ("|x - a| < 1", None, None, 2),
        ("(x-a)² ≤ r", None, None, 2),
        ("not (x < a || x > b)", None, None, 2),
        ("x>a and(x<b)", None, None, 2),
        ("x != a", None, None, 1),
        ("x > 3", None, None, 0),
        ("s*x > t", None, "s = 1 or s = -1", 2),
        ("sqrt((x-cx)^2+(y-cy)^2) <= r", None, None, 3),
        ("(x-a)^2+(y-b)^2 <= r^2 && r > 0", None, None, 3),
        ("w1*x1 + w2*x_2 + b > 0", "x1,x2", None, 3),
        ("sign(w1*x + w2*y + b) = 1", None, None, 3),
        ("1/(1+exp(-(a*x+b*y+c))) > 0.5", None, None, 3),
        ("max(|x-a|/p, |y-b|/q) <= 1", None, "p>0 and q>0", 4),
        ("-r<=x<=r & -r<=y<=r", None, None, 1),
    ],
)
def test_other_spellings(rule, inputs, where, d):
    result = analyse_rule(rule, inputs, where)
    assert (result.d_at_least, result.d, result.break_point) == (d, d, d + 1)


def test_the_report_says_when_z3_is_used_or_would_help(monkeypatch):
    assert "z3" in rule_report(analyse_rule("x == a or x == b")).data["d_reason"]
    monkeypatch.setattr(smt, "is_installed", lambda: False)
    monkeypatch.setattr("colt_calc.classes.rules.analysis._THOROUGH", 0)
    report = rule_report(analyse_rule("x == a or x == b"))
    assert (report.data["d_exact"], report.data["break_point"]) == (False, None)
    assert "z3-solver" in report.notes[0] and "between 2 and 4" in report.warnings[0]


@pytest.mark.parametrize(
    ("rule", "where", "words"),
    [
        ("", None, "empty"),
        ("f(x) > a", None, "no function f"),
        ("w^T x + b > 0", None, "no vectors"),
        ("x in [a, b", None, "] or ) is missing"),
        ("a*x^2 + bx > c", None, "b*x"),
        ("s(x - a) > 0", None, "s*(x - a)"),
        ("x + a", None, "comparison"),
        ("x > a and", None, "ends too early"),
        ("|x - a < 1", None, "ends too early"),
        ("x and y > a", None, "whole comparisons"),
        ("(x > a) + 1 > 0", None, "used as a number"),
        ("u > a", None, "--inputs"),
        ("__import__('os')", None, "does not belong"),
        ("x > a", "b > 0", "uses b"),
        ("x > a", "x > a", "ties an input"),
        ("(" * 99 + "x > a" + ")" * 99, None, "nested"),
    ],
)
def test_a_malformed_rule_gets_its_cause(rule, where, words):
    with pytest.raises(InputError, match=re.escape(words)):
        analyse_rule(rule, None, where)


@pytest.mark.parametrize(
    ("rule", "where", "values", "valid"),
    [
        ("x > a", None, (1, 0), True),
        ("x >= a", None, (1, 0), False),
        ("x > a", "a > 0", (1, 0), False),
        ("x/a > 0", None, (0, 1), False),
        ("sin(pi*x) > a", None, (0, -1), False),
    ],
)
def test_a_witness_is_checked_at_ties_and_poles(rule, where, values, valid):
    witness = Witness(((Fraction(1),),), tuple((Fraction(value),) for value in values))
    assert is_shattered(read_rule(rule, None, where), witness) is valid


def test_plots(tmp_path):
    for name, rule in (("line", "a <= x <= b"), ("plane", "x^2 + y^2 <= r")):
        write_rule_plot(analyse_rule(rule), tmp_path / f"{name}.svg")
        assert "<image" in (tmp_path / f"{name}.svg").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="one or two inputs"):
        write_rule_plot(analyse_rule("x + y + z > a"), tmp_path / "space.svg")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10^6*sin(2)", 1e6 * math.sin(2)),
        ("10^6*cos(2)", 1e6 * math.cos(2)),
        ("10^6*tan(2)", 1e6 * math.tan(2)),
        ("abs(1 - 10*pi)", 10 * math.pi - 1),
        ("3*abs(-1/3)", 1),
        ("sign(3 - pi) + 5*sign(1/3 - 1/3)", -1),
    ],
)
def test_the_functions_that_rules_use_work_in_formulas(text, value):
    assert whole(parse(text), "floor") == (math.floor(value),) * 2
