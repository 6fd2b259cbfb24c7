"""Which question a piece of text asks."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from colt_calc.errors import InputError, listed, quoted
from colt_calc.homework.exports.records import Wanted
from colt_calc.homework.exports.words import shown

NAME_THE_COLUMN = "Name its column with `column:` in the assignment, or correct its prompt"
# Doubled braces are shown, and so is the argument of a command such as \mathcal{H}.
_BRACES = r"\{(\{[^{}]*\})\}|(\\[A-Za-z]+(?:\{\w+\})+)|\{([A-Za-z][\w-]*)\}"
_LONGEST_TEXT = 20_000
_NUMBER = r"-?(?!0[0-9])[0-9]*[.,]?[0-9]+(?:e-?[0-9]+|[/^]-?[0-9]+)?%?"
_LISTED = r"(?:^|,)([A-Za-z][\w-]*)=(.+?)(?=,[A-Za-z][\w-]*=|\.?(?:\[[^][]*\])?$)"


def placeholders(text: str) -> list[str]:
    return [found[3] for found in re.finditer(_BRACES, text) if found[3]]


def filled(text: str, values: Mapping[str, str]) -> str:
    return re.sub(_BRACES, lambda found: found[1] or values.get(found[3], found[0]), text)


def tag(id: str) -> str:
    """Return what ends the text of a question in a bank, whatever its values are."""
    return f"[{id}]"


def _tight(text: str) -> str:
    """Drop what an editor may change: spaces, quotation marks, markup and grouping commas."""
    ungrouped = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", shown(text[-_LONGEST_TEXT:]))
    return re.sub(r"""[\s'"‘’“”`*$]|\\[][()]""", "", re.sub("[–−]", "-", ungrouped))


def squeezed(text: str) -> str:
    return _tight(text).casefold()


def values_in(text: str, question: Wanted) -> dict[str, str]:
    """Return the values that a question's text certainly shows: in the prompt, or after `Take`."""
    spellings = {**{name: [own] for name, own in question.values.items()}, **question.drawn}
    written = _in_the_gaps(squeezed(text), question.prompt or "")
    _, found, listing = _tight(text).rpartition("Take")
    for name, value in re.findall(_LISTED, listing) if found else ():
        written[name] = [value.casefold()]
    values = {}
    for name in spellings.keys() & written.keys():
        first, *others = written[name]
        own = {choice for choice in spellings[name] if squeezed(choice) == first}
        if set(others) <= {first} and (len(own) == 1 or (not own and re.fullmatch(_NUMBER, first))):
            values[name] = min(own, default=first)
    return values


def _in_the_gaps(text: str, prompt: str) -> dict[str, list[str]]:
    """Return what stands in each placeholder's place, where words or signs mark both its ends."""
    names = placeholders(prompt)
    parts = [squeezed(part) for part in filled(prompt, dict.fromkeys(names, "\0")).split("\0")]
    spans: list[tuple[int, int]] = []
    for part in parts:
        # A full stop inside a number is not the prompt's.
        pattern = re.compile(re.escape(part) + r"(?![0-9])" * (part in (".", ",")))
        if not (found := pattern.search(text, spans[-1][1] if spans else 0)):
            return {}
        spans.append(found.span())
    written: dict[str, list[str]] = {}
    for name, (before, after), (start, end) in zip(
        names, pairwise(parts), pairwise(spans), strict=True
    ):
        gap = text[start[1] : end[0]] if after else re.split(r"take|\[", text[start[1] :])[0]
        is_marked = re.search(r"[^0-9.,]$|[^0-9][.,]$", before) and not re.match(
            "[.,]?[0-9]", after
        )
        if is_marked and (after or end is spans[-1]):
            written.setdefault(name, []).append(gap)
    return written


def _fit(question: Wanted, text: str) -> int:
    """Count the characters of a prompt that a text holds: none, unless it holds them all."""
    if text == squeezed(question.id) or text.endswith(squeezed(tag(question.id))):
        return len(text)
    prompt = question.prompt or ""
    gaps = {name: question.values.get(name, "\0") for name in placeholders(prompt)}
    parts = [squeezed(part) for part in filled(prompt, gaps).split("\0")]
    parts[-1] = parts[-1].rstrip(".?:!")
    start = 0
    for part in parts:
        # A prompt that says 3 is not in a text that says 13 or 3.5.
        before = r"(?<![0-9.])" if part[:1].isdigit() else ""
        after = r"(?!\.?[0-9])" if part[-1:].isdigit() else ""
        if not (found := re.compile(before + re.escape(part) + after).search(text, start)):
            return 0
        start = found.end()
    return sum(map(len, parts))


def asked_by(text: str, wanted: Sequence[Wanted]) -> str | None:
    """Return the id of the longest prompt that a text holds."""
    bare = squeezed(text)
    fits = [_fit(question, bare) for question in wanted]
    best = [q.id for q, fit in zip(wanted, fits, strict=True) if fit == max(fits) > 0]
    if len(best) > 1:
        raise InputError(f"The prompts of {listed(best)} fit {quoted(text)} alike", NAME_THE_COLUMN)
    return best[0] if best else None
