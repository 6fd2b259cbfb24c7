"""An entry solved for one parameter in symbols, where that can be done.

It is for display only: numeric answers never depend on it.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from colt_calc.arithmetic.balls import enclose
from colt_calc.arithmetic.certify import holds
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.precision import precision
from colt_calc.arithmetic.tree import ONE, TWO, Node, names, rewrite, substitute, subtrees
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.defaults import with_defaults
from colt_calc.calculator.inputs import read_inputs
from colt_calc.calculator.problem import Problem
from colt_calc.errors import ColtError
from colt_calc.registry.model import Entry
from colt_calc.symbolic.isolation import roots
from colt_calc.symbolic.sympy_bridge import ARITHMETIC, from_sympy, to_sympy

_LOGARITHMS = ("ln", "lg", "log10", "logbase")
# Past this many nodes nobody could read the result, and sympy would be slow to find it.
_MOST_NODES = 150
_LARGEST_PLAIN_EXPONENT = 8
_BITS = 256
# A root is tested this far, relatively, to either side.
_NUDGE = Fraction(1, 10**20)


def closed_form(entry: Entry, target: str) -> Node | None:
    """Return the relation that the target must meet, with any side conditions, or None."""
    if target == entry.gives and entry.formula is not None:
        return entry.expand(entry.statement)
    trend = entry.monotone.get(target)
    if target != entry.gives and (trend is None or trend.direction == "none"):
        return None
    try:
        return _solved(_example(entry, target))
    except (ColtError, ArithmeticError):
        # A root that cannot be checked is not shown.
        return None


def _example(entry: Entry, target: str) -> Problem:
    inputs = read_inputs(entry, {**entry.example.inputs, entry.gives: entry.example.answer})
    return Problem(entry, with_defaults(entry, inputs, ""), target)


def _solved(example: Problem) -> Node | None:
    entry, target = example.entry, example.target
    comparison, small, large = example.relation
    small, large = entry.expand(small), entry.expand(large)
    if _hides_in_a_function(example) or _size(("sub", small, large)) > _MOST_NODES:
        return None

    limits: list[Node] = []
    side_conditions: list[Node] = []
    for low in _branches(small, "max"):
        for high in _branches(large, "min"):
            if target not in names((comparison, low, high)):
                side_conditions.append((comparison.replace("<", ">"), high, low))
            elif (root := _root(example, low, high)) is not None:
                limits.append(root)
                # Squaring forgets that a square root is never negative.
                rest = _without_root(low, target)
                if rest != low and target not in names((comparison, rest, high)):
                    side_conditions.append((">=", high, rest))
            else:
                return None
    if not limits:
        return None

    is_lower_limit = example.easier > 0
    limit = limits[0] if len(limits) == 1 else ("max" if is_lower_limit else "min", *limits)
    relation = (comparison.replace("<", ">") if is_lower_limit else comparison, target, limit)
    return ("and", relation, *side_conditions) if side_conditions else relation


def _hides_in_a_function(example: Problem) -> bool:
    """Tell whether the target may also act through a function, as d does through g(m)."""
    for name in example.functions:
        parameter = example.entry.parameters[name]
        uses = [example.inputs[name].value, *map(parse, parameter.requires)]
        if example.target != parameter.argument and example.target in names(("and", *uses)):
            return True
    return False


def _without_root(node: Node, target: str) -> Node:
    """Drop from a sum the square roots that hold the target."""
    if not isinstance(node, tuple) or node[0] != "add":
        return node
    first, second = (_without_root(term, target) for term in node[1:])
    for term, other in ((first, second), (second, first)):
        if isinstance(term, tuple) and term[0] == "sqrt" and target in names(term):
            return other
    return ("add", first, second)


def _size(node: Node) -> int:
    return sum(1 for _ in zip(subtrees(node), range(_MOST_NODES + 1), strict=False))


def _branches(node: Node, operator: str) -> list[Node]:
    if isinstance(node, tuple) and node[0] == operator:
        return [branch for child in node[1:] for branch in _branches(child, operator)]
    return [node]


def _root(example: Problem, low: Node, high: Node) -> Node | None:
    """Find where low = high, at the root that bounds the stretch in which the example lies."""
    target = example.target
    match low, high:
        case ("add", formula, first), ("add", count, second) if first == second:
            low, high = formula, count
    if target not in names(low):
        left, right = high, low
    elif target in names(high):
        left, right = ("sub", low, high), Fraction(0)
    else:
        left, right = low, high
    masks: dict[Node, str] = {}
    left, right = _masked(left, target, masks), _masked(right, target, masks)
    if any(target in names(hidden) for hidden in masks):
        return None

    unmasked = {name: hidden for hidden, name in masks.items()}
    best: tuple[Node, Node] | None = None
    for candidate in roots(to_sympy(left), to_sympy(right), to_sympy(target)):
        try:
            root = substitute(from_sympy(candidate), unmasked)
            value = _checked_value(example, ("<=", low, high), root)
        except (UndefinedError, ValueError):
            continue
        nearer = ">" if example.easier > 0 else "<"
        if value is not None and (best is None or holds((nearer, value, best[1]))):
            best = root, value
    return None if best is None else best[0]


def _masked(node: Node, target: str, masks: dict[Node, str]) -> Node:
    """Stand a symbol in for each part that sympy should leave as it is written."""
    if not isinstance(node, tuple) or len(node) == 1:
        return node
    is_open = node[0] in (*ARITHMETIC, *_LOGARITHMS)
    if target not in names(node) and node[0] in ("add", "sub", "pow"):
        exponent = node[2] if node[0] == "pow" else None
        is_open = isinstance(exponent, Fraction) and abs(exponent) <= _LARGEST_PLAIN_EXPONENT
    if is_open:
        return (node[0], *[_masked(child, target, masks) for child in node[1:]])
    return masks.setdefault(node, f"#{len(masks)}")


def _checked_value(example: Problem, relation: Node, root: Node) -> Node | None:
    """Return the root's value in the example, if the relation really turns true there."""
    target = example.target
    others = {name: value for name, value in example.values.items() if name != target}

    def filled(node: Node, values: Mapping[str, Node]) -> Node:
        return substitute(example.written_out(node), values)

    numeric = filled(root, others)
    if target not in example.values or names(("and", numeric, filled(relation, example.values))):
        return None
    value = _approximated(rewrite(numeric, _without_lambert))
    size = ("max", value, ("neg", value)) if value != 0 else ONE
    step = ("mul", example.easier * _NUDGE, size)
    easier, harder = ("add", value, step), ("sub", value, step)
    turns = (
        holds(filled(relation, {**others, target: easier})) is True
        and holds(filled(relation, {**others, target: harder})) is False
    )
    # The example meets the relation, so a root that shuts it out belongs to another branch.
    admits = holds((">=" if example.easier > 0 else "<=", example.values[target], harder))
    return value if turns and admits else None


def _without_lambert(part: tuple[Any, ...]) -> Node:
    if part[0] != "lambertw":
        return part
    return _approximated(part[1], lambert_branch=int(part[2]) if part[2:] else 0)


def _approximated(node: Node, lambert_branch: int | None = None) -> Node:
    """Return a binary fraction very near the node's value, or near a branch of W at that value."""
    ball = enclose(node, _BITS)
    if ball is not None and lambert_branch is not None:
        with precision(_BITS):
            ball = ball.lambertw(lambert_branch)
    if ball is None or not ball.is_finite():
        raise UndefinedError("it has no real value")
    if ball.contains(0):
        return Fraction(0)
    mantissa, exponent = ball.mid().man_exp()
    return ("mul", Fraction(int(mantissa)), ("pow", TWO, Fraction(int(exponent))))
