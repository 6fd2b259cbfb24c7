"""Bytes to text."""

import random

import pytest

from colt_calc.decoding import table_encoding, whole_lines
from colt_calc.errors import InputError
from colt_calc.files import replacing
from colt_calc.registry.document import Document

WORDS = ["café", "Müller", "Иван", "李明", "ε", "≥", "°", "µ²", "…", "×", "€", "ÀÉÎ", "½"]


def text_of(blocks, encoding=None):
    warnings = []
    encoding = table_encoding(blocks[0], "a.csv", encoding, warnings)
    return "".join(whole_lines(blocks, encoding, "a.csv")), warnings


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_tables_in_each_documented_encoding(encoding):
    draw = random.Random(1)
    for _ in range(60):
        rows = "".join(f"{draw.choice(WORDS)},3\n" for _ in range(draw.randint(0, 3)))
        data = f"name,d\né,1\n{rows}".encode(encoding, "ignore")
        text, warnings = text_of([data])
        assert text == data.decode(encoding)
        assert len(warnings) == (encoding in ("cp1252", "utf-16-le", "utf-16-be"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_late_accent_in_a_file_is_read(colt, tmp_path, encoding):
    path = tmp_path / "a.csv"
    path.write_text("name,H\n" + "Ann,9\n" * 20_000 + "José,9\n", encoding=encoding)
    assert "\nJosé,9," in colt(f"batch {path} --bound finite --eps 0.1").out


def test_a_late_accent_in_a_pipe_is_utf8_or_gets_a_message():
    assert text_of([b"name\n", "José\n".encode()]) == ("name\nJosé\n", [])
    with pytest.raises(InputError, match="--encoding cp1252"):
        text_of([b"name\n", b"Jos\xe9\n"])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("text", ["d,name\n3,José", "BMI,é\n1,2\n", "ID3,€\n# coding: latin-1\n"])
def test_a_block_may_end_anywhere(text, encoding):
    data = text.encode(encoding)
    for cut in range(len(data)):
        found = whole_lines([data[:cut], data[cut:]], encoding, "a.csv")
        assert "".join(found).splitlines() == text.splitlines()


@pytest.mark.parametrize(
    ("blocks", "encoding"),
    [([b"\x81\xe9\n"], None), (["é\n".encode(), b"\xe9\n"], None), ([b"\xe9\n"], "utf-8")],
)
def test_other_bytes_get_a_message_that_names_the_flag(blocks, encoding):
    with pytest.raises(InputError, match="--encoding"):
        text_of(blocks, encoding)


@pytest.mark.parametrize("name", ["klingon", "hex", "", "a\0"])
def test_an_unknown_encoding(name):
    with pytest.raises(InputError, match="no encoding"):
        text_of([b"a\n"], name)


@pytest.mark.parametrize(
    "comment", [b"\x81\x8d", "é".encode() + b"\xe9", "あ、".encode("shift-jis")]
)
def test_a_registry_opens_whatever_its_comments_hold(comment):
    assert Document("a.yaml", b"# " + comment + b"\nversion: 1\n").data == {"version": "1"}


def test_a_short_registry_from_dos_opens():
    assert Document("a.yaml", b"# \xe9\nversion: 1\n\x1a").data == {"version": "1"}


def test_a_stray_zero_byte_is_no_other_encoding():
    data = b"d,name\n" + b"3,Ann\n" * 20 + b"4,\0\n"
    assert text_of([data]) == (data.decode(), [])


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    with pytest.raises(KeyError), replacing(path) as file:
        file.write(b"new")
        raise KeyError
    assert [p.read_text() for p in tmp_path.iterdir()] == ["old"]


def test_a_table_with_zero_bytes_is_not_text():
    with pytest.raises(InputError, match="not text"):
        text_of([b"a,y\nx,yes\nx\0,no\n"])
