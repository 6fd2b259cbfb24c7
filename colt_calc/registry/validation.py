"""pydantic's findings, reworded to name the line and the fix."""

from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from colt_calc.errors import Fault, did_you_mean, quoted
from colt_calc.registry import schema
from colt_calc.registry.document import Document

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
