"""Mark an answer to a bound, and say what is wrong with a wrong one."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from colt_calc.arithmetic.certify import holds, is_whole
from colt_calc.calculator.posing import pose
from colt_calc.calculator.solve import DIGITS, Answer, check_digits, solve_problem
from colt_calc.errors import InputError
from colt_calc.homework.diagnosis import Diagnostician
from colt_calc.homework.keys import key_of, suffices
from colt_calc.homework.notation import plain
from colt_calc.homework.slips import Diagnosis
from colt_calc.homework.submission import Submission, read_submission
from colt_calc.homework.verdict import Fault, Key, Standard, fault, is_rounded
from colt_calc.homework.wording import undecided
from colt_calc.registry.model import Entry, Registry
from colt_calc.tables.separators import TWO_WAYS

_UNEXPLAINED = Diagnosis("unexplained", "None of the usual slips clearly accounts for it.")
_TOO_ROUGH = Diagnosis("unexplained", "It is more than 5% off, with too few digits to tell why.")
_NOT_OF_METHOD = ("rounding", "unrounded", "hand-arithmetic")
_IN_WORDS = {">=": '"at least"', ">": '"more than"', "<=": '"at most"', "<": '"less than"'}


class Mark(NamedTuple):
    key: Answer
    given: Submission
    correct: bool
    diagnoses: list[Diagnosis]
    still_sufficient: bool | None  # for a wrong sample size

    @property
    def status(self) -> str:
        return "correct" if self.correct else "wrong"


class Question:
    """One problem and its key. It can mark any number of answers."""

    def __init__(
        self,
        registry: Registry,
        entry: Entry,
        values: Mapping[str, object],
        target: str | None = None,
        *,
        digits: int = DIGITS,
        force: bool = False,
        diagnostician: Diagnostician | None = None,
    ) -> None:
        self.registry, self._class_spec = registry, values.get("class")
        self._diagnostician = diagnostician or Diagnostician(registry)
        self.answer = solve_problem(
            registry, pose(registry, entry, values, target, force=force), digits
        )
        self.expected = self.answer.value
        self.key = key_of(self.answer, check_digits(digits))

    def mark(self, raw: object, standard: Standard) -> Mark:
        given, diagnoses = self.judge(raw, standard)
        is_enough = self._still_sufficient(given) if diagnoses else None
        return Mark(self.answer, given, not diagnoses, diagnoses, is_enough)

    def judge(self, raw: object, standard: Standard) -> tuple[Submission, list[Diagnosis]]:
        """Read an answer, and say what is wrong with it: nothing, if it is right."""
        return judged(self.key, raw, standard, self._explained)

    def _explained(self, given: Submission) -> list[Diagnosis]:
        if early := self._early_tooth(given):
            return [early]
        return self._diagnostician.diagnoses(self.answer.problem, self._class_spec, self.key, given)

    def _early_tooth(self, given: Submission) -> Diagnosis | None:
        """Explain a size that works on a sawtooth, and is still not the one that is asked for."""
        problem, key = self.answer.problem, self.answer.value
        is_first = problem.entry.search == "first"
        if problem.target != problem.entry.gives or not (problem.entry.teeth or is_first):
            return None
        if not (isinstance(given.value, Fraction) and self._still_sufficient(given)):
            return None
        if is_first:
            return Diagnosis("sawtooth", f"It works, but {key} is the first size that does.")
        if given.value > key:
            return None
        return Diagnosis(
            "sawtooth",
            f"It works, but some larger sizes do not. {key} is the first from which all do.",
        )

    def unseen_slips(self, standard: Standard) -> list[Diagnosis]:
        """Return the slips whose answers would be marked right."""
        return self._diagnostician.unseen(self.answer.problem, self._class_spec, self.key, standard)

    def _still_sufficient(self, given: Submission) -> bool | None:
        problem, key = self.answer.problem, self.key
        is_size = key.vocabulary.whole and problem.easier > 0 and problem.entry.kind == "sufficient"
        # "At most 200" and "H = 200" name no size to try.
        is_offered = given.names <= {problem.asked} and given.relations <= key.relations
        if is_size and is_offered and self.answer.guaranteed and is_whole(given.value):
            return suffices(self.registry, problem, given.value)
        return None


def judged(
    key: Key, raw: object, standard: Standard, explained: Callable[[Submission], list[Diagnosis]]
) -> tuple[Submission, list[Diagnosis]]:
    """Return an answer and its faults. One that may be right or wrong is an InputError."""
    given = read_submission(raw, key.vocabulary, key.relations)
    _check_separator(key, given)
    _check_strictness(key, given)
    found, slips = fault(key, given, standard, near=False), []
    if found == "number":
        slips = explained(given)
        if all(slip.id in _NOT_OF_METHOD for slip in slips):
            found = fault(key, given, standard)
    if found is None:
        return given, []
    if isinstance(raw, str) and _holds_the_key(key, raw, given, standard):
        raise undecided(plain(raw)).about("answer")
    if found != "number":
        return given, [_misstatement(found, key, given, standard)]
    return given, slips or [_unexplained(key, given)]


def _check_separator(key: Key, given: Submission) -> None:
    """Refuse 3.293 for 3293, and 3,000 for 3: the other reading is the likelier."""
    parts = re.fullmatch(TWO_WAYS, given.text)
    if parts and key.vocabulary.whole:
        grouped = int(parts[1] + parts[3])
        is_large = holds((">", ("abs", key.value), Fraction(grouped, 30)))
        if is_large == (parts[2] == "."):
            cause = f"{given.text} could mean {grouped} or {parts[1]}.{parts[3].rstrip('0') or 0}"
            raise InputError(cause, "Write the one you mean").about("answer")


def _check_strictness(key: Key, given: Submission) -> None:
    """For a key of 99, `> 98` may be meant as 99. Where no side is the safe one, `< 99` may not."""
    for relation, step in ((">", 1), ("<", -1)):
        if key.vocabulary.whole and relation in given.relations:
            is_next = holds(("==", ("add", given.value, Fraction(step)), key.value))
            if is_next or ({"<=", ">="} <= key.relations and holds(("==", given.value, key.value))):
                raise undecided(f"{relation} {given.text}").about("answer")


def _holds_the_key(key: Key, raw: str, given: Submission, standard: Standard) -> bool:
    """Tell whether a number in a wrong answer would be right on its own."""
    text = plain(re.sub("(?<=[0-9])·(?=[0-9]+(?![0-9]* ?\\^))", ".", raw))  # Britain's raised point
    numerals = re.findall(r"[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?%?", text)
    # A sign beside a lone number may be punctuation, as in `Answer - 99!`.
    is_marked = "·" in raw or re.search("!|.-|- ", text)
    is_doubtful = (len(numerals) > 1 or is_marked) and not given.is_scientific
    alone = [read_submission(numeral, key.vocabulary) for numeral in numerals if is_doubtful]
    steps = [*given.working, given] if given.working else []
    bare = [step._replace(names=frozenset(), relations=frozenset()) for step in steps]
    return any(fault(key, number, standard) is None for number in (*alone, *bare))


def _misstatement(found: Fault, key: Key, given: Submission, standard: Standard) -> Diagnosis:
    """Say what is wrong with the way that the right number is given."""
    if found == "digits":
        message = f"It is rounded too far; keep {standard.digits_for(key)} of the key's digits."
        return Diagnosis("rounding", message)
    if found == "name":
        asked = key.vocabulary.asked
        other = min(given.names - {asked})
        return Diagnosis("misstated", f"It gives the number as {other}, but it is {asked}.")
    said = _IN_WORDS[min(given.relations - key.relations)]
    if not key.relations:
        return Diagnosis("misstated", f"It says {said}, where the exact number is asked for.")
    meant = _IN_WORDS[max(key.relations, key=len)]
    return Diagnosis("misstated", f"It says {said}, where the bound says {meant}.")


def _unexplained(key: Key, given: Submission) -> Diagnosis:
    figure = given.figures[0]
    is_rough = not key.vocabulary.whole and is_rounded(key.side, figure, up=None)
    return _TOO_ROUGH if is_rough or figure.value == key.value else _UNEXPLAINED
