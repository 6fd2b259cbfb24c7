"""The options that belong to one learner or another."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from colt_calc.calculator.values import read_value
from colt_calc.errors import InputError, listed, quoted
from colt_calc.registry.model import Parameter

_LONGEST = 10**30


class Number(NamedTuple):
    type: Literal["integer", "real"]
    domain: str
    default: str | None = None


_NUMBERS = {
    "passes": Number("integer", "[1, inf)", "1"),
    "rounds": Number("integer", "[1, 1000]", "3"),
    "n": Number("integer", "[1, inf)"),
    "k": Number("integer", "[1, inf)"),
    "alpha": Number("real", "(1, inf)", "2"),
    "theta": Number("real", "(0, inf)"),
    "beta": Number("real", "[0, 1)", "1/2"),
}
# The first is the default.
_CHOICES = {"update": ("divide", "zero"), "demote": ("on-mistake", "always")}
_SWITCHES = ("bias", "experts")


def read_options(names: Sequence[str], given: Mapping[str, object]) -> dict[str, Any]:
    return {name: _read(name, given.get(name)) for name in names}


def _read(name: str, raw: object) -> object:
    if name in _SWITCHES:
        if raw not in (None, True, False):
            raise InputError(f"--{name} is a switch", "Give True or False")
        return bool(raw)
    if choices := _CHOICES.get(name):
        choice = choices[0] if raw is None else str(raw).lower()
        if choice not in choices:
            raise InputError(
                f"--{name} cannot be {quoted(str(raw))}", f"Choose {listed(choices, 'or')}"
            )
        return choice
    if name not in _NUMBERS:
        return raw
    type, domain, default = _NUMBERS[name]
    if raw is None and (raw := default) is None:
        return None
    parameter = Parameter(name, name, type, domain)
    value = read_value(parameter, raw).value
    if not isinstance(value, Fraction) or max(value.as_integer_ratio()) > _LONGEST:
        raise InputError(
            f"A trace is exact, so --{name} must be a fraction of at most 30 digits",
            "Write it like 2, 0.75 or 2/3",
        )
    return int(value) if parameter.type == "integer" else value
