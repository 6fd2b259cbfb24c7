"""Read an assignment file. Each fault is given with its line and its fix."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from graphlib import CycleError
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from colt_calc.calculator.values import read_expression
from colt_calc.decoding import byte_blocks
from colt_calc.errors import (
    ColtError,
    InputError,
    LimitError,
    MissingInputError,
    did_you_mean,
    listed,
    quoted,
)
from colt_calc.homework.assignment.posing import Poser
from colt_calc.homework.assignment.tasks import Assignment, Choices, Steps, Task
from colt_calc.homework.assignment.variants import OWN_COLUMNS
from colt_calc.homework.exports.prompts import placeholders
from colt_calc.homework.slips import DIAGNOSES
from colt_calc.homework.verdict import read_standard
from colt_calc.registry.document import Document, Place, validated
from colt_calc.registry.model import Registry
from colt_calc.registry.schema import Section, Text

_MOST_BYTES, _MOST_QUESTIONS = 1 << 20, 200
_COMMAS = "Write numbers like 1000 and 0.5, since a comma ends a value here"
# A list that has both `, ` and a comma inside a number, as [1,500, 2,500] has.
_MIXED_COMMAS = r"choose: *\[(?=[^]]*[0-9],[0-9])(?=[^]]*, )[^]'\"(]*\]"


def _as_value(value: object) -> object:
    if isinstance(value, list):
        return {}  # no kind of value, which gets the message that lists them
    return {"value": value} if isinstance(value, str) else value


class ValueSpec(Section):
    value: Text | None = None
    first: Text | None = Field(None, alias="from")
    to: Text | None = None
    step: Text | None = None
    choose: list[Text] | None = None
    answer: Text | None = None


class QuestionSpec(Section):
    id: Annotated[Text, StringConstraints(max_length=60)]
    prompt: Text | None = None
    bound: Text | None = None
    class_spec: Text | None = Field(None, alias="class")
    key: Text | None = None
    target: Text | None = Field(None, alias="for")
    values: dict[str, Annotated[ValueSpec, BeforeValidator(_as_value)]] = Field({})
    points: Text = "1"
    credit: dict[str, Text] = Field({})
    tolerance: Text | None = None
    min_digits: Text | None = None
    column: Text | None = None
    by_hand: bool = False


class AssignmentSpec(Section):
    version: Literal["1"]
    title: Text = "Assignment"
    seed: Text = "0"
    questions: list[QuestionSpec]


def load_assignment(path: str, registry: Registry) -> Assignment:
    document = Document(path, _content(path))
    spec = validated(document, AssignmentSpec, "an assignment", "questions")
    if not 1 <= len(spec.questions) <= _MOST_QUESTIONS:
        document.fail(["questions"], f"an assignment has from 1 to {_MOST_QUESTIONS} questions")
    if mixed := re.search(_MIXED_COMMAS, document.text):
        line = document.text.count("\n", 0, mixed.start()) + 1
        raise InputError(f"{path}, line {line}: these commas could be read two ways", _COMMAS)
    ids = [question.id for question in spec.questions]
    tasks = [
        _Question(document, ["questions", place], question).task(ids)
        for place, question in enumerate(spec.questions)
    ]
    texts: list[Place] = [("questions", place, "prompt") for place in range(len(tasks))]
    garbled = list(filter(None, map(document.doubt, [("title",), *texts])))
    assignment = Assignment(spec.title, spec.seed, tasks, garbled)
    _check_keys(document, assignment, Poser(registry))
    return assignment


def _content(path: str) -> bytes:
    content = b""
    for block in byte_blocks(path):
        if len(content := content + block) > _MOST_BYTES:
            raise LimitError(
                f"{path} is over the limit of 1 MiB", "Give the assignment's YAML file"
            )
    return content


@contextmanager
def _at(document: Document, place: Place) -> Iterator[None]:
    """Put the line before an error, and speak of the file's keys instead of flags."""
    try:
        yield
    except ColtError as error:
        is_missing = isinstance(error, MissingInputError)
        fault = error.cause, "Add it under `values`" if is_missing else error.fix
        document.fail(place, *(re.sub(r"(?<![\w`])--(?=[A-Za-z])", "", text) for text in fault))


def _check_keys(document: Document, assignment: Assignment, poser: Poser) -> None:
    """Work out each key at both ends of its ranges, where a fault is likeliest."""
    places: dict[str, Place] = {t.id: ["questions", n] for n, t in enumerate(assignment.tasks)}
    try:
        order = assignment.working_order
    except CycleError as error:
        circle = error.args[1][1:]
        document.fail(
            places[circle[0]],
            f"the answer to {listed(circle)} is needed to find itself",
            "Remove an `answer:`",
        )
    for end in (0, -1):
        values: dict[str, Mapping[str, str]] = {}
        for task in order:
            drawn = {name: draw.choice(end % draw.size) for name, draw in task.drawn.items()}
            with _at(document, places[task.id]):
                values[task.id] = poser.completed(assignment, task, drawn, values)
                known = poser.pose(task, values[task.id]).shown
                for name in placeholders(task.prompt or ""):
                    if name not in known:
                        raise InputError(
                            f"the prompt has {{{name}}}, which has no value",
                            f"Add {name} under `values`, or write {{{{{name}}}}} to show braces",
                        )


