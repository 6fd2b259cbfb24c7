"""Answer many questions: by whole columns where that is certain, and otherwise one by one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import compress
from operator import not_
from typing import NamedTuple

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.inputs import parameter_named
from colt_calc.calculator.posing import LEFT_OUT, pose
from colt_calc.calculator.problem import Problem
from colt_calc.calculator.remarks import notes_on, warnings_on
from colt_calc.calculator.solve import Answer, check_digits, solve_problem, solve_without_advice
from colt_calc.errors import ColtError, NoAnswerError
from colt_calc.registry.model import Entry, Registry
from colt_calc.rows.columnwise import ColumnSolver, column_solver
from colt_calc.tables.numerals import Numerals

FEWEST_TOGETHER = 4  # fewer rows are answered as quickly one by one
_MOST_REMEMBERED = 512
_MOST_ADVISED = 50  # rows without an answer; trying a fix for each costs several answers


class Plan(NamedTuple):
    """How to answer rows that differ only in the numbers of some columns."""

    problem: Problem  # that of one of them, less the inputs that vary
    solver: ColumnSolver
    notes: Sequence[str]

    def warnings(self, *, vacuous: bool) -> list[str]:
        return warnings_on(self.problem, None, vacuous=vacuous, out_of_range=False, certified=True)


class Group:
    """The rows that one plan answered. A value is empty where the row was left open."""

    def __init__(self, plan: Plan, places: Sequence[int], columns: Mapping[str, Numerals]) -> None:
        self.plan, self.places, self.columns = plan, places, columns
        self.values = plan.solver.answers(columns, len(places))

    @cached_property
    def vacuous(self) -> list[int]:
        """The rows, counted within the group, whose answer promises nothing."""
        problem = self.plan.problem
        if not problem.parameter.vacuous:
            return []
        doubtful = ((row, x) for row, x in enumerate(self.values) if x and x[:2] != "0.")
        if problem.is_complement:
            return [row for row, text in doubtful if Decimal(text) <= 0]
        return [row for row, text in doubtful if Decimal(text) >= 1]

    @cached_property
    def past_half(self) -> dict[str, list[int]]:
        """By column, the rows whose eps or delta may be so large that its complement was meant."""
        found = {}
        for key, cells in self.columns.items():
            complement = parameter_named(self.plan.problem.entry, key).complement
            if complement == key and cells.ends[0] <= 0.5:
                found[key] = [row for row, x in enumerate(cells.floats) if x <= 0.5]
            elif complement not in (None, key) and cells.ends[1] >= 0.5:
                found[key] = [row for row, x in enumerate(cells.floats) if x >= 0.5]
        return {
            key: [
                r for r in rows if self.values[r] and Decimal(self.columns[key].texts[r]) * 2 != 1
            ]
            for key, rows in found.items()
        }

    def warnings(self) -> list[str]:
        found = self.plan.warnings(vacuous=bool(self.vacuous))
        for key in (key for key, rows in self.past_half.items() if rows):
            parameter = parameter_named(self.plan.problem.entry, key)
            side, other = ("above", parameter.complement)
            if key == parameter.complement:
                side, other = "below", parameter.name
            found.append(f"Some rows have {key} {side} 1/2. Did you mean {other}?")
        return found


class Answers:
    """The answers to a run of rows, held by column."""

    def __init__(self, count: int, groups: Iterable[Group], alone: Callable[[int], Answer]) -> None:
        self.groups = [group for group in groups if any(group.values)]
        self._alone = alone
        self.values = [""] * count  # empty where there is no answer
        for group in self.groups:
            if len(group.places) == count:
                self.values = list(group.values)
            else:
                for place, text in zip(group.places, group.values, strict=True):
                    self.values[place] = text
        self.singles: dict[int, Answer] = {}
        self.errors: dict[int, ColtError] = {}
        if all(self.values):
            return
        for place in list(compress(range(count), map(not_, self.values))):
            try:
                self.singles[place] = alone(place)
            except ColtError as error:
                self.errors[place] = error
            else:
                self.values[place] = number_text(self.singles[place].value)

    def in_full(self, place: int) -> Answer:
        """Return all that is known of a row that has an answer. This may be slow."""
        return self.singles.get(place) or self._alone(place)

    @cached_property
    def reports(self) -> dict[str, list[str]]:
        """Each report's number in each row, which is empty where the row has no such report."""
        found: dict[str, list[str]] = defaultdict(lambda: [""] * len(self.values))
        left = set(self.singles)
        for group in (group for group in self.groups if group.plan.problem.entry.reports):
            details = group.plan.solver.details(group.columns, group.values, raw=False)
            for name, texts in details.items():
                column = found[name]
                for place, value, text in zip(group.places, group.values, texts, strict=True):
                    column[place] = text
                    if value and not text:
                        left.add(place)
        for place in sorted(left):
            for name, number in self.in_full(place).reports.items():
                found[name][place] = number_text(number)
        return dict(found)

    def report(self, name: str) -> list[str]:
        return self.reports.get(name) or [""] * len(self.values)

    def reports_of(self, place: int) -> dict[str, str]:
        """Return a row's reports by name, since their order must not depend on other rows."""
        return {name: texts[place] for name, texts in sorted(self.reports.items()) if texts[place]}

    def outcomes(self) -> Iterator[tuple[int, Problem, int | Decimal]]:
        """Yield the place, a problem of the row's kind and the number, for each answered row."""
        for group in self.groups:
            problem = group.plan.problem
            number = int if problem.parameter.type == "integer" else Decimal
            for place, text in zip(group.places, group.values, strict=True):
                if text:
                    yield place, problem, number(text)
        for place, answer in self.singles.items():
            yield place, answer.problem, answer.value

    def warnings(self) -> list[str]:
        shared = (text for group in self.groups for text in group.warnings())
        own = (text for answer in self.singles.values() for text in answer.warnings)
        return list(dict.fromkeys([*shared, *own]))

    def notes(self) -> list[str]:
        shared = (text for group in self.groups for text in group.plan.notes)
        own = (text for answer in self.singles.values() for text in answer.notes)
        return list(dict.fromkeys([*shared, *own]))


