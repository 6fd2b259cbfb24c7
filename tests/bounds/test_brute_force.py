"""Attempts to break the derived bounds, and the lemmas behind them, on tiny problems."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from math import comb, factorial, prod

import numpy as np
import pytest
from scipy import stats
from statements import deviation, ln_choose

from colt_calc import bound, invert
from colt_calc.arithmetic.balls import enclose
from colt_calc.arithmetic.certify import approximate
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.precision import QUICK_BITS
from colt_calc.learners.halfspace import widest_separator


def value(text):
    return float(approximate(parse(text)))


def promised(id, **values):
    return float(invert(id, "delta", **values).value)


def counts(m, masses):
    """Yield every way in which m draws can fall on the points, with its chance."""
    for bars in combinations(range(m + len(masses) - 1), len(masses) - 1):
        ends = (-1, *bars, m + len(masses) - 1)
        hits = [b - a - 1 for a, b in pairwise(ends)]
        yield (
            hits,
            factorial(m) * prod(p**k / factorial(k) for p, k in zip(masses, hits, strict=True)),
        )


def dimension(concepts):
    sets = (s for size in range(5) for s in combinations(range(len(concepts[0])), size))
    return max(
        len(s) for s in sets if len({tuple(c[i] for i in s) for c in concepts}) == 2 ** len(s)
    )


def random_problem(seed, size):
    draw = random.Random(seed)
    concepts = draw.sample(list(product((0, 1), repeat=4)), size)
    masses = [draw.uniform(0.1, 0.32) for _ in range(3)]
    masses.append(1 - sum(masses))

    def error(h):
        return sum(p for p, a, b in zip(masses, h, concepts[0], strict=True) if a != b)

    return concepts, masses, error


@pytest.mark.parametrize("seed", range(12))
def test_consistent_learners(seed):
    concepts, masses, error = random_problem(seed, 2 + seed)
    eps, m = min(masses) * 0.999, 24
    worst = drawn = 0
    for hits, chance in counts(m, masses):
        left = [h for h in concepts if all(h[i] == concepts[0][i] for i in range(4) if hits[i])]
        bad = sum(error(h) > eps for h in left)
        worst, drawn = worst + chance * bool(bad), drawn + chance * bad / len(left)
    assert 0 < worst <= promised("vc-moment", d=dimension(concepts), m=m, eps=eps)
    assert 0 < drawn <= promised("finite-random", H=len(concepts), m=m, eps=eps)


@pytest.mark.parametrize("seed", range(20))
def test_the_closure_learns_dimension_one(seed):
    problems = (random_problem(f"{seed} {i}", 4) for i in range(999))
    concepts, masses, error = next(p for p in problems if dimension(p[0]) == 1)
    target, fixed = concepts[0], concepts[-1]
    eps, m, failure = min(masses) * 0.999, 12, 0
    for hits, chance in counts(m, masses):
        differing = [i for i in range(4) if hits[i] and target[i] != fixed[i]]
        holding = [h for h in concepts if all(h[i] != fixed[i] for i in differing)]
        closure = [fixed[i] ^ all(h[i] != fixed[i] for h in holding) for i in range(4)]
        failure += chance * (error(closure) > eps)
    assert 0 < failure <= promised("vc-one", m=m, eps=eps)


def one_inclusion(concepts, d):
    """Return the predictor, which orients each graph by trying every way."""

    @cache
    def orientation(points):
        vertices = sorted({tuple(h[i] for i in points) for h in concepts})
        edges = [e for e in combinations(vertices, 2) if np.not_equal(*e).sum() == 1]
        for losers in product(*edges):
            if max(Counter(losers).values(), default=0) <= d:
                return dict(zip(edges, losers, strict=True))
        raise AssertionError("every one-inclusion graph has such an orientation")

    @cache
    def predict(seen, x):
        points = tuple(sorted({*seen, x}))
        fitting = (h for h in concepts if all(h[i] == concepts[0][i] for i in seen))
        edge = tuple(sorted({tuple(h[i] for i in points) for h in fitting}))
        label = edge[0][points.index(x)]
        return label if len(edge) == 1 else label ^ (orientation(points)[edge] == edge[0])

    return predict


@pytest.mark.parametrize("seed", range(6))
def test_the_vote_of_one_inclusion_predictors(seed):
    concepts, masses, error = random_problem(seed, 4 + seed)
    d, eps, delta = dimension(concepts), min(masses) * 0.999, 0.9
    m = bound("vc-one-inclusion", d=d, eps=eps, delta=delta).value
    predict = one_inclusion(concepts, d)
    weights = np.maximum(0, 1 - np.sqrt(2 * d / (eps * np.arange(1, m + 1))))
    failures = hasty = 0
    for sample in np.random.default_rng(seed).choice(4, (100, m), p=masses).tolist():
        says = [[predict(frozenset(sample[:t]), x) for x in range(4)] for t in range(m)]
        failures += error(weights @ np.array(says) > weights.sum() / 2) > eps
        hasty += error(says[0]) > eps
        # The lemma behind the proof: at most d leave-one-out mistakes.
        first = sample[:4]
        others = (frozenset(first[:i] + first[i + 1 :]) for i in range(4))
        assert sum(predict(s, x) != concepts[0][x] for s, x in zip(others, first, strict=True)) <= d
    assert failures <= 100 * delta and failures <= hasty


def test_ties_must_be_broken_at_random():
    """Two hypotheses differ on one point. Its labels are flipped, or tie."""
    m, eps, eta = 30, 0.1, 0.1
    at_random = against = 0
    for (true, flipped, _), chance in counts(m, [eps * (1 - eta), eps * eta, 1 - eps]):
        at_random += chance * ((flipped > true) + (flipped == true) / 2)
        against += chance * (flipped >= true)
    found = promised("noise-exact", H=2, m=m, eps=eps, eta=eta)
    assert found == pytest.approx(at_random, rel=1e-5) and against > 1.5 * found
    assert against <= promised("noise-vc", d=1, m=m, eps=eps, eta=eta)


@pytest.mark.parametrize(("j", "r"), [(1, 1), (1, 3), (2, 3), (3, 3)])
def test_the_chance_of_wrong_majorities(j, r):
    m, p, eta, total = 5, 0.25, 0.2, 0
    for hits, chance in counts(m, [p * (1 - eta), p * eta] * r + [1 - r * p]):
        votes = zip(hits[:-1:2], hits[1::2], strict=True)
        wrong = [(flipped > true) + (flipped == true) / 2 for true, flipped in votes]
        for errs in product((0, 1), repeat=r):
            share = prod(w if e else 1 - w for w, e in zip(wrong, errs, strict=True))
            total += chance * share * (sum(errs) >= j)
    assert value(f"outvoted_tail({j}, {r}, {p}, {eta}, {m})") == pytest.approx(total, rel=1e-12)


@pytest.mark.parametrize(
    "arguments", ["2, 3, 0.3, 0.45, 700", "9, 60, 1/60, 0.4, 900", "1, 4, 1e-9, 0.3, 2e11"]
)
def test_sums_in_floats_enclose_those_in_balls(arguments):
    for text in (
        f"outvoted_tail({arguments})",
        "binomial_cdf(4900, 10000, 0.5)",
        "chain_cdf(400, 7, 999)",
    ):
        quick, close = (enclose(parse(text), bits) for bits in (QUICK_BITS, 400))
        assert quick.contains(close) and quick.rel_accuracy_bits() > 22


@pytest.mark.parametrize(("k", "m"), [(1, 7), (2, 6), (3, 5), (2, 9)])
def test_the_errors_of_the_best_cuts(k, m):
    """With masses uniform on the simplex, every split of the sample is as likely as another."""

    def fewest(labels):
        return min(sum(labels[:i]) + labels[i:].count(0) for i in range(len(labels) + 1))

    law = Counter()
    for sizes, _ in counts(m, [1] * k):
        for labels in product((0, 1), repeat=m):
            starts = np.cumsum([0, *sizes])
            law[sum(fewest(labels[a : a + n]) for a, n in zip(starts, sizes, strict=False))] += 1
    for c in range(-1, m):
        share = Fraction(sum(n for errors, n in law.items() if errors <= c), law.total())
        assert value(f"chain_cdf({c}, {k}, {m})") == pytest.approx(share, rel=1e-12)


def rises_and_then_falls(terms):
    top = int(np.argmax(terms))
    return (np.diff(terms[: top + 1]) > 0).all() and (np.diff(terms[top:]) <= 1e-12).all()


@pytest.mark.parametrize("t", [0.013, 0.1, 0.21, 1 / 3, 0.5, 0.667, 0.9])
def test_each_peak_has_one_summit_and_the_tail_falls_with_m(t):
    for m in range(int(2 / t), int(2 / t) + 90):
        k = np.arange(np.ceil(m * (1 - t) - 1e-9))
        assert rises_and_then_falls(stats.binom.logcdf(k, m, k / m + t))
        assert deviation(m + 1, t) <= deviation(m, t)
        for n in (2, 9, 60):
            assert rises_and_then_falls(ln_choose(k + n, n) - n * np.log(k / m + t))
    for n in (1, 4, 30):
        k = np.arange(200)
        terms = ln_choose(2 * k + n, n) + stats.binom.logsf(k - 1, 2 * k, t / 2)
        assert rises_and_then_falls(terms)


def test_sums_and_peaks_in_the_grammar(colt):
    assert colt("eval 'sum(i, 0, n, C(n, i)^2)' --n 40").out == f"{comb(80, 40)}\n"
    assert colt("eval 'peak(i, 0, n, C(n, i))' --n 41").out == f"{comb(41, 20)}\n"
    assert colt("eval 'sum(i, 3, 2, i)'").out == "0\n"
    assert "at most 2000 terms" in colt("eval 'sum(i, 1, 10^9, 1/i)'").err


def test_the_widest_margin_lifted_to_balls():
    rng, eps, delta = np.random.default_rng(0), 0.1, 0.3
    points = rng.uniform(-1, 1, (4000, 2))
    lifted = np.column_stack([-(points**2).sum(axis=1), points, np.ones(4000)])
    rows = lifted * np.where(((points - 0.1) ** 2).sum(axis=1) < 0.6, 1, -1)[:, np.newaxis]
    m = bound("scenario", n=4, eps=eps, delta=delta).value

    def failures(size):
        samples = (np.vstack([rng.choice(rows, size), [1, 0, 0, 0]]) for _ in range(200))
        return sum((rows @ widest_separator(sample) <= 0).mean() > eps for sample in samples)

    assert failures(m) <= 200 * delta < failures(m // 3)
