"""`class --rule` on a course's classes, beside the simplest pretty answer."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from measure import COLT, once

_RULES = Path(__file__).parent.parent / "tests" / "classes" / "rules.tsv"


def cases() -> Iterator[str]:
    runs = {}
    for line in _RULES.read_text(encoding="utf-8").splitlines()[2:]:
        name, rule, inputs, where, *_ = line.split("\t")
        flags = ["--rule", rule, "--inputs", inputs, *(["--where", where] if where else [])]
        runs[name] = once([COLT, "class", *flags, "--format", "json"])
    simplest = once([COLT, "bound", "finite", "--H", "973", "--eps", "0.1", "--format", "pretty"])
    exact = sum(json.loads(run.output)["d_exact"] for run in runs.values())
    median = statistics.median(run.seconds for run in runs.values())
    slowest = max(runs, key=lambda name: runs[name].seconds)
    yield (
        f"Typed rules: {exact} of {len(runs)} exact; median {median:.1f} s, "
        f"{median / simplest.seconds:.1f} times one pretty answer; slowest "
        f"{runs[slowest].seconds:.1f} s ({slowest}); "
        f"at most {max(run.megabytes for run in runs.values()):.0f} MB"
    )
    rule = [
        "a <= x <= b and c <= y <= d",
        "--where",
        "a, b, c, d, x, y in 0..10",
        "--format",
        "json",
    ]
    examples = str(_RULES.parent.parent / "cases" / "files" / "rectangles.csv")
    measured = once([COLT, "class", *rule])
    traced = once([COLT, "trace", "candidate-elimination", examples, "--rule", *rule])
    assert json.loads(measured.output)["H"] == 66**2 + 1
    assert json.loads(traced.output)["version_space"] == 42
    for label, run in (("every measure", measured), ("version space", traced)):
        yield (
            f"Mitchell's rectangles, {label}: {run.seconds:.1f} s, "
            f"{run.seconds / simplest.seconds:.0f} times one pretty answer; {run.megabytes:.0f} MB"
        )


if __name__ == "__main__":
    print(*cases(), sep="\n")
