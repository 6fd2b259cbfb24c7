"""Whole columns give exactly what `solve` gives row by row, or leave the row to it."""

import random
from decimal import Decimal

import pytest

from colt_calc.arithmetic.certify import approximate
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.inputs import parameter_named
from colt_calc.calculator.posing import pose
from colt_calc.calculator.remarks import notes_on
from colt_calc.calculator.solve import solve, unrounded
from colt_calc.errors import ColtError
from colt_calc.registry.loading import load
from colt_calc.rows.columnwise import column_solver
from colt_calc.rows.columnwise import plan as solver
from colt_calc.tables.numerals import read_numerals

REGISTRY = load()
# These search within their own formula, or over a free parameter.
NEVER = {
    *("vc-ghost", "vc-hypergeometric", "lower-exact", "doubling-exact", "agnostic-exact"),
    *("agnostic-exact-two-sided", "erm-finite", "erm-vc", "vc-moment", "vc-moment-uniform"),
    *("vc-moment-two-sided", "lower-anchored", "lower-chains", "lower-noisy", "lower-excess"),
    *(
        "lower-uniform-finite",
        "noise-vc",
        "holdout-plan",
        "holdout-interval",
        "holdout-normal",
        "holdout-interval-kl",
    ),
}
# These call a function that only Arb has.
LEFT_TO_SOLVE = {
    *("find-s", "find-s-monotone", "vc-moment-risk", "lower-uniform-chains", "pac-bayes-sampled"),
    *("scenario-discard", "noise-exact", "noise-thresholds", "holdout-paired", "holdout-anytime"),
    "noise-vc-explicit",
}
SAWTOOTH = {("lower-cantelli", "d"), ("lower-cantelli", "eps"), ("intersection-sharp", "m")}
SAWTOOTH |= {("lower-pair", "m")}
SAWTOOTH |= {("lower-excess-pair", "m"), ("lower-uniform-chains", "m"), ("conformal", "m")}
SAWTOOTH |= {("vc-moment-risk", name) for name in ("m", "d", "delta")}
SAWTOOTH |= {("noise-vc-explicit", name) for name in ("m", "eta", "eps")}
# Every answer to these is an exact tie, which only `solve` can prove.
ALWAYS_TIED = {("sauer-sum", "labelings"), ("halving", "H"), ("vc-finite", "H")}
QUESTIONS = [
    (entry.id, target)
    for entry in REGISTRY.entries.values()
    for target in [entry.gives, *(n for n, t in entry.monotone.items() if t.direction != "none")]
]
SERVED = [(id, x) for id, x in QUESTIONS if id not in NEVER and (id, x) not in SAWTOOTH]
EDGES = ["0", "1", "2", "0.5", "0.125", "0.12500000000000000001", "0.99999999999999999999", "1e-40"]
EDGES += ["5%", "3.0", "1/8", "-1", "nan", "1_0", "9" * 30, "1e-400", "1e400", "+0.1", "5.E-2"]


@pytest.fixture(autouse=True)
def _arrays_from_the_first_row(monkeypatch):
    monkeypatch.setattr(solver, "FORMULAS_WORTH_LOADING", 0)
    monkeypatch.setattr(solver, "SEARCHES_WORTH_LOADING", 0)


def compared(id, target, rows, digits=6):
    """Hold each answered row to `solve`. Return how many had an answer, and how many details."""
    entry = REGISTRY.entry(id)
    varying = {key: parameter_named(entry, key) for key in rows[0]}
    columns = {
        key: read_numerals(
            [row[key] for row in rows], whole=p.type == "integer", percent=False, delimiter=","
        )
        for key, p in varying.items()
    }
    problem = pose(REGISTRY, entry, rows[0], target)
    quick = column_solver(problem, varying, digits)
    values = quick.answers(columns, len(rows))
    details = quick.details(columns, values)
    for place, (row, value) in enumerate(zip(rows, values, strict=True)):
        if not value:
            assert not any(texts[place] for texts in details.values())
            continue
        slow = solve(REGISTRY, entry, row, target, digits=digits)
        assert value == number_text(slow.value), row
        assert slow.certified and slow.entry is entry and not slow.out_of_range, row
        assert slow.notes == notes_on(problem), row
        for name, number in {"raw": unrounded(slow), **slow.reports}.items():
            assert details[name][place] in ("", "null" if number is None else number_text(number))
    return sum(map(bool, values)), sum(map(all, zip(*details.values(), strict=True)))


def example(entry):
    texts = {n: entry.example.inputs.get(n, p.default) for n, p in entry.parameters.items()}
    texts.pop(entry.gives)
    return {name: text for name, text in texts.items() if text and text[0].isdigit()}


def near(draw, parameter, text):
    value = float(approximate(parse(text))) * draw.uniform(0.7, 1.3)
    return str(round(value) + draw.randint(0, 2)) if parameter.type == "integer" else f"{value:.4g}"


