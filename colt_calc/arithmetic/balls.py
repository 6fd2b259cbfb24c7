"""Arb's ball arithmetic: an enclosure of the true value at any precision.

Whatever rounds is done under `precision`. Comparing a ball, or reading it, never rounds.
"""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce

from flint import arb

from colt_calc.arithmetic import random_labels, special
from colt_calc.arithmetic.numerals import UNROUNDED
from colt_calc.arithmetic.precision import precision
from colt_calc.arithmetic.rationals import plain_fraction
from colt_calc.arithmetic.tree import ONE, Node, find
from colt_calc.arithmetic.walk import Arithmetic, UndecidedError, UndefinedError
from colt_calc.arithmetic.work import ball_cost, spend
from colt_calc.errors import LimitError

# A number is too large once its own logarithm has about 100,000 digits.
_LARGEST_LOGARITHM = arb((1, 332_200))
_SIZE_BITS = 53
_LONG_SUMS = (
    "binomial_sum",
    "binomial_limit",
    "hypergeometric_cdf",
    "unseen_tail",
    "outvoted_tail",
    "chain_cdf",
)


def enclose(node: Node, bits: int) -> arb | None:
    """Return a ball around the node's value, or None if this precision cannot bound it."""
    with precision(bits):
        try:
            ball = _Balls(bits).evaluate(node)
        except UndecidedError:
            return None
        return ball if ball.is_finite() else None


def decimal_ends(node: Node, digits: int) -> tuple[Decimal, Decimal] | None:
    """Return the ends of one modest enclosure, as decimals of about so many digits."""
    ball = enclose(node, 4 * digits + 64)
    if ball is None or abs(magnitude(ball)[1]) > 10_000:
        return None
    middle, radius, exponent = map(int, ball.mid_rad_10exp(digits))
    low, high = (Decimal(middle + side * radius).scaleb(exponent, UNROUNDED) for side in (-1, 1))
    return low, high


def magnitude(ball: arb) -> tuple[int, int]:
    """Return a and b such that the ball's absolute value lies within 2^(a-1) and 2^b."""
    with precision(_SIZE_BITS):
        ends = (ball.abs_lower().man_exp(), ball.abs_upper().man_exp())
    low, high = (int(exponent) + mantissa.bit_length() for mantissa, exponent in ends)
    return low, high


def whole_ends(ball: arb, rounding: str, bits: int) -> tuple[int, int]:
    """Round both ends of a ball. Check its magnitude first: a huge one kills the process."""
    with precision(bits):
        low, high = (getattr(end, rounding)() for end in (ball.lower(), ball.upper()))
        return special.integer(low), special.integer(high)


def _within_reach(x: arb) -> arb:
    if abs(x) > _LARGEST_LOGARITHM:
        raise LimitError(
            "The number is too large: even its logarithm has over 100000 digits",
            "Use a smaller exponent",
        )
    return x


def _is_one_minus(node: Node) -> bool:
    return isinstance(node, tuple) and node[:2] == ("sub", ONE)


@lru_cache(maxsize=32)
def _remembered(node: Node, bits: int) -> arb:
    """A search for delta or for H meets the same long sum at every step."""
    return Arithmetic.evaluate(_Balls(bits), node)


