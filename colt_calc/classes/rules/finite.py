"""A rule whose every name has finitely many values, worked out exactly as a table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import compress, product
from math import ceil, floor, prod
from typing import Any, NamedTuple

import numpy as np

from colt_calc.arithmetic.certify import sign
from colt_calc.arithmetic.tree import ZERO, Node, conjuncts, names
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.classes.rules.evaluation import SIGNS, Values, folded_number
from colt_calc.classes.rules.grammar import COMPARISONS, CONNECTIVES
from colt_calc.classes.rules.reading import Rule
from colt_calc.classes.shattering import MOST_ENTRIES, MOST_HYPOTHESES, MOST_POINTS
from colt_calc.errors import InputError, LimitError, listed

Array = Any

_MOST_WORK = 400_000  # operations on fractions
_IRRATIONAL_WORK = 20


class FiniteClass(NamedTuple):
    points: Sequence[Values]
    # Each different hypothesis, whose bit i labels point i, and the first parameters that give it.
    hypotheses: Mapping[int, Values]
    choices: int  # of the parameters


def values_of(name: str, condition: Node) -> Sequence[Node | int] | None:
    """Return values among which are all that the condition allows a name, if they are finite."""
    parts: list[Any] = [part for part in conjuncts(condition) if names(part) == [name]]
    found: list[Sequence[Node | int]] = []
    for word, *sides in parts:
        if word == "or":
            each = [values_of(name, side) for side in sides]
            if all(own is not None and _count(own) <= MOST_HYPOTHESES for own in each):
                found.append([x for own in each for x in own or ()])
        elif word == "==" and name in sides and not names(other := sides[sides[0] == name]):
            found.append([_number(other)])
    if ("==", name, ("floor", name)) in parts:
        pairs = [part[1:] for part in parts if part[0] in ("<", "<=")]
        pairs += [part[:0:-1] for part in parts if part[0] in (">", ">=")]
        lows = [ceil(_fraction(a)) for a, b in pairs if b == name and not names(a)]
        highs = [floor(_fraction(b)) for a, b in pairs if a == name and not names(b)]
        found += [range(max(lows), min(highs) + 1)] if lows and highs else []
    return min(found, key=_count, default=None)


def _count(values: Sequence[Node | int]) -> int:
    """Like `len`, which refuses a range past 2^63."""
    return max(values.stop - values.start, 0) if isinstance(values, range) else len(values)


def most_values(group: Sequence[str], condition: Node) -> int | None:
    """Bound the number of ways to give these names values, if it is finite."""
    each = [values_of(name, condition) for name in group]
    return None if None in each else prod(_count(own or ()) for own in each)


def _number(node: Node) -> Node:
    try:
        return folded_number(node)
    except ZeroDivisionError:
        raise InputError("A number in the condition has no value", "Correct it") from None


def _fraction(node: Node) -> Fraction:
    if not isinstance(value := _number(node), Fraction):
        raise InputError("The ends of a range must be plain numbers", "Write it like 0..10")
    return value


def open_names(rule: Rule) -> list[str]:
    """Return the names that the condition leaves infinitely many values."""
    condition = ("and", rule.allowed, rule.domain)
    return [n for n in (*rule.parameters, *rule.inputs) if values_of(n, condition) is None]


def tabulated(rule: Rule) -> FiniteClass | None:
    """Return None if some name has infinitely many values, or an irrational one."""
    choices = most_values(rule.parameters, rule.allowed)
    size = most_values(rule.inputs, rule.domain)
    if choices is None or size is None:
        return None
    if choices > MOST_HYPOTHESES or size > MOST_POINTS or choices * size > MOST_ENTRIES:
        raise LimitError(
            f"The ranges give {choices} choices of the parameters, on {size} points. The limit is "
            f"{MOST_HYPOTHESES} choices and {MOST_POINTS} points, with a product of {MOST_ENTRIES}",
            "Narrow the ranges. For d alone, give the inputs no range",
        )
    condition, grids = ("and", rule.allowed, rule.domain), []
    for group in (rule.parameters, rule.inputs):
        listed_values = [values_of(name, condition) or () for name in group]
        if not all(isinstance(x, int | Fraction) for own in listed_values for x in own):
            return None
        grids.append(list(product(*(sorted(set(map(Fraction, own))) for own in listed_values))))  # type: ignore[arg-type]
    rows, points = grids
    if rows and points:
        grid = _Grid(rule, rows, points)
        labels = np.broadcast_to(grid.truth(rule.tree), (len(rows), len(points)))
        has_row = (grid.truth(rule.allowed) & grid.usable_rows)[:, 0]
        has_point = (grid.truth(rule.domain) & grid.usable_points)[0]
        rows, points = list(compress(rows, has_row)), list(compress(points, has_point))
    if not (rows and points):
        empty = listed(rule.inputs if rows else rule.parameters)
        raise InputError(f"The condition leaves no value for {empty}", "Check the ranges")
    packed = np.packbits(labels[has_row][:, has_point], axis=1, bitorder="little")
    hypotheses: dict[int, Values] = {}
    for bits, row in zip(packed, rows, strict=True):
        hypotheses.setdefault(int.from_bytes(bits.tobytes(), "little"), row)
    return FiniteClass(points, hypotheses, len(rows))


class _Grid:
    """Evaluates by [choice of parameters, point], working out each distinct case only once.

    A term is an array of places in a list of exact values, in which None stands for no value.
    """

    def __init__(self, rule: Rule, rows: Sequence[Values], points: Sequence[Values]) -> None:
        self._rule, self._work = rule, 0
        self._terms: dict[Node, tuple[Array, list[Any]]] = {}
        for group, table, shape in (
            (rule.parameters, rows, (-1, 1)),
            (rule.inputs, points, (1, -1)),
        ):
            for name, column in zip(group, zip(*table, strict=True), strict=True):
                places, values = _numbered(column)
                self._terms[name] = places.reshape(shape), values
        # Parameters alone, or inputs alone, that leave a term without a value are left out.
        self.usable_rows = np.ones((len(rows), 1), bool)
        self.usable_points = np.ones((1, len(points)), bool)

    def truth(self, statement: Node) -> Array:
        assert isinstance(statement, tuple)
        word, *parts = statement
        if word not in CONNECTIVES:
            places, verdicts = self._term(statement)
            return np.array([verdict is True for verdict in verdicts])[places]
        found = np.full((1, 1), word == "and")
        for part in parts:
            found = found & self.truth(part) if word == "and" else found | self.truth(part)
        return ~found if word == "not" else found

    def _term(self, node: Node) -> tuple[Array, list[Any]]:
        if node in self._terms:
            return self._terms[node]
        places, cases = np.zeros((1, 1), np.int64), [list[Any]()]
        if not isinstance(node, tuple):
            return places, [node]
        for part in node[1:]:
            own, values = self._term(part)
            pairs = places * len(values) + own
            distinct, inverse = np.unique(pairs, return_inverse=True)
            self._spend(len(distinct))
            places = inverse.reshape(pairs.shape)
            cases = [[*cases[i // len(values)], values[i % len(values)]] for i in distinct.tolist()]
        if node[0] == "div":
            self._leave_out_zeros(node[2])
        results, values = _numbered([self._applied(node[0], case) for case in cases])
        places = results[places]
        if None in values and (used := set(names(node))) <= set(self._rule.parameters):
            self.usable_rows &= places != values.index(None)
        elif None in values and used <= set(self._rule.inputs):
            self.usable_points &= places != values.index(None)
        self._terms[node] = places, values
        return places, values

    def _leave_out_zeros(self, divisor: Node) -> None:
        places, values = self._term(divisor)
        is_zero = np.array([self._applied("==", [x, ZERO]) is True for x in values])[places]
        if set(names(divisor)) & set(self._rule.parameters):
            self.usable_rows &= ~is_zero.all(axis=1, keepdims=True)
        if set(names(divisor)) & set(self._rule.inputs):
            self.usable_points &= ~is_zero.all(axis=0, keepdims=True)

    def _applied(self, operator: str, arguments: list[Any]) -> Any:
        if None in arguments:
            return None
        with suppress(ZeroDivisionError, UndefinedError):
            is_comparison = operator in COMPARISONS
            value = folded_number(("sub" if is_comparison else operator, *arguments))
            side = (value > 0) - (value < 0) if isinstance(value, Fraction) else self._sign(value)
            return side in SIGNS[operator] if is_comparison else value
        return None

    def _sign(self, value: Node) -> int:
        self._spend(_IRRATIONAL_WORK)
        if (found := sign(value)) is None:
            raise LimitError(
                "At some point of the table, two values are too close to tell apart",
                "Write the rule without its logarithms, roots or angles",
            )
        return found

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise LimitError(
                "The rule takes too many different values to work out exactly", "Narrow the ranges"
            )


def _numbered(items: Sequence[Any]) -> tuple[Array, list[Any]]:
    """Return the place of each item in a list of the different ones, and that list."""
    seen: dict[Any, int] = {}
    return np.array([seen.setdefault(item, len(seen)) for item in items], np.int64), list(seen)
