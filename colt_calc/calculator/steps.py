"""A worked solution that a student can follow line by line."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import chain, count
from typing import Any

from colt_calc.arithmetic.certify import approximate, as_fraction, holds, settled
from colt_calc.arithmetic.functions import BINDERS, FUNCTIONS
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import as_node, number_text
from colt_calc.arithmetic.tree import ONE, Node, names, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator import phrases
from colt_calc.calculator.class_formulas import working
from colt_calc.calculator.class_spec import ClassInput
from colt_calc.calculator.problem import resolved
from colt_calc.calculator.rearranging import rearranged
from colt_calc.calculator.solve import Answer
from colt_calc.errors import LimitError
from colt_calc.render.document import Block, Formula, Heading, Line, Math, Paragraph


def steps(answer: Answer) -> list[Block]:
    solution = _Solution(answer)
    parts = solution.direct() if answer.problem.is_direct else solution.searched()
    if answer.problem.is_complement:
        parts = chain(parts, solution.complement())
    numbers = count(1)
    return [Heading(f"{next(numbers)}. {p}") if isinstance(p, str) else p for p in parts]


def _is_looked_up(operator: str) -> bool:
    """Tell whether a student finds this on a calculator, before the plain arithmetic."""
    return operator in FUNCTIONS and FUNCTIONS[operator].looked_up


def _is_short(number: Fraction, digits: int) -> bool:
    room = digits + 6 * (number.denominator == 1)
    # Writing out a long number is slow, and it takes at least the digits of its numerator.
    return abs(number.numerator) < 10**room and len(number_text(number)) <= room


def _chain(*links: tuple[str, Node]) -> Node:
    """Join expressions by = or ≈, leaving out any that repeats the one before."""
    kept = [link for index, link in enumerate(links) if not index or link[1] != links[index - 1][1]]
    relation, node = kept.pop()
    for earlier_relation, earlier in reversed(kept):
        relation, node = earlier_relation, (relation, earlier, node)
    return node


class _Solution:
    def __init__(self, answer: Answer) -> None:
        self.answer, self.problem = answer, answer.problem
        self.result = phrases.numeral(answer.solution)
        size = Decimal(answer.solution)
        length = (
            size.adjusted() + 1 if isinstance(answer.solution, int) else len(size.as_tuple()[1])
        )
        self.digits = min(max(6, length + 3), 40)
        self.written = resolved({name: answer.inputs[name].written for name in self.problem.values})
        self.helpers: dict[str, Node] = {}  # those of `where` whose exact value has been shown

    def value(self, node: Node, digits: int | None = None) -> tuple[str, Node]:
        """Return '==' and the exact value if it is short, or else '~' and some digits."""
        digits = digits or self.digits
        try:
            exact = as_fraction(settled(node))
            rounded = approximate(node if exact is None else exact, digits)
        except (UndefinedError, LimitError):
            return "==", node
        if exact is not None and (_is_short(exact, digits) or as_node(rounded) == exact):
            return "==", exact
        return "~", phrases.numeral(rounded)

    def opening(self, statement: Node) -> Iterator[str | Block]:
        yield "The bound"
        yield from phrases.statement(self.problem.entry)
        yield from self.class_counts()
        yield "Substitute"
        rounded = set()
        for name, text in self.problem.entry.where.items():
            definition = self.substituted(parse(text))
            if not names(definition):
                relation, value = self.value(definition)
                yield Formula(_chain(("", name), ("==", definition), (relation, value)))
                if relation == "==":
                    self.helpers[name] = value
                else:
                    rounded.add(name)
        # With only rounded helpers in it, this line would just repeat the ones above.
        if set(names(statement)) - rounded != {self.problem.target} or not rounded:
            yield Formula(self.substituted(statement))

    def class_counts(self) -> Iterator[str | Block]:
        for name, read in self.answer.inputs.items():
            if isinstance(read, ClassInput):
                yield "Count the hypotheses" if name == "H" else "Find the VC dimension"
                yield Paragraph(f"{read.description.spec}: {read.description.kind.title}.")
                yield Formula(_chain(("", name), *working(read.description, name)))

    def substituted(self, node: Node) -> Node:
        return substitute(self.problem.written_out(substitute(node, self.helpers)), self.written)

    def looked_up(self, node: Node, lines: dict[Node, Node]) -> tuple[str, Node]:
        """Replace each function by its value, adding a line that shows it."""
        if not isinstance(node, tuple):
            return "==", node
        if node[0] in BINDERS:
            return self.look_up(node, [], lines)
        if node[0] == "mul" and self.value(node[1]) == ("==", Fraction(0)):
            return "==", Fraction(0)
        parts = [self.looked_up(child, lines) for child in node[1:]]
        if _is_looked_up(node[0]):
            return self.look_up(node, [self.value(child) for child in node[1:]], lines)
        return _combined(node[0], parts)

    def look_up(
        self, node: tuple[Any, ...], arguments: list[tuple[str, Node]], lines: dict[Node, Node]
    ) -> tuple[str, Node]:
        result = self.value(node)
        middle = [_combined(node[0], arguments)] if arguments else []
        lines.setdefault(node, _chain(("", node), *middle, result))
        return result

    def evaluation(self, formula: Node, label: Node) -> Iterator[str | Block]:
        lines: dict[Node, Node] = {}
        numeric = self.looked_up(formula, lines)
        if lines:
            yield "Evaluate each term"
            yield from map(Formula, lines.values())
        yield "Put them together" if lines else "Calculate"
        links = [numeric]
        if isinstance(formula, tuple) and not _is_looked_up(formula[0]) and len(formula) > 2:
            links.append(_combined(formula[0], [self.value(part) for part in formula[1:]]))
        yield Formula(_chain(("", label), *links, self.close_value(formula)))

    def close_value(self, node: Node) -> tuple[str, Node]:
        """Return a value with enough digits to show on which side of a whole number it lies."""
        for digits in (self.digits, 2 * self.digits, 150):
            relation, shown = self.value(node, digits)
            if relation == "==" or not isinstance(shown, tuple) or "." in shown[1]:
                break
        return relation, shown

    def direct(self) -> Iterator[str | Block]:
        entry = self.problem.entry
        yield from self.opening(entry.statement)
        yield from self.evaluation(self.substituted(parse(entry.formula or "")), "bound")
        yield "Round"
        whole = isinstance(self.answer.solution, int)
        down = not self.problem.rounds_up
        if whole:
            reason = (
                "A count is whole, so the fraction" if down else "Anything less falls short, so it"
            )
            advice = f"{reason} {'is dropped' if down else 'goes up to a whole number'}: "
        else:
            advice = (
                f"The last digit goes {'down' if down else 'up'}, so that the claim stays true: "
            )
        if holds(("==", self.problem.formula, as_node(self.answer.solution))):
            advice = "The value is exact, so it needs no rounding: "
        yield Paragraph([advice, Math(("==", entry.gives, self.result)), "."])

    def searched(self) -> Iterator[str | Block]:
        problem, target = self.problem, self.problem.target
        yield from self.opening(problem.relation)
        relation = self.substituted(problem.relation)
        assert isinstance(relation, tuple)
        if problem.relation[0] == "<" and problem.entry.formula:
            yield Paragraph("The count is the formula rounded down, so it may come this close.")
        path = None if problem.free else rearranged(relation[1], relation[2], target)
        if path and self.answer.neighbour is not None:
            yield "Solve for the point where both sides are equal"
            for unknown, known in path[1:-1]:
                yield Formula(("==", unknown, known))
            yield Formula(_chain(("", target), ("==", path[-1][1]), self.value(path[-1][1])))
        elif not path:
            yield Paragraph(["No rearrangement isolates ", Math(target), ", so search for it."])
        yield "Check the answer and its neighbour"
        for x in (self.answer.solution, self.answer.neighbour):
            if x is not None:
                yield from self.trial(relation, x)
        yield Paragraph(self.conclusion())

    def trial(self, relation: tuple[Any, ...], x: int | Decimal) -> Iterator[Block]:
        at = self.problem.unknowns(as_node(x))
        comparison, small, large = (substitute(part, at) for part in relation)
        met = holds((comparison, small, large))
        for digits in (self.digits, 2 * self.digits, 150):
            left, right = self.value(small, digits), self.value(large, digits)
            if left[1] != right[1] or left[0] == right[0] == "==":
                break
        line: list[str | Math] = ["At ", Math(("==", self.problem.target, phrases.numeral(x)))]
        if self.problem.free:
            line += [", with ", Math(("==", self.problem.free, at[self.problem.free]))]
        verdict = {True: "holds", False: "fails", None: "cannot be decided"}[met]
        yield Paragraph([*line, f", it {verdict}:"], "good" if met else "bad")
        opposite = ">" if comparison == "<=" else ">="
        tail = (comparison if met else opposite, left[1], right[1])
        yield Formula(tail if small == left[1] or names(small) else (left[0], small, tail))

    def conclusion(self) -> Line:
        found = Math(("==", self.problem.target, self.result))
        if self.problem.fails_only_below:
            return ["So no guarantee for all larger sizes can start below ", found, "."]
        if self.problem.is_necessary:
            side = "below" if self.problem.easier > 0 else "above"
            return [f"So every value {side} ", found, " is ruled out."]
        if self.answer.vacuous and self.answer.neighbour is None:
            return ["Nothing smaller meets the bound, so it leaves only ", found, "."]
        place = phrases.place_of_answer(self.problem, is_least=self.problem.easier > 0)
        return ["So ", found, f": {place}."]

    def complement(self) -> Iterator[str | Block]:
        problem, value = self.problem, phrases.numeral(self.answer.value)
        yield f"Turn it into the {problem.asked}"
        steps = (("sub", ONE, problem.target), ("sub", ONE, self.result), value)
        yield Formula(_chain(("", problem.asked), *(("==", step) for step in steps)))


def _combined(operator: str, parts: list[tuple[str, Node]]) -> tuple[str, Node]:
    relation = "~" if any(relation == "~" for relation, _ in parts) else "=="
    return relation, (operator, *(node for _, node in parts))