class _Question:
    def __init__(self, document: Document, place: Place, spec: QuestionSpec) -> None:
        self.document, self.place, self.spec = document, place, spec

    def task(self, ids: list[str]) -> Task:
        spec = self.spec
        with self._at("id"):
            if [id.casefold() for id in ids].index(spec.id.casefold()) != self.place[-1]:
                raise InputError(f"an earlier question is {quoted(spec.id)} too", "Rename one")
        with self._at():
            if not (spec.bound or spec.class_spec or spec.key or spec.by_hand):
                fix = "Add `bound`, `class` or `key`, or else `by_hand: true`"
                raise InputError("the question asks for nothing", fix)
            if spec.key and (spec.bound or spec.class_spec or spec.target):
                raise InputError("`key` cannot go with `bound`, `class` or `for`", "Keep one kind")
        with self._at("tolerance"):
            tolerance = read_standard(spec.tolerance).tolerance
        with self._at("min_digits"):
            digits = int(text) if re.fullmatch("[0-9]{1,9}", text := spec.min_digits or "1") else 0
            standard = read_standard(None, digits)._replace(tolerance=tolerance)
        with self._at("points"):
            if (points := _number(spec.points)) < 0 or "%" in spec.points:
                raise InputError(f"{quoted(spec.points)} is no number of points", "Write 2 or 0.5")
        for name, value in spec.values.items():
            with self._at("values", name):
                _check_value(name, value, ids)
        return Task(
            spec.id,
            spec.prompt,
            spec.column,
            points,
            {id: self._share(id, text) for id, text in spec.credit.items()},
            standard,
            spec.bound,
            spec.target,
            spec.class_spec,
            spec.key,
            {name: value.value for name, value in spec.values.items() if value.value},
            {
                n: self._draw(n, value)
                for n, value in spec.values.items()
                if value.to or value.choose
            },
            {name: value.answer for name, value in spec.values.items() if value.answer},
            spec.by_hand,
        )

    @contextmanager
    def _at(self, *keys: str) -> Iterator[None]:
        with _at(self.document, [*self.place, *keys]):
            yield

    def _share(self, id: str, text: str) -> Fraction:
        with self._at("credit", id):
            if id not in DIAGNOSES:
                hint = did_you_mean(id, DIAGNOSES) or f"Write {listed(DIAGNOSES, 'or')}"
                raise InputError("there is no such diagnosis", hint)
            share = _number(text)
            # In a question of 2 points, 1 could be a point or the whole.
            is_unclear = share and "%" not in text and _number(self.spec.points) != 1
            if not 0 <= share <= 1 or (is_unclear and share == 1):
                raise InputError(
                    f"{quoted(text)} is not clearly a share of the points", "Write it like 50%"
                )
            return share

    def _draw(self, name: str, value: ValueSpec) -> Steps | Choices:
        if value.choose:
            return Choices(value.choose)
        with self._at("values", name):
            first, last = _number(value.first or ""), _number(value.to or "")
            if value.step is None and (first.denominator, last.denominator) != (1, 1):
                raise InputError("a range of fractions needs a step", "Add one, as in `step: 0.01`")
            if (step := _number(value.step or "1")) <= 0 or last < first:
                raise InputError("the range is empty", "Go from low to high, by a step above 0")
            return Steps(first, step, (last - first) // step + 1)


def _check_value(name: str, value: ValueSpec, ids: list[str]) -> None:
    if name in OWN_COLUMNS or name == "class" or not re.fullmatch(r"[A-Za-z][\w-]*", name, re.A):
        fix = "Put `class` beside `values`" if name == "class" else "Choose a word such as n or eps"
        raise InputError("a value cannot have this name", fix)
    is_range = any([value.first, value.to, value.step])
    kinds = sum(map(bool, [value.value, is_range, value.choose, value.answer]))
    if kinds != 1 or (is_range and not (value.first and value.to)):
        raise InputError(
            "this is no one kind of value",
            "Write a number, {from: 8, to: 14}, {choose: [8, 10]} or {answer: ID}",
        )
    if value.answer and value.answer not in ids:
        hint = did_you_mean(value.answer, ids) or "Give another question's id"
        raise InputError(f"there is no question {quoted(value.answer)}", hint)
    if any(re.fullmatch("0[0-9]+", item) for item in value.choose or ()):
        raise InputError("a comma seems to have split a number", _COMMAS)


def _number(text: str) -> Fraction:
    value = read_expression(text, "unknown").value
    if not isinstance(value, Fraction):
        raise InputError(f"{quoted(text)} is not a plain number", "Write it like 2, 0.5 or 50%")
    return value
