"""A week of a course with no roster: the bank, the export, the marks file and the gradebook."""

import csv
import html
import json
import math
import re
import shutil
from pathlib import Path

import pytest
from text2qti.config import Config
from text2qti.quiz import Question, Quiz

STORED = Path(__file__).with_name("stored")
WEEK = r"""
version: 1
title: "Week 3: PAC/VC"
questions:
  - id: count
    prompt: How many conjunctions are there over {n} attributes?
    class: "conjunctions:n={n}"
    for: H
    values: {n: {from: 8, to: 14}}
  - id: size
    prompt: 'For that class $\mathcal{H}$ on {{0,1}}^n, how many *examples* <suffice> -- at most?'
    bound: finite
    values: {H: {answer: count}, eps: {choose: [0.1, 5%, 1/50]}}
    points: 2
    credit: {rounding: 50%}
  - id: sum
    prompt: "{a} {b}: add them."
    key: a + b
    values: {a: {from: 1, to: 10^6}, b: {from: 100, to: 999}}
    points: 0.5
  - id: proof
    prompt: |
      Prove that the bound holds.

      1. Use a union bound.
    by_hand: true
    points: 4
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hw.yaml").write_text(WEEK)


def read(path, **options):
    with open(path, newline="", encoding=options.pop("encoding", "utf-8-sig")) as file:
        return list(csv.DictReader(file, **options))


def write(path, rows, encoding="utf-8", **options):
    with open(path, "w", newline="", encoding=encoding) as file:
        csv.writer(file, **options).writerows(rows)


def canvas_versions(colt, flags=""):
    """Return each question's texts as Canvas would show them, by way of the real text2qti."""
    bank = colt(f"assignment hw.yaml --format text2qti {flags}").out
    versions = {}
    for item in Quiz(bank, config=Config()).questions_and_delims:
        if isinstance(item, Question):
            assert item.type == "essay_question"
            text = html.unescape(re.sub("<[^>]*>", "", html.unescape(item.question_html_xml)))
            versions.setdefault(item.title_raw, []).append(text)
    return versions


def moodle_versions(colt):
    versions = {}
    for item in colt("assignment hw.yaml --format gift").out.strip().split("\n\n"):
        if not item.startswith("$CATEGORY: Week 3: PAC//VC/"):
            id, text = re.fullmatch(
                r"::(\w+) \d+::\[plain\]((?:\\.|[^\\~=#{}:])*) \{\}", item
            ).groups()
            text = re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], text)
            versions.setdefault(id, []).append(text)
    return versions


def test_both_banks_show_the_same_texts_and_no_answer(colt):
    canvas, moodle = canvas_versions(colt), moodle_versions(colt)
    assert {id: len(texts) for id, texts in moodle.items()} == {
        "count": 7,
        "size": 3,
        "sum": 20,
        "proof": 1,
    }
    for id, texts in moodle.items():
        assert [text.split() for text in texts] == [text.split() for text in canvas[id]]
    assert r"$\mathcal{H}$ on {0,1}^n, how many *examples* <suffice> --" in moodle["size"][0]
    assert "H = (your answer to count), eps = 0.1, delta = 0.05" in moodle["size"][0]
    assert len(canvas_versions(colt, "--versions 2")["count"]) == 2


def answers(texts, number):
    """Answer the texts as a student would, who is right, slips, rambles or hands in nothing."""
    n = int(re.search(r"over (\d+)", texts["count"])[1])
    eps = {"0.1": 0.1, "5%": 0.05, "1/50": 0.02}[re.search("eps = (.*?),", texts["size"])[1]]
    H = 2**n if number == 1 else 3**n
    size = math.ceil(math.log(20 * H) / eps)
    return {
        "count": f"{H} (3 per attribute)" if number == 3 else H,
        "size": size - (number == 2),
        "sum": sum(map(int, re.match(r"(\d+) (\d+)", texts["sum"]).groups())),
        "proof": "" if number == 4 else f'Let h be "bad"; then\n```\n(1 - ε)^m\n```\n{number}/2',
    }


