#import "common.typ": *

#let compared = data.settings.compared
#let names = data.thresholds.map(row => row.scenario).dedup()
#let baseline = names.first()
#let thresholds = data.thresholds.map(row => row.threshold).dedup()
#let (lowest, highest) = (thresholds.first(), thresholds.last())
#let at(k) = matching(data.thresholds, threshold: k)
#let own(name, k) = matching(at(k), scenario: name).first()
#let named(name) = raw(name.clusters().chunks(20).map(array.join).join("\u{200b}"))
#let scenarios(rows) = listed(rows.map(row => named(row.scenario)))
#let extremes(rows, key) = {
  let sorted = rows.filter(row => row.at(key) != none).sorted(key: row => row.at(key))
  if sorted.len() > 0 { (sorted.first(), sorted.last()) }
}
// A column's range over the scenarios, in words.
#let ranging(rows, key, format) = {
  let ends = extremes(rows, key)
  let missing = rows.filter(row => row.at(key) == none).len()
  if ends == none [was found in no scenario] else if ends.at(0).at(key) == ends.at(1).at(key) [is #format(ends.at(0).at(key))] else [
    runs from #ends.map(row => [#format(row.at(key)) (#named(row.scenario))]).join[ to ]]
  if ends != none and missing > 0 [, leaving aside the #missing of #rows.len() scenarios in which none was found]
}
// A table with a row a scenario, and these columns for each threshold.
#let by-threshold(heads, cells, caption) = (if names.len() > 30 { long } else { block.with(width: 100%) })(figure(
  ruled(
    ([Scenario],) + thresholds.map(k => heads.map(head => [#head\ k~=~#plain(k)])).flatten(),
    names.map(name => (named(name),) + thresholds.map(k => cells(own(name, k)))),
    size: if thresholds.len() > 3 { 5.5pt } else { 8.5pt },
    inset: (x: if thresholds.len() > 3 { 1.5pt } else { 4pt }, y: 2.6pt),
  ),
  caption: caption,
))
#let picture = picture.with(placement: none)

#show: document-style.with(
  "Which conclusions survive another prior, test or design?",
  [A sensitivity report on the study of #cite(<preprint>, form: "prose")],
)

The preprint compared how often a Bayesian t-test passes a threshold k when there is an effect
(#above(BF10, lowest), say) and when there is none (#above(BF01, lowest)). This report repeats the
comparison in the #names.len() #if names.len() == 1 [scenario] else [scenarios] of @scenarios. Its
probabilities are population values: exact for each condition, and integrated over each scenario's
ranges. Differences between scenarios are therefore not sampling noise. All scenarios are judged at
the thresholds of the baseline, #named(baseline).

#long[#figure(
  ruled(
    ([Scenario], [Test], [Prior], [Effect], [sd], [n]),
    names.map(name => {
      let study = compared.at(name)
      let extras = (
        if study.correlation != 0 [, correlation #plain(study.correlation)],
        if study.group_ratio != 1 [, groups 1 : #plain(study.group_ratio)],
      ).join()
      (
        named(name), [#study.kind, #study.alternative#extras], prior-words(study.prior),
        [#span(study.effect)#if study.effect_type != "raw" [ (δ)]], span(study.sd), span(study.n),
      )
    }),
    left-columns: 3, size: 8.5pt, columns: (auto, auto, 1fr, auto, auto, auto),
  ),
  caption: [The scenarios. Effects are raw mean differences unless marked δ.],
) <scenarios>]

= Do the equal probabilities at BF > #plain(lowest) survive?

#let close = 0.01
#let equal = at(lowest).filter(row => calc.abs(row.gap) < close)
#let ahead(k, sign) = at(k).filter(row => sign * row.gap >= close)
*#if equal.len() == names.len() [Yes, in every scenario.] else if equal.len() == 0 [No, in no scenario.] else [
Only in #equal.len() of #names.len() scenarios.]* We call two probabilities equal when they differ by
less than #close. #if equal.len() > 0 [That holds for #scenarios(equal).]
#if ahead(lowest, 1).len() > 0 [A true effect is ahead in #scenarios(ahead(lowest, 1)).]
#if ahead(lowest, -1).len() > 0 [A true null is ahead in #scenarios(ahead(lowest, -1)).]
The gap, #H1's probability minus #H0's, #ranging(at(lowest), "gap", x => fixed(x, 3)).
#if highest != lowest [At BF~>~#plain(highest), a true effect is ahead in #ahead(highest, 1).len() of #names.len() scenarios.]

#picture("probabilities")[The probability of passing each threshold for the hypothesis that is true.]
#by-threshold((H1, H0, [Gap]), row => (fixed(row.p_h1, 3), fixed(row.p_h0, 3), fixed(row.gap, 4)))[
  The probability of passing k under each truth, and the gap between the two.
]

= From which n can the null reach a threshold?

#BF01 has a ceiling at each n, whatever the data. Below the first n in the table, no result can pass
the threshold; where the prior's scale follows the effect, this is for the most favourable scale. The
first n at which #above(BF01, highest) is possible #ranging(at(highest), "first_n_possible_h0", count).
The first at which a true null passes it half the time #ranging(at(highest), "first_n_h0", count).
For a true effect and #above(BF10, highest), that n #ranging(at(highest), "first_n_h1", count). These
searches ignore each scenario's range of n, and go up to #count(data.by_n.last().n).

#picture("first_n")[The first n at which each threshold can be passed, and is passed more than half the time.]
#by-threshold(([#H0 at all], [#H0 half], [#H1 half]), row => (count(row.first_n_possible_h0), count(row.first_n_h0), count(row.first_n_h1)))[
  The first n at which the null can pass k at all, and at which each truth passes it more than half
  the time. A dash means no n up to #count(data.by_n.last().n).
]

= Which null threshold is as attainable, and at what cost?

The matched threshold is the #BF01 that a true null passes as often as a true effect passes
#BF10~>~k. Its cost is how often a true effect passes it too, which is misleading evidence.
#let matches = thresholds.map(k => own(baseline, k)).filter(row => row.matched_k0 != none)
#if matches.len() > 0 [
  In the baseline, #listed(matches.map(row => [#above(BF10, row.threshold) is matched by #BF01~>~#fixed(row.matched_k0, 2) at a cost of #percent(row.matched_misleading_h1)])).
]
Over the scenarios, the match for #above(BF10, highest) #ranging(at(highest), "matched_k0", x => fixed(x, 2)),
and its cost #ranging(at(highest), "matched_misleading_h1", percent).
#let ends = extremes(at(highest), "matched_k0")
#if ends != none and ends.at(1).matched_k0 > 1.5 * ends.at(0).matched_k0 [So no single null threshold suits every design.]

#picture("matched")[The matched null thresholds, and their cost.]
#by-threshold(([Match], [Cost], [Cost of k]), row => (fixed(row.matched_k0, 2), percent(row.matched_misleading_h1), percent(row.misleading_h1)))[
  The #BF01 threshold that matches #BF10~>~k, its rate of misleading evidence, and that rate if the
  null must pass k itself. A dash means that no threshold above 1 matches.
]

= Does the gap level off?

#let (h1-key, h0-key) = ("p_h1", "p_h0").map(prefix => data.by_n.first().keys().filter(key => key.starts-with(prefix)).last())
#let curve(name) = matching(data.by_n, scenario: name).map(row => row + (gap: row.at(h1-key) - row.at(h0-key)))
#let peak(name) = extremes(curve(name), "gap").at(1)
#let size(name, n) = matching(curve(name), n: n).first()
#let closing = names.filter(name => calc.abs(curve(name).last().gap) < peak(name).gap / 2)
#let lead(row) = row.median_log_bf_h1 - row.median_log_bf_h0
#let widening = names.filter(name => lead(size(name, 10000)) > 2 * calc.abs(lead(size(name, 1000))))
In probability, the gap at BF~>~#plain(highest) rises and then closes again in #closing.len() of
#names.len() scenarios. In the baseline it peaks at #fixed(peak(baseline).gap, 2) near
n~=~#count(peak(baseline).n), and is #fixed(size(baseline, 1000).gap, 3) at n~=~1,000 and
#fixed(size(baseline, 10000).gap, 3) at n~=~10,000. In the strength of evidence, the effect's lead more
than doubles between those two sizes in #widening.len() of #names.len() scenarios. At n~=~10,000 the
baseline's median log Bayes factor is #fixed(size(baseline, 10000).median_log_bf_h1, 1) for a true
effect and #fixed(size(baseline, 10000).median_log_bf_h0, 1) for a true null.
#if baseline in closing and baseline in widening [So the gap in reaching a fixed threshold closes in large samples, while the gap in evidence keeps growing.]

#picture("gap")[
  (A) #H1's probability minus #H0's, over all effects and sds. (B) The median log Bayes factor for the
  true hypothesis, at the middle of the effect and sd ranges, on a scale that is logarithmic beyond ±1.
  The thick lines are the baseline.
]

