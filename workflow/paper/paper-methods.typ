#import "paper-findings.typ": *

= Methods

== The conditions

#if settings.supplied [
  Nothing was simulated for this report. The supplied table has #count(data.scope.conditions)
  conditions, with n of #span(data.scope.n), effects of #span(data.scope.effect) and standard
  deviations (sd) of #span(data.scope.sd).
  #if described [It agrees with the configured design, which this section describes.] else [
    @schematic shows the configured design, which the table does not follow.
  ]
] else [
  We drew #count(settings.conditions) conditions with seed #settings.seed, uniformly over the ranges
  in @schematic.
]
#if described [
  A condition has a standard deviation (sd) of #span(study.sd), an effect of #span(study.effect)
  and a sample size n of #span(study.n). The effect is
  #if study.effect_type == "raw" [a raw mean difference] else [the test's standardised effect δ].
  Each replicate draws two standard deviations, s#sub[1] and s#sub[2], each
  #box[sd + #plain(study.jitter)·|z|] for a standard normal z, then a treated sample with the effect
  and s#sub[1], and a reference sample with mean 0 and s#sub[2].
  #if study.kind == "paired" [
    #if study.correlation != 0 [The two are correlated at #plain(study.correlation).]
    Treated against reference is the test of a true #H1, and a column of zeros against the same
    reference is the test of a true #H0.
  ] else if study.kind == "one-sample" [
    The treated sample against 0 is the test of a true #H1, and the reference sample against 0 is the
    test of a true #H0.
  ] else [
    Treated against reference is the test of a true #H1. A control sample, with mean 0 and s#sub[1],
    against the same reference is the test of a true #H0. The treated and control samples have n
    values, and the reference #if study.group_ratio == 1 [as many] else [#plain(study.group_ratio) times as many].
  ]
  Both use a #test-words(study) and a #prior-words(study.prior).
  #if (study.alternative == "less" and study.effect.at(1) > 0) or (study.alternative == "greater" and study.effect.at(0) < 0) [
    *The range of effects includes the side that this one-sided test excludes.* Evidence for the null
    under such an effect is counted here as misleading.
  ]
]

#picture("figure_2")[The steps of the #if settings.supplied [configured] simulation.] <schematic>

We write #BFH1 for #BF10 when #H1 is true, and #BFH0 for #BF01 when #H0 is true. A condition is
summarised by the share of each above #listed(thresholds.map(plain)), their median logs, the ratio of
those medians (#BFH1's over #BFH0's), and the median pooled sd: the root of the mean of the two
tests' variances. All logs are natural.

== Computation

Bayes factors come from deterministic quadrature in log space #cite(<gronau2020>), so none overflows.
#if simulated [
  #if settings.engine == "statistics" [
    Every replicate was drawn from its sufficient statistics, which have the same joint law as they
    would from raw observations.
  ] else [Every replicate was drawn as raw observations.]
  Whether its Bayes factor passes a threshold was decided by comparing t with that threshold's
  critical values, and medians were found from the ordered t values. This gives the same result as
  evaluating all #count(2 * settings.conditions * settings.replicates) Bayes factors.
] else if not settings.supplied [
  No replicates were drawn: each condition's probabilities follow from critical t values and the
  noncentral t distribution, with s#sub[1] and s#sub[2] replaced by their root mean square.
]
#if described [
  Population values integrate the exact probabilities over the ranges, and so are free of the noise
  of drawing conditions.
]
#if data.cross_check.len() > 0 [
  #let largest(a, b) = significant(calc.max(..data.cross_check.map(row => calc.abs(row.at(a) - row.at(b)))), figures: 2)
  As a check, #data.cross_check.len() tests on raw samples were also run in pingouin
  #cite(<vallat2018>), the preprint's tool, under the two-sided Cauchy prior that it supports. The
  largest difference in log #BF10 was #largest("log_bf10", "pingouin_log_bf10").
]

== Analyses

#let scales = settings.analysis
The two hypotheses' probabilities are compared by paired t-tests over conditions (Cauchy scale
#plain(scales.paired_scale)). The ratio and the two median logs are regressed on effect, n and pooled
sd with the JZS prior #cite(<liang2008>) at scale #plain(scales.regression_scale), over every subset
of the covariates that vary, with a beta-binomial(1, 1) prior on the models. Conditions are then
binned by n and effect into #cells #if cells == 1 [cell] else [cells], each given one-sided tests
(half-Cauchy, scale #plain(scales.binned_scale)). The cells' log Bayes factors for “probability above
one half” enter a repeated-measures ANOVA #cite(<rouder2012>) of hypothesis × threshold, with scale
#plain(scales.anova_scale) for fixed and 1 for random effects. Each of its five equally probable
models holds the cell and the cell's interaction with each factor. We call a test decided when its
Bayes factor exceeds 3 in either direction.

#if fits.len() > 0 [
  Posteriors and central 95% credible intervals come from PyMC's NUTS sampler, with
  #scales.sampler.chains chains of #count(scales.sampler.draws) draws; means have flat priors. Over
  all fits the largest R-hat was #fixed(calc.max(..fits.map(fit => fit.r_hat)), 3), the smallest bulk
  effective sample size #count(calc.min(..fits.map(fit => fit.bulk_ess))) and the number of
  divergences #fits.map(fit => fit.divergences).sum().
]
