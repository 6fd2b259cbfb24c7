"""What a header stands for, however it was typed: `Epsilon`, `ε`, `|H|`, `VC dim`, `eps (%)`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from colt_calc.tables.sheet import Row

_LONGEST = 80
_PERCENT = r"(?i)[%％]|(?<![a-z])(?:per[ _]?cent(?:ages?)?|pct)(?![a-z])"
_RESCALED = (
    r"(?i)\b(?:ln|lg|log|bits?|nats?|exp|sqrt|squared|inverse|dB|ppm|ppb|bps?|basis|per|permille?"
    r"|(?:ten|hundred|thousand|[mb]illion)(?:th)?s?)\b|[0-9‰‱]"
)
_BRACKETED = r"(.+?)\s*[(\[](.+)[)\]]"
_NUMBER = r"(?<![\w.])(?:[0-9]+(?:[.,][0-9]+)?|[.][0-9]+)(?:/[0-9]+|[eE]-?[0-9]+)?(?: ?%)?"
_WORD = r"(?:1 ?- ?)?[^\W\d]+"
_LINK = r"(?i)(?:[\s=:≈≤<,;$)\]]|\b(?:is|of|at|to|set)\b)*$"
_NEAR = 60  # characters
_MOST_WORDS = 4
_MOST_NUMBERS = 1000


class Headers:
    """The headers to expect: each spelling, with the name that it stands for."""

    def __init__(self, spellings: Mapping[str, str], examples: Sequence[str] = ()) -> None:
        self.examples = examples or list(dict.fromkeys(spellings.values()))[:4]
        self._exact = {_plain(spelling): name for spelling, name in spellings.items()}
        self._folded: dict[str, set[str]] = {}
        for spelling, name in self._exact.items():
            self._folded.setdefault(spelling.lower(), set()).add(name)

    def meaning(self, header: str) -> str | None:
        """Return the name for a header. Letter case counts only where it tells two names apart."""
        if len(header) > _LONGEST:
            return None
        # "eps (error)" and "error (eps)" both name eps, but "ln (H)" and "H (bits)" are not H.
        header = _without_percent(header)
        parts = re.fullmatch(r"(.+?)\s+[(\[](.+)[)\]]", header)
        if parts and re.search(_RESCALED, header):
            return None
        found = {self._meaning(_plain(text)) for text in (parts.groups() if parts else [header])}
        names = set(filter(None, found))
        return names.pop() if len(names) == 1 else None

    def aside(self, header: str) -> tuple[str, str] | None:
        """Return the name in a header such as `eps (ppm)`, and what its brackets hold."""
        parts = re.fullmatch(_BRACKETED, _without_percent(header[:_LONGEST]))
        if not parts or not (name := self._meaning(_plain(parts[1]))):
            return None
        return None if self._meaning(_plain(parts[2])) == name else (name, parts[2])

    def _meaning(self, plain: str) -> str | None:
        names = self._folded.get(plain.lower(), ())
        return self._exact.get(plain) or (next(iter(names)) if len(names) == 1 else None)

    def rank(self, cells: Sequence[str]) -> int:
        return sum(1 for cell in cells if cell and self.meaning(cell))


def in_percent(header: str) -> bool:
    return re.search(_PERCENT, header) is not None


def _without_percent(header: str) -> str:
    marked = re.sub(_PERCENT, "%", header)
    if "%" not in marked:
        return header
    return re.sub(r"[(\[](?:in |as )?%[)\]]|(?<![a-z])(?:in|as)[ _]%|,? ?%", "", marked).strip()


def _plain(header: str) -> str:
    """Spell out Greek letters, and drop whatever only decorates or separates words."""
    text = header.removeprefix("--")
    if not text.isascii():
        text = "".join(map(_spelt_out, unicodedata.normalize("NFKC", text)))
    return re.sub(r"(?<=[A-Za-z])-(?=[A-Za-z])|[\s_.:|$\\#%'\"*\u200b]", "", text)


def _spelt_out(character: str) -> str:
    name = unicodedata.name(character, "")
    return name.split()[-1].lower() if name.startswith("GREEK") else character


def resembled(header: str, names: Iterable[str]) -> str | None:
    """Return a name that a word of the header shortens, or misses by one slip of the hand."""
    words = [_plain(word).lower() for word in re.findall(r"[^\W\d_]+", header[:_LONGEST])]
    for name in names:
        if len(name) > 3 and any(
            (len(word) > 2 and name.startswith(word)) or _one_slip_apart(word, name)
            for word in words
        ):
            return name
    return None


def _one_slip_apart(typed: str, meant: str) -> bool:
    while typed and typed[0] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[:2][::-1] + typed[2:]
    return typed[1:] in (meant, meant[1:]) or meant[1:] == typed or swapped == meant


class Setting(NamedTuple):
    line: int
    name: str
    value: str


def settings_in(titles: Iterable[Row], expected: Headers) -> Iterator[Setting]:
    for row in titles:
        text = " ".join(" ".join(row.cells).split())
        for _, number in zip(range(_MOST_NUMBERS), re.finditer(_NUMBER, text), strict=False):
            before = text[max(number.start() - _NEAR, 0) : number.start()]
            lead = re.sub(_LINK, "", before, count=1)
            words = re.findall(_WORD, lead)[-_MOST_WORDS:] if lead[-1:].isalpha() else []
            phrases = [" ".join(words[start:]) for start in range(len(words))]
            if number[0].endswith("%"):  # as in "99% confidence"
                phrases += re.findall(_WORD, text[number.end() : number.end() + _NEAR])[:1]
            # A lone letter is as likely to name a section, as in "Group C 2".
            is_marked = "=" in before[len(lead) :] or lead == phrases[0] if phrases else False
            for phrase in phrases:
                name = expected.meaning(phrase)
                if name and (len(name) > 1 or is_marked):
                    yield Setting(row.line, name, number[0])
                    break
