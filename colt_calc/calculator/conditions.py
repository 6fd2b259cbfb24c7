"""Where a theorem applies, and the errors for a question outside that."""

from collections.abc import Iterable, Mapping

from colt_calc.arithmetic.certify import holds
from colt_calc.arithmetic.search import first_true
from colt_calc.arithmetic.tree import Node, names, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.grid import Grid
from colt_calc.calculator.problem import Condition, Problem
from colt_calc.errors import LimitError, NoAnswerError, listed

_OR_FORCE = ", or add --force for the formula's value without a guarantee"
_EXACTLY_NEAREST_WITHIN = 1 << 80  # further off, any value that meets the conditions will do


class UnmetError(NoAnswerError):
    """A theorem's condition fails. Not every command that meets this has a --force."""

    def __init__(
        self,
        cause: str,
        condition: Condition,
        fix: str = "Change the inputs",
        *,
        can_force: bool = False,
    ) -> None:
        super().__init__(cause, fix + _OR_FORCE if can_force else fix)
        self.condition = condition
        self.change = fix  # the part of the fix that keeps the guarantee


class NoSolutionError(NoAnswerError):
    """No value of the target is the one at which the statement turns true."""


def is_met(relation: Node, values: Mapping[str, Node]) -> bool:
    """An undecided or meaningless condition is not met."""
    try:
        return bool(holds(substitute(relation, values)))
    except UndefinedError:
        return False


def first_unmet(conditions: Iterable[Condition], values: Mapping[str, Node]) -> Condition | None:
    return next((c for c in conditions if not is_met(c.relation, values)), None)


def nearest_inside(relations: list[Node], name: str, grid: Grid, start: int) -> int | None:
    """Return an index near the start at which all the relations in one name hold."""
    index: int | None = start
    for _ in range(len(relations) + 1):
        if index is None:
            break
        unmet = [r for r in relations if not is_met(r, {name: grid.node(index)})]
        if not unmet:
            return index
        kept = [relation for relation in relations if relation not in unmet]
        index = _nearest_meeting(unmet[0], kept, name, grid, index)
    return None


def _nearest_meeting(
    wanted: Node, kept: list[Node], name: str, grid: Grid, start: int
) -> int | None:
    # "a <= x <= b" holds only on a stretch, which a walk could stride over.
    if isinstance(wanted, tuple) and wanted[0] == "and":
        return nearest_inside([*wanted[1:], *kept], name, grid, start)
    found = (_walk(wanted, kept, name, grid, start, side) for side in (1, -1))
    return next((index for index in found if index is not None), None)


def _walk(
    wanted: Node, kept: list[Node], name: str, grid: Grid, start: int, side: int
) -> int | None:
    """Go one way until the wanted relation is met, or until one that held is lost."""
    reach = grid.last - side * start

    def meets(relations: list[Node], distance: int) -> bool:
        at = {name: grid.node(start + side * min(distance, reach))}
        return all(is_met(relation, at) for relation in relations)

    def stops(distance: int) -> bool:
        return meets([wanted], distance) or not meets(kept, distance)

    try:
        doublings = first_true(lambda bits: stops(1 << bits), 0, 0, reach.bit_length())
        if doublings is None:
            return None
        distance = min(1 << doublings, reach)
        if distance < _EXACTLY_NEAREST_WITHIN or not meets(kept, distance):
            distance = first_true(stops, distance // 2, 0, distance) or distance
        return start + side * distance if meets([wanted, *kept], distance) else None
    except LimitError:
        return None


def explain(problem: Problem, condition: Condition) -> UnmetError:
    """Name the condition, and the values that break it."""
    involved = [name for name in names(condition.relation) if name in problem.inputs]
    given = listed(f"{name} = {problem.inputs[name].text}" for name in involved)
    here = f", but here {given}" if involved else ""
    return UnmetError(f"{problem.entry.id} needs {condition.text}{here}", condition)
