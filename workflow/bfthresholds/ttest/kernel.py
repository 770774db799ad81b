"""The log Bayes factor of a t statistic, on flat arrays that are already valid.

With x = t/√(ν + t²) and noncentrality λ, the likelihood ratio against λ = 0 is
exp(−λ²/2)·E[exp(λxW)], W ~ chi(ν + 1). Under a normal prior λ integrates out in closed form,
truncated or not, and a t prior is a mixture of normal ones. Every term is positive.

A value depends on its own row alone, to the last bit, however rows are batched.
"""

import math
from collections.abc import Iterator

import numpy as np
from scipy import special

from bfthresholds.numerics import chi, mixture, student
from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.mixture import softplus

# Integrand values held at once: small enough to stay in the processor's cache.
BLOCK = 24_000
# A log probability this low is near the end of the floats, and has lost digits.
UNDERFLOW = -600


def log_marginal_ratio(
    t: Floats, nu: Floats, shift: Floats, spread: Floats, df: Floats, truncated: bool
) -> Floats:
    """log ∫ L(λ) π(λ) dλ for λ ~ `shift` + `spread`·t(`df`), over λ > 0 if `truncated`."""
    result = np.empty(t.shape)
    for start in range(0, t.size, BLOCK):
        part = slice(start, start + BLOCK)
        result[part] = _evaluate(t[part], nu[part], shift[part], spread[part], df[part], truncated)
    return result


def log_moment_ratio(t: Floats, nu: Floats, spread: Floats) -> Floats:
    """log BF10 for a centred normal moment prior on λ.

    It is the normal prior's, times the posterior mean of (λ/`spread`)² under that prior, which is
    (1 + (ν + 1)·c²) / (1 + spread²) with c² as in `_normal_prior`.
    """
    log_odds, log_variance = 2 * np.log(np.abs(t) + 1e-150) - np.log(nu), 2 * np.log(spread)
    log_c2 = log_odds - softplus(softplus(log_odds) - log_variance)
    normal = (nu + 1) / 2 * softplus(log_c2) - softplus(log_variance) / 2
    return normal + softplus(log_c2 + np.log(nu + 1)) - softplus(log_variance)


def log_prior_mass(bound: Floats, df: Floats) -> Floats:
    """log P(T < `bound`) for T ~ t(`df`), also where the probability underflows."""
    with np.errstate(divide="ignore"):
        mass = np.where(np.isinf(df), special.log_ndtr(bound), np.log(special.stdtr(df, bound)))
    for row in np.flatnonzero((mass < UNDERFLOW) & np.isfinite(df)):
        own = slice(row, row + 1)
        first, step, count = mixture.plan_nodes(df[own], np.log(-bound[own]))
        log_g, terms = mixture.nodes(df[own], first, step, count[0])
        mass[own] = mixture.log_sum_exp(terms + special.log_ndtr(bound[row] * np.exp(-log_g / 2)))
    return mass


def _groups(outers: Indices, tiers: Indices) -> Iterator[tuple[int, int, Indices]]:
    """Each pair of rules that occurs, with its rows."""
    for tier in set(tiers.tolist()):
        rows = (tiers == tier).nonzero()[0]
        own = outers[rows]
        for outer in set(own.tolist()):
            yield outer, tier, rows[own == outer]


def _evaluate(
    t: Floats, nu: Floats, shift: Floats, spread: Floats, df: Floats, truncated: bool
) -> Floats:
    """Group the rows by the quadrature rules they need, and integrate each group."""
    log_t = np.log(np.abs(t) + 1e-150)
    log_spread = np.log(spread)
    normal = np.isinf(df)
    df = np.where(normal, 1.0, df)
    # How far from its location the data can pull λ, in eighths so that no t overflows.
    pull = (np.maximum(t, 0) if truncated else np.abs(t)) / 8 * (1 + 3 / np.sqrt(nu))
    log_reach = np.log(pull + (np.abs(shift) + 4) / 8) + math.log(8)
    first, step, count = mixture.plan_nodes(df, log_reach - log_spread)
    dofs = nu + 1
    outers, tiers = np.where(normal, 1, count), chi.tier(dofs) * (shift != 0)
    columns = np.array([np.sign(t), 2 * log_t - np.log(nu), dofs, shift, 2 * log_spread])

    result = np.empty(t.shape)
    for outer, tier, group in _groups(outers, tiers):
        batch = max(1, BLOCK // (outer * (chi.rule(tier)[0].size // 2 if tier else 1)))
        for start in range(0, group.size, batch):
            rows = group[start : start + batch]
            sign, log_odds, dof, mean, log_variance = columns[:, rows, None]
            log_weight: Floats | float = 0.0
            if outer > 1:
                log_g, log_weight = mixture.nodes(df[rows], first[rows], step[rows], outer)
                log_variance = log_variance + log_g
            terms = _normal_prior(sign, log_odds, dof, mean, log_variance, tier, truncated)
            terms += log_weight
            result[rows] = mixture.log_sum_exp(terms)
    return result


def _normal_prior(
    sign: Floats,
    log_odds: Floats,
    dof: Floats,
    mean: Floats,
    log_variance: Floats,
    tier: int,
    truncated: bool,
) -> Floats:
    """The log marginal ratio for λ ~ Normal(mean, variance), before any renormalisation.

    `log_odds` is log(t²/ν). Integrating λ out leaves a chi density whose precision is lowered
    to 1/(1 + c²), with c² = x²·variance / (1 + variance·(1 − x²)). Tier 0 marks a centred
    prior, for which the rest is closed-form too.
    """
    log_residual = -softplus(log_odds)  # log(1 − x²)
    log_c2 = log_odds - softplus(-log_residual - log_variance)
    log_gain = softplus(log_c2)
    log_shrink = softplus(log_variance)
    if not tier:
        gain = student.log_scaled_cdf(dof, log_gain, sign) if truncated else dof / 2 * log_gain
        return gain - log_shrink / 2

    # W is rescaled to unit precision, unless Φ cuts the integrand off and restores it anyway.
    rescale = np.where(sign < 0, 0.0, log_gain) if truncated else log_gain
    log_x = (log_odds + log_residual) / 2
    tilt = mean * sign * np.exp(log_x + rescale / 2 - log_shrink)
    probit = None
    if truncated:
        offset = mean * np.exp(-(log_variance + log_shrink) / 2)
        slope = sign * np.exp(np.minimum(log_c2 - log_gain + rescale, 200) / 2)
        probit = (np.exp(rescale - log_gain), offset, slope)
    closed = dof * rescale - log_shrink - mean**2 * np.exp(-log_shrink)
    return closed / 2 + chi.log_expectation(dof, tier, tilt, probit)
