"""An xlsx workbook: the sheet that was left open or, failing that, the first with a table."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import compress, count, islice, repeat
from operator import is_not
from typing import Any, cast

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from colt_calc.errors import InputError, LimitError
from colt_calc.tables.sheet import (
    MOST_TITLE_ROWS,
    Chunk,
    Number,
    Rank,
    Row,
    Sheet,
    UnusableCell,
    chunked,
    header_place,
)
from colt_calc.tables.shown import formatted

_LARGEST_UNPACKED = 1 << 28
_ROWS_IN_A_CHUNK, _CELLS_IN_A_CHUNK = 1000, 1 << 18
_DATE = "is a date, which is what Excel makes of 1/10", "Format the cell as text and type it again"
_UNCOMPUTED = "is a formula that was never computed", "Open the file in a spreadsheet and save it"
_ROUNDED = (
    "has more than the 15 digits that a spreadsheet keeps, so it may have been rounded",
    "Format the cell as text and type it again, or write it like 2^50",
)
# A long number with no more digits than this before its zeros was typed so, as 2.5e20 is.
_ROUND_DIGITS = 6
_MERGED = rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)["']"""
_TAG = rb"<(?:\w+:)?(\w+)[\s/>]"
# All that a workbook of plain cells and their looks is made of: its files, and its sheet's tags.
_PLAIN_FILES = (
    r".*/|\[Content_Types\]\.xml|(xl/)?_rels/.*|docProps/.*"
    r"|xl/(workbook|styles|sharedStrings|theme/\w+|worksheets/\w+)\.xml"
)
_PLAIN_TAGS = (
    rb"worksheet|dimension|sheet(Data|Pr|FormatPr|Views?)|(outline|phonetic|pageSetUp)Pr|pane"
    rb"|selection|cols?|row|c|v|is|t|page(Margins|Setup)|printOptions|headerFooter"
    rb"|odd(Header|Footer)|tabColor"
)


