"""Nothing that colt gains can stop or change a file in format 1."""

import hashlib
import json
import shlex
from pathlib import Path

import pytest
import yaml

from colt_calc import load_registry
from colt_calc.arithmetic import grammar, tree
from colt_calc.arithmetic.functions import Function
from colt_calc.cli.typer_commands import typer_command
from colt_calc.commands import QUIET, Command, Option, registry_options
from colt_calc.registry import format1, loading

HERE = Path(__file__).parent
LATER = HERE / "later-names.yaml"
ERRATA = """
    occam-size winnow-demotion greedy-factor greedy-chain sauer-range fixed-combination
    doubling-rounds agnostic-excess algorithm-slips
"""
BERNSTEIN = "bernstein --variance 2.5 --encoding 6 --eps 0.1"
ANSWERS = [
    (f"bound {BERNSTEIN}", "251"),  # (6 + 4)*2.5/0.1 + 0 + 0.5
    ("bound bennett --variance 2.5 --min-digits 6 --attempt 2 --eps 0.1 --digits 6", "201"),
    ("invert bernstein --for encoding --m 251 --variance 2.5 --eps 0.1", "6"),
    ("bound waves --label 4", "33"),  # 2*(4 + 1)*3 + 1 + 2
    ("bound waves --label 4 --sin x^2 --variants 5 --N 7 --digits 6", "108"),  # 2*16*3 + 5 + 7
    ("invert waves --for label --m 38", "4"),  # 5 would need 39
    ("bound summed --d 1 --eps 0.1", "200"),  # (4*5/2)*2/0.1
    ("bound halving --class circles:power=5", "5"),
    ("compare --d 1 --eps 0.1 --guarantee true-error --format value", "200"),
]


def forget_formulas():
    grammar._parsed.cache_clear()
    loading._compiled.cache_clear()


def newer_file():
    """Today's built-in file, grown by everything that the course's file has a name for."""
    spec = yaml.load(Path(loading._built_in_path()).read_bytes(), yaml.BaseLoader)
    own = {
        "variance": {"domain": "(0, 0.25]", "default": "0.25", "aliases": ["rule"]},
        "power": {"type": "integer", "domain": "[9, inf)"},
        "n": {"aliases": ["N", "error"]},
    }
    spec["references"]["maurer09"] = "A newer citation"
    spec["guarantees"]["true-error"] = {"setting": "noisy", "statement": "something else"}
    common = {"title": "Newer", "guarantee": "It holds.", "source": "maurer09", "parameters": own}
    spec["bounds"] |= {
        "bernstein": common | {"formula": "abs(-1000*n)", "aliases": ["waves", "newest"]},
        "bennett": common | {"formula": "7*n*variance", "compare": {"guarantees": "true-error"}},
        "slow": common | {"formula": "n", "limit": "n <= 2", "fallback": "bernstein"},
    }
    for id in ("bernstein", "bennett", "slow"):
        spec["bounds"][id]["example"] = {"n": "1", "answer": "1"}
    kind = {"title": "Newer", "d": "3", "example": {"spec": "circles"}}
    spec["classes"] |= {
        "circles": kind,
        "rings": kind | {"bounds": {"bennett": {"given": {"n": "4"}}}},
    }
    return json.dumps(spec, ensure_ascii=False)


@pytest.fixture(scope="module")
def newer_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("newer") / "formulas.yaml"
    path.write_text(newer_file(), encoding="utf-8")
    return str(path)


@pytest.fixture
def upgrade(monkeypatch, newer_path, define):
    """Return a function that turns colt into a later release."""

    def install():
        for name in ("abs", "sin", "cos"):
            define(Function(name, "x", definition=lambda x: ("max", x, ("neg", x))))
        define(Function("sum", "name first last term", unfold=lambda term, first, last: None))
        define(Function("power", "x y"))
        monkeypatch.setattr(loading, "_built_in_path", lambda: newer_path)
        forget_formulas()

    yield install
    forget_formulas()


@pytest.mark.parametrize(
    ("name", "digest"),
    [("course.yaml", "d1a15b9f80c2c5bd"), ("later-names.yaml", "41d111fd461908e9")],
)
def test_the_fixtures_are_never_edited(name, digest):
    text = (HERE / name).read_text(encoding="utf-8")
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("release", ["today", "later", "later, from the cache"])
def test_the_answers_stay(colt, upgrade, release):
    if release != "today":
        upgrade()
    if release.endswith("cache"):
        loading.load([str(LATER)])
        forget_formulas()
    for line, expected in ANSWERS:
        assert colt(f"{line} --registry {LATER}").out == f"{expected}\n", line
    assert colt(f"registry check {LATER}").code == 0
    table = "variance,encoding,student,eps\n2.5,6,2,0.1\n"
    assert colt(f"batch --bound bernstein --format value --registry {LATER}", table).out == "201\n"
    assert (
        load_registry(LATER)["waves"].expression.subs(
            {"label": 4, "power": 3, "rule": 1, "error": 2}
        )
        == 33
    )


