"""A learning curve as rows, as a report and as a plot."""

from collections.abc import Iterator, Sequence

from colt_calc.arithmetic.numerals import number_text
from colt_calc.render.document import Block, Curves, Grid, Heading, Line, Paragraph, Report, Series
from colt_calc.render.plot_file import Plot, Rule
from colt_calc.simulation import unseen_report as unseen
from colt_calc.simulation.along import Curve, Step
from colt_calc.simulation.claims import LimitClaim, RateClaim
from colt_calc.simulation.experiment import UNSEEN, Table
from colt_calc.simulation.report import figure, interval_text, title
from colt_calc.simulation.report_data import flat, rates
from colt_calc.simulation.unseen import Need, Trial, need
from colt_calc.simulation.verdict import rate_interval


def curve_rows(curve: Curve) -> list[dict[str, object]]:
    return [_row(step) for step in curve.steps]


def _row(step: Step) -> dict[str, object]:
    result = step.result
    claim, tally, *_ = result.findings[0]
    baseline = {"baseline_error": float(result.table.baseline)} if result.table else {}
    return {
        "m": result.m,
        **rates(tally),
        "mean_error": step.mean_error,
        "bound_eps": step.bound_eps,
        "trials": tally.trials,
        "verdict": result.verdict,
        "measure": claim.measure,
        "mean": tally.mean if tally.trials else None,
        "worst": tally.greatest if tally.trials else None,
        "learner": result.learner,
        "bound": result.bound and result.bound.entry.id,
        "seed": result.seed,
        **baseline,
    }


def _rates(steps: Sequence[Step]) -> list[float]:
    return [step.result.goal.tally.failures / step.result.trials for step in steps]


def _chart(curve: Curve) -> Curves:
    steps, first = curve.steps, curve.steps[0]
    sizes = [step.result.m or 0 for step in steps]
    claim, bound = first.result.goal.claim, first.result.bound
    if first.error_name:
        # An error is never above 1, and a vacuous bound would squash everything else.
        allowed = [
            (s.result.m or 0, s.bound_eps) for s in steps if s.bound_eps and s.bound_eps <= 1
        ]
        words = next((step.baseline for step in steps if step.baseline), "")
        side = "needs" if bound and bound.necessary else "allows"
        series = [
            Series("measured, on average", sizes, [step.mean_error or 0 for step in steps]),
            Series(
                f"{words}what {bound.entry.id if bound else 'the bound'} {side}",
                [m for m, _ in allowed],
                [eps for _, eps in allowed],
            ),
        ]
        if table := first.result.table:
            series.append(Series(unseen.BASELINE, sizes, [float(table.baseline)] * len(sizes)))
        name = first.error_name
    elif isinstance(claim, LimitClaim):
        limits = [step.result.goal.claim for step in steps]
        series = [
            Series("measured, on average", sizes, [s.result.goal.tally.mean for s in steps]),
            Series("limit", sizes, [float(c.limit) for c in limits if isinstance(c, LimitClaim)]),
        ]
        name = claim.measure
    else:
        series, name = [Series("measured", sizes, _rates(steps))], "failure rate"
    return Curves([line for line in series if line.xs], "sample size m", name, log_x=curve.log)


def _story(curve: Curve) -> Paragraph:
    steps = sorted(curve.steps, key=lambda step: step.result.m or 0)
    first = steps[0].result
    if refuted := [str(s.result.m) for s in steps if s.result.verdict == "refuted"]:
        return Paragraph(f"REFUTED at m = {', '.join(refuted)}.", "bad")
    if first.table and first.is_trivial and not first.held_back:
        return unseen.baseline_suffices(first.table, first.eps)
    claim = first.goal.claim
    if not isinstance(claim, RateClaim):
        over = sum(step.result.goal.tally.failures for step in steps)
        return Paragraph(f"{over or 'No'} runs went over the limit on {claim.measure}.", "strong")
    rate = number_text(claim.rate)
    later = max((place + 1 for place, x in enumerate(_rates(steps)) if x > claim.rate), default=0)
    text = (
        f"At m = {steps[-1].result.m}, the measured chance of {claim.event} is still above {rate}."
    )
    if later < len(steps):
        start = steps[later].result.m
        text = f"At m = {start} and each larger size tried, the measured chance of {claim.event} "
        text += f"is at most {rate}."
    if (bound := first.bound) and bound.quantity == "m" and first.goal is first.findings[0]:
        text += f" {bound.entry.id} gives m = {bound.value}."
    return Paragraph(text, "strong")