class _Balls(Arithmetic[arb]):
    C = staticmethod(special.choose)
    binomial_sum = staticmethod(special.binomial_sum)
    hypergeometric_cdf = staticmethod(special.hypergeometric_cdf)
    unseen_tail = staticmethod(special.unseen_tail)
    binomial_limit = staticmethod(special.binomial_limit)
    kl_inverse = staticmethod(special.kl_inverse)
    outvoted_tail = staticmethod(random_labels.outvoted_tail)
    chain_cdf = staticmethod(random_labels.chain_cdf)

    def __init__(self, bits: int) -> None:
        self.bits = bits
        # On average, since a logarithm costs dozens of products and a sum next to nothing.
        self.node_cost = 8 + 4 * ball_cost(bits)

    def evaluate(self, node: Node) -> arb:
        spend(self.node_cost)
        if isinstance(node, tuple) and node[0] in _LONG_SUMS:
            return _remembered(node, self.bits)
        if isinstance(node, tuple) and node[0] == "ln" and _is_one_minus(node[1]):
            # No precision can tell 1 - x from 1 for a tiny enough x.
            x = self.evaluate(node[1][2])
            return (-x).log1p() if x < 1 else self.ln(1 - x)
        if isinstance(node, tuple) and node[0] == "ln" and find(node[1], "pow", "exp"):
            try:
                return self._spread_logarithm(*node[1])
            except UndefinedError:  # a factor is negative, which the whole need not be
                pass
        # Rounding a ball is undecided at every tie, and with fractions ties are common.
        if isinstance(node, tuple) and node[0] in ("floor", "ceil", "sign"):
            node = node if (exact := plain_fraction(node)) is None else exact
        return super().evaluate(node)

    def _spread_logarithm(self, operator: str, *arguments: Node) -> arb:
        """Take the logarithm of a huge power without forming the power."""
        if operator == "exp":
            return _within_reach(self.evaluate(arguments[0]))
        if operator == "pow":
            return _within_reach(self.evaluate(arguments[1])) * self.evaluate(("ln", arguments[0]))
        if operator in ("mul", "div"):
            first, second = (self.evaluate(("ln", argument)) for argument in arguments)
            return first + second if operator == "mul" else first - second
        return self.ln(self.evaluate((operator, *arguments)))

    def leaf(self, node: Node) -> arb:
        assert isinstance(node, Fraction), f"{node} has no value"
        if node.denominator == 1:
            return arb(node.numerator)
        # An fmpq would first reduce the fraction, which is slow for a long one.
        return arb(node.numerator) / node.denominator

    def is_zero(self, x: arb) -> bool:
        return x.is_zero()

    def pi(self) -> arb:
        return arb.pi()

    def between(self, low: arb, high: arb) -> arb:
        return low.union(high)

    def neg(self, x: arb) -> arb:
        return -x

    def add(self, a: arb, b: arb) -> arb:
        return a + b

    def sub(self, a: arb, b: arb) -> arb:
        return a - b

    def mul(self, a: arb, b: arb) -> arb:
        return a * b

    def div(self, a: arb, b: arb) -> arb:
        if b.is_zero():
            raise UndefinedError("it divides by zero")
        return a / b

    def pow(self, base: arb, exponent: arb) -> arb:
        if base.is_zero() and exponent < 0:
            raise UndefinedError("it divides by zero")
        if base < 0 and not exponent.contains_integer():
            raise UndefinedError("it takes a root of a negative number")
        return base ** _within_reach(exponent)

    def sqrt(self, x: arb) -> arb:
        if x < 0:
            raise UndefinedError("it takes a root of a negative number")
        return x.sqrt()

    def exp(self, x: arb) -> arb:
        return _within_reach(x).exp()

    def ln(self, x: arb) -> arb:
        if x <= 0:
            raise UndefinedError("it takes the logarithm of a number that is not positive")
        return x.log()

    def abs(self, x: arb) -> arb:
        return abs(x)

    def sign(self, x: arb) -> arb:
        return x.sgn()

    def sin(self, x: arb) -> arb:
        return x.sin()

    def cos(self, x: arb) -> arb:
        return x.cos()

    def tan(self, x: arb) -> arb:
        return x.tan()

    def erfcinv(self, x: arb) -> arb:
        if x <= 0 or x >= 2:
            raise UndefinedError("erfcinv needs a number between 0 and 2")
        return x.erfcinv()

    def factorial(self, n: arb) -> arb:
        special.require_count(_within_reach(n))
        return n.fac()

    def max(self, *balls: arb) -> arb:
        return reduce(arb.max, balls)

    def min(self, *balls: arb) -> arb:
        return reduce(arb.min, balls)

    def floor(self, x: arb) -> arb:
        return x.floor()

    def ceil(self, x: arb) -> arb:
        return x.ceil()
