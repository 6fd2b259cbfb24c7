"""The one reader of expressions: flags, cells and registry formulas all come through here.

It builds a tree from a fixed list of operators and functions, so no text is ever run as code.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NoReturn

from colt_calc.arithmetic.functions import BINDERS, FUNCTIONS, SPELLED
from colt_calc.arithmetic.numerals import Commas, read_numeral
from colt_calc.arithmetic.tree import CONSTANTS, RELATIONS, Node
from colt_calc.errors import Fault, InputError, LimitError, did_you_mean, quoted

MAX_LENGTH = 1000
MAX_NESTING = 50
# Later passes recurse over the tree, so its height must stay well within Python's stack.
MAX_HEIGHT = 160
_GROUP = 24

_SPELLINGS = {
    "**": "^", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=",
    "π": "pi", "≠": " != ", "％": "%",
}  # fmt: skip
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
NUMERAL = r"\.?[0-9](?:[0-9.]|[{separators}](?=[0-9]))*(?:[eE][-+]?[0-9]+)?"
_GROUPING = "_'’ \u00a0\u202f\u2009"


class _Shadowing(str):
    """Text whose author has functions of their own, named like some of colt's."""

    own: tuple[str, ...]


def is_function(name: str) -> bool:
    return name in SPELLED


def with_own_functions(text: str, own: Iterable[str]) -> str:
    """Return the same text, in which `parse` reads f(x) as the author's f for each of these."""
    marked = _Shadowing(text)
    marked.own = tuple(name for name in own if is_function(name) and name in text)
    return marked if marked.own else text


def parse(text: str, commas: Commas = "unknown") -> Node:
    """Read an expression or a relation. `commas` settles what `1,500` means."""
    return _parsed(text, commas, text.own if isinstance(text, _Shadowing) else ())


@lru_cache(maxsize=4096)
def _parsed(text: str, commas: Commas, own: tuple[str, ...]) -> Node:
    if len(text) < 30 and text.isascii() and text.replace(".", "", 1).isdigit():
        return read_numeral(text, commas)
    if len(text) > MAX_LENGTH:
        raise LimitError(
            f"The expression has {len(text)} characters, and the limit is {MAX_LENGTH}",
            "Write long numbers as powers, such as 3^1000",
        )
    node = Parser(text, commas, own).whole()
    if height(node) > MAX_HEIGHT:
        raise LimitError(f"The expression stacks more than {MAX_HEIGHT} operations", "Simplify it")
    return node


def check_commas(text: str) -> None:
    """Refuse max(1,000, 2) and max(0,5, 1), where a comma may belong to a number."""
    calls: list[str] = []
    for character in text:
        if character == "(":
            calls.append("")
        elif calls and character != ")":
            calls[-1] += character
        elif calls:
            tight = re.search(r"[0-9]+,[0-9]+", call := calls.pop())
            if tight and (", " in call or re.search(r"[0-9],0[0-9]", call)):
                raise InputError(
                    f"Cannot tell whether {tight[0]} is one number or two arguments",
                    "Write numbers without commas, and put a space after each comma in a call",
                )


def height(node: Node) -> int:
    levels, level = 0, [node]
    while level := [child for part in level if isinstance(part, tuple) for child in part[1:]]:
        levels += 1
    return levels


def _chained(links: list[tuple[str, Node]], join: Literal["add", "mul"]) -> Node:
    """Combine operands from the left; a long chain goes in groups, to keep the tree low."""
    if len(links) > _GROUP:
        groups = [links[start : start + _GROUP] for start in range(0, len(links), _GROUP)]
        return _chained([(join, _chained(group, join)) for group in groups], join)
    operator, node = links[0]
    if operator != join:
        node = (operator, Fraction(join == "mul"), node)
    for operator, operand in links[1:]:
        node = (operator, node, operand)
    return node


def in_ascii(text: str) -> str:
    text = text.replace("**", "^")
    if text.isascii():
        return text
    for spelling, plain in _SPELLINGS.items():
        text = text.replace(spelling, plain)
    lowered = str.maketrans(_SUPERSCRIPTS, "0123456789-")
    return re.sub(f"[{_SUPERSCRIPTS}]+", lambda run: f"^({run[0].translate(lowered)})", text)