def _grid(steps: Sequence[Step]) -> Grid:
    first = steps[0]
    has_bound = any(step.bound_eps is not None for step in steps)
    mean_name = "mean error" if first.error_name else "mean"
    if first.result.held_back:
        mean_name = f"mean {first.result.goal.claim.measure}"
    table: list[list[Line]] = []
    for step, rate in zip(steps, _rates(steps), strict=True):
        tally = step.result.goal.tally
        mean = tally.mean if step.mean_error is None or step.result.held_back else step.mean_error
        allowed = "" if step.bound_eps is None else figure(step.bound_eps, "ROUND_CEILING")
        cells = [figure(rate), interval_text(rate_interval(tally)), figure(mean)]
        table.append([str(step.result.m), *cells, *[allowed] * has_bound])
    header = ["m", "failure rate", "99% interval", mean_name, *["bound"] * has_bound]
    return Grid(header, table, [0, 1, 3, 4][: 3 + has_bound])


def _need(curve: Curve, table: Table) -> Need:
    results = (step.result for step in curve.steps)
    points = [Trial(result.m or 0, result.unseen) for result in results if result.unseen]
    return need(points, table, curve.steps[0].result.eps)


def _two_questions(curve: Curve, table: Table) -> Iterator[Block]:
    first, found = curve.steps[0].result, _need(curve, table)
    yield Heading(unseen.QUESTION)
    if found.points:
        yield unseen.answer(found, table, first.eps)
        yield Grid(
            ["m", f"mean {UNSEEN}", "worst", "baseline"],
            [
                [str(m), *map(figure, (errors.mean, errors.greatest, float(table.baseline)))]
                for m, errors in found.points
            ],
            [0, 1, 2, 3],
        )
        yield unseen.chart(found.points, table, log=curve.log)
    yield Paragraph(f"{unseen.method(table)} Seed {first.seed}.", "faint")
    if first.bound:
        yield Heading("Does the bound hold?")
        # A sentence on the size at which trials stop failing would pass for the answer above.
        verdicts = [[step.result.verdict] for step in curve.steps]
        header, rows, numbers = _grid(curve.steps)[:3]
        yield Paragraph(f"{first.bound.entry.id} gives m = {first.bound.value}.")
        lines = [[*row, *verdict] for row, verdict in zip(rows, verdicts, strict=True)]
        yield Grid([*header, "verdict"], lines, numbers)
        yield Paragraph(first.scope, "faint")


def curve_report(curve: Curve) -> Report:
    steps, first = curve.steps, curve.steps[0]
    if table := first.result.held_back:
        blocks = list(_two_questions(curve, table))
    else:
        scope = Paragraph(f"{first.result.scope} Seed {first.result.seed}.", "faint")
        blocks = [_story(curve), _grid(steps), _chart(curve), scope]
    rows = curve_rows(curve)
    warnings = list(dict.fromkeys(w for step in steps for w in step.result.warnings))
    if table and (beyond := [step.result.m or 0 for step in steps if not step.result.unseen]):
        warnings.append(f"From m = {min(beyond)} on, {unseen.cannot_tell(table)}.")
    warnings += ["Interrupted. This covers the sizes that had finished."] * curve.interrupted
    return Report(
        title=f"{title(first.result)}, over m",
        blocks=blocks,
        data={"curve": rows},
        value="\n".join("" if (rate := row["failure_rate"]) is None else str(rate) for row in rows),
        records=[flat(row) for row in rows],
        warnings=warnings,
        notes=first.result.notes,
    )


def curve_plot(curve: Curve) -> Plot:
    first = curve.steps[0]
    if table := first.result.held_back:
        return unseen.plot(first.result, _need(curve, table), table, log=curve.log)
    claim, rules = first.result.goal.claim, []
    if isinstance(claim, RateClaim) and claim.threshold and claim.measure == first.error_name:
        rules.append(Rule(f"eps = {number_text(claim.threshold)}", "y", float(claim.threshold)))
    elif isinstance(claim, RateClaim) and not first.error_name:
        rules.append(Rule(f"delta = {number_text(claim.rate)}", "y", float(claim.rate)))
    caption = f"{first.result.scope} Seed {first.result.seed}."
    return Plot(title(first.result), _chart(curve), rules, caption=caption)
