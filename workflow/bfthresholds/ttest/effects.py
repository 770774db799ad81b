"""True effects that take one value, or one of several."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bfthresholds.errors import InputError
from bfthresholds.numerics import checks
from bfthresholds.numerics.arrays import log_sum_exp
from bfthresholds.numerics.checks import Floats
from bfthresholds.text.wording import listed, plain, span
from bfthresholds.ttest.distributions import MAX_EFFECT, Distribution
from bfthresholds.ttest.likelihood import Likelihood
from bfthresholds.ttest.noncentral import Information, noncentral_t_cdf
from bfthresholds.ttest.regions import Region

MAX_VALUES, MAX_LISTED = 10_000, 5
# Pairs of a value and a t that are evaluated at once.
BLOCK = 50_000


@dataclass(frozen=True, kw_only=True)
class Point(Distribution):
    effect: Any

    @property
    def symmetric(self) -> bool:
        return not np.any(self.effect)

    @property
    def landmarks(self) -> list[tuple[Any, Any]]:
        return [(self.effect, 0.0)]

    def log_marginal(self, t: Floats, sample: Information) -> Floats:
        return Likelihood(t, sample)(np.broadcast_to(self.effect, t.shape))

    def t_cdf(self, t: Floats, sample: Information) -> Floats:
        return noncentral_t_cdf(t, sample.nu, self.effect * sample.root_n)

    def bounds(self, tail: float) -> tuple[float, float]:
        return self.effect, self.effect

    def share(self, region: Region) -> float:
        return float(region.holds(self.effect))

    def effect_words(self) -> str:
        return f"δ = {plain(self.effect)}"


@dataclass(frozen=True, init=False)
class Effects(Distribution):
    """Equally likely true effects, such as those of a meta-analysis.

    Examples
    --------
    >>> Effects([0.2, 0.31, 0.5]).effect_words()
    'δ = 0.2, 0.31 or 0.5'
    """

    values: tuple[float, ...]

    def __init__(self, values: ArrayLike) -> None:
        array = checks.between("values", values, -MAX_EFFECT, MAX_EFFECT)
        if array.ndim != 1 or not 1 <= array.size <= MAX_VALUES:
            raise InputError(f"values must be a list of 1 to {MAX_VALUES:,} effects")
        vars(self)["values"] = tuple(array.tolist())

    @property
    def symmetric(self) -> bool:
        return sorted(self.values) == sorted(-value for value in self.values)

    @property
    def landmarks(self) -> list[tuple[Any, Any]]:
        return [(float(np.mean(self.values)), float(np.std(self.values)))] + [
            (v, 0.0) for v in set(self.values)
        ]

    def _batches(self, size: int, dimensions: int) -> list[Floats]:
        """The values along a first axis, few enough at a time to bound memory."""
        values = np.reshape(self.values, (-1, *[1] * dimensions))
        return np.array_split(values, min(len(values), 1 + len(values) * size // BLOCK))

    def log_marginal(self, t: Floats, sample: Information) -> Floats:
        likelihood, total = Likelihood(t, sample), np.full(t.shape, -np.inf)
        for values in self._batches(t.size, 1):
            total = np.logaddexp(total, log_sum_exp(likelihood(values).T))
        return total - np.log(len(self.values))

    def t_cdf(self, t: Floats, sample: Information) -> Floats:
        batches = self._batches(t.size, t.ndim)
        parts = (noncentral_t_cdf(t, sample.nu, v * sample.root_n).sum(axis=0) for v in batches)
        return sum(parts, np.zeros(t.shape)) / len(self.values)

    def bounds(self, tail: float) -> tuple[float, float]:
        return min(self.values), max(self.values)

    def share(self, region: Region) -> float:
        return float(region.holds(self.values).mean())

    def effect_words(self) -> str:
        if len(self.values) <= MAX_LISTED:
            return f"δ = {listed(map(plain, self.values), 'or')}"
        return f"δ is one of {len(self.values):,} values from {span(self.bounds(0))}"


def as_distribution(effect: Any, name: str = "effect") -> Distribution:
    if isinstance(effect, Distribution):
        return effect
    return Point(effect=checks.unwrapped(checks.between(name, effect, -MAX_EFFECT, MAX_EFFECT)))
