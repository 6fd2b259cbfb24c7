"""Registry files to the frozen model. The built-in file and a course's load the same way."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import Node, names
from colt_calc.errors import Fault, did_you_mean, listed
from colt_calc.registry import format1
from colt_calc.registry.declarations import Declarations, in_use
from colt_calc.registry.document import Document, Place, validated
from colt_calc.registry.format1 import PREFIX, moved_aside, own_functions_first
from colt_calc.registry.formulas import Scope
from colt_calc.registry.model import (
    ERRORS,
    Application,
    Companion,
    Comparison,
    Count,
    Entry,
    Erratum,
    Example,
    Guarantee,
    HypothesisClass,
    Inheritance,
    Measure,
    Registry,
    Teeth,
    Trend,
)
from colt_calc.registry.schema import (
    BoundSpec,
    ClassSpec,
    ComparisonSpec,
    ParameterSpec,
    RegistrySpec,
)

_TREND = r"(?:(eventually|roughly) )?(up|down)(?: while (.+))?|none(?:[,:;] *(.*))?"


def build(files: Iterable[tuple[str, bytes]]) -> Registry:
    """Build the first file, which is the built-in one, and lay each of the others over it."""
    (name, content), *courses = files
    builder = _Builder()
    builder.add(Document(name, content, "utf-8"))
    builder.start_courses()
    for name, content in courses:
        builder.add(Document(name, content))
    return builder.registry()


class _Builder:
    document: Document

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.aliases: dict[str, str] = {}
        self.shared = Declarations({}, {})
        self.classes: dict[str, HypothesisClass] = {}
        self.guarantees: dict[str, Guarantee] = {}
        self.errata: dict[str, Erratum] = {}
        self.references: dict[str, str] = {}
        self.learners: dict[str, str] = {}
        self.hardest: dict[str, dict[str, str]] = {}
        self.traits = {"d", "H"}  # what is known of a class, by name
        self.inheritances: list[Inheritance] = []
        self.course_bounds: list[str] = []
        self.course_classes: list[str] = []
        self.built_in: Registry | None = None  # set once the courses' files are being added
        # Built-in names that format 1 did not have, and that no course has taken yet.
        self.newer_bounds: set[str] = set()

    def registry(self) -> Registry:
        learners = {**(self.built_in.learners if self.built_in else {}), **self.learners}
        return Registry(
            dict(self.entries),
            dict(self.aliases),
            dict(self.shared.parameters),
            dict(self.classes),
            dict(self.guarantees),
            dict(self.errata),
            learners,
            list(self.inheritances),
            list(self.course_bounds),
            list(self.course_classes),
            dict(self.hardest),
        )

    def start_courses(self) -> None:
        """From here on, a file builds on what format 1 had and on the courses before it."""
        self.built_in = self.registry()
        self.shared = Declarations(self.built_in.parameters, {})
        self.references = {k: v for k, v in self.references.items() if k in format1.REFERENCES}
        self.learners = {}
        self.newer_bounds = {*self.entries, *self.aliases} - format1.BOUNDS

    def add(self, document: Document) -> None:
        self.document = document
        spec = validated(document, RegistrySpec, "a registry", "bounds")
        if self.built_in:
            self._give_way(self.built_in, spec)
            self.course_bounds += spec.bounds
            self.course_classes += spec.classes
        self.references |= spec.references
        self.learners |= spec.learners
        self.errata |= {key: Erratum(**dict(erratum)) for key, erratum in spec.errata.items()}
        self.guarantees |= {key: Guarantee(**dict(item)) for key, item in spec.guarantees.items()}
        for key, item in spec.guarantees.items():
            gaps = filter(None, [item.gap])
            self._require(("guarantees", key, "gap"), gaps, self.guarantees, "a guarantee")
        self._add_traits(spec)
        self.shared = self._declared((), spec.parameters)
        claimed = set(spec.bounds)
        for name, bound in spec.bounds.items():
            entry = self._entry(name, bound)
            earlier = self.entries.get(self.aliases.get(name, name), entry)
            self.entries[name] = entry._replace(replaces=earlier.statement != entry.statement)
            self.aliases.pop(name, None)
            for alias in bound.aliases:
                if alias in claimed:
                    document.fail(("bounds", name, "aliases"), f"{alias} is taken", "Rename it")
                claimed.add(alias)
                self.aliases[alias] = name
        for name, bound in spec.bounds.items():
            for other in bound.companions.values():
                place = ("bounds", name, "companions")
                self._require(place, [other.bound], self.entries, "a bound")
                known = self.entries[other.bound].parameters
                self._require(place, other.given, known, f"a parameter of {other.bound}")
            if bound.fallback:
                place = ("bounds", name, "fallback")
                self._require(place, [bound.fallback], self.entries, "a bound")
                # Only within a file, since a built-in bound may gain a fallback in any release.
                if bound.fallback in spec.bounds and spec.bounds[bound.fallback].fallback:
                    document.fail(place, "that bound falls back too", "Name the last one")
        for name, kind in spec.classes.items():
            self.classes[name] = self._class(name, kind)

    def _add_traits(self, spec: RegistrySpec) -> None:
        for known, traits in spec.hardest.items():
            for name, text in traits.items():
                Scope(self.document, {}).check(("hardest", known, name), text, local=[known])
            self.hardest[known] = self.hardest.get(known, {}) | traits
            self.traits.update(traits)
        for name, kind in spec.classes.items():
            if taken := {"d", "H"} & kind.traits.keys():
                self.document.fail(("classes", name, "traits"), f"{min(taken)} has its own key")
            self.traits.update(kind.traits)

    def _give_way(self, built_in: Registry, spec: RegistrySpec) -> None:
        """Move aside the newer built-ins whose names this file uses for things of its own."""
        aliases = [alias for bound in spec.bounds.values() for alias in bound.aliases]
        bounds = self.newer_bounds & {*spec.bounds, *aliases}
        # A file may reword one of format 1's guarantees, but in another setting it is another.
        guarantees = {
            key
            for key, own in spec.guarantees.items()
            if key in built_in.guarantees
            and PREFIX + key not in self.guarantees
            and (key not in format1.GUARANTEES or own.setting != built_in.guarantees[key].setting)
        }
        self.newer_bounds -= bounds
        moved = moved_aside(self.registry(), bounds, guarantees)
        self.entries, self.aliases = dict(moved.entries), dict(moved.aliases)
        self.classes, self.guarantees = dict(moved.classes), dict(moved.guarantees)

    def _require(
        self, place: Place, keys: Iterable[str], known: Collection[str], what: str
    ) -> None:
        for key in keys:
            if key not in known:
                hint = did_you_mean(key, known) or f"Use {listed(list(known)[:12], 'or')}"
                self.document.fail(place, f"{key} is not {what}", hint)

    def _declared(self, owner: Place, specs: Mapping[str, ParameterSpec]) -> Declarations:
        if self.built_in:
            self.inheritances += self.shared.inherited(owner, specs)
        return self.shared.extended(self.document, owner, specs)

    def _entry(self, name: str, spec: BoundSpec) -> Entry:
        place = ("bounds", name)
        declared = self._declared(place, spec.parameters)
        scope = Scope(self.document, declared.parameters)
        for helper, text in spec.where.items():
            scope.define((*place, "where", helper), helper, text)
        self._check_statement(place, spec, scope)
        for index, text in enumerate(spec.conditions):
            scope.check((*place, "conditions", index), text, relation=True)
        if spec.limit:
            scope.check((*place, "limit"), spec.limit, relation=True)
        if spec.teeth:
            self._require((*place, "teeth"), [spec.teeth.step], spec.where, "defined under `where`")
            end = scope.check((*place, "teeth"), spec.teeth.end)
            if _reached(end, spec.where, scope) & {spec.gives, *spec.best}:
                self.document.fail((*place, "teeth"), "`end` may use only the inputs")
            if spec.best or spec.formula or scope.parameters[spec.gives].type != "integer":
                self.document.fail(
                    (*place, "teeth"), "this needs an inequality for a whole number, and no `best`"
                )
        for other in spec.companions.values():
            for text in other.given.values():
                scope.check((*place, "companions"), text)
        faults_if_open: dict[str, Fault] = {}
        for free, text in spec.best.items():
            others = len(scope.faults)
            node = scope.check((*place, "best"), text, local=["i"])
            if free in _reached(node, spec.where, scope) - {"i"}:
                scope.fault((*place, "best"), f"the candidates for {free} use {free}", "Use i")
            while len(scope.faults) > others:
                faults_if_open[free] = scope.faults.pop()
        parameters = in_use(place, scope, spec.gives, spec.where)
        if spec.gap:
            self._require((*place, "gap"), ["m", "eps"], parameters, "a parameter of this bound")
            if "k" in parameters:
                self.document.fail((*place, "gap"), "k must be free for the errors", "Rename it")
            parameters["k"] = ERRORS
        self._require((*place, "solved_for"), spec.solved_for, parameters, "a parameter")
        self._require((*place, "best"), spec.best, parameters, "a parameter of this bound")
        self._require((*place, "reports"), spec.reports, spec.where, "defined under `where`")
        self._require((*place, "errata"), spec.errata, self.errata, "an erratum")
        placeholders = re.findall(r"\{(\w+)\}", spec.guarantee)
        named = [*parameters, *spec.where, *spec.companions]
        self._require((*place, "guarantee"), placeholders, named, "a parameter")
        inputs = dict(spec.example)
        if "answer" not in inputs:
            self.document.fail((*place, "example"), "add `answer:`, worked out by hand")
        answer = inputs.pop("answer")
        fields: dict[str, Any] = dict(spec)
        fields |= {
            "id": name,
            "parameters": parameters,
            "monotone": self._trends(place, spec, Scope(self.document, parameters), faults_if_open),
            "source": "; ".join(map(self._cited, spec.source)),
            "errata": [self.errata[key] for key in spec.errata],
            "compare": spec.compare and Comparison(**dict(spec.compare)),
            "example": Example(inputs, answer),
            "teeth": spec.teeth and Teeth(**dict(spec.teeth)),
            "companions": {key: Companion(**dict(item)) for key, item in spec.companions.items()},
            **self._learner(spec.learner),
            "places": {
                n: declared.places[n] for n in parameters if n in declared.places and self.built_in
            },
            "fault": next(iter(scope.faults), None),
            "faults_if_open": faults_if_open,
        }
        if spec.compare:
            self._check_comparison((*place, "compare"), spec.compare, parameters)
        return own_functions_first(Entry(**fields))

    def _check_comparison(self, place: Place, spec: ComparisonSpec, own: Collection[str]) -> None:
        self._require(place, spec.guarantees, self.guarantees, "a guarantee")
        self._require(place, [*spec.given, *spec.takes], own, "a parameter of this bound")
        scope = Scope(self.document, {})
        for text in spec.takes.values():
            scope.check(place, text, local=self.traits)
        if spec.when:
            scope.check(place, spec.when, relation=True, local=self.traits)
        if (spec.takes or spec.when) and not (spec.when and spec.needs):
            self.document.fail(place, "say `when` it applies, and in `needs` the same in words")

    def _check_statement(self, place: Place, spec: BoundSpec, scope: Scope) -> None:
        self._require((*place, "gives"), [spec.gives], scope.parameters, "a parameter")
        if (spec.formula is None) == (spec.inequality is None):
            self.document.fail(place, "give either `formula:` or `inequality:`")
        if spec.formula is not None:
            node = scope.check((*place, "formula"), spec.formula)
            if spec.gives in _reached(node, spec.where, scope) or spec.best:
                self.document.fail(
                    (*place, "formula"),
                    f"a formula cannot use {spec.gives} or `best`",
                    "Write an `inequality:` instead",
                )
            return
        here = (*place, "inequality")
        node = scope.check(here, spec.inequality or "", relation=True)
        if not isinstance(node, tuple) or node[0] not in ("<=", "<", ">=", ">"):
            self.document.fail(here, "write one comparison, and any others under `conditions:`")
        if spec.gives not in _reached(node, spec.where, scope):
            self.document.fail(here, f"it does not use {spec.gives}", "Correct it, or `gives:`")

    def _trends(
        self, owner: Place, spec: BoundSpec, scope: Scope, faults: dict[str, Fault]
    ) -> dict[str, Trend]:
        trends = {}
        for name, text in spec.monotone.items():
            place = (*owner, "monotone", name)
            inputs = [key for key in scope.parameters if key != spec.gives]
            self._require(place, [name], inputs, "an input of this bound")
            found = re.fullmatch(_TREND, text, re.DOTALL)
            if not found:
                self.document.fail(place, "write up, down, 'up while RELATION' or 'none, REASON'")
            manner, direction, within, reason = found.groups()
            if within:
                scope.check(place, within, relation=True)
            while scope.faults:
                faults[name] = scope.faults.pop()
            trends[name] = Trend._make(
                [direction or "none", manner or "always", within, reason or ""]
            )
        return trends

    def _learner(self, text: str | None) -> dict[str, Any]:
        """Identify a learner by its id or by its description. Other text stays as it is."""
        for key, words in self.learners.items():
            if text is not None and text.casefold() in (key, words.casefold()):
                return {"learner": words if text == key else text, "learner_id": key}
        # Format 1 had no learners, so the built-in ones never reword what a course wrote.
        built_in = self.built_in.learners if self.built_in else {}
        for key, words in built_in.items():
            if text is not None and text.casefold() in (key, words.casefold()):
                return {"learner": text, "learner_id": key}
        return {"learner": text, "learner_id": None}

    def _cited(self, text: str) -> str:
        key, comma, place = text.partition(",")
        return self.references.get(key, key) + comma + place

    def _class(self, name: str, spec: ClassSpec) -> HypothesisClass:
        place = ("classes", name)
        declared = self._declared(place, spec.parameters).parameters
        own = {key: declared[key] for key in spec.parameters}
        scope = Scope(self.document, own, lists=[key for key in own if own[key].type == "list"])
        for index, text in enumerate(spec.conditions):
            scope.check((*place, "conditions", index), text, relation=True)
        measures: dict[str, list[Measure]] = {"H": [], "d": [], "growth": []}
        for key, found in measures.items():
            for measure in getattr(spec, key):
                if (measure.exactly is None) == (measure.at_most is None):
                    self.document.fail((*place, key), "give either `exactly:` or `at_most:`")
                formula = measure.exactly or measure.at_most
                if formula != "inf":
                    scope.check((*place, key), formula, local=["m"] if key == "growth" else [])
                if measure.when:
                    scope.check((*place, key), measure.when, relation=True)
                found.append(Measure(formula, measure.exactly is not None, measure.when))
        if not measures["H"] and not measures["d"]:
            self.document.fail(place, "a class needs `H:`, `d:` or both")
        for key, count in spec.counts.items():
            scope.check((*place, "counts", key), count.formula)
        for alias, values in spec.aliases.items():
            self._require((*place, "aliases", alias), values, own, f"a parameter of {name}")
        self._require((*place, "bounds"), spec.bounds, self.entries, "a bound")
        for key, text in spec.traits.items():
            scope.check((*place, "traits", key), text)
        for key, use in ((key, use) for key, uses in spec.bounds.items() for use in uses):
            here = (*place, "bounds", key)
            self._require(here, use.given, self.entries[key].parameters, f"a parameter of {key}")
            for text in use.given.values():
                scope.check(here, text)
            if use.when:
                scope.check(here, use.when, relation=True)
        for key in scope.used:
            if scope.parameters[key].type == "function":
                scope.fault(
                    (*place, "parameters", key), "a class takes no function", "Write it out"
                )
        return HypothesisClass(
            id=name,
            title=spec.title,
            parameters=scope.parameters,
            conditions=spec.conditions,
            measures=measures,
            bounds={
                key: [Application(**dict(use) | self._learner(use.learner)) for use in uses]
                for key, uses in spec.bounds.items()
            },
            note=spec.note,
            example=spec.example.model_dump(exclude_none=True),
            fault=next(iter(scope.faults), None),
            aliases=spec.aliases,
            counts={key: Count(**dict(count)) for key, count in spec.counts.items()},
            traits=spec.traits,
        )


def _reached(node: Node, where: Mapping[str, str], scope: Scope) -> set[str]:
    """Return the names that a formula uses, directly or through its helpers."""
    reached = set(names(node))
    for helper, text in reversed(list(where.items())):
        if helper in reached:
            reached.update(names(parse(scope.own(text))))
    return reached
