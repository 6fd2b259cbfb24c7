"""A rote learner, the best there is for random labels, faces the distribution behind a lower bound.

Each such witness has one common negative point and some rare points: `two-point` has one of mass
just above eps, labeled against the learner's guess; `spread` has d - 1 that share 8 eps; and
`unseen` has d - 1 of mass just above eps/j. The last two label their rare points at random. A trial
fails when the exact true error is above eps, and one example below the bound that must happen more
often than delta. A witness other than the bound's own gives `no-claim`. The failure rate can be so
little above delta that it takes more `--trials` to settle. A course's bound may rest on a witness
that colt does not know, so it is refuted only at a size that is enough for every distribution.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import e, floor
from typing import NamedTuple

import numpy as np

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.calculator.solve import solve
from colt_calc.commands import Option
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.rote import rote_labels
from colt_calc.registry.model import Entry
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, Outcomes
from colt_calc.simulation.experiment import CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.fit import is_own
from colt_calc.simulation.options import DELTA, EPS
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally

# "Just above": far too little for any number of trials to notice.
_NUDGE = Fraction(1, 10**10)
# Points are picked by a float, and j nudges must not add up to one more point.
_LARGEST_D = 10**9
_SMALLEST_EPS = Fraction(1, 10**12)


class Witness(NamedTuple):
    name: str
    rare: int  # how many rare points there are
    mass: Fraction  # of each
    j: int | None = None


class Lower(PacExperiment):
    summary = "The best learner fails on a hard distribution, one example below a lower bound."
    options = (
        Option("d", "VC dimension", "integer", "[2, inf)", "10", aliases=["vc-dim"]),
        Option(
            "witness",
            "hard distribution (by default the one that proves the bound)",
            "choice",
            choices=("two-point", "spread", "unseen"),
        ),
        Option("j", "wrong rare points that make a failure under unseen", "integer"),
        EPS,
        DELTA,
    )
    bounds = ("lower", "lower-exact", "lower-cantelli")
    learner_ids = CONSISTENT
    kinds = ("necessary",)
    guarantees = ("realizable",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.d: int = values["d"]
        self.j: int | None = values["j"]
        self.chosen: str | None = values["witness"] or ("unseen" if self.j else None)
        self._proofs: dict[str, Witness] = {}
        if self.d > _LARGEST_D or self.eps < _SMALLEST_EPS:
            raise LimitError(
                "The rare points would be too many or too rare to draw",
                "Keep --d at most 1e9 and --eps at least 1e-12",
            )
        if self.j and self.chosen != "unseen":
            raise InputError(f"The witness {self.chosen} has no j", "Leave out --j or --witness")
        least = floor((self.d - 1) * self.eps) + 1
        if self.j and not least <= self.j < self.d:
            raise InputError(
                "The rare points must have a mass below 1 in all, and j of them must exist",
                f"Choose --j from {least} to {self.d - 1}",
            )
        if self.chosen == "spread" and 8 * self.eps > 1:
            raise InputError(
                "The witness spread gives its rare points a mass of 8 eps, which is above 1",
                "Keep --eps at most 1/8",
            )

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"d": self.d, "eps": self.eps, "delta": self.delta}

    def sample_size(self, bound: Bound) -> int:
        if bound.value < 1:
            raise InputError(
                f"{bound.entry.id} asks for no examples here, so no sample is below it",
                "Raise --d, or lower --eps or --delta",
            )
        return bound.value - 1

    def witness(self, bound: Bound) -> Witness:
        proof = self._proof(bound)
        if self.chosen == "unseen":
            return self._unseen(self.j or proof.j or self._best_j(bound))
        return self._named(self.chosen) if self.chosen else proof

    def _proof(self, bound: Bound) -> Witness:
        """Return the witness that defeats one example fewer than the bound."""
        name = bound.answer.entry.id  # lower-exact hands a large d to lower-cantelli
        if name not in self._proofs:
            if name == "lower":
                d_binds = bound.value - 1 < (self.d - 1) / (32 * self.eps)
                self._proofs[name] = self._named("spread" if d_binds else "two-point")
            elif name == "lower-cantelli":
                self._proofs[name] = self._unseen(self._cantelli_j())
            else:
                self._proofs[name] = self._unseen(self._best_j(bound))
        return self._proofs[name]

    def _best_j(self, bound: Bound) -> int:
        # The j that fails most often at the size under test, not at the bound itself.
        inputs = {"d": self.d, "eps": self.eps, "m": bound.value - 1}
        exact = solve(bound.registry, bound.registry.entry("lower-exact"), inputs, "delta")
        return int(exact.reports.get("j") or self._cantelli_j())

    def _cantelli_j(self) -> int:
        return floor((self.d - 1) * max(self.eps, Fraction(1 / (2 * e)))) + 1

    def _named(self, name: str) -> Witness:
        if name == "spread":
            return Witness(name, self.d - 1, 8 * self.eps / (self.d - 1))
        return Witness(name, 1, min(self.eps * (1 + _NUDGE), Fraction(1)))

    def _unseen(self, j: int) -> Witness:
        mass = min(self.eps / j * (1 + _NUDGE), Fraction(1, self.d - 1))
        return Witness("unseen", self.d - 1, mass, j)

    def claims(self, setup: Setup) -> Sequence[Claim]:
        proof, void = self._proof(setup.bound), None
        if is_own(setup.bound.entry, self) and self.witness(setup.bound) != proof:
            at = f" at j = {proof.j}" if proof.j else ""
            void = (
                f"{setup.bound.entry.id} rests on the witness {proof.name}{at} here, "
                "and promises nothing about another."
            )
        claim = self.error_claim(void, above=True)
        return [claim._replace(unrefutable=self._unknown_witness(setup))]

    def _unknown_witness(self, setup: Setup) -> str | None:
        """Say why a learner that succeeds here would not show the bound to be false."""
        entry = setup.bound.entry
        if is_own(entry, self):
            return None
        # The d labels are the whole hypothesis, so this many examples do for every distribution.
        enough = setup.bound.other("occam-bits", bits=self.d, eps=self.eps, delta=self.delta)
        if setup.m >= enough:
            return None
        return (
            f"The learner fails rarely enough on this distribution, but {entry.id} may rest on a "
            "harder one. Try another --witness."
        )

    def cost(self, setup: Setup) -> Cost:
        points = self.witness(setup.bound).rare + 1
        return Cost(setup.m * 2e-8 + points * 4e-9 + 1e-7, 18 * setup.m + 3 * points + 64)

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        name, rare, mass, _ = self.witness(setup.bound)
        # The last point is the common one. Its label is no secret, so it never adds error.
        targets = np.zeros((trials, rare + 1), np.bool_)
        targets[:, :rare] = name == "two-point" or rng.integers(2, size=(trials, rare), dtype=bool)
        draws = rng.random((trials, setup.m))
        draws /= float(mass)
        instances = np.minimum(draws, rare, out=draws).astype(np.intp)
        labels = np.take_along_axis(targets, instances, axis=1)
        wrong = np.count_nonzero(rote_labels(rare + 1, instances, labels) != targets, axis=1)
        failed = wrong > floor(self.eps / mass)
        # Rounding must not carry a tie over the histogram's edge at eps.
        errors = wrong * float(mass)
        return {ERROR: Outcomes(np.where(failed, errors, errors.clip(0, float(self.eps))), failed)}

    def describe(self, setup: Setup) -> str:
        name, rare, mass, j = self.witness(setup.bound)
        size = f"just above {number_text(self.eps / (j or 1))}"
        if name == "two-point":
            points = f"one rare point of mass {size}, labeled against its guess"
        else:
            size = f"{float(mass):.3g}" if name == "spread" else size
            points = f"{rare} rare point{'s' * (rare > 1)} of mass {size}, labeled at random"
        return f"Rote learning on samples of {setup.m}, with a common point and {points}."

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        name, _, _, j = self.witness(setup.bound)
        return [Fact("witness", name, "Witness", f"{name}, j = {j}" if j else name), Fact("j", j)]


EXPERIMENT = Lower
