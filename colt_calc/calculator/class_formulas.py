"""A class's measures in symbols, with any parameters that have no value left open."""

from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from colt_calc.arithmetic.certify import as_fraction, is_whole, settled
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import ONE, RELATIONS, TWO, ZERO, Node, find, names, rewrite
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.class_spec import Description, as_number
from colt_calc.errors import LimitError

_LONGEST_NUMBER = 10**15  # a longer one says less than its formula


class Case(NamedTuple):
    formula: Node | None  # None for infinity
    exact: bool  # otherwise an upper bound
    when: Node | None = None  # what it asks of the open parameters, if no earlier case applies


def cases(description: Description, key: str) -> list[Case]:
    """Return the formulas for H, d, break_point or growth. Only the last has no condition."""
    if key == "break_point":
        return [c._replace(formula=_next(c.formula)) for c in cases(description, "d")]
    if key == "d" and not description.symbols:
        d = description.dimension
        return [Case(None if d.formula is None else _folded(d.value()), d.exact)]
    found: list[Case] = []
    for measure in description.kind.measures[key]:
        when = description.decided(measure.when)
        if when is False:
            continue
        formula = None
        if measure.formula != "inf":
            formula = (_counted if key == "H" else _folded)(
                description.substituted(measure.formula)
            )
        if when is True:
            return [*found, Case(formula, measure.exact)]
        found.append(Case(formula, measure.exact, _folded(when)))
    return [*found, _implied(description, key)]


def _implied(description: Description, key: str) -> Case:
    """Return what follows from the other measures, where the class declares nothing."""
    if key == "H":
        return Case(None, exact=True)
    first, *others = cases(description, "H" if key == "d" else "d")
    if key == "d":
        size = "H" if others else first.formula
        if isinstance(size, tuple) and size[:2] == ("pow", TWO):
            return Case(size[2], exact=False)
        return Case(None if size is None else ("lg", size), exact=False)
    if first.formula is None and not others:
        return Case(("pow", TWO, "m"), first.exact)
    d = first.formula
    if others or d is None or (description.open and (not first.exact or find(d, "product"))):
        d = "d"
    return Case(("Phi", d, "m"), exact=False)


def working(description: Description, key: str) -> list[tuple[str, Node]]:
    """Return the links from H or d to its value, as in = 3^n, = 3^10, = 59049."""
    quantity = description.size if key == "H" else description.dimension
    assert quantity.formula is not None
    declared = next((m for m in description.kind.measures[key] if description.meets(m.when)), None)
    forms = [_counted(quantity.formula)] if key == "H" else []
    if declared and description.substituted(declared.formula) == quantity.formula:
        general = parse(declared.formula)
        forms = forms if find(general, "product") else [general, *forms]
    forms = forms or ([] if _is_short(quantity.formula) else [quantity.formula])
    if not quantity.exact and not is_whole(_folded(quantity.formula)):
        forms = [("floor", form) for form in forms]
    count = as_number(quantity) if _is_short(quantity.formula) else None
    if count is not None:
        forms.append(Fraction(count))
    first, *rest = dict.fromkeys(forms)
    return [("==" if quantity.exact else "<=", first), *(("==", form) for form in rest)]


def _is_short(node: Node) -> bool:
    return isinstance(_folded(("floor", node)), Fraction)


def _next(formula: Node | None) -> Node | None:
    if isinstance(formula, tuple) and formula[0] == "add" and isinstance(formula[2], Fraction):
        return _folded(("add", formula[1], formula[2] + 1))
    return None if formula is None else _folded(("add", formula, ONE))


def _folded(node: Node) -> Node:
    """Work out each part that comes to a short whole number, and drop factors of 1."""

    def fold(part: tuple[Any, ...]) -> Node:
        if not names(part) and part[0] not in (*RELATIONS, "and", "or"):
            with suppress(LimitError, UndefinedError):
                value = as_fraction(settled(part))
                if value is not None and value.denominator == 1 and abs(value) < _LONGEST_NUMBER:
                    return value
        if part[0] == "mul" and ONE in part[1:]:
            factor: Node = part[2] if part[1] == ONE else part[1]
            return factor
        if part[0] == "mul" and ZERO in part[1:]:
            return ZERO
        if part[0] == "add" and ZERO in part[1:]:
            term: Node = part[2] if part[1] == ZERO else part[1]
            return term
        return part

    return rewrite(node, fold)


def _counted(node: Node, *, is_factor: bool = False) -> Node:
    """Fold a count no further than its products and powers, which show how it was made."""
    if isinstance(node, tuple) and not any(ZERO in part for part in find(node, "mul")):
        if node[0] == "mul" or (node[0] == "add" and not is_factor):
            return (node[0], *(_counted(x, is_factor=node[0] == "mul") for x in node[1:]))
        if node[0] in ("pow", "factorial"):
            return (node[0], *map(_folded, node[1:]))
    return _folded(node)
