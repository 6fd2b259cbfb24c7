"""`--over m`, the look at smaller samples in a default run, and the histogram."""

import csv
import json
import math
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from colt_calc import simulate
from colt_calc.simulation.catalog import learner_names
from colt_calc.simulation.charts import histogram
from colt_calc.simulation.claims import Outcomes, RateClaim
from colt_calc.simulation.tally import tally

BOX = "simulate box --n 1 --mass 1 --bound scenario --over m --from 10 --to 70 --points 4"
ONLINE = ("perceptron", "virtual-weights", "weighted-majority", "winnow")


def test_a_curve_against_its_closed_form(colt):
    rows = [json.loads(line) for line in colt(f"{BOX} --format json").out.splitlines()]
    assert [row["m"] for row in rows] == [10, 30, 50, 70]
    assert [row["verdict"] for row in rows] == ["no-claim"] * 2 + ["confirmed"] * 2
    for row in rows:
        missed = stats.beta(2, row["m"] - 1)
        assert row["failure_rate"] == pytest.approx(missed.sf(0.1), abs=0.005)
        assert row["interval"][0] < row["failure_rate"] < row["interval"][1]
        assert row["mean_error"] == pytest.approx(missed.mean(), rel=0.01)
        assert 0 <= row["bound_eps"] - missed.isf(0.05) < 1e-6


def test_every_form_has_the_same_rows(colt, tmp_path):
    piped = list(csv.DictReader(colt(f"{BOX} --trials 300").out.splitlines()))
    options = {"n": 1, "mass": 1, "bound": "scenario", "trials": 300}
    frame = pd.DataFrame(simulate("box", over="m", from_=10, to=70, points=4, jobs=2, **options))
    assert [float(row["mean_error"]) for row in piped] == list(frame.mean_error)
    assert [float(row["interval_high"]) for row in piped] == [high for _, high in frame.interval]
    text = colt(f"{BOX} --trials 300 --format pretty --plot {tmp_path / 'curve.svg'}").out
    assert "* measured" in text and "o what scenario allows" in text and "ooo" in text
    assert "what scenario allows" in (tmp_path / "curve.svg").read_text()


@pytest.mark.parametrize(
    "learner", [name for name in learner_names() if name not in ("dataset", "halving")]
)
def test_every_experiment_with_a_sample_size_has_a_curve(colt, learner):
    order = "--order random" * (learner in ONLINE)
    line = f"simulate {learner} {order} --over m --from 20 --to 40 --points 2 --trials 2"
    run = colt(f"{line} --format json")
    rows = [json.loads(line) for line in run.out.splitlines()]
    assert [row["m"] for row in rows] == [20, 40], run.err
    assert "sample size m" in colt(f"{line} --format pretty").out


def test_a_false_bound_is_refuted_along_the_curve(colt, tmp_path):
    (tmp_path / "course.yaml").write_text(
        "version: 1\nbounds:\n  hasty: {title: t, formula: 1/eps, guarantee: g, source: s,\n"
        "    monotone: {eps: down}, example: {eps: 0.1, answer: 10}}"
    )
    line = BOX.replace("scenario", f"hasty --registry {tmp_path / 'course.yaml'} --trials 200")
    run = colt(f"{line} --format pretty")
    assert run.code == 1 and "REFUTED at m = 10, 30." in run.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--over eps --from 1 --to 2", "Use --over m"),
        ("--from 1 --to 9", "Add --over m"),
        ("--over m --to 9", "--from"),
        ("--over m --from 0 --to 9", "at least 1"),
        ("--over m --from 1 --to 9 --m 4", "Leave out --m"),
        ("--over m --from 1 --to 9 --find-m", "own sizes"),
        ("--over m --from 1 --to 10^6 --points 9999", "1 to 1000"),
        ("--over m --from 1 --to 10^13", "memory"),
    ],
)
def test_refusals(refusal, flags, message):
    assert message in refusal(f"box {flags}")


def test_a_default_run_shows_where_the_learner_starts_to_fail(colt):
    line = "simulate box --n 1 --mass 1"
    onset = colt(f"{line} --format json").json["onset"]
    exact = next(m for m in range(2, 99) if stats.binom.cdf(1, m, 0.1) <= 0.05)
    assert onset["m"] == pytest.approx(exact, rel=0.12)
    assert f"Below about m = {onset['m']}, over 5% of trials fail" in colt(line).out
    assert "onset" not in colt(f"{line} --trials 9 --format json").json


@pytest.mark.parametrize("seed", range(40))
def test_a_histogram_fits_its_data_and_its_labels_are_true(seed):
    rng = np.random.default_rng(seed)
    values = rng.gamma(rng.choice([0.5, 3, 900]), 10.0 ** rng.integers(-5, 3), 500)
    values = [
        values,
        np.ceil(values * 9),
        values - values.mean(),
        values * (values > values.mean()),
    ][seed % 4]
    failed = values > np.quantile(values, 0.9)
    claim = RateClaim("error", "event", 1)
    parts = (tally(Outcomes(values[at::2], failed[at::2]), claim) for at in (0, 1))
    bars = histogram(next(parts).merged(next(parts))).bars
    counts = [int(bar.caption.split()[0]) for bar in bars]
    assert sum(counts) == 500 and len(bars) <= 6
    assert len(bars) >= min(len(set(values)), 3)
    for bar, count in zip(bars, counts, strict=True):
        side = values[failed == ("failed" in bar.caption)]
        low, *_, high = (float(Decimal(end)) for end in re.split(" to ", bar.label) * 2)
        slack = 0 if " to " in bar.label else abs(low) / 100  # a lone value is rounded up
        assert count <= ((side >= low - slack) & (side <= high)).sum()
        assert count >= ((side > low) & (side < high)).sum() and math.isfinite(bar.length)
