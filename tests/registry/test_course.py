"""A course's own registry."""

from pathlib import Path

import pytest

from colt_calc import bound, load_registry
from colt_calc.catalog.audit import audit
from colt_calc.registry.loading import load

COURSE = Path(__file__).with_name("course.yaml")
TEXT = COURSE.read_text(encoding="utf-8")
TREE = "tree --leaves 8 --n 14 --eps 0.1"  # (15 ln 16 + ln 20)/0.1 = 445.8


@pytest.fixture
def edited(tmp_path):
    def write(old, new):
        assert old in TEXT
        path = tmp_path / "course.yaml"
        path.write_text(TEXT.replace(old, new, 1), encoding="utf-8")
        return path

    return write


def test_its_entries_work_like_the_built_in_ones(colt, monkeypatch):
    assert colt(f"--registry {COURSE} bound {TREE}").out == "446\n"
    assert colt(f"bound {TREE} --registry={COURSE} --format json").json["reports"] == {"nodes": 15}
    monkeypatch.setenv("COLT_REGISTRY", str(COURSE))
    assert colt("invert trees --m 446 --n 14 --eps 0.1").out == "8\n"
    assert colt("bound survivors --H 973 --eps 0.1").out == "94\n"
    assert colt("bound halving --class stumps:n=4").out == "3\n"
    assert colt("bound vc --d 3 --eps 0.1").out == "1686\n"
    # With lg: (60 + 4.32)/0.1 = 643.2.
    diagnoses = colt(f"check {TREE} --answer 644 --format json").json["diagnoses"]
    assert [diagnosis["id"] for diagnosis in diagnoses] == ["log-base"]
    assert "Lecture notes [§7], café edition, page 3" in colt("show tree").out
    assert "446" in colt("batch --bound tree --n 14", stdin="size,eps\n8,0.1\n").out


def test_from_python():
    assert bound("tree", leaves=8, n=14, eps=0.1, registry=COURSE).value == 446
    assert len(load_registry(COURSE)) == len(load_registry()) + 2


def test_an_edit_takes_effect_at_once(colt, edited):
    for formula, value in (("2*leaves - 1", 446), ("2*leaves - 2", 419)):
        path = edited("2*leaves - 1", formula)
        assert colt(f"bound {TREE} --registry {path}").out == f"{value}\n"


def test_replacing_a_built_in_entry_is_pointed_out(colt, edited):
    run = colt(f"bound vc --H 973 --eps 0.1 --registry {edited('survivors:', 'vc:')}")
    assert run.out == "94\n" and "replaces" in run.err


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "  \n\n").encode(),
        TEXT.replace("  ", "\t").encode(),
        TEXT.replace(": ", ":\u00a0").encode(),
        f"```yaml\n{TEXT}```\n".encode(),
        f"---\n{TEXT}...\n".encode(),
    ],
)
def test_files_as_people_save_them(colt, tmp_path, content):
    (tmp_path / "course.yaml").write_bytes(content)
    shown = colt(f"show tree --format json --registry {tmp_path / 'course.yaml'}")
    assert (shown.code, shown.out) == (0, colt(f"show tree --format json --registry {COURSE}").out)
    is_guessed = content in (TEXT.encode("utf-16-le"), TEXT.encode("cp1252"))
    assert ("--encoding" in shown.err) if is_guessed else not shown.err


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("version: 1", "version: 2", 2, "upgrade colt"),
        ("version: 1", "", 1, "version: 1"),
        ("formula:", "fomula:", 14, "Did you mean formula"),
        ("ln(n + 2)", "log(n + 2)", 14, "Write ln"),
        ("ln(n + 2)", "ln(nn + 2)", 14, "nn is not a parameter"),
        ("ln(n + 2)", "eval(n + 2)", 14, "no function eval"),
        ("ln(n + 2)", "ln(m)", 14, "inequality"),
        ("nodes*ln", "nodes ln", 14, "Write products with *"),
        ("leaves <= 2^n", "leaves", 20, "must be a comparison"),
        ("n: up,", "n: rises,", 21, "write up, down"),
        ("n: up,", "d: up,", 21, "d is not an input"),
        ("{eps}.", "{epsilon}.", 22, "epsilon is not a parameter"),
        (", answer: 446", "", 24, "add `answer:`"),
        ("    title: Decision trees with few leaves\n", "", 11, "title: this key is required"),
        ("survivors:", "tree:", 26, "already on line 11"),
        ("Lecture 3", "*notes", 31, "aliases"),
        ("Lecture 3", "Lecture: 3", 31, "not valid YAML"),
        ("type: integer", "type: int", 5, "Write 'integer'"),
        ('"[1, inf)"', "positive", 5, "not an interval"),
        ("aliases: [size]", "aliases: [format]", 5, "Choose another"),
        ("Lecture 3", "[" * 5000, 31, "nest"),
    ],
)
def test_errors_give_the_file_the_line_and_the_fix(colt, edited, old, new, line, message):
    path = edited(old, new)
    run = colt(f"registry check {path}")
    assert run.code == 2
    assert f"{path}, line {line}: " in run.err and message in run.err


def test_a_python_tag_is_only_text(colt, edited, tmp_path):
    witness = tmp_path / "witness"
    path = edited("Lecture 3", f'!!python/object/apply:os.mkdir ["{witness}"]')
    assert colt(f"show survivors --format json --registry {path}").json["source"] == str(witness)
    assert not witness.exists()


def test_helpers_that_double_and_double_are_refused(colt, edited):
    chain = "".join(f"a{i + 1}: a{i} + a{i}\n      " for i in range(60))
    run = colt(f"list --registry {edited('nodes: 2*', f'a0: n{chr(10)}      {chain}nodes: 2*')}")
    assert run.code == 2 and "too large" in run.err


def test_size_and_absence(colt, tmp_path):
    (tmp_path / "big.yaml").write_text(TEXT + "#" * 2**20)
    assert "1 MiB" in colt(f"list --registry {tmp_path / 'big.yaml'}").err
    assert "No such file" in colt(f"list --registry {tmp_path / 'none.yaml'}").err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("answer: 446", "answer: 445", "expects 445"),
        ("leaves: up", "leaves: down", "goes down as leaves grows"),
        ("leaves: 8", "leaves: 0", "example fails"),
        ("H: 8}", "H: 9}", "expects H = 9"),
    ],
)
def test_registry_check_catches_a_false_claim(colt, edited, old, new, message):
    run = colt(f"registry check {edited(old, new)} --format json")
    assert run.code == 1 and message in run.json["problems"][0]["problem"]


def test_registry_check_passes_sound_files(colt):
    assert colt(f"registry check {COURSE} --format json").json["bounds"] == 2
    # tests/bounds probes the examples and trends of the costly entries.
    quick = {id: entry for id, entry in load().entries.items() if not entry.limit}
    assert not audit(load()._replace(entries=quick, classes={}), courses_only=False).findings
