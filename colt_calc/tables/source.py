"""The bytes of a file or of standard input, as they arrive."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedIOBase
from typing import cast

from colt_calc.errors import InputError
from colt_calc.files import note_input

_BLOCK = 1 << 16


def source_name(path: str | None) -> str:
    return "standard input" if path in (None, "-") else str(path)


def byte_blocks(path: str | None) -> Iterator[bytes]:
    """Yield whatever is available, and wait only when nothing is."""
    try:
        with (
            nullcontext(_standard_input())
            if path is None or path == "-"
            else open(path, "rb") as file
        ):
            note_input(file, source_name(path))
            while block := file.read1(_BLOCK):
                yield block
    except OSError as error:
        reason = error.strerror or error
        raise InputError(f"Cannot read {source_name(path)}: {reason}", "Check the path") from None


def _standard_input() -> BufferedIOBase:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(
            "There is no table to read", "Name a CSV, TSV, JSON Lines or xlsx file, or pipe one in"
        )
    return cast(BufferedIOBase, sys.stdin.buffer)
