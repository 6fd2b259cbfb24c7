"""What `colt assignment` says: the key, and each student's sheet and solutions."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from colt_calc.arithmetic.numerals import number_text
from colt_calc.calculator.evaluation import evaluation_report
from colt_calc.calculator.phrases import counted
from colt_calc.calculator.report import readable_report
from colt_calc.classes.report import meaning, worked_measure
from colt_calc.homework.assignment.posing import Posed, Poser, filled_class
from colt_calc.homework.assignment.tasks import Assignment, Task, Values
from colt_calc.homework.exports.prompts import filled, placeholders
from colt_calc.homework.marking import Question
from colt_calc.homework.plain_questions import ClassQuestion
from colt_calc.render.document import Block, Facts, Heading, Paragraph, Report


def _points(task: Task) -> str:
    return f"{number_text(task.points)} point{'s' * (task.points != 1)}"


def _shown(posed: Posed) -> dict[str, str]:
    """An earlier answer stays the student's to find."""
    task = posed.task
    hidden = {name: f"(your answer to {id})" for name, id in task.follows.items()}
    for _ in task.fixed:  # one value may be made from another that is made from an answer
        hidden |= {n: text for n, text in task.fixed.items() if task.mentions(text) & hidden.keys()}
    return {**posed.shown, **hidden}


def _prompt(posed: Posed) -> str:
    task, question, shown = posed.task, posed.question, _shown(posed)
    if task.prompt:
        return filled(task.prompt, shown)
    spec = filled_class(task.class_spec or "", shown)
    if isinstance(question, Question):
        answer = question.answer
        about = f" for the class {spec}" * bool(spec)
        return f"Find {answer.asked}{about}, by the bound {answer.entry.id} ({answer.entry.title})."
    if isinstance(question, ClassQuestion):
        what = meaning(question.measure, exact=True)
        return f"For the class {spec}, find {question.measure} ({what})."
    return ""


def question_text(posed: Posed, again: Collection[str] = ()) -> list[str]:
    """Return the paragraphs that a student reads: the prompt, and the inputs that it leaves out."""
    task, shown = posed.task, _shown(posed)
    paragraphs = [" ".join(text.split()) for text in _prompt(posed).split("\n\n") if text.strip()]
    told = set(placeholders(task.prompt or task.class_spec or "")) - set(again)
    if rest := [f"{n} = {shown[n]}" for n in (*task.names, *posed.defaults) if n not in told]:
        paragraphs.append(f"Take {', '.join(rest)}.")
    return paragraphs


def _asked(posed: Posed) -> Iterator[Block]:
    yield Heading(f"{posed.task.id} ({_points(posed.task)})")
    yield from map(Paragraph, question_text(posed))


def _solution(posed: Posed) -> Sequence[Block]:
    question = posed.question
    if question is None:
        return [Paragraph("A person marks this.", "faint")]
    if isinstance(question, Question):
        # The steps stand under their question's heading.
        blocks = readable_report(question.answer, worked=True).blocks
        return [Paragraph(b.text, "strong") if isinstance(b, Heading) else b for b in blocks]
    if isinstance(question, ClassQuestion):
        answer = Paragraph(f"{question.measure} = {number_text(question.expected)}", "strong")
        return [answer, Facts(worked_measure(question.description, question.measure))]
    return evaluation_report(question.evaluation).blocks


def _posed(assignment: Assignment, poser: Poser, values: Values) -> list[Posed]:
    return [poser.pose(task, values[task.id]) for task in assignment.tasks]


def sheet_report(
    assignment: Assignment, poser: Poser, student: str, values: Values, *, solved: bool
) -> Report:
    blocks: list[Block] = [Paragraph(f"For {student}")]
    for posed in _posed(assignment, poser, values):
        blocks += [*_asked(posed), *(_solution(posed) if solved else ())]
    return Report(assignment.title + ": solutions" * solved, blocks, {})


def key_report(
    assignment: Assignment, poser: Poser, values: Values, warnings: Sequence[str]
) -> Report:
    everything = _posed(assignment, poser, values)
    blocks: list[Block] = []
    if any(task.drawn for task in assignment.tasks):
        blocks.append(
            Paragraph("This is one variant. A bank or --roster gives the others.", "faint")
        )
    for posed in everything:
        blocks += [*_asked(posed), *_solution(posed)]
    keys = [
        (p.task.id, "by hand" if p.expected is None else number_text(p.expected))
        for p in everything
    ]
    blocks += [Heading("Key"), Facts(keys)]
    records: list[Mapping[str, object]] = [
        {"id": p.task.id, "prompt": _prompt(p), "points": p.task.points, "expected": p.expected}
        for p in everything
    ]
    data = {
        "title": assignment.title,
        "possible": assignment.possible,
        "questions": [
            {**record, "values": values[task.id]}
            for task, record in zip(assignment.tasks, records, strict=True)
        ],
        "warnings": warnings,
    }
    value = "\n".join(key for _, key in keys)
    return Report(f"{assignment.title}: the key", blocks, data, value, records, warnings)


def written_report(
    title: str, files: Mapping[str, str], students: int, added: int, warnings: Sequence[str]
) -> Report:
    facts = [
        (files["variants"], f"{counted(added, 'row')} added. Keep it: it is what will be marked"),
        (files["sheets"], counted(students, "sheet")),
        (files["solutions"], "the same, with worked solutions"),
    ]
    data = {"title": title, "students": students, "added": added, **files, "warnings": warnings}
    heading = f"{title}: set for {counted(students, 'student')}"
    return Report(heading, [Facts(facts)], data, warnings=warnings)
