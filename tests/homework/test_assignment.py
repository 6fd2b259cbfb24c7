"""The assignment file, and what `colt assignment` makes of it."""

import csv
import hashlib
import json
import math
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("stored")
FORMAT_1 = STORED / "assignment-1.yaml"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("email\ns01@example.org\ns02@example.org\ns03@example.org\n")


@pytest.fixture
def assignment(colt):
    def run(*questions, flags=""):
        items = "".join(f"  - {question}\n" for question in questions)
        Path("hw.yaml").write_text(f"version: 1\nquestions:\n{items}", encoding="utf-8")
        return colt(f"assignment hw.yaml {flags}")

    return run


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def by_hand(row):
    value = {name: Fraction(text.replace("%", "e-2")) for name, text in row.items()
             if name in ("n", "eps", "m", "k", "p") and text}  # fmt: skip
    n, eps = value.get("n"), value.get("eps")
    return {
        "count": lambda: 3**n,
        "size": lambda: math.ceil(math.log(20 * int(row["H"])) / eps),
        "gap": lambda: math.sqrt(math.log(40 * 2**n) / (2 * value["m"])),
        "boxes": lambda: math.ceil(16 * n / eps * math.log2(13 / eps)),
        "stop": lambda: 2 * value["k"] + 1,
        "coins": lambda: 1 - (1 - float(value["p"]) ** 10) ** 1000,
    }[row["question"]]()


def test_format_1_still_draws_what_it_stored(colt):
    assert colt(["assignment", FORMAT_1, "--roster", "roster.csv", "-o", "set"]).code == 0
    rows = rows_of("set/variants.csv")
    assert rows == rows_of(STORED / "variants-1.csv") and len(rows) == 18
    for row in rows:
        assert float(row["expected"]) == pytest.approx(float(by_hand(row)), rel=1e-5)
    label = json.dumps(["autumn", "s01@example.org", "count", "n"]).encode()
    assert int(rows[0]["n"]) == 8 + int(hashlib.sha256(label).hexdigest(), 16) % 7


def test_format_1_still_marks_its_stored_variants(colt):
    rows = [row for row in rows_of(STORED / "variants-1.csv") if row["student"][2] == "1"]
    answers = [float(by_hand(row)) for row in rows]
    answers[1] -= 1
    Path("export.csv").write_text(
        "Email,count,size,gap,boxes,stop,Coins\ns01@example.org,"
        + ",".join(f"{answer:.7g}" for answer in answers)
    )
    flags = ["--assignment", FORMAT_1, "--variants", STORED / "variants-1.csv", "--format", "json"]
    marks = json.loads(colt(["grade", "export.csv", *flags]).out.splitlines()[0])
    assert (marks["total"], marks["possible"]) == (6.5, 7.5)


def test_the_key_has_each_kind_of_question(assignment):
    run = assignment(
        "{id: a, bound: vc, values: {d: 3, eps: 0.1}}",
        "{id: b, bound: finite, values: {H: 973, m: 99}}",
        "{id: c, class: 'halfspaces:n=2', for: d}",
        "{id: d, key: 'C(10, x)', values: {x: {answer: c}}}",
        flags="--format json",
    )
    expected = [1686, pytest.approx(math.log(19460) / 99, rel=2e-5), 3, 120]
    assert [question["expected"] for question in run.json["questions"]] == expected


def test_a_sheet_gives_the_values_and_no_answer(colt):
    colt(["assignment", FORMAT_1, "--roster", "roster.csv", "-o", "set"])
    sheet = Path("set/sheets/s02@example.org.md").read_text(encoding="utf-8")
    solutions = Path("set/solutions/s02@example.org.md").read_text(encoding="utf-8")
    rows = {r["question"]: r for r in rows_of("set/variants.csv") if r["student"][2] == "2"}
    assert f"over {rows['count']['n']} attributes" in sheet and f"m = {rows['gap']['m']}" in sheet
    assert "your answer to count" in sheet and "delta = 0.05" in sheet
    for key in (rows[id]["expected"] for id in ("count", "size", "gap", "boxes", "coins")):
        assert key in solutions and key not in sheet


