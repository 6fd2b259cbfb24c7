"""Answers as students write them."""

# ruff: noqa: E501

import random

import pytest

from colt_calc import InputError, check

SIZE = ("finite", {"H": 973, "eps": "0.1"})  # 10 ln 19460 = 98.76
LARGE = ("vc", {"d": 3, "eps": "0.1"})  # 1686
ERROR = ("finite", {"H": 973, "m": 99})  # ln 19460 / 99 = 0.0997587
CONFIDENCE = ("finite", {"H": 973, "m": 100, "eps": "0.1", "for_": "confidence"})  # 0.955826
MISTAKES = ("halving", {"H": 973})  # 9
HUGE = ("elimination", {"H": 2**128 + 1})  # 2^128


def status(question, answer):
    try:
        return check(question[0], answer=answer, **question[1]).mark_status
    except InputError:
        return "unreadable"


def each(*groups):
    cases = [(question, answer) for question, *answers in groups for answer in answers]
    return pytest.mark.parametrize(("question", "answer"), cases, ids=[a for _, a in cases])


# fmt: off
@each(
    (
        SIZE, r"$m \geq 99$", r"\(m \ge 99\)", "99 (rounded up)", "99 or more", "98.76 ≈ 99",
        "98.76, so 99", "⌈98.76⌉ = 99", "<p>99</p>", "m > 99", "99 <= m", "N = 99", "~99",
        "at least 99 training examples", "We need at least 99 examples.", "99 or more samples",
        "The answer is 99.", "Answer: m = 99", "m ≥ 98.76 ⇒ m = 99", "**99**", "９９", "m: 99",
        '<p dir="ltr" style="text-align: left;">m &ge; <b>99</b>&nbsp;</p>', "<p>m &gt;= 99<br></p>",
        r"$\lceil 98.76 \rceil = 99$", r"99 \text{ samples}", "m >= 98.76\nm = 99", "98.76 rounded up to 99", "98.76, which rounds up to 99", "the minimum sample size is 99", "99 examples suffice",
        "m = ceil(10*ln(19460))", "m >= (ln(973) + ln(20))/0.1 = 98.76 -> 99", "no fewer than 99",
        "99.00000000000001", "99 samples (at least)", "99, rounded up", "(99)", "99 data points", "m must be at least 99",
        "99 i.i.d. samples", "2**6+35**1", "(3**2)*(11**1)", "The answer is **99**", "*99*", "9·11",
    ),
    (LARGE, "approx. 1,686", r"1.686\times10^3", r"$1{,}686$", r"1\,686", "1.686k", "1 686 samples"),
    (
        ERROR, "9.98×10⁻²", "9.98*10**-2", "(0.0998)", r"9.98 \cdot 10^{-2}", "9.98 x 10^(-2)",
        "9.98×10<sup>-2</sup>", "±0.0998", "0.0998 (4 dp)", "0.0998 to 3 s.f.", "9.98 percent",
        r"\varepsilon \approx 9.98\%", "ε ≤ 0.0998", "error at most 9.98%", ".0998",
        "0.09976...", "0.09975880000000001", "0.0997587510680808", "9.98 %", "9,98%", "9.98% error",
        r"\frac{\ln 19460}{99}", "the smallest eps is 0.0998", "ε ≥ 0.0998", "epsilon >= 0.0998",
    ),
    (CONFIDENCE, "95.6%", "0.96", "1 - δ = 0.956", "at least 95.5% confidence", "1 - 0.0442"),
    (MISTAKES, "at most 9", "9 mistakes", "M <= 9", "9 or fewer", "no more than 9 mistakes"),
    (HUGE, "2^128", "2^128 ≈ 3.4e38", "3.403×10^38", "3.4e38", str(2**128)),
    (ERROR, "0.09985", "0.0997", r"\boxed{0.0998}"),
)
def test_right(question, answer):
    assert status(question, answer) == "correct"


@each(
    (
        SIZE, "m < 99", "99 or less", "at most 99", "99 million samples", "99k", "m > 97", "99 >= m", "99%",
        "eps = 99", r"$m \leq 99$", "<p>m &lt; 99</p>",
        "fewer than 99", "99 at most", "98.76, so 98", "-99",
    ),
    (ERROR, "delta = 0.0998", "error at least 0.0998", "accuracy 0.0998", "0.0998%"),
    (CONFIDENCE, "delta = 0.956", "at most 95.6%", "0.0442", "1", "1.0", "100%"),
    (MISTAKES, "at least 9", "9 or more", "fewer than 9"),
    (HUGE, "2^128 - 1", "3.5e38", "3e37", str(2**128 + 1), "34*10^37 + 0"),
    (LARGE, "1.69e3"),
    (ERROR, "0.09987", "0"),
)
def test_wrong(question, answer):
    assert status(question, answer) == "wrong"


