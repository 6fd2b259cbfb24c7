"""A user's own `least` and `peak`, which come with no promise of one crossing or one peak."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from heapq import heappop, heappush

from colt_calc.arithmetic.certify import holds, holds_throughout, settled, whole_limit
from colt_calc.arithmetic.functions import BINDERS, LARGEST_LEAST, MOST_SUMMED
from colt_calc.arithmetic.search import first_true
from colt_calc.arithmetic.tree import Node, find, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.arithmetic.work import spend, spent
from colt_calc.calculator.values import require_value, simplest
from colt_calc.errors import LimitError, NoAnswerError

_WORK_TO_CHECK = 400_000  # one range
_MOST_WORK = 3_000_000  # the whole expression
_WORK_TO_ASK = 100  # for a test that needs no arithmetic


class Unfolder:
    """Works out whatever binds a variable. `doubts` says what could not be proved."""

    def __init__(self) -> None:
        self.doubts: dict[str, None] = {}
        self._deadline = spent() + _MOST_WORK

    def unfolded(self, node: Node) -> Node:
        if not isinstance(node, tuple) or not find(node, *BINDERS):
            return node
        if node[0] not in BINDERS:
            return (node[0], *map(self.unfolded, node[1:]))
        operator, name, *limits, body = node
        if operator == "least":
            return Fraction(self._least(name, body))
        first, last = (whole_limit(self.unfolded(limit)) for limit in limits)
        if operator == "sum":
            total: Node = BINDERS[operator](lambda i: self._at(body, name, i), first, last)
            return total
        return self._peak(name, body, first, last)

    def _at(self, body: Node, name: str, index: int) -> Node:
        spend(_WORK_TO_ASK)
        if spent() > self._deadline:
            raise LimitError(f"The search over {name} is too long to settle", "Narrow it")
        require_value(node := self.unfolded(substitute(body, {name: Fraction(index)})))
        return node

    def _test(self, relation: Node, name: str) -> Callable[[int], bool]:
        def test(index: int) -> bool:
            try:
                verdict = holds(self._at(relation, name, index))
            except UndefinedError:
                return False
            if verdict is None:
                raise NoAnswerError(
                    f"At {name} = {index} two values are too close to tell apart", "Change one"
                )
            return verdict

        return test

    def _least(self, name: str, relation: Node) -> int:
        found: int | None = 0
        while found is not None:
            failure, is_covered = self._failure(relation, name, found, LARGEST_LEAST)
            if failure is None and is_covered and self._fails_far_out(relation, name):
                break
            if failure is None:
                checked = "at every whole number up to 10^77" if is_covered else "wherever tried"
                self.doubts[f"From {name} = {found} on, the relation holds {checked}"] = None
                return found
            found = first_true(self._test(relation, name), failure, failure, LARGEST_LEAST)
        raise UndefinedError(
            f"there is no {name} below 10^77 from which the relation keeps holding"
        )

    def _fails_far_out(self, relation: Node, name: str) -> bool:
        with suppress(LimitError, NoAnswerError):
            return not self._test(relation, name)(10**1000)
        return False

    def _peak(self, name: str, term: Node, first: int, last: int) -> Node:
        if last < first:
            raise UndefinedError("its range is empty")
        if last - first < MOST_SUMMED:
            best = self._at(term, name, first)
            for other in (self._at(term, name, i) for i in range(first + 1, last + 1)):
                is_greater = holds((">", other, best))
                best = ("max", best, other) if is_greater is None else other if is_greater else best
            return best
        best = simplest(settled(("peak", name, Fraction(first), Fraction(last), term)))
        failure, is_covered = self._failure(("<=", term, best), name, first, last)
        if failure is not None:
            raise NoAnswerError(
                f"The terms do not rise to one peak: the one at {name} = {failure} is out of line",
                f"Use a range of at most {MOST_SUMMED} terms, which colt tries one by one",
            )
        if not is_covered:
            self.doubts["This is the greatest term if the terms rise to one peak"] = None
        return best

    def _failure(self, relation: Node, name: str, first: int, last: int) -> tuple[int | None, bool]:
        """Look for a place where the relation fails, and tell whether none can have been missed.

        Stretches of doubling length get one try each, and then are halved, the shortest first.
        """
        test, deadline = self._test(relation, name), spent() + _WORK_TO_CHECK
        pending: list[tuple[int, int]] = []  # a length, less one, and a start

        def failure_in(low: int, high: int) -> int | None:
            stretch = ("between", Fraction(low), Fraction(high))
            if low < high and holds_throughout(substitute(relation, {name: stretch})):
                return None
            if not test(middle := (low + high) // 2):
                return middle
            for start, end in ((low, middle - 1), (middle + 1, high)):
                if start <= end:
                    heappush(pending, (end - start, start))
            return None

        furthest, low = None, first
        with suppress(LimitError):  # far out, a term may be past computing
            while low <= last and spent() < deadline:
                high = min(2 * low - first, last)
                furthest = furthest if (found := failure_in(low, high)) is None else found
                low = high + 1
        deadline = spent() + _WORK_TO_CHECK
        while furthest is None and pending and spent() < deadline:
            length, start = heappop(pending)
            furthest = failure_in(start, start + length)
        return furthest, low > last and not pending
