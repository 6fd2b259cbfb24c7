"""The ways of giving a class, and the report for each. Both public faces come through here."""

import os
from typing import Any

from colt_calc.calculator.class_spec import describe
from colt_calc.calculator.values import read_value
from colt_calc.errors import InputError, listed
from colt_calc.registry.model import Parameter, Registry
from colt_calc.render.document import Report

_POINTS = Parameter("m", "number of points", "integer", "[1, inf)")
_WAYS = {"spec": "a named class", "table": "--table", "growth": "--growth", "rule": "--rule"}
_GOES_WITH = {"m": "spec", "encoding": "table", "inputs": "rule", "where": "rule", "plot": "rule"}


def check_choice(**given: object) -> None:
    """Refuse a class that is given in two ways, and options that belong to another way."""
    ways = [way for way in _WAYS if given.get(way) is not None]
    if len(ways) > 1:
        raise InputError(
            f"The class is given by {listed(_WAYS[way] for way in ways)}", "Keep only one of them"
        )
    for option, way in _GOES_WITH.items():
        if given.get(option) is not None and way not in ways:
            raise InputError(
                f"--{option} is only for {_WAYS[way]}",
                "Leave it out" if ways else "Give one, or leave it out",
            )


def spec_report(registry: Registry, spec: str, m: object) -> Report:
    from colt_calc.classes.report import class_report

    points = None if m is None else read_value(_POINTS, m).value
    return class_report(describe(registry, spec, leave_open=True), points)


def measured_table_report(table: Any, encoding: str | None) -> Report:
    """`table` is a path, or rows in memory."""
    from colt_calc.classes.shattering import check_size
    from colt_calc.classes.table import measure_table, table_report
    from colt_calc.decoding import source_name
    from colt_calc.tables.zero_one import read_zero_one, zero_one_from_rows

    if isinstance(table, str | os.PathLike):
        path = os.fspath(table)
        name, read = source_name(path), read_zero_one(path, check_size, encoding)
    elif encoding is not None:
        raise InputError("--encoding is only for a table in a file", "Leave it out")
    else:
        name, read = "the table", zero_one_from_rows(table, check_size)
    return table_report(name, read, measure_table(read.hypotheses, len(read.points)))


def checked_growth_report(expression: object) -> Report:
    from colt_calc.classes.growth import analyse_growth, growth_report

    return growth_report(analyse_growth(expression))
