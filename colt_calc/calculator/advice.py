"""What to offer someone whose question has no answer. Each offer has been tried first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Protocol, TypeAlias

from colt_calc.arithmetic.certify import whole
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import as_node, number_text
from colt_calc.arithmetic.tree import ONE, Node, names, substitute
from colt_calc.calculator.conditions import NoSolutionError, UnmetError, nearest_inside
from colt_calc.calculator.grid import grid_for
from colt_calc.calculator.inversion import usual_value
from colt_calc.calculator.problem import Condition, Problem
from colt_calc.calculator.values import Input
from colt_calc.errors import ColtError, LimitError
from colt_calc.registry import domains


class Found(Protocol):
    """What advice needs to know of an answer."""

    @property
    def solution(self) -> int | Decimal: ...
    @property
    def vacuous(self) -> bool: ...
    @property
    def out_of_range(self) -> bool: ...


Attempt: TypeAlias = Callable[[Problem], Found]
Changes: TypeAlias = dict[str, Input]

_MOST_CHANGES = 4
_MOST_CHOICES = 3  # inputs to try for one condition
_LONGEST_OFFER = 40  # characters


def for_unmet(problem: Problem, error: UnmetError, attempt: Attempt) -> UnmetError:
    changes = next(_mended(problem, error.condition, {}, attempt), None)
    fix = f"{_flags(problem, changes)} would meet it" if changes else "Change the inputs"
    can_force = _works(problem.changed({}, force=True), attempt)
    return UnmetError(error.cause, error.condition, fix, can_force=can_force)


def for_no_solution(problem: Problem, error: NoSolutionError, attempt: Attempt) -> NoSolutionError:
    gives = problem.entry.gives
    if problem.target == gives:
        return error
    for value, reason in _results(problem, attempt):
        changes = {gives: _given(value)}
        is_short = len(changes[gives].text) <= _LONGEST_OFFER
        if is_short and _works(problem.changed(changes, force=problem.force), attempt):
            fix = f"{reason}{_flags(problem, changes)} would give an answer"
            return NoSolutionError(error.cause, fix)
    return error


def _given(value: int | Decimal) -> Input:
    return Input(as_node(value), as_node(value), number_text(value))


def _works(problem: Problem, attempt: Attempt) -> bool:
    try:
        attempt(problem)
    except ColtError:
        return False
    return True


def _flags(problem: Problem, changes: Changes) -> str:
    """Write each change under the name that the user chose, which it has to replace."""
    flags = []
    for name, read in changes.items():
        spelling = problem.spelled.get(name, name)
        is_complement = spelling == problem.entry.parameters[name].complement
        if is_complement and isinstance(read.value, Fraction):
            flags.append(f"--{spelling} {number_text(ONE - read.value)}")
        else:
            flags.append(f"--{name if is_complement else spelling} {read.text}")
    return " ".join(flags)


def _mended(
    problem: Problem, condition: Condition, changes: Changes, attempt: Attempt
) -> Iterator[Changes]:
    """Meet this condition by changing one input, and then any that fails next."""
    current = problem.changed(changes)
    adjustable = (
        name
        for name in names(condition.relation)
        if name in current.values and name not in changes and current.inputs[name].origin != "class"
    )
    for name in islice(adjustable, _MOST_CHOICES):
        if (value := _nearest_meeting(current, condition, name)) is None:
            continue
        further = changes | {name: _given(value)}
        try:
            attempt(problem.changed(further))
        except UnmetError as error:
            if len(further) < _MOST_CHANGES:
                yield from _mended(problem, error.condition, further, attempt)
        except ColtError:
            continue
        else:
            yield further


def _nearest_meeting(problem: Problem, condition: Condition, name: str) -> int | Decimal | None:
    others = {key: value for key, value in problem.values.items() if key != name}
    relation = substitute(condition.relation, others)
    if names(relation) != [name] or names(problem.values[name]):
        return None
    parameter = problem.entry.parameters[name]
    grid = grid_for(parameter, digits=3)
    try:
        start = grid.index(problem.values[name])
    except LimitError:
        return None
    found = nearest_inside([*domains.relations(parameter, name), relation], name, grid, start)
    # Next to zero the nearest value is absurdly small, and some other change is the better advice.
    if found is None or 0 < abs(found) < grid.stride:
        return None
    value = grid.value(found)
    return value if len(number_text(value)) <= _LONGEST_OFFER else None


def _results(problem: Problem, attempt: Attempt) -> Iterator[tuple[int | Decimal, str]]:
    """Yield values of what the entry gives at which the target may have a solution, and why."""
    entry, target = problem.entry, problem.target
    easy_end = "<=" if problem.easier > 0 else ">="
    for comparison, end in domains.ends(problem.parameter.domain):
        if comparison == easy_end and not problem.is_necessary:
            with suppress(ColtError):
                yield (
                    _result_at(problem, parse(end), attempt),
                    f"Even {target} = {end} needs more. ",
                )
    formula = entry.expand(parse(entry.formula or "0"))
    if isinstance(formula, tuple) and formula[0] == "max" and not problem.is_upper:
        fixed = [
            term for term in map(problem.substituted, formula[1:]) if target not in names(term)
        ]
        with suppress(ColtError):
            least = max((whole(term, "ceil")[1] for term in fixed), default=0)
            if least > 0:
                yield least, f"A term without {target} already needs more. "
    with suppress(ColtError):
        yield _result_at(problem, usual_value(problem), attempt), ""


def _result_at(problem: Problem, x: Node, attempt: Attempt) -> int | Decimal:
    gives = problem.entry.gives
    inputs = {name: read for name, read in problem.inputs.items() if name != gives}
    forward = Problem(problem.entry, inputs | {problem.target: Input(x, x, "")}, gives)
    found = attempt(forward)
    if found.vacuous or found.out_of_range:
        raise NoSolutionError(f"{gives} is out of its range", "Loosen the other inputs")
    return found.solution
