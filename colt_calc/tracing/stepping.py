"""What a trace is given and finds, and the loop and the bound that on-line learners share."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias, TypeVar

from colt_calc.calculator.solve import solve
from colt_calc.errors import ColtError, LimitError
from colt_calc.learners.tabular import OnlineLearner
from colt_calc.registry.model import Registry
from colt_calc.tables.columns import Columns, Limit
from colt_calc.tables.examples import Examples

TABLE_LIMIT = Limit(rows=1000, cells=100_000)
ANY, NOTHING = "?", "∅"

# Values under the keys that they have in JSON.
Fields: TypeAlias = Mapping[str, Any]
Instance = TypeVar("Instance")

_MOST_DIGITS = 3_000_000


class Task(NamedTuple):
    registry: Registry
    examples: Examples
    options: Fields  # as read, with None for one that has no default and was left out
    unlabeled: Columns | None  # the rows of --classify


class MistakeBound(NamedTuple):
    """A registry entry's limit with why it holds for these examples, or why none is given."""

    reason: str
    id: str | None = None
    limit: int | None = None


class Working(NamedTuple):
    rule: str  # the conventions that were followed
    attributes: Sequence[str]  # the name of each place in a hypothesis or an instance
    start: Fields
    steps: Sequence[Fields]
    result: Fields
    bound: MistakeBound | None = None
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()


class Traced(NamedTuple):
    learner: str
    title: str
    source: str
    examples: Examples
    working: Working


def follow(
    learner: OnlineLearner[Instance],
    instances: Sequence[Instance],
    examples: Examples,
    state: Callable[[], Fields],
    working: Callable[[Instance], Fields] = lambda _: {},
) -> list[Fields]:
    """Show the learner each example, and note its `working` before and its `state` after.

    The working may put None for the prediction, where the learner takes neither side.
    """
    steps: list[Fields] = []
    digits = 0.0
    for place, (instance, label) in enumerate(zip(instances, examples.labels, strict=True)):
        seen = {"prediction": learner.predict(instance), **working(instance)}
        prediction = seen.pop("prediction")
        learner.learn(instance, label)
        step = {
            "example": place + 1,
            "instance": [str(column.cells[place]) for column in examples.attributes],
            "label": label,
            **seen,
            "prediction": prediction,
            "mistake": prediction != label,
            **state(),
        }
        steps.append(step)
        digits += sum(map(_digits, step.get("weights", ())))
        if digits > _MOST_DIGITS:
            raise LimitError(
                f"The exact weights pass {_MOST_DIGITS} digits in all at example {place + 1}",
                "Trace fewer examples, or use rounder numbers",
            )
    return steps


def _digits(number: Fraction) -> float:
    return 0.3 * sum(part.bit_length() for part in number.as_integer_ratio())


def count_mistakes(steps: Sequence[Fields]) -> int:
    return sum(step["mistake"] for step in steps)


def mistake_bound(task: Task, bound_id: str, reason: str, **inputs: object) -> MistakeBound:
    """Evaluate an entry whose assumption about the labels has been checked."""
    try:
        answer = solve(task.registry, task.registry.entry(bound_id), inputs, "mistakes")
    except ColtError as error:
        return MistakeBound(f"{bound_id} does not apply: {error.cause}")
    if not answer.guaranteed:
        return MistakeBound(f"{bound_id} guarantees nothing for these values")
    return MistakeBound(reason, answer.entry.id, int(answer.value))


def names(examples: Examples) -> list[str]:
    return [column.name for column in examples.attributes]


def bit_rows(examples: Examples) -> list[tuple[bool, ...]]:
    return list(zip(*(column.bits() for column in examples.attributes), strict=True))
