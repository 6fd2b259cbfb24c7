"""A rule's truth: quickly in floats to guide the search, and with certainty to check a witness."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from colt_calc.arithmetic.balls import enclose
from colt_calc.arithmetic.tree import Node, substitute
from colt_calc.classes.rules.grammar import COMPARISONS
from colt_calc.classes.rules.reading import Rule
from colt_calc.errors import InputError

Values = tuple[Fraction, ...]

SIGNS = {"<=": (-1, 0), "<": (-1,), ">=": (0, 1), ">": (1,), "==": (0,), "!=": (-1, 1)}
_FLOATS: dict[str, Callable[..., Any]] = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "neg": np.negative, "abs": np.abs,
    "sign": np.sign, "sqrt": np.sqrt, "exp": np.exp, "sin": np.sin, "cos": np.cos, "tan": np.tan,
    "floor": np.floor, "ceil": np.ceil, "pi": lambda: np.pi, "not": np.logical_not,
    "div": np.divide, "pow": lambda a, b: a**b, "ln": np.log, "lg": np.log2, "log10": np.log10,
    "<=": np.less_equal, "<": np.less, ">=": np.greater_equal, ">": np.greater, "==": np.equal,
    "!=": np.not_equal,
    "max": lambda *parts: reduce(np.maximum, parts),
    "min": lambda *parts: reduce(np.minimum, parts),
    "and": lambda *parts: reduce(np.logical_and, parts, np.True_),
    "or": lambda *parts: reduce(np.logical_or, parts),
}  # fmt: skip
_PARTIAL = ("div", "pow", "sqrt", "exp", "ln", "lg", "log10")
_RATIONAL: dict[str, Callable[..., Any]] = {
    "add": lambda a, b: a + b, "sub": lambda a, b: a - b, "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b, "neg": lambda a: -a, "abs": abs, "max": max, "min": min,
    "sign": lambda a: (a > 0) - (a < 0), "floor": lambda a: a // 1, "ceil": lambda a: -(-a // 1),
}  # fmt: skip
_MOST_BITS = 4096


class Witness(NamedTuple):
    """Points, and parameters for each labeling. Bit j of a labeling is point j's label."""

    points: tuple[Values, ...]
    parameters: tuple[Values, ...]


def roughly(statement: Node, values: Mapping[str, Any]) -> tuple[Any, Any]:
    """Return where the statement seems true, and where it seems to have a value."""
    defined = np.True_

    def walk(node: Node) -> Any:
        nonlocal defined
        if not isinstance(node, tuple):
            return values[node] if isinstance(node, str) else np.float64(node)
        value = _FLOATS[node[0]](*map(walk, node[1:]))
        if node[0] in _PARTIAL:
            defined = defined & np.isfinite(value)
        return value

    with np.errstate(all="ignore"):
        return walk(statement), defined


def certainly(statement: Node, values: Mapping[str, Fraction]) -> bool | None:
    """Return the truth, or None if any part has no value or is too close to call."""
    assert isinstance(statement, tuple)
    operator, *parts = statement
    if operator in COMPARISONS:
        sign = sign_of(substitute(("sub", *parts), values))
        return None if sign is None else sign in SIGNS[operator]
    truths = [certainly(part, values) for part in parts]
    if None in truths:
        return None
    return all(truths) if operator == "and" else any(truths) if operator == "or" else not truths[0]


def sign_of(node: Node) -> int | None:
    try:
        folded = folded_number(node)
        value = folded if isinstance(folded, Fraction) else enclose(folded, 256)
    except (InputError, ZeroDivisionError):
        return None
    if value is None:
        return None
    return 1 if value > 0 else -1 if value < 0 else 0 if value == 0 else None


def folded_number(node: Node) -> Node:
    """Work out every rational part exactly."""
    if not isinstance(node, tuple):
        return node
    operator = node[0]
    parts: list[Any] = [folded_number(part) for part in node[1:]]
    if all(isinstance(part, Fraction) for part in parts):
        if operator in _RATIONAL:
            return Fraction(_RATIONAL[operator](*parts))
        if operator == "pow" and parts[1].denominator == 1:
            bits = max(map(int.bit_length, parts[0].as_integer_ratio()))
            if bits * abs(parts[1]) <= _MOST_BITS:
                return Fraction(parts[0] ** parts[1])
    if operator == "ln" and sign_of(parts[0]) != 1:
        raise ZeroDivisionError  # a formula's 0*ln(0) is 0, but a rule's has no value
    return (operator, *parts)


def gives(rule: Rule, points: Sequence[Values], parameters: Values, labeling: int) -> bool:
    """Check one labeling against the rule and the condition as they were typed."""
    chosen = dict(zip(rule.parameters, parameters, strict=True))
    if not certainly(rule.allowed, chosen):
        return False
    for place, point in enumerate(points):
        values = chosen | dict(zip(rule.inputs, point, strict=True))
        wanted = bool(labeling >> place & 1)
        if not certainly(rule.domain, values) or certainly(rule.tree, values) is not wanted:
            return False
    return True


def is_shattered(rule: Rule, witness: Witness) -> bool:
    return len(witness.parameters) == 1 << len(witness.points) and all(
        gives(rule, witness.points, row, labeling)
        for labeling, row in enumerate(witness.parameters)
    )
