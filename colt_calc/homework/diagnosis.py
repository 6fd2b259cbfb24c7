"""Which slips reproduce a wrong answer, where its digits can tell that from luck."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from colt_calc.arithmetic.certify import approximate, holds, is_whole
from colt_calc.arithmetic.numerals import as_node, scaled
from colt_calc.arithmetic.tree import ONE, Node, find, names
from colt_calc.calculator.problem import Problem
from colt_calc.calculator.values import Input, simplest
from colt_calc.homework import slips
from colt_calc.homework.screening import Crossing, as_float
from colt_calc.homework.slips import Diagnosis, Slip
from colt_calc.homework.submission import Figure, Submission
from colt_calc.homework.verdict import Key, Side, Standard, is_rounded, rounds_to
from colt_calc.registry.model import Registry

_UNROUNDED = Diagnosis("unrounded", "It is the formula's value, not yet rounded to a whole number.")
_UNFLOORED = Diagnosis("rounding", "It overlooks that the bound is rounded to a whole number.")
_MOST_PATTERNS = 256
_FLOAT_DIGITS = 15
_FLOAT_ERROR = 1e-7  # far more than the screen's own
# The greatest share of the numbers around an answer, as precise as it, that slips may explain
# before a match is put down to luck. A far-fetched explanation needs the better evidence.
_MOST_CHANCE_FOR_ONE, _MOST_CHANCE_FOR_TWO = 1 / 7, 1 / 14
_THREE_DIGITS = 149  # so many numbers lie within a factor of two of any that shows three digits


class Suspect(NamedTuple):
    slip: Slip
    crossing: Crossing


class Suspects:
    """The slips of one pattern: an entry, what is asked, and the form of the inputs."""

    def __init__(
        self, registry: Registry, pattern: Problem, class_spec: object, *, asks_complement: bool
    ) -> None:
        self._asks_complement, self._family = asks_complement, pattern.entry.family
        self.own = Crossing(pattern, mirrored=asks_complement)
        self.single = self._suspects(
            *slips.log_bases(pattern),
            *slips.complements(pattern, asks_complement=asks_complement),
            *slips.variants(registry, pattern, class_spec),
            *slips.swapped(pattern),
            *slips.class_sizes(pattern),
        )
        self.by_hand = self._suspects(*slips.hand_arithmetic(pattern))
        self.dropped = self._suspects(*slips.dropped_terms(pattern))

    def _suspects(self, *found: Slip) -> list[Suspect]:
        return [
            Suspect(slip, Crossing(slip.problem, mirrored=slip.mirrored != self._asks_complement))
            for slip in found
        ]

    @cached_property
    def double(self) -> list[Suspect]:
        """Another course's formula, with the wrong logarithm as well."""
        return self._suspects(
            *(
                Slip(first.diagnoses + second.diagnoses, second.problem)
                for first, _ in self.single
                if first.diagnoses[0].id == "variant"
                and self._family
                and first.problem.entry.family == self._family
                for second in slips.log_bases(first.problem, singly=False)
            )
        )