@each(
    (
        SIZE, "99 or 98", "98 or 99", "98, 99", "98\n99", "m = 98 or m = 99", "m = 98; m = 99",
        "99 (98)", "99 (or 98)", "not 99", "the answer is not 99", "I don't think the answer is 99",
        "between 98 and 99", "98 < m < 99", "99 ± 1", "99 dozen", "99 squared", "half of 99", "2m = 99",
        "99 per hypothesis", "<s>99</s>", "99 hundreds", "twice 99", "98 to 99", "maybe 98, 99",
        r"\boxed{98} \boxed{99}", "m != 99", "m ≠ 99", "99 times d", "99 d", "<p>98</p><p>99</p>",
        "99 less", "99 thousandths", "99 and 98", "not at least 99", "twice the size is 99",
        "99 examples, so error <= 0.1", "99, since 98 gives 0.1008", "143. Using ln instead gives 99",
        "99 143", "99,143", "143, so 99", "99 (2 per axis)", "m < 98.76, so 99", "99 fails",
        "99+", "99 (98.76)", "eps = 0.1, delta = 0.05, m = 99", "99, because 98 is not enough", "m_H(ε, δ) = 99",
        r"m \ge \frac{1}{\epsilon}(\ln|H| + \ln\frac{1}{\delta}) = 98.76 \Rightarrow \boxed{99}",
        "98.76 (so 99)", "m = 99 (98.76 rounded up)", "99 samples for eps = 0.1", "99 (by Hoeffding)",
        "Since H = 973, m = 99", "Using the finite bound, m >= 99", "H = 99", "99 hypotheses", "99 mistakes", "99 (maximum)", "99 ≈ 100", "up to 99",
        "m > 98", "more than 98", "Answer - 99", "Answer:-99", "- 99", "99!", "~~99~~", "9<sub>9</sub>",
        '9<span style="vertical-align: super;">9</span>', '<span style="text-decoration: line-through">99</span>',
    ),
    (LARGE, "1.686"),
    (MISTAKES, "9,000"),
    (ERROR, "0·0998", "0.0998 (9.98%)", "0.091, so 0.10", "0.0998, so 0.2"),
    (CONFIDENCE, "delta = 0.0442, so confidence = 0.956"),
    (HUGE, "2^128 ≈ 3.4e39"),
)
def test_unreadable(question, answer):
    assert status(question, answer) == "unreadable"
# fmt: on


def test_a_near_answer_is_wrong_if_a_slip_gives_it_or_more_digits_are_asked_for():
    # ln(19460)/10000 = 0.000987612, and 1 - 19460^(-1/10000) = 0.000987124 is finite-exact's.
    question = {"H": 973, "m": 10_000}
    assert check("finite", answer="0.00098701", **question).correct
    assert not check("finite", answer="0.000987124", **question).correct
    assert not check("finite", answer="0.00098701", min_digits=4, **question).correct


WORDS = """so gives is because since but not then and or therefore thus hence , . ; : = ≈ → ( ) the
    answer we need examples error instead using ln rounded up to about at least at most m eps of
    for with than more less - which rounds"""


@pytest.mark.parametrize(
    ("question", "key", "rivals", "others"),
    [
        (SIZE, "99", ["143", "98", "100", "43"], ["0.1", "973", "0.05"]),
        (LARGE, "1686", ["1169", "1685", "1899"], ["3", "0.1", "13"]),
        (ERROR, "0.0998", ["0.144", "0.0949", "0.223", "0.0994"], ["99", "973", "0.05"]),
        (MISTAKES, "9", ["10", "6", "972"], ["973", "2"]),
    ],
)
def test_no_number_is_picked_out_of_several(question, key, rivals, others):
    draw, words, seen = random.Random(key), WORDS.split(), set()
    for _ in range(600):
        numbers = draw.sample([key, key, *rivals, *others], draw.randint(2, 3))
        some = draw.choice([words, ["so", "=", "≈", "→"]])
        joints = [" ".join(draw.choices(some, k=draw.randrange(3))) for _ in range(4)]
        text = " ".join(part for pair in zip(joints, [*numbers, ""], strict=False) for part in pair)
        seen.add(found := status(question, text))
        assert not (key in numbers and found == "wrong"), text
        is_arithmetic = "-" in text.split()  # 10 - 1 is one value
        assert is_arithmetic or not ({*rivals} & {*numbers} and found == "correct"), text
    assert "unreadable" in seen and len(seen) > 1
