"""What every public function and result has in common."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import partial, wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

from colt_calc.api.wording import in_python_terms
from colt_calc.arithmetic.numerals import decimal_context, number_text
from colt_calc.commands import with_whole_rule
from colt_calc.errors import ColtError
from colt_calc.render import markup
from colt_calc.render.document import Report

P = ParamSpec("P")
T = TypeVar("T")
Value: TypeAlias = int | float | str | Fraction | Decimal
# An int for a count. A real is a float, or a Decimal if no float has the same digits.
Number: TypeAlias = int | float | Decimal

REMARKS = ("warnings", "notes")
_USUAL_DIGITS = 28  # Python's own default, which the command line runs under


def for_callers(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function fit for a Python caller.

    It is kept apart from the caller's decimal precision, rounding and traps. Its errors, and the
    warnings and notes of its result, speak of keywords and functions instead of flags and commands.
    """

    @wraps(function)
    def public(*arguments: P.args, **keywords: P.kwargs) -> T:
        reworded = partial(in_python_terms, given=(*arguments, *keywords.values()))
        with localcontext(decimal_context(_USUAL_DIGITS)):
            try:
                result = function(*arguments, **keywords)
            except ColtError as error:
                error.args = (reworded(str(error)),)
                error.cause, error.fix = reworded(error.cause), reworded(error.fix)
                raise
            return _with_remarks(result, reworded)

    return public


def _with_remarks(result: T, reworded: Callable[[str], str]) -> T:
    if not isinstance(result, Record):
        return result
    names = [item.name for item in fields(result) if item.name in REMARKS]
    remarks = {name: tuple(map(reworded, getattr(result, name))) for name in names}
    if all(remarks[name] == getattr(result, name) for name in names):
        return result
    return cast(T, replace(result, **remarks))


def number(value: int | Decimal) -> Number:
    return (
        float(value)
        if isinstance(value, Decimal) and Decimal(repr(float(value))) == value
        else value
    )


def flags(values: Mapping[str, object]) -> dict[str, object]:
    """Turn keyword arguments into flag names: `class_` is `class`, and None means not given."""
    given = {key.removesuffix("_"): value for key, value in values.items() if value is not None}
    return with_whole_rule(given)


def _shown(value: object) -> str:
    """Like `repr`, which refuses an integer past 4,300 digits."""
    if type(value) is int:
        return number_text(value)
    if isinstance(value, Fraction):
        return f"Fraction({_shown(value.numerator)}, {_shown(value.denominator)})"
    if isinstance(value, tuple):
        return f"({', '.join(map(_shown, value))}{',' * (len(value) == 1)})"
    return repr(value)


class FrozenMapping(Mapping[str, T]):
    """A read-only mapping that, unlike a mapping proxy, can be pickled and hashed."""

    def __init__(self, items: Mapping[str, T]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: str) -> T:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{key!r}: {_shown(x)}" for key, x in self.items()) + "}"


def frozen(data: Any, leaf: Callable[[Any], Any] = lambda item: item) -> Any:
    """Return a report's data read-only, with `leaf` applied to each single value."""
    if isinstance(data, Mapping):
        return FrozenMapping({key: frozen(value, leaf) for key, value in data.items()})
    if isinstance(data, list | tuple):
        return tuple(frozen(item, leaf) for item in data)
    return leaf(data)


@dataclass(frozen=True, repr=False)
class Record:
    """Fields that may hold huge numbers. A subclass keeps this `repr` by declaring repr=False."""

    def __repr__(self) -> str:
        shown = (f"{f.name}={_shown(getattr(self, f.name))}" for f in fields(self) if f.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"


@dataclass(frozen=True, repr=False)
class Result(Record):
    _report: Callable[[], Report] = field(repr=False, compare=False)

    @for_callers
    def _repr_markdown_(self) -> str:
        """Render in a notebook."""
        report = self._report()
        warnings = [in_python_terms(warning) for warning in report.warnings]
        notes = [in_python_terms(note) for note in report.notes]
        return markup.markdown(report._replace(warnings=warnings, notes=notes))
