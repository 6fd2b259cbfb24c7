"""The work of `colt bound` and `colt invert`, whichever route read the command line.

Each format imports only what it needs, since imports are most of the time that an answer takes.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from colt_calc.calculator.inputs import parameter_named
from colt_calc.calculator.posing import LEFT_OUT, asked_name
from colt_calc.calculator.solve import DIGITS, Answer, solve
from colt_calc.cli import printing
from colt_calc.errors import MissingInputError, NoAnswerError
from colt_calc.registry.model import Entry, Registry

if TYPE_CHECKING:
    from colt_calc.render.document import Report


def answer(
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
        printing.emit_value(result, quiet=quiet)
    elif format == "json":
        printing.emit_json(result, quiet=quiet)
    else:
        report = _report(registry, result, values.get("class"), format, steps=steps)
        printing.emit(report, format, quiet=quiet)


def _report(
    registry: Registry, result: Answer, spec: str | None, format: str | None, *, steps: bool
) -> "Report":
    from colt_calc.reports.answers import answer_report, readable_report

    if format not in (None, "pretty"):
        return answer_report(result, worked=steps)
    from colt_calc.reports.tips import tips

    report = readable_report(result, worked=steps, tips=list(tips(registry, result, spec)))
    if format is None:
        return report
    from colt_calc.calculator.remarks import default_note

    # The panel marks each default beside its value.
    marked = {default_note(name, read) for name, read in result.inputs.items()}
    return report._replace(notes=[note for note in report.notes if note not in marked])


def _closed_form(entry: Entry, target: str, result: Answer | None) -> "Report | None":
    from colt_calc.calculator.inversion import check_invertible
    from colt_calc.reports.answers import closed_form_report
    from colt_calc.symbolic.closed_form import closed_form

    name = parameter_named(entry, target).name
    check_invertible(entry, name)
    form = closed_form(entry, name)
    return None if form is None else closed_form_report(entry, target, form, result)
