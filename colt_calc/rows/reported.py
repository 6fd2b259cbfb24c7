"""The further numbers that come with an answer, as the columns of a table."""

from collections.abc import Iterable

from colt_calc.registry.model import Entry, Registry

PREFIX = "report_"  # so that a rerun does not read the report k as the input k
TOGETHER = "reports"  # the one column for rows that name their own bounds


def report_names(entry: Entry, target: str) -> list[str]:
    """Return the keys that `Answer.reports` can have, when `target` is the name asked for."""
    names = [*entry.reports, *(name for name in entry.best if name != target), *entry.companions]
    if target == entry.parameters[entry.gives].complement:
        names += filter(None, (other.opposite for other in entry.companions.values()))
    return names


def report_columns(registry: Registry, entry: Entry, targets: Iterable[str]) -> dict[str, str]:
    """Return the report that each column holds. Past its limit, an entry's fallback answers."""
    answering = [entry, *([registry.entries[entry.fallback]] if entry.fallback else [])]
    return {
        PREFIX + name: name
        for target in targets
        for one in answering
        for name in report_names(one, target)
    }
