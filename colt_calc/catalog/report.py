"""Reports about the registry itself: `list`, `show` and `registry check`."""

from collections.abc import Iterable, Sequence
from typing import Literal

from colt_calc.arithmetic.grammar import parse
from colt_calc.calculator import phrases
from colt_calc.catalog.audit import Audit
from colt_calc.errors import first_few, listed, quoted
from colt_calc.registry import domains
from colt_calc.registry.model import Entry, Erratum, Inheritance, Parameter, Registry
from colt_calc.registry.search import found_entries, respelling
from colt_calc.render.document import (
    Block,
    Facts,
    Grid,
    Heading,
    Line,
    Math,
    Paragraph,
    Report,
)
from colt_calc.render.typeset import latex

_MOST_AT_A_GLANCE = 3
_MOST_TITLED = 4
_MOST_REPEATED = 20
_GIVES = {
    "sufficient": "{}",
    "necessary": "{}, necessary",
    "upper": "{}, at most",
    "lower": "{}, at least",
    "order": "{}, order only",
    "approximate": "{}, roughly",
}


def by_topic(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    topics: dict[str, list[Entry]] = {}
    for entry in entries:
        topics.setdefault(entry.topic, []).append(entry)
    return topics


def list_report(
    registry: Registry, detail: Literal["glance", "ids", "titles"] = "titles"
) -> Report:
    """List the first few ids of each topic, all of them, or each with its title."""
    own = [
        entry
        for id, entry in registry.entries.items()
        if entry.standing == "derived" and id not in registry.course_bounds
    ]
    taught = by_topic(entry for entry in registry.entries.values() if entry not in own)
    topics = taught | {f"colt's own: {topic}": found for topic, found in by_topic(own).items()}
    blocks: list[Block] = []
    for topic, entries in () if detail == "glance" else topics.items():
        rows = [[e.id, _GIVES[e.kind].format(e.gives), e.title] for e in entries]
        ids = Paragraph(", ".join(entry.id for entry in entries))
        blocks += [
            Heading(topic),
            Grid(["id", "gives", "bound"], rows) if detail == "titles" else ids,
        ]
    if detail == "glance":
        blocks.append(Facts([(topic, _first_few(entries)) for topic, entries in taught.items()]))
        blocks.append(
            Paragraph(
                f"colt also has {len(own)} sharper bounds of its own, which colt compare tries."
            )
        )
    more = "" if detail == "titles" else f" --all gives all {len(registry.entries)} with titles,"
    advice = f"colt list WORD searches them,{more} and colt show ID explains one."
    records = [summary(entry) for entries in topics.values() for entry in entries]
    lines = "\n".join(str(record["id"]) for record in records)
    blocks.append(Paragraph(advice, "faint"))
    return Report("The bounds, by topic", blocks, {"bounds": records}, lines, records)


def _first_few(entries: list[Entry]) -> str:
    """Name one bound of each family, since a family's first is the one that courses teach."""
    families: dict[str, str] = {}
    for entry in entries:
        families.setdefault(entry.family or entry.id, entry.id)
    shown = list(families.values())[:_MOST_AT_A_GLANCE]
    rest = len(entries) - len(shown)
    return ", ".join(shown) + (f" and {rest} more" if rest else "")


def search_report(registry: Registry, query: Sequence[str]) -> Report:
    entries, text = found_entries(registry, query), quoted(" ".join(query))
    items: list[tuple[Line, Line]] = []
    for entry in entries:
        items += [(entry.id, entry.title), ("", [Math(entry.statement)])]
    blocks: list[Block] = []
    warnings = []
    if entries:
        blocks += [Facts(items), Paragraph("colt show ID explains one.", "faint")]
    else:
        hint = respelling(registry, query)
        warnings.append(f"No bound has {text}. {hint} `colt class` lists the named classes.")
    records = list(map(summary, entries))
    title = f"{phrases.counted(len(entries), 'bound')} for {text}"
    ids = "\n".join(entry.id for entry in entries)
    gist = [Paragraph(f"In short: {first_few([entry.id for entry in entries], _MOST_REPEATED)}.")]
    return Report(title, blocks, {"bounds": records}, ids, records, warnings, gist=gist)


def summary(entry: Entry) -> dict[str, object]:
    keys = ("id", "title", "aliases", "topic", "gives", "kind", "standing")
    return {key: getattr(entry, key) for key in keys}


def describe(parameter: Parameter) -> str:
    default = f"; default {parameter.default}" if parameter.default else ""
    return f"{parameter.meaning}: {domains.in_words(parameter)}{default}"


def erratum_blocks(erratum: Erratum) -> list[Block]:
    return [Facts([("Printed", erratum.printed), ("The trouble", erratum.problem)])]


def _details(registry: Registry, entry: Entry) -> list[tuple[Line, Line]]:
    conditions: list[str | Math] = []
    for text in entry.conditions:
        if conditions:
            conditions.append("; ")
        conditions.append(Math(parse(text)))
    invertible = [name for name, trend in entry.monotone.items() if trend.direction != "none"]
    limit = entry.limit and f"{entry.limit}; past that, " + (
        f"{entry.fallback} answers" if entry.fallback else "there is no answer"
    )
    details: dict[str, Line | None] = {
        "Conditions": conditions,
        "Learner": entry.learner,
        "Solves for": listed([entry.gives, *invertible]),
        "Size limit": limit,
        "Also called": ", ".join(entry.aliases),
        "Source": phrases.source(entry),
        "Note": entry.note,
        "Example": f"{entry.example_command} gives {entry.example.answer}",
    }
    return [(label, line) for label, line in details.items() if line]


def show_report(registry: Registry, entry: Entry) -> Report:
    blocks: list[Block] = [
        *phrases.statement(entry),
        Paragraph(phrases.guarantee(entry, {})),
        Facts([(item.flag, describe(item)) for item in entry.parameters.values()]),
        Facts(_details(registry, entry)),
    ]
    if variants := registry.variants(entry):
        blocks.append(Heading(f"Other variants of {entry.family}"))
        titled = Facts([(variant.id, variant.title) for variant in variants])
        ids = Paragraph(", ".join(variant.id for variant in variants))
        blocks.append(titled if len(variants) <= _MOST_TITLED else ids)
    for erratum in entry.errata:
        blocks += [Heading(f"Erratum: {erratum.title}"), *erratum_blocks(erratum)]
    formula = entry.inequality or entry.formula
    shown = ("meaning", "type", "domain", "default")
    data = summary(entry) | {
        "formula": formula,
        "keywords": entry.keywords,
        "latex": latex(entry.statement),
        "where": entry.where,
        "guarantee": entry.guarantee,
        "parameters": {
            name: {key: getattr(parameter, key) for key in shown}
            for name, parameter in entry.parameters.items()
        },
        "conditions": entry.conditions,
        "monotone": {name: trend.direction for name, trend in entry.monotone.items()},
        "learner": entry.learner,
        "source": entry.source,
        "note": entry.note,
        "variants": [variant.id for variant in variants],
        "errata": [erratum._asdict() for erratum in entry.errata],
        "example": entry.example._asdict(),
    }
    return Report(f"{entry.id}: {entry.title}", blocks, data, formula)


def _inherited(inheritance: Inheritance) -> tuple[Line, Line]:
    def written(value: object) -> str:
        if isinstance(value, list):
            return ", ".join(value)
        return "true" if value is True else str(value)

    owner, name, values = inheritance
    label = f"{name} in {owner.partition('.')[2]}" if owner else name
    return label, "; ".join(f"{key}: {written(value)}" for key, value in values.items())


def audit_report(audit: Audit, name: str) -> Report:
    counts = [
        phrases.counted(audit.bounds, "bound"),
        phrases.counted(audit.trends, "declared trend"),
    ]
    if audit.classes:
        counts.append(phrases.counted(audit.classes, "class", "classes"))
    checked = listed(counts)
    blocks: list[Block] = [Paragraph(f"Sound: {checked} passed their checks.", "good")]
    if audit.findings:
        found = phrases.counted(len(audit.findings), "problem")
        blocks = [Paragraph(f"{found} in {checked}.", "bad"), Facts(list(audit.findings))]
    if audit.inheritances:
        blocks.append(Heading("Inherited from an earlier declaration of the same name"))
        blocks.append(Facts(list(map(_inherited, audit.inheritances))))
    problems = [finding._asdict() for finding in audit.findings]
    data = {
        "ok": not problems,
        "bounds": audit.bounds,
        "problems": problems,
        "inherited": [inheritance._asdict() for inheritance in audit.inheritances],
    }
    return Report(f"Registry check: {name}", blocks, data)
