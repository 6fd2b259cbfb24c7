"""The names that release 1.0.0 offered a course's file. Never edit them.

A file builds on these and on the shared parameters of formulas.yaml, which a test freezes. So
nothing that colt gains later can stop the file from opening, or change what it says.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A parameter becomes a flag and a column, so it cannot take one of these names.
RESERVED = _words("""
    Phi and answer binomial_cdf binomial_sum binomial_tail bound ceil class digits e exp
    factorial floor for force format from guarantee help hypergeometric_cdf kl least lg ln log
    log10 logbase max min or output over pi plot points product quiet registry setting sqrt
    steps symbolic to tolerance unseen_tail
""")
# A call by one of these names always means colt's function.
FUNCTIONS_NOT_RESERVED = _words("C log2 binomial choose comb ceiling")

# A file that takes one of these ids or aliases means to replace the built-in bound.
BOUNDS = _words("""
    finite finite-exact conjunctions agnostic agnostic-two-sided agnostic-erm vc vc-mitchell
    vc-anthony-bartlett vc-shalev-shwartz vc-implicit vc-shawe-taylor vc-ghost vc-hypergeometric
    hanneke vc-agnostic vc-uniform vc-rademacher vc-parrondo vc-devroye vc-mohri lower
    lower-exact lower-cantelli lower-agnostic lower-order sauer sauer-sum vc-intersection occam
    occam-bits occam-vc occam-polylog compression pac-bayes-kl pac-bayes-mcallester thresholds
    boxes scenario scenario-explicit halfspaces greedy-cover greedy-cover-vc intersection
    intersection-sharp sq-intersection holdout holdout-two-sided holdout-exact holdout-kl
    doubling doubling-round doubling-exact noise noise-sharp sq sq-vc sq-additive sq-noise
    sq-order sq-vc-order sq-noise-order sq-noise-vc-order halving elimination find-s-mistakes
    mistakes-lower perceptron winnow winnow-divide weighted-majority weighted-majority-each
    weighted-majority-total hedge monotone-dnf equivalence-to-pac mistakes-to-pac adaboost
    consistent hoeffding blumer ehrenfeucht doubling-test angluin-laird
""")
GUARANTEES = _words("""
    realizable excess-risk one-sided two-sided noisy
""")
REFERENCES = _words("""
    goldman slides proofs abu-mostafa12 angluin88 angluin-laird88 anthony-bartlett99
    aslam-decatur97 blumer87 blumer89 campi-garatti08 cesa-bianchi-lugosi06 devroye82
    ehrenfeucht89 freund-schapire97 floyd-warmuth95 hanneke16 haussler91 hoeffding63 langford05
    leboeuf21 littlestone88 littlestone-warmuth94 maurer04 mcallester03 mitchell97 mohri18
    novikoff62 parrondo93 sauer72 shawe-taylor93 shalev-shwartz14
""")
