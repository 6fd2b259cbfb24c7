"""The docs are run, and held to the registry.

In a `console` block each `$` line runs in a shell, in a pipe, and must print the lines below it
on standard output; `...` stands for any text. A block that follows a line ending in a file name
and a colon, such as "`marks.csv`:", is saved under that name first.
"""

import doctest
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from colt_calc.cli.commands import COMMANDS as NAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:`([\w.-]+)`:\n\n)?^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def with_blocks(language):
    pages = [page for page in PAGES if f"```{language}\n" in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(page, folder):
    for name, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name and language not in ("console", "pycon"):
            (folder / name).write_text(text, encoding="utf-8")
        yield language, text


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


@with_blocks("console")
def test_commands_print_what_the_page_shows(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUTF8": "1"}
    for text in (text for language, text in blocks(page, tmp_path) if language == "console"):
        for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            run = subprocess.run(
                ["bash", "-c", command], cwd=tmp_path, env=environment, capture_output=True
            )
            pattern = ".*".join(map(re.escape, tidy(shown).split("...")))
            printed = tidy(run.stdout.decode())
            assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}"
            assert b"Traceback" not in run.stderr and (shown.strip() or run.returncode == 0)


@with_blocks("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(text for language, text in blocks(page, tmp_path) if language == "pycon")
    example = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert attempted and not failed


def test_the_readme_install_command_ends_in_the_first_answer(colt):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    [arguments] = re.findall(r"^python3 -m venv .*bin/colt (.*)$", readme, re.MULTILINE)
    assert colt(arguments).out == "1686\n"


def test_the_generated_pages_are_current():
    for path, text in runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/reference.py"


def test_every_command_and_page_is_in_the_readme():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for name in NAMES:
        assert f"`colt {name}" in readme
    for page in PAGES[1:]:
        assert f"(docs/{page.name})" in readme


def test_every_derived_or_corrected_bound_has_a_proof():
    from colt_calc import load_registry

    proofs = (ROOT / "docs" / "proofs.md").read_text(encoding="utf-8")
    proved = set(re.findall(r"[\w-]+", " ".join(re.findall(r"^## (.*)", proofs, re.MULTILINE))))
    ours = {
        id for id, entry in load_registry().items() if entry.standing in ("derived", "corrected")
    }
    assert ours <= proved


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(
        r"\]\(([\w./-]+\.\w+)(?:#[\w-]*)?\)", page.read_text(encoding="utf-8")
    ):
        assert (page.parent / target).exists(), target
