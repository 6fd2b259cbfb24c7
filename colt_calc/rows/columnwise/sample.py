"""Rows as arrays: the values of trees over them, and where relations certainly hold."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np

from colt_calc.arithmetic.array_binomial import ArraysWithSums
from colt_calc.arithmetic.arrays import LARGEST_WHOLE, LONG, OPERATORS, Array, Arrays, Bounded
from colt_calc.arithmetic.logarithms import is_steep, spelled_out, spread
from colt_calc.arithmetic.tree import Node, subtrees
from colt_calc.calculator.conditions import is_met
from colt_calc.rows.columnwise.template import Columns, exact_row
from colt_calc.tables.numerals import Numerals

_SMALLEST = 1e-290
_spread = lru_cache(maxsize=512)(spread)


def is_supported(node: Node) -> bool:
    """Tell whether arrays can evaluate a formula, or both sides of a relation."""
    used = {part[0] for part in subtrees(spread(node)) if isinstance(part, tuple)}
    return used <= OPERATORS | {"log_binomial_sum", "<", "<=", ">", ">=", "==", "and", "or"}


@lru_cache(maxsize=512)
def _ordered(relation: tuple[Any, ...]) -> tuple[Node, Node, bool]:
    """Return the side that should be smaller, the other, and whether they became logarithms."""
    small, large = relation[:0:-1] if relation[0].startswith(">") else relation[1:]
    if is_steep(spelled_out(small)) or is_steep(spelled_out(large)):
        return ("ln", small), ("ln", large), True
    return small, large, False


def _read(cells: Numerals) -> Bounded:
    on = Arrays()
    if cells.whole and max(cells.floats) < LARGEST_WHOLE:
        return on.rounded(np.array(cells.floats).astype(LONG), 0, whole=True)
    if min(map(abs, cells.floats)) >= _SMALLEST:
        return on.read(cells.texts, whole=cells.whole)
    # A number that underflows must not pass for an exact zero.
    pairs = zip(cells.texts, cells.floats, strict=True)
    texts = [text if abs(x) >= _SMALLEST or not Decimal(text) else "nan" for text, x in pairs]
    return on.read(texts, whole=cells.whole)


class Sample:
    def __init__(
        self, known: Mapping[Node, Bounded], count: int, kind: Any = LONG, unknown: str = ""
    ) -> None:
        self.known, self.count, self.kind, self.unknown = known, count, kind, unknown
        self.on = ArraysWithSums(known, kind)

    @classmethod
    def of(cls, columns: Columns, count: int) -> "Sample":
        return cls({key: _read(cells) for key, cells in columns.items()}, count)

    def at(self, rows: Array) -> "Sample":
        known = {key: column.at(rows) for key, column in self.known.items()}
        return Sample(known, len(rows), self.kind, self.unknown)

    def roughly(self) -> "Sample":
        """Return the same rows in ordinary floats, which are quicker, for guessing."""
        known = {
            key: Bounded(x.value.astype(float), x.error.astype(float), x.whole)
            for key, x in self.known.items()
        }
        return Sample(known, self.count, np.float64)

    def trying(self, name: str, value: Bounded, logarithm: Bounded | None = None) -> "Sample":
        """Give the unknown a value. Its logarithm stands in where it is too small for a float."""
        if logarithm is None:
            return Sample({**self.known, name: value}, self.count, self.kind)
        known = {**self.known, name: value, ("ln", name): logarithm}
        return Sample(known, self.count, self.kind, name)

    def value(self, node: Node) -> Bounded:
        x = self.on.evaluate(_spread(node, self.unknown))
        return x if len(x.value) == self.count else x.at(np.zeros(self.count, dtype=np.intp))

    def slack(self, relation: Node) -> Array:
        """Return a rough measure of how easily a relation holds, which is negative if it fails."""
        assert isinstance(relation, tuple)
        if relation[0] in ("and", "or"):
            parts = np.array([self.slack(side) for side in relation[1:]])
            return np.asarray(parts.min(axis=0) if relation[0] == "and" else parts.max(axis=0))
        *sides, are_logarithms = _ordered(relation)
        small, large = (self.value(side).value for side in sides)
        gap = large - small
        if are_logarithms:
            return np.asarray(gap)
        return np.where((small > 0) & (large > 0), np.log1p(gap / small), gap)

    def verdicts(self, relation: Node) -> tuple[Array, Array]:
        """Return where a relation certainly holds, and where it certainly fails."""
        assert isinstance(relation, tuple)
        comparison = relation[0]
        if comparison in ("and", "or"):
            holds, fails = np.array([self.verdicts(side) for side in relation[1:]]).swapaxes(0, 1)
            # A side without a value spoils the whole, unless an earlier one has decided it.
            reached = np.logical_and.accumulate(holds | fails)
            if comparison == "and":
                return holds.all(axis=0), (fails & reached).any(axis=0)
            return (holds & reached).any(axis=0), fails.all(axis=0)
        small, large, _ = _ordered(relation)
        gap = self.on.sub(self.value(large), self.value(small))
        if comparison == "==":
            return gap.is_zero, gap.is_positive | gap.is_negative
        if comparison.endswith("="):
            return gap.is_positive | gap.is_zero, gap.is_negative
        return gap.is_positive, gap.is_negative | gap.is_zero

    def meets(self, relations: Iterable[Node], columns: Columns | None = None) -> Array:
        """Tell where all the relations certainly hold. Ties are settled from the columns' text."""
        met = np.ones(self.count, dtype=bool)
        for relation in relations:
            holds, fails = self.verdicts(relation)
            if columns is not None:
                for row in np.flatnonzero(met & ~holds & ~fails).tolist():
                    holds[row] = is_met(relation, exact_row(columns, row))
            met &= holds
        return met

    def has_values(self, nodes: Iterable[Node]) -> Array:
        found = np.ones(self.count, dtype=bool)
        for node in nodes:
            found &= self.value(node).is_finite
        return found
