"""The learner of Figure 5 finds an intersection of `--s` halfplanes by statistical queries, under
the uniform distribution on a square. Taken literally, it would try 1.7e15 candidates at the default
settings, so the pool here holds one halfplane for each way to split only `--m` unlabeled points,
100 by default. The guarantee does not cover so small a pool, and the verdict is `no-claim`. The
oracle works from exact areas, and moves each answer at random within what the query allows. A trial
fails when the true error, also an exact area, is above eps. The figure's own loop keeps the rounds
within their limit, so they are only reported. What can be refuted is the rest of the proof: each
trial runs the learner again with the target's own sides in the pool, and it must then reach an
error of at most eps within that limit.
"""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from colt_calc.calculator.solve import solve
from colt_calc.learners.halfplanes import Halfplane, Pool, Reals, separations
from colt_calc.learners.sq_intersection import sq_intersection
from colt_calc.registry.loading import load
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, LimitClaim, Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Fact, Setup
from colt_calc.simulation.pac import ERROR
from colt_calc.simulation.plane import (
    PlaneProblem,
    area,
    areas_rejected,
    disagreement,
    region,
    uniform_points,
)
from colt_calc.simulation.tally import Tally

ROUNDS, QUERIES = "rounds", "queries"
ROUNDS_TO_EPS = "rounds to reach eps with the target in the pool"
_POOL_SAMPLE = 100
_DECOYS = 200


class AreaOracle:
    """Answers statistical queries about the target, as loosely as their contract allows."""

    def __init__(self, target: Sequence[Halfplane], rng: np.random.Generator) -> None:
        self._target, self._rng = target, rng
        self.queries = 0

    def accepted(self, h: Sequence[Halfplane], label: bool, mu: float, theta: float) -> float:
        positive = area(region([*h, *self._target]))
        chance = positive if label else area(region(h)) - positive
        return float(self._answer(np.array([chance]), mu, theta)[0])

    def cut_off(
        self, h: Sequence[Halfplane], label: bool, pool: Pool, mu: float, theta: float
    ) -> Reals:
        positive = areas_rejected(region([*h, *self._target]), pool)
        chances = positive if label else areas_rejected(region(h), pool) - positive
        return self._answer(chances, mu, theta)

    def _answer(self, chances: Reals, mu: float, theta: float) -> Reals:
        self.queries += chances.size
        answers = np.maximum(chances, 0) * self._rng.uniform(1 - mu, 1 + mu, chances.size)
        # Below theta the oracle may decline or answer, so the learner must cope with both.
        answers[(chances < theta) & (self._rng.random(chances.size) < 0.5)] = np.nan
        return answers


class SqIntersection(PlaneProblem):
    summary = "Statistical queries learn an intersection of halfplanes (Figure 5)."
    bounds = ("sq-intersection",)
    learner_ids = (*ANY_LEARNER, "sq", "sq-greedy-cover")

    def sample_size(self, bound: Bound) -> int | None:
        return min(bound.value, _POOL_SAMPLE)

    def claims(self, setup: Setup) -> Sequence[Claim]:
        void = None
        if setup.m < setup.bound.value:
            void = (
                f"The pool comes from {setup.m} unlabeled points, and the guarantee applies only "
                f"to one from {setup.bound.value}."
            )
        limit = self._round_limit(setup.bound)
        return [
            self.error_claim(void),
            LimitClaim(ROUNDS, limit, void="The learner's own loop stops at this limit."),
            LimitClaim(ROUNDS_TO_EPS, limit),
        ]

    def _round_limit(self, bound: Bound) -> int:
        if bound.entry.id in self.bounds and "r" in bound.answer.reports:
            return int(bound.answer.reports["r"])
        entry = load().entry(self.bounds[0])
        return int(solve(load(), entry, self.supplies(entry)).reports["r"])

    def cost(self, setup: Setup) -> Cost:
        pool, sides = _pool_size(setup.m), self.s + 4
        rounds = 8 + self.s / 4
        # A pool too coarse for eps leaves the loop to run out, on a polygon that gains sides.
        if setup.m * self.eps <= 4:
            rounds, sides = 2 * self.s * log(3 / self.eps), sides + 8
        return Cost(
            seconds=pool * 1e-8 * (6 + sides * (1 + rounds / 8))
            + (1 + rounds) * (sides * 3e-5 + sides**2 * 1e-6),
            memory=32,
            shared_memory=130 * pool,
        )

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        errors, rounds, queries, to_eps = np.empty((4, trials))
        limit, second_rng = self._round_limit(setup.bound), rng.spawn(1)[0]
        for trial in range(trials):
            oracle, pool = AreaOracle(self.target, rng), separations(uniform_points(rng, setup.m))
            hypothesis = sq_intersection(oracle, pool, self.s, float(self.eps))
            errors[trial] = disagreement(hypothesis, self.target)
            rounds[trial], queries[trial] = len(hypothesis), oracle.queries
            to_eps[trial] = self._rounds_to_eps(pool, limit, second_rng)
        return {
            ERROR: self.float_errors(errors),
            ROUNDS: Outcomes(rounds),
            QUERIES: Outcomes(queries),
            ROUNDS_TO_EPS: Outcomes(to_eps),
        }

    def _rounds_to_eps(self, pool: Pool, limit: int, rng: np.random.Generator) -> int:
        """Learn from the target's sides among decoys. Ending above eps counts as over the limit."""
        decoys = rng.permutation(len(pool.offsets))[:_DECOYS]
        pool = Pool(
            np.append(pool.normals[decoys], [side.normal for side in self.target]),
            np.append(pool.offsets[decoys], [side.offset for side in self.target]),
        )
        hypothesis = sq_intersection(AreaOracle(self.target, rng), pool, self.s, float(self.eps))
        if disagreement(hypothesis, self.target) > self.eps:
            return max(len(hypothesis), limit) + 1
        return len(hypothesis)

    def describe(self, setup: Setup) -> str:
        return (
            f"Greedy covering by statistical queries, from a pool of the {_pool_size(setup.m)} "
            f"ways to split {setup.m} unlabeled points, {self.problem_text()}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        queries = tallies[QUERIES]
        text = f"{queries.mean:.0f} on average, {queries.greatest:.0f} at most"
        return [
            Fact("pool_size", _pool_size(setup.m)),
            Fact("most_queries", int(queries.greatest), "Queries", text),
        ]


def _pool_size(m: int) -> int:
    return m * (m - 1) + 2


EXPERIMENT = SqIntersection
