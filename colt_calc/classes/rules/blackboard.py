"""A rule as it is written on a blackboard, rewritten with every product and input explicit.

Each step rewrites only what has one sensible reading. Otherwise it raises `AmbiguousError` with
the readings, written out so that a person can choose. docs/rules.md states the same steps.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from colt_calc.arithmetic.functions import SPELLED
from colt_calc.arithmetic.grammar import NUMERAL
from colt_calc.arithmetic.tree import Node, find, names
from colt_calc.classes.rules.grammar import (
    COMPARISONS,
    CONNECTIVES,
    FUNCTIONS,
    NAME,
    is_statement,
    parse_rule,
)
from colt_calc.errors import InputError, listed
from colt_calc.render.plain_text import GREEK

_TIMES = "\u2062"  # a product whose sign was left out; plain spelling leaves no such character
_GREEK = "|".join(sorted({*GREEK, "epsilon"} - {"xi"}, key=lambda name: (-len(name), name)))
_SYMBOL = rf"(?:{_GREEK}|[^\W\d_])(?:_?\d+)?"
_TOKEN = re.compile(rf"{NUMERAL.format(separators='_')}|{NAME}|\S")
_BARS = re.compile(r"\|[^|<>=!&]*[\w)] ?\|")
_LOGIC = rf"(?i)\b(?:{'|'.join(CONNECTIVES)})\b|&|\|\|"
_FUNCTION = "|".join(sorted(FUNCTIONS, key=len, reverse=True))
# Before a bracket these are factors, where f, h or u could be a function.
_NEVER_A_FUNCTION = r"[abcdkmwxyz]+(_?\d+)?"


class Typed(NamedTuple):
    rule: str
    where: str  # empty if there is none
    inputs: tuple[str, ...]  # empty if they were not named

    def mapped(self, change: Callable[[str], str]) -> "Typed":
        return Typed(change(self.rule), change(self.where), self.inputs)

    def renamed(self, new: Mapping[str, str]) -> "Typed":
        return self.mapped(lambda text: _TOKEN.sub(lambda t: new.get(t[0], t[0]), text))

    def starred(self) -> "Typed":
        return self.mapped(lambda text: text.replace(_TIMES, "*"))

    def tree(self) -> Node:
        return parse_rule(self.starred().rule, "rule")

    def unused_letters(self) -> Iterator[str]:
        spare = "pqrstuvwabcdghjkmn"
        yield from (letter for letter in spare if letter not in self.rule + self.where)
        yield from (f"p{number}" for number in range(100, 1100))


class AmbiguousError(InputError):
    def __init__(self, cause: str, *readings: Typed) -> None:
        super().__init__(cause, "Write the one that you mean")
        self.readings = readings


def explicit(typed: Typed) -> Typed:
    """Return the same rule with its inputs named, its products starred, and exp for e."""
    typed = typed.starred()
    _check_label(typed)
    _check_commas(typed)
    _check_wedges(typed)
    _check_brackets(typed)
    typed = _with_products(typed)
    if not is_statement(typed.tree()):
        positive = typed._replace(rule=f"{typed.rule} > 0")
        raise AmbiguousError("The rule is a number, and needs a comparison", positive)
    if "T" in (power[2] for power in find(typed.tree(), "pow")):
        raise InputError(
            "A rule has no vectors, so ^T is no transpose",
            "Write the coordinates out, as in w1*x1 + w2*x2 + b > 0",
        )
    typed = _with_names_split(typed)
    _check_reach(typed)
    typed = typed.starred()
    return _with_euler(typed._replace(inputs=typed.inputs or _inputs(typed)))


def _check_label(typed: Typed) -> None:
    """Ask about h(x) = ... and y = sign(...), which name the label and compare nothing."""
    found = re.fullmatch(r"(y|[fgh] ?\([xyz\d_, ]+\)) ?= ?(?!=)(.+)", typed.rule)
    if not found or found[1] in typed.inputs:
        return
    signed = re.fullmatch(r"(?:sign|sgn) ?(\(.+\))", found[2])
    if signed and all(depth for _, depth in _depths(signed[1][:-1])):
        meant = f"{signed[1][1:-1]} > 0"
    elif found[1] != "y":
        meant = re.sub(r"^\+?1 if | (else|otherwise) .*", "", found[2])
    else:
        return
    cause = f"{found[1]} looks like the label, but a rule only says when the label is positive"
    raise AmbiguousError(cause, typed._replace(rule=meant))


def _depths(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Yield each token, with the number of brackets that are open after it."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        yield token, depth


def _parts_comparisons(text: str, place: int) -> bool:
    """Tell whether a comparison lies on each side of a place, with no and or or before it."""
    sides = re.split(_LOGIC, text[:place])[-1], re.split(_LOGIC, text[place:])[0]
    return all(re.search(r"[<>=]|\bin\b", side) for side in sides)


def _check_commas(typed: Typed) -> None:
    both, either = (typed.mapped(partial(_commas_as, word)) for word in ("and", "or"))
    if both != typed:
        raise AmbiguousError('A comma between comparisons could mean "and" or "or"', both, either)


def _commas_as(word: str, text: str) -> str:
    commas = [token.start() for token, depth in _depths(text) if token[0] in ",;" and not depth]
    for place in reversed([place for place in commas if _parts_comparisons(text, place)]):
        text = f"{text[:place].rstrip()} {word} {text[place + 1 :].lstrip()}"
    return text


def _check_wedges(typed: Typed) -> None:
    logic, arithmetic = (typed.mapped(partial(_wedges_as, is_logic)) for is_logic in (True, False))
    if logic != typed:
        cause = 'Between comparisons, ^ could mean "and", and v could mean "or"'
        raise AmbiguousError(cause, logic, arithmetic)


def _wedges_as(is_logic: bool, text: str) -> str:
    for sign in reversed(list(re.finditer(r" [\^vV] |(?<![xyz)])\^(?!\()", text))):
        before, after = text[: sign.start()].rstrip(), text[sign.end() :].lstrip()
        sides = re.split(_LOGIC, before)[-1], re.split(_LOGIC, after)[0]
        is_wedge = all(re.search("[xyz]", side) and re.search("[<>=]", side) for side in sides)
        is_operand = re.search(r"[\w)|]$", before) and re.match(r"-?[\w(|]", after)
        if not (is_wedge and is_operand) or (
            "^" in sign[0] and re.match(r"[2-9](?![.0-9])", after)
        ):
            continue
        if is_logic:
            text = f"{before} {'and' if '^' in sign[0] else 'or'} {after}"
        elif "^" in sign[0]:
            text = f"{before}^({after[: (end := _operand_end(after, 0))]}){after[end:]}"
        else:
            text = f"{before}*{sign[0].strip()}*{after}"
    return text


def _check_brackets(typed: Typed) -> None:
    """Ask about sin x and cosθ, where nothing says how far the argument goes."""
    bare = rf"(?<![^\W\d])({_SYMBOL})??({_FUNCTION}|log)(?: (?=\w)|(?=[^\W\d]|[0-9]+[xyz]))(\w+)"

    def bracketed(found: re.Match[str]) -> str:
        factor, function, argument = found.groups("")
        is_word = (
            function in ("max", "min")
            or found[0] in SPELLED
            or not _is_symbol(argument.lstrip("0123456789"))
        )
        if is_word or found.string[found.end() :].lstrip().startswith("("):
            return found[0]
        return f"{factor}{'*' * bool(factor)}{'ln' if function == 'log' else function}({argument})"

    if (meant := typed.mapped(partial(re.sub, bare, bracketed))) != typed:
        raise AmbiguousError("A function needs brackets round its argument", meant)


def _with_products(typed: Typed) -> Typed:
    """Mark the products in 2x, a x, a|x|, (x - a)(x - b) and a(x - b)."""
    certain, product, both = (typed.mapped(partial(_marked, sign)) for sign in ("", "*", " and "))
    if product != both:
        cause = 'A gap between comparisons could mean "and" or a product'
        raise AmbiguousError(cause, both, product)
    if product != certain:
        raise AmbiguousError("A name before a bracket could be a function or a factor", product)
    return certain


def _marked(doubtful: str, text: str) -> str:
    """Mark each certain product. Where there is doubt, put this sign, or else leave the text."""
    if doubtful:
        text = re.sub(rf"\b({_SYMBOL})(?=({_FUNCTION}) ?\()", r"\1*", text)
    bars = {found.start() for found in _BARS.finditer(text)}
    for left, right in reversed(list(pairwise(_TOKEN.finditer(text)))):
        has_gap, is_number = left.end() < right.start(), re.match(r"\.?\d", left[0])
        starts = right[0] in ("(", "√", *FUNCTIONS) or right.start() in bars or _is_symbol(right[0])
        if is_number and not has_gap and re.fullmatch(NAME, right[0]):
            starts = not re.fullmatch(_LOGIC, right[0])
        if not starts or not (is_number or left[0] == ")" or _is_symbol(left[0])):
            continue
        sign = _TIMES
        if has_gap and _parts_comparisons(text, left.end()):
            sign = doubtful
        elif right[0] == "(" and _is_symbol(left[0]):
            if not re.search("[-+]", text[right.start() : _operand_end(text, right.start())]):
                sign = ""
            elif not re.fullmatch(_NEVER_A_FUNCTION, left[0]):
                sign = doubtful and "*"
        text = text[: left.end()] + sign + text[right.start() :] if sign else text
    return text


def _is_symbol(token: str) -> bool:
    """Tell a letter, perhaps with inputs after it, from a word such as `and` or `is`."""
    return bool(re.fullmatch(rf"(?:{_SYMBOL})?(?:[xyz](?:_?\d+)?)*", token))


def _operand_end(text: str, start: int) -> int:
    """Return where a number, name, call or bracket ends, with its sign and any power of it."""
    end = start
    for token, depth in _depths(text[start:]):
        end = start + token.end()
        following = text[end:].lstrip()[:1]
        is_open = (
            token[0] in "+-^√" or following == "^" or (token[0] in SPELLED and following == "(")
        )
        if depth <= 0 and not is_open:
            break
    return end


def _factors(name: str, inputs: tuple[str, ...]) -> list[str]:
    """Split a name into letters with their numbers. One with a subscript like _min is whole."""
    longer = [re.escape(own) for own in inputs if not re.fullmatch(_SYMBOL, own)]
    found = re.findall("|".join([*longer, _SYMBOL]), name)
    return found if "".join(found) == name else [name]


def _letter(symbol: str) -> str:
    return re.sub(r"_?\d+$", "", symbol)


def _terms(node: Node, *operators: str) -> list[Node]:
    if isinstance(node, tuple) and node[0] in operators:
        return [term for part in node[1:] for term in _terms(part, *operators)]
    return [node]


def _is_set_against(tree: Node, name: str, own: str) -> bool:
    """Tell whether the name is compared with, or taken from, the input that it is named after."""
    for _, *sides in find(tree, *COMPARISONS):
        for alone, other in (sides, sides[::-1]):
            if alone == own and name in _terms(other, "add", "sub"):
                return True
    pairs = ((own, name), (name, own))
    brackets = [part[1] for part in find(tree, "pow", "abs")]
    wholes = [part for outer in find(tree, "mul", "div", *COMPARISONS) for part in outer[1:]]
    return (
        ("sub", own, name) in find(tree, "sub")
        or ("sub", name, own) in brackets + wholes
        or any(("add", *pair) in brackets for pair in pairs)
    )


def _with_names_split(typed: Typed) -> Typed:
    """Make mx a product, leave cx in x - cx a parameter, and ask about the rest."""
    tree, letters = typed.tree(), typed.inputs or tuple("xyzXYZ")
    found = names(tree)
    products: dict[str, str] = {}
    doubts: dict[str, str] = {}
    split = [_factors(name, typed.inputs) for name in found]
    known = {"pi", *found, *(f for parts in split if {*parts} & {*letters} for f in parts)}
    for name in found:
        factors = _factors(name, typed.inputs)
        if len(factors) == 1:
            continue
        held = [factor for factor in factors if factor in letters or _letter(factor) in letters]
        alone = {own for f in held for own in (f, _letter(f)) if own in found}
        others = [factor for factor in factors if factor not in (*held, "pi")]
        together = [_terms(part, "mul", "div") for part in find(tree, "mul", "div")]
        if any(_is_set_against(tree, name, own) for own in alone) or any(
            name in parts and alone.intersection(parts) for parts in together
        ):
            continue
        is_exponential = factors[-1] == "e" and any(
            base == name and names(exponent) for _, base, exponent in find(tree, "pow")
        )
        is_short = held and len(others) <= 1 and (not typed.inputs or {*held} <= {*letters})
        is_word = len(others) > 2 and (alone or not {factors[0], factors[-1]} & set(held))
        if (is_short and not alone) or (
            len(factors) == 2 and (is_exponential or factors[0] == "pi")
        ):
            products[name] = _TIMES.join(factors)
        elif is_exponential or (held and not is_word) or (not held and {*factors} <= known):
            runs = ["".join(run) for _, run in groupby(factors, others.__contains__)]
            doubts[name] = _TIMES.join(runs if held and len(others) > 2 else factors)
    typed = typed.renamed(products)
    if doubts:
        spare = dict(zip(doubts, typed.unused_letters(), strict=False))
        each = "each " * (len(doubts) > 1)
        meant = listed(text.replace(_TIMES, "*") for text in doubts.values())
        raise AmbiguousError(
            f"{listed(doubts)} could mean {meant}, or {each}be one parameter",
            typed.renamed(doubts).mapped(_bracketed),
            typed.renamed(spare),
        )
    return typed


def _bracketed(text: str) -> str:
    """Put brackets round each marked product that follows a /, ^ or root."""
    for sign in reversed(list(re.finditer(r"[/^√] ?", text))):
        end = last = _operand_end(text, sign.end())
        # x^2y and e^(2)x have one reading.
        is_power = (
            re.search(r"[xyz](_?\d+)? ?\^ ?\d+$", text[:end]) or text[sign.end() :][:1] == "("
        )
        if is_power and sign[0].startswith("^"):
            continue
        while text[last:].startswith(_TIMES):
            last = _operand_end(text, last + 1)
        if last > end:
            text = f"{text[: sign.end()]}({text[sign.end() : last]}){text[last:]}"
    return text


def _check_reach(typed: Typed) -> None:
    if (bracketed := typed.mapped(_bracketed)) != typed:
        raise AmbiguousError(
            "A product without its * follows a /, ^ or root, which could take all of it or only "
            "its first factor",
            bracketed,
            typed,
        )


def _inputs(typed: Typed) -> tuple[str, ...]:
    """Return x, y and z, and x1 and x2 where there is no x."""
    tree = typed.tree()
    found = names(tree)
    inputs = [name for name in "xyz" if name in found]
    related = [name for name in found if re.fullmatch(r"[xyzXYZ](_?\d+|_\w+)|[XYZ]", name)]
    doubts: list[str] = []
    for letter in "xyzXYZ":
        family, own = sorted(name for name in related if name[0] == letter), letter.lower()
        numbered = [name for name in family if _letter(name) == letter != name]
        if own in found:
            if not any(_is_set_against(tree, name, own) for name in family):
                doubts += numbered + [name for name in family if name == letter]
        elif letter == own and numbered == family and (family[1:] or family == related + inputs):
            inputs += family
        else:
            doubts += family
    if set(inputs) == set(found) and set(inputs) & set("xyz"):  # as in y1 <= x <= y2
        doubts = [name for name in inputs if name in related]
        inputs = [name for name in inputs if name not in related]
    if not doubts:
        return tuple(sorted(inputs))
    powers = {name: f"{name[0]}^{name[1]}" for name in doubts if re.fullmatch("[xyz][2-9]", name)}
    readings = [typed._replace(inputs=tuple(sorted(inputs + doubts)))]
    choices = ["an input"]
    if len(powers) == len(doubts):
        readings.append(typed.renamed(powers))
        choices.append("a power")
    readings += [typed._replace(inputs=tuple(sorted(inputs)))] if inputs else []
    each = "each " * (len(doubts) > 1)
    cause = f"{listed(doubts)} could {each}be {listed([*choices, 'a parameter'], 'or')}"
    raise AmbiguousError(cause, *readings)


def _with_euler(typed: Typed) -> Typed:
    """Make e Euler's number where it is only ever raised to a power that holds an input."""
    tree = typed.tree()
    exponents = [names(power[2]) for power in find(tree, "pow") if power[1] == "e"]
    if "e" in typed.inputs or not any(exponents):
        return typed
    euler = typed.mapped(_with_exp)
    if all(set(used) & set(typed.inputs) for used in exponents) and "e" not in names(euler.tree()):
        return euler
    spare = {"e": next(typed.unused_letters())}
    raise AmbiguousError(
        "e could be Euler's number or a parameter",
        euler.renamed(spare),
        euler.renamed({"e": "exp(1)"}),
        typed.renamed(spare),
    )


def _with_exp(text: str) -> str:
    for base in reversed(list(re.finditer(r"(?<![\w.])e ?\^ ?", text))):
        exponent = text[base.end() : (end := _operand_end(text, base.end()))]
        is_bracket = exponent[0] == "(" and all(depth for _, depth in _depths(exponent[:-1]))
        text = f"{text[: base.start()]}exp{exponent if is_bracket else f'({exponent})'}{text[end:]}"
    return text
