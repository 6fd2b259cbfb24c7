"""Where the chunks run: in this process, on local cores, or on a Dask cluster."""

import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from numbers import Integral

from colt_calc.errors import InputError, LimitError
from colt_calc.simulation.tasks import Work, run_task, tasks
from colt_calc.simulation.trials import Chunk, Mapper, Tallies


def backend(jobs: int, scheduler: str | None) -> AbstractContextManager[Mapper]:
    if scheduler is not None:
        from colt_calc.simulation.cluster import cluster

        return cluster(scheduler)
    return nullcontext(map) if jobs == 1 else _local_cores(jobs)


def worker_count(jobs: object, scheduler: str | None) -> int:
    """Return how many local processes to use. More than there are cores would gain nothing."""
    if not isinstance(jobs, Integral) or int(jobs) < 1:
        raise InputError("--jobs must be a whole number, at least 1", "")
    if jobs == 1:
        return 1
    if scheduler is not None:
        raise InputError("The cluster's workers decide how many jobs run", "Leave out --jobs")
    from joblib import cpu_count

    return min(int(jobs), max(int(cpu_count()), 2))


@contextmanager
def _deaf_children() -> Iterator[None]:
    """Processes started in here ignore Ctrl-C, and leave the reporting to this one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def _local_cores(jobs: int) -> Iterator[Mapper]:
    import warnings
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, delayed, parallel_config

    # A caller's own joblib settings could send the trials to threads or a cluster, or print.
    with parallel_config("loky", verbose=0, prefer=None, require=None):
        parallel = Parallel(n_jobs=jobs, return_as="generator", batch_size=1)
    with parallel:
        with _deaf_children():
            starting = parallel(delayed(int)() for _ in range(jobs))
        list(starting)

        def mapper(work: Work, chunks: Iterable[Chunk]) -> Iterator[Tallies]:
            results = parallel(delayed(run_task)(*task) for task in tasks(work, chunks))
            try:
                for group in results:
                    yield from group
            except BrokenExecutor:
                raise LimitError(
                    "A worker process died, perhaps for lack of memory", "Use fewer --jobs"
                ) from None
            finally:
                # After Ctrl-C, joblib would warn that results are left unused.
                with warnings.catch_warnings(action="ignore"):
                    results.close()

        yield mapper
