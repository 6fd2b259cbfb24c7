"""A simulation as a report: did the bound hold, and how loose is it?"""

from collections.abc import Iterator, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal
from fractions import Fraction
from math import log

from colt_calc.arithmetic.numerals import decimal_context, number_text
from colt_calc.calculator.phrases import counted
from colt_calc.render.document import (
    Bar,
    Bars,
    Block,
    Facts,
    Heading,
    Line,
    Paragraph,
    Report,
    Tone,
)
from colt_calc.simulation import unseen_report as unseen
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.charts import histogram, learning_curves, onset_bars
from colt_calc.simulation.claims import LimitClaim, RateClaim
from colt_calc.simulation.experiment import UNSEEN, Table
from colt_calc.simulation.report_data import reason, record, simulation_data
from colt_calc.simulation.result import Simulation
from colt_calc.simulation.verdict import Finding, Verdict

_TONES: Mapping[Verdict, Tone] = {
    "confirmed": "good",
    "refuted": "bad",
    "inconclusive": "caution",
    "no-claim": "caution",
}
_FLAT = 1.1  # the bars of a histogram, added up, in lengths of the longest


def title(result: Simulation) -> str:
    return f"{result.learner} against {result.bound.entry.id}" if result.bound else result.learner


def simulation_report(result: Simulation) -> Report:
    table = result.held_back
    blocks = [*(_two_questions(result, table) if table else _test(result))]
    warnings = list(result.warnings)
    if result.interrupted:
        warnings.append(f"Interrupted. This covers the {result.trials} trials that had finished.")
    data = {**simulation_data(result), "warnings": warnings, "notes": list(result.notes)}
    return Report(
        title=title(result),
        blocks=blocks,
        data=data,
        records=[record(data)],
        value=result.verdict,
        warnings=warnings,
        notes=result.notes,
    )


def _headline(result: Simulation) -> Paragraph:
    # It explains the verdict, which a second claim can decide.
    deciding = next(found for found in result.findings if found.verdict == result.verdict)
    return Paragraph(f"{result.verdict.upper()}: {reason(deciding)}", _TONES[result.verdict])


def _test(result: Simulation) -> Iterator[Block]:
    main, *others = result.findings
    bound = [("Bound", _bound_line(result, result.bound))] if result.bound else []
    table = result.table
    baseline = [_baseline(table)] if table and not table.holds_back else []
    yield _headline(result)
    yield from _enough(result)
    yield Facts([*bound, *_evidence(main), *map(_also, others), *baseline, *_context(result)])
    yield from () if result.held_back else _picture(result)
    yield Paragraph(result.scope, "faint")


def _two_questions(result: Simulation, table: Table) -> Iterator[Block]:
    """The error on unseen rows and the test of the bound share no figure and no sentence."""
    m, errors, eps = result.m or 0, result.unseen, result.eps
    yield Heading(unseen.QUESTION)
    if result.need:
        yield unseen.answer(result.need, table, eps)
    elif table.baseline <= eps:
        yield unseen.baseline_suffices(table, eps)
    else:
        yield Paragraph("No size was searched for. Add --find-m for that.")
    facts: list[tuple[Line, Line]] = [("Learner", table.learner)] if result.bound else []
    if errors:
        spread = f"{figure(errors.mean)} on average, {figure(errors.greatest)} at worst"
        over = f"{errors.failures} of {errors.trials} trials were above {number_text(eps)}"
        facts.append((f"At m = {m}", f"an {UNSEEN} of {spread}; {over}"))
    elif m > table.most:
        facts.append((f"At m = {m}", unseen.cannot_tell(table)))
    yield Facts([*facts, _baseline(table), *(() if result.bound else _context(result))])
    if result.need and (curves := unseen.chart(result.need.points, table, log=True)).series:
        yield curves
    yield Paragraph(unseen.method(table), "faint")
    yield Heading("Does the bound hold?")
    yield from _test(result) if result.bound else [_headline(result)]


def _baseline(table: Table) -> tuple[Line, Line]:
    return "Baseline", f"always giving the commonest label errs on {figure(float(table.baseline))}"


def _picture(result: Simulation) -> Iterator[Block]:
    """Show the spread of the measure or, where nearly all trials are alike, smaller samples."""
    if result.measured and result.measured.m and result.known_sizes:
        yield from _sizes(result, result.measured.m)
    if (curves := learning_curves(result)).series:
        yield curves
        return
    goal = result.goal
    spread = histogram(goal.tally)
    is_flat = sum(bar.length for bar in spread.bars) < _FLAT
    if is_flat and result.onset and result.onset.points:
        yield from (Heading("Failure rate with fewer examples"), onset_bars(result.onset))
    elif len(spread.bars) > 1:
        yield from (Heading(f"Trials by {goal.claim.measure}"), spread)


