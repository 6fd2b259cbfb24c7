"""Which of a table's first rows are titles, and whether the next is a header or an example."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from colt_calc.errors import InputError, LimitError
from colt_calc.tables.column import MISSING, is_number, name_key
from colt_calc.tables.labels import label
from colt_calc.tables.sheet import MOST_TITLE_ROWS, Row

_MOST_CHARACTERS = 250_000_000
_MOST_KEPT = 1000
# Most text has none of these, and one character is the quickest thing to search for.
_MARKS = ("#", "//", "```", "---", ":-", "-:")
# `#,sky,go` is a header, and `#ff0000,big,yes` a row.
_COMMENT = re.compile(
    r"(?m)^ *(?:#+ .*|#[^,;|\t\n]*|//.*|```.*"
    r"|(?=.*(?:---|:-+[:|]|\|-+:))[-:|+,; \t]+(?<![ \t][-+]))$"
)
# Only after numbers and labels, since text may have a # of its own.
_LAST_COMMENT = re.compile(
    r"(?im)^([-+.,; \t0-9e]*?(?:[0-9+-]|yes|no|true|false))"
    r"(?: *#(?=\s)| +#(?![A-Z/0]+[!?]|N/A)|\t+#(?= )|[ \t]*//).*$"
)
_OTHER_FORMATS = {
    r"(?im)^@(?:relation|attribute)\s": (
        "in Weka's ARFF format",
        "Save it as CSV from Weka's Explorer, or keep only the lines below @data",
    ),
    r"(?m)\A(?:#.*\n)*[-+]?[0-9.]+(?: +[0-9]+:\S+){2}": (
        "in LIBSVM's format",
        "Save it as CSV, with a column for each attribute",
    ),
}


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


class Uncommented:
    """Blanks those lines, and counts the others ahead of the slower work of splitting them."""

    def __init__(self, name: str, most_rows: int) -> None:
        self._name, self._most_lines = name, most_rows + MOST_TITLE_ROWS
        self.lines = 0
        self.comments: list[str] = []  # the first of those that are whole lines
        self.above = ""  # the last comment before any row, where NumPy writes a header

    def __call__(self, texts: Iterator[str]) -> Iterator[str]:
        kept, size = deque[str](), 0
        for text in texts:
            if not self.lines:
                self._read_the_top(text)
            if any(max(mark) in text and mark in text for mark in _MARKS):
                found = (line.strip() for line in _COMMENT.findall(text))
                self.comments += [line for line in found if line.startswith(("#", "//"))]
                del self.comments[_MOST_KEPT:]
                text = _LAST_COMMENT.sub(r"\1", _COMMENT.sub("", text))
            self.lines += text.count("\n") - len(re.findall(r"\n[,; \t]*(?=\n)", "\n" + text))
            if (size := size + len(text)) > _MOST_CHARACTERS:
                raise LimitError(f"{self._name} is too large", "Keep it under 250 MB")
            kept.append(text)
            if self.lines > self._most_lines:
                break  # the caller refuses it
        while kept:
            yield kept.popleft()

    def _read_the_top(self, text: str) -> None:
        for pattern, (kind, fix) in _OTHER_FORMATS.items():
            if re.search(pattern, text):
                raise InputError(f"{self._name} is {kind}", fix)
        for line in filter(str.strip, text.split("\n")):
            if not _COMMENT.fullmatch(line):
                break
            self.above = line.lstrip("# ") if line.startswith("#") else ""
