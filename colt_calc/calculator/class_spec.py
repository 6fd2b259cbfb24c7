"""Named hypothesis classes: their size, VC dimension and growth."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple

from colt_calc.arithmetic.certify import holds, whole
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import ONE, TWO, Node, names, rewrite, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.values import Input, OpenNameError, read_value, simplest
from colt_calc.commands import may_be_rule
from colt_calc.errors import InputError, LimitError, NoAnswerError, did_you_mean, listed, quoted
from colt_calc.registry import domains
from colt_calc.registry.model import Entry, HypothesisClass, Registry

_MOST_ITEMS = 100
_GAPS = r"[\s_\-‐‑–]+"


class Quantity(NamedTuple):
    formula: Node | None  # with the class's numbers put in; None for infinity
    exact: bool  # otherwise an upper bound

    def value(self) -> Node:
        assert self.formula is not None
        try:
            return simplest(self.formula if self.exact else ("floor", self.formula))
        except UndefinedError as error:
            raise InputError(
                f"The class has no such count: {error.reason}", "Check its values"
            ) from None


class Description:
    """One class, with values for its parameters. Its quantities need them all."""

    def __init__(self, kind: HypothesisClass, spec: str, inputs: dict[str, list[Input]]) -> None:
        self.kind, self.spec, self.inputs = kind, spec, inputs

    @property
    def open(self) -> list[str]:
        """The parameters that have no value."""
        return [name for name in self.kind.parameters if name not in self.inputs]

    @property
    def symbols(self) -> list[str]:
        """The open parameters, and any names in the values of the others."""
        values = [item.value for items in self.inputs.values() for item in items]
        return [*self.open, *names(("and", *values))]

    @property
    def same_as(self) -> str | None:
        """The spec under the class's own id, if it was called by another name."""
        if self.kind.id in ("", self.spec.partition(":")[0].strip().lower()):  # a rule has no id
            return None
        values = (f"{n}={'x'.join(x.text for x in items)}" for n, items in self.inputs.items())
        return f"{self.kind.id}:{','.join(values)}".removesuffix(":")

    def substituted(self, text: str) -> Node:
        """Put the class's values into one of its formulas."""
        single = {n: items[0].value for n, items in self.inputs.items() if not self._is_list(n)}

        def multiplied(part: tuple[Any, ...]) -> Node:
            name = next((name for name in names(part) if self._is_list(name)), None)
            if part[0] != "product" or name is None:
                return part
            factors = [substitute(part[1], {name: item.value}) for item in self.inputs[name]]
            return reduce(lambda a, b: ("mul", a, b), factors)

        return substitute(rewrite(parse(text), multiplied), single)

    def _is_list(self, name: str) -> bool:
        return name in self.inputs and self.kind.parameters[name].type == "list"

    def meets(self, condition: str | None) -> bool:
        return self.decided(condition) is True

    def decided(self, condition: str | None) -> bool | Node:
        """Tell whether a condition holds, or return what it asks of the open parameters."""
        return condition is None or _decided(self.substituted(condition), self._least)

    @property
    def _least(self) -> dict[str, Node]:
        """The least value of each open parameter that has one."""
        ends = {name: dict(domains.ends(self.kind.parameters[name].domain)) for name in self.open}
        return {name: parse(found[">="]) for name, found in ends.items() if ">=" in found}

    def _declared(self, key: str) -> Quantity | None:
        for measure in self.kind.measures[key]:
            if self.meets(measure.when):
                infinite = measure.formula == "inf"
                return Quantity(
                    None if infinite else self.substituted(measure.formula), measure.exact
                )
        return None

    @cached_property
    def size(self) -> Quantity:
        return self._declared("H") or Quantity(None, exact=True)

    @cached_property
    def dimension(self) -> Quantity:
        declared = self._declared("d")
        if declared and declared.exact:
            return declared
        limits = [declared.formula] if declared and declared.formula is not None else []
        if self.size.formula is not None:
            limits.append(("lg", self.size.formula))  # shattering d points takes 2^d hypotheses
        return Quantity(("min", *limits) if len(limits) > 1 else next(iter(limits), None), False)

    @property
    def shattered(self) -> Node | None:
        """What the VC dimension is at least, where it is not known exactly."""
        text = None if self.dimension.exact else self.kind.traits.get("shatters")
        return simplest(self.substituted(text)) if text else None

    @property
    def break_point(self) -> Quantity:
        """The least number of points of which no set is shattered; infinite if there is none."""
        if self.dimension.formula is None:
            return self.dimension
        return Quantity(("add", self.dimension.value(), ONE), self.dimension.exact)

    def sauer(self, m: Node) -> Quantity:
        d = m if self.dimension.formula is None else ("min", m, self.dimension.value())
        return Quantity(("Phi", simplest(d), m), exact=False)

    def growth(self, m: Node) -> Quantity:
        declared = self._declared("growth")
        limits = [self.sauer(m).formula, self.size.formula]
        if declared and declared.formula is not None:
            if declared.exact:
                return Quantity(substitute(declared.formula, {"m": m}), exact=True)
            limits.append(substitute(declared.formula, {"m": m}))
        d = self.dimension
        if d.exact and (d.formula is None or holds(("<=", m, d.value()))):
            return Quantity(("pow", TWO, m), exact=True)
        known = [limit for limit in limits if limit is not None]
        return Quantity(("min", *known) if len(known) > 1 else known[0], exact=False)


