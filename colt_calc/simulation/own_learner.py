"""A caller's own learner, anything with `fit` and `predict`, on the caller's own data."""

import copy
import pickle
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from math import prod
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colt_calc.errors import InputError, quoted
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import Cost, Setup, TrialError
from colt_calc.simulation.experiments._support.population import OnPopulation, Rows
from colt_calc.simulation.options import DELTA, EPS, Settings
from colt_calc.simulation.tally import Tally

_REFUSED = "samples of one class that were refused"
_GLOBAL_SEEDS = RLock()


class OwnLearner(OnPopulation):
    summary = "A caller's own learner."
    options = (EPS, DELTA)
    learner_ids = ("any",)
    guarantees = ("one-sided", "realizable", "excess-risk")
    unclaimed = "Nothing is known of this learner's class. Give d, H or class_ to test a bound."

    def __init__(
        self, settings: Settings, learner: Any, data: Any, measures: Mapping[str, object]
    ) -> None:
        super().__init__(settings)
        self.name, self.measures = type(learner).__name__, measures
        self.learner = _unfitted(learner)
        self.rows, self.labels, self.classes = _checked(data)
        self.size = len(self.labels)
        by_measure = {"H": "agnostic-exact", "d": "vc-moment-uniform"}
        self.bounds = [id for name, id in by_measure.items() if name in measures]
        if "d" in measures and len(self.classes) > 2:
            raise InputError(
                f"A VC dimension is for two classes, and y has {len(self.classes)}",
                "Give H, or leave the class out to measure without a bound",
            )
        if measures:
            self.notes = ["colt takes your word that the learner stays within such a class."]
        self._refusals = 0
        self._fresh: Callable[[], Any] = object  # set in the process that runs the trials

    def default_bounds(self) -> Sequence[str]:
        return self.bounds

    def supplies(self, entry: Entry) -> Mapping[str, object]:
        return {**self.measures, "eps": self.eps, "delta": self.delta}

    def cost(self, setup: Setup) -> Cost:
        # About that of a small tree. No clock is asked, so that the seed fixes the result.
        width = min(prod(self.rows.shape[1:]), 1000)
        return Cost(
            0.004 + setup.m * 1e-6 + self.size * 5e-8, 200 + 8 * setup.m, 16 * width * setup.m
        )

    def run(self, setup: Setup, rng: np.random.Generator, trials: int) -> Mapping[str, Outcomes]:
        with _seeded(int(rng.spawn(1)[0].integers(2**32))):
            self._refusals, self._fresh = 0, _copier(self.learner)
            outcomes = super().run(setup, rng, trials)
            return {**outcomes, _REFUSED: Outcomes(np.arange(trials) < self._refusals)}

    def mistakes(self, sample: Rows) -> NDArray[np.bool_]:
        rows = self.rows.iloc[sample] if hasattr(self.rows, "iloc") else self.rows[sample]
        labels, step = self.labels[sample], "copying"
        try:
            learner, step = self._fresh(), "fit"
            learner.fit(rows, labels)
            step = "predict"
            # A copy, or a view that cannot be written, keeps the population as it is.
            predicted = np.asarray(learner.predict(_guarded(self.rows)))
        except Exception as error:
            # Many estimators refuse such a sample, and there is only one thing to learn from it.
            if step == "fit" and isinstance(error, ValueError) and len(set(labels.tolist())) == 1:
                self._refusals += 1
                return np.asarray(self.labels != labels[0])
            said = " ".join(str(error).split())[:300].rstrip(".")
            cause = f"{self.name} raised {type(error).__name__} in {step}: {said}"
            raise TrialError(cause, "Mend the learner, or give it a larger m") from error
        if predicted.shape != self.labels.shape:
            raise TrialError(
                f"{self.name}.predict returned the shape {predicted.shape}, for {self.size} rows",
                "Return one label for each row",
            )
        wrong = np.asarray(predicted != self.labels)
        if strange := set(predicted[wrong].tolist()) - self.classes:
            raise TrialError(
                f"{self.name}.predict returned {quoted(repr(min(strange, key=repr)))}, which is "
                "no label of y",
                "Return labels, as y has them",
            )
        return wrong

    def describe(self, setup: Setup) -> str:
        return f"{self.name}, on samples of {setup.m} drawn from {self.size} rows."

    def warnings(self, setup: Setup, tallies: Mapping[str, Tally]) -> Sequence[str]:
        if not (count := round(tallies[_REFUSED].total)):
            return ()
        return [
            f"{self.name} refused {count} of the samples, which had one class only. There colt "
            "predicted that class throughout."
        ]


def _unfitted(learner: Any) -> Any:
    if isinstance(learner, type):
        raise InputError(f"{learner.__name__} is a class", f"Give one, as {learner.__name__}()")
    if not all(callable(getattr(learner, name, None)) for name in ("fit", "predict")):
        raise InputError(
            f"A {type(learner).__name__} is no learner",
            "Give an experiment's name, or an object with fit and predict",
        )
    # scikit-learn's own way to copy an estimator leaves behind whatever it has learned.
    clone = getattr(learner, "__sklearn_clone__", None)
    try:
        return clone() if clone else learner
    except Exception as error:
        raise InputError(
            f"{type(learner).__name__} cannot be copied: {str(error).rstrip('.')}", ""
        ) from error


def _copier(learner: Any) -> Callable[[], Any]:
    """Unpickling takes a quarter of the time of a deep copy, but cannot rebuild a local class."""
    try:
        return partial(pickle.loads, pickle.dumps(learner))
    except (pickle.PicklingError, AttributeError, TypeError):
        return partial(copy.deepcopy, learner)


def _checked(data: Any) -> tuple[Any, NDArray[Any], set[Any]]:
    if not (isinstance(data, tuple | list) and len(data) == 2):
        raise InputError("Your own learner needs data=(X, y)", "Give the rows and their labels")
    rows, labels = data
    if hasattr(rows, "tocsr"):
        rows = rows.tocsr()
    try:
        rows = rows if hasattr(rows, "iloc") or hasattr(rows, "tocsr") else np.asarray(rows)
        labels = np.asarray(labels)
    except ValueError:
        raise InputError("The rows of X differ in length", "Give each the same columns") from None
    if labels.ndim != 1 or rows.shape[:1] != labels.shape or not labels.size:
        raise InputError(
            f"X has the shape {rows.shape}, and y {labels.shape}",
            "Give y as a flat list, with one label for each row of X",
        )
    values = labels.tolist()
    if (gap := next((i for i, x in enumerate(values) if _is_missing(x)), None)) is not None:
        raise InputError(f"Row {gap} of y has no label", "Fill it in, or delete the row")
    if len(classes := set(values)) < 2:
        raise InputError("y has one class, so there is nothing to learn", "Give rows of two")
    return rows, labels, classes


def _is_missing(label: Any) -> bool:
    # NaN differs from itself, and pandas' NA cannot tell.
    return label is None or (label == label) is not True


def _guarded(rows: Any) -> Any:
    if not isinstance(rows, np.ndarray):
        return rows.copy()
    view = rows.view()
    view.flags.writeable = False
    return view


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed the global generators, from which a learner with no seed of its own draws."""
    with _GLOBAL_SEEDS:
        states = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])
