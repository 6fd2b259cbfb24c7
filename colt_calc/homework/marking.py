"""Mark an answer to a bound, and say what is wrong with a wrong one."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from colt_calc.arithmetic.certify import is_whole
from colt_calc.calculator.posing import pose
from colt_calc.calculator.solve import DIGITS, Answer, check_digits, solve_problem
from colt_calc.homework.diagnosis import Diagnostician
from colt_calc.homework.keys import key_of, suffices
from colt_calc.homework.slips import Diagnosis
from colt_calc.homework.submission import Submission, read_submission
from colt_calc.homework.verdict import Fault, Key, Standard, fault, is_rounded
from colt_calc.registry.model import Entry, Registry

_UNEXPLAINED = Diagnosis("unexplained", "None of the usual slips clearly accounts for it.")
_TOO_ROUGH = Diagnosis("unexplained", "It is more than 5% off, with too few digits to tell why.")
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
        self.key = key_of(self.answer, check_digits(digits))

    def mark(self, raw: object, standard: Standard) -> Mark:
        given, diagnoses = self.judge(raw, standard)
        is_enough = self._still_sufficient(given) if diagnoses else None
        return Mark(self.answer, given, not diagnoses, diagnoses, is_enough)

    def judge(self, raw: object, standard: Standard) -> tuple[Submission, list[Diagnosis]]:
        """Read an answer, and say what is wrong with it: nothing, if it is right."""
        key, given = self.key, read_submission(raw, self.key.vocabulary)
        if (found := fault(key, given, standard)) is None:
            return given, []
        if found != "number":
            return given, [misstatement(found, key, given, standard)]
        if early := self._early_tooth(given):
            return given, [early]
        explained = self._diagnostician.diagnoses(self.answer.problem, self._class_spec, key, given)
        return given, explained or [unexplained(key, given)]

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
        is_size = key.vocabulary.whole and problem.ease > 0 and problem.entry.kind == "sufficient"
        # "At most 200" and "H = 200" name no size to try.
        is_offered = given.names <= {problem.asked} and given.relations <= key.relations
        if is_size and is_offered and self.answer.guaranteed and is_whole(given.value):
            return suffices(self.registry, problem, given.value)
        return None


def misstatement(found: Fault, key: Key, given: Submission, standard: Standard) -> Diagnosis:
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


def unexplained(key: Key, given: Submission) -> Diagnosis:
    figure = given.figures[0]
    is_rough = not key.vocabulary.whole and is_rounded(key.side, figure, up=None)
    return _TOO_ROUGH if is_rough or figure.value == key.value else _UNEXPLAINED