= Do the analyses depend on their own priors?

#let analyses = data.analysis_priors.map(row => row.analysis).dedup()
#let changing = matching(data.analysis_priors, holds: false).map(row => row.analysis).dedup()
#let analysis-name(name) = if name.starts-with("regression of ") [regression of #term(name.slice(14))] else { name }
*#if changing.len() == 0 [No conclusion changes.] else [#changing.len() of #analyses.len() conclusions change.]*
We ran the baseline's #count(data.settings.conditions) conditions on the exact engine, and repeated each
analysis with its prior scale halved and doubled. A paired test needs a Bayes factor of 3 to conclude
anything, and a regression or ANOVA concludes for its most probable model.
#if changing.len() > 0 [The conclusion depends on the scale for: #listed(changing.map(analysis-name)).]

#figure(
  ruled(
    ([Analysis], [Conclusion], [Measure], [Scale], [Halved], [As set], [Doubled]),
    analyses.map(name => {
      let rows = matching(data.analysis_priors, analysis: name)
      let value(factor) = matching(rows, factor: factor).map(row => fixed(row.value, 2)).at(0, default: "–")
      (
        analysis-name(name),
        rows.map(row => row.conclusion).dedup().map(words => subscripted(term(words))).join[; then ],
        subscripted(rows.first().measure),
        plain(rows.first().scale / rows.first().factor),
        (0.5, 1, 2).map(value),
      )
    }),
    left-columns: 3, size: 8.5pt,
  ),
  caption: [Each analysis under its own prior scale, halved and doubled.],
)

