"""Exports in other layouts than the six in exports/, which test_grading_a_class.py marks."""

import pytest

from colt_calc.errors import InputError
from colt_calc.homework.exports.gradebooks import Grade, canvas_rows, moodle_rows
from colt_calc.homework.exports.prompts import values_in
from colt_calc.homework.exports.reading import read_export
from colt_calc.homework.exports.records import Wanted

SIZE, ERROR = "How many examples for 1000 hypotheses?", "What error at d = 3?"
WANTED = [
    Wanted("size", "How many examples for {H} hypotheses?", None, {"H": "1000"}),
    Wanted("error", "What error at d = {d}?", None, {}),
]
RIGHT = {"size": "99", "error": "0.1"}


@pytest.fixture
def read(tmp_path):
    def read(text, wanted=WANTED, **options):
        (tmp_path / "export.csv").write_text(text, encoding="utf-8")
        return read_export(str(tmp_path / "export.csv"), wanted, **options)

    return read


def last_answers(export):
    return {student.id: dict(student.attempts[-1].answers) for student in export.students}


@pytest.mark.parametrize(
    "text",
    [
        "student,error,size\n007,0.1,99\n",
        "Quiz 3\n\nUsername;Antwort 10;Antwort 9\n007;0.1;99\nOverall average;1;1\n",
        "SID,size,size answer,error,error answer\n007,1,99,0,0.1\nMean,1,1,1,1\n",
        "Username,Q Type,Q Text,Answer,Answer Match\n007,SA,size,key,99\n007,WR,error,0.1,\n",
        "SID,Question 1,Question 2\n007,99,0.1\n",
        f"Username,Your section?,{ERROR} [Punten],{ERROR},{SIZE},Points - {SIZE}\n"
        "007,2,1,0.1,99,1\n",
        'Login,"<p>How many&nbsp;examples for <b>1,000</b> hypotheses?</p>",2. What error at d=12\n'
        "007,99,0.1\n",
        "Name,ID,SISID,SectionIDs,Attempt,ItemID,ItemType,"
        f"{SIZE},EarnedPoints,Status,ItemID,ItemType,{ERROR},EarnedPoints,Status\n"
        "A B,1,007,5,1,8,essay,99,0,Graded,9,essay,0.1,0,Graded\n",
        f"Username,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n"
        f"007,{ERROR},0.1,7,{SIZE},99,8\n",
        f"Username,Question,Answer,Timestamp\n007,{ERROR},0.1,9:01\n007,{SIZE},99,9:02\n",
        "Username,Attempt,Question,Answer\n007,2,size,99\n007,2,error,0.1\n007,1,size,5\n",
        "Username,State,Completed,Response 1,Response 2\n"
        "007,Finished,5 May 2026 9:00,99,0.1\n007,In progress,-,1,-\n",
    ],
)
def test_layouts(read, text):
    assert last_answers(read(text)) == {"007": RIGHT}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2026/10/05 11:05:00 AM GMT+1", "2026/10/05 1:05:00 PM GMT+1"),
        ("2026/10/05 12:05:00 AM EST", "2026/10/05 1:05:00 AM EST"),
        ("2026/10/25 2:30:00 AM GMT+2", "2026/10/25 2:10:00 AM GMT+1"),
        ("2026-02-11 09:00 -0700", "2026-11-02 09:00 -0800"),
        ("30 September 2026  9:05 PM", "1 October 2026  9:05 AM"),
        ("Montag, 30. März 2026, 9:05", "Samstag, 2. Mai 2026, 9:00"),
        ("31 de diciembre de 2026 9:05", "2 de enero de 2027 9:00"),
        ("30 juin 2026 9:05", "1 juillet 2026 9:00"),
        ("10/12/2026 9:00", "10/13/2026 9:00"),
        ("12.01.2026 9:00", "01.02.2026 9:00"),
        ("05/10/2026 9:00", "05/10/2026 21:00"),
    ],
)
def test_attempts_are_ordered_by_time_and_never_by_row(read, earlier, later):
    rows = [f'a,"{earlier}",1,1\n', f'a,"{later}",99,0.1\n']
    for order in (rows, rows[::-1]):
        assert last_answers(read("Login,Timestamp,size,error\n" + "".join(order))) == {"a": RIGHT}


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [
        ("Note", "a", "b"),
        ("Attempt", "1", "1"),
        ("Time", "95", "610"),
        ("Date", "05/10/2026", "06/09/2026"),
        ("Timestamp", "Dec 30 at 9:04am", "Jan 2 at 1:04pm"),
        ("Timestamp", "23:50", "00:10"),
        ("Timestamp", "2026-10-05", "2026-10-05 09:00"),
        ("Timestamp", "2026-11-01 01:30 EDT", "2026-11-01 01:10 EST"),
    ],
)
def test_anything_less_than_numbers_or_full_dates_gives_no_order(read, column, first, second):
    [student] = read(f"Login,{column},size,error\na,{first},1,1\na,{second},2,2\n").students
    assert len(student.attempts) == 2 and not student.is_ordered


