"""A question with one student's values put in: its key, and how it marks an answer."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import names
from colt_calc.calculator.class_spec import describe, is_rule, rule_parts
from colt_calc.calculator.evaluation import evaluate, read_formula
from colt_calc.calculator.inputs import spellings
from colt_calc.calculator.posing import usual_target
from colt_calc.commands import may_be_rule
from colt_calc.errors import InputError, listed, quoted
from colt_calc.homework.assignment.tasks import NAME, Assignment, Task, Values
from colt_calc.homework.diagnosis import Diagnostician
from colt_calc.homework.exports.prompts import filled, placeholders
from colt_calc.homework.marking import Question
from colt_calc.homework.notation import plain
from colt_calc.homework.plain_questions import ClassQuestion, ExpressionQuestion
from colt_calc.homework.slips import Diagnosis
from colt_calc.homework.submission import Submission
from colt_calc.registry.model import Registry

Keyed: TypeAlias = Question | ClassQuestion | ExpressionQuestion

_MOST_KEPT = 4096


class Marked(NamedTuple):
    correct: bool
    diagnoses: Sequence[Diagnosis]
    given: Submission


class Posed(NamedTuple):
    task: Task
    question: Keyed | None  # None if there is no key
    expected: int | Decimal | None
    given: Mapping[str, str]  # the question's values, each written out
    shown: Mapping[str, str]  # what a prompt may mention: those, and a bound's other inputs
    defaults: Sequence[str] = ()  # the inputs that the question leaves to its bound

    def mark(self, text: str) -> Marked:
        assert self.question is not None
        given, diagnoses = self.question.judge(text, self.task.standard)
        prompt = filled(self.task.prompt or "", self.shown)
        if not given.is_numeral and _unspaced(given.text) in _unspaced(prompt):
            raise InputError(f"{quoted(given.text)} repeats the prompt", "Work it out")
        return Marked(not diagnoses, diagnoses, given)


def _unspaced(text: str) -> str:
    return re.sub(r"[\s()*]|(?<![0-9])0(?=\.)", "", plain(text))


class Poser:
    def __init__(self, registry: Registry) -> None:
        self.registry, self._diagnostician = registry, Diagnostician(registry)
        self._tasks: dict[str, Task] = {}
        self._posed = lru_cache(_MOST_KEPT)(self._pose)

    def pose(self, task: Task, values: Mapping[str, str]) -> Posed:
        self._tasks[task.id] = task
        return self._posed(task.id, tuple(values.items()))

    def true_values(self, assignment: Assignment, own: Values) -> Values:
        """Add what all students share, and the earlier keys, to one student's own values."""
        values: dict[str, Mapping[str, str]] = {}
        for task in assignment.working_order:
            values[task.id] = self.completed(assignment, task, own.get(task.id, {}), values)
        return values

    def completed(
        self, assignment: Assignment, task: Task, own: Mapping[str, str], earlier: Values
    ) -> dict[str, str]:
        tasks = {other.id: other for other in assignment.tasks}
        keys = {}
        for name, id in task.follows.items():
            if (key := self.pose(tasks[id], earlier[id]).expected) is None:
                raise InputError(f"{id} has no key to take {name} from", "Give it a `key`")
            keys[name] = number_text(key)
        known = {**task.fixed, **own, **keys}
        return {name: known[name] for name in task.names}

    def _pose(self, id: str, items: tuple[tuple[str, str], ...]) -> Posed:
        task, values = self._tasks[id], dict(items)
        if task.bound:
            return self._bound(task, values)
        values, used = _written_out(task, values, ())
        if not task.has_key:
            return Posed(task, None, None, values, values)
        used |= set(placeholders(task.prompt or ""))
        question: ClassQuestion | ExpressionQuestion
        if task.key:
            text = filled(task.key, {name: name for name in values})
            wanted = names(read_formula(text))
            given = {name: value for name, value in values.items() if name in wanted}
            question = ExpressionQuestion(evaluate(text, given, self.registry.parameters))
        else:
            spec, given = self._class_spec(task, values)
            question = ClassQuestion(describe(self.registry, spec), task.target)
        if unused := [name for name in values if name not in used and name not in given]:
            raise InputError(f"nothing uses {listed(unused)}", "Correct the name, or remove it")
        return Posed(task, question, question.expected, values, values)

    def _class_spec(
        self, task: Task, values: Mapping[str, str], taken: Collection[str] = ()
    ) -> tuple[str, dict[str, str]]:
        """Return the spec with the values that it names or leaves open, and those values."""
        spec = task.class_spec or ""
        if missing := [name for name in placeholders(spec) if name not in values]:
            raise InputError(f"the class has {{{missing[0]}}}", "Add it under `values`")
        used = {name: values[name] for name in placeholders(spec)}
        spec = filled_class(spec, used)
        if is_rule(self.registry, spec):
            _check_not_free(spec, values.keys() - taken)
        for name in describe(self.registry, spec, leave_open=True).open:
            if name in values:
                spec += f"{',' if ':' in spec else ':'}{name}={values[name]}"
                used[name] = values[name]
        return spec, used

    def _bound(self, task: Task, values: dict[str, str]) -> Posed:
        entry = self.registry.entry(task.bound or "")
        taken = spellings(entry.parameters)
        functions = [name for name, parameter in taken.items() if parameter.type == "function"]
        values, used = _written_out(task, values, functions)
        # Any other name goes to the bound, which refuses it: a misspelt delta must not default.
        given = {name: text for name, text in values.items() if name in taken or name not in used}
        if task.class_spec:
            spec, own = self._class_spec(task, values, taken)
            given = {name: text for name, text in given.items() if name not in own}
            given["class"] = spec
        target = task.target or usual_target(entry, given)
        question = Question(self.registry, entry, given, target, diagnostician=self._diagnostician)
        answer = question.answer
        inputs = {name: read.text for name, read in answer.inputs.items()}
        defaults = [name for name, read in answer.inputs.items() if read.origin == "default"]
        return Posed(task, question, answer.value, values, inputs | values, defaults)