= How many more participants does a true null cost?

#let plans = data.participants
#let plan = plans.first()
#let effects = plans.map(row => row.effect).dedup()
#let typical = effects.at(calc.quo(effects.len(), 2))
#let policy(k0, effect) = matching(plans, k1: highest, k0: k0, effect: effect).first()
#let advised = plans.last().k0
#let extra(x) = if x == none [an unattainable number more] else [#count(calc.abs(x)) #if x < 0 [fewer] else [more]]
#let costs(row) = [#extra(row.extra_fixed_n) in a fixed design and #extra(row.extra_mean_n) on average in a sequential one]
This section plans single studies, with a two-sided paired test and the default Cauchy prior (scale
0.707). A fixed design takes the smallest n that reaches its threshold with probability #plan.power. A
sequential design looks after every #plan.step participants from #plan.first_look to
#count(plan.last_look), and stops at either threshold #cite(<schoenbrodt2018>). The preprint's advice
is to keep #above(BF01, advised) whatever is asked of an effect.

With both thresholds at #plain(highest), a true null needs, compared with an effect of δ~=~#typical,
#costs(policy(highest, typical)).
#if advised != highest [
  Under the advice it needs #costs(policy(advised, typical)). The price is paid when the effect is
  real: the sequential design then stops for the null in
  #percent(policy(advised, typical).sequential_misleading_h1) of studies at δ~=~#typical and
  #percent(policy(advised, effects.first()).sequential_misleading_h1) at δ~=~#effects.first(), against
  #percent(policy(highest, typical).sequential_misleading_h1) and
  #percent(policy(highest, effects.first()).sequential_misleading_h1) with equal thresholds.
]

#picture("participants")[The participants that each truth costs, under each pair of thresholds.]
#long(figure(
  ruled(
    ([#BF10], [#BF01], [δ], [Fixed\ n, #H1], [Fixed\ n, #H0], [Extra], [Wrong], [Mean\ n, #H1], [Mean\ n, #H0], [Extra], [Wrong]),
    plans.map(row => (
      plain(row.k1), plain(row.k0), row.effect,
      count(row.fixed_n_h1), count(row.fixed_n_h0), count(row.extra_fixed_n), percent(row.fixed_misleading_h1),
      fixed(row.mean_n_h1, 1), fixed(row.mean_n_h0, 1), fixed(row.extra_mean_n, 1), percent(row.sequential_misleading_h1),
    )),
    left-columns: 3, size: 8.5pt,
  ),
  caption: [
    Sample sizes under fixed designs (left) and sequential ones (right). “Extra” is the null's cost over
    the effect's, and “wrong” how often the effect gives evidence for the null. At most
    #percent(calc.max(..plans.map(row => calc.max(row.undecided_h1, row.undecided_h0)))) of sequential
    studies end undecided.
  ],
))

#references
