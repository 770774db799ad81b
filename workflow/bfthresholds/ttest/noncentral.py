"""The law of the t statistic for a known effect."""

from typing import NamedTuple

import numpy as np
from scipy import special

from bfthresholds.numerics.arrays import sum_in_order
from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.panels import gauss_hermite

# A normal variable passes this many standard deviations with probability 1e-14.
SURE = 7.7
# Past this noncentrality SciPy's series is slow, and Z barely matters: Gauss-Hermite nodes suffice.
FAR_NONCENTRALITY, FAR_NODES = 30, 24
# From this ν, and up to this t²/ν, V matters little: so many nodes over it are within 1e-12, at a
# fifth of the series' cost.
GENTLE_NU, GENTLE_SQUARE, GENTLE_NODES = 20, 0.5, 14
# Values whose nodes are held at once: few enough to stay in the processor's cache.
BLOCK = 1_500


class Information(NamedTuple):
    """The degrees of freedom, and the effective n, whose root turns δ into a noncentrality."""

    nu: Floats
    effective_n: Floats

    @classmethod
    def of(cls, n: Floats, n2: Floats | None) -> "Information":
        return cls(n - 1.0, n * 1.0) if n2 is None else cls(n + n2 - 2.0, n * (n2 / (n + n2)))

    @property
    def root_n(self) -> Floats:
        return np.sqrt(self.effective_n)

    def take(self, rows: Indices | slice) -> "Information":
        return Information(self.nu[rows], self.effective_n[rows])


def noncentral_t_cdf(t: Floats, nu: Floats, noncentrality: Floats) -> Floats:
    """P((Z + λ)/V ≤ t), V = √(χ²/ν), also where SciPy's series gives NaN or is slow."""
    t, nu, noncentrality = np.broadcast_arrays(np.clip(t, -1e100, 1e100), nu, noncentrality)
    # By symmetry, only λ ≥ 0 is needed.
    mirrored = noncentrality < 0
    t, centre = np.where(mirrored, -t, t), np.abs(noncentrality)
    # V is Lipschitz in ν normal variables, so it stays within SURE/√ν of its mean.
    sway = (SURE + 0.5) / np.sqrt(nu)
    ends = t * np.maximum(1 - sway, 0), t * (1 + sway)
    surely_below = np.minimum(*ends) - centre > SURE
    cdf = np.array(surely_below, dtype=float)
    left = ~surely_below & (np.maximum(*ends) - centre > -SURE)

    central = left & (centre == 0)
    cdf[central] = special.stdtr(nu[central], t[central])
    far = left & (centre > FAR_NONCENTRALITY) & (t**2 > 2 * nu)
    if far.any():
        z, weights = gauss_hermite(FAR_NODES)
        v = (centre[far, None] + z) / t[far, None]
        tails = special.chdtrc(nu[far, None], nu[far, None] * v**2)
        cdf[far] = (tails * weights).sum(axis=-1)
    gentle = left & ~central & (nu >= GENTLE_NU) & (t**2 <= GENTLE_SQUARE * nu)
    cdf[gentle] = _over_v(t[gentle], nu[gentle], centre[gentle])
    rest = left & ~central & ~far & ~gentle
    series = special.nctdtr(nu[rest], centre[rest], t[rest])
    # The series gives up only in a tail, once the probability is lost in rounding.
    cdf[rest] = np.where(np.isnan(series), t[rest] > centre[rest], np.clip(series, 0, 1))
    return np.where(mirrored, 1 - cdf, cdf)


def _over_v(t: Floats, nu: Floats, noncentrality: Floats) -> Floats:
    """E[Φ(t·V − λ)], by nodes in y = V^(2/3), which is nearly normal (Wilson and Hilferty)."""
    z, weights = (column[:, None] for column in gauss_hermite(GENTLE_NODES))
    cdf = np.empty(t.size)
    for start in range(0, t.size, BLOCK):
        part = slice(start, start + BLOCK)
        log_y = np.log1p(z * np.sqrt(2 / 9 / nu[part]))
        log_density = nu[part] / 2 * (3 * log_y - np.expm1(3 * log_y)) - log_y
        masses = weights * np.exp(log_density + z * z / 2)
        given_v = special.ndtr(t[part] * np.exp(1.5 * log_y) - noncentrality[part])
        cdf[part] = sum_in_order(masses * given_v) / sum_in_order(masses)
    return cdf
