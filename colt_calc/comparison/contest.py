"""One learning problem, and the question that it puts to each bound."""

from collections.abc import Iterator, Mapping
from copy import copy
from fractions import Fraction

from colt_calc.arithmetic.certify import holds
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import ONE, TWO, ZERO, Node, names, substitute
from colt_calc.calculator.class_spec import Description, describe, without_measure
from colt_calc.calculator.conditions import is_met
from colt_calc.calculator.inputs import needed, spellings
from colt_calc.calculator.posing import pose
from colt_calc.calculator.problem import Problem
from colt_calc.calculator.values import Input, read_value, simplest
from colt_calc.errors import ColtError, InputError, NoAnswerError, did_you_mean, listed, quoted
from colt_calc.registry.model import ERRORS, Application, Entry, Parameter, Registry

PARAMETERS = ("d", "H", "eps", "m", "delta", "eta")
_NEEDS_D = "needs the exact VC dimension (--d)"


def parameters(registry: Registry) -> dict[str, Parameter]:
    shared = {name: registry.parameters[name] for name in PARAMETERS}
    return shared if "k" in spellings(shared) else shared | {"k": ERRORS}


def _from_class(node: Node, text: str) -> Input:
    value = simplest(node)
    is_short = isinstance(value, Fraction) and value < 10**15
    return Input(value, value, str(value) if is_short else text, "class")


