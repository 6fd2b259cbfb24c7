"""A DNF of `--k` terms is learned as a k-CNF, by a reduction to conjunctions.

Each clause of at most k literals becomes a new attribute, and FIND-S keeps the clauses that every
positive example satisfies. The target's terms each have `--width` attributes of their own, out of
`--n` uniform ones, and the bound gets the number of k-CNF formulas as H. A trial fails when the
true error is above eps. That error is counted over all 2^n instances, which limits `--n` to 20.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb

import numpy as np
from numpy.typing import NDArray

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.k_cnf import k_cnf_tables
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.options import ATTRIBUTES, DELTA, EPS, WIDTH, by_default
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally

_MOST_ATTRIBUTES = 20
_USUAL_WIDTH = 3
# NumPy pays for each row of a truth table, so it takes this many trials to share that price.
_BATCH = 64


class KCnf(PacExperiment):
    summary = "A k-term DNF is learned as a k-CNF, by a reduction to conjunctions."
    options = (
        ATTRIBUTES._replace(default="8"),
        Option("k", "terms in the target, and literals in a clause", "integer", default="2"),
        by_default(WIDTH, f"{_USUAL_WIDTH}, or as many as fit"),
        EPS,
        DELTA,
    )
    bounds = ("finite", "finite-exact")
    learner_ids = CONSISTENT
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        self.k: int = values["k"]
        self.width: int = values["width"] or max(min(_USUAL_WIDTH, self.n // self.k), 1)
        self.class_spec = f"k-cnf:n={self.n},k={self.k}"
        if self.n > _MOST_ATTRIBUTES:
            raise InputError(
                "The true error is counted over all 2^n instances, which is too many for n = "
                f"{self.n}",
                f"Keep --n at most {_MOST_ATTRIBUTES}",
            )
        if self.k * self.width > self.n:
            fix = "--k or --width" if self.width > 1 else "--k"
            raise InputError(
                f"The target's terms need {self.k * self.width} attributes in all, and n is "
                f"{self.n}",
                f"Lower {fix}, or raise --n",
            )
        self.clauses = sum(comb(self.n, i) << i for i in range(1, self.k + 1))
        self.mass = 1 - (1 - Fraction(1, 2**self.width)) ** self.k

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        # A formula is a set of clauses, and there are no more concepts than truth tables.
        bits = min(self.clauses, 2**self.n)
        d = sum(comb(self.n, i) for i in range(self.k + 1))
        return {"H": f"2^{bits}", "d": d, "eps": self.eps, "delta": self.delta}

    def cost(self, setup: Setup) -> Cost:
        # The clauses on one set of attributes visit each instance once between them.
        visits = sum(comb(self.n, i) for i in range(1, self.k + 1)) << self.n
        nanoseconds = 6 * setup.m + 1.2 * visits + (4 << self.n) + 100 * self.clauses
        return Cost(nanoseconds * 1e-9, memory=40 * setup.m + (4 << self.n), batch=_BATCH)

    def truth_table(self) -> NDArray[np.bool_]:
        """Return the target's label for each instance. Its terms take the first attributes."""
        cube, term = np.arange(2**self.n), 2**self.width - 1
        shifts = (self.n - self.width * i for i in range(1, self.k + 1))
        return np.asarray(np.any([(cube >> shift) & term == term for shift in shifts], axis=0))

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        target = self.truth_table()
        instances = rng.integers(2**self.n, size=(trials, setup.m), dtype=np.uint32)
        accepted = k_cnf_tables(self.n, self.k, instances, target.take(instances))
        wrong = (accepted != target[:, np.newaxis]).sum(axis=0)
        return {ERROR: self.counted_errors(wrong, 2**self.n)}

    def describe(self, setup: Setup) -> str:
        return (
            f"FIND-S over the {self.clauses} clauses of a {self.k}-CNF on {self.n} uniform "
            f"attributes, on samples of {setup.m}, with a {self.k}-term DNF target of mass "
            f"{float(self.mass):.3g}."
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        return [
            Fact("width", self.width),
            Fact("clauses", self.clauses),
            Fact("target_mass", float(self.mass)),
        ]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if self.mass > self.eps:
            return ()
        return [
            f"The target's mass, {float(self.mass):.3g}, is not above eps, so the learner cannot "
            "fail and this run checks nothing. Lower --width or --eps."
        ]


EXPERIMENT = KCnf