class Diagnostician:
    """Explains answers to a registry's bounds. Questions of one pattern share their slips."""

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self._known: dict[object, Suspects] = {}

    def _suspects(self, problem: Problem, class_spec: object) -> tuple[Suspects, dict[str, Node]]:
        """Return the slips of a problem's pattern, and the problem's own numbers."""
        values: dict[str, Node] = {}
        inputs = {
            name: _pattern(name, read, values, is_function=name in problem.functions)
            for name, read in problem.inputs.items()
        }
        shape = (problem.entry.id, problem.asked, str(class_spec), *inputs.items())
        if (suspects := self._known.get(shape)) is None:
            if len(self._known) >= _MOST_PATTERNS:
                self._known.clear()
            pattern = Problem(problem.entry, inputs, problem.target, force=True)
            suspects = self._known[shape] = Suspects(
                self.registry, pattern, class_spec, asks_complement=problem.is_complement
            )
        if "H" in problem.inputs:
            values |= slips.recounts(problem.inputs["H"].value)
        return suspects, values

    def unseen(
        self, problem: Problem, class_spec: object, key: Key, standard: Standard
    ) -> list[Diagnosis]:
        """Return the slips whose answers would pass, if a real one were given to three digits."""
        suspects, values = self._suspects(problem, class_spec)
        leeway = standard.tolerance.leeway(key) if standard.tolerance else Fraction(0)
        low, high = ("sub", key.value, leeway), ("add", key.value, leeway)
        found = []
        if key.vocabulary.whole:
            if holds((">=", leeway, ONE)):
                found.append(Diagnosis("rounding", "It rounds the wrong way."))
            low, high = (("sub", low, ONE), high) if key.rounds_up else (low, ("add", high, ONE))
        elif not standard.tolerance:
            digits = max(3, standard.digits_for(key))
            shown = approximate(key.value, digits)
            half = scaled(5, shown.adjusted() - digits)
            low, high = ("sub", as_node(shown), half), ("add", as_node(shown), half)
        # No values would show a slip in the part of a maximum that does not count.
        has_idle_parts = find(problem.written_out(problem.entry.statement), "max", "min")
        for slip, crossing in (*suspects.single, *suspects.dropped):
            [diagnosis] = slip.diagnoses
            is_local = diagnosis.id == "dropped-term" or (
                diagnosis.id == "log-base" and not slip.common
            )
            if diagnosis.id == "variant" or (is_local and has_idle_parts):
                continue
            if crossing.needs <= values.keys():
                side = crossing.side(values)
                ends = side(simplest(low)), side(simplest(high))
                if ends in ((-1, 1), (-1, 0) if key.rounds_up else (0, 1)):
                    found.append(diagnosis)
        return found

    def diagnoses(
        self, problem: Problem, class_spec: object, key: Key, given: Submission
    ) -> list[Diagnosis]:
        suspects, values = self._suspects(problem, class_spec)
        # A whole answer is exact, so there its zeros are not placeholders.
        first, *others = given.figures
        others = [f for f in others if not (key.vocabulary.whole and f.value == first.value)]
        for figure in (first, *others):
            inquiry = _Inquiry(suspects, values, key, figure, is_chance=problem.parameter.vacuous)
            if found := next(filter(None, inquiry.explanations()), None):
                return _merged(found)
        return []


def _pattern(name: str, read: Input, values: dict[str, Node], *, is_function: bool) -> Input:
    """Return an input with names in place of its numbers, which go into `values`."""
    if names(read.value) or is_function:
        return read

    def lifted(node: Node, label: str) -> Node:
        if isinstance(node, tuple):
            return (node[0], *(lifted(part, f"{label}.{i}") for i, part in enumerate(node[1:])))
        values[label] = node
        return label

    # How it was written matters to hand arithmetic, which takes ln 3^10 as 10 ln 3.
    slot = f"the {name}"
    written = lifted(read.written, slot) if isinstance(read.written, tuple) else slot
    values[slot] = read.value
    return Input(slot, written, name, read.origin)


def _merged(found: Sequence[Diagnosis]) -> list[Diagnosis]:
    merged: dict[str, str] = {}
    for id, message, _ in found:
        # Each variant that fits is worth naming; of the other slips, one way is enough.
        if id not in merged or (id == "variant" and message not in merged[id]):
            merged[id] = f"{merged.get(id, '')} {message}".strip()
    alone = {diagnosis.id for diagnosis in found if diagnosis.alone}
    return [Diagnosis(id, message, id in alone) for id, message in merged.items()]


def _together(*diagnoses: Diagnosis) -> list[Diagnosis]:
    return [diagnosis._replace(alone=len(diagnoses) == 1) for diagnosis in diagnoses]


