"""The lines of a table of examples that are not rows: comments, and Markdown's rules."""

import re
from collections import deque
from collections.abc import Iterator

from colt_calc.errors import InputError, LimitError
from colt_calc.tables.model import MOST_TITLE_ROWS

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
