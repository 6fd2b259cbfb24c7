"""Whether an answer is right for a key, whatever the key came from."""

from collections.abc import Callable
from fractions import Fraction
from operator import index
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

from colt_calc.arithmetic.certify import holds, sign
from colt_calc.arithmetic.tree import ONE, TEN, TWO, Node
from colt_calc.calculator.solve import DIGITS, MOST_SIGNIFICANT_DIGITS
from colt_calc.calculator.values import read_expression
from colt_calc.errors import InputError
from colt_calc.homework.submission import DIGITS_FOR_SAFE_ROUNDING, Figure, Submission
from colt_calc.homework.wording import Vocabulary

# The sign of a number minus some real number, or None if that cannot be told.
Side: TypeAlias = Callable[[Node], int | None]
# Why an answer is not right. Only `number` leaves a slip to look for.
Fault: TypeAlias = Literal["number", "digits", "name", "direction"]

_FURTHEST = Fraction(5, 100)
_NEAR, _NEAR_DIGITS = Fraction(1, 1000), 3
_LONGEST_IN_FULL = 10**12


class Key(NamedTuple):
    value: Node  # as printed
    side: Side  # compares with the real number that was rounded; unused for a whole key
    vocabulary: Vocabulary
    rounds_up: bool | None = None  # the safe side, if there is one
    relations: frozenset[str] = frozenset()  # those that may stand in `name >= value`
    is_complement: bool = False  # an accuracy or a confidence


class Tolerance(NamedTuple):
    amount: Node
    is_percentage: bool

    def leeway(self, key: Key) -> Node:
        """A percentage is a share of the key. So is a number too small to matter to a whole one."""
        is_small = key.vocabulary.whole and holds(("<", self.amount, ONE / 2))
        return ("mul", self.amount, key.value) if self.is_percentage or is_small else self.amount


class Standard(NamedTuple):
    """How strictly to mark."""

    tolerance: Tolerance | None = None
    min_digits: int = 1

    def digits_for(self, key: Key) -> int:
        return max(self.min_digits, 2 if key.is_complement else 1)


def read_standard(tolerance: object = None, min_digits: object = None) -> Standard:
    least = 1 if min_digits is None else min_digits
    digits = index(least) if isinstance(least, SupportsIndex) else 0
    if not 1 <= digits <= MOST_SIGNIFICANT_DIGITS:
        raise InputError(
            f"min-digits must be a whole number from 1 to {MOST_SIGNIFICANT_DIGITS}", ""
        )
    if tolerance is None:
        return Standard(None, digits)
    try:
        read = read_expression(tolerance, "unknown")
    except InputError as error:
        raise error.about("tolerance") from None
    if sign(read.value) == -1:
        raise InputError("tolerance cannot be negative", f"Write {read.text.lstrip('-')}")
    return Standard(Tolerance(read.value, "%" in read.text), digits)


def fault(key: Key, given: Submission, standard: Standard, *, near: bool = True) -> Fault | None:
    """Return None for a right answer. With `near`, a real one may be off by a thousandth."""
    if not _is_tolerated(key, given.value, standard.tolerance):
        key = _as_real(key, given)
        fitting = [figure for figure in given.figures if _fits(key, figure)]
        if near and not fitting and standard.min_digits <= _NEAR_DIGITS and _is_near(key, given):
            fitting = list(given.figures)
        if not fitting:
            return "number"
        needed = 0 if key.vocabulary.whole else standard.digits_for(key)
        shown = (f.digits >= needed or _lacks_only_zeros(key, f, needed) for f in fitting)
        is_guess = given.value in (0, 1) and given.value != key.value
        if is_guess or not any(shown):
            return "digits"
    if given.names - {key.vocabulary.asked}:
        return "name"
    return "direction" if given.relations - key.relations else None


def _as_real(key: Key, given: Submission) -> Key:
    """Nobody is asked to type 39 digits, so a long count may be given as a real number is."""
    if not (key.vocabulary.whole and given.is_scientific):
        return key
    is_long = holds((">=", ("abs", key.value), Fraction(_LONGEST_IN_FULL)))
    if not (is_long and holds((">", given.figures[0].step, ONE))):
        return key
    real = key.vocabulary._replace(whole=False)
    return key._replace(side=lambda x: sign(("sub", x, key.value)), vocabulary=real)


def _is_near(key: Key, given: Submission) -> bool:
    if key.vocabulary.whole:
        return False
    if not key.is_complement:
        return is_close(key.side, given.value, _NEAR)
    return is_close(
        lambda x: key.side(_worked("sub", ONE, x)), _worked("sub", ONE, given.value), _NEAR
    )


def _lacks_only_zeros(key: Key, figure: Figure, needed: int) -> bool:
    """0.9 has no more digits to show, if the key is 0.900000."""
    step = _worked("div", figure.step, TEN ** (max(needed, DIGITS) - figure.digits))
    if key.rounds_up is None:
        return key.side(figure.value) == 0
    return rounds_to(key.side, figure.value, step, up=key.rounds_up)


def _is_tolerated(key: Key, x: Node, tolerance: Tolerance | None) -> bool:
    if tolerance is None:
        return False
    gap, leeway = ("sub", x, key.value), tolerance.leeway(key)
    return bool(holds(("and", ("<=", gap, leeway), ("<=", ("neg", gap), leeway))))


def _fits(key: Key, figure: Figure) -> bool:
    is_printed = bool(holds(("==", figure.value, key.value)))
    if key.vocabulary.whole:
        return is_printed
    return (is_printed or is_rounded(key.side, figure, up=key.rounds_up)) and is_close(
        key.side, figure.value
    )


def is_close(side: Side, x: Node, most: Fraction = _FURTHEST) -> bool:
    """Tell whether x is within this share of the number."""
    ends = [side(_worked("div", x, 1 + share)) for share in (most, -most)]
    return 0 in ends or ends in ([-1, 1], [1, -1])


def is_rounded(side: Side, figure: Figure, *, up: bool | None) -> bool:
    """Tell whether the figure is the number rounded to nearest, or to the safe side."""
    x, half = figure.value, _worked("div", figure.step, TWO)
    if side(_worked("sub", x, half)) in (-1, 0) and side(_worked("add", x, half)) in (0, 1):
        return True
    is_precise = figure.digits >= DIGITS_FOR_SAFE_ROUNDING
    return up is not None and is_precise and rounds_to(side, x, figure.step, up=up)


def rounds_to(side: Side, x: Node, step: Node, *, up: bool) -> bool:
    if up:
        return side(x) in (0, 1) and side(_worked("sub", x, step)) == -1
    return side(x) in (0, -1) and side(_worked("add", x, step)) == 1


def _worked(operator: str, x: Node, by: Node) -> Node:
    if isinstance(x, Fraction) and isinstance(by, Fraction):
        return x + by if operator == "add" else x - by if operator == "sub" else x / by
    return (operator, x, by)
