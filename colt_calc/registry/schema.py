"""The shape of a registry file, format version 1."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from colt_calc.registry.model import Kind, Search, Standing


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _as_measure(value: object) -> object:
    return {"exactly": value} if isinstance(value, str) else value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*$", max_length=40)]
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_.-]*$", max_length=60)]
Alias = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$", max_length=40)]
Texts = Annotated[list[Text], BeforeValidator(_as_list)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class ParameterSpec(Section):
    """Inside a bound or a class, only the keys that differ from the shared declaration."""

    meaning: Text | None = None
    type: Literal["integer", "real", "function", "list"] | None = None
    domain: Text | None = None
    default: Text | None = None
    aliases: Annotated[list[Alias], BeforeValidator(_as_list)] = []
    complement: Annotated[Alias | None, BeforeValidator(lambda text: text or None)] = None
    vacuous: bool = False
    argument: Name | None = None
    requires: Texts = []


class ErratumSpec(Section):
    title: Text
    printed: Text
    problem: Text


class GuaranteeSpec(Section):
    setting: Literal["realizable", "agnostic", "noisy"]
    statement: Text
    gap: Id | None = None


class ComparisonSpec(Section):
    guarantees: Texts
    given: dict[Name, Text] = {}
    needs: Text | None = None
    when: Text | None = None
    takes: dict[Name, Text] = {}


class TeethSpec(Section):
    step: Name
    end: Text


class CompanionSpec(Section):
    bound: Id
    given: dict[Name, Text] = {}
    meaning: Text
    opposite: Name | None = None


class BoundSpec(Section):
    title: Text
    aliases: Annotated[list[Id], BeforeValidator(_as_list)] = []
    topic: Text = "Your course"
    keywords: Texts = []
    gives: Name = "m"
    kind: Kind = "sufficient"
    formula: Text | None = None
    inequality: Text | None = None
    search: Search = "lasting"
    teeth: TeethSpec | None = None
    steer: bool = False
    gap: Literal["one-sided", "two-sided"] | None = None
    solved_for: dict[Name, Text] = {}
    companions: dict[Name, CompanionSpec] = {}
    where: dict[Name, Text] = {}
    reports: dict[Name, Text] = {}
    best: dict[Name, Text] = Field(default={}, max_length=1)
    parameters: dict[Name, ParameterSpec] = {}
    conditions: Texts = []
    monotone: dict[Name, Text] = {}
    limit: Text | None = None
    fallback: Id | None = None
    guarantee: Text
    learner: Text | None = None
    source: Texts
    standing: Standing = "literature"
    errata: Texts = []
    note: Text | None = None
    family: Text | None = None
    refuses_class: Text | None = None
    compare: ComparisonSpec | None = None
    example: dict[Name, Text]


class MeasureSpec(Section):
    exactly: Text | None = None
    at_most: Text | None = None
    when: Text | None = None


Measures = Annotated[
    list[Annotated[MeasureSpec, BeforeValidator(_as_measure)]], BeforeValidator(_as_list)
]


class ApplicationSpec(Section):
    given: dict[Name, Text] = {}
    learner: Text | None = None
    when: Text | None = None


class ClassExampleSpec(Section):
    spec: Text
    H: Text | None = None
    d: Text | None = None


class CountSpec(Section):
    formula: Text
    meaning: Text


def _as_aliases(value: object) -> object:
    names = [value] if isinstance(value, str) else value
    return {str(name): {} for name in names} if isinstance(names, list) else value


class ClassSpec(Section):
    title: Text
    aliases: Annotated[dict[Id, dict[Name, Text]], BeforeValidator(_as_aliases)] = {}
    parameters: dict[Name, ParameterSpec] = {}
    conditions: Texts = []
    H: Measures = []
    d: Measures = []
    growth: Measures = []
    counts: dict[Name, CountSpec] = {}
    traits: dict[Name, Text] = {}
    bounds: dict[Id, Annotated[list[ApplicationSpec], BeforeValidator(_as_list)]] = {}
    note: Text | None = None
    example: ClassExampleSpec


class RegistrySpec(Section):
    version: Literal["1"]
    parameters: dict[Name, ParameterSpec] = {}
    references: dict[Id, Text] = {}
    errata: dict[Id, ErratumSpec] = {}
    guarantees: dict[Id, GuaranteeSpec] = {}
    learners: dict[Id, Text] = {}
    bounds: dict[Id, BoundSpec] = {}
    classes: dict[Id, ClassSpec] = {}
    hardest: dict[Literal["d", "H"], dict[Name, Text]] = {}