@pytest.mark.parametrize(
    ("prompt", "text", "values"),
    [
        ("Take {n} coins.", "7: Take 1,000 coins.", {"n": "1000"}),
        ("Error {eps}.", "<p>Error <b>0.05</b>.</p>", {"eps": "0.05"}),
        ("Error {eps}", "Error 5%", {"eps": "5%"}),
        ("Over {n} points?", "Over 10<sup>6</sup> points?", {"n": "10^6"}),
        ("Over {n} points?", "Over [n] points?", {}),
        ("{n} coins fall.", "2. 9 coins fall.", {}),
        ("Add {n} {eps} up.", "Add 9 12 up.", {}),
        ("At {n},{eps}.", "At 9,125.", {}),
        ("Is {n} over {n}?", "Is 8 over 9?", {}),
        ("Reworded.", "Other words. Take n = 9, N = 2, eps = 0.1. [a]", {"n": "9", "eps": "0.1"}),
    ],
)
def test_a_value_is_read_only_where_it_is_certain(prompt, text, values):
    assert values_in(text, Wanted("a", prompt, None, {}, {"n": (), "eps": ()})) == values


def test_blank_not_asked_and_not_submitted_differ(read):
    export = read(
        "Username,Status,Question 1,Answer 1,Question 2,Answer 2\n"
        f"a,Finished,{SIZE},<Unanswered>,{ERROR},'-\nb,Finished,{ERROR},0.1,,\nc,Missing\n"
    )
    assert [[dict(a.answers) for a in student.attempts] for student in export.students] == [
        [{"size": "", "error": ""}],
        [{"error": "0.1"}],
        [],
    ]


PAIRS = "Login,Question 1,Answer 1,Question 2,Answer 2\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,size,error\nAnn,1,1\nMean,2,2\n", "a student or a summary"),
        ("Name,Timestamp,size,error\nA B,9:00,1,1\nA B,9:30,2,2\n", "one student's"),
        ("Login,Name,Attempt,size,error\na,A,1,1,1\na,B,2,2,2\n", "the one id 'a'"),
        ("Email,Student ID,size,error\na@x,7,1,1\nb@x,7,2,2\n", "the one id '7'"),
        ("Email,size,error\na@x,1,1\n,2,2\n", "Line 3 has answers"),
        ("Login,Response 1,Response 2,Response 3\na,1,2,3\n", "3 numbered answer columns"),
        (f"Login,{SIZE},{SIZE},{ERROR}\na,1,2,3\n", "all fit size"),
        (f"Login,{SIZE.replace('1000', '10000')},{ERROR}\na,1,2\n", "No column is named size"),
        (f"{PAIRS}a,One?,1,Two?,2\nb,Two?,2,One?,1\n", "not in the assignment's order"),
        (f"{PAIRS}a,{ERROR},1,Other?,2\n", "not in the assignment's order"),
        (f"{PAIRS}a,{SIZE},1,{ERROR},2\nb,Reworded?,1,{ERROR},2\n", "unknown question"),
        ("Login,Question,Answer\na,size,1\na,error,1\na,size,2\n", "twice"),
        ("Login,size,error\na,1,686,0.1\n", "past the last"),
        ("Who,size,error\na,1,1\n", "--student"),
        ("Login,size,error\n", "no header"),
    ],
)
def test_doubt_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_column_and_the_student_can_be_named(read):
    wanted = [WANTED[0]._replace(column="7002"), WANTED[1]._replace(column="Response 1")]
    export = read("Who,Response 1,7002: Size\na,0.1,99\n", wanted, student="who")
    assert last_answers(export) == {"a": RIGHT} and "by name" in export.matches["size"]


def test_each_gradebook_gets_only_ids_that_its_system_knows(read):
    forms = read("ID,Start time,Email,Name,size,error\n1,9:00,a@x,A B,1,1\n")
    grades = [Grade(forms.students[0], "2", "Good.")]
    assert canvas_rows("HW", "3", grades)[2] == ["A B", "", "", "a@x", "", "2"]
    assert moodle_rows(forms, "HW", grades)[1] == ["a@x", "2", "Good."]
    canvas = read("name,id,sis_id,section,size,error\nA B,1001,,S,1,1\n")
    grades = [Grade(canvas.students[0], "2", "Good.")]
    assert canvas_rows("HW", "3", grades)[2] == ["A B", "1001", "", "", "S", "2"]
    with pytest.raises(InputError, match="Moodle needs"):
        moodle_rows(canvas, "HW", grades)
