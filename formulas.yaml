# Every bound that colt knows. A course's own file (--registry) has the same format.
#
# Formulas use + - * / ^ and parentheses; products always need their *. Logarithms name their
# base: ln, lg (base 2), log10, logbase(b, x). A bound has either a `formula` for the parameter
# that it `gives`, or an `inequality` that large enough values of that parameter meet.
#
# `monotone` says how the answer moves as each parameter grows: up, down, or "none, REASON".
# `source` items start with a key of `references`. An `example` holds inputs and an `answer` that
# comes from outside colt. The keys that only steer or limit a search come last in an entry.
# docs/registry.md describes every key and function.
version: 1

# Never edited, since a course's file inherits from them. A new bound declares its own.
parameters:
  m: {meaning: sample size, type: integer, domain: "[1, inf)", aliases: [samples]}
  eps:
    meaning: error allowed
    type: real
    domain: (0, 1)
    aliases: [epsilon]
    complement: accuracy
    vacuous: true
  delta:
    meaning: chance of failure allowed
    type: real
    domain: (0, 1)
    default: 0.05
    complement: confidence
    vacuous: true
  H: {meaning: number of hypotheses, type: integer, domain: "[1, inf)", aliases: [hypotheses]}
  d: {meaning: VC dimension, type: integer, domain: "[1, inf)", aliases: [vc-dim]}
  n: {meaning: number of attributes, type: integer, domain: "[1, inf)"}
  k: {meaning: number of relevant attributes, type: integer, domain: "[1, inf)"}
  s: {meaning: number of halfspaces in the target, type: integer, domain: "[1, inf)"}
  t: {meaning: number of terms in the target, type: integer, domain: "[1, inf)"}
  i: {meaning: number of the round, type: integer, domain: "[1, inf)"}
  c: {meaning: constant hidden by the order of growth, type: real, domain: "(0, inf)", default: 1}
  p: {meaning: factor in the bound on the VC dimension, type: real, domain: "[1, inf)"}
  l: {meaning: power of lg m in the bound on the VC dimension, type: real, domain: "[0, inf)"}
  beta: {meaning: power of m in the bound on the VC dimension, type: real, domain: "[0, 1)"}
  Q: {meaning: number of possible queries, type: integer, domain: "[1, inf)"}
  mu: {meaning: relative error of a query, type: real, domain: "(0, 1)"}
  theta: {meaning: probability below which a query may go unanswered, type: real, domain: "(0, 1]"}
  tau: {meaning: additive error of a query, type: real, domain: "(0, 1)"}
  rho: {meaning: query-dependent factor between theta and 1, type: real, domain: "(0, 1]"}
  eta: {meaning: chance that a label is flipped, type: real, domain: "[0, 1]"}
  alpha: {meaning: factor by which a weight is promoted, type: real, domain: "(0, inf)"}
  loss: {meaning: mistakes of the best expert, type: integer, domain: "[0, inf)"}
  gamma: {meaning: edge of each weak hypothesis over guessing, type: real, domain: "(0, 0.5]"}
  mistakes: {meaning: number of mistakes, type: integer, domain: "[0, inf)"}
  labelings: {meaning: number of labelings, type: integer, domain: "[1, inf)"}
  dimension: {meaning: VC dimension of the combined class, type: integer, domain: "[1, inf)"}
  halfspaces: {meaning: number of halfspaces chosen, type: integer, domain: "[1, inf)"}
  queries: {meaning: number of membership queries, type: integer, domain: "[1, inf)"}
  rounds: {meaning: number of boosting rounds, type: integer, domain: "[1, inf)"}
  bits: {meaning: bits that describe a hypothesis, type: integer, domain: "[1, inf)"}
  radius: {meaning: greatest length of an example, type: real, domain: "(0, inf)"}
  margin: {meaning: least distance from an example to the separator, type: real, domain: "(0, inf)"}
  T: {meaning: number of rounds, type: integer, domain: "[1, inf)"}
  regret: {meaning: total loss beyond the best expert's, type: real, domain: "[0, inf)"}
  M: {meaning: mistake bound of the online learner, type: integer, domain: "[1, inf)"}
  risk: {meaning: training error averaged over the posterior, type: real, domain: "[0, 1)"}
  KL: {meaning: relative entropy from the posterior to the prior, type: real, domain: "[0, inf)"}
  growth:
    meaning: most labelings of m points
    type: function
    argument: m
    default: m^d+1
    requires: ["growth(m) >= 2^min(m, d)", "growth(m) >= 1"]

references:
  goldman: Goldman, "Computational Learning Theory"
  slides: Lecture slides on Mitchell, Machine Learning, sections 7.1-7.3
  proofs: Proved in colt's docs/proofs.md
  abu-mostafa12: Abu-Mostafa, Magdon-Ismail and Lin (2012), Learning From Data
  angluin87: Angluin (1987), "Learning regular sets from queries and counterexamples"
  angluin88: Angluin (1988), "Queries and concept learning"
  angluin-laird88: Angluin and Laird (1988), "Learning from noisy examples"
  anthony-bartlett99: Anthony and Bartlett (1999), Neural Network Learning
  aslam-decatur97: >-
    Aslam and Decatur (1997), "Specification and simulation of statistical query algorithms"
  baum-haussler89: Baum and Haussler (1989), "What size net gives valid generalization?"
  blumer87: Blumer, Ehrenfeucht, Haussler and Warmuth (1987), "Occam's razor"
  blumer89: >-
    Blumer, Ehrenfeucht, Haussler and Warmuth (1989), "Learnability and the Vapnik-Chervonenkis
    dimension"
  campi-garatti08: >-
    Campi and Garatti (2008), "The exact feasibility of randomized solutions of uncertain convex
    programs"
  campi-garatti11: >-
    Campi and Garatti (2011), "A sampling-and-discarding approach to chance-constrained
    optimization: feasibility and optimality"
  campi-garatti18: Campi and Garatti (2018), Introduction to the Scenario Approach
  cesa-bianchi-lugosi06: Cesa-Bianchi and Lugosi (2006), Prediction, Learning, and Games
  clopper-pearson34: >-
    Clopper and Pearson (1934), "The use of confidence or fiducial limits illustrated in the case
    of the binomial"
  devroye82: Devroye (1982), "Bounds for the uniform deviation of empirical measures"
  ehrenfeucht89: >-
    Ehrenfeucht, Haussler, Kearns and Valiant (1989), "A general lower bound on the number of
    examples needed for learning"
  freund-schapire97: >-
    Freund and Schapire (1997), "A decision-theoretic generalization of on-line learning"
  floyd-warmuth95: >-
    Floyd and Warmuth (1995), "Sample compression, learnability, and the Vapnik-Chervonenkis
    dimension"
  hanneke16: Hanneke (2016), "The optimal sample complexity of PAC learning"
  haussler91: >-
    Haussler, Kearns, Littlestone and Warmuth (1991), "Equivalence of models for polynomial
    learnability"
  hoeffding63: Hoeffding (1963), "Probability inequalities for sums of bounded random variables"
  langford-caruana01: Langford and Caruana (2001), "(Not) bounding the true error"
  langford05: Langford (2005), "Tutorial on practical prediction theory for classification"
  leboeuf21: >-
    Leboeuf, LeBlanc and Marchand (2021), "Improving generalization bounds for VC classes using the
    hypergeometric tail inversion"
  littlestone88: Littlestone (1988), "Learning quickly when irrelevant attributes abound"
  littlestone-warmuth94: Littlestone and Warmuth (1994), "The weighted majority algorithm"
  maurer04: Maurer (2004), "A note on the PAC Bayesian theorem"
  maurer-pontil09: >-
    Maurer and Pontil (2009), "Empirical Bernstein bounds and sample variance penalization"
  mcallester03: McAllester (2003), "PAC-Bayesian stochastic model selection"
  mcnemar47: >-
    McNemar (1947), "Note on the sampling error of the difference between correlated proportions"
  mitchell97: Mitchell (1997), Machine Learning
  mohri18: Mohri, Rostamizadeh and Talwalkar (2018), Foundations of Machine Learning
  novikoff62: Novikoff (1962), "On convergence proofs on perceptrons"
  parrondo93: >-
    Parrondo and Van den Broeck (1993), "Vapnik-Chervonenkis bounds for generalization"
  sauer72: Sauer (1972), "On the density of families of sets"
  shawe-taylor93: >-
    Shawe-Taylor, Anthony and Biggs (1993), "Bounding sample size with the Vapnik-Chervonenkis
    dimension"
  shalev-shwartz14: Shalev-Shwartz and Ben-David (2014), Understanding Machine Learning
  vovk12: Vovk (2012), "Conditional validity of inductive conformal predictors"

# Whom a bound is for. `colt simulate` gives a verdict only if that learner ran.
learners:
  any: any learner
  consistent: any consistent learner
  erm: any learner that minimises training error
  fewest-disagreements: any learner that minimises disagreements
  random-ties: fewest disagreements, with ties broken at random
  random-consistent: a uniformly random consistent hypothesis
  fixed: a model fixed before the test
  one-inclusion: a vote of one-inclusion predictors
  closure: the closure of the examples
  left-neighbour: the nearest example to the left
  lifted-margin: the widest margin, lifted to balls
  every: every learner
  every-deterministic: every deterministic learner
  hanneke: Hanneke's majority vote
  occam: a consistent learner with short hypotheses
  occam-vc: a consistent learner whose class grows slowly
  compression: a compression scheme
  tightest-fit: the tightest fit
  widest-margin: the widest margin
  widest-margin-monomials: the widest margin over the monomials
  widest-margin-offset: the widest margin, with an offset
  find-s-complement: FIND-S on the complement
  convex-program: the optimum of a convex program
  greedy-cover: greedy set cover
  sq-greedy-cover: greedy set cover with statistical queries
  sq: any statistical query learner
  halving: the halving algorithm
  consistent-online: any consistent online learner
  find-s: FIND-S
  find-s-monotone: FIND-S without negations
  perceptron: the perceptron
  winnow-zero: Winnow, demoting to zero
  winnow-divide: Winnow, demoting by division
  weighted-majority: weighted majority
  hedge: Hedge, or exponential weights
  monotone-dnf: Angluin's monotone DNF learner
  l-star: Angluin's L*
  equivalence-queries: any learner that asks equivalence queries
  conservative-online: any deterministic online learner, updated on its mistakes only
  adaboost: AdaBoost

# What `compare` ranks. The first guarantee of each setting is its default.
guarantees:
  realizable:
    setting: realizable
    statement: error at most eps, when the class holds the target
  excess-risk:
    setting: agnostic
    statement: error within eps of the best in the class
  one-sided:
    setting: agnostic
    statement: true error at most training error plus eps, for every hypothesis
  two-sided:
    setting: agnostic
    statement: true and training error within eps of each other, for every hypothesis
  noisy:
    setting: noisy
    statement: error at most eps, when labels are flipped at rate eta
  true-error:
    setting: agnostic
    statement: true error at most eps, for a hypothesis with k errors on the sample
    gap: one-sided

# The traits of the hardest class of which only d, or only H, is known. A named class has its own.
#   chains: disjoint infinite ordered sets, on which it has every choice of one cut in each
#   anchors: 1 if a further point can keep one label while d points are shattered
#   independent: hypotheses whose errors can be independent
#   shatters: for a class whose d is only an upper bound, points that it is known to shatter
hardest:
  d: {chains: d, anchors: 1}
  H: {d: floor(lg(H)), anchors: 1, independent: H}

errata:
  occam-size:
    title: Occam's bound counts bits, not VC dimension
    printed: >-
      Goldman, section 3.1, gives the sample size max(2/eps ln(1/delta), (2 ln(2)
      p/eps)^(1/(1-beta))) for hypotheses of VC dimension at most p m^beta.
    problem: >-
      That size is enough only when there are at most 2^(p m^beta) hypotheses. Rectangles have VC
      dimension 4, so p = 4 and beta = 0 would give m = 60 at eps = 0.1 and delta = 0.05. Yet the
      tightest rectangle around 60 uniform points of the unit square misses more than a tenth of
      it with probability 0.1288. For a VC dimension, use occam-vc.
  winnow-demotion:
    title: Winnow's printed bound belongs to another update rule
    printed: >-
      Goldman, section 4.1.1, bounds the mistakes of Figure 6, which demotes a weight by dividing
      it by alpha, by alpha k (log_alpha(theta) + 1) + n/theta.
    problem: >-
      That bound is for the version that demotes a weight to zero. With n = 32, k = 1, alpha = 2
      and theta = 16 it allows 12 mistakes, and there is a sequence on which Figure 6 makes 13.
      For Figure 6, use winnow-divide.
  greedy-factor:
    title: The size of the greedy cover lacks a factor s
    printed: >-
      Goldman, section 3.1, says that greedy covering fits a sample S with at most ln|S| + 1
      halfspaces.
    problem: >-
      That is the ratio to the best cover, which may itself need s halfspaces. Label the corners
      of a square positive, and one point just outside the middle of each edge negative. No
      halfspace that keeps the corners cuts off two negatives, so 4 are needed, while ln(8) + 1
      is 3.08.
  greedy-chain:
    title: The simplified VC dimension of the greedy cover fails for small samples
    printed: >-
      Goldman, section 3.1, continues 2(d+1) s (1 + ln m) lg(3s (1 + ln m)) <= 3ds (ln m)^2, in d
      dimensions, and then takes p = 3ds and l = 3.
    problem: >-
      At d = s = 2 and m = 100 the left side is above 341 and the right side below 255. The power
      of the logarithm is also l = 2, not 3. The sample size in Figure 4 is right all the same: it
      is occam-polylog at p = 3ds and l = 2.
  sauer-range:
    title: The closed form of Sauer's bound needs m >= d
    printed: >-
      Goldman, section 3.1, bounds the labelings of m points by (em/d)^d, with no condition on m.
    problem: >-
      At d = 10 and m = 1 this allows 0.0000022 labelings of a point that can have 2. For m below
      d, the bound is 2^m.
  fixed-combination:
    title: The combining function must be fixed
    printed: >-
      Goldman, section 3.1, extends the bound 2ds lg(3s) from intersections of s concepts to any
      Boolean function of them.
    problem: >-
      It holds for each fixed function, but not when a hypothesis may choose its own. The 8
      coordinates of {0,1}^8 form a class of VC dimension 3, for which the bound at s = 8 is 220.
      Their Boolean functions shatter all 256 points.
  doubling-rounds:
    title: The doubling test covers one round only
    printed: >-
      Goldman, section 3, tests the hypothesis of every round on 32/eps ln(2/delta) examples.
    problem: >-
      Each round is another chance to accept a bad hypothesis, and the chances add up: at eps = 0.1
      and delta = 0.05, fifty hypotheses with error just above eps get one accepted with
      probability above delta. Test round i at delta/2^i, as doubling-round does, and run the
      learner at eps/2 and delta/4.
  agnostic-excess:
    title: The agnostic bound's derivation has an inequality the wrong way round
    printed: >-
      The slides derive the sample size (ln H + ln(1/delta))/(2 eps^2) from
      delta <= H exp(-2 m eps^2).
    problem: >-
      The inequality should read delta >= H exp(-2 m eps^2). The size itself is right. A
      caution, and no fault of the slides: it bounds true error by training error plus eps, and
      does not put the learner within eps of the best true error. Take two
      opposite hypotheses with errors 0.449 and 0.551. At eps = 0.1 and delta = 0.05 the
      size is 185, and the worse one makes fewer training errors with probability 0.082.
  algorithm-slips:
    title: Slips in halving, the monotone DNF learner and AdaBoost
    printed: >-
      In Goldman, section 4.1.2 has the halving algorithm halve its pool at every step; Figure 8
      clears the bits of a counterexample in turn, in a line that is garbled in the copy consulted;
      and Figure 9 multiplies weights by eps_t/(1 - eps_t) even when the error eps_t is 0.
    problem: >-
      The pool is sure to halve only on a mistake: when all candidates agree, none goes. Figure 8
      must keep each bit that it has cleared, or for the target "y1 or y2" the counterexample 11
      loses both variables. Figure 9 divides by zero when a weak hypothesis is perfect, and should
      stop and return that hypothesis.

bounds:
  # ==============================================================================================
  # THE TWO TEXTS: Goldman's chapter, and the slides on Mitchell
  # ==============================================================================================

  # --- Finite classes ---

  finite:
    title: Consistent learner in a finite class
    aliases: [consistent]
    topic: Finite classes
    keywords:
      [Haussler, epsilon-exhausted version space, realizable, Valiant, PAC, cardinality,
       union bound, Occam's razor]
    family: the finite-class bound
    formula: (ln(H) + ln(1/delta))/eps
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of size {H} has error at most
      {eps}, except with probability {delta}.
    learner: consistent
    source: [slides]
    standing: printed
    note: Solved for delta, this is H exp(-eps m).
    compare: {guarantees: realizable}
    example: {H: 973, eps: 0.1, answer: 99}

  conjunctions:
    title: Conjunctions of Boolean literals
    topic: Finite classes
    keywords: [FIND-S, Valiant]
    formula: (n*ln(3) + ln(1/delta))/eps
    monotone: {n: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by a conjunction over {n} attributes, every consistent conjunction
      has error at most {eps}, except with probability {delta}.
    learner: consistent
    source: [slides]
    standing: printed
    note: >-
      This is the finite-class bound at H = 3^n, since each attribute is required, negated or left
      out.
    compare: {guarantees: realizable, needs: the class of conjunctions}
    example: {n: 10, eps: 0.1, answer: 140}

  agnostic:
    title: Agnostic bound for a finite class
    aliases: [hoeffding]
    topic: Finite classes
    keywords: [Hoeffding, Chernoff, union bound, inconsistent hypotheses]
    family: the agnostic bound
    formula: (ln(H) + ln(1/delta))/(2*eps^2)
    parameters:
      eps: {meaning: gap allowed between true and training error}
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of size {H} has true error at most its
      training error plus {eps}, except with probability {delta}.
    learner: any
    source: [slides]
    standing: printed
    errata: [agnostic-excess]
    note: The bound is one-sided, and the target need not be in the class.
    compare: {guarantees: one-sided}
    gap: one-sided
    example: {H: 973, eps: 0.1, answer: 494}

  # --- VC dimension ---

  vc:
    title: VC bound of Blumer et al.
    aliases: [blumer]
    topic: VC dimension
    keywords: [Vapnik-Chervonenkis, realizable, BEHW]
    family: the VC bound
    formula: max(4/eps*lg(2/delta), 8*d/eps*lg(13/eps))
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: [blumer89, "goldman, section 3.1"]
    standing: printed
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 1686}

  lower-order:
    title: Lower bound, as an order of growth
    topic: VC dimension
    family: the lower bound
    kind: order
    formula: c*(ln(1/delta) + d)/eps
    monotone: {c: up, d: up, eps: down, delta: down}
    guarantee: >-
      If the unknown constant were {c}, learning a class of VC dimension {d} to error {eps}, except
      with probability {delta}, would need about {m} examples in the worst case.
    learner: every
    source: [ehrenfeucht89, "goldman, section 3.1"]
    standing: printed
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 60}

  sauer:
    title: Sauer's bound on the number of labelings
    topic: VC dimension
    keywords: [Shelah, growth function, shattering, dichotomies]
    family: Sauer's bound
    gives: labelings
    kind: upper
    formula: (e*m/d)^d
    parameters:
      m: {meaning: number of points}
    conditions: [m >= d]
    monotone: {m: up, d: up}
    guarantee: A class of VC dimension {d} labels any {m} points in at most {labelings} ways.
    source: [sauer72, "goldman, section 3.1"]
    standing: printed
    errata: [sauer-range]
    example: {m: 100, d: 3, answer: 743908}

  vc-intersection:
    title: VC dimension of intersections
    topic: VC dimension
    gives: dimension
    kind: upper
    formula: 2*d*s*lg(3*s)
    parameters:
      d: {meaning: VC dimension of the base class}
      s: {meaning: number of concepts intersected}
    monotone: {d: up, s: up}
    guarantee: >-
      The intersections of up to {s} concepts from a class of VC dimension {d} have VC dimension at
      most {dimension}.
    source: [blumer89, "goldman, section 3.1"]
    standing: printed
    errata: [fixed-combination]
    note: The same holds for unions, and for any one fixed Boolean function of s concepts.
    example: {d: 3, s: 2, answer: 31}

  # --- Occam's razor ---

  occam:
    title: Occam's razor, by description length
    topic: Occam's razor
    family: Occam's razor
    formula: max(2/eps*ln(1/delta), (2*ln(2)*p/eps)^(1/(1 - beta)))
    parameters:
      p: {meaning: factor in the bound on the description length}
      beta: {meaning: power of m in the bound on the description length}
    monotone: {p: up, beta: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a consistent learner that chooses among at most 2^({p} * {m}^{beta})
      hypotheses, fixed before the sample is seen, has error at most {eps}, except with probability
      {delta}.
    learner: occam
    source: [blumer87, "goldman, section 3.1"]
    standing: corrected
    errata: [occam-size]
    note: The set of hypotheses may depend on the size of the sample, but not on its contents.
    compare: {guarantees: realizable, needs: a bound on hypothesis length}
    example: {p: 10, beta: 0.5, eps: 0.1, answer: 19219}

  # --- Halfspaces and their intersections ---

  halfspaces:
    title: Halfspaces
    topic: Halfspaces and their intersections
    keywords: [linear separators, hyperplanes, perceptron]
    formula: max(4/eps*lg(2/delta), 8*(n + 1)/eps*lg(13/eps))
    parameters:
      n: {meaning: number of dimensions}
    monotone: {n: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent halfspace in {n} dimensions has error at most {eps},
      except with probability {delta}.
    learner: consistent
    source: ["goldman, Figure 3"]
    standing: printed
    note: This is the bound vc at d = n + 1.
    compare: {guarantees: realizable, needs: the class of halfspaces}
    example: {n: 2, eps: 0.1, answer: 1686}

  greedy-cover:
    title: Size of a greedy cover
    topic: Halfspaces and their intersections
    gives: halfspaces
    kind: upper
    formula: s*ln(m) + 1
    monotone: {s: up, m: up}
    guarantee: >-
      On {m} examples labeled by an intersection of {s} halfspaces, greedy covering finds a
      consistent intersection of at most {halfspaces} halfspaces.
    learner: greedy-cover
    source: ["goldman, section 3.1", proofs]
    standing: corrected
    errata: [greedy-factor]
    example: {s: 2, m: 100, answer: 10}

  greedy-cover-vc:
    title: VC dimension of greedy covers
    topic: Halfspaces and their intersections
    gives: dimension
    kind: upper
    formula: 2*(n + 1)*s*(1 + ln(m))*lg(3*s*(1 + ln(m)))
    parameters:
      n: {meaning: number of dimensions}
      dimension: {meaning: VC dimension of the possible covers}
    monotone: {n: up, s: up, m: up}
    guarantee: >-
      The hypotheses that greedy covering can return, on {m} examples labeled by an intersection
      of {s} halfspaces in {n} dimensions, have VC dimension at most {dimension}.
    learner: greedy-cover
    source: ["goldman, section 3.1"]
    standing: printed
    errata: [greedy-chain]
    example: {n: 2, s: 2, m: 100, answer: 341}

  intersection:
    title: Intersections of halfspaces, by greedy covering
    topic: Halfspaces and their intersections
    family: the bound for intersections of halfspaces
    formula: max(4/eps*lg(2/delta), 192*n*s/eps*(6 + 4*lg(3) + lg(n*s/eps))^3)
    parameters:
      n: {meaning: number of dimensions}
    monotone: {n: up, s: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by an intersection of {s} halfspaces in {n} dimensions, greedy
      covering has error at most {eps}, except with probability {delta}.
    learner: greedy-cover
    source: ["goldman, Figure 4"]
    standing: printed
    errata: [greedy-chain]
    note: The figure writes d for the number of dimensions.
    compare: {guarantees: realizable, needs: intersections of halfspaces}
    example: {n: 2, s: 2, eps: 0.1, answer: 42312092}

  sq-intersection:
    title: Intersections of halfspaces, by statistical queries
    topic: Halfspaces and their intersections
    formula: max(24*r/eps*lg(4/delta), 96*(n + 1)*r^2*lg(3*r)/eps*lg(78*r/eps))
    where:
      r: ceil(2*s*ln(3/eps))
    reports:
      r: most rounds of covering
    parameters:
      m: {meaning: number of unlabeled examples}
      n: {meaning: number of dimensions}
    monotone: {n: up, s: up, eps: down, delta: down}
    guarantee: >-
      With {m} unlabeled examples and valid answers to its statistical queries, greedy covering
      learns an intersection of {s} halfspaces in {n} dimensions to error at most {eps} within {r}
      rounds, except with probability {delta}.
    learner: sq-greedy-cover
    source: ["goldman, Figure 5"]
    standing: printed
    note: >-
      The figure writes d for the number of dimensions, and does not round r up. The labeled
      examples that answer the queries are extra; this sample leaves half of delta for them.
    example: {n: 2, s: 2, eps: 0.1, answer: 40832362}

  # --- Testing a hypothesis ---

  holdout:
    title: Test set for one hypothesis
    topic: Testing a hypothesis
    keywords: [Hoeffding, Chernoff, validation set, coin]
    family: the test-set bound
    formula: ln(1/delta)/(2*eps^2)
    parameters:
      m: {meaning: size of the test set}
      eps: {meaning: gap allowed between true and test error}
    monotone: {eps: down, delta: down}
    guarantee: >-
      With {m} test examples, a hypothesis fixed beforehand has true error at most its test error
      plus {eps}, except with probability {delta}.
    source: [slides]
    standing: printed
    note: This is Hoeffding's inequality, on one side.
    gap: one-sided
    example: {eps: 0.1, answer: 150}

  doubling:
    title: Hypothesis test of the doubling technique
    aliases: [doubling-test]
    topic: Testing a hypothesis
    keywords: [Chernoff]
    family: the doubling test
    formula: 32/eps*ln(2/delta)
    where:
      threshold: floor(3*eps*m/4)
    reports:
      threshold: most test errors of an accepted hypothesis
    parameters:
      m: {meaning: size of the test set}
    monotone: {eps: down, delta: down}
    guarantee: >-
      A test that allows {threshold} errors on {m} fresh examples rejects a hypothesis with error
      above {eps}, and accepts one with at most half that error, except with probability {delta}.
    source: [haussler91, "goldman, section 3"]
    standing: printed
    errata: [doubling-rounds]
    example: {eps: 0.1, answer: 1181}

  # --- Noise and statistical queries ---

  sq-order:
    title: Statistical queries, as an order of growth
    topic: Noise and statistical queries
    family: the statistical query simulation
    kind: order
    formula: c*ln(Q/delta)/(mu^2*theta)
    monotone: {c: up, Q: up, mu: down, theta: down, delta: down}
    guarantee: >-
      If the unknown constant were {c}, then {m} noise-free examples would answer {Q} queries at
      relative error {mu} and threshold {theta}, except with probability {delta}.
    learner: sq
    source: [aslam-decatur97, "goldman, section 3.3"]
    standing: printed
    example: {Q: 1000, mu: 0.5, theta: 0.1, answer: 397}

  sq-vc-order:
    title: Queries of finite VC dimension, as an order of growth
    topic: Noise and statistical queries
    family: the statistical query simulation
    kind: order
    formula: c*(d*ln(1/(mu*theta)) + ln(1/delta))/(mu^2*theta)
    parameters:
      d: {meaning: VC dimension of the query family}
    monotone: {c: up, d: up, mu: down, theta: down, delta: down}
    guarantee: >-
      If the unknown constant were {c}, then {m} noise-free examples would answer a query family of
      VC dimension {d} at relative error {mu} and threshold {theta}, except with probability
      {delta}.
    learner: sq
    source: [aslam-decatur97, "goldman, section 3.3"]
    standing: printed
    refuses_class: d is the VC dimension of the query family, not of the hypotheses
    example: {d: 3, mu: 0.5, theta: 0.1, answer: 480}

  sq-noise-order:
    title: Statistical queries under noise, as an order of growth
    topic: Noise and statistical queries
    family: the statistical query simulation
    kind: order
    formula: c*ln(Q/delta)/(mu^2*theta*rho*(1 - 2*eta)^2)
    parameters:
      eta: {meaning: upper bound on the chance that a label is flipped}
    conditions: [eta < 1/2, theta <= rho]
    monotone: {c: up, Q: up, mu: down, theta: down, rho: down, eta: up, delta: down}
    guarantee: >-
      If the unknown factor were {c}, then {m} examples with noise rate at most {eta} would answer
      {Q} queries at relative error {mu} and threshold {theta}, except with probability {delta}.
    learner: sq
    source: [aslam-decatur97, "goldman, section 3.3"]
    standing: printed
    note: >-
      The chapter states this with a soft O, so c also hides logarithmic factors. It says of rho
      only that it lies between theta and 1; rho = theta is the worst case.
    example: {Q: 1000, mu: 0.5, theta: 0.1, rho: 0.5, eta: 0.2, answer: 2201}

  sq-noise-vc-order:
    title: Queries of finite VC dimension under noise, as an order of growth
    topic: Noise and statistical queries
    family: the statistical query simulation
    kind: order
    formula: c*d/(mu^2*theta*rho*(1 - 2*eta)^2)*(ln(1/(mu*theta*rho*(1 - 2*eta))) + ln(1/delta))
    parameters:
      d: {meaning: VC dimension of the query family}
      eta: {meaning: upper bound on the chance that a label is flipped}
    conditions: [eta < 1/2, theta <= rho]
    monotone: {c: up, d: up, mu: down, theta: down, rho: down, eta: up, delta: down}
    guarantee: >-
      If the unknown constant were {c}, then {m} examples with noise rate at most {eta} would answer
      a query family of VC dimension {d} at relative error {mu} and threshold {theta}, except with
      probability {delta}.
    learner: sq
    source: [aslam-decatur97, "goldman, section 3.3"]
    standing: printed
    note: >-
      The chapter says of rho only that it lies between theta and 1; rho = theta is the worst case.
    refuses_class: d is the VC dimension of the query family, not of the hypotheses
    example: {d: 3, mu: 0.5, theta: 0.1, rho: 0.5, eta: 0.2, answer: 4797}

  # --- Mistake bounds ---

  halving:
    title: Halving algorithm
    topic: Mistake bounds
    keywords: [Littlestone, online learning, version space, Mitchell]
    family: the mistake bound for a finite class
    gives: mistakes
    kind: upper
    formula: lg(H)
    monotone: {H: up}
    guarantee: >-
      The halving algorithm makes at most {mistakes} mistakes on any sequence labeled by a member
      of a class of size {H}.
    learner: halving
    source: ["goldman, section 4.1.2"]
    standing: printed
    errata: [algorithm-slips]
    example: {H: 973, answer: 9}

  mistakes-lower:
    title: Lower bound on mistakes
    topic: Mistake bounds
    keywords: [online learning]
    gives: mistakes
    kind: necessary
    formula: d
    monotone: {d: up}
    guarantee: >-
      Every deterministic learner for a class of VC dimension {d} can be forced to make at least
      {mistakes} mistakes.
    learner: every-deterministic
    source: [littlestone88, "goldman, section 4.1"]
    standing: printed
    example: {d: 3, answer: 3}

  winnow:
    title: Winnow, demoting to zero
    topic: Mistake bounds
    keywords: [online learning]
    family: the Winnow bound
    gives: mistakes
    kind: upper
    formula: alpha*k*(logbase(alpha, theta) + 1) + n/theta
    parameters:
      theta: {meaning: threshold on the weighted sum, domain: "(0, inf)"}
    conditions: [alpha > 1, theta >= 1/alpha]
    monotone:
      n: up
      k: up
      alpha: none, for theta above 1 the bound first falls and then rises as alpha grows
      theta: none, the bound falls until theta = n ln(alpha)/(alpha k) and then rises
    guarantee: >-
      Winnow with starting weights 1, factor {alpha} and threshold {theta}, demoting weights to
      zero, makes at most {mistakes} mistakes on a monotone disjunction of up to {k} of {n}
      attributes.
    learner: winnow-zero
    source: [littlestone88, "goldman, section 4.1.1"]
    standing: printed
    errata: [winnow-demotion]
    example: {n: 1024, k: 2, alpha: 2, theta: 512, answer: 42}

  winnow-divide:
    title: Winnow, demoting by division
    topic: Mistake bounds
    family: the Winnow bound
    gives: mistakes
    kind: upper
    formula: (alpha + 1)*k*(logbase(alpha, theta) + 1) + alpha*n/((alpha - 1)*theta)
    parameters:
      alpha: {meaning: factor by which a weight is promoted or demoted}
      theta: {meaning: threshold on the weighted sum, domain: "(0, inf)"}
    conditions: [alpha > 1, theta >= 1/alpha]
    monotone:
      n: up
      k: up
      alpha: none, the bound first falls and then rises as alpha grows
      theta: >-
        none, the bound falls until theta = alpha n ln(alpha)/((alpha^2 - 1) k) and then rises
    guarantee: >-
      Winnow with starting weights 1, factor {alpha} and threshold {theta}, demoting weights by
      division, makes at most {mistakes} mistakes on a monotone disjunction of up to {k} of {n}
      attributes.
    learner: winnow-divide
    source: ["goldman, Figure 6", proofs]
    standing: corrected
    errata: [winnow-demotion]
    example: {n: 1024, k: 2, alpha: 2, theta: 512, answer: 64}

  weighted-majority:
    title: Weighted majority, against the best expert
    topic: Mistake bounds
    keywords: [expert advice, online learning, multiplicative weights]
    family: the weighted majority bound
    gives: mistakes
    kind: upper
    formula: (ln(n) + loss*ln(1/beta))/ln(2/(1 + beta))
    parameters:
      n: {meaning: number of experts}
      beta: {meaning: factor on the weight of an expert that errs}
    conditions: [beta > 0 or loss == 0]
    monotone:
      n: up
      loss: up
      beta: none, when n > 1 and loss > 0 the bound grows without limit as beta nears 0 or 1
    guarantee: >-
      Weighted majority with equal starting weights and factor {beta} makes at most {mistakes}
      mistakes when one of its {n} experts makes at most {loss}.
    learner: weighted-majority
    source: [littlestone-warmuth94, "goldman, section 4.1.2"]
    standing: printed
    example: {n: 8, loss: 3, beta: 0.5, answer: 14}

  weighted-majority-each:
    title: Weighted majority, with several good experts
    topic: Mistake bounds
    family: the weighted majority bound
    gives: mistakes
    kind: upper
    formula: (ln(n/k) + loss*ln(1/beta))/ln(2/(1 + beta))
    parameters:
      n: {meaning: number of experts}
      k: {meaning: number of good experts}
      loss: {meaning: most mistakes of each good expert}
      beta: {meaning: factor on the weight of an expert that errs}
    conditions: [k <= n, beta > 0 or loss == 0]
    monotone:
      n: up
      k: down
      loss: up
      beta: none, when n > k and loss > 0 the bound grows without limit as beta nears 0 or 1
    guarantee: >-
      Weighted majority with equal starting weights and factor {beta} makes at most {mistakes}
      mistakes when {k} of its {n} experts make at most {loss} each.
    learner: weighted-majority
    source: [littlestone-warmuth94, "goldman, section 4.1.2"]
    standing: printed
    example: {n: 8, k: 2, loss: 3, beta: 0.5, answer: 12}

  weighted-majority-total:
    title: Weighted majority, with a good group of experts
    topic: Mistake bounds
    family: the weighted majority bound
    gives: mistakes
    kind: upper
    formula: (ln(n/k) + loss/k*ln(1/beta))/ln(2/(1 + beta))
    parameters:
      n: {meaning: number of experts}
      k: {meaning: number of good experts}
      loss: {meaning: mistakes of the good experts together}
      beta: {meaning: factor on the weight of an expert that errs}
    conditions: [k <= n, beta > 0 or loss == 0]
    monotone:
      n: up
      k: down
      loss: up
      beta: none, when n > k and loss > 0 the bound grows without limit as beta nears 0 or 1
    guarantee: >-
      Weighted majority with equal starting weights and factor {beta} makes at most {mistakes}
      mistakes when {k} of its {n} experts make at most {loss} between them.
    learner: weighted-majority
    source: [littlestone-warmuth94, "goldman, section 4.1.2"]
    standing: printed
    example: {n: 8, k: 2, loss: 3, beta: 0.5, answer: 8}

  # --- Queries and boosting ---

  monotone-dnf:
    title: Learning monotone DNF with queries
    topic: Queries and boosting
    gives: queries
    kind: upper
    formula: n*t
    where:
      equivalence: t + 1
    reports:
      equivalence: most equivalence queries
    monotone: {n: up, t: up}
    guarantee: >-
      A monotone DNF formula with {t} terms over {n} attributes is identified exactly with at most
      {queries} membership queries and {equivalence} equivalence queries.
    learner: monotone-dnf
    source: [angluin88, "goldman, section 4.2"]
    standing: printed
    errata: [algorithm-slips]
    example: {n: 2, t: 4, answer: 8}

  dfa:
    title: Learning a finite automaton with queries
    topic: Queries and boosting
    keywords: [L*, regular languages, automata, equivalence queries]
    gives: queries
    kind: upper
    formula: states
    parameters:
      states: {meaning: number of states of the target, type: integer, domain: "[1, inf)"}
      queries: {meaning: number of equivalence queries}
    monotone: {states: up}
    guarantee: >-
      With membership queries, L* identifies any automaton of {states} states exactly, and asks at
      most {queries} equivalence queries.
    learner: l-star
    source: [angluin87, "goldman, sections 4.2 and 5.1"]
    standing: literature
    note: Each counterexample adds a state to the hypothesis, and the last query is answered yes.
    example: {states: 10, answer: 10}

  # ==============================================================================================
  # OTHER TEXTBOOKS AND PAPERS
  # ==============================================================================================

  # --- Finite classes ---

  finite-exact:
    title: Consistent learner in a finite class, keeping (1 - eps)^m
    topic: Finite classes
    keywords: [Haussler, version space, realizable]
    family: the finite-class bound
    formula: ln(H/delta)/(-ln(1 - eps))
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of size {H} has error at most
      {eps}, except with probability {delta}.
    learner: consistent
    source: [blumer87]
    standing: literature
    note: >-
      Solved for delta, this is H (1 - eps)^m. The bound finite goes one step further, and replaces
      1 - eps by exp(-eps).
    compare: {guarantees: realizable}
    example: {H: 973, eps: 0.1, answer: 94}

  agnostic-two-sided:
    title: Agnostic bound for a finite class, two-sided
    topic: Finite classes
    keywords: [Hoeffding, uniform convergence, generalization gap, union bound, Caltech]
    family: the agnostic bound
    formula: ln(2*H/delta)/(2*eps^2)
    parameters:
      eps: {meaning: gap allowed between true and training error}
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of size {H} has true and training errors
      within {eps} of each other, except with probability {delta}.
    learner: any
    source: [abu-mostafa12, mohri18]
    standing: literature
    note: Learning From Data writes M for the number of hypotheses and N for the sample size.
    compare: {guarantees: [two-sided, one-sided]}
    gap: two-sided
    example: {H: 973, eps: 0.1, answer: 529}

  agnostic-erm:
    title: Agnostic bound for a finite class, on excess error
    topic: Finite classes
    keywords: [Hoeffding, ERM, empirical risk minimization, excess risk]
    family: the agnostic bound
    formula: 2*ln(2*H/delta)/eps^2
    parameters:
      eps: {meaning: error allowed beyond the best in the class}
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a hypothesis with the fewest training errors in a class of size {H} has
      true error within {eps} of the best in the class, except with probability {delta}.
    learner: erm
    source: [shalev-shwartz14]
    standing: literature
    note: This is the bound agnostic-two-sided at eps/2.
    compare: {guarantees: excess-risk}
    example: {H: 973, eps: 0.1, answer: 2114}

  # --- VC dimension ---

  vc-mitchell:
    title: VC bound in Mitchell's sum form
    topic: VC dimension
    family: the VC bound
    formula: (4*lg(2/delta) + 8*d*lg(13/eps))/eps
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: ["mitchell97, chapter 7", blumer89]
    standing: literature
    note: This adds the two terms of which vc takes the larger. Both logarithms are to base 2.
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 1899}

  vc-anthony-bartlett:
    title: VC bound of Anthony and Bartlett, for consistent learners
    topic: VC dimension
    family: the VC bound
    formula: 4/eps*(d*ln(12/eps) + ln(2/delta))
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: [anthony-bartlett99]
    standing: literature
    note: The formula has not been checked against the book; docs/proofs.md proves it.
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 723}

  vc-shalev-shwartz:
    title: VC bound of Shalev-Shwartz and Ben-David, for consistent learners
    topic: VC dimension
    family: the VC bound
    formula: 8/eps*(2*d*ln(16*e/eps) + ln(2/delta))
    conditions: [delta < 1/4]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: ["shalev-shwartz14, Theorem 28.3"]
    standing: literature
    note: The theorem is stated for eps-nets. Apply it to the regions where hypotheses err.
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 3212}

  vc-implicit:
    title: The inequality behind the VC bound of Blumer et al.
    topic: VC dimension
    family: the VC bound
    inequality: 2*(2*e*m/d)^d*2^(-eps*m/2) <= delta
    conditions: [m*eps >= 8, 2*m >= d]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: [blumer89]
    standing: literature
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 729}

  vc-shawe-taylor:
    title: VC bound of Shawe-Taylor, Anthony and Biggs
    topic: VC dimension
    family: the VC bound
    formula: (2*d*ln(6/eps) + ln(2/delta))/(eps*(1 - sqrt(eps)))
    conditions: [d >= 2]
    monotone: {d: up, eps: down while eps <= 4/9, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: [shawe-taylor93]
    standing: literature
    note: The formula has not been checked against the original paper.
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 414}

  vc-hypergeometric:
    title: VC bound by inverting the hypergeometric tail
    topic: VC dimension
    family: the VC bound
    gives: eps
    formula: max(1, K - 1 - k)/n
    where:
      K: least(x, hypergeometric_cdf(k, m + n, x, m) <= delta/(4*Phi(d, m + n)))
    reports:
      K: least number of errors on both samples that is ruled out
    parameters:
      eps: {meaning: true error}
      k: {meaning: number of training errors, domain: "[0, inf)"}
      n: {meaning: size of the ghost sample, default: 4*m}
    conditions: [k <= m]
    monotone:
      m: roughly down
      d: up
      k: up
      delta: down
      n: none, a ghost sample that is too small or too large loosens the bound
    guarantee: >-
      A hypothesis with {k} errors on {m} examples, from a class of VC dimension {d}, has true error
      at most {eps}, except with probability {delta}, if the ghost size was fixed before the errors
      were seen.
    learner: consistent
    source: ["leboeuf21, Theorem 5"]
    standing: literature
    note: >-
      It holds for any learner, but n must be fixed before k is seen. The formula agrees with the
      authors' own code, which gives the theorem this number.
    compare: {guarantees: [realizable, true-error], given: {k: 0}}
    example: {m: 1000, d: 10, k: 50, answer: 0.1905}
    limit: d <= 10^7 and k <= 5*10^5 and m <= 10^30

  hanneke:
    title: Hanneke's optimal order, by majority vote
    topic: VC dimension
    formula: 1800/eps*(d + ln(18/delta))
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, Hanneke's majority vote of consistent hypotheses from a class of VC
      dimension {d} that holds the target has error at most {eps}, except with probability {delta}.
    learner: hanneke
    source: ["hanneke16, Theorem 2"]
    standing: literature
    note: >-
      It has no factor ln(1/eps), but with this constant it wins only for absurdly small eps. The
      formula was checked against a restatement of the theorem.
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 159950}

  vc-agnostic:
    title: Agnostic VC bound of Anthony and Bartlett, on excess error
    topic: VC dimension
    keywords: [ERM, empirical risk minimization, excess risk]
    family: the VC bound
    formula: 64/eps^2*(2*d*ln(12/eps) + ln(4/delta))
    parameters:
      eps: {meaning: error allowed beyond the best in the class}
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a hypothesis with the fewest training errors in a class of VC dimension
      {d} has true error within {eps} of the best in the class, except with probability {delta}.
    learner: erm
    source: [anthony-bartlett99]
    standing: literature
    compare: {guarantees: excess-risk}
    example: {d: 3, eps: 0.1, answer: 211885}

  vc-uniform:
    title: VC generalization bound of Learning From Data
    topic: VC dimension
    keywords: [Vapnik-Chervonenkis, uniform convergence, growth function, Caltech]
    family: the VC bound
    inequality: 4*growth(2*m)*exp(-eps^2*m/8) <= delta
    parameters:
      eps: {meaning: gap allowed between true and training error}
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class with growth function at most {growth} has
      true and training errors within {eps} of each other, except with probability {delta}.
    learner: any
    source: ["abu-mostafa12, chapter 2 and Problem 2.20"]
    standing: literature
    note: >-
      The book writes N for m, and solves for it by iteration, which gives too small a size if it
      is stopped early. Its worked problems often take the growth function to be m^d.
    compare: {guarantees: [two-sided, one-sided]}
    gap: two-sided
    example: {d: 3, eps: 0.1, answer: 29903}

  vc-rademacher:
    title: VC generalization bound, by the Rademacher penalty
    topic: VC dimension
    family: the VC bound
    gives: eps
    formula: sqrt(2*ln(2*m*growth(m))/m) + sqrt(2*ln(1/delta)/m) + 1/m
    parameters:
      eps: {meaning: gap allowed between true and training error}
    monotone: {m: eventually down, d: up, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class with growth function at most {growth} has
      true and training errors within {eps} of each other, except with probability {delta}.
    learner: any
    source: ["abu-mostafa12, Problem 2.20"]
    standing: literature
    compare: {guarantees: [two-sided, one-sided]}
    gap: two-sided
    example: {growth: m^d, d: 50, m: 10000, answer: 0.331309}

  vc-parrondo:
    title: VC generalization bound of Parrondo and Van den Broeck
    topic: VC dimension
    family: the VC bound
    gives: eps
    inequality: eps^2 >= (2*eps + ln(6*growth(2*m)/delta))/m
    parameters:
      eps: {meaning: gap allowed between true and training error}
    monotone: {m: eventually down, d: up, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class with growth function at most {growth} has
      true and training errors within {eps} of each other, except with probability {delta}.
    learner: any
    source: [parrondo93, "abu-mostafa12, Problem 2.20"]
    standing: literature
    compare: {guarantees: [two-sided, one-sided]}
    gap: two-sided
    example: {growth: m^d, d: 50, m: 10000, answer: 0.223699}

  vc-devroye:
    title: VC generalization bound of Devroye
    topic: VC dimension
    family: the VC bound
    gives: eps
    inequality: eps^2 >= (4*eps*(1 + eps) + ln(4*growth(m^2)/delta))/(2*m)
    parameters:
      eps: {meaning: gap allowed between true and training error}
    conditions: [m >= 3]
    monotone: {m: eventually down, d: up, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class with growth function at most {growth} has
      true and training errors within {eps} of each other, except with probability {delta}.
    learner: any
    source: [devroye82, "abu-mostafa12, Problem 2.20"]
    standing: literature
    note: With fewer than 3 examples no eps meets the inequality.
    compare: {guarantees: [two-sided, one-sided]}
    gap: two-sided
    example: {growth: m^d, d: 50, m: 10000, answer: 0.215229}

  vc-mohri:
    title: VC generalization bound of Mohri et al., one-sided
    topic: VC dimension
    family: the VC bound
    gives: eps
    formula: sqrt(2*d*ln(e*m/d)/m) + sqrt(ln(1/delta)/(2*m))
    parameters:
      eps: {meaning: gap allowed between true and training error}
    conditions: [m >= d]
    monotone: {m: down, d: up, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of VC dimension {d} has true error at most
      its training error plus {eps}, except with probability {delta}.
    learner: any
    source: ["mohri18, Corollary 3.19"]
    standing: literature
    compare: {guarantees: one-sided}
    gap: one-sided
    example: {d: 3, m: 1000, answer: 0.240829}

  lower:
    title: Lower bound of Ehrenfeucht et al.
    aliases: [ehrenfeucht]
    topic: VC dimension
    keywords: [no free lunch, EHKV]
    family: the lower bound
    kind: necessary
    formula: max((1 - eps)/eps*ln(1/delta), (d - 1)/(32*eps))
    conditions: [d >= 2, eps <= 1/8, delta < 1/14]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, for every distribution and
      every target in a class of VC dimension {d}, a deterministic learner needs at least {m}
      examples.
    learner: every-deterministic
    source: [ehrenfeucht89, "mohri18, Theorem 3.20, for the term in d"]
    standing: literature
    note: >-
      The second term holds for randomised learners too. The theorem is usually quoted for
      delta <= 1/100; docs/proofs.md proves it for the wider range used here.
    compare: {guarantees: [realizable, excess-risk]}
    example: {d: 3, eps: 0.1, answer: 27}

  lower-agnostic:
    title: Lower bound for agnostic learning
    topic: VC dimension
    family: the lower bound
    kind: necessary
    formula: d/(320*eps^2)
    parameters:
      eps: {meaning: error allowed beyond the best in the class}
    conditions: [d >= 2, eps < 1/64, delta < 1/64]
    monotone:
      d: up
      eps: down
      delta: none, the size is the same for every delta below 1/64
    guarantee: >-
      To come within {eps} of the best error in a class of VC dimension {d}, except with
      probability {delta}, for every distribution of labeled examples, a learner needs at least {m}
      examples.
    learner: every
    source: ["mohri18, Theorem 3.23", anthony-bartlett99]
    standing: literature
    compare: {guarantees: excess-risk}
    example: {d: 10, eps: 0.01, delta: 0.01, answer: 313}

  sauer-sum:
    title: Sauer's bound, as a sum of binomial coefficients
    topic: VC dimension
    keywords: [Shelah, growth function, shattering, dichotomies, break point]
    family: Sauer's bound
    gives: labelings
    kind: upper
    formula: Phi(d, m)
    parameters:
      m: {meaning: number of points}
    monotone: {m: up, d: up}
    guarantee: A class of VC dimension {d} labels any {m} points in at most {labelings} ways.
    source: [sauer72]
    standing: literature
    note: >-
      Phi is the sum of C(m, i) for i from 0 to d. It holds for every m, and some class attains it.
    example: {m: 5, d: 3, answer: 26}

  vc-finite:
    title: VC dimension of a finite class
    topic: VC dimension
    keywords: [cardinality, logarithm]
    gives: dimension
    kind: upper
    formula: lg(H)
    parameters:
      dimension: {meaning: VC dimension, domain: "[0, inf)"}
    monotone: {H: up}
    guarantee: A class of {H} hypotheses has VC dimension at most {dimension}.
    source: ["mitchell97, chapter 7"]
    standing: literature
    note: Shattering d points takes 2^d hypotheses.
    example: {H: 6211, answer: 12}

  vc-union:
    title: VC dimension of two classes pooled
    topic: VC dimension
    keywords: [union of classes]
    gives: dimension
    kind: upper
    formula: a + b + 1
    parameters:
      a: {meaning: VC dimension of one class, type: integer, domain: "[0, inf)"}
      b: {meaning: VC dimension of the other, type: integer, domain: "[0, inf)"}
    monotone: {a: up, b: up}
    guarantee: >-
      The class of all the hypotheses of two classes, of VC dimension {a} and {b}, has VC dimension
      at most {dimension}.
    source: ["mohri18, chapter 3"]
    standing: literature
    note: >-
      Each hypothesis comes from one class or the other. For hypotheses that are themselves unions,
      see vc-intersection.
    example: {a: 3, b: 4, answer: 8}

  vc-network:
    title: VC dimension of a network of threshold units
    topic: VC dimension
    keywords: [neural network, multilayer perceptron, feedforward]
    gives: dimension
    kind: upper
    formula: 2*weights*lg(e*units)
    parameters:
      weights: {meaning: "number of weights, thresholds included", type: integer, domain: "[1, inf)"}
      units: {meaning: number of threshold units, type: integer, domain: "[1, inf)"}
      dimension: {meaning: VC dimension of the network}
    conditions: [units >= 2]
    monotone: {weights: up, units: up}
    guarantee: >-
      A feedforward network of {units} threshold units, with {weights} weights and thresholds in
      all, has VC dimension at most {dimension}.
    source: ["baum-haussler89, Corollary 3"]
    standing: literature
    note: The inputs are not units. It does not hold for sigmoid or ReLU units.
    example: {weights: 25, units: 6, answer: 201}

  vc-votes:
    title: VC dimension of weighted votes
    topic: VC dimension
    keywords: [AdaBoost, boosting, ensemble, majority vote]
    gives: dimension
    kind: upper
    formula: 2*(d + 1)*(T + 1)*lg(e*(T + 1))
    parameters:
      d: {meaning: VC dimension of the base class}
      T: {meaning: number of members that vote}
    conditions: [d >= 2]
    monotone: {d: up, T: up}
    guarantee: >-
      The weighted votes of {T} members of a class of VC dimension {d} have VC dimension at most
      {dimension}.
    source: ["freund-schapire97, Theorem 8"]
    standing: literature
    example: {d: 3, T: 10, answer: 431}

  # --- Occam's razor ---

  occam-bits:
    title: Occam's razor, for a fixed number of bits
    topic: Occam's razor
    keywords: [MDL, minimum description length]
    family: Occam's razor
    formula: (bits*ln(2) + ln(1/delta))/eps
    monotone: {bits: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis that a code fixed beforehand writes in {bits}
      bits has error at most {eps}, except with probability {delta}.
    learner: occam
    source: [blumer87]
    standing: literature
    note: >-
      This is the finite-class bound at H = 2^bits. It covers shorter descriptions too if none is
      the start of another; otherwise add one bit.
    compare: {guarantees: realizable, needs: a bound on hypothesis length}
    example: {bits: 20, eps: 0.1, answer: 169}

  occam-polylog:
    title: Occam's razor, for a VC dimension that grows as a logarithm
    topic: Occam's razor
    family: Occam's razor
    formula: max(4/eps*lg(2/delta), 2^(l + 4)*p/eps*lg(8*(2*l + 2)^(l + 1)*p/eps)^(l + 1))
    conditions: [p >= 2, l >= 1]
    monotone: {p: up, l: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a consistent learner whose hypotheses come from a class, fixed before the
      sample is seen, of VC dimension at most {p} * (lg {m})^{l} has error at most {eps}, except
      with probability {delta}.
    learner: occam-vc
    source: [blumer89]
    standing: literature
    note: >-
      The formula has not been checked against the original paper. docs/proofs.md proves it from
      the bound vc.
    compare: {guarantees: realizable, needs: a bound on hypothesis length}
    example: {p: 10, l: 2, eps: 0.1, answer: 33708052}

  compression:
    title: Sample compression
    topic: Occam's razor
    keywords: [support vectors, SVM]
    inequality: binomial_sum(k, m, 1, 1 - eps) <= delta
    parameters:
      k: {meaning: most examples that the scheme keeps, domain: "[0, inf)"}
    monotone: {k: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a consistent hypothesis that a fixed rule rebuilds from an unordered set of
      at most {k} of them, and nothing else, has error at most {eps}, except with probability
      {delta}.
    learner: compression
    source: [floyd-warmuth95]
    standing: literature
    note: >-
      A scheme that also uses the order of the examples it keeps, or further bits, has more
      hypotheses to choose from, and needs more examples.
    compare: {guarantees: realizable, needs: a class with a compression scheme}
    example: {k: 3, eps: 0.1, answer: 159}
    limit: k <= 10^7

  pac-bayes-kl:
    title: PAC-Bayes bound, in relative entropy
    topic: Occam's razor
    keywords: [Seeger, Langford, Kullback-Leibler]
    family: the PAC-Bayes bound
    gives: eps
    inequality: kl(risk, eps) >= B
    where:
      B: (KL + ln(2*sqrt(m)/delta))/m
    parameters:
      eps: {meaning: true error averaged over the posterior}
    conditions: [eps >= risk]
    monotone: {m: down, risk: up, KL: up, delta: down}
    guarantee: >-
      A posterior with average training error {risk} on {m} examples, at relative entropy {KL} from
      a prior fixed beforehand, has average true error at most {eps}, except with probability
      {delta}.
    learner: any
    source: [maurer04]
    standing: literature
    note: KL is in nats, and the prior is fixed before the sample is drawn.
    example: {risk: 0.05, KL: 50, m: 10000, answer: 0.0770721}

  pac-bayes-sampled:
    title: PAC-Bayes bound, with the training error estimated from draws
    topic: Occam's razor
    keywords: [Monte Carlo, neural networks, Kullback-Leibler, nonvacuous]
    family: the PAC-Bayes bound
    gives: eps
    formula: kl_inverse(raised, (KL + ln(2*sqrt(m)/delta))/m)
    where:
      raised: kl_inverse(risk, ln(2/zeta)/draws)
      failure: delta + zeta
    reports:
      failure: chance that either step fails
    parameters:
      eps: {meaning: true error averaged over the posterior}
      risk: {meaning: training error averaged over the draws}
      draws: {meaning: hypotheses drawn from the posterior, type: integer, domain: "[1, inf)"}
      zeta: {meaning: chance that the draws mislead, type: real, domain: "(0, 1)"}
    conditions: [delta + zeta < 1]
    monotone: {m: down, risk: up, KL: up, draws: down, zeta: down, delta: down}
    guarantee: >-
      If {draws} independent draws from a posterior at relative entropy {KL} from a prior fixed
      beforehand have mean training error {risk} on {m} examples, its average true error is at most
      {eps}, except with probability {delta} + {zeta}.
    learner: any
    source: [langford-caruana01, maurer04]
    standing: literature
    note: >-
      kl_inverse(q, c) is the greatest p with kl(q, p) <= c. The formula was checked against
      published code, not the papers; docs/proofs.md proves it from pac-bayes-kl.
    example: {risk: 0.02, draws: 1000, zeta: 0.01, KL: 5, m: 30000, delta: 0.025, answer: 0.0441829}

  pac-bayes-mcallester:
    title: PAC-Bayes bound, in McAllester's form
    topic: Occam's razor
    family: the PAC-Bayes bound
    gives: eps
    formula: risk + sqrt(B/2)
    where:
      B: (KL + ln(2*sqrt(m)/delta))/m
    parameters:
      eps: {meaning: true error averaged over the posterior}
    monotone: {m: down, risk: up, KL: up, delta: down}
    guarantee: >-
      A posterior with average training error {risk} on {m} examples, at relative entropy {KL} from
      a prior fixed beforehand, has average true error at most {eps}, except with probability
      {delta}.
    learner: any
    source: [mcallester03, maurer04]
    standing: literature
    note: This is pac-bayes-kl loosened by Pinsker's inequality. KL is in nats.
    example: {risk: 0.05, KL: 50, m: 10000, answer: 0.103988}

  # --- Thresholds and boxes ---

  boxes:
    title: Axis-parallel boxes, by the tightest fit
    topic: Thresholds and boxes
    keywords: [rectangles, intervals]
    family: the tightest-fit bound
    formula: 2*n/eps*ln(2*n/delta)
    parameters:
      n: {meaning: number of dimensions}
    monotone: {n: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by an axis-parallel box in {n} dimensions, the smallest box around
      the positive ones has error at most {eps}, except with probability {delta}.
    learner: tightest-fit
    source: [blumer89]
    standing: literature
    note: Intervals are n = 1, and rectangles n = 2. docs/proofs.md proves it.
    compare: {guarantees: realizable, needs: a class of boxes}
    example: {n: 2, eps: 0.1, answer: 176}

  scenario:
    title: Scenario bound for convex programs
    topic: Thresholds and boxes
    keywords: [Wilks, tolerance limit, order statistics, Calafiore, chance constraints]
    family: the tightest-fit bound
    inequality: binomial_cdf(n - 1, m, eps) <= delta
    parameters:
      n: {meaning: number of variables}
    monotone: {n: up, eps: down, delta: down}
    guarantee: >-
      With {m} sampled constraints, the unique optimum of a feasible convex program in {n} variables
      breaks a new one with probability at most {eps}, except with probability {delta}.
    learner: convex-program
    source: [campi-garatti08, "campi-garatti18, Theorem 3.7"]
    standing: literature
    note: >-
      The tightest-fit box has two variables for each dimension, and the widest margin n + 1 in n
      dimensions; docs/proofs.md has these and other classes. The formula was checked against a
      restatement of the book's theorem.
    compare: {guarantees: realizable, needs: a class learned by a convex program}
    example: {n: 4, eps: 0.1, answer: 76}
    limit: n <= 2*10^6
    fallback: scenario-explicit

  scenario-explicit:
    title: Scenario bound, in closed form
    topic: Thresholds and boxes
    family: the tightest-fit bound
    formula: 2/eps*(n - 1 + ln(1/delta))
    parameters:
      n: {meaning: number of variables}
    monotone: {n: up, eps: down, delta: down}
    guarantee: >-
      With {m} sampled constraints, the unique optimum of a feasible convex program in {n} variables
      breaks a new one with probability at most {eps}, except with probability {delta}.
    learner: convex-program
    source: ["campi-garatti18, Theorem 1.3"]
    standing: literature
    note: >-
      It follows from scenario by a Chernoff bound, as docs/proofs.md shows. The formula was checked
      against a restatement of the book's theorem.
    compare: {guarantees: realizable, needs: a class learned by a convex program}
    example: {n: 2, eps: 0.1, answer: 80}

  scenario-discard:
    title: Scenario bound, with discarded examples
    topic: Thresholds and boxes
    keywords: [chance constraints, outliers, sampling and discarding]
    inequality: C(k + n - 1, k)*binomial_cdf(k + n - 1, m, eps) <= delta
    parameters:
      n: {meaning: number of variables}
      k: {meaning: number of examples discarded, domain: "[0, inf)"}
    monotone: {n: up, k: up, eps: down, delta: down}
    guarantee: >-
      With {m} sampled constraints, of which a number {k}, fixed beforehand, are discarded and
      broken by the solution, the unique optimum of a feasible convex program in {n} variables
      breaks a new one with probability at most {eps}, except with probability {delta}.
    learner: convex-program
    source: [campi-garatti11]
    standing: literature
    note: >-
      k is fixed before the sample is drawn. The formula has not been checked against the original
      paper.
    example: {n: 5, k: 10, eps: 0.1, answer: 339}
    limit: k + n <= 2*10^6

  # --- Testing a hypothesis ---

  holdout-two-sided:
    title: Test set for one hypothesis, two-sided
    topic: Testing a hypothesis
    keywords: [Hoeffding, Chernoff, Okamoto, validation set, coin, margin of error, Monte Carlo]
    family: the test-set bound
    formula: ln(2/delta)/(2*eps^2)
    parameters:
      m: {meaning: size of the test set}
      eps: {meaning: gap allowed between true and test error}
    monotone: {eps: down, delta: down}
    guarantee: >-
      With {m} test examples, a hypothesis fixed beforehand has true and test errors within {eps}
      of each other, except with probability {delta}.
    source: [hoeffding63]
    standing: literature
    gap: two-sided
    example: {eps: 0.1, answer: 185}

  holdout-exact:
    title: Test-set bound, by the exact binomial tail
    topic: Testing a hypothesis
    keywords: [Clopper-Pearson, confidence interval, validation set, rule of three, accuracy]
    family: the test-set bound
    gives: eps
    inequality: binomial_cdf(k, m, eps) <= delta
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: true error}
    conditions: [k <= m]
    monotone: {m: down, k: up, delta: down}
    guarantee: >-
      A hypothesis with {k} errors on {m} fresh examples has true error at most {eps}, except with
      probability {delta}.
    learner: fixed
    source: [langford05]
    standing: literature
    note: This is the upper end of the one-sided Clopper-Pearson interval.
    compare: {guarantees: true-error, when: H == 1, needs: a single model}
    solved_for:
      m: This assumes no error beyond those k. To plan a test that will find more, use holdout-plan.
    example: {m: 100, k: 5, answer: 0.102254}
    limit: k <= 2*10^6
    fallback: holdout-kl

  holdout-kl:
    title: Test-set bound, in relative entropy
    topic: Testing a hypothesis
    keywords: [Chernoff, Kullback-Leibler, validation set]
    family: the test-set bound
    gives: eps
    inequality: m*kl(k/m, eps) >= ln(1/delta)
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: true error}
    conditions: [k <= m, eps >= k/m]
    monotone: {m: down, k: up, delta: down}
    guarantee: >-
      A hypothesis with {k} errors on {m} fresh examples has true error at most {eps}, except with
      probability {delta}.
    learner: fixed
    source: [langford05]
    standing: literature
    compare: {guarantees: true-error, when: H == 1, needs: a single model}
    solved_for:
      m: This assumes no error beyond those k. To plan a test that will find more, use holdout-plan.
    example: {m: 800, k: 192, delta: 0.025, answer: 0.282529}

  holdout-best:
    title: Test-set bound, for the best of several models
    topic: Testing a hypothesis
    keywords: [Bonferroni, model selection, leaderboard, validation set, Clopper-Pearson]
    family: the test-set bound
    gives: eps
    inequality: binomial_cdf(k, m, eps) <= delta/H
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: true error}
      H: {meaning: number of models tried}
    conditions: [k <= m]
    monotone: {m: down, k: up, H: up, delta: down}
    guarantee: >-
      Among {H} models, all fixed before the test set was seen, one with {k} errors on {m} examples
      has true error at most {eps}, except with probability {delta}.
    learner: any
    source: [langford05]
    standing: literature
    note: This is holdout-exact at delta/H.
    compare: {guarantees: true-error, when: H >= 2, needs: a finite class of several models}
    solved_for:
      m: This assumes no error beyond those k. To plan a test that will find more, use holdout-plan.
    example: {m: 1000, k: 50, H: 20, answer: 0.072484}
    limit: k <= 2*10^6
    fallback: holdout-best-kl

  holdout-best-kl:
    title: Test-set bound, for the best of several models, in relative entropy
    topic: Testing a hypothesis
    family: the test-set bound
    gives: eps
    inequality: m*kl(k/m, eps) >= ln(H/delta)
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: true error}
      H: {meaning: number of models tried}
    conditions: [k <= m, eps >= k/m]
    monotone: {m: down, k: up, H: up, delta: down}
    guarantee: >-
      Among {H} models, all fixed before the test set was seen, one with {k} errors on {m} examples
      has true error at most {eps}, except with probability {delta}.
    learner: any
    source: [langford05]
    standing: literature
    note: This is holdout-kl at delta/H. It has no size limit.
    solved_for:
      m: This assumes no error beyond those k. To plan a test that will find more, use holdout-plan.
    example: {m: 1000, k: 50, H: 20, answer: 0.0774957}

  holdout-lower:
    title: Test-set bound from below, by the exact binomial tail
    topic: Testing a hypothesis
    keywords: [Clopper-Pearson, confidence interval, validation set]
    family: the test-set bound
    gives: eps
    kind: lower
    inequality: binomial_tail(k - 1, m, eps) <= delta
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: true error, domain: "[0, 1]", vacuous: false}
    conditions: [k <= m]
    monotone: {m: down, k: up, delta: up}
    guarantee: >-
      A hypothesis with {k} errors on {m} fresh examples has true error at least {eps}, except with
      probability {delta}.
    learner: fixed
    source: [clopper-pearson34]
    standing: literature
    note: This is the lower end of the one-sided Clopper-Pearson interval.
    example: {m: 100, k: 20, answer: 0.136661}
    limit: k <= 2*10^6
    fallback: holdout-lower-kl

  holdout-lower-kl:
    title: Test-set bound from below, in relative entropy
    topic: Testing a hypothesis
    family: the test-set bound
    gives: eps
    kind: lower
    inequality: m*kl(k/m, eps) >= ln(1/delta)
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: true error, domain: "[0, 1]", vacuous: false}
    conditions: [k <= m, eps <= k/m]
    monotone: {m: down, k: up, delta: up}
    guarantee: >-
      A hypothesis with {k} errors on {m} fresh examples has true error at least {eps}, except with
      probability {delta}.
    learner: fixed
    source: [hoeffding63]
    standing: literature
    note: This is holdout-kl for the other tail. It has no size limit.
    example: {m: 100, k: 20, answer: 0.114927}

  holdout-interval:
    title: Test-set interval, by exact binomial tails
    topic: Testing a hypothesis
    keywords: [Clopper-Pearson, confidence interval, error bars, validation set, accuracy]
    family: the test-set bound
    gives: eps
    inequality: binomial_cdf(k, m, eps) <= delta/2
    companions:
      low:
        bound: holdout-lower
        given: {delta: delta/2}
        meaning: lower end of the interval for true error
        opposite: high
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: upper end of the interval for true error}
    conditions: [k <= m]
    monotone: {m: down, k: up, delta: down}
    guarantee: >-
      A hypothesis with {k} errors on {m} fresh examples has true error from {low} to {eps}, except
      with probability {delta}.
    learner: fixed
    source: [clopper-pearson34]
    standing: literature
    note: Each end is wrong with probability at most delta/2, and is rounded outwards.
    solved_for:
      m: This assumes no error beyond those k. To plan a test that will find more, use holdout-plan.
    example: {m: 100, k: 20, answer: 0.291843}
    limit: k <= 2*10^6
    fallback: holdout-interval-kl

  holdout-interval-kl:
    title: Test-set interval, in relative entropy
    topic: Testing a hypothesis
    family: the test-set bound
    gives: eps
    inequality: m*kl(k/m, eps) >= ln(2/delta)
    companions:
      low:
        bound: holdout-lower-kl
        given: {delta: delta/2}
        meaning: lower end of the interval for true error
        opposite: high
    parameters:
      m: {meaning: size of the test set}
      k: {meaning: number of test errors, domain: "[0, inf)"}
      eps: {meaning: upper end of the interval for true error}
    conditions: [k <= m, eps >= k/m]
    monotone: {m: down, k: up, delta: down}
    guarantee: >-
      A hypothesis with {k} errors on {m} fresh examples has true error from {low} to {eps}, except
      with probability {delta}.
    learner: fixed
    source: [hoeffding63]
    standing: literature
    note: Each end is wrong with probability at most delta/2. It has no size limit.
    solved_for:
      m: This assumes no error beyond those k. To plan a test that will find more, use holdout-plan.
    example: {m: 100, k: 20, answer: 0.321577}

  holdout-plan:
    title: Size of a test set that will show an error below eps
    topic: Testing a hypothesis
    keywords:
      [power analysis, sample size calculation, acceptance sampling, validation set, accuracy]
    family: the test-set bound
    inequality: binomial_cdf(k, m, eps) <= delta
    where:
      k: least(x, binomial_cdf(x, m, expected_error) >= power)
    reports:
      k: most test errors that pass
    parameters:
      m: {meaning: size of the test set}
      eps: {meaning: error to be ruled out}
      expected_error:
        meaning: error that you expect of the model
        type: real
        domain: "[0, 1)"
        aliases: [expected-error]
      power: {meaning: chance that such a model passes, type: real, domain: "(0, 1)", default: 0.8}
    conditions: [expected_error < eps, eps < 1]
    monotone: {expected_error: up, power: up, eps: down, delta: down}
    guarantee: >-
      Allow {k} errors on {m} fresh examples. A model with error {expected_error} passes with
      probability at least {power}, and one with error above {eps} with probability at most {delta}.
    learner: fixed
    source: [clopper-pearson34]
    standing: literature
    note: >-
      This is the power calculation for the exact binomial test. It is a sawtooth, and
      docs/proofs.md shows how every larger size is covered.
    example: {expected_error: 0.03, eps: 0.05, answer: 694}
    teeth:
      step: k
      end: >-
        min(2*eps, 1/2)*(sqrt(ln(1/delta)) + sqrt(ln(1/(1 - power))))^2/(eps - expected_error)^2
    limit: eps <= 100*(eps - expected_error) and eps >= 10^-12 and delta >= 10^-30
    fallback: holdout-plan-explicit

  holdout-normal:
    title: Test-set interval, by the normal approximation
    topic: Testing a hypothesis
    keywords: [Wald, confidence interval, margin of error, standard error, z-score, accuracy]
    family: the test-set bound
    gives: eps
    kind: approximate
    formula: z*sqrt(risk*(1 - risk)/m)
    where:
      z: sqrt(2)*erfcinv(delta)
    reports:
      z: two-sided quantile of the normal distribution
    parameters:
      m: {meaning: size of the test set}
      eps: {meaning: half the width of the interval}
      risk: {meaning: test error, domain: "(0, 1)"}
    conditions: [delta < 1]
    monotone: {m: down, risk: up while risk <= 1/2, delta: down}
    guarantee: >-
      With test error {risk} on {m} fresh examples, the true error is within {eps} of it, except
      with a probability of roughly {delta}.
    learner: fixed
    source: ["mitchell97, chapter 5"]
    standing: literature
    note: >-
      It often misses more often than delta, above all with few errors. holdout-interval is the
      exact one. The book rounds z, as to 1.96.
    gap: two-sided
    example: {m: 100, risk: 0.17, answer: 0.0736227}

  holdout-mcnemar:
    title: Is the new model better? The exact paired test
    topic: Testing a hypothesis
    keywords: [sign test, p-value, significance, compare two models, A/B, accuracy]
    gives: delta
    formula: binomial_cdf(broken, fixed + broken, 1/2)
    parameters:
      delta: {meaning: one-sided p-value}
      fixed:
        meaning: examples that only the new model gets right
        type: integer
        domain: "[0, inf)"
      broken:
        meaning: examples that only the old model gets right
        type: integer
        domain: "[0, inf)"
    monotone: {fixed: down, broken: up}
    guarantee: >-
      If the new model is no better than the old, and both were fixed before the test, then given
      their number of disagreements, it wins at least {fixed} and loses at most {broken} of them with
      probability at most {delta}.
    learner: fixed
    source: [mcnemar47]
    standing: literature
    note: Examples on which the two models agree do not count. For two sides, double the p-value.
    example: {fixed: 16, broken: 6, answer: 0.0262394}
    limit: min(fixed, broken) <= 2*10^6

  mean-kl:
    title: Mean of a bounded loss, in relative entropy
    topic: Testing a hypothesis
    keywords: [Chernoff, Hoeffding, Kullback-Leibler, regression, test set]
    gives: eps
    inequality: m*kl(risk, eps) >= ln(1/delta)
    parameters:
      m: {meaning: size of the test set}
      eps: {meaning: true mean loss}
      risk: {meaning: mean loss on the test set}
    conditions: [eps >= risk]
    monotone: {m: down, risk: up, delta: down}
    guarantee: >-
      A loss between 0 and 1 with mean {risk} on {m} fresh examples has a true mean of at most
      {eps}, except with probability {delta}.
    learner: fixed
    source: [hoeffding63]
    standing: literature
    example: {risk: 0.1234, m: 1000, answer: 0.150344}

  empirical-bernstein:
    title: Mean of a bounded loss, by its sample variance
    topic: Testing a hypothesis
    keywords: [Bennett, regression, test set]
    gives: eps
    formula: risk + sqrt(2*variance*ln(2/delta)/m) + 7*ln(2/delta)/(3*(m - 1))
    parameters:
      m: {meaning: size of the test set}
      eps: {meaning: true mean loss}
      risk: {meaning: mean loss on the test set}
      variance: {meaning: "sample variance, with divisor m - 1", type: real, domain: "[0, 0.5]"}
    conditions: [m >= 2]
    monotone: {m: down, risk: up, variance: up, delta: down}
    guarantee: >-
      A loss between 0 and 1 with mean {risk} and sample variance {variance} on {m} fresh examples
      has a true mean of at most {eps}, except with probability {delta}.
    learner: fixed
    source: [maurer-pontil09]
    standing: literature
    note: The formula has not been checked against the original paper.
    example: {risk: 0.2, variance: 0.01, m: 1000, answer: 0.217206}

  conformal:
    title: Size of a calibration set for split conformal prediction
    topic: Testing a hypothesis
    keywords: [coverage, prediction sets, tolerance region, training-conditional]
    inequality: binomial_cdf(l - 1, m, alpha + eps) <= delta
    where:
      l: floor((m + 1)*alpha)
    reports:
      l: rank from the top of the score that is the threshold
    parameters:
      m: {meaning: size of the calibration set}
      alpha: {meaning: rate of misses aimed at, domain: "(0, 1)"}
      eps: {meaning: further rate of misses allowed}
    conditions: [alpha + eps < 1, l >= 1]
    monotone:
      alpha: none, the size falls at first and rises later
      eps: down
      delta: down
    guarantee: >-
      Calibrated at level {alpha} on {m} independent examples from the test distribution, split
      conformal prediction misses at a rate of at most {alpha} + {eps}, except with probability
      {delta}.
    source: [vovk12]
    standing: literature
    note: >-
      The calibration and test examples must come from one distribution. The formula has not been
      checked against the original paper; docs/proofs.md proves it.
    example: {alpha: 0.1, eps: 0.05, answer: 110}
    teeth: {step: l, end: "max(min(2*(alpha + eps), 1/2)*ln(1/delta)/eps^2, 1/alpha)"}
    limit: alpha <= 200*eps and alpha >= 10^-12 and delta >= 10^-30
    fallback: conformal-explicit

  # --- Noise and statistical queries ---

  noise:
    title: Finite class with random classification noise
    aliases: [angluin-laird]
    topic: Noise and statistical queries
    keywords: [label noise, RCN]
    family: the noise bound
    formula: 2*ln(2*H/delta)/(eps^2*(1 - 2*eta)^2)
    conditions: [eta < 1/2]
    monotone: {H: up, eta: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples whose labels are flipped at rate {eta}, the hypothesis with the fewest
      disagreements in a class of size {H} that holds the target has error at most {eps}, except
      with probability {delta}.
    learner: fewest-disagreements
    source: [angluin-laird88]
    standing: literature
    note: >-
      An upper bound on the noise rate may stand for eta. The formula has not been checked against
      the original paper; docs/proofs.md proves it.
    compare: {guarantees: noisy}
    example: {H: 973, eta: 0.2, eps: 0.1, answer: 5872}

  # --- Mistake bounds ---

  elimination:
    title: Elimination, predicting with any consistent hypothesis
    topic: Mistake bounds
    family: the mistake bound for a finite class
    gives: mistakes
    kind: upper
    formula: H - 1
    monotone: {H: up}
    guarantee: >-
      A learner that always predicts with a hypothesis consistent so far makes at most {mistakes}
      mistakes on any sequence labeled by a member of its class of size {H}.
    learner: consistent-online
    source: [shalev-shwartz14]
    standing: literature
    note: Each mistake removes a hypothesis, and never the target.
    example: {H: 973, answer: 972}

  find-s-mistakes:
    title: Mistakes of FIND-S on conjunctions
    topic: Mistake bounds
    family: the mistake bound for a finite class
    gives: mistakes
    kind: upper
    formula: n + 1
    monotone: {n: up}
    guarantee: >-
      FIND-S, started from the empty concept, makes at most {mistakes} mistakes on any sequence
      labeled by a conjunction over {n} attributes.
    learner: find-s
    source: ["mitchell97, chapter 7"]
    standing: literature
    note: The first mistake removes n of the 2n literals, and each later one at least one more.
    example: {n: 10, answer: 11}

  perceptron:
    title: Perceptron, by radius and margin
    topic: Mistake bounds
    keywords: [Block, online learning, convergence theorem]
    family: the perceptron bound
    gives: mistakes
    kind: upper
    formula: (radius/margin)^2
    conditions: [margin <= radius]
    monotone: {radius: up, margin: down}
    guarantee: >-
      The perceptron, started at zero, makes at most {mistakes} mistakes on examples of length at
      most {radius} that a hyperplane through the origin separates with margin {margin}.
    learner: perceptron
    source: [novikoff62]
    standing: literature
    note: >-
      For a separator with an offset, append a constant coordinate to each example, and measure
      both the radius and the margin after that.
    example: {radius: 5, margin: 0.3, answer: 277}

  hedge:
    title: Regret of Hedge, at the best fixed learning rate
    topic: Mistake bounds
    keywords: [expert advice, online learning, multiplicative weights, exponential weights]
    family: the weighted majority bound
    gives: regret
    kind: upper
    formula: sqrt(T*ln(n)/2)
    parameters:
      n: {meaning: number of experts}
    monotone: {T: up, n: up}
    guarantee: >-
      Over {T} rounds with losses between 0 and 1, the expected loss of Hedge, at the learning rate
      sqrt(8 ln({n})/{T}), exceeds that of the best of its {n} experts by at most {regret}.
    learner: hedge
    source: ["cesa-bianchi-lugosi06, chapter 2"]
    standing: literature
    note: The learning rate must be sqrt(8 ln(n)/T), so T must be known beforehand.
    example: {T: 1000, n: 10, answer: 33.9308}

  # --- Queries and boosting ---

  adaboost:
    title: Rounds of AdaBoost
    topic: Queries and boosting
    keywords: [boosting, weak learner]
    gives: rounds
    formula: ln(1/eps)/(2*gamma^2)
    parameters:
      eps: {meaning: training error allowed}
    monotone: {eps: down, gamma: down}
    guarantee: >-
      After {rounds} rounds in which every weak hypothesis has weighted error at most 1/2 - {gamma},
      AdaBoost has training error at most {eps}.
    learner: adaboost
    source: [freund-schapire97]
    standing: literature
    errata: [algorithm-slips]
    note: This bounds the training error only. Goldman, Figure 9, gives the algorithm.
    example: {gamma: 0.1, eps: 0.1, answer: 116}

# H, d and growth are each an exact formula, an upper bound (`at_most`), or a list of which the
# first whose `when` holds is used. colt adds d <= lg H and Sauer's bound itself. A cap of 2^2^n is
# chosen by comparing exponents, so that the tower is never evaluated just to be discarded.
# docs/proofs.md proves the values that are not in the textbooks.

  # ==============================================================================================
  # COLT'S OWN, proved in docs/proofs.md
  # ==============================================================================================

  # --- Finite classes ---

  finite-random:
    title: A random consistent hypothesis from a finite class
    topic: Finite classes
    keywords: [Gibbs algorithm, version space, realizable]
    family: the finite-class bound
    inequality: (H - 1)*(1 - eps)^m/2 <= delta
    conditions: [eps < 1]
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a consistent hypothesis drawn uniformly from a class of size {H} that holds
      the target has error at most {eps}, except with probability {delta}.
    learner: random-consistent
    source: [proofs]
    standing: derived
    note: This is noise-exact without noise. The probability covers the learner's draw too.
    compare: {guarantees: realizable}
    example: {H: 973, eps: 0.1, answer: 88}

  find-s:
    title: FIND-S on conjunctions, by Sperner's theorem
    topic: Finite classes
    keywords: [conjunctions, Mitchell, EnjoySport]
    inequality: binomial_cdf(1, m - t, eps) <= delta
    where:
      t: ceil(ln(C(n, floor(n/2)))/(-ln(1 - eps)))
    conditions: [eps < 1, m >= t]
    monotone: {n: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by a conjunction over {n} attributes, FIND-S has error at most
      {eps}, except with probability {delta}.
    learner: find-s
    source: [proofs]
    standing: derived
    note: An attribute may have any number of values.
    compare: {guarantees: realizable, needs: the class of conjunctions}
    example: {n: 10, eps: 0.1, answer: 99}
    limit: n <= 10^9

  find-s-monotone:
    title: FIND-S on monotone conjunctions, by Sperner's theorem
    topic: Finite classes
    keywords: [conjunctions]
    formula: ln(C(n, floor(n/2))/delta)/(-ln(1 - eps))
    monotone: {n: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by a monotone conjunction over {n} attributes, FIND-S, started from
      all of them, has error at most {eps}, except with probability {delta}.
    learner: find-s-monotone
    source: [proofs]
    standing: derived
    compare: {guarantees: realizable, needs: the class of monotone conjunctions}
    example: {n: 10, eps: 0.1, answer: 81}
    limit: n <= 10^9

  agnostic-exact:
    title: Agnostic bound for a finite class, by exact binomial tails
    topic: Finite classes
    keywords: [union bound, uniform convergence]
    family: the agnostic bound
    inequality: H*tail <= delta
    where:
      tail: peak(k, 0, ceil(m*(1 - eps)) - 1, binomial_cdf(k, m, k/m + eps))
    parameters:
      eps: {meaning: gap allowed between true and training error}
    conditions: [eps < 1, (m + 1)*eps >= 2]
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of size {H} has true error at most its
      training error plus {eps}, except with probability {delta}.
    learner: any
    source: [proofs]
    standing: derived
    note: The tail is the chance that one hypothesis breaks the claim, at its worst true error.
    compare: {guarantees: one-sided}
    gap: one-sided
    example: {H: 973, eps: 0.1, answer: 387}
    steer: true
    limit: m <= 10^7
    fallback: agnostic

  agnostic-exact-two-sided:
    title: Agnostic bound for a finite class, by exact tails on two sides
    topic: Finite classes
    keywords: [union bound, uniform convergence]
    family: the agnostic bound
    inequality: 2*H*tail <= delta
    where:
      tail: peak(k, 0, ceil(m*(1 - eps)) - 1, binomial_cdf(k, m, k/m + eps))
    parameters:
      eps: {meaning: gap allowed between true and training error}
    conditions: [eps < 1, (m + 1)*eps >= 2]
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of size {H} has true and training errors
      within {eps} of each other, except with probability {delta}.
    learner: any
    source: [proofs]
    standing: derived
    compare: {guarantees: two-sided}
    gap: two-sided
    example: {H: 973, eps: 0.1, answer: 419}
    steer: true
    limit: m <= 10^7
    fallback: agnostic-two-sided

  erm-finite:
    title: Excess error in a finite class, by exact binomial tails
    topic: Finite classes
    keywords: [ERM, empirical risk minimization, excess risk]
    family: the agnostic bound
    inequality: unlucky + (H - 1)*lucky <= delta
    where:
      unlucky: peak(k, 0, ceil(m*(1 - t)) - 1, binomial_cdf(k, m, k/m + t))
      lucky: peak(k, 0, ceil(m*(1 - eps + t)) - 1, binomial_cdf(k, m, k/m + eps - t))
    # Short decimals, from the least that the conditions allow to the greatest.
    best:
      t: >-
        min(max(eps/2,
        floor((eps - 2/(m + 1))*10^(3 - floor(log10(eps))))/10^(3 - floor(log10(eps)))),
        (ceil(2*10^(3 - floor(log10(eps)))/(m + 1)) - 1 + i)/10^(3 - floor(log10(eps))))
    parameters:
      eps: {meaning: error allowed beyond the best in the class}
      t: {meaning: gap allowed to the best hypothesis, type: real, domain: "(0, 1)"}
    conditions: [eps < 1, (m + 1)*eps >= 4, (m + 1)*t >= 2, (m + 1)*(eps - t) >= 2]
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a hypothesis with the fewest training errors in a class of size {H} has
      true error within {eps} of the best in the class, except with probability {delta}.
    learner: erm
    source: [proofs]
    standing: derived
    note: >-
      The best hypothesis may be unlucky by t, and each other one lucky by the rest of eps. Unless
      you give t, colt searches for about the best one.
    compare: {guarantees: excess-risk}
    example: {H: 973, eps: 0.1, answer: 913}
    steer: true
    limit: m <= 10^7
    fallback: agnostic-erm

  # --- VC dimension ---

  vc-ghost:
    title: VC bound with exact counts and the best ghost sample
    topic: VC dimension
    family: the VC bound
    inequality: 2*Phi(d, m + n)*C(n, j)/C(m + n, j) <= delta
    where:
      j: floor(n*eps)
    reports:
      j: errors that a bad hypothesis is likely to make on the ghost sample
    # Of the sizes that give the same j, the least is the best.
    best:
      n: ceil(i/eps)
    parameters:
      n: {meaning: size of the ghost sample}
    conditions: [eps < 1, j >= 1]
    monotone: {d: up, eps: roughly down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: [proofs]
    standing: derived
    note: >-
      The ghost sample exists only in the proof, and any size is valid. Unless you give n, colt
      searches for about the best one, and certifies the inequality there.
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 249}
    limit: d <= 10^7 and eps >= 10^-30
    fallback: vc

  vc-moment:
    title: VC bound by counting sets of errors
    topic: VC dimension
    keywords: [realizable, ghost sample]
    family: the VC bound
    inequality: Phi(d, m + n)/binomial_sum(m, m + n, 1, eps) <= delta
    best:
      n: i
    parameters:
      n: {meaning: size of the ghost sample}
    conditions: [eps < 1]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every consistent hypothesis from a class of VC dimension {d} has error at
      most {eps}, except with probability {delta}.
    learner: consistent
    source: [proofs]
    standing: derived
    note: >-
      The ghost sample exists only in the proof, and any size is valid. Unless you give n, colt
      searches for about the best one.
    compare: {guarantees: realizable}
    example: {d: 3, eps: 0.1, answer: 165}
    steer: true
    limit: d <= 10^6 and m <= 10^14
    fallback: vc

  vc-one-inclusion:
    title: A weighted vote of one-inclusion predictors
    topic: VC dimension
    keywords: [realizable, optimal learner]
    inequality: exp(-d/2*(x - 1 - 4*(sqrt(x) - 1) + ln(x))) <= delta
    where:
      x: m*eps/(2*d)
    conditions: [m*eps >= 2*d]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a weighted vote of one-inclusion predictors for a class of VC dimension {d}
      that holds the target has error at most {eps}, except with probability {delta}.
    learner: one-inclusion
    source: [proofs]
    standing: derived
    note: It has no factor ln(1/eps), but the learner is not efficient, and may leave the class.
    compare: {guarantees: realizable}
    example: {d: 100, eps: 0.1, answer: 4482}

  vc-one:
    title: Classes of VC dimension 1
    topic: VC dimension
    keywords: [realizable]
    formula: ln(1/delta)/(-ln(1 - eps))
    monotone: {eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by a member of a class of VC dimension 1, the closure of the
      examples has error at most {eps}, except with probability {delta}.
    learner: closure
    source: [proofs]
    standing: derived
    note: >-
      View each concept as the set on which it differs from one fixed concept. The closure is the
      intersection of all those that hold the examples seen to differ.
    compare: {guarantees: realizable, when: d <= 1, needs: a VC dimension of 1}
    example: {eps: 0.1, answer: 29}

  vc-moment-uniform:
    title: VC generalization bound by a moment, one-sided
    topic: VC dimension
    keywords: [uniform convergence, ghost sample]
    family: the VC bound
    inequality: Phi(d, m + n)/C(m + n, n)*worst <= delta
    where:
      worst: peak(k, 0, ceil(m*(1 - eps)), C(k + n, n)/(k/m + eps)^n)
    best:
      n: i
    parameters:
      eps: {meaning: gap allowed between true and training error}
      n: {meaning: size of the ghost sample}
    conditions: [eps < 1]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of VC dimension {d} has true error at most
      its training error plus {eps}, except with probability {delta}.
    learner: any
    source: [proofs]
    standing: derived
    note: Any n is valid. Unless you give one, colt searches for about the best.
    compare: {guarantees: one-sided}
    gap: one-sided
    example: {d: 3, eps: 0.1, answer: 1149}
    steer: true
    limit: d <= 10^6 and m <= 10^10
    fallback: vc-moment-uniform-explicit

  vc-moment-uniform-explicit:
    title: VC generalization bound by a moment, one-sided, in closed form
    topic: VC dimension
    keywords: [uniform convergence]
    family: the VC bound
    inequality: d*ln(e*m*(1 + 2*eps)/d) + (2 - 2*m*eps)*ln(1 + eps) <= ln(delta)
    parameters:
      eps: {meaning: gap allowed between true and training error}
    conditions: [m >= d, eps < 1]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of VC dimension {d} has true error at most
      its training error plus {eps}, except with probability {delta}.
    learner: any
    source: [proofs]
    standing: derived
    note: This is vc-moment-uniform with its terms bounded. It has no size limit.
    compare: {guarantees: one-sided}
    gap: one-sided
    example: {d: 100, eps: 0.1, answer: 37457}

  vc-moment-two-sided:
    title: VC generalization bound by a moment, two-sided
    topic: VC dimension
    keywords: [uniform convergence, ghost sample]
    family: the VC bound
    inequality: 2*Phi(d, m + n)/C(m + n, n)*worst <= delta
    where:
      worst: peak(k, 0, ceil(m*(1 - eps)), C(k + n, n)/(k/m + eps)^n)
    best:
      n: i
    parameters:
      eps: {meaning: gap allowed between true and training error}
      n: {meaning: size of the ghost sample}
    conditions: [eps < 1]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of VC dimension {d} has true and training
      errors within {eps} of each other, except with probability {delta}.
    learner: any
    source: [proofs]
    standing: derived
    note: Any n is valid. Unless you give one, colt searches for about the best.
    compare: {guarantees: two-sided}
    gap: two-sided
    example: {d: 3, eps: 0.1, answer: 1189}
    steer: true
    limit: d <= 10^6 and m <= 10^10
    fallback: vc-moment-two-sided-explicit

  vc-moment-two-sided-explicit:
    title: VC generalization bound by a moment, two-sided, in closed form
    topic: VC dimension
    keywords: [uniform convergence]
    family: the VC bound
    inequality: d*ln(e*m*(1 + 2*eps)/d) + (2 - 2*m*eps)*ln(1 + eps) <= ln(delta/2)
    parameters:
      eps: {meaning: gap allowed between true and training error}
    conditions: [m >= d, eps < 1]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, every hypothesis from a class of VC dimension {d} has true and training
      errors within {eps} of each other, except with probability {delta}.
    learner: any
    source: [proofs]
    standing: derived
    note: This is vc-moment-two-sided with its terms bounded. It has no size limit.
    compare: {guarantees: two-sided}
    gap: two-sided
    example: {d: 100, eps: 0.1, answer: 37499}

  vc-moment-risk:
    title: True error from training errors in a VC class, by a moment
    topic: VC dimension
    keywords: [generalization, ghost sample]
    family: the VC bound
    gives: eps
    formula: (Phi(d, m + n)*C(k + n, n)/(delta*C(m + n, n)))^(1/n)
    parameters:
      eps: {meaning: true error}
      k: {meaning: number of training errors, domain: "[0, inf)"}
      n:
        meaning: size of the ghost sample
        default: ceil((sqrt(m)/3 + 1)*sqrt(ln(Phi(d, m)/delta)) + ln(Phi(d, m)/delta))
    conditions: [k <= m]
    monotone:
      m: roughly down
      d: roughly up
      k: up
      delta: roughly down
      n: none, a ghost sample that is too small or too large loosens the bound
    guarantee: >-
      A hypothesis with {k} errors on {m} examples, from a class of VC dimension {d}, has true error
      at most {eps}, except with probability {delta}, if the ghost size was fixed before the errors
      were seen.
    learner: any
    source: [proofs]
    standing: derived
    note: >-
      n must be fixed before k is seen. Its default does not depend on k, and is about the best
      when 5% of the sample errs.
    compare: {guarantees: true-error}
    example: {m: 1000, d: 10, k: 50, n: 129, answer: 0.159984}
    limit: d <= 10^5 and m <= 10^15

  erm-vc:
    title: Excess error in a VC class, by a moment
    topic: VC dimension
    keywords: [ERM, empirical risk minimization, excess risk]
    family: the VC bound
    inequality: unlucky + Phi(d, m + n)/C(m + n, n)*worst <= delta
    where:
      unlucky: peak(k, 0, ceil(m*(1 - t)) - 1, binomial_cdf(k, m, k/m + t))
      n: max(1, floor(6*m*(eps - t)/(3 - 2*(eps - t))) - 1)
      worst: peak(k, 0, ceil(m*(1 - eps + t)), C(k + n, n)/(k/m + eps - t)^n)
    reports:
      n: size of the ghost sample
    # Short decimals, from the least that the conditions allow.
    best:
      t: >-
        min(eps/2,
        (ceil(2*10^(3 - floor(log10(eps)))/(m + 1)) - 1 + i)/10^(3 - floor(log10(eps))))
    parameters:
      eps: {meaning: error allowed beyond the best in the class}
      t: {meaning: gap allowed to the best hypothesis, type: real, domain: "(0, 1)"}
    conditions: [eps < 1, (m + 1)*eps >= 4, (m + 1)*t >= 2, t < eps]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a hypothesis with the fewest training errors in a class of VC dimension
      {d} has true error within {eps} of the best in the class, except with probability {delta}.
    learner: erm
    source: [proofs]
    standing: derived
    note: >-
      The best hypothesis may be unlucky by t, and vc-moment-uniform bounds the luck of the others.
      Unless you give t, colt searches for about the best one.
    compare: {guarantees: excess-risk}
    example: {d: 3, eps: 0.1, answer: 2028}
    steer: true
    limit: d <= 10^7 and m <= 10^7
    fallback: erm-vc-explicit

  erm-vc-explicit:
    title: Excess error in a VC class, in closed form
    topic: VC dimension
    keywords: [ERM, empirical risk minimization, excess risk]
    family: the VC bound
    inequality: d*ln(e*m*(1 + 2*g)/d) + (2 - 2*m*g)*ln(1 + g) <= ln(delta/2)
    where:
      g: max(0, eps - sqrt(ln(2/delta)/(2*m)))
    parameters:
      eps: {meaning: error allowed beyond the best in the class}
    conditions: [m >= d, eps < 1, delta <= 1]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a hypothesis with the fewest training errors in a class of VC dimension
      {d} has true error within {eps} of the best in the class, except with probability {delta}.
    learner: erm
    source: [proofs]
    standing: derived
    note: g is the gap that is left once the best hypothesis has been unlucky. It has no size limit.
    compare: {guarantees: excess-risk}
    example: {d: 100, eps: 0.1, answer: 43605}

  lower-exact:
    title: Lower bound from the exact chance of unseen points
    topic: VC dimension
    family: the lower bound
    kind: necessary
    inequality: unseen_tail(j, d - 1, eps/j, m) <= delta
    best:
      j: floor((d - 1)*eps) + i
    parameters:
      m: {domain: "[0, inf)"}
      j: {meaning: wrong rare points that make a failure, type: integer, domain: "[1, inf)"}
    conditions: [d >= 2, eps < 1, (d - 1)*eps < j]
    monotone: {d: roughly up, eps: down, delta: down}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, for every distribution and
      every target in a class of VC dimension {d}, any learner needs at least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: >-
      Each of d - 1 rare points has a mass just above eps/j and a random label. The left side is
      the chance that j or more of them go unseen and are guessed wrongly. Any j is valid; unless
      you give one, colt takes the best.
    compare: {guarantees: [realizable, excess-risk, noisy]}
    example: {d: 3, eps: 0.1, answer: 29}
    limit: d <= 500 and eps >= 10^-30
    fallback: lower-cantelli

  lower-cantelli:
    title: Lower bound from the mean number of unseen points
    topic: VC dimension
    family: the lower bound
    kind: necessary
    formula: max(0, ln((d - 1)/(2*w))/(-ln(1 - eps/j)))
    where:
      j: floor((d - 1)*max(eps, 1/(2*e))) + 1
      r: delta/(1 - delta)
      w: (sqrt(r) + sqrt(r + 4*(j - 1)))^2/4
    parameters:
      m: {domain: "[0, inf)"}
    conditions: [d >= 2]
    monotone: {d: roughly up, eps: roughly down, delta: down}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, for every distribution and
      every target in a class of VC dimension {d}, any learner needs at least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: This is lower-exact with Cantelli's inequality for the exact chance. It has no size limit.
    compare: {guarantees: [realizable, excess-risk, noisy]}
    example: {d: 1000, eps: 0.1, answer: 1816}

  lower-anchored:
    title: Lower bound from unseen points, beside a point that keeps its label
    topic: VC dimension
    family: the lower bound
    kind: necessary
    inequality: unseen_tail(j, r, eps/j, m) <= delta
    best:
      j: floor(r*eps) + i
    parameters:
      m: {domain: "[0, inf)"}
      r: {meaning: points shattered beside the anchor, type: integer, domain: "[1, inf)"}
      j: {meaning: wrong rare points that make a failure, type: integer, domain: "[1, inf)"}
    conditions: [eps < 1, r*eps < j]
    monotone: {r: roughly up, eps: down, delta: down}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, for every distribution and
      every target in a class that shatters {r} points while one more keeps its label, any learner
      needs at least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: This is lower-exact at d = r + 1, whose heaviest point need not be shattered.
    compare:
      guarantees: realizable
      takes: {r: d}
      when: anchors >= 1 and d >= 1
      needs: a class with an anchor
    example: {r: 10, eps: 0.1, answer: 51}
    limit: r <= 500 and eps >= 10^-30

  lower-chains:
    title: Lower bound for a class with chains
    topic: VC dimension
    keywords: [Ramsey, rectangles, intervals, halfspaces]
    family: the lower bound
    kind: necessary
    formula: max(sharp*s, weak)
    where:
      s: least(x, binomial_cdf(2*k - 1, x + 2*k - 1, 2*eps) <= delta)
      weak: least(x, binomial_cdf(2*k - 1, x + 2*k - 1, 2*eps) <= 2*delta)
      sharp: min(1, floor(eps*(s + 2*k)/(k + 1)))
    parameters:
      m: {domain: "[0, inf)"}
      k: {meaning: number of chains}
    conditions: [eps < 1/2]
    monotone: {k: roughly up, eps: roughly down, delta: down}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, for every distribution and
      every target in a class with {k} chains, any learner needs at least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: >-
      Chains are disjoint infinite ordered sets, on which the class has every choice of one cut in
      each. The size is s if eps (s + 2k) >= k + 1, and otherwise the same at 2 delta, so it can
      jump. The hard distribution is not constructive.
    compare:
      guarantees: [realizable, excess-risk, noisy]
      takes: {k: chains}
      when: chains >= 1
      needs: a class with chains
    example: {k: 3, eps: 0.1, answer: 45}
    limit: k <= 10^5 and eps >= 10^-30
    fallback: lower-chains-explicit

  lower-chains-explicit:
    title: Lower bound for a class with chains, in closed form
    topic: VC dimension
    family: the lower bound
    kind: necessary
    formula: floor((2*k - 1)*(1 - 2*eps)/(2*eps)) + 1
    parameters:
      m: {domain: "[0, inf)"}
      k: {meaning: number of chains}
    conditions: [eps < 1/2, delta < 1/4]
    monotone: {k: up, eps: down, delta: "none, the size is the same for every delta below 1/4"}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, for every distribution and
      every target in a class with {k} chains, any learner needs at least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: This is lower-chains at the median. It has no size limit.
    compare:
      guarantees: [realizable, excess-risk, noisy]
      takes: {k: chains}
      when: chains >= 1
      needs: a class with chains
    example: {k: 100, eps: 0.1, answer: 797}

  lower-thresholds:
    title: Lower bound for a class that has thresholds
    topic: VC dimension
    keywords: [chain]
    family: the lower bound
    kind: necessary
    formula: max(0, ln(K/((K + 1)*delta))/(-ln(1 - eps)))
    where:
      K: ceil(1/eps) - 1
    parameters:
      m: {domain: "[0, inf)"}
    monotone: {eps: down, delta: down}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, for every distribution and every
      target in a class that has all thresholds on some infinite line, any learner needs at least
      {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    compare:
      guarantees: [realizable, excess-risk, noisy]
      when: chains >= 1
      needs: a class with chains
    example: {eps: 0.1, answer: 28}

  lower-noisy:
    title: Lower bound under label noise
    topic: VC dimension
    keywords: [RCN, random classification noise]
    family: the lower bound
    kind: necessary
    inequality: outvoted_tail(j, r, eps/j, eta, m) <= delta
    best:
      j: floor(r*eps) + i
    parameters:
      m: {domain: "[0, inf)"}
      r: {meaning: points shattered beside an anchor, type: integer, domain: "[1, inf)"}
      j: {meaning: wrong rare points that make a failure, type: integer, domain: "[1, inf)"}
    conditions: [eps < 1, eta < 1/2, r*eps < j]
    monotone: {r: roughly up, eta: up, eps: down, delta: down}
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, with labels flipped at rate
      {eta}, for every distribution and every target in a class that shatters {r} points while one
      more keeps its label, any learner needs at least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: >-
      Every class has r = d - 1, and one with an anchor r = d. The left side is the chance that j
      or more rare points show a wrong majority. Unless you give j, colt takes about the best.
    compare:
      guarantees: noisy
      takes: {r: d - 1 + anchors}
      when: d >= 1 and d + anchors >= 2
      needs: a VC dimension of 2 or more
    example: {r: 3, eps: 0.1, eta: 0.1, answer: 59}
    steer: true
    limit: r <= 300 and m*eps <= 400 and m <= 10^14 and delta >= 10^-20

  lower-pair:
    title: Lower bound from two hypotheses
    topic: VC dimension
    keywords: [label noise, RCN]
    family: the lower bound
    kind: necessary
    inequality: (binomial_cdf(floor(m/2), m, p) + binomial_cdf(ceil(m/2) - 1, m, p))/2 <= delta
    where:
      p: 1 - eta
    parameters:
      m: {domain: "[0, inf)"}
      eta: {default: 0}
    conditions: [d >= 1, eps < 1, eta < 1/2]
    monotone:
      d: none, it uses only one shattered point
      eta: up
      eps: none, the size is the same for every eps below 1
      delta: down
    guarantee: >-
      To reach error at most {eps} except with probability {delta}, with labels flipped at rate
      {eta}, for every distribution and every target in a class of VC dimension {d}, any
      learner needs at least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: All the mass is on one point where two hypotheses differ, and its majority label may be wrong.
    compare: {guarantees: [realizable, noisy], when: d == 1, needs: a VC dimension of 1}
    example: {d: 1, eps: 0.1, eta: 0.2, answer: 7}
    limit: m <= 10^9

  lower-excess:
    title: Lower bound on excess error, from shattered points
    topic: VC dimension
    keywords: [agnostic, excess risk]
    family: the lower bound
    kind: necessary
    inequality: outvoted_tail(j, r, 1/r, (1 - eps*r/j)/2, m) <= delta
    best:
      j: floor(r*eps) + i
    parameters:
      m: {domain: "[0, inf)"}
      eps: {meaning: error allowed beyond the best in the class}
      r: {meaning: number of shattered points, type: integer, domain: "[1, inf)"}
      j: {meaning: wrong points that make a failure, type: integer, domain: "[1, inf)"}
    conditions: [eps < 1, r*eps < j]
    monotone:
      r: "none, a few points give less than one does, and many give more"
      eps: down
      delta: down
    guarantee: >-
      To come within {eps} of the best error, except with probability {delta}, for every
      distribution of labeled examples and a class that shatters {r} points, any learner needs at
      least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: Any r up to d is valid. Unless you give j, colt takes about the best.
    compare:
      guarantees: excess-risk
      takes: {r: d}
      when: d >= 2
      needs: a VC dimension of 2 or more
    example: {r: 1, eps: 0.1, answer: 269}
    steer: true
    limit: r <= 300 and (m <= 4000 or r == 1 and m <= 10^5) and delta >= 10^-20
    fallback: lower-excess-pair

  lower-excess-pair:
    title: Lower bound on excess error, from two hypotheses
    topic: VC dimension
    keywords: [agnostic, excess risk, biased coin]
    family: the lower bound
    kind: necessary
    inequality: (binomial_cdf(floor(m/2), m, p) + binomial_cdf(ceil(m/2) - 1, m, p))/2 <= delta
    where:
      p: (1 + eps)/2
    parameters:
      m: {domain: "[0, inf)"}
      eps: {meaning: error allowed beyond the best in the class}
    conditions: [eps < 1]
    monotone: {eps: down, delta: down}
    guarantee: >-
      To come within {eps} of the best error, except with probability {delta}, for every
      distribution of labeled examples and a class of two or more hypotheses, any learner needs at
      least {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: This is lower-excess at r = 1, the chance that a majority misjudges a biased coin.
    compare: {guarantees: excess-risk, when: d >= 1, needs: two hypotheses}
    example: {eps: 0.1, answer: 269}
    limit: m <= 10^9

  lower-excess-explicit:
    title: Lower bound on excess error, in closed form
    topic: VC dimension
    keywords: [agnostic, excess risk]
    family: the lower bound
    kind: necessary
    formula: max(0, d*(pi*share^4/(8*eps^2) - 1))
    where:
      share: (1 - sqrt(delta/((1 - delta)*d)))/2
    parameters:
      m: {domain: "[0, inf)"}
      eps: {meaning: error allowed beyond the best in the class}
    conditions: [delta < d/(d + 1)]
    monotone: {d: up, eps: down, delta: down}
    guarantee: >-
      To come within {eps} of the best error, except with probability {delta}, for every
      distribution of labeled examples and a class of VC dimension {d}, any learner needs at least
      {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: This is the problem of lower-excess, with Cantelli's inequality. It has no size limit.
    compare: {guarantees: excess-risk}
    example: {d: 100, eps: 0.1, answer: 124}

  lower-uniform-chains:
    title: Lower bound on uniform convergence, for a class with chains
    topic: VC dimension
    keywords: [generalization gap, Glivenko-Cantelli]
    family: the lower bound
    kind: necessary
    inequality: chain_cdf(errors, k, m) <= delta
    where:
      errors: ceil(m*(1/2 - eps)) - 1
    parameters:
      eps: {meaning: gap allowed between true and training error}
      k: {meaning: number of chains}
    conditions: [eps < 1/2]
    monotone: {k: up, eps: down, delta: down}
    guarantee: >-
      In a class with {k} chains, no guarantee that true error is at most training error plus
      {eps}, except with probability {delta}, can hold at every size from fewer than {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: >-
      Fair coins label the examples, and the left side is the chance that the best hypothesis
      makes so few errors. It is a sawtooth, and the answer is one more than the last size that
      fails.
    compare:
      guarantees: [one-sided, two-sided]
      takes: {k: chains}
      when: chains >= 1
      needs: a class with chains
    example: {k: 3, eps: 0.1, answer: 324}
    search: last
    teeth: {step: errors, end: (sqrt(k) + sqrt(ln(1/delta)/2))^2/eps^2}
    limit: k <= 10^4 and m <= 10^9 and eps >= 0.005 and delta >= 10^-100

  lower-uniform-finite:
    title: Lower bound on uniform convergence, for the hardest finite class
    topic: VC dimension
    keywords: [generalization gap]
    family: the lower bound
    kind: necessary
    inequality: H*(-ln(1 - tail)) <= -ln(1 - delta)
    where:
      tail: peak(k, 0, ceil(m*(1 - eps)) - 1, binomial_cdf(k, m, k/m + eps))
    parameters:
      eps: {meaning: gap allowed between true and training error}
    conditions: [eps < 1, (m + 1)*eps >= 2, delta < 1]
    monotone: {H: up, eps: down, delta: down}
    guarantee: >-
      In the hardest class of size {H}, no guarantee that true error is at most training error plus
      {eps}, except with probability {delta}, can hold at every size from fewer than {m} examples.
    learner: every
    source: [proofs]
    standing: derived
    note: Its hypotheses err independently, so the chance of failure is 1 - (1 - tail)^H.
    refuses_class: it holds for the hardest class of a size, and a named class may be easier
    compare:
      guarantees: [one-sided, two-sided]
      takes: {H: independent}
      when: independent >= 1
      needs: the hardest class of a size
    example: {H: 973, eps: 0.1, answer: 385}
    search: last
    steer: true
    limit: m <= 10^7

  # --- Occam's razor ---

  occam-vc:
    title: Occam's razor, for a VC dimension that grows as a power
    topic: Occam's razor
    family: Occam's razor
    formula: max(4/eps*lg(2/delta), (8*p/eps*lg(13/eps))^(1/(1 - beta)))
    monotone: {p: up, beta: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples, a consistent learner whose hypotheses come from a class, fixed before the
      sample is seen, of VC dimension at most {p} * {m}^{beta} has error at most {eps}, except with
      probability {delta}.
    learner: occam-vc
    source: [proofs]
    standing: derived
    errata: [occam-size]
    note: This is the bound vc, solved for m at d = p m^beta.
    compare: {guarantees: realizable, needs: a bound on hypothesis length}
    example: {p: 10, beta: 0.5, eps: 0.1, answer: 31560736}

  # --- Thresholds and boxes ---

  thresholds:
    title: Thresholds on a line, by the tightest fit
    topic: Thresholds and boxes
    keywords: [positive rays, Wilks, tolerance limit]
    family: the tightest-fit bound
    formula: ln(1/delta)/eps
    monotone: {eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by a threshold on a line, the shortest ray that holds the positive
      ones has error at most {eps}, except with probability {delta}.
    learner: tightest-fit
    source: [proofs]
    standing: derived
    note: >-
      This is a standard exercise. A learner that may pick any consistent threshold can err on
      either side, and is covered by ln(2/delta)/eps.
    compare: {guarantees: realizable, needs: the class of thresholds}
    example: {eps: 0.1, answer: 30}

  # --- Halfspaces and their intersections ---

  intersection-sharp:
    title: Intersections of halfspaces, with the labelings counted
    topic: Halfspaces and their intersections
    family: the bound for intersections of halfspaces
    inequality: 2*(2*Phi(n, 2*m - 1))^r*2^(-eps*m/2) <= delta
    where:
      r: floor(s*ln(m)) + 1
    reports:
      r: most halfspaces chosen
    parameters:
      n: {meaning: number of dimensions}
    monotone: {n: up, s: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by an intersection of {s} halfspaces in {n} dimensions, greedy
      covering has error at most {eps}, except with probability {delta}.
    learner: greedy-cover
    source: [proofs]
    standing: derived
    note: The left side jumps whenever r does. The answer is the size from which it stays low.
    compare: {guarantees: realizable, needs: intersections of halfspaces}
    example: {n: 2, s: 2, eps: 0.1, answer: 11078}
    limit: n <= 10^7
    fallback: intersection

  # --- Testing a hypothesis ---

  holdout-plan-explicit:
    title: Size of a test set that will show an error below eps, in closed form
    topic: Testing a hypothesis
    family: the test-set bound
    formula: v*(sqrt(ln(1/delta)) + sqrt(ln(1/(1 - power))))^2/(eps - expected_error)^2
    where:
      v: min(2*eps, 1/2)
      k: floor(m*eps - sqrt(m*v*ln(1/delta)))
    reports:
      k: most test errors that pass
    parameters:
      m: {meaning: size of the test set}
      eps: {meaning: error to be ruled out}
      expected_error:
        meaning: error that you expect of the model
        type: real
        domain: "[0, 1)"
        aliases: [expected-error]
      power: {meaning: chance that such a model passes, type: real, domain: "(0, 1)", default: 0.8}
    conditions: [expected_error < eps, eps < 1]
    monotone: {expected_error: up, power: up, eps: down, delta: down}
    guarantee: >-
      Allow {k} errors on {m} fresh examples. A model with error {expected_error} passes with
      probability at least {power}, and one with error above {eps} with probability at most {delta}.
    learner: fixed
    source: [proofs]
    standing: derived
    note: This is holdout-plan with Chernoff's bounds for the tails. It has no size limit.
    example: {expected_error: 0.03, eps: 0.05, answer: 2250}

  holdout-paired:
    title: By how much is the new model worse, at most?
    topic: Testing a hypothesis
    keywords: [McNemar, compare two models, difference, non-inferiority, regression, accuracy]
    gives: eps
    formula: max(most*(2*share - 1), fewest*(2*share - 1))
    where:
      share: binomial_limit(broken, fixed + broken, 0.9*delta)
      most: binomial_limit(fixed + broken, m, 0.1*delta)
      fewest: 1 - binomial_limit(m - fixed - broken, m, 0.1*delta)
    parameters:
      m: {meaning: size of the test set that both models share}
      eps: {meaning: true error of the new model minus that of the old, domain: "(-1, 1)", complement: []}
      fixed:
        meaning: examples that only the new model gets right
        type: integer
        domain: "[0, inf)"
      broken:
        meaning: examples that only the old model gets right
        type: integer
        domain: "[0, inf)"
    conditions: [m >= fixed + broken, delta < 1]
    monotone:
      m: none, more agreements bring the bound nearer to 0 from either side
      fixed: none, a further fix is also a further disagreement
      broken: none, a further break is also a further disagreement
      delta: down
    guarantee: >-
      If on {m} fresh examples the new model alone gets {fixed} right, and the old alone {broken},
      then the new one's true error minus the old one's is at most {eps}, except with probability
      {delta}.
    learner: fixed
    source: [proofs]
    standing: derived
    note: A negative answer proves that the new model is better, by at least so much.
    example: {m: 1000, fixed: 20, broken: 5, answer: -0.00336332}
    limit: min(fixed + broken, m - fixed - broken) <= 10^6 and min(fixed, broken) <= 10^6

  holdout-anytime:
    title: Test-set bound that holds at every size at once
    topic: Testing a hypothesis
    keywords: [sequential, optional stopping, peeking, confidence sequence, Ville, accuracy]
    family: the test-set bound
    gives: eps
    inequality: (m + 1)*C(m, k)*eps^(k + 1)*(1 - eps)^(m - k) <= delta*binomial_tail(k, m + 1, eps)
    parameters:
      m: {meaning: size of the test set so far}
      k: {meaning: number of test errors so far, domain: "[0, inf)"}
      eps: {meaning: true error}
    conditions: [k <= m, eps <= 1]
    monotone: {m: down, k: up, delta: down}
    guarantee: >-
      A hypothesis with {k} errors on {m} fresh examples has true error at most {eps}, except with
      probability {delta}, even if you chose when to stop by looking at the errors.
    learner: fixed
    source: [proofs]
    standing: derived
    note: You may add labels until the model passes. With a size fixed beforehand, use holdout-exact.
    example: {m: 1000, k: 50, answer: 0.0732349}
    limit: k <= 2*10^6

  conformal-explicit:
    title: Size of a calibration set for split conformal prediction, in closed form
    topic: Testing a hypothesis
    formula: max(min(2*(alpha + eps), 1/2)*ln(1/delta)/eps^2, 1/alpha)
    where:
      l: floor((m + 1)*alpha)
    reports:
      l: rank from the top of the score that is the threshold
    parameters:
      m: {meaning: size of the calibration set}
      alpha: {meaning: rate of misses aimed at, domain: "(0, 1)"}
      eps: {meaning: further rate of misses allowed}
    conditions: [alpha + eps < 1]
    monotone:
      alpha: none, the size falls at first and rises later
      eps: down
      delta: down
    guarantee: >-
      Calibrated at level {alpha} on {m} independent examples from the test distribution, split
      conformal prediction misses at a rate of at most {alpha} + {eps}, except with probability
      {delta}.
    source: [proofs]
    standing: derived
    note: This is conformal with Chernoff's bound for the tail. It has no size limit.
    example: {alpha: 0.1, eps: 0.05, answer: 360}

  doubling-round:
    title: Doubling test, for one round of many
    topic: Testing a hypothesis
    family: the doubling test
    formula: 32/eps*(i*ln(2) + ln(2/delta))
    where:
      threshold: floor(3*eps*m/4)
    reports:
      threshold: most test errors of an accepted hypothesis
    parameters:
      m: {meaning: size of this round's test set}
    monotone: {i: up, eps: down, delta: down}
    guarantee: >-
      If round {i} allows {threshold} errors on {m} fresh examples, and the other rounds follow the
      same rule, then no round accepts a hypothesis with error above {eps} or rejects one with at
      most half that error, except with probability {delta}.
    source: [proofs]
    standing: derived
    errata: [doubling-rounds]
    note: This is the bound doubling at delta/2^i, with rounds counted from 1.
    example: {i: 1, eps: 0.1, answer: 1403}

  doubling-exact:
    title: Hypothesis test by exact binomial tails, with delta/2 for each side
    topic: Testing a hypothesis
    family: the doubling test
    inequality: binomial_cdf(threshold, m, eps) <= delta/2
    where:
      threshold: least(x, binomial_tail(x, m, eps/2) <= delta/2)
    reports:
      threshold: most test errors of an accepted hypothesis
    parameters:
      m: {meaning: size of the test set}
    monotone: {eps: roughly down, delta: down}
    guarantee: >-
      A test that allows {threshold} errors on {m} fresh examples rejects a hypothesis with error
      above {eps}, and accepts one with at most half that error, each except with probability
      {delta}/2.
    source: [proofs]
    standing: derived
    note: This is the smallest test in which each of the two mistakes has a chance of at most delta/2.
    example: {eps: 0.1, answer: 422}
    search: first
    limit: m*eps <= 10^4 and m <= 10^30
    fallback: doubling

  # --- Noise and statistical queries ---

  noise-sharp:
    title: Finite class with label noise, by a Chernoff bound
    topic: Noise and statistical queries
    family: the noise bound
    formula: ln(H/delta)/(eps*(1 - 2*sqrt(eta*(1 - eta))))
    conditions: [eta < 1/2]
    monotone: {H: up, eta: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples whose labels are flipped at rate {eta}, the hypothesis with the fewest
      disagreements in a class of size {H} that holds the target has error at most {eps}, except
      with probability {delta}.
    learner: fewest-disagreements
    source: [proofs]
    standing: derived
    note: An upper bound on the noise rate may stand for eta.
    compare: {guarantees: noisy}
    example: {H: 1000, eta: 0.2, eps: 0.1, answer: 496}

  noise-exact:
    title: Finite class with label noise, by the exact chance of a wrong majority
    topic: Noise and statistical queries
    keywords: [label noise, RCN]
    family: the noise bound
    inequality: (H - 1)*outvoted_tail(1, 1, eps, eta, m) <= delta
    conditions: [eps < 1, eta < 1/2]
    monotone: {H: up, eta: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples whose labels are flipped at rate {eta}, a hypothesis drawn uniformly from
      those with the fewest disagreements, in a class of size {H} that holds the target, has error
      at most {eps}, except with probability {delta}.
    learner: random-ties
    source: [proofs]
    standing: derived
    note: Ties must be broken at random. For a learner that may take any of them, this is false.
    compare: {guarantees: noisy}
    example: {H: 973, eta: 0.1, eps: 0.1, answer: 189}
    steer: true
    limit: m*eps <= 10^5 and m <= 10^14 and eta <= 0.495
    fallback: noise-sharp

  noise-thresholds:
    title: Thresholds on a line with label noise
    topic: Noise and statistical queries
    keywords: [label noise, RCN, positive rays]
    family: the noise bound
    inequality: 4*outvoted_tail(1, 1, eps, eta, m) <= delta
    conditions: [eps < 1, eta < 1/2]
    monotone: {eta: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples labeled by a threshold and flipped at rate {eta}, every threshold with the
      fewest disagreements has error at most {eps}, except with probability {delta}.
    learner: fewest-disagreements
    source: [proofs]
    standing: derived
    note: The positive side is fixed.
    compare: {guarantees: noisy, needs: the class of thresholds}
    example: {eta: 0.1, eps: 0.1, answer: 65}
    steer: true
    limit: m*eps <= 10^5 and m <= 10^14 and eta <= 0.495

  noise-vc:
    title: VC class with label noise, by a moment
    topic: Noise and statistical queries
    keywords: [label noise, RCN, ghost sample]
    family: the noise bound
    inequality: Phi(d, m + n)*worst/(C(m + n, n)*eps^n) <= delta
    where:
      worst: >-
        peak(k, 0, ceil((n + 1)/(1 - 2*eta)^2), C(2*k + n, n)*binomial_tail(k - 1, 2*k, eta))
    best:
      n: d - 1 + i
    parameters:
      n: {meaning: size of the ghost sample}
    conditions: [eps < 1, eta < 1/2, n >= d]
    monotone: {d: up, eta: up, eps: down, delta: down}
    guarantee: >-
      With {m} examples whose labels are flipped at rate {eta}, every hypothesis with the fewest
      disagreements in a class of VC dimension {d} that holds the target has error at most {eps},
      except with probability {delta}.
    learner: fewest-disagreements
    source: [proofs]
    standing: derived
    note: Any n from d on is valid. Unless you give one, colt searches for about the best.
    compare: {guarantees: noisy}
    example: {d: 3, eta: 0.1, eps: 0.1, answer: 443}
    steer: true
    limit: m*eps <= 10^7 and m <= 10^14 and eta <= 0.499
    fallback: noise-vc-explicit

  noise-vc-explicit:
    title: VC class with label noise, in closed form
    topic: Noise and statistical queries
    keywords: [label noise, RCN]
    family: the noise bound
    inequality: d*ln(e*(m + n)/d) - ln(C(m + n, n)) - n*ln(g) <= ln(delta)
    where:
      g: eps*(1 - 2*sqrt(eta*(1 - eta)))
      n: max(d, ceil(m*g))
    conditions: [eps < 1, eta < 1/2]
    monotone: {d: up, eta: roughly up, eps: roughly down, delta: down}
    guarantee: >-
      With {m} examples whose labels are flipped at rate {eta}, every hypothesis with the fewest
      disagreements in a class of VC dimension {d} that holds the target has error at most {eps},
      except with probability {delta}.
    learner: fewest-disagreements
    source: [proofs]
    standing: derived
    note: This is noise-vc with its terms bounded. It has no size limit.
    compare: {guarantees: noisy}
    example: {d: 100, eta: 0.1, eps: 0.1, answer: 15007}

  sq:
    title: Simulating relative-error statistical queries
    topic: Noise and statistical queries
    keywords: [Chernoff, Kearns, SQ]
    family: the statistical query simulation
    formula: (2 + mu)*(1 + mu)/((1 - mu)*mu^2*theta)*ln(2*Q/delta)
    conditions: [mu <= 1/2]
    monotone: {Q: up, mu: down, theta: down, delta: down}
    guarantee: >-
      With {m} noise-free examples, all of {Q} queries fixed beforehand get valid answers at
      relative error {mu} and threshold {theta}, except with probability {delta}.
    learner: sq
    source: [proofs]
    standing: derived
    note: >-
      The answer to a query is its frequency in the sample, or "bottom" when that is below
      (1 - mu) theta. A query chosen after seeing answers must be among the Q, or take a fresh
      sample. Aslam and Decatur's order of growth is sq-order.
    example: {Q: 1000, mu: 0.5, theta: 0.1, answer: 3179}

  sq-vc:
    title: Simulating statistical queries of finite VC dimension
    topic: Noise and statistical queries
    family: the statistical query simulation
    formula: 8/g*(d*ln(16/g) + ln(8/delta))
    where:
      g: mu^2*(1 - mu)*theta/(1 + mu)^2
    parameters:
      d: {meaning: VC dimension of the query family}
    conditions: [mu <= 1/2]
    monotone: {d: up, mu: down, theta: down, delta: down}
    guarantee: >-
      With {m} noise-free examples, all queries from a fixed family of VC dimension {d} get valid
      answers at relative error {mu} and threshold {theta}, except with probability {delta}.
    learner: sq
    source: [proofs]
    standing: derived
    note: >-
      The answer to a query is its frequency in the sample, or "bottom" when that is below
      (1 - mu) theta. Aslam and Decatur's order of growth is sq-vc-order.
    refuses_class: d is the VC dimension of the query family, not of the hypotheses
    example: {d: 3, mu: 0.5, theta: 0.1, answer: 41720}

  sq-additive:
    title: Simulating additive-error statistical queries
    topic: Noise and statistical queries
    keywords: [Hoeffding, Kearns, SQ]
    family: the statistical query simulation
    formula: ln(2*Q/delta)/(2*tau^2*(1 - 2*eta)^2)
    parameters:
      eta: {meaning: known chance that a label is flipped, default: 0}
    conditions: [eta < 1/2]
    monotone: {Q: up, tau: down, eta: up, delta: down}
    guarantee: >-
      With {m} examples whose labels are flipped at the known rate {eta}, all of {Q} queries fixed
      beforehand are answered to within {tau}, except with probability {delta}.
    learner: sq
    source: [proofs]
    standing: derived
    note: >-
      The answer to a query chi is the average of ((1 - eta) chi(x, y) - eta chi(x, 1 - y))/(1 -
      2 eta) over the examples (x, y).
    example: {Q: 1000, tau: 0.05, eta: 0.2, answer: 5888}

  sq-noise:
    title: Simulating relative-error statistical queries under noise
    topic: Noise and statistical queries
    family: the statistical query simulation
    formula: (1 + 2*mu)^2*ln(2*Q/delta)/(2*mu^2*theta^2*(1 - 2*eta)^2)
    parameters:
      eta: {meaning: known chance that a label is flipped}
    conditions: [eta < 1/2]
    monotone: {Q: up, mu: down, theta: down, eta: up, delta: down}
    guarantee: >-
      With {m} examples whose labels are flipped at the known rate {eta}, all of {Q} queries fixed
      beforehand get valid answers at relative error {mu} and threshold {theta}, except with
      probability {delta}.
    learner: sq
    source: [proofs]
    standing: derived
    note: >-
      This is sq-additive at tau = mu theta/(1 + 2 mu), answering "bottom" when the estimate is
      below theta - tau.
    example: {Q: 1000, mu: 0.5, theta: 0.1, eta: 0.2, answer: 23549}

  # --- Queries and boosting ---

  equivalence-to-pac:
    title: Replacing an equivalence query by a sample
    topic: Queries and boosting
    family: the conversion to PAC learning
    formula: (ln(1/delta) + i*ln(2))/eps
    parameters:
      m: {meaning: number of examples for this query}
      i: {meaning: number of the equivalence query}
    monotone: {i: up, eps: down, delta: down}
    guarantee: >-
      If equivalence query number {i} is answered by looking for a counterexample among {m} fresh
      examples, and the other queries follow the same rule, then the hypothesis that passes has
      error at most {eps}, except with probability {delta}.
    learner: equivalence-queries
    source: [proofs]
    standing: derived
    note: >-
      Goldman, section 4.2, describes this conversion and credits it to Angluin, but gives no
      sample size. Queries are counted from 1.
    example: {i: 1, eps: 0.1, answer: 37}

  mistakes-to-pac:
    title: Turning a mistake bound into a sample size
    topic: Queries and boosting
    keywords: [online-to-batch]
    family: the conversion to PAC learning
    formula: M*ceil(ln(M/delta)/eps)
    where:
      streak: ceil(ln(M/delta)/eps)
    reports:
      streak: examples in a row that a hypothesis must get right
    monotone: {M: up, eps: down, delta: down}
    guarantee: >-
      Within {m} examples labeled by a member of its class, a deterministic online learner with
      mistake bound {M}, updated only on its mistakes and stopped once it has made that many
      mistakes or got {streak} in a row right, has error at most {eps}, except with probability
      {delta}.
    learner: conservative-online
    source: [proofs]
    standing: derived
    note: This is the standard conversion, with delta split evenly over the first M hypotheses.
    example: {M: 10, eps: 0.1, answer: 530}

classes:
  conjunctions:
    title: Conjunctions of Boolean literals
    aliases: [monomials, boolean-conjunctions, conjunctions-of-literals]
    parameters:
      n: {}
    H: 3^n
    d: n
    note: >-
      The count leaves out the empty concept, which is never true. With it, the bounds finite and
      finite-exact stay valid, the others need H = 3^n + 1, and d is 2 when n = 1.
    bounds:
      conjunctions: {given: {n: n}}
      find-s: {given: {n: n}}
    traits: {anchors: 1}
    example: {spec: "conjunctions:n=10", H: 59049, d: 10}

  monotone-conjunctions:
    title: Conjunctions of unnegated attributes
    aliases: [monotone-monomials]
    parameters:
      n: {}
    H: 2^n
    d: n
    growth: 2^min(m, n)
    traits: {anchors: 1}
    bounds:
      find-s-monotone: {given: {n: n}}
    example: {spec: "monotone-conjunctions:n=10", H: 1024, d: 10}

  disjunctions:
    title: Disjunctions of Boolean literals
    aliases: [clauses, boolean-disjunctions, disjunctions-of-literals]
    parameters:
      n: {}
    H: 3^n
    d: n
    note: >-
      The count leaves out the concept that is always true. With it, H = 3^n + 1, and d is 2 when
      n = 1.
    traits: {anchors: 1}
    bounds:
      find-s: {given: {n: n}, learner: find-s-complement}
    example: {spec: "disjunctions:n=10", H: 59049, d: 10}

  monotone-disjunctions:
    title: Disjunctions of unnegated attributes
    parameters:
      n: {}
    H: 2^n
    d: n
    growth: 2^min(m, n)
    traits: {anchors: 1}
    example: {spec: "monotone-disjunctions:n=10", H: 1024, d: 10}

  parities:
    title: Parities of subsets of the attributes
    aliases: [parity-functions]
    parameters:
      n: {}
    H: 2^n
    d: n
    growth: 2^min(m, n)
    traits: {anchors: 1}
    example: {spec: "parities:n=10", H: 1024, d: 10}

  attributes:
    title: Conjunctions over attributes with several values
    aliases:
      enjoy-sport: {values: 3x2x2x2x2x2}
    parameters:
      values: {meaning: number of values of each attribute, type: list, domain: "[2, inf)"}
    H: 1 + product(values + 1)
    # The logarithm counts the attributes.
    d: max(2, lg(product(2*values^0)))
    counts:
      instances: {formula: product(values), meaning: instances}
      syntactic: {formula: product(values + 2), meaning: syntactically distinct hypotheses}
    note: >-
      A hypothesis fixes each attribute to one value or leaves it free, and the empty concept is
      counted once. These are Mitchell's semantically distinct hypotheses. The VC dimension is the
      number of attributes, or 2 if there is only one.
    traits: {anchors: "min(1, lg(product(2*values^0)) - 1)"}
    bounds:
      find-s: {given: {n: lg(product(2*values^0))}}
    example: {spec: "attributes:values=3x2x2x2x2x2", H: 973, d: 6}

  boolean-functions:
    title: All Boolean functions
    aliases: [all-boolean-functions, truth-tables]
    parameters:
      n: {}
    H: 2^2^n
    d: 2^n
    growth: 2^min(m, 2^n)
    example: {spec: "boolean-functions:n=4", H: 65536, d: 16}

  symmetric-functions:
    title: Boolean functions of the number of ones
    aliases: [symmetric-boolean-functions]
    parameters:
      n: {}
    H: 2^(n + 1)
    d: n + 1
    growth: 2^min(m, n + 1)
    example: {spec: "symmetric-functions:n=4", H: 32, d: 5}

  k-term-dnf:
    title: Disjunctions of at most k terms
    aliases:
      2-term-dnf: {k: 2}
      3-term-dnf: {k: 3}
    parameters:
      n: {}
      k: {meaning: most terms}
    H:
      - {exactly: 3^n, when: k == 1}
      - {at_most: 3^(n*k)}
    d:
      - {exactly: n, when: k == 1}
      - {at_most: "min(n*k*lg(3), 2^n)"}
    note: >-
      The usual count takes the terms in order, so it counts most functions many times. At k = 1
      this is the class conjunctions, without the empty concept.
    traits: {shatters: n}
    example: {spec: "k-term-dnf:n=10,k=2", H: 3486784401, d: 31}

  monotone-dnf:
    title: Disjunctions of at most t terms of unnegated attributes
    parameters:
      n: {}
      t: {meaning: most terms, aliases: [k]}
    H:
      - {exactly: 2^n, when: t == 1 or n == 1}
      - {at_most: 2^2^n, when: n*t >= 2^n}
      - {at_most: 2^(n*t)}
    d:
      - {exactly: n, when: t == 1}
      - {exactly: "C(n, floor(n/2))", when: "t >= C(n, floor(n/2))"}
      - {at_most: "min(n*t, C(n, floor(n/2)))"}
    growth: {exactly: "2^min(m, n)", when: t == 1}
    note: >-
      The usual count takes the terms in order, so it counts most functions many times. There is at
      least one term, so the concept that is never true is left out.
    traits: {shatters: n}
    example: {spec: "monotone-dnf:n=10,t=2", H: 1048576, d: 20}

  k-cnf:
    title: Conjunctions of clauses with at most k literals
    aliases:
      2-cnf: {k: 2}
      3-cnf: {k: 3}
    parameters:
      n: {}
      k: {meaning: most literals in a clause}
    H:
      - {exactly: 2^2^n, when: k >= n}
      - {exactly: 3^n + 1, when: k == 1}
      - {at_most: 2^2^n, when: "binomial_sum(k, n, 2, 1) - 1 >= 2^n"}
      - {at_most: "2^(binomial_sum(k, n, 2, 1) - 1)"}
    d:
      - {exactly: 2^n, when: k >= n}
      - {exactly: n, when: k == 1}
      - {at_most: "Phi(k, n)"}
    growth: {exactly: "2^min(m, 2^n)", when: k >= n}
    note: >-
      The usual count allows every set of clauses with 1 to k literals, although many sets give the
      same function. Both constant functions are in the class.
    traits: {shatters: "C(n, k)"}
    example: {spec: "k-cnf:n=10,k=2", H: 2^200, d: 56}

  k-dnf:
    title: Disjunctions of terms with at most k literals
    aliases:
      2-dnf: {k: 2}
      3-dnf: {k: 3}
    parameters:
      n: {}
      k: {meaning: most literals in a term}
    H:
      - {exactly: 2^2^n, when: k >= n}
      - {exactly: 3^n + 1, when: k == 1}
      - {at_most: 2^2^n, when: "binomial_sum(k, n, 2, 1) - 1 >= 2^n"}
      - {at_most: "2^(binomial_sum(k, n, 2, 1) - 1)"}
    d:
      - {exactly: 2^n, when: k >= n}
      - {exactly: n, when: k == 1}
      - {at_most: "Phi(k, n)"}
    growth: {exactly: "2^min(m, 2^n)", when: k >= n}
    note: >-
      The usual count allows every set of terms with 1 to k literals, although many sets give the
      same function. Both constant functions are in the class.
    traits: {shatters: "C(n, k)"}
    example: {spec: "k-dnf:n=10,k=2", H: 2^200, d: 56}

  decision-lists:
    title: Decision lists whose tests have at most k literals
    aliases:
      k-dl: {}
      k-decision-lists: {}
      1-decision-lists: {k: 1}
    parameters:
      n: {}
      k: {meaning: most literals in a test}
    H:
      - {exactly: 2^2^n, when: k >= n}
      - at_most: 2^2^n
        when: >-
          (binomial_sum(k, n, 2, 1) - 1)*lg(3) + lg((binomial_sum(k, n, 2, 1) - 1)!) >= 2^n
      - at_most: 3^(binomial_sum(k, n, 2, 1) - 1)*(binomial_sum(k, n, 2, 1) - 1)!
    d: Phi(k, n)
    growth: {exactly: "2^min(m, 2^n)", when: k >= n}
    note: >-
      The usual count is 3^N N!, for the N terms with 1 to k literals: each term is left out or
      given a label, and the terms come in any order.
    example: {spec: "decision-lists:n=6,k=1", H: 254561089305600, d: 7}

  decision-trees:
    title: Decision trees of bounded depth on Boolean attributes
    parameters:
      n: {}
      depth: {meaning: most tests on a path, type: integer, domain: "[0, inf)"}
    H:
      - {exactly: 2^2^n, when: depth >= n}
      - {exactly: 2 + 2*n*depth, when: depth <= 1}
      - {at_most: 2^2^n, when: (2^depth - 1)*lg(2*n) + 1 >= 2^n}
      - {at_most: 2*(2*n)^(2^depth - 1)}
    d:
      - {exactly: 2^n, when: depth >= n}
      - {exactly: floor(lg(2 + 2*n*depth)), when: depth <= 1}
      - {at_most: "min((2^depth - 1)*lg(2*n) + 1, Phi(depth, n))"}
    growth:
      - {exactly: "2^min(m, 2^n)", when: depth >= n}
      - {exactly: "min(2^m, 2 + 2*n*depth)", when: depth <= 1}
    note: >-
      The usual count is of complete trees, with any attribute at each node and either label at
      each leaf, so it counts most functions many times.
    traits: {shatters: 2^depth}
    example: {spec: "decision-trees:n=10,depth=2", H: 16000, d: 13}

  grid-rectangles:
    title: Axis-parallel rectangles on a square grid
    parameters:
      n: {meaning: number of grid points along a side}
    H: (n*(n + 1)/2)^2
    d: min(2*(n - 1), 4)
    note: The count leaves out the empty rectangle. The VC dimension is 4 once n is 3 or more.
    bounds:
      boxes: {given: {n: 2}}
      scenario: {given: {n: 4}, learner: tightest-fit}
      scenario-explicit: {given: {n: 4}, learner: tightest-fit}
      compression: {given: {k: 4}, learner: tightest-fit}
    example: {spec: "grid-rectangles:n=100", H: 25502500, d: 4}

  parameters:
    title: Models with parameters of finite precision
    parameters:
      count: {meaning: number of parameters, type: integer, domain: "[1, inf)"}
      bits: {meaning: bits in each parameter}
    H: {at_most: 2^(count*bits)}
    note: Different settings of the parameters may give the same hypothesis.
    example: {spec: "parameters:count=3,bits=8", H: 16777216, d: 24}

  thresholds:
    title: Thresholds on a line
    aliases: [positive-rays, negative-rays, threshold-functions, initial-segments]
    d: 1
    growth: m + 1
    note: The positive side is fixed. If either side may be positive, use signed-rays.
    bounds:
      thresholds: {}
      scenario: {given: {n: 1}, learner: tightest-fit}
      scenario-explicit: {given: {n: 1}, learner: tightest-fit}
      compression: {given: {k: 1}, learner: tightest-fit}
      noise-thresholds: {}
    traits: {chains: 1, anchors: 1}
    example: {spec: thresholds, d: 1}

  signed-rays:
    title: Rays on a line, pointing either way
    aliases:
      - positive-or-negative-rays
      - positive-and-negative-rays
      - two-sided-thresholds
      - signed-thresholds
    d: 2
    growth: 2*m
    traits: {chains: 1}
    bounds:
      scenario: {given: {n: 2}, learner: widest-margin}
      scenario-explicit: {given: {n: 2}, learner: widest-margin}
    example: {spec: signed-rays, d: 2}

  stumps:
    title: One of n real attributes against a threshold, with either side positive
    aliases: [decision-stumps]
    parameters:
      n: {meaning: number of real attributes, aliases: [d, dim]}
    d: least(j, C(j + 1, floor((j + 1)/2)) > 2*n)
    growth: {exactly: 2*m, when: n == 1}
    note: >-
      d is the greatest number with C(d, floor(d/2)) <= 2n (Leboeuf, LeBlanc and Marchand, 2020).
      For Boolean attributes, use decision-trees with depth=1.
    traits: {chains: 1}
    example: {spec: "stumps:n=10", d: 6}

  singletons:
    title: Single points of an infinite domain
    aliases: [point-functions]
    d: 1
    growth: m + 1
    traits: {anchors: 1}
    example: {spec: singletons, d: 1}

  intervals:
    title: Unions of at most k intervals on a line
    aliases:
      positive-intervals: {}
      unions-of-intervals: {k: k}
      k-intervals: {k: k}
      two-intervals: {k: 2}
      unions-of-two-intervals: {k: 2}
    parameters:
      k: {meaning: most intervals, default: 1}
    d: 2*k
    growth:
      - {exactly: "C(m + 1, 2) + 1", when: k == 1}
      - Phi(2*k, m)
    bounds:
      boxes: {given: {n: 1}, when: k == 1}
      scenario:
        - {given: {n: 2}, learner: tightest-fit, when: k == 1}
        - {given: {n: 2*k}, learner: left-neighbour}
      scenario-explicit:
        - {given: {n: 2}, learner: tightest-fit, when: k == 1}
        - {given: {n: 2*k}, learner: left-neighbour}
      compression: {given: {k: 2}, learner: tightest-fit, when: k == 1}
    traits: {chains: 2*k, anchors: 1}
    example: {spec: "intervals:k=2", d: 4}

  signed-intervals:
    title: Intervals on a line, and their complements
    aliases: [positive-or-negative-intervals, positive-and-negative-intervals]
    d: 3
    growth: m^2 - m + 2
    traits: {chains: 2}
    example: {spec: signed-intervals, d: 3}

  boxes:
    title: Axis-parallel boxes
    aliases:
      rectangles: {n: 2}
      axis-aligned-rectangles: {n: 2}
      axis-parallel-rectangles: {n: 2}
      axis-aligned-boxes: {}
      axis-parallel-boxes: {}
      hyperrectangles: {}
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
    d: 2*n
    growth: {exactly: "Phi(2, m)", when: n == 1}
    bounds:
      boxes: {given: {n: n}}
      scenario: {given: {n: 2*n}, learner: tightest-fit}
      scenario-explicit: {given: {n: 2*n}, learner: tightest-fit}
      compression: {given: {k: 2*n}, learner: tightest-fit}
    traits: {chains: 2*n, anchors: 1}
    example: {spec: "boxes:n=3", d: 6}

  orthants:
    title: Points below a corner in every coordinate
    aliases:
      quadrants: {n: 2}
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
    d: n
    growth: {exactly: m + 1, when: n == 1}
    note: The direction is fixed, and only the corner moves.
    bounds:
      scenario: {given: {n: n}, learner: tightest-fit}
      scenario-explicit: {given: {n: n}, learner: tightest-fit}
      compression: {given: {k: n}, learner: tightest-fit}
    traits: {chains: n, anchors: 1}
    example: {spec: "orthants:n=3", d: 3}

  squares:
    title: Axis-parallel squares in the plane
    aliases: [axis-aligned-squares, axis-parallel-squares]
    d: 3
    note: The inside is positive.
    traits: {chains: 1, anchors: 1}
    example: {spec: squares, d: 3}

  halfspaces:
    title: Halfspaces
    aliases:
      perceptrons: {}
      2d-perceptrons: {n: 2}
      halfplanes: {n: 2}
      lines: {n: 2}
      hyperplanes: {}
      linear-separators: {}
      linear-classifiers: {}
      linear-threshold-functions: {}
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
    d: n + 1
    growth: 2*Phi(n, m - 1)
    note: The boundary need not pass through the origin. If it must, the VC dimension is n.
    bounds:
      halfspaces: {given: {n: n}}
      compression: {given: {k: n + 1}, learner: widest-margin}
      scenario: {given: {n: n + 1}, learner: widest-margin}
      scenario-explicit: {given: {n: n + 1}, learner: widest-margin}
    traits: {chains: n}
    example: {spec: "halfspaces:n=2", d: 3}

  homogeneous-halfspaces:
    title: Halfspaces whose boundary passes through the origin
    aliases: [halfspaces-through-the-origin, homogeneous-linear-classifiers]
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
    H: {exactly: 2, when: n == 1}
    d: n
    growth: 2*Phi(n - 1, m - 1)
    note: The weights are not all zero.
    traits: {chains: n - 1}
    bounds:
      scenario: {given: {n: n + 1}, learner: widest-margin-offset}
      scenario-explicit: {given: {n: n + 1}, learner: widest-margin-offset}
    example: {spec: "homogeneous-halfspaces:n=3", d: 3}

  polynomials:
    title: Signs of polynomials of bounded degree
    aliases: [polynomial-classifiers, polynomial-threshold-functions]
    parameters:
      n: {meaning: number of dimensions}
      degree: {meaning: greatest total degree, type: integer, domain: "[0, inf)", aliases: [k]}
    H: {exactly: 2, when: degree == 0}
    d: C(n + degree, degree)
    growth: 2*Phi(C(n + degree, degree) - 1, m - 1)
    bounds:
      scenario: {given: {n: "C(n + degree, degree)"}, learner: widest-margin-monomials}
      scenario-explicit: {given: {n: "C(n + degree, degree)"}, learner: widest-margin-monomials}
    example: {spec: "polynomials:n=2,degree=4", d: 15}

  balls:
    title: Euclidean balls
    aliases:
      circles: {n: 2}
      discs: {n: 2}
      disks: {n: 2}
      spheres: {}
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
    d: n + 1
    growth: Phi(n + 1, m)
    note: The inside is positive, and both the centre and the radius are free.
    bounds:
      scenario: {given: {n: n + 2}, learner: lifted-margin}
      scenario-explicit: {given: {n: n + 2}, learner: lifted-margin}
    traits: {chains: n + 1, anchors: 1}
    example: {spec: "balls:n=2", d: 3}

  origin-balls:
    title: Balls centred on the origin, in any dimension
    aliases: [origin-circles, origin-centred-circles, origin-centered-circles, concentric-circles]
    d: 1
    growth: m + 1
    note: The inside is positive. If either side may be, the class behaves as signed-rays.
    traits: {chains: 1, anchors: 1}
    bounds:
      noise-thresholds: {}
    example: {spec: origin-balls, d: 1}

  rings:
    title: Rings between two circles centred on the origin
    aliases: [annuli, annulus, concentric-circles]
    d: 2
    growth: C(m + 1, 2) + 1
    note: These are intervals of the distance from the origin. The centre does not move.
    traits: {chains: 2, anchors: 1}
    bounds:
      scenario: {given: {n: 2}, learner: tightest-fit}
      scenario-explicit: {given: {n: 2}, learner: tightest-fit}
    example: {spec: rings, d: 2}

  ellipsoids:
    title: Ellipsoids with any centre and any axes
    aliases:
      ellipses: {n: 2}
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
    d: n*(n + 3)/2
    growth: {exactly: "Phi(2, m)", when: n == 1}
    note: The inside is positive, and the axes may be turned. d is due to Akama and Irie (2011).
    traits: {chains: n + 1, anchors: 1}
    example: {spec: "ellipsoids:n=2", d: 5}

  polygons:
    title: Convex polygons in the plane with at most k sides
    aliases:
      triangles: {k: 3}
      convex-quadrilaterals: {k: 4}
      convex-polygons: {}
      convex-k-gons: {}
    parameters:
      k: {meaning: most sides, domain: "[3, inf)"}
    d: 2*k + 1
    example: {spec: "polygons:k=3", d: 7}

  halfspace-intersections:
    title: Intersections of at most s halfspaces
    aliases:
      intersections-of-halfspaces: {}
      halfplane-intersections: {n: 2}
      intersections-of-halfplanes: {n: 2}
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
      s: {meaning: most halfspaces}
    d:
      - {exactly: 2*s + 1, when: n == 2}
      - {exactly: n + 1, when: s == 1 or n == 1}
      - {at_most: 2*(n + 1)*s*lg(3*s)}
    growth:
      - {exactly: "2*Phi(n, m - 1)", when: s == 1}
      - {exactly: "Phi(2, m)", when: n == 1}
    note: >-
      From three dimensions on, with two or more halfspaces, d is the upper bound of
      vc-intersection, which can be loose.
    bounds:
      intersection: {given: {n: n, s: s}}
      intersection-sharp: {given: {n: n, s: s}}
    traits: {chains: n, shatters: n + 1}
    example: {spec: "halfspace-intersections:n=2,s=3", d: 7}

  halfspace-unions:
    title: Unions of at most s halfspaces
    aliases:
      unions-of-halfspaces: {}
      halfplane-unions: {n: 2}
      unions-of-halfplanes: {n: 2}
    parameters:
      n: {meaning: number of dimensions, aliases: [d, dim]}
      s: {meaning: most halfspaces}
    d:
      - {exactly: 2*s + 1, when: n == 2}
      - {exactly: n + 1, when: s == 1 or n == 1}
      - {at_most: 2*(n + 1)*s*lg(3*s)}
    growth:
      - {exactly: "2*Phi(n, m - 1)", when: s == 1}
      - {exactly: "Phi(2, m)", when: n == 1}
    note: These are the complements of halfspace-intersections, so their measures are the same.
    traits: {chains: n, shatters: n + 1}
    example: {spec: "halfspace-unions:n=2,s=3", d: 7}

  convex-sets:
    title: Convex sets in the plane
    d: inf
    growth: 2^m
    note: Any number of points on a circle are shattered.
    example: {spec: convex-sets, d: inf}

  sines:
    title: Signs of sin(ax) on a line
    aliases: [sine-waves, sine-functions, sinusoids]
    d: inf
    growth: 2^m
    note: One real parameter shatters the points 1/2, 1/4, 1/8 and so on, however many are taken.
    example: {spec: sines, d: inf}

  closed-sets:
    title: Closed subsets of the real line
    d: inf
    growth: 2^m
    note: Every finite set of points is shattered, so no sample size suffices.
    example: {spec: closed-sets, d: inf}
