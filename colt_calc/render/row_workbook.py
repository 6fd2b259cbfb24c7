"""A stream of rows as an xlsx workbook."""

import re
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from colt_calc.errors import LimitError
from colt_calc.render.row_text import Columns, Layout, RowFormat
from colt_calc.tables.model import Number
from colt_calc.tables.shown import Formatted

_MOST_ROWS, _LONGEST_CELL = 1 << 20, 32_767
# Excel keeps 15 digits and drops leading zeros, so anything else stays text.
_DIGITS = 15
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?(e-[0-9]{1,2})?")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Spreadsheet(RowFormat):
    """Gives no text: the rows wait on disk, and go to the file at the close."""

    def __init__(self, layout: Layout, file: IO[bytes]) -> None:
        super().__init__(layout)
        self._file, self._rows = file, 0
        self._book = Workbook(write_only=True)
        self._sheet = self._book.create_sheet("colt")
        self._sheet.freeze_panes = "A2"

    def opening(self) -> str:
        return self.body([[name] for name in self.layout.header])

    def body(self, columns: Columns) -> str:
        self._rows += len(columns[0])
        if self._rows > _MOST_ROWS or any(max(map(len, c)) > _LONGEST_CELL for c in columns):
            raise LimitError(
                f"A workbook holds {_MOST_ROWS} rows, and {_LONGEST_CELL} characters in a cell",
                "Write a .csv file instead",
            )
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
        if len(text) <= _DIGITS and (parts := _NUMBER.fullmatch(text)):
            number = float(text) if parts[2] or parts[3] else int(text)
            if isinstance(text, Formatted):
                return self._shown(number, text.number_format)
            if repr(number) == text and not text.endswith(".0"):
                return number
            # Other text, such as the section 1.10, would not come back as it was typed.
            if isinstance(text, Number) or place in self.layout.numeric:
                places = "" if parts[3] else (parts[2] or "")[1:]
                return self._shown(number, "0." + "0" * len(places) if places else "General")
        kept, lost = _NOT_IN_XML.subn(" ", text)
        if lost:
            self._warn(
                "A workbook cannot hold control characters, so they became spaces. "
                "A .csv file keeps them."
            )
        cell = WriteOnlyCell(self._sheet, kept)
        cell.data_type = "s"  # never a formula
        return cell

    def _shown(self, number: float, number_format: str) -> Any:
        cell = WriteOnlyCell(self._sheet, number)
        cell.number_format = number_format
        return cell
