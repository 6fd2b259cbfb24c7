"""The console entry: choose the route, and turn every failure into a message and an exit code."""

import gc
import os
import sys
from collections.abc import Sequence

from colt_calc.cli import printing, streams
from colt_calc.cli.registry_flag import split_encoding, split_registries
from colt_calc.decoding import naming_encoding
from colt_calc.errors import ColtError, InputError
from colt_calc.files import protecting_inputs

_UNEXPECTED = 70  # EX_SOFTWARE. Python's own code for a crash is 1, which here is a verdict.
# Imports make many objects and little garbage. Python's usual 700 has it search them over and over.
_OBJECTS_BEFORE_COLLECTING = 50_000


def _dispatch(arguments: Sequence[str]) -> int:
    arguments, paths = split_registries(arguments)
    arguments, encoding = split_encoding(arguments)
    with naming_encoding(encoding) as warnings:
        try:
            return _run(arguments, paths)
        finally:
            printing.remark(
                dict.fromkeys(warnings), quiet="--quiet" in arguments or "-q" in arguments
            )


def _run(arguments: Sequence[str], paths: Sequence[str]) -> int:
    from colt_calc.cli import shortcut

    try:
        if (code := shortcut.run(arguments, paths)) is not None:
            return code
        from colt_calc.cli.app import run

        return run(arguments, paths)
    except InputError as error:
        from colt_calc.cli.near_misses import better_error

        raise better_error(paths, arguments, error) from None


def console() -> int:
    """Run as a process, which has no need to collect its garbage on the way in or out."""
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
    code = main(sys.argv[1:])
    gc.freeze()
    return code


def main(arguments: Sequence[str]) -> int:
    # Nothing here gains from threaded linear algebra, whose buffers break a modest memory cap.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with streams.guarded(), protecting_inputs():
        return _exit_code(arguments)


def _exit_code(arguments: Sequence[str]) -> int:
    try:
        return _dispatch(arguments)
    except ColtError as error:
        printing.tell("error", str(error))
        return error.exit_code
    except KeyboardInterrupt:
        return 130
    except streams.OutputClosed:
        return 0
    except MemoryError:
        printing.tell("error", "There is not enough memory for this. Ask for something smaller.")
        return 2
    except Exception as error:
        if os.environ.get("COLT_TRACEBACK") == "1":
            raise
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200].rstrip(":.")
        printing.tell(
            "error",
            f"colt failed unexpectedly ({cause}). "
            "Run it again with COLT_TRACEBACK=1, and report what that prints.",
        )
        return _UNEXPECTED
