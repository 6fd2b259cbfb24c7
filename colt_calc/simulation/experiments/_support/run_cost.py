"""The price of trials that are long loops, each of which must finish to show anything."""

from colt_calc.errors import LimitError
from colt_calc.simulation.experiment import Cost

_LONGEST_RUN_SECONDS = 3600


def run_cost(seconds: float, memory: float, fix: str) -> Cost:
    """Price runs that go one after another. Refuse one that --trials 1 would not see finish."""
    if seconds > _LONGEST_RUN_SECONDS:
        raise LimitError("One run of this size would take more than an hour", fix)
    return Cost(seconds, memory=64, shared_memory=memory)