FINITE = "id: a, bound: finite, values: {H: 973, eps: 0.1}"


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("{id: a}", "Add `bound`, `class` or `key`"),
        ("{bound: vc}", "this key is required"),
        ("{id: ok, key: 2}", "an earlier question is 'ok' too"),
        ("{id: a, bound: fnite}", "Did you mean finite"),
        (f"{{{FINITE}, pionts: 2}}", "Did you mean points"),
        (f"{{{FINITE}, points: -1}}", "no number of points"),
        (f"{{{FINITE}, key: 3}}", "Keep one kind"),
        (f"{{{FINITE}, credit: {{roundng: 50%}}}}", "Did you mean rounding"),
        (f"{{{FINITE}, credit: {{rounding: 50}}}}", "Write it like 50%"),
        (f"{{{FINITE}, points: 2, credit: {{rounding: 1}}}}", "Write it like 50%"),
        (f"{{{FINITE}, tolerance: some}}", "tolerance"),
        (f"{{{FINITE}, prompt: 'Error {{esp}}?'}}", "{esp}, which has no value"),
        (f"{{{FINITE}, prompt: Well, how many?}}", "not known here"),
        ("{id: a, bound: finite, values: {H: 973}}", "Add it under `values`"),
        ("{id: a, bound: finite, values: {H: 1,000, eps: 0.1}}", "a comma seems"),
        ("{id: a, bound: finite, values: {H: 9, eps: 0,1}}", "a comma seems"),
        ("{id: a, bound: finite, values: {H: 9, eps: 0.1, detla: 0.1}}", "Did you mean delta"),
        ("{id: a, bound: finite, values: {H: 9, eps: {choose: [0.1, 10]}}}", "eps must be"),
        ("{id: a, key: x, values: {x: {choose: [1,500, 2,500]}}}", "read two ways"),
        ("{id: a, key: x, values: {x: {choose: [1,000,2,000]}}}", "a comma seems"),
        ("{id: a, key: x, values: {x: {from: 0.1, to: 0.5}}}", "needs a step"),
        ("{id: a, key: x, values: {x: {from: 5, to: 1}}}", "the range is empty"),
        ("{id: a, key: x, values: {x: {from: 5}}}", "no one kind of value"),
        ("{id: a, key: x, values: {x: [1, 2]}}", "{choose: [8, 10]}"),
        ("{id: a, key: x, values: {x: {answer: okk}}}", "Did you mean ok"),
        ("{id: a, key: x, values: {x: {answer: a}}}", "needed to find itself"),
        ("{id: a, key: 2, values: {x: 3}}", "nothing uses x"),
        ("{id: a, key: 1 < 2}", "true or false"),
        ("{id: a, class: thresholds, for: H}", "is infinite"),
        ("{id: a, class: thresholds}", "needs `for: H`"),
        ("{id: a, class: 'boxes:n={n}', for: d}", "Add it under `values`"),
    ],
)
def test_a_fault_is_given_with_its_line_and_fix(assignment, question, message):
    run = assignment("{id: ok, key: 1}", question)
    assert (run.code, run.out) == (2, "")
    assert "hw.yaml, line 4" in run.err and message in run.err and "--" not in run.err


