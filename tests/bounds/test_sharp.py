"""The sharp bounds, against tests/statements.py and their published values."""

import random
from decimal import Context, Decimal
from fractions import Fraction
from math import ceil

import pytest
from statements import STATEMENTS, failure_chance

from colt_calc.calculator.inputs import needed
from colt_calc.calculator.solve import solve
from colt_calc.errors import NoAnswerError
from colt_calc.registry.loading import load

REGISTRY = load()
GRID = Context(prec=6)
QUESTIONS = [
    (id, name)
    for id in STATEMENTS
    for name in REGISTRY.entry(id).parameters
    if name == REGISTRY.entry(id).gives
    or (
        name in REGISTRY.entry(id).monotone
        and REGISTRY.entry(id).monotone[name].direction != "none"
    )
]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("vc-implicit --d 3 --eps 0.1", "729"),
        ("vc-shawe-taylor --d 3 --eps 0.1", "414"),
        ("lower-exact --d 3 --eps 0.1", "29"),
        ("lower-exact --d 10 --eps 0.1", "48"),
        ("lower-exact --d 100 --eps 0.1", "253"),
        ("compression --k 3 --eps 0.1", "159"),
        ("scenario --n 4 --eps 0.1", "76"),
        ("scenario-explicit --n 2 --eps 0.1", "80"),
        ("holdout-exact --m 100 --k 5", "0.102254"),
        ("vc-hypergeometric --m 1000 --d 10 --k 50", "0.1905"),
        ("pac-bayes-kl --risk 0.05 --KL 50 --m 10000", "0.0770721"),
        ("pac-bayes-mcallester --risk 0.05 --KL 50 --m 10000", "0.103988"),
        ("vc-moment-risk --m 1000 --d 10 --k 50 --n 129", "0.159984"),
        ("holdout-best --m 1000 --k 50 --H 20", "0.072484"),
        ("holdout-lower --m 100 --k 20", "0.136661"),
        ("mean-kl --risk 0.1234 --m 1000", "0.150344"),
        ("empirical-bernstein --risk 0.2 --variance 0.01 --m 1000", "0.217206"),
        (
            "pac-bayes-sampled --risk 0.02 --draws 1000 --zeta 0.01 --KL 5 --m 30000 --delta 0.025",
            "0.0441829",
        ),
        ("noise-sharp --H 1000 --eta 0.2 --eps 0.1", "496"),
        ("doubling-exact --eps 0.1", "422"),
        ("intersection-sharp --n 2 --s 2 --eps 0.1", "11078"),
        ("holdout-mcnemar --fixed 16 --broken 6", "0.0262394"),
        ("holdout-mcnemar --fixed 0 --broken 0", "1"),
        ("holdout-paired --m 1000 --fixed 20 --broken 5", "-0.00336332"),
        ("holdout-paired --m 1319 --fixed 30 --broken 30", "0.0144334"),
        ("holdout-anytime --m 1000 --k 50", "0.0732349"),
        ("holdout-anytime --m 100 --k 0", "0.0439787"),
        *(
            (f"{id} --d {d} --eps {eps}", str(size))
            for id, sizes in {
                "vc-moment-uniform-explicit": (37457, 60463373, 372619270),
                "erm-vc-explicit": (43605, 62782935, 373208500),
                "noise-vc-explicit --eta 0.1": (15007, 2169319, 147988026),
            }.items()
            for d, eps, size in zip((100, 1000, 10**6), (0.1, 0.01, 0.1), sizes, strict=True)
        ),
        # Exact ties: (1/2)^5 = 1/32, and a rare point is missed and misguessed half as often.
        ("scenario --n 1 --eps 1/2 --delta 1/32", "5"),
        ("holdout-exact --m 5 --k 0 --delta 1/32", "0.5"),
        ("holdout-kl --m 5 --k 0 --delta 1/32", "0.5"),
        ("lower-exact --d 2 --eps 1/2 --delta 1/64", "5"),
    ],
)
def test_reference_values(colt, question, expected):
    data = colt(f"bound {question} --format json").json
    assert (str(data["value"]), data["certified"]) == (expected, True)


