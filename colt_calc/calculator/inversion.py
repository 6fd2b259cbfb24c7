"""Solve a problem's statement for its unknown, by searching the grid of possible answers.

The search runs over positions: grid indices, negated if need be so that a greater position always
makes the statement easier. The conditions are taken to hold on one stretch of positions. Every
result was tested in the statement itself, so it is true whatever the registry says of trends.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from colt_calc.arithmetic.certify import MOST_DIGITS, holds, is_costly, settled, whole
from colt_calc.arithmetic.functions import BINDERS, stepwise_functions
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.rationals import with_plain_sides
from colt_calc.arithmetic.search import first_true
from colt_calc.arithmetic.tree import ONE, Node, find, names, rewrite, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.conditions import NoSolutionError, first_unmet, nearest_inside
from colt_calc.calculator.grid import DecimalGrid, Grid, inner_value
from colt_calc.calculator.problem import Condition, PastLimitError, Problem
from colt_calc.calculator.rearranging import rearranged
from colt_calc.calculator.values import read_value, simplest
from colt_calc.errors import InputError, LimitError, NoAnswerError
from colt_calc.registry import domains
from colt_calc.registry.model import Entry, Teeth

if TYPE_CHECKING:
    from colt_calc.calculator.steering import Steering

_UNDEFINED = Condition("a formula that has a value", ("==", ONE, ONE))
LOOK_AHEAD = (*range(1, 13), 16, 24, 32, 64)  # in doublings
_MOST_RESTARTS = 200
_USUAL_STRIDES, _MOST_STRIDES = 12, 600
_LARGEST_STEERED = 10**280
_MOST_UNDECIDED = 2  # each has run up to the precision cap, which is slow


class Boundary(NamedTuple):
    meets: int  # the grid index of the last value, going the hard way, that meets the statement
    beyond: int  # its neighbour, which does not
    edge: Condition | None  # what the neighbour breaks, if not the statement itself
    certified: bool


def check_invertible(entry: Entry, target: str) -> None:
    if target == entry.gives:
        return
    trend = entry.monotone.get(target)
    if trend is not None and trend.direction != "none":
        return
    if trend is None:
        reason = f"its registry does not say under `monotone:` how {entry.gives} moves with it"
    else:
        reason = trend.reason.rstrip(".") or f"{entry.gives} is not monotone in it"
    raise NoAnswerError(
        f"{entry.id} cannot be solved for {target}: {reason}",
        f"Try values of {target} with `colt bound` or `colt sweep` instead",
    )


def invert(problem: Problem, grid: Grid, start: Node | None = None) -> Boundary:
    # Homework asks for an eps or a delta above 1 too, so the search may go on there.
    may_be_vacuous = problem.parameter.vacuous and problem.easier > 0
    try:
        search = _Search(problem, grid, start, capped=True)
    except NoAnswerError:
        if not may_be_vacuous:
            raise
        uncapped = _Search(problem, grid, ONE, capped=False)
        return uncapped.boundary(uncapped.run())
    position = search.run()
    if may_be_vacuous and position is not None and search.edge(position) in search.domain:
        uncapped = _Search(problem, grid, None, capped=False, near=position)
        further = uncapped.run()
        if uncapped.edge(further) is not _UNDEFINED:
            return uncapped.boundary(further)
        # A pole at 1, as of ln(1 - eps), means a solution that rounds up to 1.
        if uncapped.edge(position) is _UNDEFINED:
            return Boundary(position, position - 1, None, certified=True)
    return search.boundary(position)


def usual_value(problem: Problem) -> Node:
    example = problem.entry.example
    usual = {problem.entry.gives: example.answer, **example.inputs}.get(problem.target)
    try:
        return read_value(problem.parameter, usual).value
    except InputError:
        return inner_value(problem.parameter)


class _Search:
    def __init__(
        self,
        problem: Problem,
        grid: Grid,
        start: Node | None,
        *,
        capped: bool,
        near: int | None = None,
    ) -> None:
        self.problem, self.grid = problem, grid
        entry, target = problem.entry, problem.target
        self.domain = [
            Condition(f"{target} {comparison} {end}", (comparison, target, parse(end)))
            for comparison, end in domains.ends(problem.parameter.domain)
            if capped or comparison.startswith(">")
        ]
        trend = entry.monotone.get(target)
        stated = [] if problem.force else list(problem.conditions)
        if trend and trend.within:
            stated.append(
                Condition(f"{trend.within} to be solved for {target}", parse(trend.within))
            )
        if entry.limit:
            stated.append(Condition(entry.limit, parse(entry.limit)))
        self.constraints = self.domain + [
            condition._replace(relation=with_plain_sides(relation))
            for condition in stated
            # The candidates for a free parameter meet its conditions, as the answer's check shows.
            if names(relation := problem.substituted(condition.relation)) == [target]
        ]
        self.outcome: Callable[[int], Condition | bool | None] = cache(self._outcome)
        self.undecided = 0
        self.too_large: LimitError | None = None
        self.stride = grid.stride
        self.starts_close = near is not None
        self.start = self._start(start) if near is None else near - 1
        if entry.steer and not self.starts_close:
            if entry.best and not problem.free and target == entry.gives:
                # A fixed choice may suit only a stretch of sizes. None lies below the best one's.
                others = {n: read for n, read in problem.inputs.items() if n not in entry.best}
                self._steer(Problem(entry, others, target).steering)
            self._steer(problem.steering)

    def _at(self, position: int) -> dict[str, Node]:
        return {self.problem.target: self.grid.node(position * self.problem.easier)}

    def _float(self, position: int) -> float:
        """Return NaN where a condition fails, or the value is too large for a float."""
        if not first_unmet(self.constraints, self._at(position)):
            with suppress(OverflowError):
                return float(self.grid.value(position * self.problem.easier))
        return math.nan

    def _start(self, hint: Node | None) -> int:
        problem = self.problem
        index = self._by_algebra({})
        if index is None:
            index = self.grid.index(usual_value(problem) if hint is None else hint)
        relations = [constraint.relation for constraint in self.constraints]
        inside = nearest_inside(relations, problem.target, self.grid, index)
        if inside is None:
            unmet = first_unmet(self.constraints, self._at(index * problem.easier))
            raise self._blocked(unmet or _UNDEFINED)
        return inside * problem.easier

    def _steer(self, steering: "Steering") -> None:
        """Move the start to where floats put the boundary."""
        from colt_calc.arithmetic.rough import rough_zero

        @cache
        def slack(position: int) -> float:
            if math.isnan(x := self._float(position)) or math.isnan(found := steering.slack(x)):
                return math.inf if position > self.start else -math.inf
            return found

        if math.isinf(slack(self.start)):
            return
        way = -1 if slack(self.start) >= 0 else 1

        def place(steps: int) -> int:
            """Return the end of so many strides, each four times the last."""
            return self.start + way * self.grid.stride * ((1 << 2 * steps) // 3)

        def is_past(steps: int) -> bool:
            return abs(place(steps)) >= self.grid.last or (slack(place(steps)) >= 0) == (way > 0)

        steps = next(filter(is_past, range(1, _USUAL_STRIDES)), None)
        steps = steps or first_true(is_past, _USUAL_STRIDES, 1, _MOST_STRIDES)
        if steps is None or abs(place(steps)) >= self.grid.last:
            return
        near, far = place(steps - 1), place(steps)
        is_choosing = self.problem.free and not isinstance(self.grid, DecimalGrid)
        if is_choosing and abs(far) > _LARGEST_STEERED:
            raise PastLimitError(self.problem.entry, is_declared=False)
        guess = rough_zero(slack, *sorted((near, far)))
        edges = [
            first_unmet(self.constraints, self._at(position)) for position in (guess, guess - 1)
        ]
        # A refusal needs no proof, and at its limit an entry is at its slowest.
        if any(edge and self._is_limit(edge) for edge in edges):
            raise PastLimitError(self.problem.entry)
        self.start = (guess - 1 if not edges[1] else near) if edges[0] else guess
        self.stride = max(1, abs(far - near) >> 48)
        if is_choosing and self.problem.free and self.stride > 1:
            # Floats gave the first digits of a long count. Their choice leaves the rest to algebra.
            chosen = self.problem.unknowns(self._at(guess)[self.problem.target])
            index = self._by_algebra({self.problem.free: chosen[self.problem.free]})
            self.start = self.start if index is None else index * self.problem.easier

    def _by_algebra(self, chosen: dict[str, Node]) -> int | None:
        """Return where rearranging puts the boundary. The search then has only to confirm it."""
        statement = substitute(self.problem.statement, chosen)
        assert isinstance(statement, tuple)
        steps = rearranged(statement[1], statement[2], self.problem.target)
        if steps and (chosen or not self.problem.free):
            try:
                index = self.grid.index(steps[-1][1])
            except LimitError as error:
                self.too_large = error
            except UndefinedError:
                pass
            else:
                self.stride, self.starts_close = 1, True
                return max(-self.grid.last, min(index, self.grid.last))
        return None

    def _outcome(self, position: int) -> Condition | bool | None:
        at = self._at(position)
        try:
            found = first_unmet(self.constraints, at) or self.problem.holds_at(
                at[self.problem.target]
            )
        except UndefinedError:
            return _UNDEFINED
        self.undecided += found is None
        if self.undecided > _MOST_UNDECIDED:
            raise LimitError(
                f"{self.problem.entry.id} cannot be solved at such extreme values",
                "Use milder ones",
            )
        return found

    def edge(self, position: int | None) -> Condition | None:
        found = None if position is None else self.outcome(position)
        return found if isinstance(found, Condition) else None

    def _passes(self, position: int) -> bool:
        found = self.outcome(position)
        if isinstance(found, Condition):
            return position > self.start
        # When undecided, claim less: the size does not suffice, and is not ruled out either.
        return self.problem.is_necessary if found is None else found

    def _first(self, test: Callable[[int], bool], start: int, low: int) -> int | None:
        smooth = self.problem.free is None and not find(self.problem.statement, *BINDERS)
        return first_true(
            test,
            start,
            low,
            self.grid.last,
            stride=self.stride,
            interpolate=self._interpolate if smooth else None,
        )

    def _interpolate(self, low: int, high: int, bits: int) -> int | None:
        statement = self.problem.statement
        assert isinstance(statement, tuple)
        if self.edge(low) or self.edge(high):
            return None
        # Logarithms come first, since the sides may be towers that no ball can hold.
        for gap in (("sub", *(("ln", side) for side in statement[1:])), ("sub", *statement[1:])):
            first, second = (substitute(gap, self._at(end)) for end in (low, high))
            share = ("div", ("mul", Fraction(4 << bits), first), ("sub", first, second))
            with suppress(UndefinedError, LimitError):
                return low + ((high - low) * whole(share, "floor")[0] >> bits + 2)
        return None

    def run(self) -> int | None:
        entry = self.problem.entry
        if entry.search == "first" and self.problem.target == entry.gives:
            return self._first_tooth()
        if entry.teeth and self.problem.target == entry.gives:
            return self._last_tooth(entry.teeth)
        position = self._first(self._passes, self.start, -self.grid.last)
        for _ in range(_MOST_RESTARTS):
            if position is None or self.edge(position) or (lapse := self._lapse(position)) is None:
                break
            position = self._first(self._passes, lapse, lapse)
        return position

    def _lapse(self, position: int) -> int | None:
        """Return a later position at which the statement fails again, if one can be found."""
        problem, statement = self.problem, self.problem.statement
        if problem.easier < 0 or isinstance(self.grid, DecimalGrid) or problem.free or position < 1:
            return None
        trend = problem.entry.monotone.get(problem.target)
        if trend and trend.manner == "always":
            return None
        later = [] if is_costly(statement) else [position << shift for shift in LOOK_AHEAD]
        for step in find(statement, *stepwise_functions()):
            if names(step) == [problem.target] and (jump := self._next_jump(step, position)):
                later += [jump, self._next_jump(step, jump) or jump]
        return next((p for p in sorted(later) if p < self.grid.last and not self._passes(p)), None)

    def _next_jump(self, step: Node, position: int) -> int | None:
        level = settled(substitute(step, self._at(position)))

        def differs(later: int) -> bool:
            return settled(substitute(step, self._at(later))) != level

        return first_true(differs, position, position, position << 8)

    def _first_tooth(self) -> int | None:
        """Find the very first solution, for a statement whose `least` only rises and only hurts.

        With `least` frozen at its present value, the solution comes no later than the true one.
        """
        position: int | None = self._first(
            lambda p: p > self.start or not self.edge(p), self.start, 0
        )
        while position is not None and not self._passes(position):
            at = self._at(position)
            frozen = rewrite(
                self.problem.statement,
                lambda part, at=at: settled(substitute(part, at)) if part[0] == "least" else part,  # type: ignore[misc]
            )

            def meets(later: int, frozen: Node = frozen) -> bool:
                at = self.problem.unknowns(self._at(later)[self.problem.target])
                return bool(holds(substitute(frozen, at)))

            position = self._first(meets, position + 1, position + 1)
        return position

    def _last_tooth(self, teeth: Teeth) -> int | None:
        """Walk down from where the statement is proved to hold, to just above its last failure.

        With the step frozen at its value just below, one test covers a whole stretch.
        """
        problem = self.problem
        position = max(whole(problem.substituted(parse(teeth.end)), "ceil")[1], 1)
        if self.outcome(position) is not True:
            return self._first(self._passes, position, position)
        step, stride = problem.substituted(teeth.step), position // 8 + 1
        while not first_unmet(self.constraints, self._at(position - 1)):
            level = simplest(settled(substitute(step, self._at(position - 1))))
            frozen = problem.substituted(substitute(problem.relation, {teeth.step: level}))
            while not self._meets(frozen, position - stride):
                if stride == 1:
                    return position
                stride = stride * 2 // 3
            position -= stride
            stride += stride // 16 + 1
        return position

    def _meets(self, statement: Node, position: int) -> bool:
        at = self._at(position)
        if first_unmet(self.constraints, at):
            return False
        found = holds(substitute(statement, at))
        return self.problem.is_necessary if found is None else found

    def boundary(self, position: int | None) -> Boundary:
        problem = self.problem
        if position is None:
            raise self._no_solution()
        if blocked := self.edge(position):
            raise self._blocked(blocked)
        if position == -self.grid.last:
            raise self.too_large or NoAnswerError(
                f"Every {problem.target} meets {problem.entry.id} with these inputs, as far as "
                f"{MOST_DIGITS} digits, so there is no greatest one",
                "Tighten the other inputs",
            )
        edge = self.edge(position - 1)
        if edge and self._is_limit(edge):
            raise self._blocked(edge)
        is_closed = (
            edge in self.domain
            and problem.target == problem.entry.gives
            and bool(find(edge.relation, "<=", ">="))
        )
        is_end = is_closed or (edge in self.domain and problem.parameter.type == "integer")
        if edge and problem.is_necessary and not is_end:
            within = "" if edge in self.domain else f" that meets {edge.text}"
            raise NoSolutionError(
                f"{problem.entry.id} rules out no {problem.asked}{within} with these inputs",
                "Tighten the other inputs",
            )
        certified = None not in (self.outcome(position), self.outcome(position - 1))
        return Boundary(position * problem.easier, (position - 1) * problem.easier, edge, certified)

    def _is_limit(self, condition: Condition) -> bool:
        return condition.text == self.problem.entry.limit

    def _blocked(self, condition: Condition) -> Exception:
        entry = self.problem.entry
        if self._is_limit(condition):
            return PastLimitError(entry)
        if condition in self.domain or condition is _UNDEFINED:
            return self._no_solution()
        fate = "every such {} is ruled out" if self.problem.is_necessary else "no such {} is enough"
        cause = f"{entry.id} needs {condition.text}, and {fate.format(self.problem.target)} here"
        return NoSolutionError(cause, self._loosening())

    def _no_solution(self) -> NoSolutionError:
        cause = f"No {self.problem.asked} meets {self.problem.entry.id} with these inputs"
        return NoSolutionError(cause, self._loosening())

    def _loosening(self) -> str:
        if self.problem.target == self.problem.entry.gives:
            return "Ask for a weaker guarantee, or use a simpler class"
        return "Loosen the other inputs"
