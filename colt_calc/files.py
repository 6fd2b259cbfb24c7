"""Bytes to text, and a file that appears whole or not at all, and never in place of an input."""

import codecs
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from io import IOBase
from itertools import chain
from typing import IO, Any

from colt_calc.errors import InputError, quoted

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_ENOUGH = 1 << 17
# No byte order mark vouches for these.
_GUESSES = {"cp1252": "Windows-1252", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16"}
_NAME_IT = "Name its encoding, as in --encoding cp1250, or save it as UTF-8"
# The files that a command has read, by device and inode, so that no link can hide one.
_inputs: ContextVar[dict[tuple[int, int], str]] = ContextVar("inputs")
# The encoding that a command names, and the warnings about files whose encoding was guessed.
_decoding: ContextVar[tuple[str | None, dict[str, None]]] = ContextVar("decoding")


class NotTextError(InputError):
    """A file is not text in any encoding that was tried."""


def encoding_of(sample: bytes) -> str | None:
    """Return the documented encoding that the bytes are in, or None if they are not text."""
    if _is_plain(sample):
        return "utf-8"
    from chardet import detect

    found = detect(
        sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"]


def _is_plain(block: bytes) -> bool:
    """Plain ASCII needs no detector, whose import would cost two whole answers."""
    return block.isascii() and b"\0" not in block


def decoded(
    blocks: Iterable[bytes], name: str, encoding: str | None, warnings: list[str]
) -> Iterator[str]:
    """Yield text as its bytes arrive. With no encoding, the first block past ASCII settles it."""
    blocks = iter(blocks)
    if encoding is None:
        for block in blocks:
            if not _is_plain(block):
                break
            yield block.decode("ascii")
        else:
            return
        block = _run_on(block, blocks)
        if (encoding := encoding_of(block)) is None:
            raise NotTextError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252", _NAME_IT)
        if encoding in _GUESSES:
            warnings.append(_guessed(name, encoding))
        blocks = chain([block], blocks)
    _check_name(encoding)
    try:
        yield from codecs.iterdecode(blocks, encoding)
    except UnicodeError:
        raise NotTextError(f"{name} is not text in {encoding} throughout", _NAME_IT) from None


@contextmanager
def decoding(encoding: str | None) -> Iterator[dict[str, None]]:
    """Let one command's --encoding reach its other files, and gather the warnings about them."""
    token = _decoding.set((encoding, warnings := dict[str, None]()))
    try:
        yield warnings
    finally:
        _decoding.reset(token)


def encoding_for(content: bytes, name: str) -> str:
    """Return a whole file's encoding. --encoding is mostly for a table, so it only ends a guess."""
    with suppress(UnicodeError):
        if "\0" not in content.decode():
            return "utf-8"
    named, warnings = _decoding.get((None, {}))
    encoding = encoding_of(content.rstrip(b"\x1a"))  # DOS's end of a file
    if named and (encoding is None or encoding in _GUESSES):
        _check_name(encoding := named)
    elif encoding in _GUESSES:
        warnings[_guessed(name, encoding)] = None
    return encoding or "utf-8"


def as_utf8(content: bytes, name: str) -> bytes:
    """Convert a YAML file. Format 1 opens whatever the bytes of its comments and titles are."""
    return content.decode(encoding_for(content, name), errors="replace").encode(errors="replace")


def _guessed(name: str, encoding: str) -> str:
    return (
        f"{name} is not UTF-8, and was read as {_GUESSES[encoding]}. If letters look wrong, name "
        "its encoding, as in --encoding cp1250."
    )


def _run_on(block: bytes, rest: Iterator[bytes]) -> bytes:
    """Wait for more of an unfinished line, since a block may end inside a character."""
    while len(block) < _ENOUGH and not block.rstrip(b"\0").endswith((b"\n", b"\r")):
        if not (more := next(rest, b"")):
            break
        block += more
    return block


def _check_name(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding {quoted(encoding)}", "Give a name such as utf-8, cp1250 or gbk"
        ) from None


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