# From the derivations' own computations, at eps = 0.1 unless it is given.
SIZES = {
    "vc-moment": {"--d 3": 165, "--d 10": 490, "--d 100": 4708, "--d 3 --eps 0.01": 2464},
    "vc-one-inclusion": {"--d 10": 956, "--d 100": 4482, "--d 1000": 29700},
    "vc-one": {"": 29},
    "find-s": {"--n 6": 75, "--n 10": 99, "--n 20": 162},
    "find-s-monotone": {"--n 10": 81},
    "finite-random": {"--H 973": 88},
    "scenario": {"--n 3": 61, "--n 6": 103, "--n 11": 167},
    "lower-chains": {
        **{f"--k {k}": m for k, m in {2: 34, 3: 45, 4: 56, 6: 77, 10: 116, 100: 908}.items()},
        "--k 3 --delta 0.3": 21,
    },
    "lower-thresholds": {"": 28},
    "lower-anchored": {"--r 10": 51},
    "lower-noisy": {
        **{f"--eta 0.1 --r {r}": m for r, m in {1: 37, 3: 59, 10: 86, 100: 382}.items()},
        "--eta 0 --r 10": 51,
    },
    # The last is a tie: one example misleads with probability 0.45.
    "lower-excess": {"--r 1": 269, "--r 100": 532, "--r 1 --delta 0.45": 1},
    "lower-excess-pair": {"": 269},
    "lower-pair": {"--d 1 --eta 0": 1, "--d 1 --eta 0.1": 3, "--d 1 --eta 0.2": 7},
    "lower-uniform-chains": {"--k 1": 189, "--k 3": 324, "--k 10": 719},
    "lower-uniform-finite": {"--H 973": 385},
    "agnostic-exact": {"--H 973": 387},
    "agnostic-exact-two-sided": {"--H 973": 419},
    "vc-moment-uniform": {"--d 1": 472, "--d 3": 1149, "--d 10": 3580},
    "vc-moment-two-sided": {"--d 3": 1189},
    "erm-finite": {"--H 973": 913},
    "erm-vc": {"--d 3": 2028},
    "noise-exact": {"--H 973 --eta 0.1": 189, "--H 973 --eta 0.3": 902},
    "noise-thresholds": {"--eta 0.1": 65},
    "noise-vc": {"--eta 0.1 --d 1": 175, "--eta 0.1 --d 3": 443, "--eta 0.1 --d 10": 1443},
    "holdout-plan": {
        "--expected-error 0.03 --eps 0.05": 694,
        "--expected-error 0.03 --eps 0.05 --power 0.95": 1103,
    },
    "conformal": {"--alpha 0.1 --eps 0.05": 110, "--alpha 0.1 --eps 0.01": 2520},
    "scenario-discard": {"--n 5 --k 10": 339},
}


@pytest.mark.parametrize(
    ("id", "flags", "size"), [(id, *case) for id, cases in SIZES.items() for case in cases.items()]
)
def test_reference_sizes(colt, id, flags, size):
    data = colt(f"bound {id} {flags} {'--eps 0.1' * ('--eps' not in flags)} --format json").json
    assert (data["bound"], data["value"], data["certified"]) == (id, size, True)


def test_a_free_parameter_comes_within_a_hundredth_of_the_reference(colt):
    assert int(colt("bound erm-vc --d 10 --eps 0.1").out) == pytest.approx(4983, rel=0.01)
    found = float(colt("invert vc-moment --d 10 --m 1000").out)
    assert found == pytest.approx(0.056417, rel=0.01)


def test_both_ends_of_an_interval_are_rounded_outwards(colt):
    for digits, ends in ((6, (0.126655, 0.291843)), (2, (0.12, 0.3))):
        data = colt(f"bound holdout-interval --m 100 --k 20 --digits {digits} --format json").json
        assert (data["reports"]["low"], data["value"]) == ends
    assert colt("bound holdout-interval --m 9 --k 0 --format json").json["reports"] == {"low": 0}


def test_an_approximation_is_never_guaranteed(colt):
    data = colt("bound holdout-normal --m 100 --risk 0.17 --format json").json
    assert (data["value"], data["guaranteed"]) == (0.0736227, False)
    assert "approximation" in data["warnings"][0]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("id", [id for id, entry in REGISTRY.entries.items() if entry.teeth])
