"""From the values that a user gives to a problem with one unknown."""

from collections.abc import Mapping

from colt_calc.arithmetic.tree import ONE
from colt_calc.calculator.ends import with_errors
from colt_calc.calculator.inputs import complete, infer_target, parameter_named, read_inputs
from colt_calc.calculator.problem import Condition, Problem
from colt_calc.calculator.values import Input
from colt_calc.errors import InputError, NoAnswerError
from colt_calc.registry.model import Entry, Registry

LEFT_OUT = "?"  # as a target: whichever parameter was not given


def pose(
    registry: Registry,
    entry: Entry,
    values: Mapping[str, object],
    target: str | None = None,
    *,
    force: bool = False,
) -> Problem:
    inputs = read_inputs(entry, {key: raw for key, raw in values.items() if key != "class"})
    notes: list[str] = []
    conditions: list[Condition] = []
    if "class" in values:
        notes, conditions = _add_class(registry, entry, str(values["class"]), inputs)
    notes += with_errors(entry, inputs)
    if target == LEFT_OUT:
        target = infer_target(entry, inputs)
    asked = asked_name(entry, target or entry.gives)
    target = parameter_named(entry, asked).name
    if entry.parameters[target].type == "function" or target in entry.best:
        raise NoAnswerError(
            f"{entry.id} cannot be solved for {target}", "Choose another with --for"
        )
    problem = Problem(entry, complete(entry, inputs, target), target, force=force)
    problem.class_notes, problem.class_conditions = notes, conditions
    problem.asked = asked
    problem.spelled = {parameter_named(entry, key).name: key for key in values if key != "class"}
    return problem


def fallback_inputs(problem: Problem, weaker: Entry) -> dict[str, Input]:
    """Return the inputs that carry over to the entry which a problem falls back to."""
    shared = weaker.parameters.keys() - problem.entry.best.keys()
    return {name: read for name, read in problem.inputs.items() if name in shared}


def asked_name(entry: Entry, spelling: str) -> str:
    """Return the parameter's own name, unless the spelling is that of its complement."""
    parameter = parameter_named(entry, spelling)
    if parameter.complement and parameter.complement in (spelling, spelling.replace("_", "-")):
        return parameter.complement
    return parameter.name


def _add_class(
    registry: Registry, entry: Entry, spec: str, inputs: dict[str, Input]
) -> tuple[list[str], list[Condition]]:
    from colt_calc.calculator.class_spec import describe, supplied

    description = describe(registry, spec)
    found, inexact = supplied(entry, description)
    if twice := found.keys() & inputs.keys():
        raise InputError(f"The class already sets {min(twice)}", "Give only one of the two")
    inputs |= found
    notes = [f"For {description.spec}, {name} is an upper bound." for name in inexact]
    if description.same_as:
        notes.append(f"{description.spec} is {description.same_as}: {description.kind.title}.")
    notes += filter(None, [description.kind.note])
    if entry.kind != "necessary":
        return notes, []
    if "d" in found and description.shattered:
        notes.append(f"For {description.spec}, d is a lower bound: so many points are shattered.")
    text = "the exact {0}, and for {1} only an upper bound on {0} is known"
    return notes, [Condition(text.format(name, spec), ("<", ONE, ONE)) for name in inexact]


def usual_target(entry: Entry, values: Mapping[str, object]) -> str:
    """Return what the entry gives, unless that is among the values: then, whatever is left out."""
    given = not values.keys().isdisjoint(entry.parameters[entry.gives].spellings)
    return LEFT_OUT if given else entry.gives
