#import "paper-findings.typ": *

// Lettered, so that Tables 1 and 2 keep the preprint's numbers.
#let lettered(body, caption) = figure(body, caption: figure.caption(position: top, caption), kind: "lettered", supplement: [Table], numbering: "A")
#let setting(value) = if type(value) == array { value.map(plain).join(", ") } else if type(value) == str { value } else { plain(value) }
#let changes = lettered(
  ruled(([Setting], [Value]), settings.changed.pairs().map(((name, value)) => (raw(name), setting(value)))),
  [The settings that differ from the preprint's.],
)

#if judged [
  = The preprint's claims

  @claims sets every published number, and every claim in words that can be tested, beside this
  run's result. One rule gives all the verdicts. A number replicates if it lies within
  #box[3√2] standard errors of ours, plus half a unit of its last printed digit; the standard error
  comes from a bootstrap over conditions, and √2 allows for the sampling error of both studies. A
  claim that is a bound replicates unless our value is more than 3 standard errors on its wrong
  side. Population values have no sampling error, and the ANOVA's winner is allowed none. A
  published ∞ is read as a bound: the point at which floating-point numbers overflow, or a
  probability rounds to 1.

  #if settings.changed.len() > 0 { changes }

  #let colours = ("replicates": black, "differs": rgb("#b2182b"), "not comparable": luma(90))
  #let claim-row(row) = {
    let printed = row.published.split(".").at(1, default: "").len()
    let edge = row.claim.contains("lower edge")
    let number(x) = if edge { count(x) } else if x != none and calc.abs(x) >= 100 { fixed(x, 1) } else {
      fixed(x, if printed == 3 and row.published.starts-with("0.00") { 4 } else { 3 })
    }
    (
      subscripted(row.claim) + if row.note != none { linebreak() + text(size: 7.5pt, fill: luma(80), subscripted(row.note)) },
      row.published.replace("-", "−"),
      number(row.replicated),
      number(row.uncertainty),
      text(fill: colours.at(row.verdict), weight: if row.verdict == "differs" { "bold" } else { "regular" }, row.verdict),
    )
  }
  #long[#lettered(
    ruled(
      ([Claim], [Published], [Replicated], [Allowance], [Verdict]),
      data.claims.map(row => row.section).dedup().map(name => (
        table.header(level: 2, section-row(5, name)),
        matching(data.claims, section: name).map(claim-row),
      )),
      columns: (1fr, auto, auto, auto, auto),
      size: 8.5pt,
      inset: (x: 4pt, y: 2.4pt),
    ),
    [The preprint's claims. The allowance is the largest miss that still replicates. #BFH1 is #BF10 when #H1 is true, and #BFH0 is #BF01 when #H0 is true.],
  ) <claims>]
] else [
  = How this run differs from the preprint

  #if not described [
    The supplied table does not follow the configured design: its conditions, its prior scales or its
    probabilities are not those of the settings. So this report cannot say which test made the
    table, and it gives no population values for it.
  ]
  A published number can be judged only against the same study, so every row of `claims.csv` is
  marked not comparable.

  #if settings.changed.len() > 0 { changes }
]
