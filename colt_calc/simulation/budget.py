"""How many trials to run, in what chunks, and whether they fit in memory.

Counts follow from an experiment's stated cost, never from a clock: the seed fixes the result.
"""

import os
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from colt_calc.errors import LimitError
from colt_calc.simulation.binomial import trials_to_confirm
from colt_calc.simulation.experiment import Cost

RUN_SECONDS = 2.5
# Enough to tell a failure rate of 0.047 from 0.05.
_USUAL_TRIALS = 100_000
# A smaller rate takes more trials: enough to see this many failures if it is met exactly.
_USUAL_FAILURES = 100
# A budget stretches by this factor sooner than leave too few trials to confirm anything.
_STRETCH = 6
_LONGEST_UNASKED_SECONDS = 60
_CHUNK_SECONDS = 0.05
_CHUNK_BYTES = 32 * 2**20
_CHUNK_TRIALS = 2**14


def trial_count(cost: Cost, rate: Fraction | None, seconds: float, risk: float) -> int:
    """Fix the count before any draw, so that the interval is looked at only once."""
    wanted, fewest = _USUAL_TRIALS, 1
    if rate:
        wanted = max(wanted, int(_USUAL_FAILURES / rate))
        fewest = trials_to_confirm(float(rate), risk)
    affordable = _two_digits(int(seconds / cost.seconds))
    stretched = min(2 * fewest, int(_STRETCH * seconds / cost.seconds))
    return max(min(wanted, affordable), stretched if stretched >= fewest else 1, cost.batch)


def _two_digits(count: int) -> int:
    unit: int = 10 ** max(len(str(count)) - 2, 0)
    return count // unit * unit


def chunk_size(cost: Cost) -> int:
    most = min(_CHUNK_SECONDS / cost.seconds, _CHUNK_BYTES / max(cost.memory, 1), _CHUNK_TRIALS)
    return max(int(most) // cost.batch, 1) * cost.batch


def memory_needed(cost: Cost) -> float:
    return cost.shared_memory + chunk_size(cost) * cost.memory


def memory_allowed() -> float:
    """Return half of what this process could have, since estimates are rough."""
    limits = []
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(ValueError, OSError):  # a container's share; "max" where it has no limit
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    with suppress(ImportError):
        import resource

        limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    return min((limit for limit in limits if limit > 0), default=8 * 10**9) / 2


def check_memory(cost: Cost, processes: int = 1) -> None:
    needed, allowed = processes * memory_needed(cost), memory_allowed()
    if needed > allowed:
        raise LimitError(
            f"This simulation would take about {_gigabytes(needed)} of memory, and "
            f"{_gigabytes(allowed)} can be spared",
            "Choose a smaller problem or a smaller --m",
        )


def check_patience(cost: Cost) -> None:
    """Refuse to start unasked on what would look like a hang."""
    seconds = cost.seconds * cost.batch
    if seconds > _LONGEST_UNASKED_SECONDS:
        raise LimitError(
            f"The first result would take about {_duration(seconds)}",
            "Choose a smaller problem or a smaller --m, or give --trials to run it anyway",
        )


def _gigabytes(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size < 1e15 else f"{size / 1e9:.1e} GB"


def _duration(seconds: float) -> str:
    for unit, length in (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} seconds"
