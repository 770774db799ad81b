"""Noise that is not normal. Each value is a normal deviate, moved to the same quantile."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from scipy import special

from bfthresholds.errors import InputError
from bfthresholds.numerics.checks import Floats
from bfthresholds.numerics.roots import increasing_root
from bfthresholds.study.draws import Values
from bfthresholds.study.named import Named
from bfthresholds.text.wording import fixed, plain

# The deviates at which quantiles are tabulated. One in 4e11 lies beyond them.
REACH, STEPS = 7.0, 8_192
DEVIATES = np.linspace(-REACH, REACH, STEPS + 1)
# SciPy searches for some quantiles, at milliseconds each, so most are interpolated.
KNOT_EVERY = 16
# Terms of the series for a correlation. A correlation of 0.99 damps the last to 4e-5.
TERMS = 1_000


@cache
def _quantiles(law: Any) -> Floats:
    from scipy.interpolate import PchipInterpolator  # which would slow the start of every job

    knots = DEVIATES[::KNOT_EVERY]
    tails = special.ndtr(knots[: knots.size // 2 + 1])
    try:
        values = np.r_[law.ppf(tails), law.isf(tails[-2::-1])]
        return PchipInterpolator(knots, values)(DEVIATES)
    except (ValueError, RuntimeError):
        raise InputError(f"SciPy cannot give the far quantiles of {law.dist.name}") from None


@dataclass(frozen=True)
class Noise:
    """`source`, standardised to mean 0 and sd 1."""

    source: Named | Values

    @property
    def discrete(self) -> bool:
        return isinstance(self.source, Values) or self.source.discrete

    @cached_property
    def _moments(self) -> tuple[float, float]:
        if isinstance(self.source, Values):
            mean, variance = np.mean(self.source.values), np.var(self.source.values)
            variance *= len(set(self.source.values)) > 1
        else:
            mean, variance = self.source.law.stats("mv")
        if not 0 < variance < np.inf:
            raise InputError(f"{self.source.words()} has no finite variance above 0")
        return float(mean), float(np.sqrt(variance))

    @cached_property
    def _table(self) -> tuple[Floats, Floats]:
        """Standardised values, with the deviates between them or, if continuous, their rises."""
        mean, sd = self._moments
        if isinstance(self.source, Named) and not self.discrete:
            values = (_quantiles(self.source.law) - mean) / sd
            return values, np.r_[np.diff(values), 0]
        if isinstance(self.source, Named) and self.source.unsummed > 1e-9:
            raise InputError(f"{self.source.words()} is spread over too many values")
        values, masses = self.source.atoms
        return (values - mean) / sd, special.ndtri(np.cumsum(masses)[:-1].clip(0, 1))

    def shaped(self, deviates: Floats) -> Floats:
        values, between = self._table
        if self.discrete:
            return values[between.searchsorted(deviates)]
        position = deviates * (STEPS / (2 * REACH))
        position += STEPS / 2
        below = position.clip(0, STEPS, out=position).astype(np.intp)
        position -= below
        position *= between.take(below)
        position += values.take(below)
        return position

    def latent(self, correlation: float) -> float:
        """The correlation of two deviates that gives their values this one.

        By Mehler's formula, the values' covariance is a power series in it, whose coefficients are
        the squares of those of `shaped` in Hermite polynomials.
        """
        values = self.shaped(DEVIATES)
        if not correlation:
            return 0
        weights = np.exp(-(DEVIATES**2) / 2)
        weights /= weights.sum()
        centred, squares = values - weights @ values, np.zeros(TERMS + 1)
        weighted, earlier, polynomial = weights * centred, np.ones(STEPS + 1), DEVIATES
        for order in range(1, TERMS):
            squares[order] = (weighted @ polynomial) ** 2 / (weighted @ centred)
            following = (DEVIATES * polynomial - order**0.5 * earlier) / (order + 1) ** 0.5
            earlier, polynomial = polynomial, following

        def achieved(latent: Floats) -> Floats:
            return np.polynomial.polynomial.polyval(latent, squares)

        lowest, highest = achieved(np.array([-0.999, 0.999]))
        if not lowest <= correlation <= highest:
            raise InputError(
                f"{self.source.words()} allows correlations from {fixed(lowest, 2)} to "
                f"{fixed(highest, 2)}, but simulation.correlation is {plain(correlation)}"
            )
        start = np.array([correlation])
        return increasing_root(
            lambda r, _: achieved(r) - correlation, start, -1.0, 1.0, 0.05
        ).item()
