"""A formula in symbols, simplified as a student would write it. Each name is taken as positive."""

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.core.parameters import distribute

from colt_calc.arithmetic.certify import as_fraction, settled
from colt_calc.arithmetic.tree import ONE, RELATIONS, Node, names, rewrite, substitute
from colt_calc.errors import LimitError
from colt_calc.symbolic.sympy_bridge import ARITHMETIC, from_sympy, to_sympy

_LOGARITHMS = ("ln", "lg", "log10")
_MOST_TERMS = 5
_LONGEST_NUMBER = 10**15  # a longer one says less than its formula


def simplified(node: Node) -> Node:
    if not isinstance(node, tuple) or len(node) == 1:
        return node
    operator, *parts = node
    if operator not in (*RELATIONS, "and", "or") and (value := _short_value(node)) is not None:
        return value
    if operator in ("max", "min"):
        parts = list(dict.fromkeys(map(simplified, parts)))
        numbers = [part for part in parts if not names(part)]
        if len(numbers) > 1:
            parts = [settled((operator, *numbers), (operator,)), *filter(names, parts)]
        return (operator, *parts) if parts[1:] else parts[0]
    if terms := _written_out(node):
        return simplified(terms)
    if operator in _LOGARITHMS:
        return _logarithm(operator, parts[0])
    if operator not in ARITHMETIC or _is_long_power(node):
        return (operator, *map(simplified, parts))
    hidden: dict[Node, str] = {}
    with distribute(False):
        expression = to_sympy(_masked(node, hidden))
        signs = {
            x: sympy.Symbol(x.name, positive=True)
            for x in expression.free_symbols
            if "#" not in x.name
        }
        expression = expression.xreplace(signs)
    shown = substitute(from_sympy(expression), {name: part for part, name in hidden.items()})
    return rewrite(shown, _in_usual_order)


def _in_usual_order(part: tuple[Any, ...]) -> Node:
    """End a sum with its numbers, and a product with its logarithms."""

    def chain(node: Node) -> list[Node]:
        is_link = isinstance(node, tuple) and node[0] == part[0]
        return [x for side in node[1:] for x in chain(side)] if is_link else [node]  # type: ignore[index]

    def is_last(node: Node) -> bool:
        is_logarithm = isinstance(node, tuple) and node[0] in _LOGARITHMS
        return not names(node) if part[0] == "add" else is_logarithm

    match part:
        case ("add" | "mul", *_):
            return reduce(lambda a, b: (part[0], a, b), sorted(chain(part), key=is_last))
        case ("pow", ("e",), exponent) if names(exponent):
            return ("exp", exponent)
        case ("neg", ("div", top, bottom)):
            return ("div", ("neg", top), bottom)
    return part


def _written_out(node: tuple[Any, ...]) -> Node | None:
    """Return a short sum of binomial coefficients, term by term."""
    match node:
        case ("Phi", last, n):
            return _written_out(("binomial_sum", last, n, ONE, ONE))
        case ("binomial_sum", Fraction() as last, n, a, 1) if last in range(_MOST_TERMS):
            counts = [ONE, n, *(("C", n, Fraction(i)) for i in range(2, int(last) + 1))]
            terms: list[Node] = [
                ("mul", ("pow", a, Fraction(i)), counts[i]) for i in range(int(last) + 1)
            ]
            return reduce(lambda x, y: ("add", x, y), terms)
    return None


def _short_value(node: Node) -> Fraction | None:
    with suppress(LimitError):
        value = None if names(node) else as_fraction(settled(node))
        if value is not None and max(map(abs, value.as_integer_ratio())) < _LONGEST_NUMBER:
            return value
    return None


def _is_long_power(node: Node) -> bool:
    return isinstance(node, tuple) and node[0] == "pow" and not names(node)


def _masked(node: Node, hidden: dict[Node, str]) -> Node:
    """Stand a symbol in for each call, so that sympy keeps lg as lg and sums no series."""
    if isinstance(node, tuple) and (node[0] not in ARITHMETIC or _is_long_power(node)):
        node = simplified(node)
    if not isinstance(node, tuple) or len(node) == 1:
        return node
    if node[0] in ARITHMETIC and not _is_long_power(node):
        return (node[0], *(_masked(part, hidden) for part in node[1:]))
    return hidden.setdefault(node, f"#{len(hidden)}")


def _logarithm(name: str, argument: Node) -> Node:
    """Bring powers down, as in ln(3^n) = n ln 3, and leave ln(1/delta) and lg(2/delta) whole."""
    is_power = isinstance(argument, tuple) and argument[0] == "pow" and _is_positive(argument[1])
    argument = argument if is_power else simplified(argument)
    match argument:
        case ("pow", base, exponent) if _is_positive(base):
            return simplified(("mul", exponent, (name, base)))
        case ("exp", exponent):
            return simplified(("mul", exponent, (name, ("e",))))
        case ("mul" | "div" as operator, a, b) if _has_power(argument) and _is_positive(argument):
            return simplified(("add" if operator == "mul" else "sub", (name, a), (name, b)))
    return (name, argument)


def _has_power(node: Node) -> bool:
    """Tell whether a factor has a name in its exponent."""
    if isinstance(node, tuple) and node[0] in ("mul", "div"):
        return any(map(_has_power, node[1:]))
    return isinstance(node, tuple) and node[0] == "pow" and bool(names(node[2]))


def _is_positive(node: Node) -> bool:
    if not isinstance(node, tuple):
        return isinstance(node, str) or node > 0
    if node[0] in ("add", "mul", "div", "sqrt"):
        return all(map(_is_positive, node[1:]))
    return node[0] in ("e", "pi", "exp", "factorial") or (
        node[0] == "pow" and _is_positive(node[1])
    )
