"""The one way in for a user's table. Its kind is told from its content, never from its name."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from colt_calc.decoding import byte_blocks, source_name, table_encoding, whole_lines
from colt_calc.errors import InputError
from colt_calc.tables.delimited import read_delimited
from colt_calc.tables.sheet import COMMENT, Chunk, Rank, Row, Sheet, chunked

# Cuts a line into cells.
Split: TypeAlias = Callable[[str], Sequence[str]]
Sift: TypeAlias = Callable[[Iterator[str]], Iterator[str]]

_ZIP = b"PK\x03\x04"
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": (
        "an old .xls workbook, or has a password",
        "Save it as plain xlsx or CSV",
    ),
    b"\x1f\x8b": ("compressed", "Pipe it through gunzip"),
    b"%PDF": ("a PDF", "Save the table as CSV or xlsx"),
}
# A title such as "[draft]" is not JSON.
_JSON = r'\s*(\{\s*("|\}|$)|\[\s*([\[\]{"]|$|[-0-9.]+\s*,))'


def open_sheet(
    path: str | None,
    rank: Rank | None = None,
    encoding: str | None = None,
    *,
    is_data: Callable[[Sequence[str]], bool] = any,
    split: Split | None = None,
    sift: Sift = iter,
) -> Sheet:
    """Read a file, or standard input for `-` and None.

    With `rank`, start at the header. Without it, take a workbook's first sheet with a row that
    `is_data`. `split` is for text that is freer in form than CSV or JSON, and `sift` sees the
    lines of delimited text before they are split.
    """
    name, blocks = source_name(path), byte_blocks(path)
    first = next(blocks, b"")
    if first.startswith(_ZIP):
        from colt_calc.tables.workbook import read_workbook

        return read_workbook(first + b"".join(blocks), name, rank, is_data)
    for signature, (kind, fix) in _UNREADABLE.items():
        if first.startswith(signature):
            raise InputError(f"{name} is {kind}", fix)
    warnings: list[str] = []
    encoding = table_encoding(first, name, encoding, warnings)
    texts = whole_lines(chain([first], blocks), encoding, name)
    sheet = Sheet(_split_up(texts, split)) if split else _read_text(texts, name, rank, sift)
    return sheet._replace(warnings=warnings)


def _split_up(texts: Iterable[str], split: Split) -> Iterator[Chunk]:
    line = 1
    for text in texts:
        lines = text.split("\n")[:-1]
        yield from chunked([Row(*row) for row in enumerate(map(split, lines), start=line)])
        line += len(lines)


def _read_text(texts: Iterator[str], name: str, rank: Rank | None, sift: Sift) -> Sheet:
    start = ""
    while not start.strip():
        if not (text := next(texts, "")):
            raise InputError(f"There is nothing in {name}", "Give a table with at least one row")
        start += text
    if re.match(_JSON, re.sub(COMMENT, "", start)):
        from colt_calc.tables.json_rows import read_json

        return read_json(start, texts, name)
    return read_delimited(sift(chain([start], texts)), rank)
