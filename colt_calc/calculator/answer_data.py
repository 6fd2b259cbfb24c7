"""An answer as data, for JSON and CSV."""

from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from colt_calc.calculator.solve import Answer, unrounded
from colt_calc.calculator.values import Input
from colt_calc.registry.model import Entry, Registry

PREFIX = "report_"  # so that a rerun does not read the report k as the input k
TOGETHER = "reports"  # the one column for rows that name their own bounds


def input_values(inputs: Mapping[str, Input]) -> dict[str, Fraction | str]:
    """Return each input as a number or, if it has no exact numeral, as it was written."""
    return {
        name: read.value if isinstance(read.value, Fraction) else read.text
        for name, read in inputs.items()
    }


def answer_data(answer: Answer) -> dict[str, object]:
    entry = answer.entry
    raw: Decimal | None = unrounded(answer)
    return {
        "bound": entry.id,
        "for": answer.asked,
        "value": answer.value,
        "raw": raw,
        "inputs": input_values(answer.inputs),
        "kind": entry.kind,
        "certified": answer.certified,
        "guaranteed": answer.guaranteed,
        "reports": answer.reports,
        "source": entry.source,
        "warnings": answer.warnings,
        "notes": answer.notes,
    }


def report_names(entry: Entry, target: str, given: Collection[str]) -> list[str]:
    """Return the keys that `Answer.reports` can have, when `target` is the name asked for."""
    names = [*entry.reports, *(name for name in entry.best if name != target), *entry.companions]
    names += entry.ends if "k" in given or "risk" in entry.parameters else ()
    if target == entry.parameters[entry.gives].complement:
        names += filter(None, (other.opposite for other in entry.companions.values()))
    return names


def report_columns(
    registry: Registry, entry: Entry, targets: Iterable[str], given: Collection[str]
) -> dict[str, str]:
    """Return the report that each column holds. Past its limit, an entry's fallback answers."""
    answering = [entry, *([registry.entries[entry.fallback]] if entry.fallback else [])]
    return {
        PREFIX + name: name
        for target in targets
        for one in answering
        for name in report_names(one, target, given)
    }
