"""The text of a rule as a tree. The grammar of formulas gains logic, and `e` becomes a name."""

import re
import unicodedata
from fractions import Fraction
from typing import NoReturn

from colt_calc.arithmetic.functions import SPELLED
from colt_calc.arithmetic.grammar import MAX_HEIGHT, Parser, height, in_ascii
from colt_calc.arithmetic.tree import Node, subtrees
from colt_calc.errors import InputError, LimitError, did_you_mean, listed, quoted

COMPARISONS = ("<=", ">=", "==", "!=", "<", ">")
CONNECTIVES = ("and", "or", "not")
FUNCTIONS = (
    "abs", "sign", "sqrt", "max", "min", "exp", "ln", "lg", "log10", "sin", "cos", "tan", "floor",
    "ceil",
)  # fmt: skip
NAME = r"[^\W\d_]\w*"
EXAMPLE = "such as a <= x <= b"
_SPELLINGS = str.maketrans(
    {"∧": "&", "∨": " or ", "¬": "~", "⩽": "<=", "⩾": ">=", "≠": "!=", "∞": "inf"}
    | {"∈": " in ", "∉": " not in "}
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)


def plainly_spelled(text: str) -> str:
    """Spell out ½, the raised x of eˣ, an italic 𝑥 and x_{1}, which would each pass for a name."""
    text = in_ascii(text).translate(_SPELLINGS)
    text = re.sub(r"([0-9]*)([¼-¾⅐-⅞])", _fraction, text)
    for kind, shape in (("<super>", "^({})"), ("<sub>", "_{}")):
        marked = "".join(c for c in text if unicodedata.decomposition(c).startswith(kind))
        text = re.sub(f"[{marked}]+", shape.format(r"\g<0>"), text) if marked else text
    text = re.sub(r"_\{(\w+)\}", r"_\1", unicodedata.normalize("NFKC", text))
    return " ".join(_with_ranges(in_ascii(text)).split())


def _with_ranges(text: str) -> str:
    """Write 1..5, [1..5] and {1, 2, ..., 5} alike, with gaps that set the dots apart."""

    def spanned(found: re.Match[str]) -> str:
        first, second, last = found.groups()
        if second is not None and int(second) != int(first) + 1:
            raise InputError(
                f"The dots in {quoted(found[0])} can only count up by 1", "List it in full"
            )
        return f" {first}..{last}"

    end = r"\s*(-?[0-9]{1,30})\s*"
    text = re.sub(rf"[\[{{]{end}(?:,{end})?,?\s*\.{{2,3}}\s*,?{end}[\]}}]", spanned, text)
    return re.sub(r"\s*\.{2,3}\s*", " .. ", text)


def with_lists_spread(where: str) -> str:
    """Turn `a, b in 1..5, c in {0, 1}` into three memberships, joined by and."""
    values = r"(?:\{[^{}]*\}|[\[(][^][()]*,[^][()]*[\])]|[-+*\w^]+(?: \.\. [-+*\w^]+)?)"
    listing = rf"({NAME}(?: ?, ?{NAME})*) in ?({values})"

    def spread(run: re.Match[str]) -> str:
        pairs = re.findall(listing, run[0])
        parts = [f"{name} in {own}" for group, own in pairs for name in re.findall(NAME, group)]
        joined = " and ".join(parts)
        return f"({joined})" if parts[1:] and run[0] != where else joined

    start, end = r"(?:^|(?<=\band )|(?<=\bor )|(?<=\()|(?<=[,;] ))", r"(?=$|[),;]| and\b| or\b)"
    return re.sub(rf"{start}{listing}(?: ?[,;] ?{listing})*{end}", spread, where)


def _fraction(found: re.Match[str]) -> str:
    part = unicodedata.normalize("NFKC", found[2]).replace("⁄", "/")
    return f"({found[1]}+{part})" if found[1] else f"({part})"


def is_statement(node: Node) -> bool:
    return isinstance(node, tuple) and node[0] in COMPARISONS + CONNECTIVES


