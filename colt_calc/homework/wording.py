"""An answer as a chain of steps, each one value with the few words that may stand round it.

Any other word makes the answer unreadable, and then a person decides.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from colt_calc.errors import InputError, quoted

_ROUNDING = (
    r"\b(?:(?:correct |rounded )?to )?(?:[0-9]|one|two|three|four|five|six) ?"
    r"(?:d\.?p\b\.?|s\.?f\b\.?|decimals?\b(?: places?)?|sig(?:nificant|\.)? ?(?:fig\w*|digits?)\.?)"
    r"|\b(?:after )?(?:round(?:ed|ing)(?: up| down| off)?|ceiling|floor)\b"
    r"(?! ?\(| to [0-9]| up| down)"
)
_DIRECTIONS = {
    r"at least|no (?:less|fewer) than|or more": ">=",
    r"at most|no more than|or (?:less|fewer)": "<=",
    r"(?:more|greater) than": ">",
    r"(?:less|fewer) than": "<",
}
_LINK = (
    r"[→≈:\n]|(?<![<>!])=+"
    r"|\b(?:so|therefore|thus|hence|is|are|be|(?:which )?round(?:s|ed)(?: up| down| off)? to)\b"
)
_FILLER = {
    "=", "about", "approx", "approximately", "roughly", "exactly", "the", "we", "you", "need",
    "needs", "needed", "required", "suffice", "suffices", "sufficient", "enough", "must", "final",
    "answer", "number", "of", "training", "labeled", "labelled", "i.i.d", "iid", "true",
}  # fmt: skip
_UNITS = {
    "points", "instances", "trials", "rounds", "queries", "updates", "bits", "labelings",
    "labellings", "dichotomies", "concepts", "functions", "conjunctions",
}  # fmt: skip
_EXTREMES = {"minimum": ">=", "smallest": ">=", "least": ">=", "maximum": "<=", "largest": "<="}
_SCALES = {"k": 3, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
# Courses agree on these. Any other name may be a student's own, as n is for the sample size.
_FIXED_NAMES = ("eps", "delta", "accuracy", "confidence")
_REVERSED = str.maketrans("<>", "><")


class Vocabulary(NamedTuple):
    """What a question calls things."""

    asked: str
    names: Mapping[str, str]  # each word for a quantity, and the quantity's own name
    whole: bool
    # Solving gives `eps >= 0.1`, and the guarantee says `eps <= 0.1`. Such symbols take either.
    either_way: Collection[str] = ()

    def name(self, word: str) -> str | None:
        word = word.strip("|")
        return self.names.get(word.lower() if len(word) > 1 else word)


class Claim(NamedTuple):
    number: str  # a numeral or an expression
    scale: int = 0  # the power of ten of a word such as million
    names: frozenset[str] = frozenset()  # the quantities that it is said to be
    relations: frozenset[str] = frozenset()  # as in `name >= number`


def undecided(text: str) -> InputError:
    text = " ".join(text.split())
    if not re.search("[0-9]", text):
        return InputError(f"{quoted(text)} is not a number", "Write it like 0.1, 5% or 3^10")
    return InputError(f"{quoted(text)} is not one clear value", "Give just the final number")


def claims(text: str, vocabulary: Vocabulary, relations: Collection[str]) -> list[Claim]:
    """Return the steps in their order. `relations` are those that a right answer may use."""
    tidy = re.sub(_ROUNDING, " ", text, flags=re.I)
    for phrase, relation in _DIRECTIONS.items():
        tidy = re.sub(rf"\b(?:{phrase})\b", f" {{{relation}}} ", tidy, flags=re.I)
    tidy = re.sub(r"\(\s*(\{[<>]=?\})?\s*\)", r" \1", tidy)  # brackets that held only such words
    tidy = re.sub(r"(?i) ?\bper ?cent\b", "%", tidy)
    tidy = re.sub(r"\b1 ?- ?(epsilon|eps|delta)\b", r"one_minus_\1", tidy)
    tidy = re.sub(r"(?i)\b(sample|data|vc|failure|break) (?=[a-z])", r"\1-", tidy)
    tidy = re.sub(r"(?i)\b(vc-?dim(?:ension)?|size) ?(?:of [A-Z]\b|\([A-Z]\))", r"\1", tidy)
    found: list[Claim] = []
    words: list[str] = []  # those before the first value, or since the last
    for part in re.split(_LINK, tidy, flags=re.I):
        before, number, after = _split(part)
        words += [*before, *["="] * (not number and bool(before))]
        if number:
            found.append(_claim(number, words, after, vocabulary, relations) or Claim(""))
            words = []
    if not found or words or not all(claim.number for claim in found):
        raise undecided(text)
    return found


def _split(part: str) -> tuple[list[str], str, list[str]]:
    """Return the words before a value, the value, and the words after it."""
    part = re.sub(r"(?<=[0-9])k\b", " thousand", part)
    # A sign after the value is turned round, as in `99 <= m`. Words such as `or more` are not.
    part = re.sub(r"\{([<>]=?)\}|([<>]=?)", _spaced_sign, part)
    tokens = [word for word in re.sub(r"(?<!\.)[ ,.]+$", "", part).split() if word != ","]
    places = [i for i, token in enumerate(tokens) if re.search(r"[0-9()]", token)]
    if not places:
        return tokens, "", []
    first, last = places[0], places[-1] + 1
    first -= first > 0 and tokens[first - 1] in ("-", "+", "±", "ln", "lg", "sqrt", "exp")
    return tokens[:first], " ".join(tokens[first:last]).removesuffix(","), tokens[last:]


def _spaced_sign(found: re.Match[str]) -> str:
    is_after = found[2] and re.search("[0-9]", found.string[: found.start()])
    return f" {found[2].translate(_REVERSED) if is_after else found[1] or found[2]} "


def _claim(
    number: str,
    before: list[str],
    after: list[str],
    vocabulary: Vocabulary,
    allowed: Collection[str],
) -> Claim | None:
    scale = _SCALES[after.pop(0).lower()] if after and after[0].lower() in _SCALES else 0
    names, relations, takes_either = set(), set(), False
    is_linked = before[1:2] in (["="], [">="], ["<="], [">"], ["<"])
    for place, word in enumerate([*before, *after]):
        lower = word.lower().rstrip(".,")
        if re.fullmatch("[<>]=?", word):
            relations.add(word)
        elif name := vocabulary.name(word.rstrip(".,")):
            # A lone letter after a value may be a factor, as in `99 d`.
            if place >= len(before) and len(lower) == 1 and not relations:
                return None
            names.add(name)
            takes_either |= lower in vocabulary.either_way
        elif lower in _EXTREMES:
            if vocabulary.whole and _EXTREMES[lower] not in allowed:
                return None
        elif lower not in _FILLER | _UNITS:
            is_own_symbol = place == 0 and len(word) == 1 and word.isalpha() and is_linked
            if not is_own_symbol:
                return None
    is_misnamed = names - {vocabulary.asked} and not (len(names) == 1 and _is_fixed(before, *names))
    if is_misnamed or len(relations) > 1 or re.search("[<>]", number):
        return None
    number = number.strip() if vocabulary.whole else number.removeprefix("±").strip()
    return Claim(number, scale, frozenset(names), frozenset(() if takes_either else relations))


def _is_fixed(before: list[str], name: str) -> bool:
    """Tell whether the words give a value the very name of a quantity that courses agree on."""
    spellings = (*_FIXED_NAMES, "epsilon")
    is_spelled = any(word.lower().removeprefix("one_minus_") in spellings for word in before)
    return name in _FIXED_NAMES and is_spelled