def test_a_parameter_keeps_its_flag_on_every_command(colt):
    def run(line, stdin=""):
        return colt(f"{line} --student 2 --format value --registry {LATER}", stdin)

    flags = "--variance 2.5 --min-digits 6"
    assert run(f"batch --bound bernstein {flags}", "eps\n0.1\n").out == "201\n"
    assert colt(
        f"batch --bound bernstein --variance 2.5 --encoding 6 --registry {LATER}", "eps\n0.1\n"
    ).out.count("251")
    assert run(f"check bernstein {flags} --eps 0.1 --answer 201").code == 0
    assert run(f"grade --bound bernstein {flags} --eps 0.1", "answer\n201\n").code == 0
    swept = run(f"sweep bernstein {flags} --over eps --from 0.1 --to 0.2 --points 2")
    assert swept.out.split()[-1] == "101"


def test_what_is_said_of_an_entry_stays(colt, upgrade):
    lines = [f"show {id}" for id in ("bernstein", "waves", "summed")]
    lines += [
        f"bound {BERNSTEIN} --steps",
        "bound waves --label 4 --steps",
        "class circles:power=5",
    ]

    def said():
        return [
            colt(f"{line} --format {how} --registry {LATER}")
            for line in lines
            for how in ("json", "pretty")
        ]

    before = said()
    upgrade()
    assert said() == before
    assert (before[0].json["learner"], before[0].json["source"]) == (
        "perceptron",
        "maurer09, page 2",
    )


def test_newer_built_ins_keep_their_own(colt, upgrade):
    upgrade()
    assert colt("bound bernstein --n 3").out == "3000\n"
    for line in ("slow --n 3", "newest --n 3", "colt:bernstein --n 3"):
        assert colt(f"bound {line} --registry {LATER}").out == "3000\n"
    # 7*4*0.25, with the n that the class gives and the built-in default.
    ranking = "compare --class rings --eps 0.1 --eta 0.1 --guarantee colt:true-error --format value"
    assert colt(f"{ranking} --registry {LATER}").out == "7\n"


def test_a_file_may_use_a_newer_function_as_it_is(colt, upgrade, tmp_path):
    upgrade()
    path = tmp_path / "new.yaml"
    entry = "title: t, guarantee: g, source: s, example: {answer: 2}, formula: abs(-2)"
    path.write_text(f"version: 1\nbounds:\n  x: {{{entry}}}\n")
    assert colt(f"bound x --registry {path}").out == "2\n"


def test_a_spelling_that_bounds_disagree_on_is_passed_as_typed(upgrade):
    upgrade()
    flags = registry_options(loading.load([str(LATER)]))
    spellings = [spelling for flag in flags for spelling in (flag.name, *flag.aliases)]
    assert len(spellings) == len(set(spellings))
    by_name = {flag.name: flag for flag in flags}
    assert {"N", "error", "rule"} <= by_name.keys()
    assert by_name["rule"].aliases == ["variants", "assignment"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "--encoding 6 --min-digits 7 --exact 8",
            ({"encoding": "6", "min-digits": "7", "exact": "8"}, "utf-8", 1, False),
        ),
        ("--colt:encoding cp1250 --colt:min-digits 3 --colt:exact", ({}, "cp1250", 3, True)),
        ("-E cp1250 -q", ({}, "cp1250", 1, False)),
    ],
)
def test_a_newer_flag_gives_way(line, expected):
    calls = []

    def run(values, encoding="utf-8", min_digits=1, exact=False, quiet=False):
        calls.append((values, encoding, min_digits, exact))

    own = [
        Option("encoding", "", short="-E"),
        Option("min-digits", "", "count"),
        Option("exact", "", "switch"),
        QUIET,
    ]
    parameters = [
        Option("encoding", ""),
        Option("w", "", aliases=["min-digits"]),
        Option("exact", ""),
    ]
    command = typer_command("any", Command(run, "", own, lambda: parameters))
    command.main(shlex.split(line), standalone_mode=False)
    assert calls == [expected]


def test_all_that_format_1_could_refer_to_is_still_there():
    registry = loading.load()
    assert {*registry.entries, *registry.aliases} >= format1.BOUNDS
    assert registry.guarantees.keys() >= format1.GUARANTEES
    assert registry.errata.keys() >= set(ERRATA.split())
    # The grammar reads a constant before any parameter, so a new one would change a course's file.
    assert set(tree.CONSTANTS) <= format1.RESERVED


def test_the_shared_parameters_are_those_of_format_1():
    """A course's file inherits from them. A new bound declares its own parameters instead."""
    spec = yaml.load(Path(loading._built_in_path()).read_bytes(), yaml.BaseLoader)
    shared = json.dumps(spec["parameters"], sort_keys=True)
    assert hashlib.sha256(shared.encode()).hexdigest()[:16] == "14e4bba724cdd3e5"
