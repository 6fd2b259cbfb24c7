"""Text made safe for any terminal: no control characters and, on request, only ASCII."""

import re
import unicodedata

# Each letter under the name that registries give it, which is also its ASCII spelling.
GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "eps": "ε", "zeta": "ζ", "eta": "η",
    "theta": "θ", "iota": "ι", "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν", "xi": "ξ",
    "pi": "π", "rho": "ρ", "sigma": "σ", "tau": "τ", "upsilon": "υ", "phi": "φ", "chi": "χ",
    "psi": "ψ", "omega": "ω", "Gamma": "Γ", "Delta": "Δ", "Theta": "Θ", "Lambda": "Λ", "Xi": "Ξ",
    "Pi": "Π", "Sigma": "Σ", "Phi": "Φ", "Psi": "Ψ", "Omega": "Ω",
}  # fmt: skip
SCRIPTABLE = "0123456789−"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₋"

_NAMES = {letter: name for name, letter in GREEK.items()}
_SIGNS = {
    "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "±": "+/-", "−": "-", "×": "*", "·": "*", "⋅": "*",
    "÷": "/", "⁄": "/", "√": "sqrt ", "∞": "inf", "∈": "in", "→": "->", "←": "<-", "⇒": "=>",
    "∅": "{}", "⌈": "ceil(", "⌉": ")", "⌊": "floor(",
    "⌋": ")", "–": "-", "—": "--", "‘": "'", "’": "'", "“": '"', "”": '"', "…": "...",
    "§": "section ", "─": "-", "│": "|", "┌": "+", "┐": "+", "└": "+", "┘": "+", "‾": "-",
    "▔": "-", "▁": "_", "█": "#", "\u00a0": " ", "\u2009": " ", "\u202f": " ",
}  # fmt: skip
_SPELLINGS = str.maketrans(_NAMES | _SIGNS)


def printable(text: str) -> str:
    """Drop what a terminal would obey instead of show. Line ends and tabs become spaces."""
    if text.isprintable():
        return text
    spaced = re.sub(r"[\t\n\r\v\f\x85\u2028\u2029]+", " ", text)
    return "".join(c for c in spaced if c.isprintable() or unicodedata.category(c) == "Zs")


def to_ascii(text: str, encoding: str = "ascii") -> str:
    """Spell out Greek letters and signs. Anything else that the encoding lacks is escaped.

    No look-alike will do: ? means the opposite of ∅, and año is another value than ano.
    """
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda run: "^" + on_the_line(run[0]), text)
    text = re.sub(f"[{SUBSCRIPTS}]+", lambda run: "_" + on_the_line(run[0]), text)
    # Without a space, the product εm would turn into the word epsm.
    greek, letter = f"[{''.join(_NAMES)}]", r"[^\W\d_]"
    text = re.sub(f"(?<={greek})(?={letter})|(?<={letter})(?={greek})", " ", text)
    return text.translate(_SPELLINGS).encode(encoding, "backslashreplace").decode(encoding)


def on_the_line(script: str) -> str:
    """Turn raised or lowered digits into ordinary ones."""
    return script.translate(str.maketrans(SUPERSCRIPTS + SUBSCRIPTS, "0123456789-" * 2))
