"""The failure rate against the sample size, and the least size at which it meets the claim."""

from collections import deque
from collections.abc import Callable
from fractions import Fraction
from math import ceil, inf
from typing import NamedTuple

from colt_calc.simulation.binomial import RISK, trials_to_confirm
from colt_calc.simulation.budget import memory_allowed, memory_needed, trial_count
from colt_calc.simulation.claims import RateClaim
from colt_calc.simulation.experiment import Experiment, Setup, TrialError
from colt_calc.simulation.trials import Runner
from colt_calc.simulation.verdict import rate_interval

_PROBE_SECONDS = 0.15
_LONGEST_EXTRA_PROBE_SECONDS = 1.0
_LARGEST_M = 10**9
_STEP = 1.5
_FEW_EXAMPLES = 64
_ONSET_SECONDS = 2.0
_FEWEST_GLANCED = 40
_RAREST_SEEN = Fraction(1, 100)
# The climb and three bisections take fewer probes than this, so sharing the risk out among this
# many keeps all their intervals right at once, with 99% confidence.
_PROBE_RISK = RISK / 200


class Point(NamedTuple):
    m: int
    trials: int
    rate: float
    low: float
    high: float


class Measured(NamedTuple):
    """The least m that meets the rate, and a 99% range for it if the rate falls as m grows."""

    m: int | None  # None if no size tried met it
    low: int
    high: int | None  # None if no size tried surely met it


class Onset(NamedTuple):
    m: int | None  # about the least size at which at most `level` of the trials failed
    level: Fraction
    points: list[Point]


class LearningCurve:
    """Measures the main claim's failure rate at one sample size after another."""

    def __init__(self, runner: Runner, setup: Setup, claim: RateClaim, trials: int | None) -> None:
        self._runner, self._setup, self._claim, self._trials = runner, setup, claim, trials
        self._points: dict[int, Point] = {}

    @property
    def points(self) -> list[Point]:
        return sorted(self._points.values())

    def climb(self, past: int) -> None:
        """Try growing sizes until failures die out beyond `past`, or they are out of reach."""
        m = 1
        while self._within_reach(m):
            point = self._probe(m)
            too_few_to_tell = point.trials < trials_to_confirm(float(self._claim.rate), _PROBE_RISK)
            if m > past and not point.rate and (point.high <= self._claim.rate or too_few_to_tell):
                return
            m = ceil(m * _STEP)

    def least_m(self) -> Measured:
        rate = self._claim.rate
        self._narrow(lambda point: point.rate > rate)
        self._narrow(lambda point: point.low > rate)
        self._narrow(lambda point: point.high > rate)
        low = max((point.m for point in self.points if point.low > rate), default=0) + 1
        high = self._bracket(lambda point: point.high > rate)[1]
        return Measured(self._bracket(lambda point: point.rate > rate)[1], low, high)

    def _bracket(self, too_small: Callable[[Point], bool]) -> tuple[int, int | None]:
        """Return the last size tried that is too small, and the next one tried."""
        last = max((point.m for point in self.points if too_small(point)), default=0)
        return last, min((m for m in self._points if m > last), default=None)

    def _narrow(self, too_small: Callable[[Point], bool]) -> None:
        below, above = self._bracket(too_small)
        # Past three digits, neighbouring sizes differ by less than any count of trials can see.
        while above is not None and above - below > max(1, below // 1000):
            self._probe((below + above) // 2)
            below, above = self._bracket(too_small)

    def _within_reach(self, m: int) -> bool:
        cost = self._runner.experiment.cost(self._setup._replace(m=m))
        if m > _LARGEST_M or memory_needed(cost) > memory_allowed():
            return False
        # A wrong bound can be far too small, so go on past it while that is cheap.
        fewest = max(trials_to_confirm(float(self._claim.rate), _PROBE_RISK), self._trials or 0)
        return m <= 2 * self._setup.m or fewest * cost.seconds <= _LONGEST_EXTRA_PROBE_SECONDS

    def _probe(self, m: int) -> Point:
        setup, experiment = self._setup._replace(m=m), self._runner.experiment
        trials = self._trials or trial_count(
            experiment.cost(setup), self._claim.rate, _PROBE_SECONDS, _PROBE_RISK
        )
        self._points[m] = _probed(self._runner, setup, self._claim, trials)
        return self._points[m]


def may_be_too_few(experiment: Experiment, m: int) -> bool:
    """A caller's learner may need some examples to start, as five neighbours need five."""
    return bool(m < min(_FEW_EXAMPLES, experiment.settings.values["m"] or inf))


def _probed(runner: Runner, setup: Setup, claim: RateClaim, trials: int) -> Point:
    totals = runner.totals(setup, runner.experiment.claims(setup), trials, probe=True)
    try:
        tally = deque(totals, maxlen=1)[0][claim.measure]
    except TrialError:
        if not may_be_too_few(runner.experiment, setup.m):
            raise
        return Point(setup.m, 0, 1.0, 1.0, 1.0)
    rate = tally.failures / tally.trials
    return Point(setup.m, tally.trials, rate, *rate_interval(tally, _PROBE_RISK))


def onset(runner: Runner, setup: Setup, claim: RateClaim) -> Onset:
    """Take a quick look for the size below which the learner often fails, with no range for it."""
    level, points = max(claim.rate, _RAREST_SEEN), []
    left, below, above = _ONSET_SECONDS, 0, None
    while above is None or above - below > max(1, below // 12):
        m = max(2 * below, 1) if above is None else (below + above) // 2
        cost = runner.experiment.cost(at := setup._replace(m=m))
        trials = min(max(int(_ONSET_SECONDS / 25 / cost.seconds), _FEWEST_GLANCED), 4000)
        left -= trials * cost.seconds
        if m > 2 * setup.m or left < 0 or memory_needed(cost) > memory_allowed():
            break
        points.append(_probed(runner, at, claim, trials))
        below, above = (m, above) if points[-1].rate > level else (below, m)
    return Onset(above, level, sorted(points))
