"""Answer one question: evaluate an entry, or solve it for another parameter."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal, Inexact
from fractions import Fraction
from functools import partial
from numbers import Integral
from typing import NamedTuple

from colt_calc.arithmetic.certify import (
    LARGEST_EXPONENT,
    Rounding,
    approximate,
    holds,
    is_whole,
    significant,
    whole,
)
from colt_calc.arithmetic.functions import stepwise_functions
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import UNROUNDED, as_node, decimal_context, number_text
from colt_calc.arithmetic.tree import ZERO, Node, find, names, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.arithmetic.work import OverBudgetError, budget
from colt_calc.calculator.conditions import (
    NoSolutionError,
    UnmetError,
    explain,
    first_unmet,
    is_met,
)
from colt_calc.calculator.ends import ends
from colt_calc.calculator.grid import DecimalGrid, grid_for
from colt_calc.calculator.posing import fallback_inputs, pose
from colt_calc.calculator.problem import PastLimitError, Problem
from colt_calc.calculator.remarks import notes_on, warnings_on
from colt_calc.calculator.values import Input, fits, simplest
from colt_calc.errors import ColtError, InputError, NoAnswerError
from colt_calc.registry.model import Entry, Registry

DIGITS = 6
MOST_SIGNIFICANT_DIGITS = 1000
# An unrounded value has at least so many digits, and so many places past a whole answer.
FORMULA_RAW_DIGITS, FORMULA_RAW_PLACES = 15, 6
SEARCH_RAW_DIGITS, SEARCH_RAW_PLACES = 12, 4
MOST_RAW_DIGITS = 60
# About a microsecond each: for an answer, and for its unrounded value or for advice.
_MOST_WORK, _MOST_FURTHER_WORK = 1_700_000, 400_000
_LONGEST_COMPLEMENT = 900  # digits; one minus a tiny delta must still be short enough to type


class Answer(NamedTuple):
    problem: Problem
    solution: int | Decimal  # the target's value
    certified: bool
    # After a search: the next value, on the other side of the statement.
    neighbour: int | Decimal | None
    reports: Mapping[str, int | Decimal]
    forced: bool  # given although one of the theorem's conditions fails
    warnings: Sequence[str]
    notes: Sequence[str]
    is_fallback: bool = False  # a weaker entry answered in place of the one that was asked

    @property
    def value(self) -> int | Decimal:
        """The number that goes under the name asked for."""
        return _as_asked(self.problem, self.solution)

    @property
    def asked(self) -> str:
        return self.problem.asked

    @property
    def vacuous(self) -> bool:
        return _is_vacuous(self.problem, self.solution)

    @property
    def out_of_range(self) -> bool:
        return _is_out_of_range(self.problem, self.solution)

    @property
    def guaranteed(self) -> bool:
        return self.entry.promises and not (self.forced or self.vacuous or self.out_of_range)

    @property
    def entry(self) -> Entry:
        return self.problem.entry

    @property
    def target(self) -> str:
        return self.problem.target

    @property
    def inputs(self) -> Mapping[str, Input]:
        return self.problem.inputs


def solve(
    registry: Registry,
    entry: Entry,
    values: Mapping[str, object],
    target: str | None = None,
    *,
    digits: int = DIGITS,
    force: bool = False,
) -> Answer:
    return solve_problem(registry, pose(registry, entry, values, target, force=force), digits)


def check_digits(digits: int) -> int:
    if not isinstance(digits, Integral) or not 1 <= int(digits) <= MOST_SIGNIFICANT_DIGITS:
        raise InputError(f"digits must be a whole number from 1 to {MOST_SIGNIFICANT_DIGITS}", "")
    return int(digits)


def solve_problem(registry: Registry, problem: Problem, digits: int = DIGITS) -> Answer:
    """Answer a problem, or else say what would give it an answer."""
    attempt = partial(solve_without_advice, registry, digits=digits)
    try:
        return attempt(problem)
    except UnmetError as error:
        from colt_calc.calculator.advice import for_unmet

        raise for_unmet(problem, error, attempt) from None
    except NoSolutionError as error:
        from colt_calc.calculator.advice import for_no_solution

        with suppress(OverBudgetError), budget(_MOST_FURTHER_WORK):
            raise for_no_solution(problem, error, attempt) from None
        raise


def solve_without_advice(registry: Registry, problem: Problem, digits: int) -> Answer:
    """Past its entry's limit, a problem goes to the weaker bound that the entry names."""
    entry = problem.entry
    try:
        return _with_companions(registry, solve_without_fallback(problem, digits), digits)
    except PastLimitError as error:
        if entry.fallback is None:
            raise
        reason = error.cause
    weaker = registry.entries[entry.fallback]
    given = fallback_inputs(problem, weaker)
    instead = pose(registry, weaker, given, problem.asked, force=problem.force)
    instead.spelled = problem.spelled
    instead.class_notes, instead.class_conditions = problem.class_notes, problem.class_conditions
    try:
        found = _with_companions(registry, solve_without_fallback(instead, digits), digits)
    except NoSolutionError as error:
        cause = f"{error.cause}; the same goes for {entry.id}, wherever it can be computed"
        raise NoSolutionError(cause, error.fix) from None
    notice = f"{reason}, so this is the weaker {weaker.id}."
    return found._replace(warnings=[notice, *found.warnings], is_fallback=True)


