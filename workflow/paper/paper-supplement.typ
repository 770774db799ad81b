#import "paper-findings.typ": *

#set heading(numbering: none)
#counter(figure.where(kind: image)).update(0)
#counter(figure.where(kind: table)).update(0)
#show figure.where(kind: image): set figure(supplement: [Supplementary Figure])
#show figure.where(kind: table): set figure(supplement: [Supplementary Table])

= Supplementary Material 1: figures and models

#picture("supplementary_figure_1", placement: none)[The mean probability of passing each threshold in each cell. An empty cell is grey.] <maps>

#picture("supplementary_figure_2", placement: none)[
  The evidence that each cell passes a threshold more than half the time, on a scale that is
  logarithmic beyond ±1. A test with no variance or too few conditions leaves a gap.
] <half-tests-figure>

#if data.regression_coefficients.len() > 0 [
  #picture("supplementary_figure_3", placement: none)[
    Residuals of the full least-squares models. A linear relation would leave a level band.
  ] <residuals>

  #let p-value(p) = if p != none and p < 0.001 [< 0.001] else { fixed(p, 3) }
  #figure(
    ruled(
      ([Outcome], [R²], [R² with curvature], [p, curvature], [p, Breusch–Pagan], [Skew], [Kurtosis]),
      data.regression_diagnostics.map(row => (
        term(row.outcome), fixed(row.r2, 3), fixed(row.curved_r2, 3), p-value(row.curvature_p),
        p-value(row.breusch_pagan_p), fixed(row.skew, 2), fixed(row.kurtosis, 2),
      )),
    ),
    caption: [Residual diagnostics. The Breusch–Pagan test is for unequal variance. Normal residuals would have a skew of 0 and a kurtosis of 3.],
  ) <diagnostics>

  #figure(
    ruled(
      ([Model], [Prior], [Posterior], [log #BF10], [log #lowered[BF][M]], [R²]),
      outcomes.map(outcome => (
        section-row(6)[Outcome: #term(outcome)],
        matching(data.regression_models, outcome: outcome).map(row => (
          term(row.model), fixed(row.prior_probability, 3), fixed(row.posterior_probability, 3),
          fixed(row.log_bf10, 2), fixed(row.log_bf_m, 2), fixed(row.r2, 3),
        )),
      )),
    ),
    caption: [Every regression model, with its prior and posterior probability. #BF10 is against the intercept alone.],
  ) <models>
]

#pagebreak(weak: true)
= Supplementary Material 2: every cell's tests

#let effects = data.cell_effects.map(row => (str(row.cell), row)).to-dict()
#let result(test) = if test.status == "too small" { "–" } else if test.status == "no variance" {
  if test.mean > test.against { "all above" } else { "all below" }
} else { fixed(test.log_bf10, 1) }
#let cell-row(tests) = {
  let (cell, effect) = (tests.first(), effects.at(str(tests.first().cell), default: none))
  (
    span((cell.effect_low, cell.effect_high)),
    span((cell.n_low, cell.n_high)),
    count(cell.conditions),
    if effect == none { "–" } else [#fixed(effect.delta, 2) #interval(effect.delta_low, effect.delta_high, x => fixed(x, 2))],
    tests.map(result),
  )
}
#let wide = thresholds.len() > 3
#long[#figure(
  ruled(
    ([Effect], [n], [Size], [δ of the ratio test], [Ratio > 1], [#BFH1 > #BFH0])
      + thresholds.map(k => ([#BFH1\ > #plain(k)], [#BFH0\ > #plain(k)])).flatten(),
    data.cell_tests.chunks(2 + 2 * thresholds.len()).map(cell-row),
    left-columns: 2,
    size: if wide { 6pt } else { 7.5pt },
    inset: (x: if wide { 2pt } else { 4pt }, y: 2pt),
  ),
  caption: [
    For each cell: its number of conditions, the ratio test's posterior effect with its 95% interval,
    and log #BF10 of each one-sided test. The columns with a threshold test whether the probability of
    passing it exceeds one half. “All above” and “all below” mark tests with no variance, and a dash a
    cell with fewer than three conditions.
  ],
) <cell-table>]
