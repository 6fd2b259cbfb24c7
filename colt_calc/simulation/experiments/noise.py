"""The learner minimises disagreements over all 3^n conjunctions, on uniform examples with noise.

The target is the conjunction of the first `--k` attributes, and a trial fails when the exact true
error, on clean examples, is above eps. `--noise` picks the model: `classification` flips labels
at random, `malicious-classification` lets an adversary choose a label, `malicious` lets it choose
a whole example, and `uniform-attribute` and `product-attribute` flip attributes. The adversary
backs the conjunction whose error is least above eps. The bounds are stated for random
classification noise, so the other four models are measured but get `no-claim`. The search is
exhaustive, which limits `--n` to 16. Against `noise-exact`, ties are broken at random.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.erm import FREE, covered_sums, erm_conjunctions
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Claim, Outcomes
from colt_calc.simulation.experiment import ANY_LEARNER, CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.options import (
    ATTRIBUTES,
    DELTA,
    EPS,
    ETA,
    LITERALS,
    by_default,
    check_literals,
)
from colt_calc.simulation.pac import ERROR, PacExperiment
from colt_calc.simulation.tally import Tally

_MODELS = {
    "classification": "random classification noise",
    "malicious-classification": "malicious classification noise",
    "malicious": "malicious noise",
    "uniform-attribute": "uniform random attribute noise",
    "product-attribute": "product random attribute noise",
}
_MOST_ATTRIBUTES = 16


class Noise(PacExperiment):
    summary = "Minimising disagreements learns a conjunction from noisy examples."
    options = (
        Option("noise", "model of noise", "choice", default="classification", choices=[*_MODELS]),
        ETA,
        Option(
            "rates",
            "for product-attribute, each attribute's rate, at most eta (a list such as 0.2:0 "
            "repeats along them; by default eta:0)",
            "reals",
            "[0, 0.5)",
        ),
        ATTRIBUTES._replace(default="5"),
        by_default(LITERALS, "2, or n if that is less"),
        EPS,
        DELTA,
    )
    bounds = ("noise", "noise-sharp", "noise-exact", "noise-vc")
    learner_ids: Sequence[str] = (*ANY_LEARNER, "erm", "fewest-disagreements")
    variants: ClassVar = {"random-ties": ["random-ties"]}
    guarantees = ("noisy",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.model: str = values["noise"]
        self.n: int = values["n"]
        self.k: int = min(2, self.n) if values["k"] is None else values["k"]
        self.eta: Fraction = values["eta"]
        self.class_spec = f"conjunctions:n={self.n}"
        if self.n > _MOST_ATTRIBUTES:
            raise InputError(
                f"The learner tries all 3^n conjunctions, which is too many for n = {self.n}",
                f"Keep --n at most {_MOST_ATTRIBUTES}",
            )
        check_literals(self.k, self.n)
        if not self.eta:
            self.learner_ids = CONSISTENT
        self.rates = self._attribute_rates(values["rates"])

    def _attribute_rates(self, given: tuple[Fraction, ...] | None) -> tuple[Fraction, ...]:
        is_product = self.model == "product-attribute"
        if given is None:
            return (self.eta, Fraction(0)) if is_product else (self.eta,)
        if not is_product:
            raise InputError(
                f"--rates has no meaning for {_MODELS[self.model]}",
                "Leave it out, or add --noise product-attribute",
            )
        if len(given) > self.n:
            raise InputError(
                f"--rates lists {len(given)} rates for {self.n} attributes",
                "List fewer, or raise --n",
            )
        if max(given) > self.eta:
            raise InputError(
                f"An attribute's rate, {number_text(max(given))}, cannot exceed eta = "
                f"{number_text(self.eta)}",
                "Lower --rates or raise --eta",
            )
        return given

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        sizes = {"n": self.n, "H": 3**self.n, "d": self.n}
        return {**sizes, "eta": self.eta, "eps": self.eps, "delta": self.delta}

    def claims(self, setup: Setup) -> Sequence[Claim]:
        void = None
        if self.model != "classification" and self.eta:
            void = (
                f"{setup.bound.entry.id} is stated for random classification noise, and this is "
                f"{_MODELS[self.model]}."
            )
        return [self.error_claim(void)]

    def cost(self, setup: Setup) -> Cost:
        each = {"classification": 14, "malicious-classification": 20, "malicious": 24}
        nanoseconds = each.get(self.model, 10 + 5 * self.n)
        return Cost(
            seconds=(nanoseconds * setup.m + 20 * 3**self.n + 200) * 1e-9,
            memory=32 * setup.m + 32 * 3**self.n,
            shared_memory=32 * 3**self.n,
        )

    def target(self, instances: NDArray[np.uint16]) -> NDArray[np.bool_]:
        # The first k attributes are the highest bits.
        return instances >= (1 << self.n) - (1 << (self.n - self.k))

    def _cube(self) -> NDArray[np.uint16]:
        return np.arange(2**self.n, dtype=np.uint16)

    def misclassified(self) -> NDArray[np.int64]:
        """Count the instances that each conjunction gets wrong."""
        positive = self.target(self._cube())
        balance = np.where(positive, -1, 1)[:, np.newaxis]
        return covered_sums(self.n, balance)[:, 0] + (1 << (self.n - self.k))

    @property
    def _allowed(self) -> int:
        """The most instances that a passing hypothesis gets wrong."""
        return floor(self.eps * (1 << self.n))

    def rival(self) -> NDArray[np.bool_]:
        """Return the truth table of the bad conjunction that is nearest to the target."""
        wrong = self.misclassified()
        bad = np.flatnonzero(wrong > self._allowed)
        digits = int(bad[wrong[bad].argmin()] if bad.size else wrong.argmax())
        cube, covered = self._cube(), np.ones(2**self.n, np.bool_)
        for bit in range(self.n):
            digits, digit = divmod(digits, 3)
            if digit != FREE:
                covered &= (cube >> bit) & 1 == digit
        return covered

    def examples(
        self, rng: np.random.Generator, m: int, trials: int
    ) -> tuple[NDArray[np.uint16], NDArray[np.bool_]]:
        """Draw clean examples by [trial, example], and corrupt them."""
        shape = (trials, m)
        instances = rng.integers(2**self.n, size=shape, dtype=np.uint16)
        labels = self.target(instances)
        if self.model.endswith("attribute"):
            for attribute in range(self.n):
                flipped = rng.random(shape) < float(self.rates[attribute % len(self.rates)])
                instances ^= flipped * np.uint16(1 << (self.n - 1 - attribute))
            return instances, labels
        noisy = rng.random(shape) < float(self.eta)
        if self.model == "classification":
            return instances, labels ^ noisy
        rival, at = self.rival(), np.flatnonzero(noisy)
        if self.model == "malicious":
            disputed = np.flatnonzero(rival != self.target(self._cube()))
            instances.put(at, rng.choice(disputed, at.size))
        labels.put(at, rival[instances.take(at)])
        return instances, labels

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        examples = self.examples(rng, setup.m, trials)
        chosen = erm_conjunctions(self.n, *examples, rng if self.variant else None)
        wrong = self.misclassified()[chosen]
        return {ERROR: self.counted_errors(wrong, 2**self.n)}

    def describe(self, setup: Setup) -> str:
        rates = ":".join(number_text(rate) for rate in self.rates)
        return (
            f"Minimising disagreements over the {3**self.n} conjunctions of {self.n} uniform "
            f"attributes, on samples of {setup.m} with a {self.k}-literal target and "
            f"{_MODELS[self.model]} at rate {rates}."
            + " Ties are broken at random."
            * bool(self.variant)
        )

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        return [Fact("k", self.k), Fact("target_mass", 2.0**-self.k)]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        # The worst conjunction is the constant, a negated target literal, or a single instance.
        mass = Fraction(1, 2**self.k)
        worst = max(1 - mass, Fraction(1, 2) + mass) if self.k else 1 - Fraction(1, 2**self.n)
        if worst > self.eps:
            return ()
        return [
            "No conjunction has an error above eps, so no trial can fail and this run checks "
            "nothing. Lower --eps."
        ]


EXPERIMENT = Noise