@pytest.mark.parametrize(
    ("question", "warning"),
    [
        ("bound: finite, values: {H: 973, eps: 0.05}", "the slip swapped cannot be told"),
        ("bound: finite, values: {H: 9, eps: 0.1, delta: 0.5}", "slip confidence-as-delta"),
        ("bound: finite, values: {H: 973, eps: 0.1}, tolerance: 50%", "the slip log-base"),
        ("bound: finite, values: {H: 973, eps: 0.1}, tolerance: 1", "the slip rounding"),
        ("class: thresholds, for: d, tolerance: 1", "the slip class-size"),
        ("bound: finite, values: {H: {from: 970, to: 980}, eps: 0.1}", "the guess 99 passes"),
        ("key: 1 - p^9, values: {p: {from: 0.1, to: 0.4, step: 0.01}}", "the guess 0.9"),
        ("bound: finite, for: eps, values: {H: 973, m: 2}", "a: "),
    ],
)
def test_a_weak_question_gets_a_warning(assignment, question, warning):
    run = assignment(f"{{id: a, {question}}}")
    assert run.code == 0 and warning in run.err


def test_a_sound_question_gets_none(assignment):
    run = assignment(
        f"{{{FINITE}}}",
        "{id: b, bound: agnostic, values: {H: {choose: [30, 400]}, eps: 0.1}}",
        "{id: c, bound: agnostic, for: eps, values: {H: 1000, m: {from: 200, to: 900}}}",
    )
    assert (run.code, run.err) == (0, "")


DRAWN = "{id: a, prompt: 'Double {x}.', key: 2*x*y, values: {x: {from: 1, to: 10^9}, y: 1}}"
SET = "--roster roster.csv --output set"


def test_variants_are_extended_and_never_changed(assignment):
    assignment(DRAWN, flags=SET)
    before = Path("set/variants.csv").read_bytes()
    Path("roster.csv").write_text("email\nnew@example.org\nS02@example.org\n")
    run = assignment(DRAWN.replace("y: 1", "y: 2"), flags=f"{SET} --seed other")
    assert Path("set/variants.csv").read_bytes().startswith(before)
    assert "y = 2, but the variants have '1'" in run.err
    rows = rows_of("set/variants.csv")
    assert [row["student"][:3] for row in rows] == ["s01", "s02", "s03", "new"]
    assert rows[1]["x"] in Path("set/sheets/S02@example.org.md").read_text()
    assignment(DRAWN, "{id: b, key: z, values: {z: {choose: [4]}}}", flags=SET)
    later = rows_of("set/variants.csv")
    assert later[:4] == [row | {"z": ""} for row in rows] and later[-1]["z"] == "4"


@pytest.mark.parametrize(
    "roster",
    [
        "s01\ns02\n",
        "```csv\nname,username\nOne,s01\nTwo,s02\n```\n",
        "Roll of 2026\n\nLast name;Username\nOne;s01\nTwo;s02\n",
        'Student,ID,SIS Login ID\n    Points Possible,,\n"One, A",7,s01\n"Two, B",8,s02\n',
    ],
)
def test_rosters_as_people_keep_them(assignment, roster):
    Path("roster.csv").write_text(roster)
    assert assignment(DRAWN, flags=SET).code == 0
    assert [row["student"] for row in rows_of("set/variants.csv")] == ["s01", "s02"]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("email\na@example.org\nA@example.org\n", "lines 2 and 3: two students have the id"),
        ("email,group\na@example.org,1\n,2\n", "line 3: there is no id"),
        ("colour,size\nred,1\n", "--student"),
        ("email\n", "no students"),
    ],
)
def test_a_doubtful_roster_writes_nothing(assignment, roster, message):
    Path("roster.csv").write_text(roster)
    run = assignment(DRAWN, flags=SET)
    assert run.code == 2 and message in run.err and not Path("set").exists()


def test_an_id_stays_text_and_names_no_other_file(assignment):
    ids = ["../up", "a/b", "a_b", "=1+1", "con", r"\input{x}"]
    Path("roster.csv").write_text("\n".join(["student", *ids]))
    assert assignment(DRAWN, flags=f"{SET} --format latex").code == 0
    sheets = [path.read_text() for path in Path("set/sheets").iterdir()]
    assert len(sheets) == len(ids) and not any(r"\input" in sheet for sheet in sheets)
    assert all(sheet.endswith("\\end{document}\n") for sheet in sheets)
    assert "'=1+1" in Path("set/variants.csv").read_text()
    shutil.rmtree("set/sheets")
    assert assignment(DRAWN, flags=f"{SET} --format json").json["added"] == 0


