"""No table loses part of an answer. The JSON of one question says what the whole answer is."""

import csv
import io
import json
import re
from decimal import Decimal

import pandas as pd
import pytest
from openpyxl import load_workbook
from scipy.stats import beta, binom

import colt_calc
from colt_calc.registry.loading import load

ENTRIES = load().entries.values()
REPORTING = [entry for entry in ENTRIES if entry.reports or entry.best or entry.companions]
INTERVAL = "batch --bound holdout-interval"


def flags(inputs):
    return [f"--{name}={value}" for name, value in inputs.items()]


def rows(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


def reports_in(row):
    found = {k: v for k, v in row.items() if k.startswith("report_") and v not in ("", None)}
    return {k.removeprefix("report_"): Decimal(str(v)) for k, v in found.items()}


def whole(colt, line):
    run = colt([*line, "--format", "json"])
    return None if run.code else json.loads(run.out, parse_float=Decimal)


def table_of(inputs, count):
    text = io.StringIO()
    csv.writer(text).writerows([inputs, *[inputs.values()] * count])
    return text.getvalue()


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_csv_has_every_report(colt, entry):
    line = ["bound", entry.id, *flags(entry.example.inputs)]
    [row] = rows(colt([*line, "--format", "csv"]).out)
    assert reports_in(row) == whole(colt, line)["reports"]


@pytest.mark.parametrize("entry", REPORTING, ids=lambda entry: entry.id)
def test_every_table_has_every_report(colt, entry, tmp_path):
    inputs = entry.example.inputs
    expected = whole(colt, ["bound", entry.id, *flags(inputs)])["reports"]
    batch, table = ["batch", "--bound", entry.id], table_of(inputs, 5)
    over = next(name for name, text in inputs.items() if re.fullmatch("[0-9.]+", text))
    rest = {name: text for name, text in inputs.items() if name != over}
    span = ["--over", over, "--from", inputs[over], "--to", inputs[over], "--points", "1"]
    sweep = ["sweep", entry.id, *span, *flags(rest)]
    for name in ("a.tsv", "a.xlsx"):
        colt([*batch, "-o", tmp_path / name], table)
    header, *_, last = load_workbook(tmp_path / "a.xlsx").active.values
    for row in (
        rows(first := colt(batch, table).out)[-1],
        rows((tmp_path / "a.tsv").read_text(), "\t")[-1],
        dict(zip(header, last, strict=True)),
        rows(colt(sweep).out)[0],
        colt_calc.batch([inputs] * 5, bound=entry.id)[-1],
        colt_calc.sweep(entry.id, over=over, from_=inputs[over], to=inputs[over], **rest)[0],
    ):
        assert reports_in(row) == expected
    assert colt(batch, first).out == first
    for line in (batch, sweep):
        for format in ("markdown", "latex", "pretty"):
            text = colt([*line, "--format", format], table_of(inputs, 1)).out.replace("\\_", "_")
            numbers = set(map(Decimal, re.findall(r"\d+(?:\.\d+)?(?:e-?\d+)?", text)))
            assert all(f"report_{name}" in text for name in expected)
            assert set(expected.values()) <= numbers
    [mixed] = rows(colt("batch", table_of({"bound": entry.id, **inputs}, 1)).out)
    pairs = (pair.split("=") for pair in mixed["reports"].split("; ") if pair)
    assert {name: Decimal(text) for name, text in pairs} == expected


@pytest.mark.parametrize("entry", REPORTING, ids=lambda entry: entry.id)
def test_an_inversion_keeps_its_reports(colt, entry):
    known = {**entry.example.inputs, entry.gives: entry.example.answer}
    solved = [name for name in ("eps", "delta", "m") if name in entry.parameters]
    asked = [word for name in solved for word in (name, entry.parameters[name].complement) if word]
    checked = 0
    for target in asked or [entry.gives]:
        inputs = {n: x for n, x in known.items() if target not in entry.parameters[n].spellings}
        line = ["invert", entry.id, "--for", target, *flags(inputs)]
        if answer := whole(colt, line):
            [row] = rows(colt(["batch", "--bound", *line[1:4]], table_of(inputs, 1)).out)
            assert reports_in(row) == answer["reports"]
            checked += 1
    assert checked


def test_the_lower_end_and_the_pass_mark(colt):
    [row] = rows(colt(INTERVAL, "m,k\n1000,170\n").out)
    assert list(row) == ["m", "k", "value", "error", "caveat", "report_low"]
    assert float(row["report_low"]) == pytest.approx(beta.ppf(0.025, 170, 831), rel=1e-5)
    [row] = rows(colt("bound holdout-plan --expected-error .05 --eps .1 --format csv").out)
    m, k = int(row["value"]), int(row["report_k"])
    assert binom.cdf(k, m, 0.1) <= 0.05 < binom.cdf(k + 1, m, 0.1)


def test_reports_by_whole_columns(colt):
    sizes = [(n, t) for n in range(1, 40) for t in range(1, 40)]
    table = "n,t\n" + "".join(f"{n},{t}\n" for n, t in sizes) + "2^3,5\n0,0\n"
    [id] = [entry.id for entry in ENTRIES if "equivalence" in entry.reports]
    found = [row["report_equivalence"] for row in rows(colt(f"batch --bound {id}", table).out)]
    assert found == [*(str(t + 1) for _, t in sizes), "6", ""]


def test_a_rerun_drops_old_reports_and_keeps_the_users_columns(colt):
    first = colt(INTERVAL, "m,k,report_low,reports\n100,5,mine,2\n").out
    assert first.startswith("m,k,input_report_low,reports,value,error,caveat,report_low\n")
    header, row = first.splitlines()
    again = colt("batch --bound holdout-exact", f"{header},report_date\n{row},May\n").out
    assert again.startswith("m,k,input_report_low,reports,report_date,value,error,caveat\n")


def test_a_sweep_says_whose_each_report_is(colt):
    out = colt("sweep holdout-exact holdout-interval --over k --from 1 --to 2 --m 100").out
    assert out.startswith("k,holdout-exact,holdout-interval,error,report_low_holdout-interval\n")


@pytest.mark.parametrize("drop", [True, False])
@pytest.mark.parametrize("index", ["delta", ["H", "delta"]])
def test_a_named_index_is_a_column(index, drop):
    frame = pd.DataFrame({"H": [973, 973], "delta": [0.05, 0.01]}).set_index(index, drop=drop)
    found = colt_calc.batch(frame, bound="finite", eps=0.1)
    assert found.values == [99, 115] and found[1]["delta"] == 0.01
