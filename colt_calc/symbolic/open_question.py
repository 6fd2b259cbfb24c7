"""A bound with some of its inputs left as symbols."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from colt_calc.arithmetic.functions import BINDERS
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import Node, conjuncts, find, names, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator import phrases
from colt_calc.calculator.answer_data import answer_data, input_values
from colt_calc.calculator.class_formulas import cases
from colt_calc.calculator.class_spec import describe, supplied, without_measure
from colt_calc.calculator.conditions import is_met
from colt_calc.calculator.defaults import with_defaults
from colt_calc.calculator.ends import with_errors
from colt_calc.calculator.inputs import needed, parameter_named, read_inputs
from colt_calc.calculator.problem import Condition, Problem, resolved
from colt_calc.calculator.remarks import default_note, warnings_on
from colt_calc.calculator.solve import solve
from colt_calc.calculator.values import Input, read_value
from colt_calc.errors import InputError, NoAnswerError, listed
from colt_calc.registry.model import Entry, Registry
from colt_calc.render.document import Block, Formula, Math, Paragraph, Report
from colt_calc.render.typeset import latex, source_text
from colt_calc.symbolic.simplifying import simplified


def symbolic_report(
    registry: Registry, entry: Entry, values: Mapping[str, object], *, digits: int, force: bool
) -> Report:
    """The entry with its inputs put in, and its number too if no symbol is left."""
    inputs, notes = _inputs(registry, entry, values)
    if "k" in inputs and entry.gap and entry.gives != "m":
        inputs.setdefault("m", Input("m", "m", "m"))
    notes += with_errors(entry, inputs)
    problem = _problem(entry, inputs)
    notes += _shared_names(entry, inputs)
    try:
        form = simplified(problem.substituted(entry.statement))
        unmet, provisos = _conditions(problem)
    except UndefinedError as error:
        raise NoAnswerError(
            f"{entry.id} has no value here: {error.reason}", "Change the inputs"
        ) from None
    if unmet and not force:
        raise NoAnswerError(
            f"{entry.id} needs {unmet.text}",
            "Change the inputs, or add --force for the bare formula",
        )
    notes += [f"It holds if {source_text(proviso)}." for proviso in provisos]
    notes += [
        f"Any {name} that meets it will do."
        for name in entry.best
        if name not in inputs and entry.kind == "sufficient"
    ]
    notes += [
        default_note(n, read) for n, read in problem.inputs.items() if read.origin == "default"
    ]
    warnings: Sequence[str] = warnings_on(
        problem, unmet, vacuous=False, out_of_range=False, certified=True
    )
    blocks: list[Block] = [Formula(form), Paragraph("from", "faint"), *phrases.statement(entry)]
    data: dict[str, object] = {"bound": entry.id, "for": entry.gives, "value": None}
    if set(names(form)) <= {entry.gives, *entry.best} and not _open(entry, problem.inputs):
        answer = solve(registry, entry, values, digits=digits, force=force)
        blocks.append(
            Paragraph([Math(("==", entry.gives, phrases.numeral(answer.value)))], "strong")
        )
        data, warnings = answer_data(answer), answer.warnings
    elif entry.promises and not unmet:
        texts = {name: read.text for name, read in problem.inputs.items()}
        blocks.append(Paragraph(phrases.guarantee(entry, texts)))
    data |= {
        "inputs": input_values(problem.inputs),
        "kind": entry.kind,
        "symbolic": source_text(form),
        "latex": latex(form),
        "conditions": list(map(source_text, provisos)),
        "warnings": warnings,
        "notes": notes,
    }
    record = {key: data[key] for key in ("bound", "for", "value", "symbolic", "conditions")}
    title = f"{entry.id}: {entry.title}"
    return Report(title, blocks, data, source_text(form), [record], warnings, notes)


def _open(entry: Entry, inputs: Mapping[str, Input]) -> list[str]:
    given = (name for name, read in inputs.items() if read.origin != "default")
    numbers = [inputs[name].value for name in given if entry.parameters[name].type != "function"]
    return [name for name in needed(entry) if name not in inputs] + names(("and", *numbers))


def _shared_names(entry: Entry, inputs: Mapping[str, Input]) -> list[str]:
    """Say where a symbol is one of the entry's own parameters, and refuse one that it binds."""
    notes, taken = [], {*entry.best, *_bound_names(entry.expand(entry.statement))}
    for name, read in inputs.items():
        for symbol in () if entry.parameters[name].type == "function" else names(read.value):
            if symbol in taken - {name}:
                raise InputError(f"{entry.id} has its own {symbol}", "Use another letter for yours")
            if symbol in entry.parameters and symbol != name:
                notes.append(f"In {name}, {symbol} is the {entry.parameters[symbol].meaning}.")
    return notes


