"""Enclosures of the combinatorial functions. functions.py says what each one means."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeAlias

from flint import arb, fmpz

from colt_calc.arithmetic.precision import QUICK_BITS, current_bits, precision
from colt_calc.arithmetic.walk import UndecidedError, UndefinedError
from colt_calc.arithmetic.work import ball_cost, spend
from colt_calc.errors import LimitError

_MOST_TERMS = 200_000
_MOST_SUM_WORK = 1_200_000  # for one sum, whose terms cost more as the precision grows
_MOST_POINTS = 2_000
_LONGEST_COUNT = 400_000
_LARGEST_COUNT = arb((1, _LONGEST_COUNT))
_NEGLIGIBLE = 2.0**-50
_BLOCK = 1024
_MOST_NEWTON_STEPS = 40
_SMALLER = "Use smaller counts, or a bound with an explicit formula"

_Ratio: TypeAlias = Callable[[Any], tuple[Any, Any]]  # a numerator and a denominator


def integer(x: arb) -> int:
    """Return the whole number that a ball is."""
    if not x.contains_integer():
        raise UndefinedError("it counts something with a number that is not whole")
    if abs(x) > _LARGEST_COUNT:
        raise LimitError("A count in the formula has over 100000 digits", "Use smaller numbers")
    exact = x.unique_fmpz() if x.is_exact() else None
    if exact is None:
        raise UndecidedError
    return int(exact)


def require_count(x: arb) -> None:
    if x < 0 or not x.contains_integer():
        raise UndefinedError("it needs a whole number that is not negative")


def choose(n: arb, k: arb) -> arb:
    require_count(n)
    require_count(k)
    if k > n:
        return arb(0)
    if not k <= n:
        raise UndecidedError
    fewer = n - k if n - k < k else k
    spend(int(float(fewer.min(arb(125 * current_bits()))) / 1000) * ball_cost(current_bits()))
    if fewer < 2**31:
        return n.bin(integer(fewer))
    return ((n + 1).lgamma() - (k + 1).lgamma() - (n - k + 1).lgamma()).exp()


def falling_sum(last_term: arb, last: int, first: int, ratio: _Ratio) -> arb:
    """Add terms last, last-1, ..., first, where term i-1 is term i times ratio(i).

    The ratio falls with i, so a geometric series bounds whatever is left out.
    """
    is_long = current_bits() == QUICK_BITS and last - first > _BLOCK // 4
    if is_long and (quick := _in_floats(last, first, ratio)) is not None:
        return last_term * quick
    tolerance = arb(2) ** (48 - current_bits())
    cost = 2 + ball_cost(current_bits())
    most_terms = min(_MOST_TERMS, _MOST_SUM_WORK // cost)
    total = term = arb(1)
    for count, index in enumerate(range(last, first, -1)):
        top, bottom = ratio(index)
        factor = arb(top) / bottom
        if count % 8 == 0 and factor < 1:
            rest = term * factor / (1 - factor)
            if rest < total * tolerance:
                return arb(last_term * (total + rest.union(arb(0))))
        if count > most_terms:
            raise LimitError(f"A sum in the formula needs over {most_terms} terms", _SMALLER)
        spend(cost)
        term *= factor
        total += term
    return last_term * total


def _in_floats(last: int, first: int, ratio: _Ratio) -> arb | None:
    """Enclose the sum over its last term. A step errs by under 64 roundings."""
    import numpy as np

    total = term = arb(1)
    if last >> 40:  # a float could not hold each index
        return None
    for start in range(last, first, -_BLOCK):
        spend(_BLOCK // 12)
        with np.errstate(all="ignore"), suppress(OverflowError):
            top, bottom = ratio(np.arange(start, max(start - _BLOCK, first), -1, dtype=float))
            factors = top / bottom
            terms = factors.cumprod()
            if max(top.max(), bottom.max(), terms.max()) < 1e290:
                block, end = (
                    arb(x, x * _BLOCK * 2.0**-46 + 1e-290) for x in (terms.sum(), terms[-1])
                )
                total, term, factor = total + term * block, term * end, float(factors[-1])
                if factor < 1 - 1e-6 and (rest := term * 2 / (1 - factor)) < _NEGLIGIBLE * total:
                    return total + arb(rest).union(arb(0))
                continue
        return None
    return total


def _over_last_term(k: int, m: int, odds: arb, slack: arb) -> arb:
    """Enclose a binomial sum over its last term, which is its largest, by Markov's method.

    The sum is 1/(1 - w_1), where w_j = c_j/(1 + d_j/(1 - w_(j+1))) and w_(k+1) = 0. As the c_j
    fall and are below 1, each w_j lies from 0 to c_j, which bounds the part that is cut off.
    `slack` says how many times less accurate than the working precision the result may be.
    """
    spare, tolerance = m - k, arb(2) ** (64 - current_bits()) * slack
    links: list[tuple[arb, arb]] = []

    def c(j: int) -> arb:
        return odds * ((k + 1 - j) * (spare + j - 1)) / ((spare + 2 * j - 2) * (spare + 2 * j - 1))

    def d(j: int) -> arb:
        return odds * (j * (m + j)) / ((spare + 2 * j - 1) * (spare + 2 * j))

    if k > 1 and not c(2) < 1:
        raise UndecidedError
    cost = 12 * ball_cost(current_bits()) - 8  # a quotient costs more than a product only when long
    while True:
        depth = min(k, 2 * len(links) or 8)
        if depth * cost > _MOST_SUM_WORK:
            raise LimitError(f"A sum in the formula needs over {len(links)} steps", _SMALLER)
        spend(depth * cost)
        links += [(c(j), d(j)) for j in range(len(links) + 1, depth + 1)]
        low, high = arb(0), c(depth + 1)
        for top, part in reversed(links):
            low, high = top / (1 + part / (1 - low)), top / (1 + part / (1 - high))
        low, high = 1 / (1 - low), 1 / (1 - high)
        # A tail that hardly shows beside its whole is not worth a long effort.
        is_enough = slack > 1 << 64 and depth * cost > _MOST_SUM_WORK // 50
        if depth == k or is_enough or not abs(high - low) > tolerance * low:
            return low.union(high)


@lru_cache(maxsize=8)
def _subsets(k: int, m: int) -> fmpz:
    """Return the sum of C(m,i) for i <= k, by binary splitting, in nearly linear time."""

    def split(first: int, last: int) -> tuple[fmpz, fmpz, fmpz]:
        """Return p, q, t: over term `first`, term `last` is p/q and those up to it sum to t/q."""
        if last - first <= 32:
            p, q, t = 1, 1, 0
            for i in range(first, last):
                p, q = p * (m - i), q * (i + 1)
                t = t * (i + 1) + p
            return fmpz(p), fmpz(q), fmpz(t)
        middle = (first + last) // 2
        (p1, q1, t1), (p2, q2, t2) = split(first, middle), split(middle, last)
        return p1 * p2, q1 * q2, t1 * q2 + p1 * t2

    spend(k)
    _, bottom, top = split(0, k)
    return 1 + top // bottom


def binomial_sum(most: arb, trials: arb, a: arb, b: arb) -> arb:
    require_count(trials)
    k, m = integer(most), integer(trials)
    if a < 0 or b < 0:
        raise UndefinedError("it uses a probability outside 0 to 1")
    if k < 0:
        return arb(0)
    if k >= m:
        return (a + b) ** trials
    if a.is_zero() or b.is_zero():
        return b**trials
    if not (a > 0 and b > 0):
        raise UndecidedError

    def up_to(k: int, a: arb, b: arb, whole: arb | None = None) -> arb:
        """A tail that is taken from a whole needs no more digits than the whole has."""
        # Any count that this precision could hold in full passes the test.
        if a == b == 1 and k * m.bit_length() <= 24 * min(current_bits(), _LONGEST_COUNT):
            return +arb(_subsets(k, m))
        term = choose(trials, arb(k)) * a**k * b ** (m - k)
        if not term.rel_accuracy_bits() > 0:
            raise UndecidedError
        slack = arb(1) if whole is None else (whole / (term * (k + 1))).max(arb(1)).lower()
        return term * _over_last_term(k, m, b / a, slack)

    # Past the largest term, the other tail is the shorter sum.
    if k * b > (m - k + 1) * a:
        whole = (a + b) ** trials
        return whole - up_to(m - k - 1, b, a, whole)
    return up_to(k, a, b)


def hypergeometric_cdf(most: arb, population: arb, marked: arb, draws: arb) -> arb:
    k, size, special, m = (integer(x) for x in (most, population, marked, draws))
    if not 0 <= m <= size or special < 0:
        raise UndefinedError("it draws more items than there are")
    if special > size or k < max(0, m + special - size):
        return arb(0)
    if k >= min(m, special):
        return arb(1)

    def up_to(k: int, special: int) -> arb:
        ways = choose(arb(special), arb(k)) * choose(arb(size - special), arb(m - k))
        spare = size - special - m
        return falling_sum(
            ways / choose(population, draws),
            k,
            max(0, -spare),
            lambda i: (i * (spare + i), (special - i + 1) * (m - i + 1)),
        )

    if k * size > m * special:
        return 1 - up_to(m - k - 1, size - special)
    return up_to(k, special)


def unseen_tail(least: arb, points: arb, mass: arb, draws: arb) -> arb:
    """Use inclusion-exclusion, at enough extra precision to absorb its cancellation."""
    require_count(points)
    require_count(draws)
    j, n = integer(least), integer(points)
    if n > _MOST_POINTS:
        raise LimitError(f"unseen_tail takes at most {_MOST_POINTS} points", "Use fewer")
    if mass < 0 or n * mass > 1:
        raise UndefinedError("its points have a total mass above 1")
    if not 0 < j <= n:
        return arb(int(j <= 0))
    middle, tolerance = mass.mid(), arb(2) ** -current_bits()
    with precision(current_bits() + n):
        total, cost = arb(0), 8 * ball_cost(current_bits())
        weight = choose(points, least) / arb(2) ** j
        for r in range(j, n + 1):
            spend(cost)
            term = weight * (1 - r * middle) ** draws
            # By Bonferroni's inequalities, the truth lies between any two successive sums.
            if r % 4 == 0 and abs(term) < abs(total) * tolerance:
                total += term.union(arb(0))
                break
            total += term
            weight *= arb(-r * (n - r)) / (2 * (r + 1) * (r - j + 1))
    if mass.is_exact():
        return total
    # Moving the mass within its ball scales the chance of any one draw by at most this much.
    drift = mass.rad() * (1 / mass + n / (1 - n * mass))
    return total * (draws * drift.union(-drift)).exp()


def kl_inverse(q: arb, budget: arb) -> arb:
    """Bisect for each end apart, so that a tie at some middle costs no accuracy."""
    if q < 0 or q > 1 or budget < 0:
        raise UndefinedError("it needs a probability, and a relative entropy that is not negative")
    if budget.is_zero():
        return q

    def end(q: arb, is_past: Callable[[arb], bool]) -> tuple[arb, arb]:
        low, high = q, arb(1)
        for _ in range(current_bits() - 8):
            p = ((low + high) / 2).mid()
            terms = (a * (a / b).log() for a, b in ((q, p), (1 - q, 1 - p)) if not a.is_zero())
            low, high = (low, p) if is_past(sum(terms, arb(0))) else (p, high)
        return low, high

    spend(20 * current_bits() * ball_cost(current_bits()))
    least, most = (max(arb(0), min(arb(1), x)) for x in (q.lower(), q.upper()))
    below = end(least, lambda entropy: not entropy <= budget)[0]
    return below.union(end(most, lambda entropy: entropy > budget)[1])


def binomial_limit(most: arb, trials: arb, chance: arb) -> arb:
    """Find the root by Newton's method, and then prove it by a test on each side.

    The logarithm of the tail is concave, so from Chernoff's bound the steps only move inwards.
    """
    require_count(trials)
    require_count(most)
    if chance <= 0 or chance >= 1:
        raise UndefinedError("it needs a probability between 0 and 1")
    k, m = integer(most), integer(trials)
    if k >= m:
        return arb(1)

    def cdf(p: arb) -> arb:
        return binomial_sum(most, trials, p, 1 - p)

    finest = arb(2) ** (68 - current_bits())
    p = kl_inverse(most / trials, -chance.log() / trials).lower()
    for _ in range(_MOST_NEWTON_STEPS):
        tail, slope = cdf(p), (m - k) * choose(trials, most) * p**k * (1 - p) ** (m - k - 1)
        step = ((tail / chance).log() * tail / slope).mid()
        p = (p + step).mid()
        if not 0 < p < 1:
            raise UndecidedError
        if abs(step) < finest * p:
            break
    for width in (finest * p * 2**bits for bits in (4, 12, 24)):
        low, high = (p - width).mid(), (p + width).mid()
        if 0 < low < high < 1 and cdf(low) > chance > cdf(high):
            return low.union(high)
    raise UndecidedError
