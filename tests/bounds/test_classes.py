"""The registry's classes, against listing every hypothesis of a small instance.

A hypothesis is an integer whose bit x is its label for point x.
"""

import math
import random
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, permutations, product
from operator import and_, or_

import pytest
from scipy.optimize import linprog

from colt_calc.calculator.class_spec import as_number, describe
from colt_calc.calculator.solve import solve
from colt_calc.registry.loading import load

REGISTRY = load()


def concept(points, rule):
    return sum(bool(rule(x)) << place for place, x in enumerate(points))


def cube(n):
    return list(product((0, 1), repeat=n))


def true(n):
    return 2**2**n - 1


def terms(n, k, values=(0, 1)):
    """Return the conjunctions of 0 to k literals on different attributes."""
    return {
        concept(cube(n), lambda x, term=term: all(v in (None, x[i]) for i, v in enumerate(term)))
        for term in product((None, *values), repeat=n)
        if n - term.count(None) <= k
    }


def closure(start, parts, join):
    found = {start}
    for part in parts:
        found |= {join(other, part) for other in found}
    return found


def parities(n):
    literals = [concept(cube(n), lambda x, i=i: x[i]) for i in range(n)]
    return closure(0, literals, int.__xor__)


def k_term_dnf(n, k, values=(0, 1)):
    return {reduce(or_, some) for some in combinations_with_replacement(terms(n, n, values), k)}


def decision_lists(n, k):
    found, tests = set(), terms(n, k)
    new = {0, true(n)}
    while new:
        found |= new
        new = {f for rest in new for test in tests for f in (rest | test, rest & ~test)} - found
    return found


def decision_trees(n, depth):
    if depth == 0:
        return {0, true(n)}
    below = decision_trees(n, depth - 1)
    return {a & test | b & ~test for test in terms(n, 1, [1]) for a in below for b in below}


def attributes(*values):
    points = list(product(*map(range, values)))
    rules = product(*[[None, *range(count)] for count in values])
    return {0} | {
        concept(points, lambda x, rule=rule: all(v in (None, x[i]) for i, v in enumerate(rule)))
        for rule in rules
    }


def boxes_on(points):
    def slabs(axis):
        ends = combinations_with_replacement(sorted({x[axis] for x in points}), 2)
        return [concept(points, lambda x, a=a, b=b: a <= x[axis] <= b) for a, b in ends]

    return {reduce(and_, sides) for sides in product(*map(slabs, range(len(points[0]))))}


# Each gives the hypotheses, and the number of points.
FINITE = {
    "conjunctions:n={}": (lambda n: (terms(n, n), 2**n), [[1], [2], [3], [4]]),
    "monotone-conjunctions:n={}": (lambda n: (terms(n, n, [1]), 2**n), [[1], [2], [3]]),
    "disjunctions:n={}": (lambda n: ({true(n) ^ t for t in terms(n, n)}, 2**n), [[1], [2], [3]]),
    "monotone-disjunctions:n={}": (
        lambda n: (closure(0, terms(n, 1, [1]) - {true(n)}, or_), 2**n),
        [[1], [2], [3]],
    ),
    "monotone-dnf:n={},t={}": (
        lambda n, t: (k_term_dnf(n, t, [1]), 2**n),
        [*product([1, 2, 3], [1, 2, 3, 4]), [4, 2], [4, 6]],
    ),
    "parities:n={}": (lambda n: (parities(n), 2**n), [[1], [2], [3]]),
    "symmetric-functions:n={}": (
        lambda n: (
            closure(0, [concept(cube(n), lambda x, k=k: sum(x) == k) for k in range(n + 1)], or_),
            2**n,
        ),
        [[1], [2], [3]],
    ),
    "boolean-functions:n={}": (lambda n: (set(range(true(n) + 1)), 2**n), [[1], [2], [3]]),
    "attributes:values={}": (lambda a: (attributes(a), a), [[2], [5]]),
    "attributes:values={}x{}": (lambda a, b: (attributes(a, b), a * b), [[2, 2], [3, 4]]),
    "attributes:values={}x{}x{}": (lambda *v: (attributes(*v), math.prod(v)), [[3, 2, 2]]),
    "k-term-dnf:n={},k={}": (lambda n, k: (k_term_dnf(n, k), 2**n), product([1, 2, 3], repeat=2)),
    "k-dnf:n={},k={}": (
        lambda n, k: (closure(0, terms(n, k), or_), 2**n),
        [*product([1, 2, 3], [1, 2, 3, 4]), [4, 1]],
    ),
    "k-cnf:n={},k={}": (
        lambda n, k: (closure(true(n), [true(n) ^ t for t in terms(n, k)], and_), 2**n),
        [*product([1, 2, 3], [1, 2, 3, 4]), [4, 1]],
    ),
    "decision-lists:n={},k={}": (
        lambda n, k: (decision_lists(n, k), 2**n),
        product([1, 2, 3], [1, 2, 3, 4]),
    ),
    "decision-trees:n={},depth={}": (
        lambda n, depth: (decision_trees(n, depth), 2**n),
        [*product([1, 2, 3], [0, 1, 2, 3]), [2, 5], [4, 1], [4, 2]],
    ),
    "grid-rectangles:n={}": (
        lambda n: (boxes_on(list(product(range(n), repeat=2))), n * n),
        [[1], [2], [3], [4]],
    ),
    # Each point is labeled by one bit of one parameter.
    "parameters:count={},bits={}": (lambda c, b: (set(range(2 ** (c * b))), c * b), [[2, 3]]),
}


