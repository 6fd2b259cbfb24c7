"""The shape of an assignment file, format version 1."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from colt_calc.registry.schema import Section, Text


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
