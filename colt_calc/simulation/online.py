"""What the experiments on mistake bounds share."""

import sys
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import ClassVar, TypeVar

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.learners.tabular import OnlineLearner
from colt_calc.registry.model import Kind
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, LimitClaim, Outcomes
from colt_calc.simulation.experiment import Experiment, Setup
from colt_calc.simulation.tally import Tally

MISTAKES = "mistakes"
ORDER = Option(
    "order",
    "who picks the examples: an adversary that watches the learner, or chance",
    "choice",
    default="adversarial",
    choices=("adversarial", "random"),
)

Instance = TypeVar("Instance")


def patience(setup: Setup) -> int:
    """Return where to stop a run that might never end: far past the limit, to show by how much."""
    return 10 * setup.bound.value + 1000


def play(
    setup: Setup, learner: OnlineLearner[Instance], examples: Iterable[tuple[Instance, bool]]
) -> int:
    """Teach a learner each example that it gets wrong, and count those without taking its word."""
    wrong = (example for example in examples if learner.predict(example[0]) != example[1])
    mistakes = 0
    for instance, label in islice(wrong, min(patience(setup), sys.maxsize)):
        learner.learn(instance, label)
        mistakes += 1
    return mistakes


def until_known(
    learner: OnlineLearner[Instance], examples: Sequence[tuple[Instance, bool]]
) -> Iterator[tuple[Instance, bool]]:
    """End an adversary's play: show any of these that the learner gets wrong, until none is."""
    while wrong := next((pair for pair in examples if learner.predict(pair[0]) != pair[1]), None):
        yield wrong


class OnlineExperiment(Experiment):
    """A trial is one run of an on-line learner, and its measure is the count of mistakes."""

    quantities = (MISTAKES,)
    kinds: ClassVar[Sequence[Kind]] = ("upper",)
    # The default of --m: how many examples a run in random order has.
    length: ClassVar[int | None] = None
    # How to give a run more chances to err.
    more_chances = "Raise --m."

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.adversarial: bool = settings.values["order"] == "adversarial"

    def sample_size(self, bound: Bound) -> int | None:
        if not self.adversarial:
            return self.length
        if self.length and "m" in self.settings.given:
            raise InputError(
                "The adversary goes on until it can force no more mistakes",
                "Leave out --m, or add --order random",
            )
        return None

    def claims(self, setup: Setup) -> Sequence[Claim]:
        return [LimitClaim(MISTAKES, setup.bound.value)]

    @abstractmethod
    def mistakes(self, setup: Setup, rng: np.random.Generator) -> int:
        """Run the learner once."""

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        counts = Outcomes(np.array([self.mistakes(setup, rng) for _ in range(trials)]))
        # The claims of one experiment are different limits on the same count.
        return dict.fromkeys(self.measures(setup), counts)

    def measures(self, setup: Setup) -> Sequence[str]:
        return [MISTAKES]

    def chances_to_err(self, setup: Setup) -> int | None:
        """Return the most mistakes that the examples leave room for, if there is such a number."""
        return None if self.adversarial else setup.m or None

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        chances = self.chances_to_err(setup)
        if chances is None or chances > setup.bound.value or setup.bound.necessary:
            return ()
        return [
            f"The examples leave room for only {chances} mistake{'s' * (chances != 1)}, so no "
            f"run can go over the limit of {setup.bound.value} and this one checks nothing. "
            f"{self.more_chances}"
        ]
