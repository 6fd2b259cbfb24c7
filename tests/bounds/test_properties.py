"""What must hold of every entry, on seeded inputs drawn from its declared domains."""

import random
import re
from collections.abc import Iterator
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise

import oracle
import pytest
from oracle import at_most, mp, real
from statements import STATEMENTS

from colt_calc.arithmetic.certify import LARGEST_EXPONENT, holds
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import names, substitute
from colt_calc.calculator.inputs import needed
from colt_calc.calculator.solve import solve
from colt_calc.errors import LimitError, NoAnswerError
from colt_calc.registry.loading import load
from colt_calc.registry.model import Entry, Parameter

Number = int | Decimal
Inputs = dict[str, Number]

REGISTRY = load()
# test_sharp.py covers the others, on inputs small enough for exact counts.
ENTRIES = {id: entry for id, entry in REGISTRY.entries.items() if id not in STATEMENTS}
GRID = Context(prec=6, Emin=-(10**17), Emax=10**17)
# Past this the oracle's precision no longer tells one integer from the next with room to spare.
LARGEST = 10**60
TINIEST = Decimal(f"1e-{LARGEST_EXPONENT}")  # the least positive answer
MOST_DRAWS = 2000

every_entry = pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)


def every_trend(*directions: str):
    return pytest.mark.parametrize(
        ("entry", "name"),
        [
            pytest.param(entry, name, id=f"{entry.id}:{name}")
            for entry in ENTRIES.values()
            for name, trend in entry.monotone.items()
            if trend.direction in directions
        ],
    )


def numeric_inputs(entry: Entry) -> list[str]:
    return [name for name in needed(entry) if entry.parameters[name].type in ("integer", "real")]


def is_only_a_condition(entry: Entry, name: str) -> bool:
    return name not in names(entry.expand(entry.statement)) and "growth" not in entry.parameters


def ends(parameter: Parameter) -> tuple[Decimal, Decimal]:
    low, high = parameter.domain[1:-1].split(",")
    return Decimal(low), Decimal(high)


def in_domain(parameter: Parameter, x: Number) -> bool:
    low, high = ends(parameter)
    above = x >= low if parameter.domain[0] == "[" else x > low
    return above and (x <= high if parameter.domain[-1] == "]" else x < high)


def draw(rng: random.Random, parameter: Parameter) -> Number:
    """Draw over many scales, favouring the ends of the domain and round numbers, which tie."""
    low, high = ends(parameter)
    while True:
        if rng.random() < 0.1:
            x = rng.choice([low, high])
        elif parameter.name == "delta" and rng.random() < 0.25:
            # Only so small a delta lets its term win the maximum in the larger bounds.
            x = Decimal(f"1e-{int(10 ** rng.uniform(1, 9))}")
        elif high.is_finite():
            near = 10 ** -rng.uniform(0, 5)
            share = rng.choice([rng.random(), rng.random() / 2, near, 1 - near])
            x = low + (high - low) * Context(prec=rng.choice([1, 3, 5])).create_decimal(share)
        elif rng.random() < 0.25:
            x = Decimal(2 ** rng.randrange(11))
        else:
            scale = 10 ** rng.uniform(-1, rng.choice([1, 2, 6]))
            x = low + Context(prec=4).create_decimal(scale)
        if x.is_finite():
            x = int(x) if parameter.type == "integer" else GRID.plus(x)
            if in_domain(parameter, x):
                return x


def draws(entry: Entry, rng: random.Random) -> Iterator[Inputs]:
    for _ in range(MOST_DRAWS):
        yield {name: draw(rng, entry.parameters[name]) for name in numeric_inputs(entry)}


@cache
def _oracle_value(id: str, inputs: tuple):
    return oracle.value(id, dict(inputs))


def oracle_value(id: str, inputs: Inputs):
    """The oracle is slow."""
    return _oracle_value(id, tuple(inputs.items()))


def cases(
    entry: Entry, rng: random.Random, count: int, below: int = LARGEST, above: float = -mp.inf
) -> list[tuple[Inputs, object]]:
    """Return inputs that meet the theorem's conditions, each with the oracle's value."""
    valued = ((inputs, oracle_value(entry.id, inputs)) for inputs in draws(entry, rng))
    usable = ((inputs, raw) for inputs, raw in valued if raw is not None and above < raw < below)
    found = list(islice(usable, count))
    assert len(found) == count, "too few draws meet the conditions"
    return found


