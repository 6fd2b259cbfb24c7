"""Plots saved to a file, for every command's --plot."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from colt_calc.errors import InputError, listed, quoted
from colt_calc.files import replacing
from colt_calc.render.document import Curves

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FILE_TYPES = ("png", "svg", "pdf")
# Okabe and Ito's colours, which stay distinct for colour-blind readers.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_MOST_MARKED_POINTS = 60


class Rule(NamedTuple):
    """A reference line across the plot, at a value of one axis."""

    label: str
    axis: Literal["x", "y"]
    at: float


class Band(NamedTuple):
    """The uncertainty of the first series."""

    label: str
    xs: Sequence[float]
    lows: Sequence[float]
    highs: Sequence[float]


class Plot(NamedTuple):
    title: str
    curves: Curves
    rules: Sequence[Rule] = ()
    band: Band | None = None
    caption: str = ""


def check_plot_path(name: str | Path) -> Path:
    """Refuse a file that could not be written, so that no work is spent on it."""
    path, shown = Path(name), quoted(str(name))
    if path.suffix[1:].lower() not in FILE_TYPES:
        endings = listed((f".{kind}" for kind in FILE_TYPES), "or")
        raise InputError(f"Cannot tell what kind of plot {shown} is", f"End its name in {endings}")
    folder = quoted(str(path.parent))
    if not os.path.isdir(path.parent):
        raise InputError(f"Cannot write the plot: there is no folder {folder}", "Create it first")
    if os.path.isdir(path):
        raise InputError(f"Cannot write the plot: {shown} is a folder", "Choose another name")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write the plot: the folder {folder} is read-only", "Use another")
    return path


def write_plot(plot: Plot, path: Path) -> None:
    with figure_saved_to(path) as figure:
        _draw(figure.subplots(), plot)
        if plot.caption:
            figure.supxlabel(literal(plot.caption), fontsize=8, color="0.35", wrap=True)


@contextmanager
def figure_saved_to(path: Path) -> Iterator["Figure"]:
    """Draw with matplotlib's own defaults, since a user's may need LaTeX, a font or a display."""
    _load_matplotlib()
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        # A bare Figure needs no display, and leaves pyplot's global state alone.
        figure = Figure(figsize=(7.5, 4.8), dpi=150, layout="constrained")
        yield figure
        _save(figure, path)


def _load_matplotlib() -> None:
    """Import it with no complaint about settings that will not be used."""
    import logging

    # Jupyter exports a back end that exists only in its own environment.
    backend = os.environ.pop("MPLBACKEND", None)
    log = logging.getLogger("matplotlib")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        import matplotlib.figure  # noqa: F401
    except (UnicodeDecodeError, OSError) as error:
        raise InputError(
            f"matplotlib cannot read its settings: {error}",
            "Make matplotlibrc a readable UTF-8 file, or remove it",
        ) from None
    finally:
        log.setLevel(level)
        if backend is not None:
            os.environ["MPLBACKEND"] = backend


def _save(figure: "Figure", path: Path) -> None:
    try:
        with replacing(path) as file:
            figure.savefig(file, format=path.suffix[1:].lower())
    except OSError as error:
        raise InputError(
            f"Cannot write the plot {quoted(str(path))}: {error.strerror}", "Choose another place"
        ) from None


def _draw(axes: "Axes", plot: Plot) -> None:
    from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

    curves = plot.curves
    for index, series in enumerate(curves.series):
        marked = index == 0 and len(series.xs) <= _MOST_MARKED_POINTS
        axes.plot(
            series.xs,
            series.ys,
            color=COLOURS[index % len(COLOURS)],
            marker="o" if marked else "",
            markersize=3.5,
            label=literal(series.label),
        )
    if band := plot.band:
        label = literal(band.label)
        axes.fill_between(
            band.xs, band.lows, band.highs, color=COLOURS[0], alpha=0.2, linewidth=0, label=label
        )
    for index, rule in enumerate(plot.rules):
        draw = axes.axvline if rule.axis == "x" else axes.axhline
        style = ("--", ":", "-.")[index % 3]
        draw(rule.at, color="0.3", linestyle=style, linewidth=1, label=literal(rule.label))
    for axis, logarithmic in ((axes.xaxis, curves.log_x), (axes.yaxis, curves.log_y)):
        if not logarithmic:
            continue
        (axes.set_xscale if axis is axes.xaxis else axes.set_yscale)("log")
        low, high = axis.get_view_interval()
        if high < 1000 * low:
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.set_title(literal(plot.title), loc="left", fontsize=11, wrap=True)
    axes.set_xlabel(literal(curves.x_label))
    axes.set_ylabel(literal(curves.y_label))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, fontsize=9)


def literal(text: str) -> str:
    """Keep matplotlib from reading a user's text as mathematics."""
    return text.replace("$", r"\$")
