"""The log Bayes factor of a t statistic, on flat arrays that are already valid.

With x = t/√(ν + t²) and noncentrality λ, the likelihood ratio against λ = 0 is
exp(−λ²/2)·E[exp(λxW)], W ~ chi(ν + 1). Under a normal prior λ integrates out in closed form,
truncated or not, and a t prior is a mixture of normal ones. Every term is positive.

A value depends on its own row alone, to the last bit, however rows are batched.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import special

from bfthresholds.numerics import chi, mixture, student
from bfthresholds.numerics.arrays import log_sum_exp, softplus
from bfthresholds.numerics.checks import Floats, Indices

# Integrand values held at once: small enough to stay in the processor's cache.
BLOCK = 24_000
# A log probability this low is near the end of the floats, and has lost digits.
UNDERFLOW = -600
LARGEST_DF = 1e6


def log_marginal_ratio(
    t: Floats, nu: Floats, shift: Floats, spread: Floats, df: Any, truncated: bool
) -> Floats:
    """log ∫ L(λ) π(λ) dλ for λ ~ `shift` + `spread`·t(`df`), over λ > 0 if `truncated`.

    `df` is one number, or one for each row.
    """
    if t.size == 1:  # scalars are several times quicker than arrays of one, and give the same bits
        df = df[0] if isinstance(df, np.ndarray) else df
        outer, tier, columns = _prepared(t[0], nu[0], shift[0], spread[0], df, truncated)
        return _integral(columns, df, outer, tier, truncated)[None]

    result = np.empty(t.shape)
    for start in range(0, t.size, BLOCK):
        part = slice(start, start + BLOCK)
        own = t[part], nu[part], shift[part], spread[part], _of_rows(df, part)
        outers, tiers, columns = _prepared(*own, truncated)
        table = np.array(columns)
        for outer, tier, rows in _batches(outers, tiers, truncated):
            found = _integral(table[:, rows, None], _of_rows(own[-1], rows), outer, tier, truncated)
            result[start + rows] = found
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
    if (lost := (mass < UNDERFLOW) & np.isfinite(df)).any():
        u = np.log1p(bound[lost] ** 2 / df[lost])
        mass[lost] = student.log_scaled_cdf(df[lost], u, bound[lost]) - df[lost] / 2 * u
    return mass


def _of_rows(df: Any, rows: Indices | slice) -> Any:
    return df[rows] if isinstance(df, np.ndarray) else df


def _batches(
    outers: Indices, tiers: Indices, truncated: bool
) -> Iterator[tuple[int, int, Indices]]:
    """Each pair of rules that occurs, with its rows, a block at a time."""
    for tier in set(tiers.tolist()):
        rows = (tiers == tier).nonzero()[0]
        own = outers[rows]
        inner = chi.rule(tier)[0].size // 2 if tier else student.NEAR_NODES // 2 if truncated else 1
        for outer in set(own.tolist()):
            group, batch = rows[own == outer], max(1, BLOCK // (outer * inner))
            for start in range(0, group.size, batch):
                yield outer, tier, group[start : start + batch]


def _prepared(
    t: Any, nu: Any, shift: Any, spread: Any, df: Any, truncated: bool
) -> tuple[Any, Any, tuple[Any, ...]]:
    """Each row's count of nodes over g, its tier of nodes over W, and `_integral`'s columns."""
    size, log_spread, dof = abs(t), np.log(spread), nu + 1
    # How far from its location the data can pull λ, in eighths so that no t overflows.
    pull = (size * (t > 0) if truncated else size) / 8 * (1 + 3 / np.sqrt(nu))
    log_reach = np.log(pull + (abs(shift) + 4) / 8) + math.log(8)
    # A normal prior has one g.
    count = mixture.node_count(np.minimum(df, LARGEST_DF), log_reach - log_spread)
    log_odds = 2 * np.log(size + 1e-150) - np.log(nu)
    columns = np.sign(t), log_odds, dof, shift, 2 * log_spread
    return 1 + (count - 1) * (df < np.inf), chi.tier(dof) * (shift != 0), columns


def _integral(columns: Any, df: Any, outer: int, tier: int, truncated: bool) -> Floats:
    sign, log_odds, dof, mean, log_variance = columns
    log_g, log_weight = mixture.nodes(df, outer) if outer > 1 else np.zeros((2, 1))
    terms = _normal_prior(sign, log_odds, dof, mean, log_variance + log_g, tier, truncated)
    terms += log_weight
    return log_sum_exp(terms)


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
