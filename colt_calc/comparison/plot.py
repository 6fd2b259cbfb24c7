"""The bar chart that `colt compare --plot` saves."""

from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from colt_calc.arithmetic.numerals import number_text
from colt_calc.comparison.ranking import Ranking
from colt_calc.comparison.report import exponents, label, problem_text, with_hardest
from colt_calc.render.plot_file import COLOURS, figure_saved_to, literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def write_comparison_plot(ranking: Ranking, path: Path) -> None:
    with figure_saved_to(path) as figure:
        _draw(figure, ranking)


def _draw(figure: "Figure", ranking: Ranking) -> None:
    """Draw exponents on a linear axis, since a size may be far past the range of floats."""
    rows = with_hardest(ranking)
    logarithms = exponents(rows)
    known = [x for x in logarithms if x is not None] or [0.0]
    origin = min(known) // 1 - (min(known) % 1 < 0.2)
    figure.set_figheight(1.8 + 0.3 * len(rows))
    axes = figure.subplots()
    for kind, colour in (("necessary", COLOURS[1]), ("sufficient", COLOURS[0])):
        places = [i for i, row in enumerate(rows) if row.answer.entry.kind == kind]
        lengths = [0 if (x := logarithms[i]) is None else x - origin for i in places]
        if places:
            bars = axes.barh(places, lengths, left=origin, color=colour, label=kind)
            captions = [f"{_short(rows[i].value)}  ({rows[i].learner})" for i in places]
            axes.bar_label(bars, list(map(literal, captions)), padding=4, fontsize=7.5)
            axes.legend(frameon=False, loc="upper right")
    axes.set_yticks(range(len(rows)), [label(ranking, row) for row in rows])
    axes.invert_yaxis()
    axes.set_xlim(origin, origin + (max(known) - origin) * 1.55)
    axes.locator_params(axis="x", integer=True)
    axes.xaxis.set_major_formatter(lambda exponent, _: f"$10^{{{exponent:g}}}$")
    axes.set_xlabel(f"{ranking.contest.target} (log scale)")
    axes.set_title(literal(problem_text(ranking)), loc="left", fontsize=11, wrap=True)
    axes.spines[["top", "right"]].set_visible(False)


def _short(value: int | Decimal) -> str:
    text = number_text(value)
    return text if len(text) < 16 else f"about {Decimal(value):.3e}"
