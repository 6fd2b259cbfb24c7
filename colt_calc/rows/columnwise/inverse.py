"""Solve a statement for its unknown in many rows: guess in floats, then test on each side.

A row is settled when the statement certainly holds at one value and certainly fails at its
neighbour, and both meet every condition. That is the place which `inversion.invert` finds.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from colt_calc.arithmetic.arrays import LARGEST_WHOLE, LONG, Array, Bounded, exact
from colt_calc.arithmetic.certify import is_costly
from colt_calc.arithmetic.logarithms import spelled_out
from colt_calc.arithmetic.tree import ONE, ZERO, Node, find, names
from colt_calc.calculator.inversion import LOOK_AHEAD, usual_value
from colt_calc.calculator.solve import MOST_RAW_DIGITS, SEARCH_RAW_DIGITS, SEARCH_RAW_PLACES
from colt_calc.calculator.values import fits
from colt_calc.rows.columnwise.digits import MOST_DIGITS, Decimals, whole_texts
from colt_calc.rows.columnwise.long_answers import LongAnswers
from colt_calc.rows.columnwise.sample import Sample
from colt_calc.rows.columnwise.template import Columns, Template

_CORRECTIONS = 3  # steps from a guess that is a little off
_LEAST_LOGARITHM, _GREATEST_LOGARITHM = -1e9, 600.0
_LEAST_LOGARITHM_NEAR_ZERO = -600.0  # where zero is allowed, the grid ends soon after
# height(points, rows) for some of the rows. An infinite height tells only the side.
Height: TypeAlias = Callable[[Array, Array], Array]

_MOST_STEPS = 100


class Inverse:
    def __init__(self, template: Template) -> None:
        self.template, self.problem = template, template.problem
        problem = self.problem
        self.target, self.easier = problem.target, problem.easier
        self.is_count = problem.parameter.type == "integer"
        self.statement = template.tree(problem.relation)
        # A search runs over positive numbers, even those that are too small for a float.
        positive = [] if self.is_count else [(sign, self.target, ZERO) for sign in (">", ">=")]
        self.constraints = [
            r for r in (*template.in_range, *template.on_answer) if r not in positive
        ]
        sums = find(spelled_out(self.statement), "binomial_sum")
        self.counts = [x for part in sums for x in part[1:3] if self.target in names(x)]
        usual = Sample({}, 1).value(usual_value(problem)).value[0]
        self.start = math.log1p(usual) if self.is_count else math.log(usual or 0.5)
        self.long = LongAnswers(template, self.statement, self.constraints)

    def solutions(self, columns: Columns, count: int) -> list[str]:
        sample = Sample.of(columns, count)
        rows = np.flatnonzero(sample.meets(self.template.on_inputs, columns))
        texts = [""] * count
        if rows.size:
            found = (self._counts if self.is_count else self._reals)(sample.at(rows))
            for row, text in zip(rows.tolist(), found, strict=True):
                texts[row] = text or self.long.solution(columns, row)
        return texts

    def _guess(self, sample: Sample, least: float, most: float) -> Array:
        """Return the logarithm of the unknown where the statement turns; of 1 more, for a count."""
        height = partial(self._height, sample.roughly(), self.is_count)
        ends = bracket(height, np.full(sample.count, self.start), least, most)
        if self.is_count:
            return crossing(height, *ends, lambda t: np.exp(-t) / 4)
        return crossing(height, *ends, lambda t: np.asarray(0.1 ** (self.template.digits + 1)))

    def _height(self, sample: Sample, is_count: bool, points: Array, rows: Array) -> Array:
        """Rise through zero where the statement turns. Past a constraint, point back."""

        def at(points: Array, rows: Array) -> Sample:
            if not is_count:
                return sample.at(rows).trying(self.target, exact(np.exp(points)), exact(points))
            value = np.rint(np.expm1(points)) if self.counts else np.expm1(points)
            return sample.at(rows).trying(self.target, exact(value, whole=bool(self.counts)))

        here = at(points, rows)
        heights = self.easier * here.slack(self.statement)
        heights = np.where(np.isnan(heights), np.copysign(np.inf, points - self.start), heights)
        for constraint in self.constraints:
            slack = here.slack(constraint)
            if (out := np.flatnonzero(slack < 0)).size:
                is_too_low = at(points[out] + 1, rows[out]).slack(constraint) > slack[out]
                heights[out] = np.where(is_too_low, -np.inf, np.inf)
        return heights

    def _verdicts(self, tried: Sample) -> tuple[Array, Array]:
        """Return where the statement certainly holds, and certainly fails, inside its range."""
        inside = tried.meets(self.constraints) & tried.has_values(self.template.reports.values())
        holds, fails = tried.verdicts(self.statement)
        return holds & inside, fails & inside

    def _test(self, below: Sample, above: Sample) -> tuple[Array, Array]:
        """Return where the statement turns between two neighbours, or else which way to step."""
        is_past_below, is_short_below = self._verdicts(below)[:: self.easier]
        is_past_above, is_short_above = self._verdicts(above)[:: self.easier]
        settled = is_short_below & is_past_above
        return settled, np.where(settled, 0, is_short_above.astype(int) - is_past_below)

    def _counts(self, sample: Sample) -> list[str]:
        guess = self._guess(sample, 0.0, math.log(LARGEST_WHOLE / 2))
        above = np.maximum(np.ceil(np.expm1(guess.astype(LONG))), 1)
        settled = np.zeros(sample.count, dtype=bool)
        rows = np.flatnonzero(np.isfinite(above))

        def at(values: Array, rows: Array) -> Sample:
            return sample.at(rows).trying(self.target, exact(values, whole=True))

        for _ in range(_CORRECTIONS):
            if rows.size:
                settled[rows], steps = self._test(at(above[rows] - 1, rows), at(above[rows], rows))
                above[rows] += steps
                rows = rows[steps != 0]
        trend = self.problem.entry.monotone.get(self.target)
        may_lapse = self.easier > 0 and not (trend and trend.manner == "always")
        if may_lapse and not is_costly(self.statement):
            for shift in LOOK_AHEAD:
                later = sample.trying(self.target, exact(above * 2.0**shift))
                settled &= later.verdicts(self.statement)[0]
        return whole_texts(exact(above - (self.easier < 0)), settled)

    def _reals(self, sample: Sample) -> list[str]:
        if self.template.digits > MOST_DIGITS:
            return [""] * sample.count
        reaches_zero = fits(self.problem.parameter, ZERO)
        least = _LEAST_LOGARITHM_NEAR_ZERO if reaches_zero else _LEAST_LOGARITHM
        guess = self._guess(sample, least, _GREATEST_LOGARITHM)
        digits = np.full(sample.count, self.template.digits)
        above, settled = self._decimals(sample, guess, digits)
        texts = (above if self.problem.rounds_up else above.moved(-1)).texts(settled)
        rest = np.flatnonzero(~settled)
        for row in rest[self._is_one(sample.at(rest))].tolist() if rest.size else ():
            texts[row] = "1"
        return texts

    def _decimals(self, sample: Sample, guess: Array, digits: Array) -> tuple[Decimals, Array]:
        """Return the decimals just above where the statement turns, and which are certain."""
        above = Decimals.near(guess, digits)
        settled = np.zeros(sample.count, dtype=bool)
        rows = np.flatnonzero(np.isfinite(guess))
        for _ in range(_CORRECTIONS):
            if rows.size:
                some, upper, steps = sample.at(rows), above.at(rows), np.zeros_like(digits)
                sides = (some.trying(self.target, *x.bounded()) for x in (upper.moved(-1), upper))
                settled[rows], steps[rows] = self._test(*sides)
                above, rows = above.moved(steps), np.flatnonzero(steps)
        return above, settled

    def _is_one(self, sample: Sample) -> Array:
        """Tell where a probability fails just below 1, and has no meaning above it."""
        entry, target = self.problem.entry, self.target
        uses = [x for x in find(self.statement, "kl", "binomial_cdf") if x[-1] == target]
        is_bound = (
            self.template.may_pass_one and target == entry.gives and not self.problem.is_necessary
        )
        if not (uses and is_bound) or self.template.reports:
            return np.zeros(sample.count, dtype=bool)
        nines = sample.on.read(["0." + "9" * self.template.digits] * sample.count)
        one = exact(np.ones(sample.count, dtype=LONG), whole=True)
        # kl(1, p) goes on past 1.
        poles: list[Node] = [("<", use[1], ONE) for use in uses if use[0] == "kl"]
        fails = self._verdicts(sample.trying(target, nines))[1]
        return np.asarray(fails & sample.trying(target, one).meets([*self.constraints, *poles]))

    def raws(self, columns: Columns, solutions: Sequence[str]) -> list[str]:
        sample = Sample.of(columns, len(solutions))
        digits = np.full(sample.count, SEARCH_RAW_DIGITS)
        if self.is_count:
            value = np.array(list(map(float, solutions)), dtype=LONG)
            if self.counts:
                return self._between_counts(sample, exact(value - self.easier / 2))
            lengths = np.fromiter(map(len, solutions), dtype=np.int64)
            digits = np.clip(lengths + SEARCH_RAW_PLACES, SEARCH_RAW_DIGITS, MOST_RAW_DIGITS)
            ends = np.log(np.maximum([value, value - self.easier], 1e-9))
        else:
            # With only a logarithm in range, the mantissa and the power of ten are read apart.
            mantissas, _, powers = zip(*(text.partition("e") for text in solutions), strict=True)
            tens = np.array([int(power or 0) for power in powers]) * np.log(LONG(10))
            middle = np.log(np.array(mantissas, dtype=LONG)) + tens
            step = 1.01 * 0.1 ** (self.template.digits - 1)
            ends = np.array([middle, middle + (-step if self.problem.rounds_up else step)])
        height = partial(self._height, sample, False)
        heights = np.array([height(end, np.arange(sample.count)) for end in ends])
        ends[:, ((heights[0] < 0) == (heights[1] < 0)) | (digits > MOST_DIGITS)] = np.nan
        guess = crossing(height, ends, heights, lambda t: np.asarray(1e-14))
        above, settled = self._decimals(sample, guess, np.minimum(digits, MOST_DIGITS))
        texts = (above if self.easier > 0 else above.moved(-1)).texts(settled)
        return [
            text or self.long.raw(columns, row, int(digits[row])) for row, text in enumerate(texts)
        ]

    def _between_counts(self, sample: Sample, middle: Bounded) -> list[str]:
        """A sum has no value between whole counts, so nothing was rounded."""
        tried = sample.trying(self.target, middle)
        is_between = np.zeros(sample.count, dtype=bool)
        for count in map(tried.value, self.counts):
            is_between |= abs(count.value - np.rint(count.value)) > count.error
        return ["null" if between else "" for between in is_between.tolist()]


def bracket(height: Height, start: Array, least: float, most: float) -> tuple[Array, Array]:
    """Stride out from the start. Return two points on either side, and their heights, or NaN."""
    rows = np.arange(len(start))
    points = np.array([start, start])
    heights = np.array([height(start, rows)] * 2)
    direction, stride = np.where(heights[0] < 0, 1, -1), 0.5
    rows = rows[~np.isnan(heights[0])]
    while rows.size:
        points[0, rows], heights[0, rows] = points[1, rows], heights[1, rows]
        points[1, rows] = np.clip(start[rows] + direction[rows] * stride, least, most)
        heights[1, rows] = height(points[1, rows], rows)
        is_same_side = (heights[0, rows] < 0) == (heights[1, rows] < 0)
        rows = rows[is_same_side & (points[0, rows] != points[1, rows])]
        stride *= 2 if stride < 16 else 8
    points[:, (heights[0] < 0) == (heights[1] < 0)] = np.nan
    return points, heights


def crossing(
    height: Height, points: Array, heights: Array, tolerance: Callable[[Array], Array]
) -> Array:
    """Narrow each bracket by Chandrupatla's method: inverse quadratic steps where they are safe."""
    found: Array = np.full_like(points[0], np.nan)
    rows = np.flatnonzero(~np.isnan(points[0]))
    (a, b), (at_a, at_b) = points[:, rows], heights[:, rows]
    share = np.full_like(a, 0.5)
    for _ in range(_MOST_STEPS):
        if not rows.size:
            break
        new = a + share * (b - a)
        at_new = height(new, rows)
        is_same = (at_new < 0) == (at_a < 0)
        c, at_c = np.where(is_same, a, b), np.where(is_same, at_a, at_b)
        b, at_b = np.where(is_same, b, a), np.where(is_same, at_b, at_a)
        a, at_a = new, at_new
        secant = at_a / (at_a - at_b)
        found[rows] = a + np.where(np.isfinite(at_a - at_b), secant, 0.5) * (b - a)
        margin = (tolerance(a) + 2 * np.finfo(a.dtype).eps * abs(a)) / abs(b - a)
        xi, phi = (a - b) / (c - b), (at_a - at_b) / (at_c - at_b)
        step = secant * at_c / (at_c - at_b)
        step += (c - a) / (b - a) * at_a / (at_c - at_a) * at_b / (at_c - at_b)
        share = np.where((phi**2 < xi) & ((1 - phi) ** 2 < 1 - xi), step, 0.5)
        share = np.clip(share, margin, 1 - margin)
        kept = margin < 0.5
        rows, a, b, at_a, at_b, share = (x[kept] for x in (rows, a, b, at_a, at_b, share))
    return found
