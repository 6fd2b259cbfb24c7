"""The learners of a user's table: one record for each, read by `trace` and `simulate dataset`."""

from collections.abc import Callable, Iterable, Sequence
from math import log, prod
from typing import Literal, NamedTuple

from colt_calc.commands import Option
from colt_calc.errors import InputError, listed
from colt_calc.learners import tabular
from colt_calc.learners.adaboost import Hypothesis
from colt_calc.tracing import boosting, conjunctions, experts, perceptron, refitting, winnow
from colt_calc.tracing.stepping import Task, Working


def _halfspaces(values: Sequence[int]) -> dict[str, object]:
    return {"d": len(values) + 1, "n": len(values)}


def _stumps(values: Sequence[int]) -> dict[str, object]:
    # On d points a column has 2(d - 1) labelings besides the two constant ones.
    d = max(d for d in range(1, 64) if 2**d <= 2 + 2 * len(values) * (d - 1))
    return {"H": 2 + 2 * sum(count - 1 for count in values), "d": d}


def _conjunctions(values: Sequence[int]) -> dict[str, object]:
    n = len(values)
    return {"H": 1 + prod(count + 1 for count in values), "d": max(n, 2), "n": n}


def _boxes(values: Sequence[int]) -> dict[str, object]:
    n = len(values)
    return {"H": 1 + prod(k * (k + 1) // 2 for k in values), "d": 2 * n, "n": n}


def _sorting(m: int, n: int) -> float:
    return m * n * 7e-9 * log(m + 8)


class Learner(NamedTuple):
    title: str
    trace: Callable[[Task], Working]
    fit: Callable[..., Hypothesis]  # from rows, labels and its `options`
    # Each column as a number (a category becomes several), a value, a bit or an expert's vote.
    reads: Literal["numbers", "values", "bits", "votes"]
    hypotheses: str
    # Upper bounds on the class's size and dimension, from the number of values in each column.
    measures: Callable[[Sequence[int]], dict[str, object]]
    seconds: Callable[..., float]  # to fit m rows of n columns, with its `options`
    options: Sequence[Option] = ()
    trace_options: Sequence[Option] = ()
    needs_positive: bool = False  # it does not treat the two labels alike
    takes_several_labels: bool = False  # in its trace
    is_online: bool = False  # to such a learner, a column that never varies is a bias or an expert
    is_consistent: bool = False  # it fits every row if any hypothesis of its class does
    # Where it does: the bounds that are its own, and its ids in the registry.
    bounds: Sequence[str] = ()
    ids: Sequence[str] = ()


_FIND_S = Learner(
    "FIND-S",
    conjunctions.trace_find_s,
    tabular.shared_values,
    "values",
    "conjunctions",
    _conjunctions,
    lambda m, n: 4e-5 + m * n * 1.5e-8,
    needs_positive=True,
    is_consistent=True,
    bounds=["find-s"],
    ids=["find-s"],
)
_HALVING = Learner(
    "Halving",
    experts.trace_halving,
    tabular.halving_vote,
    "votes",
    "votes of experts",
    _halfspaces,
    lambda m, n: 2e-5 + m * (2e-6 + n * 2e-7),
    is_online=True,
    needs_positive=True,
)
LEARNERS = {
    "find-s": _FIND_S,
    "candidate-elimination": _FIND_S._replace(
        title="Candidate elimination",
        trace=conjunctions.trace_candidate_elimination,
        fit=tabular.unanimous_vote,
        trace_options=[
            Option("values", "more values. It can be repeated", "texts", metavar="NAME=A/B"),
            Option("classify", "new rows to vote on", "file"),
            Option("rule", "a class in place of conjunctions", metavar="RULE"),
            Option("where", "the ranges of the rule's names", metavar="CONDITION"),
        ],
    ),
    "perceptron": Learner(
        "Perceptron",
        perceptron.trace_perceptron,
        tabular.perceptron_halfspace,
        "numbers",
        "halfspaces",
        _halfspaces,
        lambda m, n, passes, bias: 2e-5 + passes * m * (2e-6 + n * 2e-9),
        [
            Option("passes", "most passes over the examples", "integer", default="1"),
            Option("bias", "add an input of 1", "switch"),
        ],
        is_online=True,
    ),
    "winnow": Learner(
        "Winnow",
        winnow.trace_winnow,
        tabular.winnow_halfspace,
        "bits",
        "halfspaces",
        _halfspaces,
        lambda m, n, **_: 2e-4 + m * (1e-5 + n * 2e-8),
        [
            Option("alpha", "the factor", "real", "(1, inf)", "2"),
            Option(
                "theta", "the threshold (by default n/2, or 1/alpha if more)", "real", "(0, inf)"
            ),
            Option(
                "update", "how to demote", "choice", default="divide", choices=["divide", "zero"]
            ),
        ],
        [
            Option("k", "the bound's k (by default the least found to fit)", "integer"),
            Option("n", "the number of attributes to expect", "integer"),
        ],
        is_online=True,
        needs_positive=True,
    ),
    "halving": _HALVING,
    "weighted-majority": _HALVING._replace(
        title="Weighted majority",
        trace=experts.trace_weighted_majority,
        fit=tabular.weighted_vote,
        seconds=lambda m, n, **_: 1e-4 + m * (3e-6 + n * (2e-7 + m * 2e-11)),
        options=[
            Option("beta", "the factor", "real", "[0, 1)", "1/2"),
            Option(
                "demote", "when", "choice", default="on-mistake", choices=["on-mistake", "always"]
            ),
        ],
    ),
    "adaboost": Learner(
        "AdaBoost",
        boosting.trace_adaboost,
        tabular.boosted_stumps,
        "numbers",
        "votes of stumps",
        lambda _: {},
        lambda m, n, rounds: _sorting(m, n) + rounds * (5e-5 + m * n * 8e-9),
        [Option("rounds", "the rounds", "integer", "[1, 10000]", "3")],
        [Option("experts", "the columns are the weak hypotheses", "switch")],
        takes_several_labels=True,
    ),
    "stump": Learner(
        "The stump with the fewest errors",
        refitting.trace_stump,
        tabular.best_stump,
        "numbers",
        "stumps",
        _stumps,
        lambda m, n: 6e-5 + _sorting(m, n),
        is_consistent=True,
    ),
    "box": Learner(
        "The tightest box",
        refitting.trace_box,
        tabular.box_around_positives,
        "numbers",
        "boxes",
        _boxes,
        _FIND_S.seconds,
        needs_positive=True,
        is_consistent=True,
        bounds=["scenario", "boxes"],
        ids=["tightest-fit", "convex-program"],
    ),
    "halfspace": Learner(
        "A linear program",
        refitting.trace_halfspace,
        tabular.separating_halfspace,
        "numbers",
        "halfspaces",
        _halfspaces,
        lambda m, n: 1e-3 + m * n * 6e-8 + min(m, 20 * n) * n**2 * 2e-8,
        is_consistent=True,
        bounds=["halfspaces"],
    ),
}


def every_option(*, traced: bool) -> list[Option]:
    return [
        option._replace(meaning=f"for {name}, {option.meaning}", panel="For one learner")
        for name, learner in LEARNERS.items()
        for option in (*learner.options, *(learner.trace_options if traced else ()))
    ]


def check_options(name: str, given: Iterable[str]) -> None:
    """Refuse an option that belongs to other learners."""
    for flag in given:
        owners = [
            other
            for other, learner in LEARNERS.items()
            if flag in (option.name for option in (*learner.options, *learner.trace_options))
        ]
        if owners and name not in owners:
            raise InputError(f"--{flag} is for {listed(owners)}, not {name}", "Leave it out")
