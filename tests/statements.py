"""The sharp bounds as yes-or-no statements, written a second time without colt's arithmetic.

Counts use whole numbers and fractions, and the law of the unseen points comes from a recursion,
where colt uses series and inclusion-exclusion. Arguments are ints and Fractions.
"""

from fractions import Fraction
from itertools import count
from math import ceil, comb, floor

import numpy as np
from oracle import at_most, ln, mp
from scipy import integrate, optimize, special, stats

STATEMENTS = {}


def statement(function):
    STATEMENTS[function.__name__.replace("_", "-")] = function
    return function


def real(x):
    return mp.mpf(x.numerator) / x.denominator


def phi(d, m):
    return sum(comb(m, i) for i in range(min(d, m) + 1))


def at_most_k_errors(k, m, p):
    return sum(comb(m, i) * real(p) ** i * real(1 - p) ** (m - i) for i in range(min(k, m) + 1))


def kl(q, p):
    return sum(real(a) * ln(real(a / b)) for a, b in ((q, p), (1 - q, 1 - p)) if a)


@statement
def vc_implicit(m, d, eps, delta):
    left = 2 * (2 * mp.e * m / d) ** d * 2 ** real(-eps * m / 2)
    return m * eps >= 8 and 2 * m >= d and at_most(left, real(delta))


@statement
def vc_shawe_taylor(m, d, eps, delta):
    size = (2 * d * ln(real(6 / eps)) + ln(real(2 / delta))) / (real(eps) - real(eps) ** 1.5)
    return d >= 2 and at_most(size, m)


@statement
def vc_ghost(m, d, eps, delta, n):
    j = floor(n * eps)
    return j >= 1 and 2 * phi(d, m + n) * comb(n, j) <= delta * comb(m + n, j)


@statement
def vc_hypergeometric(m, d, k, eps, delta):
    n = 4 * m
    # The bound is at most eps exactly when this many errors in all are already ruled out.
    errors = min(floor(eps * n) + 1 + k, m + n)
    ways = sum(comb(errors, i) * comb(m + n - errors, m - i) for i in range(min(k, m) + 1))
    return k <= m and eps * n >= 1 and 4 * phi(d, m + n) * ways <= delta * comb(m + n, m)


@statement
def hanneke(m, d, eps, delta):
    return at_most(1800 * (d + ln(real(18 / delta))), real(m * eps))


def failure_chance(m, d, eps, j):
    """Each draw hits one of the u unseen points with probability u eps / j."""
    unseen = np.arange(d)
    hit = unseen * float(eps) / j
    law = (unseen == d - 1).astype(float)
    for _ in range(m):
        law = law * (1 - hit) + np.append((law * hit)[1:], 0)
    return float(law @ stats.binom.sf(j - 1, unseen, 0.5))


@statement
def lower_exact(m, d, eps, delta):
    choices = [j for j in range(1, d) if (d - 1) * eps < j]
    return all(failure_chance(m, d, eps, j) <= delta for j in choices)


@statement
def lower_cantelli(m, d, eps, delta):
    j = int(mp.floor((d - 1) * max(real(eps), 1 / (2 * mp.e)))) + 1
    mean = (d - 1) * real(1 - eps / j) ** m / 2
    excess = max(mean - (j - 1), 0)
    return at_most(excess**2 / (excess**2 + mean), real(delta))


@statement
def compression(m, k, eps, delta):
    return at_most(sum(comb(m, i) * real(1 - eps) ** (m - i) for i in range(k + 1)), real(delta))


@statement
def scenario(m, n, eps, delta):
    return at_most(at_most_k_errors(n - 1, m, eps), real(delta))


@statement
def scenario_explicit(m, n, eps, delta):
    return at_most(n - 1 - ln(real(delta)), real(m * eps / 2))


@statement
def holdout_exact(m, k, eps, delta):
    return k < m and scenario(m, k + 1, eps, delta)


@statement
def holdout_kl(m, k, eps, delta):
    return k < m and m * eps >= k and at_most(-ln(real(delta)), m * kl(Fraction(k, m), eps))


def _budget(m, KL, delta):
    return (real(KL) + ln(2) + ln(m) / 2 - ln(real(delta))) / m


