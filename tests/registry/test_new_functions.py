"""A function that has only its record, and at most an enclosure, works everywhere."""

import math
from fractions import Fraction
from functools import reduce

import mpmath
import pytest
import sympy

from colt_calc import InputError, bound, check, invert, load_registry
from colt_calc.arithmetic import balls
from colt_calc.arithmetic.certify import is_costly, is_whole, whole
from colt_calc.arithmetic.functions import Function
from colt_calc.arithmetic.grammar import parse
from colt_calc.arithmetic.tree import names, substitute
from colt_calc.render.typeset import inline, latex
from colt_calc.symbolic.sympy_bridge import from_sympy, to_sympy


def added_up(term, first, last):
    return reduce(lambda a, b: ("add", a, b), map(term, range(first, last + 1)), Fraction(0))


@pytest.fixture(autouse=True)
def newer(define, monkeypatch):
    define(
        Function(
            "cube",
            "x",
            synonyms="cubed",
            definition=lambda x: ("pow", x, Fraction(3)),
            notation=lambda x: ("subscripted", "pow", Fraction(3), x),
            whole="with its arguments",
        ),
        Function("arsinh", "x", cost=2),
        Function(
            "total",
            "name first last term",
            unfold=added_up,
            notation=lambda *parts: ("series", "sum", *parts),
            repeats=100,
            is_special=True,
        ),
    )
    monkeypatch.setattr(balls._Balls, "arsinh", lambda _, x: x.asinh(), raising=False)


@pytest.fixture
def course(tmp_path):
    def write(formula, more=""):
        path = tmp_path / "course.yaml"
        entry = "title: t, guarantee: g, source: s, monotone: {d: up, eps: down}"
        example = "example: {d: 1, eps: 0.1, answer: 1}"
        path.write_text(
            f"version: 1\nbounds:\n  x: {{{entry}, {example}, formula: '{formula}'{more}}}\n"
        )
        return path

    return write


@pytest.mark.parametrize(
    ("formula", "value", "shown"),
    [
        ("cubed(d)/eps", lambda d: d**3 * 10, "pow"),
        ("d*arsinh(d)/eps", lambda d: d * math.asinh(d) * 10, "arsinh"),
        ("total(i, 1, d, i^2)/eps", lambda d: d * (d + 1) * (2 * d + 1) // 6 * 10, r"\sum"),
    ],
)
def test_one_record_serves_every_command(colt, course, formula, value, shown):
    path, m = course(formula), math.ceil(value(4))
    answer = bound("x", d=4, eps=0.1, registry=path)
    assert (answer.value, answer.certified) == (m, True)
    assert invert("x", "d", m=m, eps=0.1, registry=path).value == 4
    assert invert("x", "d", m=m - 1, eps=0.1, registry=path).value == 3
    assert check("x", d=4, eps=0.1, answer=m, registry=path).correct
    assert not check("x", d=4, eps=0.1, answer=m - 1, registry=path).correct
    rows = colt(f"batch --bound x --eps 0.1 --format value --registry {path}", "d\n2\n4\n")
    assert rows.out.split() == [str(math.ceil(value(2))), str(m)]
    steps = colt(f"bound x --d 4 --eps 0.1 --steps --format latex --registry {path}").out
    assert shown in steps.partition("Evaluate each term")[2]
    expression = load_registry(path)["x"].expression
    assert expression.free_symbols == set(sympy.symbols("d eps"))
    assert float(expression.subs({"d": 4, "eps": 0.1}).evalf()) == pytest.approx(value(4))


def test_sympy_gets_as_many_digits_as_it_asks_for():
    found = to_sympy(parse("arsinh(1/3)")).evalf(50)
    with mpmath.workdps(60):
        assert abs(mpmath.mpf(str(found)) - mpmath.asinh(mpmath.mpf(1) / 3)) < 1e-49
    series = parse("total(i, 1, d, arsinh(i))")
    assert from_sympy(to_sympy(series)) == series


def test_the_record_is_heeded(course):
    assert bound("halving", H="cube(2)").value == 3
    assert is_whole(parse("cube(2)")) and not is_whole(parse("cube(1/2)"))
    assert is_costly(parse("arsinh(2)")) and not is_costly(parse("cube(2)"))
    with pytest.raises(InputError, match=r"write cube\(x\)"):
        parse("cube(1, 2)")
    assert bound("halving", H="total(i, 1, 4, i)").value == 3
    with pytest.raises(InputError, match="too large"):
        load_registry(course("total(i, 1, d, total(j, 1, i, j))/eps"))


def test_a_variable_is_bound_in_the_last_argument_alone():
    series = parse("total(i, 1, i, i*d)")
    assert names(series) == ["i", "d"] and names(parse("total(i, 1, 3, i)")) == []
    assert whole(substitute(series, {"i": Fraction(3), "d": Fraction(2)}), "ceil") == (12, 12)
    # The least whole roots of 1 to 5 are 1, 2, 2, 2 and 3.
    assert whole(parse("total(i, 1, 5, least(k, k^2 >= i))"), "ceil") == (10, 10)
    assert latex(parse("total(i, 1, d, i + 1)")).startswith(r"\sum_{i = 1}^{d}")
    assert inline(parse("total(i, 1, d, i + 1)")).endswith(" (i + 1)")
    with pytest.raises(InputError, match="first argument of total must be a name"):
        parse("total(1, 1, 2, 3)")
    with pytest.raises(InputError, match="not whole"):
        whole(parse("total(i, 1, 5/2, i)"), "ceil")


def test_a_course_keeps_its_own_name(course):
    own = ", parameters: {cubed: {type: function, argument: z, default: 2*z}}"
    assert bound("x", d=4, eps=0.1, registry=course("cubed(d)/eps", own)).value == 80
