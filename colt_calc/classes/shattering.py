"""The VC dimension and growth function of a class that is given as a table.

A hypothesis is an integer whose bit i is its label for point i. No quick method is known in
general, so past FEW_POINTS the searches have a budget. It counts steps and not seconds, so that a
table gets the same answer on every machine.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from colt_calc.errors import LimitError

MOST_HYPOTHESES = 100_000
MOST_POINTS = 1_000
MOST_ENTRIES = 2_000_000
FEW_POINTS = 20  # up to this many, every result is exact and complete

_DIMENSION_STEPS = 16_000_000
_GROWTH_STEPS = 16_000_000


class Shattering(NamedTuple):
    size: int  # the number of distinct hypotheses
    shattered: Sequence[int]  # the largest shattered set that was found
    dimension: int  # an upper bound, if the search ran out of steps
    growth: Sequence[int]  # exact, for m = 1, 2, ... as far as the search went

    @property
    def exact(self) -> bool:
        return self.dimension == len(self.shattered)

    def sauer(self, points: int) -> list[int]:
        """Return Sauer's bound for m = 1 to `points`."""
        return [sauer(self.dimension, m) for m in range(1, points + 1)]


def check_size(hypotheses: int, points: int) -> None:
    if hypotheses > MOST_HYPOTHESES or points > MOST_POINTS or hypotheses * points > MOST_ENTRIES:
        raise LimitError(
            f"The table is past the limit of {MOST_HYPOTHESES} hypotheses (rows), "
            f"{MOST_POINTS} points (columns) and {MOST_ENTRIES} entries",
            "Use fewer rows or columns, or a named class: `colt class` lists them",
        )


def analyse(
    hypotheses: Sequence[int], points: int, at_most: int | None = None, *, with_growth: bool = True
) -> Shattering:
    """Measure a class of one or more hypotheses, whose dimension may be known to be `at_most`."""
    check_size(len(hypotheses), points)
    distinct = sorted(set(hypotheses))
    size = len(distinct)
    useful = useful_points(transposed(distinct, points), size)
    columns = list(useful)
    rows = transposed(columns, size)
    if len(columns) <= FEW_POINTS:
        chosen, growth = _every_subset(rows, len(columns))
        dimension = len(chosen)
    else:
        chosen, dimension = _largest_shattered(
            columns, size, points if at_most is None else at_most
        )
        growth = [2**m for m in range(1, len(chosen) + 1)]
        growth += _further_growth(rows, len(columns), len(chosen), dimension) if with_growth else ()
    if not growth or growth[-1] == size:
        growth += [size] * (points - len(growth))
    return Shattering(size, sorted(useful[columns[i]] for i in chosen), dimension, growth)


def sauer(d: int, m: int) -> int:
    return sum(math.comb(m, i) for i in range(min(d, m) + 1))


def transposed(rows: Sequence[int], width: int) -> list[int]:
    text = "".join(format(row, f"0{width}b") for row in reversed(rows))
    return [int(text[width - 1 - i :: width] or "0", 2) for i in range(width)]


def useful_points(columns: Iterable[int], size: int) -> dict[int, int]:
    """Map columns to places, without the constant ones, copies and opposites: they add nothing."""
    everyone = (1 << size) - 1
    places: dict[int, int] = {}
    for place, column in enumerate(columns):
        places.setdefault(min(column, everyone ^ column), place)
    places.pop(0, None)
    return places


def _every_subset(rows: Iterable[int], points: int) -> tuple[list[int], list[int]]:
    """Return a largest shattered set and the whole growth function.

    The labelings of k points are held as the set bits of one integer of 2^k bits. Dropping a point
    folds it in half, at a cost that does not depend on the number of hypotheses.
    """
    # unset[k][p] marks the labelings of k points that give point p a 0.
    unset = [
        [int(("0" * 2**p + "1" * 2**p) * 2 ** (k - p - 1), 2) for p in range(k)]
        for k in range(points + 1)
    ]
    most = [1] * (points + 1)
    shattered = {0: 0}  # a set of points, by its size

    def visit(labelings: int, k: int, droppable: int, kept: int) -> None:
        count = labelings.bit_count()
        if count > most[k]:
            most[k] = count
        if count == 1 << k:
            shattered[k] = kept
        elif count > most[k - droppable]:
            masks, half = unset[k], 1 << k - 1
            for p in range(droppable):
                folded = (labelings | labelings >> (1 << p)) & masks[p]
                # The last point moves into the gap, so the points below p keep their places.
                visit(folded & masks[-1] | folded >> half << (1 << p), k - 1, p, kept ^ 1 << p)

    present = bytearray(b"0" * 2**points)
    for row in rows:
        present[~row] = ord("1")
    visit(int(present, 2), points, points, 2**points - 1)
    dimension = max(shattered)
    most[: dimension + 1] = [2**m for m in range(dimension + 1)]
    chosen = [p for p in range(points) if shattered[dimension] >> p & 1]
    # A set that was passed over has no more labelings than some set that is no larger.
    return chosen, list(accumulate(most[1:], max))


def _largest_shattered(columns: Sequence[int], size: int, at_most: int) -> tuple[list[int], int]:
    """Return the largest shattered set found, and an upper bound on the dimension.

    A set of k points sorts the hypotheses into 2^k cells. To grow by j more points, it needs 2^j
    hypotheses in every cell.
    """
    ceiling = min(size.bit_length() - 1, len(columns), at_most)
    best: list[int] = []
    steps = _DIMENSION_STEPS // (1 + size // 400)  # longer masks are slower

    def extend(chosen: list[int], cells: list[int], candidates: list[int]) -> None:
        nonlocal best, steps
        if len(chosen) > len(best):
            best = chosen
        needed = 1 << len(best) - len(chosen)
        # The smallest cells are the likeliest to rule a point out.
        sized = sorted(zip(map(int.bit_count, cells), cells, strict=True))
        steps -= 10 + 3 * len(cells)
        fitting = []
        for point in candidates:
            column = columns[point]
            for count, cell in sized:
                steps -= 1
                if not needed <= (cell & column).bit_count() <= count - needed:
                    break
            else:
                fitting.append(point)
            if steps < 0:
                return
        for place, point in enumerate(fitting):
            if steps < 0 or min(len(chosen) + len(fitting) - place, ceiling) <= len(best):
                return
            column = columns[point]
            inside = [cell & column for cell in cells]
            outside = map(int.__xor__, cells, inside)
            extend([*chosen, point], [*inside, *outside], fitting[place + 1 :])

    # Even splits first, since they tend to lead to large sets, which then rule out more.
    order = sorted(range(len(columns)), key=lambda p: abs(2 * columns[p].bit_count() - size))
    extend([], [(1 << size) - 1], order)
    return best, ceiling if steps < 0 else len(best)


def _further_growth(rows: Sequence[int], points: int, known: int, dimension: int) -> Iterator[int]:
    """Yield the growth function past `known` shattered points, until the steps run out."""
    steps, previous = _GROWTH_STEPS, 2**known
    singles = [1 << p for p in range(points)]
    for m in range(known + 1, points + 1):
        most, ceiling = previous, min(len(rows), 2 * previous, sauer(dimension, m))
        for subset in map(sum, combinations(singles, m)):
            if most == ceiling:
                break
            steps -= (len(rows) + m + 10) * (1 + points // 100 + len(rows) // 10_000)
            if steps < 0:
                return
            most = max(most, len({row & subset for row in rows}))
        yield most
        previous = most
