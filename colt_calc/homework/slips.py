"""The mistakes that students make, each as a changed problem.

A slip rewrites the entry's expression, so it fits any entry, a course's own too. It works on a
pattern, whose inputs are still names, so one set of slips serves a whole class's questions.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from colt_calc.arithmetic.certify import as_fraction
from colt_calc.arithmetic.tree import ONE, TEN, TWO, Node, find, names, rewrite, substitute
from colt_calc.calculator.posing import pose
from colt_calc.calculator.problem import Problem
from colt_calc.errors import ColtError
from colt_calc.registry.model import Entry, Registry

_BASES: dict[str, Node] = {"ln": ("e",), "lg": TWO, "log10": TEN}
_LOGARITHMS = (*_BASES, "logbase")
_HAND_DECIMALS = (2, 3, 4)
_THREE = Fraction(3)
# The name of the size that a class would have with the other of 2 and 3 choices an attribute.
_RECOUNTED = "H recounted"
_ELEMENTARY = ("add", "sub", "mul", "div", "pow", "neg", "sqrt", "exp", "max", "min", "floor")
_ELEMENTARY_PARTS = (*_ELEMENTARY, "ceil", *_LOGARITHMS, "<=", "<", ">=", ">")

DIAGNOSES = (
    "rounding", "unrounded", "log-base", "confidence-as-delta", "accuracy-as-eps", "swapped",
    "class-size", "dropped-term", "variant", "hand-arithmetic", "misstated", "sawtooth",
    "unexplained",
)  # fmt: skip


class Diagnosis(NamedTuple):
    id: str
    message: str
    alone: bool = True  # otherwise it explains the answer only together with another


class Slip(NamedTuple):
    diagnoses: tuple[Diagnosis, ...]
    problem: Problem
    mirrored: bool = False  # it gives one minus what was asked for
    common: bool = False  # common enough to look for together with a second slip


class _Rewritten(Problem):
    """A problem whose formulas pass through a change."""

    def __init__(self, original: Problem, change: Callable[[Node], Node]) -> None:
        super().__init__(original.entry, original.inputs, original.target, force=True)
        self.change = change

    def substituted(self, node: Node) -> Node:
        return substitute(self.change(self.written_out(node)), self.values)


def _slip(
    id: str, message: str, problem: Problem, change: Callable[[Node], Node], *, common: bool = False
) -> Slip:
    return Slip((Diagnosis(id, message),), _Rewritten(problem, change), common=common)


def _statement(problem: Problem) -> Node:
    return problem.written_out(problem.entry.statement)


def _replaced(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    if not isinstance(node, tuple):
        return node
    return (node[0], *(_replaced(part, old, new) for part in node[1:]))


def _rebased(node: Node, base: str, only: Node | None = None) -> Node:
    def swap(part: tuple[Any, ...]) -> Node:
        if part[0] in _LOGARITHMS and only in (None, part):
            return (base, part[-1])
        # A bound stated with exp is solved by a logarithm, and there too the base can slip.
        return ("pow", _BASES[base], part[1]) if part[0] == "exp" and only is None else part

    return rewrite(node, swap)


def log_bases(problem: Problem, *, singly: bool = True) -> Iterator[Slip]:
    statement = _statement(problem)
    logarithms = list(dict.fromkeys(find(statement, *_LOGARITHMS)))
    used = {part[0] for part in logarithms} | ({"ln"} if find(statement, "exp") else set())
    for base in _BASES:
        if others := " or ".join(sorted(used - {base})).replace("logbase", "its own base"):
            message = f"It uses {base} where the bound has {others}."
            yield _slip("log-base", message, problem, partial(_rebased, base=base), common=True)
    if not singly or len(logarithms) < 2:
        return
    for logarithm in logarithms:
        for base in (base for base in _BASES if base != logarithm[0]):
            message = f"It uses {base} for one of the logarithms, in place of {logarithm[0]}."
            yield _slip("log-base", message, problem, partial(_rebased, base=base, only=logarithm))


def _spread(kind: str, node: Node) -> Node:
    """Write ln(a * b^c) as ln a + c ln b."""
    if isinstance(node, tuple) and node[0] in ("mul", "div"):
        return (
            "add" if node[0] == "mul" else "sub",
            _spread(kind, node[1]),
            _spread(kind, node[2]),
        )
    if isinstance(node, tuple) and node[0] == "pow":
        return ("mul", node[2], _spread(kind, node[1]))
    return (kind, node)


def _all_spread(node: Node) -> Node:
    return rewrite(node, lambda part: _spread(*part) if part[0] in _BASES else part)


def _by_hand(node: Node, problem: Problem, decimals: int, *, spread: bool) -> Node:
    scale, unknowns = Fraction(10**decimals), {problem.target, problem.free}

    def rounded(part: tuple[Any, ...]) -> Node:
        if part[0] not in _LOGARITHMS or not unknowns.isdisjoint(names(part)):
            return part
        return ("div", ("floor", ("add", ("mul", part, scale), ONE / 2)), scale)

    node = substitute(node, {name: problem.inputs[name].written for name in problem.values})
    return rewrite(_all_spread(node) if spread else node, rounded)


def hand_arithmetic(problem: Problem) -> Iterator[Slip]:
    if not find(_statement(problem), *_LOGARITHMS):
        return
    for decimals in _HAND_DECIMALS:
        for spread in (False, True):
            change = partial(_by_hand, problem=problem, decimals=decimals, spread=spread)
            message = f"It rounds the logarithms to {decimals} decimals before using them."
            yield _slip("hand-arithmetic", message, problem, change)


def complements(problem: Problem, *, asks_complement: bool) -> Iterator[Slip]:
    for name, parameter in problem.entry.parameters.items():
        rest = parameter.complement
        id = {"confidence": "confidence-as-delta", "accuracy": "accuracy-as-eps"}.get(rest or "")
        if id is None:
            continue
        if name != problem.target:
            message = f"It uses the {rest}, 1 - {name}, in place of {name}."
            change = partial(substitute, values={name: ("sub", ONE, name)})
            yield _slip(id, message, problem, change, common=rest == "confidence")
            continue
        wrong, right = f"the {rest}, 1 - {name},", name
        if asks_complement:
            wrong, right = name, f"the {rest}, 1 - {name}"
        diagnosis = Diagnosis(id, f"It gives {wrong} in place of {right}.")
        yield Slip((diagnosis,), problem, mirrored=True, common=True)


def swapped(problem: Problem) -> Iterator[Slip]:
    if {"eps", "delta"} <= set(names(_statement(problem))):
        change = partial(substitute, values={"eps": "delta", "delta": "eps"})
        yield _slip("swapped", "It has eps and delta in each other's places.", problem, change)


def recounts(hypotheses: Node) -> dict[str, Node]:
    """Return 2^n for an H of 3^n or 3^n + 1, and 3^n for one of 2^n."""
    size = None if names(hypotheses) else as_fraction(hypotheses)
    if size is None or size.numerator < 8:
        return {}
    for base, other, extra in ((3, TWO, 0), (3, TWO, 1), (2, _THREE, 0)):
        n = round(math.log(size.numerator - extra, base))
        if base**n + extra == size:
            return {_RECOUNTED: ("pow", other, Fraction(n))}
    return {}


def class_sizes(problem: Problem) -> Iterator[Slip]:
    statement = _statement(problem)
    used = names(statement)

    def slip(message: str, change: Callable[[Node], Node]) -> Slip:
        return _slip("class-size", message, problem, change)

    for part in dict.fromkeys(find(statement, "mul", "pow")):
        # 3^n, or its logarithm n ln 3.
        for three in (p for p in part[1:] if names(part) and _is_three_choices(part, p)):
            fewer = _replaced(part, three, _replaced(three, _THREE, TWO))
            yield slip("It counts 2^n hypotheses for 3^n.", partial(_replaced, old=part, new=fewer))
    if "H" in used and problem.target != "H":
        message = "It mistakes 2^n and 3^n in counting the hypotheses."
        yield slip(message, partial(substitute, values={"H": _RECOUNTED}))
    for logarithm in (part for part in find(_all_spread(statement), *_BASES) if part[1] == "H"):
        yield slip(
            f"It uses H where the bound has {logarithm[0]} H.",
            lambda node, old=logarithm: _replaced(_all_spread(node), old, "H"),  # type: ignore[misc]
        )
    for move, word in (("add", "large"), ("sub", "small")):
        if "d" in used and problem.target != "d":
            message = f"It uses a VC dimension that is one too {word}."
            yield slip(message, partial(substitute, values={"d": (move, "d", ONE)}))


def _is_three_choices(parent: tuple[Any, ...], part: Node) -> bool:
    if parent[0] == "pow":
        return bool(parent[1] == part == _THREE)
    return part in [(base, _THREE) for base in _BASES]


def _omissions(node: Node) -> Iterator[tuple[Node, Node, str]]:
    """Yield each part, what is left of it when something is left out, and what that is."""
    if not isinstance(node, tuple) or node[0] not in _ELEMENTARY_PARTS:
        return
    kind, *parts = node
    if kind in ("add", "mul", "max", "min") and len(parts) == 2:
        yield from ((node, part, "a factor" if kind == "mul" else "a term") for part in parts)
    elif kind == "sub":
        yield node, parts[0], "a term"
    elif kind == "div" and parts[0] != ONE:
        yield node, parts[0], "a divisor"
        if isinstance(parts[0], Fraction):
            yield node, ("div", ONE, parts[1]), "a factor"
    elif kind == "sqrt":
        yield node, parts[0], "a square root"
    elif kind == "pow" and isinstance(parts[1], Fraction):
        yield node, parts[0], "a square" if parts[1] == TWO else "a power"
    for part in parts:
        yield from _omissions(part)


def dropped_terms(problem: Problem) -> Iterator[Slip]:
    for old, new, what in dict.fromkeys(_omissions(_statement(problem))):
        change = partial(_replaced, old=old, new=new)
        if problem.target in names(change(_statement(problem))):
            yield _slip("dropped-term", f"It leaves out {what} of the formula.", problem, change)


def variants(registry: Registry, problem: Problem, class_spec: object) -> Iterator[Slip]:
    """Yield the same question put to each other bound that takes these very inputs."""
    entry = problem.entry
    given = {name for name, read in problem.inputs.items() if read.origin == "given"}
    for other in registry.entries.values():
        if other.id == entry.id or not _is_confusable(entry, other, given | {problem.target}):
            continue
        shared: dict[str, object] = {n: problem.inputs[n] for n in given if n in other.parameters}
        shared |= {} if class_spec is None else {"class": class_spec}
        with suppress(ColtError):
            message = f"It is the answer of another bound, {other.id} ({other.title})."
            posed = pose(registry, other, shared, problem.target, force=True)
            yield Slip((Diagnosis("variant", message),), posed, common=True)


def _claims(entry: Entry) -> set[str]:
    return set(entry.compare.guarantees if entry.compare else ())


def _is_confusable(entry: Entry, other: Entry, involved: set[str]) -> bool:
    # Nobody works such a bound by hand, so it is met only beside this one, in `compare`.
    if other.steer and not _claims(entry) & _claims(other):
        return False
    if entry.family is not None and other.family == entry.family:
        return True
    # n may count attributes in one bound and experts in another. The meaning of eps varies too,
    # but mistaking one kind of error for another is the very slip.
    return all(
        name in other.parameters
        and (parameter.vacuous or other.parameters[name].meaning == parameter.meaning)
        for name, parameter in entry.parameters.items()
        if name in involved
    )
