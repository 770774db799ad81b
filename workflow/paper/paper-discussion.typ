#import "paper-findings.typ": *

= Discussion

#findings #advice
#if where("h1").len() > 0 and mean("misleading_h1", lowest) > mean("misleading_h0", lowest) [
  A lower threshold for the null is not free, though: at #at((lowest,)), misleading evidence for the
  null is already more common than misleading evidence for an effect. A journal that adopts one
  should ask authors for both rates at their planned sample size.
]

#if judged [
  #let table-two = data.claims.filter(row => row.claim.ends-with(": mean"))
  #let replicated = matching(table-two, verdict: "replicates").len()
  Of the #table-two.len() mean probabilities on which the preprint rests,
  #if replicated == table-two.len() [all] else [#replicated] replicate.
  #if differs("The prior's scale") [
    Its statement that the prior's scale leaves #BFH0 untouched does not hold: the median log #BFH0
    changes by #fixed(coefficient("median_log_bf_h0", "effect").mean, 2) for each unit of scale.
    #data.claims.find(row => row.claim.starts-with("The prior's scale")).note Its comparison at
    BF~>~3, and its advice, therefore belong to its choice of prior and ranges.
  ]
  #if differs("The relation is linear") [
    Its extrapolation beyond the simulated ranges leans on a linear relation, which the residuals
    contradict.
  ]
  #if differs("With n = 60, a true effect") [
    Its worked example is too hopeful: a raw difference of 0.4 in 60 pairs gives #above(BF10, 10) with
    probability #fixed(data.claims.find(row => row.claim.starts-with("With n = 60, a true effect")).replicated, 2),
    averaged over the simulated sds.
  ]
  #if differs("Any n over 40") or differs("Any n over 140") [
    The sample sizes that it suggests for stricter null thresholds are read from noisy bins, and the
    exact ones in @first-n are larger.
  ]
  #if differs("The one-sample test") or differs("The independent test") [
    Its probabilities do not carry over unchanged to other kinds of t-test#if not differs("H1 still leads") [,
    although the asymmetry at the higher thresholds does].
  ]
]

These results hold for one test, one family of priors and the ranges studied, with normal data and a
sample size fixed in advance. The means weigh all conditions equally, which no literature does. For a
single study, `bfthresholds plan` gives the same probabilities exactly, and `make sensitivity`
compares other priors, tests and stopping rules.

= Deviations from the preprint

- *Draws.* The preprint's seed, code and data were not available to us, so the conditions differ
  from its own even under the same settings.
- *Software.* Quadrature and PyMC replace JASP and pingouin. Where the preprint prints ∞, we give the
  finite value.
- *Pooled sd.* The preprint does not define it. We pool the two tested scores, a reading inferred
  from its published slopes, and give the slopes on the generating sd as well.
- *Intercepts.* Its intercepts belong to centred covariates, although its equations show raw ones. We
  give both.
- *Model log BF.* We read this as log #lowered[BF][M].
- *Bins.* It gives their widths but not their edges. Ours lie at multiples of the width and are closed
  on the right, and a smaller study gets wider ones. We read its mean log Bayes factors of the binned
  tests as covering effects above 0.4.
- *One-sided tests.* We truncate the prior and renormalise it. Doubling the two-sided Bayes factor is
  only an approximation to that.
- *Slips.* Its Methods write δ~≠~0 for the null, which we read as δ~=~0. It lets a Bayes factor be
  negative, which only the log can be. Its text and its Table~2 exchange two standard errors.