def filled_class(spec: str, values: Mapping[str, str]) -> str:
    """In a rule each value is one term, so that {s}^2 is positive when s is -2."""
    if not may_be_rule(spec):
        return filled(spec, values)
    is_term = re.compile(r"[0-9.]+|\([^()]*\)").fullmatch
    spec = filled(spec, {n: text if is_term(text) else f"({text})" for n, text in values.items()})
    return re.sub(r"\((-[0-9]+)\)(?= ?\.\.)|(?<=\.\.) ?\((-[0-9]+)\)", r"\1\2", spec)  # as in -3..3


def _check_not_free(spec: str, valued: Collection[str]) -> None:
    from colt_calc.classes.rules.reading import read_rule

    free = {*re.findall(NAME, spec.replace("..", " "))} & {*valued}
    if free := free or {*read_rule(*rule_parts(spec)).parameters} & {*valued}:
        raise InputError(
            f"{min(free)} has a value, but the rule leaves it free",
            f"To put the value in, write {{{min(free)}}} in the rule. Otherwise rename one",
        )


def _written_out(
    task: Task, values: Mapping[str, str], functions: Sequence[str]
) -> tuple[dict[str, str], set[str]]:
    """Put the other values into a value such as 3^n. Return all, and the names that were used."""
    written = dict(values)

    def put(found: re.Match[str]) -> str:
        if (name := found[0]) not in written:
            return name
        return written[name] if re.fullmatch("[0-9.]+", written[name]) else f"({written[name]})"

    for name in task.fixed:
        if name not in functions:
            written[name] = re.sub(NAME, put, re.sub(r"\{(\w+)\}", r"\1", values[name]))
    return written, {name for text in task.fixed.values() for name in task.mentions(text)}