def _with_companions(registry: Registry, answer: Answer, digits: int) -> Answer:
    problem, reports = answer.problem, {}
    for name, companion in problem.entry.companions.items():
        other, solution = registry.entries[companion.bound], as_node(answer.solution)
        nodes: dict[str, Node] = {n: n for n in (*problem.values, problem.target)}
        nodes |= {n: parse(text) for n, text in companion.given.items()}
        values = {}
        for n in nodes.keys() & other.parameters.keys() - {other.gives}:
            value = simplest(substitute(problem.substituted(nodes[n]), problem.unknowns(solution)))
            values[n] = Input(value, value, companion.given.get(n, n))
        with suppress(ColtError):  # a forced or vacuous answer may be outside its conditions
            end = solve_without_advice(registry, pose(registry, other, values), digits).value
            reports[name] = end
            if companion.opposite and problem.is_complement and problem.target == other.gives:
                reports |= {name: answer.value, companion.opposite: one_minus(end)}
    return answer._replace(reports={**answer.reports, **reports}) if reports else answer


def one_minus(value: int | Decimal) -> int | Decimal:
    return 1 - value if isinstance(value, int) else UNROUNDED.subtract(1, value)


def solve_without_fallback(problem: Problem, digits: int = DIGITS) -> Answer:
    """An entry that declares a limit is a costly one, so its work is limited as well."""
    is_limited = problem.entry.limit and check_digits(digits) <= FORMULA_RAW_DIGITS
    try:
        with budget(_MOST_WORK if is_limited else math.inf):
            return _solved(problem, check_digits(digits))
    except OverBudgetError:
        raise PastLimitError(problem.entry, is_declared=False) from None
    except UndefinedError as error:
        raise NoAnswerError(
            f"{problem.entry.id} has no value at these inputs: {error.reason}", "Change them"
        ) from None


def _solved(problem: Problem, digits: int) -> Answer:
    entry, notes = problem.entry, notes_on(problem)
    # What the inputs alone decide is checked before any work, and the rest once there is a value.
    early = [
        c
        for c in problem.conditions
        if not (problem.force or names(problem.substituted(c.relation)))
    ]
    if unmet := first_unmet(early, problem.values):
        raise explain(problem, unmet)
    if not within_limit(problem):
        raise PastLimitError(entry)
    neighbour: int | Decimal | None = None
    if problem.is_direct:
        value, certified = _evaluated(problem, digits)
    else:
        value, neighbour, certified, stop = _searched(problem, digits)
        notes += [f"The answer stops at {stop}."] if stop else []
    at = problem.unknowns(as_node(value))
    known = {name: substitute(node, at) for name, node in problem.values.items()} | at
    unmet = first_unmet((c for c in problem.conditions if c not in early), known)
    if unmet and not problem.force:
        raise explain(problem, unmet)
    reports = {
        name: _plain(substitute(problem.written_out(name), known), digits) for name in entry.reports
    }
    reports |= ends(entry, known, digits)
    if problem.free:  # in full, so that it works when it is put back
        # A necessary count rests on the choice that rules out its neighbour.
        is_beside = problem.is_necessary and isinstance(neighbour, int)
        chosen = problem.unknowns(Fraction(neighbour or 0)) if is_beside else at
        reports[problem.free] = _plain(chosen[problem.free], MOST_SIGNIFICANT_DIGITS)
    warnings = warnings_on(
        problem,
        unmet,
        vacuous=_is_vacuous(problem, value),
        out_of_range=_is_out_of_range(problem, value),
        certified=certified,
    )
    if problem.is_complement and isinstance(value, Decimal) and _complement(problem, value)[1]:
        notes.append(
            f"{problem.target} = {number_text(value)}, so {problem.asked} is rounded once more."
        )
    forced = unmet is not None
    return Answer(problem, value, certified, neighbour, reports, forced, warnings, notes)


