"""FIND-S: the most specific conjunction that covers every positive example.

`find_s_packed` is the algorithm, over Boolean attributes that are the bits of 64-bit words. A
simulation gives each bit to a sample of its own. An attribute with many values takes a whole word.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Words: TypeAlias = NDArray[np.uint64]
Value = TypeVar("Value", bound=Hashable)
# An attribute's position, and the value that it must have.
Literal: TypeAlias = tuple[int, bool]

_EVERY_BIT = ~np.uint64(0)


def find_s_packed(n: int, words: int, blocks: Iterable[tuple[Words, Words]]) -> tuple[Words, Words]:
    """Return which hypotheses keep each attribute, and which keep its negation.

    The examples come in blocks: instances indexed by [example, attribute, word], with labels
    indexed by [example, word]. Both results are indexed by [attribute, word].
    """
    seen_true = np.zeros((n, words), np.uint64)
    seen_false = np.zeros((n, words), np.uint64)
    for instances, labels in blocks:
        positive = labels[:, np.newaxis, :]
        in_positives = instances & positive
        seen_true |= np.bitwise_or.reduce(in_positives, axis=0)
        in_positives ^= positive
        seen_false |= np.bitwise_or.reduce(in_positives, axis=0)
    # A literal survives unless a positive example has contradicted it.
    return ~seen_false, ~seen_true


def fixed_attributes(positives: Words) -> NDArray[np.bool_]:
    """Return the attributes whose value FIND-S keeps, given words by [example, attribute]."""
    count, n = positives.shape
    block = positives[:, :, np.newaxis], np.full((count, 1), _EVERY_BIT)
    plain, negated = find_s_packed(n, 1, [block])
    return np.asarray((plain | negated)[:, 0] == _EVERY_BIT)


class FindS(Generic[Value]):
    """One example at a time. Attributes may have any number of values."""

    def __init__(self) -> None:
        # None is the conjunction of every literal, which covers nothing.
        self.literals: frozenset[tuple[int, Value]] | None = None
        self._words: dict[Value, int] = {}
        self._missed: list[Words] = []  # no other positive changes anything

    def predict(self, instance: Sequence[Value]) -> bool:
        return self.literals is not None and self.literals.issubset(enumerate(instance))

    def learn(self, instance: Sequence[Value], label: bool) -> bool:
        """Predict, then see the label. Return whether the prediction was a mistake."""
        mistake = self.predict(instance) != label
        if mistake and label:
            words = [self._words.setdefault(value, len(self._words)) for value in instance]
            self._missed.append(np.array(words, np.uint64))
            fixed = np.flatnonzero(fixed_attributes(np.stack(self._missed)))
            self.literals = frozenset((at, instance[at]) for at in fixed.tolist())
        return mistake
