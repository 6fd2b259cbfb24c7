"""An answer means what its name says: for every entry, and every spelling that --for takes."""

import json
import shlex
from decimal import Decimal
from fractions import Fraction

import pytest

from colt_calc import bound, invert
from colt_calc.calculator.posing import pose
from colt_calc.registry.loading import load

REGISTRY = load()
SPELLINGS = [
    pytest.param(entry, parameter, spelling, id=f"{entry.id}:{spelling}")
    for entry in REGISTRY.entries.values()
    for name, parameter in entry.parameters.items()
    if name == entry.gives or (name in entry.monotone and entry.monotone[name].direction != "none")
    for spelling in parameter.spellings
    # A costly entry would only repeat what the others show of a shared parameter's names.
    if spelling == name or not entry.steer or name not in REGISTRY.parameters
]


def flags(values):
    return shlex.join(word for name, text in values.items() for word in (f"--{name}", str(text)))


def question(entry, parameter):
    values = {**entry.example.inputs, entry.gives: entry.example.answer}
    return {name: text for name, text in values.items() if name != parameter.name}


def meets(entry, given, computed):
    """Tell whether the result that was given is one that the entry stands behind."""
    return computed >= given if entry.kind in ("necessary", "lower") else computed <= given


@pytest.mark.parametrize(("entry", "parameter", "spelling"), SPELLINGS)
def test_an_answer_fed_back_under_its_name_meets_the_bound(colt, entry, parameter, spelling):
    values = question(entry, parameter)
    run = colt(f"invert {entry.id} --for {spelling} {flags(values)} --format json")
    found = json.loads(run.out, parse_float=Decimal)
    assert found["for"] == (spelling if spelling == parameter.complement else parameter.name)
    values[spelling] = found["value"]
    if parameter.name == entry.gives:
        # Solve for something else, which reads the answer as an input.
        other = next(name for name, trend in entry.monotone.items() if trend.direction != "none")
        values.pop(other, None)
        read = json.loads(
            colt(f"invert {entry.id} --for {other} {flags(values)} --format json").out,
            parse_float=Decimal,
        )["inputs"][entry.gives]
        assert Fraction(read) == Fraction(str(bound(entry.id, **entry.example.inputs).value))
        return
    given = Decimal(values.pop(entry.gives))
    if entry.teeth and entry.kind == "sufficient":  # a larger size may fail, but not this one
        assert pose(REGISTRY, entry, values).holds_at(Fraction(given))
        return
    computed = Decimal(colt(f"bound {entry.id} {flags(values)} --digits 12").out)
    if entry.kind == "necessary" and parameter.type == "integer":
        assert computed <= given  # the last value that is not ruled out
    else:
        assert meets(entry, given, computed)


@pytest.mark.parametrize(
    ("entry", "parameter", "spelling"),
    [case for case in SPELLINGS if case.values[2] == case.values[1].complement],
)
def test_a_complement_is_one_minus_the_safe_value_everywhere(colt, entry, parameter, spelling):
    values = question(entry, parameter)
    plain = colt(f"invert {entry.id} --for {parameter.name} {flags(values)}").out
    if Decimal(plain) < Decimal("1e-800"):  # too long in full, so it is rounded once more
        plain = "1e-900"
    wanted = 1 - Fraction(plain.strip())
    assert Fraction(str(invert(entry.id, spelling, **values).value)) == wanted
    over, start = next((name, text) for name, text in values.items() if name != "growth")
    rest = flags({name: text for name, text in values.items() if name != over})
    sweep = f"sweep {entry.id} --over {over} --from {start} --to {start} --points 1 {rest}"
    assert Fraction(colt(f"{sweep} --for {spelling} --format value").out.strip()) == wanted
    table = f"{over},for\n" + f"{start},{spelling}\n" * 5
    rows = colt(f"batch --bound {entry.id} {rest} --format value", table).out.split()
    assert list(map(Fraction, rows)) == [wanted] * 5


def test_a_confidence_next_to_one_stays_below_it_and_can_be_typed(colt):
    run = colt("invert finite --for confidence --H 2 --m 10^7 --eps 0.1")
    assert Decimal("0." + "9" * 100) < Decimal(run.out) < 1
    assert int(colt(f"bound finite --H 2 --eps 0.1 --confidence {run.out}").out) <= 10**7


def test_a_closed_form_is_for_the_name_asked(colt):
    run = colt("invert finite --for confidence --symbolic --format value")
    assert run.out.startswith("confidence <= 1 - ")
