"""One row's problem, template up so that some of its inputs come from columns."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import ONE, Node, conjuncts, names, substitute
from colt_calc.calculator.conditions import is_met
from colt_calc.calculator.problem import Problem, resolved
from colt_calc.registry import domains
from colt_calc.registry.model import Parameter
from colt_calc.tables.numerals import Numerals

# Keyed by a parameter's name, or by that of its complement.
Columns: TypeAlias = Mapping[str, Numerals]


class Template:
    """An entry's trees, in which the only names left are the target and the columns' keys."""

    def __init__(self, problem: Problem, varying: Mapping[str, Parameter], digits: int) -> None:
        self.problem, self.digits = problem, digits
        entry, target = problem.entry, problem.target
        inputs = {n: read.value for n, read in problem.inputs.items() if n not in problem.functions}
        for key, parameter in varying.items():
            inputs[parameter.name] = ("sub", ONE, key) if key == parameter.complement else key
        defaults = {n: x for n, x in inputs.items() if problem.inputs[n].origin == "default"}
        given = {name: node for name, node in inputs.items() if name not in defaults}
        self._values = given | {n: substitute(x, given) for n, x in resolved(defaults).items()}

        self.formula = self.tree(parse(entry.formula)) if entry.formula else ONE
        self.reports = {name: self.tree(name) for name in entry.reports}
        relations = [self.tree(condition.relation) for condition in problem.conditions]
        relations += [self.tree(parse(entry.limit))] if entry.limit else []
        trend = entry.monotone.get(target)
        if trend and trend.within and not problem.is_direct:
            relations.append(self.tree(parse(trend.within)))
        for name, value in self._values.items():
            relations += domains.relations(entry.parameters[name], value) if names(value) else []
        relations = [part for relation in dict.fromkeys(relations) for part in conjuncts(relation)]
        self.has_unmet_condition = not all(is_met(r, {}) for r in relations if not names(r))
        self.on_inputs = [r for r in relations if names(r) and target not in names(r)]
        self.on_answer = [r for r in relations if target in names(r)]
        # Past the top of its range, an answer that can be vacuous is still reported.
        self.may_pass_one = problem.parameter.vacuous and problem.easier > 0
        self.in_range: list[Node] = [
            (comparison, target, parse(end))
            for comparison, end in domains.ends(problem.parameter.domain)
            if not (self.may_pass_one and comparison.startswith("<") and parse(end) == ONE)
        ]

    def tree(self, node: Node) -> Node:
        return substitute(self.problem.written_out(node), self._values)


def exact_row(columns: Columns, row: int) -> dict[str, Node]:
    return {key: Fraction(Decimal(cells.texts[row])) for key, cells in columns.items()}
