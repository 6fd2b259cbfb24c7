"""A user's file, or standard input, as bytes and then as text."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from io import BufferedIOBase, IncrementalNewlineDecoder
from typing import cast

from colt_calc.errors import InputError, LimitError, quoted
from colt_calc.files import note_input

_FIRST_BLOCK, _BLOCK = 1 << 24, 1 << 16
_LONGEST_LINE = 1 << 24  # a JSON array is often a single line
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# No byte order mark vouches for these.
_GUESSES = {"cp1252": "Windows-1252", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16"}
_NAME_IT = "Name its encoding, such as --encoding cp1252 or cp1250, or save it again as UTF-8"
_DOS_END = "\x1a"
# The encoding that a command names, and the warnings about its files other than the table.
_command: ContextVar[tuple[str | None, list[str]]] = ContextVar("decoding")


def source_name(path: str | None) -> str:
    return "standard input" if path in (None, "-") else str(path)


def byte_blocks(path: str | None) -> Iterator[bytes]:
    """Yield whatever is available. The first block is long, since it tells the encoding."""
    try:
        with (
            nullcontext(_standard_input())
            if path is None or path == "-"
            else open(path, "rb") as file
        ):
            note_input(file, source_name(path))
            block = file.read1(_FIRST_BLOCK)
            if not block.rstrip(b"\0").endswith((b"\n", b"\r")):  # perhaps inside a character
                block += file.readline(_BLOCK)
            while block:
                yield block
                block = file.read1(_BLOCK)
    except OSError as error:
        reason = error.strerror or error
        raise InputError(f"Cannot read {source_name(path)}: {reason}", "Check the path") from None


def _standard_input() -> BufferedIOBase:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(
            "There is no table to read", "Name a CSV, TSV, JSON Lines or xlsx file, or pipe one in"
        )
    return cast(BufferedIOBase, sys.stdin.buffer)


def _detected(sample: bytes) -> str | None:
    from chardet import detect

    sample = sample.rstrip(_DOS_END.encode())
    found = detect(
        sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _chosen(detected: str, named: str | None, name: str, warnings: list[str]) -> str:
    if named is not None:
        try:
            "a".encode(named, "replace")
        except (LookupError, ValueError):
            raise InputError(
                f"There is no encoding {quoted(named)}", "Give a name such as utf-8, cp1250 or gbk"
            ) from None
    elif detected in _GUESSES:
        warnings.append(
            f"{name} is not UTF-8, and was read as {_GUESSES[detected]}. If letters look wrong, "
            "name its encoding, as in --encoding cp1250."
        )
    return named or detected


def table_encoding(first_block: bytes, name: str, named: str | None, warnings: list[str]) -> str:
    found = named or _detected(first_block)
    if found is None and b"\0" in first_block:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252", _NAME_IT)
    return _chosen(found or "utf-8", named, name, warnings)


def document_encoding(content: bytes, name: str) -> str:
    """For a registry, an assignment or marks. --encoding is mostly for the table beside them."""
    named, warnings = _command.get((None, []))
    found = _detected(content) or "utf-8"
    is_sure = found not in _GUESSES and found != "utf-8"
    return _chosen(found, None if is_sure or is_utf8(content) else named, name, warnings)


def is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content and b"\0" not in content


@contextmanager
def naming_encoding(encoding: str | None) -> Iterator[list[str]]:
    """Let one command's --encoding reach its documents, and gather the warnings about them."""
    token = _command.set((encoding, warnings := list[str]()))
    try:
        yield warnings
    finally:
        _command.reset(token)


def whole_lines(blocks: Iterable[bytes], encoding: str, name: str) -> Iterator[str]:
    """Yield runs of lines as they arrive, each line ending in a line feed."""
    # TextIOWrapper's own decoder. The wrapper itself would keep a live pipe's rows waiting.
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    partial = ""
    try:
        for block in blocks:
            for start in range(0, len(block), _BLOCK):
                # Files that were joined end to end have a byte order mark each.
                text = decoder.decode(block[start : start + _BLOCK]).replace("\ufeff", "")
                lines, line_feed, last = text.rpartition("\n")
                if line_feed:
                    yield partial + lines + line_feed
                    partial = ""
                if len(partial := partial + last) > _LONGEST_LINE:
                    raise LimitError(
                        f"{name} has a line of over 16 MiB", "Put each row on its own line"
                    )
        partial += decoder.decode(b"", final=True)
    except UnicodeError:
        raise InputError(f"{name} is not text in {encoding} throughout", _NAME_IT) from None
    if partial.strip(_DOS_END):
        yield partial.removesuffix("\n") + "\n"
