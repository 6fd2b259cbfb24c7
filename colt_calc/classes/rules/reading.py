"""A typed rule as a tree. The grammar of formulas gains logic, and `e` becomes a name."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, NoReturn

from colt_calc.arithmetic.functions import SPELLED
from colt_calc.arithmetic.grammar import MAX_HEIGHT, MAX_LENGTH, Parser, height
from colt_calc.arithmetic.tree import Node, conjuncts, names, subtrees
from colt_calc.errors import InputError, LimitError, did_you_mean, listed, quoted

COMPARISONS = ("<=", ">=", "==", "!=", "<", ">")
CONNECTIVES = ("and", "or", "not")
MOST_NAMES = 40
_FUNCTIONS = (
    "abs", "sign", "sqrt", "max", "min", "exp", "ln", "lg", "log10", "sin", "cos", "tan", "floor",
    "ceil",
)  # fmt: skip
_SPELLINGS = str.maketrans(
    {"∧": "&", "∨": " or ", "¬": "~", "⩽": "<=", "⩾": ">=", "≠": "<>"}
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)
_NAME = r"[^\W\d_]\w*"
_EXAMPLE = "such as a <= x <= b"


class Rule(NamedTuple):
    text: str
    tree: Node
    inputs: tuple[str, ...]
    parameters: tuple[str, ...]
    where: str | None
    allowed: Node  # the part of `where` about parameters
    domain: Node  # and the part about inputs


def read_rule(text: str, inputs: str | Sequence[str] | None, where: str | None) -> Rule:
    tree = _statement(text, "rule")
    found = names(tree)
    chosen = _chosen(inputs, found) if inputs else [name for name in "xyz" if name in found]
    _refuse_run_together(text, [name for name in found if name not in chosen], chosen)
    if not set(chosen) & set(found):
        raise InputError(
            f"The rule has no input: it does not use {listed(chosen or 'xyz', 'or')}",
            "Name its inputs with --inputs, such as --inputs x1,x2",
        )
    parameters = sorted(name for name in found if name not in chosen)
    if len(chosen) + len(parameters) > MOST_NAMES:
        raise LimitError(f"The rule has more than {MOST_NAMES} inputs and parameters", "Use fewer")
    allowed: list[Node] = []
    domain: list[Node] = []
    for part in conjuncts(_statement(where, "condition")) if where else []:
        used = set(names(part))
        if unknown := sorted(used - {*chosen, *parameters}):
            raise InputError(
                f"The condition uses {listed(unknown)}, which the rule does not",
                f"Use the rule's own names: {listed([*parameters, *chosen])}",
            )
        if used & set(chosen) and used & set(parameters):
            raise InputError(
                "The condition ties an input to a parameter", "Join that part to the rule with and"
            )
        (domain if used & set(chosen) else allowed).append(part)
    conditions = ("and", *allowed), ("and", *domain)
    return Rule(text.strip(), tree, tuple(chosen), tuple(parameters), where or None, *conditions)


def _chosen(inputs: str | Sequence[str], found: list[str]) -> list[str]:
    text = inputs if isinstance(inputs, str) else ",".join(map(str, inputs))
    words = text.translate(_SPELLINGS).replace(",", " ").split()
    if not words or not all(re.fullmatch(_NAME, word) and word != "pi" for word in words):
        raise InputError(f"Cannot read the inputs {quoted(text)}", "List names, such as x1,x2")
    bare = {name.replace("_", ""): name for name in found}
    words = [word if word in found else bare.get(word.replace("_", ""), word) for word in words]
    return list(dict.fromkeys(words))


def _refuse_run_together(text: str, parameters: list[str], inputs: list[str]) -> None:
    """Refuse `ax`, unless it stands beside its input, as in x - cx or wx*x."""
    for name in parameters:
        for last in inputs or "xyz":
            first = name.removesuffix(last)
            if first == name or not re.fullmatch(r"[^\W\d_](_?\d+)?[xyz]?", first):
                continue
            joint = r"\s*[-+*/<>=≤≥−]+\s*"
            beside = rf"(?<![\w*^]){last}{joint}{name}\b(?!\^)|\b{name}{joint}{last}\b(?![*^])"
            if not re.search(beside, text):
                raise InputError(
                    f"Cannot tell whether {name} is a product or one parameter",
                    f"Write {first}*{last} for the product, or {first}_{last} for a parameter",
                )


def _is_statement(node: Node) -> bool:
    return isinstance(node, tuple) and node[0] in COMPARISONS + CONNECTIVES


def _statement(text: str, what: str) -> Node:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"The {what} is empty, or is not text", f"Give a comparison, {_EXAMPLE}")
    if len(text) > MAX_LENGTH:
        raise LimitError(f"The {what} has more than {MAX_LENGTH} characters", "Shorten it")
    parser = _RuleParser(text)
    tree = parser.whole()
    if height(tree) > MAX_HEIGHT:
        raise LimitError(f"The {what} stacks more than {MAX_HEIGHT} operations", "Simplify it")
    if not _is_statement(tree):
        parser.fail("it is a number, not true or false", f"Write a comparison, {_EXAMPLE}")
    for part in subtrees(tree):
        if isinstance(part, Fraction) and part and not 1e-30 <= abs(part) <= 1e30:
            raise LimitError(f"The {what} has a number outside 1e-30 to 1e30", "Rescale it")
        if not isinstance(part, tuple):
            continue
        if part[0] == "factorial":
            parser.fail("a rule cannot use a factorial", "For 'is not equal', write !=")
        if part[0] in CONNECTIVES and not all(map(_is_statement, part[1:])):
            parser.fail(f"'{part[0]}' needs whole comparisons, as in x > a and y > a")
        if part[0] not in CONNECTIVES and any(map(_is_statement, part[1:])):
            parser.fail("a comparison is used as a number", "Join comparisons with and, or and not")
    return tree


class _RuleParser(Parser):
    def __init__(self, text: str) -> None:
        super().__init__(text, "unknown", ())
        # Spelled <>, so that its ! is not taken for a factorial.
        self.rest = self.rest.translate(_SPELLINGS).replace("!=", "<>").strip()
        self.open_bars = 0

    def unexpected(self) -> NoReturn:
        if not self.rest:
            self.fail("it ends too early", "Add the missing term, parenthesis or bar")
        if self.rest[0].isalnum() or self.rest[0] == "(":
            self.fail(
                f"an operator is missing before {quoted(self.rest)}",
                "Write products with *, as in 2*x, and join comparisons with and or or",
            )
        if not self.rest[1:]:
            self.fail(f"{self.rest[0]!r} does not belong at the end", "Remove it")
        self.fail(
            f"{self.rest[0]!r} does not belong before {quoted(self.rest[1:])}",
            f"Write comparisons, {_EXAMPLE}, joined by and, or and not",
        )

    def alternatives(self) -> Node:
        parts = [self.conjunction()]
        while self.match(r"(?i)or\b") or (not self.open_bars and self.take("||", "|")):
            parts.append(self.conjunction())
        return ("or", *parts) if len(parts) > 1 else parts[0]

    def conjunction(self) -> Node:
        parts = [self.negation()]
        while self.match(r"(?i)and\b|&&?"):
            parts.append(self.negation())
        return ("and", *parts) if len(parts) > 1 else parts[0]

    def negation(self) -> Node:
        negated = False
        while self.match(r"(?i)not\b|[!~]"):
            negated = not negated
        return ("not", self.relation()) if negated else self.relation()

    def relation(self) -> Node:
        left = self.sum()
        links: list[Node] = []
        while operator := self.take("<>", *COMPARISONS, "="):
            right = self.sum()
            links.append(({"=": "==", "<>": "!="}.get(operator, operator), left, right))
            left = right
        return ("and", *links) if len(links) > 1 else links[0] if links else left

    def atom(self) -> Node:
        if self.take("|"):
            self.open_bars += 1
            inside = self.nested("alternatives")
            self.open_bars -= 1
            return ("abs", inside) if self.take("|") else self.unexpected()
        if not (name := self.match(_NAME)):
            return super().atom()
        if name.lower() == "log":
            self.fail("log could have any base", "Write ln (natural), lg (base 2) or log10")
        if self.take("("):
            return self.call(name)
        if name.lower() in CONNECTIVES:
            self.fail(f"a term is missing before '{name}'", "Put a comparison on each side of it")
        if name in _FUNCTIONS:
            self.fail(f"{name} is a function", f"Write {name}(...)")
        if name.lower() in ("inf", "infinity"):
            self.fail(f"{name} is not a real number", "Leave that comparison out")
        return ("pi",) if name == "pi" else name

    def call(self, name: str) -> Node:
        if name not in SPELLED or SPELLED[name].name not in _FUNCTIONS:
            fix = f"For a product, write {name}*(...). The functions are {listed(_FUNCTIONS)}"
            fix = did_you_mean(name, _FUNCTIONS, fix) if len(name) > 2 else fix
            self.fail(f"a rule has no function {name}", fix)
        return super().call(name)
