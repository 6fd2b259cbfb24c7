"""Where a row command's rows go: standard output or a file, in one format."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO

from colt_calc.cli import printing
from colt_calc.errors import InputError
from colt_calc.files import identity
from colt_calc.render.row_text import Columns, Delimited, Layout, Markdown, RowFormat

_EXTENSIONS = {
    ".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".jsonl": "json", ".ndjson": "json",
    ".json": "json", ".xlsx": "xlsx", ".md": "markdown", ".tex": "latex",
}  # fmt: skip


def row_format(format: str | None, path: str | None) -> str:
    """Choose the format: the one asked for, that of the file's extension, or the usual one."""
    if path in (None, "-"):
        return str(format or ("pretty" if printing.on_terminal() else "csv"))
    extension = os.path.splitext(path or "")[1].lower()
    if extension in (".xls", ".ods", ".xlsm"):
        raise InputError(f"colt cannot write {extension} files", "End the name in .xlsx or .csv")
    if extension == ".xlsx" and format:
        raise InputError(f"An .xlsx file cannot hold --format {format}", "Leave out --format")
    return str(format or _EXTENSIONS.get(extension, "csv"))


class _Array(RowFormat):
    """One JSON array, from a column of objects."""

    _gap = "\n"

    def opening(self) -> str:
        return "["

    def body(self, columns: Columns) -> str:
        if not columns[0]:
            return ""
        gap, self._gap = self._gap, ",\n"
        return gap + ",\n".join(columns[0])

    def closing(self) -> str:
        return "\n]\n"


class RowSink:
    def __init__(
        self, layout: Layout, format: str, file: IO[bytes] | None, *, is_array: bool = False
    ) -> None:
        self.format, self._file = format, file
        self.on_screen = file is None and format == "pretty" and printing.on_terminal()
        self._style = _Array(layout) if is_array else _style(layout, format, file)
        self.warnings = self._style.warnings  # about what the format could not keep

    @property
    def wants_objects(self) -> bool:
        """Whether rows are to come as JSON objects, rather than as cells."""
        return self.format == "json"

    def add_objects(self, objects: Sequence[str]) -> None:
        """Add the JSON text of each row."""
        if isinstance(self._style, _Array):
            self._write(self._style.body([objects]))
        elif objects:
            self._write("\n".join(objects) + "\n")

    def add_columns(self, columns: Columns) -> None:
        self._write(self._style.body(columns))

    @contextmanager
    def _opened(self) -> Iterator[None]:
        try:
            self._write(self._style.opening())
            yield
            self._write(self._style.closing())
        except BaseException:
            self._style.abandon()
            raise

    def _write(self, text: str) -> None:
        if self._file is not None:
            self._file.write(text.encode(errors="backslashreplace"))
        elif text:
            printing.write(text, sys.stdout.encoding if self.format == "pretty" else "utf-8")


@contextmanager
def row_sink(
    layout: Layout,
    format: str | None,
    path: str | None,
    source: str | None = None,
    encoding: str | None = None,
) -> Iterator[RowSink]:
    """Stream rows that extend the table `source`, a path or `-`, in the `encoding` that was named.

    A file is put in place only if the block ends without an exception.
    """
    chosen = row_format(format, path)
    with ExitStack() as stack:
        file, title = None, layout.title
        if path is not None and path != "-":
            from colt_calc.cli.output_file import check_nothing_is_lost, replacing

            read = source and identity(sys.stdin if source == "-" else source)
            in_place = bool(read) and read == identity(path)
            file = stack.enter_context(replacing(path, extending=in_place))
            title = check_nothing_is_lost(path, layout.header, chosen, encoding, in_place=in_place)
        is_array = chosen == "json" and (path or "").lower().endswith(".json")
        sink = RowSink(layout._replace(title=title), chosen, file, is_array=is_array)
        with sink._opened():
            yield sink


def _style(layout: Layout, format: str, file: IO[bytes] | None) -> RowFormat:
    if format in ("csv", "tsv"):
        return Delimited(layout, "," if format == "csv" else "\t")
    if format == "xlsx" and file is not None:
        from colt_calc.render.row_workbook import Spreadsheet

        return Spreadsheet(layout, file)
    if format == "pretty":
        import shutil

        from colt_calc.render.row_terminal import Aligned

        width = shutil.get_terminal_size((100, 24)).columns
        color = file is None and printing.on_terminal() and printing.colors()
        ascii = not file and printing.is_ascii()
        return Aligned(layout, width=width, color=color, ascii=ascii, encoding=sys.stdout.encoding)
    if format == "latex":
        from colt_calc.render.latex import Latex

        return Latex(layout)
    if format == "markdown":
        from colt_calc.render.escaping import markdown_escaped

        return Markdown(layout, markdown_escaped)
    return RowFormat(layout)
