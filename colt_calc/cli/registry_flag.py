"""--registry, which is read before anything else because it decides what the other options are."""

import os
from collections.abc import Sequence

from colt_calc.errors import InputError

PATHS = "colt.registry_paths"  # where the `meta` of a command's context has the files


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
