"""Halfspaces that fit a sample: by a linear program (Figure 3), or with the widest margin."""

import numpy as np
from numpy.typing import NDArray

# Weights may be this large, so that even a thin margin stands clear of the solver's tolerance.
_WEIGHT_LIMIT = 1e4
# Rows this near to a guess's boundary sharpen it, in turn. Chosen by timing.
_BANDS = (0.06, 0.03, 0.015)
_MOST_ITERATIONS = 5000


class NotSeparatedError(ValueError):
    """No halfspace was found that labels every example correctly."""


class SolverError(RuntimeError):
    """HiGHS ended without an optimum. The message is its status."""


def consistent_halfspace(
    points: NDArray[np.float64], labels: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Return w such that w[:-1] . x + w[-1] is above 0 on the positives and below on the others.

    The program maximises a margin t, subject to row . w >= t for the row of each example. Few of
    those constraints matter, so it is given only those on which an earlier solution did worst.
    """
    import highspy

    rows = _rows(points, labels)
    width = rows.shape[1]
    program = highspy.Highs()
    program.setOptionValue("output_flag", False)
    # "threads" is left alone: a process has one pool, and HiGHS fails if asked for another size.
    # Each solve carries on from the last, and the rows have length 1 already.
    program.setOptionValue("presolve", "off")
    program.setOptionValue("simplex_scale_strategy", 0)
    program.setOptionValue("simplex_dual_edge_weight_strategy", 1)  # Devex, the quickest here
    limits = np.full(width + 1, _WEIGHT_LIMIT)
    program.addVars(width + 1, -limits, limits)
    program.changeColCost(width, -1.0)

    given = np.zeros(len(rows), np.bool_)
    batch = min(4 * width + 8, len(rows))
    # The first guess points from the negatives to the positives.
    weights: NDArray[np.float64] = np.ones(len(rows)) @ rows
    # Only a halfspace that has been checked on the whole sample leaves this loop.
    while (margins := rows @ weights).min() <= 0:
        if not given.any():
            margins = rows @ _sharpened(rows, weights)
        elif margins[~given].min(initial=1) > 0:
            raise NotSeparatedError
        margins[given] = np.inf
        worst = np.argpartition(margins, batch - 1)[:batch]
        worst = worst[~given[worst]]
        given[worst] = True
        count = len(worst)
        block = np.column_stack([rows[worst], np.full(count, -1.0)])
        program.addRows(
            count,
            np.zeros(count),
            np.full(count, np.inf),
            block.size,
            np.arange(0, block.size, width + 1, dtype=np.int32),
            np.tile(np.arange(width + 1, dtype=np.int32), count),
            block.ravel(),
        )
        program.run()
        if (status := program.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
            raise SolverError(program.modelStatusToString(status))
        *found, margin = program.getSolution().col_value
        if margin <= 0:  # more constraints cannot widen it
            raise NotSeparatedError
        weights = np.array(found)
    return weights


def _sharpened(rows: NDArray[np.float64], guess: NDArray[np.float64]) -> NDArray[np.float64]:
    """Refit a guess by least squares near its boundary, which is far cheaper than a solve.

    This only picks the program's first constraints. The halfspace still comes from the program.
    """
    width = rows.shape[1]
    for band in _BANDS:
        near = rows[np.flatnonzero(np.abs(rows @ guess) < band * np.linalg.norm(guess))]
        if len(near) <= 4 * width:
            break
        # The small diagonal keeps the system regular when the points lie in a subspace.
        guess = np.linalg.solve(near.T @ near + 1e-9 * np.eye(width), near.sum(axis=0))
    return guess


def _rows(points: NDArray[np.float64], labels: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Turn each example into (x, 1) at length 1, negated for a negative."""
    rows = np.empty((len(points), points.shape[1] + 1), order="F")
    rows[:, :-1], rows[:, -1] = points, 1
    rows *= ((2.0 * labels - 1) / np.sqrt(np.einsum("ij,ij->i", rows, rows)))[:, np.newaxis]
    return rows


def widest_separator(rows: NDArray[np.float64]) -> NDArray[np.float64] | None:
    """Return about the shortest w with row . w >= 1 for every row, if the solver finds one."""
    import highspy

    m, n = rows.shape
    program = highspy.Highs()
    program.setOptionValue("output_flag", False)
    program.setOptionValue("qp_iteration_limit", _MOST_ITERATIONS)
    program.addVars(n, np.full(n, -np.inf), np.full(n, np.inf))
    places = np.arange(n, dtype=np.int32)
    starts = np.arange(0, rows.size, n, dtype=np.int32)
    # Rows of very different lengths would defeat the solver's tolerances.
    lengths = np.maximum(np.linalg.norm(rows, axis=1), 1)
    scaled = (rows / lengths[:, np.newaxis]).ravel()
    program.addRows(
        m, 1 / lengths, np.full(m, np.inf), rows.size, starts, np.tile(places, m), scaled
    )
    program.passHessian(n, n, 1, places, places, np.ones(n))  # the identity, as a triangle
    program.run()
    weights = np.array(program.getSolution().col_value)
    is_found = weights.shape == (n,) and np.isfinite(weights).all() and (rows @ weights).min() > 0
    return weights if is_found else None


def hard_margin(
    points: NDArray[np.float64], labels: NDArray[np.bool_]
) -> NDArray[np.float64] | None:
    """Return the SVM's weights and then its offset, which counts in the norm."""
    rows = np.column_stack([points, np.ones(len(points))])
    return widest_separator(rows * np.where(labels, 1.0, -1.0)[:, np.newaxis])
