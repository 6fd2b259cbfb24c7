"""CANDIDATE-ELIMINATION (Mitchell, chapter 2): the version space of conjunctions, by its edges.

As in the book, a hypothesis that names a value differs from one that leaves the attribute free,
even if the attribute is known to have no other value. All that cover nothing count as one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from colt_calc.learners.find_s import FindS

# The attributes that are fixed, by position, with their values. None covers nothing.
Conjunction: TypeAlias = frozenset[tuple[int, str]] | None


class TooLargeError(Exception):
    """G or the work has passed its limit."""


class CandidateElimination:
    def __init__(self, domains: Sequence[Sequence[str]], most_general: int, work: int) -> None:
        self.domains, self._most_general, self._work = domains, most_general, work
        self.general: list[Conjunction] = [frozenset()]
        self._find_s = FindS[str]()
        self._negatives: list[Sequence[str]] = []  # only those that ruled something out
        self._size: int | None = None

    @property
    def specific(self) -> list[Conjunction]:
        return [self._find_s.literals] if self.general else []

    def predict(self, instance: Sequence[str]) -> bool:
        """Positive only if the whole version space says so."""
        return bool(self.general) and self._find_s.predict(instance)

    def is_unanimous(self, instance: Sequence[str]) -> bool:
        return bool(self.general) and (self.predict(instance) or not self._covering(instance))

    def learn(self, instance: Sequence[str], label: bool) -> bool:
        """Predict, then see the label. Return whether the prediction was a mistake."""
        mistake, covering = self.predict(instance) != label, self._covering(instance)
        if label and mistake:
            self._find_s.learn(instance, label)
            self.general, self._size = list(covering), None
        elif not label and covering:
            self._negatives.append(instance)
            self.general, self._size = self._specialised(covering, instance), None
        return mistake

    def _covering(self, instance: Sequence[str]) -> list[frozenset[tuple[int, str]]]:
        true = frozenset(enumerate(instance))
        return [g for g in self.general if g is not None and g <= true]

    def _allowed(self) -> list[tuple[int, str]]:
        """Return the literals that a hypothesis may have and still cover every positive."""
        if self._find_s.literals is not None:
            return sorted(self._find_s.literals)
        return [(at, value) for at, domain in enumerate(self.domains) for value in domain]

    def _specialised(
        self, covering: Sequence[frozenset[tuple[int, str]]], negative: Sequence[str]
    ) -> list[Conjunction]:
        gone = set(covering)
        kept = [g for g in self.general if g is not None and g not in gone]
        general: list[Conjunction] = list(kept)
        for literal in ((at, value) for at, value in self._allowed() if negative[at] != value):
            # A member of G can lie above a new one only by having the literal that was added.
            rivals = [g for g in kept if literal in g]
            self._spend(len(kept) + len(covering) * (len(rivals) + 1))
            for g in covering:
                narrower = g | {literal}
                is_free = all(at != literal[0] for at, _ in g)
                if is_free and not any(rival <= narrower for rival in rivals):
                    general.append(narrower)
            if len(general) > self._most_general:
                raise TooLargeError
        if not general and self._find_s.literals is None:
            return [None]
        return sorted(general, key=lambda g: sorted(g or ()))

    def size(self) -> int:
        """Count the version space."""
        if self._size is None:
            self._size = self._count(self._allowed()) + (self._find_s.literals is None)
        return self._size

    def votes_for(self, instance: Sequence[str]) -> int:
        """Count the hypotheses of the version space that call an instance positive."""
        return self._count([(at, value) for at, value in self._allowed() if instance[at] == value])

    def _count(self, literals: Sequence[tuple[int, str]]) -> int:
        """Count the conjunctions of these literals that cover no negative, without listing them."""
        if not self.general:
            return 0
        everything = (1 << len(self._negatives)) - 1
        choices = [[everything] for _ in self.domains]
        for at, value in literals:
            choices[at].append(sum(1 << i for i, x in enumerate(self._negatives) if x[at] == value))
        self._spend(len(literals) * len(self._negatives))
        # How many ways of filling the attributes so far leave each set of negatives covered.
        ways = Counter({everything: 1})
        for masks in choices:
            self._spend(len(ways) * len(masks) * 3)
            earlier, ways = ways, Counter()
            for covered, count in earlier.items():
                for mask in masks:
                    ways[covered & mask] += count
        return ways[0]

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise TooLargeError


class ListedVersionSpace:
    """The same for any finite class. A hypothesis is an integer whose bit i labels point i."""

    def __init__(self, hypotheses: Iterable[int], most_at_an_edge: int) -> None:
        self.members = sorted(hypotheses, key=int.bit_count)
        self._most = most_at_an_edge

    @property
    def specific(self) -> list[int]:
        return self._edge(self.members, lambda h, kept: h & kept == kept)

    @property
    def general(self) -> list[int]:
        return self._edge(reversed(self.members), lambda h, kept: h & kept == h)

    def _edge(self, by_size: Iterable[int], is_inside: Callable[[int, int], bool]) -> list[int]:
        edge: list[int] = []
        for h in by_size:
            if not any(is_inside(h, kept) for kept in edge):
                edge.append(h)
                if len(edge) > self._most:
                    raise TooLargeError
        return edge

    def size(self) -> int:
        return len(self.members)

    def votes_for(self, point: int) -> int:
        return sum(h >> point & 1 for h in self.members)

    def is_unanimous(self, point: int) -> bool:
        return bool(self.members) and self.votes_for(point) in (0, self.size())

    def predict(self, point: int) -> bool:
        return 0 < self.size() == self.votes_for(point)

    def learn(self, point: int, label: bool) -> bool:
        mistake = self.predict(point) != label
        self.members = [h for h in self.members if h >> point & 1 == label]
        return mistake
