"""What a simulation found, beside what theory says of the same problem."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from colt_calc.comparison.contest import Contest
from colt_calc.comparison.ranking import compare
from colt_calc.errors import ColtError
from colt_calc.registry.model import Entry, Kind
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import LimitClaim, RateClaim, goal_of
from colt_calc.simulation.curve import Measured, Onset, Point
from colt_calc.simulation.experiment import ERROR, Experiment, Fact, Table
from colt_calc.simulation.tally import Tally
from colt_calc.simulation.unseen import Need
from colt_calc.simulation.verdict import Finding, Verdict, overall

_CURVE_POINTS = 16


class KnownSize(NamedTuple):
    bound: str
    kind: Kind
    m: int


def known_sizes(experiment: Experiment, bound: Bound) -> list[KnownSize]:
    """Return the tested size, and the sharpest ones known for the whole of the class."""
    if bound.quantity != "m":
        return []
    kind: Kind = "necessary" if bound.necessary else "sufficient"
    tested = KnownSize(bound.entry.id, kind, bound.value)
    sizes = {} if bound.other_learner else {tested.bound: tested}
    if experiment.class_spec is None or bound.guarantee is None:
        return list(sizes.values())
    supplied = experiment.supplies(bound.entry)
    wanted = ("eps", "delta", *(["eta"] if bound.guarantee == "noisy" else []))
    problem = {name: supplied[name] for name in wanted if name in supplied}
    with suppress(ColtError):
        values = problem | {"class": experiment.class_spec}
        ranking = compare(Contest(bound.registry, values, guarantee=bound.guarantee))
        # A bound for some other special learner says nothing about this one.
        fitting = (row for row in ranking.sufficient if _holds_for(row.answer.entry, experiment))
        for row in [*ranking.necessary[:1], *islice(fitting, 1)]:
            entry = row.answer.entry
            sizes.setdefault(entry.id, KnownSize(entry.id, entry.kind, int(row.answer.value)))
    return sorted(sizes.values(), key=lambda size: size.m)


def _holds_for(entry: Entry, experiment: Experiment) -> bool:
    if entry.id in experiment.bounds:
        return entry.learner is None or entry.learner_id in experiment.learner_ids
    is_general = entry.compare is not None and not entry.compare.needs
    return is_general and entry.learner_id in experiment.learner_ids


def promised_curve(bound: Bound, claim: RateClaim, floor: float) -> list[tuple[int, float]]:
    """Return the bound's sample size at failure rates from nearly 1 down to `floor`."""
    delta = bound.inputs.get("delta")
    if bound.other_learner or bound.quantity != "m" or not isinstance(delta, Fraction):
        return []
    curve = []
    for step in range(_CURVE_POINTS + 1):
        # The points crowd near 1, where the curve bends and a chord would cut below it.
        other = Fraction(f"{0.99 * floor ** ((step / _CURVE_POINTS) ** 2):.3g}")
        # Where the theorem's conditions fail, the curve has no point.
        with suppress(ColtError):
            curve.append((bound.at(delta=other), float(other * claim.rate / delta)))
    return curve


@dataclass(frozen=True)
class Simulation:
    learner: str
    description: str
    scope: str  # a sentence on how far the result reaches
    bound: Bound | None = field(compare=False)
    options: Mapping[str, object]
    defaulted: frozenset[str]  # the options that were not given
    class_spec: str | None
    m: int | None
    seed: int
    deterministic: bool
    findings: Sequence[Finding]  # the bound's claim comes first
    facts: Sequence[Fact]
    warnings: Sequence[str]
    notes: Sequence[str]
    interrupted: bool = False
    curve: Sequence[Point] = ()
    promised_curve: Sequence[tuple[int, float]] = ()
    measured: Measured | None = None
    known_sizes: Sequence[KnownSize] = ()
    onset: Onset | None = None
    table: Table | None = None
    unseen: Tally | None = None  # the errors at m, if rows are held back and enough are left
    need: Need | None = None  # in place of the curve, `measured` and `onset`, if rows are held back
    find_m: bool = False

    @property
    def eps(self) -> Fraction:
        eps = self.options["eps"]
        assert isinstance(eps, Fraction)
        return eps

    @property
    def held_back(self) -> Table | None:
        return self.table if self.table and self.table.holds_back else None

    @property
    def is_trivial(self) -> bool:
        """Whether the goal is met by always giving the commonest label."""
        claim = self.goal.claim
        if not (self.table and isinstance(claim, RateClaim) and claim.threshold):
            return False
        return claim.measure == ERROR and self.table.baseline <= claim.threshold

    @property
    def goal(self) -> Finding:
        claim = goal_of([finding.claim for finding in self.findings])
        return next(finding for finding in self.findings if finding.claim is claim)

    @property
    def verdict(self) -> Verdict:
        return overall(self.findings)

    @property
    def trials(self) -> int:
        return self.findings[0].tally.trials

    def first(self, kind: type[RateClaim] | type[LimitClaim]) -> Finding | None:
        """Return the leading finding about a failure rate, or about a limit."""
        return next((found for found in self.findings if isinstance(found.claim, kind)), None)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of the trials that had finished."""

    def __init__(self, result: Simulation) -> None:
        super().__init__()
        self.result = result