class Contest:
    def __init__(
        self,
        registry: Registry,
        values: Mapping[str, object],
        setting: str | None = None,
        guarantee: str | None = None,
    ) -> None:
        self.registry = registry
        self.inputs = _read(registry, values)
        self.description: Description | None = None
        if "class" in values:
            self.description = describe(registry, str(values["class"]))
        if "k" in self.inputs:
            guarantee = _given_errors(registry, setting, guarantee, self.inputs)
        self.guarantee = _guarantee(registry, setting, guarantee, noisy="eta" in self.inputs)
        self.gap = registry.guarantees[self.guarantee].gap
        # With errors and no class, the sample tests one model that was fixed beforehand.
        self.is_test = "k" in self.inputs and not (self.description or {"d", "H"} & {*self.inputs})
        if self.is_test:
            self.inputs["H"] = _from_class(ONE, "1")
        self.traits: Mapping[str, Node] = {}  # for a class that is not named
        self.target = "eps" if "m" in self.inputs else "m"
        self._check()

    def _check(self) -> None:
        inputs, described = self.inputs, self.description
        if self.gap and "k" not in inputs:
            raise InputError(f"{self.guarantee} needs the errors", "Add them, as in --k 50")
        if self.gap and holds((">", inputs["k"].value, inputs["m"].value)):
            raise InputError("There are more errors than examples", "Lower --k, or raise --m")
        if ("m" in inputs) == ("eps" in inputs):
            raise InputError(
                "Give --eps to compare sample sizes, or else --m to compare errors", ""
            )
        if bool(described) == bool({"d", "H"} & inputs.keys()):
            raise InputError("Describe the class by --d or --H, or else name it with --class", "")
        if described and described.dimension.formula is None:
            raise without_measure(described, "d", "compare")
        both = {"d", "H"} <= inputs.keys()
        if both and holds((">", ("pow", TWO, inputs["d"].value), inputs["H"].value)):
            raise InputError("A class of VC dimension d has at least 2^d hypotheses", "Lower --d")
        if "eta" in inputs and holds((">=", inputs["eta"].value, ONE / 2)):
            raise NoAnswerError("At a noise rate of 1/2 or more no bound applies", "Lower --eta")

    def hardest(self) -> "Contest | None":
        """Return the same problem for the hardest class, if only its d or only its H is given."""
        known = [name for name in self.inputs if name in ("d", "H")]
        if len(known) != 1 or self.gap:
            return None
        other, given = copy(self), {known[0]: self.inputs[known[0]].value}
        formulas = self.registry.hardest.get(known[0], {})
        other.traits = {n: simplest(substitute(parse(text), given)) for n, text in formulas.items()}
        if known == ["H"] and other.traits.get("d", ZERO) != 0:
            other.inputs = self.inputs | {"d": _from_class(other.traits["d"], formulas["d"])}
        return other

    def with_errors(self, count: Node) -> "Contest":
        other = copy(self)
        other.inputs = self.inputs | {"k": _from_class(count, "a share of m")}
        return other

    def gives_a_gap(self, entry: Entry) -> bool:
        """Tell whether the share of errors must be added to the entry's answer."""
        assert entry.compare is not None
        return self.guarantee not in entry.compare.guarantees

    def entrants(self) -> Iterator[tuple[Entry, Problem | str]]:
        """Yield each related entry with its question, or with the reason why it has none."""
        for entry in self.registry.entries.values():
            if entry.compare is not None:
                try:
                    yield entry, self._objection(entry) or self._question(entry)
                except ColtError as error:
                    yield entry, reason(error, entry)

    def _objection(self, entry: Entry) -> str | None:
        assert entry.compare is not None
        guarantees = self.registry.guarantees
        if {self.guarantee, self.gap}.isdisjoint(entry.compare.guarantees):
            own = entry.compare.guarantees[0]
            if guarantees[own].gap:
                return "needs the errors on the sample (--k)"
            if guarantees[own].setting != guarantees[self.guarantee].setting:
                return f"for the {guarantees[own].setting} setting (--setting)"
            return f"gives another guarantee (--guarantee {own})"
        if entry.kind == "order":
            return "an order of growth, with no constant"
        if entry.kind == "approximate":
            return "an approximation"
        if self.gap and entry.kind == "necessary":
            return "a lower bound on the gap, which says nothing of one hypothesis"
        if entry.compare.when:
            texts = [entry.compare.when, *entry.compare.takes.values()]
            unknown = {name for text in texts for name in names(self._of_class(entry, text))}
            if "d" in unknown:
                return _NEEDS_D
            applies = not unknown and is_met(self._of_class(entry, entry.compare.when), {})
        else:
            applies = not entry.compare.needs or self._application(entry) is not None
        return None if applies else f"needs {entry.compare.needs}"

    def _of_class(self, entry: Entry, text: str) -> Node:
        """Put what is known of the class into a formula. A lower bound gets no upper bounds."""
        known = {name: read.value for name, read in self.inputs.items() if name in ("d", "H")}
        if "H" in known and entry.kind != "necessary":
            known.setdefault("d", ("floor", ("lg", known["H"])))
        known |= self.traits
        node = parse(text)
        if described := self.description:
            known = {n: described.substituted(x) for n, x in described.kind.traits.items()}
            for name, quantity in (("d", described.dimension), ("H", described.size)):
                is_usable = quantity.exact or entry.kind != "necessary"
                if name in names(node) and quantity.formula is not None and is_usable:
                    known[name] = quantity.value()
        if entry.kind == "necessary" and (least := self._least_dimension()):
            known["d"] = least
        return substitute(node, {n: ZERO for n in names(node) if n not in ("d", "H")} | known)

    def _least_dimension(self) -> Node | None:
        """Return what the VC dimension is at least, if it is not known exactly."""
        if described := self.description:
            return described.shattered
        has_two = "d" not in self.inputs and holds((">=", self.inputs["H"].value, TWO))
        return ONE if has_two else None  # two hypotheses differ on some point

    def _application(self, entry: Entry) -> Application | None:
        if not (described := self.description):
            return None
        uses = described.kind.bounds.get(entry.id, ())
        return next((use for use in uses if described.meets(use.when)), None)

    def learner(self, entry: Entry) -> str:
        assert entry.compare is not None
        if (use := self._application(entry)) and use.learner:
            return use.learner
        if self.gap and "k" in entry.compare.given:  # its own words are for that many errors
            return self.registry.learners["any"]
        return entry.learner or "the learner of its theorem"

    def takes_d_from_size(self, entry: Entry) -> bool:
        """Tell whether the entry needs a VC dimension that only H supplies."""
        assert entry.compare is not None
        is_given = self.description or "d" in self.inputs or "d" in entry.compare.given
        return "d" in entry.parameters and not is_given

    def _question(self, entry: Entry) -> Problem | str:
        assert entry.compare is not None
        shared = [name for name in PARAMETERS if name in self.inputs and name in entry.parameters]
        values: dict[str, object] = {name: self.inputs[name] for name in shared}
        values |= entry.compare.given
        if self.gap and "k" in entry.parameters and not self.gives_a_gap(entry):
            values["k"] = self.inputs["k"]
        for name, text in entry.compare.takes.items():
            values[name] = _from_class(self._of_class(entry, text), text)
        if self.description:
            use = self._application(entry)
            for name, text in use.given.items() if use else ():
                values[name] = _from_class(self.description.substituted(text), text)
            if "H" in entry.parameters and self.description.size.formula is None:
                return "needs a finite class"
            if entry.takes_class:
                values["class"] = self.description.spec
        elif self.takes_d_from_size(entry):
            if entry.kind == "necessary":
                return _NEEDS_D
            if self.is_test:
                return "is for a class of hypotheses (--d)"
            most = ("max", ONE, ("floor", ("lg", self.inputs["H"].value)))
            values["d"] = _from_class(most, "at most lg H")
        given = {*values, self.target, *(("H", "d") if "class" in values else ())}
        for name in needed(entry):
            if name not in given and entry.parameters[name].default is None:
                return f"needs the {entry.parameters[name].meaning} (--{name})"
        return pose(self.registry, entry, values, self.target)


