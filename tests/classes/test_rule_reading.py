"""A rule from a blackboard is read as its writer meant, or colt offers the lines to choose from."""

import os
import signal
from pathlib import Path

import pytest

import colt_calc
from colt_calc.classes.rules import smt
from colt_calc.classes.rules.reading import read_rule

LINES = Path(__file__).with_name("typed.tsv").read_text(encoding="utf-8").splitlines()[2:]


def offered(run):
    return [line.removeprefix("  colt ") for line in run.err.splitlines()[1:]]


@pytest.mark.parametrize(("rule", "d", "may_refuse"), [line.split("\t") for line in LINES])
def test_a_typed_rule_gives_its_dimension(colt, rule, d, may_refuse):
    runs = [colt(["class", "--rule", rule, "--format", "json"])]
    if runs[0].code:
        assert (runs[0].code, may_refuse) == (2, "yes")
        runs = [colt(f"{line} --format json") for line in offered(runs[0])]
    assert (runs[0].json["d"], runs[0].json["d_exact"]) == (int(d), True)
    assert not any(run.code for run in runs)


@pytest.mark.parametrize(
    ("typed", "meant", "inputs"),
    [
        ("w1x1 + w2x2 + b > 0", "w1*x1 + w2*x2 + b > 0", "x1 x2"),
        ("θ0 + θ₁x₁ + θ2 x2 ≥ 0", "θ0 + θ1*x1 + θ2*x2 >= 0", "x1 x2"),
        ("y > beta0 + beta1x", "y > beta0 + beta1*x", "x y"),
        ("ax²+bxy+cy²+dx+ey+f>0", "a*x^2+b*x*y+c*y^2+d*x+e*y+f>0", "x y"),
        ("y > a(x-h)^2 + k", "y > a*(x-h)^2 + k", "x y"),
        ("|x|+2|y| < r", "abs(x)+2*abs(y) < r", "x y"),
        ("(x-a)(x-b) > 0", "(x-a)*(x-b) > 0", "x"),
        ("y > a sin(x)", "y > a*sin(x)", "x y"),
        ("y > ae^(bx)", "y > a*exp(b*x)", "x y"),
        ("1/(1+e^-(wx+b)) > 0.5", "1/(1+exp(-(w*x+b))) > 0.5", "x"),
        ("e^-x^2 > a", "exp(-x^2) > a", "x"),
        ("x in [0,1] and y ∉ (-∞, a)", "(0 <= x <= 1) and not y < a", "x y"),
        ("x ∈ [a,b) ∪ {c}", "a <= x < b or x == c", "x"),
        ("x > a | y > b", "x > a or y > b", "x y"),
        ("y > ½ax² + 1¼", "y > (1/2)*a*x^2 + (1+1/4)", "x y"),
        ("y > ax - 2πa", "y > a*x - 2*pi*a", "x y"),
        ("𝑦 > a√x + eˣ", "y > a*sqrt(x) + exp(x)", "x y"),
        ("x_{1} + x_{2} > a", "x_1 + x_2 > a", "x_1 x_2"),
        ("a < x ^ 2 + y^n < b^y", "a < x^2 + y^n < b^y", "x y"),
    ],
)
def test_what_has_one_reading_is_read(typed, meant, inputs):
    rule = read_rule(typed, None, None)
    assert (rule.tree, rule.inputs) == (read_rule(meant, inputs, None).tree, tuple(inputs.split()))


@pytest.mark.parametrize(
    ("rule", "parameters"),
    [
        ("xmin <= x <= xmax", "xmax xmin"),
        ("cx - r <= x <= cx + r", "cx r"),
        ("|cx - x| < size", "cx size"),
        ("wx*x + wy*y > w_z", "w_z wx wy"),
        ("(x1-cx1)^2 + (x2-cx2)^2 < r", "cx1 cx2 r"),
        ("(y-y1)*(x2-x1) > (y2-y1)*(x-x1)", "x1 x2 y1 y2"),
    ],
)
def test_a_parameter_named_after_an_input_stays_one(rule, parameters):
    assert read_rule(rule, None, None).parameters == tuple(parameters.split())


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        ("y > x^2 + bx + c", '"y > x^2 + b*x + c"'),
        ("y > 1/2x + b", '"y > 1/2*x + b"'),
        ("y > a/bx", '"y > a/(b*x)"'),
        ("y > e^ax", '"y > e^(a*x)"'),
        ("e^x > e", '"exp(x) > p" --inputs x'),
        ("x2 + y2 <= r", '"x^2 + y^2 <= r"'),
        ("y1 <= x <= y2", '"y1 <= x <= y2" --inputs x'),
        ("y > w*x_i + b", '"y > w*x_i + b" --inputs x_i,y'),
        ("0<x<1,0<y<a", '"0<x<1 and 0<y<a"'),
        ("a<x<b c<y<d", '"a<x<b and c<y<d"'),
        ("(x-a)(x-b) > ab", '"(x-a)*(x-b) > a*b"'),
        ("ax + by > ab", '"a*x + b*y > a*b"'),
        ("0 < x < a ^ 0 < y < b", '"0 < x < a and 0 < y < b"'),
        ("x>a^y>b", '"x>a and y>b"'),
        ("x > a v x < b", '"x > a or x < b"'),
        ("x > a and y > lna", '"x > a and y > ln(a)"'),
        ("x cosθ + y sinθ > 0", '"x cos(θ) + y sin(θ) > 0"'),
        ("sin ωx > 0", '"sin(ωx) > 0"'),
        ("y > asin(x)", '"y > a*sin(x)"'),
        ("y > slopex + b", '"y > slope*x + b"'),
    ],
)
def test_what_has_two_is_asked(colt, rule, meant):
    run = colt(["class", "--rule", rule])
    assert run.code == 2 and f"class --rule {meant}" in offered(run)


def test_a_named_input_that_the_rule_lacks_is_refused(colt):
    run = colt('class --rule "r < a + bθ" --inputs r,theta')
    assert run.code == 2 and "does not use theta" in run.err


def test_python_is_offered_calls():
    with pytest.raises(colt_calc.InputError) as caught:
        colt_calc.describe_class(rule="y > a*X", where="a > 0")
    assert "describe_class(rule='y > a*X', inputs='X,y', where='a > 0')" in str(caught.value)


def test_the_answers_own_line_names_the_inputs_and_the_parameters(colt):
    [line] = [
        text for text in colt('class --rule "y > a*t + b"').out.split("\n") if "d = 1" in text
    ]
    assert "input y" in line and "parameters a, b and t" in line


@pytest.mark.parametrize(
    ("where", "most"),
    [("x==1 or x==2 or x==3 or x==4", 4), ("x in {1, 2}", 2), ("w in {1, 2, 3}", 1)],
)
def test_a_finite_condition_bounds_the_dimension(colt, where, most):
    run = colt(["class", "--rule", "sin(w*x)>0", "--where", where, "--format", "json"])
    assert run.json["d"] == most and "infinite" not in run.err


def test_ctrl_c_inside_the_solver_stops_the_run(colt, monkeypatch):
    check = smt.Solver._check

    class Destructor:
        def __del__(self):
            os.kill(os.getpid(), signal.SIGINT)
            sum(range(1000))

    def interrupted(*arguments):
        Destructor()
        return check(*arguments)

    monkeypatch.setattr(smt.Solver, "_check", interrupted)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may ignore it
    try:
        assert colt('class --rule "x == a or x == b"')[:2] == (130, "")
    finally:
        signal.signal(signal.SIGINT, previous)
