"""A YAML file as strings, lists and mappings, remembering the line of each."""

import re
from collections.abc import Sequence
from typing import Any, NoReturn, TypeVar, get_args

import yaml
from pydantic import ValidationError

from colt_calc.decoding import document_encoding
from colt_calc.errors import Fault, InputError, did_you_mean, quoted
from colt_calc.registry import schema

Place = Sequence[str | int]
_MOST_DEPTH = 12
_TOO_DEEP = f"lists and mappings are nested over {_MOST_DEPTH} deep", "Flatten them"
_NOT_TEXT = "the file holds control characters", "Save it as plain UTF-8 text"
_CUT = "YAML cuts this text at the #", "Put the text in single quotes, or move the comment away"
_ESCAPED = (
    "this text holds a control character, as \\epsilon or \\theta does in double quotes",
    "Put the text in single quotes",
)
_CONTROL = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]"
_LATEX_FOR_NEWLINE = r"(?<!\\)\\n(u|eq?|eg|ot|otin|abla)\b"
S = TypeVar("S", bound=schema.Section)
_ADVICE = {
    "missing": ("this key is required", "Add it"),
    "string_type": ("this must be one piece of text", "Put it in quotes if it starts with [ or {"),
    "string_too_short": ("this is empty", "Give it a value"),
    "string_too_long": ("this name is too long", "Shorten it"),
    "dict_type": ("this must be indented `key: value` lines", ""),
    "model_type": ("this must be indented `key: value` lines", ""),
    "list_type": ("this must be a list", "Start each item with `- `, or write [a, b]"),
    "bool_parsing": ("this must be true or false", ""),
    "too_long": ("only one item is allowed here", "Remove the others"),
}


class Document:
    """Scalars stay strings, because YAML would read 0.1 as a binary float and 6.10 as 6.1."""

    def __init__(self, name: str, content: bytes, encoding: str | None = None) -> None:
        self.name = name
        self._lines: dict[tuple[str | int, ...], int] = {(): 1}
        self._doubts: dict[tuple[str | int, ...], Fault] = {}
        encoding = encoding or document_encoding(content, name)
        # Format 1 opens whatever the bytes of its comments and titles are.
        text = content.decode(encoding, "replace").removeprefix("\ufeff").rstrip("\x1a")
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

    def doubt(self, place: Place) -> Fault | None:
        """Say why the text at a place may not be what its author wrote."""
        if found := self._doubts.get(tuple(place)):
            return f"{self.located(place)}: {found[0]}", found[1]
        return None

    def _note_doubt(self, event: yaml.ScalarEvent, place: tuple[str | int, ...]) -> None:
        assert event.start_mark and event.end_mark
        start, end = event.start_mark.index, event.end_mark.index
        # A comment on a line of its own counts only if it is indented like more of the text.
        indent = len(re.findall(r"[ -]*", self.text[start - event.start_mark.column : start])[0])
        if not event.style and re.compile(rf"[ \t]*(\r?\n {{{indent + 1},}})?#").match(
            self.text, end
        ):
            self._doubts[place] = _CUT
        elif re.search(_CONTROL, event.value) or (
            event.style == '"' and re.search(_LATEX_FOR_NEWLINE, self.text[start:end])
        ):
            self._doubts[place] = _ESCAPED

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
            if place[-1:] in (("prompt",), ("title",)):
                self._note_doubt(event, place)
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


def validated(document: Document, model: type[S], what: str, main_key: str) -> S:
    data = document.data
    if not isinstance(data, dict) or "version" not in data:
        document.fail((), f"{what} starts with the line `version: 1`, and then `{main_key}:`")
    if data["version"] != "1":
        document.fail(["version"], "this colt reads `version: 1`", "Write that, or upgrade colt")
    try:
        return model.model_validate(_without_blanks(data))
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the better clue.
        finding = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        document.fail(
            [part for part in finding["loc"] if part != "[key]"], *_advice(finding, model)
        )


def _without_blanks(data: object) -> object:
    """Treat a key with nothing after it as absent."""
    if not isinstance(data, dict):
        return data
    return {key: _without_blanks(value) for key, value in data.items() if value != ""}


def _keys(annotation: object) -> set[str]:
    if isinstance(annotation, type) and issubclass(annotation, schema.Section):
        fields = annotation.model_fields.items()
        return {key for name, f in fields for key in (f.alias or name, *_keys(f.annotation))}
    return {key for part in get_args(annotation) for key in _keys(part)}


def _advice(finding: Any, model: type[schema.Section]) -> Fault:
    kind, given = finding["type"], quoted(str(finding["input"]))
    if (
        any(str(part)[:1].isdigit() for part in finding["loc"] if isinstance(part, str))
        and given == "''"
    ):
        return "a comma seems to have split a number", "Write numbers like 1000 and 0.5"
    if kind == "extra_forbidden":
        key = str(finding["loc"][-1])
        hint = did_you_mean(key, _keys(model) - {key})
        return "this key is not known here", hint or "Check its spelling and indentation"
    if kind == "literal_error":
        return f"{given} is not allowed", f"Write {finding['ctx']['expected']}"
    if kind == "string_pattern_mismatch":
        return (
            f"{given} cannot be used as a name",
            "Ids take lower-case letters, digits and hyphens; "
            "parameters take letters, digits and underscores",
        )
    return _ADVICE.get(kind, (finding["msg"], ""))
