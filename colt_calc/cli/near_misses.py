"""The command that someone probably meant, for a line that Typer has refused."""

import re
import shlex
from collections.abc import Sequence

from colt_calc.calculator.inputs import BOOK_NAMES, spellings
from colt_calc.cli.commands import COMMANDS
from colt_calc.errors import InputError, listed
from colt_calc.registry.model import Registry

_TAKE_AN_ID = ("bound", "invert", "check")


def pointer(registry: Registry, arguments: Sequence[str]) -> InputError | None:
    """Return an error that ends in the corrected line, if a correction is known."""
    words, causes = list(arguments), []
    if words and words[0] not in COMMANDS:
        if _is_bound(registry, words[0]):
            causes.append(f"{words[0]} is a bound, not a command")
            words.insert(0, "bound")
        elif words[0].partition(":")[0] in registry.classes:
            causes.append(f"{words[0].partition(':')[0]} is a class, not a command")
            words.insert(0, "class")
    if any(_is_setting(words, place) for place in range(len(words))):
        causes.append("A value is given as --name value")
        words = [part for place in range(len(words)) for part in _as_flag(words, place)]
    if len(words) > 1 and words[0] in _TAKE_AN_ID and _is_bound(registry, words[1]):
        entry = registry.entry(words[1])
        known = spellings(entry.parameters)
        flags = {word.partition("=")[0][2:] for word in words if word.startswith("--")}
        meant = {k: v for k, v in BOOK_NAMES.items() if k in flags - known.keys() and v in known}
        if meant:
            pairs = listed(f"{book} is {own}" for book, own in meant.items())
            causes.append(f"In colt, Learning From Data's {pairs}")
            words = [re.sub(r"(?<=^--)\w+", lambda m: meant.get(m[0], m[0]), w) for w in words]
        given = {meant.get(flag, flag) for flag in flags}
        if words[0] == "bound" and given & {"for", *entry.parameters[entry.gives].spellings}:
            causes += ["--for belongs to invert"] if "for" in given and not causes else []
            words[0] = "invert"
    if not causes:
        return None
    return InputError(". ".join(causes), "Write", command=f"colt {shlex.join(words)}")


def _is_bound(registry: Registry, word: str) -> bool:
    return word.lower() in registry.entries or word.lower() in registry.aliases


def _is_setting(words: Sequence[str], place: int) -> bool:
    """Tell `d=3` from a flag's value, such as the answer `m=99`."""
    is_value = place > 0 and re.fullmatch(r"--[\w-]+", words[place - 1])
    return place > 0 and not is_value and bool(re.fullmatch(r"[A-Za-z][\w-]*=.+", words[place]))


def _as_flag(words: Sequence[str], place: int) -> list[str]:
    if not _is_setting(words, place):
        return [words[place]]
    name, _, value = words[place].partition("=")
    return [f"--{name}", value.rstrip(",")]
