"""The certified value of any expression, with no theorem behind it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from colt_calc.arithmetic.certify import as_fraction, holds, is_whole, nearest, whole
from colt_calc.arithmetic.grammar import check_commas, is_well_typed, parse
from colt_calc.arithmetic.numerals import UNROUNDED, as_node
from colt_calc.arithmetic.tree import ONE, Node, names, substitute
from colt_calc.arithmetic.walk import UndefinedError
from colt_calc.calculator import phrases
from colt_calc.calculator.answer_data import input_values
from colt_calc.calculator.inputs import spellings
from colt_calc.calculator.solve import DIGITS, check_digits
from colt_calc.calculator.unpromised import Unfolder
from colt_calc.calculator.values import (
    Input,
    check_functions,
    read_expression,
    require_value,
    simplest,
)
from colt_calc.errors import (
    InputError,
    LimitError,
    MissingInputError,
    NoAnswerError,
    did_you_mean,
    listed,
    quoted,
)
from colt_calc.registry.model import Parameter
from colt_calc.render.document import Block, Formula, Line, Math, Paragraph, Report
from colt_calc.render.machine import cell_text
from colt_calc.render.typeset import source_text

_LONGEST_DENOMINATOR = 10**15


class Evaluation(NamedTuple):
    written: Node
    inputs: Mapping[str, Input]
    node: Node  # with the inputs put in
    value: int | Decimal | bool
    exact: bool  # otherwise rounded to nearest
    doubts: Sequence[str]  # what the value rests on, though it could not be proved


def read_formula(text: str) -> Node:
    """Read an expression or a comparison, which may use any function and any names."""
    node = parse(text)
    check_commas(text)
    check_functions(node, text)
    if not (is_well_typed(node, relation=False) or is_well_typed(node, relation=True)):
        raise InputError(f"{quoted(text)} uses a comparison as a number", "Write one or the other")
    return node


def evaluate(
    text: str,
    values: Mapping[str, object],
    shared: Mapping[str, Parameter],
    digits: int = DIGITS,
) -> Evaluation:
    """Evaluate the text. A name that is `shared` may be given under its other spellings too."""
    digits, written = check_digits(digits), read_formula(text)
    inputs = _inputs(names(written), values, shared)
    node = substitute(written, {name: read.value for name, read in inputs.items()})
    unfolder = Unfolder()
    try:
        require_value(node := unfolder.unfolded(node))
        node, value, exact = _value(node, digits)
    except UndefinedError as error:
        raise NoAnswerError(
            f"{quoted(text)} has no value: {error.reason}", "Check it and its inputs"
        ) from None
    return Evaluation(written, inputs, node, value, exact, list(unfolder.doubts))


def _value(node: Node, digits: int) -> tuple[Node, int | Decimal | bool, bool]:
    """Return the node at its simplest, its value, and whether that is exact."""
    if is_well_typed(node, relation=True):
        if (verdict := holds(node)) is None:
            raise NoAnswerError("The two sides are too close to tell apart", "Evaluate each")
        return node, verdict, True
    node = simplest(node)
    if is_whole(node):
        with suppress(LimitError):  # one that is too long to write is rounded
            low, high = whole(node, "floor")
            if low != high:
                raise _unsettled()
            return node, low, True
    value, other = nearest(node, digits)
    if value != other:
        raise _unsettled()
    value = value.normalize(UNROUNDED)
    return node, value, as_fraction(node) == as_node(value)


def _unsettled() -> NoAnswerError:
    """There is no safe side to fall back on."""
    return NoAnswerError(
        "A value lies too close to a step of floor, ceil, sign or rounding to tell on which side",
        "Evaluate what is inside the step, or ask for more --digits",
    )


def _inputs(
    free: list[str], values: Mapping[str, object], shared: Mapping[str, Parameter]
) -> dict[str, Input]:
    others = spellings({name: shared[name] for name in free if name in shared})
    inputs: dict[str, Input] = {}
    for key, raw in values.items():
        if key not in free and key not in others:
            hint = did_you_mean(key, free) or "Leave it out"
            raise InputError(f"The expression has no {quoted(key)}", hint)
        name = key if key in free else others[key].name
        if name in inputs:
            raise InputError(f"{name} is given twice, once as {key}", "Give only one")
        is_count = name in shared and shared[name].type == "integer"
        try:
            read = read_expression(raw, "thousands" if is_count else "unknown")
        except InputError as error:
            raise error.about(key) from None
        if key not in free and key == others[key].complement:
            rest = ("sub", ONE, read.written)
            read = Input(simplest(rest), rest, f"1-({read.text})")
        inputs[name] = read
    if missing := [name for name in free if name not in inputs]:
        raise MissingInputError(
            f"The expression needs {listed(f'--{name}' for name in missing)}",
            "Give each name a value, and write products with *",
        )
    return inputs


def _short_fraction(found: Evaluation) -> Fraction | None:
    node = found.node
    if isinstance(node, Fraction) and 1 < node.denominator < _LONGEST_DENOMINATOR:
        return node if abs(node.numerator) < _LONGEST_DENOMINATOR else None
    return None


def evaluation_report(found: Evaluation) -> Report:
    text, fraction = cell_text(found.value), _short_fraction(found)
    blocks: list[Block] = [Paragraph(text, "strong")]
    if isinstance(found.value, bool):
        blocks.append(Formula(found.written))
    else:
        result: Node = phrases.numeral(found.value)
        relation = "==" if found.exact else "~"
        if fraction is not None and not found.exact:
            ratio = ("div", *map(Fraction, fraction.as_integer_ratio()))
            relation, result = "==", ("~", ratio, result)
        blocks.append(Paragraph("exactly" if found.exact else "rounded to nearest", "faint"))
        blocks.append(Formula((relation, found.written, result)))
    if found.inputs:
        line: Line = ["with "]
        for name, read in found.inputs.items():
            line = [*line, Math(("==", name, read.written)), ", "]
        blocks.append(Paragraph(line[:-1]))
    warnings = [
        f"{doubt}. colt cannot prove more, so this is not certified." for doubt in found.doubts
    ]
    record = {"expression": source_text(found.written), "value": found.value, "exact": found.exact}
    data = record | {
        "fraction": fraction and str(fraction),
        "inputs": input_values(found.inputs),
        "certified": not found.doubts,
        "warnings": warnings,
    }
    return Report("The value of an expression", blocks, data, text, [record], warnings)
