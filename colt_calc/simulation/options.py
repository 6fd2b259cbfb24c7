"""An experiment's options: declared as data, and read exactly."""

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, NamedTuple

from colt_calc.arithmetic.certify import approximate, holds
from colt_calc.arithmetic.tree import ZERO
from colt_calc.calculator.values import read_value
from colt_calc.errors import InputError, LimitError, did_you_mean, listed, quoted
from colt_calc.registry.model import Parameter

# Trials compute in floats, and nothing further from 1 than this many digits can be sampled.
_DIGITS = 30
_LARGEST = Fraction(10**_DIGITS)


class Option(NamedTuple):
    """One flag. An integer is read as an int, and a real as a Fraction.

    `reals` is a tuple of Fractions, written with colons between them. A file is a Path, or a table
    that a Python caller holds. A `switch` takes no value, and `yes-no` is one with a --no- form.
    """

    name: str
    meaning: str
    type: Literal["integer", "real", "reals", "choice", "file", "text", "switch", "yes-no"]
    domain: str = "[1, inf)"
    default: str | None = None
    choices: Sequence[str] = ()
    aliases: Sequence[str] = ()
    complement: str | None = None  # the name of one minus this option

    @property
    def parameter(self) -> Parameter:
        """The option as the calculator knows a number, to be read in the same way."""
        return Parameter(
            name=self.name,
            meaning=self.meaning,
            type="integer" if self.type == "integer" else "real",
            domain=self.domain,
            default=self.default,
            aliases=self.aliases,
            complement=self.complement,
            vacuous=False,
            argument=None,
            requires=(),
        )


EPS = Option(
    "eps", "error allowed", "real", "(0, 1)", "0.1", aliases=["epsilon"], complement="accuracy"
)
DELTA = Option(
    "delta", "chance of failure allowed", "real", "(0, 1)", "0.05", complement="confidence"
)
SIZE = Option("m", "sample size, in place of the bound's", "integer", aliases=["samples"])
# Every experiment takes these.
RUN_OPTIONS = (
    SIZE,
    Option("trials", "exact number of trials", "integer"),
    Option("seed", "seed of every random draw", "integer", "[0, inf)", "0"),
)


class Settings(NamedTuple):
    """The options as read. One that was left out and has no default is None."""

    values: Mapping[str, Any]
    given: frozenset[str]


def read_settings(options: Sequence[Option], raw: Mapping[str, object]) -> Settings:
    """Read what was given under any of its names, and fill in the defaults."""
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
        values[option.name] = _read(option, value, spelling)
    for option in options:
        if option.name not in values:
            values[option.name] = option.default and _read(option, option.default, option.name)
    return Settings(values, frozenset(spelled))


def _read(option: Option, raw: object, spelling: str) -> Any:
    if option.type == "choice":
        return _read_choice(option, str(raw))
    if option.type == "text":
        return ",".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw)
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
        return tuple(_read_number(option, item, spelling) for item in items)
    number = _read_number(option, raw, spelling)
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


def _read_number(option: Option, raw: object, spelling: str) -> Fraction:
    node = read_value(option.parameter, raw, spelling=spelling).value
    if holds((">", node, _LARGEST)):
        raise LimitError(f"{option.name} is too large to simulate", f"Keep it at most 1e{_DIGITS}")
    if holds((">", node, ZERO)) and holds(("<", node, 1 / _LARGEST)):
        raise LimitError(
            f"{option.name} is too small to simulate", f"Keep it at least 1e-{_DIGITS}"
        )
    return node if isinstance(node, Fraction) else Fraction(approximate(node, _DIGITS))
