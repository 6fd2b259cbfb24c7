"""From a tree to pieces: which symbols, parentheses and product signs a reader needs.

A function's record may ask to be set as another tree, for which there are three more operators:
`("subscripted", name, subscript, *arguments)`, `("such that", name, variable, relation)` and
`("series", name, variable, first, last, term)`.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import chain, count, islice, pairwise
from typing import Any, Literal, NamedTuple, TypeAlias

from colt_calc.arithmetic.functions import FUNCTIONS
from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import ONE, RELATIONS, ZERO, Node, names, subtrees
from colt_calc.render.plain_text import GREEK, printable, to_ascii
from colt_calc.render.typeset.pieces import (
    Binomial,
    Bracket,
    Chain,
    Fence,
    Limits,
    Piece,
    Quotient,
    Root,
    Run,
    Script,
)

Alphabet: TypeAlias = Literal["unicode", "ascii", "tex"]

_ALPHABETS = ("unicode", "ascii", "tex")
_SIGNS = {
    "<=": ("≤", "<=", r"\le"),
    "<": ("<", "<", "<"),
    ">=": ("≥", ">=", r"\ge"),
    ">": (">", ">", ">"),
    "==": ("=", "=", "="),
    "~": ("≈", "~", r"\approx"),
    "add": ("+", "+", "+"),
    "sub": ("−", "-", "-"),
    "dot": ("·", "*", r" \cdot "),
    "times": ("×", "*", r" \times "),
    "space": (" ", " ", r"\,"),
    "and": ("  and  ", "  and  ", r" \quad\text{and}\quad "),
    "or": ("  or  ", "  or  ", r" \quad\text{or}\quad "),
    "sum": ("Σ", "sum", r"\sum"),
    "product": ("Π", "prod", r"\prod"),
}
# Markdown tables split at a bare |, even inside mathematics.
_NAMES = {"H": ("|H|", "|H|", r"\lvert H\rvert"), "inf": ("∞", "inf", r"\infty")}
_FUNCTION_NAMES = {"growth": "g"}
_TEX_OPERATORS = ("ln", "lg", "log", "exp", "max", "min")
# stacked: fractions have bars. nested: inside such a fraction, where small ones take a slash.
# flat: slashes only. script: flat and without spaces, as in an exponent.
Style: TypeAlias = Literal["stacked", "nested", "flat", "script"]
# What a term looks like at one end, which decides how it joins a neighbouring factor.
Edge: TypeAlias = Literal["number", "letter", "bracket", "bar", "root", "minus", "other"]

_COMPARISONS = (*RELATIONS, "~")
# A nested fraction with more nodes than this is easier to read with a bar of its own.
_SMALL_FRACTION = 14


def sign(key: str, alphabet: Alphabet) -> str:
    return _SIGNS[key][_ALPHABETS.index(alphabet)]


def symbol(name: str, alphabet: Alphabet) -> str:
    """Spell a variable."""
    if name in _NAMES:
        return _NAMES[name][_ALPHABETS.index(alphabet)]
    greek = "eps" if name == "epsilon" else name
    if greek in GREEK and alphabet != "ascii":
        return GREEK[greek] if alphabet == "unicode" else tex_greek(greek)
    text = verbatim(name, alphabet)
    return rf"\mathit{{{text}}}" if alphabet == "tex" and len(name) > 1 else text


def function_name(name: str, alphabet: Alphabet) -> str:
    name = _FUNCTION_NAMES.get(name, name)
    if alphabet != "tex" or len(name) == 1 or name in GREEK:
        return verbatim(name, alphabet) if name == "H" else symbol(name, alphabet)
    if name in _TEX_OPERATORS:
        return "\\" + name
    return rf"\mathrm{{{verbatim(name, alphabet)}}}"


def tex_greek(name: str) -> str:
    return r"\varepsilon" if name == "eps" else "\\" + name


def verbatim(text: str, alphabet: Alphabet) -> str:
    """Keep a name or a numeral as it is, as far as the alphabet allows."""
    text = printable(text)
    if alphabet == "unicode":
        return text
    if alphabet == "ascii":
        return to_ascii(text)
    harmless = re.sub(r"[^A-Za-z0-9_.,+\-/ ]", "", to_ascii(text))
    return harmless.replace("_", r"\_").replace(",", "{,}").replace("...", r"\ldots{}")


class Binding(IntEnum):
    """How firmly a term holds together."""

    OR = 0
    AND = 1
    RELATION = 2
    SUMMATION = 3
    SUM = 4
    SLASH = 5
    PRODUCT = 6
    FUNCTION = 7
    ATOM = 8


class Term(NamedTuple):
    piece: Piece
    binding: Binding
    first: Edge = "other"
    last: Edge = "other"


def _bracketed(term: Term, bracket: Bracket = "round") -> Term:
    return Term(Fence(bracket, term.piece), Binding.ATOM, "bracket", "bracket")


def _at_least(binding: Binding, term: Term) -> Term:
    return term if term.binding >= binding else _bracketed(term)


def _unsigned(term: Term) -> Term:
    """Keep a minus sign from following another operator."""
    return _bracketed(term) if term.first == "minus" else term


def _is(node: Node, *operators: str) -> bool:
    return isinstance(node, tuple) and node[0] in operators


def _operands(node: Any, operator: str) -> list[Node]:
    """Flatten an associative operator."""
    if not _is(node, operator):
        return [node]
    return [operand for child in node[1:] for operand in _operands(child, operator)]


def _links(node: Any) -> list[Any]:
    """Flatten nested comparisons into [side, sign, side, sign, side]."""
    if not _is(node, *_COMPARISONS):
        return [node]
    return [*_links(node[1]), node[0], *_links(node[2])]


class Notation(NamedTuple):
    alphabet: Alphabet
    style: Style

    def term(self, node: Node, *, followed: bool = False) -> Term:
        """Set a node. `followed` says that a factor or a slash comes next: `ln 2` needs closing."""
        if isinstance(node, str):
            return self.variable(node)
        if not isinstance(node, tuple):
            return self.numeral(number_text(node))
        operator, *arguments = node
        if operator in FUNCTIONS and (notation := FUNCTIONS[operator].notation):
            return self.term(notation(*arguments), followed=followed)
        match operator:
            case "e" | "pi":
                return self.variable(operator)
            case "digits":
                return self.numeral(arguments[0])
            case "add" | "sub":
                return self.sum(node)
            case "neg":
                return self.negated(self.term(arguments[0], followed=followed))
            case "mul":
                return self.product(_operands(node, "mul"), followed)
            case "div":
                return self.quotient(node)
            case "pow":
                return self.power(*arguments)
            case "sqrt":
                return self.root(arguments[0])
            case "ln" | "lg" | "log10" | "logbase":
                return self.logarithm(node, followed)
            case "and" | "or":
                return self.clauses(operator, _operands(node, operator))
            case _ if operator in _COMPARISONS:
                return self.relation(_links(node))
        return self.function(node)

    def sign(self, key: str) -> str:
        return sign(key, self.alphabet)

    def spaced(self, key: str) -> str:
        tight = self.style == "script" and self.alphabet != "tex"
        return self.sign(key) if tight else f" {self.sign(key).strip()} "

    def in_script(self, node: Node) -> Piece:
        return Notation(self.alphabet, "script").term(node).piece

    @property
    def is_flat(self) -> bool:
        return self.style in ("flat", "script")

    def variable(self, name: str) -> Term:
        shown = symbol(name, "ascii" if self.alphabet == "ascii" else "unicode")
        edge: Edge = "letter" if len(shown) == 1 or name == "H" else "other"
        return Term(symbol(name, self.alphabet), Binding.ATOM, edge, edge)

    def numeral(self, text: str) -> Term:
        if text.startswith("-"):
            return self.negated(self.numeral(text[1:]))
        if "/" in text:
            top, _, bottom = text.partition("/")
            return self.quotient(("div", ("digits", top), ("digits", bottom)))
        scientific = re.fullmatch(r"(.+)[eE]\+?(-?)0*([0-9]+)", text)
        if not scientific:
            return Term(verbatim(text, self.alphabet), Binding.ATOM, "number", "number")
        mantissa, minus, exponent = scientific.groups()
        power = self.power(("digits", "10"), ("digits", minus + exponent))
        if mantissa == "1":
            return power
        piece = Run([verbatim(mantissa, self.alphabet), self.sign("times"), power.piece])
        return Term(piece, Binding.PRODUCT, "number")

    def negated(self, term: Term) -> Term:
        term = _unsigned(_at_least(Binding.SLASH, term))
        # A minus sign that touches a fraction's bar would vanish into it.
        minus = self.sign("sub") + (" " if term.first == "bar" else "")
        binding = min(term.binding, Binding.PRODUCT)
        return Term(Run([minus, term.piece]), binding, "minus", term.last)

    def sum(self, node: Any) -> Term:
        terms, joints = [], []
        while _is(node, "add", "sub"):
            operator, node, right = node
            needed = Binding.SUM if operator == "add" else Binding.SLASH
            terms.append(_unsigned(_at_least(needed, self.term(right))))
            joints.append(self.spaced(operator))
        terms.append(_at_least(Binding.SUM, self.term(node)))
        piece = Chain("sum", [term.piece for term in reversed(terms)], joints[::-1])
        return Term(piece, Binding.SUM, terms[-1].first, terms[0].last)

    def product(self, factors: Sequence[Node], followed: bool) -> Term:
        terms: list[Term] = []
        for place, factor in enumerate(factors, start=1):
            term = self.term(factor, followed=followed or place < len(factors))
            term = _at_least(Binding.PRODUCT, term)
            terms.append(_unsigned(term) if terms else term)
        joints = [self.product_sign(left, right) for left, right in pairwise(terms)]
        piece = Chain("product", [term.piece for term in terms], joints)
        return Term(piece, Binding.PRODUCT, terms[0].first, terms[-1].last)

    def product_sign(self, left: Term, right: Term) -> str:
        match left.last, right.first:
            case "number" | "letter", "number":
                return self.sign("dot")
            case (_, "number") | ("number" | "bar", "bar") | ("root", _):
                return self.spaced("dot")
            case "letter", "letter" if _would_spell_a_word(left.piece, right.piece):
                return self.sign("space")
            case "number" | "letter" | "bracket", "letter" | "root":
                return ""
            case "number" | "bracket", "bracket":
                return ""
        # LaTeX puts its own space around fractions and the names of functions.
        is_spaced = "bar" in (left.last, right.first) or right.binding == Binding.FUNCTION
        return " " if is_spaced else self.sign("space")

    def has_bar(self, quotient: Node) -> bool:
        if self.style == "nested":
            return len(list(islice(subtrees(quotient), _SMALL_FRACTION + 1))) > _SMALL_FRACTION
        return self.style == "stacked"

    def quotient(self, node: tuple[Any, ...]) -> Term:
        if self.has_bar(node):
            inner = Notation(self.alphabet, "nested")
            piece = Quotient(inner.term(node[1]).piece, inner.term(node[2]).piece)
            return Term(piece, Binding.PRODUCT, "bar", "bar")
        top = _at_least(Binding.PRODUCT, self.term(node[1], followed=True))
        bottom = _at_least(Binding.FUNCTION, self.term(node[2], followed=True))
        return Term(Run([top.piece, "/", bottom.piece]), Binding.SLASH, top.first, bottom.last)

    def power(self, base: Node, exponent: Node) -> Term:
        # g(m)² is clear, but ln(m)² and exp(m)² could square the argument.
        term = self.term(base)
        if not _is(base, "call", "Phi"):
            term = _at_least(Binding.ATOM, term)
        script = self.in_script(exponent)
        is_small = self.alphabet != "ascii" and isinstance(script, str) and script.isdigit()
        last: Edge = "letter" if is_small and term.last == "letter" else "other"
        return Term(Script(term.piece, script, raised=True), Binding.FUNCTION, term.first, last)

    def root(self, radicand: Node) -> Term:
        if self.alphabet == "ascii" and self.is_flat:
            return self.applied("sqrt", radicand)
        body = self.term(radicand)
        if self.alphabet == "unicode" and (self.is_flat or body.binding == Binding.ATOM):
            piece = Run(["√", _at_least(Binding.ATOM, body).piece])
            return Term(piece, Binding.FUNCTION, "root", "root")
        return Term(Root(body.piece), Binding.FUNCTION)

    def logarithm(self, node: tuple[Any, ...], followed: bool) -> Term:
        name: Piece
        if node[0] in ("ln", "lg"):
            name = function_name(node[0], self.alphabet)
        else:
            name = self.subscripted("log", ("digits", "10") if node[0] == "log10" else node[1])
        argument = self.term(node[-1])
        is_bare = isinstance(argument.piece, str | Quotient)
        if is_bare and not followed and self.style != "script":
            return Term(Run([name, " ", argument.piece]), Binding.FUNCTION)
        return Term(Run([name, Fence("round", argument.piece)]), Binding.FUNCTION)

    def relation(self, links: Sequence[Any]) -> Term:
        sides = [_at_least(Binding.SUMMATION, self.term(side)).piece for side in links[::2]]
        joints = [self.spaced(operator) for operator in links[1::2]]
        return Term(Chain("relation", sides, joints), Binding.RELATION)

    def clauses(self, word: str, operands: Sequence[Node]) -> Term:
        """Join relations by a word, but run `a ≤ b and b ≤ c` together."""
        runs: list[list[Any]] = []
        for links in map(_links, operands):
            if word == "and" and runs and runs[-1][-1] == links[0]:
                runs[-1] += links[1:]
            else:
                runs.append(links)
        terms = [self.relation(run) if len(run) > 1 else self.term(run[0]) for run in runs]
        if len(terms) == 1:
            return terms[0]
        parts = [_at_least(Binding.RELATION, term).piece for term in terms]
        joint = self.spaced(word) if self.style == "flat" else self.sign(word)
        binding = Binding.AND if word == "and" else Binding.OR
        return Term(Chain("clauses", parts, [joint] * (len(parts) - 1)), binding)

    def subscripted(self, name: str, subscript: Node) -> Piece:
        return Script(function_name(name, self.alphabet), self.in_script(subscript), raised=False)

    def applied(self, name: Piece, *arguments: Node, bracket: Bracket = "round") -> Term:
        head = function_name(name, self.alphabet) if isinstance(name, str) else name
        parts = [self.term(argument).piece for argument in arguments]
        body = Chain("list", parts, [", "] * (len(parts) - 1)) if len(parts) > 1 else parts[0]
        return Term(Run([head, Fence(bracket, body)]), Binding.FUNCTION)

    def function(self, node: tuple[Any, ...]) -> Term:
        match node:
            case ("floor" | "ceil" as rounding, x) if self.alphabet != "ascii":
                return _bracketed(self.term(x), rounding)
            case ("max" | "min" as name, *arguments):
                return self.applied(name, *arguments, bracket="curly")
            case ("factorial", n):
                term = _at_least(Binding.ATOM, self.term(n))
                return Term(Run([term.piece, "!"]), Binding.FUNCTION, term.first)
            case ("C", n, k) if not self.is_flat:
                inner = Notation(self.alphabet, "nested")
                return Term(Binomial(inner.term(n).piece, inner.term(k).piece), Binding.ATOM)
            case ("subscripted", name, subscript, *arguments):
                return self.applied(self.subscripted(name, subscript), *arguments)
            case ("lambertw", x, branch) if branch != 0:
                return self.applied(self.subscripted("W", branch), x)
            case ("lambertw", x, *_):
                return self.applied("W", x)
            case ("binomial_sum", *_):
                return self.binomial_sum(node)
            case ("such that", name, variable, relation):
                parts = [Run([self.variable(variable).piece, " :"]), self.term(relation).piece]
                members = Fence("curly", Chain("list", parts, [" "]))
                return Term(Run([function_name(name, self.alphabet), members]), Binding.FUNCTION)
            case ("series", *arguments):
                return self.series(*arguments)
            case ("product", x):
                return self.applied(Run([self.sign("product")]), x)
            case ("call", name, *arguments):
                return self.applied(name, *arguments)
        return self.applied(*node)

    def binomial_sum(self, node: tuple[Any, ...]) -> Term:
        _, k, m, a, b = node
        taken = names(node)
        candidates = chain("ijr", (f"i{number}" for number in count()))
        i = next(name for name in candidates if name not in taken)
        powers = [("pow", x, times) for x, times in ((a, i), (b, ("sub", m, i))) if x != ONE]
        return self.series("sum", i, ZERO, k, ("mul", ("C", m, i), *powers))

    def series(self, name: str, variable: str, first: Node, last: Node, term: Node) -> Term:
        """Set a sum, a product, a max or the like, over a whole variable."""
        is_sign = name in ("sum", "product")
        operator = self.sign(name) if is_sign else function_name(name, self.alphabet)
        head: Piece
        if is_sign and not self.is_flat:
            head = Limits(operator, self.in_script(("==", variable, first)), self.in_script(last))
        else:
            span: Node = ("<=", variable, last)
            if first != ZERO:
                span = ("<=", first, span)
            head = Script(operator, self.in_script(span), raised=False)
        body = _unsigned(_at_least(Binding.SLASH, self.term(term)))
        return Term(Run([head, " ", body.piece]), Binding.SUMMATION)


def _would_spell_a_word(left: Piece, right: Piece) -> bool:
    """Spot products such as l n, p i and K L."""
    if not (isinstance(left, str) and isinstance(right, str)):
        return False
    return left == "l" or left + right == "pi" or (left + right).isupper()