def most_labelings(hypotheses, points, m):
    most = 0
    for subset in map(sum, combinations([1 << x for x in range(points)], min(m, points))):
        most = max(most, len({h & subset for h in hypotheses}))
        if most == min(2**m, len(hypotheses)):
            break
    return most


def check(claim, truth):
    assert as_number(claim) == truth if claim.exact else as_number(claim) >= truth


def growth(spec, m):
    return describe(REGISTRY, spec).growth(Fraction(m))


def dimension(spec):
    return as_number(describe(REGISTRY, spec).dimension)


@pytest.mark.parametrize(
    ("spec", "build", "values"),
    [
        pytest.param(pattern.format(*values), build, values, id=pattern.format(*values))
        for pattern, (build, instances) in FINITE.items()
        for values in instances
    ],
)
def test_a_finite_class_against_its_listing(spec, build, values):
    hypotheses, points = build(*values)
    described = describe(REGISTRY, spec)
    check(described.size, len(hypotheses))
    d = 0
    while most_labelings(hypotheses, points, d + 1) == 2 ** (d + 1):
        d += 1
    check(described.dimension, d)
    check(described.break_point, d + 1)
    assert (described.shattered or 0) <= d
    for m in range(1, points + 2) if points <= 12 else (1, 2, 3, points, points + 1):
        check(growth(spec, m), most_labelings(hypotheses, points, m))


def scattered(m, n, seed=0):
    rng = random.Random(f"{m} {n} {seed}")
    return [tuple(rng.uniform(-1, 1) for _ in range(n)) for _ in range(m)]


def realised(points, offset=None):
    """Return the labelings by the sign of w.x + b - offset(x), for any w and b."""

    def is_feasible(labels):
        # With an offset, its weight is a further variable, which must be positive.
        rows = [[*x, 1, -offset(x) if offset else 0] for x in points]
        signed = [[-a if labels >> i & 1 else a for a in row] for i, row in enumerate(rows)]
        limits = [(None, None)] * (len(rows[0]) - 1) + [(1, None)]
        return linprog([0] * len(limits), signed, [-1] * len(rows), bounds=limits).status == 0

    return set(filter(is_feasible, range(2 ** len(points))))


@pytest.mark.parametrize("n", [1, 2, 3])
@pytest.mark.parametrize(
    ("name", "offset"), [("halfspaces", None), ("balls", lambda x: sum(a * a for a in x))]
)
def test_halfspaces_and_balls_by_linear_programming(name, offset, n):
    # Points in general position have the most labelings.
    spec = f"{name}:n={n}"
    counts = {m: len(realised(scattered(m, n), offset)) for m in range(1, 7)}
    for m, count in counts.items():
        assert growth(spec, m).exact
        check(growth(spec, m), count)
    assert dimension(spec) == max(m for m, count in counts.items() if count == 2**m)


