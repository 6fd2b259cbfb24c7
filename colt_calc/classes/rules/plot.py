"""A picture of each labeling of a rule's shattered points."""

from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import conjuncts, find
from colt_calc.calculator.phrases import counted
from colt_calc.classes.rules import RuleResult
from colt_calc.classes.rules.evaluation import roughly
from colt_calc.classes.rules.reading import Rule
from colt_calc.classes.rules.report import labelings
from colt_calc.errors import InputError
from colt_calc.render.plot_file import COLOURS, figure_saved_to, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_PANELS = 32
_SHADE = "#BBDAEC"


def write_rule_plot(result: RuleResult, path: Path) -> None:
    rule = result.rule
    if len(rule.inputs) > 2:
        raise InputError(
            f"A plot shows one or two inputs, and this rule has {len(rule.inputs)}",
            "Leave out --plot",
        )
    if not result.d_at_least:
        raise InputError("No point was shattered, so there is nothing to plot", "Leave out --plot")
    every = labelings(result)
    # An odd step shows every point with both labels.
    step = 1 if len(every) <= _MOST_PANELS else len(every) // _MOST_PANELS + 1
    shown = [every[i * step % len(every)] for i in range(min(len(every), _MOST_PANELS))]
    points = np.array(result.witness.points, float)
    margin = np.ptp(points, axis=0).max() * 0.35 or max(np.abs(points).max(), 2)
    half = np.ptp(points, axis=0).max() / 2 + margin
    ends = [(mid - half, mid + half) for mid in (points.min(axis=0) + points.max(axis=0)) / 2]
    on_line = len(rule.inputs) == 1
    columns = (
        (1 if len(shown) <= 8 else 2) if on_line else min(len(shown), 4 + 4 * (len(shown) > 16))
    )
    rows = len(shown) // columns
    with figure_saved_to(path) as figure:
        size = (8, 0.6 * rows + 1.3) if on_line else (max(2.1 * columns, 6), 2.3 * rows + 1)
        figure.set_size_inches(*size)
        panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False)
        for axes, (labels, row) in zip(panels.flat, shown, strict=True):
            chosen = dict(zip(rule.parameters, row, strict=True))
            _shade(axes, rule, {name: np.float64(value) for name, value in chosen.items()}, ends)
            _mark(axes, points, np.array(labels, bool))
            caption = ", ".join(f"{name}={number_text(value)}" for name, value in chosen.items())
            axes.set_title(fill(caption, 60 if on_line else 30), fontsize=7, loc="left", pad=2)
            axes.tick_params(labelsize=7)
        for axes in panels[-1]:
            axes.set_xlabel(rule.inputs[0])
        for axes in [] if on_line else panels[:, 0]:
            axes.set_ylabel(rule.inputs[1])
        title = f"{rule.text} shatters {counted(len(points), 'point')}"
        figure.suptitle(literal(title), fontsize=11, wrap=True)
        key = "The rule holds in the shade and at filled points."
        if len(shown) < len(every):
            key += f" These are {len(shown)} of the {len(every)} labelings."
        figure.supxlabel(key, fontsize=8, color="0.35")


def _shade(
    axes: "Axes", rule: Rule, chosen: dict[str, Any], ends: list[tuple[float, float]]
) -> None:
    from matplotlib.colors import ListedColormap

    if len(ends) == 1:
        grid, extent = [np.linspace(*ends[0], 2000)[None, :]], (*ends[0], -1.0, 1.0)
        axes.set_yticks([])
    else:
        grid = list(np.meshgrid(*[np.linspace(low, high, 300) for low, high in ends]))
        extent = (*ends[0], *ends[1])
    values = chosen | dict(zip(rule.inputs, grid, strict=True))
    # Single points have no area, so the shade fills the gaps between them.
    domain = [part for part in conjuncts(rule.domain) if not find(part, "==")]
    holds, defined = roughly(("and", rule.tree, *domain), values)
    axes.imshow(
        np.broadcast_to(holds & defined, grid[0].shape),
        cmap=ListedColormap(["white", _SHADE]),
        vmin=0,
        vmax=1,
        origin="lower",
        extent=extent,
        aspect="auto" if len(ends) == 1 else "equal",
    )


def _mark(axes: "Axes", points: Any, labels: Any) -> None:
    heights = points[:, 1] if points.shape[1] == 2 else np.zeros(len(points))
    for chosen, face, edge in ((labels, COLOURS[0], COLOURS[0]), (~labels, "white", COLOURS[1])):
        axes.scatter(points[chosen, 0], heights[chosen], 30, facecolors=face, edgecolors=edge)
