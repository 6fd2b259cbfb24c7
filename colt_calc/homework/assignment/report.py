"""What `colt grade --assignment` says: a row for each student, and a summary by question."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator import phrases
from colt_calc.errors import first_few, listed, quoted
from colt_calc.homework.assignment.gradebook import Marks
from colt_calc.homework.assignment.marking import Scored
from colt_calc.homework.assignment.tasks import Assignment, shown_points
from colt_calc.homework.exports.gradebooks import Grade, canvas_rows, moodle_rows
from colt_calc.homework.exports.records import Export
from colt_calc.homework.report import diagnoses_data
from colt_calc.render.document import Block, Facts, Grid, Heading, Line, Paragraph, Report
from colt_calc.render.machine import json_text
from colt_calc.render.row_text import Columns, Delimited, Layout
from colt_calc.rows.report import RowBlock, RowReport

_SIGNS = {
    "correct": "+", "wrong": "x", "blank": ".", "unreadable": "?", "not-asked": "/",
    "not-submitted": "-", "unmarked": "?", "by-hand": "h",
}  # fmt: skip
_LEGEND = (
    "+ correct, ~ part credit, x wrong, . blank, ? for a person, h marked by hand, / not asked, "
    "- not submitted"
)


def _possible(assignment: Assignment) -> int | Decimal:
    return shown_points(assignment.possible)


def _remark(scored: Scored) -> str:
    """Return a sentence or two for the student. A plain right answer needs none."""
    if scored.status == "by-hand":
        points = (number_text(shown_points(x)) for x in (scored.points, scored.task.points))
        return f"Marked by hand, {' of '.join(points)}. {scored.comment}".strip()
    if scored.reason:
        return "A person must look at it."
    source = f"your own answer to {listed(scored.follows)}"
    if scored.status == "correct":
        return f"Right, following from {source}." if scored.follows else ""
    if scored.status == "wrong":
        key = number_text(scored.expected or 0)
        said = [
            f"From {source}, the answer is {key}." if scored.follows else f"The answer is {key}."
        ]
        said += [found.message for found in scored.diagnoses if found.id != "unexplained"]
        return " ".join([*said, "Part credit."] if scored.points else said)
    return {"blank": "Blank.", "not-asked": "Not asked."}.get(scored.status, "")


def feedback(marks: Marks) -> str:
    if all(scored.status == "not-submitted" for scored in marks.scores):
        return "Nothing was handed in."
    remarks = [f"{scored.task.id}: {text}" for scored in marks.scores if (text := _remark(scored))]
    return " ".join(remarks) or "All correct."


def _data(marks: Marks, assignment: Assignment) -> dict[str, object]:
    questions = [
        {
            "id": scored.task.id,
            "mark_status": scored.status,
            "points": shown_points(scored.points),
            "expected": scored.expected,
            "diagnoses": diagnoses_data(scored.diagnoses),
            "answer": scored.answer or None,
            "follows": scored.follows,
            "waiting": scored.reason or None,
        }
        for scored in marks.scores
    ]
    return {
        "student": marks.id,
        "name": (marks.student and marks.student.name) or None,
        "total": shown_points(marks.total),
        "possible": _possible(assignment),
        "attempt": marks.attempt,
        "questions": questions,
        "feedback": feedback(marks),
    }


def _full_row(marks: Marks) -> list[str]:
    by_question = [(number_text(shown_points(s.points)), s.status, s.answer) for s in marks.scores]
    return [
        marks.id,
        marks.student.name if marks.student else "",
        number_text(shown_points(marks.total)),
        *(cell for cells in by_question for cell in cells),
        feedback(marks),
        " ".join(dict.fromkeys(scored.task.id for scored in marks.waiting)),
    ]


def _short_row(marks: Marks) -> list[str]:
    signs = (
        "?" if s.reason else "~" if s.status == "wrong" and s.points else _SIGNS[s.status]
        for s in marks.scores
    )
    is_plain = not any(map(_remark, marks.scores))
    total = number_text(shown_points(marks.total))
    return [marks.id, total, " ".join(signs), "" if is_plain else feedback(marks)]


def waiting(everyone: Sequence[Marks]) -> list[str]:
    """Return a line for each question and reason, with the students whom it concerns."""
    students: dict[tuple[str, str], list[str]] = {}
    for marks in everyone:
        for scored in marks.waiting:
            students.setdefault((scored.task.id, scored.reason), []).append(quoted(marks.id))
    pairs = sorted(students.items(), key=lambda pair: pair[0][0])
    return [f"{id}, {first_few(named, 2)}: {reason}" for (id, reason), named in pairs]


def marks_report(
    assignment: Assignment, everyone: Sequence[Marks], warned: Iterable[str], *, compact: bool
) -> RowReport:
    """`compact` gives each question one sign, to fit a terminal."""
    if compact:
        layout = Layout(["student", "total", "marks", "feedback"], [1], [1], [3])
    else:
        parts = [
            f"{t.id}_{part}" for t in assignment.tasks for part in ("points", "status", "answer")
        ]
        last = len(parts) + 3
        header = ["student", "name", "total", *parts, "feedback", "waiting"]
        layout = Layout(header, [2], [2, *range(3, last, 3)], [last])

    def columns() -> Columns:
        return list(zip(*map(_short_row if compact else _full_row, everyone), strict=True))

    warnings = list(warned)
    if absent := [quoted(marks.id) for marks in everyone if marks.student is None]:
        named = first_few(absent, 3)
        warnings.append(
            f"The variants have {named}, and the export does not. They count as not submitted, "
            "and are in no gradebook file."
        )
    if any(scored.status == "not-asked" for marks in everyone for scored in marks.scores):
        warnings.append(
            "Some students were not asked every question, and have no points for those."
        )
    is_perfect = all(
        not s.reason
        and (s.status == "correct" or (s.status == "by-hand" and s.points == s.task.points))
        for marks in everyone
        for s in marks.scores
    )
    block = RowBlock(
        columns,
        lambda: [json_text(_data(marks, assignment)) for marks in everyone],
        (),
        0 if is_perfect else 1,
        warnings,
        (),
    )
    return RowReport(layout, iter([block]), is_verdict=True)


def summary_report(
    assignment: Assignment, export: Export, everyone: Sequence[Marks], *, legend: bool
) -> Report:
    handed_in = [marks for marks in everyone if marks.attempt is not None]
    shown = ["correct", "wrong", "blank", "unreadable"]
    seen = {scored.status for marks in handed_in for scored in marks.scores}
    shown += [status for status in ("unmarked", "by-hand", "not-asked") if status in seen]
    rows: list[list[Line]] = []
    slips: list[tuple[Line, Line]] = []
    for place, task in enumerate(assignment.tasks):
        scores = [marks.scores[place] for marks in handed_in]
        counts = Counter[str](scored.status for scored in scores)
        rows.append([task.id, *(f"{counts[status]}" for status in shown)])
        found = Counter(diagnosis.id for scored in scores for diagnosis in scored.diagnoses)
        if found:
            slips.append((task.id, ", ".join(f"{id} {n}" for id, n in found.most_common())))
    blocks: list[Block] = [Paragraph(_LEGEND, "faint")] if legend else []
    blocks.append(Grid(["question", *shown], rows, range(1, len(shown) + 1)))
    if slips:
        blocks += [Heading("Slips"), Facts(slips)]
    columns = [("student", quoted(export.student_column)), *export.matches.items()]
    blocks += [Heading("Columns"), Facts(columns)]
    students = phrases.counted(len(everyone), "student")
    title = f"{assignment.title}: {len(handed_in)} of {students} handed in"
    if handed_in:
        mean = sum(marks.total for marks in handed_in) / len(handed_in)
        title += f", mean {float(mean):.3g} of {number_text(_possible(assignment))}"
    return Report(title, blocks, {})


def gradebook_text(
    system: str, assignment: Assignment, export: Export, everyone: Sequence[Marks]
) -> str:
    grades = [
        Grade(marks.student, number_text(shown_points(marks.total)), feedback(marks))
        for marks in everyone
        if marks.student is not None
    ]
    if system == "moodle":
        header, *rows = moodle_rows(export, assignment.title, grades)
    else:
        header, *rows = canvas_rows(assignment.title, number_text(_possible(assignment)), grades)
    return Delimited(Layout(header), ",").whole(rows)
