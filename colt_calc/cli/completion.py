"""Shell completion that depends on the rest of the line."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import typer

from colt_calc.cli.registry_flag import split_registries
from colt_calc.errors import ColtError, InputError
from colt_calc.registry.loading import load
from colt_calc.registry.model import Registry


def completing(words: Iterable[str]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [word for word in words if word.startswith(incomplete)]

    return complete


def is_completing() -> bool:
    return bool(os.environ.get("_COLT_COMPLETE"))


def split_unfinished(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Like `split_registries`, for a line that is still being typed."""
    # Bash hands over --registry=FILE as three words.
    kept = [w for i, w in enumerate(words) if (*words[i - 1 : i], w) != ("--registry", "=")]
    with suppress(InputError):
        return split_registries(kept)
    return kept, []


def typed_registries() -> list[str]:
    """Return the registry files of the line being completed, or none if they do not open."""
    line = os.environ.get("_TYPER_COMPLETE_ARGS") or os.environ.get("COMP_WORDS", "")
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if os.sep == "\\" else lexer.escape
    words: list[str] = []
    with suppress(ValueError):  # the last word may have an open quote
        words.extend(lexer)
    # The shell has not expanded anything yet.
    paths = [os.path.expanduser(os.path.expandvars(path)) for path in split_unfinished(words)[1]]
    try:
        load(paths)
    except ColtError:
        return []
    return paths


def targets(ctx: typer.Context, incomplete: str) -> list[str]:
    """Offer for --for the parameters of the bounds on the line, or else those of every bound."""
    registry: Registry = ctx.obj
    words = [ctx.info_name, *ctx.args]
    for value in ctx.params.values():
        words += value if isinstance(value, list | tuple) else [value]
    ids = [str(word) for word in words if word in registry.entries or word in registry.aliases]
    names = (
        name
        for entry in map(registry.entry, ids or registry.entries)
        for parameter in entry.parameters.values()
        if parameter.type != "function"
        for name in (parameter.name, parameter.complement)
    )
    return [name for name in dict.fromkeys(names) if name and name.startswith(incomplete)]
