"""What a setting is drawn from: a range or a list of values. `named` has the distributions."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from bfthresholds.numerics.checks import Floats
from bfthresholds.text.wording import listed, plain, span

MAX_LISTED = 5
# The share of a distribution beyond each of its `ends`, which population values leave out.
TAIL = 1e-7


class Draw(ABC):
    @abstractmethod
    def quantile(self, u: ArrayLike) -> Floats:
        """The value that a uniform number in [0, 1) draws."""

    @abstractmethod
    def cdf(self, x: ArrayLike) -> Floats: ...

    @property
    @abstractmethod
    def ends(self) -> tuple[float, float]: ...

    @property
    @abstractmethod
    def atoms(self) -> tuple[Floats, Floats]:
        """Ordered values and their weights: all of them, or a fine rule if they are continuous."""

    @abstractmethod
    def words(self) -> str:
        """What follows "drawn from"."""


def rounded(x: ArrayLike) -> Floats:
    return np.floor(np.add(x, 0.5))


def atom_quantile(atoms: tuple[Floats, Floats], u: ArrayLike) -> Floats:
    return atoms[0][np.searchsorted(np.cumsum(atoms[1])[:-1], u, side="right")]


def atom_cdf(atoms: tuple[Floats, Floats], x: ArrayLike) -> Floats:
    return np.r_[0, np.cumsum(atoms[1])][np.searchsorted(atoms[0], x, side="right")]


@dataclass(frozen=True)
class Uniform(Draw):
    low: float
    high: float
    whole: bool = False

    def quantile(self, u: ArrayLike) -> Floats:
        offset = np.multiply(u, self.high - self.low + self.whole)
        return self.low + (np.floor(offset) if self.whole else offset)

    def cdf(self, x: ArrayLike) -> Floats:
        if self.whole or self.low == self.high:
            return atom_cdf(self.atoms, x)
        return np.clip(np.subtract(x, self.low) / (self.high - self.low), 0, 1)

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def atoms(self) -> tuple[Floats, Floats]:
        """Of a whole range, or one value. Any other is integrated by `rules.rule`."""
        values = self.low + np.arange(self.high - self.low + 1.0)
        return values, np.full(values.size, 1 / values.size)

    def words(self) -> str:
        return span(self.ends)


@dataclass(frozen=True)
class Values(Draw):
    """Each is as likely, so a repeated value weighs more."""

    values: tuple[float, ...]

    def quantile(self, u: ArrayLike) -> Floats:
        return atom_quantile(self.atoms, u)

    def cdf(self, x: ArrayLike) -> Floats:
        return atom_cdf(self.atoms, x)

    @property
    def ends(self) -> tuple[float, float]:
        return min(self.values), max(self.values)

    @cached_property
    def atoms(self) -> tuple[Floats, Floats]:
        values, counts = np.unique(np.array(self.values, dtype=float), return_counts=True)
        return values, counts / counts.sum()

    def words(self) -> str:
        if len(self.values) <= MAX_LISTED:
            return f"the value{'s' * (len(self.values) > 1)} {listed(map(plain, self.values))}"
        return f"a list of {len(self.values):,} values ({span(self.ends)})"
