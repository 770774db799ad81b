"""Rank-normalised R-hat and bulk ESS (Vehtari et al., 2021), for hundreds of quantities at once.

ArviZ gives the same values, one quantity at a time, in longer than the sampling takes.
"""

import numpy as np
from scipy import special, stats

from bfthresholds.numerics.checks import Floats


def diagnostics(draws: Floats) -> tuple[Floats, Floats]:
    """R-hat and bulk ESS of each quantity, from draws in shape (chains, draws, quantities)."""
    split = _halves(np.moveaxis(draws, -1, 0))
    bulk = _normal_scores(split)
    tails = _normal_scores(np.abs(split - np.median(split, axis=(1, 2), keepdims=True)))
    with np.errstate(divide="ignore", invalid="ignore"):  # chains that never moved give NaN
        r_hat = np.sqrt(np.maximum(*(np.divide(*_variances(own)) for own in (bulk, tails))))
        return r_hat, _effective_size(bulk)


def error_of_mean(chains: Floats) -> float:
    """The Monte Carlo standard error, from one quantity's draws in shape (chains, draws)."""
    return chains.std(ddof=1) / np.sqrt(_effective_size(_halves(chains[None])).item())


def _halves(chains: Floats) -> Floats:
    half = chains.shape[2] // 2
    return np.concatenate([chains[..., :half], chains[..., -half:]], axis=1)


def _normal_scores(chains: Floats) -> Floats:
    ranks = stats.rankdata(chains.reshape(len(chains), -1), axis=1)
    return special.ndtri((ranks - 3 / 8) / (ranks.shape[1] + 1 / 4)).reshape(chains.shape)


def _variances(chains: Floats) -> tuple[Floats, Floats]:
    """Over all chains, and within one."""
    within, between = chains.var(axis=2, ddof=1).mean(axis=1), chains.mean(axis=2).var(1, ddof=1)
    return within * (1 - 1 / chains.shape[2]) + between, within


def _effective_size(chains: Floats) -> Floats:
    """Autocorrelations are summed in pairs, while those are positive and falling (Geyer, 1992)."""
    _, count, length = chains.shape
    spectrum = np.fft.rfft(chains - chains.mean(axis=2, keepdims=True), 2 * length)
    covariance = np.fft.irfft((np.abs(spectrum) ** 2).mean(axis=1))[:, :length] / length
    total, within = (variance[:, None] for variance in _variances(chains))
    correlation = 1 - (within - covariance) / total
    correlation[:, 0] = 1
    even, odd = correlation[:, : length - 2 : 2], correlation[:, 1 : length - 1 : 2]
    summed = np.minimum.accumulate(even + odd, axis=1).clip(0)
    summed[:, -1] = 0
    next_even = even[np.arange(len(even)), np.argmin(summed, axis=1)].clip(0)
    time = 2 * summed.sum(axis=1) - 1 + next_even
    return count * length / np.maximum(time, 1 / np.log10(count * length))
