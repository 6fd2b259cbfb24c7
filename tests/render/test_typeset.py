"""Formulas look as they do in a book, mean what the tree means, and fit their width."""

import random
import re
from fractions import Fraction

import pytest

from colt_calc.arithmetic.functions import FUNCTIONS
from colt_calc.arithmetic.grammar import parse
from colt_calc.registry.loading import load
from colt_calc.render.typeset import display, inline, latex, source_text

VC = parse("m >= max(4/eps*lg(2/delta), 8*d/eps*lg(13/eps))")
VALUES = {"a": Fraction(7, 3), "b": Fraction(-5), "x": Fraction(11, 2)}


def arithmetic_tree(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([*VALUES, *map(Fraction, ("2", "13", "-3", "0.1", "1/3", "-2/7"))])
    operator = rng.choice(["add", "sub", "mul", "mul", "div", "neg", "pow"])
    left = arithmetic_tree(rng, depth - 1)
    if operator == "neg":
        return (operator, left)
    if operator == "pow":
        return (operator, left, rng.choice([parse("2"), parse("-1"), parse("1+1"), Fraction(-2)]))
    return (operator, left, arithmetic_tree(rng, depth - 1))


def any_tree(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice(["eps", "H", "loss", "m", ("e",), ("pi",), Fraction(13), Fraction(1, 8)])
    operator = rng.choice([*FUNCTIONS, *["add", "sub", "mul", "div", "pow"] * 6])
    if operator == "least":
        return (operator, "K", ("<=", any_tree(rng, depth - 1), "K"))
    if operator in ("sum", "peak"):
        return (operator, "K", *[any_tree(rng, depth - 1) for _ in range(3)])
    wanted = FUNCTIONS[operator].arguments if operator in FUNCTIONS else "ab"
    return (operator, *[any_tree(rng, depth - 1) for _ in wanted])


def value(node):
    if not isinstance(node, tuple):
        return VALUES.get(node, node)
    a, b = value(node[1]), value(node[-1])
    operations = {
        "add": lambda: a + b,
        "sub": lambda: a - b,
        "mul": lambda: a * b,
        "div": lambda: a / b,
        "pow": lambda: a**b,
        "neg": lambda: -a,
    }
    return operations[node[0]]()


def with_product_signs(text):
    return re.sub(r"(?<=[a-z)]) ?(?=[a-z(])|(?<=[0-9]) ?(?=[a-z(])", "*", text)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("8*d", "8d"),
        ("8*3", "8·3"),
        ("4/eps*lg(2/delta)", "(4/ε) lg(2/δ)"),
        ("(ln(H) + ln(1/delta))/(2*eps^2)", "(ln |H| + ln(1/δ))/(2ε²)"),
        ("n*ln(3)", "n ln 3"),
        ("ln(2)*p", "ln(2) p"),
        ("ln(m)/2", "ln(m)/2"),
        ("lg(m)^3", "(lg m)³"),
        ("l*n", "l n"),
        ("a - (b - c)", "a − (b − c)"),
        ("a + (b - c)", "a + b − c"),
        ("(-a)^2", "(−a)²"),
        ("2^2^n", "2^(2^n)"),
        ("(n + 1)!", "(n + 1)!"),
        ("sqrt(m)*n", "√m · n"),
        ("ceil(x) + floor(x)", "⌈x⌉ + ⌊x⌋"),
        ("log10(x) + logbase(alpha, theta)", "log₁₀ x + log_α θ"),
        ("Phi(d, 2*m)", "Φ_d(2m)"),
        ("binomial_cdf(k, m, p)", "P(Bin(m, p) ≤ k)"),
        ("binomial_tail(k, m, p)", "P(Bin(m, p) > k)"),
        ("binomial_sum(i, m, 1, p)", "Σ_{j≤i} C(m, j) p^(m−j)"),
        ("least(K, K >= x)", "min{K : K ≥ x}"),
        ("0 <= beta < 1 or loss == 0", "0 ≤ β < 1 or loss = 0"),
        ("1e-12", "10⁻¹²"),
    ],
)
def test_one_line(source, expected):
    assert inline(parse(source)) == expected


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        (("==", "a", ("~", "b", ("digits", "1.25e-400"))), "a = b ≈ 1.25×10⁻⁴⁰⁰"),
        (("div", "a", ("digits", "2e+30")), "a/(2×10³⁰)"),
        (("and", ("<=", "a", "b"), ("<=", "c", "d")), "a ≤ b and c ≤ d"),
        (("pow", Fraction(1, 3), "n"), "(1/3)^n"),
        (("mul", "a", Fraction(-1, 10)), "a (−0.1)"),
        (("lambertw", "x"), "W(x)"),
        (("lambertw", "x", Fraction(-1)), "W₋₁(x)"),
    ],
)
def test_nodes_that_the_grammar_never_makes(node, expected):
    assert inline(node) == expected


