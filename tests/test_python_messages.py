"""An error has a cause and a fix, and a Python caller hears of keywords, never of flags."""

import pickle

import pytest

import colt_calc
from colt_calc import ColtError, NoAnswerError, bound, compare, simulate
from colt_calc.api.wording import in_python_terms


def failure(call):
    with pytest.raises(ColtError) as caught:
        eval(call, {name: getattr(colt_calc, name) for name in colt_calc.__all__})
    return caught.value


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("bound('vc', d=3)", "vc needs eps (error allowed). For example: bound('vc', d="),
        ("bound('sauer', m=1, d=10)", "m=10 would meet it, or add force=True for the formula's"),
        ("bound('nothing')", "`load_registry()` shows them all."),
        ("load_registry()['nothing']", "`load_registry()` shows them all."),
        ("bound('vc', d=3, eps=0.1, m=5)", "with `invert('vc', for_='NAME')`."),
        ("compare(eps=0.1)", "by d or H, or else name it with class_=."),
        ("compare(d=3, eps=0.1, setting='noisy')", "as in eta=0.2."),
        ("compare(d=3, eps=0.1, eta=0.1, setting='agnostic')", "use setting='noisy'."),
        ("simulate('find-s', n=3, k=5)", "Lower k or raise n."),
    ],
)
def test_errors_speak_python(call, expected):
    error = failure(call)
    assert expected in str(error)
    assert str(error).startswith(error.cause) and str(error).rstrip(".").endswith(error.fix)
    assert "--" not in str(error) + error.cause + error.fix


def test_the_example_can_be_run():
    example = failure("bound('vc', d=3)").fix.removeprefix("For example: ")
    assert eval(example).bound == "vc"


def test_the_command_line_still_speaks_of_flags(colt):
    assert "--m 10 would meet it, or add --force" in colt("bound sauer --m 1 --d 10").err


@pytest.mark.parametrize(
    ("call", "text"),
    [
        ("bound('a --force b')", "'a --force b'"),
        ("bound('vc', d=3, eps=\"it's --eps 1\")", '"it\'s --eps 1"'),
        ("bound('vc', d=3, eps='--pi')", "not --pi."),
        ("load_registry('no --such 1.yaml')", "no --such 1.yaml"),
    ],
)
def test_the_callers_text_is_untouched(call, text):
    assert text in str(failure(call))


@pytest.mark.parametrize(
    ("shell", "python"),
    [
        ("--eps 0.125 --vc-dim 3 would meet it.", "eps=0.125, vc_dim=3 would meet it."),
        ("Try --eps 1/8, or --delta 5%.", "Try eps='1/8', or delta='5%'."),
        ("Try --eps 1e-400.", "Try eps='1e-400'."),  # a float would be zero
        ("Leave out --j or --witness.", "Leave out j or witness=."),
        ("`colt simulate --help` lists them.", "`colt simulate --help` lists them."),
        ("Use another from `colt show vc`.", "Use another from `load_registry()['vc']`."),
    ],
)
def test_each_form_of_advice(shell, python):
    assert in_python_terms(shell) == python


def test_results_speak_python():
    answer = bound("finite", H=10, eps=0.9)
    assert answer.warnings == ("eps = 0.9 is very large. Did you mean accuracy=0.9?",)
    assert "accuracy=0.9" in answer._repr_markdown_()
    reasons = [skipped.reason for skipped in compare(H=973, eps=0.1).skipped]
    assert "needs the exact VC dimension (d)" in reasons
    warnings = simulate("find-s", n=2, eps=0.9, trials=5, seed=1).details["warnings"]
    assert warnings and "--" not in " ".join(warnings)


def test_a_cause_may_hold_a_full_stop(tmp_path):
    path = tmp_path / "course.yaml"
    path.write_text(
        "version: 1\nbounds:\n  x: {title: t, guarantee: g, source: s, formula: d/eps,"
        " example: {d: 1, eps: 0.1, answer: 10}, compare: {guarantees: realizable},"
        " monotone: {eps: 'none, see p. 4 of the notes'}}\n"
    )
    skipped = {item.bound: item.reason for item in compare(d=3, m=99, registry=path).skipped}
    assert skipped["x"] == "cannot be solved for eps: see p. 4 of the notes"


def test_the_parts_survive_pickling():
    with pytest.raises(NoAnswerError) as caught:
        bound("sauer", m=1, d=10)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.fix) == (str(caught.value), caught.value.fix)
    assert copy.cause == "sauer needs m >= d, but here m = 1 and d = 10"
