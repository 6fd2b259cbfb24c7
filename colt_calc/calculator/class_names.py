"""From what a user calls a class to the class."""

import re
from collections.abc import Mapping
from functools import lru_cache

from colt_calc.errors import InputError, did_you_mean, quoted
from colt_calc.registry.model import HypothesisClass, Registry

_GAPS = r"[\s_\-‐‑–]+"


def class_named(registry: Registry, name: str) -> tuple[HypothesisClass, Mapping[str, str]]:
    """Return the class, and the values that the name implies, as `triangles` does k = 3."""
    if name.lower() in registry.classes:
        return registry.classes[name.lower()], {}
    # A course's names come first, the last file's before the others, and ids before aliases.
    groups = (list(reversed(registry.course_classes)), list(registry.classes))
    known: list[tuple[str, HypothesisClass, Mapping[str, str]]] = []
    for ids in groups:
        kinds = [registry.classes[id] for id in ids]
        known += [(kind.id, kind, {}) for kind in kinds]
        known += [(alias, kind, values) for kind in kinds for alias, values in kind.aliases.items()]
    letters = re.sub(_GAPS, "", name.lower())
    for spelling, kind, values in known:
        if letters and _in_either_number(spelling).fullmatch(letters):
            return kind, values
    fix = did_you_mean(name, [spelling for spelling, _, _ in known], "`colt class` lists them all")
    raise InputError(f"There is no class {quoted(name)}", fix)


@lru_cache(maxsize=1024)
def _in_either_number(name: str) -> re.Pattern[str]:
    """Match a name without its gaps, with each word in the singular or the plural."""

    def forms(word: str) -> str:
        for plural, singular in (("ies", "y"), ("xes", "x"), ("s", "")):
            if word.endswith(plural):
                return f"{re.escape(word.removesuffix(plural))}(?:{plural}|{singular})"
        return re.escape(word) + "s?"

    return re.compile("".join(map(forms, re.split(_GAPS, name))))
