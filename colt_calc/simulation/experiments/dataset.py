"""A learner runs on your own table. colt measures its error on rows that it has not seen. Then it
takes the rows as the whole population, checks whether the class fits them all, and tests the
sharpest bound that applies. [Your own data](your-data.md) has the learners and the rules.
"""

import os
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from colt_calc.calculator.settings import Settings
from colt_calc.commands import READING, Option
from colt_calc.errors import LimitError, listed, quoted
from colt_calc.learners.adaboost import Hypothesis, Labels, Reals
from colt_calc.learners.halfspace import NotSeparatedError, SolverError
from colt_calc.learners.tabular import logistic_halfspace
from colt_calc.registry.model import Entry
from colt_calc.simulation.data_file import LIMIT, read_data
from colt_calc.simulation.experiment import ANY_LEARNER, CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.options import DELTA, EPS
from colt_calc.simulation.population import POPULATION, OnPopulation, Rows
from colt_calc.simulation.tally import Tally
from colt_calc.tables.features import Feature
from colt_calc.tracing.learners import LEARNERS, Learner, check_options, every_option

_MOST_FEATURES = 500


class Dataset(OnPopulation):
    summary = "A learner runs on your own table of examples."
    options = (
        Option("data", "the table, with a row for each example", "file"),
        Option("learner", "the learner", "choice", default="stump", choices=LEARNERS),
        *(
            option._replace(default="20") if option.name == "rounds" else option
            for option in every_option(traced=False)
        ),
        *READING,
        POPULATION,
        EPS,
        DELTA,
    )
    bounds: Sequence[str] = (
        *("finite-exact", "vc-moment", "erm-finite", "erm-vc"),
        *("agnostic-exact", "vc-moment-uniform"),
    )
    learner_ids: Sequence[str] = ANY_LEARNER
    unclaimed = "colt has no bound for AdaBoost's vote that says anything at such sizes."

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.learner: str = settings.values["learner"]
        check_options(self.learner, sorted(settings.given))
        self.own = {option.name: settings.values[option.name] for option in self.record.options}
        data = read_data(settings.values, self.record)
        self.labels, self.size = data.labels, len(data.labels)
        self.source, self.left_out = os.path.basename(data.source), data.left_out
        self.notes, self._warnings = data.notes, data.warnings
        self.rows = self._encoded(data.features)
        self.width = self.rows.shape[1]
        self.measures = self.record.measures([len(np.unique(column)) for column in self.rows.T])
        self._check_fit()
        is_soft = self.learner == "halfspace" and not self.is_realizable
        name = "Logistic regression" if is_soft else self.record.title
        self.set_table(name, int(np.bincount(self.labels).max()))

    @property
    def record(self) -> Learner:
        """Looked up each time, since an experiment is pickled for its workers."""
        return LEARNERS[self.learner]

    def _encoded(self, features: Sequence[Feature]) -> Reals:
        columns: list[Reals] = []
        for _, values, is_category, _ in features:
            count = int(values.max()) + 1 if is_category and self.record.reads != "values" else 0
            # A yes-or-no column for each category, unless one tells them all apart.
            columns += [1.0 * (values == code) for code in range(count)] if count > 2 else [values]
            if len(columns) > _MOST_FEATURES or len(columns) * self.size > 4 * LIMIT.cells:
                raise LimitError(
                    f"With one for each category, there are over {len(columns) - 1} attributes",
                    "List fewer columns in --attributes",
                )
        rows: Reals = np.array(columns).T
        if self.learner == "halfspace":  # a halfspace stays one, and the solver is steadier
            rows = (rows - rows.mean(axis=0)) / rows.std(axis=0)
        return rows

    def _check_fit(self) -> None:
        self.is_realizable: bool | None = True
        self.guarantees = ("one-sided", "realizable", "excess-risk")
        if not self.record.is_consistent:  # so only a bound for every hypothesis applies
            self.is_realizable, self.bounds = None, ("vc-moment-uniform",) * bool(self.measures)
            return
        wrong = self._fewest_of_a_stump() if self.learner == "stump" else self._wrong_on_all()
        self.is_realizable = not wrong
        self.best = wrong if self.learner == "stump" or not wrong else None
        if not wrong:
            self.bounds = ("finite-exact", "vc-moment", *self.record.bounds)
            self.learner_ids = (*CONSISTENT, *self.record.ids)
            self.guarantees = ("realizable", "excess-risk", "one-sided")
        elif self.learner == "stump":
            self.bounds = ("erm-finite", "erm-vc")
            self.learner_ids = (*ANY_LEARNER, "erm", "fewest-disagreements")
            self.guarantees = ("excess-risk", "one-sided", "realizable")
        else:
            self.bounds = ("agnostic-exact", "vc-moment-uniform")
        if "H" not in self.measures:
            self.bounds = self.bounds[1:]

    def _fewest_of_a_stump(self) -> int:
        """Count apart from the learner, which must not set the mark that it is held to."""
        positives, fewest = int(self.labels.sum()), self.size
        for column in self.rows.T:
            ranks = np.unique(column, return_inverse=True)[1]
            # Calling the values up to each one negative, and the rest positive.
            wrong = self.size - positives + np.bincount(ranks, 2 * self.labels - 1).cumsum()
            fewest = min(fewest, int(wrong.min()), self.size - int(wrong.max()))
        return fewest

    def _wrong_on_all(self) -> int:
        try:
            return int((self._fitted(self.rows, self.labels)(self.rows) != self.labels).sum())
        except (NotSeparatedError, SolverError):
            return self.size

    def default_bounds(self) -> Sequence[str]:
        return self.bounds

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        faces = {"n": 2 * self.width} if entry.learner_id == "convex-program" else {}
        return {**self.measures, **faces, "eps": self.eps, "delta": self.delta}

    def _fitted(self, rows: Reals, labels: Labels) -> Hypothesis:
        if self.learner == "halfspace" and not self.is_realizable:
            return logistic_halfspace(rows, labels)
        return self.record.fit(rows, labels, **self.own)

    def mistakes(self, sample: Rows) -> NDArray[np.bool_]:
        try:
            hypothesis = self._fitted(self.rows[sample], self.labels[sample])
        except (NotSeparatedError, SolverError):
            raise LimitError(
                "The rows are separable, but by too thin a margin for the solver on one sample",
                "Choose another --seed, or --learner stump",
            ) from None
        return np.asarray(hypothesis(self.rows) != self.labels)

    def cost(self, setup: Setup) -> Cost:
        cells, table = setup.m * self.width, self.size * self.width
        seconds = self.record.seconds(setup.m, self.width, **self.own) + table * 2e-9
        # Then every row is classified: by each round's stump, or one row at a time.
        seconds += self.own.get("rounds", 0) * self.size * 5e-9
        if self.record.reads in ("bits", "votes"):
            seconds += self.size * 5e-6 + table * 2e-7
        return Cost(seconds, 200 + 8 * setup.m, 64 * cells + 16 * table)

    def describe(self, setup: Setup) -> str:
        name = self.table.learner
        is_file = isinstance(self.settings.values["data"], os.PathLike)
        source = f" of {quoted(self.source)}" * is_file
        return f"{name}, on samples of {setup.m} drawn from the {self.size} rows{source}."

    def facts(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[Fact]:
        fit = "one fits every row" if self.is_realizable else "none fits every row"
        if self.best:
            fit = f"the best errs on {self.best} rows ({self.best / self.size:.3g})"
        text = f"{self.record.hypotheses} over {self.width} attribute{'s' * (self.width > 1)}"
        text += "" if self.is_realizable is None else f"; {fit}"
        return [
            *super().facts(setup, tallies),
            Fact("realizable", self.is_realizable, "Class", text),
            Fact("attributes", self.width),
            Fact("rows_left_out", self.left_out),
        ]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        warnings = [*self._warnings, *super().warnings(setup, tallies)]
        lacks_expert = self.learner == "halving" and not (self.labels == self.rows.T).all(1).any()
        if lacks_expert or (self.is_realizable is False and self.record.needs_positive):
            others = listed(["stump", "adaboost"], "or")
            warnings.append(
                f"This learner is made for a class that fits every row, so it may do "
                f"badly here. Try --learner {others}."
            )
        return warnings


EXPERIMENT = Dataset
