"""A stream of rows as an xlsx workbook."""

import re
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from colt_calc.errors import LimitError
from colt_calc.render.row_text import Columns, Layout, RowFormat
from colt_calc.tables.sheet import Number
from colt_calc.tables.shown import Formatted

_MOST_ROWS, _LONGEST_CELL = 1 << 20, 32_767
# Excel keeps 15 digits and drops leading zeros, so anything else stays text.
_DIGITS = 15
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?(e-[0-9]{1,2})?")
_GENERAL = "General"
# What XML cannot hold is written like _x000D_, and so is the start of text that looks like that.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class Spreadsheet(RowFormat):
    """Gives no text: the rows wait on disk, and go to the file at the close."""

    def __init__(self, layout: Layout, file: IO[bytes]) -> None:
        super().__init__(layout)
        self._file, self._rows = file, 0
        self._book = Workbook(write_only=True)
        self._sheet = self._book.create_sheet(layout.title or "colt")
        self._sheet.freeze_panes = "A2"

    def opening(self) -> str:
        return self.body([[name] for name in self.layout.header])

    def body(self, columns: Columns) -> str:
        self._rows += len(columns[0])
        _check_room(self._rows, 0)
        for row in zip(*columns, strict=True):
            self._sheet.append([self._cell(text, place) for place, text in enumerate(row)])
        return ""

    def closing(self) -> str:
        self._book.save(self._file)
        return ""

    def abandon(self) -> None:
        if not self._sheet.closed:
            self._sheet.close()

    def _cell(self, text: str, place: int) -> Any:
        if not text:
            return None
        value, number_format = stored(text, numeric=place in self.layout.numeric)
        if not isinstance(value, str) and number_format == _GENERAL:
            return value
        if not isinstance(value, str):
            cell = WriteOnlyCell(self._sheet, value)
            cell.number_format = number_format
            return cell
        escaped = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        _check_room(self._rows, len(escaped))
        cell = WriteOnlyCell(self._sheet, escaped)
        cell.data_type = "s"  # never a formula
        return cell


def _check_room(rows: int, characters: int) -> None:
    if rows > _MOST_ROWS or characters > _LONGEST_CELL:
        raise LimitError(
            f"A workbook holds {_MOST_ROWS} rows, and {_LONGEST_CELL} characters in a cell",
            "Write a .csv file instead",
        )


def stored(text: str, *, numeric: bool = False) -> tuple[str | float, str]:
    """Return the value and the number format that a cell's text is written as."""
    if len(text) <= _DIGITS and (parts := _NUMBER.fullmatch(text)):
        number = float(text) if parts[2] or parts[3] else int(text)
        if isinstance(text, Formatted):
            return number, text.number_format
        if repr(number) == text and not text.endswith(".0"):
            return number, _GENERAL
        # Other text, such as the section 1.10, would not come back as it was typed.
        if isinstance(text, Number) or numeric:
            places = "" if parts[3] else (parts[2] or "")[1:]
            return number, "0." + "0" * len(places) if places else _GENERAL
    return text, _GENERAL