def usual_rows(entry, target, draw, count):
    """Return rows near the example. For an inversion, the entry's own answer is fed back."""
    rows = []
    for _ in range(20 * count):
        row = {n: near(draw, entry.parameters[n], text) for n, text in example(entry).items()}
        try:
            row[entry.gives] = number_text(solve(REGISTRY, entry, row).value)
        except ColtError:
            continue
        rows.append({name: text for name, text in row.items() if name != target})
        if len(rows) == count:
            break
    return rows


def near_ties(entry, target, row):
    """Move a real input to where the answer changes, and a hair to either side."""
    name = next((name for name in row if entry.parameters[name].type == "real"), None)
    if name is None:
        return []
    try:
        others = {key: text for key, text in row.items() if key != name}
        others[target] = solve(REGISTRY, entry, row, target).value
        tie = Decimal(solve(REGISTRY, entry, others, name, digits=23).value)
    except ColtError:
        return []
    gaps = ("1e-21", "-1e-21", "1e-17", "-1e-17", "2e-15", "-2e-15")
    return [row | {name: f"{tie * (1 + Decimal(gap)):f}"} for gap in gaps]


def test_which_questions_are_served():
    served = []
    for id, target in QUESTIONS:
        entry = REGISTRY.entry(id)
        row = {**entry.example.inputs, entry.gives: entry.example.answer}
        row.pop(target, None)
        if column_solver(pose(REGISTRY, entry, row, target), {}, 6):
            served.append((id, target))
    assert served == SERVED


@pytest.mark.parametrize(("id", "target"), SERVED)
def test_columns_agree_with_solve(id, target):
    entry, draw = REGISTRY.entry(id), random.Random(id + target)
    rows = usual_rows(entry, target, draw, 5)
    rows += near_ties(entry, target, rows[0])
    rows += [rows[0] | {draw.choice(list(rows[0])): edge} for edge in draw.sample(EDGES, 2)]
    answered, _ = compared(id, target, rows)
    assert answered == 0 if (id, target) in ALWAYS_TIED or id in LEFT_TO_SOLVE else answered >= 2


def wide(draw, name):
    match name:
        case "m":
            return str(round(10 ** draw.uniform(1, 5)))
        case "d" | "n" | "k" | "KL":
            return str(round(10 ** draw.uniform(0, 2.5)) - (name == "k"))
        case "confidence" | "accuracy":
            return f"{draw.uniform(0.6, 0.999):.3f}"
    return f"{10 ** draw.uniform(-2.5, -0.4):.3g}"


@pytest.mark.parametrize(
    ("id", "target", "given", "digits", "least"),
    [
        ("vc", "m", "d accuracy confidence", 6, 40),
        ("vc", "eps", "m d delta", 6, 40),
        ("vc", "eps", "m d delta", 1, 40),
        ("vc", "eps", "m d delta", 13, 38),
        ("vc", "accuracy", "m d confidence", 6, 40),
        ("vc", "d", "m eps delta", 6, 8),
        ("vc", "delta", "m d eps", 6, 3),
        ("holdout", "delta", "m eps", 6, 40),
        ("holdout", "confidence", "m eps", 6, 30),
        ("finite", "H", "m eps delta", 6, 25),
        ("holdout-exact", "eps", "m k delta", 6, 25),
        ("holdout-exact", "m", "k eps delta", 6, 40),
        ("holdout-exact", "k", "m eps delta", 6, 20),
        ("holdout-kl", "eps", "m k delta", 6, 25),
        ("pac-bayes-kl", "eps", "m risk KL", 6, 35),
        ("scenario", "m", "n eps delta", 6, 40),
        ("vc-uniform", "m", "d eps delta", 6, 38),
        ("vc-uniform", "eps", "d m delta", 6, 40),
        ("vc-rademacher", "eps", "d m delta", 6, 40),
    ],
)
def test_rows_far_and_wide(id, target, given, digits, least):
    draw = random.Random(id + target)
    rows = [{name: wide(draw, name) for name in given.split()} for _ in range(40)]
    answered, detailed = compared(id, target, rows, digits)
    assert answered >= least
    assert detailed >= 0.8 * answered


def test_every_count_of_errors():
    rows = [{"m": str(m), "k": str(k)} for m in (1, 2, 33) for k in range(m + 1)]
    rows += [{"m": "200000", "k": str(k)} for k in (0, 100_000, 199_990, 199_999, 200_000)]
    # No error in one draw gives eps = 0.95, an exact tie.
    assert compared("holdout-exact", "eps", rows)[0] == len(rows) - 1


def test_exact_ties_are_never_guessed():
    # (1/2)^m is exactly delta.
    rows = [{"k": "0", "eps": "0.5", "delta": f"{Decimal(2) ** -m:f}"} for m in range(2, 12)]
    rows += [{"k": "0", "eps": "0.5", "delta": "0.3"}]
    assert compared("holdout-exact", "m", rows)[0] == 1


@pytest.mark.parametrize("target", ["m", "eps"])
def test_odd_rows_leave_the_others_to_the_columns(target):
    given = {"d": "3", "m": "5000", "eps": "0.1", "delta": "0.05"}
    del given[target]
    usual = [given | {"d": str(d)} for d in range(1, 21)]
    odd = [given | {name: edge} for name in given for edge in EDGES]
    assert compared("vc", target, usual + odd)[0] >= len(usual)
