"""`colt bound`, `colt invert` and `colt eval`.

Each format imports only what it needs, since imports are most of the time that an answer takes.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from colt_calc import commands
from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.inputs import parameter_named
from colt_calc.calculator.posing import LEFT_OUT, asked_name
from colt_calc.calculator.solve import DIGITS, Answer, solve
from colt_calc.calculator.values import offering_symbols
from colt_calc.cli import printing
from colt_calc.commands import Command, Group, Option, entry_group
from colt_calc.errors import InputError, MissingInputError, NoAnswerError, quoted
from colt_calc.registry.model import Entry, Registry

if TYPE_CHECKING:
    from colt_calc.render.document import Report


_STEPS = Option("steps", "show a worked solution", "switch", panel="Output")
_SYMBOLIC = Option("symbolic", "show the closed form", "switch", panel="Output")
_EVAL_EXAMPLE = 'colt eval "ln(1/delta)/eps" --eps 0.1 --delta 0.05'


def bound(registry: Registry) -> Group:
    symbolic = _SYMBOLIC._replace(meaning="give a formula in whatever has no number")
    options = [_STEPS, symbolic, *commands.ANSWERING]
    return entry_group(registry, "bound", "Evaluate a bound.", _bound, options)


def _bound(
    registry: Registry,
    entry: Entry,
    values: Mapping[str, str],
    symbolic: bool = False,
    **given: Any,
) -> None:
    if not symbolic:
        with offering_symbols():
            return _answer(registry, entry, values, **given)
    from colt_calc.symbolic.open_question import symbolic_report

    if "steps" in given:
        raise InputError("--steps works a solution in numbers", "Leave out --steps or --symbolic")
    digits, force = given.get("digits", DIGITS), "force" in given
    report = symbolic_report(registry, entry, values, digits=digits, force=force)
    return printing.emit(report, given.get("format"), quiet="quiet" in given)


def invert(registry: Registry) -> Group:
    return entry_group(
        registry,
        "invert",
        "Solve a bound for another parameter.",
        partial(_answer, target=LEFT_OUT),
        [commands.SOLVE_FOR, _STEPS, _SYMBOLIC, *commands.ANSWERING],
    )


def evaluate(registry: Registry) -> Command:
    expression = Option("words", "the expression", "texts", metavar="EXPR", is_argument=True)
    return Command(
        partial(_evaluate, registry),
        """Give the certified value of any expression.

        Each name in it is a flag. A whole number is given in full, and any other to nearest.
        """,
        [expression, commands.FORMAT, commands.DIGITS, commands.QUIET],
        parameters=list,
        epilog=lambda: f"For example: {_EVAL_EXAMPLE}",
        takes_any_flag=True,
    )


def _evaluate(
    registry: Registry,
    values: Mapping[str, str],
    words: Sequence[str] = (),
    format: str | None = None,
    digits: int = DIGITS,
    quiet: bool = False,
) -> None:
    from colt_calc.calculator import evaluation

    if len(words) != 1:
        cause = f"{quoted(words[1])} follows the expression" if words else "There is no expression"
        raise InputError(cause, "Put one in quotes, as in", command=_EVAL_EXAMPLE)
    found = evaluation.evaluate(words[0], values, registry.parameters, digits)
    format = format or ("pretty" if printing.on_terminal() else "value")
    printing.emit(evaluation.evaluation_report(found), format, quiet=quiet)


def _answer(
    registry: Registry,
    entry: Entry,
    values: Mapping[str, str],
    target: str | None = None,
    *,
    steps: bool = False,
    symbolic: bool = False,
    force: bool = False,
    format: str | None = None,
    digits: int = DIGITS,
    quiet: bool = False,
) -> None:
    """Solve for the target, or else for what the entry gives, and print the result."""
    try:
        result = solve(registry, entry, values, target, digits=digits, force=force)
    except MissingInputError:
        if not symbolic or target is None or target == LEFT_OUT:
            raise
        name = asked_name(entry, target)
        if (report := _closed_form(entry, name, None)) is None:  # it needs no numbers
            raise NoAnswerError(
                f"colt finds no closed form of {entry.id} for {name}",
                "Give the other parameters, and colt finds the number",
            ) from None
        printing.emit(report, format, quiet=quiet)
        return
    if symbolic:
        name = result.asked
        if report := _closed_form(entry, name, result):
            printing.emit(report, format, quiet=quiet)
            return
        note = f"colt finds no closed form for {name}. This answer is from a certified search."
        result = result._replace(notes=[note, *result.notes])
    format = format or ("pretty" if printing.on_terminal() else None if steps else "value")
    if format == "value":
        printing.emit_line(number_text(result.value), result.warnings, result.notes, quiet=quiet)
    elif format == "json":
        from colt_calc.calculator.answer_data import answer_data
        from colt_calc.render.machine import json_text

        text = json_text(answer_data(result))
        printing.emit_line(text, result.warnings, result.notes, quiet=quiet)
    else:
        report = _report(registry, result, values.get("class"), format, steps=steps)
        printing.emit(report, format, quiet=quiet)


def _report(
    registry: Registry, result: Answer, spec: str | None, format: str | None, *, steps: bool
) -> "Report":
    from colt_calc.calculator.report import answer_report, readable_report

    if format not in (None, "pretty"):
        return answer_report(result, worked=steps)
    from colt_calc.comparison.sharper import tips

    report = readable_report(result, worked=steps, tips=list(tips(registry, result, spec)))
    if format is None:
        return report
    from colt_calc.calculator.remarks import default_note

    # The panel marks each default beside its value.
    marked = {default_note(name, read) for name, read in result.inputs.items()}
    return report._replace(notes=[note for note in report.notes if note not in marked])


def _closed_form(entry: Entry, target: str, result: Answer | None) -> "Report | None":
    from colt_calc.calculator.inversion import check_invertible
    from colt_calc.calculator.report import closed_form_report
    from colt_calc.symbolic.closed_form import closed_form

    name = parameter_named(entry, target).name
    check_invertible(entry, name)
    form = closed_form(entry, name)
    return None if form is None else closed_form_report(entry, target, form, result)
