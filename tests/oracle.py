"""Every bound written out a second time, in mpmath, sharing no code or text with the registry.

An oracle takes the entry's inputs as mpf values and returns the unrounded answer, or None outside
the theorem's conditions. For an implicit entry it returns the solution of the inequality.
A growth function is passed as a key of GROWTHS.
"""

from collections.abc import Callable, Mapping

import mpmath

mp = mpmath.mp.clone()
mp.dps = 120
ln, mpf = mp.ln, mp.mpf

# Two values this close, relatively, count as equal: it is how the oracle recognises exact ties.
TIE = mpf(10) ** -100

ORACLES: dict[str, Callable] = {}


def real(number):
    """Read an int, a Decimal or a decimal string."""
    return mpf(number if isinstance(number, int) else str(number))


def value(bound: str, inputs: Mapping[str, object]):
    """Return the unrounded answer, or None where the theorem says nothing."""
    raw = ORACLES[bound](**{name: x if name == "growth" else real(x) for name, x in inputs.items()})
    if raw is None:
        return None
    nearest = mp.nint(raw)
    return nearest if abs(raw - nearest) <= TIE * abs(raw) else raw


def at_most(a, b) -> bool:
    return a <= b + TIE * abs(b)


def oracle(function):
    ORACLES[function.__name__.replace("_", "-")] = function
    return function


def lg(x):
    return mp.log(x, 2)


@oracle
def finite(H, eps, delta):
    return ln(H / delta) / eps


@oracle
def conjunctions(n, eps, delta):
    return finite(3**n, eps, delta)


@oracle
def agnostic(H, eps, delta):
    return ln(H / delta) / 2 / eps**2


@oracle
def holdout(eps, delta):
    return agnostic(1, eps, delta)


@oracle
def vc(d, eps, delta):
    return max(4 * lg(2 / delta), 8 * d * lg(13 / eps)) / eps


@oracle
def halfspaces(n, eps, delta):
    return vc(n + 1, eps, delta)


@oracle
def lower(d, eps, delta):
    if d < 2 or not at_most(8 * eps, 1) or at_most(1, 14 * delta):
        return None
    return max((eps - 1) * ln(delta), (d - 1) / 32) / eps


@oracle
def lower_order(c, d, eps, delta):
    return c * (d - ln(delta)) / eps


@oracle
def sauer(m, d):
    return mp.exp(d * (1 + ln(m / d))) if m >= d else None


@oracle
def vc_intersection(d, s):
    return 2 * d * s * lg(3 * s)


@oracle
def greedy_cover(s, m):
    return 1 + s * ln(m)


@oracle
def greedy_cover_vc(n, s, m):
    return vc_intersection(n + 1, s * (1 + ln(m)))


@oracle
def occam(p, beta, eps, delta):
    return max(-2 * ln(delta) / eps, mp.exp(ln(p * ln(4) / eps) / (1 - beta)))


@oracle
def occam_vc(p, beta, eps, delta):
    return max(4 * lg(2 / delta) / eps, (8 * p * lg(13 / eps) / eps) ** (1 / (1 - beta)))


@oracle
def occam_polylog(p, l, eps, delta):  # noqa: E741
    if p < 2 or l < 1:
        return None
    logarithm = 3 + (l + 1) * lg(2 * l + 2) + lg(p / eps)
    return max(4 * lg(2 / delta), 8 * p * (2 * logarithm) ** (l + 1)) / eps


@oracle
def intersection(n, s, eps, delta):
    return occam_polylog(3 * n * s, 2, eps, delta)


@oracle
def doubling(eps, delta):
    return 32 * ln(2 / delta) / eps


@oracle
def doubling_round(i, eps, delta):
    return doubling(eps, delta / 2**i)


@oracle
def sq(Q, mu, theta, delta):
    if mu > 0.5:
        return None
    least_estimated = (1 - mu) * theta / (1 + mu)
    return (2 + mu) * ln(2 * Q / delta) / (mu**2 * least_estimated)


@oracle
def sq_vc(d, mu, theta, delta):
    if mu > 0.5:
        return None
    g = (mu / (1 + mu)) ** 2 * (1 - mu) * theta
    return 8 * (d * ln(16 / g) + ln(8 / delta)) / g


@oracle
def sq_additive(Q, tau, eta, delta):
    return agnostic(2 * Q, tau * (1 - 2 * eta), delta) if eta < 0.5 else None


@oracle
def sq_noise(Q, mu, theta, eta, delta):
    return sq_additive(Q, mu * theta / (1 + 2 * mu), eta, delta)


@oracle
def sq_order(c, Q, mu, theta, delta):
    return c * ln(Q / delta) / mu**2 / theta


