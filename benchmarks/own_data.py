"""A caller's estimator beside a plain loop, and a default run on a large file."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measure import COLT, interleaved, once

_START = """
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
X, y = load_breast_cancer(return_X_y=True)
def model(): return {model}
"""
_OURS = """
from colt_calc import simulate
print(simulate(model(), data=(X, y), m=100, trials={trials}).details["mean_error"])
"""
_LOOP = """
rng, errors = np.random.default_rng(0), []
for _ in range({trials}):
    rows, rest = np.split(rng.permutation(len(y)), [100])
    errors.append((model().fit(X[rows], y[rows]).predict(X[rest]) != y[rest]).mean())
print(np.mean(errors))
"""
_MODELS = (
    ("A decision tree", "DecisionTreeClassifier()", 3000),
    ("A pipeline", "make_pipeline(StandardScaler(), LogisticRegression())", 1000),
)
_READ = """
import csv, sys
_, *rows = csv.reader(open(sys.argv[1]))
print(len([list(map(float, row)) for row in rows]))
"""


def _write_table(path: Path, count: int, width: int, digits: str) -> None:
    rng = np.random.default_rng(0)
    rows = rng.standard_normal((count, width))
    labels = rows[:, 3] + rng.standard_normal(len(rows)) / 2 > 0
    header = ",".join([*(f"a{i}" for i in range(width)), "label"])
    np.savetxt(path, np.column_stack([rows, labels]), digits, ",", header=header, comments="")


def cases() -> Iterator[str]:
    for label, model, trials in _MODELS:
        scripts = ((_START + rest).format(model=model, trials=trials) for rest in (_OURS, _LOOP))
        ours, loop = interleaved(*([sys.executable, "-c", text] for text in scripts), rounds=9)
        assert abs(float(ours.output) - float(loop.output)) < 0.003
        yield f"{label}, {trials} trials: {ours.seconds / loop.seconds:.2f} of a plain loop's time"
    with tempfile.TemporaryDirectory() as folder:
        _write_table(path := Path(folder, "large.csv"), 100_000, 20, "%.7g")
        run = once([COLT, "simulate", "dataset", "--data", str(path), "--format", "json"])
        read = once([sys.executable, "-c", _READ, str(path)])
    assert json.loads(run.output)["verdict"] == "confirmed"
    yield (
        f"Stumps on 100,000 rows of 20 columns: {run.seconds:.1f} s, {run.megabytes:.0f} MB; "
        f"{run.seconds / read.seconds:.0f} times reading the file with csv"
    )
    yield from _at_the_limit()


def _at_the_limit() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        _write_table(path := Path(folder, "long.csv"), 10**6, 4, "%.18e")  # NumPy's default
        line = [COLT, "simulate", "dataset", "--data", str(path), "--format", "json"]
        run, read = once(line), once([sys.executable, "-c", _READ, str(path)])
        assert json.loads(run.output)["rows"] == 10**6
        with path.open("a") as file:
            file.write("1,2,3,4,0\n")
        refused = once(line, codes=(2,))
    yield (
        f"A million rows of 5 columns: {run.seconds:.1f} s, {run.megabytes:.0f} MB; reading them "
        f"with csv takes {read.seconds:.1f} s, {read.megabytes:.0f} MB. One row more is refused "
        f"in {refused.seconds:.1f} s"
    )


if __name__ == "__main__":
    print(*cases(), sep="\n")