class ClassInput(Input):
    """H or d, with the class that supplied it, so that a worked solution can show the count."""

    description: Description


def _decided(relation: Node, least: Mapping[str, Node]) -> bool | Node:
    assert isinstance(relation, tuple)
    if not names(relation):
        try:
            return bool(holds(relation))
        except UndefinedError:
            return False
    if relation[0] not in ("and", "or"):
        small, large = relation[1:] if "<" in relation[0] else relation[:0:-1]
        if small in least and not names(large) and holds((">", least[small], large)):
            return False  # as n <= 0 is
        return relation
    decisive: bool = relation[0] == "or"
    parts = [_decided(part, least) for part in relation[1:]]
    if any(part is decisive for part in parts):
        return decisive
    left: list[Node] = [part for part in parts if not isinstance(part, bool)]
    if not left:
        return not decisive
    if len(left) == 1:
        return left[0]
    return (relation[0], *left)


def spec_pattern(kind: HypothesisClass) -> str:
    """Return such as 'k-cnf:n=N,k=K'."""
    values = ",".join(f"{name}={name.upper()}" for name in kind.parameters)
    return f"{kind.id}:{values}" if values else kind.id


def is_rule(registry: Registry, spec: str) -> bool:
    """Tell a rule from a named class, even one that lacks its colon, as `boxes n=2` does."""
    if not may_be_rule(spec):
        return False
    with suppress(InputError):
        return not class_named(registry, _before_values(spec))
    return True


def _before_values(spec: str) -> str:
    return re.split(r"[\s(,]+\w+\s*=|\s*=\s*[0-9]+$", spec)[0].strip()


def rule_parts(spec: str) -> tuple[str, str | None, str | None]:
    """Split `RULE where CONDITION with inputs NAMES` into the rule, inputs and condition."""
    rest, _, inputs = spec.partition(" with inputs ")
    rule, _, where = rest.partition(" where ")
    return rule, inputs or None, where or None


def describe(
    registry: Registry, spec: str, *, leave_open: bool = False, symbols: bool = False
) -> Description:
    """Read a spec. With `leave_open`, a parameter that has no value stays a symbol.

    With `symbols`, a value may hold names too.
    """
    if is_rule(registry, spec):
        from colt_calc.classes.rules.analysis import as_class

        return Description(as_class(*rule_parts(spec.strip())), spec.strip(), {})
    name, _, rest = (part.strip() for part in spec.partition(":"))
    kind, implied = class_named(registry, _before_values(name))
    if kind.fault:
        raise InputError(*kind.fault)
    advice = f"Write it like {kind.example['spec']}"
    if "=" in name:
        raise InputError("A class's values come after a colon, each with its name", advice)
    spelt = {alias: key for key, item in kind.parameters.items() for alias in item.aliases}
    spelt |= {key: key for key in kind.parameters}
    texts: dict[str, str] = {}
    # Only a comma before `name=` separates, since values may hold commas of their own.
    for item in filter(None, re.split(r"[,;]\s*(?=\w+\s*=)", rest)):
        key, equals, text = (part.strip() for part in item.partition("="))
        if not equals or key not in spelt or spelt[key] in texts:
            takes = listed(kind.parameters) or "no values"
            raise InputError(f"{quoted(item)} does not fit: {kind.id} takes {takes}", advice)
        texts[spelt[key]] = text
    inputs = {}
    for key, parameter in kind.parameters.items():
        given = texts.get(key, implied.get(key, parameter.default))
        if given is None or given.lower() == key.lower():
            if leave_open:
                continue
            raise OpenNameError(f"{kind.id} needs {key} ({parameter.meaning})", advice)
        items = re.split("[xX×]", given) if parameter.type == "list" else [given]
        if len(items) > _MOST_ITEMS:
            raise InputError(f"{key} has over {_MOST_ITEMS} items", "Give the size as --H instead")
        inputs[key] = [read_value(parameter, item, symbols=symbols) for item in items]
    description = Description(kind, spec.strip(), inputs)
    for condition in kind.conditions:
        if description.decided(condition) is False:
            raise InputError(f"{kind.id} needs {condition}", advice)
    return description


