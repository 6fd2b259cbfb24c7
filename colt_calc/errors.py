"""Every failure that a user can cause. The message names the cause and the fix."""

from collections.abc import Iterable, Sequence
from typing import Self, TypeAlias

# A cause and its fix, kept until it is known whether they matter.
Fault: TypeAlias = tuple[str, str]


class ColtError(Exception):
    """The base of every error that colt raises on purpose.

    `cause` says what is wrong and `fix` what to do, each without its last full stop.
    """

    exit_code = 2

    def __init__(
        self, cause: str, fix: str = "", *, command: str = "", lines: Sequence[str] = ()
    ) -> None:
        """No full stop follows a command, so that it can be copied.

        `lines` are commands to choose from, each shown on a line of its own.
        """
        offer = f" {command}" if command else "".join(f"\n  {line}" for line in lines)
        self.cause, self.fix = cause, f"{fix}:{offer}" if offer else fix
        advice = self.fix if offer or not fix else _ended(fix)
        super().__init__(f"{_ended(self.cause)} {advice}".rstrip())

    def about(self, subject: str) -> Self:
        """Put the name of what is at fault, such as a flag or a column, before the cause."""
        self.args, self.cause = (f"{subject}: {self}",), f"{subject}: {self.cause}"
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without calling the constructor, whose arguments differ by subclass."""
        return type(self).__new__, (type(self), *self.args), self.__dict__


class InputError(ColtError, ValueError):
    """The input is malformed, out of range or past a limit."""


class LimitError(InputError):
    """The input is well formed, but too large to compute with."""


class MissingInputError(InputError):
    """A parameter has no value."""


class NoAnswerError(ColtError):
    """The input is fine, but a theorem's condition fails or there is no solution."""

    exit_code = 3


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith("?") else f"{sentence}."


def did_you_mean(
    word: str, known: Iterable[str], then: str = "", *, typos_only: bool = False
) -> str:
    """Return 'Did you mean x?' for the nearest known words, if any, and then the other advice."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    folded = word[:100].casefold()
    likeness = 0.8 if typos_only else 0.6  # ellipses is 0.6 like lines
    near = [folded] if folded in by_folded else get_close_matches(folded, by_folded, 2, likeness)
    meant = " or ".join(by_folded[name] for name in near)
    return f"Did you mean {meant}? {then}".rstrip() if near else then


def install_command(package: str) -> str:
    """Return the command that adds a package to the environment that colt is running in."""
    import os
    import sys
    from importlib.util import find_spec

    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return f'pipx inject colt-calc "{package}"'
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if find_spec("pip") is None:  # as in the environments that uv makes
        return f'uv pip install --python {python} "{package}"'
    return f'{python} -m pip install "{package}"'


def quoted(text: str) -> str:
    """Quote a user's text for a message: short, and free of control characters."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def first_few(words: Sequence[str], most: int) -> str:
    """Join words, counting any past the first few: 'a, b and 3 more'."""
    return listed([*words[:most], f"{len(words) - most} more"] if len(words) > most else words)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Join words as a sentence does: 'a, b and c'."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last