def write_export(colt, system):
    versions = canvas_versions(colt) if system == "canvas" else moodle_versions(colt)
    every = [(id, text) for id, texts in versions.items() for text in texts]
    header = [f"{kind} {n}" for n in range(1, 5) for kind in ("Question", "Response")]
    if system == "canvas":
        header = [
            cell for n, (_, text) in enumerate(every) for cell in (f"{700 + n}: {text}", "1.0")
        ]
    rows = [["name", "id", "sis_id", *header]]
    for number in range(5):
        texts = {id: own[(3 * number + 1) % len(own)] for id, own in versions.items()}
        given = answers(texts, number)
        cells = [(text, given[id]) for id, text in texts.items()]
        if system == "canvas":
            cells = [(given[id], "0.0") if texts[id] == text else ("", "") for id, text in every]
        rows.append([f"Student {number}", 50 + number, f"00{number}", *sum(cells, ())])
    write("export.csv", rows)


GRADE = "grade export.csv --assignment hw.yaml --marks marks.csv"


@pytest.mark.parametrize(
    ("system", "encoding", "delimiter"), [("canvas", "cp1252", ";"), ("moodle", "utf-8-sig", ",")]
)
def test_from_the_bank_to_the_gradebook(colt, system, encoding, delimiter):
    write_export(colt, system)
    run = colt(upload := f"{GRADE} --gradebook {system} --output grades.csv")
    assert run.code == 3 and "5 answers wait" in run.err and not Path("grades.csv").exists()
    rows = read("marks.csv")
    assert [row["question"] for row in rows] == ["count", "proof", "proof", "proof", "proof"]
    for row in rows:  # as a spreadsheet saves it
        row["student"], row["answer"] = int(row["student"]), row["answer"].replace("ε", "?")
        row["points"], row["comment"] = (
            ("1", "") if row["question"] == "count" else ("3,5", "Très bien")
        )
    rows[-1]["points"] = ""
    regrade = ["", "sum", "4", "", "", "", "0", "Copied"]
    table = [rows[0].keys(), *(row.values() for row in reversed(rows)), regrade]
    write("marks.csv", table, encoding, delimiter=delimiter)
    assert colt(upload).code == 3
    table[1] = (rows[-1] | {"points": "4"}).values()
    write("marks.csv", table, encoding, delimiter=delimiter)
    saved = Path("marks.csv").read_bytes()
    assert colt(upload).code == 1 and Path("marks.csv").read_bytes() == saved
    grades = read("grades.csv")[-5:]
    assert [float(row["Week 3: PAC/VC"]) for row in grades] == [7, 6, 6, 7.5, 3]
    assert system == "canvas" or "Très bien" in grades[0]["Week 3: PAC/VC feedback"]

    Path("export.csv").write_text(Path("export.csv").read_text().replace("0/2", "0/2, QED"))
    run = colt(upload)
    assert run.code == 3 and "are not used" in run.err
    assert Path("marks.csv").read_bytes().startswith(saved)
    assert read("marks.csv", encoding=encoding, delimiter=delimiter)[-1]["answer"].endswith("QED")


@pytest.fixture
def stored(colt):
    for name in ("by-hand-1.yaml", "export-1.csv", "variants-ids-1.csv", "marks-1.csv"):
        shutil.copy(STORED / name, name)
    return lambda flags="": colt(
        "grade export-1.csv --assignment by-hand-1.yaml --variants variants-ids-1.csv "
        f"--marks marks-1.csv --format json {flags}"
    )


def test_a_stored_marks_file_still_settles_its_marks(stored):
    run = stored()
    assert [json.loads(line)["total"] for line in run.out.splitlines()] == [4.5, 0.5]
    assert "warning" not in run.err and "The base case is missing." in run.out
    assert Path("marks-1.csv").read_bytes() == (STORED / "marks-1.csv").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",3.5,", ",5,", "from 0 to 4"),
        (",3.5,", ",1/2,", "not a number of points"),
        (",3.5,", ",-1,", "not a number of points"),
        (",twice,2,", ",twise,2,", "Did you mean twice"),
        (",twice,2,", ",twice,9,", "nobody in the export"),
        (",twice,2,", ",twice,1,", "other points"),
        (",proof,2,", ",proof,1,", "names someone else"),
        ("ref,", "code,", "no marks file"),
    ],
)
def test_a_doubt_in_the_marks_file_stops_the_run(stored, old, new, cause):
    Path("marks-1.csv").write_text(text := Path("marks-1.csv").read_text().replace(old, new))
    run = stored()
    assert (run.code, run.out) == (2, "") and cause in run.err
    assert Path("marks-1.csv").read_text() == text


