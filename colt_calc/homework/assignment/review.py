"""What is weak in an assignment's questions, found on a sample of its variants."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal

from colt_calc.arithmetic.numerals import decimal_context, number_text
from colt_calc.errors import ColtError, InputError, listed
from colt_calc.homework.assignment.posing import Keyed, Posed, Poser
from colt_calc.homework.assignment.tasks import Assignment, Task
from colt_calc.homework.assignment.variants import drawn_for, is_same
from colt_calc.homework.exports.prompts import placeholders
from colt_calc.homework.marking import Question
from colt_calc.homework.submission import read_submission
from colt_calc.homework.verdict import fault

_SAMPLE = 40
_GUESSED_DIGITS = (1, 2, 3)


def review(assignment: Assignment, poser: Poser) -> Iterator[str]:
    sample: dict[str, dict[object, Posed]] = {task.id: {} for task in assignment.tasks}
    for number in range(_SAMPLE):
        drawn = drawn_for(assignment, str(number))
        try:
            values = poser.true_values(assignment, drawn)
            for task in assignment.tasks:
                own = values[task.id]
                sample[task.id][tuple(own.values())] = poser.pose(task, own)
        except ColtError as error:
            texts = (f"{name} = {text}" for own in drawn.values() for name, text in own.items())
            raise InputError(
                f"Some variants have no key, as with {', '.join(texts)}: {error.cause}",
                "Narrow the ranges",
            ) from None
    for task in assignment.tasks:
        variants = list(sample[task.id].values())
        questions = [posed.question for posed in variants if posed.question]
        for weakness in (
            *_strays(variants[0]),
            *_doubts(questions),
            *_slips(task, questions),
            *_guesses(task, questions),
        ):
            yield f"{task.id}: {weakness}"


def _strays(posed: Posed) -> Iterator[str]:
    """A prompt may say 99% where its key takes the default for delta."""
    unsaid = [name for name in posed.defaults if name not in placeholders(posed.task.prompt or "")]
    known = [text for value in posed.shown.values() for text in (value, f"1-({value})")]
    for number in (
        re.findall(r"[0-9.]*[0-9] ?%|0?\.[0-9]+", posed.task.prompt or "") if unsaid else ()
    ):
        if not any(is_same(number, text) for text in known):
            taken = listed(f"{name} = {posed.shown[name]}" for name in unsaid)
            yield (
                f"the prompt says {number}, but the key takes the default {taken}. "
                "Set it under `values`."
            )


def _doubts(questions: Sequence[Keyed]) -> Sequence[str]:
    warned = (q.answer.warnings for q in questions if isinstance(q, Question))
    return next(filter(None, warned), ())


def _slips(task: Task, variants: Sequence[Keyed]) -> Iterator[str]:
    messages: dict[str, str] = {}
    hidden_in: dict[str, set[int]] = {}
    for number, question in enumerate(variants):
        for slip in question.unseen_slips(task.standard):
            messages.setdefault(slip.id, slip.message)
            hidden_in.setdefault(slip.id, set()).add(number)
    for id, found in hidden_in.items():
        where = f" in {len(found)} of {len(variants)} variants tried" * (len(variants) > 1)
        fix = "the values or the tolerance" if task.standard.tolerance else "the values"
        cause = f"the slip {id} cannot be told from the right answer{where}"
        yield f"{cause}. {messages[id]} Change {fix}."


def _guesses(task: Task, variants: Sequence[Keyed]) -> Iterator[str]:
    if len(variants) < 2:
        return
    guesses = {
        number_text(guess): None
        for digits in (*_GUESSED_DIGITS, None)
        for key in (question.expected for question in variants)
        for guess in [decimal_context(digits).plus(Decimal(key)) if digits else key]
    }

    def passes(guess: str) -> int:
        with suppress(ColtError):  # a key may be too long to type
            given = read_submission(guess, variants[0].key.vocabulary)
            return sum(not fault(question.key, given, task.standard) for question in variants)
        return 0

    best = max(guesses, key=passes)
    if 2 * (count := passes(best)) > len(variants):
        yield (
            f"the guess {best} passes {count} of {len(variants)} variants tried. Widen the "
            "ranges, or mark more strictly."
        )
