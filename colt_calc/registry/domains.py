"""A parameter's range, written as an interval."""

import re
from functools import cache

from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import Node
from colt_calc.errors import InputError, quoted
from colt_calc.registry.model import Parameter

_WORDS = {">": "above", ">=": "at least", "<": "below", "<=": "at most"}


@cache
def ends(domain: str) -> list[tuple[str, str]]:
    """Return a comparison and a value for each finite end: "(0, 1]" gives > 0 and <= 1."""
    interval = re.fullmatch(r"([\[(])([^,]+),([^,]+)([\])])", domain)
    if not interval:
        raise InputError(f"{quoted(domain)} is not an interval", 'Write "(0, 1)" or "[1, inf)"')
    low = (">=" if interval[1] == "[" else ">", interval[2].strip())
    high = ("<=" if interval[4] == "]" else "<", interval[3].strip())
    return [end for end, infinite in ((low, "-inf"), (high, "inf")) if end[1] != infinite]


def relations(parameter: Parameter, value: Node) -> list[Node]:
    """Return what must hold for the value to be in the parameter's range."""
    return [(comparison, value, parse(end)) for comparison, end in ends(parameter.domain)]


def in_words(parameter: Parameter) -> str:
    """Return such as 'a number above 0 and below 1'."""
    if parameter.type == "function":
        return f"an expression in {parameter.argument}"
    kinds = {"integer": "a whole number", "real": "a number", "list": "whole numbers joined by x"}
    limits = " and ".join(f"{_WORDS[sign]} {end}" for sign, end in ends(parameter.domain))
    comma = "," if limits.startswith("at") else ""
    return f"{kinds[parameter.type]}{comma} {limits}".strip()
