"""Logarithms of the combinatorial functions, in plain floats. Nothing certain may rest on these."""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache

from colt_calc.arithmetic.work import spend

NOISE = 1e-12
LARGEST_COUNT = 1e10  # past this, differences of lgamma have too few digits left

_MOST_TERMS = 5000
_MANY = 500
_MOST_CANCELLED = 20
_STIRLING_FROM = 1e4
_WIDEST_ANGLE = 2
_TRAPEZOID = 0.6  # its width, in standard deviations


def ln_plus(a: float, b: float) -> float:
    """Return ln(e^a + e^b)."""
    return a if b == -math.inf else max(a, b) + math.log1p(math.exp(-abs(a - b)))


def _ln_choose(n: float, k: float) -> float:
    if not 0 <= k <= n:
        return -math.inf
    k = min(k, n - k)
    if k > LARGEST_COUNT:
        raise OverflowError
    if n < _STIRLING_FROM:
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    falling = k * (math.log(n - k) - 1) - (n + 0.5) * math.log1p(-k / n) - k / (12 * n) / (n - k)
    return falling - math.lgamma(k + 1)


def _ln_sum(ln_term: Callable[[int], float], last: float, peak: float) -> float:
    """Add the terms up to the last, outwards from the largest, until they stop mattering."""
    start = int(max(min(last, peak), 0))
    top, total = ln_term(start), 1.0
    for indices in (range(start - 1, -1, -1), range(start + 1, int(last) + 1)):
        for i in indices:
            spend(3)
            total += (share := math.exp(ln_term(i) - top))
            if not share > NOISE:
                break
            if abs(i - start) > _MOST_TERMS:
                raise OverflowError
    return top + math.log(total) if top > -math.inf else top


@lru_cache(maxsize=16)  # `least` meets the same sum at each of its steps
def _ln_binomial_sum(k: float, m: float, a: float, b: float) -> float:
    k = math.floor(k)
    if k >= m:
        return m and m * _ln_total(a, b)
    if k < 0 or not b:
        return -math.inf
    if not a:
        return m * math.log(b)
    if k * b > (m - k + 1) * a:  # past the largest term, the other tail is the shorter sum
        whole = m * _ln_total(a, b)
        return whole + math.log1p(-math.exp(_ln_lower_tail(m - k - 1, m, b, a) - whole))
    return _ln_lower_tail(k, m, a, b)


def _ln_total(a: float, b: float) -> float:
    small, large = sorted((a, b))
    return 0.0 if large < 1 == a + b else math.log(large) + math.log1p(small / large)


