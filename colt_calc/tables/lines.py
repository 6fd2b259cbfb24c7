"""Text as runs of whole lines, whatever their ends."""

import re
from collections.abc import Iterable, Iterator

from colt_calc.errors import LimitError
from colt_calc.files import NotTextError

# A JSON array is often a single line.
_LONGEST_LINE = 1 << 24
_CONTROLS = "[\x00-\x08\x0e-\x19\x1c-\x1f]"


def whole_lines(texts: Iterable[str], name: str) -> Iterator[str]:
    """Yield runs of lines, each of which ends in a line feed."""
    partial, after_return = "", False
    for place, text in enumerate(texts):
        if place == 0 and len(re.findall(_CONTROLS, text[:1000])) > min(len(text), 1000) // 100:
            raise NotTextError(f"{name} is not text", "Save it as plain text, CSV or xlsx")
        # A lone CR ends its line at once, so that a live pipe is not kept waiting for an LF.
        text, after_return = text.removeprefix("\n" * after_return), text.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        # Files that were joined end to end have a byte order mark each.
        lines, line_feed, last = text.replace("\ufeff", "").rpartition("\n")
        if line_feed:
            yield partial + lines + line_feed
            partial = ""
        partial += last
        if len(partial) > _LONGEST_LINE:
            raise LimitError(f"{name} has a line of over 16 MiB", "Put each row on its own line")
    if partial.strip("\x1a"):  # DOS's mark for the end of a file
        yield partial + "\n"
