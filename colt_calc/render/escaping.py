"""Plain text that stays plain text inside Markdown and LaTeX."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import cast

from colt_calc.render.plain_text import SUBSCRIPTS, SUPERSCRIPTS, on_the_line, printable

_TEX = {
    **{special: "\\" + special for special in "#$%&_{}"},
    # Braces keep these from forming a ligature, or an option of the command before them.
    **{special: f"{{{special}}}" for special in "[]*`"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''", "-": "-{}",
    # For these signs of colt's own, pylatexenc would call for another package or font.
    "∅": r"\(\emptyset\)", "×": r"\(\times\)", "·": r"\(\cdot\)", "±": r"\(\pm\)", "→": r"\(\to\)",
}  # fmt: skip
# LaTeX's first font encoding lacks these.
_IN_T1 = "«»ÐÞðþĄąĐđĘęĮįŊŋŲų˛‚„‹›"
# What pylatexenc writes for these needs more than amsmath and amssymb.
_BEYOND_AMS = (
    "[\u0300-\u036f\u0400-\u052fŉƕƞəɛɸʔʞΐϒ⅓-⅞↜↝⇅⇵∟∯∰∱∻∾≆≋≌≙≛≸≹⊧⊨⊫⊶⊷⊹⊾⋘⋙⋨⋰⌆⌕♩♭♮♯⨏⨖ℊℯℴ𝒶-𝓏𝕒-𝕫𝟘-𝟡]"
)
_IF_UNICODE = r"\ifdefined\Uchar "  # only xelatex and lualatex have it
_NEEDS_UNICODE = (
    "pdflatex lacks some of these characters, and prints their codes, like [U+5B66]. For the "
    "characters themselves, use xelatex or lualatex with a font that has them."
)


def markdown_escaped(text: str) -> str:
    """Escape what has a meaning anywhere in a line."""
    return re.sub(r"[\\`*_\[\]<>|$&~#]", r"\\\g<0>", printable(text))


def markdown_line_start(line: str) -> str:
    """Keep an escaped line from opening a list, a rule or a block of code."""
    return re.sub(r"^(?:\d+(?=[.)](?: |$))|(?=[-+=]))", r"\g<0>\\", line.strip(" "))


def latex_warnings(latex: str) -> list[str]:
    return [_NEEDS_UNICODE] if _IF_UNICODE in latex else []


def latex_escaped(text: str) -> str:
    """Return text that every engine compiles."""
    text = unicodedata.normalize("NFC", printable(text))
    if text.isascii():
        return _set(text)
    runs = groupby(text, is_beyond_pdflatex)
    return "".join((_or_codes if is_beyond else _set)("".join(run)) for is_beyond, run in runs)


@cache
def is_beyond_pdflatex(character: str) -> bool:
    if character.isascii() or character in SUPERSCRIPTS + SUBSCRIPTS:
        return False
    return ord(character) not in _commands() or bool(re.match(_BEYOND_AMS, character))


def _commands() -> Mapping[int, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    return cast(Mapping[int, str], get_builtin_uni2latex_dict())


def _or_codes(text: str) -> str:
    codes = r"\allowbreak".join(f"{{[U+{ord(character):04X}]}}" for character in text)
    return rf"{{{_IF_UNICODE}{text}\else{codes}\fi}}"


def _set(text: str) -> str:
    # --eps must keep both hyphens.
    return re.sub(f"[{SUPERSCRIPTS}]+|[{SUBSCRIPTS}]+|-(?=-)|[^-A-Za-z0-9 .,]", _in_latex, text)


def _in_latex(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] in SUPERSCRIPTS + SUBSCRIPTS:
        return rf"\({'^' if text[0] in SUPERSCRIPTS else '_'}{{{on_the_line(text)}}}\)"
    if text in _TEX or text.isascii():
        return _TEX.get(text, text)
    encoding = r"\fontencoding{T1}\selectfont" * (text in _IN_T1)
    return "{" + encoding + _commands()[ord(text)].replace(r"\mathscr", r"\mathcal") + "}"