def test_the_answer_is_just_above_the_last_tooth(id, seed):
    entry = REGISTRY.entry(id)
    inputs = drawn(entry, random.Random(seed)) | {"eps": Fraction(20 + seed, 100)}
    m = solve(REGISTRY, entry, inputs).value
    assert not STATEMENTS[id](m - 1, **inputs)
    assert all(STATEMENTS[id](later, **inputs) for later in range(m, m + 150))


@pytest.mark.parametrize(("d", "best"), [(3, 249), (10, 760), (100, 7394)])
def test_the_ghost_size_is_within_a_hundredth_of_the_best(colt, d, best):
    assert best <= int(colt(f"bound vc-ghost --d {d} --eps 0.1").out) <= 1.01 * best


def drawn(entry, rng):
    choices = {
        "eps": Fraction(rng.randint(8, 40), 100),
        "delta": Fraction(rng.randint(1, 99), 10 ** rng.randint(3, 5)),
        "m": rng.randint(200, 600),
        "H": rng.randint(2, 10**6),
        "eta": Fraction(rng.randint(0, 40), 100),
        "risk": Fraction(rng.randint(0, 30), 100),
        "KL": Fraction(rng.randint(0, 300), 10),
        "expected_error": Fraction(rng.randint(0, 5), 100),
        "alpha": Fraction(rng.randint(3, 30), 100),
        "variance": Fraction(rng.randint(1, 20), 100),
        "zeta": Fraction(rng.randint(1, 99), 1000),
        "draws": rng.randint(100, 5000),
    }
    if entry.id == "holdout-normal":
        choices["risk"] += Fraction(1, 100)
    choices["power"] = Fraction(rng.randint(50, 99), 100)
    names = [
        name for name in needed(entry) if not entry.parameters[name].default or name in choices
    ]
    return {name: choices.get(name, rng.randint(2, 9)) for name in names}


def exact(value):
    return value if isinstance(value, int) else Fraction(value)


@pytest.mark.parametrize(("id", "name"), QUESTIONS)
def test_an_answer_meets_the_statement_and_one_step_further_does_not(id, name):
    entry, rng, answered = REGISTRY.entry(id), random.Random(id + name), 0
    harder = 1 if name in entry.monotone and entry.monotone[name].direction == "up" else -1
    harder *= -1 if entry.kind == "lower" else 1
    for _ in range(8):
        if answered == (1 if entry.steer else 2):
            break
        inputs = drawn(entry, rng)
        inputs[entry.gives] = exact(solve(REGISTRY, entry, inputs).value)
        if inputs[entry.gives] == 0 or inputs.get("eps", 0) >= 1:
            continue
        witness = inputs.pop(name)
        try:
            answer = solve(REGISTRY, entry, inputs, name)
        except NoAnswerError:
            # A lower bound may rule out every value of a parameter, or none.
            assert entry.kind == "necessary"
            continue
        found = answer.value
        if entry.kind == "necessary" and isinstance(found, Decimal):
            # What is printed is the last value that is ruled out.
            found = GRID.next_plus(found) if harder < 0 else GRID.next_minus(found)
        further = found + harder
        if isinstance(found, Decimal):
            further = GRID.next_plus(found) if harder > 0 else GRID.next_minus(found)
        at = inputs | (
            {n: exact(answer.reports[n]) for n in entry.best if entry.kind != "necessary"}
        )
        assert answer.certified and STATEMENTS[id](**at, **{name: exact(found)}), inputs
        if further > 0:
            assert not STATEMENTS[id](**at, **{name: exact(further)}), inputs
        is_steady = (
            name == entry.gives == "delta"
            or (entry.monotone.get(name) or entry.monotone["delta"]).manner == "always"
        )
        if is_steady and not entry.best:
            assert harder * (exact(found) - witness) >= -abs(witness) / 10**5
        answered += 1
    assert answered


