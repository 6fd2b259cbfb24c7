"""Each way of saving a table gives the same cells."""

import datetime
import gzip
import io
import random

import pytest
from openpyxl import Workbook

from colt_calc.errors import InputError
from colt_calc.tables import reader
from colt_calc.tables.headers import Headers, resembled
from colt_calc.tables.separators import numeral
from colt_calc.tables.sheet import UnusableCell
from colt_calc.tables.table import open_table

EXPECTED = Headers(
    {"d": "d", "vc-dim": "d", "eps": "eps", "epsilon": "eps", "delta": "delta", "H": "H"}
    | {"t": "t", "T": "T"}
)
CLEAN = "name,d,eps\ncafé,3,0.1\nplain,4,0.25\n"
CELLS = [["café", "3", "0.1"], ["plain", "4", "0.25"]]
FIRST, SECOND = '{"name": "café", "d": 3, "eps": 0.1}', '{"name": "plain", "eps": 0.25, "d": 4}'
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", "|"),
    "declared": "sep=~\n" + CLEAN.replace(",", "~"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "unended": CLEAN.strip(),
    "title": "Sizes for d and eps; week 3\nAutumn,,\n\n" + CLEAN,
    "gaps": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing": CLEAN.replace("\n", ",,\n"),
    "padded": CLEAN.replace(",", " , "),
    "quoted": '"name","d","eps"\n"café", "3" ,"0.1"\n"plain","4","0.25"\n',
    "fenced": f"```csv\n{CLEAN}```\n",
    "joined": "name,d,eps\ncafé,3,0.1\nname,d,eps\nplain,4,0.25\n",
    "json lines": f"{FIRST}\n\n{SECOND}\n",
    "json array": f"[{FIRST},\n{SECOND}]",
    "json indented": f"[\n{FIRST},\n{SECOND}\n]".replace(", ", ",\n"),
    "json arrays": '[["name", "d", "eps"], ["café", 3, 0.1], ["plain", 4, 0.25]]',
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


def rows_of(path):
    return [row for chunk in open_table(path, EXPECTED).chunks for row in chunk.rows()]


@pytest.mark.parametrize("kind", SAVED)
def test_every_form_gives_the_same_cells(saved, kind):
    path = saved(SAVED[kind])
    assert open_table(path, EXPECTED).header == ["name", "d", "eps"]
    assert [(row.cells, row.problem) for row in rows_of(path)] == [(c, None) for c in CELLS]


class SlowPipe(io.BytesIO):
    size = 1

    def read1(self, _=-1):
        return self.read(self.size)


@pytest.mark.parametrize("kind", [kind for kind in SAVED if kind != "cp1252"])
def test_it_does_not_matter_where_the_input_is_cut(monkeypatch, kind):
    data = SAVED[kind].encode() if isinstance(SAVED[kind], str) else SAVED[kind]
    for size in (1, 3, 7):
        monkeypatch.setattr(SlowPipe, "size", size)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(SlowPipe(data)))
        assert [row.cells for row in rows_of("-")] == CELLS


def test_rows_know_their_lines(saved):
    rows = rows_of(saved('Title\n\nd,note\n1,"two\r\nlines"\n\n2\n3,"open\n4,x\n5,x,y\n'))
    assert [(row.line, row.cells[0]) for row in rows] == [
        (4, "1"), (7, "2"), (8, "3"), (9, "4"), (10, "5"),
    ]  # fmt: skip
    assert rows[0].cells[1] == "two\nlines"
    assert [bool(row.problem) for row in rows] == [False, False, True, False, True]


def test_json_numbers_keep_every_digit(saved):
    [row] = rows_of(saved('{"eps": 0.10000000000000000001, "H": 9007199254740993}'))
    assert row.cells == ["0.10000000000000000001", "9007199254740993"]


def test_a_sheet_needs_no_header(saved):
    for text in ("0 1  1\n1 0 1\n", "0;1;1\n1;0;1\n", "[0, 1, 1]\n[1, 0, 1]\n"):
        rows = reader.open_sheet(saved(text)).rows()
        assert [row.cells for row in rows] == [["0", "1", "1"], ["1", "0", "1"]]


def test_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Week 3"], [], ["d", "eps"], [3.0, 0.07], [4, datetime.date(2024, 1, 10)]):
        sheet.append(row)
    sheet.append(["=1+2", 0.1])
    sheet["B4"].number_format = "0%"
    book.save(tmp_path / "misnamed.csv")
    plain, dated, uncomputed = rows_of(str(tmp_path / "misnamed.csv"))
    assert (plain.line, plain.cells, uncomputed.cells[1]) == (4, ["3", "7%"], "0.1")
    assert isinstance(dated.cells[1], UnusableCell) and "date" in dated.cells[1].problem[0]
    with pytest.raises(InputError, match="never computed"):
        numeral(uncomputed.cells[0], whole=True, delimiter=None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b"PK\x03\x04 and no more", "damaged"),
        (gzip.compress(CLEAN.encode(), mtime=0), "gunzip"),
        (random.Random(1).randbytes(500), "not text"),
        ("\n \n", "nothing in"),
        ("3,0.1\n4,0.2\n", "no header.*line 1"),
        ("student,result\nA,99\n", "No column .* has a name that colt reads"),
        ('[\n{"d": 3},\n{"d": }\n]', "Line 3 .* not JSON"),
    ],
)
def test_what_cannot_be_read_is_explained(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        rows_of(saved(content))


def test_any_text_gives_rows_or_a_message(saved):
    draw = random.Random(2)
    pieces = [*',;\t"\n\r {}[]:|\0é', "d", "eps", "0.1", '"d"', "sep=", "\ufeff"]
    for _ in range(1500):
        path = saved("".join(draw.choices(pieces, k=draw.randint(0, 14))))
        try:
            rows_of(path)
            list(reader.open_sheet(path).rows())
        except InputError as error:
            assert str(error).endswith(".")


def test_headers():
    meanings = {
        "ε": "eps", "ϵ": "eps", "EPS": "eps", "Eps (%)": "eps", "error (ε)": "eps", "δ": "delta",
        "$\\delta$": "delta", "|H|": "H", "h": "H", "VC dim": "d", "vc_dim": "d", "t": "t",
        "T": "T", "ln(H)": None, "H (bits)": None, "1-delta": None, "name": None,
    }  # fmt: skip
    assert {header: EXPECTED.meaning(header) for header in meanings} == meanings
    assert all(resembled(slip, ["delta"]) for slip in ("detla", "delt", "Deltas", "my delta"))
    assert not any(resembled(other, ["delta"]) for other in ("data", "date", "beta", "details"))


@pytest.mark.parametrize(
    ("cell", "whole", "delimiter", "beside", "reading"),
    [
        ("1,500", True, ",", "0.1", "1500"),
        ("1.500", True, ";", "0,1", "1500"),
        ("1,500", False, ";", "0,1", "1.500"),
        ("1.500", False, ",", "0.1", "1.500"),
        ("1.000", True, ",", "0.1", None),
        ("1,000", True, ";", "0,1", None),
        ("1,500", False, ",", "0.1", None),
        ("1.500", False, ";", "0,1", None),
    ],
)
def test_separators(cell, whole, delimiter, beside, reading):
    if reading:
        assert numeral(cell, whole=whole, delimiter=delimiter, beside=[beside]) == reading
    else:
        with pytest.raises(InputError, match="could mean"):
            numeral(cell, whole=whole, delimiter=delimiter, beside=[beside])
