"""Every measure of a class that is given as a table, and their report."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from colt_calc.calculator.phrases import counted
from colt_calc.classes.littlestone import littlestone
from colt_calc.classes.rademacher import EXACT_POINTS, Rademacher, rademacher
from colt_calc.classes.report import Measured
from colt_calc.classes.shattering import (
    FEW_POINTS,
    Shattering,
    analyse,
    transposed,
    useful_points,
)
from colt_calc.render.document import Block, Facts, Grid, Paragraph, Report
from colt_calc.tables.zero_one import ZeroOneTable

_FIRST_COLUMNS = ("H", "d", "d_exact", "m", "growth", "sauer")


class TableMeasures(NamedTuple):
    shattering: Shattering
    littlestone: tuple[int, int]  # the least and the greatest that it can be
    rademacher: Rademacher
    missing: dict[int, int] | None  # labels for d + 1 points that no hypothesis gives

    def listed(self) -> list[Measured]:
        result, (fewest, most) = self.shattering, self.littlestone
        return [
            Measured("H", result.size, exact=True),
            Measured("d", result.dimension, result.exact),
            Measured("break_point", result.dimension + 1, result.exact),
            Measured("littlestone", most, fewest == most),
            Measured("rademacher", self.rademacher.value, self.rademacher.exact),
        ]


def measure_table(
    hypotheses: Sequence[int], points: int, at_most: int | None = None
) -> TableMeasures:
    shattering = analyse(hypotheses, points, at_most)
    distinct = sorted(set(hypotheses))
    columns = list(useful_points(transposed(distinct, points), len(distinct)))
    return TableMeasures(
        shattering,
        littlestone(columns, len(distinct), len(shattering.shattered)),
        rademacher(distinct, points),
        _missing(distinct, points, shattering),
    )


def _missing(rows: Sequence[int], points: int, shattering: Shattering) -> dict[int, int] | None:
    if shattering.dimension >= points:
        return None
    others = (place for place in range(points) if place not in shattering.shattered)
    places = sorted([*shattering.shattered, *others][: shattering.dimension + 1])
    mask = sum(1 << place for place in places)
    seen = {row & mask for row in rows}
    labelings = (sum((n >> i & 1) << place for i, place in enumerate(places)) for n in count())
    absent = next(labeling for labeling in labelings if labeling not in seen)
    return {place: absent >> place & 1 for place in places}


def table_report(name: str, table: ZeroOneTable, found: TableMeasures) -> Report:
    result, points, complexity = found.shattering, table.points, found.rademacher
    fewest, most = found.littlestone
    measures = found.listed()
    shattered = [points[place] for place in result.shattered]
    sizes = list(range(1, len(result.growth) + 1))
    sauer = result.sauer(len(sizes))
    growth = list(zip(sizes, result.growth, sauer, strict=True))
    missing, absent = None, "none: the table has no further point"
    if found.missing:
        named = [points[place] for place in found.missing]
        missing = {"points": named, "labels": list(found.missing.values())}
        labels = ", ".join(f"{points[place]} = {x}" for place, x in found.missing.items())
        absent = f"no hypothesis gives {labels}"
    shape = f"{counted(len(table.hypotheses), 'row')} on {counted(len(points), 'point')}"
    gist = Facts([measure.fact() for measure in measures])
    blocks: list[Block] = [
        Paragraph(f"{shape}. Equal rows count as one hypothesis.", "faint"),
        gist,
        Facts([("Shattered", "{" + ", ".join(shattered) + "}"), ("Missing", absent)]),
        Grid(["points", "labelings", "Sauer's bound"], [[*map(str, r)] for r in growth], (0, 1, 2)),
    ]
    summary = {key: value for measure in measures for key, value in measure.data().items()}
    data = summary | {
        "shattered": shattered,
        "points": len(points),
        "m": sizes,
        "growth": list(result.growth),
        "sauer": sauer,
        "missing": missing,
        "d_at_least": len(shattered),
        "littlestone_at_least": fewest,
        "rademacher_fraction": str(complexity.value) if complexity.exact else None,
        "rademacher_estimate": complexity.estimate,
    }
    records = [
        dict.fromkeys(_FIRST_COLUMNS) | summary | {"m": m, "growth": count, "sauer": bound}
        for m, count, bound in growth
    ]
    warnings = [*table.warnings, *_shortfalls(result, len(points))]
    if fewest < most:
        warnings.append(
            f"The Littlestone dimension is between {fewest} and {most}: the search reached its "
            "limit. Use fewer rows or points."
        )
    if not complexity.exact:
        warnings.append(
            f"The Rademacher complexity is given by Massart's upper bound. {complexity.draws} "
            f"random draws of signs put it near {complexity.estimate}. It is always exact on "
            f"{EXACT_POINTS} points or fewer."
        )
    value = str(result.dimension) if result.exact else None
    return Report(
        f"The class in {name}", blocks, data, value, records, warnings, table.notes, [gist]
    )


def _shortfalls(result: Shattering, points: int) -> list[str]:
    advice = f"It always finishes on {FEW_POINTS} points or fewer."
    found = []
    if not result.exact:
        found.append(
            f"The VC dimension is between {len(result.shattered)} and {result.dimension}: the "
            f"search reached its limit. {advice}"
        )
    if len(result.growth) < points:
        found.append(
            f"The growth function stops at {len(result.growth)} of the {points} points: the "
            f"search reached its limit. {advice}"
        )
    return found
