"""One column of a table of examples, and whether it holds numbers, bits or categories."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple
from unicodedata import normalize

from colt_calc.errors import InputError, quoted
from colt_calc.tables.labels import SPELLINGS, label
from colt_calc.tables.separators import numeral
from colt_calc.tables.sheet import Number, UnusableCell

MISSING = frozenset((
    "", "?", ".", "--", "NA", "na", "N/A", "n/a", "n.a.", "NaN", "nan", "NAN", "<NA>", "NaT",
    "NULL", "null", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!",
))  # fmt: skip
_NUMBER = re.compile(
    r"(?:[0-9]{1,40}[.,]?[0-9]{0,40}|[.,][0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?"
    r"|[0-9]{1,40}/[1-9][0-9]{0,40}"
)
_SIGNS = "+-−–"
_WHOLE = re.compile(r"[-+−–]?[0-9]+(?:\.0*)?")
_DIGITS = r"[-+−–]?[.,]?[0-9][0-9.,'’\s/]*(?:[eE][-+]?[0-9]+)?"
# Numbers that colt does not read: with a currency, a percent sign or a grouping, or with a unit.
_AMOUNT = re.compile(rf"[-+−(]?[$€£¥₹']?\s?{_DIGITS}[$€£¥₹%]?\)?|(?i:[-+]?inf(?:inity)?)")
_MEASURE = re.compile(rf"{_DIGITS}(?!st|nd|rd|th)[^0-9]{{1,4}}")
_FEW_VALUES = 10
_CELLS_FOR_CUSTOM = 50  # how many are searched for a sure decimal mark
# A comment, colour codes, tags, emphasis, spaces, controls, a last full stop, and the end of 1.0.
_DECORATION = r" #.*|\x1b\[[0-9;]*m|</?[a-z]+>|[*_`\x00-\x20\u200b]|\.$|(?<=[0-9])[.,]0+$"


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.lstrip(_SIGNS)) is not None or (
        isinstance(cell, Number) and cell not in MISSING
    )


def name_key(text: str) -> str:
    """Fold away letter case, spacing and the ways of encoding one letter."""
    return " ".join(normalize("NFKC", text).casefold().split())


def category(cell: str) -> str:
    """A value is as it was written, but for its spacing and the encoding of its accents."""
    return " ".join(normalize("NFC", cell).split())


def undecorated(value: str) -> str:
    return re.sub(_DECORATION, "", value)


def near_duplicates(name: str, values: Iterable[str]) -> list[str]:
    """Warn of values such as Sunny and sunny, or 1 and 1.0, which are taken to differ."""
    first: dict[str, str] = {}
    for value in values:
        if (other := first.setdefault(undecorated(name_key(value)), value)) != value:
            return [
                f"The column {quoted(name)} has both {quoted(other)} and {quoted(value)}, which "
                "count as two values. If they are one, write it in one way."
            ]
    return []


class Cells(Sequence[str]):
    """A long column, held as a few long strings. Apart, five million cells take 400 MB."""

    def __init__(self, blanks: int = 0) -> None:
        self._runs: list[tuple[type[str], str] | Sequence[str]] = [[""] * blanks]
        self._count = blanks

    def extend(self, cells: Sequence[str]) -> None:
        kinds, joined = set(map(type, filter(None, cells))) or {str}, "\0".join(cells)
        is_alike = kinds in ({str}, {Number}) and joined.count("\0") == len(cells) - 1
        self._runs.append((kinds.pop(), joined) if is_alike else list(cells))
        self._count += len(cells)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        for run in self._runs:
            match run:
                case (type() as kind, str(joined)):
                    cells = joined.split("\0")
                    yield from cells if kind is str else map(kind, cells)
                case list():
                    yield from run

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(islice(self, *place.indices(len(self))))
        return next(islice(self, range(len(self))[place], None))


class Column(NamedTuple):
    name: str
    cells: Sequence[str]
    lines: Sequence[int]
    unit: str = "Line"  # in memory there are rows instead, counted from 0
    delimiter: str | None = None

    def where(self, cell: str) -> str:
        line = self.lines[operator.indexOf(self.cells, cell)]
        return f"{self.unit} {line}, column {quoted(self.name)}"

    def check_filled(self) -> None:
        if not MISSING.isdisjoint(self.cells):
            cell = next(filter(MISSING.__contains__, self.cells))
            fault = f"{quoted(cell)} marks a missing value" if cell else "there is no value"
            raise InputError(f"{self.where(cell)}: {fault}", "Fill it in, or delete the row")

    def is_numeric(self) -> bool:
        """Whether the column is meant as numbers, so that any text in it is a slip."""
        counts = {cell: n for cell, n in Counter(self.cells).items() if cell not in MISSING}
        is_few = len(counts) <= _FEW_VALUES
        words = {
            cell
            for cell in counts
            if not (is_number(cell) or isinstance(cell, UnusableCell) or _AMOUNT.fullmatch(cell))
            and (is_few or not _MEASURE.fullmatch(cell))
        }
        if words and is_few and all(map(_WHOLE.fullmatch, filter(is_number, counts))):
            return False  # such as 2, 3 and 5more
        return bool(counts) and 2 * sum(map(counts.__getitem__, words)) <= sum(counts.values())

    def category_doubts(self) -> list[str]:
        values = [category(cell) for cell in dict.fromkeys(self.cells) if cell not in MISSING]
        kinds = {is_number(value): value for value in reversed(values)}
        doubts = near_duplicates(self.name, values)
        if len(kinds) > 1:
            doubts.append(
                f"The column {quoted(self.name)} has both {quoted(kinds[True])} and "
                f"{quoted(kinds[False])}, so it was read as categories, and not as numbers."
            )
        return doubts

    def numbers(self) -> list[Fraction]:
        read = dict(self.distinct_numbers())
        return [read[cell] for cell in self.cells]

    def distinct_numbers(self) -> Iterator[tuple[str, Fraction]]:
        beside = [cell.lstrip(_SIGNS) for cell in self.cells[:_CELLS_FOR_CUSTOM]]
        filled = (cell for cell in dict.fromkeys(self.cells) if cell not in MISSING)
        return ((cell, self._number(cell, beside)) for cell in filled)

    def _number(self, cell: str, beside: Sequence[str]) -> Fraction:
        is_signed = cell[0] in _SIGNS and not isinstance(cell, UnusableCell)
        sign, size = (cell[0], type(cell)(cell[1:])) if is_signed else ("+", cell)
        try:
            text = numeral(size, whole=False, delimiter=self.delimiter, beside=beside)
        except InputError as error:
            raise error.about(self.where(cell)) from None
        if not _NUMBER.fullmatch(text):
            raise InputError(
                f"{self.where(cell)}: {quoted(cell)} is not a number that colt reads",
                "Write it like -2, 0.5 or 1/3, or list the other columns in --attributes",
            )
        return Fraction(text.replace(",", ".")) * (1 if sign == "+" else -1)

    def bits(self) -> list[bool]:
        read = {cell: label(cell) for cell in dict.fromkeys(self.cells)}
        for cell, found in read.items():
            if found is None:
                raise InputError(f"{self.where(cell)}: {quoted(cell)} is not a bit", SPELLINGS)
            if found == -1 and 0 in read.values():
                raise InputError(
                    f"{self.where(cell)}: {quoted(cell)} beside 0 may be a third value",
                    "Write the negative value in one way",
                )
        return [read[cell] == 1 for cell in self.cells]
