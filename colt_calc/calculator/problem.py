"""An entry with its inputs put in, leaving one unknown."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from colt_calc.arithmetic.certify import approximate, estimate, holds, is_whole
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import as_decimal, as_node
from colt_calc.arithmetic.search import lowest_point
from colt_calc.arithmetic.tree import ONE, Node, find, names, rewrite, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.values import Input, simplest
from colt_calc.errors import LimitError
from colt_calc.registry.model import Entry, Parameter

if TYPE_CHECKING:
    from colt_calc.calculator.steering import Steering

# extreme: no value on the hard side meets the bound. lasting: every value on the easy side does.
# searched: a better free parameter might go further. sawtooth: only the neighbour is known to fail.
Shape: TypeAlias = Literal["extreme", "lasting", "searched", "sawtooth"]


class PastLimitError(LimitError):
    """The question lies beyond the size that the entry declares, or takes too much work."""

    def __init__(self, entry: Entry, *, is_declared: bool = True) -> None:
        reach = f"is computed only for {entry.limit}"
        super().__init__(
            f"{entry.id} {reach if is_declared else 'would take too long to compute here'}",
            f"Use milder values, or another bound from `colt show {entry.id}`",
        )


class Condition(NamedTuple):
    text: str
    relation: Node  # in the entry's parameters


def resolved(values: Mapping[str, Node]) -> dict[str, Node]:
    """Write each value out, since a default may be a formula in other parameters and defaults."""
    found = dict(values)
    for _ in values:
        if not any(name in values for value in found.values() for name in names(value)):
            break
        found = {name: substitute(value, values) for name, value in found.items()}
    return found


class Problem:
    def __init__(
        self, entry: Entry, inputs: Mapping[str, Input], target: str, *, force: bool = False
    ) -> None:
        self.entry, self.inputs, self.target, self.force = entry, inputs, target, force
        self.functions = [name for name in inputs if entry.parameters[name].type == "function"]
        known = {name: read.value for name, read in inputs.items() if name not in self.functions}
        self.values = resolved(known)
        self.asked = target  # the name that the answer goes under: the target's, or its complement
        self.spelled: dict[str, str] = {}  # the name under which the user gave each input
        self.class_notes: list[str] = []
        self.class_conditions: list[Condition] = []
        self.free = next((name for name in entry.best if name not in inputs), None)

    @property
    def parameter(self) -> Parameter:
        return self.entry.parameters[self.target]

    @property
    def is_complement(self) -> bool:
        """Whether one minus the target is asked for, as a confidence is."""
        return self.asked != self.target

    @property
    def is_direct(self) -> bool:
        """Whether a formula gives the answer, with nothing to search for."""
        return self.entry.formula is not None and self.target == self.entry.gives

    @property
    def is_necessary(self) -> bool:
        """Whether the entry rules values out, where the others promise something."""
        return self.entry.kind == "necessary"

    @property
    def fails_only_below(self) -> bool:
        """Whether the value just below the answer is ruled out, with no word on smaller ones."""
        return self.entry.search == "last" and self.target == self.entry.gives

    @property
    def is_upper(self) -> bool:
        """Whether the entry caps what it gives, as a mistake bound does."""
        return self.entry.kind == "upper"

    @property
    def easier(self) -> int:
        """1 if the statement is easier to meet as the target grows, and -1 if it is harder."""
        trend = self.entry.monotone.get(self.target)
        easier = -1 if trend and trend.direction == "up" else 1
        return -easier if self.entry.kind == "lower" else easier

    @property
    def rounds_up(self) -> bool:
        """Whether the safe side of the target is above its true value."""
        is_count = self.parameter.type == "integer"
        if self.is_direct and self.entry.kind != "lower":
            return not (self.is_upper if is_count else self.is_necessary)
        return self.easier > 0 if is_count else (self.easier > 0) != self.is_necessary

    @property
    def shape(self) -> Shape:
        """What is known of the values on either side of the answer."""
        trend = self.entry.monotone.get(self.target)
        if trend and trend.manner == "roughly":
            return "sawtooth"
        if self.entry.best:
            return "searched"
        if trend:
            return "lasting" if trend.manner == "eventually" else "extreme"
        return "extreme" if self.is_direct or self.entry.search == "first" else "lasting"

    def changed(self, inputs: Mapping[str, Input], *, force: bool = False) -> "Problem":
        """Return the same question with some other inputs."""
        other = Problem(self.entry, {**self.inputs, **inputs}, self.target, force=force)
        other.asked, other.spelled = self.asked, self.spelled
        other.class_notes, other.class_conditions = self.class_notes, self.class_conditions
        return other

    def written_out(self, node: Node) -> Node:
        """Expand helper names and function calls, leaving only numeric parameters."""

        def called(part: tuple[Any, ...]) -> Node:
            if part[0] != "call":
                return part
            argument = self.entry.parameters[part[1]].argument or ""
            return substitute(self.inputs[part[1]].value, {argument: part[2]})

        expanded = self.entry.expand(node)
        return rewrite(expanded, called) if self.functions else expanded

    def substituted(self, node: Node) -> Node:
        """Put the inputs into a formula of the entry."""
        return substitute(self.written_out(node), self.values)

    @cached_property
    def conditions(self) -> list[Condition]:
        found = [Condition(text, self.written_out(parse(text))) for text in self.entry.conditions]
        found += self.class_conditions
        for _, name, argument in find(self.entry.expand(self.entry.statement), "call"):
            parameter = self.entry.parameters[name]
            for text in parameter.requires:
                at_use = substitute(parse(text), {parameter.argument or "": argument})
                relation = self.written_out(at_use)
                if set(names(relation)) <= {*self.inputs, self.target}:
                    found.append(Condition(f"{text} wherever it is used", relation))
        return found

    @cached_property
    def relation(self) -> tuple[str, Node, Node]:
        """The statement as `small <= large` or `small < large`, in the entry's own names."""
        statement = self.entry.statement
        assert isinstance(statement, tuple)
        comparison, left, right = statement
        if self.entry.formula is not None and self.is_upper:
            # "At most 9 mistakes" is promised by any value of the formula below 10.
            counted = self.entry.parameters[self.entry.gives].type == "integer"
            return ("<", right, ("add", left, ONE)) if counted else ("<=", right, left)
        if comparison.startswith(">"):
            return comparison.replace(">", "<"), right, left
        return comparison, left, right

    @cached_property
    def statement(self) -> Node:
        return self.substituted(self.relation)

    @cached_property
    def formula(self) -> Node:
        """An explicit entry's formula, with the inputs put in."""
        return self.substituted(parse(self.entry.formula or ""))

    @property
    def steering(self) -> "Steering":
        return _steering(self)

    def unknowns(self, x: Node, *, thorough: bool = True) -> dict[str, Node]:
        """Return the target's value, and the best choice there for the free parameter if any."""
        at = {self.target: x}
        if self.free is None:
            return at
        free = self.free
        candidates = substitute(self.substituted(parse(self.entry.best[free])), at)

        def candidate(i: int) -> Node:
            return _writable(simplest(substitute(candidates, {"i": Fraction(i)})))

        if self.entry.steer and (indices := self.steering.promising(x)):
            choices = [at | {free: candidate(i)} for i in indices]
            # A lower bound's chance is only approximated in floats, so they may miss by one.
            doubted = choices if self.is_necessary and len(choices) > 1 else []
            failing = (c for c in doubted if holds(substitute(self.statement, c)) is False)
            return next(failing, choices[0])
        _, small, large = self.relation
        slack = substitute(self.substituted(("sub", ("ln", small), ("ln", large))), at)
        # One good choice proves a sufficient size; one bad choice rules a size out.
        side = -1 if self.is_necessary else 1

        def score(i: int) -> float:
            try:
                found = side * estimate(substitute(slack, {free: candidate(i)}))
            except UndefinedError:
                return math.inf
            return math.inf if math.isnan(found) else found

        best = lowest_point(score, enough=-math.inf if thorough else -1e-6)
        return at | {free: candidate(best)}

    def holds_at(self, x: Node) -> bool | None:
        return holds(substitute(self.statement, self.unknowns(x, thorough=False)))


def _writable(node: Node) -> Node:
    """Round a choice that no decimal equals, so that the one reported is the one tested."""
    if is_whole(node) or (isinstance(node, Fraction) and as_decimal(node) is not None):
        return node
    return as_node(approximate(node))


@lru_cache(maxsize=8)
def _steering(problem: Problem) -> "Steering":
    """Kept apart from the problem, which lasts as long as its answer: compiled floats are large."""
    from colt_calc.calculator.steering import Steering

    free = problem.free
    candidates = free and problem.substituted(parse(problem.entry.best[free]))
    return Steering(
        problem.statement, problem.target, free, candidates, is_necessary=problem.is_necessary
    )