def test_no_output_replaces_the_marks_file(stored):
    assert stored("--output marks-1.csv").code == 2


@pytest.mark.parametrize(
    ("cells", "rows"),
    [
        (["7"] + ["8"] * 10, 11),
        (["7"] + ["8"] * 9, 0),
        (["8", "9"], 0),
        (["9", "8", "", "9"], 3),
        (["", "", ""], 3),
    ],
)
def test_a_question_that_nearly_everyone_gets_wrong_goes_to_a_person(colt, cells, rows):
    Path("hw.yaml").write_text("version: 1\nquestions: [{id: a, key: 7}]")
    write("export.csv", [["login", "a"], *((f"s{n}", cell) for n, cell in enumerate(cells))])
    run = colt(f"{GRADE} --gradebook moodle --output grades.csv")
    found = read("marks.csv")
    assert (len(found), run.code) == (rows, 3 if rows else 1)
    assert [row["answer"] for row in found] == sorted(row["answer"] for row in found)
    assert all(row["suggested"] == {"7": "1", "": ""}.get(row["answer"], "0") for row in found)


def test_a_wrong_answer_that_may_follow_from_an_unreadable_one_goes_to_a_person(colt):
    questions = (
        "[{id: a, key: 7}, {id: b, key: 2*x, values: {x: {answer: a}}}, {id: c, by_hand: true}]"
    )
    Path("hw.yaml").write_text(f"version: 1\nquestions: {questions}")
    write("export.csv", [["login", "a", "b"], ["s1", "8 I think", "16"], ["s2", "no idea", "16"]])
    colt(GRADE)
    waiting = [row["question"] + row["student"] for row in read("marks.csv")]
    assert waiting == ["as1", "as2", "bs1", "cs1", "cs2"]  # c was handed in on paper


@pytest.mark.parametrize(
    ("attempts", "code"),
    [
        ("7 7", 0),
        ("7 8 7", 0),
        ("8 9", 1),
        ("7 8", 2),
        ("8 7 8", 2),
        ("8 what", 2),
        ("7 what 7", 0),
    ],
)
def test_the_attempt_must_be_named_only_if_it_changes_a_total(colt, attempts, code):
    Path("hw.yaml").write_text("version: 1\nquestions: [{id: a, key: 7}]")
    rows = (("s", number, cell) for number, cell in enumerate(attempts.split()))
    write("export.csv", [["login", "attempt", "a"], *rows])
    run = colt(GRADE)
    assert run.code == code and all(
        f"--attempt {w}" in run.err for w in ("best", "last", "first")
    ) == (code == 2)


def test_an_added_row_may_be_meant_for_another_attempt(colt):
    Path("one.yaml").write_text("version: 1\nquestions:\n- {id: sum, prompt: Add., key: 1105}\n")
    write("marks.csv", [["ref", "question", "student", "points"], ["", "sum", "s1", "0.5"]])
    for second, is_doubted in (("1104", False), ("1105", True)):
        write("e.csv", [["id", "attempt", "sum"], ["s1", 1, "1104"], ["s1", 2, second]])
        run = colt("grade e.csv --assignment one.yaml --marks marks.csv --attempt last")
        assert "by-hand" in run.out and ("every attempt" in run.err) == is_doubted


def test_a_strict_comparison_with_a_plain_key_goes_to_a_person(colt):
    Path("one.yaml").write_text("version: 1\nquestions:\n- {id: sum, prompt: Add., key: 1105}\n")
    answers = ["less than 1105", ">1105", "2**10+3**4"]
    write("e.csv", [["id", "sum"], *([f"s{at}", text] for at, text in enumerate(answers))])
    colt("grade e.csv --assignment one.yaml --marks marks.csv")
    assert {row["student"] for row in read("marks.csv")} == {"s0", "s1"}
