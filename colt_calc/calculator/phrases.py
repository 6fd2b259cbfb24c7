"""Sentences and formulas about an entry that several reports share."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.numerals import number_text
from colt_calc.arithmetic.tree import Node
from colt_calc.calculator.problem import Problem
from colt_calc.registry.model import Entry
from colt_calc.render.document import Block, Formula, Line, Math, Paragraph

STANDINGS = {
    "printed": "as printed there",
    "corrected": "corrected, because the printed statement is wrong",
    "derived": "derived for colt, and not peer reviewed",
    "literature": "from the literature",
}


def numeral(number: int | Decimal) -> Node:
    return Fraction(number) if isinstance(number, int) else ("digits", number_text(number))


def guarantee(entry: Entry, values: Mapping[str, str]) -> Line:
    """Fill in the entry's sentence. A name without a value stays a symbol."""
    sentence = entry.guarantee
    if entry.gives not in values and entry.gives not in ("m", "eps", "delta"):
        # "At most mistakes mistakes" is no sentence.
        sentence = re.sub(
            rf"\{{{entry.gives}\}}(?= (\w+ )?queries| [a-z]+s\b)", "that many", sentence
        )
        sentence = sentence.replace(f"{{{entry.gives}}}", "that")
    pieces = re.split(r"\{(\w+)\}", sentence)

    def symbol(name: str) -> Math:
        argument = name in entry.parameters and entry.parameters[name].argument
        return Math(("call", name, argument) if argument else name)

    return [values.get(x, symbol(x)) if index % 2 else x for index, x in enumerate(pieces)]


def place_of_answer(problem: Problem, *, is_least: bool) -> str:
    """Say how the answer stands among the values that meet the bound, and no more than is so."""
    extreme, further = ("least", "smaller") if is_least else ("greatest", "greater")
    trend = problem.entry.monotone.get(problem.target)
    claim = {
        "extreme": f"the {extreme} for which this bound holds",
        "lasting": f"the {extreme} from which this bound keeps holding",
        "searched": f"this bound holds here, and colt found no {further} value for which it does",
        "sawtooth": f"this bound holds here, and may for some {further} values too",
    }[problem.shape]
    return f"{claim}, while {trend.within}" if trend and trend.within else claim


def statement(entry: Entry) -> list[Block]:
    """Return the entry's formula with the definitions that it uses."""
    blocks: list[Block] = [Formula(entry.statement)]
    if entry.where:
        blocks.append(Paragraph("where", "faint"))
        blocks += [Formula(("==", name, parse(text))) for name, text in entry.where.items()]
    return blocks


def source(entry: Entry) -> str:
    return f"{entry.source} ({STANDINGS[entry.standing]})"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