@contextmanager
def _guarded(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no data
            yield
    except (LimitError, MemoryError):
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise InputError(
            f"{name} is not an xlsx workbook, or is damaged", "Save the table as xlsx or CSV"
        ) from None


def read_workbook(
    content: bytes, name: str, rank: Rank | None, is_data: Callable[[Sequence[str]], bool]
) -> Sheet:
    with _guarded(name):
        _members(content, name)
        # One reading has the formulas' results, and only the other shows where the formulas are.
        results, formulas = (_loaded(content, data_only=only) for only in (True, False))
        visible = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
        seen: list[Row] = []
        for sheet in sorted(visible, key=lambda sheet: sheet is not results.active):
            rows = _rows(sheet, formulas[sheet.title])
            top = list(islice(rows, MOST_TITLE_ROWS))
            if rank:
                place = header_place([rank(row.cells) for row in top])
            else:
                place = 0 if any(is_data(row.cells) for row in top) else None
            if place is not None:
                return Sheet(_chunks(top[place:], rows, name), above=top[:place])
            seen = seen or top
    return Sheet(iter(()), above=seen)


def sheet_names(content: bytes, name: str) -> list[str]:
    with _guarded(name):
        _members(content, name)
        return list(_loaded(content, data_only=True).sheetnames)


def beyond_plain_cells(
    content: bytes, name: str, stored: Callable[[str], tuple[object, str]]
) -> str | None:
    """Say what writing the workbook again would do, given the value and format for each text."""
    with _guarded(name):
        book = _loaded(content, data_only=False)
        [sheet] = book.worksheets
        if (
            not all(re.fullmatch(_PLAIN_FILES, member) for member in _members(content, name))
            or not all(re.fullmatch(_PLAIN_TAGS, t) for t in _found_in(sheet, _TAG))
            or _found_in(sheet, rb"""\shidden=["'](?:1|true)""")
            or book.defined_names
            or sheet.defined_names
        ):
            return "lose what is not a plain cell, such as formulas, links, comments or charts"
        sheet.reset_dimensions()
        for cell in (cell for row in sheet.rows for cell in row if cell.value is not None):
            value, number_format = stored(_cell(cell, cell))
            if cell.data_type in ("s", "inlineStr"):
                is_same = value == _unescaped(cell.value).strip()
            else:
                is_same = (value, number_format) == (cell.value, cell.number_format)
            if not is_same:
                return f"change the type or the format of cell {cell.coordinate}"
    return None


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """Leave the escapes whole. openpyxl's own reading makes a typed _x000D_ look like one."""
        if part := cast(Any, self.package).find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as source:
                for _, node in iterparse(source):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        self.shared_strings.append(cast(Text, Text.from_tree(node)).content)
                        node.clear()


def _loaded(content: bytes, *, data_only: bool) -> Any:
    reader = _Reader(io.BytesIO(content), read_only=True, data_only=data_only)
    reader.read()
    return reader.wb


def _unescaped(text: str) -> str:
    """Read _x000D_ and its like. A character may be written as two of them, as in UTF-16."""
    if "_x" not in text:
        return text
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _members(content: bytes, name: str) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
            raise LimitError(f"{name} unpacks to over 256 MiB", "Save the table as CSV")
        return archive.namelist()


def _found_in(sheet: Any, pattern: bytes) -> set[bytes]:
    """Search a sheet's XML, for what openpyxl gives only with the whole sheet in memory."""
    found: set[bytes] = set()
    tail = b""
    with sheet._get_source() as source:
        while block := source.read(1 << 20):
            found.update(re.findall(pattern, tail + block))
            tail = block[-100:]
    return found


class _Merges:
    """A merged cell's value is stored in its first corner alone, but stands in all its rows."""

    def __init__(self, sheet: Any) -> None:
        self._starting: dict[int, list[Any]] = {}
        self._open: list[tuple[int, range, str]] = []  # the last line, the places and the value
        for area in _found_in(sheet, _MERGED):
            left, top, right, bottom = range_boundaries(area.decode())
            self._starting.setdefault(top or 0, []).append((left, right, bottom))

    def fill(self, line: int, cells: dict[int, str]) -> None:
        self._open = [merge for merge in self._open if merge[0] >= line]
        for left, right, bottom in self._starting.get(line, ()):
            if value := cells.get(left - 1):
                # Text across columns is a title or a heading, which is there once.
                places = range(left - 1, right if isinstance(value, Number) else left)
                self._open.append((bottom, places, value))
        for _, places, value in self._open:
            cells.update(dict.fromkeys(places, value))


def _chunks(part: list[Row], rows: Iterator[Row], name: str) -> Iterator[Chunk]:
    while part:
        yield from chunked(part)
        with _guarded(name):
            part, room = [], _CELLS_IN_A_CHUNK
            for row in islice(rows, _ROWS_IN_A_CHUNK):
                part.append(row)
                if (room := room - len(row.cells)) < 0:
                    break


def _rows(results: Any, formulas: Any) -> Iterator[Row]:
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs write them wrongly
    merges = _Merges(results)
    for line, (values, sources) in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
        # One styled cell far to the right makes a row of thousands, nearly all absent.
        stored = compress(count(), map(is_not, values, repeat(EMPTY_CELL)))
        cells = {at: text for at in stored if (text := _cell(values[at], sources[at]))}
        if cells:
            merges.fill(line, cells)
            yield Row(line, list(map(cells.get, range(max(cells) + 1), repeat(""))))


def _may_be_rounded(number: int | float) -> bool:
    if abs(number) < 10**15:
        return False
    digits = len("".join(map(str, Decimal(repr(number)).as_tuple().digits)).rstrip("0"))
    return digits > _ROUND_DIGITS and not (digits == 16 and abs(number) <= 2**53)


def _cell(result: Any, formula: Any) -> str:
    value = result.value
    if value is None:
        if formula.data_type == "f" and result.data_type == "n":
            return UnusableCell.of(str(getattr(formula.value, "text", formula.value)), _UNCOMPUTED)
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        cell = formatted(value, result.number_format)
        return UnusableCell.of(cell, _ROUNDED) if _may_be_rounded(value) else cell
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return UnusableCell.of(str(value).removesuffix(" 00:00:00"), _DATE)
    return _unescaped(str(value)).strip()
