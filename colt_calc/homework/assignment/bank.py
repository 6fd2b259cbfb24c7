"""An assignment as a question bank, from which a course system draws each student's version."""

import re
from collections.abc import Iterator, Sequence

from colt_calc.errors import InputError
from colt_calc.homework.assignment.gradebook import wanted_for
from colt_calc.homework.assignment.posing import Posed
from colt_calc.homework.assignment.sheets import question_text
from colt_calc.homework.assignment.tasks import Assignment, Task
from colt_calc.homework.assignment.variants import is_same
from colt_calc.homework.exports.prompts import tag, values_in

Versions = Sequence[Sequence[Posed]]  # for each question


def _paragraphs(posed: Posed) -> list[str]:
    """Return a version's text, from which its question and every drawn value can be read back."""
    task = posed.task

    def misread(paragraphs: Sequence[str]) -> list[str]:
        found = values_in(" ".join(paragraphs), wanted_for(task))
        return [n for n in task.drawn if n not in found or not is_same(found[n], posed.given[n])]

    paragraphs = question_text(posed, again=misread(question_text(posed)))
    if lost := misread(paragraphs):
        raise InputError(
            f"{task.id}: {lost[0]} = {posed.given[lost[0]]} could not be read back from an export",
            "Write its choices as plain numbers",
        )
    *first, last = paragraphs or [""]
    return [*first, f"{last} {tag(task.id)}".strip()]


def gift(assignment: Assignment, versions: Versions) -> str:
    """Moodle's GIFT, with a category of essay questions for each question."""

    def escaped(text: str) -> str:
        return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text)

    def items(task: Task, own: Sequence[Posed]) -> Iterator[str]:
        names = (" ".join(name.split()).replace("/", "//") for name in (assignment.title, task.id))
        yield f"$CATEGORY: {'/'.join(names)}"
        for number, posed in enumerate(own, start=1):
            text = r"\n\n".join(map(escaped, _paragraphs(posed)))
            yield f"::{escaped(' '.join(task.id.split()))} {number}::[plain]{text} {{}}"

    pairs = zip(assignment.tasks, versions, strict=True)
    return "\n\n".join(item for task, own in pairs for item in items(task, own)) + "\n"


def text2qti(assignment: Assignment, versions: Versions) -> str:
    """Text that text2qti turns into a quiz for Canvas, with a group for each drawn question."""

    def escaped(text: str) -> str:
        # As entities, these mean nothing to Markdown, and no mathematics becomes a picture.
        special = r"[\\`*_<>&${}|#]|\](?=[(\[:])|-(?=-)|^[-+:%~=]|(?<=[0-9])\.(?= )"
        return re.sub(special, lambda found: f"&#{ord(found[0])};", text)

    def lines(task: Task, own: Sequence[Posed]) -> Iterator[str]:
        # text2qti takes only whole points. The gradebook has the true ones.
        points = max(round(task.points), 1)
        if len(own) > 1:
            yield f"GROUP\npick: 1\npoints per question: {points}"
        for posed in own:
            text = "\n\n    ".join(map(escaped, _paragraphs(posed)))
            yield f"Title: {' '.join(task.id.split())}\nPoints: {points}\n1.  {text}\n____"
        if len(own) > 1:
            yield "END_GROUP"

    pairs = zip(assignment.tasks, versions, strict=True)
    body = (line for task, own in pairs for line in lines(task, own))
    return "\n\n".join([f"Quiz title: {' '.join(assignment.title.split())}", *body]) + "\n"