def reason(error: ColtError, entry: Entry) -> str:
    """Word an error's cause to stand beside the id of the bound that it skips."""
    return error.cause.removeprefix(f"{entry.id} ").removeprefix("is ")


def _read(registry: Registry, values: Mapping[str, object]) -> dict[str, Input]:
    known = spellings(parameters(registry))
    inputs: dict[str, Input] = {}
    for key, raw in values.items():
        if key == "class":
            continue
        spelling = key.replace("_", "-")
        if spelling not in known:
            raise InputError(f"compare has no parameter {quoted(key)}", did_you_mean(key, known))
        parameter = known[spelling]
        if parameter.name in inputs:
            raise InputError(f"{parameter.name} is given twice, once as {key}", "Give only one")
        inputs[parameter.name] = read_value(parameter, raw, spelling=spelling)
    return inputs


def _given_errors(
    registry: Registry, setting: str | None, name: str | None, inputs: Mapping[str, Input]
) -> str:
    if "m" not in inputs or "eps" in inputs:
        raise InputError(
            "--k ranks the bounds on true error, given k errors on m examples",
            "Give --m, and leave out --eps",
        )
    fitting = [key for key, item in registry.guarantees.items() if item.gap]
    settings = [registry.guarantees[key].setting for key in fitting]
    if "eta" in inputs or name not in (None, *fitting) or setting not in (None, *settings):
        raise InputError(
            "--k has a guarantee of its own, on true error",
            "Leave out --setting, --guarantee and --eta",
        )
    return name or fitting[0]


def _guarantee(registry: Registry, setting: str | None, name: str | None, *, noisy: bool) -> str:
    guarantees = registry.guarantees
    settings = dict.fromkeys(item.setting for item in guarantees.values())
    for word, known, what in ((setting, settings, "setting"), (name, guarantees, "guarantee")):
        if word is not None and word not in known:
            raise InputError(f"There is no {what} {quoted(word)}", f"Choose {listed(known, 'or')}")
    if name is None:
        wanted = setting or ("noisy" if noisy else "realizable")
        name = next(key for key, item in guarantees.items() if item.setting == wanted)
    chosen = guarantees[name].setting
    if setting not in (None, chosen):
        raise InputError(f"{name} is a guarantee of the {chosen} setting", "Leave out --setting")
    if noisy != (chosen == "noisy"):
        if noisy:
            raise InputError(
                "--eta belongs to the noisy setting", "Leave it out, or use --setting noisy"
            )
        raise InputError("The noisy setting needs the noise rate", "Add it, as in --eta 0.2")
    return name
