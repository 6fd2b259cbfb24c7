"""Searches over the integers, with no fixed brackets."""

from collections.abc import Callable
from functools import cache

from colt_calc.arithmetic.work import spent
from colt_calc.errors import LimitError

# interpolate(low, high, bits) guesses the crossing, to about that many bits of the gap.
Interpolate = Callable[[int, int, int], int | None]

# For narrowing a gap down to 64 bits. The rest is free, so that no usual search is refused.
_MOST_SEARCH_WORK = 1_500_000
_WORK_PER_BIT = 400  # the limit for an answer of thousands of digits, if it interpolates well


def _too_slow() -> LimitError:
    return LimitError(
        "The search would take too long to reach so many digits",
        "Use a smaller --digits, or milder values",
    )


def first_true(
    test: Callable[[int], bool],
    start: int,
    low: int,
    high: int,
    *,
    stride: int = 1,
    interpolate: Interpolate | None = None,
) -> int | None:
    """Return the least integer in [low, high] that passes a test which, once true, stays true.

    Whatever the test, it was seen to pass at the result, and to fail just below it or at no point.
    """
    passes = test(start)
    direction, end = (-1, low) if passes else (1, high)
    reach = abs(end - start)

    deadline = spent() + _MOST_SEARCH_WORK

    def crossed(distance: int) -> bool:
        if distance >> 64 and spent() > deadline:
            raise _too_slow()
        return test(start + direction * distance) != passes

    near, far = 0, min(stride, reach)
    while near < reach and not crossed(far):
        near, far = far, min(far * 4 if far < stride << 64 else far * far, reach)
    if near == reach:
        return low if passes else None
    while near and far.bit_length() > near.bit_length() + 3:
        middle = 1 << (near.bit_length() + far.bit_length()) // 2
        near, far = (near, middle) if crossed(middle) else (middle, far)
    failing, passing = sorted((start + direction * near, start + direction * far))
    return _narrowed(test, failing, passing, interpolate)


def _narrowed(
    test: Callable[[int], bool], failing: int, passing: int, interpolate: Interpolate | None
) -> int:
    """Bisect; on a gap of many digits, also interpolate, doubling the digits won each time."""
    bits, halvings, halving_since = 4, 0, spent()
    deadline = spent() + max(_MOST_SEARCH_WORK, _WORK_PER_BIT * (passing - failing).bit_length())
    patience = 32 if interpolate else 8  # interpolation may take a while to get a grip
    while (gap := passing - failing) > 1:
        pace = (spent() - halving_since) // halvings if halvings >= patience else 0
        forecast = pace * (halvings + gap.bit_length() - 64)
        if gap >> 64 and (forecast > _MOST_SEARCH_WORK or spent() > deadline):
            raise _too_slow()
        guess = interpolate(failing, passing, bits) if interpolate and gap >> 64 else None
        margin = (gap >> bits) + 1
        if guess is not None:
            for probe in (guess - margin, guess + margin):
                if failing < probe < passing:
                    failing, passing = (failing, probe) if test(probe) else (probe, passing)
            if passing - failing <= 2 * margin:
                bits = min(2 * bits, (passing - failing).bit_length())
                halvings, halving_since = 0, spent()
                continue
        bits, halvings = max(bits // 2, 4), halvings + 1
        middle = (failing + passing) // 2
        failing, passing = (failing, middle) if test(middle) else (middle, passing)
    return passing


def lowest_point(score: Callable[[int], float], *, enough: float) -> int:
    """Return about the best of 1, 2, ... for a score that falls and then rises.

    The search stops early at a score below `enough`. It is exact up to a few hundred.
    """
    score = cache(score)
    left, best, right = 0, 1, 4
    while score(best) >= enough and score(right) < score(best) and not right >> 4096:
        left, best, right = best, right, right * (4 if right < 1 << 64 else 1 << 32)
    while score(best) >= enough and right - left > max(2, best >> 8):
        wide_right = right - best > best - left
        step = max(1, (right - best if wide_right else best - left) * 3 // 8)
        probe = best + step if wide_right else best - step
        # A tie goes to the left, since candidates often end on a plateau.
        if (score(probe), probe) < (score(best), best):
            left, best, right = (best, probe, right) if wide_right else (left, probe, best)
        else:
            left, right = (left, probe) if wide_right else (probe, right)
    return best
