"""A file that appears whole or not at all, and never in place of an input."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from io import IOBase
from typing import IO, Any

from colt_calc.errors import InputError

# The files that a command has read, by device and inode, so that no link can hide one.
_inputs: ContextVar[dict[tuple[int, int], str]] = ContextVar("inputs")


def identity(file: str | os.PathLike[str] | IOBase | IO[Any]) -> tuple[int, int] | None:
    """Return what all the names of an ordinary file share, and None for anything else."""
    with suppress(OSError, ValueError, AttributeError):  # absent, or a stream with no file
        found = os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
        if stat.S_ISREG(found.st_mode):
            return found.st_dev, found.st_ino
    return None


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Keep one command's output away from every file that it reads."""
    token = _inputs.set({})
    try:
        yield
    finally:
        _inputs.reset(token)


def note_input(file: IOBase | IO[bytes], name: str) -> None:
    """Call this for every file of the user's that is opened for reading."""
    if (inputs := _inputs.get(None)) is None or (key := identity(file)) is None:
        return
    inputs[key] = name
    if key == identity(sys.stdout):
        emptied = "" if os.fstat(file.fileno()).st_size else " and which > empties first"
        raise InputError(
            f"The output is being sent to {name}, which is being read{emptied}",
            "Send it to another file",
        )


def check_not_input(path: str | os.PathLike[str]) -> None:
    if (key := identity(path)) and (name := _inputs.get({}).get(key)):
        raise InputError(
            f"Writing {path} would replace an input of this command, {name}", "Write elsewhere"
        )


@contextmanager
def replacing(path: str | os.PathLike[str], *, extending: bool = False) -> Iterator[IO[bytes]]:
    """Write beside the file, and take its place only at the end.

    `extending` says that the file is a table which was read, and is written back with more in it.
    """
    if not extending:
        check_not_input(path)
    draft = os.path.join(os.path.dirname(path), f".colt-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if os.path.isfile(path):
                open(path, "ab").close()  # fails now if the file is read-only
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            yield file
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)