class Parser:
    def __init__(self, text: str, commas: Commas, own: tuple[str, ...]) -> None:
        self.original = text
        self.own = own
        self.text = self.rest = in_ascii(text).strip()
        self.commas = commas
        self.nesting = 0
        self.open_calls = 0

    def whole(self) -> Node:
        if not self.rest:
            raise InputError("The value is empty", "Give a number, such as 0.1 or 3^10")
        node = self.alternatives()
        if self.rest:
            self.unexpected()
        return node

    def fail(self, cause: str, fix: str = "") -> NoReturn:
        raise InputError(f"Cannot read {quoted(self.original)}: {cause}", fix)

    def unexpected(self) -> NoReturn:
        if not self.rest:
            self.fail("it ends too early", "Add the missing number or parenthesis")
        if self.original.replace(" ", "").isalpha():
            self.fail("these are words", "Write a number or a formula")
        if self.rest[0].isalnum() or self.rest[0] == "(":
            self.fail(f"an operator is missing before {quoted(self.rest)}", "Write products with *")
        self.fail(
            f"{self.rest[0]!r} does not belong here", "Use numbers, + - * / ^ and parentheses"
        )

    def take(self, *options: str) -> str | None:
        for option in options:
            if self.rest.startswith(option):
                self.rest = self.rest[len(option) :].lstrip()
                return option
        return None

    def match(self, pattern: str) -> str | None:
        found = re.match(pattern, self.rest)
        return self.take(found[0]) if found else None

    def nested(self, rule: Literal["alternatives", "signed"]) -> Node:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise LimitError(
                f"The expression is nested more than {MAX_NESTING} levels deep", "Simplify it"
            )
        node = self.alternatives() if rule == "alternatives" else self.signed()
        self.nesting -= 1
        return node

    def alternatives(self) -> Node:
        node = self.conjunction()
        while self.take("or "):
            node = ("or", node, self.conjunction())
        return node

    def conjunction(self) -> Node:
        parts = [self.relation()]
        while self.take("and "):
            parts.append(self.relation())
        return ("and", *parts) if len(parts) > 1 else parts[0]

    def relation(self) -> Node:
        left = self.sum()
        links: list[Node] = []
        while operator := self.take(*RELATIONS, "!="):
            right = self.sum()
            differ = ("or", ("<", left, right), (">", left, right))
            links.append(differ if operator == "!=" else (operator, left, right))
            left = right
        return ("and", *links) if len(links) > 1 else links[0] if links else left

    def sum(self) -> Node:
        terms = [("add", self.product())]
        while operator := self.take("+", "-"):
            terms.append(("add" if operator == "+" else "sub", self.product()))
        return _chained(terms, "add")

    def product(self) -> Node:
        factors = [("mul", self.signed())]
        while operator := self.take("*", "/") or self.implied_product(factors[-1]):
            factors.append(("div" if operator == "/" else "mul", self.signed()))
        return _chained(factors, "mul")

    def implied_product(self, last: tuple[str, Node]) -> str | None:
        """Read 2N as 2*N, but not 1/2N or 3^2N, which have two readings, or 2e, which has too."""
        operator, factor = last
        number = factor[1] if isinstance(factor, tuple) and factor[0] == "neg" else factor
        is_glued = self.text[: -len(self.rest) or None][-1:].isdigit()
        is_name = re.match(r"(?!([eE]|and|or)\b)[A-Za-z]", self.rest)
        return (
            "*"
            if operator == "mul" and isinstance(number, Fraction) and is_glued and is_name
            else None
        )

    def signed(self) -> Node:
        if prefix := self.take("-", "+", "√"):
            node = self.nested("signed")
            return node if prefix == "+" else ("neg" if prefix == "-" else "sqrt", node)
        node = self.atom()
        if re.match("!=(?!=)", self.rest):
            if not self.text[: -len(self.rest)].endswith(" "):
                self.fail("!= may follow a factorial", "Write ' != ' with spaces, or '! =='")
        elif self.take("!"):
            node = ("factorial", node)
        if self.take("%"):
            node = node / 100 if isinstance(node, Fraction) else ("div", node, Fraction(100))
        return ("pow", node, self.nested("signed")) if self.take("^") else node

    def atom(self) -> Node:
        if self.take("("):
            return self.closed(self.nested("alternatives"))
        # Inside a call, a comma always separates arguments.
        separators = _GROUPING if self.open_calls else _GROUPING + ","
        if numeral := self.match(NUMERAL.format(separators=separators)):
            return read_numeral(numeral, self.commas)
        name = self.match(r"[A-Za-z][A-Za-z0-9_]*") or self.unexpected()
        if name.lower() == "log":
            self.fail("log could have any base", "Write ln (natural), lg (base 2) or log10")
        if self.take("("):
            return self.call(name)
        return (name,) if name in CONSTANTS else name

    def closed(self, node: Node) -> Node:
        if not self.take(")"):
            self.unexpected()
        return node

    def call(self, name: str) -> Node:
        self.open_calls += 1
        arguments = [self.nested("alternatives")]
        while self.take(","):
            arguments.append(self.nested("alternatives"))
        self.open_calls -= 1
        if name in self.own and len(arguments) == 1:
            return self.closed(("call", name, *arguments))
        if name not in SPELLED:
            if len(arguments) > 1:
                self.fail(*unknown_function(name))
            return self.closed(("call", name, *arguments))
        name, wanted = SPELLED[name].name, SPELLED[name].arguments
        if len(arguments) != len(wanted) and not (wanted[-1] == "..." and len(arguments) > 1):
            self.fail(
                f"write {name}({', '.join(wanted)})",
                "Inside a call, commas only separate arguments",
            )
        if name in BINDERS and not isinstance(arguments[0], str):
            self.fail(f"the first argument of {name} must be a name")
        return self.closed((name, *arguments))


def unknown_function(name: str) -> Fault:
    hint = did_you_mean(name, FUNCTIONS) or "Try ln, lg, exp, sqrt or C; write products with *"
    if base := re.fullmatch(r"log_?([0-9]+)", name):
        hint = f"Write logbase({base[1]}, ...)"
    elif len(name) == 1 and name.upper() not in FUNCTIONS:
        hint = f"For a product, write {name}*(...)"
    return f"there is no function {name}", hint


def is_well_typed(node: Node, *, relation: bool) -> bool:
    """Tell whether the node is a relation (or a number), with each in its place throughout."""
    if not isinstance(node, tuple):
        return not relation
    operator, *arguments = node
    if relation != (operator in (*RELATIONS, "and", "or")):
        return False
    if operator in FUNCTIONS and FUNCTIONS[operator].arguments[-1] == "relation":
        *numbers, last = arguments
        are_numbers = all(is_well_typed(part, relation=False) for part in numbers)
        return are_numbers and is_well_typed(last, relation=True)
    return all(is_well_typed(part, relation=operator in ("and", "or")) for part in arguments)
