"""An ordinary line, read without loading Typer.

Anything unusual is left untouched for Typer, which has the help and every message about usage.
"""

from collections.abc import Sequence
from typing import Any

from colt_calc.cli.commands import COMMANDS, declared
from colt_calc.commands import Command, Group, Option, with_complements
from colt_calc.errors import InputError
from colt_calc.registry.loading import load
from colt_calc.registry.model import Registry


class _UnusualError(Exception):
    """The line is one for Typer."""


def run(arguments: Sequence[str], paths: Sequence[str]) -> int | None:
    """Run the command and return its exit code, or else do nothing and return None."""
    if not arguments or arguments[0] not in COMMANDS:
        return None
    registry, (name, *words) = load(paths), arguments
    command = declared(name, registry)
    try:
        while isinstance(command, Group):
            command = command.command(words.pop(0) if words else "")
        values, settings = _read(command, words, registry)
    except (_UnusualError, InputError):
        return None
    return command.call(values, settings)


def _read(
    command: Command, words: Sequence[str], registry: Registry
) -> tuple[dict[str, str], dict[str, Any]]:
    """Return the parameters as they were typed, and the command's own settings."""
    flags = [option for option in command.options if not option.is_argument]
    own = {word: option for option in flags for word in (f"--{option.name}", option.short)}
    plain, values, settings = [], dict[str, str](), dict[str, Any]()
    rest = iter(words)
    for word in rest:
        if word == "-" or not word.startswith("-"):
            plain.append(word)
            continue
        flag, equals, text = word.partition("=")
        option = own.get(flag)
        if option and option.type in ("switch", "yes-no"):
            is_usual = not equals
        else:
            text = text if equals else next(rest, "")
            is_usual = bool(text) and not text.startswith("--")
        is_repeated = option.key in settings if option else flag[2:] in values
        if is_repeated or not is_usual or (flag[:2] != "--" and (equals or not option)):
            raise _UnusualError
        if option:
            settings[option.key] = _setting(option, text)
        else:
            values[flag[2:]] = text
    for option in command.options:
        if option.is_argument and plain:
            taken = len(plain) if option.type == "texts" else 1
            settings[option.key] = plain[:] if option.type == "texts" else plain[0]
            del plain[:taken]
        if option.required and option.key not in settings:
            raise _UnusualError
    if plain:
        raise _UnusualError
    # Listing the parameters may read every entry, and only a course's can shadow a flag.
    if values or registry.course_bounds:
        _check_parameters(command, values, own)
    return values, settings


def _setting(option: Option, text: str) -> object:
    if option.type == "count":
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise _UnusualError
        return int(text)
    if option.type == "choice" and text not in option.choices:
        raise _UnusualError
    return True if option.type in ("switch", "yes-no") else text


def _check_parameters(command: Command, values: dict[str, str], own: dict[str, Option]) -> None:
    """Each must be known, take one text, be given once, and be none of the command's own flags."""
    options = with_complements(command.parameters() if command.parameters else ())
    known = {name: option for option in options for name in (option.name, *option.aliases)}
    given = {
        known[name].name
        for name in values
        if name in known and known[name].type not in ("switch", "yes-no", "texts")
    }
    if len(given) < len(values) or any(f"--{name}" in own for name in known):
        raise _UnusualError
