"""`compare`, and the costly entries at their largest, beside the simplest pretty answer."""

from collections.abc import Iterator

from measure import COLT, interleaved, once

_LARGEST = (
    "bound vc-ghost --d 10^6 --eps 1e-5",
    "invert vc-ghost --d 10^6 --m 10^12",
    "invert vc-ghost --for delta --d 100 --m 10^12 --eps 0.1",
    "bound vc-hypergeometric --d 10^6 --m 10^12 --k 500000",
    "invert vc-hypergeometric --for m --d 10 --eps 0.1 --k 500000",
    "invert lower-exact --d 500 --m 10^12",
    "invert lower-exact --for d --m 10^12 --eps 1e-4",
    "bound holdout-exact --m 10^12 --k 2*10^6",
    "bound scenario --n 10^6 --eps 1e-5",
    "bound compression --k 10^6 --eps 1e-5",
    "bound intersection-sharp --n 10^6 --s 3 --eps 0.01",
    "bound doubling-exact --eps 1e-9 --delta 1e-100",
    "bound erm-finite --H 973 --eps 0.001",
    "bound lower-noisy --r 300 --eps 0.1 --eta 0.2",
    "bound lower-uniform-chains --k 100 --eps 0.005",
    "bound holdout-plan --expected-error 0.0495 --eps 0.05",
    "bound conformal --alpha 0.1 --eps 0.0005",
    "compare --d 10^6 --eps 1e-5",
    "compare --d 10^6 --m 10^12",
)

_SETTINGS = ("", "--eta 0.1", "--eta 0.3", "--setting agnostic")
_SETTINGS += ("--guarantee one-sided", "--guarantee two-sided")


def _every_setting(d: int) -> str:
    questions = [
        f"--d {d} {asked} {setting}"
        for asked in ("--eps 0.1", "--eps 0.01", f"--m {100 * d}")
        for setting in _SETTINGS
    ]
    questions.append(f"--d {d} --m {100 * d} --k {5 * d}")
    runs = {line: once([COLT, "compare", *line.split()]) for line in questions}
    slowest = max(runs, key=lambda line: runs[line].seconds)
    return (
        f"compare at d={d}, slowest of {len(runs)}: {runs[slowest].seconds:.1f} s ({slowest}); "
        f"at most {max(run.megabytes for run in runs.values()):.0f} MB"
    )


def cases() -> Iterator[str]:
    yield from map(_every_setting, (10, 100))
    ours, simplest = interleaved(
        [COLT, "compare", "--d", "100", "--eps", "0.01"],
        [COLT, "bound", "finite", "--H", "973", "--eps", "0.1", "--format", "pretty"],
        rounds=31,
    )
    yield (
        f"compare at d=100, eps=0.01: {ours.seconds:.1f} s, "
        f"{ours.seconds / simplest.seconds:.1f} times one pretty answer"
    )
    runs = {line: once([COLT, *line.split()]) for line in _LARGEST}
    slowest = max(runs, key=lambda line: runs[line].seconds)
    yield (
        f"Slowest of {len(runs)} questions up to d=10^6, m=10^12: {runs[slowest].seconds:.1f} s "
        f"({slowest}); at most {max(run.megabytes for run in runs.values()):.0f} MB"
    )


if __name__ == "__main__":
    print(*cases(), sep="\n")
