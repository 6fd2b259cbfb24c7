"""What a formula implies as a growth function, and whether it can be one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from colt_calc.arithmetic.certify import holds, whole
from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import ONE, TWO, Node, names, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.values import read_expression
from colt_calc.classes.report import GROWTH, Measured
from colt_calc.errors import InputError, LimitError, listed
from colt_calc.render.document import Block, Facts, Formula, Grid, Paragraph, Report
from colt_calc.render.typeset.source import source_text

CHECKED_TO = 500
_VARIABLES = ("m", "N", "n")

Flaw = Literal["undefined", "above-all", "below-one", "not-whole", "falling", "sauer", "doubling"]
_ROWS = 6
_REASONS = {
    "undefined": "it has no value",
    "above-all": "it is above 2^m, the number of all labelings",
    "below-one": "it is below 1, and a class gives at least one labeling",
    "not-whole": "it is not a whole number",
    "falling": "it falls from {before} to {value}, and a further point never loses a labeling",
    "sauer": "it is {value}, and with break point {k} Sauer's bound allows only {sauer}",
    "doubling": "it jumps from {before} to {value}, and a further point at most doubles it",
}


class Breach(NamedTuple):
    flaw: Flaw
    m: int


class Growth(NamedTuple):
    formula: Node  # in m
    values: Sequence[int]  # from m = 1, for as long as they are counts of labelings
    break_point: int | None  # the first m with fewer than 2^m
    breach: Breach | None

    @property
    def is_all_labelings(self) -> bool:
        """Whether it is 2^m by its very form, and so for every m."""
        return self.formula == ("pow", TWO, "m")

    def sauer(self, m: int) -> int:
        return _sauer(self.break_point, m)


def analyse_growth(text: object) -> Growth:
    try:
        formula = read_expression(text, "thousands", _VARIABLES).written
    except InputError as error:
        raise InputError(
            error.cause.replace(listed(_VARIABLES), "m"),
            "Write the growth function in m or N alone, like C(m+1,2)+1 or 2*N",
        ) from None
    if len(used := names(formula)) > 1:
        raise InputError(f"The growth function uses {listed(used)}", "Write it in m alone")
    formula = substitute(formula, dict.fromkeys(used, "m"))
    values: list[int] = []
    breaches = []
    for m in range(1, CHECKED_TO + 1):
        value = _value(formula, m)
        if not isinstance(value, int):
            breaches.append(Breach(value, m))
            break
        values.append(value)
    break_point = next((m for m, value in enumerate(values, 1) if value < 2**m), None)
    breaches += _breaches(values, break_point)
    # Courses argue from Sauer's bound, so a jump is named only if nothing else is wrong.
    first = min(breaches, key=lambda breach: (breach.flaw == "doubling", breach.m), default=None)
    return Growth(formula, values, break_point, first)


def _value(formula: Node, m: int) -> int | Flaw:
    node = substitute(formula, {"m": Fraction(m)})
    try:
        if holds((">", node, Fraction(2**m))):
            return "above-all"
        if holds(("<", node, ONE)):
            return "below-one"
        value = whole(node, "floor")[1]
        is_whole = holds(("==", node, Fraction(value)))
    except UndefinedError:
        return "undefined"
    if is_whole is None:
        raise LimitError(
            f"colt cannot tell whether the growth function is whole at m = {m}", "Simplify it"
        )
    return value if is_whole else "not-whole"


def _sauer(break_point: int | None, m: int) -> int:
    total, term = 0, 1
    for i in range(min(break_point or m + 1, m + 1)):
        total, term = total + term, term * (m - i) // (i + 1)
    return total


def _breaches(values: Sequence[int], break_point: int | None) -> Iterator[Breach]:
    for m, (before, value) in enumerate(zip([1, *values], values, strict=False), 1):
        if value < before:
            yield Breach("falling", m)
            return
        if value > _sauer(break_point, m):
            yield Breach("sauer", m)
            return
        if value > 2 * before:
            yield Breach("doubling", m)


def growth_report(growth: Growth) -> Report:
    k, breach = growth.break_point, growth.breach
    is_infinite = growth.is_all_labelings
    exact = k is not None or is_infinite
    measures = [
        Measured("d", None if k is None else k - 1, exact),
        Measured("break_point", k, exact),
    ]
    m = breach.m if breach else None
    value = growth.values[m - 1] if m and m <= len(growth.values) else None
    blocks: list[Block] = [Formula(("==", GROWTH, growth.formula))]
    if k is not None and not breach:
        blocks.append(Facts([measure.fact() for measure in measures]))
    if sizes := _sizes(growth):
        rows = [[number_text(x) for x in (n, growth.values[n - 1], growth.sauer(n))] for n in sizes]
        blocks.append(Grid(["points", "labelings", "Sauer's bound"], rows, (0, 1, 2)))
    verdict = _verdict(growth)
    blocks.append(Paragraph(verdict, "bad" if breach else "plain"))
    data: dict[str, object] = {"growth_formula": source_text(growth.formula)}
    for measure in measures:
        data |= measure.data()
    data |= {
        "d_infinite": is_infinite,
        "d_at_least": None if breach else CHECKED_TO if k is None else k - 1,
        "possible": breach is None,
        "checked_to": m or CHECKED_TO,
        "m": m,
        "growth": value,
        "sauer": m and growth.sauer(m),
        "flaw": breach and breach.flaw,
        "reason": verdict,
    }
    return Report("A growth function", blocks, data, records=[data], gist=blocks[-1:])


def _sizes(growth: Growth) -> list[int]:
    """Return the first few m, and those at which something happens."""
    k, breach = growth.break_point or 1, growth.breach
    sizes = {*range(1, _ROWS + 1), k - 1, k, *([breach.m] if breach else [])}
    return sorted(m for m in sizes if 1 <= m <= min(len(growth.values), 100))


def _verdict(growth: Growth) -> str:
    if breach := growth.breach:
        m = breach.m
        before, value = [1, *growth.values, 0][m - 1 : m + 1]
        reason = _REASONS[breach.flaw].format(
            before=before, value=value, k=growth.break_point, sauer=growth.sauer(m)
        )
        return f"No class has this growth function: at m = {m} {reason}."
    if growth.is_all_labelings:
        return "It is 2^m for every m, so there is no break point and the VC dimension is infinite."
    if growth.break_point is None:
        return (
            f"It equals 2^m for m = 1 to {CHECKED_TO}, so there is no break point that far, and "
            f"the VC dimension is at least {CHECKED_TO}. Larger m were not checked."
        )
    return (
        f"For m = 1 to {CHECKED_TO} it is whole, never falls, at most doubles and keeps to Sauer's "
        "bound. Every growth function does so, but that does not prove that a class has this one."
    )
