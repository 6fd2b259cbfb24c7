"""The shortcut and Typer read a command line alike, and print the same."""

import inspect
import shlex
from pathlib import Path

import pytest

import colt_calc
from colt_calc.cli import printing, shortcut
from colt_calc.cli.commands import COMMANDS, declared
from colt_calc.commands import FORMATS, Group
from colt_calc.registry.loading import load

VC = "bound vc --d 3 --eps 0.1"
ROWS = "name,H,eps\nfirst,973,0.1\nsecond,8,2\n"
ORDINARY = [
    *(f"{VC} --format {name}" for name in FORMATS),
    *(f"invert vc --steps --m=2000 --format={name} --d 3" for name in FORMATS),
    VC,
    "bound blumer -q --eps=0.1 --d=3",
    "bound finite --steps --confidence 95% --hypotheses 973 --accuracy 0.9",
    "bound finite --class k-cnf:n=10,k=2 --eps 0.1 --format pretty",
    "bound finite --hypotheses 0 --eps 7",
    "bound finite --eps 0.1 --accuracy 0.9 --H 9",
    "bound vc --d -3 --eps 0.1",
    "bound vc --d 3",
    "bound lower --vc-dim=1 --epsilon 0.4",
    "bound lower --force --d 3 --eps 0.4 --format json",
    "invert finite --digits 12 --quiet --for confidence --H 973 --m 100 --eps 0.1",
    "invert finite --H 973 --m 100 --digits 0",
    "invert finite --symbolic --for eps",
    "invert finite --symbolic --H 973",
    "invert finite --symbolic --H 973 --m 100 --format json",
    *(f"compare --H 973 --eps 0.1 --format {name}" for name in FORMATS),
    "compare --all --confidence=99% --epsilon 0.2 --class conjunctions:n=4 -q",
    "compare --H 50 --m 900 --digits 3 --setting agnostic --guarantee one-sided",
    "compare --hypotheses 0 --eps 0.1",
    "compare --H 9 --eps 0.1 --setting absent",
    "compare",
    "batch --bound finite",
    "sweep finite agnostic --H 9 --over eps --from 0.1 --to 0.5 --points 3 --log",
    "check finite --hypotheses 973 --eps 0.1 --answer 143 --min-digits 2",
    "grade --bound finite",
    "class boxes:n=2 --m 5",
    "list sauer --all",
    "show vc",
    "eval 2^10 --digits 3",
    "simulate find-s --trials 5 --epsilon 0.2 --format value",
    "trace perceptron --label name --passes 2 --header",
    "batch - --format=json --digits 3 --force --confidence 0.9 --bound=finite -q",
    "batch --delta 0.01 --format markdown",
    "batch --bound finite --for delta --m 100 --format value",
    "batch --bound absent",
    "batch --encoding cp1250 --bound finite",
    "batch --encoding=absent --bound finite",
]
UNUSUAL = [
    "bound",
    "bound --help",
    "bound vcc --d 3",
    "bound --d 3 --eps 0.1",
    "bound --class vc finite --eps 0.1",
    "bound finite --H 9 --hypotheses 8 --eps 0.1",
    *(
        f"{VC} {tail}"
        for tail in (
            "-h", "--help", "--help 3", "--d 3", "--d 4", "--delta", "--delta=", "--delta --force",
            "--dleta 0.1", "extra", "--", "-q -q", "-qq", "-o x", "--force=1",
            "--for m", "--digits x", "--digits -1", "--digits ３", "--format JSON", "--format xml",
        )
    ),
    *(f"compare --d 3 --eps 0.1 {tail}" for tail in ("vc", "--all=1", "--force")),
    "batch one.csv two.csv",
    "batch --steps",
    "sweep finite --over eps",
    "trace perceptron --bias",
    "eval x --x 2",
]  # fmt: skip


def both(colt, monkeypatch, line):
    """Return what the shortcut and Typer each make of a line."""
    with monkeypatch.context() as patch:
        patch.setattr("colt_calc.cli.app.run", lambda *_: pytest.fail("left to Typer"))
        short = colt(line, ROWS)
    with monkeypatch.context() as patch:
        patch.setattr(shortcut, "run", lambda *_: None)
        return short, colt(line, ROWS)


@pytest.mark.parametrize("on_terminal", [False, True])
@pytest.mark.parametrize("line", ORDINARY)
def test_both_routes_print_the_same(colt, monkeypatch, line, on_terminal):
    monkeypatch.setattr(printing, "on_terminal", lambda: on_terminal)
    short, long = both(colt, monkeypatch, line)
    assert short == long and (short.out or short.err)


@pytest.mark.parametrize("id", load().entries)
def test_both_routes_give_each_example_alike(colt, monkeypatch, id):
    line = load().entries[id].example_command.removeprefix("colt ") + " --format json"
    short, long = both(colt, monkeypatch, line)
    assert short == long and short.code == 0


def test_advice_keeps_the_users_spelling(colt, monkeypatch):
    for run in both(colt, monkeypatch, "bound lower --vc-dim 1 --epsilon 0.4 --format json"):
        assert "--vc-dim 2 --epsilon 0.125" in run.err


@pytest.mark.parametrize("line", UNUSUAL)
def test_anything_unusual_is_left_to_typer(capsys, line):
    assert shortcut.run(shlex.split(line), []) is None
    assert capsys.readouterr() == ("", "")


def test_a_parameter_that_shadows_a_flag_is_left_to_typer(colt, tmp_path):
    path = Path(tmp_path, "course.yaml")
    path.write_text(
        "version: 1\nbounds:\n  mine:\n    title: Mine\n    formula: encoding/eps\n"
        "    parameters: {encoding: {meaning: a length}}\n    source: Notes\n"
        "    guarantee: Enough.\n    example: {encoding: 3, eps: 0.1, answer: 30}\n"
    )
    line = ["batch", "--bound", "mine", "--encoding", "4", "--format", "value"]
    assert shortcut.run(line, [str(path)]) is None
    assert colt([*line, "--registry", path], "eps\n0.1\n").out == "40\n"


def every_command():
    for name in COMMANDS:
        record = declared(name, load())
        is_group = isinstance(record, Group)
        for command in map(record.command, record.summaries()) if is_group else [record]:
            yield name, command


def test_no_built_in_parameter_shadows_a_flag():
    for name, command in every_command():
        options = command.parameters() if command.parameters else ()
        taken = {spelling for option in options for spelling in option.parameter.spellings}
        assert taken.isdisjoint(option.name for option in command.options), name


def test_python_takes_every_option_that_is_not_about_printing():
    printed = {"format", "quiet", "plot", "output", "steps", "symbolic", "all", "words"}
    for name, command in every_command():
        name = {"class": "describe_class", "eval": "evaluate"}.get(name, name)
        if name not in colt_calc.__all__:
            continue
        signature = inspect.signature(getattr(colt_calc, name)).parameters
        options = [option for option in command.options if not option.is_argument]
        options += command.parameters() if name == "trace" else ()
        for option in options:
            spelled = {option.key, option.name, f"{option.name}_"}
            assert option.name in printed or spelled & signature.keys(), (name, option.name)
