"""A bound's answer as a key to mark against."""

from decimal import Decimal
from fractions import Fraction
from functools import partial

from colt_calc.arithmetic.certify import holds, sign
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import as_node, scaled
from colt_calc.arithmetic.tree import ONE, Node, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator.conditions import first_unmet, is_met
from colt_calc.calculator.posing import fallback_inputs, pose
from colt_calc.calculator.problem import Problem
from colt_calc.calculator.solve import Answer, within_limit
from colt_calc.calculator.values import fits, simplest
from colt_calc.errors import LimitError
from colt_calc.homework.verdict import Key
from colt_calc.homework.wording import Vocabulary
from colt_calc.registry.model import Entry, Registry

_EVERYDAY_WORDS = {
    "m": (
        "sample", "samples", "example", "examples", "size", "sample-size", "sample-complexity",
        "data-points",
    ),
    "eps": ("epsilon", "error", "rate", "gap"),
    "delta": ("failure-probability",),
    "H": ("hypotheses",),
    "d": ("vc-dimension", "vc-dim"),
    "mistakes": ("mistake", "errors"),
}  # fmt: skip
EVERYDAY_NAMES = {
    **{word: name for name, words in _EVERYDAY_WORDS.items() for word in words},
    **{name: name for name in ("eps", "delta", "mistakes", "accuracy", "confidence")},
}
_AT_LEAST, _AT_MOST = frozenset((">=", ">")), frozenset(("<=", "<"))
ANY_RELATION = _AT_LEAST | _AT_MOST
# A number this near the last one to meet a statement is taken to be that one.
_HAIR = Fraction(1, 10**30)


def key_of(answer: Answer, digits: int) -> Key:
    problem, parameter = answer.problem, answer.problem.parameter
    is_chance = parameter.vacuous or parameter.complement
    symbols = [word.lower() for word in parameter.spellings] if is_chance else []
    return Key(
        as_node(answer.value),
        partial(_side, answer, digits),
        Vocabulary(problem.asked, _names(problem.entry), parameter.type == "integer", symbols),
        problem.rounds_up != problem.is_complement,
        _relations(problem),
        problem.is_complement,
    )


def _names(entry: Entry) -> dict[str, str]:
    names = dict(EVERYDAY_NAMES)
    if "k" in entry.parameters and "mistakes" not in entry.parameters:
        names["errors"] = "k"
    for name, parameter in entry.parameters.items():
        for word in (name, *parameter.aliases):
            names[word.lower() if len(word) > 1 else word] = name
            names[f"one_minus_{word.lower()}"] = parameter.complement or f"1 - {name}"
        if parameter.complement:
            names[parameter.complement.lower()] = parameter.complement
    return names


def _relations(problem: Problem) -> frozenset[str]:
    """Return the ways in which `name >= value` says what the bound says."""
    parameter = problem.parameter
    is_result = problem.target == problem.entry.gives
    if parameter.vacuous or parameter.complement:  # an error, or a chance of failure
        if not problem.entry.promises:
            return ANY_RELATION
        is_least = (problem.is_necessary or problem.entry.kind == "lower") != problem.is_complement
    else:
        is_least = problem.easier > 0 and not (is_result and problem.is_upper)
    allowed = _AT_LEAST if is_least else _AT_MOST
    # Over 99 examples do suffice, but a learner may make all of its 9 mistakes.
    is_count = is_result and parameter.type == "integer"
    is_attained = is_count and (problem.is_upper or problem.is_necessary)
    return allowed - {"<", ">"} if is_attained else allowed


def _side(answer: Answer, digits: int, x: Node) -> int | None:
    try:
        if answer.problem.is_complement:
            found = _target_side(answer, digits, simplest(("sub", ONE, x)))
            return None if found is None else -found
        return _target_side(answer, digits, x)
    except (UndefinedError, LimitError):
        return None


def _target_side(answer: Answer, digits: int, x: Node) -> int | None:
    """The printed key settles every comparison but those within its last digit."""
    problem, solution = answer.problem, as_node(answer.solution)
    unit = scaled(1, Decimal(answer.solution).adjusted() - digits + 1) if solution else solution
    up = problem.rounds_up
    low, high = (("sub", solution, unit), solution) if up else (solution, ("add", solution, unit))
    if holds(("<", x, simplest(low) if isinstance(unit, Fraction) else low)):
        return -1
    if holds((">", x, simplest(high) if isinstance(unit, Fraction) else high)):
        return 1
    if not solution:
        return 0
    if problem.is_direct:
        return sign(("sub", x, problem.formula))
    # The statement is asked for its truth, since its slack is flat along a floor's step.
    meets = partial(_meets, problem, fenced=answer.neighbour is None)
    if not (verdict := meets(x)):
        return None if verdict is None else -problem.easier
    harder = simplest(("sub", x, ("mul", unit, problem.easier * _hair(x))))
    return problem.easier if meets(harder) else 0


def _hair(x: Node) -> Fraction:
    return _HAIR / (x.denominator if isinstance(x, Fraction) else 1)


def _meets(problem: Problem, x: Node, *, fenced: bool) -> bool | None:
    """Substitute into the statement and, if fenced, into whatever limits the search as well."""
    at = problem.unknowns(x, thorough=False)
    if fenced:
        trend = problem.entry.monotone.get(problem.target)
        within = trend.within if trend else None
        if not fits(problem.parameter, x) and not (problem.parameter.vacuous and sign(x) == 1):
            return False
        if within and not is_met(problem.substituted(parse(within)), at):
            return False
        if not (problem.force or _meets_conditions(problem, at)):
            return False
    return is_met(problem.statement, at)


def _meets_conditions(problem: Problem, at: dict[str, Node]) -> bool:
    known = {name: substitute(node, at) for name, node in problem.values.items()} | at
    return first_unmet(problem.conditions, known) is None


def suffices(registry: Registry, problem: Problem, size: Node) -> bool | None:
    """Tell whether the theorem covers this size. None if that is past what can be computed."""
    entry = problem.entry
    try:
        if not fits(problem.parameter, size):
            return False
        if within_limit(problem, {problem.target: size}):
            at = problem.unknowns(size, thorough=False)
            return _meets_conditions(problem, at) and holds(substitute(problem.statement, at))
        if entry.fallback is None:
            return None
        weaker = registry.entries[entry.fallback]
        given = fallback_inputs(problem, weaker)
        return suffices(registry, pose(registry, weaker, given, problem.target), size) or None
    except UndefinedError:
        return False
    except LimitError:
        return None
