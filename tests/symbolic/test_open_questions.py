"""`bound --symbolic`."""

from decimal import Decimal
from fractions import Fraction

import pytest

from colt_calc import InputError, NoAnswerError, bound
from colt_calc.arithmetic.certify import approximate, holds
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import find, names, substitute
from colt_calc.calculator.inputs import needed
from colt_calc.calculator.solve import solve
from colt_calc.registry.loading import load

REGISTRY = load()


@pytest.mark.parametrize("entry", REGISTRY.entries.values(), ids=REGISTRY.entries)
def test_the_formula_with_numbers_put_in_is_the_certified_answer(entry):
    answer = solve(REGISTRY, entry, entry.example.inputs, digits=12)
    numbers = answer.problem.values
    given = [name for name in needed(entry) if name in entry.example.inputs and name in numbers]
    # With everything open, and then with each input alone as a power of a new name.
    for values, at in [({name: name for name in given}, numbers)] + [
        ({**entry.example.inputs, name: "2^zed"}, {"zed": ("lg", numbers[name])})
        for name in given
        if entry.formula
        and holds((">", numbers[name], Fraction(1)))
        and not find(entry.expand(entry.statement), "Phi", "binomial_cdf", "binomial_limit")
    ]:
        form = parse(bound(entry.id, symbolic=True, **values).symbolic)
        if entry.formula is None:
            chosen = answer.problem.unknowns(Fraction(answer.solution))
            assert entry.gives in names(form)
            assert holds(substitute(form, {**numbers, **chosen})) or entry.kind == "necessary"
        else:
            assert form[1] == entry.gives
            found, wanted = (
                approximate(substitute(form[2], at)),
                approximate(answer.problem.formula),
            )
            assert abs(found - wanted) <= abs(wanted) * Decimal("1e-13")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("finite --H 2^k --eps 0.1 --delta 0.1", "m >= 10*(k*ln(2) + ln(10))"),
        ("finite --class conjunctions --delta delta", "m >= (ln(1/delta) + n*ln(3))/eps"),
        ("finite --H (n-5)^2 --eps 0.5", "m >= 2*(ln((n - 5)^2) + ln(20))"),  # n - 5 may be below 0
        ("vc-mitchell --class intervals:k=j --eps 0.1", "m >= 10*(16*j*lg(130) + 4*lg(40))"),
        ("halving --H 3^n", "mistakes <= n*lg(3)"),
        ("halving --H 2^2^n", "mistakes <= 2^n"),
        ("vc-union --a 2a --b 3", "dimension <= 2*a + 4"),
        ("holdout-exact --k 0", "binomial_cdf(0, m, eps) <= 0.05"),
    ],
)
def test_as_a_student_would_write_it(colt, line, expected):
    assert colt(f"bound {line} --symbolic --format value").out == expected + "\n"


def test_the_right_side_can_be_pasted(colt):
    formula = bound("finite", H="2^k", eps=0.1, symbolic=True).symbolic.partition(">= ")[2]
    assert colt(["eval", f"ceil({formula})", "--k", "10"]).out == "100\n"


def test_a_condition_is_checked_or_passed_on():
    assert bound("lower", d="2*k", eps=0.1, symbolic=True).conditions == ("2*k >= 2",)
    with pytest.raises(NoAnswerError, match="needs"):
        bound("lower", eps=0.4, symbolic=True)
    assert bound("vc", d=3, eps=0.1, symbolic=True).value == 1686


@pytest.mark.parametrize(
    ("id", "values"),
    [
        ("vc-moment", {"d": "n"}),  # the ghost size is n
        ("vc", {"d": "m"}),
        ("vc-hypergeometric", {"class_": "intervals:k=k"}),  # its k counts errors
        ("vc", {"class_": "stumps:n=j"}),
        ("vc", {"d": "1/eps", "eps": "1/d"}),
    ],
)
def test_one_letter_never_means_two_things(id, values):
    with pytest.raises(InputError, match="letter"):
        bound(id, symbolic=True, **values)


@pytest.mark.parametrize(
    ("flags", "values"), [("--m 40 --k 12", ""), ("--m n --k r", "--n 40 --r 12")]
)
def test_the_errors_set_the_risk(colt, flags, values):
    formula = colt(f"bound holdout-normal {flags} --symbolic --format value").out.split(">=")[1]
    found = float(colt(f"eval '{formula.strip()}' {values}").out)
    assert found == pytest.approx(1.959964 * (0.3 * 0.7 / 40) ** 0.5, rel=1e-5)