@pytest.mark.parametrize("eps", ["0.1", "0.37", "0.8"])
def test_the_smallest_test_is_the_first_that_works(eps):
    answer = solve(REGISTRY, REGISTRY.entry("doubling-exact"), {"eps": eps})
    works = [m for m in range(1, 500) if STATEMENTS["doubling-exact"](m, Fraction(eps), 0.05)]
    assert answer.value == works[0] and works[0] + len(works) < 500  # and some later sizes fail
    assert "first" in answer.notes[0] and (eps != "0.1" or answer.reports == {"threshold": 30})


@pytest.mark.parametrize(
    ("id", "inputs", "reach"),
    [
        # The count of halfspaces jumps at e^9 = 8103.1, just after the inequality first holds.
        ("intersection-sharp", {"n": 2, "s": 2, "eps": Fraction(122, 1000)}, 2000),
        ("intersection-sharp", {"n": 1, "s": 7, "eps": Fraction(1, 2)}, 2000),
        ("vc-hypergeometric", {"d": 3, "k": 0, "eps": Fraction(1, 10)}, 60),
        ("vc-hypergeometric", {"d": 5, "k": 4, "eps": Fraction(7, 100)}, 60),
    ],
)
def test_a_sawtooth_keeps_holding_from_the_answer_on(id, inputs, reach):
    inputs = inputs | {"delta": Fraction(1, 20)}
    m = solve(REGISTRY, REGISTRY.entry(id), inputs, "m").value
    assert not STATEMENTS[id](m - 1, **inputs)
    assert all(STATEMENTS[id](later, **inputs) for later in range(m, m + reach))


@pytest.mark.parametrize(("d", "eps"), [(2, "0.3"), (7, "0.1"), (40, "0.05"), (150, "0.25")])
def test_cantellis_lower_bound_never_passes_the_exact_one(d, eps):
    weak, sharp = (
        solve(REGISTRY, REGISTRY.entry(id), {"d": d, "eps": eps})
        for id in ("lower-cantelli", "lower-exact")
    )
    assert 0 < weak.value <= sharp.value
    assert failure_chance(sharp.value - 1, d, Fraction(eps), sharp.reports["j"]) > 0.04


def test_no_ghost_size_does_better_by_more_than_a_hundredth():
    inputs = {"d": 5, "eps": Fraction(7, 100), "delta": Fraction(1, 100)}
    m = solve(REGISTRY, REGISTRY.entry("vc-ghost"), inputs).value
    sizes = (ceil(j / inputs["eps"]) for j in range(1, 900, 7))
    assert not any(STATEMENTS["vc-ghost"](int(m * 0.99), n=n, **inputs) for n in sizes)


def test_a_sample_too_small_for_the_class_gets_no_guarantee():
    vacuous = solve(REGISTRY, REGISTRY.entry("vc-hypergeometric"), {"d": 100, "m": 18, "k": 0})
    assert vacuous.value == 1 and not vacuous.guaranteed
    with pytest.raises(NoAnswerError):
        solve(REGISTRY, REGISTRY.entry("vc-ghost"), {"d": 100, "m": 18}, "eps")


@pytest.mark.parametrize(
    ("line", "answered_by"),
    [
        ("bound holdout-exact --m 10^12 --k 10^11", "holdout-kl"),
        ("invert scenario --m 10^12 --eps 0.1", "scenario-explicit"),
        ("bound vc-ghost --d 3 --eps 1e-100", "vc"),
        ("bound vc-moment --d 10^7 --eps 0.1", "vc"),
        ("bound erm-vc --d 3 --eps 1e-5", "erm-vc-explicit"),
        ("bound noise-exact --H 973 --eps 0.1 --eta 0.499", "noise-sharp"),
        ("bound vc-moment --d 10^6 --eps 1e-5", "vc-moment"),
        ("bound vc-implicit --d 3 --eps 1e-100", "vc-implicit"),
        ("bound holdout-exact --m 10^12 --k 10^5", "holdout-exact"),
        ("bound vc-hypergeometric --d 10^6 --m 10^12 --k 0", "vc-hypergeometric"),
    ],
)
def test_large_questions(colt, line, answered_by):
    data = colt(f"{line} --format json").json
    assert (data["bound"], data["certified"]) == (answered_by, True)
    assert bool(data["warnings"]) == (answered_by != line.split()[1])
