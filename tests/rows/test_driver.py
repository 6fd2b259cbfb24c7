"""One road for rows: whatever the command and the format, a row says what one question says."""

import json
import random
import shlex
from decimal import Decimal

import pytest

from colt_calc.render.machine import Each, json_objects, json_text, numerals

SPELLINGS = [
    "0.10",
    ".25",
    "0.000001",
    "0.00001",
    "1e-2",
    "2.5E-3",
    "5%",
    "0.5",
    "0.75",
    "1/8",
    "7",
]
TABLES = {
    "vc": {"d": ["3", "007", "500"], "eps": SPELLINGS},
    "finite": {"H": ["973", "2"], "eps": ["0.1", "0.3"], "confidence": ["0.95", "0.990", "0.2"]},
    "finite --for delta": {"H": ["973"], "eps": ["0.1", "0.2"], "m": ["1", "99", "500"]},
    "finite --for accuracy": {"H": ["973", "50"], "m": ["1", "5", "99", "500"]},
    "vc --for eps": {"d": ["1", "30"], "m": ["1", "200", "9000", "123456"]},
    "doubling": {"eps": ["0.1", "0.013", "0.4"], "delta": ["0.05", "0.001"]},
    "holdout-exact": {"m": ["25", "100", "4000"], "k": ["0", "5", "25", "26"]},
    "lower-order": {"d": ["1", "9"], "eps": ["0.1", "0.2"]},
}


def objects(run):
    return [json.loads(line, parse_float=Decimal) for line in run.out.splitlines()]


def same_answer(row, single):
    raws = row.pop("raw"), single.pop("raw")
    assert raws[0] == raws[1] or abs(raws[0] - raws[1]) <= abs(raws[1]) * Decimal("1e-11")
    assert {key: row[key] for key in single} == single


@pytest.mark.parametrize("question", TABLES)
def test_a_row_of_json_is_the_single_answer(colt, question):
    draw, columns = random.Random(0), TABLES[question]
    rows = [{name: draw.choice(cells) for name, cells in columns.items()} for _ in range(24)]
    table = "\n".join(
        [
            ",".join(["tag", *columns]),
            *(",".join([f'é{i}"', *r.values()]) for i, r in enumerate(rows)),
        ]
    )
    found = objects(colt(f"batch --bound {question} --format json", table))
    values = colt(f"batch --bound {question} --format value", table).out.splitlines()
    for place, (given, row, value) in enumerate(zip(rows, found, values, strict=True)):
        assert (row["tag"], row["line"]) == (f'é{place}"', place + 2)
        flags = shlex.join(word for name, text in given.items() for word in (f"--{name}", text))
        command = "invert" if "--for" in question else "bound"
        single = colt(f"{command} {question} {flags} --format json")
        if single.code:
            assert (value, row["value"]) == ("", None) and single.err[7:-1] in row["error"]
        else:
            assert Decimal(value) == row["value"]
            same_answer(row, *objects(single))


def test_a_long_sweep_is_the_single_answers(colt):
    line = "sweep vc holdout --over m --from 1 --to 9000 --points 40 --d 3 --for eps --format json"
    rows = objects(colt(line))
    assert [row["bound"] for row in rows] == ["vc", "holdout"] * 40
    for row in rows:
        own = "--d 3" if row["bound"] == "vc" else ""
        single = colt(
            f"invert {row['bound']} --for eps --m {row['inputs']['m']} {own} --format json"
        )
        same_answer(row, *objects(single))


@pytest.mark.parametrize("command", ["batch", "grade"])
def test_every_table_command_says_the_same_of_a_table(colt, command):
    line = f"{command} --bound finite --eps 0.1"
    assert "starts with 'Total'" in colt(line, "name,H,answer\na,973,99\nTotal,973,99\n").err
    late = '{"H": 973, "answer": 99}\n' * 4000 + '{"H": 973, "answer": 99, "late": 1}\n'
    assert "before 'late' appeared" in colt(line, late).err
    run = colt(f"{line} --format json", late)
    assert objects(run)[-1]["late"] == 1 and "appeared" not in run.err


def test_a_sweep_does_not_flood_standard_error(colt):
    run = colt("sweep sauer --over m --from 1 --to 20 --d 30")
    assert run.err.count("error: At m") == 3 and "17 more values" in run.err
    assert run.out.count("needs m >= d") == 20


def test_objects_by_column_are_those_written_one_by_one():
    texts = ["0.10", "00.5", "1e-6", "0.000001", "12", "1.50E2", "0", "0.0", ".5", "1e30"]
    shape = {'k"%s': numerals(texts), "in": {"x": Each(["1"] * 10), "y": [None]}, "z": {}}
    wanted = [{'k"%s': Decimal(text), "in": {"x": 1, "y": [None]}, "z": {}} for text in texts]
    assert [json.loads(text, parse_float=Decimal) for text in json_objects(shape, 10)] == wanted
    assert json_objects(shape, 10)[0] == json_text(wanted[0] | {'k"%s': Decimal("0.1")})
