"""Tables of examples as people write them, and traces in each format."""

import csv
import io
import json

import pytest

from colt_calc.errors import LimitError
from colt_calc.tables.columns import Limit, read_columns

SKY = "sky,wind,go\nsun,low,yes\nsun,high,yes\nrain,low,no\n"


def traced(colt, line, text):
    run = colt(f"trace {line} --format json", text)
    assert run.code == 0, run.err
    return json.loads(run.out)


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        *(
            ("", SKY.replace("yes", yes).replace("no", no))
            for yes, no in map(str.split, ["+ -", "TRUE FALSE", "1 0", "1 -1", "Yes no"])
        ),
        ("--positive swim", SKY.replace("yes", "swim").replace("no", "stay")),
        ("--positive swim", SKY.replace("yes", "swim").replace("no", "stay").partition("\n")[2]),
        ("--label GO", "go,sky,wind\nyes,sun,low\nyes,sun,high\nno,rain,low\n"),
        ("", "My table\n\n" + SKY.replace(",", ";")),
        ("", SKY.partition("\n")[2]),
        ("", SKY + SKY),
        ("", "|sky|wind|go|\n|---|---|---|\n|sun|low|+|\n|sun|high|+|\n|rain|low|-|\n"),
        ("", '{"s": "sun", "w": 1, "y": true}\n{"s": "sun", "w": 2, "y": true}\n'),
        *(
            ("", f"{name},sky,wind,go\n1,sun,low,yes\n2,sun,high,yes\n3,rain,low,no\n")
            for name in ("Example", "Day", "id", "#", "", "Patient ID")
        ),
        ("", "D1,sun,low,yes\nD2,sun,high,yes\nD3,rain,low,no\n"),
    ],
)
def test_ways_to_write_one_table(colt, flags, text):
    assert traced(colt, f"find-s {flags}", text)["hypothesis"] == ["sun", "?"]


def test_a_column_that_may_number_the_examples_is_never_passed_in_silence(colt):
    text = "Day,t,y\n1,1,+\n2,2,+\n3,3,-\n"
    assert "'Day' names the examples" in traced(colt, "perceptron", text)["notes"][0]
    assert traced(colt, "perceptron --attributes Day", text)["attributes"] == ["Day"]
    assert "may only name" in traced(colt, "perceptron", text.replace("Day", "q"))["warnings"][0]
    assert traced(colt, "find-s", "Day,y\nMon,+\nMon,+\nTue,-\n")["hypothesis"] == ["Mon"]


def test_numbers_are_exact(colt):
    found = traced(colt, "perceptron", "a;b;c;y\n0,1;−1/3;1e2;-\n")
    assert found["exact"]["weights"] == ["-1/10", "1/3", "-100"]


@pytest.mark.parametrize(
    "text", ["0110 1\n1100 0\n", "# two lines\n0110 1 # a, b\n1100 0\n", "01 10 1\n11 00 0\n"]
)
def test_winnow_reads_packed_bits(colt, tmp_path, text):
    (tmp_path / "bits").write_text(text)
    found = json.loads(colt(["trace", "winnow", tmp_path / "bits", "--format", "json"]).out)
    assert (found["weights"], found["mistakes"]) == ([0.5, 1, 2, 1], 2)


@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        ("find-s", SKY + "sun,low\n", "Line 5, column 'go': there is no value"),
        ("find-s", SKY + "sun,low,no,x\n", "Line 5 has 4 values"),
        ("find-s", SKY + "?,low,no\n", "marks a missing value"),
        ("find-s", SKY + "sun,low,maybe\n", "'maybe' is a third label"),
        ("find-s", "a,y\n1,0\n2,-1\n", "cannot tell which is positive"),
        ("find-s", "a,y\n1,cat\n2,dog\n", "--positive"),
        ("find-s", "a,a,y\n1,2,+\n", "2 columns are called 'a'"),
        ("find-s", "sky,go\n", "has no examples"),
        ("find-s --no-header", "sun,low\nsun,high,yes\nrain,low,no\n", "Line 1 has 2 values"),
        ("find-s --positive ja", SKY, "No example has the label 'ja'"),
        ("find-s --label goo", SKY, "Did you mean go?"),
        ("find-s --beta 0.5", SKY, "--beta is for weighted-majority"),
        ("finds", SKY, "Did you mean find-s?"),
        ("perceptron", SKY, "'sun' is not a number"),
        ("perceptron", "a;y\n-1,500;+\n", "could mean"),
        ("perceptron --passes 99999", "a,y\n1,+\n1,-\n", "Give --passes 5000 or fewer"),
        ("adaboost", "a,y\n1,+\n2.5,-\n3o,+\n", "'3o' is not a number"),
        ("winnow", "0110 1\n110 0\n", "there are 3 bits"),
        ("halving", SKY, "'sun' is not a bit"),
        ("weighted-majority --beta 1", "a,y\n1,1\n", "beta"),
        pytest.param("find-s", "a,y\n" + "b,+\n" * 1001, "Keep it to 1000 rows", id="long"),
    ],
)
def test_refusals(colt, line, text, message):
    run = colt(f"trace {line}", text)
    assert (run.code, run.out) == (2, "") and message in run.err


def test_the_limit_is_the_callers():
    columns = {"a": [1, 2, 3], "y": [0, 1, 1]}
    assert len(read_columns(columns, Limit(rows=3, cells=6)).columns) == 2
    with pytest.raises(LimitError):
        read_columns(columns, Limit(rows=3, cells=5))


def test_predictions_are_read_as_the_labels_are(colt):
    for text, flag in (("a,b,y\nup,down,up\ndown,down,down\n", "up"), ("a,b,y\nno,yes,0\n", "0")):
        assert traced(colt, f"halving --positive {flag}", text)["weights"] == [1, 0]


@pytest.mark.parametrize("learner", ["find-s", "candidate-elimination", "adaboost"])
def test_users_text_stays_text(colt, learner):
    text = "=a_1,\\input{x},y\n=1+1,*b*|<i>,yes\n@c,50%,no\n"
    latex, markdown, rows = (
        colt(f"trace {learner} --format {name}", text).out for name in ("latex", "markdown", "csv")
    )
    assert r"a\_1" in latex and r"\input{x}" not in latex and "50%" not in latex
    assert "Result" in markdown and "*b*" not in markdown and "<i>" not in markdown
    cells = [cell for row in csv.reader(io.StringIO(rows)) for cell in row]
    assert cells and not any(cell.startswith(("=", "@")) for cell in cells)


@pytest.mark.parametrize("spelling", ["Sun", "sun.", "**sun**", "<b>sun</b>", "ｓｕｎ", "s un"])
def test_two_spellings_of_a_value_get_a_warning(colt, spelling):
    found = traced(colt, "find-s", SKY.replace("sun", spelling, 1))
    assert "count as two values" in found["warnings"][0]
