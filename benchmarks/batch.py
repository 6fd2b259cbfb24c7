"""2,000,000 distinct rows of `colt batch`, beside a plain script with csv and floats."""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import batch_kinds
from measure import COLT, interleaved, once

ROWS = 2_000_000
PLAIN_SCRIPT = """
import csv, sys
from math import ceil, log2

def main():
    with open(sys.argv[1], newline="") as file:
        rows, out = csv.reader(file), csv.writer(sys.stdout, lineterminator="\\n")
        out.writerow([*next(rows), "value"])
        for row in rows:
            d, eps, delta = int(row[0]), float(row[1]), float(row[2])
            row.append(ceil(max(4 / eps * log2(2 / delta), 8 * d / eps * log2(13 / eps))))
            out.writerow(row)

main()
"""


def write_rows(path: Path, count: int) -> None:
    draw = random.Random(0)
    with path.open("w") as file:
        file.write("d,eps,delta\n")
        for step in range(count):
            # eps never repeats, so that no row does.
            eps = 0.001 + 0.4 * (step * 7919 % count) / count
            file.write(f"{draw.randint(1, 500)},{eps:.7f},{draw.uniform(0.001, 0.2):.5f}\n")


def cases() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv")
        batch = [COLT, "batch", "--bound", "vc", str(path)]
        write_rows(path, ROWS)
        ours, theirs = interleaved(batch, [sys.executable, "-c", PLAIN_SCRIPT, str(path)], rounds=5)
        assert ours.output.replace(",,\n", "\n").split()[1:] == theirs.output.split()[1:]
        yield (
            f"Batch of {ROWS:,} rows: {ours.seconds / theirs.seconds:.2f} of a plain script's time "
            f"({ours.seconds * 1000:.0f} ms against {theirs.seconds * 1000:.0f})"
        )
        write_rows(path, ROWS // 10)
        few = once(batch)
        yield (
            f"A tenth of the rows: {few.seconds / ours.seconds:.2f} of the time; "
            f"{few.megabytes:.0f} MB, against {ours.megabytes:.0f} MB"
        )
    yield from batch_kinds.cases()


if __name__ == "__main__":
    print(*cases(), sep="\n")
