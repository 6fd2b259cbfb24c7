"""The greedy cover of Figure 4 learns an intersection of `--s` halfplanes, from examples that are
uniform on a square. Its candidates are the tangents to the hull of the positives, which cover at
least as much as any other halfplane consistent with them. A trial fails when the true error, an
exact area, is above eps. Every run must also stay within the number of halfplanes that
`greedy-cover` allows, and `--bound greedy-cover` tests that alone, on 1000 examples unless `--m`
is given. Only the plane is simulated, and the figure's own sample size, `--bound intersection`,
takes several gigabytes for one trial.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from colt_calc.learners.halfplanes import Points
from colt_calc.learners.intersection import swept_intersection
from colt_calc.registry.model import Entry
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, LimitClaim, Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Setup
from colt_calc.simulation.pac import ERROR
from colt_calc.simulation.plane import PlaneProblem, disagreement, uniform_points
from colt_calc.simulation.tally import Tally

SIZE = "halfspaces"
_COVER_SAMPLE = 1000


class Intersection(PlaneProblem):
    summary = "Greedy covering learns an intersection of halfplanes (Figure 4)."
    bounds = ("intersection-sharp", "intersection", "greedy-cover")
    learner_ids = (*ANY_LEARNER, "greedy-cover")
    quantities = ("m", SIZE)
    guarantees = ("realizable",)

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        # A limit on the size of the cover takes m as an input.
        m = self.settings.values.get("m") or _COVER_SAMPLE
        return {**super().supplies(entry), **({"m": m} if entry.gives == SIZE else {})}

    def sample_size(self, bound: Bound) -> int | None:
        return _COVER_SAMPLE if bound.quantity == SIZE else bound.value

    def claims(self, setup: Setup) -> Sequence[Claim]:
        if setup.bound.quantity == SIZE:
            return [LimitClaim(SIZE, setup.bound.value)]
        limit = int(setup.bound.other("greedy-cover", s=self.s, m=setup.m))
        return [self.error_claim(), LimitClaim(SIZE, limit)]

    def cost(self, setup: Setup) -> Cost:
        # The hull of uniform points has about this many corners, and each costs a pass.
        corners = min(3 * setup.m ** (1 / 3), 3 + (3 + self.s) * np.log(setup.m) / 2)
        passes = 25 + corners + self.s
        each = 1e-8 if setup.m < 10**5 else 1.4e-8
        return Cost(
            seconds=float(passes * (1.5e-5 + setup.m * each)) + self.s**2 * 3e-6,
            memory=24,
            shared_memory=130 * setup.m,
        )

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        errors, sizes = np.empty(trials), np.empty(trials, np.int64)
        for trial in range(trials):
            hypothesis = swept_intersection(*self.examples(rng, setup.m))
            errors[trial], sizes[trial] = disagreement(hypothesis, self.target), len(hypothesis)
        return {ERROR: self.float_errors(errors), SIZE: Outcomes(sizes)}

    def examples(self, rng: np.random.Generator, m: int) -> tuple[Points, NDArray[np.bool_]]:
        points, labels = uniform_points(rng, m), np.ones(m, np.bool_)
        for side in self.target:
            labels &= ~side.rejects(points)
        return points, labels

    def describe(self, setup: Setup) -> str:
        return f"Greedy covering on samples of {setup.m}, {self.problem_text()}."

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if setup.bound.quantity != SIZE:
            return super().warnings(setup, tallies)
        if setup.m > setup.bound.value:
            return ()
        return [
            "One halfplane for each example is within the limit, so no run can go over it and this "
            "one checks nothing. Raise --m or lower --s."
        ]


EXPERIMENT = Intersection
