"""Winnow, its adversaries, and the replay of a sequence file."""

from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest

from colt_calc.learners import disjunction_fit
from colt_calc.learners.winnow import Winnow, term_count, term_features
from colt_calc.simulation.experiments.winnow import free_adversary

CASE = Path(__file__).with_name("winnow-32.txt")
ROWS = [line.replace(" ", "") for line in CASE.read_text().splitlines()]
TEXT = "".join(f"{row[:-1]} {row[-1]}\n" for row in ROWS)


@pytest.fixture
def replay(colt, tmp_path):
    def run(content, options=""):
        path = tmp_path / "sequence.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return colt(f"simulate winnow --sequence '{path}' {options} --format json")

    return run


@pytest.mark.parametrize(
    ("options", "bound", "limit"),
    [
        ("", "winnow-divide", 67),  # 3 * 3 * 7 + 4
        ("--update zero", "winnow", 44),  # 2 * 3 * 7 + 2
        ("--order random", "winnow-divide", 67),
        ("--width 2 --n 4 --theta 16", "winnow-divide", 49),  # 32 terms: 3 * 3 * 5 + 4
        ("--width 2 --n 4 --theta 16 --order random", "winnow-divide", 49),
    ],
)
def test_confirms_its_own_bound(colt, options, bound, limit):
    data = colt(f"simulate winnow {options} --trials 5 --format json").json
    assert (data["verdict"], data["bound"], data["limit"]) == ("confirmed", bound, limit)
    assert data["worst"] > 5


@pytest.mark.parametrize(
    ("bound", "code", "verdict", "limit"),
    [("", 0, "confirmed", 19), ("--bound winnow", 1, "refuted", 12)],
)
def test_figure_6_breaks_the_printed_bound(replay, bound, code, verdict, limit):
    run = replay(CASE.read_bytes(), f"--n 32 --k 1 --alpha 2 --theta 16 --update divide {bound}")
    assert (run.code, run.json["verdict"]) == (code, verdict)
    assert (run.json["worst"], run.json["limit"]) == (13, limit)


def test_refutes_a_wrong_bound(refutes):
    assert refutes("winnow", "few-mistakes")


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n\r\n"),
        "# a comment\n" + TEXT.replace("\n", "  # another\n").strip(),
        "\n".join(", ".join(row) for row in ROWS),
        "\n".join(" ".join(row) for row in ROWS),
        "".join(f"x{i};" for i in range(32)) + "label\n" + "\n".join(map(";".join, ROWS)),
        "\n".join(" ".join(f"{int(bit):.3e}" for bit in row) for row in ROWS),
    ],
    ids=["bom", "utf-16", "crlf", "comments", "commas", "spaces", "header", "floats"],
)
def test_reads_files_as_people_save_them(replay, content):
    data = replay(content).json
    assert (data["worst"], data["limit"]) == (13, 19)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("# note\n\n011 1\n021 0\n", "", "Line 4"),
        ("011 1\n01 0\n", "", "the first example has 3"),
        ("011 1\n", "--n 4", "but --n is 4"),
        ("011 1\n0110\n", "", "there are 4 bits"),
        ("label,a,b\n1,0,1\n", "", "Name it with --label"),
        ("0,1,1\n#N/A,1,0\n", "", "Line 2"),
        ("0,1.05,1\n", "", "'1.05'"),
        ("a,b,label\n1,0,\n", "", "there is no value"),
        ("", "", "There is nothing"),
        (bytes([*range(1, 9), 255]) * 20, "", "not text"),
        ("011 1\n", "--order random", "Leave out --order"),
    ],
)
def test_malformed_sequence(replay, content, options, message):
    run = replay(content, options)
    assert run.code == 2
    assert message in " ".join((run.out + run.err).split())


@pytest.mark.parametrize(
    ("content", "reason"),
    [("11 1\n11 0\n" * 30, "line 1 is positive"), ("100 1\n010 1\n001 1\n", "try --k 3")],
    ids=["contradictory", "too-long"],
)
def test_no_claim_outside_the_theorem(replay, content, reason):
    run = replay(content, "--k 1")
    assert (run.code, run.json["verdict"]) == (0, "no-claim")
    assert reason in run.json["claims"][0]["reason"]


def test_shortest_disjunction_matches_enumeration(monkeypatch):
    rng = np.random.default_rng(0)
    for _ in range(60):
        instances = rng.random((25, 9)) < 0.3
        labels = instances[:, :7].any(axis=1)
        shortest = next(
            size
            for size in range(10)
            for chosen in combinations(range(9), size)
            if (instances[:, list(chosen)].any(axis=1) == labels).all()
        )
        assert disjunction_fit.shortest_disjunction(instances, labels) == (shortest, shortest)
    monkeypatch.setattr(disjunction_fit, "_STEPS", 0)
    least, most = disjunction_fit.shortest_disjunction(instances, labels)
    assert least < shortest <= most


@pytest.mark.parametrize("to_zero", [False, True])
@pytest.mark.parametrize(("alpha", "theta"), [("2", "8"), ("3", "5/3"), ("11/10", "331/100")])
def test_array_form_is_the_plain_algorithm(alpha, theta, to_zero):
    rng, n = np.random.default_rng(1), 16
    plain, fast = (
        kind(n, Fraction(theta), Fraction(alpha), to_zero=to_zero) for kind in (Winnow, Winnow)
    )
    for instance, label in free_adversary(fast, np.arange(n) < 2, rng):
        assert label == instance[:2].any()
        assert plain.learn(instance, label)
        assert fast.learn(instance, label)
    # The adversary stops only when Winnow has the target.
    assert sum(plain.weights[2:]) <= plain.theta < min(plain.weights[:2])
    for instance, label in zip(rng.random((100, n)) < 0.3, rng.random(100) < 0.5, strict=True):
        assert plain.learn(instance, label) == fast.learn(instance, label)


def test_a_weight_too_small_for_a_float_still_breaks_a_tie():
    learner, both = Winnow(2, Fraction(1), Fraction(2), to_zero=False), np.ones(2, bool)
    learner.exponents[1], learner.weights[1] = -2000, 0
    assert learner.predict(both)
    assert not learner.predict(np.array([True, False]))


def test_reduction_has_each_term_once():
    cube = list(product((False, True), repeat=4))
    terms = {
        tuple(all(want in (None, bit) for want, bit in zip(term, x, strict=True)) for x in cube)
        for term in product((None, False, True), repeat=4)
        if term.count(None) in (2, 3)
    }
    columns = term_features(np.array(cube), 2).T.tolist()
    assert set(map(tuple, columns)) == terms
    assert len(columns) == term_count(4, 2) == len(terms)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--n 4 --k 5", "Lower --k"),
        ("--theta 0.1", "Raise --theta to 0.5"),
        ("--alpha 1", "alpha"),
        ("--m 10", "--order random"),
        ("--n 1e12", "Lower --n"),
        ("--n 1000 --width 9", "Lower --width"),
        ("--n 2 --width 3", "raise --n"),
    ],
)
def test_refusals(refusal, options, message):
    assert message in refusal(f"winnow {options}")
