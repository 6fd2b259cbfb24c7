import gc
import io
import json
import os
import shlex
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from colt_calc.arithmetic import certify
from colt_calc.entry import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    """Keep the user's cache, registry and terminal settings out of the tests."""
    os.environ["COLT_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["COLT_TRACEBACK"] = "1"  # so that no test takes a crash for a message
    for name in ("COLT_REGISTRY", "COLUMNS", "NO_COLOR", "FORCE_COLOR", "LC_ALL"):
        os.environ.pop(name, None)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile colt afresh


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through every test's objects again


@pytest.fixture(params=["intervals", "arb"])
def route(request, monkeypatch):
    """Ask once as colt does, and once with Arb alone."""
    if request.param == "arb":
        monkeypatch.setattr(certify, "interval", lambda *_: None)
    certify._unfolded.cache_clear()
    return request.param


@pytest.fixture
def colt(capsys, monkeypatch):
    """Run a command line in this process, as in a pipe."""

    def run(line, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        capsys.readouterr()
        code = main(shlex.split(line) if isinstance(line, str) else [str(word) for word in line])
        return Run(code, *capsys.readouterr())

    return run
