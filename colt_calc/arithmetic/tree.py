"""Expressions as plain data.

A node is an exact number, a name, or a tuple of an operator and its arguments:
`ln(1/delta)` is `("ln", ("div", Fraction(1), "delta"))`.

Besides the functions and RELATIONS the operators are add, sub, mul, div, pow, neg, and, or, and the
constants `("e",)` and `("pi",)`. A function-valued parameter g is called as `("call", "g", x)`.
Two more exist for display alone: `("digits", "1.25e-400")`, a decimal written as given, and
`("~", a, b)`, "is approximately". `("between", a, b)` is any number from a to b, for enclosures.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from colt_calc.arithmetic.functions import BINDERS

Node: TypeAlias = Fraction | str | tuple[Any, ...]

ZERO, ONE, TWO, TEN = Fraction(0), Fraction(1), Fraction(2), Fraction(10)
CONSTANTS = ("e", "pi")
RELATIONS = ("<=", "<", ">=", ">", "==")


def subtrees(node: Node) -> Iterator[Node]:
    """Yield the node and everything below it, parents first."""
    pending = [node]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, tuple):
            pending += part[:0:-1]


def names(node: Node) -> list[str]:
    """Return the free names, in the order of their first use."""
    if isinstance(node, str):
        return [node]
    if not isinstance(node, tuple):
        return []
    if node[0] in BINDERS:
        _, variable, *limits, body = node
        found = [name for limit in limits for name in names(limit)]
        found += [name for name in names(body) if name != variable]
    else:
        found = [name for child in node[1:] for name in names(child)]
    return list(dict.fromkeys(found))


def conjuncts(node: Node) -> list[Node]:
    if isinstance(node, tuple) and node[0] == "and":
        return [part for child in node[1:] for part in conjuncts(child)]
    return [node]


def number_names(node: Node) -> list[str]:
    """Return the free names that stand for numbers, leaving out those that are only called."""
    return names(rewrite(node, lambda part: ("neg", part[2]) if part[0] == "call" else part))


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Replace names by expressions, all at once."""
    if isinstance(node, str):
        return values.get(node, node)
    if not isinstance(node, tuple):
        return node
    if node[0] in BINDERS:
        operator, variable, *limits, body = node
        inside = {name: value for name, value in values.items() if name != variable}
        limits = [substitute(limit, values) for limit in limits]
        return (operator, variable, *limits, substitute(body, inside))
    return (node[0], *[substitute(child, values) for child in node[1:]])


def rewrite(node: Node, rule: Callable[[tuple[Any, ...]], Node]) -> Node:
    """Apply a rule to every operator, children first."""
    if not isinstance(node, tuple):
        return node
    return rule((node[0], *[rewrite(child, rule) for child in node[1:]]))


def find(node: Node, *operators: str) -> list[tuple[Any, ...]]:
    """Return the subtrees that have one of these operators at the top."""
    return [part for part in subtrees(node) if isinstance(part, tuple) and part[0] in operators]
