"""Bound from above by theorem, climb from below by search, and let z3 close what is left."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from colt_calc.classes.rules import smt
from colt_calc.classes.rules.algebra import Algebra, OutOfReachError
from colt_calc.classes.rules.atoms import TRUE, Formula, Rewriter
from colt_calc.classes.rules.evaluation import Witness, is_shattered
from colt_calc.classes.rules.reading import Rule, read_rule
from colt_calc.classes.rules.search import Search
from colt_calc.classes.rules.theorems import Bound, bounds, by_counting

MOST_POINTS = 10
MOST_POINTS_UNBOUNDED = 8
# In the search's own count of operations.
_QUICK, _THOROUGH, _ALL = 150_000_000, 2_000_000_000, 3_000_000_000


class RuleResult(NamedTuple):
    rule: Rule
    witness: Witness
    bound: Bound | None
    z3_would_help: bool  # it is not installed, and the gap is of a kind that it can close

    @property
    def d_at_least(self) -> int:
        return len(self.witness.points)

    @property
    def d(self) -> int | None:
        return self.bound.d if self.bound else None

    @property
    def d_exact(self) -> bool:
        return self.d == self.d_at_least

    @property
    def break_point(self) -> int | None:
        return self.d_at_least + 1 if self.d_exact else None


def analyse_rule(
    rule: str, inputs: str | Sequence[str] | None = None, where: str | None = None
) -> RuleResult:
    read = read_rule(rule, inputs, where)
    bound, linear = proved(read)
    search, prover = Search(read), None
    witness = Witness((), ())
    most = min(bound.d, MOST_POINTS) if bound else MOST_POINTS_UNBOUNDED
    while (count := len(witness.points) + 1) <= most:
        found = search.shatter(count, witness, min(_QUICK, _ALL - search.work))
        if not found and linear and count <= smt.MOST_POINTS and smt.is_installed():
            with smt.interrupted_afterwards():
                prover = prover or smt.Solver(*linear)
                answer = prover.shatter(count)
            if answer == "none":
                bound = Bound(count - 1, "z3")
                break
            if isinstance(answer, Witness) and is_shattered(read, answer):
                found = answer
        found = found or search.shatter(count, witness, min(_THOROUGH, _ALL - search.work))
        if not found:
            break
        witness = found
    is_open = count <= min(most, smt.MOST_POINTS)
    would_help = bool(linear) and is_open and not smt.is_installed()
    return RuleResult(read, _in_order(witness), bound, would_help)


def proved(rule: Rule) -> tuple[Bound | None, tuple[Algebra, Formula, Formula, Formula] | None]:
    """Return the best bound by theorem, and the problem for z3 if it is linear."""
    found: list[Bound] = []
    linear = None
    for factoring in (False, True):
        algebra = Algebra(rule)
        rewriter = Rewriter(algebra, factoring=factoring)
        with suppress(OutOfReachError):
            formula = rewriter.formula(rule.tree)
            found += bounds(algebra, formula)
            if not linear and smt.is_linear(algebra, formula):
                # These signs come from the condition, so they must not be used to simplify it.
                algebra.signs = {}
                allowed: Formula = TRUE
                domain: Formula = TRUE
                with suppress(OutOfReachError):
                    allowed, domain = rewriter.formula(rule.allowed), rewriter.formula(rule.domain)
                linear = algebra, formula, allowed, domain
    found += by_counting(rule)
    if not rule.parameters:
        found.insert(0, Bound(0, "one-set"))
    return min(found, key=lambda bound: bound.d, default=None), linear


def _in_order(witness: Witness) -> Witness:
    order = sorted(range(len(witness.points)), key=witness.points.__getitem__)
    rows = (
        witness.parameters[sum((bits >> new & 1) << old for new, old in enumerate(order))]
        for bits in range(len(witness.parameters))
    )
    return Witness(tuple(witness.points[old] for old in order), tuple(rows))
