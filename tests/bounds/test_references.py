"""A reference value for every bound, worked out apart from colt. delta is 0.05 unless given."""

import pytest
from statements import STATEMENTS

from colt_calc.registry.loading import load

REFERENCES = {
    "finite --H 973 --eps 0.1": 99,
    "conjunctions --n 10 --eps 0.1": 140,
    "agnostic --H 973 --eps 0.1": 494,
    "holdout --eps 0.1": 150,
    "vc --d 3 --eps 0.1": 1686,
    "halfspaces --n 2 --eps 0.1": 1686,
    "lower --d 3 --eps 0.1": 27,
    "lower-order --d 3 --eps 0.1": 60,  # (ln 20 + 3)/0.1 = 59.96
    "sauer --m 100 --d 3": 743908,
    "vc-intersection --d 3 --s 2": 31,
    "greedy-cover --s 2 --m 100": 10,
    "greedy-cover-vc --n 2 --s 2 --m 100": 341,
    "occam --p 10 --beta 0.5 --eps 0.1": 19219,
    "occam-vc --p 10 --beta 0.5 --eps 0.1": 31560736,
    "occam-polylog --p 10 --l 2 --eps 0.1": 33708052,
    "intersection --n 2 --s 2 --eps 0.1": 42312092,
    "doubling --eps 0.1": 1181,
    "doubling-round --i 1 --eps 0.1": 1403,
    "sq --Q 1000 --mu 0.5 --theta 0.1": 3179,
    "sq-vc --d 3 --mu 0.5 --theta 0.1": 41720,
    "sq-additive --Q 1000 --tau 0.05 --eta 0.2": 5888,
    "sq-additive --Q 1000 --tau 0.05": 2120,  # no noise by default: 200 ln 40000 = 2119.3
    "sq-noise --Q 1000 --mu 0.5 --theta 0.1 --eta 0.2": 23549,
    "sq-order --Q 1000 --mu 0.5 --theta 0.1": 397,
    "sq-vc-order --d 3 --mu 0.5 --theta 0.1": 480,
    "sq-noise-order --Q 1000 --mu 0.5 --theta 0.1 --eta 0.2 --rho 0.5": 2201,
    "sq-noise-vc-order --d 3 --mu 0.5 --theta 0.1 --eta 0.2 --rho 0.5": 4797,
    "sq-intersection --n 2 --s 2 --eps 0.1": 40832362,
    "noise --H 973 --eta 0.2 --eps 0.1": 5872,
    "halving --H 973": 9,
    "mistakes-lower --d 3": 3,
    "winnow --n 1024 --k 2 --alpha 2 --theta 512": 42,
    "winnow-divide --n 1024 --k 2 --alpha 2 --theta 512": 64,
    "weighted-majority --n 8 --loss 3 --beta 0.5": 14,
    "weighted-majority --n 8 --loss 0 --beta 0": 3,  # the halving algorithm: lg 8
    "weighted-majority-each --n 8 --k 2 --loss 3 --beta 0.5": 12,
    "weighted-majority-total --n 8 --k 2 --loss 3 --beta 0.5": 8,
    "monotone-dnf --n 2 --t 4": 8,
    "equivalence-to-pac --i 1 --eps 0.1": 37,
    "adaboost --gamma 0.1 --eps 0.1": 116,
    "finite-exact --H 973 --eps 0.1": 94,
    "finite-exact --H 8 --eps 1/2 --delta 1/4": 5,  # 8/2^5 is exactly 1/4
    "agnostic-two-sided --H 973 --eps 0.1": 529,
    "agnostic-erm --H 973 --eps 0.1": 2114,
    "holdout-two-sided --eps 0.1": 185,
    "occam-bits --bits 20 --eps 0.1": 169,  # (13.863 + 2.996)/0.1
    "vc-mitchell --d 3 --eps 0.1": 1899,
    "holdout-plan-explicit --expected-error 0.03 --eps 0.05": 2250,  # 250 (1.7308 + 1.2686)^2
    "conformal-explicit --alpha 0.1 --eps 0.05": 360,  # 120 ln 20
    "vc-anthony-bartlett --d 3 --eps 0.1": 723,
    "vc-shalev-shwartz --d 3 --eps 0.1": 3212,
    "vc-agnostic --d 3 --eps 0.1": 211885,
    "lower-agnostic --d 10 --eps 0.01 --delta 0.01": 313,  # 10/0.032 = 312.5
    "vc-uniform --d 3 --eps 0.1": 29903,
    "vc-uniform --growth m^d --d 10 --eps 0.05": 452957,
    "vc-rademacher --growth m^d --d 50 --m 10000": 0.331309,  # 0.3313088, rounded up
    "vc-parrondo --growth m^d --d 50 --m 10000": 0.223699,  # 0.2236983
    "vc-devroye --growth m^d --d 50 --m 10000": 0.215229,  # 0.2152280
    "vc-mohri --d 3 --m 1000": 0.240829,  # 0.2021258 + 0.0387023
    "sauer-sum --m 5 --d 3": 26,
    "sauer-sum --m 3 --d 10": 8,
    "thresholds --eps 0.1": 30,
    "boxes --n 2 --eps 0.1": 176,
    "elimination --H 973": 972,
    "find-s-mistakes --n 10": 11,
    "perceptron --radius 5 --margin 0.3": 277,  # 2500/9
    "perceptron --radius sqrt(2) --margin 0.1": 200,  # exactly
    "hedge --T 1000 --n 10": 33.9308,  # the root of 1151.29
    "hedge --T 1000 --n 1": 0,
    "vc-finite --H 6211": 12,  # 4096 <= 6211 < 8192
    "dfa --states 10": 10,
    "lower-excess-explicit --d 100 --eps 0.1": 124,
    "lower-excess-explicit --d 1000 --eps 0.01": 237392,
    "lower-excess-explicit --d 10^6 --eps 0.1": 1452118,
    "lower-chains-explicit --k 100 --eps 0.1": 797,  # 199*4 + 1
    "lower-chains-explicit --k 1000 --eps 0.01": 97952,
    "lower-chains-explicit --k 10^6 --eps 0.1": 7999997,
    "vc-union --a 3 --b 4": 8,
    "vc-network --weights 25 --units 6": 201,  # 50 lg 16.31 = 201.4
    "vc-votes --d 3 --T 10": 431,  # 88 lg 29.90 = 431.4
    "mistakes-to-pac --M 10 --eps 0.1": 530,  # 10 ln 200 = 52.98
}


