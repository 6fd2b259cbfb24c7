"""What a person typed, as a rule with its inputs, parameters and conditions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from colt_calc.arithmetic.grammar import MAX_LENGTH
from colt_calc.arithmetic.tree import Node, conjuncts, names
from colt_calc.classes.rules.blackboard import AmbiguousError, Typed, explicit
from colt_calc.classes.rules.grammar import (
    EXAMPLE,
    NAME,
    is_statement,
    parse_rule,
    plainly_spelled,
    with_lists_spread,
)
from colt_calc.errors import InputError, LimitError, listed, quoted

MOST_NAMES = 40
_MOST_QUESTIONS = 4  # that an offered line may have to settle, one after another


class Rule(NamedTuple):
    text: str  # as it was typed
    explicit: str  # with every product and exponential written out
    tree: Node
    inputs: tuple[str, ...]
    parameters: tuple[str, ...]
    where: str | None
    allowed: Node  # the part of `where` about parameters
    domain: Node  # and the part about inputs

    @property
    def roles(self) -> str:
        """An answer is only as right as this reading of the names, so it goes with each."""
        return f"for {_group('input', self.inputs)}, with {_group('parameter', self.parameters)}"


def _group(role: str, group: Sequence[str]) -> str:
    return f"{role}{'s' * (len(group) > 1)} {listed(group)}" if group else f"no {role}"


def read_rule(text: str, inputs: str | Sequence[str] | None, where: str | None) -> Rule:
    rule = _checked(text, "rule")
    condition = with_lists_spread(_checked(where, "condition")) if where else ""
    typed = Typed(rule, condition, _named(inputs, rule))
    try:
        return _read(typed)._replace(text=text.strip(), where=where or None)
    except AmbiguousError as error:
        lines = dict.fromkeys(filter(None, map(_line, error.readings)))
        if not lines:
            raise InputError(
                error.cause, f"Write comparisons, {EXAMPLE}, with * in each product"
            ) from None
        choose = "Type the line that you mean" if len(lines) > 1 else "If it is what you mean, type"
        raise InputError(error.cause, choose, lines=list(lines)) from None


def _line(typed: Typed) -> str | None:
    """Return a command that has been read without complaint, and settles any further doubt."""
    with suppress(InputError):
        for _ in range(_MOST_QUESTIONS):
            typed = typed.starred()
            try:
                _read(typed)
            except AmbiguousError as error:
                typed = error.readings[0]
                continue
            line = f'colt class --rule "{typed.rule}"'
            line += f" --inputs {','.join(typed.inputs)}" if typed.inputs else ""
            return line + (f' --where "{typed.where}"' if typed.where else "")
    return None


def _checked(text: str, what: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"The {what} is empty, or is not text", f"Give a comparison, {EXAMPLE}")
    if len(text) > MAX_LENGTH:
        raise LimitError(f"The {what} has more than {MAX_LENGTH} characters", "Shorten it")
    return plainly_spelled(text)


def _named(inputs: str | Sequence[str] | None, rule: str) -> tuple[str, ...]:
    if not inputs:
        return ()
    text = inputs if isinstance(inputs, str) else ",".join(map(str, inputs))
    words = plainly_spelled(text).replace(",", " ").split()
    if not words or not all(re.fullmatch(NAME, word) and word != "pi" for word in words):
        raise InputError(f"Cannot read the inputs {quoted(text)}", "List names, such as x1,x2")
    found = re.findall(NAME, rule)
    bare = {name.replace("_", ""): name for name in found}
    words = [word if word in found else bare.get(word.replace("_", ""), word) for word in words]
    return tuple(dict.fromkeys(words))


def _read(typed: Typed) -> Rule:
    typed = explicit(typed)
    tree, inputs = typed.tree(), typed.inputs
    found = names(tree)
    if not set(inputs) & set(found):
        raise InputError(
            f"The rule has no input: it does not use {listed(inputs or 'xyz', 'or')}",
            "Name its inputs with --inputs, such as --inputs u,v",
        )
    if unused := [name for name in inputs if name not in found]:
        raise InputError(
            f"The rule does not use {listed(unused)}", "Spell each of --inputs as the rule does"
        )
    parameters = sorted(name for name in found if name not in inputs)
    if len(inputs) + len(parameters) > MOST_NAMES:
        raise LimitError(f"The rule has more than {MOST_NAMES} inputs and parameters", "Use fewer")
    condition = parse_rule(typed.where, "condition") if typed.where else ("and",)
    if not is_statement(condition):
        raise InputError("The condition is a number", "Write a comparison, such as r > 0")
    allowed: list[Node] = []
    domain: list[Node] = []
    for part in conjuncts(condition):
        used = set(names(part))
        if unknown := sorted(used - {*inputs, *parameters}):
            raise InputError(
                f"The condition uses {listed(unknown)}, which the rule does not",
                f"Use the rule's own names: {listed([*parameters, *inputs])}",
            )
        if used & set(inputs) and used & set(parameters):
            raise InputError(
                "The condition ties an input to a parameter", "Join that part to the rule with and"
            )
        (domain if used & set(inputs) else allowed).append(part)
    conditions = typed.where or None, ("and", *allowed), ("and", *domain)
    return Rule(typed.rule, typed.rule, tree, inputs, tuple(parameters), *conditions)
