"""Every command's report, for every entry, class and learner, in LaTeX, Markdown and ASCII."""

import io
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from colt_calc.cli import printing
from colt_calc.cli.commands import COMMANDS
from colt_calc.entry import main
from colt_calc.registry.loading import load
from colt_calc.render import markup
from colt_calc.render.document import Grid, Paragraph, Report
from colt_calc.render.escaping import latex_escaped
from colt_calc.tracing.learners import LEARNERS

TESTS = Path(__file__).parents[1]
GARDEN = shlex.quote(str(TESTS / "cases" / "files" / "garden.csv"))
EXPORTS = shlex.quote(str(TESTS / "homework" / "exports"))
AWKWARD = r"Gąska Nguyễn Иван 学生 ∀x ∈ S ⊆ 𝒳 [a] \input{x} 5% $a_b$ #1 <b> a|b ~^& --eps"
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def command_lines(folder):
    registry, bits, sizes = load(), folder / "bits.csv", folder / "sizes.csv"
    rows = [",".join(f"{n:09b}") for n in range(0, 512, 11)]
    bits.write_text("a,b,c,d,e,f,g,h,i,label\n" + "".join(f"{row},{row[2]}\n" for row in rows))
    sizes.write_text("m,k,H,answer\n" + "1000,170,973,0.3\n0,x,1,?\n" * 30)
    for entry in registry.entries.values():
        flags = shlex.join(f"--{name}={value}" for name, value in entry.example.inputs.items())
        yield from (f"show {entry.id}", f"bound {entry.id} {flags} --steps")
    yield from (f"class '{kind.example['spec']}'" for kind in registry.classes.values())
    yield from (f"trace {learner} {bits}" for learner in LEARNERS)
    yield from [
        f"trace find-s {GARDEN}",
        f"trace candidate-elimination {GARDEN}",
        "invert vc --for eps --m 1686 --d 3 --steps",
        "invert finite --for H --m 9000 --eps 0.1 --steps",
        "invert agnostic-two-sided --for eps --symbolic",
        "compare --class boxes:n=2 --eps 0.1 --all",
        "compare --H 973 --eps 0.1 --setting agnostic",
        "list",
        "list holdout",
        "class",
        "class --rule 'a*x+b*y+c>=0'",
        "class --growth 'm+1'",
        f"class --table {bits}",
        "eval 3^500",
        "check vc --d 3 --eps 0.1 --answer 1169",
        "registry check " + shlex.quote(str(TESTS / "registry" / "course.yaml")),
        f"assignment {EXPORTS}/homework.yaml",
        f"grade {EXPORTS}/gradescope.csv --assignment {EXPORTS}/homework.yaml",
        f"grade {sizes} --bound finite --for eps",
        f"batch {sizes} --bound holdout-interval --for eps",
        "sweep vc vc-mitchell vc-ghost erm-vc --over d --from 1 --to 3 --eps 0.1",
        "simulate box --trials 100",
        "simulate halving --trials 20",
        "simulate box --over m --from 9 --to 99 --points 3 --trials 100",
    ]


def run(line, encoding="utf-8"):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        main(shlex.split(line))
    assert out.buffer.getvalue(), (line, err.buffer.getvalue())
    return tuple(stream.buffer.getvalue().decode(encoding) for stream in (out, err))


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """Give each line's output in a format and an encoding. A report is worked out only once."""
    lines, reports = list(command_lines(tmp_path_factory.mktemp("tables"))), {}
    assert {line.split()[0] for line in lines} == set(COMMANDS)
    for line in (line for line in lines if not line.startswith(("batch", "grade"))):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(printing, "emit", lambda r, *_, at=line, **__: reports.update({at: r}))
            main([*shlex.split(line), "--format", "latex", "--quiet"])
        assert line in reports

    def outputs(format, encoding="utf-8"):
        for line in lines:
            with pytest.MonkeyPatch.context() as patch:
                if report := reports.get(line):
                    emit = lambda _, report=report: printing.emit(report, format)  # noqa: E731
                    patch.setattr("colt_calc.entry._dispatch", emit)
                streams = run(f"{line} --format {format}", encoding)
            yield line, *streams

    return outputs


def compiled(folder, document):
    """Return the log of a document that compiles with all its characters."""
    (folder / "a.tex").write_text(document, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "a.log").read_text("latin-1")
    assert done.returncode == 0, log[-1500:]
    assert not re.findall("Missing character.*|.*invalid in math mode", log)
    return log


@needs_tex
def test_latex_compiles(shown, tmp_path):
    fragments = {line: out for line, out, _ in shown("latex")}
    assert not [line for line, text in fragments.items() if "[U+" in text]
    for width in (2, 12, 40):
        grid = Grid(
            [f"column{n}" for n in range(width)], [[AWKWARD, *["9" * 40] * (width - 1)]] * 9
        )
        fragments[f"{width} columns"] = markup.latex(Report(AWKWARD, [grid], {}))
    fragments["tall"] = markup.latex(Report("T", [Grid(["a", "b"], [["1", "word " * 3000]])], {}))
    body = "\n".join(f"\\typeout{{@@{n}}}\n{text}\n" for n, text in enumerate(fragments.values()))
    preamble = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    log = compiled(tmp_path, f"{preamble}\n{body}\\end{{document}}")
    overflows = {
        line: excess
        for line, part in zip(fragments, log.split("\n@@")[1:], strict=True)
        if (excess := [x for x in re.findall(r"Overfull .*?([0-9.]+)pt", part) if float(x) > 2])
    }
    assert overflows == {}


@needs_tex
def test_a_sheet_compiles_with_any_character(tmp_path):
    characters = [*map(chr, get_builtin_uni2latex_dict()), *AWKWARD, "😀"]
    report = Report("T", [Paragraph(f"a{character}b", "strong") for character in characters], {})
    assert "Output written" in compiled(tmp_path, markup.latex_document(report))


def test_latex_has_a_command_where_there_is_one_and_else_keeps_the_text():
    assert r"\k{a}" in latex_escaped("Gąska") and r"\forall" in latex_escaped("∀")
    assert "学生" in latex_escaped("学生") and "[U+751F]" in latex_escaped("学生")


def test_markdown_takes_no_backslash_from_mathematics(shown):
    formulas = [
        formula
        for _, out, _ in shown("markdown")
        for formula in re.findall(r"(?s)\$\$.*?\$\$|(?<!\\)\$[^\n]*?\$", out)
    ]
    assert len(formulas) > 500
    assert [formula for formula in formulas if re.search(r"\\[^A-Za-z]", formula)] == []


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_every_sign_is_spelt_out(shown, encoding):
    pairs = zip(shown("pretty"), shown("pretty", encoding), strict=True)
    for (line, *full), (_, *plain) in pairs:
        for before, after in zip(full, plain, strict=True):
            assert not re.search(r"\\(u[0-9a-f]{4}|x[0-9a-f]{2})", after), line
            assert (after.count("?"), after.count("{}")) == (
                before.count("?"),
                before.count("∅") + before.count("{}"),
            ), line


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_spelt_out(command):
    assert not re.search(r"\\u[0-9a-f]{4}", run(f"{command} --help", "ascii")[0])


def test_a_message_is_spelt_out():
    line = [sys.executable, "-m", "colt_calc", "bound", "ε≤∅ñ学"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONIOENCODING", "cp1252")
        error = subprocess.run(line, capture_output=True).stderr.decode("cp1252")
    assert r"'eps<={}ñ\u5b66'" in error