@pytest.mark.parametrize(("arguments", "expected"), REFERENCES.items())
def test_reference_value(colt, arguments, expected):
    result = colt(f"bound {arguments}")
    assert (result.code, result.out) == (0, f"{expected}\n")


def test_every_bound_has_a_reference_value():
    assert {arguments.split()[0] for arguments in REFERENCES} | set(STATEMENTS) == set(
        load().entries
    )


@pytest.mark.parametrize(
    ("arguments", "reports"),
    [
        ("doubling --eps 0.1", {"threshold": 88}),
        ("doubling-round --i 1 --eps 0.1", {"threshold": 105}),  # 0.075 * 1403 = 105.2
        ("sq-intersection --n 2 --s 2 --eps 0.1", {"r": 14}),
        ("monotone-dnf --n 2 --t 4", {"equivalence": 5}),
        ("mistakes-to-pac --M 10 --eps 0.1", {"streak": 53}),
    ],
)
def test_reported_values(colt, arguments, reports):
    assert colt(f"bound {arguments} --format json").json["reports"] == reports


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("consistent --H 973 --eps 0.1", 99),
        ("hoeffding --H 973 --eps 0.1", 494),
        ("blumer --d 3 --eps 0.1", 1686),
        ("ehrenfeucht --d 3 --eps 0.1", 27),
        ("doubling-test --eps 0.1", 1181),
        ("angluin-laird --H 973 --eta 0.2 --eps 0.1", 5872),
    ],
)
def test_alias(colt, arguments, expected):
    assert colt(f"bound {arguments}").out == f"{expected}\n"


@pytest.mark.parametrize(
    ("last_inside", "first_outside"),
    [
        ("lower --d 2 --eps 0.1", "lower --d 1 --eps 0.1"),
        ("lower --d 3 --eps 1/8", "lower --d 3 --eps 0.125001"),
        ("lower --d 3 --eps 0.1 --delta 0.0714", "lower --d 3 --eps 0.1 --delta 1/14"),
        ("sauer --m 3 --d 3", "sauer --m 2 --d 3"),
        ("vc-mohri --m 3 --d 3", "vc-mohri --m 2 --d 3"),
        ("vc-devroye --m 3 --d 1", "vc-devroye --m 2 --d 1"),
        ("perceptron --radius 2 --margin 2", "perceptron --radius 2 --margin 2.01"),
        (
            "vc-shalev-shwartz --d 3 --eps 0.1 --delta 0.249",
            "vc-shalev-shwartz --d 3 --eps 0.1 --delta 0.25",
        ),
        (
            "lower-agnostic --d 2 --eps 0.0156 --delta 0.0156",
            "lower-agnostic --d 2 --eps 1/64 --delta 0.0156",
        ),
        (
            "lower-agnostic --d 2 --eps 0.0156 --delta 0.0156",
            "lower-agnostic --d 2 --eps 0.0156 --delta 1/64",
        ),
        ("vc-rademacher --growth m+1 --d 3 --m 7", "vc-rademacher --growth m+1 --d 3 --m 6"),
        ("occam-polylog --p 2 --l 1 --eps 0.1", "occam-polylog --p 1.99 --l 1 --eps 0.1"),
        ("occam-polylog --p 2 --l 1 --eps 0.1", "occam-polylog --p 2 --l 0.99 --eps 0.1"),
        ("sq --Q 9 --mu 0.5 --theta 1", "sq --Q 9 --mu 0.501 --theta 1"),
        ("noise --H 9 --eps 0.1 --eta 0.499", "noise --H 9 --eps 0.1 --eta 0.5"),
        ("winnow --n 4 --k 1 --alpha 3 --theta 1/3", "winnow --n 4 --k 1 --alpha 3 --theta 0.333"),
        ("winnow --n 4 --k 1 --alpha 1.01 --theta 2", "winnow --n 4 --k 1 --alpha 1 --theta 2"),
        ("weighted-majority --n 8 --loss 0 --beta 0", "weighted-majority --n 8 --loss 1 --beta 0"),
        (
            "weighted-majority-total --n 8 --k 8 --loss 0 --beta 0",
            "weighted-majority-total --n 8 --k 9 --loss 0 --beta 0",
        ),
    ],
)
def test_a_condition_ends_where_the_theorem_does(colt, last_inside, first_outside):
    assert colt(f"bound {last_inside}").code == 0
    assert colt(f"bound {first_outside}").code == 3
