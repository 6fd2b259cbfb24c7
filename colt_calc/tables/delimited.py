"""CSV and its kin: find the delimiter, then split each run of lines as it arrives."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from colt_calc.errors import LimitError
from colt_calc.tables.sheet import (
    MOST_COLUMNS,
    MOST_TITLE_ROWS,
    Chunk,
    Rank,
    Row,
    Sheet,
    chunked,
    header_place,
)

_ONE_COLUMN = "\x1f"  # a delimiter that never occurs
_DELIMITERS = ("\t", ";", ",", "|", " ")
_UNCLOSED = "A quotation mark opens a cell and is never closed", 'Remove it, or write it as ""'


def read_delimited(blocks: Iterator[str], rank: Rank | None) -> Sheet:
    lines: list[str] = []
    best: list[tuple[int, str]] = []
    for block in blocks:
        lines += block.split("\n")[:-1]
        delimiters: Sequence[str] = _DELIMITERS
        if declared := re.match(r'(?i)"?sep=(.)', lines[0]):
            delimiters = [declared[1]]
        start = 1 if declared else 0
        while rank is None and start < len(lines) and not lines[start].strip():
            start += 1
        top = lines[start : start + MOST_TITLE_ROWS]
        for delimiter in delimiters[:-1] or delimiters:  # a title may have any number of spaces
            _check_width(top, delimiter, start + 1)
        if rank is None:
            place = 0 if any(map(str.strip, top)) else None
            delimiter = declared[1] if declared else _steadiest(top)
        else:
            best += [_best_split(line, delimiters, rank) for line in top[len(best) :]]
            place = header_place([score for score, _ in best])
            delimiter = best[place][1] if place is not None else ","
        if place is not None:
            above = [Row(start + i + 1, _cells(top[i], delimiter)) for i in range(place)]
            rest = chain(["\n".join(lines[start + place :]) + "\n"], blocks)
            return Sheet(_chunks(rest, delimiter, start + place + 1), delimiter, above=above)
        if len(top) == MOST_TITLE_ROWS:
            break
    above = [Row(i + 1, [line.strip()]) for i, line in enumerate(lines[:MOST_TITLE_ROWS])]
    return Sheet(iter(()), above=above)


def _is_too_wide(text: str, delimiter: str) -> bool:
    if text.count(delimiter) < MOST_COLUMNS:
        return False
    return re.sub('"[^"]*"| (?= )', "", text).count(delimiter) >= MOST_COLUMNS


def _check_width(lines: Sequence[str], delimiter: str, first: int) -> None:
    for line, text in enumerate(lines, start=first):
        if _is_too_wide(text, delimiter):
            raise LimitError(f"Line {line} has over {MOST_COLUMNS} columns", "Delete some")


def _cells(line: str, delimiter: str) -> list[str]:
    if _is_too_wide(line, delimiter):
        return []
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def _best_split(line: str, delimiters: Sequence[str], rank: Rank) -> tuple[int, str]:
    """Return the most expected headers that any delimiter finds in a line, and that delimiter."""
    best = rank(_cells(line, _ONE_COLUMN)), _ONE_COLUMN
    for delimiter in (d for d in delimiters if d in line):
        cells = _cells(line, delimiter)
        score = rank(cells)
        # Spaces split a title too, and bars split |H|.
        is_sure = delimiter not in " |" or (score > 1 and (delimiter == "|" or score == len(cells)))
        if is_sure and (score > best[0] or (score == best[0] and best[1] == _ONE_COLUMN)):
            best = score, delimiter
    return best


def _steadiest(lines: Sequence[str]) -> str:
    """With no header to go by, take the delimiter that splits the most lines alike."""

    def agreement(delimiter: str) -> int:
        widths = Counter(len(_cells(line, delimiter)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max(_DELIMITERS[:-1], key=agreement)
    return best if agreement(best) * 2 >= agreement(" ") else " "


def _chunks(blocks: Iterator[str], delimiter: str, line: int) -> Iterator[Chunk]:
    waiting: list[str] = []  # the start of a row whose quoted cell is still open
    for block in chain(blocks, [""]):
        if _may_have_long_line(block):
            _check_width(block.split("\n"), delimiter, line + len(waiting))
        if not waiting and (chunk := _regular(block, delimiter, line)):
            yield chunk
            line += len(chunk.lines)
            continue
        lines = block.split("\n")[:-1]
        waiting += [(text.strip() if delimiter == " " else text) + "\n" for text in lines]
        rows, used = _records(waiting, delimiter, line, final=not block)
        yield from chunked(rows)
        line += used
        del waiting[:used]


def _may_have_long_line(block: str) -> bool:
    step = MOST_COLUMNS // 2
    return any(block.find("\n", at, at + step) < 0 for at in range(0, len(block), step))


def _regular(block: str, delimiter: str, line: int) -> Chunk | None:
    """Split a block at one go, if it has no quotes and its rows are full and equally long."""
    if not block or '"' in block or delimiter == " " or not delimiter.isascii():
        return None
    others = bytes(range(256)).translate(None, f"{delimiter}\n".encode())
    outline = block.encode(errors="replace").translate(None, others)
    width = outline.index(b"\n") + 1
    if outline != outline[:width] * (count := len(outline) // width):
        return None
    cells = block[:-1].replace("\n", delimiter).split(delimiter)
    if " " in block or (delimiter != "\t" and "\t" in block) or not block.isascii():
        cells = list(map(str.strip, cells))
    columns = [cells[place::width] for place in range(width)]
    return Chunk(range(line, line + count), columns, {}) if any(map(all, columns)) else None


def _records(
    lines: Sequence[str], delimiter: str, line: int, *, final: bool
) -> tuple[list[Row], int]:
    """Return the complete rows, and how many lines they took."""
    rows, used, ran_out = [], 0, False

    def from_line(start: int) -> Iterator[str]:
        nonlocal ran_out
        ran_out = False
        yield from map(lines.__getitem__, range(start, len(lines)))
        ran_out = True

    while used < len(lines):
        start = used
        reader = csv.reader(
            from_line(start), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                rows.append(Row(line + used, list(map(str.strip, cells))))
                used = start + reader.line_num
        except csv.Error:
            if ran_out and not final:
                break
            _check_length(lines[used : start + reader.line_num], delimiter, line + used)
            # A stray quotation mark spoils its own line, and must not swallow those below.
            rows.append(_lone_row(lines[used], delimiter, line + used))
            used += 1
    return rows, used


def _check_length(record: Sequence[str], delimiter: str, line: int) -> None:
    """Refuse a quoted cell that is too long, unless its lines are plainly rows."""
    limit = csv.field_size_limit()
    if len(record) == 1 or sum(map(len, record)) <= limit:
        return
    first, *others = (text.count(delimiter) for text in record)
    if 2 * others.count(first) < len(others) or not first:
        raise LimitError(
            f"A quoted cell on line {line} runs on for over {limit} characters",
            "Shorten it, or close its quotation mark",
        )


def _lone_row(text: str, delimiter: str, line: int) -> Row:
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        limit = csv.field_size_limit()
        return Row(line, [], (f"A cell has more than {limit} characters", "Shorten it"))
    problem = _UNCLOSED if cells[-1].endswith("\n") else None
    return Row(line, list(map(str.strip, cells)), problem)
