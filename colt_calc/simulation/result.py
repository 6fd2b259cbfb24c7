"""What a simulation found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import LimitClaim, RateClaim, goal_of
from colt_calc.simulation.curve import Measured, Onset, Point
from colt_calc.simulation.experiment import ERROR, Fact, Table
from colt_calc.simulation.tally import Tally
from colt_calc.simulation.theory import KnownSize
from colt_calc.simulation.unseen import Need
from colt_calc.simulation.verdict import Finding, Verdict, overall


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
