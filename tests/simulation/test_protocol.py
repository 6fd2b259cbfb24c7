"""Each kind of claim, through small experiments whose outcomes are known."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from colt_calc.commands import Option
from colt_calc.errors import InputError
from colt_calc.registry.loading import load
from colt_calc.render.plot_file import write_plot
from colt_calc.simulation import plan, run
from colt_calc.simulation.charts import histogram, simulation_plot
from colt_calc.simulation.claims import LimitClaim, Outcomes, RateClaim
from colt_calc.simulation.experiment import ANY_LEARNER, Cost, Experiment, Fact
from colt_calc.simulation.report import simulation_report
from colt_calc.simulation.result import Interrupted
from colt_calc.simulation.tally import Tally
from colt_calc.simulation.verdict import judge

EPS, DELTA = Fraction(1, 10), Fraction(1, 20)


class Toy(Experiment):
    summary = "A toy."
    options = ()
    learner_ids = (*ANY_LEARNER, "halving")

    def supplies(self, entry):
        return {"d": 3, "H": 973, "eps": EPS, "delta": DELTA}

    def cost(self, setup):
        return Cost(seconds=1e-6, memory=100)

    def describe(self, setup):
        return "A toy."


class RarePoint(Toy):
    """The learner fails if it never sees a point of mass 0.101."""

    bounds, kinds = ("lower",), ("necessary",)

    def claims(self, setup):
        return [RateClaim("error", "error above 0.1", DELTA, EPS, above=True)]

    def run(self, setup, rng, trials):
        unseen = (rng.random((trials, setup.m)) >= 0.101).all(axis=1)
        return {"error": Outcomes(0.101 * unseen, unseen)}


class Replay(Toy):
    """Makes as many mistakes as it is told to, with a second claim on its queries."""

    quantities = ("mistakes",)
    bounds = ("halving", "mistakes-lower")
    options = (
        Option("errs", "mistakes", "integer", "[0, inf)"),
        Option("asks", "queries", "integer", default="1"),
        Option("order", "order", "choice", default="worst", choices=("worst", "random")),
        Option("sequence", "examples", "file"),
    )
    deterministic = True

    def claims(self, setup):
        idle = setup.bound.necessary and self.settings.values["order"] == "random"
        void = "Only an adversary forces mistakes." if idle else None
        return [
            LimitClaim("mistakes", setup.bound.value, setup.bound.necessary, void),
            LimitClaim("queries", setup.bound.other("monotone-dnf", n=2, t=4)),
        ]

    def run(self, setup, rng, trials):
        values = self.settings.values
        counts = {"mistakes": values["errs"], "queries": values["asks"], "passes": 7}
        return {name: Outcomes(np.array([count])) for name, count in counts.items()}

    def facts(self, setup, tallies):
        return [Fact("passes", tallies["passes"].greatest, "Passes", "seven")]


class OwnLimits(Toy):
    bounds = ("halving",)

    def claims(self, setup):
        return [LimitClaim("mistakes", 9)]

    def run(self, setup, rng, trials):
        return {"mistakes": Outcomes(np.array([8, 5, 1]), limits=np.array([9, 4, 9]))}


@pytest.fixture
def simulate(monkeypatch):
    def with_toy(toy, *, bound=None, find_m=False, **options):
        monkeypatch.setattr(plan, "find_experiment", lambda name: toy)
        return run.simulate(load(), "toy", options, bound=bound, find_m=find_m)

    return with_toy


def test_necessary_size_is_tested_one_below(simulate):
    result = simulate(RarePoint)
    low, high = result.findings[0].interval
    assert (result.m, result.verdict) == (26, "confirmed")
    assert low < 0.899**26 < high


def test_necessary_size_claims_nothing_from_that_size_up(simulate):
    assert simulate(RarePoint, m=27, trials=100).verdict == "no-claim"


@pytest.mark.parametrize(
    ("failures", "above", "verdict"),
    [
        (20, False, "confirmed"),
        (50, False, "inconclusive"),
        (80, False, "refuted"),
        (20, True, "refuted"),
        (80, True, "confirmed"),
    ],
)
def test_verdict_follows_the_interval(failures, above, verdict):
    claim = RateClaim("error", "a failure", DELTA, above=above)
    assert judge(claim, Tally(1000, failures)).verdict == verdict


def test_inconclusive_says_how_many_trials_would_settle_it():
    claim = RateClaim("error", "a failure", DELTA)
    more = judge(claim, Tally(1000, 45)).trials_to_settle

    def upper_end(trials):
        return stats.binomtest(round(0.045 * trials), trials).proportion_ci(0.99).high

    assert upper_end(more) <= 0.05 < upper_end(int(0.85 * more))
    assert judge(claim, Tally(1000, 50)).trials_to_settle is None


@pytest.mark.parametrize(
    ("options", "verdict", "limit"),
    [
        ({"errs": 9}, "confirmed", 9),
        ({"errs": 10}, "refuted", 9),
        ({"errs": 9, "asks": 9}, "refuted", 9),
        ({"errs": 3, "bound": "mistakes-lower"}, "confirmed", 3),
        ({"errs": 2, "bound": "mistakes-lower"}, "refuted", 3),
        ({"errs": 2, "bound": "mistakes-lower", "order": "random"}, "no-claim", 3),
    ],
)
def test_limits(simulate, options, verdict, limit):
    data = simulation_report(simulate(Replay, **options)).data
    assert (data["verdict"], data["limit"], data["worst"]) == (verdict, limit, options["errs"])
    assert (data["trials"], data["passes"], data["claims"][1]["limit"]) == (1, 7, 8)


def test_a_histogram_says_in_words_which_runs_failed(simulate):
    bars = histogram(simulate(Replay, errs=10).findings[0].tally).bars
    assert [(bar.label, bar.caption, bar.tone) for bar in bars] == [("10", "1 failed", "bad")]


def test_limit_has_a_plot_too(simulate, tmp_path):
    write_plot(simulation_plot(simulate(Replay, errs=4)), tmp_path / "limit.svg")
    assert "limit: 9" in (tmp_path / "limit.svg").read_text()


def test_each_run_can_have_its_own_limit(simulate):
    data = simulation_report(simulate(OwnLimits, trials=3)).data
    assert (data["verdict"], data["worst"], data["limit"]) == ("refuted", 5, 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 5}, "runs once"),
        ({"m": 5}, "Leave out --m"),
        ({"find_m": True}, "none to vary"),
        ({"order": "randon"}, "Did you mean random"),
        ({"sequence": "absent.txt"}, "Cannot read 'absent.txt'"),
        ({"askz": 1}, "Did you mean asks"),
    ],
)
def test_options_that_make_no_sense(simulate, options, message):
    with pytest.raises(InputError, match=message):
        simulate(Replay, errs=1, **options)


def test_seed_fixes_the_result_on_any_back_end():
    options = {"m": 25, "trials": 40_001, "seed": 5}
    here = run.simulate(load(), "find-s", options)
    assert run.simulate(load(), "find-s", options, jobs=2) == here
    assert here.trials == 40_001
    assert run.simulate(load(), "find-s", {**options, "seed": 6}).findings != here.findings


def test_memory_does_not_grow_with_the_trials():
    def peak(trials):
        tracemalloc.start()
        run.simulate(load(), "find-s", {"m": 5, "trials": trials})
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = peak(50_000)
    assert peak(1_000_000) < 1.2 * few


@pytest.mark.parametrize("chunks", [0, 2])
def test_interruption_keeps_the_finished_trials(chunks):
    finished = []

    def press_ctrl_c(label, done, total):
        finished.append(done)
        if len(finished) > chunks:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        run.simulate(load(), "find-s", {"trials": 10**9}, progress=press_ctrl_c)
    data = simulation_report(stop.value.result).data
    assert (data["trials"], data["interrupted"]) == (finished[-1], True)
    assert data["verdict"] == ("confirmed" if chunks else "inconclusive")
