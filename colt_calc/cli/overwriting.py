"""Refuse an --output that would destroy something which colt does not write back."""

import os
import zipfile
from collections.abc import Sequence
from contextlib import suppress

from colt_calc.errors import Fault, InputError, listed, quoted
from colt_calc.tables.headers import Headers
from colt_calc.tables.table import open_table

_ELSEWHERE = "Choose another --output"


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
    if not zipfile.is_zipfile(path):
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
