"""Each wrong answer here was worked out by making the slip on a calculator."""

import pytest

from colt_calc import check

ENJOY_SPORT = "finite --H 973 --eps 0.1"
INVERSE = "agnostic-two-sided --for eps --H 1000 --m 400"  # the key is 0.11509037...
CONFIDENCE = "finite --for confidence --H 973 --m 100 --eps 0.1"  # 1 - 973/e^10 = 0.955826


def marked(colt, question, answer, *more):
    run = colt(["check", *question.split(), "--answer", answer, *more, "--format", "json"])
    assert run.code == (0 if run.json["correct"] else 1)
    return run.json


@pytest.mark.parametrize(
    ("question", "answer", "ids"),
    [
        (ENJOY_SPORT, "98", ["rounding"]),
        (ENJOY_SPORT, "98.8", ["unrounded"]),
        (ENJOY_SPORT, "98.76", ["unrounded"]),
        (ENJOY_SPORT, "143", ["log-base"]),
        (ENJOY_SPORT, "43", ["log-base"]),
        (ENJOY_SPORT, "130", ["log-base"]),  # lg H but ln(1/delta): 129.2
        (ENJOY_SPORT, "70", ["confidence-as-delta"]),
        (ENJOY_SPORT, "494", ["variant"]),
        (ENJOY_SPORT, "94", ["variant"]),
        (ENJOY_SPORT, "142", ["log-base", "rounding"]),
        (ENJOY_SPORT, "1234", ["unexplained"]),
        (ENJOY_SPORT, "-5", ["unexplained"]),
        (ENJOY_SPORT, "0", ["unexplained"]),
        # (10 * 1.10 + 3.00)/0.01 = 1400, where the key is 1399.
        ("finite --H 3^10 --eps 0.01", "1400", ["hand-arithmetic"]),
        # ln 20 = 3.00 gives 15000, where the key is 14979.
        ("holdout --eps 0.01", "15000", ["hand-arithmetic"]),
        ("vc --d 3 --eps 0.1", "1899", ["variant"]),
        ("vc-mitchell --class boxes:n=3 --eps 0.2", "1076", ["log-base"]),
        ("vc --d 6 --eps 0.2", "1076", ["variant", "log-base"]),
        ("halving --H 973", "10", ["rounding"]),
        ("halving --H 973", "6", ["log-base"]),
        ("finite --for H --m 140 --eps 0.1", "60131", ["rounding"]),
        ("finite --m 140 --eps 0.1", "819", ["log-base"]),  # 2^14/20 = 819.2
        ("vc-uniform --growth m^d --d 10 --eps 0.05", "452956", ["rounding"]),
        (INVERSE, "0.138", ["log-base"]),  # sqrt(lg(40000)/800) = 0.13824
        (INVERSE, "0.1113", ["variant"]),  # sqrt(ln(20000)/800) = 0.11126
        (INVERSE, "0.230", ["variant"]),  # agnostic-erm gives 0.2302
        (INVERSE, "0.2", ["unexplained"]),
        (INVERSE, "10%", ["unexplained"]),  # 0.95 for delta gives 0.0978, but so might a guess
        (ENJOY_SPORT, "184", ["swapped"]),  # 20 ln 9730 = 183.7
        (ENJOY_SPORT, "11", ["accuracy-as-eps"]),  # 9.876/0.9 = 10.97
        (ENJOY_SPORT, "9760", ["class-size"]),  # 10 (973 + ln 20) = 9759.96
        (ENJOY_SPORT, "69", ["dropped-term"]),  # 10 ln 973 = 68.8
        (ENJOY_SPORT, "m < 99", ["misstated"]),
        ("conjunctions --n 10 --eps 0.1", "100", ["class-size"]),  # 10 ln(20 * 1024) = 99.3
        ("finite --H 59049 --eps 0.1", "100", ["class-size"]),
        ("finite --class conjunctions:n=10 --eps 0.1", "100", ["class-size"]),
        ("vc --d 3 --eps 0.1", "2248", ["class-size"]),  # 320 lg 130 = 2247.2
        ("agnostic --H 973 --eps 0.1", "50", ["dropped-term"]),  # 9.876/0.2 = 49.4
        ("agnostic --H 973 --eps 0.1", "988", ["dropped-term"]),  # 9.876/0.01 = 987.6
        (INVERSE, "0.01325", ["dropped-term"]),  # ln(40000)/800 = 0.013246
        ("finite --for eps --H 973 --m 100", "0.901", ["accuracy-as-eps"]),
        ("finite --for accuracy --H 973 --m 100", "0.0988", ["accuracy-as-eps"]),
        (CONFIDENCE, "0.044", ["confidence-as-delta"]),
        (CONFIDENCE, "1", ["rounding"]),
        ("perceptron --for margin --radius 5 --mistakes 100", "0.500", ["rounding"]),
        ("mistakes-to-pac --for delta --M 16 --eps 0.25 --m 304", "0.16", ["unexplained"]),
        ("finite --for eps --H 973 --m 100", "0.098", ["rounding"]),  # the key is 0.0987612
        (INVERSE, "0.7", ["unexplained"]),
        ("finite --for delta --H 1 --eps 0.05 --m 60", "0.950", ["confidence-as-delta"]),
    ],
)
def test_diagnoses(colt, question, answer, ids):
    result = marked(colt, question, answer)
    assert not result["correct"]
    assert [diagnosis["id"] for diagnosis in result["diagnoses"]] == ids


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        *((ENJOY_SPORT, text) for text in ("99", "99.0", "m >= 99", "m = 99 examples.", "9.9e1")),
        ("vc --d 3 --eps 0.1", "1,686"),
        *((INVERSE, text) for text in ("0.115", "0.12", "0.11509", "0.115091", "11.5%", "0,115")),
        (INVERSE, "ε ≈ 1.15 x 10^-1"),
        (INVERSE, "sqrt(ln(40000)/800)"),
        (INVERSE, "0.116"),
        (CONFIDENCE, "0.955"),
        ("perceptron --for margin --radius 5 --mistakes 100", "0.4975"),  # 5/sqrt(101) = 0.49752
    ],
)
def test_right_answers(colt, question, answer):
    result = marked(colt, question, answer)
    assert result["correct"] and result["diagnoses"] == []


