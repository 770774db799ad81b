# What the preprint (Phylactou, Chen, Seminowicz and Schabrun, version 1, 14 April 2024) reports.
#
# measure    this run's counterpart, from analyse/measures.py
# published  as printed: the digits give the rounding
# above, below  a claim that is a bound, not a number
# needs      analysis settings that must be the preprint's for the claim to be judged
# error_of   the measure whose standard error applies, if not the claim's own
#
# JASP prints ∞ when a Bayes factor overflows (log 709.78), or a model's posterior probability
# rounds to 1 (log odds 36.7).

- section: Overall probabilities
  needs: []
  claims:
    - {claim: "P(BF_H1 > 3): mean", measure: p_h1_3.mean, published: "0.791"}
    - {claim: "P(BF_H1 > 3): SE", measure: p_h1_3.se, published: "0.003"}
    - {claim: "P(BF_H1 > 3): lower 95% limit", measure: p_h1_3.low, published: "0.784"}
    - {claim: "P(BF_H1 > 3): upper 95% limit", measure: p_h1_3.high, published: "0.797"}
    - {claim: "P(BF_H0 > 3): mean", measure: p_h0_3.mean, published: "0.789"}
    - {claim: "P(BF_H0 > 3): SE in the text", measure: p_h0_3.se, published: "0.003"}
    - claim: "P(BF_H0 > 3): SE in Table 2"
      measure: p_h0_3.se
      published: "0.004"
      note: "The text and Table 2 exchange two standard errors."
    - {claim: "P(BF_H0 > 3): lower 95% limit", measure: p_h0_3.low, published: "0.784"}
    - {claim: "P(BF_H0 > 3): upper 95% limit", measure: p_h0_3.high, published: "0.795"}
    - {claim: "P(BF_H1 > 6): mean", measure: p_h1_6.mean, published: "0.759"}
    - {claim: "P(BF_H1 > 6): SE", measure: p_h1_6.se, published: "0.004"}
    - {claim: "P(BF_H1 > 6): lower 95% limit", measure: p_h1_6.low, published: "0.752"}
    - {claim: "P(BF_H1 > 6): upper 95% limit", measure: p_h1_6.high, published: "0.765"}
    - {claim: "P(BF_H0 > 6): mean", measure: p_h0_6.mean, published: "0.576"}
    - {claim: "P(BF_H0 > 6): SE in the text", measure: p_h0_6.se, published: "0.004"}
    - claim: "P(BF_H0 > 6): SE in Table 2"
      measure: p_h0_6.se
      published: "0.003"
      note: "The text and Table 2 exchange two standard errors."
    - {claim: "P(BF_H0 > 6): lower 95% limit", measure: p_h0_6.low, published: "0.569"}
    - {claim: "P(BF_H0 > 6): upper 95% limit", measure: p_h0_6.high, published: "0.583"}
    - {claim: "P(BF_H1 > 10): mean", measure: p_h1_10.mean, published: "0.737"}
    - {claim: "P(BF_H1 > 10): SE", measure: p_h1_10.se, published: "0.004"}
    - {claim: "P(BF_H1 > 10): lower 95% limit", measure: p_h1_10.low, published: "0.730"}
    - {claim: "P(BF_H1 > 10): upper 95% limit", measure: p_h1_10.high, published: "0.745"}
    - {claim: "P(BF_H0 > 10): mean", measure: p_h0_10.mean, published: "0.370"}
    - {claim: "P(BF_H0 > 10): SE", measure: p_h0_10.se, published: "0.004"}
    - {claim: "P(BF_H0 > 10): lower 95% limit", measure: p_h0_10.low, published: "0.363"}
    - {claim: "P(BF_H0 > 10): upper 95% limit", measure: p_h0_10.high, published: "0.377"}
    - claim: "Paired test at BF > 3: log BF10"
      measure: paired_3
      published: "-3.939"
      needs: ["analysis.paired_scale"]
    - claim: "Paired test at BF > 6: log BF10"
      measure: paired_6
      published: "∞"
      above: 709.78
      needs: ["analysis.paired_scale"]
    - claim: "Paired test at BF > 10: log BF10"
      measure: paired_10
      published: "∞"
      above: 709.78
      needs: ["analysis.paired_scale"]
    - claim: "P(BF_H0 > 10) is a little above chance, as the conclusion has it"
      measure: p_h0_10.mean
      published: "above 0.5"
      above: 0.5

