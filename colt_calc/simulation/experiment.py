"""What an experiment provides. docs/simulation.md walks through adding one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

import numpy as np

from colt_calc.calculator.settings import Settings
from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.registry.model import Entry, Kind
from colt_calc.simulation.bound import Bound
from colt_calc.simulation.claims import Claim, Outcomes
from colt_calc.simulation.tally import Tally

ERROR, UNSEEN = "true error", "error on unseen rows"
# What every learner here is. None tosses a coin of its own.
ANY_LEARNER = ("any", "every", "every-deterministic")
# A hypothesis of the class that fits the whole sample also has the fewest errors on it.
CONSISTENT = (*ANY_LEARNER, "consistent", "erm", "fewest-disagreements")


class Setup(NamedTuple):
    """The bound under test, and the sample size at which the trials run."""

    fitted: Bound | None  # None only for an experiment that offered no default bound
    m: int  # 0 for an experiment that has no sample size
    unseen: bool = False  # measure on the rows of a table that were not drawn, and test no bound

    @property
    def bound(self) -> Bound:
        assert self.fitted is not None
        return self.fitted


class Table(NamedTuple):
    """A user's own rows."""

    rows: int
    baseline: Fraction  # the error of always giving the commonest label
    holds_back: bool  # False if they are the whole domain
    learner: str  # what is run on them, as a report calls it

    @property
    def most(self) -> int:
        """Return the largest sample that leaves a fifth of the rows to test on."""
        return 4 * self.rows // 5


class TrialError(InputError):
    """A caller's learner went wrong. `trial` counts from 0 within one call of `run`."""

    trial = 0


class Cost(NamedTuple):
    """A rough price of one trial. It is a formula, never a timing, so that a seed fixes all."""

    seconds: float
    memory: float  # in bytes, for each trial of one call of `run`
    shared_memory: float = 0  # in bytes, however many trials there are
    batch: int = 1  # fewer trials than this cost just as much


class Fact(NamedTuple):
    """Something that an experiment adds to the report."""

    key: str  # in JSON
    value: object
    label: str | None = None  # with `text`, a line of the report; without, it is in JSON only
    text: str = ""


class Experiment(ABC):
    """A learner, with the target and the distribution or adversary that it faces.

    An instance is pickled to wherever its trials run. Its constructor checks the settings and
    raises InputError; anything large waits for `run`, after the memory check.
    """

    summary: ClassVar[str]  # one line, for --help
    options: ClassVar[Sequence[Option]]

    # The entries that it was written for, the default first. Any other entry must give one of
    # `quantities`, be of one of `kinds`, and promise one of `guarantees`.
    bounds: Sequence[str]
    quantities: ClassVar[Sequence[str]] = ("m",)
    kinds: ClassVar[Sequence[Kind]] = ("sufficient", "upper")
    guarantees: Sequence[str] = ()

    # What its learner is an instance of, by the registry's ids. An entry for another learner gets
    # no verdict. An option that changes the learner sets this on the instance.
    learner_ids: Sequence[str]
    # Other learners that it can run, each with the ids that it is an instance of besides. An
    # entry's learner chooses among them.
    variants: ClassVar[Mapping[str, Sequence[str]]] = {}
    variant: str | None = None
    # Another learner's entries that a text prints for this one. A run can refute the text's claim.
    misprinted: Sequence[str] = ()

    # The hypothesis class as `--class` spells it, where the registry has it.
    class_spec: str | None = None
    # A replay has no randomness, and runs once.
    deterministic: bool = False
    scope = "A simulation tests this target and distribution only, not all of them."
    notes: Sequence[str] = ()
    table: Table | None = None

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @property
    def held_back(self) -> Table | None:
        return self.table if self.table and self.table.holds_back else None

    def default_bound(self) -> str:
        return self.bounds[0]

    def default_bounds(self) -> Sequence[str]:
        """Return the entries of which the sharpest is tested. With none, the run only measures."""
        return [self.default_bound()]

    def size_without_a_bound(self) -> int | None:
        return None

    def aim_at(self, entry: Entry) -> None:
        """Run the variant of the learner that the entry is for, if there is one."""
        if entry.learner_id and entry.learner_id in self.variants:
            self.variant = entry.learner_id
            self.learner_ids = (*self.learner_ids, *self.variants[entry.learner_id])

    @abstractmethod
    def supplies(self, entry: Entry) -> Mapping[str, object]:
        """Return the problem's parameters by their registry names. An entry takes what it needs."""

    def sample_size(self, bound: Bound) -> int | None:
        """Return the default of --m, or None where the experiment has no sample size to vary."""
        if bound.quantity != "m":
            return None
        return bound.value - 1 if bound.necessary else bound.value

    @abstractmethod
    def claims(self, setup: Setup) -> Sequence[Claim]:
        """Return the bound's claim, then any that are checked beside it."""

    @abstractmethod
    def cost(self, setup: Setup) -> Cost:
        """Price a trial. The number of trials, the chunks and the memory check follow from it."""

    @abstractmethod
    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        """Run the learner afresh `trials` times. Return each claim's measure, and any others."""

    @abstractmethod
    def describe(self, setup: Setup) -> str:
        """Say in one sentence what is run."""

    def baseline(self, setup: Setup, tallies: Mapping[str, Tally]) -> tuple[float, str]:
        """Return what a learning curve adds to the bound's eps, and the words for that."""
        return 0, ""

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        """Add to the report, from the tally of each measure. At least one trial has finished."""
        return ()

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        """Say so if no trial can fail, or a trivial learner would pass. At least one has run."""
        return ()
