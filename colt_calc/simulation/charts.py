"""A simulation's failure rates against the sample size, for the terminal and for a file."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import accumulate, count
from math import ceil

from colt_calc.arithmetic.numerals import number_text
from colt_calc.render.document import Bar, Bars, Curves, Series
from colt_calc.render.plot_file import Band, Plot, Rule
from colt_calc.simulation import unseen_report as unseen
from colt_calc.simulation.claims import LimitClaim, RateClaim
from colt_calc.simulation.curve import Onset
from colt_calc.simulation.result import Simulation
from colt_calc.simulation.tally import DIGITS, Tally
from colt_calc.simulation.verdict import Finding

_MOST_SIZES_SHOWN = 5
_MOST_ROWS = 6
_FEW_ROWS = 2  # for the side of the line that fewer trials are on


def onset_bars(onset: Onset) -> Bars:
    """Show a few of the sizes tried, up to the first at which trials rarely fail."""
    shown = [onset.points[-1]]
    for point in reversed(onset.points):
        if point.trials and 3 * point.m <= 2 * shown[-1].m and len(shown) < _MOST_SIZES_SHOWN:
            shown.append(point)
    return Bars(
        [
            Bar(f"m = {p.m}", p.rate, f"{p.rate:.2g}", "bad" if p.rate > onset.level else "good")
            for p in reversed(shown)
        ]
    )


def learning_curves(result: Simulation) -> Curves:
    """A logarithmic axis has no place for the sizes at which nothing failed."""
    seen = [point for point in result.curve if point.rate]
    series = [
        Series("measured", [point.m for point in seen], [point.rate for point in seen]),
        Series(
            f"bound: {result.bound and result.bound.entry.id}",
            [m for m, _ in result.promised_curve],
            [rate for _, rate in result.promised_curve],
        ),
    ]
    return Curves(
        [line for line in series if line.xs],
        "sample size m",
        "failure rate",
        log_x=True,
        log_y=True,
    )


def simulation_plot(result: Simulation) -> Plot:
    """Plot the learning curve or, with no sample size to vary, the spread of the measure."""
    if result.need and result.table:
        return unseen.plot(result, result.need, result.table, log=True)
    claim, bound = result.goal.claim, result.bound
    where = "" if result.m is None else f" at m = {result.m}"
    against = f" against {bound.entry.id}" if bound else ""
    title = f"{result.learner}{against}: {result.verdict}{where}"
    caption = f"{result.description} Seed {result.seed}."
    if not result.curve or not isinstance(claim, RateClaim):
        return _spread_plot(title, result.findings[0])._replace(caption=caption)
    name = "delta" if claim.rate == result.options.get("delta") else "claimed rate"
    rules = [Rule(f"{name} = {number_text(claim.rate)}", "y", float(claim.rate))]
    if bound and bound.quantity == "m" and result.goal is result.findings[0]:
        rules.append(Rule(f"{bound.entry.id}: m = {bound.value}", "x", bound.value))
    if result.measured and result.measured.m:
        rules.append(Rule(f"measured: m = {result.measured.m}", "x", result.measured.m))
    curves = learning_curves(result)._replace(y_label=f"chance of {claim.event}")
    seen = [point for point in result.curve if point.rate]
    # An interval for one or two failures reaches far down, and would squash the rest.
    floor = min([float(claim.rate), *(point.rate for point in seen)]) / 2
    band = Band(
        "99% band",
        [point.m for point in seen],
        [max(point.low, floor) for point in seen],
        [point.high for point in seen],
    )
    return Plot(title, curves, rules, band if seen else None, caption)


def _spread_plot(title: str, finding: Finding) -> Plot:
    claim, tally = finding.claim, finding.tally
    trials = Counter(tally.passing) + Counter(tally.failing)
    xs = sorted(trials)
    series = Series("measured", xs, list(accumulate(trials[x] / tally.trials for x in xs)))
    line = claim.limit if isinstance(claim, LimitClaim) else claim.threshold
    rules = [] if line is None else [Rule(f"limit: {number_text(line)}", "x", float(line))]
    return Plot(title, Curves([series], claim.measure, "share of runs with at most this"), rules)


def histogram(tally: Tally) -> Bars:
    """No bin holds both passing and failing trials, and a failing one says so in words."""
    sides = [(side, side is tally.failing) for side in (tally.passing, tally.failing) if side]
    fuller = max((sum(side.values()) for side, _ in sides), default=0)
    rows = []
    for side, fails in sorted(sides, key=lambda pair: min(pair[0])):
        room = _MOST_ROWS - _FEW_ROWS * (len(sides) - 1)
        room = room if sum(side.values()) == fuller else _FEW_ROWS
        rows += [
            (label, trials, fails) for label, trials in _binned(side, room, is_count=tally.is_count)
        ]
    longest = max((trials for _, trials, _ in rows), default=1)
    return Bars(
        [
            Bar(label, trials / longest, f"{trials}{' failed' * fails}", "bad" if fails else "good")
            for label, trials, fails in rows
        ]
    )


def _binned(side: Mapping[float, int], room: int, *, is_count: bool) -> Iterator[tuple[str, int]]:
    trials = {Decimal(f"{value:.{DIGITS}g}"): number for value, number in sorted(side.items())}
    values = list(trials)
    # Past three digits, a count has been rounded.
    is_exact = is_count and values[-1] < 10**DIGITS
    if len(values) <= room and (is_exact or not is_count):
        yield from ((_text(value), number) for value, number in trials.items())
        return
    zero = (
        trials.pop(Decimal(0), 0)
        if not values[0] and 5 * trials[values[0]] > sum(trials.values())
        else 0
    )
    if zero and room > 2:  # many exact zeros would hide the rest of their bin
        yield "0", zero
        values, room = values[1:], room - 1
    elif zero:
        trials[Decimal(0)] = zero
    step = _step(values[0], values[-1], room, is_count=is_count)
    bins: Counter[int] = Counter()
    for value in values:
        bins[_bin(value, step, values[0])] += trials[value]
    for place in range(min(bins), max(bins) + 1):
        low, high = (place - 1) * step + is_exact, place * step
        if place == min(bins):  # a rounded value may stand for one just below it
            low = values[0] if is_exact else max(low, _just_below(values[0]))
        high = min(high, values[-1])
        yield _text(low) if low == high else f"{_text(low)} to {_text(high)}", bins[place]


def _bin(value: Decimal, step: Decimal, least: Decimal) -> int:
    return max(ceil(value / step), 1) if least >= 0 else ceil(value / step)


def _just_below(value: Decimal) -> Decimal:
    return value and value - Decimal(1).scaleb(value.adjusted() - DIGITS + 1)


def _step(least: Decimal, greatest: Decimal, room: int, *, is_count: bool) -> Decimal:
    """Return the finest round width that needs no more rows, and splits no rounded value."""
    finest = max(abs(least), abs(greatest)).adjusted() - DIGITS + 1
    powers = count(max(finest, 0) if is_count else finest)
    steps = (Decimal(lead).scaleb(power) for power in powers for lead in (1, 2, 5))
    return next(s for s in steps if _bin(greatest, s, least) - _bin(least, s, least) < room)


def _text(value: Decimal) -> str:
    return number_text(int(value) if value == int(value) else value.normalize())