- section: Regressions
  needs: [analysis.regression_scale]
  claims:
    - claim: "Ratio: the full model wins (log odds over the next)"
      measure: ratio.lead
      published: "above 0"
      above: 0
    - {claim: "Ratio: log BF_M", measure: ratio.log_bf_m, published: "∞", above: 36.7}
    - {claim: "Ratio: R²", measure: ratio.r2, published: "0.691"}
    - {claim: "Ratio: intercept, covariates centred", measure: ratio.centred_intercept, published: "9.481"}
    - {claim: "Ratio: slope on effect", measure: ratio.effect, published: "10.249"}
    - {claim: "Ratio: slope on n", measure: ratio.n, published: "0.087"}
    - {claim: "Ratio: slope on pooled sd", measure: ratio.median_pooled_sd, published: "-11.973"}
    - claim: "log BF_H1: the full model wins (log odds over the next)"
      measure: median_log_bf_h1.lead
      published: "above 0"
      above: 0
    - {claim: "log BF_H1: log BF_M", measure: median_log_bf_h1.log_bf_m, published: "∞", above: 36.7}
    - {claim: "log BF_H1: R²", measure: median_log_bf_h1.r2, published: "0.648"}
    - claim: "log BF_H1: intercept, covariates centred"
      measure: median_log_bf_h1.centred_intercept
      published: "25.061"
    - {claim: "log BF_H1: slope on effect", measure: median_log_bf_h1.effect, published: "31.925"}
    - {claim: "log BF_H1: slope on n", measure: median_log_bf_h1.n, published: "0.262"}
    - {claim: "log BF_H1: slope on pooled sd", measure: median_log_bf_h1.median_pooled_sd, published: "-30.182"}
    - claim: "log BF_H0: effect + n wins (log odds over the next)"
      measure: median_log_bf_h0.lead
      published: "above 0"
      above: 0
    - {claim: "log BF_H0: log BF_M", measure: median_log_bf_h0.log_bf_m, published: "6.453"}
    - claim: "log BF_H0: log BF of effect + n over the full model"
      measure: median_log_bf_h0.over_full
      published: "5.153"
    - {claim: "log BF_H0: R²", measure: median_log_bf_h0.r2, published: "0.907"}
    - claim: "log BF_H0: intercept, covariates centred"
      measure: median_log_bf_h0.centred_intercept
      published: "2.104"
    - {claim: "log BF_H0: slope on effect", measure: median_log_bf_h0.effect, published: "1.089"}
    - {claim: "log BF_H0: slope on n", measure: median_log_bf_h0.n, published: "0.006"}
    - claim: "Ratio: the equation holds as printed (intercept for raw covariates)"
      measure: ratio.raw_intercept
      published: "9.481"
      note: "All three printed intercepts belong to centred covariates."

- section: Binned tests
  needs: [analysis.binned_scale, analysis.bins.n, analysis.bins.effect]
  claims:
    - claim: "Ratio > 1: mean log BF10, effects over 0.4"
      measure: ratio_tests.mean
      published: "14.36"
      note: "Over all cells it is {0[ratio_tests.all_cells]:.2f}."
    - {claim: "Ratio > 1: SE", measure: ratio_tests.se, published: "0.88"}
    - {claim: "Ratio > 1: lower 95% limit", measure: ratio_tests.low, published: "12.63"}
    - {claim: "Ratio > 1: upper 95% limit", measure: ratio_tests.high, published: "16.09"}
    - claim: "log BF_H1 > log BF_H0: mean log BF10, effects over 0.4"
      measure: difference_tests.mean
      published: "14.09"
      note: "Over all cells it is {0[difference_tests.all_cells]:.2f}."
    - {claim: "log BF_H1 > log BF_H0: SE", measure: difference_tests.se, published: "1.63"}
    - {claim: "log BF_H1 > log BF_H0: lower 95% limit", measure: difference_tests.low, published: "10.87"}
    - {claim: "log BF_H1 > log BF_H0: upper 95% limit", measure: difference_tests.high, published: "17.30"}
    - claim: "The ratio exceeds 1 wherever the effect is over 0.4 (smallest cell mean)"
      measure: cells.smallest_ratio
      published: "above 1"
      above: 1
    - claim: "It is below 1 for smaller effects in small samples (mean, n up to 20)"
      measure: cells.small_effect_ratio
      published: "below 1"
      below: 1
    - claim: "Small-effect cells with a ratio below 1 mostly miss BF_H0 > 3"
      measure: cells.small_effect_null
      published: "below 0.5"
      below: 0.5

