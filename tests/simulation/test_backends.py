"""The same seed gives the same result on every back end. The cluster is real, on loopback."""

import operator
import os
import signal
import socket
import subprocess
import sys
import warnings
from contextlib import suppress

import joblib
import psutil
import pytest
from distributed import Client, LocalCluster, versions

from colt_calc.errors import InputError
from colt_calc.registry.loading import load
from colt_calc.simulation import backends, cluster, run, tasks

LINE = "simulate find-s --k 2 --m 25 --trials 400000 --seed 5 --format json"


def local_cluster(workers):
    return LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        processes=True,
        n_workers=workers,
        threads_per_worker=1,
        silence_logs=50,
    )


@pytest.fixture(scope="module")
def two_workers():
    with local_cluster(2) as running:
        yield running


def test_local_cores(colt):
    serial = colt(LINE)
    assert serial.json["failures"] > 0 and colt(LINE + " --jobs 2") == serial
    search = "simulate find-s --trials 3000 --find-m --format json"
    assert colt(search + " --jobs 2") == colt(search)


@pytest.mark.parametrize("settings", [{"backend": "threading"}, {"require": "sharedmem"}])
def test_local_cores_ignore_the_callers_joblib_settings(settings, capfd):
    with joblib.parallel_config(**settings, verbose=50), backends.backend(2, None) as mapper:
        where = list(mapper(operator.call, [os.getpid] * 8))
    assert len(where) == 8 and os.getpid() not in where
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform == "win32", reason="a process there is ended without a signal")
def test_sigterm_leaves_no_process_behind():
    script = """
import sys
from colt_calc.entry import main
from colt_calc.simulation import trials

trials.Runner._tell = lambda self, label, done, total: done and print(done, flush=True)
sys.exit(main("simulate find-s --trials 10^12 --jobs 2".split()))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdout.readline()
        children = psutil.Process(process.pid).children(recursive=True)
        try:
            process.terminate()
            # Every child holds these pipes, so they close only when the last one has gone.
            _, complaints = process.communicate(timeout=60)
        finally:
            for leftover in [process, *children]:
                with suppress(psutil.NoSuchProcess):
                    leftover.kill()
    assert len(children) >= 2
    assert (process.returncode, complaints) == (128 + signal.SIGTERM, b"")


def test_another_version_of_dask_is_named(colt, two_workers, monkeypatch):
    monkeypatch.setattr(cluster, "version", lambda package: "1.2.3")
    result = colt(f"{LINE} --scheduler {two_workers.scheduler_address}")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "The scheduler has Dask 20" in result.err and "this machine has 1.2.3" in result.err


def test_other_packages_may_differ_in_silence(colt, two_workers, monkeypatch):
    packages = versions.get_package_info
    monkeypatch.setattr(versions, "get_package_info", lambda names: packages(names) | {"lz4": "0"})
    with warnings.catch_warnings(record=True, action="always") as caught:
        result = colt(f"simulate find-s --trials 200 --scheduler {two_workers.scheduler_address}")
    assert result.code == 0
    assert versions.VersionMismatchWarning not in [warning.category for warning in caught]


def test_a_cluster(colt, two_workers):
    assert colt(f"{LINE} --scheduler {two_workers.scheduler_address}") == colt(LINE)


def test_a_worker_killed_in_mid_run(two_workers):
    options = {"k": 2, "m": 25, "trials": 3_000_000}
    with Client(two_workers, set_as_default=False) as client:
        victims = [next(iter(client.run(os.getpid).values()))]

    def kill_early_on(label, done, total):
        if victims and 0.1 * total < done < 0.5 * total:
            os.kill(victims.pop(), signal.SIGKILL)

    address = two_workers.scheduler_address
    survived = run.simulate(load(), "find-s", options, scheduler=address, progress=kill_early_on)
    assert not victims and survived == run.simulate(load(), "find-s", options)


def test_a_cluster_without_workers(colt, monkeypatch):
    monkeypatch.setattr(cluster, "_FIRST_WORKER_SECONDS", 0)
    with local_cluster(0) as empty:
        result = colt(f"{LINE} --scheduler {empty.scheduler_address}")
    assert result.code == 2 and "no workers" in result.err


def test_a_closed_port(colt):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        result = colt(f"{LINE} --scheduler 127.0.0.1:{reserved.getsockname()[1]}")
    assert (result.code, result.out) == (2, "")
    assert "Cannot reach a scheduler" in result.err and "refused" in result.err


def test_a_port_where_something_else_listens(colt, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        result = colt(f"{LINE} --scheduler 127.0.0.1:{silent.getsockname()[1]}")
    assert result.code == 2 and "does not answer as a Dask scheduler" in result.err


def test_a_missing_extra(colt, monkeypatch):
    monkeypatch.setattr(cluster, "find_spec", lambda name: None)
    result = colt(f"{LINE} --scheduler 127.0.0.1:1")
    assert result.code == 2 and "dask[distributed]" in result.err


def test_a_worker_with_other_versions_refuses():
    with pytest.raises(InputError, match="on every worker"):
        tasks.run_task("colt 0.0 and NumPy 0.0", b"", [])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--jobs 0", "at least 1"),
        ("--jobs 2 --scheduler 127.0.0.1:1", "Leave out --jobs"),
        ("--scheduler http://127.0.0.1:1", "looks like tcp://"),
        ("--scheduler 127.0.0.1:port", "Cannot reach"),
    ],
)
def test_refusals(colt, flags, message):
    result = colt(f"{LINE} {flags}")
    assert result.code == 2 and message in result.err


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_trials_so_far(jobs):
    # The terminal sends Ctrl-C to the whole group; here it comes once some trials are done.
    script = f"""
import os, signal, sys
from colt_calc.entry import main
from colt_calc.simulation import trials

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
trials.Runner._tell = lambda self, label, done, total: done and os.killpg(0, signal.SIGINT)
sys.exit(main("simulate find-s --trials 10^12 --jobs {jobs} --format json -q".split()))
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, start_new_session=True
    )
    assert (result.returncode, result.stderr) == (130, "")
    assert '"interrupted": true' in result.stdout and '"trials": 0,' not in result.stdout