@pytest.mark.parametrize(
    ("spec", "allows"),
    [
        ("thresholds", lambda labels: "10" not in labels),
        ("origin-balls", lambda labels: "01" not in labels),  # by distance from the origin
        ("singletons", lambda labels: labels.count("1") <= 1),
        ("signed-rays", lambda labels: changes(labels) <= 1),
        ("signed-intervals", lambda labels: changes(labels) <= 2),
        ("polynomials:n=1,degree=0", lambda labels: changes(labels) == 0),
        ("polynomials:n=1,degree=3", lambda labels: changes(labels) <= 3),
        ("intervals", lambda labels: f"0{labels}".count("01") <= 1),
        ("intervals:k=2", lambda labels: f"0{labels}".count("01") <= 2),
        ("intervals:k=3", lambda labels: f"0{labels}".count("01") <= 3),
        ("stumps:n=1", lambda labels: changes(labels) <= 1),
        ("orthants:n=1", lambda labels: "01" not in labels),
        ("rings", lambda labels: "0" not in labels.strip("0")),  # by distance from the origin
        ("ellipsoids:n=1", lambda labels: "0" not in labels.strip("0")),
        ("halfspace-unions:n=1,s=3", lambda labels: "1" not in labels.strip("1")),
        ("boxes:n=1", lambda labels: "0" not in labels.strip("0")),
        ("halfspace-intersections:n=1,s=3", lambda labels: "0" not in labels.strip("0")),
        ("halfspace-intersections:n=1,s=1", lambda labels: not {"01", "10"} <= pairs(labels)),
    ],
)
def test_classes_on_a_line(spec, allows):
    counts = {m: sum(allows(f"{x:0{m}b}") for x in range(2**m)) for m in range(1, 10)}
    for m, count in counts.items():
        assert growth(spec, m).exact
        check(growth(spec, m), count)
    assert dimension(spec) == max(m for m, count in counts.items() if count == 2**m)


def changes(labels):
    return labels.count("01") + labels.count("10")


def separable(features):
    """Count the labelings by the sign of w.x."""

    def is_feasible(labels):
        signed = [[-a if labels >> i & 1 else a for a in x] for i, x in enumerate(features)]
        zeros = [0] * len(features[0])
        return linprog(zeros, signed, [-1] * len(signed), bounds=(None, None)).status == 0

    return 2 * sum(map(is_feasible, range(2 ** (len(features) - 1))))


@pytest.mark.parametrize(
    ("spec", "n", "features"),
    [
        *((f"homogeneous-halfspaces:n={n}", n, list) for n in (1, 2, 3)),
        ("polynomials:n=2,degree=1", 2, lambda p: [1, *p]),
        ("polynomials:n=2,degree=2", 2, lambda p: [1, *p, p[0] ** 2, p[0] * p[1], p[1] ** 2]),
    ],
)
def test_linear_families_by_linear_programming(spec, n, features):
    sizes = range(1, dimension(spec) + 3)
    counts = {m: separable([features(x) for x in scattered(m, n)]) for m in sizes}
    for m, count in counts.items():
        assert growth(spec, m).exact
        check(growth(spec, m), count)
    assert dimension(spec) == max(m for m, count in counts.items() if count == 2**m)


@pytest.mark.parametrize("spec", ["homogeneous-halfspaces:n=1", "polynomials:n=3,degree=0"])
def test_a_degenerate_family_has_only_its_two_signs(spec):
    assert as_number(describe(REGISTRY, spec).size) == 2


def test_squares():
    corners = list(product(range(-15, 16), repeat=2))

    def count(points):
        return len(
            {
                concept(points, lambda p, a=a, b=b, s=s: a <= p[0] <= a + s and b <= p[1] <= b + s)
                for a, b in corners
                for s in range(1, 16, 2)
            }
        )

    assert count([(0, 0), (8, 0), (4, 6)]) == 2 ** dimension("squares")
    # Only four points with one on each side of their box are shattered by rectangles.
    rng = random.Random(0)
    for _ in range(12):
        a, b, c, d = (rng.randint(1, 5) for _ in range(4))
        assert count([(0, a), (6, b), (c, 0), (d, rng.randint(6, 8))]) < 16


