"""A simulation's failure rates against the sample size, for the terminal and for a file."""

from collections import Counter
from itertools import accumulate

from colt_calc.arithmetic.numerals import number_text
from colt_calc.render.document import Bar, Bars, Curves, Series
from colt_calc.render.plot_file import Band, Plot, Rule
from colt_calc.reports import unseen
from colt_calc.simulation.claims import LimitClaim, RateClaim
from colt_calc.simulation.curve import Onset
from colt_calc.simulation.result import Simulation
from colt_calc.simulation.verdict import Finding

_MOST_SIZES_SHOWN = 5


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
