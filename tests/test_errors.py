"""An error's cause and fix are data, and are never cut out of its message."""

import ast
import pickle
from pathlib import Path

import pytest

import colt_calc
from colt_calc import errors


def test_a_full_stop_in_the_users_text_stays_in_the_cause(tmp_path):
    path = tmp_path / "Week 3. Answers.csv"
    with pytest.raises(colt_calc.InputError) as caught:
        colt_calc.batch(path, bound="vc")
    assert str(path) in caught.value.cause
    assert caught.value.fix == "Check the path"


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (errors.InputError("No x", "Give one"), "No x. Give one."),
        (errors.InputError("No x", "Did you mean y?"), "No x. Did you mean y?"),
        (errors.InputError("No x", ""), "No x."),
        (errors.InputError("No x", "Write", command="colt list"), "No x. Write: colt list"),
    ],
)
def test_the_message_joins_the_two(error, message):
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.cause, copy.fix) == (message, error.cause, error.fix)


def test_a_books_name_for_the_sample_size_is_not_taken_for_mistakes():
    with pytest.raises(colt_calc.InputError, match=r"Did you mean m\?"):
        colt_calc.bound("mistakes-to-pac", N=100)


def test_colt_always_gives_both():
    kinds = {name for name in vars(errors) if name.endswith("Error")}
    lone = [
        f"{path.name}:{node.lineno}"
        for path in Path(colt_calc.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in kinds
        if len(node.args) < 2 and not any(isinstance(given, ast.Starred) for given in node.args)
    ]
    assert lone == []
