"""A column of cells as floats, as far as they are plain numerals that read one way only."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress

from colt_calc.tables.separators import TWO_WAYS
from colt_calc.tables.sheet import UnusableCell

# Short enough to be far from a float's overflow and underflow.
_LONGEST = 60
# With all but line feeds blanked, one search finds a long cell. Measuring each is far slower.
_BLANKED, _TOO_LONG = b" " * 10 + b"\n" + b" " * 245, b" " * (_LONGEST + 1)
_GROUPED = re.compile(f"\n{TWO_WAYS}\n")
_WHOLE = re.compile(r"([0-9]+)(?:[.,]00?)?")
_REAL = re.compile(r"([0-9]*[.,]?[0-9]+)(?:([eE][-+]?[0-9]{1,2})|( ?%))?")


class Numerals:
    """Texts that `float` and `Fraction` both read. `plain` marks the real ones, if not all are."""

    def __init__(
        self,
        texts: Sequence[str],
        floats: Sequence[float] | None = None,
        plain: Sequence[bool] | None = None,
        *,
        whole: bool = False,
    ) -> None:
        self.texts, self.whole = texts, whole
        self.plain = None if plain is None or all(plain) else plain
        self.floats = list(map(float, texts)) if floats is None else floats

    @cached_property
    def ends(self) -> tuple[float, float]:
        return min(self.floats), max(self.floats)

    def part(self, rows: slice) -> "Numerals":
        plain = None if self.plain is None else self.plain[rows]
        return Numerals(self.texts[rows], self.floats[rows], plain, whole=self.whole)

    def only(self, kept: Sequence[bool]) -> "Numerals":
        """Keep some rows, all of which must be plain."""
        texts, floats = list(compress(self.texts, kept)), list(compress(self.floats, kept))
        return Numerals(texts, floats, whole=self.whole)


def read_numerals(
    cells: Sequence[str], *, whole: bool, percent: bool, delimiter: str | None
) -> Numerals:
    if delimiter is None and UnusableCell in set(map(type, cells)):
        cells = ["" if isinstance(cell, UnusableCell) else cell for cell in cells]
    joined = "\n".join(cells)
    encoded = joined.encode(errors="replace")
    if not percent and _TOO_LONG not in encoded.translate(_BLANKED):
        others = encoded.translate(None, b"0123456789" if whole else b"0123456789.,")
        has_commas, has_exponents = "," in joined, len(others) >= len(cells) and not whole
        others = others.translate(None, b"eE+-") if has_exponents else others
        # In a file of commas a point is a decimal point. Elsewhere 1.500 needs a closer look.
        is_clear = whole or (delimiter == "," and not has_commas)
        if len(others) == len(cells) - 1 and (is_clear or not _GROUPED.search(f"\n{joined}\n")):
            bare = joined.replace(",", ".").split("\n") if has_commas else cells
            with suppress(ValueError):
                read = Numerals(bare, whole=whole)
                if not has_exponents or 1e-100 < read.ends[0] <= read.ends[1] < 1e100:
                    return read
    if whole:
        texts = [_whole(cell) if not percent else None for cell in cells]
    else:
        texts = [_real(cell, percent, delimiter) for cell in cells]
    return Numerals([text or "1" for text in texts], None, list(map(bool, texts)), whole=whole)


def _whole(cell: str) -> str | None:
    parts = _WHOLE.fullmatch(cell) if len(cell) <= _LONGEST else None
    return parts[1] if parts else None


def _real(cell: str, percent: bool, delimiter: str | None) -> str | None:
    parts = _REAL.fullmatch(cell) if len(cell) <= _LONGEST else None
    if not parts or (percent and parts[2]):
        return None
    digits = parts[1]
    may_be_grouped = digits[0] != "0" and (digits[-4:-3] == "," or delimiter != ",")
    if may_be_grouped and re.fullmatch(TWO_WAYS, digits):
        return None
    return digits.replace(",", ".") + ("e-2" if percent or parts[3] else parts[2] or "")
