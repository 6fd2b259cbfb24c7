"""Which of a table's first rows are titles, and whether the next is a header or an example."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from colt_calc.errors import InputError
from colt_calc.tables.column import MISSING, is_number, name_key
from colt_calc.tables.labels import label
from colt_calc.tables.model import Row


class Top(NamedTuple):
    titles: Sequence[Row]
    header: Sequence[str] | None
    width: int
    first: int  # the examples start on this line, or below it


def top_of(rows: Sequence[Row], known: Sequence[str], *, header: bool | None) -> Top:
    """Take rows that end at their last filled cell. One with a `known` name is a header."""
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=lambda width: (widths[width], width))
    start = next(at for at, row in enumerate(rows) if len(row.cells) >= width)
    while header is not False and _is_title(rows[start + 1 :], width):
        start += 1
    top, below = rows[start], rows[start + 1 :]
    if not set(map(name_key, known)).isdisjoint(map(name_key, top.cells)):
        return Top(rows[:start], top.cells, len(top.cells), top.line + 1)
    if header is not False and start and _names_all_but_the_rows(rows[start - 1], rows[start:]):
        return Top(rows[: start - 1], ["", *rows[start - 1].cells], width, top.line)
    places = [int(name[1:]) - 1 for name in known if name[:1] == "x" and name[1:].isdecimal()]
    place = next((at for at in places if 0 <= at < len(top.cells)), len(top.cells) - 1)
    if header is None and (header := _is_header(top.cells, below, place)) is None:
        raise InputError(
            f"Line {top.line} may be a header or an example", "Add --header or --no-header"
        )
    if header:
        names = [*top.cells[:-1], "label"] if _is_concatenated(top.cells) else top.cells
        return Top(rows[:start], names, len(names), top.line + 1)
    # With no header, a short row at the top may be an example that has lost a value.
    for row in rows[:start]:
        if sum(map(bool, row.cells)) > 1:
            raise InputError(
                f"Line {row.line} has {len(row.cells)} values, and the rows below have {width}",
                "Give every row, and any header, one value for each column. Start a title with #",
            )
    return Top(rows[:start], None, width, top.line)


def _values(top: Sequence[str], below: Sequence[Row]) -> list[set[str]]:
    """Files that were joined end to end repeat their header, so such rows do not count."""
    others = [row.cells for row in below if row.cells != top]
    return [{row[at] for row in others if at < len(row)} - MISSING for at in range(len(top))]


def _are_numbers(values: set[str]) -> bool:
    return bool(values) and 2 * sum(map(is_number, values)) >= len(values)


def _is_title(below: Sequence[Row], width: int) -> bool:
    """A row is a title, however wide, if the next one is all new words and some head numbers."""
    if len(below) < 2 or len(below[0].cells) < width or any(map(is_number, below[0].cells)):
        return False
    pairs = list(zip(below[0].cells, _values(below[0].cells, below[1:]), strict=True))
    is_new = all(cell not in values and label(cell) is None for cell, values in pairs)
    return is_new and sum(cell not in MISSING and _are_numbers(v) for cell, v in pairs) > 1


def _names_all_but_the_rows(row: Row, below: Sequence[Row]) -> bool:
    """R's write.table gives the column of row numbers no cell in the header."""
    counts = all(other.cells[0] == str(at) for at, other in enumerate(below, start=1))
    is_short = len(row.cells) + 1 == len(below[0].cells) > 2
    return counts and is_short and not any(map(is_number, row.cells))


def _is_concatenated(top: Sequence[str]) -> bool:
    """pandas heads X and y, side by side, as 0,1,2,0."""
    names = list(filter(None, top))
    return len(names) > 2 and names == [*map(str, range(len(names) - 1)), "0"]


def _is_header(top: Sequence[str], below: Sequence[Row], place: int) -> bool | None:
    """Return None where the row could be either. The label is in the column at `place`."""
    if not below:
        return not any(is_number(cell) or label(cell) is not None for cell in top)
    values = _values(top, below)
    recurs = [cell in own for cell, own in zip(top, values, strict=True)]
    labels = values[place]
    is_label = recurs[place] or None not in map(label, [top[place], *labels])
    is_third = not is_label and len(labels) > 1
    heads = [at for at, own in enumerate(values) if _are_numbers(own) and top[at] not in MISSING]
    has_numbers = any(is_number(top[at]) for at in heads)
    if any(not is_number(top[at]) and not recurs[at] for at in heads):
        return None if has_numbers and is_label else True
    if not has_numbers:
        if not is_third and any(row.cells == top for row in below):
            return False
        if not is_label and not any(recurs):
            return True
        return False if is_label and sum(recurs) - recurs[place] else None
    numbers = list(filter(is_number, top))
    if not top[0] and values[0] and all(map(str.isdecimal, numbers)):
        # The blank is the corner above an index, or else a missing value.
        return True if numbers[:2] == ["0", "1"] else None
    if _is_concatenated(top):
        return None if any(None in map(label, own) for own in values) else False
    if numbers == list(map(str, range(len(numbers)))):  # as pandas names its columns
        if is_number(top[place]) and len(numbers) > 2:
            return None if is_label else True
        if is_number(top[place]) and len(top) == len(numbers) == 2:
            return None if None in map(label, values[0]) else False
        if is_third and len(numbers) > 1 and not is_number(top[place]):
            return True
    return None if is_third and 2 * len(labels) <= len(below) else False
