"""The ways of giving a class, and the report for each. Both public faces come through here."""

import os
from fractions import Fraction
from typing import Any

from colt_calc.calculator.class_spec import describe, is_rule, rule_parts
from colt_calc.calculator.values import read_value
from colt_calc.errors import InputError, LimitError, listed
from colt_calc.registry.model import Parameter, Registry
from colt_calc.render.document import Report

_POINTS = Parameter("m", "number of points", "integer", "[1, inf)")
_MOST_POINTS_OF_A_RULE = 10_000
_WAYS = {"spec": "a named class", "table": "--table", "growth": "--growth", "rule": "a rule"}
_GOES_WITH = {
    "m": ["spec", "rule"], "encoding": ["table"], "inputs": ["rule"],
    "where": ["rule"], "plot": ["rule"],
}  # fmt: skip


def chosen_report(registry: Registry, **options: Any) -> Report | None:
    """Return the report on the class that is given in one of the ways, or None if there is none."""
    given = {name: value for name, value in options.items() if value is not None}
    if not isinstance(given.get("spec", ""), str):
        raise InputError("A class's name must be text", "Give rows of labels as table=")
    if "rule" not in given and is_rule(registry, given.get("spec", "")):
        given["rule"] = given.pop("spec")
    if len(ways := [way for way in _WAYS if way in given]) > 1:
        raise InputError(
            f"The class is given by {listed(_WAYS[way] for way in ways)}", "Keep only one of them"
        )
    for option, own in _GOES_WITH.items():
        if option in given and given.keys().isdisjoint(own):
            raise InputError(
                f"--{option} is only for {listed(map(_WAYS.__getitem__, own), 'or')}",
                "Leave it out" if ways else "Give one, or leave it out",
            )
    if "spec" in given:
        return _spec_report(registry, given["spec"], given.get("m"))
    if "table" in given:
        return _table_report(given["table"], given.get("encoding"))
    if "growth" in given:
        from colt_calc.classes.growth import analyse_growth, growth_report

        return growth_report(analyse_growth(given["growth"]))
    return _rule_report(**given) if "rule" in given else None


def _rule_report(
    rule: str,
    inputs: Any = None,
    where: str | None = None,
    m: object = None,
    plot: str | None = None,
) -> Report:
    from colt_calc.classes.rules import analyse_rule
    from colt_calc.classes.rules.report import rule_report
    from colt_calc.render.plot_file import check_plot_path

    path = None if plot is None else check_plot_path(plot)
    points = None if m is None else read_value(_POINTS, m).value
    if points is not None and not (
        isinstance(points, Fraction) and points <= _MOST_POINTS_OF_A_RULE
    ):
        raise LimitError(
            f"For a rule, --m may be at most {_MOST_POINTS_OF_A_RULE}",
            "For Sauer's bound, use `colt bound sauer-sum` with the rule as --class",
        )
    if isinstance(rule, str) and inputs is None and where is None:
        rule, inputs, where = rule_parts(rule)
    result = analyse_rule(rule, inputs, where)
    if path is not None:
        from colt_calc.classes.rules.plot import write_rule_plot

        write_rule_plot(result, path)
    return rule_report(result, None if points is None else int(points))


def _spec_report(registry: Registry, spec: str, m: object) -> Report:
    from colt_calc.classes.report import class_report

    points = None if m is None else read_value(_POINTS, m).value
    return class_report(describe(registry, spec, leave_open=True), points)


def _table_report(table: Any, encoding: str | None) -> Report:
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
