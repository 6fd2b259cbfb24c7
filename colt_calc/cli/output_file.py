"""The file of --output: written whole or not at all, and never over what would be lost."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from colt_calc import files
from colt_calc.cli.streams import OutputClosed, is_closed_pipe
from colt_calc.errors import Fault, InputError, listed, quoted
from colt_calc.tables.headers import Headers
from colt_calc.tables.table import open_table

_ELSEWHERE = "Choose another --output"


@contextmanager
def replacing(path: str, *, extending: bool = False) -> Iterator[IO[bytes]]:
    """Write beside the file, and take its place only at the end."""
    is_stream = os.path.exists(path) and not os.path.isfile(path)  # a device or a named pipe
    try:
        if is_stream:
            with open(path, "wb", buffering=0) as file:
                yield file
        else:
            real = os.path.realpath(path) if os.path.islink(path) else path
            with _termination_as_interrupt(), files.replacing(real, extending=extending) as draft:
                yield draft
    except OSError as error:
        if is_stream and is_closed_pipe(error):
            raise OutputClosed from None
        reason = error.strerror or error
        raise InputError(f"Cannot write {path}: {reason}", "Choose another --output") from None


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """Let `kill` and `timeout` clear the draft away, as Ctrl-C does."""
    previous = None
    with suppress(ValueError):  # only the main thread may
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        if previous is not None:
            signal.signal(signal.SIGTERM, previous)


def check_nothing_is_lost(
    path: str, header: Sequence[str], format: str, encoding: str | None, *, in_place: bool
) -> str | None:
    """`in_place` says that the file is also the input, whose columns are among `header`.

    Return the name of the sheet, if it is one that must be kept.
    """
    if not os.path.isfile(path):
        return None
    title, loss = _workbook_loss(path, in_place=in_place)
    if in_place and not loss:
        loss = _table_loss(path, header, format, encoding)
    if loss:
        raise InputError(f"Writing over {path} {loss[0]}", loss[1])
    return title


def _workbook_loss(path: str, *, in_place: bool) -> tuple[str | None, Fault | None]:
    from zipfile import is_zipfile

    if not is_zipfile(path):
        return None, None
    from colt_calc.render.row_workbook import stored
    from colt_calc.tables.workbook import beyond_plain_cells, sheet_names

    with suppress(InputError, OSError), open(path, "rb") as file:
        content = file.read()
        if len(names := sheet_names(content, path)) > 1:
            shown = listed([*map(quoted, names[:4]), *["more"] * (len(names) > 4)])
            return None, (f"would leave one sheet in place of {shown}", _ELSEWHERE)
        if in_place:
            extra = beyond_plain_cells(content, path, stored)
            return names[0], (f"would {extra}", _ELSEWHERE) if extra else None
    return None, None


def _table_loss(
    path: str, header: Sequence[str], format: str, encoding: str | None
) -> Fault | None:
    if format in ("value", "pretty", "latex", "markdown"):
        return f"with --format {format} would leave no table that can be read", _ELSEWHERE
    # What cannot be read here will stop the run too, before the file is replaced.
    with suppress(InputError):
        table = open_table(path, Headers({name: name for name in header if name}), encoding)
        if title := next((row for row in table.above if any(row.cells)), None):
            return f"would lose line {title.line}, which is above the header", _ELSEWHERE
        for chunk in table.chunks:
            if chunk.problems:
                return f"would lose part of line {min(chunk.problems)}, a bad row", _ELSEWHERE
            if len(chunk.header) > len(table.header) and format != "json":
                return f"would lose the key {quoted(chunk.header[-1])}", _ELSEWHERE
        if table.warnings:
            return (
                "could garble its letters, since it is not UTF-8",
                "Name its encoding, as in --encoding cp1252, or choose another --output",
            )
    return None
