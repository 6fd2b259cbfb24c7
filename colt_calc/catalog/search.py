"""The report for `colt list WORD`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from colt_calc.calculator import phrases
from colt_calc.catalog.report import summary
from colt_calc.errors import did_you_mean, first_few, quoted
from colt_calc.registry.model import Entry, Registry
from colt_calc.render.document import Block, Facts, Line, Math, Paragraph, Report

_SHORTEST_STEM = 4  # letters; a shorter word must match in full
_MOST_REPEATED = 20
# Words that every entry could claim, as in "hoeffding's bound".
_IDLE = {"s", "bound", "bounds", "the", "of", "for", "theorem", "inequality", "lemma"}


def _words(texts: Iterable[str | None]) -> list[str]:
    plain = unicodedata.normalize("NFKD", " ".join(filter(None, texts)).casefold())
    unaccented = "".join(c for c in plain if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", unaccented.replace("isation", "ization"))


def _matches(sought: str, words: Sequence[str]) -> bool:
    stem = sought.removesuffix("s")
    if len(stem) < _SHORTEST_STEM:
        return sought in words or f"{sought}s" in words or (len(stem) > 2 and stem in words)
    return any(word.startswith(stem) for word in words)


def _fields(entry: Entry) -> list[list[str]]:
    """Return the words of each part of an entry, the most telling part first."""
    parts: tuple[Sequence[str | None], ...] = (
        [entry.id, *entry.aliases],
        [entry.title, *entry.keywords],
        [entry.source],
        [entry.family, entry.topic, entry.learner],
    )
    return list(map(_words, parts))


def found_entries(registry: Registry, query: Sequence[str]) -> list[Entry]:
    """Return the entries that have every word, the best first."""
    sought = [word for word in _words(query) if word not in _IDLE] or _words(query)
    ranked = []
    for entry in registry.entries.values():
        fields = _fields(entry)
        ranks = [[i for i, words in enumerate(fields) if _matches(w, words)] for w in sought]
        if sought and all(ranks):
            ranked.append((sum(rank[0] for rank in ranks), entry))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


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
        known = {w for entry in registry.entries.values() for ws in _fields(entry) for w in ws}
        hints = (did_you_mean(word, sorted(known)) for word in _words(query) if word not in known)
        hint = next(filter(None, hints), "Try fewer words.")
        warnings.append(f"No bound has {text}. {hint} `colt class` lists the named classes.")
    records = list(map(summary, entries))
    title = f"{phrases.counted(len(entries), 'bound')} for {text}"
    ids = "\n".join(entry.id for entry in entries)
    gist = [Paragraph(f"In short: {first_few([entry.id for entry in entries], _MOST_REPEATED)}.")]
    return Report(title, blocks, {"bounds": records}, ids, records, warnings, gist=gist)
