"""How much data is needed, by the mean error on rows that the learner has not seen."""

from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from colt_calc.simulation.binomial import too_few
from colt_calc.simulation.budget import memory_allowed, memory_needed
from colt_calc.simulation.curve import may_be_too_few
from colt_calc.simulation.experiment import UNSEEN, Setup, Table, TrialError
from colt_calc.simulation.tally import Tally
from colt_calc.simulation.trials import Runner

_FEWEST_TRIALS, _MOST_TRIALS = 10, 4000
_ROUNDING = 1e-12  # of a sum of floats, which must not break a tie with eps


class Effort(NamedTuple):
    step: float  # the ratio of one size to the last
    closeness: int  # the answer is found to one part in this many
    seconds: float  # for each size
    longest: float  # seconds, past which a size is left untried


GLANCE = Effort(step=2, closeness=12, seconds=0.15, longest=1.5)
SEARCH = Effort(step=1.5, closeness=50, seconds=0.4, longest=30)


class Trial(NamedTuple):
    m: int
    errors: Tally  # with no trials if the learner cannot start from so few rows


class Need(NamedTuple):
    """`m` is enough. If it is None, `why` says what stands in the way."""

    points: Sequence[Trial]
    m: int | None
    why: Literal["", "baseline", "error", "luck"] = ""


def need(points: Sequence[Trial], table: Table, eps: Fraction) -> Need:
    points = sorted(points, key=lambda point: point.m)
    if table.baseline <= eps:
        return Need(points, None, "baseline")
    if (m := _bracket(points, eps)[1]) is None:
        return Need(points, None, "error")
    # More trials on the same rows cannot undo the luck of the rows themselves.
    wrong = ceil(points[-1].errors.mean * table.rows - _ROUNDING)
    if not too_few(wrong, table.rows, float(table.baseline)):
        return Need(points, None, "luck")
    return Need(points, m)


def _bracket(points: Sequence[Trial], eps: Fraction) -> tuple[int, int | None]:
    """Return the last size tried that is too small, and the next one tried."""
    short = (m for m, errors in points if not errors.trials or errors.mean > eps + _ROUNDING)
    last = max(short, default=0)
    return last, min((m for m, _ in points if m > last), default=None)


def search(runner: Runner, setup: Setup, table: Table, effort: Effort, known: Tally | None) -> Need:
    """Try growing sizes, up to the largest that the rows allow, and then close in.

    `known` is what the main run found, which counts like any other size.
    """
    experiment, points = runner.experiment, [Trial(setup.m, known)] if known else []
    eps, asked = (experiment.settings.values[name] for name in ("eps", "trials"))

    def probe(m: int) -> bool:
        if known and m == setup.m:
            return True
        cost = experiment.cost(at := setup._replace(m=m, unseen=True))
        is_slow = _FEWEST_TRIALS * cost.seconds > effort.longest
        if m > 1 and (is_slow or memory_needed(cost) > memory_allowed()):
            return False
        usual = min(max(int(effort.seconds / cost.seconds), _FEWEST_TRIALS), _MOST_TRIALS)
        totals = runner.totals(at, experiment.claims(at), asked or usual, probe=True)
        try:
            points.append(Trial(m, deque(totals, maxlen=1)[0][UNSEEN]))
        except TrialError:
            if m == table.most or not may_be_too_few(experiment, m):
                raise
            points.append(Trial(m, Tally()))
        return True

    m = 1
    while probe(m) and m < table.most:
        m = min(ceil(m * effort.step), table.most)
    while need(points, table, eps).m:
        below, above = _bracket(points, eps)
        assert above is not None
        if above - below <= max(1, below // effort.closeness) or not probe((below + above) // 2):
            break
    return need(points, table, eps)
