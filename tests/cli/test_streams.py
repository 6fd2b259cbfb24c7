"""Readers that leave, disks that fill, and failures that nobody foresaw."""

import ctypes
import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from colt_calc.cli import printing, streams

VC = "bound vc --d 3 --eps 0.1"
needs_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")


def run(line, **redirected):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | redirected
    return subprocess.run([sys.executable, "-m", "colt_calc", *line.split()], timeout=120, **pipes)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (f"{VC} -q", 0),
        ("list", 0),
        ("--help", 0),
        ("check vc --d 3 --eps 0.1 --answer 1686 -q", 0),
        ("check vc --d 3 --eps 0.1 --answer 3 -q", 1),
        ("check vc --d 3 --eps 0.1 --answer 3 -q --format json", 1),
    ],
)
def test_a_closed_pipe_ends_quietly_and_keeps_the_verdict(closed_pipe, line, code):
    result = run(line, stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (code, b"")


def test_rows_stop_when_the_reader_has_gone(closed_pipe):
    # The last row has no answer, and would be reported if it were reached.
    line = "sweep sauer --over d --from 1 --to 11 --m 10 -q --format json"
    assert run(line).returncode == 3
    result = run(line, stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (0, b"")


@needs_full_device
@pytest.mark.parametrize(
    "line", ["--help", "", "bound vc --help", "--version", "--show-completion", f"{VC} -q", "list"]
)
def test_a_full_disk_gets_one_message(line, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1" if "completion" in line else "")
    monkeypatch.setenv("_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION", "1")
    with open("/dev/full", "wb") as full:
        result = run(line.replace("completion", "completion bash"), stdout=full)
    assert result.returncode == 2 and result.stderr.count(b"\n") == 1
    assert result.stderr.startswith(b"error: Cannot write the output: No space")


@needs_full_device
def test_a_failing_standard_error_costs_neither_the_answer_nor_the_code(closed_pipe):
    with open("/dev/full", "wb") as full:
        for broken in (full, closed_pipe):
            result = run(VC, stderr=broken)
            assert (result.returncode, result.stdout) == (0, b"1686\n")
            assert run("bound sauer --m 1 --d 9", stderr=broken).returncode == 3
        assert run("--help", stdout=full, stderr=full).returncode == 2


@pytest.mark.parametrize("kind", [ZeroDivisionError, EOFError, BrokenPipeError, RecursionError])
@pytest.mark.parametrize("format", ["json", "JSON"], ids=["shortcut", "typer"])
def test_an_unexpected_error_is_no_verdict(colt, monkeypatch, kind, format):
    def crash(*_):
        raise kind(errno.EPIPE, "two\nlines")

    monkeypatch.setattr("colt_calc.comparison.command.compare", crash)
    with pytest.raises(kind):
        colt(f"compare --d 3 --eps 0.1 --format {format}")
    monkeypatch.delenv("COLT_TRACEBACK")
    result = colt(f"compare --d 3 --eps 0.1 --format {format}")
    assert (result.code, result.out) == (70, "")
    assert kind.__name__ in result.err and "COLT_TRACEBACK=1" in result.err
    assert result.err.strip().count("\n") == 0


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, platform):
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform=platform))
    assert streams.is_closed_pipe(OSError(errno.EINVAL, "")) == (platform == "win32")
    assert not streams.is_closed_pipe(OSError(errno.ENOSPC, ""))


@pytest.mark.parametrize("is_modern", [True, False])
def test_a_windows_console_gets_colour_only_once_it_obeys(monkeypatch, is_modern):
    asked = []

    def get_mode(handle, mode):
        mode._obj.value = 3
        return 1

    def set_mode(handle, mode):
        asked.append((handle.value, mode))
        return is_modern

    kernel = SimpleNamespace(GetConsoleMode=get_mode, SetConsoleMode=set_mode)
    console = SimpleNamespace(isatty=lambda: True, fileno=lambda: 1)
    pipe = SimpleNamespace(isatty=lambda: False)
    windows = SimpleNamespace(platform="win32", stdout=console, stderr=pipe)
    monkeypatch.setattr(streams, "sys", windows)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda fd: 40 + fd))
    monkeypatch.setenv("TERM", "xterm")
    assert printing.colors() == is_modern
    assert asked == [(41, 3 | 4)]
