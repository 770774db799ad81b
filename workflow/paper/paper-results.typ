#import "paper-findings.typ": *
#let three(x) = fixed(x, 3)

= Results

== How often each threshold is passed

@means and @means-figure give the mean probabilities. #findings
#if highest != lowest [
  Raising the threshold from #plain(lowest) to #plain(highest) lowered the probability by
  #three(mean("p_h1", lowest) - mean("p_h1", highest)) for a true effect and by
  #three(mean("p_h0", lowest) - mean("p_h0", highest)) for a true null.
]
#if described [
  In the population, a true effect's probability minus a true null's is
  #listed(thresholds.map(k => [#fixed(best("p_h1", k) - best("p_h0", k), 4) at #plain(k)])).
]
#for test in data.paired_tests.filter(row => row.log_bf10_savage_dickey != none) [
  For the test at #at((test.threshold,)), the Savage–Dickey ratio of the PyMC draws gives a log #BF10
  of #fixed(test.log_bf10_savage_dickey, 2), and quadrature #fixed(test.log_bf10, 2).
]

#figure(
  ruled(
    ([Threshold], [Mean], [SE], [95% interval], [Population], [Paired δ \[95% interval\]], [log #BF10]),
    data.means.map(row => {
      let test = matching(data.paired_tests, threshold: row.threshold).first()
      let both(body) = table.cell(rowspan: 2, align: right + horizon, body)
      (
        above(if row.rate == "p_h1" { BFH1 } else { BFH0 }, row.threshold),
        three(row.mean), fixed(row.se, 4), interval(row.low, row.high, three), fixed(row.population, 4),
      ) + if row.rate == "p_h0" { () } else if test.status == "tested" {
        (both[#three(test.delta) #interval(test.delta_low, test.delta_high, three)], both(three(test.log_bf10)))
      } else { (both[–], both(test.status)) }
    }),
  ),
  caption: [The probability of passing each threshold, and the paired test of #H1's against #H0's.],
) <means>

#picture("figure_3")[The mean probability of passing each threshold, with bars of 1.96 standard errors.] <means-figure>

== What the evidence depends on

@by-n shows how the probabilities change with n and the effect, and @maps maps them.
#for outcome in outcomes {
  let model = best-model(outcome)
  let moves = model.model.split("+").map(name => coefficient(outcome, name)).filter(c => c != none and c.low * c.high > 0)
  let along(sign) = moves.filter(c => c.mean * sign > 0).map(c => term(c.term))
  let trends = (("rises", along(1)), ("falls", along(-1))).filter(((_, names)) => names.len() > 0)
  [For #if outcome == "ratio" [the] #term(outcome), the best model is #term(model.model) (R²~=~#three(model.r2),
    log~#lowered[BF][M]~=~#fixed(model.log_bf_m, 2))#if trends.len() > 0 [: it
    #trends.map(((verb, names)) => [#verb with #listed(names)]).join[, and ]]. ]
}
#if outcomes.len() < 3 [An outcome that does not vary has no regression.]
#if data.regression_coefficients.len() > 0 [@coefficients has the coefficients, and @models every model.]

#picture("figure_4")[
  The probability of passing each threshold when #H1 is true (A) and when #H0 is true (B), in bins of
  n. Thick lines pool all effects, and dotted lines show each bin of the effect.
  #if described and study.prior.scale == "effect" [Under #H0 the effect acts only as the prior's scale.]
] <by-n>

#if data.regression_coefficients.len() > 0 [
  #let estimate(outcome, name, spread) = {
    let name = if name == "raw_intercept" { "intercept" } else if name == "median_pooled_sd" { spread } else { name }
    matching(data.least_squares, outcome: outcome, spread: spread, term: name).map(row => significant(row.estimate)).at(0, default: "–")
  }
  #figure(
    ruled(
      ([Term], [Mean], [95% interval], [P(included)], [Least squares], [With generating sd]),
      outcomes.map(outcome => (
        section-row(6)[Outcome: #term(outcome)],
        matching(data.regression_coefficients, outcome: outcome).map(row => (
          term(row.term),
          significant(row.mean, figures: 4),
          interval(row.low, row.high, significant),
          three(row.inclusion_probability),
          estimate(outcome, row.term, "median_pooled_sd"),
          estimate(outcome, row.term, "sd"),
        )),
      )),
    ),
    caption: [
      Model-averaged coefficients. The centred intercept is the outcome's mean; the raw one goes with
      uncentred covariates. The last two columns are the full model by least squares, with the pooled
      sd and with the generating sd in its place.
    ],
  ) <coefficients>

  #let bent = data.regression_diagnostics.filter(row => row.curvature_p != none and row.curvature_p < 0.001)
  #if bent.len() > 0 [
    The relation is not linear. Adding squares and products of the covariates raises R²
    #listed(bent.map(row => [from #three(row.r2) to #three(row.curved_r2) for #if row.outcome == "ratio" [the] #term(row.outcome)]))
    (F test, p~<~0.001). The slopes summarise these ranges, and should not be extrapolated.
  ] else [Adding squares and products of the covariates improved no fit at p~<~0.001.]
  @residuals and @diagnostics show the residuals.
]

