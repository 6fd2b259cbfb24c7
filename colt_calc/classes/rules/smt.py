"""Ask z3 whether any m points are shattered, where that is a question of linear arithmetic.

A product or call of inputs alone, or of parameters alone, becomes a fresh variable. That only adds
solutions, so "none" is a proof, while a solution still has to be checked against the rule.
"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from typing import Any, Literal

from colt_calc.classes.rules.algebra import Algebra, Monomial, Polynomial
from colt_calc.classes.rules.atoms import Atom, Formula, atoms_of
from colt_calc.classes.rules.evaluation import Values, Witness

MOST_POINTS = 9
_MOST_ATOMS = 60
_MOST_LABELINGS = 48
# In z3's own count of steps, which it heeds on linear problems.
_BUDGET = 6_000_000


def is_installed() -> bool:
    return find_spec("z3") is not None


@contextmanager
def interrupted_afterwards() -> Iterator[None]:
    """Hold Ctrl-C back while z3 works: raised inside one of its destructors, it would be lost."""
    pressed: list[int] = []
    previous = None
    with suppress(ValueError):  # only the main thread may
        previous = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        if previous is not None:
            signal.signal(signal.SIGINT, previous)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def is_linear(algebra: Algebra, formula: Formula) -> bool:
    atoms = atoms_of(formula)
    return (
        len(atoms) <= _MOST_ATOMS
        and any(algebra.has_input(atom.polynomial) for atom in atoms)
        and all(algebra.separated(atom.polynomial) for atom in atoms)
    )


class Solver:
    def __init__(self, algebra: Algebra, formula: Formula, allowed: Formula, domain: Formula):
        import z3

        self.z3, self.context, self.algebra = z3, z3.Context(), algebra
        self.variables: dict[Monomial, Any] = {}
        self.term = cache(self._term)
        self.truth = cache(self._truth)
        self.rule, self.allowed, self.domain = map(self.truth, (formula, allowed, domain))
        first = next(a.polynomial for a in atoms_of(formula) if algebra.has_input(a.polynomial))
        self.order = self._sum(tuple(term for term in first if algebra.has_input((term,))))
        self.inputs: list[Any] = []
        self.parameters: list[Any] = []
        for monomial, variable in self.variables.items():
            alone = ((monomial, Fraction(1)),)
            of_inputs = algebra.has_input(alone)
            (self.inputs if of_inputs else self.parameters).append(variable)
            if algebra.sign(alone, or_zero=True) == 1:
                if of_inputs:
                    self.domain = z3.And(self.domain, variable >= 0)
                else:
                    self.allowed = z3.And(self.allowed, variable >= 0)
        self.spent = 0

    def _term(self, monomial: Monomial) -> Any:
        if not monomial:
            return self.z3.RealVal(1, self.context)
        symbol = self.algebra.symbols[monomial[0]]
        if len(monomial) == 1 and symbol.kind in ("abs", "max", "min"):
            u = self._sum(symbol.arguments[0])
            v = -u if symbol.kind == "abs" else self._sum(symbol.arguments[1])
            return self.z3.If(u <= v if symbol.kind == "min" else u >= v, u, v)
        self.variables[monomial] = self.z3.Real(f"v{len(self.variables)}", self.context)
        return self.variables[monomial]

    def _sum(self, p: Polynomial) -> Any:
        terms = (self.z3.RealVal(str(c), self.context) * self.term(m) for m, c in p)
        return sum(terms, self.z3.RealVal(0, self.context))

    def _truth(self, formula: Formula) -> Any:
        if isinstance(formula, Atom):
            value = self._sum(formula.polynomial)
            return value > 0 if formula.strict else value >= 0
        join = self.z3.And if formula.word == "and" else self.z3.Or
        return join(*map(self.truth, formula.parts), self.context)

    def _check(self, solver: Any, *assumed: Any) -> str:
        if self.spent >= _BUDGET:
            return "unknown"
        # z3 would take Ctrl-C for itself, and answer "unknown".
        solver.set("rlimit", _BUDGET - self.spent, "ctrl_c", False)
        verdict = str(solver.check(*assumed))
        self.spent = solver.statistics().get_key_value("rlimit count")
        return verdict

    def _copies(self, variables: list[Any], tag: str) -> list[tuple[Any, Any]]:
        return [(v, self.z3.Real(f"{v}{tag}", self.context)) for v in variables]

    def _values(self, model: Any, wanted: tuple[str, ...], pairs: Any) -> Values:
        found = {}
        for monomial, variable in self.variables.items():
            if len(monomial) == 1:
                value = model.eval(self.z3.substitute(variable, *pairs), model_completion=True)
                found[self.algebra.symbols[monomial[0]].node] = Fraction(value.as_fraction())
        return tuple(found.get(name, Fraction(0)) for name in wanted)

    def shatter(self, count: int) -> Witness | Literal["none", "unknown"]:
        """Add labelings one at a time, each time one that the last points did not get."""
        z3, rule = self.z3, self.algebra.rule
        points = [self._copies(self.inputs, f"p{place}") for place in range(count)]
        labels = [z3.substitute(self.rule, *point) for point in points]
        ranks = [z3.substitute(self.order, *point) for point in points]
        outer = z3.SimpleSolver(ctx=self.context)
        outer.add(*[z3.substitute(self.domain, *point) for point in points])
        outer.add(*[ranks[place - 1] <= ranks[place] for place in range(1, count)])
        flags = [z3.Bool(f"label{place}", self.context) for place in range(count)]
        literals = [(z3.Not(flag), flag) for flag in flags]
        alternating = ((1 << count) // 3, (2 << count) // 3)
        labelings = sorted(
            range(1 << count),
            key=lambda bits: (bits not in alternating, (count - bits.bit_count() - 1) % count),
        )
        for _ in range(_MOST_LABELINGS):
            if (verdict := self._check(outer)) != "sat":
                return "none" if verdict == "unsat" else "unknown"
            model = outer.model()
            inner = z3.SimpleSolver(ctx=self.context)
            inner.add(self.allowed)
            for flag, point in zip(flags, points, strict=True):
                fixed = [(v, model.eval(copy, model_completion=True)) for v, copy in point]
                inner.add(flag == z3.substitute(self.rule, *fixed))
            models = {}
            for bits in labelings:
                wanted = [literals[place][bits >> place & 1] for place in range(count)]
                if self._check(inner, *wanted) != "sat":
                    break
                models[bits] = inner.model()
            else:
                return Witness(
                    tuple(self._values(model, rule.inputs, point) for point in points),
                    tuple(self._values(models[n], rule.parameters, ()) for n in sorted(models)),
                )
            parts = [part if bits >> j & 1 else z3.Not(part) for j, part in enumerate(labels)]
            own = self._copies(self.parameters, f"h{bits}")
            outer.add(z3.substitute(z3.And(self.allowed, *parts), *own))
        return "unknown"
