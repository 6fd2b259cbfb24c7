"""The notes and warnings that go with an answer."""

from fractions import Fraction

from colt_calc.arithmetic.tree import ONE
from colt_calc.calculator.problem import Condition, Problem
from colt_calc.calculator.values import Input
from colt_calc.registry import domains


def default_note(name: str, read: Input) -> str:
    return f"{name} was not given, so it takes its default, {read.text}."


def notes_on(problem: Problem) -> list[str]:
    notes = list(problem.class_notes)
    if problem.entry.search == "first" and problem.target == problem.entry.gives:
        notes.append(f"This is the first {problem.target} that works; some larger ones do not.")
    if problem.fails_only_below:
        notes.append(f"The {problem.target} just below fails; nothing is said of smaller ones.")
    elif problem.entry.teeth and problem.target == problem.entry.gives:
        notes.append(f"Every {problem.target} from this on works; some smaller ones may too.")
    elif problem.entry.teeth and not problem.is_necessary:
        notes.append(f"This is for exactly this {problem.entry.gives}; a larger one may fail.")
    if problem.shape == "sawtooth" and not problem.is_necessary:
        notes.append(
            f"The bound is a sawtooth in {problem.target}: the next value along fails, "
            "but one further on may work."
        )
    notes += filter(None, [problem.entry.solved_for.get(problem.target)])
    if problem.entry.replaces:
        notes.append(f"Your registry's {problem.entry.id} replaces the built-in one.")
    for name, read in problem.inputs.items():
        if read.origin == "default":
            notes.append(default_note(name, read))
        elif name in problem.functions:
            notes.append(f"The answer rests on your {name} function, {read.text}.")
    return notes


def warnings_on(
    problem: Problem,
    unmet: Condition | None,
    *,
    vacuous: bool,
    out_of_range: bool,
    certified: bool,
) -> list[str]:
    entry, warnings = problem.entry, []
    if unmet:
        warnings.append(f"No guarantee: {entry.id} needs {unmet.text}.")
    if entry.kind == "order":
        warnings.append(
            "This is an order of growth with an unknown constant c, so it guarantees nothing."
        )
    if entry.kind == "approximate":
        warnings.append("This is an approximation, so it guarantees nothing.")
    if vacuous:
        extent = "0 or less" if problem.is_complement else "1 or more"
        warnings.append(f"The result is vacuous: {problem.asked} of {extent} promises nothing.")
    if out_of_range:
        wanted = domains.in_words(problem.parameter)
        warnings.append(f"No guarantee: {problem.target} must be {wanted}, and the result is not.")
    if not certified:
        warnings.append("Uncertified: the precision cap was reached, so this is the safe value.")
    for name, read in problem.inputs.items():
        complement = entry.parameters[name].complement
        if complement and isinstance(read.value, Fraction) and read.value > ONE / 2:
            warnings.append(
                f"{name} = {read.text} is very large. Did you mean --{complement} {read.text}?"
            )
    return warnings
