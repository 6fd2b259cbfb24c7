"""The standard streams, made safe for whoever writes to them: colt, Typer or Rich."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from colt_calc.errors import InputError

_VIRTUAL_TERMINAL = 4  # Windows' ENABLE_VIRTUAL_TERMINAL_PROCESSING


class OutputClosed(BaseException):
    """The reader has gone, as after `| head`. Typer would turn an OSError into exit code 1."""


def is_closed_pipe(error: OSError) -> bool:
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or is_windows_way


def is_unicode(stream: TextIO) -> bool:
    return (stream.encoding or "utf-8").lower().startswith("utf")


class _Guarded:
    """A stream that holds nothing back, and whose failures are colt's own exceptions."""

    def __init__(self, stream: Any, *, is_optional: bool) -> None:
        self._stream, self._is_optional = stream, is_optional

    @property
    def buffer(self) -> "_Guarded":
        return _Guarded(self._stream.buffer, is_optional=self._is_optional)

    def write(self, data: str | bytes) -> int:
        rest = data
        if isinstance(data, str) and not (data.isascii() or is_unicode(self._stream)):
            from colt_calc.render.plain_text import to_ascii

            rest = to_ascii(data, self._stream.encoding)
        with self._reporting():
            # An unbuffered stream may take only a part.
            while rest := rest[self._stream.write(rest) :]:
                pass
        self.flush()
        return len(data)

    def flush(self) -> None:
        with self._reporting():
            self._stream.flush()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self._is_optional:
                return
            if is_closed_pipe(error):
                raise OutputClosed from None
            reason = error.strerror or error
            raise InputError(f"Cannot write the output: {reason}", "Send it elsewhere") from None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def guarded() -> Iterator[None]:
    """Make sure that no text can fail to print, and respect an ASCII locale."""
    encoding = None
    # Python switches to UTF-8 in the C locale, though the terminal behind it may not.
    if sys.flags.utf8_mode and not {"PYTHONUTF8", "PYTHONIOENCODING"} & os.environ.keys():
        encoding = "ascii" if os.environ.get("LC_ALL") in ("C", "POSIX") else None
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding or stream.encoding, errors="backslashreplace")
    # A failure of standard error has nowhere to be told, and must not cost the answer.
    out, err = _Guarded(sys.stdout, is_optional=False), _Guarded(sys.stderr, is_optional=True)
    try:
        with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
            yield
    finally:
        _drop_unwritten(sys.stdout)
        _drop_unwritten(sys.stderr)


def _drop_unwritten(stream: TextIO) -> None:
    """Python flushes once more on the way out, and would complain and change the exit code."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def obey_escapes() -> bool:
    """Tell whether the terminal obeys colour codes. A Windows console has to be asked to."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        for stream in (sys.stdout, sys.stderr):
            if not stream.isatty():
                continue
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
            is_console = console.GetConsoleMode(handle, ctypes.byref(mode))
            if is_console and not console.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL):
                return False
    return True
