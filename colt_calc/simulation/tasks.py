"""Chunks packed for the trip to another process, and what runs them there."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from colt_calc.errors import InputError
from colt_calc.simulation.trials import Chunk, Tallies
from colt_calc.version import __version__

Work = Callable[[Chunk], Tallies]
_CHUNKS_IN_A_TASK = 4  # enough work to outweigh the trip to another process


def _versions() -> str:
    return f"colt {__version__} and NumPy {np.__version__}"


def tasks(work: Work, chunks: Iterable[Chunk]) -> Iterator[tuple[str, bytes, list[Chunk]]]:
    """Yield the arguments of `run_task`. The work is pickled once, however many tasks there are."""
    import cloudpickle

    try:
        # Unlike pickle, it can send a learner that was defined in a script or a notebook.
        payload, remaining = cloudpickle.dumps(work), iter(chunks)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"The learner cannot be sent to another process: {error}",
            "Leave out --jobs and --scheduler",
        ) from None
    while group := list(islice(remaining, _CHUNKS_IN_A_TASK)):
        yield _versions(), payload, group


@lru_cache(maxsize=1)
def _unpickled(payload: bytes) -> Work:
    work: Work = pickle.loads(payload)
    return work


def run_task(versions: str, payload: bytes, chunks: Sequence[Chunk]) -> list[Tallies]:
    if versions != _versions():
        raise InputError(
            f"A worker has {_versions()}, so a seed might not give the same result there",
            f"Install {versions} on every worker",
        )
    return list(map(_unpickled(payload), chunks))
