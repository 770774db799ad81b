"""One-sample t-tests on many groups of values at once."""

from typing import NamedTuple

import numpy as np

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.ttest.bayes_factor import log_bf10
from bfthresholds.ttest.families import Cauchy

# Fewer values say almost nothing about their own spread.
MIN_VALUES = 3
TESTED, TOO_SMALL, NO_VARIANCE = "tested", "too small", "no variance"
# Tables hold 12 digits, so a smaller relative spread is rounding.
ROUNDING = 1e-11


class Groups(NamedTuple):
    """The size, mean and standard deviation of each group; NaN where they do not exist."""

    size: Floats
    mean: Floats
    sd: Floats

    @classmethod
    def of(cls, values: Floats, group: Indices, groups: int) -> "Groups":
        size = np.bincount(group, minlength=groups).astype(float)
        with np.errstate(divide="ignore", invalid="ignore"):
            mean = np.bincount(group, values, groups) / size
            sd = np.sqrt(np.bincount(group, (values - mean[group]) ** 2, groups) / (size - 1))
        return cls(size, mean, sd)._rounded()

    @classmethod
    def of_columns(cls, columns: list[Floats]) -> "Groups":
        values = np.array(columns, dtype=float)
        size = np.full(len(values), float(values.shape[1]))
        with np.errstate(divide="ignore", invalid="ignore"):
            mean = values.sum(axis=1) / size
            sd = np.sqrt(((values - mean[:, None]) ** 2).sum(axis=1) / (size - 1))
        return cls(size, mean, sd)._rounded()

    def _rounded(self) -> "Groups":
        noise = self.sd <= ROUNDING * np.maximum(np.abs(self.mean), 1)
        return self._replace(sd=np.where(noise, 0, self.sd))

    @property
    def status(self) -> np.ndarray:
        return np.select([self.size < MIN_VALUES, self.sd == 0], [TOO_SMALL, NO_VARIANCE], TESTED)

    @property
    def se(self) -> Floats:
        return self.sd / np.sqrt(np.maximum(self.size, 1))

    def t(self, null: float = 0) -> Floats:
        return (self.mean - null) / np.where(self.status == TESTED, self.se, np.nan)

    def log_bf10(self, scale: float, null: float = 0, alternative: str = "two-sided") -> Floats:
        t = self.t(null)
        tested = np.isfinite(t)
        t[tested] = log_bf10(t[tested], self.size[tested], None, Cauchy(scale=scale), alternative)
        return t
