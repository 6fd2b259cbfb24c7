"""`compare` from d = 1 to 10^9: every side is there, the size never leaps, and each is quick.

Past d = 10 each d is half as large again as the last. If the size does not double over such a
step, then neither does it over a tenth, since it only grows with d.
"""

import json
from collections.abc import Iterator
from itertools import product

from measure import COLT, once

_DIMENSIONS = [1, 2, 3, 5, *(round(10 * 1.5**step) for step in range(46)), 10**9]
_SETTINGS = {
    "realizable": [],
    "noisy": ["--eta", "0.1"],
    **{key: ["--guarantee", key] for key in ("excess-risk", "one-sided", "two-sided")},
}


def cases() -> Iterator[str]:
    runs, leaps = {}, {}
    for (setting, flags), eps in product(_SETTINGS.items(), ("0.1", "0.01")):
        before = None
        for d in _DIMENSIONS:
            question = f"{setting}, eps = {eps}, d = {d}"
            line = [COLT, "compare", "--d", str(d), "--eps", eps, *flags, "--format", "json"]
            runs[question] = once(line)
            found = json.loads(runs[question].output)
            if not found["sufficient"] or not ("sided" in setting or found["necessary"]):
                yield f"MISSING a side: {question}"
            elif d > 10:
                leaps[question] = found["sufficient"] / before
            before = found["sufficient"]
    slowest = sorted(runs, key=lambda question: -runs[question].seconds)
    panel = once([COLT, "bound", "finite", "--H", "973", "--eps", "0.1", "--format", "pretty"])
    steepest = max(leaps, key=leaps.get)
    yield (
        f"Of {len(runs)} comparisons the slowest takes {runs[slowest[0]].seconds:.1f} s, "
        f"{runs[slowest[0]].seconds / panel.seconds:.0f} times one panel ({slowest[0]}), and "
        f"{sum(run.seconds > 3 for run in runs.values())} take over 3 s. When d grows by half, the "
        f"sufficient size grows by {min(leaps.values()):.2f} to {leaps[steepest]:.2f} ({steepest})"
    )
    yield from (f"  {runs[q].seconds:.1f} s: {q}" for q in slowest[:20] if runs[q].seconds > 2)
    yield from (f"  {leap:.2f} times: {q}" for q, leap in leaps.items() if leap > 2)


if __name__ == "__main__":
    for found in cases():
        print(found, flush=True)
