// What this run found. Every conclusion in the paper branches on these.
#import "common.typ": *

#let settings = data.settings
#let study = settings.study
#let thresholds = data.paired_tests.map(row => row.threshold)
// False for a supplied table that does not follow the configured design.
#let described = data.scope.described
#let simulated = not settings.supplied and settings.engine != "exact"
#let moderate = calc.ln(3)

#let rate(name, k) = matching(data.overall, rate: name, threshold: k).first()
#let mean(name, k) = rate(name, k).mean
// The population value where there is one.
#let best(name, k) = if described { rate(name, k).population } else { mean(name, k) }
#let column(name, k) = name + "_" + str(k)

// The paired test's finding at a threshold: "h1" or "h0" is ahead, "equal", "undecided", or
// "unreached" by both.
#let finding(k) = {
  let test = matching(data.paired_tests, threshold: k).first()
  let leader = if test.mean > 0 { "h1" } else { "h0" }
  if mean("p_h1", k) + mean("p_h0", k) < 1e-9 { "unreached" }
  else if test.log_bf10 == none { if calc.abs(test.mean) < 1e-9 { "equal" } else { leader } }
  else if test.log_bf10 > moderate { leader }
  else if test.log_bf10 < -moderate { "equal" }
  else { "undecided" }
}
#let where(kind) = thresholds.filter(k => finding(k) == kind)
#let at(ks) = [BF~>~#listed(ks.map(plain))]
#let findings = {
  let sentences = (
    equal: [evidence was equally attainable for both hypotheses],
    h1: [evidence for the null was harder to reach than evidence for an effect],
    h0: [evidence for the null was easier to reach than evidence for an effect],
    unreached: [neither hypothesis ever reached the threshold],
    undecided: [the run could not tell whether the hypotheses differ],
  )
  thresholds.map(finding).dedup().map(kind => [At #at(where(kind)), #sentences.at(kind).]).join[ ]
}
#let advice = if where("h1").len() > 0 and where("h0").len() == 0 [
  A common threshold of #listed(where("h1").map(plain), last: "or") therefore puts a true null at a disadvantage.
] else if where("h1").len() > 0 [
  Which hypothesis a common threshold favours therefore depends on the threshold.
] else [
  These results do not show a true null at a disadvantage.
]

#let lowest = thresholds.first()
#let highest = thresholds.last()

#let judged = data.claims.any(row => row.verdict != "not comparable")
#let verdicts(name) = matching(data.claims, verdict: name).len()
#let differs(start) = data.claims.any(row => row.claim.starts-with(start) and row.verdict == "differs")

#let outcomes = data.regression_models.map(row => row.outcome).dedup()
#let winner(models) = models.sorted(key: row => row.posterior_probability).last()
#let best-model(outcome) = winner(matching(data.regression_models, outcome: outcome))
#let coefficient(outcome, name) = matching(data.regression_coefficients, outcome: outcome, term: name).at(0, default: none)

#let cells = data.cell_tests.map(row => row.cell).dedup().len()
#let cell-tests(name) = matching(data.cell_tests, test: name)
#let half-tests = data.cell_tests.filter(row => row.against == 0.5)
#let fits = data.paired_convergence + data.regression_convergence + data.cells_convergence + data.anova_convergence