def _searched(
    problem: Problem, digits: int
) -> tuple[int | Decimal, int | Decimal | None, bool, str | None]:
    """Return the solution, its neighbour, whether it is certified, and what else stopped it."""
    from colt_calc.calculator.inversion import check_invertible, invert

    entry, parameter = problem.entry, problem.parameter
    check_invertible(entry, problem.target)
    grid = grid_for(parameter, digits)
    try:
        boundary = invert(problem, grid)
    except NoSolutionError:
        if problem.target == entry.gives and entry.kind == "lower" and fits(parameter, ZERO):
            return 0 if parameter.type == "integer" else Decimal(0), None, True, None
        if problem.target != entry.gives or not parameter.vacuous or problem.is_necessary:
            raise
        # The bound has nothing to say, and an error or a probability is always at most 1.
        return 1 if parameter.type == "integer" else Decimal(1), None, True, None
    value = grid.value(boundary.meets)
    if boundary.edge:
        is_floor = isinstance(value, Decimal) and value.adjusted() <= -LARGEST_EXPONENT
        floor, condition = "the least value that colt writes", f"the condition {boundary.edge.text}"
        return value, None, boundary.certified, floor if is_floor else condition
    neighbour = grid.value(boundary.beyond)
    if problem.is_necessary and isinstance(value, Decimal):
        value, neighbour = _outward(problem, value, neighbour)
    return value, neighbour, boundary.certified, None


def _as_asked(problem: Problem, solution: int | Decimal) -> int | Decimal:
    if not problem.is_complement:
        return solution
    if isinstance(solution, int):
        return 1 - solution
    return _complement(problem, solution)[0]


def _complement(problem: Problem, solution: Decimal) -> tuple[Decimal, bool]:
    """Return one minus the solution, on the safe side, and whether it had to be rounded."""
    digits = max(_LONGEST_COMPLEMENT, len(solution.as_tuple().digits) + 20)
    context = decimal_context(digits, ROUND_FLOOR if problem.rounds_up else ROUND_CEILING)
    value = context.normalize(context.subtract(1, solution))
    return value or Decimal(0), bool(context.flags[Inexact])


def _is_out_of_range(problem: Problem, value: int | Decimal) -> bool:
    return not (_is_vacuous(problem, value) or fits(problem.parameter, as_node(value)))


def _is_vacuous(problem: Problem, value: int | Decimal) -> bool:
    return problem.parameter.vacuous and value >= 1


def within_limit(problem: Problem, at: Mapping[str, Node] | None = None) -> bool:
    """Tell whether the inputs are within the entry's limit. A search watches over the unknown."""
    if problem.entry.limit is None:
        return True
    limit = substitute(problem.substituted(parse(problem.entry.limit)), at or {})
    parts = limit[1:] if isinstance(limit, tuple) and limit[0] == "and" else [limit]
    return all(names(part) or is_met(part, {}) for part in parts)


def _outward(
    problem: Problem, inside: int | Decimal, outside: int | Decimal
) -> tuple[int | Decimal, int | Decimal]:
    """What is necessary of a real must be rounded to the weaker claim, unless it is exact."""
    statement = substitute(problem.statement, problem.unknowns(as_node(inside)))
    assert isinstance(statement, tuple)
    # Along a step the two sides stay equal, so equality there does not mark the crossing.
    steps = find(problem.statement, "least", *stepwise_functions())
    is_exact = problem.target not in names(("and", *steps)) and is_met(("==", *statement[1:]), {})
    return (inside, outside) if is_exact else (outside, inside)


def _evaluated(problem: Problem, digits: int) -> tuple[int | Decimal, bool]:
    formula = problem.formula
    rounding: Rounding = "ceil" if problem.rounds_up else "floor"
    span: tuple[int | Decimal, int | Decimal]
    if problem.parameter.type == "integer":
        span = whole(formula, rounding)
    else:
        low, high = significant(formula, digits, rounding)
        span = low.normalize(UNROUNDED), high.normalize(UNROUNDED)
    return span[0] if problem.is_necessary else span[1], span[0] == span[1]


def _plain(node: Node, digits: int) -> int | Decimal:
    return whole(node, "floor")[0] if is_whole(node) else approximate(node, digits)


def unrounded(answer: Answer) -> Decimal | None:
    """Return the real number that the answer was rounded from, where there is one."""
    raw = _unrounded_solution(answer)
    if raw is None or not answer.problem.is_complement:
        return raw
    return _complement(answer.problem, raw)[0]


def _unrounded_solution(answer: Answer) -> Decimal | None:
    problem, solution = answer.problem, answer.solution
    length = Decimal(solution).adjusted() + 1 if isinstance(solution, int) else 0
    try:
        if problem.is_direct:
            digits = max(FORMULA_RAW_DIGITS, length + FORMULA_RAW_PLACES)
            return approximate(problem.formula, min(digits, MOST_RAW_DIGITS))
        if answer.neighbour is None or problem.free:
            return None
        from colt_calc.calculator.inversion import invert

        middle = ("div", ("add", as_node(solution), as_node(answer.neighbour)), Fraction(2))
        if holds(substitute(problem.statement, {problem.target: middle})) is None:
            return None
        grid = DecimalGrid(min(max(SEARCH_RAW_DIGITS, length + SEARCH_RAW_PLACES), MOST_RAW_DIGITS))
        with budget(_MOST_FURTHER_WORK if problem.entry.limit else math.inf):
            boundary = invert(problem, grid, start=middle)
        return None if boundary.edge else grid.value(boundary.meets)
    except (ColtError, OverBudgetError):
        return None
