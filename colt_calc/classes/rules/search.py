"""Seeded hill climbing for points that a rule shatters.

An archive keeps parameters for each labeling seen so far. Each round varies them, and then moves
one point to wherever it gets the most labelings. Numbers are dyadic, so floats are mostly exact.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from colt_calc.arithmetic.tree import find, names, subtrees
from colt_calc.classes.rules.evaluation import Values, Witness, gives, roughly
from colt_calc.classes.rules.grammar import COMPARISONS
from colt_calc.classes.rules.reading import Rule

Array = Any

_VARIANTS = 600
_PLACES = 16
_PATIENCE = 40
_LARGEST = 4096
_SLOW = ("sin", "cos", "tan", "pow", "exp", "ln", "lg", "log10")


class Search:
    """`work` counts the operations spent, so that the result never depends on the clock."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.random = np.random.default_rng(0)
        self.work = 0
        nodes = list(subtrees(("and", rule.tree, rule.allowed, rule.domain)))
        slow = sum(isinstance(n, tuple) and n[0] in _SLOW and n[-1] != 2 for n in nodes)
        self.size = 50 + len(nodes) + 25 * slow + 3 * len(rule.parameters)
        self.constants = [float(node) for node in nodes if isinstance(node, Fraction) and node]
        self.scale = 1.0
        # Which parameters each comparison uses, since those are best inherited together.
        used = map(names, find(rule.tree, *COMPARISONS))
        self.blocks = np.array([[name in own for name in rule.parameters] for own in used], bool)

    def shatter(self, count: int, known: Witness, budget: int) -> Witness | None:
        """Look for so many shattered points, now and then starting from the fewer known."""
        limit = self.work + budget
        attempt = 0
        while self.work < limit:
            points, pool = self._start(count, known, attempt)
            for archive, seen in self._climb(points, pool, limit):
                if seen.all() and (witness := self._checked(points, archive, seen)):
                    return witness
            attempt += 1
        return None

    def labelings(self, count: int, enough: int, budget: int) -> int:
        """Look for so many points with `enough` labelings. Return the most that were checked."""
        limit, attempt, most = self.work + budget, 0, 0
        best: list[tuple[Values, int]] = []
        while self.work < limit and most < enough:
            points, pool = self._start(count, Witness((), ()), attempt)
            for archive, seen in self._climb(points, pool, limit):
                if (found := int(seen.sum())) > most:
                    most, places = found, tuple(map(_exactly, points))
                    best = [(_exactly(archive[i]), i) for i in np.flatnonzero(seen).tolist()]
                if most >= enough:
                    break
            attempt += 1
        return sum(gives(self.rule, places, row, labeling) for row, labeling in best)

    def _start(self, count: int, known: Witness, attempt: int) -> tuple[Array, Array]:
        width = len(self.rule.inputs)
        self.scale = 1.0
        if attempt % 4 >= 2 and attempt > 2:
            size = abs(self.random.choice([*self.constants, 1 / 4, 1 / 16, 1]))
            self.scale = 2.0 ** np.round(np.log2(size) / self.random.choice([1, 2]))
        points = np.round(self.random.normal(size=(count, width)) * 3) * self.scale
        pool = self._fresh((_VARIANTS, len(self.rule.parameters)))
        if attempt % 4 == 0 and known.points:
            points[: len(known.points)] = np.array(known.points, float)
            pool = np.vstack([np.array(known.parameters, float), pool])
        elif attempt % 2 and width > 1:
            # Convex sets shatter only points in convex position.
            angles = 2 * np.pi * (np.arange(count) + self.random.random()) / count
            points[:, :2] = np.round(8 * np.c_[np.cos(angles), np.sin(angles)]) * self.scale / 2
        return points, pool

    def _fresh(self, shape: tuple[int, int]) -> Array:
        rows = (shape[0], 1)
        spread = 2.0 ** self.random.choice([-2, 0, 1, 1, 2, 2, 3, 4, 6], rows)
        grid = np.minimum(spread, 2) / 2.0 ** self.random.choice([1, 1, 2, 5], rows)
        scale = np.where(self.random.random(shape) < 0.7, self.scale, 1)
        return np.round(self.random.normal(size=shape) * spread / grid) * grid * scale

    def _varied(self, rows: Array, landmarks: Array) -> Array:
        draw, shape = self.random, rows.shape
        column = (len(rows), 1)
        step = 2.0 ** draw.integers(-6, 3, column) * draw.choice([1, self.scale], column)
        sizes = 2.0 ** np.maximum(np.frexp(rows)[1] - 2, 0)
        step = step * np.where(draw.random(column) < 0.5, sizes, 1)
        moved = draw.random(shape) < draw.choice([0.25, 0.5, 1], column)
        rows = np.where(moved, np.round(rows / step + 2 * draw.normal(size=shape)) * step, rows)
        # Only a copy meets an equation such as x == a.
        copied = draw.random(shape) < 0.05
        rows[copied] = draw.choice(landmarks, copied.sum())
        rows[np.abs(rows) > _LARGEST * max(self.scale, 1) ** 2] = 0
        return rows

    def _crossed(self, rows: Array, donors: Array) -> Array:
        """Give each row another's parameters for one comparison."""
        if self.blocks.all():
            return rows[:0]
        taken = self.random.choice(self.blocks, len(rows))
        return np.where(taken, self.random.choice(donors, len(rows)), rows)

    def _labels(self, points: Array, pool: Array) -> tuple[Array, Array]:
        """Return the labels, and which are usable, with a row for each point."""
        rule, shape = self.rule, (len(points), len(pool))
        self.work += self.size * (shape[0] * shape[1] + 4000)
        values = dict(zip(rule.parameters, np.ascontiguousarray(pool.T), strict=True))
        values |= dict(zip(rule.inputs, points.T[:, :, None], strict=True))
        labels, usable = roughly(rule.tree, values)
        if rule.where:
            met, defined = roughly(("and", rule.allowed, rule.domain), values)
            usable = usable & met & defined
        return np.broadcast_to(labels, shape), np.broadcast_to(usable, shape)

    def _climb(self, points: Array, pool: Array, limit: int) -> Iterator[tuple[Array, Array]]:
        """Move the points. Each round, yield parameters by labeling, and which were seen."""
        draw, count = self.random, len(points)
        total, bits = 1 << count, 1 << np.arange(count)
        archive = np.zeros((total, pool.shape[1]))
        best = stalled = 0
        while stalled < _PATIENCE + total // 2 and self.work < limit:
            labels, usable = self._labels(points, pool)
            codes, good = bits @ labels, usable.all(axis=0)
            seen = np.zeros(total, bool)
            seen[codes[good]] = True
            # Later rows win, so the archive drifts.
            archive[codes[good]] = pool[good]
            yield archive, seen
            stalled = 0 if seen.sum() > best else stalled + 1
            best = max(best, seen.sum())
            parents = [self._fresh((_VARIANTS // 6, pool.shape[1]))]
            if seen.any():
                near = (np.flatnonzero(~seen)[:, None] ^ bits).ravel()
                for group in (np.flatnonzero(seen), near[seen[near]]):
                    parents += [archive[draw.choice(group, _VARIANTS // 2)]] if len(group) else []
            landmarks = np.r_[points.ravel(), self.constants, 0, 1, -1]
            varied = self._varied(np.vstack(parents), landmarks)
            pool = np.vstack([self._crossed(parents[-1], varied), archive[seen], varied])
            if stalled % 2 or not seen.any():
                self._move(points, pool, landmarks, fine=stalled > 6)

    def _move(self, points: Array, pool: Array, landmarks: Array, *, fine: bool) -> None:
        count, width = points.shape
        place = self.random.integers(count)
        near = self._varied(np.tile(points[place], (_PLACES, 1)), landmarks)
        places = np.vstack([near, self._fresh((_PLACES // 2, width)) if fine else near[:0]])
        places = places if fine else np.round(places / self.scale) * self.scale
        places = np.vstack([points[place], places])
        others = np.delete(points, place, axis=0)
        labels, usable = self._labels(np.vstack([others, places]), pool)
        rest = count - 1
        codes = (2 << np.arange(rest)) @ labels[:rest] + labels[rest:] + 1
        good = usable[rest:] & usable[:rest].all(axis=0)
        columns = (1 << count) + 1
        cells = codes * good + columns * np.arange(len(places))[:, None]
        tally = np.bincount(cells.ravel(), minlength=columns * len(places)).reshape(-1, columns)
        # Among equals, prefer the place whose rare labelings are least rare.
        score = (tally[:, 1:] / (tally[:, 1:] + 0.3)).sum(axis=1) + (tally[:, 1:] > 0).sum(axis=1)
        score = score + usable[rest:].any(axis=1) - 1e-3 * np.abs(places).max(axis=1) / self.scale
        points[place] = places[np.argmax(score)]

    def _checked(self, points: Array, archive: Array, seen: Array) -> Witness | None:
        """Round the numbers as far as the labels allow, and check them. Forget a row that fails."""
        wanted = (np.arange(len(archive)) >> np.arange(len(points))[:, None] & 1).astype(bool)

        def right(points: Array, rows: Array) -> Array:
            labels, usable = self._labels(points, rows)
            return ((labels == wanted) & usable).all(axis=0)

        plain = archive.copy()
        for grid in 2.0 ** np.arange(-6, 1):
            rounded = np.round(archive / grid) * grid
            kept = right(points, rounded)
            plain[kept] = rounded[kept]
        small = np.round(self.random.normal(size=(2000, archive.shape[1])) * 3)
        small = small[np.argsort(-(np.abs(small) + (small < 0)).sum(axis=1), kind="stable")]
        labels, usable = self._labels(points, small)
        codes, good = (1 << np.arange(len(points))) @ labels, usable.all(axis=0)
        plain[codes[good]] = small[good]
        # Best of all is a row with no point on its boundary.
        nudge = self.random.uniform(0.01, 0.02, points.shape)
        for nudged in (points + nudge, points - nudge):
            good = good & (self._labels(nudged, small)[0] == labels).all(axis=0)
        plain[codes[good]] = small[good]
        exact = tuple(map(_exactly, points))
        rows = []
        for labeling, choices in enumerate(zip(plain, archive, strict=True)):
            self.work += self.size * len(points) * 200
            passed = (r for r in map(_exactly, choices) if gives(self.rule, exact, r, labeling))
            if (row := next(passed, None)) is None:
                seen[labeling] = False
                return None
            rows.append(row)
        return Witness(exact, tuple(rows))


def _exactly(row: Array) -> Values:
    return tuple(Fraction(float(value)) for value in row)
