"""Where a slipped statement turns true: roughly for a screen, and then for certain."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property

from colt_calc.arithmetic.certify import sign
from colt_calc.arithmetic.functions import stepwise_functions
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.rough import FAILURES, Rough, Values, rough, rough_slack
from colt_calc.arithmetic.search import lowest_point
from colt_calc.arithmetic.tree import ONE, Node, find, names, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.problem import Problem
from colt_calc.calculator.solve import within_limit
from colt_calc.calculator.values import simplest
from colt_calc.errors import LimitError
from colt_calc.homework.verdict import Side


class _Filled(Problem):
    """A pattern with one question's numbers put in."""

    def __init__(self, pattern: Problem, values: Mapping[str, Node]) -> None:
        super().__init__(pattern.entry, pattern.inputs, pattern.target, force=True)
        self.pattern, self.numbers = pattern, values

    def substituted(self, node: Node) -> Node:
        return substitute(self.pattern.substituted(node), self.numbers)


class Crossing:
    """The real number that answers a pattern: a problem whose inputs are still names.

    Two comparisons tell whether a number is that answer, for far less than solving costs.
    If `mirrored`, the answer is one minus the pattern's unknown.
    """

    def __init__(self, pattern: Problem, *, mirrored: bool) -> None:
        self.pattern, self.mirrored = pattern, mirrored
        self.rounds_up = pattern.rounds_up != mirrored
        self._easier = -pattern.easier if mirrored else pattern.easier
        statement = pattern.substituted(pattern.entry.statement)
        assert isinstance(statement, tuple)
        comparison, left, right = statement
        # An explicit entry has what it gives on the left, and more of that is always the easy way.
        left_is_roomy = pattern.entry.formula is not None or comparison.startswith(">")
        self.sides = (right, left) if left_is_roomy else (left, right)
        self.needs = set(names(statement)) - {pattern.target, pattern.free}
        steps = find(statement, *stepwise_functions())
        self._is_stepwise = any(pattern.target in names(step) for step in steps)

    @cached_property
    def _slack(self) -> Rough:
        return rough_slack(*self.sides)

    @cached_property
    def _candidate(self) -> Rough:
        return rough(
            self.pattern.substituted(parse(self.pattern.entry.best[self.pattern.free or ""]))
        )

    def rough_side(self, values: Values, x: float) -> int | None:
        """Guess the sign of x minus the crossing, or return None if floats cannot."""
        at = {**values, self.pattern.target: 1 - x if self.mirrored else x}
        try:
            slack = self._slack(at) if self.pattern.free is None else self._best_slack(at)
        except FAILURES:
            return None
        return None if math.isnan(slack) else self._easier if slack >= 0 else -self._easier

    def _best_slack(self, at: dict[str, float]) -> float:
        # One good choice proves a sufficient size; one bad choice rules a size out.
        way = 1 if self.pattern.is_necessary else -1

        @cache
        def score(i: int) -> float:
            return way * self._slack(
                {**at, self.pattern.free or "": self._candidate(at | {"i": i})}
            )

        return way * score(lowest_point(score, enough=-1e-6))

    def side(self, values: Mapping[str, Node]) -> Side:
        """Return the certain comparison, for a question with these values."""
        problem = _Filled(self.pattern, values)
        small, large = (substitute(part, values) for part in self.sides)

        @cache
        def side(x: Node) -> int | None:
            try:
                x = simplest(("sub", ONE, x)) if self.mirrored else x
                if not within_limit(problem, {problem.target: x}):
                    return None
                at = problem.unknowns(x, thorough=False)
                found = sign(substitute(("sub", large, small), at))
            except (UndefinedError, LimitError):
                return None
            # Along a step the two sides stay equal, so equality there does not mark the crossing.
            if found == 0 and self._is_stepwise:
                return self._easier
            return None if found is None else found * self._easier

        return side


def as_float(node: Node) -> float | None:
    try:
        found = float(node) if isinstance(node, Fraction) else rough(node)({})
    except FAILURES:
        return None
    return found if node == 0 or 1e-300 < abs(found) < 1e300 else None
