"""Trials on a Dask cluster. Dask reruns a lost worker's chunks, whose seeds travel with them."""

import asyncio
import logging
import socket
import time
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from colt_calc.errors import InputError, install_command, quoted
from colt_calc.simulation.tasks import Work, run_task, tasks
from colt_calc.simulation.trials import Chunk, Mapper, Tallies

_CONNECT_SECONDS = 4
_POLL_SECONDS = 2
_FIRST_WORKER_SECONDS = 5
_REPLACEMENT_SECONDS = 30  # how long to wait when every worker has gone
_TASKS_FOR_EACH_THREAD = 4
_USUAL_PORT = 8786
_NOT_DASK = "it does not answer as a Dask scheduler"


@contextmanager
def cluster(address: str) -> Iterator[Mapper]:
    if find_spec("distributed") is None:
        raise InputError(
            "--scheduler needs Dask, which is an optional extra",
            "To add it, run",
            command=install_command("dask[distributed]"),
        )
    address = _reachable(address)
    from distributed import Client
    from distributed.versions import VersionMismatchWarning

    # Whatever goes wrong is reported once, below, and not by Dask's background threads too.
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        try:
            _check_dask_versions(address)
            # Dask also tabulates packages that no trial uses. Each task checks colt and NumPy.
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise _unreachable(address, _NOT_DASK) from error
        try:
            yield partial(_mapped, client, address)
        finally:
            with suppress(OSError):
                client.close(timeout=_CONNECT_SECONDS)
    finally:
        logger.setLevel(level)


def _unreachable(address: str, reason: object) -> InputError:
    return InputError(
        f"Cannot reach a scheduler at {quoted(address)}: {reason}",
        "Start one with `dask scheduler`, and give the address that it prints",
    )


def _reachable(address: str) -> str:
    """Knock first: Dask would keep retrying a closed port, and hang on a silent one."""
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if parts.scheme not in ("tcp", "tls") or not parts.hostname:
            raise ValueError("an address looks like tcp://127.0.0.1:8786")
        port = parts.port or _USUAL_PORT
        with socket.create_connection((parts.hostname, port), _CONNECT_SECONDS) as connection:
            if parts.scheme == "tcp" and not _greets(connection):
                raise ValueError(_NOT_DASK)
    except (OSError, ValueError) as error:
        raise _unreachable(address, getattr(error, "strerror", None) or error) from None
    return f"{parts.scheme}://{parts.netloc}" + ("" if parts.port else f":{port}")


def _greets(connection: socket.socket) -> bool:
    """A scheduler speaks first, starting with the length of a short message in eight bytes."""
    try:
        with connection.makefile("rb") as stream:
            return stream.read(8)[4:] == bytes(4)
    except TimeoutError:
        return False


def _check_dask_versions(address: str) -> None:
    """Ask before making a Client, whose own first request fails on a scheduler of another age."""
    # In a thread of its own, since a notebook's event loop is already running.
    with ThreadPoolExecutor(1) as thread:
        reports = thread.submit(asyncio.run, _version_reports(address)).result()
    ours = version("distributed")
    for who, report in reports:
        if (theirs := report["packages"]["distributed"]) != ours:
            raise InputError(
                f"{who} has Dask {theirs} and this machine has {ours}, but Dask needs one version "
                "throughout",
                "On every machine, run",
                command=f'pip install "dask[distributed]=={ours}"',
            )


async def _version_reports(address: str) -> list[tuple[str, Any]]:
    from distributed import Security, rpc

    security = Security().get_connection_args("client")
    async with rpc(address, timeout=_CONNECT_SECONDS, connection_args=security) as scheduler:
        own = await asyncio.wait_for(scheduler.versions(), _CONNECT_SECONDS)
        workers = {}
        with suppress(TimeoutError):  # a worker that has just died must not stop the run
            asking = scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
            workers = await asyncio.wait_for(asking, _CONNECT_SECONDS)
    return [("The scheduler", own), *(("A worker", report) for report in workers.values())]


def _threads(client: Any, patience: float) -> int:
    deadline = time.monotonic() + patience
    while not (count := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            raise InputError("The cluster has no workers", "Start some with `dask worker ADDRESS`")
        time.sleep(0.2)
    return int(count)


def _result(client: Any, future: Any) -> list[Tallies]:
    while True:
        try:
            result: list[Tallies] = future.result(timeout=_POLL_SECONDS)
            return result
        except TimeoutError:
            _threads(client, _REPLACEMENT_SECONDS)


def _mapped(client: Any, address: str, work: Work, chunks: Iterable[Chunk]) -> Iterator[Tallies]:
    """Keep a bounded number of tasks in flight, and yield their results in order."""
    from distributed import KilledWorker

    pending: deque[Any] = deque()
    try:
        threads = _threads(client, _FIRST_WORKER_SECONDS)
        _check_installed(client)
        for task in tasks(work, chunks):
            pending.append(client.submit(run_task, *task, pure=False))
            if len(pending) >= _TASKS_FOR_EACH_THREAD * threads:
                yield from _result(client, pending.popleft())
        while pending:
            yield from _result(client, pending.popleft())
    except KilledWorker:
        raise InputError(
            "Workers keep dying on these trials, perhaps for lack of memory", "See their logs"
        ) from None
    except (OSError, CancelledError, RuntimeError):
        raise _unreachable(address, "the connection was lost") from None


def _check_installed(client: Any) -> None:
    # This function is Python's own, so it reaches even a worker that lacks colt.
    found = client.run(find_spec, "colt_calc", on_error="ignore")
    if not all(found.values()):
        raise InputError("colt is not installed on every worker", "Install it there, and run again")
