"""Weighted majority (Figure 7) follows n experts, of which k are good: each may err only so often.
`--loss` means what it does in the bound under test: the best expert's mistakes (the other good ones
get one more each in turn), each good expert's, or their total. All three bounds are checked on the
same runs, each at its own loss, and one run over a limit refutes. The adversary splits the weight
as evenly as it can and makes the heavier side wrong; it is greedy, so it may fall short of the
worst order. In random order the other experts guess, for m rounds.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import log, log1p
from typing import TypeAlias

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError, LimitError
from colt_calc.learners.experts import WeightedMajority
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Claim, LimitClaim
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Setup
from colt_calc.simulation.online import (
    MISTAKES,
    ORDER,
    OnlineExperiment,
    play,
    until_known,
)
from colt_calc.simulation.pac import run_cost

Rounds: TypeAlias = Iterator[tuple[list[bool], bool]]

BEST, EACH, TOTAL = "weighted-majority", "weighted-majority-each", "weighted-majority-total"
_MOST_EXPERTS = 10**6


def adversary(learner: WeightedMajority, allowed: list[int], rng: np.random.Generator) -> Rounds:
    """Split the experts for as long as that works. Rounds in which none errs are always allowed."""
    yield from _split_votes(learner, allowed, rng)
    n = len(learner.weights)
    yield from until_known(learner, [([label] * n, label) for label in (True, False)])


def _split_votes(learner: WeightedMajority, allowed: list[int], rng: np.random.Generator) -> Rounds:
    """Force mistakes while the experts that may still err hold half of the weight.

    The first experts are the good ones, and `allowed` says how often each may err.
    """
    n, left = len(learner.weights), list(allowed)
    while True:
        weights, total = learner.weights, sum(learner.weights)
        free = [i for i in rng.permutation(n).tolist() if i >= len(left) or left[i]]
        wrong, weight, spare = set(), 0, None
        for i in sorted(free, key=weights.__getitem__, reverse=True):
            if 2 * (weight + weights[i]) <= total:
                wrong.add(i)
                weight += weights[i]
            else:
                spare = i
        if 2 * weight < total:
            if spare is None:
                return
            wrong.add(spare)
        left = [count - (i in wrong) for i, count in enumerate(left)]
        # The wrong side votes 0, which wins a tie.
        votes = [i not in wrong for i in range(n)]
        if learner.predict(votes):
            return
        yield votes, True


def random_rounds(n: int, m: int, allowed: list[int], rng: np.random.Generator) -> Rounds:
    labels = rng.random(m) < 0.5
    wrong = rng.random((m, n)) < 0.5
    for expert, count in enumerate(allowed):
        wrong[:, expert] = rng.permutation(m) < min(count, m)
    return zip((labels[:, np.newaxis] ^ wrong).tolist(), labels.tolist(), strict=True)


class WeightedMajorityExperiment(OnlineExperiment):
    summary = "Weighted majority follows a pool of experts, a few of which seldom err."
    options = (
        Option("n", "number of experts", "integer", default="32"),
        Option("k", "number of good experts (by default 2, or n if that is less)", "integer"),
        Option(
            "loss",
            "mistakes of the good experts, as the bound counts them (by default 5, or 0 at beta 0)",
            "integer",
            "[0, inf)",
        ),
        Option("beta", "factor on the weight of an expert that errs", "real", "[0, 1)", "0.5"),
        ORDER,
    )
    bounds = (BEST, EACH, TOTAL)
    learner_ids = (*ANY_LEARNER, "weighted-majority")
    length = 100

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        values = settings.values
        self.n: int = values["n"]
        self.k: int = values["k"] or min(2, self.n)
        self.beta: Fraction = values["beta"]
        self.loss: int = (5 if self.beta else 0) if values["loss"] is None else values["loss"]
        if self.k == self.n:
            self.more_chances = "Raise --n." if self.adversarial else "Raise --n or --m."
        if self.k > self.n:
            raise InputError(
                f"There cannot be {self.k} good experts among {self.n}", "Lower --k or raise --n"
            )
        if self.n > _MOST_EXPERTS:
            raise LimitError("That is too many experts", f"Keep --n at most {_MOST_EXPERTS}")
        if self.loss and not self.beta:
            raise InputError(
                "At beta 0 one mistake silences an expert for good, so the bounds need one that "
                "never errs",
                "Raise --beta, or give --loss 0",
            )

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {"n": self.n, "k": self.k, "loss": self.loss, "beta": self.beta}

    def allowed(self, entry: Entry) -> list[int]:
        """Return how often each good expert may err."""
        if entry.id == EACH or not self.beta:
            return [self.loss] * self.k
        if "k" not in entry.parameters:
            return [self.loss + i for i in range(self.k)]
        # A shared total meets either reading of the loss, so it suits a course's own entry too.
        return [(self.loss + i) // self.k for i in range(self.k)]

    def _others(self, setup: Setup) -> dict[str, str]:
        return {
            f"{MISTAKES} ({name})": name for name in self.bounds if name != setup.bound.entry.id
        }

    def measures(self, setup: Setup) -> Sequence[str]:
        return [MISTAKES, *self._others(setup)]

    def claims(self, setup: Setup) -> Sequence[Claim]:
        allowed = self.allowed(setup.bound.entry)
        inputs = {
            BEST: {"loss": min(allowed)},
            EACH: {"loss": max(allowed), "k": self.k},
            TOTAL: {"loss": sum(allowed), "k": self.k},
        }
        others = [
            LimitClaim(
                measure, int(setup.bound.other(name, n=self.n, beta=self.beta, **inputs[name]))
            )
            for measure, name in self._others(setup).items()
        ]
        return [*super().claims(setup), *others]

    def cost(self, setup: Setup) -> Cost:
        beta, least = self.beta, min(self.allowed(setup.bound.entry))
        penalty = least * log1p((1 - beta) / beta) if least else 0
        mistakes = (log(self.n) + penalty) / max(log1p((1 - beta) / (1 + beta)), 1e-100) + 1
        rounds = setup.m or mistakes
        # The weights grow longer with every mistake.
        length = min(mistakes, rounds) * beta.denominator.bit_length() / 8
        each = 7e-7 + length * 3e-9 if self.adversarial else 1.3e-7 + length * 1e-9
        seconds = rounds * (self.n * each + (8e-6 if self.adversarial else 2e-6)) + self.k * 1e-5
        memory = self.n * (250 + 2 * length + 18 * setup.m) + 100 * setup.m
        return run_cost(seconds, memory, "Lower --n, --loss, --beta or --m")

    def mistakes(self, setup: Setup, rng: np.random.Generator) -> int:
        learner, allowed = WeightedMajority(self.n, self.beta), self.allowed(setup.bound.entry)
        if self.adversarial:
            rounds = adversary(learner, allowed, rng)
        else:
            rounds = random_rounds(self.n, setup.m, allowed, rng)
        return play(setup, learner, rounds)

    def chances_to_err(self, setup: Setup) -> int | None:
        rounds = super().chances_to_err(setup)
        if self.k < self.n:
            return rounds
        # A vote goes wrong only when some expert does.
        losses = sum(self.allowed(setup.bound.entry))
        return min(losses, rounds or losses)

    def describe(self, setup: Setup) -> str:
        allowed = self.allowed(setup.bound.entry)
        least, most = min(allowed), max(allowed)
        each = f"{least}" if least == most else f"{least} to {most}"
        order = "against an adversary" if self.adversarial else f"for {setup.m} random rounds"
        return (
            f"Weighted majority over {self.n} experts, {self.k} of them allowed only {each} "
            f"mistakes each ({sum(allowed)} in all), {order}."
        )


EXPERIMENT = WeightedMajorityExperiment
