"""What a terminal of 24 lines shows when a command ends."""

import re
from itertools import pairwise, takewhile

import pytest

from colt_calc.cli import printing
from colt_calc.registry.loading import load
from colt_calc.render.charts import curve_lines
from colt_calc.render.document import Curves, Series
from colt_calc.render.page import Page
from colt_calc.tracing.learners import LEARNERS


@pytest.fixture(params=[80, 60])
def screen(request, colt, monkeypatch):
    monkeypatch.setattr(printing, "on_terminal", lambda: True)
    for name, value in {"COLUMNS": request.param, "LINES": 24, "NO_COLOR": 1}.items():
        monkeypatch.setenv(name, str(value))

    def shown(line, stdin=b""):
        lines = colt(line, stdin).out.splitlines()
        assert max(map(len, lines)) <= request.param
        return lines

    return shown


def in_view(lines):
    return " ".join(" ".join(lines[-23:]).replace("│", " ").split())


@pytest.mark.parametrize("entry", load().entries.values(), ids=lambda entry: entry.id)
def test_every_answer_stays_in_view(colt, screen, entry):
    flags = " ".join(f"--{name} '{value}'" for name, value in entry.example.inputs.items())
    value = colt(f"bound {entry.id} {flags} --format value").out.strip()
    assert f"= {value}" in in_view(screen(f"bound {entry.id} {flags}")).replace("= −", "= -")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("bound vc --d 3 --eps 0.1 --steps", "m = 1686"),
        ("compare --d 3 --eps 0.1 --all", "45 to 165 examples"),
        ("check vc --d 3 --eps 0.1 --answer 1169", "should be m = 1686"),
        ("simulate box --find-m --trials 200", "of trials failed"),
        ("simulate box --over m --from 9 --to 99 --trials 200", "measured chance"),
        ("show vc-uniform", "g(2m)"),
        ("class --rule 'a*x+b*y+c>=0'", "d = 3 VC dimension (exact)"),
        ("class", "conjunctions, monotone-conjunctions"),
        ("list chernoff", "holdout-two-sided"),
        ("--help", "bound Evaluate one: colt bound vc --d 3 --eps 0.1"),
    ],
)
def test_a_long_report_ends_with_its_answer(screen, line, answer):
    assert answer in in_view(screen(line))


@pytest.mark.parametrize("kind", load().classes.values(), ids=lambda kind: kind.id)
def test_every_class_dimension_stays_in_view(screen, kind):
    for spec in (kind.id, kind.example["spec"]):
        lines = screen(f"class '{spec}'")
        first = re.search(r"\bd [=≤] .*?VC dimension", " ".join(map(in_view, zip(lines))))
        assert first[0] in in_view(lines)


def test_a_tables_dimension_stays_in_view(screen):
    rays = "".join(",".join("0" * cut + "1" * (30 - cut)) + "\n" for cut in range(31))
    assert "d = 1 VC dimension" in in_view(screen("class --table -", rays))


@pytest.mark.parametrize("learner", LEARNERS)
def test_what_a_trace_learns_stays_in_view(screen, tmp_path, learner):
    rows = [",".join(f"{n:09b}") for n in range(0, 512, 7)]
    table = "a,b,c,d,e,f,g,h,i,label\n" + "".join(f"{row},{row[2]}\n" for row in rows)
    (tmp_path / "new.csv").write_text("a,b,c,d,e,f,g,h,i\n" + "\n".join(rows))
    is_voted = learner == "candidate-elimination"
    lines = screen(f"trace {learner} -" + f" --classify {tmp_path}/new.csv" * is_voted, table)
    result = next(at for at, line in enumerate(lines) if line.strip("│ ") == "Result")
    assert in_view(lines[result + 1 : result + 2]) in in_view(lines)


def test_an_answer_that_is_in_view_is_not_repeated(screen):
    table = "a,label\n" + "x,yes\ny,no\n" * 20
    assert " ".join(screen("trace find-s -", table)).count("Mistakes") == 1


@pytest.mark.parametrize("line", ["list", "bound --help", "compare --class boxes:n=2 --eps 0.1"])
def test_an_overview_is_short(screen, line):
    assert len(screen(line)) <= 26


def test_wide_rows_move_cells_below_and_lose_none(screen):
    table = f"student,comment,answer\ns01,{'very ' * 14}long,m = 143 training examples\n"
    text = " ".join(screen("grade --bound finite --H 973 --eps 0.1", table))
    assert text.count("very") == 14 and "m = 143 training examples" in text and "log-base" in text


def test_a_count_is_written_in_one_way(colt):
    text = colt("simulate halfspace --trials 2").out + colt("compare --d 3 --eps 0.1 --all").out
    assert text.count("1686") >= 3 and not re.search(r"\d,\d{3}", text)


def test_a_function_is_shown_as_one(colt):
    assert "at most g(m)" in " ".join(colt("show vc-uniform").out.split())


def test_commands_are_grouped_by_who_uses_them(colt):
    text = colt("--help").out
    assert text.index("For students") < text.index("trace") < text.index("For teaching")


@pytest.mark.parametrize("command", ["assignment", "batch", "compare", "grade"])
def test_help_wraps_at_the_terminal_and_not_where_its_source_does(screen, command):
    lines = screen(f"{command} --help")
    prose = [line.strip() for line in takewhile(lambda line: "╭" not in line, lines)]
    room = max(map(len, lines)) - 2
    wrapped = [(line, after.split()[0]) for line, after in pairwise(prose) if line and after]
    assert wrapped
    assert all(len(f"{line} {word}") > room for line, word in wrapped)


def test_a_plot_labels_its_rows_with_their_values():
    chart = Curves([Series("a", [0, 1, 2], [0.25, 0.5, 0.75])], "x", "y")
    rows = [line.plain for line in curve_lines(chart, Page(40, ascii=True, color=False))]
    labeled = [(row.index("*"), row.split()[-1]) for row in rows[2:-2] if row[-1].isdigit()]
    assert [label for _, label in labeled] == ["0.75", "0.5", "0.25"]
    assert labeled[0][0] > 28 > labeled[1][0] > 10 and labeled[2][0] == 1
