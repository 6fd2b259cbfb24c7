"""A run of answers as a column of caveats, and as JSON objects."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import compress

from colt_calc.arithmetic.numerals import UNROUNDED, number_text
from colt_calc.calculator.answer_data import answer_data, input_values
from colt_calc.calculator.inputs import parameter_named
from colt_calc.calculator.solve import Answer
from colt_calc.registry.model import Entry
from colt_calc.render.machine import Each, json_objects, json_text, numerals
from colt_calc.rows.solver import Answers, Group

Data = Mapping[str, object]
# Adds a command's own keys to the data of some rows, which are all of one kind.
Framing = Callable[[Data, Sequence[int]], Data]


def caveats(answers: Answers) -> list[str]:
    """Mark each value that cannot be taken at its word, since a warning is given only once."""
    marks = [""] * len(answers.values)
    for group in answers.groups:
        entry = group.plan.problem.entry
        if usual := _caveat(entry):
            for place in compress(group.places, group.values):
                marks[place] = usual
        for row in group.vacuous:
            marks[group.places[row]] = _caveat(entry, vacuous=True)
    for place, found in answers.singles.items():
        marks[place] = _caveat(
            found.entry,
            vacuous=found.vacuous,
            out_of_range=found.out_of_range,
            forced=found.forced,
            uncertified=not found.certified,
            weaker_bound=found.is_fallback,
        )
    return marks


def _caveat(entry: Entry, **marks: bool) -> str:
    marks = {
        "order of growth": entry.kind == "order",
        "approximation": entry.kind == "approximate",
        **marks,
    }
    return "; ".join(mark.replace("_", " ") for mark, applies in marks.items() if applies)


def failure_data(bound: str | None, target: str | None, inputs: Data, message: str) -> Data:
    return {
        "bound": bound,
        "for": target,
        "value": None,
        "raw": None,
        "inputs": inputs,
        "kind": None,
        "certified": False,
        "warnings": [],
        "error": message,
    }


def objects(answers: Answers, failure: Callable[[int], Data], framed: Framing) -> list[str]:
    """Return each row's JSON, with the keys of a single answer."""
    texts = [""] * len(answers.values)
    for group in answers.groups:
        places, shape = _shape(group, answers.in_full)
        found = json_objects(framed(shape, places), len(places)) if places else []
        if len(found) == len(texts):
            return found
        for place, text in zip(places, found, strict=True):
            texts[place] = text
    for place in [place for place, text in enumerate(texts) if not text]:
        data = failure(place) if place in answers.errors else answer_data(answers.in_full(place))
        [texts[place]] = json_objects(framed(data, [place]), 1)
    return texts


def _shape(group: Group, in_full: Callable[[int], Answer]) -> tuple[Sequence[int], Data]:
    """Return the places whose whole data the columns hold, and that data."""
    plan = group.plan
    details = plan.solver.details(group.columns, group.values)
    is_known = list(map(all, zip(group.values, *details.values(), strict=True)))
    for rows in group.past_half.values():  # the warning quotes each one's number
        for row in rows:
            is_known[row] = False
    is_whole_group = all(is_known)

    def known(texts: Sequence[str]) -> Sequence[str]:
        return texts if is_whole_group else list(compress(texts, is_known))

    def by_vacuity(value_if: Callable[[bool], object]) -> object:
        if not group.vacuous:
            return value_if(False)
        texts, other = [json_text(value_if(False))] * len(is_known), json_text(value_if(True))
        for row in group.vacuous:
            texts[row] = other
        return Each(known(texts))

    places = group.places if is_whole_group else list(compress(group.places, is_known))
    if not places:
        return places, {}
    like = in_full(places[0])
    inputs: dict[str, object] = dict(input_values(like.inputs))
    for key, cells in group.columns.items():
        parameter, texts = parameter_named(like.entry, key), known(cells.texts)
        if key == parameter.complement:
            texts = [number_text(UNROUNDED.subtract(1, Decimal(text))) for text in texts]
        inputs[parameter.name] = numerals(texts)
    return places, answer_data(like) | {
        "value": Each(known(group.values)),
        "raw": Each(known(details["raw"])),
        "inputs": inputs,
        "guaranteed": by_vacuity(lambda vacuous: not _caveat(like.entry, vacuous=vacuous)),
        "reports": {name: Each(known(details[name])) for name in like.reports},
        "warnings": by_vacuity(lambda vacuous: plan.warnings(vacuous=vacuous)),
    }
