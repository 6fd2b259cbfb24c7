"""The options of an experiment or a trace, read exactly."""

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from colt_calc.arithmetic.certify import approximate, holds
from colt_calc.arithmetic.tree import ZERO
from colt_calc.calculator.values import read_value
from colt_calc.commands import Option
from colt_calc.errors import InputError, LimitError, did_you_mean, listed, quoted

# Trials compute in floats, and nothing further from 1 than this many digits can be sampled.
_DIGITS = 30
_LARGEST = Fraction(10**_DIGITS)


class Settings(NamedTuple):
    """The options as read. One that was left out and has no default is None."""

    values: Mapping[str, Any]
    given: frozenset[str]


def read_settings(
    options: Sequence[Option], raw: Mapping[str, object], *, exact: bool = False
) -> Settings:
    """Read what was given under any of its names, and fill in the defaults.

    An integer becomes an int, a real a Fraction, and a file a Path unless it is a table in memory.
    With `exact`, a real that is no short fraction is refused, and otherwise rounded.
    """
    by_spelling = {name: option for option in options for name in option.parameter.spellings}
    values: dict[str, Any] = {}
    spelled: dict[str, str] = {}
    for key, value in raw.items():
        if value is None:
            continue
        spelling = key if key in by_spelling else key.replace("_", "-")
        if spelling not in by_spelling:
            fix = did_you_mean(key, by_spelling, f"It takes {listed(o.name for o in options)}")
            raise InputError(f"This experiment has no option {quoted(key)}", fix)
        option = by_spelling[spelling]
        if option.name in spelled:
            raise InputError(
                f"--{spelled[option.name]} and --{spelling} both set {option.name}", "Give one"
            )
        spelled[option.name] = spelling
        values[option.name] = _read(option, value, spelling, exact)
    for option in options:
        if option.name not in values:
            values[option.name] = option.default and _read(
                option, option.default, option.name, exact
            )
    return Settings(values, frozenset(spelled))


def _read(option: Option, raw: object, spelling: str, exact: bool) -> Any:
    if option.type == "choice":
        return _read_choice(option, str(raw))
    if option.type == "text":
        return ",".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw)
    if option.type == "texts":
        return raw
    if option.type == "file":
        return _read_path(option, Path(raw)) if isinstance(raw, str | os.PathLike) else raw
    if option.type in ("switch", "yes-no"):
        if not any(raw is answer for answer in (True, False)):
            raise InputError(f"{option.name} is a switch", "Give True or False")
        return raw
    if option.type == "reals":
        items = raw.split(":") if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple) or not items:
            items = [raw]
        return tuple(_read_number(option, item, spelling, exact) for item in items)
    number = _read_number(option, raw, spelling, exact)
    return int(number) if option.type == "integer" else number


def _read_choice(option: Option, text: str) -> str:
    if text.lower() not in option.choices:
        raise InputError(
            f"--{option.name} cannot be {quoted(text)}",
            did_you_mean(text, option.choices, f"Choose {listed(option.choices, 'or')}"),
        )
    return text.lower()


def _read_path(option: Option, path: Path) -> Path:
    try:
        # Opening a pipe just to look would end its writer.
        if str(path) != "-" and not path.is_fifo():
            path.open("rb").close()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "not a file name"
        raise InputError(
            f"Cannot read {quoted(str(path))} for --{option.name}: {cause}", "Check the path"
        ) from None
    return path


def _read_number(option: Option, raw: object, spelling: str, exact: bool) -> Fraction:
    node = read_value(option.parameter, raw, spelling=spelling).value
    if exact and (not isinstance(node, Fraction) or max(node.as_integer_ratio()) > _LARGEST):
        raise InputError(
            f"A trace is exact, so --{option.name} must be a fraction of at most {_DIGITS} digits",
            "Write it like 2, 0.75 or 2/3",
        )
    if holds((">", node, _LARGEST)):
        raise LimitError(f"{option.name} is too large to simulate", f"Keep it at most 1e{_DIGITS}")
    if holds((">", node, ZERO)) and holds(("<", node, 1 / _LARGEST)):
        raise LimitError(
            f"{option.name} is too small to simulate", f"Keep it at least 1e-{_DIGITS}"
        )
    return node if isinstance(node, Fraction) else Fraction(approximate(node, _DIGITS))