@statement
def pac_bayes_kl(m, risk, KL, eps, delta):
    return eps >= risk and at_most(_budget(m, KL, delta), kl(risk, eps))


@statement
def pac_bayes_mcallester(m, risk, KL, eps, delta):
    return eps >= risk and at_most(_budget(m, KL, delta), 2 * real(eps - risk) ** 2)


@statement
def noise_sharp(m, H, eta, eps, delta):
    rate = (mp.sqrt(real(1 - eta)) - mp.sqrt(real(eta))) ** 2
    return 2 * eta < 1 and at_most(ln(real(H / delta)), m * real(eps) * rate)


@statement
def doubling_exact(m, eps, delta):
    thresholds = np.arange(m + 1)
    accepts_bad = stats.binom.cdf(thresholds, m, float(eps))
    rejects_good = stats.binom.sf(thresholds, m, float(eps) / 2)
    return bool((np.maximum(accepts_bad, rejects_good) <= float(delta) / 2).any())


@statement
def intersection_sharp(m, n, s, eps, delta):
    chosen = int(mp.floor(s * ln(m))) + 1
    return at_most(
        ln(2) + chosen * ln(2 * phi(n, 2 * m - 1)), ln(real(delta)) + real(eps * m / 2) * ln(2)
    )


def cdf(k, m, p):
    return stats.binom.cdf(k, m, float(p))


@statement
def finite_random(m, H, eps, delta):
    return (H - 1) * (1 - eps) ** m <= 2 * delta


