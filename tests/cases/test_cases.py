"""Commands whose right answers come from books, homework keys and exact computation.

Each row of a .tsv file here holds the arguments of `colt`, run in a pipe in files/, and what is
expected: the exact output, one of the words of `CHECKS` with its arguments, or `A or B`.
Reals were recomputed to 12 digits.
"""

import csv
import json
import operator
import re
from decimal import Decimal
from pathlib import Path

import pytest

HERE = Path(__file__).parent
NEAR = Decimal("0.00001")
RELATIONS = {
    "=": operator.eq,
    "<=": operator.le,
    ">=": operator.ge,
    "~": lambda found, wanted: abs(found - wanted) <= abs(wanted) / 100,
}


def cases(path):
    return [line.split("\t")[:2] for line in path.read_text(encoding="utf-8").splitlines()]


def within(run, low, high):
    return run.code == 0 and Decimal(low) <= Decimal(run.out) <= Decimal(high)


def fails(run, *codes):
    return run.code in codes and run.err.count("error: ") == 1


def exits(run, code):
    if code == "1":
        return run.code == 1
    return fails(run, int(code)) and run.out == "" and run.err.count("\n") == 1


def has(run, *claims):
    for claim in claims if run.out else ():
        key, relation, text = re.fullmatch(r"(\w+)(<=|>=|=|~)(.*)", claim).groups()
        if key == "diagnoses":
            if text not in [diagnosis["id"] for diagnosis in run.json[key]]:
                return False
        elif not RELATIONS[relation](run.json[key], json.loads(text)):
            return False
    return bool(run.out)


def by_student(run):
    return sorted(csv.DictReader(run.out.splitlines()), key=lambda row: row["student"])


CHECKS = {
    "lines": lambda run, *lines: run.code == 0 and run.out.splitlines() == list(lines),
    "up": lambda run, x: within(run, x, Decimal(x) * (1 + NEAR)),
    "down": lambda run, x: within(run, Decimal(x) * (1 - NEAR), x),
    "between": within,
    "exit": exits,
    "refused": lambda run: fails(run, 2, 3),
    "right": lambda run: run.code == 0,
    "not-right": lambda run: run.code == 1 or fails(run, 2),
    "not-wrong": lambda run: run.code == 0 or fails(run, 2),
    "totals": lambda run, *totals: totals == tuple(row["total"] for row in by_student(run)),
    "says": lambda run, word: word in run.err,
    "json": has,
}


@pytest.mark.parametrize(
    ("arguments", "expected"), [case for path in sorted(HERE.glob("*.tsv")) for case in cases(path)]
)
def test_case(colt, monkeypatch, arguments, expected):
    monkeypatch.chdir(HERE / "files")
    run = colt(arguments + " --format json" * expected.startswith("json"))
    alternatives = [alternative.split() for alternative in expected.split(" or ")]
    assert any(
        CHECKS[word](run, *rest) if word in CHECKS else CHECKS["lines"](run, word)
        for word, *rest in alternatives
    ), run
