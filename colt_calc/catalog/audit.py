"""Hold a registry to its own word: run its examples and probe the trends it declares."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import chain, pairwise
from typing import NamedTuple

from colt_calc.arithmetic.certify import approximate, holds
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import as_node, number_text
from colt_calc.arithmetic.tree import Node, names, substitute
from colt_calc.calculator.class_spec import describe
from colt_calc.calculator.conditions import is_met
from colt_calc.calculator.defaults import default_faults
from colt_calc.calculator.solve import Answer, solve
from colt_calc.calculator.values import Input, read_expression
from colt_calc.errors import ColtError, InputError
from colt_calc.registry.model import Entry, HypothesisClass, Inheritance, Registry, Trend

_FACTORS = tuple(map(Fraction, ("1/100", "1/8", "1/2", "9/10", "1", "11/10", "2", "4", "9", "40")))
_SAWTOOTH = Decimal("0.05")  # how far a trend declared as rough may go the wrong way
_SEARCH_TOLERANCE = Fraction(1, 100)  # for entries that search for their best free parameter


class Finding(NamedTuple):
    id: str
    problem: str


class Audit(NamedTuple):
    bounds: int
    classes: int
    trends: int
    findings: list[Finding]
    inheritances: list[Inheritance]


def audit(registry: Registry, *, courses_only: bool = False) -> Audit:
    """Check every entry and class, or only those that are not built in."""
    entries = [
        entry
        for id, entry in registry.entries.items()
        if id in registry.course_bounds or not courses_only
    ]
    findings = [
        Finding(entry.id, problem) for entry in entries for problem in _problems(registry, entry)
    ]
    classes = [
        kind
        for id, kind in registry.classes.items()
        if id in registry.course_classes or not courses_only
    ]
    findings += [
        Finding(kind.id, problem) for kind in classes for problem in _class_problems(registry, kind)
    ]
    trends = sum(t.direction != "none" for entry in entries for t in entry.monotone.values())
    return Audit(len(entries), len(classes), trends, findings, list(registry.inheritances))


def _problems(registry: Registry, entry: Entry) -> Iterator[str]:
    if fault := entry.fault or next(
        chain(entry.faults_if_open.values(), default_faults(entry)), None
    ):
        yield str(InputError(*fault))
        return
    try:
        answer = solve(registry, entry, entry.example.inputs, digits=15)
        agrees = _agrees(answer, read_expression(entry.example.answer, "thousands"))
    except ColtError as error:
        yield f"Its example fails: {error}"
        return
    if not agrees:
        yield (
            f"Its example expects {entry.example.answer}, but the entry gives "
            f"{number_text(answer.value)}. Correct the formula or the example."
        )
    for name, trend in entry.monotone.items():
        if trend.direction != "none" and (breach := _breach(registry, answer, name, trend)):
            yield breach


def _class_problems(registry: Registry, kind: HypothesisClass) -> Iterator[str]:
    if kind.fault:
        yield str(InputError(*kind.fault))
        return
    try:
        description = describe(registry, kind.example["spec"])
        for name, quantity in (("H", description.size), ("d", description.dimension)):
            expected = kind.example.get(name)
            if expected is None or (expected == "inf" and quantity.formula is None):
                continue
            if (
                expected == "inf"
                or quantity.formula is None
                or not holds(("==", quantity.value(), read_expression(expected, "thousands").value))
            ):
                yield f"Its example expects {name} = {expected}, which its formula does not give."
    except ColtError as error:
        yield f"Its example fails: {error}"
    for alias in kind.aliases:
        try:
            other = describe(registry, alias, leave_open=True).kind.id
        except ColtError as error:
            yield f"Its alias {alias} fails: {error}"
            continue
        # A built-in alias is meant to give way to a course's name.
        if other != kind.id and (
            kind.id in registry.course_classes or other not in registry.course_classes
        ):
            yield f"Its alias {alias} leads to {other}. Rename it."


def _agrees(answer: Answer, expected: Input) -> bool:
    slack: Node = Fraction(0)
    size = ("abs", expected.value)
    if answer.problem.free:
        slack = ("mul", size, _SEARCH_TOLERANCE)
    elif isinstance(answer.value, Decimal):
        slack = ("mul", size, Fraction(1, 10**13))
        if expected.text.lstrip("-").replace(".", "", 1).isdigit():
            slack = Fraction(1, 10 ** len(expected.text.partition(".")[2]))
    low, high = (("sub", expected.value, slack), ("add", expected.value, slack))
    return bool(
        holds(("and", ("<=", low, as_node(answer.value)), ("<=", as_node(answer.value), high)))
    )


def _breach(registry: Registry, example: Answer, name: str, trend: Trend) -> str | None:
    entry = example.entry
    points = dict(_probes(registry, example, name, trend))
    for (before, first), (after, second) in pairwise(sorted(points.items())):
        small, large = map(Decimal, (first, second) if trend.direction == "up" else (second, first))
        if small - large > abs(large) * (
            _SAWTOOTH if trend.manner == "roughly" or entry.best else 0
        ):
            return (
                f"It declares that {entry.gives} goes {trend.direction} as {name} grows, but "
                f"{name} = {number_text(before)} gives {number_text(first)} and "
                f"{name} = {number_text(after)} gives {number_text(second)}. Correct `monotone:`."
            )
    return None


def _probes(
    registry: Registry, example: Answer, name: str, trend: Trend
) -> Iterator[tuple[Fraction, int | Decimal]]:
    entry = example.entry
    if name not in example.problem.values or names(_at(example, name)):
        return
    fixed: Mapping[str, object] = entry.example.inputs
    fixed = {key: raw for key, raw in fixed.items() if key not in entry.parameters[name].spellings}
    centre = Fraction(approximate(_at(example, name), 6)) or Fraction(1, 10)
    for factor in _FACTORS:
        if trend.manner == "eventually" and factor < 1:
            continue
        x = centre * factor
        x = Fraction(round(x)) if entry.parameters[name].type == "integer" else x
        try:
            probe = solve(registry, entry, {**fixed, name: x}, digits=12)
            if probe.entry is not entry:
                continue
            within = trend.within and _at(probe, parse(trend.within))
            if not within or (not names(within) and is_met(within, {})):
                yield x, probe.value
        except ColtError:
            continue


def _at(answer: Answer, node: Node) -> Node:
    """Put the inputs and the answer itself into a formula of the entry."""
    problem = answer.problem
    return substitute(problem.substituted(node), problem.unknowns(as_node(answer.value)))
