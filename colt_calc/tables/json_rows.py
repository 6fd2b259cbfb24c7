"""JSON Lines, or one JSON array. Numbers keep their digits and never pass through a float."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from colt_calc.errors import InputError, LimitError
from colt_calc.tables.sheet import COMMENT, Chunk, Number, Row, Sheet, chunked

_MOST_KEYS = 1000
_LARGEST_DOCUMENT = 1 << 24
_ROWS_IN_A_CHUNK = 2000
_EXAMPLE = 'Write each row like {"d": 3, "eps": 0.1}'
_GAP = re.compile(r"[\s,]*")

# A value, or the ValueError in its place, with its line.
_Item = tuple[int, object]


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError("a key is given twice")
    return found


_DECODER = json.JSONDecoder(
    parse_float=Number, parse_int=Number, parse_constant=str, object_pairs_hook=_object
)


def read_json(start: str, blocks: Iterator[str], name: str) -> Sheet:
    start, blocks = re.sub(COMMENT, "", start), (re.sub(COMMENT, "", block) for block in blocks)
    first = start.lstrip().partition("\n")[0].rstrip()
    is_list = re.match(r"\s*\[(?!\s*\{)", start) is not None and first != "["
    is_lines = first != "{" and (first[0] == "{" or (is_list and first.count("[") == 1))
    blocks = chain([start], blocks)
    runs = _by_line(blocks) if is_lines else _document(blocks, name)
    # Rows that are arrays have no keys, and are read like the lines of a CSV file.
    keyed = not (is_list or re.match(r"\s*\[\s*\[", start))
    return Sheet(_keyed(runs) if keyed else _positional(runs), keyed=keyed)


def _by_line(blocks: Iterable[str]) -> Iterator[list[_Item]]:
    line = 0
    for block in blocks:
        items: list[_Item] = []
        for text in block.split("\n")[:-1]:
            line += 1
            if text := text.strip().removesuffix(","):
                try:
                    items.append((line, _DECODER.decode(text)))
                except (ValueError, RecursionError) as error:
                    items.append((line, ValueError(_reason(error))))
        yield items


def _document(blocks: Iterable[str], name: str) -> Iterator[list[_Item]]:
    """Read an array, or objects that each span several lines."""
    text = ""
    for block in blocks:
        text += block
        if len(text) > _LARGEST_DOCUMENT:
            raise LimitError(f"{name} is a JSON array of over 16 MiB", "Save it as JSON Lines")
    text = text.rstrip()
    at = counted = 0
    if text.lstrip().startswith("["):
        if not text.endswith("]"):
            raise InputError(f"The JSON array in {name} is never closed", "End it with ]")
        text, at = text[:-1], text.index("[") + 1
    line = 1
    items: list[_Item] = []
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            where = f"Line {getattr(error, 'lineno', line)} of {name}"
            raise InputError(f"{where} is not JSON: {_reason(error)}", _EXAMPLE) from None
        items.append((line, value))
    for start in range(0, len(items), _ROWS_IN_A_CHUNK):
        yield items[start : start + _ROWS_IN_A_CHUNK]


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
    return "it is nested too deeply" if isinstance(error, RecursionError) else str(error)


def _keyed(runs: Iterable[list[_Item]]) -> Iterator[Chunk]:
    keys: dict[str, None] = {}
    for items in runs:
        rows = []
        for line, value in items:
            if not isinstance(value, dict):
                rows.append(_bad_row(line, value, "an object"))
                continue
            # This is how colt's own rows carry their parameters.
            if isinstance(value.get("inputs"), dict):
                value = value.pop("inputs") | value
            keys.update(dict.fromkeys(value))
            if len(keys) > _MOST_KEYS:
                raise LimitError(f"Line {line} brings the keys past {_MOST_KEYS}", "Use fewer")
            rows.append(Row(line, [_cell(value.get(key)) for key in keys]))
        yield from chunked(rows, [_cell(key) for key in keys])


def _positional(runs: Iterable[list[_Item]]) -> Iterator[Chunk]:
    for items in runs:
        yield from chunked(
            [
                Row(line, list(map(_cell, value)))
                if isinstance(value, list)
                else _bad_row(line, value, "an array")
                for line, value in items
            ]
        )


def _bad_row(line: int, value: object, wanted: str) -> Row:
    fault = f"JSON: {value}" if isinstance(value, ValueError) else wanted
    return Row(line, [], (f"The row is not {fault}", _EXAMPLE))


def _cell(value: object) -> str:
    if isinstance(value, Number):
        return value
    if isinstance(value, str):
        return value.strip().encode(errors="replace").decode()  # JSON allows lone surrogates
    return "" if value is None else _written(value)


def _written(value: object, depth: int = 0) -> str:
    if depth > 50:
        return "..."
    if isinstance(value, list):
        return f"[{', '.join(_written(item, depth + 1) for item in value)}]"
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)}: {_written(item, depth + 1)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return value if isinstance(value, Number) else json.dumps(value)