class _Inquiry:
    """One number, held against one question's slips."""

    def __init__(
        self,
        suspects: Suspects,
        values: dict[str, Node],
        key: Key,
        figure: Figure,
        *,
        is_chance: bool,
    ) -> None:
        self.suspects, self.values, self.key, self.figure = suspects, values, key, figure
        self.whole, self.is_chance = key.vocabulary.whole, is_chance
        self.is_count = self.whole and is_whole(figure.value)
        self.floats = {n: x for n, node in values.items() if (x := as_float(node)) is not None}
        self.x = as_float(figure.value)
        self.step = 1.0 if self.is_count else as_float(figure.step)
        self.reading: Callable[[Crossing], tuple[Diagnosis, ...] | None] = cache(self._reading)

    def explanations(self) -> Iterator[list[Diagnosis]]:
        """Yield each rank of explanation in turn, from the likeliest to the most far-fetched."""
        suspects = self.suspects
        if self.figure.digits < (1 if self.whole else 2):
            return
        single = suspects.single
        own = self._own()
        if _UNROUNDED in own:  # logarithms rounded by hand would come to much the same
            yield list(own)
        found = self._alone([*single, *suspects.by_hand])
        # Among small counts some slip always fits, but a count has no more digits to show.
        is_evident = (
            self.is_count
            or self._numbers_nearby() >= _THREE_DIGITS
            or any(slip.mirrored and self.reading(crossing) == () for slip, crossing in single)
        )
        if found and not (is_evident or self._chance_of_a_match(single) <= _MOST_CHANCE_FOR_ONE):
            found = []
        yield [*own, *found]
        found = self._alone(suspects.dropped)
        yield (
            found
            if found
            and self._chance_of_a_match([*single, *suspects.dropped]) <= _MOST_CHANCE_FOR_ONE
            else []
        )
        common = [suspect for suspect in single if suspect.slip.common]
        found = [
            diagnosis
            for slip, crossing in common
            if (rest := self.reading(crossing))
            for diagnosis in _together(*slip.diagnoses, *rest)
        ]
        yield (
            found
            if found and self._chance_of_a_match([*single, *common]) <= _MOST_CHANCE_FOR_TWO
            else []
        )
        found = self._alone(suspects.double)
        yield (
            found
            if found
            and self._chance_of_a_match([*single, *suspects.double]) <= _MOST_CHANCE_FOR_TWO
            else []
        )

    def _own(self) -> tuple[Diagnosis, ...]:
        """Return what went wrong in rounding the right formula."""
        if not self.whole:
            found = self._read(self.key.side, up=bool(self.key.rounds_up))
            if found is not None:
                return found
        found = self.reading(self.suspects.own)
        if found == ():
            return (_UNFLOORED,)  # only the key's floor of a count sets the two apart
        return (found or ()) if self.whole else ()

    def _alone(self, suspects: Sequence[Suspect]) -> list[Diagnosis]:
        """Return the slips that give this number with no other mistake but leaving it unrounded."""
        found: list[Diagnosis] = []
        for slip, crossing in suspects:
            if (rest := self.reading(crossing)) in ((), (_UNROUNDED,)):
                found += _together(*slip.diagnoses, *(rest or ()))
        return found

    def _reading(self, crossing: Crossing) -> tuple[Diagnosis, ...] | None:
        if not crossing.needs <= self.values.keys():
            return None
        if self.x is not None and self.step is not None:
            reach = self.step + abs(self.x) * _FLOAT_ERROR
            if self._passes_between(crossing, self.x - reach, self.x + reach) is False:
                return None
        return self._read(crossing.side(self.values), up=crossing.rounds_up)

    def _passes_between(self, crossing: Crossing, low: float, high: float) -> bool | None:
        if (below := crossing.rough_side(self.floats, low)) == 1:
            return False
        if (above := crossing.rough_side(self.floats, high)) == -1:
            return False
        return None if None in (below, above) else True

    def _read(self, side: Side, *, up: bool) -> tuple[Diagnosis, ...] | None:
        """Return how the number departs from a problem's answer, if it comes from it at all."""
        x, step = self.figure.value, ONE if self.is_count else self.figure.step
        if self.whole and not self.is_count:
            fits = any(rounds_to(side, x, step, up=way) for way in (True, False))
            return (_UNROUNDED,) if fits else None
        if rounds_to(side, x, step, up=up) if self.whole else is_rounded(side, self.figure, up=up):
            return ()
        if not rounds_to(side, x, step, up=not up):
            return None
        went, must = ("down", "up") if up else ("up", "down")
        return (Diagnosis("rounding", f"It is rounded {went}; this must go {must}."),)

    @cached_property
    def _nearby(self) -> tuple[float, float] | None:
        """The numbers within a factor of two; for a chance near 1, by their distance from it."""
        if self.x is None:
            return None
        end = 1.0 if self.is_chance and 0.5 < self.x <= 1 else 0.0
        low, high = sorted(end + (self.x - end) * factor for factor in (0.5, 2))
        return low, high

    def _numbers_nearby(self) -> float:
        """Count the nearby numbers that are as precise as this one."""
        if self._nearby is None or self.step is None or self.figure.digits > _FLOAT_DIGITS:
            return 10.0 ** min(self.figure.digits, _FLOAT_DIGITS)
        return (self._nearby[1] - self._nearby[0]) / self.step

    def _chance_of_a_match(self, suspects: Sequence[Suspect]) -> float:
        """Return the share of those numbers that these slips explain."""
        near = len(suspects)
        if ends := self._nearby:
            near = sum(bool(self._passes_between(crossing, *ends)) for _, crossing in suspects)
        return max(near, 1) / max(self._numbers_nearby(), 1)
