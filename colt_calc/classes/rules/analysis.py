"""Bound from above by theorem, climb from below by search, and let z3 close what is left."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from colt_calc.classes.rules import smt
from colt_calc.classes.rules.algebra import Algebra, OutOfReachError
from colt_calc.classes.rules.atoms import TRUE, Formula, Rewriter
from colt_calc.classes.rules.evaluation import Values, Witness, is_shattered
from colt_calc.classes.rules.finite import FiniteClass, most_values, tabulated
from colt_calc.classes.rules.reading import Rule, read_rule
from colt_calc.classes.rules.search import Search
from colt_calc.classes.rules.theorems import Bound, bounds, by_counting
from colt_calc.classes.shattering import analyse, sauer
from colt_calc.registry.model import HypothesisClass, Measure

MOST_POINTS = 10
MOST_POINTS_UNBOUNDED = 8
MOST_POINTS_FOR_GROWTH = 12
# In the search's own count of operations.
_QUICK, _THOROUGH, _ALL = 150_000_000, 2_000_000_000, 3_000_000_000


class RuleResult(NamedTuple):
    rule: Rule
    witness: Witness
    bound: Bound | None
    z3_would_help: bool  # it is not installed, and the gap is of a kind that it can close
    table: FiniteClass | None = None  # if every name has finitely many values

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
    table = tabulated(read)
    bound, linear = proved(read)
    if table:
        return _from_table(read, table, bound)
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


def _from_table(rule: Rule, table: FiniteClass, bound: Bound | None) -> RuleResult:
    hypotheses = table.hypotheses
    found = analyse(list(hypotheses), len(table.points), bound and bound.d, with_growth=False)
    if bound is None or found.dimension < bound.d:
        by_size = Bound(found.dimension, "finite-class", counts=(len(hypotheses),))
        bound = Bound(found.dimension, "table") if found.exact else by_size
    rows: dict[int, Values] = {}
    for bits, parameters in hypotheses.items():
        labeling = sum((bits >> place & 1) << i for i, place in enumerate(found.shattered))
        rows.setdefault(labeling, parameters)
    points = tuple(table.points[place] for place in found.shattered)
    witness = Witness(points, tuple(rows[labeling] for labeling in sorted(rows)))
    return RuleResult(rule, witness, bound, False, table)


def growth_at(result: RuleResult, m: int, exact: Sequence[int] = ()) -> tuple[int, int]:
    """Return the most labelings of m points that were found, and an upper bound.

    `exact` has the first values of a table's growth function.
    """
    if m <= result.d_at_least:
        return 2**m, 2**m
    rule, table = result.rule, result.table
    size = len(table.hypotheses) if table else most_values(rule.parameters, rule.allowed)
    m = min(m, len(table.points) if table else most_values(rule.inputs, rule.domain) or m)
    if m <= len(exact):
        return exact[m - 1], exact[m - 1]
    most = min(sauer(m if result.d is None else result.d, m), size or 2**m)
    if table:
        return max(_greedily(table, result.witness, m), *exact, 0), most
    count = min(m, MOST_POINTS_FOR_GROWTH)
    enough = min(most, sauer(count if result.d is None else result.d, count))
    return max(Search(rule).labelings(count, enough, _THOROUGH), 2**result.d_at_least), most


def _greedily(table: FiniteClass, witness: Witness, m: int) -> int:
    """Count the labelings of m points: the shattered ones, and then those that add the most."""

    def labelings(points: Iterable[int]) -> int:
        mask = sum(1 << place for place in points)
        return len({bits & mask for bits in table.hypotheses})

    chosen = set(map(table.points.index, witness.points))
    others = [place for place in range(len(table.points)) if place not in chosen]
    while len(chosen) < m:
        is_early = len(chosen) < MOST_POINTS_FOR_GROWTH
        best = max(others, key=lambda place: labelings({*chosen, place})) if is_early else others[0]
        chosen.add(best)
        others.remove(best)
    return labelings(chosen)


@lru_cache(maxsize=64)
def as_class(rule: str, inputs: str | None, where: str | None) -> HypothesisClass:
    """Return the rule as a registry would describe it, for the bounds to use."""
    result = analyse_rule(rule, inputs, where)
    read, table = result.rule, result.table
    size = len(table.hypotheses) if table else most_values(read.parameters, read.allowed)
    measures = {
        "H": [Measure("inf" if size is None else str(size), table is not None, None)],
        "d": [Measure("inf" if result.d is None else str(result.d), result.d_exact, None)],
        "growth": [],
    }
    note = f"The rule is read as {read.explicit}, {read.roles}."
    traits = {"shatters": str(result.d_at_least)} if result.d_at_least else {}
    return HypothesisClass("", "a typed rule", {}, (), measures, {}, note, {}, traits=traits)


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