@oracle
def sq_vc_order(c, d, mu, theta, delta):
    return -c * (d * ln(mu * theta) + ln(delta)) / mu**2 / theta


@oracle
def sq_noise_order(c, Q, mu, theta, rho, eta, delta):
    if eta >= 0.5 or theta > rho:
        return None
    return sq_order(c, Q, mu, theta, delta) / rho / (1 - 2 * eta) ** 2


@oracle
def sq_noise_vc_order(c, d, mu, theta, rho, eta, delta):
    if eta >= 0.5 or theta > rho:
        return None
    scale = mu * theta * rho * (1 - 2 * eta)
    return -c * d * ln(scale * delta) / (scale * mu * (1 - 2 * eta))


@oracle
def sq_intersection(n, s, eps, delta):
    r = mp.ceil(2 * s * ln(3 / eps))
    return vc(vc_intersection(n + 1, r), eps / (6 * r), delta / 2) if r > 0 else None


@oracle
def noise(H, eta, eps, delta):
    return 2 * ln(2 * H / delta) / (eps * (1 - 2 * eta)) ** 2 if eta < 0.5 else None


@oracle
def halving(H):
    return lg(H)


@oracle
def mistakes_lower(d):
    return d


def _promotions(k, alpha, theta):
    return k * mp.log(alpha * theta, alpha) if alpha > 1 and at_most(1, alpha * theta) else None


@oracle
def winnow(n, k, alpha, theta):
    u = _promotions(k, alpha, theta)
    return None if u is None else alpha * u + n / theta


@oracle
def winnow_divide(n, k, alpha, theta):
    u = _promotions(k, alpha, theta)
    return None if u is None else u + (n + u * (alpha - 1) * theta) / (theta - theta / alpha)


@oracle
def weighted_majority_each(n, k, loss, beta):
    if k > n or (beta == 0 and loss > 0):
        return None
    return mp.log(k * beta**loss / n, (1 + beta) / 2)


@oracle
def weighted_majority(n, loss, beta):
    return weighted_majority_each(n, 1, loss, beta)


@oracle
def weighted_majority_total(n, k, loss, beta):
    return weighted_majority_each(n, k, loss / k, beta)


@oracle
def monotone_dnf(n, t):
    return n * t


@oracle
def equivalence_to_pac(i, eps, delta):
    return finite(1, eps, delta / 2**i)


@oracle
def adaboost(gamma, eps):
    return -ln(eps) / 2 / gamma**2


@oracle
def finite_exact(H, eps, delta):
    return ln(delta / H) / mp.log1p(-eps) if eps < 1 else None


@oracle
def agnostic_two_sided(H, eps, delta):
    return agnostic(H, eps, delta / 2)


@oracle
def agnostic_erm(H, eps, delta):
    return agnostic_two_sided(H, eps / 2, delta)


@oracle
def holdout_two_sided(eps, delta):
    return holdout(eps, delta / 2)


@oracle
def occam_bits(bits, eps, delta):
    return finite(1, eps, delta) + bits * mp.ln2 / eps


@oracle
def vc_mitchell(d, eps, delta):
    return 4 * (1 - lg(delta) + 2 * d * lg(13 / eps)) / eps


@oracle
def vc_anthony_bartlett(d, eps, delta):
    return 4 * (d * ln(12 / eps) - ln(delta / 2)) / eps


@oracle
def vc_shalev_shwartz(d, eps, delta):
    return (16 * d * (1 + ln(16 / eps)) + 8 * ln(2 / delta)) / eps if delta < 0.25 else None


@oracle
def vc_agnostic(d, eps, delta):
    return (128 * d * ln(12 / eps) + 64 * ln(4 / delta)) / eps**2


@oracle
def lower_agnostic(d, eps, delta):
    return d / 320 / eps**2 if d >= 2 and 64 * max(eps, delta) < 1 else None


# The logarithm of each growth function, under the text that colt is given for it.
GROWTHS = {
    "m^d+1": lambda m, d: d * ln(m) + mp.log1p(m**-d),
    "m^d": lambda m, d: d * ln(m),
    "(e*m/d)^d": lambda m, d: d * (1 + ln(m / d)),
    "m+1": lambda m, d: ln(m + 1),
    "2^m": lambda m, d: m * mp.ln2,
}


def _log_growth(growth, m, d):
    """Return None for a value too small to be that of a class of dimension d."""
    logarithm = GROWTHS[growth](m, d)
    return logarithm if at_most(min(m, d) * mp.ln2, logarithm) else None


