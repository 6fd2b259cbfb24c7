"""Messages are written once, for the command line. This puts them in a Python caller's terms."""

import keyword
import os
import re
from collections.abc import Iterable
from decimal import Decimal

import colt_calc
from colt_calc.registry.loading import load

_SWITCHES = ("force", "find-m", "log", "header", "population", "bias", "experts", "symbolic")
# The flags whose value is a word, which could not otherwise be told from the rest of a sentence.
_TAKE_A_WORD = "bound|encoding|for|guarantee|learner|noise|order|rivals|setting|update|witness"

_QUOTED = r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_COMMAND = r"(?<=`)colt [^`]+(?=`)|(?<=: )colt [a-z]+ \S+ --.*|(?<=\n  )colt .*"
_NUMBER = r"(?=[^\s,]*[0-9])(?!--)\S*[^\s.,;:?]"
_WORD = r"(?!(?:and|or|is|to)\b)\w[\w:-]*(?<!:)"
_FLAG = rf"--(?:(?:{_TAKE_A_WORD}) {_WORD}|[A-Za-z][\w-]*(?: {_NUMBER})?)"
_FLAGS = rf"(?<![^\s(]){_FLAG}(?: {_FLAG})*"


def in_python_terms(message: str, given: Iterable[object] = ()) -> str:
    """Turn `--eps 0.1` into `eps=0.1`, and `colt list` into `load_registry()`.

    What is in quotes stays as it is, and so does any text that the caller has `given`.
    """
    if not _speaks_of_the_shell(message):
        return message
    texts = (str(value).strip() for value in given if isinstance(value, str | os.PathLike))
    kept = [_QUOTED, *(re.escape(text) for text in texts if _speaks_of_the_shell(text))]
    pattern = f"{'|'.join(kept)}|(?P<command>{_COMMAND})|(?P<flags>{_FLAGS})"
    return re.sub(pattern, _reworded, message)


def _speaks_of_the_shell(text: str) -> bool:
    return "--" in text or "`colt " in text


def _reworded(found: re.Match[str]) -> str:
    if found["command"]:
        return _call(found[0])
    if found["flags"]:
        return ", ".join(map(_keyword, found[0].removeprefix("--").split(" --")))
    return found[0]


def _call(line: str) -> str:
    head, *options = line.split(" --")
    _, command, *ids = head.split()
    command = "describe_class" if command == "class" and options else command
    if command in ("list", "show"):
        return "load_registry()" + "".join(f"[{id!r}]" for id in ids if command == "show")
    if command not in colt_calc.__all__ or "help" in options:
        return line  # only the command line can do this
    return f"{command}({', '.join([*map(repr, ids), *map(_keyword, options)])})"


def _keyword(option: str) -> str:
    flag, _, value = option.partition(" ")
    name = flag.replace("-", "_")
    if flag == "no-header":
        return "header=False"
    if flag in _SWITCHES:
        return f"{name}=True"
    if keyword.iskeyword(name):
        return f"{name}_={_literal(value)}" if value else f"{name}_="
    if value:
        return f"{name}={_literal(value)}"
    # "needs eps" reads well, but "name its inputs with inputs" does not.
    is_parameter = any(
        name in p.spellings for e in load().entries.values() for p in e.parameters.values()
    )
    return name if is_parameter else f"{name}="


def _literal(value: str) -> str:
    """Write a number bare only if Python would read the very same number."""
    if re.fullmatch(r"0|-?[1-9][0-9]*", value):
        return value
    value = value.strip('"')
    is_float = re.fullmatch(r"-?[0-9]*\.[0-9]+|-?[0-9]+(\.[0-9]+)?e[-+]?[0-9]{1,3}", value)
    return value if is_float and Decimal(repr(float(value))) == Decimal(value) else repr(value)
