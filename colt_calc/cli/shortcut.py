"""An ordinary `bound`, `invert`, `compare` or `batch` call, read without loading Typer.

Anything unusual is left untouched for Typer, which has the help and every message about usage.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from colt_calc.calculator.posing import LEFT_OUT
from colt_calc.registry.loading import load
from colt_calc.registry.model import Registry

if TYPE_CHECKING:
    from colt_calc.cli.value_options import ValueOption

FORMATS = ("pretty", "value", "json", "csv", "latex", "markdown")
_SHARED = ("format", "digits", "force", "quiet")
# Each command's flags, apart from those that the registry supplies.
OWN_FLAGS = {
    "bound": (*_SHARED, "steps"),
    "invert": (*_SHARED, "steps", "symbolic", "for"),
    "compare": ("format", "digits", "quiet", "setting", "guarantee", "all"),
    "batch": (*_SHARED, "bound", "for", "output", "encoding"),
}
_SWITCHES = ("force", "quiet", "steps", "symbolic", "all")
_ARGUMENTS = {"for": "target", "all": "everything"}
_SHORT = {"-q": "--quiet", "-o": "--output"}


class _UnusualError(Exception):
    """The line is one for Typer."""


def run(arguments: Sequence[str], paths: Sequence[str]) -> int | None:
    """Run the command and return its exit code, or else do nothing and return None."""
    if not arguments or arguments[0] not in OWN_FLAGS:
        return None
    command, *rest = arguments
    try:
        words, flags = _split(rest, OWN_FLAGS[command])
        if command == "batch":
            return _batch(load(paths), words, flags)
        if command == "compare":
            return _compare(load(paths), words, flags)
        return _answer(load(paths), command, rest, words, flags)
    except _UnusualError:
        return None


def _split(arguments: Sequence[str], own: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Return the plain words, and the text of each flag. That of a switch is empty."""
    words, flags = [], dict[str, str]()
    rest = iter(arguments)
    for word in rest:
        if word == "-" or not word.startswith("-"):
            words.append(word)
            continue
        flag, equals, text = _SHORT.get(word, word).partition("=")
        name = flag[2:]
        if name in _SWITCHES and name in own:
            is_usual = not equals
        else:
            text = text if equals else next(rest, "")
            is_usual = bool(text) and not text.startswith("--")
        if not is_usual or flag[:2] != "--" or name in flags or name == "help":
            raise _UnusualError
        if word in _SHORT and name not in own:
            raise _UnusualError
        flags[name] = text
    return words, flags


def _sorted_out(
    command: str, flags: Mapping[str, str], names: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, Any]]:
    """Return the parameters' values, in the order of `names`, and the command's own settings.

    `names` has the name under which each spelling of a parameter is passed on.
    """
    values = {names[spelling]: flags[spelling] for spelling in names if spelling in flags}
    own = {name: flags[name] for name in OWN_FLAGS[command] if name in flags}
    # Otherwise a flag is unknown, repeats another, or is both a parameter and the command's own.
    if len(values) + len(own) != len(flags) or own.keys() & names.keys():
        raise _UnusualError
    settings = {_ARGUMENTS.get(name, name): _setting(name, own[name]) for name in own}
    return values, settings


def _setting(name: str, text: str) -> object:
    if name == "digits":
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise _UnusualError
        return int(text)
    if name == "format" and text not in FORMATS:
        raise _UnusualError
    return True if name in _SWITCHES else text


def _answer(
    registry: Registry,
    command: str,
    arguments: Sequence[str],
    words: Sequence[str],
    flags: Mapping[str, str],
) -> int:
    from colt_calc.cli.answering import answer

    # After flags, Typer takes the first word that names a bound, even if it is a flag's value.
    ids = (word for word in arguments if word in registry.entries or word in registry.aliases)
    if len(words) != 1 or words[0] != next(ids, None):
        raise _UnusualError
    entry = registry.entry(words[0])
    names = {
        spelling: spelling if spelling == parameter.complement else parameter.name
        for parameter in entry.parameters.values()
        for spelling in parameter.spellings
    }
    if entry.takes_class:
        names["class"] = "class"
    _, settings = _sorted_out(command, flags, names)
    if command == "invert":
        settings.setdefault("target", LEFT_OUT)
    # Messages name a parameter as the user spelled it.
    as_typed = {spelling: text for spelling, text in flags.items() if spelling in names}
    answer(registry, entry, as_typed, **settings)
    return 0


def _names(options: Iterable["ValueOption"]) -> dict[str, str]:
    return {flag: option.name for option in options for flag in (option.name, *option.aliases)}


def _compare(registry: Registry, words: Sequence[str], flags: Mapping[str, str]) -> int:
    from colt_calc.cli.compare_run import run_compare
    from colt_calc.cli.value_options import class_option, parameter_options
    from colt_calc.comparison.contest import parameters

    if words:
        raise _UnusualError
    options = [*parameter_options(parameters(registry).values()), class_option(registry)]
    values, settings = _sorted_out("compare", flags, _names(options))
    run_compare(registry, values, **settings)
    return 0


def _batch(registry: Registry, files: Sequence[str], flags: Mapping[str, str]) -> int:
    from colt_calc.cli.batch_run import run_batch
    from colt_calc.cli.value_options import registry_options

    if len(files) > 1:
        raise _UnusualError
    # Listing the flags reads every entry, and only a course can shadow one of the command's own.
    is_needed = registry.course_bounds or flags.keys() - OWN_FLAGS["batch"]
    names = _names(registry_options(registry) if is_needed else ())
    values, settings = _sorted_out("batch", flags, names)
    return run_batch(registry, files[0] if files else None, values, **settings)
