"""The answer to "How much data do I need?", in words and as a chart."""

from collections.abc import Sequence
from fractions import Fraction

from colt_calc.arithmetic.numerals import number_text
from colt_calc.render.document import Curves, Paragraph, Series
from colt_calc.render.plot_file import Plot, Rule
from colt_calc.simulation.experiment import UNSEEN, Table
from colt_calc.simulation.result import Simulation
from colt_calc.simulation.unseen import Need, Trial

QUESTION = "How much data do I need?"
BASELINE = "always the commonest label"
_CLOSE = 0.95


def method(table: Table) -> str:
    return (
        f"m distinct rows train, and only the others test. These are estimates from these "
        f"{table.rows} rows."
    )


def cannot_tell(table: Table) -> str:
    return f"these rows cannot tell, since only {table.most} are left once a fifth are held back"


def baseline_suffices(table: Table, eps: Fraction) -> Paragraph:
    return Paragraph(
        f"Always giving the commonest label already meets eps = {number_text(eps)}: it errs on "
        f"{float(table.baseline):.3g} of the rows. Only a smaller eps tests the learner.",
        "caution",
    )


def answer(need: Need, table: Table, eps: Fraction) -> Paragraph:
    if need.why == "baseline":
        return baseline_suffices(table, eps)
    last, target = need.points[-1], number_text(eps)
    if need.m:
        size = f"About {need.m} examples are" if need.m > 1 else "One example is"
        larger = f", and at each larger size tried up to {last.m}" * (last.m > need.m)
        text = (
            f"{size} enough, by an estimate from these rows: the mean {UNSEEN} is at most {target} "
            f"there{larger}."
        )
        below = max((point.m for point in need.points if point.m < need.m), default=0)
        if need.m - below > max(1, need.m / 5):
            text += f" No size from {below + 1} to {need.m - 1} was tried, so fewer may do."
        if last.errors.mean > _CLOSE * eps:
            text += f" It is still close to {target} at m = {last.m}, so this size is unsure."
        return Paragraph(text, "strong")
    text = f"These rows cannot tell what size would reach an error of {target}."
    if last.errors.trials:
        limit = "the most that leaves a fifth to test on" * (last.m == table.most)
        text += (
            f" At m = {last.m}, {limit or 'the largest size tried'}, the mean {UNSEEN} is "
            f"{last.errors.mean:.3g}"
        )
        if need.why == "luck":
            text += f", but on {table.rows} rows that could be luck"
        elif last.errors.mean >= table.baseline:
            text += ", no better than always giving the commonest label"
        text += "."
    return Paragraph(text, "caution")


def chart(points: Sequence[Trial], table: Table, *, log: bool) -> Curves:
    seen = [point for point in points if point.errors.trials]
    sizes = [point.m for point in seen]
    series = [
        Series("measured, on average", sizes, [point.errors.mean for point in seen]),
        Series(BASELINE, sizes, [float(table.baseline)] * len(sizes)),
    ]
    return Curves(series if seen else [], "sample size m", UNSEEN, log_x=log)


def plot(result: Simulation, need: Need, table: Table, *, log: bool) -> Plot:
    rules = [Rule(f"eps = {number_text(result.eps)}", "y", float(result.eps))]
    rules += [Rule(f"enough: m = {need.m}", "x", need.m)] if need.m else []
    title = f"{QUESTION} {table.learner}"
    caption = f"{method(table)} Seed {result.seed}."
    return Plot(title, chart(need.points, table, log=log), rules, caption=caption)
