"""A table of labelled examples: a column for each attribute, and one for the label."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from colt_calc.errors import InputError, did_you_mean, listed, quoted
from colt_calc.tables.columns import Column, Columns, name_key
from colt_calc.tables.labels import LABEL_NAMES
from colt_calc.tables.labels import label as read_label

_ALWAYS_NAMES = r"|#|id|.*[ _]id|unnamed: 0|example|(example|row|serial|s\.?) ?(no\.?|number|#)"
_NAMES_IF_DISTINCT = (
    r"day|date|name|no\.?|nr\.?|num|number|ex\.?|examples|instance|sample|case|row|index|idx"
    r"|item|point|round|trial|step"
)
_FEWEST_TO_TELL = 3  # rows; fewer may count up, or all differ, by chance


class Examples(NamedTuple):
    attributes: Sequence[Column]
    label: Column
    labels: Sequence[bool]
    notes: Sequence[str]  # on whatever was not read as an attribute or a label
    warnings: Sequence[str]

    def spelling(self, positive: bool) -> str:
        """Return a label as the table writes it."""
        if positive in self.labels:
            return self.label.cells[self.labels.index(positive)]
        return "positive" if positive else "negative"


def labelled_examples(
    table: Columns,
    *,
    label: str | None = None,
    positive: str | None = None,
    attributes: Sequence[str] | None = None,
) -> Examples:
    """Part the label, by default the last column, from the attributes, by default all the rest.

    A column that numbers or names the examples is an attribute only if `attributes` says so.
    """
    target = table.columns[-1] if label is None else named(table, label)
    notes, warnings = list(table.notes), list(table.warnings)
    others = [column for column in table.columns if column is not target]
    if attributes is not None:
        chosen = [named(table, name) for name in attributes]
        if len({target.name, *(column.name for column in chosen)}) <= len(chosen):
            raise InputError("--attributes names the label, or one column twice", "Leave it out")
    else:
        chosen = []
        for column in others:
            if _names_the_examples(column, is_first=column is others[0]):
                notes.append(
                    f"The column {quoted(column.name)} names the examples, so it was left out. "
                    "To learn from it, list it in --attributes."
                )
            else:
                chosen.append(column)
        warnings += _doubts(chosen, target if label is None else None)
    if not chosen:
        raise InputError(
            f"{table.source} has no attribute beside the label {quoted(target.name)}",
            "Give each attribute a column, or name the columns to learn from in --attributes",
        )
    labels = _labels(target, positive)
    for column in chosen:
        column.check_filled()
    return Examples(chosen, target, labels, notes, warnings)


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
    """Whether the cells are like 1, 2, 3 or D1, D2, D3."""
    start = re.fullmatch(r"(\D*)0*([01])", cells[0])
    if not start or len(cells) < _FEWEST_TO_TELL:
        return False
    numbers = (cell.removeprefix(start[1]).lstrip("0") or "0" for cell in cells)
    return all(text == str(count) for count, text in enumerate(numbers, int(start[2])))


def _names_the_examples(column: Column, *, is_first: bool) -> bool:
    name, cells = name_key(column.name), column.cells
    if re.fullmatch(_ALWAYS_NAMES, name):
        return True
    if re.fullmatch(_NAMES_IF_DISTINCT, name):
        return len(set(cells)) == len(cells) > 1
    return is_first and cells[0][:1].isalpha() and _counts_up(cells)


def _doubts(attributes: Sequence[Column], last: Column | None) -> list[str]:
    doubts = []
    for column in attributes:
        name, cells = quoted(column.name), column.cells
        all_differ = len(set(cells)) == len(cells) > _FEWEST_TO_TELL
        if len(attributes) > 1 and (_counts_up(cells) or (all_differ and not column.is_numeric())):
            doubts.append(
                f"The column {name} is learned from, but may only name the examples. "
                "If so, list the other columns in --attributes."
            )
        is_label = name_key(column.name) in LABEL_NAMES
        if is_label and last and name_key(last.name) not in LABEL_NAMES:
            doubts.append(
                f"The label is the last column, {quoted(last.name)}. If it should be {name}, "
                "give that as --label."
            )
    return doubts


def _label_key(cell: str) -> int | Fraction | str:
    if (found := read_label(cell)) is not None:
        return found
    return Fraction(cell) if re.fullmatch(r"-?[0-9]{1,9}(\.0{1,9})?", cell) else name_key(cell)


def _labels(column: Column, positive: str | None) -> list[bool]:
    column.check_filled()
    keys = {cell: _label_key(cell) for cell in dict.fromkeys(column.cells)}
    spellings: dict[object, str] = {}
    for cell, key in keys.items():
        spellings.setdefault(key, cell)
    values = list(spellings.values())
    if len(values) > 2:
        raise InputError(
            f"{column.where(values[2])}: {quoted(values[2])} is a third label, after "
            f"{quoted(values[0])} and {quoted(values[1])}",
            "Use two labels, or name the column that has them with --label",
        )
    shown = listed(map(quoted, values))
    if positive is not None:
        wanted = _label_key(positive.strip())
        if wanted not in spellings:
            raise InputError(
                f"No example has the label {quoted(positive)}: {quoted(column.name)} has {shown}",
                "Give one of those as --positive",
            )
    elif set(spellings) <= {0, 1} or set(spellings) <= {-1, 1}:
        wanted = 1
    else:
        raise InputError(
            f"The label column {quoted(column.name)} has {shown}, and colt cannot tell which is "
            "positive",
            "Give that value as --positive, or name another column with --label",
        )
    return [keys[cell] == wanted for cell in column.cells]