@pytest.mark.parametrize("answer", ["0.1153", "0.11490", "0.114", "0.1", "0"])
def test_a_real_answer_is_held_to_the_digits_it_shows(colt, answer):
    assert not marked(colt, INVERSE, answer)["correct"]


def test_every_diagnosis_that_fits_is_listed(colt):
    # The key is 2 ln 8 = 4.2. With log10 it is 1.8, and with the confidence 2 ln(8/3) = 1.96.
    result = marked(colt, "holdout-two-sided --eps 0.5 --delta 0.25", "2")
    assert [d["id"] for d in result["diagnoses"]] == ["log-base", "confidence-as-delta"]


def test_a_match_to_one_digit_is_pointed_out(colt):
    result = marked(colt, "finite --for eps --H 973 --m 100", "0.1")  # the key is 0.0987612
    assert result["correct"] and "one digit" in result["warnings"][0]


def test_more_digits_can_be_demanded(colt):
    statuses = [
        marked(colt, INVERSE, x, "--min-digits", "3")["mark_status"] for x in ("0.12", "0.115")
    ]
    assert statuses == ["wrong", "correct"]
    assert marked(colt, ENJOY_SPORT, "99", "--min-digits", "3")["correct"]
    assert marked(colt, INVERSE, "0.12", "--min-digits", "3", "--tolerance", "5%")["correct"]
    assert colt(f"check {INVERSE} --answer 0.12 --min-digits 0").code == 2
    assert not check("finite", H=973, m=100, answer="0.099", min_digits=3).correct


def test_an_exact_answer_needs_no_more_digits():
    assert check("lower-agnostic", d=8, m=250, delta=0.01, answer=0.01, min_digits=4).correct


def test_the_verdict_does_not_depend_on_the_digits_printed(colt):
    verdicts = [marked(colt, INVERSE, x, "--digits", "1")["correct"] for x in ("0.2", "0.11509")]
    assert verdicts == [False, True]


@pytest.mark.parametrize(
    ("question", "answer", "sufficient"),
    [
        ("doubling-exact --eps 0.1", "430", False),
        ("intersection-sharp --n 2 --s 1 --eps 0.15", "2800", True),
    ],
)
def test_sufficiency_on_a_sawtooth(colt, question, answer, sufficient):
    assert marked(colt, question, answer)["still_sufficient"] is sufficient
    text = colt(f"check {question} --answer {answer}").out
    assert "so few" not in text and "larger than it need be" not in text


def test_a_huge_mark_has_a_repr():
    assert "9" * 5000 in repr(check("elimination", H="10^5000", answer=10**5000 - 1))


def test_whether_a_wrong_size_still_suffices(colt):
    verdicts = [marked(colt, ENJOY_SPORT, x)["still_sufficient"] for x in ("143", "98", "98.8")]
    assert verdicts == [True, False, None]
    assert "still sufficient" in colt(f"check {ENJOY_SPORT} --answer 143").out


@pytest.mark.parametrize(
    ("answer", "tolerance", "correct"),
    [("98", "1", True), ("97", "1", False), ("97", "3%", True), ("97", "0.02", False)],
)
def test_tolerance(colt, answer, tolerance, correct):
    assert marked(colt, ENJOY_SPORT, answer, "--tolerance", tolerance)["correct"] is correct


def test_an_unreadable_answer_is_bad_input(colt):
    run = colt(f"check {ENJOY_SPORT} --answer lots")
    assert run.code == 2 and "answer: 'lots' is not a number" in run.err


def test_from_python():
    mark = check("finite", H=973, eps=0.1, answer=494)
    assert (mark.correct, mark.expected, mark.diagnoses[0].id) == (False, 99, "variant")
    assert "agnostic" in mark.diagnoses[0].message and "494" in mark._repr_markdown_()
