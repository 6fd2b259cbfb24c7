"""The package works away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from colt_calc.cli.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip"]
OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
FILES = {
    "rows.csv": "H,answer\n973,99\n",
    "points.csv": "x,label\n1,0\n5,1\n",
    "week.yaml": "version: 1\ntitle: Week\nquestions:\n  - {id: one, key: '2^5', prompt: Count.}\n",
    "course.yaml": "version: 1\nbounds:\n  mine: {title: Mine, formula: 1/eps, guarantee: Enough.,"
    " source: Notes, example: {eps: 0.1, answer: 10}}\n",
}
LINES = [
    "bound finite --H 2^k --symbolic",
    "invert vc --m 1686 --d 3",
    "compare --H 9 --eps 0.1",
    "list",
    "show vc",
    "class x>a",
    "trace perceptron points.csv",
    "eval 2^10",
    "check finite --H 973 --eps 0.1 --answer 99",
    "assignment week.yaml",
    "grade rows.csv --bound finite --eps 0.1",
    "registry check course.yaml",
    "simulate dfa --trials 2",
    "sweep vc --over d --from 1 --to 3 --eps 0.1",
    "batch rows.csv --bound finite --eps 0.1",
]


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "colt_calc", copy / "colt_calc", ignore=lambda *_: ["__pycache__"])
    for name in ("pyproject.toml", "README.md", "formulas.yaml"):
        shutil.copy(ROOT / name, copy)
    return copy


def check_after_installing(requirement, source):
    site = source.parent / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, requirement], check=True)
    shutil.rmtree(source)
    options = {"env": os.environ | {"PYTHONPATH": str(site)}, "cwd": source.parent, "text": True}
    where = "import colt_calc; print(colt_calc.__file__)"
    assert subprocess.check_output([sys.executable, "-c", where], **options).startswith(str(site))
    assert (site / "colt_calc" / "py.typed").exists()
    arguments = ["bound", "vc", "--d", "3", "--eps", "0.1"]
    assert subprocess.check_output([site / "bin" / "colt", *arguments], **options) == "1686\n"
    for name, text in FILES.items():
        (source.parent / name).write_text(text)
    # In one process, since most of a command's time is its imports.
    every = f"from colt_calc.entry import main; print([main(line.split()) for line in {LINES}])"
    assert {line.split()[0] for line in LINES} == {*COMMANDS}
    codes = subprocess.check_output([sys.executable, "-c", every], **options).splitlines()[-1]
    assert codes == str([0] * len(LINES))


def test_from_a_wheel(source, tmp_path):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, source], check=True)
    [wheel] = tmp_path.glob("*.whl")
    check_after_installing(wheel, source)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_from_a_git_url(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]):
        subprocess.run([*git, *step], check=True)
    check_after_installing(f"git+{source.as_uri()}", source)
