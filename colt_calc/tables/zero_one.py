"""A table of labels, with a row for each hypothesis and a column for each point."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from colt_calc.decoding import source_name
from colt_calc.errors import InputError, quoted
from colt_calc.tables.labels import (
    BITS,
    SPELLINGS,
    LabelReader,
    label,
    labeled_rows,
    open_labeled,
    unpacked,
)
from colt_calc.tables.sheet import MOST_TITLE_ROWS, Row, Sheet

_SHAPE = "Give each hypothesis a row, with a label for each point, as in [[0, 1], [1, 1]]"
_CORNERS = ("", "#", "id", "name", "hypothesis", "hypotheses", "concept", "point", "points")


class ZeroOneTable(NamedTuple):
    points: Sequence[str]  # their names
    hypotheses: Sequence[int]  # bit i is the label of point i
    notes: Sequence[str]  # on whatever was read as something other than labels
    warnings: Sequence[str] = ()


def read_zero_one(
    path: str | None, check_size: Callable[[int, int], None], encoding: str | None = None
) -> ZeroOneTable:
    """Read a table. `check_size(hypotheses, points)` can refuse it before it is all in memory."""
    return _table(open_labeled(path, encoding), source_name(path), check_size)


def zero_one_from_rows(
    rows: Iterable[Iterable[object]], check_size: Callable[[int, int], None]
) -> ZeroOneTable:
    """Read labels from memory: lists, an array, strings such as '0110', or a DataFrame."""
    header: list[str] = []
    if hasattr(rows, "itertuples") and hasattr(rows, "columns"):
        header, rows = list(map(str, rows.columns)), rows.itertuples(index=False)
    if isinstance(rows, Mapping | bytes) or not isinstance(rows, Iterable):
        raise InputError("The table is neither a path nor rows of labels", _SHAPE)
    body: list[Row] = []
    for line, row in enumerate(rows, start=1):
        if isinstance(row, Mapping | Set) or not isinstance(row, Iterable):
            raise InputError(f"Row {line} of the table is not a sequence of labels", _SHAPE)
        cells = []
        for cell in row:
            cells.append(str(cell).strip())
            check_size(line, len(cells) - 1)  # the first may be a name
        body.append(Row(line, cells))
        check_size(line, 1)
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0] if body else 0
    if not width:
        raise InputError("The table has no labels", _SHAPE)
    # Only text can be a name, so that a stray 2 among numbers is reported.
    named = width > 1 and all(row.cells and _is_word(row.cells[0]) for row in body)
    check_size(len(body), width - named)
    points = header[named:] or [f"x{place}" for place in range(1, width - named + 1)]
    notes = ["The first column was read as the names of the hypotheses."] * named
    return ZeroOneTable(points, _hypotheses(body, points, int(named)), notes)


def _is_word(cell: str) -> bool:
    return cell[:1].isalpha() and label(cell) is None and cell.lower() not in ("nan", "none")


def _table(sheet: Sheet, name: str, check_size: Callable[[int, int], None]) -> ZeroOneTable:
    rows, spaced = _rows(sheet, check_size), sheet.delimiter == " "
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0] if rows else 0
    start = 0
    while start < len(rows) and _is_heading(rows[start].cells, width, spaced=spaced):
        start += 1
    if start + 1 < len(rows) and _names_two_points(rows[start], rows[start + 1 :]):
        start += 1
    above, body = rows[:start], rows[start:]
    if not body:
        raise InputError(
            f"There are no rows of labels in {name}",
            f"Give each hypothesis a row, and each point a column. {SPELLINGS}",
        )
    # Files that were joined end to end repeat their header.
    body = [row for row in body if not above or row.cells != above[-1].cells]
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    named = width > 1 and _has_names(body, above[-1].cells if above else (), width)
    count = width - named
    check_size(len(body), count)
    header = above.pop() if above and len(above[-1].cells) in (count, width) else None
    if not header and above and not spaced and len(above[-1].cells) > max(width, 2):
        raise InputError(
            f"Line {above[-1].line} names {len(above[-1].cells)} columns, and the rows below have "
            f"{width}",
            "Fill in the missing labels, or delete the extra names",
        )
    notes = [f"Line {row.line} was passed over as a title." for row in above]
    if header:
        notes.append(f"Line {header.line} was read as the names of the points.")
    if named:
        notes.append("The first column was read as the names of the hypotheses.")
    given = header.cells[-count:] if header else [""] * count
    points = [cell or f"x{place}" for place, cell in enumerate(given, start=1)]
    return ZeroOneTable(points, _hypotheses(body, points, int(named)), notes, sheet.warnings)


def _rows(sheet: Sheet, check_size: Callable[[int, int], None]) -> list[Row]:
    """Return the rows with one label to a cell."""
    rows: list[Row] = []
    keys: list[str] = []
    narrowest = None
    for row in labeled_rows(sheet, keys):
        rows.append(row)
        # Understate the size, since titles and names are not yet told from labels.
        if len(rows) > MOST_TITLE_ROWS:
            points = len(row.cells[-1]) if _is_packed(row.cells) else len(row.cells) - 1
            narrowest = min(points, narrowest or points)
            check_size(len(rows) - MOST_TITLE_ROWS, narrowest)
    rows = [row for row in rows if not _is_rule(row.cells)]
    # A table may start some columns in, under a title that does not.
    wide = [row for row in rows if len(row.cells) > 1] or rows
    margin = min((next(i for i, c in enumerate(row.cells) if c) for row in wide), default=0)
    if margin and not sheet.keyed:
        rows = [Row(row.line, row.cells[margin:] or row.cells) for row in rows]
    if 2 * sum(_is_packed(row.cells) for row in rows) >= len(rows):
        rows = [_unpacked(row) if _is_packed(row.cells) else row for row in rows]
    return [Row(1, keys)] * bool(keys) + rows


def _is_rule(cells: Sequence[str]) -> bool:
    """Whether this is the line under a Markdown header, or a code fence."""
    if cells[0].startswith("```"):
        return True
    return len(cells) > 1 and all(re.fullmatch(r"(:?-{3,}:?|:-+:?|-+:)?", cell) for cell in cells)


def _is_packed(cells: Sequence[str]) -> bool:
    """Whether a row is like 0110 or h1 0110. One with a slip in it counts, so as to be reported."""
    last = cells[-1]
    if len(cells) > 2 or label(last) is not None or (cells[1:] and not cells[0].strip(BITS)):
        return False
    return 2 * sum(map(last.count, BITS)) > len(last)


def _unpacked(row: Row) -> Row:
    *name, bits = row.cells
    return Row(row.line, [*name, *unpacked(bits, row.line)])


def _rises(cells: Sequence[str]) -> bool:
    try:
        return all(a < b for a, b in pairwise(float(c.replace(",", ".")) for c in cells))
    except ValueError:
        return False


def _are_names(cells: Sequence[str]) -> bool:
    """Tell names from labels with a slip among them: 0, 1, 2 are names, and 1, 0, 2 are not."""
    filled = [cell for cell in cells if cell]
    labels = sum(label(cell) is not None for cell in filled)
    return 2 * labels < len(filled) or (labels < len(filled) and _rises(filled))


def _is_heading(cells: Sequence[str], width: int, *, spaced: bool) -> bool:
    if len(cells) == 1 or label(cells[0]) is not None:
        return _are_names(cells)
    # Spaces split a title such as "Table 1" too.
    is_title = spaced and len(cells) == 2 and width > 2 and cells[0].isalpha()
    return is_title or _are_names(cells[1:])


def _names_two_points(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row such as `name,0,1` is a header, although its points look like labels."""
    corner, *rest = row.cells
    if corner.lower() not in (*_CORNERS, "h", "x") or not rest or not _rises(rest):
        return False
    return _are_names([other.cells[0] for other in below])