@statement
def find_s(m, n, eps, delta):
    wait = next(t for t in count() if comb(n, n // 2) * (1 - eps) ** t <= 1)
    return m >= wait and at_most(at_most_k_errors(1, m - wait, eps), real(delta))


@statement
def find_s_monotone(m, n, eps, delta):
    return max(comb(n, i) for i in range(n + 1)) * (1 - eps) ** m <= delta


@statement
def vc_one(m, eps, delta):
    return (1 - eps) ** m <= delta


@statement
def vc_moment(m, d, eps, delta, n):
    sets = sum(comb(m + n, i) * real(eps) ** i for i in range(n, m + n + 1))
    return at_most(phi(d, m + n), real(delta) * sets)


@statement
def vc_one_inclusion(m, d, eps, delta):
    a = float(eps) / 2
    area, _ = integrate.quad(lambda t: (a**0.5 - (d / t) ** 0.5) ** 2, d / a, m, epsrel=1e-12)
    return m * eps >= 2 * d and np.exp(-area / 2) <= delta


def deviation(m, t):
    """Try every k, where colt climbs to a peak."""
    k = np.arange(ceil(m * (1 - t)))
    return stats.binom.cdf(k, m, k / m + float(t)).max(initial=0)


def ln_choose(n, k):
    return special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)


def uniform_deviation(m, t, d, n):
    k = np.arange(ceil(m * (1 - t)) + 1)
    worst = (ln_choose(k + n, n) - n * np.log(k / m + float(t))).max()
    return mp.exp(ln(phi(d, m + n)) - ln_choose(m + n, n) + worst)


@statement
def agnostic_exact(m, H, eps, delta):
    return (m + 1) * eps >= 2 and H * deviation(m, eps) <= delta


@statement
def agnostic_exact_two_sided(m, H, eps, delta):
    return agnostic_exact(m, H, eps, delta / 2)


@statement
def erm_finite(m, H, eps, delta, t):
    applies = (m + 1) * min(t, eps - t) >= 2
    return applies and deviation(m, t) + (H - 1) * deviation(m, eps - t) <= delta


@statement
def vc_moment_uniform(m, d, eps, delta, n):
    return uniform_deviation(m, eps, d, n) <= real(delta)


@statement
def vc_moment_two_sided(m, d, eps, delta, n):
    return vc_moment_uniform(m, d, eps, delta / 2, n)


@statement
def vc_moment_risk(m, d, k, eps, delta, n=None):
    nats = ln(phi(d, m) / real(delta))
    n = n or int(mp.ceil(nats + mp.sqrt(nats) * (1 + mp.sqrt(m) / 3)))
    return k <= m and phi(d, m + n) * comb(k + n, n) <= delta * comb(m + n, n) * eps**n


@statement
def erm_vc(m, d, eps, delta, t):
    n = max(1, floor(m * (eps - t) / (Fraction(1, 2) - (eps - t) / 3)) - 1)
    applies = (m + 1) * t >= 2 and t < eps
    return applies and deviation(m, t) + uniform_deviation(m, eps - t, d, n) <= real(delta)


def wrong_majority(votes, eta):
    ties = np.where(votes % 2, 0, stats.binom.pmf(votes // 2, votes, float(eta)))
    return stats.binom.sf(votes // 2, votes, float(eta)) + ties / 2


def outvoted(m, eps, eta):
    votes = np.arange(m + 1)
    return stats.binom.pmf(votes, m, float(eps)) @ wrong_majority(votes, eta)


def outvoted_points(m, r, mass, eta, j):
    """Let the number of draws be Poisson, place them point by point, and condition on m."""
    votes = np.arange(m + 1)
    drawn = stats.poisson.pmf(votes, m * float(mass))
    errs = drawn * wrong_majority(votes, eta)
    laws = [stats.poisson.pmf(votes, m * float(1 - r * mass))]
    for _ in range(r):
        right, wrong = (
            [np.convolve(law, x)[: m + 1] for law in laws] for x in (drawn - errs, errs)
        )
        laws = [a + b for a, b in zip([*right, 0], [0, *wrong], strict=True)]
    return sum(law[m] for law in laws[j:]) / stats.poisson.pmf(m, m)


@statement
def noise_exact(m, H, eta, eps, delta):
    return 2 * eta < 1 and (H - 1) * outvoted(m, eps, eta) <= delta


@statement
def noise_thresholds(m, eta, eps, delta):
    return noise_exact(m, 5, eta, eps, delta)


@statement
def noise_vc(m, d, eta, eps, delta, n):
    k = np.arange(int(3 * (n + 9) / (1 - 2 * eta) ** 2))
    worst = (ln_choose(k + n, n) + stats.binom.logsf((k - 1) // 2, k, float(eta))).max()
    left = ln(phi(d, m + n)) + worst - ln_choose(m + n, n) - n * ln(real(eps))
    return n >= d and left <= ln(real(delta))


@statement
def lower_anchored(m, r, eps, delta):
    return lower_exact(m, r + 1, eps, delta)


@statement
def lower_noisy(m, r, eta, eps, delta):
    choices = range(floor(r * eps) + 1, r + 1)
    return all(outvoted_points(m, r, eps / j, eta, j) <= delta for j in choices)


@statement
def lower_excess(m, r, eps, delta):
    choices = range(floor(r * eps) + 1, r + 1)
    return all(
        outvoted_points(m, r, Fraction(1, r), (1 - eps * r / j) / 2, j) <= delta for j in choices
    )


@statement
def lower_excess_pair(m, eps, delta):
    return wrong_majority(m, (1 - eps) / 2) <= delta


@statement
def lower_pair(m, d, eps, delta, eta=0):
    return d >= 1 and eps < 1 and wrong_majority(m, eta) <= delta


@statement
def lower_chains(m, k, eps, delta):
    def size(level):
        above = (n for n in count(1) if stats.beta.sf(float(2 * eps), 2 * k, n) <= level)
        return 0 if level >= 1 else next(above)

    first = size(delta)
    return m >= (first if eps * (first + 2 * k) >= k + 1 else size(2 * delta))


@statement
def lower_thresholds(m, eps, delta):
    points = next(K for K in count(1) if (K + 1) * eps >= 1)
    return points * (1 - eps) ** m <= (points + 1) * delta


@statement
def lower_uniform_chains(m, k, eps, delta):
    leads = (r for r in range(m, -1, -2) if r > 2 * m * eps)
    ways = sum(comb(r + 2 * k - 1, r) * (r + k) * comb(m + k, (m - r) // 2) for r in leads)
    return ways <= delta * (m + k) * 2**m * comb(m + k - 1, k - 1)


@statement
def lower_uniform_finite(m, H, eps, delta):
    return -np.expm1(H * np.log1p(-deviation(m, eps))) <= delta


@statement
def holdout_best(m, k, H, eps, delta):
    return holdout_exact(m, k, eps, delta / H)


@statement
def holdout_interval(m, k, eps, delta):
    return holdout_exact(m, k, eps, delta / 2)


@statement
def holdout_lower(m, k, eps, delta):
    return k <= m and at_most(1 - at_most_k_errors(k - 1, m, eps), real(delta))


@statement
def holdout_best_kl(m, k, H, eps, delta):
    return holdout_kl(m, k, eps, delta / H)


@statement
def holdout_interval_kl(m, k, eps, delta):
    return holdout_kl(m, k, eps, delta / 2)


@statement
def holdout_lower_kl(m, k, eps, delta):
    return k <= m and holdout_kl(m, m - k, 1 - eps, delta)


@statement
def holdout_plan(m, expected_error, power, eps, delta):
    allowed = stats.binom.ppf(float(power), m, float(expected_error))
    return expected_error < eps and cdf(allowed, m, eps) <= delta


@statement
def holdout_normal(m, risk, eps, delta):
    return stats.norm.isf(float(delta) / 2) ** 2 * risk * (1 - risk) <= m * eps**2


@statement
def mean_kl(m, risk, eps, delta):
    return eps >= risk and at_most(-ln(real(delta)), m * kl(risk, eps))


@statement
def empirical_bernstein(m, risk, variance, eps, delta):
    nats = ln(2 / real(delta))
    gap = mp.sqrt(2 * real(variance) * nats / m) + 7 * nats / (3 * m - 3)
    return m > 1 and at_most(gap, real(eps - risk))


@statement
def pac_bayes_sampled(m, risk, KL, draws, zeta, eps, delta):
    def spare(p):
        entropy = special.rel_entr([float(risk), float(1 - risk)], [p, 1 - p]).sum()
        return entropy - np.log(2 / float(zeta)) / draws

    raised = optimize.brentq(spare, float(risk), 1 - 1e-15, xtol=1e-18)
    return pac_bayes_kl(m, Fraction(raised), KL, eps, delta)


@statement
def conformal(m, alpha, eps, delta):
    rank = floor((m + 1) * alpha)
    return rank >= 1 and stats.beta.sf(float(alpha + eps), rank, m + 1 - rank) <= delta


@statement
def scenario_discard(m, n, k, eps, delta):
    return scenario(m, n + k, eps, delta / comb(k + n - 1, k))


def _uniform_chance(m, d, gap):
    return (mp.e * m * (1 + 2 * gap) / d) ** d / (1 + gap) ** (2 * m * gap - 2)


@statement
def vc_moment_uniform_explicit(m, d, eps, delta):
    return m >= d and _uniform_chance(m, d, real(eps)) <= real(delta)


@statement
def vc_moment_two_sided_explicit(m, d, eps, delta):
    return vc_moment_uniform_explicit(m, d, eps, delta / 2)


@statement
def erm_vc_explicit(m, d, eps, delta):
    gap = real(eps) - mp.sqrt(ln(2 / real(delta)) / 2 / m)
    return m >= d and gap > 0 and 2 * _uniform_chance(m, d, gap) <= real(delta)


@statement
def noise_vc_explicit(m, d, eta, eps, delta):
    g = real(eps) * (mp.sqrt(1 - real(eta)) - mp.sqrt(real(eta))) ** 2
    n = max(d, int(mp.ceil(m * g * (1 - mp.mpf(10) ** -90))))
    return (mp.e * (m + n) / d) ** d <= real(delta) * mp.binomial(m + n, n) * g**n


@statement
def holdout_mcnemar(fixed, broken, delta):
    return phi(broken, fixed + broken) <= delta * 2 ** (fixed + broken)


@statement
def holdout_paired(m, fixed, broken, eps, delta):
    s, level = fixed + broken, float(delta)
    share = stats.beta.isf(0.9 * level, broken + 1, fixed) if fixed else 1
    most = stats.beta.isf(0.1 * level, s + 1, m - s) if s < m else 1
    fewest = stats.beta.ppf(0.1 * level, s, m - s + 1) if s else 0
    return (2 * share - 1) * (most if share > 1 / 2 else fewest) <= eps


@statement
def holdout_anytime(m, k, eps, delta):
    p = real(eps)
    mixture = (
        mp.betainc(k + 1, m - k + 1, 0, p) / p ** (k + 1) / (1 - p) ** (m - k) if k <= m else 0
    )
    return mixture * real(delta) >= 1
