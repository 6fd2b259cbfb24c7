"""The flags that a registry's parameters become, described without Typer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from colt_calc.registry import domains
from colt_calc.registry.model import Entry, Parameter, Registry

# Help lists these, and says that each bound's own flags work as well.
_COMMON_FLAGS = ("m", "eps", "accuracy", "delta", "confidence", "H", "d")


class ValueOption(NamedTuple):
    """A flag that takes text. The command receives it in `values`, under `name`."""

    name: str
    help: str
    aliases: Sequence[str] = ()
    metavar: str = "X"
    choices: Sequence[str] = ()  # for shell completion
    hidden: bool = False
    switch: str = ""  # as Typer declares it, for one that takes no text and gives True or False


def parameter_options(parameters: Iterable[Parameter]) -> list[ValueOption]:
    options = []
    for parameter in parameters:
        default = f" Default: {parameter.default}." if parameter.default else ""
        meaning = parameter.meaning[:1].upper() + parameter.meaning[1:]
        help = f"{meaning}: {domains.in_words(parameter)}.{default}"
        metavar = {"integer": "N", "function": "EXPR"}.get(parameter.type, "X")
        options.append(ValueOption(parameter.name, help, parameter.aliases, metavar))
        if parameter.complement:
            options.append(ValueOption(parameter.complement, f"1 - {parameter.name}, as in 95%."))
    return options


def every_option(registry: Registry) -> list[ValueOption]:
    """Return a flag for each spelling of each parameter, for a command that may meet any bound."""
    used = [p for entry in registry.entries.values() for p in entry.parameters.values()]
    shared = [registry.parameters.get(parameter.name, parameter) for parameter in used]
    options = parameter_options([*shared, *used])
    meanings: dict[str, dict[str, ValueOption]] = {}
    for option in options:
        for spelling in (option.name, *option.aliases):
            meanings.setdefault(spelling, {}).setdefault(option.name, option)
    flags: dict[str, ValueOption] = {}
    for spelling, found in meanings.items():
        # A spelling that bounds disagree on is passed on as typed, for each to read in its way.
        name = next(iter(found)) if len(found) == 1 else spelling
        flag = flags.get(name) or next(iter(found.values()))._replace(name=name, aliases=())
        flags[name] = flag._replace(aliases=[*flag.aliases, *{spelling} - {name}])
    return list(flags.values())


def entry_options(registry: Registry, entry: Entry) -> list[ValueOption]:
    flags = parameter_options(entry.parameters.values())
    if entry.takes_class:
        flags.append(class_option(registry)._replace(hidden=bool(entry.refuses_class)))
    return flags


def registry_options(registry: Registry) -> list[ValueOption]:
    """Return the flags of every entry, for a command that may meet any of them."""
    flags = (
        flag._replace(hidden=flag.name not in _COMMON_FLAGS) for flag in every_option(registry)
    )
    return [*flags, class_option(registry)]


def class_option(registry: Registry) -> ValueOption:
    help = "A named class, such as k-cnf:n=10,k=2, in place of H or d. `colt class` lists them."
    return ValueOption("class", help, metavar="SPEC", choices=list(registry.classes))
