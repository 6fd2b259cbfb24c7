"""`colt grade --assignment`, from a roster to the gradebook."""

import csv
import json
import math
from pathlib import Path

import pytest

EXPORTS = Path(__file__).with_name("exports")
TOTALS = {"last": [3, 3, 1, 1, 0], "best": [3, 3, 2, 1, 0], "first": [3, 1, 2, 1, 0]}
LAST_ONLY = ["gradescope.csv", "blackboard-by-user.xls"]
EVERY_ATTEMPT = [
    *("canvas-classic.csv", "moodle-responses.csv", "google-forms.csv"),
    "microsoft-forms-quiz.xlsx",
]
COUNT = """
  - id: count
    prompt: How many conjunctions are there over {n} attributes?
    class: "conjunctions:n={n}"
    for: H
    values: {n: {from: 8, to: 14}}
  - id: size
    bound: finite
    values: {H: {answer: count}, eps: {choose: [0.1, 0.05, 0.02]}}
    points: 2
    credit: {rounding: 50%}
"""
COINS = """
  - id: coins
    key: 1 - (1 - p^10)^1000
    values: {p: {choose: [0.4, 0.45]}}
    tolerance: 1%
"""
HEAD = "version: 1\ntitle: Homework 3\nquestions:"
STUDENTS = [f"s{number:02}@example.org" for number in range(1, 9)]


