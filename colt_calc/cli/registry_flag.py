"""--registry, which is read before anything else because it decides what the other options are."""

import os
from collections.abc import Sequence

from colt_calc.errors import InputError

_ENCODING = ("--encoding", "--colt:encoding")


def split_encoding(arguments: Sequence[str]) -> tuple[Sequence[str], str | None]:
    """Return the arguments and what --encoding names. Before the command, it is for registries."""
    words = [part for word in arguments for part in _parted(word)]
    place = next((i for i, word in enumerate(words[:-1]) if word in _ENCODING), None)
    # A course may have a parameter of that name, whose value is a number.
    if place is None or not words[place + 1][:1].isalpha():
        return arguments, None
    return arguments if place else words[2:], words[place + 1]


def _parted(word: str) -> list[str]:
    return word.split("=", 1) if word.partition("=")[0] in _ENCODING else [word]


def split_registries(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the other arguments, and the registry files."""
    rest, paths = [], []
    words = iter(arguments)
    for word in words:
        flag, equals, path = word.partition("=")
        if flag != "--registry":
            rest.append(word)
        elif path := path if equals else next(words, ""):
            paths.append(path)
        else:
            raise InputError("--registry needs a file, as in --registry course.yaml", "")
    return rest, paths or list(filter(None, os.environ.get("COLT_REGISTRY", "").split(os.pathsep)))