def rounded(entry: Entry, raw):
    """Return the whole number that an entry with a whole answer should give, or else raw."""
    if entry.parameters[entry.gives].type != "integer":
        return raw
    return int(mp.floor(raw) if entry.kind == "upper" else mp.ceil(raw))


def is_claimed(entry: Entry, name: str, inputs: Inputs) -> bool:
    """Tell whether the inputs are in the range for which the trend is declared."""
    within = entry.monotone[name].within
    if within is None:
        return True
    values = {key: Fraction(x) for key, x in inputs.items()}
    return bool(holds(substitute(entry.expand(parse(within)), values)))


def step(x: Number, sign: int) -> Number:
    if isinstance(x, int):
        return x + sign
    return GRID.next_plus(x) if sign > 0 else GRID.next_minus(x)


def test_every_entry_has_an_oracle_and_every_oracle_an_entry():
    assert set(oracle.ORACLES) == set(ENTRIES)


@every_entry
def test_every_input_declares_a_trend(entry):
    assert set(numeric_inputs(entry)) <= set(entry.monotone)


def check_answer(entry: Entry, inputs: Inputs, raw) -> None:
    answer = solve(REGISTRY, entry, inputs)
    assert answer.certified, inputs
    if entry.parameters[entry.gives].type == "integer" or raw == 0:
        assert answer.value == rounded(entry, raw), inputs
    else:
        outward = -1 if entry.kind == "necessary" else 1
        low, high = sorted([answer.value, step(answer.value, -outward)])
        assert at_most(real(low), raw), inputs
        assert at_most(raw, real(high)), inputs


@every_entry
def test_answers_agree_with_the_oracle(entry):
    for inputs, raw in cases(entry, random.Random(entry.id), 50):
        check_answer(entry, inputs, raw)


@pytest.mark.parametrize("growth", oracle.GROWTHS)
@pytest.mark.parametrize("name", [e.id for e in ENTRIES.values() if "growth" in e.parameters])
def test_a_users_growth_function_agrees_with_the_oracle(name, growth):
    entry = REGISTRY.entry(name)
    for index, inputs in enumerate(islice(draws(entry, random.Random(name + growth)), 12)):
        if "d" not in growth and index % 2:
            del inputs["d"]
        inputs["growth"] = growth
        raw = oracle_value(name, inputs)
        if raw is not None:
            check_answer(entry, inputs, raw)
        # Here m+1 may be too small for d at the crossing, and colt goes on to where it is not.
        elif growth != "m+1" or name != "vc-uniform":
            with pytest.raises(NoAnswerError):
                solve(REGISTRY, entry, inputs)


def test_a_growth_function_too_small_for_the_dimension_is_refused():
    # At 20 points this function is 1e-27, which would promise a delta as small.
    inputs = {"growth": "(e*m/d)^d", "d": 100, "m": 10, "eps": "0.1"}
    with pytest.raises(NoAnswerError, match="growth"):
        solve(REGISTRY, REGISTRY.entry("vc-uniform"), inputs, "delta")


@every_entry
def test_there_is_no_answer_outside_the_conditions(entry):
    sample = islice(draws(entry, random.Random(entry.id)), 200)
    outside = [inputs for inputs in sample if oracle_value(entry.id, inputs) is None]
    assert bool(outside) == bool(entry.conditions)
    for inputs in outside[:4]:
        with pytest.raises(NoAnswerError):
            solve(REGISTRY, entry, inputs)