def _bound_names(node: Node) -> list[str]:
    return [part[1] for part in find(node, *BINDERS)]


def _problem(entry: Entry, inputs: Mapping[str, Input]) -> Problem:
    """A value that names another parameter means that one. In `--d 2*d`, d is just a symbol."""
    if entry.gives in inputs:
        raise InputError(
            f"{entry.id} gives {entry.gives}, so it cannot be an input too", "Leave it out"
        )
    # With no names in them, the given values cannot be taken for defaults that need working out.
    hidden = {
        name: read._replace(value=Fraction(1))
        for name, read in inputs.items()
        if entry.parameters[name].type != "function"
    }
    filled = {**with_defaults(entry, {**inputs, **hidden}, entry.gives), **inputs}
    problem = Problem(entry, filled, entry.gives)
    written = {name: filled[name].value for name in problem.values}
    own = {name: f"#{name}" for name, value in written.items() if name in names(value)}
    for name in written:
        users = [
            other for other, value in written.items() if name in names(value) and other != name
        ]
        if entry.gives in names(written[name]) or (name in own and users and written[name] != name):
            clash = name if name in own else entry.gives
            raise InputError(f"{clash} would stand for two things", "Use another letter for yours")
    apart = resolved({name: substitute(value, own) for name, value in written.items()})
    if circular := [name for name, value in apart.items() if written.keys() & names(value)]:
        raise InputError(
            f"{listed(circular)} are given in terms of each other", "Use other letters"
        )
    back = {mark: name for name, mark in own.items()}
    problem.values = {name: substitute(value, back) for name, value in apart.items()}
    return problem


def _inputs(
    registry: Registry, entry: Entry, values: Mapping[str, object]
) -> tuple[dict[str, Input], list[str]]:
    read = {
        key: read_value(parameter_named(entry, key), raw, spelling=key, symbols=True)
        for key, raw in values.items()
        if key != "class"
    }
    inputs, notes = read_inputs(entry, read), []
    if "class" not in values:
        return inputs, []
    described = describe(registry, str(values["class"]), leave_open=True, symbols=True)
    symbols = described.symbols
    measures = [name for name in ("H", "d") if name in entry.parameters]
    if twice := inputs.keys() & measures:
        raise InputError(f"The class already sets {min(twice)}", "Give only one of the two")
    if clash := set(symbols) & entry.parameters.keys() - set(measures):
        raise InputError(
            f"{min(clash)} is a parameter of both {entry.id} and the class",
            f"Give the class's another letter, as in {described.kind.id}:{min(clash)}=j",
        )
    if not symbols or entry.refuses_class or not entry.takes_class:
        found, inexact = supplied(entry, described)
    else:
        found, inexact = {}, []
        for name in measures:
            *special, case = cases(described, name)
            if case.formula is None:
                raise without_measure(described, name, entry.id)
            formulas = (parse(measure.formula) for measure in described.kind.measures[name])
            taken = set(_bound_names(("and", *formulas)))
            if find(case.formula, "product") or set(symbols) & taken:
                raise InputError(
                    f"{described.kind.id} cannot be left in terms of {listed(symbols)}",
                    f"Use another letter, or give numbers, as in {described.kind.example['spec']}",
                )
            found[name] = Input(case.formula, case.formula, source_text(case.formula), "class")
            inexact += [] if case.exact else [name]
            if special:
                whens = listed((source_text(other.when or "") for other in special), "or")
                notes.append(f"The class has another formula for {name} where {whens}.")
    if inexact and entry.kind == "necessary":
        raise NoAnswerError(
            f"{entry.id} needs the exact {inexact[0]}, and for {described.spec} only an upper "
            "bound is known",
            "Give the class's numbers, or a lower bound as --d",
        )
    notes += [f"For {described.spec}, {name} is an upper bound." for name in inexact]
    return inputs | found, [*notes, *filter(None, [described.kind.note])]


def _conditions(problem: Problem) -> tuple[Condition | None, list[Node]]:
    """Return the first of the theorem's conditions that fails, and what the rest still ask."""
    unmet, provisos = None, []
    entry = problem.entry
    for condition in (
        Condition(text, problem.substituted(parse(text))) for text in entry.conditions
    ):
        for part in conjuncts(condition.relation):
            if names(part):
                provisos.append(simplified(part))
            elif not is_met(part, {}):
                unmet = unmet or condition
    return unmet, provisos
