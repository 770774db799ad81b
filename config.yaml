# The preprint's settings. docs/configuration.md lists every key with its limits.
seed: 20240414

simulation:
  engine: statistics # statistics | observations | exact
  conditions: 10000
  replicates: 10000
  shards: 4 # how the work is cut; never changes a result
  sd: [0.3, 2] # a range is drawn uniformly; a single number fixes the value
  effect: [0.1, 2] # or {values: [...]}, or {distribution: gamma, a: 2, scale: 0.2}
  n: [5, 200]
  effect_type: raw # raw (a mean difference) | standardised (the test's δ)
  correlation: 0 # within a pair
  group_ratio: 1 # an independent test's second group, as a multiple of n
  jitter: 0.001 # each sample's sd is sd + jitter·|z|
  sd_ratio: 1 # the treated and control samples' sd over the reference's
  # noise: {distribution: gamma, a: 1} # of scipy.stats, standardised; normal by default
  # null_effect: 0 # the true δ under H0: a number inside the null, or "opposite" of H1's
  # table: other/conditions.csv # analyse this table in place of simulating

test:
  kind: paired # paired | one-sample | independent
  alternative: two-sided # two-sided | greater | less
  # family: cauchy | normal | t (with df) | moment; scale: a number, or each condition's "effect"
  prior: {family: cauchy, scale: effect, location: 0}
  null_interval: [0, 0] # the point null; an end of an interval may be -inf or inf

thresholds: [3, 6, 10]

analysis:
  regression_scale: 0.354
  anova_scale: 0.5
  paired_scale: 0.5
  binned_scale: 1
  bins: {n: auto, effect: auto} # widths; auto gives the preprint's 10 and 0.2 at full size
  sampler: {chains: 4, draws: 1000, tune: 300, target_accept: 0.9}

# Each scenario overrides any of the above, and writes to results/<name>/.
scenarios:
  preprint: {}
  cauchy-0.5: {test: {prior: {scale: 0.5}}}
  cauchy-0.707: {test: {prior: {scale: 0.7071067811865476}}}
  cauchy-1: {test: {prior: {scale: 1}}}
  cauchy-1.414: {test: {prior: {scale: 1.4142135623730951}}}
  normal: {test: {prior: {family: normal, scale: 1}}}
  informed: {test: {prior: {family: t, location: 0.35, scale: 0.102, df: 3}}}
  one-sided: {test: {alternative: greater}}
  one-sample: {test: {kind: one-sample}}
  independent: {test: {kind: independent}}
  small-effects: {simulation: {effect: [0.1, 0.6]}}
  large-n: {simulation: {n: [5, 10000]}}
  interval-null:
    simulation: {effect_type: standardised, effect: [0.1, 2], null_effect: 0}
    test: {alternative: two-sided, null_interval: [-0.1, 0.1], prior: {scale: 0.7071067811865476}}
  moment-prior: {test: {prior: {family: moment, scale: 0.35}}}
  directional-null:
    simulation: {effect_type: standardised, effect: [0.1, 2], null_effect: opposite}
    test: {alternative: greater, null_interval: [-inf, 0], prior: {scale: 0.7071067811865476}}

run: [preprint] # the scenarios that `make paper` builds
sensitivity: all # those that `make sensitivity` compares; the first is its baseline

# What `make policy` compares a journal's rules on. It takes nothing from above but the seed.
policy:
  kind: independent # the test is two-sided, with a Cauchy prior
  scale: 0.7071067811865476
  effect: {values: [0.15, 0.36, 0.65]} # real effects, as δ: the quartiles in social psychology
  n: {values: [20, 30, 50, 100, 200]} # per group; our assumption
  smallest_effect: 0.4 # of interest
  misleading_h0: 0.05 # the cap on evidence for an effect when there is none
  misleading_h1: 0.05 # the cap on evidence for the null at the smallest effect
  floor: 3 # the lowest calibrated threshold
  power: 0.8 # at which participants are counted
  first_look: 20
  step: 10
  null_shares: [0.1, 0.25, 0.5, 0.75, 0.9] # of hypotheses tested, those with no effect