def test_sines_and_convex_sets_shatter_seven_points():
    points = [2.0**-i for i in range(1, 8)]
    waves = {concept(points, lambda x, a=a: math.sin((a + 0.5) * x) > 0) for a in range(805)}
    assert len(waves) == as_number(growth("sines", 7))
    assert intersections(parabola(7), 7) == as_number(growth("convex-sets", 7))


def pairs(labels):
    return {labels[i : i + 2] for i in range(len(labels))}


@pytest.mark.parametrize("n", [1, 2, 3])
def test_boxes_shatter_the_tips_of_a_cross(n):
    tips = [tuple(side * (i == axis) for i in range(n)) for axis in range(n) for side in (-1, 1)]
    assert len(boxes_on(tips) | {0}) == 2 ** dimension(f"boxes:n={n}")


def test_rectangles_on_every_arrangement_of_five_points():
    most = max(len(boxes_on(list(enumerate(order))) | {0}) for order in permutations(range(5)))
    assert most < 2 ** (dimension("boxes:n=2") + 1)
    check(growth("boxes:n=2", 5), most)


@cache
def halfplanes_on(points):
    """A cut can be moved to pass through two of the points, and then tilted about them."""
    found = {0, 2 ** len(points) - 1}
    for (i, (a, b)), (j, (c, d)) in permutations(enumerate(points), 2):
        left = concept(
            points, lambda x, a=a, b=b, c=c, d=d: (c - a) * (x[1] - b) > (d - b) * (x[0] - a)
        )
        found |= {left, left | 1 << i, left | 1 << j, left | 1 << i | 1 << j}
    return found


def intersections(points, s):
    found = cuts = halfplanes_on(tuple(points))
    for _ in range(s - 1):
        found = {a & b for a in found for b in cuts}
    return len(found)


def parabola(m):
    return [(x, x * x) for x in range(m)]


@pytest.mark.parametrize("k", [3, 4])
def test_polygons(k):
    d = dimension(f"polygons:k={k}")
    assert intersections(parabola(d), k) == 2**d
    for points in [parabola(d + 1), *(scattered(d + 1, 2, seed) for seed in range(5))]:
        assert intersections(points, k) < 2 ** (d + 1)


@pytest.mark.parametrize("s", [1, 2, 3])
def test_intersections_of_halfplanes(s):
    spec = f"halfspace-intersections:n=2,s={s}"
    counts = {m: intersections(parabola(m), s) for m in range(2, 10)}
    for m, count in counts.items():
        check(growth(spec, m), count)
    assert describe(REGISTRY, spec).dimension.exact
    check(describe(REGISTRY, spec).dimension, max(m for m in counts if counts[m] == 2**m))


@pytest.mark.parametrize("n", [1, 2, 3])
def test_stumps_on_every_order_of_the_points(n):
    def is_shattered(m):
        every = 2**m - 1
        cuts = [
            {side ^ sum(1 << x for x in order[:i]) for i in range(m + 1) for side in (0, every)}
            for order in permutations(range(m))
        ]
        return any(len(cuts[0].union(*rest)) == 2**m for rest in combinations(cuts * 2, n - 1))

    d = dimension(f"stumps:n={n}")
    assert is_shattered(d) and not is_shattered(d + 1)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_orthants_on_every_order_of_the_points(n):
    def is_shattered(m):
        cuts = [
            [sum(1 << x for x in order[:i]) for i in range(m + 1)]
            for order in permutations(range(m))
        ]
        choices = ([cuts[0], *rest] for rest in product(cuts, repeat=n - 1))
        return any(len({reduce(and_, c) for c in product(*axes)}) == 2**m for axes in choices)

    d = dimension(f"orthants:n={n}")
    assert is_shattered(d) and not is_shattered(d + 1)