def check_inversion(entry: Entry, name: str, inputs: Inputs, goal: Number, found: Number) -> None:
    parameter = entry.parameters[name]
    harder = 1 if entry.monotone[name].direction == "up" else -1

    def raw_at(x: Number):
        at = inputs | {name: x}
        allowed = in_domain(parameter, x) or (parameter.vacuous and x >= 1)
        return oracle_value(entry.id, at) if allowed and is_claimed(entry, name, at) else None

    def meets(x: Number) -> bool:
        raw = raw_at(x)
        return raw is not None and at_most(rounded(entry, raw), real(goal))

    context = f"{inputs}, {entry.gives} = {goal}: {name} = {Decimal(found)}"
    assert raw_at(found) is not None, context
    assert isinstance(found, int) if parameter.type == "integer" else found == GRID.plus(found)
    if entry.kind == "necessary" and parameter.type == "real":
        # Rounded outward: the first value ruled out, unless the crossing is exactly on the grid.
        assert at_most(real(goal), raw_at(found)), context
        assert meets(step(found, -harder)) or raw_at(step(found, -harder)) is None, context
    elif isinstance(found, int) and found > LARGEST:
        assert meets(found - harder * (found // LARGEST)), context
        assert not meets(found + harder * (found // LARGEST)), context
    else:
        assert meets(found), context
        assert found == TINIEST or not meets(step(found, harder)), context


@every_trend("up", "down")
def test_an_inverted_answer_meets_the_bound_and_one_step_further_does_not(entry, name):
    rng, answered = random.Random(f"{entry.id} {name}"), 0
    given = entry.parameters[entry.gives]
    above = 0 if entry.kind == "necessary" else -mp.inf  # a size of 0 rules nothing out
    for inputs, raw in cases(entry, rng, 8, 1 if given.vacuous else LARGEST, above):
        needs = rounded(entry, raw)
        goal = Decimal(mp.nstr(needs * mp.mpf(rng.uniform(0.8, 1.5)), 20))
        if given.type == "integer":
            goal = rng.choice([needs, int(goal)])
        if not in_domain(given, goal):
            continue
        others = {key: x for key, x in inputs.items() if key != name}
        try:
            answer = solve(REGISTRY, entry, others | {entry.gives: goal}, name)
        except (NoAnswerError, LimitError) as refusal:
            if isinstance(refusal, LimitError) or re.match(
                r"Every|.* rules out no delta with", str(refusal)
            ):
                # Fair only if the goal is still met far out, near the limit on an answer's size.
                far = 10**99_000 if entry.monotone[name].direction == "up" else TINIEST
                assert rounded(entry, oracle_value(entry.id, others | {name: far})) <= real(goal)
            else:
                is_witness = real(goal) >= needs and is_claimed(entry, name, inputs)
                assert not is_witness, f"{inputs} meets {entry.gives} = {goal}"
            continue
        check_inversion(entry, name, others, goal, answer.value)
        answered += 1
    assert answered >= 3


def moves(entry: Entry, name: str, lines: int) -> Iterator[list[int]]:
    """Yield the signs of the oracle's changes along lines on which only `name` grows."""
    rng, parameter = random.Random(f"{entry.id} {name}"), entry.parameters[name]
    for inputs, _ in cases(entry, rng, lines):
        points = {inputs[name], *(draw(rng, parameter) for _ in range(10))}
        # A neighbour on the grid shows the slope there, which distant points can miss.
        points |= {step(x, 1) for x in points if x}
        line = [inputs | {name: x} for x in sorted(points) if in_domain(parameter, x)]
        values = [oracle_value(entry.id, at) for at in line if is_claimed(entry, name, at)]
        pairs = pairwise(raw for raw in values if raw is not None)
        yield [at_most(before, after) - at_most(after, before) for before, after in pairs]


@every_trend("up", "down")
def test_a_declared_trend_holds(entry, name):
    trend = entry.monotone[name]
    along = 1 if trend.direction == "up" else -1
    signs = [sign for line in moves(entry, name, 10) for sign in line]
    assert signs.count(along) >= 3
    if trend.manner == "always":
        assert -along not in signs
    else:
        assert signs.count(along) > signs.count(-along)


@every_trend("none")
def test_a_parameter_without_a_trend_moves_the_answer_both_ways_or_not_at_all(entry, name):
    lines = [set(line) for line in moves(entry, name, 40)]
    if is_only_a_condition(entry, name):
        assert set().union(*lines) == {0}
    else:
        assert any({1, -1} <= line for line in lines)


@every_trend("none")
def test_a_parameter_without_a_trend_is_refused_with_the_reason(entry, name):
    others = {key: x for key, x in entry.example.inputs.items() if key != name}
    with pytest.raises(NoAnswerError) as refusal:
        solve(REGISTRY, entry, others | {entry.gives: entry.example.answer}, name)
    assert entry.monotone[name].reason in str(refusal.value)