== Where the effect's evidence is the stronger

#let tally(name, words) = {
  let values = cell-tests(name).map(row => row.log_bf10).filter(value => value != none)
  if values.len() == 0 [No cell could be tested for #words.] else [
    The test of #words was decided in favour in #values.filter(v => v > moderate).len() of
    #values.len() testable cells and against in #values.filter(v => v < -moderate).len(), with a
    mean log #BF10 of #fixed(values.sum() / values.len(), 2).
  ]
}
@ratios shows the ratio of the median logs in each cell. #tally("ratio")[ratio~>~1]
#tally("difference")[log~#BFH1 > log~#BFH0]
#let against = cell-tests("difference").filter(row => row.log_bf10 != none and row.log_bf10 < -moderate)
#if against.len() > 0 and against.len() < cells [
  Of the cells that went against it, half or more have effects of at most
  #plain(against.map(row => row.effect_high).sorted().at(calc.quo(against.len(), 2))).
]
The ratio is unstable where the median log #BFH0 is near zero; the difference is not.

#picture("figure_5")[
  By cell: the mean ratio (A, on a scale that is logarithmic beyond ±1), the evidence that it exceeds
  1 (B), the evidence that log #BFH1 exceeds log #BFH0 (C), and the posterior standardised effect of
  the test in B (D). Dotted lines mark no difference.
] <ratios>

== The sample size for an even chance