def _has_names(body: Sequence[Row], header: Sequence[str], width: int) -> bool:
    first = [row.cells[0] for row in body]
    if _are_names(first):
        return True
    # Two rows numbered 0 and 1 look like labels, and only the header can tell.
    return len(header) == width and header[0].lower() in _CORNERS and _rises(first)


def _check_column(body: Sequence[Row], place: int) -> None:
    cells = [cell for row in body for cell in row.cells[place : place + 1]]
    if len(cells) > 1 and all(label(cell) is None for cell in cells):
        raise InputError(
            f"Column {place + 1} has no labels: line {body[0].line} has {quoted(cells[0])} there",
            "Put the names of the hypotheses in the first column, and delete any other text",
        )


def _hypotheses(body: Sequence[Row], points: Sequence[str], skipped: int) -> list[int]:
    hypotheses = []
    reader = LabelReader()
    for row in body:
        cells = row.cells[skipped:]
        if len(cells) != len(points):
            raise InputError(
                f"Line {row.line} has {len(cells)} label{'s' * (len(cells) != 1)}, and the other "
                f"rows have {len(points)}",
                "Give every hypothesis one label for each point",
            )
        if None in (found := list(map(label, cells))):
            _check_column(body, skipped + found.index(None))
        labels = reader.read(cells, row.line, skipped + 1)
        hypotheses.append(int("".join(["01"[positive] for positive in reversed(labels)]), 2))
    return hypotheses
