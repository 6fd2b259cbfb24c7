"""How every entry is marked, in every direction that the registry allows.

A key comes from solving to 14 digits, which tests/bounds holds to the oracle. Marking starts from
six, and has to settle the rest by comparing.
"""

import inspect
from decimal import Context, Decimal
from fractions import Fraction

import oracle
import pytest
from statements import STATEMENTS

from colt_calc.calculator.solve import solve
from colt_calc.homework.marking import Question
from colt_calc.homework.submission import read_submission
from colt_calc.homework.verdict import Standard, fault
from colt_calc.registry.loading import load

REGISTRY = load()
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def questions():
    """Yield each entry's example, turned round for each name that can be asked for."""
    for entry in REGISTRY.entries.values():
        example = {**entry.example.inputs, entry.gives: entry.example.answer}
        solvable = [name for name, trend in entry.monotone.items() if trend.direction != "none"]
        for target in (entry.gives, *solvable):
            values = {name: x for name, x in example.items() if name != target}
            for asked in filter(None, (target, entry.parameters[target].complement)):
                yield entry, target, asked, values


def every(keep):
    kept = [(e, asked, values) for e, name, asked, values in questions() if keep(e, name)]
    ids = [f"{entry.id}:{asked}" for entry, asked, _ in kept]
    return pytest.mark.parametrize(("entry", "asked", "values"), kept, ids=ids)


def is_whole(entry, name):
    return entry.parameters[name].type == "integer"


def is_size(entry, name):
    easier = name == entry.gives or entry.monotone[name].direction == "down"
    return is_whole(entry, name) and entry.kind == "sufficient" and easier


def is_right(question, answer):
    given = read_submission(str(answer), question.key.vocabulary)
    return fault(question.key, given, Standard()) is None


def notations(x, digits):
    mantissa, _, power = f"{x:.{digits - 1}e}".partition("e")
    power = str(int(power))
    rounded = Decimal(f"{mantissa}e{power}")
    yield f"{mantissa}e{power}"
    yield f"{mantissa}×10{power.translate(RAISED)}"
    yield rf"${mantissa} \times 10^{{{power}}}$"
    if abs(int(power)) < 30:
        yield f"{rounded:f}"
        yield f"{rounded.scaleb(2):f}%"


@every(is_whole)
def test_a_whole_answer_must_equal_the_key(entry, asked, values):
    question = Question(REGISTRY, entry, values, asked)
    key = int(entry.example.answer) if asked == entry.gives else question.answer.value
    assert is_right(question, key) and is_right(question, f"{asked} = {key:,}")
    assert not any(is_right(question, x) for x in (key - 1, key + 1, f"{key}.1", f"{key - 1}.9"))


@every(lambda entry, name: not is_whole(entry, name))
def test_a_real_answer_is_right_when_rounded_and_wrong_when_far(entry, asked, values):
    question = Question(REGISTRY, entry, values, asked)
    key = solve(REGISTRY, entry, values, asked, digits=14).value
    assert is_right(question, question.answer.value)
    for digits in (
        (4,) if entry.limit else (3, 4, 6, 8)
    ):  # a costly entry is marked by the same code
        for text in notations(key, digits):
            is_one = key != 1 == Context(prec=digits).plus(key)  # which is never a rounding
            assert is_right(question, text) != is_one or question.answer.value == 1, text
        nearest = Context(prec=digits).plus(key)
        unit = Decimal(1).scaleb((key * Decimal("1.05")).adjusted() - digits + 1)
        for text in (f"{nearest + way * 2 * unit:.{digits - 1}e}" for way in (-1, 1)):
            scale = 1 - key if asked in ("accuracy", "confidence") else key
            share = abs(Decimal(text) - key) / abs(scale) if scale else 1
            is_printed = Decimal(text) == question.answer.value
            if not is_printed and abs(1000 * share - 1) > Decimal("0.01") and Decimal(text) != 1:
                assert is_right(question, text) == (1000 * share < 1), text
    for factor in ("0", "0.7", "0.949", "1.051", "1.4", "-1"):
        for digits in (1, 2, 4):
            text = f"{key * Decimal(factor):.{digits - 1}e}"
            if abs(Decimal(text) - key) > abs(key) / 20:
                assert not is_right(question, text), text
    if asked in ("accuracy", "confidence") and key != 1:
        assert not is_right(question, 1)


def holds_independently(entry, values):
    if entry.id in STATEMENTS:
        statement = STATEMENTS[entry.id]
        exact = {name: Fraction(values[name]) for name in inspect.signature(statement).parameters}
        return statement(**{n: int(x) if x.denominator == 1 else x for n, x in exact.items()})
    raw = oracle.value(entry.id, {n: x for n, x in values.items() if n != entry.gives})
    return raw is not None and oracle.at_most(raw, oracle.real(values[entry.gives]))


@every(is_size)
def test_still_sufficient_agrees_with_substitution(entry, asked, values):
    # A free parameter is fixed at its best, so that both sides substitute into one statement.
    found = solve(REGISTRY, entry, values, asked)
    values = values | {name: found.reports[name] for name in entry.best}
    question = Question(REGISTRY, entry, values, asked)
    key = question.answer.value
    inputs = {name: read.text for name, read in question.answer.inputs.items()}
    for size in {key // 2, key * 9 // 10, key - 1, key + 1, key + 8, key * 2} - {0, key}:
        expected = holds_independently(entry, inputs | {asked: size})
        assert question.mark(size, Standard()).still_sufficient == expected, size
