"""Time whole processes on one core, a case and its peer in turn."""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

COLT = str(Path(sys.executable).with_name("colt"))


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class OnTerminal(list[str]):
    """A command whose standard output is a pseudo-terminal."""


# A process's peak memory starts at its parent's, so a bare Python launches each command.
_LAUNCHER = """
import os, sys, time
cores, *command = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(cores):])
silence = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawnp(command[0], command, os.environ, file_actions=silence)
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss / 1024, file=sys.stderr)
"""


def once(command: Sequence[str], *, cores: int = 1, codes: Sequence[int] = (0, 1)) -> Usage:
    # Installed packages have their bytecode and buffer their output; a checkout should too.
    unusual = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    environment = {name: value for name, value in os.environ.items() if name not in unusual}
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, str(cores), *command]
    launch = _on_terminal if isinstance(command, OnTerminal) else _into_file
    usage, output = launch(launcher, environment)
    code, seconds, megabytes = map(float, usage.split())
    if code not in codes:
        raise SystemExit(f"{' '.join(command)} failed with code {code:.0f}")
    return Usage(seconds, megabytes, output)


def _on_terminal(launcher: Sequence[str], environment: dict[str, str]) -> tuple[bytes, str]:
    screen, terminal = pty.openpty()
    environment = environment | {"TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(
        launcher, stdout=terminal, stderr=subprocess.PIPE, env=environment
    ) as run:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux's way to say that the command has ended
            while part := os.read(screen, 1 << 16):
                shown += part
        os.close(screen)
        return run.communicate()[1], shown.decode()


def _into_file(launcher: Sequence[str], environment: dict[str, str]) -> tuple[bytes, str]:
    with tempfile.TemporaryFile("w+") as output:
        run = subprocess.run(launcher, stdout=output, stderr=subprocess.PIPE, env=environment)
        output.seek(0)
        return run.stderr, output.read()


def interleaved(*commands: Sequence[str], rounds: int) -> list[Usage]:
    """Return each command's median time and peak memory. Taking turns evens out the noise."""
    runs = [[once(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [
        Usage(
            statistics.median(run.seconds for run in column),
            max(run.megabytes for run in column),
            column[0].output,
        )
        for column in zip(*runs, strict=True)
    ]
