"""A count of the work done, so that limits need no clock and are the same on every machine.

A unit is roughly a microsecond. Each thread has its own count.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_SPENT = ContextVar("spent", default=0)
_DEADLINE = ContextVar("deadline", default=float("inf"))


class OverBudgetError(Exception):
    """No LimitError, which a search may take for one place that it cannot reach, and go on."""


def spent() -> int:
    return _SPENT.get()


def spend(units: int) -> None:
    _SPENT.set(total := _SPENT.get() + units)
    if total > _DEADLINE.get():
        raise OverBudgetError


@contextmanager
def budget(units: float) -> Iterator[None]:
    """Raise OverBudgetError from wherever the work inside passes so many units."""
    token = _DEADLINE.set(min(_DEADLINE.get(), spent() + units))
    try:
        yield
    finally:
        _DEADLINE.reset(token)


def ball_cost(bits: int) -> int:
    """Return the cost of one product of balls."""
    return 1 + int((bits / 2500) ** 1.4)


def fraction_cost(first_bits: int, second_bits: int) -> int:
    """Return the cost of one operation on fractions, whose gcd takes quadratic time."""
    return 6 + (first_bits * second_bits >> 19)
