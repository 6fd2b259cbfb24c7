"""An assignment, as its file gives it."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import NamedTuple, TypeAlias

from colt_calc.arithmetic.numerals import number_text
from colt_calc.errors import Fault
from colt_calc.homework.verdict import Standard

# By question, and then by name. A value is text, as a person would type it.
Values: TypeAlias = Mapping[str, Mapping[str, str]]
NAME = r"(?<![\w.])[A-Za-z]\w*\b(?! ?\()"  # in an expression, and not that of a function
_PLACES = 4


def shown_points(points: Fraction) -> int | Decimal:
    rounded = round(points * 10**_PLACES)
    whole, rest = divmod(rounded, 10**_PLACES)
    return Decimal(rounded).scaleb(-_PLACES) if rest else whole


class Steps(NamedTuple):
    """Evenly spaced numbers, which may be too many to list."""

    first: Fraction
    step: Fraction
    size: int

    def choice(self, place: int) -> str:
        return number_text(self.first + place * self.step)


class Choices(NamedTuple):
    items: Sequence[str]

    @property
    def size(self) -> int:
        return len(self.items)

    def choice(self, place: int) -> str:
        return self.items[place]


class Task(NamedTuple):
    """One question. Its key is a bound's answer, a class's measure or an expression, if any."""

    id: str
    prompt: str | None
    column: str | None
    points: Fraction
    credit: Mapping[str, Fraction]  # a share of the points, by diagnosis
    standard: Standard
    bound: str | None
    target: str | None
    class_spec: str | None
    key: str | None
    fixed: Mapping[str, str]
    drawn: Mapping[str, Steps | Choices]
    follows: Mapping[str, str]  # the question whose answer is the value
    by_hand: bool = False

    @property
    def has_key(self) -> bool:
        return bool(self.bound or self.class_spec or self.key)

    @property
    def names(self) -> list[str]:
        return [*self.follows, *self.drawn, *self.fixed]

    def mentions(self, text: str) -> set[str]:
        """Return the question's values that an expression is made from."""
        return set(re.findall(NAME, text)).intersection(self.names)


class Assignment(NamedTuple):
    title: str
    seed: str
    tasks: Sequence[Task]
    garbled: Sequence[Fault] = ()  # texts that can be marked against, but not shown to students

    @property
    def possible(self) -> Fraction:
        return sum((task.points for task in self.tasks), Fraction(0))

    @property
    def working_order(self) -> list[Task]:
        """The questions, each after those that it follows from."""
        tasks = {task.id: task for task in self.tasks}
        needs = {task.id: task.follows.values() for task in self.tasks}
        return [tasks[id] for id in TopologicalSorter(needs).static_order()]
