"""The registry, as programs see it."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from colt_calc.api.shared import Result, for_callers
from colt_calc.arithmetic.grammar import parse
from colt_calc.calculator.defaults import calls_written_out, with_defaults
from colt_calc.calculator.inputs import needed
from colt_calc.catalog.report import show_report
from colt_calc.errors import InputError
from colt_calc.registry import loading, model

if TYPE_CHECKING:
    import sympy


@dataclass(frozen=True)
class Entry(Result):
    """One bound."""

    id: str
    title: str
    gives: str
    kind: str
    parameters: tuple[str, ...]
    conditions: tuple[str, ...]
    source: str
    standing: str
    _entry: model.Entry = field(repr=False, compare=False)

    @property
    @for_callers
    def expression(self) -> "sympy.Basic":
        """The formula for `gives` or, for an implicit bound, its inequality.

        A function parameter, such as `growth`, is written out as its default.
        """
        from colt_calc.symbolic.sympy_bridge import to_sympy

        entry = self._entry
        if entry.fault:
            raise InputError(*entry.fault)
        node = entry.expand(parse(entry.formula) if entry.formula else entry.statement)
        # The numbers stay symbols, whatever their defaults.
        parameters = {
            name: item if item.type == "function" else item._replace(default=None)
            for name, item in entry.parameters.items()
        }
        defaults = with_defaults(entry._replace(parameters=parameters), {}, "")
        return to_sympy(calls_written_out(entry, node, defaults))


class _UnknownIdError(InputError, KeyError):
    """A KeyError too, as mappings promise."""

    def __str__(self) -> str:
        return str(self.args[0])


class Registry(Mapping[str, Entry]):
    """The bounds by id. Aliases work as keys too. Get one from `load_registry`."""

    def __init__(self, _registry: model.Registry) -> None:
        self._registry = _registry

    @for_callers
    def __getitem__(self, id: str) -> Entry:
        try:
            entry = self._registry.entry(id)
        except InputError as error:
            raise _UnknownIdError(error.cause, error.fix) from None
        return Entry(
            partial(show_report, self._registry, entry),
            entry.id,
            entry.title,
            entry.gives,
            entry.kind,
            tuple(needed(entry)),
            tuple(entry.conditions),
            entry.source,
            entry.standing,
            entry,
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._registry.entries)

    def __len__(self) -> int:
        return len(self._registry.entries)

    def __repr__(self) -> str:
        return f"<Registry of {len(self)} bounds>"


RegistryChoice: TypeAlias = Registry | str | os.PathLike[str] | None


@for_callers
def load_registry(*paths: str | os.PathLike[str]) -> Registry:
    """Return the built-in bounds, with those of the given files added."""
    return Registry(loading.load([os.fspath(path) for path in paths]))


def chosen(registry: RegistryChoice) -> model.Registry:
    if not isinstance(registry, Registry):
        registry = load_registry() if registry is None else load_registry(registry)
    return registry._registry
