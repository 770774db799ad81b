#import "paper-findings.typ": *

#show: document-style.with(
  "How often does a Bayesian t-test find evidence for the null?",
  if judged [A computational replication of #cite(<preprint>, form: "prose")] else [
    The study of #cite(<preprint>, form: "prose"), rerun as scenario “#settings.name”
  ],
)

#block(inset: (x: 1cm), below: 1.4em)[
  #set text(size: 10pt)
  *Abstract.* Journals that accept Bayes factors often ask the same threshold of evidence for an
  effect and for its absence. A preprint argued from simulations that this is unfair to the null.
  #if settings.supplied [We applied its analyses to a supplied table of #count(data.scope.conditions) conditions.] else [
    We rebuilt its study from its text and ran #count(data.scope.conditions) conditions
    #if simulated [of #count(settings.replicates) replicates each] else [without Monte Carlo error],
    using a #test-words(study) and a #prior-words(study.prior).
  ]
  A true effect passed #at(thresholds) with probability
  #listed(thresholds.map(k => fixed(mean("p_h1", k), 3))), and a true null with probability
  #listed(thresholds.map(k => fixed(mean("p_h0", k), 3))). #findings #advice
  With #above(BF01, lowest) accepted as evidence for the null,
  #percent(best("misleading_h1", lowest)) of studies of a real effect would conclude that there is
  none#if highest != lowest [, against #percent(best("misleading_h1", highest)) with #above(BF01, highest)].
  #if judged [
    Of the preprint's #data.claims.len() claims that we checked, #verdicts("replicates") replicate,
    #verdicts("differs") differ and #verdicts("not comparable") cannot be compared.
  ] else [This is not the preprint's study as published, so it gives no replication verdicts.]
]

= Introduction

A Bayes factor says how much better one hypothesis predicted the data than another. For the t-test
#cite(<rouder2009>), #H0 fixes the standardised effect δ at zero and #H1 spreads it over a prior.
#BF10 is the evidence for #H1 and #BF01, its reciprocal, the evidence for #H0. Although evidence is
continuous, it is commonly sorted into the categories of @categories, and a journal may require a
minimum, such as 3, 6 or 10.

#figure(
  ruled(
    ([Evidence], [Bayes factor], [Natural log]),
    (("Anecdotal", 1, 3), ("Moderate", 3, 10), ("Strong", 10, 30), ("Very strong", 30, 100), ("Extreme", 100, none)).map(
      ((name, low, high)) => if high == none { (name, [over #low], [over #fixed(calc.ln(low), 2)]) } else {
        (name, [#low to #high], [#fixed(calc.ln(low), 2) to #fixed(calc.ln(high), 2)])
      },
    ),
  ),
  caption: [Jeffreys's categories of evidence, as named by #cite(<lee2014>, form: "prose").],
) <categories>

The two directions do not behave alike. #BF10 equals the prior's density at δ~=~0 divided by the
posterior's #cite(<dickey1971>), as @savage-dickey shows. When there is an effect, the posterior
moves away from zero, and its height there falls exponentially with the sample size. When there is
none, it can only grow narrower, and under a prior with mass near zero its height rises with about
the square root of the sample size. #cite(<preprint>, form: "prose") measured this asymmetry with
200 million simulated Bayes factors, and advised that #above(BF01, 3) should suffice for the null
whatever is asked of an effect.

This report is independent of those authors, and uses none of their code or data. It repeats their
analyses#if judged [, checks each of their claims,] and adds what a threshold costs in misleading
evidence #cite(<schoenbrodt2018>). All of its results, and the sentences that interpret them, are
generated from one run's files.

#picture("figure_1")[
  The Savage–Dickey ratio, for data that suggest an effect (A) and data that do not (B). The Bayes
  factor is the ratio of the two marked heights at δ~=~0. Both panels use the configured test and
  prior#if study.prior.scale == "effect" [, at scale 0.707].
] <savage-dickey>

#include "paper-claims.typ"
#include "paper-methods.typ"
#include "paper-results.typ"
#include "paper-discussion.typ"
#references
#include "paper-supplement.typ"
