"""A YAML file as strings, lists and mappings, remembering the line of each."""

import re
from collections.abc import Sequence
from typing import NoReturn

import yaml

from colt_calc.errors import InputError, quoted
from colt_calc.files import encoding_of

Place = Sequence[str | int]
_MOST_DEPTH = 12
_TOO_DEEP = f"lists and mappings are nested over {_MOST_DEPTH} deep", "Flatten them"
_NOT_TEXT = "the file holds control characters", "Save it as plain UTF-8 text"


class Document:
    """Scalars stay strings, because YAML would read 0.1 as a binary float and 6.10 as 6.1."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self._lines: dict[tuple[str | int, ...], int] = {(): 1}
        if (encoding := encoding_of(content.rstrip(b"\x1a"))) is None:  # DOS's end of a file
            self._refuse(1, *_NOT_TEXT)
        # Format 1 opens whatever the bytes of its comments and titles are.
        text = content.decode(encoding, errors="replace").removeprefix("\ufeff").rstrip("\x1a")
        # Forgive what editors and web pages add: no-break spaces, tabs and code fences.
        text = re.sub(r"(?m)^[ \t]+", lambda run: run[0].expandtabs(2), text.replace("\u00a0", " "))
        self.text = text = re.sub(r"(?m)^```\w*", "", text)
        # Events come one at a time, so a file is refused before it can recurse or expand.
        self._events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        try:
            self.data = self._only_document()
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            self._refuse(
                mark.line + 1 if mark else 1,
                f"this is not valid YAML: {error.problem}",
                "Indent with spaces, and put quotes round text that has ': ' in it or starts with "
                "a bracket",
            )
        except yaml.YAMLError:
            self._refuse(1, *_NOT_TEXT)

    def located(self, place: Place) -> str:
        """Return the file and line of the place, or of the nearest part of it that exists."""
        known = tuple(place)
        while known not in self._lines:
            known = known[:-1]
        path = ".".join(part for part in place if isinstance(part, str))
        return f"{self.name}, line {self._lines[known]}" + (f": {path}" if path else "")

    def fail(self, place: Place, cause: str, fix: str = "") -> NoReturn:
        raise InputError(f"{self.located(place)}: {cause}", fix) from None

    def _refuse(self, line: int, cause: str, fix: str) -> NoReturn:
        raise InputError(f"{self.name}, line {line}: {cause}", fix) from None

    def _only_document(self) -> object:
        documents = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if (document := self._value(event, ())) != "":
                    documents.append(document)
                if len(documents) > 1:
                    self._refuse(_line(event), "a second document starts here", "Remove the '---'")
        return documents[0] if documents else {}

    def _value(self, event: yaml.Event, place: tuple[str | int, ...]) -> object:
        if isinstance(event, yaml.ScalarEvent):
            return event.value
        if isinstance(event, yaml.AliasEvent):
            self._refuse(_line(event), "YAML aliases (*name) are not read", "Write the value out")
        if len(place) > _MOST_DEPTH:
            self._refuse(_line(event), *_TOO_DEEP)
        if isinstance(event, yaml.SequenceStartEvent):
            items: list[object] = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                self._lines[*place, len(items)] = _line(item)
                items.append(self._value(item, (*place, len(items))))
            return items
        mapping: dict[str, object] = {}
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                self._refuse(_line(key), "a key must be a word", "Quote text that starts with '{'")
            if key.value in mapping:
                first = self._lines[*place, key.value]
                self._refuse(
                    _line(key), f"{quoted(key.value)} is already on line {first}", "Keep only one"
                )
            self._lines[*place, key.value] = _line(key)
            mapping[key.value] = self._value(next(self._events), (*place, key.value))
        return mapping


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
