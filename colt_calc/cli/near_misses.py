"""The command that someone probably meant, for a line that was refused."""

import re
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil

from colt_calc.calculator.class_spec import describe, is_rule
from colt_calc.calculator.inputs import BOOK_NAMES, spellings
from colt_calc.calculator.posing import usual_target
from colt_calc.calculator.solve import solve
from colt_calc.calculator.values import read_value
from colt_calc.cli.commands import COMMANDS
from colt_calc.errors import ColtError, InputError, MissingInputError, first_few, listed
from colt_calc.registry.loading import load
from colt_calc.registry.model import Entry, Registry
from colt_calc.registry.search import found_entries

_TAKE_AN_ID = ("bound", "invert", "check")
_OWN_FLAGS = ("for", "format", "digits", "steps", "force", "quiet")
_MOST_OFFERED = 3


def pointer(registry: Registry, arguments: Sequence[str]) -> InputError | None:
    """Return an error that ends in the corrected line, if a correction is known."""
    words, causes = list(arguments), []
    if words and words[0] not in COMMANDS:
        if _is_bound(registry, words[0]):
            causes.append(f"{words[0]} is a bound, not a command")
            words.insert(0, "bound")
        elif _is_class(registry, words[0]):
            causes.append(f"{words[0].partition(':')[0]} is a class, not a command")
            words.insert(0, "class")
    if any(_is_setting(words, place) for place in range(len(words))):
        causes.append("A value is given as --name value")
        words = [part for place in range(len(words)) for part in _as_flag(words, place)]
    if len(words) > 1 and words[0] in _TAKE_AN_ID and _is_bound(registry, words[1]):
        entry = registry.entry(words[1])
        if words[2:] and _is_class(registry, words[2]):
            if not words[3:]:
                cause = f"{words[2]} is a class, and {words[1]} a bound"
                return InputError(
                    cause, "To describe the class", command=_line(["class", words[2]])
                )
            causes.append("A class is given as --class")
            words.insert(2, "--class")
        known = spellings(entry.parameters)
        flags = _flags(words).keys()
        meant = {k: v for k, v in BOOK_NAMES.items() if k in flags - known.keys() and v in known}
        if meant:
            pairs = listed(f"{book} is {own}" for book, own in meant.items())
            causes.append(f"In colt, Learning From Data's {pairs}")
            words = [re.sub(r"(?<=^--)\w+", lambda m: meant.get(m[0], m[0]), w) for w in words]
            # The book's "Hoeffding" is two-sided, so a loose name does not settle the bound.
            if words[1].lower() != entry.id and (error := namesakes(registry, words, causes[-1])):
                return error
        if "rule" in flags - known.keys() and "class" not in flags:
            causes.append("A rule is given as --class")
            words = [re.sub(r"^--rule\b", "--class", word) for word in words]
        given = {meant.get(flag, flag) for flag in flags}
        if words[0] == "bound" and given & {"for", *entry.parameters[entry.gives].spellings}:
            causes += ["--for belongs to invert"] if "for" in given and not causes else []
            words[0] = "invert"
        unknown = [
            flag
            for flag in _flags(words)
            if flag not in (*known, *_OWN_FLAGS, "class", "where", "inputs")
        ]
        if unknown and not causes:
            return namesakes(registry, words, f"{entry.id} takes no --{unknown[0][:40]}")
    if not causes:
        return None
    return InputError(". ".join(causes), "Write", command=_line(words))


def better_error(paths: Sequence[str], words: Sequence[str], error: InputError) -> InputError:
    """Return an error that offers a line, for a question that a bound could not take."""
    if len(words) < 2 or words[0] not in ("bound", "invert"):
        return error
    if not _is_bound(registry := load(paths), words[1]):
        return error
    entry = registry.entry(words[1])
    if line := _with_errors(entry, words):
        cause = f"{entry.id} takes what the test measured as the number of errors, --k"
        return InputError(cause, "If that is what you gave, write", command=line)
    is_alias = words[1].lower() != entry.id and isinstance(error, MissingInputError)
    return (is_alias and namesakes(registry, words, error.cause)) or error


def namesakes(registry: Registry, words: Sequence[str], cause: str) -> InputError | None:
    """Offer the other bounds that go by the typed name and answer this very question."""
    if words[0] == "check":
        return None
    flags, lines = _flags(words), list[str]()
    values = {flag: text for flag, text in flags.items() if flag not in _OWN_FLAGS}
    typed = registry.entry(words[1])
    named = [entry for entry in found_entries(registry, words[1:2]) if entry.kind == typed.kind]
    for entry in named:
        if not entry.limit and len(lines) < _MOST_OFFERED:
            with suppress(ColtError):
                target = flags.get("for") or usual_target(entry, values)
                used = solve(registry, entry, values, target).inputs
                if "k" in values and "k" not in used:
                    continue
                command = "bound" if target == entry.gives and "for" not in flags else "invert"
                lines.append(f"{_line([command, entry.id, *words[2:]])}  # {entry.title}")
    fix = "Related bounds that take these flags"
    if lines:
        return InputError(cause, fix, lines=lines)
    ids = [entry.id for entry in named if values.keys() <= spellings(entry.parameters).keys()]
    ids = [id for id in ids if id != typed.id]
    return InputError(cause, f"{fix}: {first_few(ids, _MOST_OFFERED)}") if ids else None


def _with_errors(entry: Entry, words: Sequence[str]) -> str | None:
    """Turn `--m 1000 --accuracy 83%` into `--m 1000 --k 170`, for a test set's bound."""
    flags, eps = _flags(words), entry.parameters.get("eps")
    if words[0] != "bound" or entry.gives != "eps" or not eps or "k" not in entry.parameters:
        return None
    typed = [flag for flag in flags if flag in eps.spellings]
    with suppress(ColtError):
        if len(typed) == 1 and "m" in flags and "k" not in flags:
            share = read_value(eps, flags[typed[0]], spelling=typed[0]).value
            size = read_value(entry.parameters["m"], flags["m"]).value
            if isinstance(share, Fraction) and isinstance(size, Fraction):
                rest = {flag: text for flag, text in flags.items() if flag != typed[0]}
                rest["k"] = str(ceil(share * size))
                parts = (part for flag, text in rest.items() for part in (f"--{flag}", text))
                return _line([*words[:2], *filter(None, parts)])
    return None


def _line(words: Sequence[str]) -> str:
    return f"colt {shlex.join(words)}"


def _flags(words: Sequence[str]) -> Mapping[str, str]:
    """Return the text of each flag. That of a switch is empty."""
    found = {}
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word.startswith("--"):
            flag, _, text = word[2:].partition("=")
            found[flag] = text or ("" if following.startswith("--") else following)
    return found


def _is_class(registry: Registry, word: str) -> bool:
    with suppress(ColtError):
        return not is_rule(registry, word) and bool(describe(registry, word, leave_open=True))
    return word.partition(":")[0] in registry.classes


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