@pytest.mark.parametrize(
    ("question", "answer", "found"),
    [
        ("class: 'halfspaces:n=2', for: d", "The VC dimension is 3", []),
        ("class: 'halfspaces:n=2', for: d", "d_vc = 4", ["class-size"]),
        ("class: 'halfspaces:n=2', for: d", "at least 3", ["misstated"]),
        ("class: 'halfspaces:n=2', for: break_point", "k = 4", []),
        ("class: 'conjunctions:n=10', for: H", "|H| = 3^10", []),
        ("class: 'conjunctions:n=10', for: H", "1024", ["class-size"]),
        ("class: 'halfspaces:n=2', for: d", "The VC dimension of H is 3", []),
        ("key: 1 - 0.5^5", "1", ["rounding"]),
        ("key: 1/7", "probability = 14.3%", []),
        ("key: 1/7", "0.1", ["unexplained"]),
        ("key: 1/7, min_digits: 3", "0.14", ["rounding"]),
        ("key: 2^10", "1023", ["unexplained"]),
    ],
)
def test_questions_without_a_bound_are_marked(assignment, colt, question, answer, found):
    assignment(f"{{id: a, {question}}}")
    run = colt("grade --assignment hw.yaml --format json", f"email,a\nx@example.org,{answer}\n")
    [mark] = run.json["questions"]
    assert [slip["id"] for slip in mark["diagnoses"]] == found
    assert mark["mark_status"] == ("wrong" if found else "correct")


def test_an_answer_that_repeats_the_prompt_goes_to_a_person(assignment, colt):
    assignment("{id: a, prompt: 'What is $1 - {p}^5$?', key: 1 - p^5, values: {p: 0.5}}")
    export = "email,a\nx@x,1-(.5)**5\ny@x,1 - 0.5^5 = 0.96875\nz@x,31/32\n"
    rows = csv.DictReader(colt("grade --assignment hw.yaml", export).out.splitlines())
    assert [row["a_status"] for row in rows] == ["unreadable", "correct", "correct"]


def test_a_sheet_shows_every_input_that_the_prompt_leaves_out(assignment):
    run = assignment(
        "{id: a, prompt: 'With 99% confidence?', bound: vc, class: triangles, values: {eps: 0.1}}",
        flags=SET,
    )
    assert "Take eps = 0.1, delta = 0.05." in Path("set/sheets/s01@example.org.md").read_text()
    assert "says 99%, but the key takes the default delta = 0.05" in run.err


@pytest.mark.parametrize("flags", [SET, "--format gift", "--format text2qti"])
@pytest.mark.parametrize(
    "prompt",
    ["Give the # of it", "Give the\n      # of it", r'"\epsilon"', r'"\nu = 1"'],
)
def test_a_prompt_that_yaml_may_have_changed_is_not_shown(assignment, colt, prompt, flags):
    run = assignment(f"id: a\n    key: 7\n    prompt: {prompt}", flags=flags)
    assert (run.code, run.out) == (2, "") and "line 5" in run.err and not Path("set").exists()
    assert colt("grade --assignment hw.yaml", "email,a\nx@x,7\n").code == 0


def test_a_comment_on_its_own_line_is_no_doubt(assignment):
    run = assignment("prompt: Seven?\n    # Easy.\n    id: a\n    key: 7", flags=SET)
    assert (run.code, "warning" in run.err) == (0, False)


def test_an_edited_sheet_is_not_replaced(assignment):
    assignment(DRAWN, flags=SET)
    assert (
        assignment(DRAWN, "{id: b, prompt: Seven?, key: 7}".replace("?", "."), flags=SET).code == 0
    )
    (sheet := Path("set/sheets/s02@example.org.md")).write_text("With a hint.")
    run = assignment(DRAWN, flags=SET)
    assert run.code == 2 and "edited" in run.err and sheet.read_text() == "With a hint."


