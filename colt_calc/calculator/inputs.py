"""The inputs of one question: which were given, which default, and which are missing."""

from collections.abc import Mapping

from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import names
from colt_calc.calculator.defaults import needs_of, with_defaults
from colt_calc.calculator.values import Input, read_value
from colt_calc.errors import InputError, MissingInputError, did_you_mean, listed, quoted
from colt_calc.registry.model import Entry, Parameter

# What Learning From Data calls the parameters.
BOOK_NAMES = {"N": "m", "M": "H", "dvc": "d", "d_vc": "d"}


def needed(entry: Entry) -> list[str]:
    """Return the names of an entry's inputs, those with a default included."""
    optional = {entry.gives, *entry.best, *["k"] * bool(entry.gap)}
    return [name for name in entry.parameters if name not in optional]


def own_values(entry: Entry, values: Mapping[str, object]) -> dict[str, object]:
    """Keep the values that this entry takes, out of some meant for several."""
    taken = {*spellings(entry.parameters), *(["class"] if entry.takes_class else [])}
    return {key: raw for key, raw in values.items() if key in taken}


def spellings(parameters: Mapping[str, Parameter]) -> dict[str, Parameter]:
    return {name: parameter for parameter in parameters.values() for name in parameter.spellings}


def parameter_named(entry: Entry, name: str) -> Parameter:
    known = spellings(entry.parameters)
    found = known.get(name) or known.get(name.replace("_", "-"))
    if found is None:
        if name in ("where", "inputs"):
            raise InputError(f"--{name} belongs to a rule", 'Give one, as in --class "a <= x <= b"')
        meant = BOOK_NAMES.get(name, "")
        every = f"Its parameters are {listed(entry.parameters)}"
        fix = (
            f"Did you mean {meant}? {every}" if meant in known else did_you_mean(name, known, every)
        )
        raise InputError(f"{entry.id} has no parameter {quoted(name)}", fix)
    return found


def read_inputs(entry: Entry, values: Mapping[str, object]) -> dict[str, Input]:
    if entry.fault:
        raise InputError(*entry.fault)
    inputs: dict[str, Input] = {}
    given_as: dict[str, str] = {}
    for key, raw in values.items():
        parameter = parameter_named(entry, key)
        if parameter.name in inputs:
            raise InputError(
                f"{given_as[parameter.name]} and {key} both set {parameter.name}", "Give only one"
            )
        given_as[parameter.name] = key
        spelling = key if key in parameter.spellings else key.replace("_", "-")
        read = raw if isinstance(raw, Input) else read_value(parameter, raw, spelling=spelling)
        inputs[parameter.name] = read
    return inputs


def _missing(entry: Entry, inputs: Mapping[str, Input]) -> list[str]:
    """Return what the formulas use and nothing supplies. A function brings its own needs."""
    formulas = [entry.statement, *(parse(text) for text in entry.conditions)]
    formulas += [parse(text) for text in entry.best.values()]
    formulas += entry.reports
    used = {name for formula in formulas for name in names(entry.expand(formula))}
    # These are heeded only if their names have values, but such a value must itself be complete.
    optional = [entry.limit, *(trend.within for trend in entry.monotone.values())]
    optional += [text for name in used & inputs.keys() for text in entry.parameters[name].requires]
    reached = used | {
        n for text in filter(None, optional) for n in names(entry.expand(parse(text)))
    }
    pending = list(reached)
    while pending:
        if (name := pending.pop()) in inputs:
            needs = needs_of(entry, name, inputs[name].value)
            pending += set(needs) - reached
            reached.update(needs)
            used.update(needs)
    return [name for name in entry.parameters if name in used - inputs.keys() - entry.best.keys()]


def complete(entry: Entry, inputs: Mapping[str, Input], target: str) -> dict[str, Input]:
    """Add the defaults, and insist on every input but the target."""
    if target in inputs:
        verb = "gives" if target == entry.gives else "is being solved for"
        raise InputError(
            f"{entry.id} {verb} {target}, so {target} cannot be an input too",
            f"Leave it out, or solve for something else with `colt invert {entry.id} --for NAME`",
        )
    filled = with_defaults(entry, inputs, target)
    for name, fault in entry.faults_if_open.items():
        if name == target or (name in entry.best and name not in filled):
            raise InputError(*fault)
    missing = _missing(entry, filled)
    if target not in missing:
        raise InputError(f"With these inputs {entry.id} does not use {target}", "Solve for another")
    missing.remove(target)
    if missing:
        wanted = (f"{entry.flag(name)} ({entry.parameters[name].meaning})" for name in missing)
        cause = f"{entry.id} needs {listed(wanted)}"
        if target != entry.gives:
            raise MissingInputError(cause, "")
        sample = " ".join(f"{entry.flag(name)} {x}" for name, x in entry.example.inputs.items())
        raise MissingInputError(cause, "For example", command=f"colt bound {entry.id} {sample}")
    return filled


def infer_target(entry: Entry, inputs: Mapping[str, Input]) -> str:
    """Return the one parameter left out; one with a default counts only if no other is."""
    missing = _missing(entry, with_defaults(entry, inputs, ""))
    defaulted = [name for name in needed(entry) if name not in inputs]
    candidates = missing or [
        name for name in defaulted if entry.parameters[name].type != "function"
    ]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise InputError(
            f"Every parameter of {entry.id} is given", "Leave out the one to solve for"
        )
    advice = "Give all but one of them" if missing else "Choose one with --for"
    raise InputError(f"{listed(candidates)} are all left open", advice)
