"""The report for `bound` and `invert`."""

from collections.abc import Sequence
from fractions import Fraction

from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import ONE, Node, substitute
from colt_calc.calculator import phrases
from colt_calc.calculator.answer_data import answer_data, input_values
from colt_calc.calculator.problem import resolved
from colt_calc.calculator.solve import Answer, one_minus
from colt_calc.calculator.values import Input
from colt_calc.registry.model import Entry
from colt_calc.render.document import Block, Facts, Formula, Line, Math, Paragraph, Report
from colt_calc.render.typeset import latex, source_text

_ORIGINS = {"given": "", "default": " (default)", "class": " (from the class)"}
_LONGEST_RESTATED = 10**15


def answer_report(answer: Answer, *, worked: bool = False) -> Report:
    from colt_calc.calculator.answer_data import PREFIX, report_names

    data = answer_data(answer)
    names = report_names(answer.entry, answer.asked, answer.inputs)
    reports = {PREFIX + name: answer.reports.get(name) for name in names}
    record: dict[str, object] = {
        "bound": answer.entry.id,
        "for": answer.asked,
        **input_values(answer.inputs),
        "value": answer.value,
    }
    record |= {key: data[key] for key in ("raw", "kind", "certified", "warnings")}
    return readable_report(answer, worked=worked)._replace(data=data, records=[record | reports])


def readable_report(answer: Answer, *, worked: bool, tips: Sequence[Block] = ()) -> Report:
    """The report without its data, whose unrounded value can cost a second search."""
    entry = answer.entry
    blocks: list[Block] = [
        Paragraph([Math(("==", answer.asked, phrases.numeral(answer.value)))], "strong"),
        Paragraph(_caption(answer)),
        *(_steps(answer) if worked else phrases.statement(entry)),
        Facts(input_facts(answer)),
    ]
    if answer.guaranteed:
        # Run backwards, a necessary size only rules values out: it promises nothing of those left.
        rules_out = entry.kind == "necessary" and answer.target != entry.gives
        blocks.append(Paragraph(phrases.guarantee(entry, {} if rules_out else _texts(answer))))
    blocks += tips
    blocks.append(Paragraph(f"Source: {phrases.source(entry)}.", "faint"))
    if entry.errata:
        titles = "; ".join(erratum.title for erratum in entry.errata)
        blocks.append(Paragraph(f"Erratum: {titles}. See colt show {entry.id}.", "faint"))
    return Report(
        title=f"{entry.id}: {entry.title}",
        blocks=blocks,
        data={},
        value=number_text(answer.value),
        warnings=answer.warnings,
        notes=answer.notes,
    )


def _steps(answer: Answer) -> Sequence[Block]:
    from colt_calc.calculator.steps import steps

    return steps(answer)


def _caption(answer: Answer) -> str:
    problem, kind = answer.problem, answer.entry.kind
    meaning = problem.parameter.meaning
    if problem.is_complement:
        meaning = f"one minus the {meaning}"
    if not answer.guaranteed:
        return f"{meaning}: the formula's value, with no guarantee"
    is_least = (problem.easier > 0) != problem.is_complement
    if problem.fails_only_below:
        return f"{meaning}: one less fails, so no guarantee for all sizes starts lower"
    if kind == "necessary":
        return f"{meaning}: anything {'less' if is_least else 'more'} is ruled out"
    if kind in ("upper", "lower") and answer.target == answer.entry.gives:
        return f"{meaning}: at {'most' if is_least else 'least'} this"
    return f"{meaning}: {phrases.place_of_answer(problem, is_least=is_least)}"


def _as_read(name: str, read: Input, argument: str | None) -> Node:
    symbol: Node = ("call", name, argument) if argument else name
    value = read.value
    if value != read.written and isinstance(value, Fraction) and value < _LONGEST_RESTATED:
        return ("==", symbol, ("==", read.written, value))
    return ("==", symbol, read.written)


def input_facts(answer: Answer) -> list[tuple[Line, Line]]:
    entry = answer.entry
    rows: list[tuple[Line, Line]] = [
        (
            [Math(_as_read(name, read, entry.parameters[name].argument))],
            entry.parameters[name].meaning + _ORIGINS[read.origin],
        )
        for name, read in answer.inputs.items()
    ]
    meanings = {**entry.reports, **{name: c.meaning for name, c in entry.companions.items()}}
    meanings |= entry.ends
    reports = dict(answer.reports)
    for name, opposite in _turned_ends(answer):
        meanings[opposite] = f"one minus the {meanings[name]}"
        del reports[name]  # it is the answer itself
    for name, value in reports.items():
        meaning = meanings.get(name) or f"{entry.parameters[name].meaning} (chosen by colt)"
        rows.append(([Math(("==", name, phrases.numeral(value)))], meaning))
    return rows


def _texts(answer: Answer) -> dict[str, str]:
    texts = {
        name: source_text(read.written) if read.origin == "class" else read.text
        for name, read in answer.inputs.items()
    }
    found = {answer.target: answer.solution, **answer.reports}
    found |= {name: one_minus(found[opposite]) for name, opposite in _turned_ends(answer)}
    return texts | {name: number_text(value) for name, value in found.items()}


def _turned_ends(answer: Answer) -> list[tuple[str, str]]:
    """Return the pairs of ends that changed places, since a complement was asked for."""
    pairs = [(name, other.opposite or "") for name, other in answer.entry.companions.items()]
    return [pair for pair in pairs if pair[1] in answer.reports]


def _in_complement(form: Node, name: str) -> Node:
    """Turn `delta >= x` into `confidence <= 1 - x`."""
    assert isinstance(form, tuple)
    if form[0] == "and":  # the solution, and where it is valid
        return ("and", _in_complement(form[1], name), *form[2:])
    comparison, _, side = form
    return (comparison.translate(str.maketrans("<>", "><")), name, ("sub", ONE, side))


def closed_form_report(entry: Entry, target: str, form: Node, answer: Answer | None) -> Report:
    """The report for `--symbolic`, with the numeric answer too if every input was given."""
    if target not in entry.parameters:
        form = _in_complement(form, target)
    blocks: list[Block] = [Formula(form), Paragraph("solves", "faint"), *phrases.statement(entry)]
    data: dict[str, object] = {"bound": entry.id, "for": target, "value": None}
    if answer:
        written = {name: read.written for name, read in answer.problem.inputs.items()}
        numbers = resolved({name: written[name] for name in answer.problem.values})
        result = Math(("==", target, phrases.numeral(answer.value)))
        blocks += [
            Paragraph("With your inputs:", "faint"),
            Formula(substitute(form, numbers)),
            Paragraph([result], "strong"),
        ]
        data = answer_data(answer)
    return Report(
        title=f"{entry.id}: solved for {target}",
        blocks=blocks,
        data=data | {"symbolic": source_text(form), "latex": latex(form)},
        value=source_text(form),
        warnings=answer.warnings if answer else (),
    )