class RowSolver:
    def __init__(self, registry: Registry, *, digits: int, force: bool) -> None:
        self.registry, self.digits, self.force = registry, check_digits(digits), force
        self._unanswered = 0
        # A study repeats its awkward rows, such as exact ties.
        self._solved = lru_cache(maxsize=_MOST_REMEMBERED)(self._solve)

    def _solve(self, id: str, values: tuple[tuple[str, object], ...], target: str) -> Answer:
        entry = self.registry.entries[id]
        problem = pose(self.registry, entry, dict(values), target, force=self.force)
        solve = solve_problem if self._unanswered < _MOST_ADVISED else solve_without_advice
        try:
            found = solve(self.registry, problem, self.digits)
        except NoAnswerError:
            self._unanswered += 1
            raise
        return found._replace(notes=[*found.notes, *_inferred(found.problem, target)])

    def alone(self, entry: Entry, values: Mapping[str, object], target: str) -> Answer:
        return self._solved(entry.id, tuple(values.items()), target)

    def plan(
        self, entry: Entry, values: Mapping[str, object], target: str, varying: Iterable[str]
    ) -> Plan | None:
        """Return the plan for rows like this one, if columns can answer them."""
        problem = pose(self.registry, entry, values, target, force=self.force)
        parameters = {key: parameter_named(entry, key) for key in varying}
        solver = column_solver(problem, parameters, self.digits)
        if solver is None:
            return None
        names = {parameter.name for parameter in parameters.values()}
        shared = copy(problem)
        shared.inputs = {name: read for name, read in problem.inputs.items() if name not in names}
        return Plan(shared, solver, [*notes_on(problem), *_inferred(problem, target)])


def _inferred(problem: Problem, target: str) -> list[str]:
    if target != LEFT_OUT:
        return []
    entry = problem.entry
    return [
        f"Rows of {entry.id} with {entry.gives} are solved for {problem.target} if they lack it."
    ]
