"""Winnow learns a monotone disjunction of k of n attributes, and one run with more mistakes than
the bound refutes it. `--update divide` is Figure 6 and is held to `winnow-divide`, while `--update
zero` is held to `winnow`. Against the other one's bound the verdict is `no-claim`, except that a
run can refute the chapter's claim that `winnow` holds for Figure 6.
The adversary is greedy, so it may fall short of the worst order. With `--width` the
target is a DNF of k terms, Winnow gets one attribute for each possible term, and the adversary
picks from m drawn examples. `--sequence` replays a [table](examples.md) whose lines are bits and
then a label, such as `0110 1`, with `#` for comments. If no disjunction of at most k attributes
gives those labels, the verdict is `no-claim`.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb, log, log1p
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.settings import Settings
from colt_calc.commands import READING, Option
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.disjunction_fit import shortest_disjunction, unexplained
from colt_calc.learners.winnow import Winnow, term_count, term_features, usual_theta
from colt_calc.registry.model import Entry
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, LimitClaim
from colt_calc.simulation.data_file import reading_of
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Setup
from colt_calc.simulation.online import MISTAKES, ORDER, OnlineExperiment, play
from colt_calc.simulation.options import ATTRIBUTES, UPDATE, WIDTH, by_default
from colt_calc.simulation.pac import run_cost
from colt_calc.simulation.tally import Tally
from colt_calc.tables.columns import Limit
from colt_calc.tables.examples import read_examples

_MOST_TERMS = 10**7
_LONGEST_REPLAY = Limit(rows=100_000, cells=10**7 + 100_000)
_WIDEST = 20
_UPDATES: Mapping[str | None, str] = {"winnow-zero": "zero", "winnow-divide": "divide"}
# Nearer to 1 than this, the exact powers of alpha grow too long to compare with theta.
_LEAST_ALPHA = Fraction(1001, 1000)
Bits: TypeAlias = NDArray[np.bool_]


class WinnowMistakes(OnlineExperiment):
    summary = "Winnow learns a monotone disjunction or a DNF, or replays a file of examples."
    options = (
        by_default(ATTRIBUTES, "128, or 10 with --width, or the file's"),
        Option(
            "k",
            "attributes or terms in the target (by default 3, or the fewest that label the file)",
            "integer",
        ),
        Option("alpha", "factor by which a weight is promoted", "real", "(1, inf)", "2"),
        Option("theta", "threshold (by default half the number of weights)", "real", "(0, inf)"),
        UPDATE,
        ORDER,
        WIDTH._replace(meaning=f"{WIDTH.meaning}, which makes it a DNF"),
        Option("sequence", "examples to replay: on each line the bits, then the label", "file"),
        *READING,
    )
    bounds = ("winnow-divide", "winnow")
    learner_ids: Sequence[str] = (*ANY_LEARNER, "winnow-divide")
    length = 500

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.width: int | None = values["width"]
        self.n: int = values["n"] or (10 if self.width else 128)
        self.k: int = values["k"] or min(3, self.n)
        self.alpha: Fraction = values["alpha"]
        self.to_zero: bool = values["update"] == "zero"
        if self.to_zero:
            self.learner_ids = (*ANY_LEARNER, "winnow-zero")
        else:
            self.misprinted = ("winnow",)
        self.replay: list[tuple[Bits, bool]] = []
        self.file_warnings: Sequence[str] = ()
        self.void: str | None = None
        if values["sequence"] is not None:
            self._load_replay()
        elif unused := [option.name for option in READING if option.name in settings.given]:
            raise InputError(
                f"--{unused[0]} is for the file of --sequence", "Give one, or leave it out"
            )
        self.features = self._count_terms(self.width) if self.width else self.n
        self.theta: Fraction = values["theta"] or usual_theta(self.features, self.alpha)
        if not self.width and self.k > self.n:
            raise InputError(
                f"A target cannot have {self.k} of {self.n} attributes", "Lower --k or raise --n"
            )
        if self.alpha < _LEAST_ALPHA:
            raise LimitError(
                "alpha is too near 1 to simulate", f"Keep --alpha at least {float(_LEAST_ALPHA)}"
            )
        if self.theta < 1 / self.alpha:
            raise InputError(
                "Winnow's bounds need theta to be at least 1/alpha",
                f"Raise --theta to {number_text(1 / self.alpha)} or more",
            )

    def _load_replay(self) -> None:
        values = self.settings.values
        for name in ("order", "width", "m"):
            if name in self.settings.given:
                raise InputError("--sequence fixes the examples", f"Leave out --{name}")
        self.deterministic = True
        self.more_chances = "Replay a longer file."
        examples = read_examples(values["sequence"], _LONGEST_REPLAY, reading_of(values), bits=True)
        self.notes, self.file_warnings = examples.notes, examples.warnings
        instances = np.array([column.bits() for column in examples.attributes]).T.copy()
        labels, self.source = np.array(examples.labels), os.path.basename(examples.source)
        self.replay = list(zip(instances, examples.labels, strict=True))
        self.n = instances.shape[1]
        if values["n"] not in (None, self.n):
            raise InputError(
                f"The examples have {self.n} attributes, but --n is {values['n']}", "Leave out --n"
            )
        if (place := unexplained(instances, labels)) is not None:
            line = f"{examples.label.unit.lower()} {examples.label.lines[place]}"
            self.k = values["k"] or 1
            self.void = (
                f"No monotone disjunction gives these labels: {line} is positive, but has no "
                "attribute that is off in every negative example."
            )
            return
        least, most = shortest_disjunction(instances, labels)
        self.k = values["k"] or max(most, 1)
        if self.k < most:
            found = "exists" if self.k < least else "was found in a limited search"
            self.void = (
                f"No monotone disjunction of at most k = {self.k} attributes that gives these "
                f"labels {found}. One of {most} does, so try --k {most}."
            )

    def _count_terms(self, width: int) -> int:
        if width > self.n:
            raise InputError(
                f"A term cannot have {width} literals over {self.n} attributes",
                "Lower --width or raise --n",
            )
        if width > _WIDEST or term_count(self.n, width) > _MOST_TERMS:
            raise LimitError(
                f"There are more than {_MOST_TERMS} possible terms, and each needs a weight",
                "Lower --width or --n",
            )
        if self.k > (widest := comb(self.n, width) << width):
            raise InputError(f"There are only {widest} terms of this width", "Lower --k")
        return term_count(self.n, width)

    def default_bound(self) -> str:
        return "winnow" if self.to_zero else "winnow-divide"

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"n": self.features, "k": self.k, "alpha": self.alpha, "theta": self.theta}

    def sample_size(self, bound: Bound) -> int | None:
        if self.replay:
            return None
        return self.length if self.width else super().sample_size(bound)

    def claims(self, setup: Setup) -> Sequence[Claim]:
        return [LimitClaim(MISTAKES, setup.bound.value, void=self.void)]

    def cost(self, setup: Setup) -> Cost:
        size, alpha, theta = self.features, float(self.alpha), float(self.theta)
        m = len(self.replay) if self.replay else setup.m
        promotions = self.k * (log(theta) / log1p(self.alpha - 1) + 1)
        if self.to_zero:
            demotions = min(promotions + size / theta, size)
        else:
            start = min(size / theta * alpha / (alpha - 1), size * (1 + 1 / log(alpha)))
            demotions = min(promotions * alpha, promotions * size) + start
        mistakes = promotions + demotions + 1
        if not m:
            seconds = mistakes * (5e-5 + size * 4e-8)
        elif self.adversarial and self.width:
            seconds = mistakes / 2 * (8e-5 + m * size * 6e-10)
        else:
            seconds = m * (4e-6 + size * 7e-9) + min(mistakes, m) * (1e-5 + size * 1e-8)
        if self.width:
            seconds += m * size * 1.5e-8 + 2**self.width * 2e-5
        fix = "Lower --n, --k or --m, or bring --alpha nearer to 2"
        return run_cost(seconds + 5e-5, size * (80 + 12 * m), fix)

    def mistakes(self, setup: Setup, rng: np.random.Generator) -> int:
        learner = Winnow(self.features, self.theta, self.alpha, to_zero=self.to_zero)
        return play(setup, learner, self.examples(learner, setup.m, rng))

    def examples(
        self, learner: Winnow, m: int, rng: np.random.Generator
    ) -> Iterable[tuple[Bits, bool]]:
        if self.replay:
            return iter(self.replay)
        # The terms of a DNF target are of full width, and those come last.
        first = term_count(self.n, self.width - 1) if self.width else 0
        relevant = np.zeros(self.features, np.bool_)
        relevant[first + rng.choice(self.features - first, self.k, replace=False)] = True
        if self.width:
            instances = term_features(rng.random((m, self.n)) < 0.5, self.width)
        elif self.adversarial:
            return free_adversary(learner, relevant, rng)
        else:
            # At this density half of the examples are positive.
            instances = rng.random((m, self.n)) < 1 - 0.5 ** (1 / self.k)
        labels = np.any(instances[:, relevant], axis=1)
        if self.adversarial:
            return pool_adversary(learner, instances, labels)
        return zip(instances, labels.tolist(), strict=True)

    def describe(self, setup: Setup) -> str:
        learner = f"Winnow, demoting {'to zero' if self.to_zero else 'by division'},"
        if self.replay:
            count, name = len(self.replay), self.source
            return f"{learner} on the {count} examples of {name}, over {self.n} attributes."
        target = f"a disjunction of {self.k} of {self.n} attributes"
        order = "against an adversary" if self.adversarial else f"with {setup.m} random examples"
        if self.width:
            target = (
                f"a {self.k}-term {self.width}-DNF over {self.n} attributes "
                f"({self.features} possible terms)"
            )
            order += f" that picks from {setup.m} random examples" * self.adversarial
        return f"{learner} on {target}, {order}."

    def chances_to_err(self, setup: Setup) -> int | None:
        return len(self.replay) if self.replay else super().chances_to_err(setup)

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        update = _UPDATES.get(setup.bound.entry.learner_id)
        if update is None or not setup.bound.other_learner:
            return [*self.file_warnings, *super().warnings(setup, tallies)]
        return [
            *self.file_warnings,
            f"The bound {setup.bound.entry.id} is proved for --update {update}. The bound for "
            f"this run's update is {self.default_bound()}.",
        ]


EXPERIMENT = WinnowMistakes


def free_adversary(
    learner: Winnow, relevant: Bits, rng: np.random.Generator
) -> Iterator[tuple[Bits, bool]]:
    """Keep each sum near theta, so that a demotion removes little and a promotion adds much."""
    theta = float(learner.theta)
    targets, others = np.flatnonzero(relevant), np.flatnonzero(~relevant)

    while True:
        instance = np.zeros(len(relevant), np.bool_)
        # Either kind of mistake is taken while it is to be had, false positives first.
        label = not learner.predict(~relevant)
        room = theta
        if label:
            weakest = targets[learner.exponents[targets].argmin()]
            instance[weakest] = True
            if learner.predict(instance):
                return
            room -= learner.weights[weakest]
        shuffled = rng.permutation(others)
        order = shuffled[learner.weights[shuffled].argsort(kind="stable")]
        fitting = int(learner.weights[order].cumsum().searchsorted(room, side="right"))
        # Rounding can misplace the cut by one. The last choice of each kind is sure to work.
        cuts = (fitting, fitting - 1, 0) if label else (fitting + 1, fitting + 2, len(order))
        for cut in cuts:
            instance[order] = False
            instance[order[: max(cut, 0)]] = True
            if learner.predict(instance) != label:
                break
        yield instance, label


def pool_adversary(learner: Winnow, pool: Bits, labels: Bits) -> Iterator[tuple[Bits, bool]]:
    """Show the misjudged example nearest to theta, until the whole pool is judged rightly."""
    table, theta = pool.astype(np.float64), float(learner.theta)
    while True:
        excess = np.einsum("ij,j->i", table, learner.weights) / theta - 1
        suspects = np.flatnonzero(((excess > 0) != labels) | np.isclose(excess, 0))
        for at in suspects[np.abs(excess[suspects]).argsort(kind="stable")]:
            if learner.predict(pool[at]) != labels[at]:
                yield pool[at], bool(labels[at])
                break
        else:
            return
