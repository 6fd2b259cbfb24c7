"""The file of --output, with its failures as messages."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from colt_calc import files
from colt_calc.cli.streams import OutputClosed, is_closed_pipe
from colt_calc.errors import InputError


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
