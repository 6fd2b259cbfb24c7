"""An answer as a student writes it: its number, its digits, and what it claims of them."""

import re
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from colt_calc.arithmetic.certify import approximate, holds, is_whole
from colt_calc.arithmetic.numerals import Commas, as_node, scaled
from colt_calc.arithmetic.tree import ONE, TWO, Node
from colt_calc.calculator.values import read_expression, simplest
from colt_calc.errors import InputError, LimitError
from colt_calc.homework.notation import plain
from colt_calc.homework.wording import Claim, Vocabulary, claims, undecided

# With fewer digits, rounding to the safe side would pass 0.12 for 0.1149.
DIGITS_FOR_SAFE_ROUNDING = 3
_MOST_CHARACTERS = 2000
_NUMERAL = (
    r"\(*[-+]?(?P<digits>[0-9.,_'’ ]+?)(?:\.\.\.)?"
    r"(?P<power>[eE][-+]?[0-9]+|\* ?10 ?\^ ?\(? ?[-+]? ?[0-9]+ ?\)?)? ?%?\)*"
)
_EXPRESSION_DIGITS = 6  # as precise as colt's own answers
# A float prints as so many digits, of which the last few are the noise of its arithmetic.
_FLOAT_DIGITS, _SOUND_DIGITS = range(16, 20), 12


class BlankError(InputError):
    def __init__(self) -> None:
        super().__init__("The answer is blank", "")


class Figure(NamedTuple):
    """A number that stands for all those that round to it."""

    value: Node
    digits: int  # the significant digits that it shows
    step: Node  # one unit in the last of them


class Submission(NamedTuple):
    text: str
    figures: tuple[Figure, ...]  # as it stands, and then as it may also be meant
    names: frozenset[str] = frozenset()
    relations: frozenset[str] = frozenset()
    is_numeral: bool = True  # and not an expression
    is_scientific: bool = False
    working: tuple[
        "Submission", ...
    ] = ()  # the steps before it, each of which agrees with the next

    @property
    def value(self) -> Node:
        return self.figures[0].value


def read_submission(
    raw: object, vocabulary: Vocabulary, allowed: Collection[str] = ()
) -> Submission:
    try:
        if not isinstance(raw, str):
            read = read_expression(str(raw) if _is_scientific(raw) else raw, "unknown")
            return Submission(
                read.text, _figures(read.text, read.value), is_scientific=_is_scientific(raw)
            )
        return _read_text(raw, vocabulary, allowed)
    except BlankError:
        raise
    except InputError as error:
        raise error.about("answer") from None


def _is_scientific(raw: object) -> bool:
    """As an answer, the float 3.4e38 shows two digits."""
    return isinstance(raw, float | Decimal) and "e" in str(raw).lower()


def _read_text(raw: str, vocabulary: Vocabulary, allowed: Collection[str]) -> Submission:
    if len(raw) > _MOST_CHARACTERS:
        raise LimitError(
            f"It has {len(raw)} characters, and the limit is {_MOST_CHARACTERS}",
            "Give just the final number",
        )
    text = plain(raw)
    if text in ("", "-"):  # course systems export a dash for no response
        raise BlankError
    commas: Commas = "thousands" if vocabulary.whole else "unknown"
    if re.fullmatch(_NUMERAL, text):
        return _read_claim(Claim(text), commas)
    *working, last = steps = [_read_claim(c, commas) for c in claims(text, vocabulary, allowed)]
    if not all(_agree(*pair) for pair in pairwise(steps)):
        raise undecided(text)
    return last._replace(
        names=frozenset().union(*(step.names for step in steps)),
        relations=frozenset().union(*(step.relations for step in steps)),
        working=tuple(working),
    )


def _read_claim(claim: Claim, commas: Commas) -> Submission:
    text = re.sub(r"(?<=[0-9])\.\.\.", "", claim.number)
    # On paper a product needs no sign.
    text = re.sub(r"(?<=\)) ?(?=\(|ln|lg|sqrt)|(?<![\w.])([0-9.]+) ?(?=ln|lg|sqrt)", r"\1*", text)
    text = re.sub(r"(?<![\w.])([0-9.]+)(?=\(+ ?(?:ln|lg))", r"\1*", text)
    read = read_expression(text, commas)
    value = simplest(("mul", read.value, scaled(1, claim.scale))) if claim.scale else read.value
    shown = f"{read.text}e{claim.scale}" if claim.scale else read.text
    numeral = re.fullmatch(_NUMERAL, re.sub(r" ?\* ?", "*", text))
    is_scientific = bool(numeral and (numeral["power"] or claim.scale))
    figures = _figures(text, value)
    return Submission(shown, figures, claim.names, claim.relations, bool(numeral), is_scientific)


def _agree(first: Submission, second: Submission) -> bool:
    """Tell whether the second step is the first, or the first rounded."""
    if holds(("==", first.value, second.value)):
        return True
    if is_whole(second.value) and not second.is_scientific and not is_whole(first.value):
        leeway: Node = ONE  # a count may be rounded either way
    elif second.is_numeral and (second.is_scientific or not is_whole(second.value)):
        figure = second.figures[0]
        leeway = (
            figure.step if figure.digits >= DIGITS_FOR_SAFE_ROUNDING else ("div", figure.step, TWO)
        )
    else:
        return False
    gap = ("abs", ("sub", first.value, second.value))
    return bool(holds(("<" if leeway == ONE else "<=", gap, leeway)))


def _figure(value: Node, digits: int) -> Figure:
    last_place = approximate(value, digits + 3).adjusted() - digits + 1
    return Figure(value, digits, as_node(Decimal((0, (1,), last_place))))


def _figures(text: str, value: Node) -> tuple[Figure, ...]:
    if value == 0:
        return (Figure(value, 0, Fraction(0)),)
    numeral = re.fullmatch(_NUMERAL, re.sub(r" ?\* ?", "*", text))
    if not numeral:
        rest = re.fullmatch(r"1 ?- ?(0?\.[0-9]+)", text)
        if rest and isinstance(value, Fraction) and value > 0:  # as precise as what it takes away
            places = len(rest[1].partition(".")[2])
            return (Figure(value, len(str(value * 10**places)), ONE / 10**places),)
        return (_figure(value, _EXPRESSION_DIGITS),)
    digits = re.sub(r"\D", "", numeral["digits"]).lstrip("0")
    found = [_figure(value, len(digits))]
    is_integer = not re.search(r"\.|,(?![0-9]{3}\b)|^0", numeral["digits"])
    if is_integer and not numeral["power"]:  # the zeros of 12300 may only hold places
        fewest = max(len(digits.rstrip("0")), 3 if "%" in text else 2)
        found += [_figure(value, fewest)] if fewest < len(digits) else []
        found += [_figure(value, n) for n in range(fewest + 1, min(len(digits), fewest + 9))]
    elif len(digits) in _FLOAT_DIGITS and not is_whole(value) and digits[-1] != "0":
        found.append(_figure(value, _SOUND_DIGITS))
        meant = approximate(value, _FLOAT_DIGITS.start - 1)
        length = len("".join(map(str, meant.as_tuple().digits)).rstrip("0"))
        found += [_figure(as_node(meant), length)] if length < _SOUND_DIGITS else []
    return tuple(found)