def _over_last_term(k: float, m: float, odds: float) -> float:
    total = term = 1.0
    i = k
    while i > 0 and term > NOISE:
        term *= odds * i / (m - i + 1)
        total += term
        i -= 1
        if i == k:  # too large to count down
            raise OverflowError
    spend(10 + int(k - i) // 6)
    return total


def _ln_by_saddlepoint(k: float, m: float, p: float) -> float:
    """Approximate ln P(Bin(m, p) <= k) by the formula of Lugannani and Rice, near the mean."""
    spend(10)
    x = (k + 0.5) / m
    rise, fall = math.log1p((x - p) / p), math.log1p((p - x) / (1 - p))
    w = math.copysign(math.sqrt(max(2 * m * (x * rise + (1 - x) * fall), 0)), p - x)
    spread = math.sqrt(m * x * (1 - x))
    u = 2 * math.sinh((fall - rise) / 2) * spread
    skew = 1 / u - 1 / w if abs(w) > 0.01 else (1 - 2 * p) / (6 * spread)
    if w < 30:
        mills = math.erfc(w / math.sqrt(2)) * math.exp(w * w / 2) * math.sqrt(math.pi / 2)
    else:
        mills = 1 / (w + 1 / (w + 2 / (w + 3 / (w + 4 / w))))
    return math.log(mills + skew) - (w * w + math.log(2 * math.pi)) / 2


def _ln_lower_tail(k: float, m: float, a: float, b: float) -> float:
    if min(k, m - k) > _MANY and k * b > 0.9 * (m - k + 1) * a:  # the terms fall slowly
        return m * _ln_total(a, b) + _ln_by_saddlepoint(k, m, a / (a + b))
    total = _over_last_term(k, m, b / a)
    # One minus a small chance has lost digits that its complement still has.
    ln_a, ln_b = (
        math.log1p(-y) if y < x < 1 == x + y else math.log(x) for x, y in ((a, b), (b, a))
    )
    return _ln_choose(m, k) + k * ln_a + (m - k) * ln_b + math.log(total)


def _ln_hypergeometric(k: float, size: float, marked: float, m: float) -> float:
    spare = size - marked - m
    if marked > size or k < max(-spare, 0):
        return -math.inf
    if k >= min(m, marked):
        return 0.0
    if k * size > m * marked:  # past the largest term, the other tail is the shorter sum
        return math.log1p(-math.exp(_ln_hypergeometric(m - k - 1, size, size - marked, m)))
    total = term = 1.0
    for count, i in enumerate(range(int(k), int(max(-spare, 0)), -1)):
        term *= i * (spare + i) / ((marked - i + 1) * (m - i + 1))
        total += term
        if term < NOISE or count > _MOST_TERMS:
            spend(count // 4)
            break
    ways = _ln_choose(marked, k) + _ln_choose(size - marked, m - k)
    return ways + math.log(total) - _ln_choose(size, m)


def _ln_unseen_tail(j: float, n: float, mass: float, m: float) -> float:
    """Use inclusion-exclusion, where its terms do not swamp their sum."""
    if j > n:
        return -math.inf

    def ln_term(r: float) -> float:
        ways = _ln_choose(r - 1, j - 1) + _ln_choose(n, r)
        return ways - r * math.log(2) + m * math.log1p(-r * mass)

    first, total = ln_term(j), 1.0
    for extra in range(1, int(n - j) + 1):
        share = math.exp(ln_term(j + extra) - first)
        if share > _MOST_CANCELLED:
            return _ln_unseen_by_integral(j, n, mass, m)
        total += (-1) ** extra * share
        if share < NOISE:
            break
    return first + math.log(total)


def _ln_unseen_by_integral(j: float, n: float, mass: float, m: float) -> float:
    """With a Poisson number of draws, the points are independent and the tail is binomial.

    Cauchy's integral, as the Poisson mean goes round a circle of radius m, picks out m draws.
    """
    wrong = math.exp(-m * mass) / 2
    if (j - n * wrong) * mass * math.sqrt(m) > 2 * (1 - wrong):
        raise OverflowError  # so far out in the tail, the integrand turns too fast
    terms = [1.0]
    for r in range(int(j), int(n))[:_MOST_TERMS]:
        terms.append(terms[-1] * wrong / (1 - wrong) * (n - r) / (r + 1))
        if terms[-1] < NOISE:
            break
    total = size = sum(terms)
    weights, angle, part = 1.0, 0.0, complex(total)
    while abs(part) > NOISE * size:
        angle += _TRAPEZOID / math.sqrt(m)
        shift = m * complex(-2 * math.sin(angle / 2) ** 2, math.sin(angle))
        scale = cmath.exp(-shift * mass)
        rest = (1 - wrong * scale) / (1 - wrong)
        tail, ratio = 0j, scale / rest
        for term in reversed(terms):
            tail = tail * ratio + term
        weight = 2 * cmath.exp(shift - 1j * m * angle)
        part = weight * scale**j * rest ** (n - j) * tail
        total, size, weights = total + part.real, size + abs(part), weights + weight.real
        if angle > _WIDEST_ANGLE:
            raise OverflowError
    if not size < _MOST_CANCELLED * total:
        raise OverflowError
    ln_first = _ln_choose(n, j) + j * math.log(wrong) + (n - j) * math.log1p(-wrong)
    return ln_first + math.log(total / weights)


@lru_cache(maxsize=1 << 14)
def _ln_wrong_majority(votes: int, eta: float) -> float:
    if not votes:
        return -math.log(2)
    # An even vote with a coin for ties errs as often as one vote fewer.
    return _ln_binomial_sum((votes - 1) // 2, votes - 1 | 1, 1 - eta, eta)


def _ln_outvoted(mass: float, eta: float, m: float) -> float:
    if mass >= 1:
        return _ln_wrong_majority(int(m), eta)
    odds = mass / (1 - mass)
    tilted = odds * 2 * math.sqrt(eta * (1 - eta))
    return m * math.log1p(-mass) + _ln_sum(
        lambda k: _ln_choose(m, k) + k * math.log(odds) + _ln_wrong_majority(k, eta),
        m,
        m * tilted / (1 + tilted),
    )


def _ln_outvoted_tail(j: float, n: float, mass: float, eta: float, m: float) -> float:
    """Take the points for independent, which is exact only for one of them."""
    if j > n:
        return -math.inf
    ln_wrong = _ln_outvoted(mass, eta, m)
    if (wrong := math.exp(ln_wrong)) < NOISE:
        return _ln_choose(n, j) + j * ln_wrong
    return _ln_binomial_sum(n - j, n, 1 - wrong, wrong)


BY_LOGARITHM: dict[str, Callable[..., float]] = {
    "C": _ln_choose,
    "factorial": lambda n: math.lgamma(n + 1),
    "binomial_sum": _ln_binomial_sum,
    "hypergeometric_cdf": _ln_hypergeometric,
    "unseen_tail": _ln_unseen_tail,
    "outvoted_tail": _ln_outvoted_tail,
}