def test_blumer_bound_in_two_dimensions():
    assert display(VC, 60) == [
        "        ⎧ 4    2   8d    13 ⎫",
        "m ≥ max ⎨ ─ lg ─,  ── lg ── ⎬",
        "        ⎩ ε    δ   ε     ε  ⎭",
    ]


def test_exponents_are_raised():
    assert display(parse("2^(n + 1)"), 20, ascii=True) == [" n+1", "2"]


def test_a_number_never_makes_a_mixed_fraction():
    assert display(parse("2*(1/3)"), 20)[1] == "2 · ─"


def test_a_long_chain_breaks_at_aligned_relations():
    chain = parse("m == 1111 + 2222 == 3000 + 333 == 3333")
    assert display(chain, 16) == ["m = 1111 + 2222", "  = 3000 + 333", "  = 3333"]


def test_a_long_number_stays_whole():
    assert display(("==", "m", Fraction(10**5000)), 40) == ["m =", "1" + "0" * 5000]


def test_latex():
    assert latex(parse("eps*m >= sqrt(ln(H)/2)")) == (
        r"\varepsilon m \ge \sqrt{\frac{\ln \lvert H\rvert}{2}}"
    )
    assert latex("my_rate") == r"\mathit{my\_rate}"


def test_latex_breaks_only_a_long_chain():
    assert latex(VC, 34.5) == latex(VC)
    assert latex(("==", "m", ("==", *[Fraction(10**50)] * 2)), 34.5).count("&=") == 2


def test_written_forms_keep_the_value():
    rng, checked = random.Random(1), 0
    for _ in range(1500):
        tree = arithmetic_tree(rng, 4)
        try:
            expected = value(tree)
        except ZeroDivisionError:
            continue
        checked += 1
        assert value(parse(source_text(tree))) == expected, source_text(tree)
        text = inline(tree, ascii=True)
        assert value(parse(with_product_signs(text))) == expected, text
    assert checked > 1000


def test_source_text_reads_back_to_the_same_tree():
    rng = random.Random(2)
    trees = [any_tree(rng, 3) for _ in range(300)]
    trees += [parse("0 < a <= b or g(2*m) == 1"), *(e.statement for e in load().entries.values())]
    for tree in trees:
        assert parse(source_text(tree)) == tree


@pytest.mark.parametrize("ascii", [False, True])
def test_every_operator_fits_every_width(ascii):
    rng = random.Random(3)
    for _ in range(250):
        tree, width = any_tree(rng, 3), rng.randint(8, 80)
        lines = display(tree, width, ascii=ascii)
        assert 0 < max(map(len, lines)) <= width, source_text(tree)
        assert not ascii or "".join([*lines, inline(tree, ascii=True)]).isascii()


def test_every_built_in_formula_is_two_dimensional_at_sixty_columns():
    for entry in load().entries.values():
        if "\\frac" in latex(entry.statement):
            lines = display(entry.statement, 52)
            assert "─" in "".join(lines), entry.id
            assert max(map(len, lines)) <= 52, entry.id


@pytest.mark.parametrize(
    "source", ["1/" * 400 + "2", "sqrt(1+" * 48 + "x" + ")" * 48, "2^" * 48 + "2"]
)
def test_the_deepest_expressions_are_set(source):
    assert max(map(len, display(parse(source), 40))) <= 40
    assert latex(parse(source)).count("{") == latex(parse(source)).count("}")


@pytest.mark.parametrize("id", ["holdout-exact", "holdout-kl", "vc-hypergeometric", "lower-exact"])
def test_markdown_names_functions_in_a_way_that_github_allows(colt, id):
    text = colt(f"show {id} --format markdown").out
    assert r"\mathrm{" in text and "operatorname" not in text