def supplied(entry: Entry, description: Description) -> tuple[dict[str, Input], list[str]]:
    """Return the inputs that a class gives an entry, and the names that are only upper bounds."""
    if entry.refuses_class or not entry.takes_class:
        reason = (entry.refuses_class or "it takes neither H nor d").rstrip(".")
        raise InputError(f"{entry.id} does not take --class: {reason}", "Give its own parameters")
    inputs: dict[str, Input] = {}
    inexact: list[str] = []
    for name in ("H", "d"):
        if name not in entry.parameters:
            continue
        quantity = description.size if name == "H" else description.dimension
        if name == "d" and entry.kind == "necessary" and (least := description.shattered):
            text = number_text(least) if isinstance(least, Fraction) else "what it shatters"
            inputs[name] = Input(least, least, text, "class")
            continue
        if quantity.formula is None:
            raise without_measure(description, name, entry.id)
        value = quantity.value()
        if value == 0:  # a single hypothesis has dimension 0, and so at most 1
            value, quantity = ONE, quantity._replace(exact=False)
        is_short = isinstance(value, Fraction) and value < 10**15
        text = str(value) if is_short else f"that of {description.spec}"
        read = ClassInput(value, value if is_short else quantity.formula or value, text, "class")
        read.description, inputs[name] = description, read
        inexact += [] if quantity.exact else [name]
    return inputs, inexact


def without_measure(description: Description, name: str, asker: str) -> NoAnswerError:
    """Return the error for a class whose H or d has no finite bound."""
    if description.dimension.formula is None and description.dimension.exact:
        return NoAnswerError(
            f"{description.spec} has infinite VC dimension, so no sample size suffices and no "
            "mistake bound holds",
            "Choose a more restricted class",
        )
    if name == "d":
        return NoAnswerError(
            f"colt proves no upper bound on the VC dimension of {description.spec}",
            "If you know one, give it as --d",
        )
    if not description.size.exact:
        return NoAnswerError(
            f"{asker} needs the number of hypotheses, which {description.spec} leaves open",
            "Give every input and parameter a finite range in --where, or use a bound such as vc",
        )
    return NoAnswerError(
        f"{description.spec} has infinitely many hypotheses, and {asker} needs their number",
        "Use a bound that takes the VC dimension, such as vc",
    )


def as_number(quantity: Quantity) -> int | None:
    """Return a count in full, or None if it is infinite or too long to write."""
    try:
        return None if quantity.formula is None else whole(quantity.formula, "floor")[1]
    except LimitError:
        return None


def class_named(registry: Registry, name: str) -> tuple[HypothesisClass, Mapping[str, str]]:
    """Return the class, and the values that the name implies, as `triangles` does k = 3."""
    if name.lower() in registry.classes:
        return registry.classes[name.lower()], {}
    letters, known = re.sub(_GAPS, "", name.lower()), []
    # A course's names come first, the last file's before the others, and ids before aliases.
    for ids in (list(reversed(registry.course_classes)), list(registry.classes)):
        kinds = [registry.classes[id] for id in ids]
        spelt: list[tuple[str, HypothesisClass, Mapping[str, str]]] = [(k.id, k, {}) for k in kinds]
        spelt += [(alias, kind, values) for kind in kinds for alias, values in kind.aliases.items()]
        found = [own for own in spelt if letters and _in_either_number(own[0]).fullmatch(letters)]
        meant = {kind.id: kind.title for _, kind, _ in found}
        if len(meant) > 1 and meant.keys().isdisjoint(registry.course_classes):
            choices = listed((f"{id} ({title.lower()})" for id, title in meant.items()), "or")
            raise InputError(f"Courses mean several classes by {quoted(name)}", f"Write {choices}")
        if found:
            return found[0][1:]
        known += [spelling for spelling, _, _ in spelt]
    others = (
        '`colt class` lists the named ones. For any other, type its rule, such as "a <= x <= b"'
    )
    raise InputError(
        f"There is no class {quoted(name)}", did_you_mean(name, known, others, typos_only=True)
    )


@lru_cache(maxsize=1024)
def _in_either_number(name: str) -> re.Pattern[str]:
    """Match a name without its gaps, with each word in the singular or the plural."""

    def forms(word: str) -> str:
        for plural, singular in (("ies", "y"), ("xes", "x"), ("s", "")):
            if word.endswith(plural):
                return f"{re.escape(word.removesuffix(plural))}(?:{plural}|{singular})"
        return re.escape(word) + "s?"

    return re.compile("".join(map(forms, re.split(_GAPS, name))))
