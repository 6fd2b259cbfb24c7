"""`describe_class`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from colt_calc.api.entries import RegistryChoice, chosen
from colt_calc.api.shared import REMARKS, Result, Value, for_callers, frozen, number
from colt_calc.arithmetic.numerals import number_text
from colt_calc.errors import InputError
from colt_calc.render.document import Report


@dataclass(frozen=True, repr=False)
class ClassDescription(Result):
    """What is known of a class. A field is None where the JSON has no such key, or has null."""

    class_: str | None
    H: int | None
    H_exact: bool | None
    H_infinite: bool | None
    H_formula: str | None
    d: int | None
    d_exact: bool | None
    d_infinite: bool | None
    d_at_least: int | None
    d_formula: str | None
    break_point: int | None
    break_point_exact: bool | None
    m: int | tuple[int, ...] | None  # for a table, these three have an item for each m
    growth: int | tuple[int, ...] | None
    sauer: int | tuple[int, ...] | None
    growth_exact: bool | None
    growth_at_least: int | None
    growth_formula: str | None
    shattered: tuple[Any, ...] | None
    missing: Mapping[str, Any] | None
    littlestone: int | None
    littlestone_exact: bool | None
    rademacher: float | None
    rademacher_exact: bool | None
    possible: bool | None
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    details: Mapping[str, Any] = field(repr=False)  # every key of the JSON output

    def __repr__(self) -> str:
        """Leave out the many fields that do not apply."""
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.repr}
        shown = (
            f"{key}={number_text(x) if type(x) is int else repr(x)}"
            for key, x in values.items()
            if x not in (None, ())
        )
        return f"ClassDescription({', '.join(shown)})"


def _plain(value: Any) -> Any:
    """Convert without JSON text, where Python refuses the longest integers."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return number(value) if isinstance(value, Decimal) else value


def _same(report: Report) -> Report:
    return report


@for_callers
def describe_class(
    spec: str | None = None,
    *,
    m: Value | None = None,
    table: Any = None,
    growth: str | None = None,
    rule: str | None = None,
    inputs: str | Sequence[str] | None = None,
    where: str | None = None,
    encoding: str | None = None,
    registry: RegistryChoice = None,
) -> ClassDescription:
    """Describe a class given by name, by a table, by its growth function or by a rule.

    A table is a path, or rows of labels: lists, an array or a DataFrame, with a row a hypothesis.
    """
    from colt_calc.classes.choice import chosen_report

    report = chosen_report(
        chosen(registry), spec=spec, m=m, table=table, encoding=encoding, growth=growth,
        rule=rule, inputs=inputs, where=where,
    )  # fmt: skip
    if report is None:
        raise InputError(
            "There is no class to describe",
            "Give a name such as 'triangles', table, growth or rule",
        )
    details = frozen(report.data, _plain)
    named = {f.name: details.get(f.name.removesuffix("_")) for f in fields(ClassDescription)[1:-1]}
    named |= {key: tuple(getattr(report, key)) for key in REMARKS}
    return ClassDescription(partial(_same, report), **named, details=details)