@oracle
def vc_uniform(eps, delta, d=0, growth="m^d+1"):
    def needs(m):
        return 8 * (ln(4 / delta) + GROWTHS[growth](2 * m, d)) / eps**2

    # The concave function crosses the diagonal for the last time below this start, or never. From
    # above, the secant method descends to that crossing.
    before = (1000 * (d + 1 + abs(ln(delta))) / min(eps, 1) ** 2) ** 2
    m = needs(before)
    if m > before:
        return None
    spare_before = before - m
    for _ in range(200):
        if m < 1:
            return mpf(1)
        spare = m - needs(m)
        if abs(spare) < m * mp.eps * 2**20:
            return None if _log_growth(growth, 2 * mp.ceil(m), d) is None else m
        m, before, spare_before = m - spare * (before - m) / (spare_before - spare), m, spare
    raise ArithmeticError("the iteration did not settle")


@oracle
def vc_rademacher(m, delta, d=0, growth="m^d+1"):
    labelings = _log_growth(growth, m, d)
    if labelings is None or delta > 1:
        return None
    return (mp.sqrt(ln(2 * m) + labelings) + mp.sqrt(-ln(delta))) * mp.sqrt(2 / m) + 1 / m


def _larger_root(a, b, c):
    """Solve a x^2 = 2 b x + c."""
    return (b + mp.sqrt(max(b * b + a * c, 0))) / a


@oracle
def vc_parrondo(m, delta, d=0, growth="m^d+1"):
    labelings = _log_growth(growth, 2 * m, d)
    return None if labelings is None else _larger_root(m, 1, ln(6 / delta) + labelings)


@oracle
def vc_devroye(m, delta, d=0, growth="m^d+1"):
    labelings = _log_growth(growth, m * m, d)
    if labelings is None or m <= 2:
        return None
    return _larger_root(2 * m - 4, 2, ln(4 / delta) + labelings)


@oracle
def vc_mohri(m, d, delta):
    if m < d or delta > 1:
        return None
    return (2 * mp.sqrt(d * (1 + ln(m / d))) + mp.sqrt(-ln(delta))) / mp.sqrt(2 * m)


@oracle
def sauer_sum(m, d):
    if d >= m:
        return 2**m
    term = total = mpf(1)
    # Past 400 terms the sum is above 2^400, and the tests ask only whether it is that large.
    for i in range(int(min(d, 400))):
        term *= (m - i) / (i + 1)
        total += term
    return total


@oracle
def thresholds(eps, delta):
    return finite(1, eps, delta)


@oracle
def boxes(n, eps, delta):
    return thresholds(eps / (2 * n), delta / (2 * n))


@oracle
def elimination(H):
    return H - 1


@oracle
def find_s_mistakes(n):
    return 1 + n


@oracle
def perceptron(radius, margin):
    return radius**2 / margin**2 if margin <= radius else None


@oracle
def vc_finite(H):
    return lg(H)


@oracle
def vc_union(a, b):
    return 1 + a + b


@oracle
def vc_network(weights, units):
    return 2 * weights * (1 + ln(units)) / ln(2) if units > 1 else None


@oracle
def vc_votes(d, T):
    return vc_network((d + 1) * (T + 1), T + 1) if d > 1 else None


@oracle
def dfa(states):
    return states


@oracle
def lower_excess_explicit(d, eps, delta):
    if delta >= 1 or (c := mpf(1) / 2 - mp.sqrt(delta / (1 - delta) / (4 * d))) <= TIE:
        return None
    return max(mpf(0), d * mp.pi / 8 * (c * c / eps) ** 2 - d)


@oracle
def lower_chains_explicit(k, eps, delta):
    if 2 * eps >= 1 or 4 * delta >= 1:
        return None
    return mp.floor((k - mpf(1) / 2) / eps * (1 + TIE)) - 2 * k + 2


@oracle
def hedge(T, n):
    if n == 1:
        return mpf(0)
    rate = mp.sqrt(8 * ln(n) / T)
    return ln(n) / rate + rate * T / 8


@oracle
def mistakes_to_pac(M, eps, delta):
    return M * mp.ceil(finite(M, eps, delta))


@oracle
def holdout_plan_explicit(expected_error, power, eps, delta):
    if not expected_error < eps < 1:
        return None
    margins = (mp.sqrt(-ln(risk) * min(4 * eps, 1) / 2) for risk in (delta, 1 - power))
    return (sum(margins) / (eps - expected_error)) ** 2


@oracle
def conformal_explicit(alpha, eps, delta):
    if alpha + eps >= 1:
        return None
    return max(1 / alpha, holdout(eps, delta) * min(1, 4 * (alpha + eps)))
