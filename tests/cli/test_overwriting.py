"""No output takes the place of anything that a command read, but for the table that it extends."""

import datetime
import os
import shutil
import sys
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from colt_calc.entry import main

TESTS = Path(__file__).parents[1]
BATCH = "batch sizes.csv --bound finite"
GRADE = "grade export.csv --assignment hw.yaml --variants variants.csv"
IN_PLACE = "batch a.xlsx --bound finite -o a.xlsx"
# A command, a file that it reads, and a file that it writes.
RUNS = [
    (f"--registry course.yaml {BATCH} -o out.csv", "course.yaml", "out.csv"),
    ("--registry course.yaml compare --d 3 --eps 0.1 --plot out.svg", "course.yaml", "out.svg"),
    (f"{GRADE} -o out.csv", "hw.yaml", "out.csv"),
    (f"{GRADE} -o out.csv", "variants.csv", "out.csv"),
    (f"{GRADE} -o out.csv", "export.csv", "out.csv"),
    (f"{GRADE} --gradebook moodle -o out.csv", "export.csv", "out.csv"),
    ("assignment hw.yaml --roster export.csv -o set", "export.csv", "set/solutions/s1.md"),
    ("assignment hw.yaml --roster export.csv -o set", "hw.yaml", "set/sheets/s1.md"),
    ("simulate winnow --sequence bits.txt --plot out.svg", "bits.txt", "out.svg"),
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TESTS / "registry" / "course.yaml", "course.yaml")
    Path("sizes.csv").write_text("H,eps\n973,0.1\n")
    Path("bits.txt").write_text("011 1\n100 0\n010 1\n")
    Path("export.csv").write_text("student,size\ns1,99\n")
    Path("variants.csv").write_text("student,question,H\ns1,size,973\n")
    Path("hw.yaml").write_text(
        "version: 1\ntitle: T\nquestions:\n"
        "  - {id: size, bound: finite, values: {H: {from: 900, to: 9000}, eps: 0.1}}\n"
    )


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(("line", "read", "written"), RUNS)
def test_an_input_is_never_replaced(colt, line, read, written, link):
    Path(written).parent.mkdir(parents=True, exist_ok=True)
    link(Path(read).resolve(), written)
    before = everything()
    run = colt(line)
    assert run.code == 2 and f"would replace an input of this command, {read}" in run.err
    assert everything() == before


def test_a_registry_from_the_environment(colt, monkeypatch):
    monkeypatch.setenv("COLT_REGISTRY", "course.yaml")
    before = everything()
    assert colt(f"{BATCH} -o course.yaml").code == 2 and everything() == before
    monkeypatch.delenv("COLT_REGISTRY")
    assert colt(f"{BATCH} -o course.yaml").code == 0  # this run does not read it


@pytest.mark.parametrize(
    ("line", "read"),
    [
        (BATCH, "sizes.csv"),
        ("batch --bound finite", "sizes.csv"),
        ("trace winnow bits.txt", "bits.txt"),
        ("--registry course.yaml list", "course.yaml"),
        ("assignment hw.yaml", "hw.yaml"),
    ],
)
def test_the_shell_cannot_append_to_an_input(line, read, monkeypatch, capsys):
    before = everything()
    with open(read, "a") as out, open(read) as given, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stdin", given)
        assert main(line.split()) == 2
    error = capsys.readouterr().err
    assert error.startswith("error: The output is being sent to") and everything() == before


def sheet():
    made = Workbook().active
    made.title = "Week 3"
    made.append(["H", "eps", "note"])
    made.append([973, 0.1, "first"])
    made["A1"].font, made["B2"].number_format = Font(bold=True), "0.000"
    return made


def test_a_plain_workbook_is_extended_in_place(colt):
    sheet().parent.save("a.xlsx")
    for _ in range(2):
        assert colt(IN_PLACE).code == 0
        [found] = load_workbook("a.xlsx").worksheets
        assert [cell.value for cell in found[2]] == [973, 0.1, "first", 99, None, None]
        assert (found.title, found["B2"].number_format) == ("Week 3", "0.000")


@pytest.mark.parametrize(
    "change",
    [
        lambda s: setattr(s["C2"], "value", datetime.date(2024, 3, 1)),
        lambda s: setattr(s["C2"], "value", True),
        lambda s: setattr(s["C2"], "value", "12"),
        lambda s: setattr(s["B2"], "number_format", "0%"),
        lambda s: setattr(s["C2"], "hyperlink", "#A1"),
        lambda s: setattr(s["C2"], "comment", Comment("late", "me")),
        lambda s: setattr(s.column_dimensions["C"], "hidden", True),
        lambda s: s.add_data_validation(DataValidation("whole", sqref="A2")),
        lambda s: s.merge_cells("C2:C3"),
    ],
)
def test_a_workbook_with_more_in_it_is_left_alone(colt, change):
    change(made := sheet())
    made.parent.save("a.xlsx")
    before = everything()
    run = colt(IN_PLACE)
    assert run.code == 2 and "Writing over a.xlsx would" in run.err and everything() == before
