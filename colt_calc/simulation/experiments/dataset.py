"""A learner runs on your own table. colt measures its error on rows that it has not seen. Then it
takes the rows as the whole population, checks whether the class fits them all, and tests the
sharpest bound that applies. [Your own data](your-data.md) has the learners and the rules.
"""

import os
from collections.abc import Mapping, Sequence
from math import log, prod

import numpy as np
from numpy.typing import NDArray

from colt_calc.errors import InputError, LimitError, listed, quoted
from colt_calc.learners import tabular
from colt_calc.learners.adaboost import Hypothesis, Labels, Reals
from colt_calc.learners.halfspace import NotSeparatedError, SolverError
from colt_calc.registry.model import Entry
from colt_calc.simulation.data_file import LIMIT, READING, read_data
from colt_calc.simulation.experiment import ANY_LEARNER, CONSISTENT, Cost, Fact, Setup
from colt_calc.simulation.experiments._support.population import POPULATION, OnPopulation, Rows
from colt_calc.simulation.options import DELTA, EPS, Option, Settings
from colt_calc.simulation.tally import Tally
from colt_calc.tables.features import Feature

_CLASSES = {
    "stump": "stumps",
    "halfspace": "halfspaces",
    "box": "boxes",
    "find-s": "conjunctions",
    "adaboost": "votes of stumps",
}
_LEARNERS = {
    "stump": "The stump with the fewest errors",
    "halfspace": "A linear program",
    "box": "The tightest box",
    "find-s": "FIND-S",
    "adaboost": "AdaBoost over stumps",
}
# For a learner that has a bound of its own on realizable data: the entries, and its ids.
_SPECIAL = {
    "box": (("scenario", "boxes"), ("tightest-fit", "convex-program")),
    "find-s": (("find-s",), ("find-s",)),
    "halfspace": (("halfspaces",), ()),
}
_MOST_FEATURES = 500


class Dataset(OnPopulation):
    summary = "A learner runs on your own table of examples."
    options = (
        Option("data", "the table, with a row for each example", "file"),
        Option("learner", "the learner", "choice", default="stump", choices=[*_CLASSES]),
        Option("rounds", "rounds of adaboost", "integer", "[1, 10000]", "20"),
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
        self.rounds: int = settings.values["rounds"]
        if "rounds" in settings.given and self.learner != "adaboost":
            raise InputError(f"--rounds is for adaboost, not {self.learner}", "Leave it out")
        data = read_data(settings.values, needs_positive=self.learner in ("box", "find-s"))
        self.labels, self.size = data.labels, len(data.labels)
        self.source, self.left_out = os.path.basename(data.source), data.left_out
        self.notes, self._warnings = data.notes, data.warnings
        self.rows = self._encoded(data.features)
        self.width = self.rows.shape[1]
        self.measures = self._measures()
        self._check_fit()
        is_soft = self.learner == "halfspace" and not self.is_realizable
        name = "Logistic regression" if is_soft else _LEARNERS[self.learner]
        self.set_table(name, int(np.bincount(self.labels).max()))

    def _encoded(self, features: Sequence[Feature]) -> Reals:
        columns: list[Reals] = []
        for _, values, is_category, _ in features:
            count = int(values.max()) + 1 if is_category and self.learner != "find-s" else 0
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

    def _measures(self) -> dict[str, object]:
        """Return upper bounds on the class's size and dimension, on these rows."""
        n, values = self.width, [len(np.unique(column)) for column in self.rows.T]
        if self.learner == "stump":
            # On d points a column has 2(d - 1) labelings besides the two constant ones.
            d = max(d for d in range(1, 64) if 2**d <= 2 + 2 * n * (d - 1))
            return {"H": 2 + 2 * sum(count - 1 for count in values), "d": d}
        if self.learner == "find-s":
            return {"H": 1 + prod(count + 1 for count in values), "d": max(n, 2), "n": n}
        if self.learner == "box":
            return {"H": 1 + prod(k * (k + 1) // 2 for k in values), "d": 2 * n, "n": n}
        return {"d": n + 1, "n": n} if self.learner == "halfspace" else {}

    def _check_fit(self) -> None:
        """Each learner but AdaBoost fits every row if any hypothesis of its class does."""
        self.is_realizable: bool | None = True
        self.guarantees = ("one-sided", "realizable", "excess-risk")
        if self.learner == "adaboost":
            self.is_realizable, self.bounds = None, ()
            return
        wrong = self._fewest_of_a_stump() if self.learner == "stump" else self._wrong_on_all()
        self.is_realizable = not wrong
        self.best = wrong if self.learner == "stump" or not wrong else None
        if not wrong:
            entries, ids = _SPECIAL.get(self.learner, ((), ()))
            self.bounds = ("finite-exact", "vc-moment", *entries)
            self.learner_ids = (*CONSISTENT, *ids)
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
        match self.learner:
            case "stump":
                return tabular.best_stump(rows, labels)
            case "adaboost":
                return tabular.boosted_stumps(rows, labels, self.rounds)
            case "box":
                return tabular.box_around_positives(rows, labels)
            case "find-s":
                return tabular.shared_values(rows, labels)
        learn = tabular.separating_halfspace if self.is_realizable else tabular.logistic_halfspace
        return learn(rows, labels)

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
        n, cells, table = self.width, setup.m * self.width, self.size * self.width
        sorting = cells * 7e-9 * log(setup.m + 8)
        seconds = {
            "stump": 6e-5 + sorting + self.size * 1e-9,
            "adaboost": sorting + self.rounds * (5e-5 + cells * 8e-9 + self.size * 5e-9),
            "halfspace": 1e-3 + table * 1e-9 + cells * 6e-8 + min(setup.m, 20 * n) * n**2 * 2e-8,
        }.get(self.learner, 4e-5 + cells * 1.5e-8 + table * 2e-9)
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
        text = f"{_CLASSES[self.learner]} over {self.width} attribute{'s' * (self.width > 1)}"
        text += "" if self.is_realizable is None else f"; {fit}"
        return [
            *super().facts(setup, tallies),
            Fact("realizable", self.is_realizable, "Class", text),
            Fact("attributes", self.width),
            Fact("rows_left_out", self.left_out),
        ]

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        warnings = [*self._warnings, *super().warnings(setup, tallies)]
        if self.is_realizable is False and self.learner in ("box", "find-s"):
            others = listed(["stump", "adaboost"], "or")
            warnings.append(
                f"This learner covers every positive example, whatever else it takes in, so it "
                f"may do badly here. Try --learner {others}."
            )
        return warnings


EXPERIMENT = Dataset
