"""What a row command has to say, a run of rows at a time, before a format is chosen."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from colt_calc.errors import listed, quoted
from colt_calc.render.row_text import Columns, Layout
from colt_calc.rows.questions import Questions
from colt_calc.tables.sheet import Chunk, Number
from colt_calc.tables.table import summary_warnings

_SHORT_EXPONENT = r"[-0-9.]+([eE][-+]?[0-9]{1,3})?"


class RowBlock(NamedTuple):
    """The results of a run of rows. Only the form that is called for gets built."""

    columns: Callable[[], Columns]
    objects: Callable[[], Sequence[str]]  # JSON
    errors: Sequence[str]
    exit_code: int
    warnings: Sequence[str]
    notes: Sequence[str]
    left_out: Sequence[str] = ()  # warnings about what `columns` has no place for
    reports: Callable[[], Columns] = list  # the last columns, which a bare value does not pay for


class RowReport(NamedTuple):
    layout: Layout
    blocks: Iterator[RowBlock]
    is_verdict: bool = False  # the exit code counts, even if nobody reads the rows
    most_errors: int | None = None  # to put on standard error


def table_blocks(
    questions: Questions, block_of: Callable[[Chunk], RowBlock], ours: Collection[str]
) -> Iterator[RowBlock]:
    """Go through a table, adding what any command must say of it. `ours` are its own JSON keys."""
    width = len(questions.header)
    for chunk in questions.table.chunks:
        block = block_of(chunk)
        late = [key for key in chunk.header[width:] if key not in ours]
        yield block._replace(
            warnings=[*block.warnings, *questions.warnings, *summary_warnings(chunk)],
            left_out=[_late_keys(late)] if late else [],
        )
    # A table of no rows may still have been read in a way that needs saying.
    yield RowBlock(list, list, (), 0, questions.warnings, ())


def _late_keys(keys: list[str]) -> str:
    return (
        f"The header was written before {listed(map(quoted, keys[:5]))} appeared, so there is no "
        "such column in the output. --format json keeps every key."
    )


def copied_columns(
    header: Sequence[str], added: Sequence[str], reserved: Collection[str] = ()
) -> dict[int, str]:
    """Return the place and the name of each of the user's columns that is carried through.

    A table with all the added columns is an earlier result, and they are dropped. Otherwise a
    user's column that is named like one of them, or like a reserved key, becomes `input_NAME`.
    """
    ours = {*added, *reserved}
    is_result = set(added) <= set(header)
    return {
        place: renamed(name, ours, header)
        for place, name in enumerate(header)
        if not (is_result and name in ours)
    }


def renamed(name: str, ours: Collection[str], header: Sequence[str]) -> str:
    """Keep a user's column apart from any of colt's that has the same name."""
    if name in ours:
        while name in ours or name in header:
            name = f"input_{name}"
    return name


def copied_keys(kept: dict[int, str]) -> dict[str, int]:
    """Return the place of each copied column, under a key of its own."""
    keys: dict[str, int] = {}
    for place, name in kept.items():
        keys[name if name and name not in keys else f"{name or 'column'}_{place + 1}"] = place
    return keys


def copied_value(cell: str) -> object:
    is_number = isinstance(cell, Number) and re.fullmatch(_SHORT_EXPONENT, cell)
    return Decimal(cell) if is_number else cell or None
