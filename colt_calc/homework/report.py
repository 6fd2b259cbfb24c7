"""One mark, as the report of `colt check` and as data."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from colt_calc.arithmetic.certify import holds
from colt_calc.arithmetic.numerals import as_node, number_text
from colt_calc.calculator import phrases
from colt_calc.calculator.answer_data import input_values
from colt_calc.calculator.report import input_facts
from colt_calc.homework.marking import Mark
from colt_calc.homework.slips import Diagnosis
from colt_calc.render.document import Block, Facts, Math, Paragraph, Report


def _cautions(mark: Mark) -> list[str]:
    is_rough = isinstance(mark.key.value, Decimal) and mark.given.figures[0].digits == 1
    if mark.correct and is_rough and mark.given.value != as_node(mark.key.value):
        return ["It matches to the one digit that it shows, which a guess might too."]
    return []


def diagnoses_data(diagnoses: Sequence[Diagnosis]) -> list[dict[str, str]]:
    return [{"id": found.id, "message": found.message} for found in diagnoses]


def mark_data(mark: Mark) -> dict[str, object]:
    given = mark.given
    return {
        "correct": mark.correct,
        "expected": mark.key.value,
        "diagnoses": diagnoses_data(mark.diagnoses),
        "still_sufficient": mark.still_sufficient,
        "answer": given.value if isinstance(given.value, Fraction) else given.text,
        "bound": mark.key.entry.id,
        "for": mark.key.asked,
        "inputs": input_values(mark.key.inputs),
        "warnings": [*mark.key.warnings, *_cautions(mark)],
        "mark_status": mark.status,
    }


def mark_record(mark: Mark) -> dict[str, object]:
    """Return the cells that a spreadsheet gets."""
    return {
        "correct": mark.correct,
        "expected": mark.key.value,
        "diagnoses": [diagnosis.id for diagnosis in mark.diagnoses],
        "still_sufficient": mark.still_sufficient,
        "feedback": " ".join([*(found.message for found in mark.diagnoses), *_cautions(mark)]),
        "mark_status": mark.status,
    }


def _sufficiency(mark: Mark) -> str:
    is_larger = holds((">", mark.given.value, as_node(mark.key.value)))
    if mark.still_sufficient and is_larger:
        return "It is still sufficient, only larger than it need be."
    if mark.still_sufficient:
        return "It is still sufficient: though smaller than the key, it meets the bound too."
    if is_larger:
        return "It is not sufficient: though larger than the key, it does not meet the bound."
    return "It is not sufficient: the bound promises nothing for so few."


def mark_report(mark: Mark) -> Report:
    key, entry = mark.key, mark.key.entry
    expected = Math(("==", key.asked, phrases.numeral(key.value)))
    blocks: list[Block]
    if mark.correct:
        same = mark.given.text == number_text(key.value)
        opening = "Correct: " if same else f"Correct: {mark.given.text} passes for "
        blocks = [Paragraph([opening, expected, "."], "good")]
    else:
        same = mark.given.value == as_node(key.value)
        opening = "Wrong as written, for " if same else f"Wrong: {mark.given.text} should be "
        blocks = [
            Paragraph([opening, expected, "."], "bad"),
            Facts([(found.id, found.message) for found in mark.diagnoses]),
        ]
    if mark.still_sufficient is not None:
        blocks.append(Paragraph(_sufficiency(mark)))
    blocks += [
        *phrases.statement(entry),
        Facts(input_facts(key)),
        Paragraph(f"Source: {phrases.source(entry)}.", "faint"),
    ]
    return Report(
        title=f"{entry.id}: {entry.title}",
        blocks=blocks,
        data=mark_data(mark),
        value=mark.status,
        records=[{"bound": entry.id, "answer": mark.given.text, **mark_record(mark)}],
        warnings=[*key.warnings, *_cautions(mark)],
        notes=key.notes,
    )
