"""What the manual promises a program: each row of promises.tsv is what a release gave.

Add rows for a new release. Change one only with a line under "Breaks" in CHANGELOG.md.
"""

import csv
import dataclasses
import inspect
import io
import json
import re
from pathlib import Path

import pytest

import colt_calc

HERE = Path(__file__).parent
PUBLIC = {name: getattr(colt_calc, name) for name in colt_calc.__all__}
_, *LINES = (HERE / "promises.tsv").read_text(encoding="utf-8").splitlines()
ROWS = [line.split("\t") for line in LINES if not line.startswith("#")]
ENDINGS = {"value": "", "keys": " --format json", "columns": " --format csv", "flags": " --help"}


def keys_of(data, prefix=""):
    for item in data if isinstance(data, list) else [data]:
        for key, value in item.items() if isinstance(item, dict) else ():
            yield prefix + key
            yield from keys_of(value, f"{prefix}{key}.")


@pytest.mark.parametrize(("line", "code", "kind", "promise"), [r for r in ROWS if r[2] in ENDINGS])
def test_the_command_line(colt, monkeypatch, line, code, kind, promise):
    monkeypatch.chdir(HERE)
    monkeypatch.setenv("COLUMNS", "200")
    run, words = colt(line + ENDINGS[kind]), promise.split()
    assert run.code == int(code)
    if kind == "value":
        assert run.out.split() == words
    elif kind == "keys":
        assert set(words) <= set(keys_of(list(map(json.loads, run.out.splitlines()))))
    elif kind == "columns":
        assert next(csv.reader(io.StringIO(run.out)))[: len(words)] == words
    else:
        assert set(words) <= set(re.findall(r"-[\w-]+", run.out))


@pytest.mark.parametrize(("text", "_", "kind", "promise"), [r for r in ROWS if r[2] not in ENDINGS])
def test_python(text, _, kind, promise):
    found = eval(text, dict(PUBLIC))
    if kind == "result":
        assert repr(found) == promise
    elif kind == "fields":
        assert set(promise.split()) <= {field.name for field in dataclasses.fields(found)}
    else:
        arguments = inspect.signature(found).parameters.values()
        shown = {a.name + ("" if a.default is a.empty else f"={a.default!r}") for a in arguments}
        assert set(promise.split()) <= shown