- section: ANOVA
  needs: [analysis.anova_scale, analysis.binned_scale, analysis.bins.n, analysis.bins.effect]
  claims:
    - claim: "The model with the interaction wins (log BF over the next)"
      measure: anova.lead
      published: "above 0"
      above: 0
    - claim: "log BF_M of that model"
      measure: anova.log_bf_m
      published: "248.29"
      comparable: false
      note: "Hangs on which tests were infinite in JASP and what replaced them."
    - claim: "R² of that model"
      measure: anova.r2
      published: "0.74"
      comparable: false
      note: "Hangs on which tests were infinite in JASP and what replaced them."

- section: Sample sizes
  needs: [analysis.bins.n]
  claims:
    - {claim: "BF_H1 > 3 half the time: lower edge of the first bin", measure: p_h1_3.first_n, published: "20"}
    - {claim: "BF_H1 > 6 half the time: lower edge of the first bin", measure: p_h1_6.first_n, published: "20"}
    - {claim: "BF_H1 > 10 half the time: lower edge of the first bin", measure: p_h1_10.first_n, published: "20"}
    - {claim: "BF_H0 > 3 half the time: lower edge of the first bin", measure: p_h0_3.first_n, published: "10"}
    - {claim: "BF_H0 > 6 half the time: lower edge of the first bin", measure: p_h0_6.first_n, published: "40"}
    - {claim: "BF_H0 > 10 half the time: lower edge of the first bin", measure: p_h0_10.first_n, published: "140"}
    - claim: "Any n over 40 suits BF_H0 > 6 (exact probability at 41)"
      measure: n_41.p_h0_6
      published: "above 0.5"
      above: 0.5
      needs: []
    - claim: "Any n over 140 suits BF_H0 > 10 (exact probability at 141)"
      measure: n_141.p_h0_10
      published: "above 0.5"
      above: 0.5
      needs: []

- section: Worked example, a difference of 0.4
  needs: []
  claims:
    - claim: "With n = 60, a true effect mostly gives BF > 10"
      measure: example.p_h1_10
      published: "above 0.5"
      above: 0.5
      note: "Averaged over the simulated sds. For a standardised effect of 0.4 it is {0[example_standardised.p_h1_10]:.2f}."
    - claim: "With n = 60, a true null mostly gives BF > 3"
      measure: example.p_h0_3
      published: "above 0.5"
      above: 0.5
    - claim: "With n = 60, a true null mostly misses BF > 6"
      measure: example.p_h0_6
      published: "below 0.5"
      below: 0.5
    - claim: "With n = 200, a true null mostly misses BF > 10"
      measure: example_largest.p_h0_10
      published: "below 0.5"
      below: 0.5

- section: Claims in words
  needs: []
  claims:
    - claim: "The prior's scale does not affect BF_H0 (slope on the scale)"
      measure: median_log_bf_h0.effect
      published: "0"
      needs: ["analysis.regression_scale"]
      note: >-
        At the usual scale of 0.707 a true null passes 3, 6 and 10 with probability
        {0[usual_prior.p_h0_3]:.2f}, {0[usual_prior.p_h0_6]:.2f} and {0[usual_prior.p_h0_10]:.2f}.
    - claim: "The sd does not affect BF_H0 (slope on pooled sd)"
      measure: median_log_bf_h0.median_pooled_sd
      published: "0"
      needs: ["analysis.regression_scale"]
    - {claim: "The relation is linear (R² that curvature adds for the ratio)", measure: ratio.curvature, published: "0"}
    - claim: "The one-sample test is equivalent (largest change in Table 2)"
      measure: one_sample.distance
      published: "0"
      error_of: "p_h1_10.mean"
      note: "Population values, with the same raw effects and sds."
    - claim: "The independent test is equivalent (largest change in Table 2)"
      measure: independent.distance
      published: "0"
      error_of: "p_h1_10.mean"
      note: "Population values, with the same raw effects and sds."
    - claim: "H1 still leads in the one-sample test (smaller gap at BF > 6 and 10)"
      measure: one_sample.gap
      published: "above 0"
      above: 0
    - claim: "H1 still leads in the independent test (smaller gap at BF > 6 and 10)"
      measure: independent.gap
      published: "above 0"
      above: 0
    - claim: "H1 still leads in the one-sided test (smaller gap at BF > 6 and 10)"
      measure: one_sided.gap
      published: "above 0"
      above: 0
