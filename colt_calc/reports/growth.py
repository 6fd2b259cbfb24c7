"""The report for `colt class --growth`."""

from colt_calc.arithmetic.numerals import number_text
from colt_calc.classes.growth import CHECKED_TO, Growth
from colt_calc.render.document import Block, Facts, Formula, Grid, Paragraph, Report
from colt_calc.render.typeset.source import source_text
from colt_calc.reports.measures import GROWTH, Measured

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
