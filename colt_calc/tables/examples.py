"""The one reader of labeled examples: a column for each attribute, and one for the label."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from colt_calc.errors import InputError, did_you_mean, first_few, listed, quoted
from colt_calc.tables.column import (
    MISSING,
    Column,
    category,
    is_number,
    name_key,
    near_duplicates,
    undecorated,
)
from colt_calc.tables.columns import Columns, Limit, read_columns
from colt_calc.tables.labels import label as read_label

# These match a name's words, in small letters with spaces between.
_WHOSE = "example|row|serial|sample code|record|case|patient|passenger|customer|student|user"
_IDS = rf"|#|id|.* id|id .*|uu?id|unnamed 0|example|({_WHOSE}|s|sl|sr) ?(no|nr|number|id|#)"
_IDS_IF_DISTINCT = (
    "day|date|name|no|nr|num|number|ex|examples|instance|sample|case|row|index|idx|item|point"
    "|round|trial|step|serial|sample (no|number|code)"
)
_LABEL_NAMES = ("label", "class", "target")
# Labels that are plain only as a pair, the positive one first.
_PAIRS = (("y", "n"), ("t", "f"), ("positive", "negative"), ("pos", "neg"))
_MOST_LABELS = 1000
_FEW_LABELS = 5  # with more, and hardly any repeated, the column is probably a measurement
_FEWEST_TO_TELL = 3  # rows; fewer may count up, or all differ, by chance
_FEWEST_COUNTED = 5  # the first coordinates of a few points often are 1, 2 and 3


class Reading(NamedTuple):
    """What the user has said about a table."""

    label: str | None = None
    positive: str | None = None
    attributes: str | Sequence[str] | None = None
    header: bool | None = None
    encoding: str | None = None


class Examples(NamedTuple):
    source: str
    attributes: Sequence[Column]
    label: Column
    labels: Sequence[bool]
    notes: Sequence[str]  # on whatever was not read as an attribute or a label
    warnings: Sequence[str]
    is_one_of_several: bool  # the positive label stands against all the others
    several: Sequence[str] = ()  # each row's label, if there are over two and none is positive

    def spelling(self, positive: bool) -> str:
        """Return a label as the table writes it."""
        if self.is_one_of_several and not positive:
            return f"not {self.spelling(True)}"
        if positive in self.labels:
            return self.label.cells[self.labels.index(positive)]
        return "positive" if positive else "negative"


def read_examples(
    source: object,
    limit: Limit,
    reading: Reading,
    *,
    bits: bool = False,
    gaps: bool = False,
    either: bool = False,
    several: bool = False,
) -> Examples:
    """Read a path or a table in memory.

    `bits` reads 0110 as four attributes. `gaps` leaves missing values to the caller. `either`
    says that it does not matter which of two labels is positive, and `several` that there may
    be more than two.
    """
    label, attributes = reading.label, reading.attributes
    known = [] if label is None else [label]
    table = read_columns(source, limit, reading.encoding, known, header=reading.header, bits=bits)
    target = table.columns[-1] if label is None else named(table, label)
    notes, warnings = list(table.notes), list(table.warnings)
    chosen = [column for column in table.columns if column is not target]
    if attributes is not None:
        names = attributes.split(",") if isinstance(attributes, str) else attributes
        chosen = [named(table, name.strip()) for name in names]
        if len({target.name, *(column.name for column in chosen)}) <= len(chosen):
            raise InputError("--attributes names the label, or one column twice", "Leave it out")
    else:
        ids = [column.name for column in chosen if _is_id(column, table)]
        chosen = [column for column in chosen if column.name not in ids]
        notes += [
            f"The column {quoted(name)} names the examples, so it was left out. To learn from it, "
            "list it in --attributes."
            if name
            else "The first column has no name, so it was left out as the rows' index."
            for name in ids
        ]
        warnings += _doubts(chosen, target if label is None else None)
    if not chosen:
        raise InputError(
            f"{table.source} has no attribute beside the label {quoted(target.name)}",
            "Give each attribute a column, or name the columns to learn from in --attributes",
        )
    for column in () if gaps else (target, *chosen):
        column.check_filled()
    keys = _label_keys(target)
    if several and reading.positive is None and len(set(keys.values())) > 2:
        return Examples(
            table.source, chosen, target, (), notes, warnings, False, _several(target, keys)
        )
    wanted = _positive(target, keys, reading.positive, either=either)
    others = {key: quoted(cell) for cell, key in reversed(keys.items()) if key != wanted}
    positives = {cell for cell, key in keys.items() if key == wanted}
    if len(others) > 1:
        _check_none_is_meant_as(min(positives), keys.keys() - positives, target)
        notes.append(f"Taken as negative: {first_few([*others.values()][::-1], 5)}.")
        warnings += near_duplicates(target.name, {key: cell for cell, key in keys.items()}.values())
    labels = list(map(positives.__contains__, target.cells))
    return Examples(table.source, chosen, target, labels, notes, warnings, len(others) > 1)


def _several(column: Column, keys: dict[str, object]) -> list[str]:
    """Return each row's label, as it was first written."""
    spellings = {key: cell for cell, key in reversed(keys.items())}
    for cell in spellings.values():
        _check_none_is_meant_as(cell, set(spellings.values()) - {cell}, column)
    if len(spellings) > max(len(column.cells) // 2, _FEW_LABELS):
        raise InputError(
            f"The label column {quoted(column.name)} has {len(spellings)} different values",
            "Name the column that has the classes with --label",
        )
    return [spellings[keys[cell]] for cell in column.cells]


def named(table: Columns, name: str) -> Column:
    """Find a column. Letter case counts only where it tells two apart."""
    exact = [column for column in table.columns if column.name == name]
    found = exact or [c for c in table.columns if name_key(c.name) == name_key(name)]
    if len(found) != 1:
        names = [column.name for column in table.columns]
        shown = listed([*map(quoted, names[:12]), *["more"] * (len(names) > 12)])
        raise InputError(
            f"{table.source} has no column {quoted(name)}",
            did_you_mean(name, names, f"Its columns are {shown}"),
        )
    return found[0]


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are like 1, 2, 3 or D1, D2, D3. NumPy writes 1 as 1.000e+00."""
    start = re.fullmatch(r"([^\d.+-]*)(0*[01](?:\.0*(?:e\+0+)?)?)", cells[0])
    if not start or len(cells) < _FEWEST_TO_TELL:
        return False
    numbers = (cell.removeprefix(start[1]) for cell in cells)
    counts = enumerate(numbers, int(float(start[2])))
    return all(
        re.fullmatch(r"[0-9]+(\.[0-9]*(e\+[0-9]+)?)?", x) and float(x) == n for n, x in counts
    )


def _is_id(column: Column, table: Columns) -> bool:
    cells = column.cells
    if not table.has_header:
        is_first = column is table.columns[0] and len(table.columns) > 2
        is_long = len(cells) >= _FEWEST_COUNTED or not is_number(cells[0])
        return is_first and is_long and _counts_up(cells)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:-]", " ", column.name)
    if re.fullmatch(_IDS, name := name_key(spaced)):
        return True
    return bool(re.fullmatch(_IDS_IF_DISTINCT, name)) and len(set(cells)) == len(cells) > 1


def _doubts(attributes: Sequence[Column], last: Column | None) -> list[str]:
    """`last` is the label, if it was not named."""
    doubts = []
    for column in attributes:
        name, cells = quoted(column.name), column.cells
        is_text = not is_number(cells[0]) and cells[0] not in MISSING
        is_code = column is attributes[0] and len(cells[0]) > 4 and cells[0].isdecimal()
        all_differ = (is_text or is_code) and len(set(cells)) == len(cells) > _FEWEST_TO_TELL
        if len(attributes) > 1 and (all_differ or _counts_up(cells)):
            doubts.append(
                f"The column {name} is learned from, but may only name the examples. "
                "If so, list the other columns in --attributes."
            )
        if not last or name_key(last.name) in (*_LABEL_NAMES, "y"):
            continue
        is_first = column is attributes[0] and len(set(cells)) <= 2
        if is_first and name_key(column.name) in (*_LABEL_NAMES, "y"):
            raise InputError(
                f"The label may be the first column, {name}, or the last, {quoted(last.name)}",
                "Name it with --label",
            )
        # In a table of votes with no header, the parties stand out from the ayes and noes.
        stands_out = is_first and is_text and column.name == "x1" and len(attributes) > 2
        stands_out = stands_out and cells[0] not in last.cells
        if name_key(column.name) in _LABEL_NAMES or (stands_out and _is_like(last, attributes[1:])):
            doubts.append(
                f"The label is the last column, {quoted(last.name)}. If it should be {name}, "
                "give that as --label."
            )
    return doubts


def _is_like(column: Column, others: Sequence[Column]) -> bool:
    values = set(column.cells) - MISSING
    return all(set(other.cells) - MISSING <= values for other in others)


def _label_key(cell: str) -> object:
    if (found := read_label(cell)) is not None:
        return found
    is_plain = re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,20})?(e[-+]?[0-9]{1,2})?", cell)
    return Fraction(cell) if is_plain else name_key(cell)


def _label_keys(column: Column) -> dict[str, object]:
    """Letter case does not count between two labels. Among more, it may be all that differs."""
    cells = [cell for cell in dict.fromkeys(column.cells) if cell not in MISSING]
    if not 0 < len(cells) <= _MOST_LABELS:
        raise InputError(
            f"The label column {quoted(column.name)} has {len(cells)} different values",
            "Name the column that has the classes with --label",
        )
    keys = {cell: _label_key(cell) for cell in cells}
    if len(set(keys.values())) == 2:
        return keys
    return {cell: category(cell) if isinstance(key, str) else key for cell, key in keys.items()}


def _check_none_is_meant_as(positive: str, negatives: Iterable[str], column: Column) -> None:
    for cell in sorted(negatives):
        if undecorated(cell) == undecorated(positive):
            raise InputError(
                f"{column.where(cell)}: {quoted(cell)} may be {quoted(positive)} or another label",
                "Write each label in one way",
            )


def _positive(
    column: Column, keys: dict[str, object], positive: str | None, *, either: bool
) -> object:
    spellings: dict[object, str] = {}
    for cell, key in keys.items():
        spellings.setdefault(key, cell)
    values = list(map(quoted, spellings.values()))
    if positive is not None:
        given = category(positive)
        found = [key for cell, key in keys.items() if category(cell) == given]
        found = found or [
            k for k, cell in spellings.items() if _label_key(cell) == _label_key(given)
        ]
        if len(set(found)) != 1:
            raise InputError(
                f"No example has the label {quoted(positive)}: {quoted(column.name)} has "
                f"{first_few(values, 10)}",
                "Give one of those as --positive",
            )
        return found[0]
    if len(values) > 2:
        third = list(spellings.values())[2]
        raise InputError(
            f"{column.where(third)}: {values[2]} is a third label, after {listed(values[:2])}",
            "Take one against the rest with --positive, or name another column with --label",
        )
    if either:
        return keys[min(keys)]
    folded = {_label_key(cell): key for key, cell in spellings.items()}
    for yes, no in ((1, 0), (1, -1), *_PAIRS):
        if folded.keys() <= {yes, no}:
            return folded.get(yes)
    raise InputError(
        f"The label column {quoted(column.name)} has {listed(values)}, and colt cannot tell which "
        "is positive",
        "Give that value as --positive, or name another column with --label",
    )
