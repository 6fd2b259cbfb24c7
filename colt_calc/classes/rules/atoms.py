"""A rule as `and` and `or` of atoms, p > 0 or p >= 0, with no mixed call.

A mixed call has inputs and parameters in it. docs/rules.md proves that each rewriting keeps
the labelings.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from colt_calc.arithmetic.tree import ONE, Node
from colt_calc.classes.rules.algebra import (
    Algebra,
    OutOfReachError,
    Polynomial,
    constant,
    direction,
    minus,
    scaled,
    total,
    value_of,
)

_MOST_STEPS = 600


class Atom(NamedTuple):
    polynomial: Polynomial
    strict: bool


class Joined(NamedTuple):
    word: str  # "and" or "or"
    parts: tuple["Formula", ...]


Formula: TypeAlias = Atom | Joined
TRUE, FALSE = Joined("and", ()), Joined("or", ())


def joined(word: str, parts: Iterable[Formula]) -> Formula:
    flat: list[Formula] = []
    for part in parts:
        if isinstance(part, Joined) and part.word == word:
            flat += part.parts
        elif part in (TRUE, FALSE):
            return part
        else:
            flat.append(part)
    flat = list(dict.fromkeys(flat))
    return flat[0] if len(flat) == 1 else Joined(word, tuple(flat))


def both(*parts: Formula) -> Formula:
    return joined("and", parts)


def either(*parts: Formula) -> Formula:
    return joined("or", parts)


def opposite(atom: Atom) -> Atom:
    return Atom(scaled(atom.polynomial, -1), not atom.strict)


def negated(formula: Formula) -> Formula:
    if isinstance(formula, Atom):
        return opposite(formula)
    return joined("or" if formula.word == "and" else "and", map(negated, formula.parts))


def atoms_of(formula: Formula) -> list[Atom]:
    if isinstance(formula, Atom):
        return [formula]
    return list(dict.fromkeys(atom for part in formula.parts for atom in atoms_of(part)))


class Rewriter:
    """With `factoring`, a product of inputs and parameters is split by the signs of its factors."""

    def __init__(self, algebra: Algebra, *, factoring: bool) -> None:
        self.algebra = algebra
        self.factoring = factoring
        self.steps = 0

    def formula(self, statement: Node) -> Formula:
        assert isinstance(statement, tuple)
        operator, *parts = statement
        if operator == "not":
            return negated(self.formula(parts[0]))
        if operator in ("and", "or"):
            return joined(operator, [self.formula(part) for part in parts])
        self.algebra.needs = []
        difference = self.algebra.expanded(("sub", *parts))
        needs = [*self.algebra.needs, (operator, difference)]
        return both(*[self.compared(*need) for need in needs])

    def compared(self, relation: str, p: Polynomial) -> Formula:
        if relation in ("==", "!="):
            equal = both(self.compared(">=", p), self.compared("<=", p))
            return equal if relation == "==" else negated(equal)
        return self.positive(p if ">" in relation else scaled(p, -1), "=" not in relation)

    def positive(self, p: Polynomial, strict: bool) -> Formula:
        algebra = self.algebra
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise OutOfReachError
        if (sign := algebra.sign(p)) is not None:
            return TRUE if sign > 0 or (sign == 0 and not strict) else FALSE
        mixed = [s for m, _ in p for s in m if algebra.is_mixed((((s,), ONE),))]
        if (mixed or self.factoring) and not algebra.separated(p):
            sign, factors = algebra.factors(p)
            if len(factors) > 1 or factors[0][1] > 1:
                return self._product(sign, factors, strict)
        if mixed:
            return self._opened(p, max(mixed), strict)
        return self._divided(p, strict) if self.factoring else Atom(direction(p), strict)

    def _divided(self, p: Polynomial, strict: bool) -> Formula:
        """Turn c f(inputs) + g, for a product c of parameters, into thresholds on f."""
        algebra = self.algebra
        terms = [term for term in p if algebra.has_input((term,))]
        keys = {tuple(s for s in m if algebra.symbols[s].has_parameter) for m, _ in terms}
        if len(keys) != 1 or not (key := keys.pop()):
            return Atom(direction(p), strict)
        c, g = ((key, ONE),), minus(p, tuple(terms))
        f = total((tuple(s for s in m if s not in key), number) for m, number in terms)
        quotient = total(f + algebra.times(g, algebra.inverse(c)))
        return either(
            both(self.compared(">", c), self.positive(quotient, strict)),
            both(self.compared("<", c), self.positive(scaled(quotient, -1), strict)),
            both(self.compared("==", c), self.positive(g, strict)),
        )

    def _product(self, sign: int, factors: list[tuple[Polynomial, int]], strict: bool) -> Formula:
        above: Formula = TRUE if sign > 0 else FALSE
        below = negated(above)
        for factor, power in factors:
            self.steps += 10 * len(factors)  # each factor doubles the formula
            up, down = self.compared(">", factor), self.compared("<", factor)
            if power % 2 == 0:
                up, down = either(up, down), FALSE
            above, below = (
                either(both(above, up), both(below, down)),
                either(both(above, down), both(below, up)),
            )
        return above if strict else negated(below)

    def _opened(self, p: Polynomial, number: int, strict: bool) -> Formula:
        """Remove one call that mixes inputs and parameters."""
        algebra = self.algebra
        kind, arguments = algebra.symbols[number][:2]
        u = arguments[0]
        by_power = [
            total((tuple(s for s in m if s != number), c) for m, c in p if m.count(number) == power)
            for power in range(max(m.count(number) for m, _ in p) + 1)
        ]

        def at(value: Polynomial, parts: list[Polynomial] = by_power) -> Polynomial:
            result: Polynomial = ()
            for part in reversed(parts):
                result = total(algebra.times(result, value) + part)
            return result

        slope = algebra.sign(by_power[1]) if len(by_power) == 2 else None
        if kind == "inverse":
            cleared = at(u, by_power[::-1])
            if len(by_power) % 2 == 0 and algebra.sign(u, or_zero=True) != 1:
                cleared = algebra.times(cleared, u)
            return self.positive(cleared, strict)
        if kind in ("abs", "max", "min"):
            v = scaled(u, -1) if kind == "abs" else arguments[1]
            first, second = self.positive(at(u), strict), self.positive(at(v), strict)
            if slope:
                return joined("or" if (slope > 0) == (kind != "min") else "and", [first, second])
            is_first = self.compared("<=" if kind == "min" else ">=", minus(u, v))
            return either(both(is_first, first), both(negated(is_first), second))
        if kind == "sign":
            low, zero, high = (self.positive(at(constant(s)), strict) for s in (-1, 0, 1))
            below, above = self.compared("<", u), self.compared(">", u)
            if low == zero == high:
                return zero
            if zero in (low, high):
                side, there = (above, high) if zero == low else (below, low)
                return either(both(side, there), both(negated(side), zero))
            return either(both(below, low), both(above, high), both(self.compared("==", u), zero))
        if not slope or kind not in ("sqrt", "exp", "ln"):
            raise OutOfReachError
        # The call rises with u, so comparing it with a level is comparing u with another.
        level = algebra.times(scaled(by_power[0], -1), algebra.inverse(by_power[1]))
        if kind == "exp" and algebra.sign(level, or_zero=True) in (0, -1):
            return TRUE if slope > 0 else FALSE
        return self.positive(scaled(minus(u, self._undone(kind, level)), slope), strict)

    def _undone(self, kind: str, level: Polynomial) -> Polynomial:
        algebra = self.algebra
        if kind == "sqrt" and algebra.sign(level, or_zero=True) == 1:
            if len(level) == 1 and len(level[0][0]) == 1:
                symbol = algebra.symbols[level[0][0][0]]
                if symbol.kind == "sqrt":
                    return scaled(symbol.arguments[0], level[0][1] ** 2)
            return algebra.power(level, 2)
        if algebra.has_input(level):
            raise OutOfReachError
        if kind == "sqrt":
            return algebra.times(level, algebra.call("abs", level))
        if kind == "ln":
            return algebra.call("exp", level) if level else constant(1)
        return () if value_of(level) == 1 else algebra.call("ln", level)
