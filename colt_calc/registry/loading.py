"""The built-in registry, with any of the user's files added."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from colt_calc.decoding import is_utf8
from colt_calc.errors import InputError, LimitError
from colt_calc.files import note_input
from colt_calc.registry import cache
from colt_calc.registry.model import (
    Application,
    Companion,
    Comparison,
    Count,
    Entry,
    Erratum,
    Example,
    Guarantee,
    HypothesisClass,
    Inheritance,
    Measure,
    Parameter,
    Registry,
    Teeth,
    Trend,
)
from colt_calc.version import __version__

MOST_BYTES = 1 << 20
_FORM = 4  # of what `_frozen` writes; a cache in another form is a miss
_RECORDS = (
    Registry, Entry, Parameter, Trend, Comparison, Erratum, Example, HypothesisClass, Measure,
    Application, Count, Teeth, Companion, Guarantee,
)  # fmt: skip
# JSON within JSON would have every quote escaped, which triples the time to read past it.
_SWAPPED_QUOTES = str.maketrans("\"'", "'\"")

T = TypeVar("T")


def _built_in_path() -> str:
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    # A wheel carries the file inside the package; a checkout has it one level up.
    installed = os.path.join(package, "formulas.yaml")
    if os.path.exists(installed):
        return installed
    return os.path.join(os.path.dirname(package), "formulas.yaml")


def _content(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            note_input(file, path)
            content = file.read(MOST_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot read the registry {path}: {reason}", "Check --registry and COLT_REGISTRY"
        ) from None
    if len(content) > MOST_BYTES:
        raise LimitError(f"The registry {path} is over the limit of 1 MiB", "Split it in two")
    return content


def load(paths: Sequence[str] = ()) -> Registry:
    built_in = ("formulas.yaml", _content(_built_in_path()))
    # Naming a file twice, or naming the built-in one, adds nothing.
    added = {_content(path): path for path in paths}
    others = ((path, content) for content, path in added.items() if content != built_in[1])
    files = (built_in, *others)
    if not all(is_utf8(content) for _, content in files[1:]):
        return _built(files)  # --encoding has a say, which a cache would ignore
    return _compiled(files)


def _built(files: Sequence[tuple[str, bytes]]) -> Registry:
    from colt_calc.registry.building import build

    return build(files)._replace(files=[name for name, _ in files])


@lru_cache(maxsize=8)
def _compiled(files: tuple[tuple[str, bytes], ...]) -> Registry:
    # The names count too, since an entry's messages point into its file.
    names = [name for name, _ in files]
    layout = ascii([__version__, _FORM, names, *(record._fields for record in _RECORDS)]).encode()
    key = layout + b"".join(b"%d:%s" % (len(content), content) for _, content in files)
    if (data := cache.read(key)) is not None:
        try:
            return _thawed(data)
        except (LookupError, TypeError, AttributeError):
            pass
    registry = _built(files)
    cache.write(key, _frozen(registry))
    return registry


class _OnDemand(Mapping[str, T]):
    """Records kept as JSON until they are used, so that one answer pays for one entry."""

    def __init__(self, texts: Mapping[str, str], thaw: Callable[[Any], T]) -> None:
        self._texts, self._thaw = texts, thaw
        self._records: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._records:
            row = json.loads(self._texts[name].translate(_SWAPPED_QUOTES))
            self._records.setdefault(name, self._thaw(row))
        return self._records[name]

    def __contains__(self, name: object) -> bool:
        return name in self._texts

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def _frozen(registry: Registry) -> dict[str, Any]:
    def texts(records: Mapping[str, object]) -> dict[str, str]:
        return {
            name: json.dumps(row, separators=(",", ":")).translate(_SWAPPED_QUOTES)
            for name, row in records.items()
        }

    on_demand = {"entries": texts(registry.entries), "classes": texts(registry.classes)}
    return registry._asdict() | on_demand


def _each(record: Any, rows: Mapping[str, Any]) -> dict[str, Any]:
    return {name: record._make(row) for name, row in rows.items()}


def _entry(row: Sequence[Any]) -> Entry:
    entry = Entry._make(row)
    return entry._replace(
        parameters=_each(Parameter, entry.parameters),
        monotone=_each(Trend, entry.monotone),
        errata=[Erratum._make(erratum) for erratum in entry.errata],
        compare=entry.compare and Comparison._make(entry.compare),
        example=Example._make(entry.example),
        teeth=entry.teeth and Teeth._make(entry.teeth),
        companions=_each(Companion, entry.companions),
    )


def _entry_beside_a_course(row: Sequence[Any]) -> Entry:
    from colt_calc.registry.format1 import own_functions_first

    return own_functions_first(_entry(row))


def _class(row: Sequence[Any]) -> HypothesisClass:
    kind = HypothesisClass._make(row)
    return kind._replace(
        parameters=_each(Parameter, kind.parameters),
        measures={key: list(map(Measure._make, rows)) for key, rows in kind.measures.items()},
        bounds={key: list(map(Application._make, rows)) for key, rows in kind.bounds.items()},
        counts=_each(Count, kind.counts),
    )


def _thawed(data: Mapping[str, Any]) -> Registry:
    """Restore the records that JSON flattened into lists."""
    entry = _entry_beside_a_course if data["course_bounds"] else _entry
    return Registry(
        entries=_OnDemand(data["entries"], entry),
        aliases=data["aliases"],
        parameters=_each(Parameter, data["parameters"]),
        classes=_OnDemand(data["classes"], _class),
        guarantees=_each(Guarantee, data["guarantees"]),
        errata=_each(Erratum, data["errata"]),
        learners=data["learners"],
        inheritances=list(map(Inheritance._make, data["inheritances"])),
        course_bounds=data["course_bounds"],
        course_classes=data["course_classes"],
        hardest=data["hardest"],
        files=data["files"],
    )
