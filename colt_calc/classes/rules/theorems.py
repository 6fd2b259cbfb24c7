"""Upper bounds on the VC dimension of a formula of atoms. docs/rules.md proves each."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, inf, prod
from typing import NamedTuple

from colt_calc.arithmetic.tree import ONE, ZERO, Node, names
from colt_calc.classes.rules.algebra import (
    Algebra,
    Monomial,
    Polynomial,
    constant,
    direction,
    minus,
    scaled,
    total,
)
from colt_calc.classes.rules.atoms import Atom, Formula, atoms_of, opposite
from colt_calc.classes.rules.finite import most_values
from colt_calc.classes.rules.reading import Rule


class Bound(NamedTuple):
    """A proved bound, and what its theorem was applied to."""

    d: int
    theorem: str
    atoms: tuple[Node, ...] = ()
    functions: tuple[Node, ...] = ()
    counts: tuple[int, ...] = ()
    word: str = ""  # the connective


def by_counting(rule: Rule) -> Iterator[Bound]:
    """Yield the bounds that a finite domain, or a finite set of parameters, gives."""
    if (points := _most_solutions(rule.domain, rule.inputs)) < inf:
        yield Bound(int(points), "finite-domain", counts=(int(points),))
    if 0 < (sets := _most_solutions(rule.allowed, rule.parameters)) < inf:
        yield Bound(int(sets).bit_length() - 1, "finite-class", counts=(int(sets),))


def _most_solutions(condition: Node, unknowns: Sequence[str]) -> float:
    """Bound the number of values that a condition made of equations like x == 2 allows."""
    assert isinstance(condition, tuple)
    word, *parts = condition
    if word == "or":
        return sum(_most_solutions(part, unknowns) for part in parts)
    if word == "==":
        is_fixed = any([a] == list(unknowns) and not names(b) for a, b in (parts, parts[::-1]))
        return 1 if is_fixed else inf
    if word != "and":
        return inf
    counts = [_most_solutions(part, unknowns) for part in parts]
    counts += filter(None, [most_values(unknowns, condition)])
    if len(unknowns) > 1:
        counts.append(prod(_most_solutions(condition, [name]) for name in unknowns))
    return min(counts, default=inf)


def bounds(algebra: Algebra, formula: Formula) -> Iterator[Bound]:
    """Yield the bound of each theorem that applies, the plainest first."""
    every = atoms_of(formula)
    atoms = [atom for atom in every if algebra.has_input(atom.polynomial)]
    if not any(algebra.has_parameter(atom.polynomial) for atom in every):
        yield Bound(0, "one-set")
        return
    if not atoms:
        yield Bound(1, "all-or-nothing")
        return
    if isinstance(formula, Atom):
        yield _linear(algebra, formula, switched=False)
        return
    first = atoms[0]
    mirror = first._replace(polynomial=scaled(first.polynomial, -1))
    if formula == ("or" if first.strict else "and", (first, mirror)):
        free = [f for key, f in _functions(algebra, first.polynomial).items() if key]
        trees = tuple(map(algebra.tree, _basis(free)))
        yield Bound(len(trees), "equation", _shown(algebra, atoms), trees)
    yield from _thresholds(algebra, formula, atoms)
    # A part without inputs can only switch the whole rule off, or on.
    parts = [part for part in formula.parts if set(atoms_of(part)) & set(atoms)]
    if all(isinstance(part, Atom) for part in parts):
        if len(atoms) == 1:
            yield _linear(algebra, atoms[0], switched=True)
        yield from _chains(algebra, atoms, formula.word)
        yield from _polygon(algebra, atoms, formula.word)
    yield _product(algebra, every)


def _shown(algebra: Algebra, atoms: Sequence[Atom]) -> tuple[Node, ...]:
    shown: list[Node] = []
    for p, strict in atoms:
        left = tuple(term for term in p if algebra.has_input((term,))) or p
        sign = 1 if any(coefficient > 0 for _, coefficient in left) else -1
        relation = (">" if sign > 0 else "<") + ("" if strict else "=")
        sides = scaled(left, sign), scaled(minus(left, p), sign)
        shown.append((relation, *map(algebra.tree, sides)))
    return tuple(shown)


def _basis(vectors: Sequence[Polynomial]) -> list[Polynomial]:
    """Return a basis of the span, in reduced echelon form."""
    basis: list[Polynomial] = []
    for vector in vectors:
        for known in basis:
            vector = minus(vector, scaled(known, dict(vector).get(known[-1][0], ZERO)))
        if vector:
            pivot, vector = vector[-1][0], scaled(vector, 1 / vector[-1][1])
            basis = [minus(b, scaled(vector, dict(b).get(pivot, ZERO))) for b in basis] + [vector]
    return sorted(basis, key=lambda vector: (-len(vector[-1][0]), vector))


def _terms(algebra: Algebra, p: Polynomial) -> list[tuple[Monomial, Monomial, Fraction]]:
    """Split each term into its parameters' part, its inputs' part and a number."""
    terms = []
    for monomial, coefficient in p:
        varies = algebra.has_parameter(((monomial, ONE),))
        inputs = tuple(s for s in monomial if algebra.symbols[s].has_input or not varies)
        terms.append((tuple(s for s in monomial if s not in inputs), inputs, coefficient))
    return terms


def _functions(algebra: Algebra, p: Polynomial) -> dict[Monomial, Polynomial]:
    """Return the function of the inputs that each product of parameters multiplies."""
    terms = _terms(algebra, p)
    keys = dict.fromkeys(key for key, _, _ in terms)
    return {key: total((m, c) for other, m, c in terms if other == key) for key in keys}


def _linear(algebra: Algebra, atom: Atom, *, switched: bool) -> Bound:
    functions = _functions(algebra, atom.polynomial)
    free = [f for key, f in functions.items() if key] + [constant(1)] * switched
    basis, whole = _basis(free), _basis(list(functions.values()))
    shown = _shown(algebra, [atom])
    if not switched and len(whole) == len(basis):
        terms = _terms(algebra, atom.polynomial)
        for f in whole:
            if algebra.sign(total((key, c) for key, m, c in terms if m == f[-1][0])):
                ordered = [f, *(other for other in whole if other != f)]
                trees = tuple(map(algebra.tree, ordered))
                return Bound(len(whole) - 1, "fixed-sign", shown, trees)
    theorem = "switched-linear" if switched else "linear"
    return Bound(len(basis), theorem, shown, tuple(map(algebra.tree, basis)))


def _thresholds(algebra: Algebra, formula: Formula, atoms: list[Atom]) -> Iterator[Bound]:
    cuts: dict[Atom, None] = {}
    rises: dict[Atom, bool] = {}
    lines = set()
    for atom in atoms:
        if not (parts := algebra.separated(atom.polynomial)):
            return
        rises[atom] = parts[0][-1][1] > 0
        cuts[atom if rises[atom] else opposite(atom)] = None
        lines.add(scaled(parts[0], 1 / parts[0][-1][1]))
    if len(lines) > 1:
        return

    def far(part: Formula, right: bool) -> bool | None:
        if isinstance(part, Atom):
            return rises[part] == right if part in rises else None
        truths, decisive = [far(child, right) for child in part.parts], part.word == "or"
        return decisive if decisive in truths else None if None in truths else not decisive

    fixed = far(formula, True) is not None or far(formula, False) is not None
    theorem = "thresholds-fixed-end" if fixed else "thresholds"
    line = algebra.tree(lines.pop())
    yield Bound(len(cuts) + (not fixed), theorem, _shown(algebra, list(cuts)), (line,))


def _chains(algebra: Algebra, atoms: list[Atom], word: str) -> Iterator[Bound]:
    by_function, by_level = set(), set()
    for atom in atoms:
        if not algebra.has_parameter(atom.polynomial):
            continue
        if not (parts := algebra.separated(atom.polynomial)):
            return
        by_function.add(direction(parts[0]))
        by_level.add(direction(tuple(term for term in parts[1] if term[0])))
    d = max(min(len(by_function), len(by_level)), 1)
    yield Bound(d, "chains", _shown(algebra, atoms), word=word)


def _polygon(algebra: Algebra, atoms: list[Atom], word: str) -> Iterator[Bound]:
    functions = [f for atom in atoms for f in _functions(algebra, atom.polynomial).values()]
    basis = _basis([tuple(term for term in f if algebra.has_input((term,))) for f in functions])
    if len(basis) <= 2:
        trees = tuple(map(algebra.tree, basis))
        theorem, d = ("polygon", 2 * len(atoms) + 1) if len(basis) == 2 else ("interval", 2)
        yield Bound(d, theorem, _shown(algebra, atoms), trees, word=word)


def _product(algebra: Algebra, atoms: list[Atom]) -> Bound:
    distinct: list[Atom] = []
    for atom in atoms:
        distinct += [] if opposite(atom) in distinct else [atom]
    dimensions = [_linear(algebra, atom, switched=False).d for atom in distinct]

    def labelings(m: int) -> int:
        return prod(
            sum(comb(m, i) for i in range(d + 1)) if algebra.has_input(atom.polynomial) else 2
            for atom, d in zip(distinct, dimensions, strict=True)
        )

    m = 1
    while (needed := labelings(m).bit_length()) > m:
        m = needed
    return Bound(m - 1, "product", _shown(algebra, distinct), counts=(labelings(m), *dimensions))
