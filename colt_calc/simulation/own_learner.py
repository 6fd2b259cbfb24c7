"""A caller's own learner, anything with `fit` and `predict`, on the caller's own data."""

import copy
import pickle
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from math import prod
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colt_calc.calculator.settings import Settings
from colt_calc.errors import InputError, quoted
from colt_calc.registry.model import Entry
from colt_calc.simulation.claims import Outcomes
from colt_calc.simulation.experiment import Cost, Setup, TrialError
from colt_calc.simulation.options import DELTA, EPS
from colt_calc.simulation.population import POPULATION, OnPopulation, Rows
from colt_calc.simulation.tally import Tally

_REFUSED = "samples of one class that were refused"
_GLOBAL_SEEDS = RLock()
_CLASSIFY = "colt counts wrong labels, so give it a classifier, and classes as y"


class OwnLearner(OnPopulation):
    summary = "A caller's own learner."
    options = (POPULATION, EPS, DELTA)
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
        self.set_table(self.name, max(Counter(self.labels.tolist()).values()))
        self.is_pairwise = _is_pairwise(learner, self.rows)
        # scikit-learn keeps its configuration for one thread, and other processes start afresh.
        self._config = sys.modules["sklearn"].get_config() if "sklearn" in sys.modules else {}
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
        with _seeded(int(rng.spawn(1)[0].integers(2**32))), _configured(self._config):
            self._refusals, self._fresh = 0, _copier(self.learner)
            outcomes = super().run(setup, rng, trials)
            return {**outcomes, _REFUSED: Outcomes(np.arange(trials) < self._refusals)}

    def mistakes(self, sample: Rows) -> NDArray[np.bool_]:
        cells = getattr(self.rows, "iloc", self.rows)
        # A precomputed kernel has a column for each example that was learned from.
        every = cells[:, sample] if self.is_pairwise else self.rows
        rows = getattr(every, "iloc", every)[sample]
        labels, step = self.labels[sample], "copying"
        try:
            learner, step = self._fresh(), "fit"
            learner.fit(rows, labels)
            step = "predict"
            # A copy, or a view that cannot be written, keeps the population as it is.
            predicted = np.asarray(learner.predict(_guarded(every)))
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
        warnings = super().warnings(setup, tallies)
        if not (count := round(tallies.get(_REFUSED, Tally()).total)):
            return warnings
        return [
            *warnings,
            f"{self.name} refused {count} of the samples, which had one class only. There colt "
            "predicted that class throughout.",
        ]


def _unfitted(learner: Any) -> Any:
    if isinstance(learner, type):
        raise InputError(f"{learner.__name__} is a class", f"Give one, as {learner.__name__}()")
    if not all(callable(getattr(learner, name, None)) for name in ("fit", "predict")):
        raise InputError(
            f"A {type(learner).__name__} is no learner",
            "Give an experiment's name, or an object with fit and predict",
        )
    if getattr(_tags(learner), "estimator_type", None) == "regressor":
        raise InputError(f"{type(learner).__name__} is a regressor", _CLASSIFY)
    # scikit-learn's own way to copy an estimator leaves behind whatever it has learned.
    clone = getattr(learner, "__sklearn_clone__", None)
    try:
        return clone() if clone else learner
    except Exception as error:
        raise InputError(
            f"{type(learner).__name__} cannot be copied: {str(error).rstrip('.')}", ""
        ) from error


def _tags(learner: Any) -> Any:
    """Return what a scikit-learn estimator says of itself, if it says anything."""
    try:
        return learner.__sklearn_tags__()
    except AttributeError:
        return None


def _is_pairwise(learner: Any, rows: Any) -> bool:
    is_pairwise = bool((tags := _tags(learner)) and tags.input_tags.pairwise)
    if is_pairwise and rows.shape != (rows.shape[0],) * 2:
        raise InputError(
            f"{type(learner).__name__} takes a precomputed matrix, and X is {rows.shape}",
            "Give X a row and a column for each example",
        )
    return is_pairwise


def _configured(config: Mapping[str, Any]) -> AbstractContextManager[object]:
    if not (config and find_spec("sklearn")):
        return nullcontext()
    context: AbstractContextManager[object] = import_module("sklearn").config_context(**config)
    return context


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
    if len(classes) > 2 and any(isinstance(x, float) and x % 1 for x in classes):
        raise InputError(f"y has {len(classes)} real values, as in a regression", _CLASSIFY)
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
