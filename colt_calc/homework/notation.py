"""HTML, LaTeX, Markdown and Unicode, as the plain text that they show."""

import html
import re
import unicodedata

_INLINE_TAGS = "span|strong|b|em|i|u|sub|code|tt|font|mark|small|big|var"
# A style that raises, lowers or strikes out, and digits below digits, are left for a person.
_MEANINGFUL = r"<[^<>]*(?:vertical-align: ?su|line-through)|(?<=[0-9])<sub>"
_BLOCK_TAGS = "p|div|br|li|ul|ol|pre|blockquote|h[1-6]"
_ATTRIBUTES = r"""(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|[^\s>]+))*\s*/?"""
_COMMANDS = {
    "ge": ">=", "geq": ">=", "geqslant": ">=", "le": "<=", "leq": "<=", "leqslant": "<=",
    "gt": ">", "lt": "<", "approx": "≈", "simeq": "≈", "sim": "≈", "cong": "≈", "doteq": "≈",
    "times": "*", "cdot": "*", "div": "/", "pm": "±", "lceil": "ceil(", "rceil": ")",
    "lfloor": "floor(", "rfloor": ")", "to": "→", "rightarrow": "→", "Rightarrow": "→",
    "Longrightarrow": "→", "implies": "→", "therefore": "→", "varepsilon": "epsilon",
    "ldots": "...", "dots": "...", "cdots": "...", "lvert": "|", "rvert": "|",
    "left": "", "right": "", "big": "", "Big": "", "displaystyle": "", "quad": "", "qquad": "",
}  # fmt: skip
_WRAPPERS = "text(?:rm|bf|it)?|math(?:rm|bf|it|cal)|mbox|operatorname|num|emph"
_SYMBOLS = str.maketrans({
    "≥": ">=", "⩾": ">=", "≧": ">=", "≳": ">=", "≤": "<=", "⩽": "<=", "≦": "<=", "≲": "<=",
    "≃": "≈", "≅": "≈", "≒": "≈", "∼": "≈", "−": "-", "–": "-", "‑": "-", "—": "-",
    "×": "*", "·": "*", "⋅": "*", "∙": "*", "∗": "*", "⁄": "/", "⌈": "ceil(", "⌉": ")",
    "⌊": "floor(", "⌋": ")", "⇒": "→", "⟹": "→", "⟶": "→", "∴": "→", "。": ".", "ε": "epsilon",
    "δ": "delta", "η": "eta", "γ": "gamma", "μ": "mu", "θ": "theta", "τ": "tau", "α": "alpha",
    "β": "beta", "ρ": "rho", "\u200b": "", "\ufeff": "",
})  # fmt: skip
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+"


def plain(text: str) -> str:
    text = _without_latex(_without_html(text))
    if not text.isascii():
        lowered = str.maketrans(_RAISED, _LOWERED)
        text = re.sub(f"[{_RAISED}]+", lambda run: f"^({run[0].translate(lowered)})", text)
        text = re.sub(r"(?<=[0-9])(?=[¼-¾⅐-⅞])", "+", text)
        text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS)
    text = re.sub("~~(.+?)~~", r"<del>\1</del>", text).replace("~", "≈")
    text = re.sub(r"(?<![\w)%*])(\*\*?|__|`)(?=[^\s*])(.+?)(?<=[^\s*])\1(?![\w(*])", r"\2", text)
    text = re.sub(r"(?<=[0-9])\s*[xX]\s*(?=10\s*(?:\^|\*\*))", "*", text)
    text = re.sub(r"\b(ln|lg|log2|log10)\s+([0-9.]*[0-9])", r"\1(\2)", text)
    text = re.sub(r"=+>|-+>", "→", text.replace("+/-", "±").replace("**", "^"))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _without_html(text: str) -> str:
    """Only known tags go, since `m<99` is no tag, and a struck-out number is no answer."""
    text = re.sub(rf"(?is)<sup{_ATTRIBUTES}>(.*?)</sup>", r"^(\1)", text)
    text = re.sub(rf"(?i)(?!{_MEANINGFUL})</?(?:{_INLINE_TAGS}){_ATTRIBUTES}>", "", text)
    return html.unescape(re.sub(rf"(?i)</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}>", "\n", text))


def _without_latex(text: str) -> str:
    text = re.sub(r"\$\$?([^$]+)\$\$?", r"\1", text)
    if "\\" not in text and "{" not in text:
        return text
    text = re.sub(r"\\(?:begin|end)\{\w+\*?\}|\\\\", "\n", text).replace("{,}", ",")
    text = re.sub(r"\\[][()!]|&", "", text).replace("\\%", "%").replace("~", " ")
    text = re.sub(r"\\[,;: ]", " ", text)
    text = re.sub(r"\\log_\{?(2|10)\}?", r" log\1 ", text)
    # Innermost braces first. Each pass removes a level.
    while True:
        before = text
        text = re.sub(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))", text)
        text = re.sub(r"\\(?:boxed|fbox)\s*\{([^{}]*)\}", r"\n\1\n", text)
        text = re.sub(rf"\\(?:{_WRAPPERS})\s*\{{([^{{}}]*)\}}", r"\1", text)
        text = re.sub(r"(\^|\\sqrt|\\ln|\\exp)\s*\{([^{}]*)\}", r"\1(\2)", text)
        text = re.sub(r"_\{(\w*)\}", r"_\1", text)
        if text == before:
            break
    return re.sub(r"\\([A-Za-z]+)", lambda name: f" {_COMMANDS.get(name[1], name[1])} ", text)