def test_a_changed_seed_or_range_is_not_passed_over_in_silence(assignment):
    assert (
        "keep their values"
        not in assignment(DRAWN, flags=SET).err + assignment(DRAWN, flags=SET).err
    )
    assert "keep their values" in assignment(DRAWN, flags=f"{SET} --seed 2").err
    assert "keep their values" in assignment(DRAWN.replace("10^9", "9"), flags=SET).err


def test_any_id_of_a_student_finds_their_values_and_nobody_is_drawn_twice(assignment, colt):
    Path("roster.csv").write_text("login\nann\nbo\n")
    assignment(DRAWN, flags=SET)
    before = rows_of("set/variants.csv")
    export = f"name,id,sis_id,a\nA,11,A1,{before[0]['expected']}\nB,12,A2,{before[1]['expected']}\n"
    grade = "grade --assignment hw.yaml --variants set/variants.csv"
    assert "both ids" in colt(grade, export).err
    Path("roster.csv").write_text("SIS User ID\nA1\nA2\n")
    assert assignment(DRAWN, flags=SET).code == 2
    shutil.copy(Path(__file__).parent.parent / "cases/files/canvas-roster.csv", "roster.csv")
    assert assignment(DRAWN, flags=f"{SET} --student ID --format json").json["added"] == 0
    assert [row["x"] for row in rows_of("set/variants.csv")] == [row["x"] for row in before]
    assert colt(grade, export).code == 0


@pytest.mark.parametrize("header", ["Student Name\n", "Name\n", ""])
def test_a_roster_of_names_keeps_its_spaces(assignment, header):
    Path("roster.csv").write_text(f"{header}Anna Lee\nBo van Chen\n")
    assignment(DRAWN, flags=SET)
    assert [row["student"] for row in rows_of("set/variants.csv")] == ["Anna Lee", "Bo van Chen"]


def test_the_encoding_of_a_yaml_file_is_guessed_aloud_or_named(colt):
    title = "Zadanie dla Gąski, źródło i błąd"
    Path("hw.yaml").write_bytes(
        f"version: 1\ntitle: {title}\nquestions: [{{id: a, key: 7}}]".encode("cp1250")
    )
    assert "--encoding" in colt("assignment hw.yaml").err
    run = colt("assignment hw.yaml --encoding cp1250 --format json")
    assert (run.json["title"], run.err) == (title, "")
    entry = (
        f"{{title: '{title}', formula: n, guarantee: g, source: s, example: {{n: 1, answer: 1}}}}"
    )
    Path("r.yaml").write_bytes(f"version: 1\nbounds:\n  x: {entry}".encode("cp1250"))
    assert all("--encoding" in colt("--registry r.yaml show x").err for _ in range(2))
    assert title in colt("--encoding cp1250 --registry r.yaml show x").out


def test_a_rule_takes_a_value_as_one_term(assignment):
    run = assignment(
        '{id: square, class: "x <= a*{s}^2 where x in 1..9, a in 1..2", for: H, values: {s: -2}}',
        '{id: range, class: "x <= a where x, a in {low}..2", for: H, values: {low: -2}}',
        flags="--format csv",
    )
    square, span = csv.DictReader(run.out.splitlines())
    assert (square["expected"], span["expected"]) == ("2", "5")
    assert "a*(-2)^2" in square["prompt"]


@pytest.mark.parametrize("rule", ["y > s*x + b", "y > sx + b", "x <= a where x, a in 1..s"])
def test_a_value_is_never_a_free_name_of_its_rule(assignment, rule):
    run = assignment(f'{{id: q, class: "{rule}", for: d, values: {{s: 2}}, prompt: "Slope {{s}}"}}')
    assert run.code == 2
    assert "{s} in the rule" in run.err
