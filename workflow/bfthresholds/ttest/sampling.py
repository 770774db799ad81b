"""The distribution of the t statistic, for a true effect that is a number or a distribution."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.roots import increasing_root
from bfthresholds.ttest.distributions import Distribution
from bfthresholds.ttest.noncentral import Information

# Searches stop at this |t|. Even with n = 2, less than 1e-12·(1 + λ) of t lies beyond it.
FARTHEST_T = 1e12


def compress(t: Floats) -> Floats:
    """A search coordinate that is t where t is moderate and log t where it is large."""
    return 4 * np.arcsinh(t / 4)


def expand(y: Floats) -> Floats:
    return 4 * np.sinh(y / 4)


FARTHEST = float(compress(np.array(FARTHEST_T)))


@dataclass(frozen=True)
class Sampling:
    """The law of t for a flat array of studies, each with its row of `effect`."""

    sample: Information
    effect: Distribution

    def cdf(self, t: Floats, rows: Indices | slice = slice(None)) -> Floats:
        """P(T ≤ t), where the last axis of `t` runs over `rows`."""
        return self.effect.take(rows).t_cdf(t, self.sample.take(rows))

    def quantile(
        self, p: Floats | float, rows: Indices | slice = slice(None), folded: bool = False
    ) -> Floats:
        """The quantile of t, or of |t| if `folded`."""
        rows = np.arange(self.sample.nu.size)[rows]
        target = np.broadcast_to(_probit(p), rows.shape)

        def excess(y: Floats, own: Indices) -> Floats:
            cdf = self.cdf(expand(y), rows[own])
            if folded:
                cdf -= self.cdf(-expand(y), rows[own])
            return _probit(cdf) - target[own]

        centre = (self.effect.landmarks[0][0] * self.sample.root_n)[rows]
        centre = np.abs(centre) if folded else centre
        lowest = 0 if folded else -FARTHEST
        start = compress(centre + target)
        return expand(increasing_root(excess, start, lowest, FARTHEST, 0.2, smooth=True))

    def density(self, t: Floats, rows: Indices) -> Floats:
        """The central density times the likelihood ratio, which is a Bayes factor."""
        nu = self.sample.nu[rows]
        central = -special.betaln(nu / 2, 0.5) - np.log(nu) / 2 - (nu + 1) / 2 * np.log1p(t**2 / nu)
        return np.exp(central + self.effect.take(rows).log_marginal(t, self.sample.take(rows)))


def _probit(p: Floats | float) -> Floats:
    """On this scale a distribution function is nearly straight, and its root quickly found."""
    return special.ndtri(np.clip(p, 1e-15, 1 - 1e-15))
