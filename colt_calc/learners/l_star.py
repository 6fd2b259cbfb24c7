"""Angluin's L*: learning a finite automaton from membership and equivalence queries."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

LETTERS = "01"


class Automaton(NamedTuple):
    """State 0 is the start."""

    moves: Sequence[Sequence[int]]  # by state and letter
    accepting: Sequence[bool]

    def accepts(self, word: str) -> bool:
        state = 0
        for letter in word:
            state = self.moves[state][letter == "1"]
        return self.accepting[state]


def l_star(
    member: Callable[[str], bool], counterexample: Callable[[Automaton], str | None]
) -> Automaton:
    """`counterexample` is the equivalence query, and None is its "yes".

    The observation table has a row for each prefix, and for each prefix with one more letter. It
    has a column for each suffix.
    """
    member, prefixes, suffixes = cache(member), {"": None}, [""]

    @cache
    def row(word: str) -> tuple[bool, ...]:
        return tuple(member(word + suffix) for suffix in suffixes)

    def unmatched(first: dict[tuple[bool, ...], str]) -> str | None:
        """Return an extension whose row is no prefix's. The table is closed if there is none."""
        longer = (prefix + letter for prefix in prefixes for letter in LETTERS)
        return next((word for word in longer if row(word) not in first), None)

    def telling_apart(first: dict[tuple[bool, ...], str]) -> str | None:
        """Return a suffix that parts two equal rows. The table is consistent if there is none."""
        for prefix in prefixes:
            for letter in LETTERS:
                cells = zip(
                    suffixes, row(prefix + letter), row(first[row(prefix)] + letter), strict=True
                )
                for suffix in (suffix for suffix, own, other in cells if own != other):
                    return letter + suffix
        return None

    while True:
        first: dict[tuple[bool, ...], str] = {}
        for prefix in prefixes:
            first.setdefault(row(prefix), prefix)
        if (word := unmatched(first)) is not None:
            prefixes[word] = None
        elif (word := telling_apart(first)) is not None:
            suffixes.append(word)
            row.cache_clear()
        else:
            states = {cells: state for state, cells in enumerate(first)}
            moves = [
                [states[row(prefix + letter)] for letter in LETTERS] for prefix in first.values()
            ]
            hypothesis = Automaton(moves, [cells[0] for cells in first])
            if (word := counterexample(hypothesis)) is None:
                return hypothesis
            prefixes |= dict.fromkeys(word[:end] for end in range(len(word) + 1))
