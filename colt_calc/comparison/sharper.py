"""What else is worth knowing beside an answer: a sharper bound, and other variants."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from colt_calc.arithmetic.certify import is_costly
from colt_calc.arithmetic.numerals import as_node
from colt_calc.arithmetic.tree import Node, names, substitute
from colt_calc.calculator.conditions import is_met
from colt_calc.calculator.phrases import counted
from colt_calc.calculator.problem import Problem
from colt_calc.calculator.solve import Answer, within_limit
from colt_calc.comparison.contest import PARAMETERS, Contest
from colt_calc.errors import ColtError
from colt_calc.registry.model import Entry, Registry
from colt_calc.render.document import Paragraph


def sharper(registry: Registry, answer: Answer, spec: str | None) -> dict[str, str] | None:
    """Return the flags of a comparison in which another bound does better, if there is one."""
    entry = answer.entry
    if entry.compare is None or not answer.guaranteed or answer.asked not in ("m", "eps"):
        return None
    if not _is_comparable(answer):
        return None
    guarantee = entry.compare.guarantees[0]
    given = {name: read.text for name, read in answer.inputs.items() if read.origin == "given"}
    flags = {name: given[name] for name in PARAMETERS if name in given}
    if spec := spec or next(_class_specs(registry, answer), None):
        flags = {"class": spec} | flags
    with suppress(ColtError):
        contest = Contest(registry, flags, guarantee=guarantee)
        if any(_beats(rival, answer) for rival in _rivals(contest, entry)):
            usual = Contest(registry, flags).guarantee
            return flags if usual == guarantee else flags | {"guarantee": guarantee}
    return None


def _rivals(contest: Contest, entry: Entry) -> Iterator[Problem]:
    """Yield the questions for the other bounds of the entry's kind, with the costly ones last."""
    costly = []
    for other, question in contest.entrants():
        if isinstance(question, Problem) and other.kind == entry.kind and other.id != entry.id:
            if is_costly(question.statement):
                costly.append(question)
            else:
                yield question
    yield from costly


def _is_comparable(answer: Answer) -> bool:
    """The user's own growth function, or training errors, make it another problem."""
    assert answer.entry.compare is not None
    fixed = answer.entry.compare.given
    return all(
        answer.inputs[name].origin == "default" for name in answer.problem.functions
    ) and all(
        name in answer.inputs and answer.inputs[name].text == text for name, text in fixed.items()
    )


def _class_specs(registry: Registry, answer: Answer) -> Iterator[str]:
    """Yield the classes that an entry such as `halfspaces` is stated for."""
    for kind in registry.classes.values():
        use = next(iter(kind.bounds.get(answer.entry.id, ())), None)
        if use and not use.when and dict(use.given) == {name: name for name in kind.parameters}:
            values = ",".join(f"{name}={answer.inputs[name].text}" for name in kind.parameters)
            yield f"{kind.id}:{values}".removesuffix(":")


def _beats(rival: Problem, answer: Answer) -> bool:
    necessary, value = answer.entry.kind == "necessary", answer.value
    x: Node = as_node(value)
    if not necessary:
        x = Fraction(value - 1) if isinstance(value, int) else ("mul", x, Fraction(999, 1000))
    at = {rival.target: x}
    conditions = [substitute(rival.substituted(c.relation), at) for c in rival.conditions]
    if not within_limit(rival, at) or not all(names(c) or is_met(c, {}) for c in conditions):
        return False
    with suppress(ColtError):
        return rival.holds_at(x) is (not necessary)
    return False


def tips(registry: Registry, result: Answer, spec: str | None) -> Iterable[Paragraph]:
    if flags := sharper(registry, result, spec):
        command = shlex.join(word for name, text in flags.items() for word in (f"--{name}", text))
        yield Paragraph(f"A sharper bound exists: colt compare {command}", "good")
    if variants := registry.variants(result.entry):
        yield Paragraph(
            f"colt show {result.entry.id} lists {counted(len(variants), 'other variant')} of "
            f"{result.entry.family}.",
            "faint",
        )