def _enough(result: Simulation) -> Iterator[Block]:
    """Say how many examples this learner really needs here."""
    claim, onset, measured = result.goal.claim, result.onset, result.measured
    if not isinstance(claim, RateClaim):
        return
    if result.table and result.is_trivial and not result.held_back:
        yield unseen.baseline_suffices(result.table, result.eps)
    elif measured and measured.m is None:
        largest = max(point.m for point in result.curve)
        yield Paragraph(
            f"At m = {largest}, the largest size tried, too many trials failed.", "caution"
        )
    elif measured and measured.m:
        span = f"{measured.low} to {measured.high}" if measured.high else f"{measured.low} or more"
        span = f"{measured.low}" if measured.low == measured.high else span
        share, larger = number_text(100 * claim.rate), sum(p.m > measured.m for p in result.curve)
        tried = f", and at the {counted(larger, 'larger size')} tried," * bool(larger)
        text = f"At m = {measured.m}{tried} at most {share}% of trials failed."
        yield Paragraph(text + _looseness(result, measured.m), "strong")
        yield Paragraph(
            "Sizes that were not tried may fail more often. If the failure rate only falls as m "
            f"grows, the least size is {span}, with 99% confidence."
        )
    elif onset and onset.points:
        share = f"{number_text(100 * onset.level)}% of trials"
        if onset.m is None:
            text = f"At m = {onset.points[-1].m}, over {share} still have {claim.event}."
        elif onset.m == 1:
            text = f"Even with one example, at most {share} fail."
        else:
            fail = "fail" if result.goal is result.findings[0] else f"have {claim.event}"
            text = f"Below about m = {onset.m}, over {share} {fail}.{_looseness(result, onset.m)}"
        yield Paragraph(text, "strong")


def _looseness(result: Simulation, m: int) -> str:
    bound, onset = result.bound, result.onset
    if not bound or bound.quantity != "m" or result.goal is not result.findings[0]:
        return ""
    if onset and isinstance(claim := result.goal.claim, RateClaim) and onset.level != claim.rate:
        return ""
    if 0.87 < bound.value / m < 1.15:
        return f" {bound.entry.id} is about right, with {bound.value}."
    ratio = figure(bound.value / m) if result.measured else f"{bound.value / m:.2g}"
    return f" {bound.entry.id} gives {figure(float(ratio))} times as many."


def _also(finding: Finding) -> tuple[Line, Line]:
    (label, text), *_ = [*reversed(list(_evidence(finding))), (finding.claim.measure, "")]
    if isinstance(finding.claim, RateClaim) and finding.tally.trials:
        text = f"{text}: {finding.tally.failures} of {finding.tally.trials} did"
    return label, f"{text} ({finding.verdict})"


def _evidence(finding: Finding) -> Iterator[tuple[Line, Line]]:
    claim, tally = finding.claim, finding.tally
    if not tally.trials:
        return
    label = claim.measure[0].upper() + claim.measure[1:]
    if isinstance(claim, LimitClaim) and tally.closest:
        worst, limit = figure(tally.closest.value), figure(tally.closest.limit)
        spread = f" at worst, {figure(tally.mean)} on average," if tally.trials > 1 else ""
        yield label, f"{worst}{spread} against {'at least ' if claim.forced else ''}{limit}"
    if isinstance(claim, RateClaim) and finding.interval:
        rate = figure(tally.failures / tally.trials)
        seen = f"{tally.failures} of {tally.trials} trials"
        yield "Failure rate", f"{rate} ({seen}); 99% interval {interval_text(finding.interval)}"
        if claim.threshold is not None:
            spread = f"{figure(tally.mean)} on average, {figure(tally.greatest)} at worst"
            yield label, f"{spread}; a trial fails above {number_text(claim.threshold)}"


def figure(number: float, rounding: str = ROUND_HALF_EVEN) -> str:
    if number == int(number) or abs(number) >= 1000:
        return f"{number:.0f}"
    return number_text(decimal_context(3, rounding).create_decimal(repr(number)))


def interval_text(interval: tuple[float, float]) -> str:
    return f"{figure(interval[0], ROUND_FLOOR)} to {figure(interval[1], ROUND_CEILING)}"


def _bound_line(result: Simulation, bound: Bound) -> str:
    def written(name: str, value: object) -> str:
        text = number_text(value) if isinstance(value, int | Fraction | Decimal) else str(value)
        text = f"about {Decimal(value):.2e}" if isinstance(value, int) and len(text) > 15 else text
        return f"{name}={text}" + (" (default)" if name == "delta" and defaulted else "")

    defaulted = "delta" in result.defaulted
    inputs = ", ".join(written(name, value) for name, value in bound.inputs.items())
    gives = f"m = {bound.value}" if bound.quantity == "m" else f"{bound.value} {bound.quantity}"
    return f"{gives}{' necessary' * bound.necessary}, from {bound.entry.id}" + (
        f" at {inputs}" if inputs else ""
    )


def _context(result: Simulation) -> Iterator[tuple[Line, Line]]:
    yield from ((fact.label, fact.text) for fact in result.facts if fact.label)
    runs = f"{counted(result.trials, 'run')}. " * isinstance(result.findings[0].claim, LimitClaim)
    yield "Ran", f"{result.description} {runs}Seed {result.seed}."


def _sizes(result: Simulation, measured: int) -> Iterator[Block]:
    if any(size.kind == "necessary" and size.m > measured for size in result.known_sizes):
        yield Paragraph("A necessary size is for the hardest distribution; this one is easier.")
    rows: list[tuple[int, str, Tone]] = [(measured, "measured", "good")]
    rows += [(size.m, f"{size.kind}: {size.bound}", "plain") for size in result.known_sizes]
    # Lengths are logarithmic only where a linear scale would hide the smaller sizes.
    largest = max(m for m, _, _ in rows)
    logarithmic = largest > 50 * min(m for m, _, _ in rows)
    yield Bars(
        [
            Bar(label, log(1 + m, 1 + largest) if logarithmic else m / largest, f"{m}", tone)
            for m, label, tone in sorted(rows)
        ]
    )
    if logarithmic:
        yield Paragraph("The bars are on a logarithmic scale.", "faint")
