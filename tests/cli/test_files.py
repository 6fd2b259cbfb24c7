"""Files as people save them. For |H| = 973 and eps = 0.1, m is 99, or 115 at delta = 0.01."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from colt_calc.cli.row_sink import row_sink
from colt_calc.errors import InputError
from colt_calc.render.row_text import Layout
from colt_calc.tables.reader import open_sheet

FILES = Path(__file__).parents[1] / "cases" / "files"
FINITE = "batch --bound finite --format value"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def book(*rows, merged=(), formats=None):
    made = Workbook()
    for row in rows:
        made.active.append(row)
    for area in merged:
        made.active.merge_cells(area)
    for place, code in (formats or {}).items():
        made.active[place].number_format = code
    made.save("a.xlsx")
    return Path("a.xlsx").read_bytes()


def write(path, cells, source=None, format=None, encoding=None):
    with row_sink(Layout(["name", "H"], [1]), format, path, source, encoding) as sink:
        sink.add_columns([cells, ["973"] * len(cells)])
    return sink.warnings


@pytest.mark.parametrize("header", ["eps (percent)", "eps in percent", "eps_pct", "ε [Per cent]"])
def test_percent_in_words(colt, header):
    assert colt(FINITE, f"H,{header}\n973,10\n")[:2] == (0, "99\n")


@pytest.mark.parametrize("header", ["delta (ppm)", "delta (per mille)", "delta(‰)", "delta (x)"])
def test_another_unit_gets_a_message(colt, header):
    assert header in colt(FINITE, f"H,eps,{header}\n973,0.1,0.5\n").err


@pytest.mark.parametrize(
    "title",
    ["delta = 0.01", "Week 3 (δ=1%)", "At 99% confidence", "delta,0.01", "1 - delta: 0.99, week 2"],
)
def test_a_setting_in_a_title(colt, title):
    table = f"{title}\nH,eps\n973,0.1\n"
    run = colt(FINITE, table)
    assert run.code == 2 and "Line 1 sets" in run.err
    assert colt(f"{FINITE} --delta 0.01", table).out == "115\n"


@pytest.mark.parametrize(
    "title",
    ["delta = 0.05", "Group C 2", "The delta rule, week 3", pytest.param("a " * 40_000, id="long")],
)
def test_a_title_that_changes_nothing(colt, title):
    assert colt(FINITE, f"{title}\nH,eps\n973,0.1\n")[:2] == (0, "99\n")


@pytest.mark.parametrize(
    "second", ["H,delta,eps\n973,0.01,0.1", "δ,ε (error allowed),|H|\n0.01,0.1,973"]
)
def test_a_second_header_in_another_order(colt, second):
    assert colt(FINITE, f"H,eps,delta\n973,0.1,0.05\n\n{second}\n").out == "99\n115\n"


@pytest.mark.parametrize("second", ["d,eps", "H,eps (%)", "H,eps,delta"])
def test_rows_under_other_columns_get_no_value(colt, second):
    run = colt(FINITE, f"H,eps\n973,0.1\n{second}\n3,0.2\nH,eps\n973,0.1\n")
    assert run.out == "99\n\n99\n" and "Line 3 starts a table with other columns" in run.err


def test_a_school_class_is_copied(colt):
    run = colt("grade --bound finite", "student,class,H,eps,answer\na,3B,973,0.1,99\n")
    assert run.code == 0 and "a,3B," in run.out
    assert colt(FINITE, "class,H,eps\nboxs:n=2,973,0.1\n").code == 2


def test_a_missing_answer_column_is_named(colt):
    run = colt("grade --bound finite --H 973 --eps 0.1", "student,result\nann,99\n")
    assert run.code == 2 and "such as answer" in run.err


@pytest.mark.parametrize(
    ("value", "code"), [(0.1, "%0"), (0.1, "0%_);(0%)"), (10, '0" %"'), (0.1, "0.0_%")]
)
def test_percent_formats(colt, value, code):
    assert colt(FINITE, book(["H", "eps"], [973, value], formats={"B2": code})).out == "99\n"


def test_merged_cells(colt):
    rows = [["Week 3"], ["H", "eps", "delta"], [973, 0.1, 0.01], [None, 0.1], [973, 0.1]]
    assert colt(FINITE, book(*rows, merged=["A1:C1", "A3:A4", "C3:C4"])).out == "115\n115\n99\n"


def test_a_rounded_number_is_refused_among_many_rows(colt):
    table = book(["H", "eps"], *[[973, 0.1]] * 300, [1125899906842620, 0.1], [1e20, 0.1])
    run = colt(FINITE, table)
    # 10 ln(1e20 / 0.05) is 490.47.
    assert run.out.split("\n")[-4:] == ["99", "", "491", ""] and "15 digits" in run.err


def test_a_number_that_a_spreadsheet_shortened_in_csv(colt):
    assert "rounded" in colt(FINITE, "H,eps\n1.1259E+15,0.1\n").err
    assert "rounded" not in colt(FINITE, "H,eps\n1E+15,0.1\n").err


def test_a_far_styled_cell_adds_no_columns():
    made = Workbook()
    made.active.append([1, 2])
    made.active["XFD1"].font = Font(bold=True)
    made.save("a.xlsx")
    assert [row.cells for row in open_sheet("a.xlsx").rows()] == [["1", "2"]]


@pytest.mark.parametrize(
    ("table", "limit"),
    [
        ("H,eps\n973,0.1" + "," * 20_000 + "\n", "16384 columns"),
        ("H,eps\n" + "973,0.1\n" * 200 + "," * 200_000 + "\n", "16384 columns"),
        ('H,eps,note\n973,0.1,"' + ("word " * 100 + "\n") * 300 + '"\n', "131072 characters"),
    ],
    ids=["top", "below", "cell"],
)
def test_limits(colt, table, limit):
    run = colt(FINITE, table)
    assert run.code == 2 and limit in run.err and run.err.count("error") == 1


def test_a_stray_quote_in_a_long_file_spoils_one_row():
    Path("a.csv").write_text('a,b\n"1,2\n' + f"{'x' * 99},4\n" * 2000)
    rows = list(open_sheet("a.csv").rows())
    assert len(rows) == 2002 and [row.line for row in rows if row.problem] == [2]


def test_labels_on_a_later_sheet_and_in_a_named_encoding(colt):
    assert colt(f"class --table {FILES / 'table-later-sheet.xlsx'} --format json").json["d"] == 2
    table = "Łódź,Č\n0,0\n0,1\n1,0\n1,1\n".encode("cp1250")
    run = colt("class --table - --encoding cp1250 --format json", table)
    assert run.json["shattered"] == ["Łódź", "Č"] and "--encoding" not in run.err
    assert "--encoding" in colt("class --table -", table).err


def test_a_sequence_is_read_like_any_labels(colt):
    command = "simulate winnow --format json --sequence"
    Path("plain.txt").write_text("011 1\n100 0\n010 1\n")
    Path("words.txt").write_bytes("# Ťuk\n011 yes\n100 no\n010 +\n".encode("cp1250"))
    book(["a", "b", "c", "label"], [0, 1, 1, 1], [1, 0, 0, -1], [0, 1, 0, 1])
    runs = [
        colt(f"{command} {rest}") for rest in ("plain.txt", "words.txt --encoding cp1250", "a.xlsx")
    ]
    assert len({(run.json["worst"], run.json["limit"]) for run in runs}) == 1
    assert "--encoding" in colt(f"{command} words.txt").err


@pytest.mark.parametrize("source", ["b.xlsx", None])
def test_other_sheets_are_never_lost(source):
    shutil.copy(FILES / "two-sheets.xlsx", "b.xlsx")
    with pytest.raises(InputError, match="'HW3' and 'Roster'"):
        write("b.xlsx", ["a"], source)
    assert load_workbook("b.xlsx").sheetnames == ["HW3", "Roster"]


@pytest.mark.parametrize(
    ("content", "format", "loss"),
    [
        (b"Week 3\nname,H\na,973\n", None, "above the header"),
        (b"name,H\na,973,x,y\n", None, "part of line 2"),
        (b"name,H\n\xc8esk\xfd,973\n", None, "--encoding"),
        (b"name,H\na,973\n", "value", "no table"),
        (b"name,H\na,973\n", "markdown", "no table"),
    ],
)
def test_writing_in_place_loses_nothing(content, format, loss):
    Path("a.csv").write_bytes(content)
    with pytest.raises(InputError, match=loss):
        write("a.csv", ["a"], "./a.csv", format)
    assert Path("a.csv").read_bytes() == content


def test_in_place_with_formulas_or_a_named_encoding():
    book(["name", "H"], ["a", "=900+73"])
    with pytest.raises(InputError, match="formulas"):
        write("a.xlsx", ["a"], "a.xlsx")
    Path("a.csv").write_bytes("name,H\nČeský,973\n".encode("cp1250"))
    write("a.csv", ["Český"], "a.csv", encoding="cp1250")
    assert Path("a.csv").read_text(encoding="utf-8") == "name,H\nČeský,973\n"


def test_text_survives_a_workbook():
    assert write("a.xlsx", ["1.10", "007", "2.0", "1e-6", "0.25"]) == []
    names = [cell.value for cell in load_workbook("a.xlsx").active["A"]]
    assert names == ["name", "1.10", "007", "2.0", "1e-6", 0.25]


def test_a_workbooks_escapes(colt):
    assert colt(FINITE, book(["H", "eps"], ["973_x000D_\n", 0.1])).out == "99\n"
    texts = ["a\r\nb", "typed_x000D_", "_x0041\x01", "a\uffffb"]
    assert write("a.xlsx", texts) == []
    assert [cell.value for cell in load_workbook("a.xlsx").active["A"]][1:3] == [
        "a_x000D_\nb",
        "typed_x005F_x000D_",
    ]
    assert [row.cells[0] for row in open_sheet("a.xlsx").rows()][1:] == texts


def test_escapes_among_shared_strings():
    """Excel keeps its text apart from the sheet, where openpyxl reads it in another way."""
    with ZipFile(FILES.parents[1] / "homework/exports/microsoft-forms-quiz.xlsx") as old:
        parts = {name: old.read(name) for name in old.namelist()}
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"</Types>",
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'.encode(),
    )
    text = "a_x000D_b_x005F_x000D__xD83D__xDE00_"
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{main}"><si><t>{text}</t></si></sst>'
    row = '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>1</v></c></row>'
    sheet = f'<worksheet xmlns="{main}"><sheetData>{row}</sheetData></worksheet>'
    with ZipFile("a.xlsx", "w") as new:
        for name, content in (parts | {"xl/worksheets/sheet1.xml": sheet}).items():
            new.writestr(name, content)
    assert next(open_sheet("a.xlsx").rows()).cells[0] == "a\rb_x000D_😀"


def test_text_survives_latex():
    assert write("a.tex", ["Müller ≥ ε"]) == []
    assert "xelatex" in write("a.tex", ["Иван Dvořák"])[0]
    assert "Иван" in Path("a.tex").read_text(encoding="utf-8")


@pytest.mark.parametrize("runs", [[], [["1"]], [["1", "2"], [], ["3"]]])
def test_a_json_file_is_one_array(runs):
    with row_sink(Layout([]), None, "a.json") as sink:
        for objects in runs:
            sink.add_objects(objects)
    assert json.loads(Path("a.json").read_text()) == [int(n) for run in runs for n in run]