def rows_of(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def marks(run):
    return {row["student"]: row for row in map(json.loads, run.out.splitlines())}


def statuses(row):
    return [question["mark_status"] for question in row["questions"]]


def grade_export(colt, name, *flags):
    return colt(["grade", EXPORTS / name, "--assignment", EXPORTS / "homework.yaml", *flags])


@pytest.mark.parametrize(
    ("name", "attempt"),
    [(name, "last") for name in LAST_ONLY] + [(name, a) for name in EVERY_ATTEMPT for a in TOTALS],
)
def test_each_export_gives_the_known_totals(colt, name, attempt):
    found = marks(grade_export(colt, name, "--attempt", attempt, "--format", "json"))
    assert [found[id]["total"] for id in sorted(found)] == TOTALS[attempt]


def test_the_ways_to_get_nothing_are_told_apart(colt):
    run = grade_export(
        colt, "moodle-responses.csv", "--attempt", "last", "--format", "json", "--quiet"
    )
    found = marks(run)
    assert statuses(found["s03@example.org"]) == ["wrong", "correct", "wrong"]
    assert statuses(found["s04@example.org"]) == ["correct", "blank", "unreadable"]
    assert statuses(found["s05@example.org"]) == ["not-submitted"] * 3
    assert run.code == 1 and "q3, 's04@example.org': 'not sure'" in run.err


def test_the_marks_fit_a_terminal(colt, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    run = grade_export(colt, "google-forms.csv", "--attempt", "last", "--format", "pretty")
    assert "x + x" in run.out and "rounding 1" in run.err
    shown = [line for line in (run.out + run.err).splitlines() if not line.startswith("wa")]
    assert max(map(len, shown)) <= 80


def size(H, eps, log=math.log):
    return math.ceil(log(20 * H) / eps)


@pytest.fixture
def course(colt, tmp_path, monkeypatch):
    """Set the assignment, and return each student's n, eps and p."""
    monkeypatch.chdir(tmp_path)
    Path("hw.yaml").write_text(HEAD + COUNT + COINS)
    Path("roster.csv").write_text("email\n" + "\n".join(STUDENTS))
    assert colt("assignment hw.yaml --roster roster.csv --output out").code == 0
    return drawn("out/variants.csv")


def drawn(path):
    values = {}
    for row in rows_of(path):
        own = {name: float(row[name]) for name in ("n", "eps", "p") if row[name]}
        values.setdefault(row["student"], {}).update(own)
    return values


def hand_in(answers, header=("Response 1", "Response 2", "Response 3")):
    with open("export.csv", "w", newline="", encoding="utf-8") as file:
        rows = [[id[:3], "Student", id, *cells] for id, cells in answers.items()]
        csv.writer(file).writerows([["Last name", "First name", "Email address", *header], *rows])


def answers_with_slips(course):
    answers = {}
    for number, id in enumerate(STUDENTS[:7]):
        n, eps, p = (course[id][name] for name in ("n", "eps", "p"))
        H, few, coins = 3 ** int(n), 2 ** int(n), 1 - (1 - p**10) ** 1000
        answers[id] = [
            (H, size(H, eps), f"{coins:.4f}"),
            (few, size(few, eps), f"{coins * 1.009:.6f}"),  # follows through
            (few, size(H, eps), f"{coins * 1.02:.6f}"),  # the true key comes first
            (H, size(H, eps) - 1, ""),
            (few, size(few, eps) - 1, "=HYPERLINK(1)"),
            (H, size(H, eps, math.log2), f"{coins:.1%}"),
            (H, size(H, eps, math.log2) - 1, f"{coins:.3f}"),  # two slips, one without credit
        ][number]
    return answers


GRADE = "grade export.csv --assignment hw.yaml --variants out/variants.csv"


def test_from_a_roster_to_both_gradebooks(colt, course):
    hand_in(answers_with_slips(course))
    run = colt(f"{GRADE} --format json")
    found = [marks(run)[id] for id in STUDENTS]
    totals = [4, 3, 2, 2, 1, 2, 2, 0]
    assert [row["total"] for row in found] == totals
    slips = [{d["id"] for q in row["questions"] for d in q["diagnoses"]} for row in found]
    assert "class-size" in slips[1] and "rounding" in slips[3] & slips[4] and "log-base" in slips[5]
    assert found[1]["questions"][1]["follows"] == ["count"] and "your own" in found[1]["feedback"]
    assert statuses(found[7]) == ["not-submitted"] * 3 and STUDENTS[7] in run.err
    assert rows_of_text(colt(GRADE).out)[4]["coins_answer"] == "'=HYPERLINK(1)"

    assert colt(f"{GRADE} --gradebook moodle --output moodle.csv").code == 3
    edit("export.csv", "=HYPERLINK(1)", "")
    colt(f"{GRADE} --gradebook moodle --output moodle.csv")
    moodle = rows_of("moodle.csv")
    assert {row["Email address"]: float(row["Homework 3"]) for row in moodle} == dict(
        zip(STUDENTS[:7], totals, strict=False)
    )
    assert "rounded down" in moodle[3]["Homework 3 feedback"]
    colt(f"{GRADE} --gradebook canvas --output canvas.csv")
    possible, *canvas = rows_of("canvas.csv")
    assert list(possible)[:2] == ["Student", "ID"] and float(possible["Homework 3"]) == 4
    assert [float(row["Homework 3"]) for row in canvas] == totals[:7]


def rows_of_text(text):
    return list(csv.DictReader(text.splitlines()))


def test_a_new_student_or_another_order_changes_nobodys_values(colt, course):
    Path("hw.yaml").write_text(HEAD + COINS + COUNT)
    Path("roster.csv").write_text("email\nnew@example.org\n" + "\n".join(reversed(STUDENTS)))
    for folder in ("out", "fresh"):
        assert colt(f"assignment hw.yaml --roster roster.csv --output {folder}").code == 0
        now = drawn(f"{folder}/variants.csv")
        assert now.pop("new@example.org") and now == course
    assert len({tuple(values.values()) for values in course.values()}) > 4


def test_stored_values_are_marked_after_the_randomisation_is_edited(colt, course):
    hand_in(answers_with_slips(course))
    before = colt(GRADE).out
    Path("hw.yaml").write_text((HEAD + COUNT + COINS).replace("from: 8, to: 14", "from: 2, to: 5"))
    assert colt(GRADE).out == before


def test_a_key_that_has_changed_goes_to_a_person(colt, course):
    hand_in(answers_with_slips(course))
    edit("hw.yaml", "bound: finite", "bound: finite-exact")
    assert colt(f"{GRADE} --marks marks.csv --gradebook moodle --output grades.csv").code == 3
    rows = [row for row in rows_of("marks.csv") if row["question"] == "size"]
    assert len(rows) == 7 and all("now gives" in row["reason"] for row in rows)


def test_values_in_the_export_win_over_stored_ones(colt, course):
    id, own = STUDENTS[0], course[STUDENTS[0]]
    header = ("Question 1", "Response 1", "Response 2", "Response 3")
    text = "How many conjunctions are there over 20 attributes?"
    hand_in({id: (text, 3**20, size(3**20, own["eps"]), "")}, header)
    run = colt(f"{GRADE} --format json")
    assert marks(run)[id]["total"] == 3 and "n = 20, not" in run.err
    assert not any(question["waiting"] for question in marks(run)[id]["questions"])


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "line", "cause"),
    [
        (lambda: edit("export.csv", "s02@", "late@"), GRADE, "lack 'late@example.org' (line 3)"),
        (lambda: edit("export.csv", "s02@", "s01@"), GRADE, "s01@example.org"),
        (lambda: edit("export.csv", "Response 3", "Notes"), GRADE, "column"),
        (lambda: None, "grade export.csv --assignment hw.yaml", "--variants"),
        (lambda: None, f"{GRADE} --eps 0.1", "--eps is not for --assignment"),
        (lambda: None, "grade export.csv --bound vc", "--gradebook is for a whole assignment"),
    ],
)
def test_a_doubt_stops_the_run_before_anything_is_written(colt, course, spoil, line, cause):
    hand_in(answers_with_slips(course))
    spoil()
    run = colt(f"{line} --gradebook moodle --output grades.csv")
    assert (run.code, run.out) == (2, "") and cause in run.err
    assert not Path("grades.csv").exists()


@pytest.mark.parametrize("path", ["export.csv", "out/variants.csv"])
def test_no_input_is_written_over(colt, course, path):
    hand_in(answers_with_slips(course))
    before = Path(path).read_bytes()
    assert colt(f"{GRADE} --output {path}").code == 2 and Path(path).read_bytes() == before
