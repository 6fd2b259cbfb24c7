"""Reports on a terminal, in a pipe, in Markdown and in LaTeX."""

import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

from colt_calc.arithmetic.grammar import parse
from colt_calc.render import markup
from colt_calc.render.document import (
    Bar,
    Bars,
    Curves,
    Facts,
    Formula,
    Grid,
    Heading,
    Math,
    Paragraph,
    Report,
    Series,
)
from colt_calc.render.plain_text import to_ascii
from colt_calc.render.pretty import pretty

AWKWARD = r"[red]x[/red] :smile: \input{x} 50% $a_b$ #1 <b> a|b ~^& --eps ε² ≤ Gödel 学生"
CURVES = Curves([Series("vc", [0.01, 0.1, 0.5], [25000, 1686, 0])], "ε", "m", True, True)
REPORT = Report(
    "VC bound [blumer89]",
    [
        Paragraph("1686 examples", "strong"),
        Formula(parse("m >= max(4/eps*lg(2/delta), 8*d/eps*lg(13/eps))")),
        Heading("Inputs"),
        Facts([([Math("eps")], "0.1, the error allowed"), ("[name]", AWKWARD)]),
        Grid(["Bound", "m", "Learner"], [["vc", "1686", AWKWARD], ["[b]", "27", "any"]], [1]),
        Bars([Bar("vc", 1, "1686"), Bar("lower", 0.5, "27", "good")]),
        CURVES,
    ],
    {},
    warnings=["Vacuous δ."],
    notes=["Defaulted."],
)


def shown(*blocks, width=60, framed=False, ascii=False):
    return pretty(Report("T", blocks, {}), width=width, color=False, ascii=ascii, framed=framed)


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("width", [30, 45, 60, 80, 200])
def test_the_panel_is_a_rectangle_within_the_width(width, ascii):
    text = pretty(REPORT, width=width, color=False, ascii=ascii, framed=True)
    assert set(map(cell_len, text.split("\n"))) == {min(width, 88)}
    assert text.isascii() == ascii
    assert "\x1b" not in text
    for kept in ("[blumer89]", "[red]x[/red]", ":smile:", "Warning: Vacuous", "Note: Defaulted."):
        assert kept in text


def test_colour_changes_nothing_else():
    plain, coloured = (
        pretty(REPORT, width=60, color=color, ascii=False, framed=True) for color in (False, True)
    )
    assert plain != coloured
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == plain


def test_a_pipe_gets_no_frame_colour_remarks_or_chart():
    text = pretty(REPORT, width=60, color=True, ascii=False, framed=False)
    assert text.startswith("VC bound [blumer89]\n\n1686 examples\n")
    assert not re.search("[\x1b│╭]| $|Vacuous|Defaulted|against", text, re.MULTILINE)


def test_a_terminal_gets_the_chart():
    assert "m (log scale) against ε (log scale)" in shown(CURVES, framed=True)


@pytest.mark.parametrize(
    "ys", [[5, 5], [1e-300, 1e300], [float("nan"), float("inf")], [1e18, 1e18]]
)
def test_a_chart_of_awkward_values_keeps_the_frame(ys):
    text = shown(Curves([Series("a", [1, 2], ys)], "x", "y"), Paragraph("end"), framed=True)
    assert set(map(len, text.split("\n"))) == {60}


def test_control_characters_are_dropped():
    assert shown(Paragraph("a\x1b[2Jb\x07\u202e\0\nc")) == "T\n\na[2Jb c"


@pytest.mark.parametrize("framed", [False, True])
@pytest.mark.parametrize("digits", [25, 28, 500])
def test_integers_are_never_split(digits, framed):
    number = "7" * digits
    blocks = [
        Paragraph(f"m = {number}."),
        Facts([("size", f"{number} examples")]),
        Grid(["bound", "m"], [["finite", number]], [1]),
        Bars([Bar("finite", 1, number)]),
        Formula(parse(f"m >= {number}")),
    ]
    text = shown(*blocks, width=30, framed=framed)
    assert re.findall("7+", text) == [number] * 5
    assert all(len(line) <= 30 or line == number for line in text.split("\n"))


def test_a_grid_aligns_numbers_right_and_stacks_when_narrow():
    grid = Grid(["bound", "size"], [["conjunctions", "140"], ["vc", "168600"]], [1])
    assert shown(grid, ascii=True).split("\n")[2:] == [
        "bound           size",
        "------------  ------",
        "conjunctions     140",
        "vc            168600",
    ]
    assert shown(grid, width=19).split("\n")[2:] == [
        "bound  conjunctions",
        "size   140",
        "",
        "bound  vc",
        "size   168600",
    ]


def test_bars_are_in_proportion():
    text = shown(Bars([Bar("a", 1, "8"), Bar("b", 0.25, "2"), Bar("c", 0, "0")]), width=45)
    assert [line.count("█") for line in text.split("\n")[2:]] == [40, 10, 0]


def test_transliteration():
    assert to_ascii("εm ≥ 2×10⁻¹² − log₂ δ ≠ ∅") == "eps m >= 2*10^-12 - log_2 delta != {}"


def test_no_letter_or_sign_turns_into_another():
    assert to_ascii("año 学 ∉ 1½ ？") == r"a\xf1o \u5b66 \u2209 1\xbd \uff1f"
    assert to_ascii("año 学", "cp1252") == r"año \u5b66"


def test_markdown_keeps_text_as_text():
    from markdown_it import MarkdownIt

    texts = [AWKWARD, "- item", "1. item", "# title", "---", "    code", "![a](b) *c* `d` &amp;"]
    for text in texts:
        source = markup.markdown(Report("T", [Paragraph(text)], {}))
        *_, opening, content, _ = MarkdownIt().parse(source)
        assert (opening.type, opening.level) == ("paragraph_open", 0)
        assert [(c.type, c.content) for c in content.children] == [("text", text.strip())]


def test_markdown_tables_survive_bars_in_cells():
    grid = Grid(["a", "m"], [["x|y", [Math("H")]]], [1])
    assert markup.markdown(Report("T", [grid], {}, warnings=["w"])).split("\n")[2:] == [
        "| a | m |",
        "| --- | ---: |",
        r"| x\|y | $\lvert H\rvert$ |",
        "",
        "> **Warning:** w",
    ]


def test_latex_keeps_text_as_text():
    text = markup.latex(Report("T", [Paragraph(r"\input{x} 5% --eps ε²")], {}, notes=["a_b"]))
    assert r"\textbackslash{}input\{x\} 5\% -{}-eps {\ensuremath{\varepsilon}}\(^{2}\)" in text
    assert r"\textbf{Note:} a\_b" in text


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("machine", {"rich", "dataclasses", "inspect", "csv"}),
        ("markup", {"rich", "sympy"}),
        ("pretty", {"sympy", "uniplot", "numpy"}),
    ],
)
def test_renderers_import_little(module, unwanted):
    program = f"import sys, colt_calc.render.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not unwanted.intersection(loaded)
