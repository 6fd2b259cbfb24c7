"""One value from the user, read exactly and checked against its parameter's range."""

import numbers
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from colt_calc.arithmetic.certify import as_fraction, holds, is_whole, settled, sign
from colt_calc.arithmetic.functions import FUNCTIONS
from colt_calc.arithmetic.grammar import check_commas, is_well_typed, parse, unknown_function
from colt_calc.arithmetic.numerals import Commas, number_text, whole_float
from colt_calc.arithmetic.rationals import MOST_EXACT_BITS, plain_fraction
from colt_calc.arithmetic.tree import ONE, TWO, ZERO, Node, find, names, rewrite
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.errors import Fault, InputError, LimitError, listed, quoted
from colt_calc.registry import domains
from colt_calc.registry.model import Parameter

_MOST_NODES = 5000
_TOTAL = ("floor", "ceil", "max", "min", "abs", "sign", "sin", "cos", "exp")
_BEYOND_EXACT = ("pow", TWO, Fraction(MOST_EXACT_BITS))


class OpenNameError(InputError):
    """A value has a name in it, as 2^k does."""


@contextmanager
def offering_symbols() -> Iterator[None]:
    try:
        yield
    except OpenNameError as error:
        raise InputError(error.cause, f"{error.fix}, or add --symbolic for a formula") from None


class Input(NamedTuple):
    value: Node  # a Fraction, unless it is irrational, enormous or a function
    written: Node
    text: str
    origin: Literal["given", "default", "class"] = "given"


def read_expression(raw: object, commas: Commas, variables: Collection[str] = ()) -> Input:
    """Read text or a Python number. A float means its shortest decimal, unless it is whole."""
    if isinstance(raw, bool) or raw is None:
        raise InputError(f"{raw} is not a number", "")
    if isinstance(raw, numbers.Rational | Fraction):
        exact = Fraction(int(raw.numerator), int(raw.denominator))
        return Input(exact, exact, number_text(exact))
    if (count := whole_float(raw)) is not None:
        return read_expression(count, commas)
    text = str(raw).strip()
    written = parse(text, "thousands" if isinstance(raw, float | Decimal) else commas)
    if isinstance(written, Fraction):
        return Input(written, written, text)
    check_functions(written, text)
    if find(written, "least", "peak"):
        raise InputError(
            f"{quoted(text)} has a search in it, which may have several answers",
            "Work it out with `colt eval`, and give the number",
        )
    free = names(written)
    if not set(free) <= set(variables) or not is_well_typed(written, relation=False):
        wanted = f"an expression in {listed(variables)}" if variables else "a number"
        like = "m^d+1" if variables else "0.1, 5% or 3^10"
        kind = OpenNameError if free and not variables else InputError
        raise kind(f"{quoted(text)} is not {wanted}", f"Write it like {like}")
    try:
        if not free:
            check_commas(text)
            require_value(written)
        return Input(written if free else simplest(written), written, text)
    except UndefinedError as error:
        raise InputError(f"{quoted(text)} has no value: {error.reason}", "Correct it") from None


def check_functions(node: Node, text: str) -> None:
    """Refuse a call that colt does not know, and more costly ones than it can work out."""
    for call in find(node, "call"):
        raise InputError(*unknown_function(call[1])).about(f"Cannot read {quoted(text)}")
    if find(node, "product"):
        raise InputError("product is for a class's list of values", "Write the factors out")
    if _size(node) > _MOST_NODES:
        raise LimitError("The expression nests too many costly functions", "Simplify it")


def _size(node: Node) -> int:
    if not isinstance(node, tuple):
        return 1
    repeats = FUNCTIONS[node[0]].repeats if node[0] in FUNCTIONS else 1
    return 1 + repeats * sum(map(_size, node[1:]))


def require_value(node: Node) -> None:
    """Fail if a part has no value, though a factor of zero or a cancellation would hide it."""
    node = rewrite(settled(node, ()), _without_entropy_zero)
    for part in reversed(find(node, "div", "pow", *FUNCTIONS)):
        if part[0] in _TOTAL or plain_fraction(part) is not None:
            continue
        with suppress(LimitError):  # what is too large to hold may still have a logarithm
            if part[0] == "tan":
                part = ("div", ONE, ("cos", part[1]))
            divisor = part[2] if part[0] == "div" else ONE
            if not sign(divisor):
                raise UndefinedError("it divides by zero, or by a number too close to it to tell")
            if part[0] != "div":
                sign(part)


def _without_entropy_zero(part: tuple[Any, ...]) -> Node:
    """0 ln 0 is 0, as in an entropy."""
    is_logarithm = part[0] == "mul" and isinstance(part[2], tuple) and part[2][0] == "ln"
    is_zero = is_logarithm and plain_fraction(part[1]) == 0 == plain_fraction(part[2][1])
    return ZERO if is_zero else part


def simplest(node: Node) -> Node:
    """Return a Fraction if the node is one. Fail now if it has no value or is past the limits."""
    if (exact := as_fraction(node)) is not None:
        return exact
    sign(node)
    node = settled(node)
    return node if (exact := as_fraction(node)) is None else exact


def read_value(
    parameter: Parameter,
    raw: object,
    *,
    spelling: str | None = None,
    commas: Commas | None = None,
    symbols: bool = False,
) -> Input:
    """Read a parameter's value, given under its name or under another spelling of it.

    With `symbols` it may hold any names, and then its range is not checked.
    """
    label = spelling or parameter.name
    variables: list[str] = []
    if parameter.type == "function":
        uses = [name for text in parameter.requires for name in names(parse(text))]
        variables = [
            n for n in dict.fromkeys([parameter.argument or "", *uses]) if n != parameter.name
        ]
    usual: Commas = "unknown" if parameter.type == "real" else "thousands"
    try:
        if symbols and isinstance(raw, str):
            variables += names(parse(raw.strip(), usual))
        read = read_expression(raw, commas or usual, variables)
    except InputError as error:
        raise error.about(label) from None
    if parameter.type == "function":
        return read
    given = read.value
    if names(given):
        rest = ("sub", ONE, given)
        return Input(rest, rest, f"1-({read.text})") if label == parameter.complement else read
    if label == parameter.complement:
        value = simplest(("sub", ONE, given))
        if isinstance(value, Fraction):
            read = Input(value, value, number_text(value))
        else:
            read = Input(value, ("sub", ONE, read.written), f"1-({read.text})")
    if not fits(parameter, read.value):
        shown = str(raw).strip() if isinstance(raw, str) else read_expression(raw, usual).text
        raise InputError(*_out_of_range(parameter, label, given, shown))
    return read


def fits(parameter: Parameter, value: Node) -> bool:
    # Nothing can tell whether a number past exact arithmetic is whole, and it makes no difference.
    if parameter.type != "real" and not (is_whole(value) or holds((">", value, _BEYOND_EXACT))):
        return False
    return all(holds(relation) for relation in domains.relations(parameter, value))


def _out_of_range(parameter: Parameter, label: str, value: Node, text: str) -> Fault:
    shown = text if len(text) <= 40 else text[:37] + "..."
    cause = f"{label} must be {domains.in_words(parameter)}, not {shown}"
    if not isinstance(value, Fraction):
        return cause, ""
    if parameter.type == "real" and "%" not in text and value > 1 and fits(parameter, value / 100):
        return cause, f"Did you mean {shown}%?"
    if parameter.type == "integer" and text[-4:-3] == "." and text.replace(".", "").isdigit():
        return cause, f"Did you mean {shown.replace('.', '')}?"
    return cause, ""
