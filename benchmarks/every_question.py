"""Every `bound` and `invert` of every entry, from small values to the largest that people bring.

Each question first runs in a fork of this process, which skips start-up. The slowest and the
largest are then timed again as whole processes.
"""

import os
import signal
import sys
import time
from collections.abc import Iterator
from itertools import product

from measure import COLT, Usage, once

import colt_calc
from colt_calc.calculator.inputs import needed
from colt_calc.entry import main
from colt_calc.registry.loading import load

_COUNTS = ("100", "10^4", "10^6", "10^9")
_SIZES = ("1000", "10^5", "10^7", "10^9")
_ERRORS = ("0.1", "0.01", "0.001")
_PATIENCE = 20  # seconds
_RETIMED = 15
_ANSWERED_OR_REFUSED = (0, 2, 3)


def questions(entry) -> Iterator[str]:
    """Vary m, eps and one other count at a time. The other inputs are the entry's example."""
    usual = {entry.gives: entry.example.answer, **entry.example.inputs}
    solvable = [name for name, trend in entry.monotone.items() if trend.direction != "none"]
    for target in (entry.gives, *solvable):
        given = [name for name in (entry.gives, *needed(entry)) if name != target and name in usual]
        counts = [n for n in given if n != "m" and entry.parameters[n].type == "integer"]
        larger = [{}, *({name: count} for name in counts for count in _COUNTS)]
        sizes = [{"m": m} for m in _SIZES] if "m" in given else [{}]
        errors = [{"eps": eps} for eps in _ERRORS] if "eps" in given else [{}]
        for count, size, error in product(larger, sizes, errors):
            values = usual | count | size | error
            flags = " ".join(f"{entry.flag(name)} {values[name]}" for name in given)
            asked = f"bound {entry.id}" if target == entry.gives else f"invert {entry.id}"
            yield f"{asked} {flags}" + f" --for {target}" * (target != entry.gives)


def forked(line: str) -> Usage:
    start = time.perf_counter()
    if not (child := os.fork()):
        signal.alarm(_PATIENCE)
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        os._exit(main([*line.split(), "--format", "json"]))
    _, status, usage = os.wait4(child, 0)
    code = os.waitstatus_to_exitcode(status)
    return Usage(time.perf_counter() - start, usage.ru_maxrss / 1024, str(code))


def cases(ids=()) -> Iterator[str]:
    colt_calc.bound("vc-moment", d=3, eps=0.1)  # so that the forks find everything imported
    entries = [entry for id, entry in load().entries.items() if not ids or id in ids]
    runs = {}
    for line in (line for entry in entries for line in questions(entry)):
        runs[line] = run = forked(line)
        if int(run.output) not in _ANSWERED_OR_REFUSED:
            yield f"FAILED with {run.output} after {run.seconds:.0f} s: {line}"
        elif run.seconds > 1:
            yield f"  {run.seconds:.1f} s, exit {run.output}: {line}"
    sound = [line for line, run in runs.items() if int(run.output) in _ANSWERED_OR_REFUSED]
    hardest = sorted(sound, key=lambda line: runs[line].seconds)[-_RETIMED:]
    hardest.append(max(sound, key=lambda line: runs[line].megabytes))
    whole = {
        line: once([COLT, *line.split(), "--format", "json"], codes=_ANSWERED_OR_REFUSED)
        for line in hardest
    }
    slowest = max(whole, key=lambda line: whole[line].seconds)
    panel = once([COLT, "bound", "finite", "--H", "973", "--eps", "0.1", "--format", "pretty"])
    yield (
        f"Of {len(runs)} questions to {len(entries)} entries, "
        f"{sum(run.output != '0' for run in runs.values())} are refused and "
        f"{sum(run.seconds > 1 for run in runs.values())} take over 1 s. The slowest takes "
        f"{whole[slowest].seconds:.1f} s, {whole[slowest].seconds / panel.seconds:.0f} times one "
        f"panel ({slowest}); at most {max(run.megabytes for run in whole.values()):.0f} MB"
    )


if __name__ == "__main__":
    for found in cases(sys.argv[1:]):
        print(found, flush=True)
