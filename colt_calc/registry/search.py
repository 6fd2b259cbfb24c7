"""Finds entries by the words of their ids, titles, keywords and sources."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from colt_calc.errors import did_you_mean

if TYPE_CHECKING:
    from colt_calc.registry.model import Entry, Registry

_SHORTEST_STEM = 4  # letters; a shorter word must match in full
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


def _fields(entry: "Entry") -> list[list[str]]:
    """Return the words of each part of an entry, the most telling part first."""
    parts: tuple[Sequence[str | None], ...] = (
        [entry.id, *entry.aliases],
        [entry.title, *entry.keywords],
        [entry.source],
        [entry.family, entry.topic, entry.learner],
    )
    return list(map(_words, parts))


def found_entries(registry: "Registry", query: Sequence[str]) -> list["Entry"]:
    """Return the entries that have every word, the best first."""
    sought = [word for word in _words(query) if word not in _IDLE] or _words(query)
    ranked = []
    for entry in registry.entries.values():
        fields = _fields(entry)
        ranks = [[i for i, words in enumerate(fields) if _matches(w, words)] for w in sought]
        if sought and all(ranks):
            ranked.append((sum(rank[0] for rank in ranks), entry))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def respelling(registry: "Registry", query: Sequence[str]) -> str:
    """Offer the known words that are nearest to an unknown one."""
    known = {word for entry in registry.entries.values() for ws in _fields(entry) for word in ws}
    hints = (did_you_mean(word, sorted(known)) for word in _words(query) if word not in known)
    return next(filter(None, hints), "Try fewer words.")
