"""What keeps a course's file meaning the same in every release. Never edit the names here.

A file builds on these and on the shared parameters of formulas.yaml, which a test freezes. So
nothing that colt gains later can stop the file from opening, or change what it says.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from colt_calc.arithmetic.grammar import is_function, with_own_functions
from colt_calc.registry.model import Entry, Registry

T = TypeVar("T")
# No file can put a colon in a name, so a built-in that gives way is still reached behind this.
PREFIX = "colt:"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A parameter becomes a flag and a column, so it cannot take one of these names.
RESERVED = _words("""
    Phi and answer binomial_cdf binomial_sum binomial_tail bound ceil class digits e exp
    factorial floor for force format from guarantee help hypergeometric_cdf kl least lg ln log
    log10 logbase max min or output over pi plot points product quiet registry setting sqrt
    steps symbolic to tolerance unseen_tail
""")
# A call by one of these names always means colt's function.
FUNCTIONS_NOT_RESERVED = _words("C log2 binomial choose comb ceiling")

# A file that takes one of these ids or aliases means to replace the built-in bound.
BOUNDS = _words("""
    finite finite-exact conjunctions agnostic agnostic-two-sided agnostic-erm vc vc-mitchell
    vc-anthony-bartlett vc-shalev-shwartz vc-implicit vc-shawe-taylor vc-ghost vc-hypergeometric
    hanneke vc-agnostic vc-uniform vc-rademacher vc-parrondo vc-devroye vc-mohri lower
    lower-exact lower-cantelli lower-agnostic lower-order sauer sauer-sum vc-intersection occam
    occam-bits occam-vc occam-polylog compression pac-bayes-kl pac-bayes-mcallester thresholds
    boxes scenario scenario-explicit halfspaces greedy-cover greedy-cover-vc intersection
    intersection-sharp sq-intersection holdout holdout-two-sided holdout-exact holdout-kl
    doubling doubling-round doubling-exact noise noise-sharp sq sq-vc sq-additive sq-noise
    sq-order sq-vc-order sq-noise-order sq-noise-vc-order halving elimination find-s-mistakes
    mistakes-lower perceptron winnow winnow-divide weighted-majority weighted-majority-each
    weighted-majority-total hedge monotone-dnf equivalence-to-pac mistakes-to-pac adaboost
    consistent hoeffding blumer ehrenfeucht doubling-test angluin-laird
""")
GUARANTEES = _words("""
    realizable excess-risk one-sided two-sided noisy
""")
REFERENCES = _words("""
    goldman slides proofs abu-mostafa12 angluin88 angluin-laird88 anthony-bartlett99
    aslam-decatur97 blumer87 blumer89 campi-garatti08 cesa-bianchi-lugosi06 devroye82
    ehrenfeucht89 freund-schapire97 floyd-warmuth95 hanneke16 haussler91 hoeffding63 langford05
    leboeuf21 littlestone88 littlestone-warmuth94 maurer04 mcallester03 mitchell97 mohri18
    novikoff62 parrondo93 sauer72 shawe-taylor93 shalev-shwartz14
""")


def own_functions_first(entry: Entry) -> Entry:
    """Make the entry's formulas call its function parameters, though colt has such functions."""
    own = [p.name for p in entry.parameters.values() if p.type == "function"]
    own += entry.where if entry.fault else ()  # calling a helper is one of the faults
    if not any(map(is_function, own)):
        return entry

    def marked(part: Any) -> Any:
        if isinstance(part, str):
            return with_own_functions(part, own)
        if isinstance(part, dict):
            return {key: marked(item) for key, item in part.items()}
        if isinstance(part, list):
            return list(map(marked, part))
        return type(part)(*map(marked, part)) if isinstance(part, tuple) else part

    return Entry._make(map(marked, entry))


def moved_aside(registry: Registry, bounds: set[str], guarantees: set[str]) -> Registry:
    """Free these names, and keep whatever referred to their holders pointing at them."""

    def moved(name: str, taken: set[str]) -> str:
        return PREFIX + name if name in taken else name

    def rekeyed(items: Mapping[str, T], taken: set[str]) -> dict[str, T]:
        return {moved(name, taken): item for name, item in items.items()}

    def repointed(entry: Entry) -> Entry:
        compare = entry.compare and entry.compare._replace(
            guarantees=[moved(name, guarantees) for name in entry.compare.guarantees]
        )
        return entry._replace(
            id=moved(entry.id, bounds),
            aliases=[alias for alias in entry.aliases if alias not in bounds],
            fallback=entry.fallback and moved(entry.fallback, bounds),
            compare=compare,
            companions={
                name: other._replace(bound=moved(other.bound, bounds))
                for name, other in entry.companions.items()
            },
        )

    return registry._replace(
        entries={entry.id: entry for entry in map(repointed, registry.entries.values())},
        aliases={a: moved(id, bounds) for a, id in registry.aliases.items() if a not in bounds},
        classes={
            id: kind._replace(bounds=rekeyed(kind.bounds, bounds))
            for id, kind in registry.classes.items()
        },
        guarantees={
            key: item._replace(gap=item.gap and moved(item.gap, guarantees))
            for key, item in rekeyed(registry.guarantees, guarantees).items()
        },
    )