def test_ellipses_by_linear_programming():
    def by_ellipses(points):
        """Q(x, y) < 0 inside. A matrix whose diagonal dominates is positive definite."""

        def is_feasible(labels):
            rows = [[x * x, y * y, 2 * x * y, x, y, 1] for x, y in points]
            signed = [[a if labels >> i & 1 else -a for a in row] for i, row in enumerate(rows)]
            signed += [[-a, a - 1, side, 0, 0, 0] for a in (0, 1) for side in (-1, 1)]
            return linprog([0] * 6, signed, [-1] * len(signed), bounds=(None, None)).status == 0

        return sum(map(is_feasible, range(2 ** len(points))))

    d = dimension("ellipses")
    circle = [
        [(math.cos(2 * math.pi * i / m), math.sin(2 * math.pi * i / m)) for i in range(m)]
        for m in (d, d + 1)
    ]
    assert by_ellipses(circle[0]) == 2**d
    assert all(by_ellipses(points) < 2 ** (d + 1) for points in (circle[1], scattered(d + 1, 2)))


@pytest.mark.parametrize("values", ["n=2,s=3", "n=5,s=1", "n=3,s=4"])
def test_unions_are_the_complements_of_intersections(values):
    both = [
        describe(REGISTRY, f"halfspace-{kind}:{values}") for kind in ("unions", "intersections")
    ]
    assert both[0].dimension == both[1].dimension


def test_closed_sets_shatter_everything():
    assert describe(REGISTRY, "closed-sets").dimension.formula is None
    assert as_number(growth("closed-sets", 40)) == 2**40


@pytest.mark.parametrize("kind", REGISTRY.classes.values(), ids=REGISTRY.classes)
def test_the_example_of_a_class(kind):
    described = describe(REGISTRY, kind.example["spec"])
    for key, quantity in (("H", described.size), ("d", described.dimension)):
        base, _, power = kind.example.get(key, "inf").partition("^")
        assert as_number(quantity) == (None if base == "inf" else int(base) ** int(power or 1))


def test_every_class_is_tested_here():
    others = {"halfspaces", "balls", "thresholds", "intervals", "boxes", "polygons", "closed-sets"}
    finite = {pattern.partition(":")[0] for pattern in FINITE}
    others |= {"signed-rays", "signed-intervals", "singletons", "origin-balls", "squares", "sines"}
    others |= {"homogeneous-halfspaces", "polynomials", "convex-sets", "halfspace-intersections"}
    others |= {"stumps", "orthants", "rings", "ellipsoids", "halfspace-unions"}
    assert finite | others == set(REGISTRY.classes)


# The terms with 1 to 3 literals over 1000 attributes.
TERMS = sum(math.comb(1000, i) * 2**i for i in (1, 2, 3))


@pytest.mark.parametrize(
    ("spec", "log_size"),
    [
        ("conjunctions:n=1000", 1000 * math.log(3)),
        ("k-term-dnf:n=1000,k=50", 50_000 * math.log(3)),
        ("k-cnf:n=1000,k=3", TERMS * math.log(2)),
        ("k-dnf:n=1000,k=3", TERMS * math.log(2)),
        ("decision-lists:n=1000,k=3", TERMS * math.log(3) + math.lgamma(TERMS + 1)),
        ("decision-trees:n=1000,depth=20", (2**20 - 1) * math.log(2000) + math.log(2)),
        ("boolean-functions:n=1000", 2**1000 * math.log(2)),
        ("k-cnf:n=1000,k=500", 2**1000 * math.log(2)),
        ("decision-lists:n=1000,k=500", 2**1000 * math.log(2)),
        ("decision-trees:n=1000,depth=999", 2**1000 * math.log(2)),
        ("decision-trees:n=1000,depth=500", 2**500 * math.log(2000)),
    ],
)
def test_a_large_class_is_answered_through_its_logarithm(spec, log_size):
    def size(bound):
        return solve(REGISTRY, REGISTRY.entry(bound), {"class": spec, "eps": "0.1"}).value

    assert size("finite") == pytest.approx(10 * (log_size + math.log(20)), rel=1e-12, abs=1)
    # The dimension is at most lg H, and vc needs 80 lg 130 < 562 examples for each.
    assert 0 < size("vc") <= 562 * log_size / math.log(2)