def parse_rule(text: str, what: str) -> Node:
    """Read plainly spelled text in which every product has its *. It may still be a number."""
    parser = _RuleParser(text)
    tree = parser.whole()
    if height(tree) > MAX_HEIGHT:
        raise LimitError(f"The {what} stacks more than {MAX_HEIGHT} operations", "Simplify it")
    for part in subtrees(tree):
        if isinstance(part, Fraction) and part and not 1e-30 <= abs(part) <= 1e30:
            raise LimitError(f"The {what} has a number outside 1e-30 to 1e30", "Rescale it")
        if not isinstance(part, tuple):
            continue
        if part[0] == "factorial":
            parser.fail("a rule cannot use a factorial", "For 'is not equal', write !=")
        if part[0] in CONNECTIVES and not all(map(is_statement, part[1:])):
            parser.fail(f"'{part[0]}' needs whole comparisons, as in x > a and y > a")
        if part[0] not in CONNECTIVES and any(map(is_statement, part[1:])):
            parser.fail("a comparison is used as a number", "Join comparisons with and, or and not")
    return tree


class _RuleParser(Parser):
    def __init__(self, text: str) -> None:
        super().__init__(text, "unknown", ())
        # Spelled <>, so that its ! is not taken for a factorial.
        self.text = self.rest = self.rest.replace("!=", "<>")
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
            f"Write comparisons, {EXAMPLE}, joined by and, or and not",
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
        if word := self.match(r"(?i)(not )?in\b"):
            return ("not", self.membership(left)) if " " in word else self.membership(left)
        links: list[Node] = []
        while operator := self.take("<>", *COMPARISONS, "="):
            right = self.sum()
            links.append(({"=": "==", "<>": "!="}.get(operator, operator), left, right))
            left = right
        return ("and", *links) if len(links) > 1 else links[0] if links else left

    def membership(self, member: Node) -> Node:
        """Read an interval, a set, a range of whole numbers, or a union of them."""
        self.open_calls += 1  # so that [0,1] is not the number 0.1
        parts: list[Node] = []
        while not parts or self.take("∪"):
            if self.take("{"):
                parts.append(("==", member, self.sum()))
                while self.take(","):
                    parts.append(("==", member, self.sum()))
                self.expect("}")
            elif self.rest[:1] not in "[(" and " .. " in self.rest:
                parts.append(self.whole_numbers(member))
            else:
                parts.append(self.interval(member))
        self.open_calls -= 1
        return ("or", *parts) if len(parts) > 1 else parts[0]

    def whole_numbers(self, member: Node) -> Node:
        first = self.sum()
        self.expect("..")
        ends = ("<=", first, member), ("<=", member, self.sum())
        return ("and", *ends, ("==", member, ("floor", member)))

    def interval(self, member: Node) -> Node:
        ends: list[Node] = []
        comparison = "<=" if self.expect("[", "(") == "[" else "<"
        if not self.match(r"(?i)- ?inf(inity)?\b"):
            ends.append((comparison, self.sum(), member))
        self.expect(",")
        high = None if self.match(r"(?i)\+? ?inf(inity)?\b") else self.sum()
        comparison = "<=" if self.expect("]", ")") == "]" else "<"
        ends += [] if high is None else [(comparison, member, high)]
        return ("and", *ends) if len(ends) != 1 else ends[0]

    def expect(self, *options: str) -> str:
        fix = "Write an interval or a set, as in x in [a, b), x in {1, 2, 4} or x in 1..5"
        return self.take(*options) or self.fail(f"{listed(options, 'or')} is missing", fix)

    def atom(self) -> Node:
        if self.take("|"):
            self.open_bars += 1
            inside = self.nested("alternatives")
            self.open_bars -= 1
            return ("abs", inside) if self.take("|") else self.unexpected()
        if not (name := self.match(NAME)):
            return super().atom()
        if name.lower() == "log":
            self.fail("log could have any base", "Write ln (natural), lg (base 2) or log10")
        if self.take("("):
            return self.call(name)
        if name.lower() in CONNECTIVES:
            self.fail(f"a term is missing before '{name}'", "Put a comparison on each side of it")
        if name in FUNCTIONS:
            self.fail(f"{name} is a function", f"Write {name}(...)")
        if name.lower() in ("inf", "infinity"):
            self.fail(f"{name} is not a real number", "Leave that comparison out")
        return ("pi",) if name == "pi" else name

    def call(self, name: str) -> Node:
        if name not in SPELLED or SPELLED[name].name not in FUNCTIONS:
            fix = f"For a product, write {name}*(...). The functions are {listed(FUNCTIONS)}"
            fix = did_you_mean(name, FUNCTIONS, fix) if len(name) > 2 else fix
            self.fail(f"a rule has no function {name}", fix)
        return super().call(name)
