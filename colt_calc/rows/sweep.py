"""Several bounds, answered along a range of one parameter."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.inputs import own_values, parameter_named
from colt_calc.calculator.inversion import check_invertible
from colt_calc.calculator.posing import asked_name, pose, usual_target
from colt_calc.errors import InputError, listed
from colt_calc.registry.model import Entry, Registry
from colt_calc.rows.reported import report_columns
from colt_calc.rows.solver import FEWEST_TOGETHER, Answers, Group, RowSolver
from colt_calc.rows.span import Positions, Span
from colt_calc.tables.numerals import read_numerals

_LONGEST_RUN = 2048


class Run(NamedTuple):
    positions: Sequence[int | Decimal]
    answers: Sequence[Answers]  # for each entry


class Sweep:
    """Everything that is wrong for all points alike is refused here, before the first row."""

    def __init__(
        self,
        registry: Registry,
        ids: Sequence[str],
        values: Mapping[str, object],
        span: Span,
        target: str | None,
        *,
        digits: int,
        force: bool,
    ) -> None:
        entries = list({entry.id: entry for entry in map(registry.entry, ids)}.values())
        if not entries:
            raise InputError("There is no bound to sweep", "Name one, such as vc")
        self.entries, self.span, self.force = entries, span, force
        self._solver = RowSolver(registry, digits=digits, force=force)
        self.parameter, *_ = (parameter_named(entry, span.over) for entry in entries)
        if self.parameter.type == "function":
            raise InputError(f"{span.over} is a function", "Choose a number for --over")
        self.values = [own_values(entry, values) for entry in entries]
        if unused := values.keys() - {key for own in self.values for key in own}:
            named = listed((entry.id for entry in entries), "or")
            raise InputError(f"--{min(unused)} is no parameter of {named}", "Leave it out")
        if not values.keys().isdisjoint(self.parameter.spellings):
            raise InputError(
                f"{span.over} is swept, so it cannot have one value too", "Leave it out"
            )
        self.positions = Positions(span, self.parameter)
        first = {span.over: span.start}
        self.targets = [
            pose(registry, entry, own | first, target or usual_target(entry, own | first)).asked
            for entry, own in zip(entries, self.values, strict=True)
        ]
        self.reports = [
            report_columns(registry, entry, [name])
            for entry, name in zip(entries, self.targets, strict=True)
        ]
        self.warnings = []
        for entry, name in zip(entries, self.targets, strict=True):
            if target is None and name != entry.gives:
                self.warnings.append(
                    f"{entry.gives} is given, so {entry.id} is solved for {name}. "
                    f"Add --for {name} if that is what you want."
                )
            check_invertible(entry, parameter_named(entry, name).name)

    def __iter__(self) -> Iterator[Run]:
        # Runs start short, so that a slow bound shows its first rows soon.
        positions, length = iter(self.positions), FEWEST_TOGETHER
        while run := list(islice(positions, length)):
            questions = zip(self.entries, self.values, self.targets, strict=True)
            yield Run(run, [self._answers(*question, run) for question in questions])
            length = min(2 * length, _LONGEST_RUN)

    def _answers(
        self, entry: Entry, values: dict[str, object], target: str, run: Sequence[int | Decimal]
    ) -> Answers:
        over, groups = self.span.over, []
        parameter = parameter_named(entry, over)
        key = asked_name(entry, over)
        if len(run) >= FEWEST_TOGETHER and (
            plan := self._solver.plan(entry, values | {key: self.span.start}, target, [key])
        ):
            cells, whole = list(map(number_text, run)), parameter.type == "integer"
            column = read_numerals(cells, whole=whole, percent=False, delimiter=",")
            groups.append(Group(plan, range(len(run)), {key: column}))
        return Answers(
            len(run), groups, lambda i: self._solver.alone(entry, values | {over: run[i]}, target)
        )
