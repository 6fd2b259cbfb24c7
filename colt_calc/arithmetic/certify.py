"""Certain answers about expressions without free names: signs, relations, floors and digits.

Each question goes to decimal intervals first, then to Arb at growing precision, with exact
arithmetic for ties. Arb is imported only when needed: loading it takes longer than a whole answer.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any, Literal, TypeAlias

from colt_calc.arithmetic.functions import BINDERS, FUNCTIONS
from colt_calc.arithmetic.intervals import interval
from colt_calc.arithmetic.numerals import UNROUNDED, decimal_context
from colt_calc.arithmetic.rationals import plain_fraction
from colt_calc.arithmetic.tree import TEN, Node, find, subtrees
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.errors import LimitError

Rounding: TypeAlias = Literal["floor", "ceil"]

MOST_DIGITS = 100_000
MOST_BITS = 332_193  # the length of 10^MOST_DIGITS
LARGEST_EXPONENT = 10**15

_MOST_INTERVAL_DIGITS = 60
_FIRST_PRECISION = 128
_CHEAP_PRECISION = 8192
_ACCEPTED_SIGNS = {"<=": (-1, 0), "<": (-1,), ">=": (0, 1), ">": (1,), "==": (0,)}


def _costs(node: Node) -> list[int]:
    operators = [part[0] for part in subtrees(node) if isinstance(part, tuple)]
    costs = [FUNCTIONS[name].cost for name in operators if name in FUNCTIONS]
    return [*costs, *(1 for name in operators if name == "pow")]


def is_costly(node: Node) -> bool:
    return any(cost > 1 for cost in _costs(node))


def _precisions(node: Node, at_least: int = 0) -> Iterator[int]:
    cost = sum(_costs(node))
    cap = max((1 << 22) // max(cost, 8), at_least, _FIRST_PRECISION * 4)
    bits = max(_FIRST_PRECISION * 4, at_least)
    while bits < cap:
        yield bits
        bits *= 4 if bits < 1 << 15 else 2
    yield cap


def as_fraction(node: Node) -> Fraction | None:
    """Return the value if it can be shown to be rational, even through roots and logarithms."""
    if (plain := plain_fraction(node)) is not None:
        return plain
    from colt_calc.arithmetic.exact import simplified

    return simplified(node)


def sign(node: Node) -> int | None:
    """Return -1, 0 or 1; or None if the precision cap was reached first."""
    if (ends := interval(node)) and (ends[0] > 0 or ends[1] < 0):
        return 1 if ends[0] > 0 else -1
    node = settled(node, ())
    exact = plain_fraction(node)
    if exact is None:
        if (found := _first_sign(node)) is not None:
            return found
        node = settled(node)
        exact = as_fraction(node)
    if exact is not None:
        return (exact > 0) - (exact < 0)
    signs = (_enclosed_sign(node, bits) for bits in _precisions(node))
    return next((found for found in signs if found is not None), None)


def _first_sign(node: Node) -> int | None:
    from colt_calc.arithmetic.precision import QUICK_BITS

    quick = _enclosed_sign(node, QUICK_BITS) if is_costly(node) else None
    return _enclosed_sign(node, _FIRST_PRECISION) if quick is None else quick


def _enclosed_sign(node: Node, bits: int) -> int | None:
    from colt_calc.arithmetic.balls import enclose

    ball = enclose(node, bits)
    lost = ball is None or not (ball > 0 or ball < 0 or ball.is_zero())
    if lost and isinstance(node, tuple) and node[0] == "sub" and bits == _FIRST_PRECISION:
        # Towers of powers are far easier to tell apart by their logarithms.
        with suppress(UndefinedError):
            ball = enclose(("sub", ("ln", node[1]), ("ln", node[2])), bits)
    if ball is None:
        return None
    return 1 if ball > 0 else -1 if ball < 0 else 0 if ball.is_zero() else None


def holds(relation: Node) -> bool | None:
    """Tell whether a relation is true; None if the precision cap was reached first."""
    assert isinstance(relation, tuple)
    operator, *sides = relation
    if operator in ("and", "or"):
        decisive = operator == "or"
        verdict: bool | None = not decisive
        for side in sides:
            if (part := holds(side)) is decisive:
                return decisive
            verdict = None if part is None else verdict
        return verdict
    left, right = sides
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        found: int | None = (left > right) - (left < right)
    else:
        found = 0 if left == right else sign(("sub", left, right))
    return None if found is None else found in _ACCEPTED_SIGNS[operator]


def holds_throughout(relation: Node) -> bool:
    """Tell whether one enclosure proves a relation in which `between` stands for many numbers."""
    assert isinstance(relation, tuple)
    operator, *sides = relation
    if operator in ("and", "or"):
        return (all if operator == "and" else any)(map(holds_throughout, sides))
    with suppress(UndefinedError, LimitError):
        return _enclosed_sign(("sub", *sides), _FIRST_PRECISION) in _ACCEPTED_SIGNS[operator]
    return False


def whole(node: Node, rounding: Rounding) -> tuple[int, int]:
    """Return the least and the greatest that the floor or ceiling can be.

    The two are equal unless the precision cap was reached.
    """
    if (exact := plain_fraction(node)) is not None:
        return (getattr(math, rounding)(exact),) * 2
    if is_whole(node):  # then the nearest integer is the answer, and that is no tie
        node, rounding = ("add", node, Fraction(1, 2)), "floor"
    if first_try := interval(node):
        low, high = map(getattr(math, rounding), first_try)
        if low == high:
            return low, high
    node = settled(node, ())
    ends, needed = _enclosed_whole(node, rounding, _FIRST_PRECISION)
    if ends and ends[0] == ends[1]:
        return ends
    node = settled(node)
    # A wide enclosure points to a long number rather than a tie, and then balls are far quicker.
    if not (ends and ends[1] - ends[0] == 1) and not is_costly(node):
        for bits in takewhile(lambda bits: bits <= _CHEAP_PRECISION, _precisions(node, needed)):
            ends = _enclosed_whole(node, rounding, bits)[0] or ends
            if ends and ends[0] == ends[1]:
                return ends
    if (exact := as_fraction(node)) is not None:
        return (getattr(math, rounding)(exact),) * 2
    for bits in _precisions(node, needed):
        ends = _enclosed_whole(node, rounding, bits)[0] or ends
        if ends and ends[0] == ends[1]:
            return ends
        if ends and ends[1] - ends[0] == 1:
            inside = ends[1] if rounding == "floor" else ends[0]
            if as_fraction(("sub", node, Fraction(inside))) == 0:
                return inside, inside
    if ends is None:
        raise LimitError(
            "The formula cannot be evaluated at such extreme values", "Use milder ones"
        )
    return ends


def _enclosed_whole(node: Node, rounding: str, bits: int) -> tuple[tuple[int, int] | None, int]:
    """Return the rounded ends of an enclosure, and the precision that its size calls for."""
    from colt_calc.arithmetic.balls import enclose, magnitude, whole_ends

    ball = enclose(node, bits)
    if ball is None:
        return None, 0
    smallest, largest = magnitude(ball)
    if smallest <= MOST_BITS < largest - 1:
        return None, 0
    ends = None if smallest > MOST_BITS else whole_ends(ball, rounding, bits)
    if ends is None or (smallest == MOST_BITS and min(map(abs, ends)) >= 10**MOST_DIGITS):
        raise LimitError(
            f"The answer would have more than {MOST_DIGITS} digits", "Use milder values"
        )
    return ends, largest + _FIRST_PRECISION


def is_whole(node: Node) -> bool:
    """Tell whether the node is a whole number by its very form."""
    if not isinstance(node, tuple):
        return isinstance(node, Fraction) and node.denominator == 1
    if node[0] in FUNCTIONS:
        when = FUNCTIONS[node[0]].whole
        return when == "always" or (when is not None and all(map(is_whole, node[1:])))
    if node[0] not in ("add", "sub", "mul", "neg", "pow"):
        return False
    return all(map(is_whole, node[1:])) and (node[0] != "pow" or sign(node[2]) in (0, 1))


def settled(
    node: Node, operators: tuple[str, ...] = ("floor", "ceil", "sign", "max", "min")
) -> Node:
    """Replace whatever binds a variable, and these operators, by what they certainly come to."""
    if not isinstance(node, tuple) or not find(node, *BINDERS, *operators):
        return node
    if node[0] in BINDERS:
        return settled(_unfolded(node), operators)
    operator, *arguments = node[0], *(settled(child, operators) for child in node[1:])
    if operator in operators and operator in ("floor", "ceil"):
        with suppress(LimitError):
            low, high = whole(arguments[0], operator)
            if low == high:
                return Fraction(low)
    elif operator in operators and operator == "sign":
        if (found := sign(arguments[0])) is not None:
            return Fraction(found)
    elif operator in operators:
        for candidate in arguments:
            beats = ">=" if operator == "max" else "<="
            if all(holds((beats, candidate, other)) for other in arguments):
                return candidate
    return (operator, *arguments)


@lru_cache(maxsize=256)
def _unfolded(node: tuple[Any, ...]) -> Node:
    """Return a tree that equals a search or a series, and does not bind its variable."""
    from colt_calc.arithmetic.rough import Body

    operator, variable, *limits, body = node
    at = Body(variable, body, holds, is_costly=is_costly(body))
    found: Node | None = BINDERS[operator](at, *map(whole_limit, limits))
    if found is None:
        raise UndefinedError(f"no whole number {variable} meets its condition")
    return found


def whole_limit(node: Node) -> int:
    exact = as_fraction(settled(node))
    if exact is None or exact.denominator != 1:
        raise UndefinedError("it counts something with a number that is not whole")
    return exact.numerator


def significant(node: Node, digits: int, rounding: Rounding) -> tuple[Decimal, Decimal]:
    """Like `whole`, but to a number of significant digits."""
    side = sign(node)
    if side == 0:
        return Decimal(0), Decimal(0)
    if side is None:
        raise LimitError("The value is too close to zero to tell its sign", "Use milder values")
    size = node if side > 0 else ("neg", node)
    shift = digits - 1 - whole(("log10", size), "floor")[0]
    if abs(shift) > LARGEST_EXPONENT:
        raise LimitError("The value's power of ten is past 10^15", "Use milder values")
    low, high = whole(("mul", node, ("pow", TEN, Fraction(shift))), rounding)
    return Decimal(low).scaleb(-shift, UNROUNDED), Decimal(high).scaleb(-shift, UNROUNDED)


def nearest(node: Node, digits: int) -> tuple[Decimal, Decimal]:
    """Like `significant`, but to the nearest, with a tie going away from zero."""
    rounded = decimal_context(digits, ROUND_HALF_UP)
    if isinstance(node, Fraction):
        top, bottom = node.as_integer_ratio()
        # Long integers are slow to become decimals, and digits past the next cannot matter.
        shift = digits + 3 - (top.bit_length() - bottom.bit_length()) * 30103 // 100000
        if bottom.bit_length() > 1000 and 0 < shift < 1000:
            top, bottom = int(node * 10**shift), 10**shift
        return (rounded.divide(Decimal(top), Decimal(bottom)),) * 2
    for ends in _decimal_enclosures(node, digits):
        if ends and (value := rounded.normalize(ends[0])) == rounded.normalize(ends[1]):
            return (value or Decimal(0),) * 2
    # Cutting off after one more digit keeps the value on its side of every tie.
    low, high = significant(node, digits + 1, "ceil" if sign(node) == -1 else "floor")
    return rounded.normalize(low), rounded.normalize(high)


def _decimal_enclosures(node: Node, digits: int) -> Iterator[tuple[Decimal, Decimal] | None]:
    if digits <= _MOST_INTERVAL_DIGITS:
        yield interval(node, digits + 12)
    from colt_calc.arithmetic.balls import decimal_ends

    yield decimal_ends(node, digits + 6)


def approximate(node: Node, digits: int = 15) -> Decimal:
    """Return a decimal to show. At a tie that cannot be settled, either neighbour will do."""
    return nearest(node, digits)[1]


def estimate(node: Node) -> float:
    """Return a quick float for steering a search. Nothing certain may rest on it."""
    from colt_calc.arithmetic.balls import enclose

    node = settled(node, ())
    for bits in (_FIRST_PRECISION, *_precisions(node)):
        ball = enclose(node, bits)
        if ball is not None and ball.rel_one_accuracy_bits() > 40:
            return float(ball)
        node = settled(node)
    return math.nan