#let first(truth, k) = matching(data.first_n, truth: truth, threshold: k).first()
#let reach(truth) = {
  let known = thresholds.map(k => first(truth, k)).filter(row => (if described { row.exact } else { row.bin_low }) != none)
  let never = thresholds.filter(k => known.all(row => row.threshold != k))
  let size(row) = if described [from n~=~#count(row.exact)#if row.exact == study.n.first() [ (the smallest studied)]] else [in the bin of n up to #count(row.bin_high)]
  if known.len() > 0 [passes #listed(known.map(row => [#above([BF], row.threshold) #size(row)]))]
  if never.len() > 0 [#if known.len() > 0 [, and ]passes #listed(never.map(k => above([BF], k)), last: "or") at no n in the range]
}
Counting a threshold as reached when it is passed more than half the time, a true effect
#reach("h1"). A true null #reach("h0") (@first-n, @half).

#figure(
  ruled(
    ([Threshold], [#H1 true, binned], [#H1 true, exact], [#H0 true, binned], [#H0 true, exact]),
    thresholds.map(k => (above([BF], k),) + ("h1", "h0").map(truth => {
      let row = first(truth, k)
      (if row.bin_low == none { "–" } else { span((row.bin_low, row.bin_high)) }, count(row.exact))
    })),
  ),
  caption: [
    The first n in the range at which a threshold is passed more than half the time, over all effects and sds: in
    this run's bins, and in the population. A dash means that there is none in the range#if not described [, or no population].
  ],
) <first-n>

#picture("figure_6")[
  (A) The share of each cell's conditions that pass the threshold in at least half of their
  replicates; an empty cell is grey. (B) The probability pooled over effects. Dashed lines mark the
  exact first n of @first-n.
] <half>

#let status(name) = matching(half-tests, status: name).len()
Each cell's probabilities were also tested against one half (@half-tests-figure, @cell-table). Of
these #count(half-tests.len()) tests, #count(status("too small")) had fewer than three conditions, and
#count(status("no variance")) had no variance and hence no finite t.
#if data.anova_models.len() > 0 [
  #let model = winner(data.anova_models)
  The ANOVA leaves out the cells that are too small. As in the preprint, it gives a test with no
  variance the largest finite log #BF10 if its probabilities are above one half, and otherwise the
  smallest. Its best model is #term(model.model) (log~#lowered[BF][M]~=~#fixed(model.log_bf_m, 2),
  posterior R²~=~#three(model.r2)\; @anova).
  #if model.model.contains(":") and model.log_bf_m > moderate [So the effect of raising the threshold differs between the hypotheses.] else [
    So the cells do not establish that raising the threshold affects the hypotheses differently.
  ]
  #if status("no variance") > 0 [These figures depend on the substituted values.]

  #figure(
    ruled(
      ([Model], [log #BF10], [log #lowered[BF][M]], [P(model)], [Error], [R² \[95% interval\]]),
      data.anova_models.map(row => (
        term(row.model), fixed(row.log_bf10, 2), fixed(row.log_bf_m, 2), three(row.posterior_probability),
        if row.integration_error < 1e-8 [< 10#super(typographic: false)[−8]] else { significant(row.integration_error, figures: 1) },
        [#three(row.r2) #interval(row.r2_low, row.r2_high, three)],
      )),
    ),
    caption: [
      The repeated-measures ANOVA. #BF10 is against the first model, and #lowered[BF][M] is a model's
      posterior odds over its prior odds. The error is the change in log #BF10 when the integration
      grids move by half a step. R² includes the cell terms.
    ],
  ) <anova>
] else [
  There is no ANOVA, which needs two thresholds, three testable cells and some residual variation.
]

= What a lower threshold costs

Evidence misleads when it passes a threshold for the wrong hypothesis. The preprint does not measure
this. With #above(BF01, lowest) as the standard, #percent(best("misleading_h1", lowest), digits: 2) of
studies of a real effect report evidence that there is none, while
#percent(best("misleading_h0", lowest), digits: 2) of studies of a true null report
#above(BF10, lowest) (@misleading).
#if highest != lowest [
  Accepting #above(BF01, lowest) in place of #above(BF01, highest) gains
  #fixed(100 * (best("p_h0", lowest) - best("p_h0", highest)), 1) percentage points of correct
  conclusions when the null is true, and adds
  #fixed(100 * (best("misleading_h1", lowest) - best("misleading_h1", highest)), 1) points of wrong
  ones when it is false.
]
#if described [
  #let name = data.population_by_n.first().keys().find(key => key.starts-with("misleading_h1"))
  #let worst(rows) = rows.sorted(key: row => row.at(name)).last()
  #let (n, effect) = (worst(data.population_by_n), worst(data.population_by_effect))
  #if n.at(name) > 1e-4 [
    At #above(BF01, lowest), the risk of denying a real effect peaks at #percent(n.at(name)) for
    n~=~#count(n.n), and at #percent(effect.at(name)) for an effect of
    #significant(effect.effect, figures: 2) (@misleading-figure).
  ] else [@misleading-figure shows the rates by n and by effect.]

  #picture("figure_7")[
    The population rate of misleading evidence: for the null when there is an effect (A, B), and for
    an effect when there is none (C, D). Each curve averages over the other ranges.
  ] <misleading-figure>
]

#figure(
  ruled(
    ([Threshold k], [#BF01 > k, #H1 true], [Population], [#BF10 > k, #H0 true], [Population]),
    thresholds.map(k => (plain(k),) + ("misleading_h1", "misleading_h0").map(name => (
      percent(mean(name, k), digits: 2), percent(rate(name, k).population, digits: 2),
    ))),
  ),
  caption: [The rate of misleading evidence in this run's conditions, and in the population.],
) <misleading>
