"""Probabilities integrated over the study's ranges, free of the noise of drawing conditions."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.roots import increasing_root
from bfthresholds.study.columns import RATES, rate_rows
from bfthresholds.study.draws import Uniform
from bfthresholds.study.rules import rule
from bfthresholds.study.study import Conditions, Study, arrange_rates

# Positions in `Study.truths`.
H1, H0 = range(2)


@dataclass(frozen=True)
class Population:
    """Gauss rules over effect and sd, at every n or, past `max_sizes` of them, at a subset."""

    study: Study
    max_sizes: int = 256
    panel_density: float = 5.3

    @classmethod
    def coarse(cls, study: Study) -> Self:
        """A faster rule. It moves a matched threshold near 3 by about 0.001."""
        return cls(study, max_sizes=64, panel_density=2.7)

    @classmethod
    def quick(cls, study: Study) -> Self:
        """For a page that waits. It is fine only where the null's rates have their kinks."""
        scales_vary = study.tied and np.ptp(study.effect.ends) > 0
        return cls(study, max_sizes=48) if scales_vary else cls(study, panel_density=1.5)

    @cached_property
    def sizes(self) -> Floats:
        low, high = self.study.n.ends
        if high - low < self.max_sizes:
            return np.arange(low, high + 1.0)
        # The offset keeps every small n, where the probabilities change the fastest.
        return np.unique(np.round(np.geomspace(low + 5, high + 5, self.max_sizes) - 5))

    @cached_property
    def size_weights(self) -> Floats:
        """Each size's share of all n, which lie on straight lines between the sizes."""
        n, weights = self.study.n.atoms
        position = np.interp(n, self.sizes, np.arange(self.sizes.size))
        lower, shares = position.astype(int), np.zeros(self.sizes.size + 1)
        np.add.at(shares, lower, weights * (1 + lower - position))
        np.add.at(shares, lower + 1, weights * (position - lower))
        return shares[:-1]

    @cached_property
    def effects(self) -> tuple[Floats, Floats]:
        study = self.study
        # Near 0 the rates change over one standard error of the largest sample.
        unit = (study.sd.ends[0] if study.effect_type == "raw" else 1) / study.n.ends[1] ** 0.5
        largest = max(map(abs, study.effect.ends))
        return rule(study.effect, min(unit, largest / 100), self.panel_density)

    @cached_property
    def sds(self) -> tuple[Floats, Floats]:
        if self.study.effect_type != "raw":  # which makes the sd irrelevant
            return self.study.sd.quantile([0.5]), np.ones(1)
        return rule(self.study.sd, self.study.sd.ends[0] / 100, 1.5)

    @cached_property
    def grid(self) -> Floats:
        """The rates of `rate_columns`, in shape (columns, sizes, effects)."""
        return self._rates(self.sizes)

    @property
    def by_size(self) -> Floats:
        return self.grid @ self.effects[1]

    @property
    def by_effect(self) -> Floats:
        return self.size_weights @ self.grid

    @property
    def overall(self) -> Floats:
        return self.by_size @ self.size_weights

    @cached_property
    def _in_null(self) -> Floats:
        """The share of each node's stretch of effects inside the null, in shape (sds, effects)."""
        (low, high), sds = self.study.null_interval, self.sds[0]
        unit = self.study.delta(Conditions(0 * sds, np.ones(sds.size), sds))[:, None]
        first = self.study.effect.cdf(low / unit)
        last = np.maximum(first, self.study.effect.cdf(np.nextafter(high / unit, -np.inf)))
        edges = np.r_[0, np.cumsum(self.effects[1])]
        return np.diff(np.clip(edges, first, last)) / np.maximum(np.diff(edges), 1e-300)

    @property
    def share_in_null(self) -> float:
        """The share of the effects whose δ lies strictly inside an interval null."""
        return float(np.round(self.sds[1] @ self._in_null @ self.effects[1], 12))

    def misleading_outside_null(self) -> Floats:
        """P(BF01 > k) at each threshold, among the effects that are not inside the null."""
        if not self.share_in_null:
            return self.overall[rate_rows("misleading_h1")]
        tests = self._tests(self.sizes)
        cutoffs, total = self.study.cutoffs(tests, -np.log(self.study.thresholds)), 0
        for sd, weight, inside in zip(*self.sds, self._in_null, strict=True):
            law = self.study.truths(tests._replace(sd=np.full(tests.n.shape, sd)))[H1]
            rates = cutoffs.probabilities(law)[0].reshape(-1, self.sizes.size, inside.size)
            total += weight * self.size_weights @ rates @ (self.effects[1] * (1 - inside))
        return np.divide(total, 1 - self.share_in_null)

    def at(self, n: Floats) -> Floats:
        """The rates at any sizes, in shape (columns, sizes)."""
        return self._rates(n) @ self.effects[1]

    def nodes(self) -> tuple[Conditions, Floats]:
        """A few thousand weighted conditions, for any smooth function of one with a uniform n."""
        low, high = self.study.n.ends
        # A sum over whole n is an integral between the half-way points.
        sizes = rule(Uniform(low - 0.5, high + 0.5), low, 1.5)
        points, weights = zip(sizes, self.effects, self.sds, strict=True)
        grid = (array.ravel() for array in np.meshgrid(*points, indexing="ij"))
        return Conditions(*grid), np.einsum("i,j,k->ijk", *weights).ravel()

    def first_halves(self, sizes: Floats, rates: Floats) -> Floats:
        """The first n at which each threshold is passed over half the time, or NaN.

        `rates` is `at(sizes)`. The result has a row for H1 and one for H0.
        """
        # The null's rate has a kink at the scale where a threshold comes within reach, and one n
        # more adds little to it, so its crossing needs a finer rule.
        fine = replace(self, panel_density=16 * self.panel_density)

        def h1_rate(index: int, n: int) -> float:
            return self.at(np.array([n * 1.0]))[index * len(RATES), 0]

        def h0_rate(index: int, n: int) -> float:
            level = -np.log([self.study.thresholds[index]])
            return (fine._below(np.array([n * 1.0]), level, H0)[0] @ fine.effects[1]).item()

        first = np.empty((2, len(self.study.thresholds)))
        for truth, index in np.ndindex(first.shape):
            rate = partial((h1_rate, h0_rate)[truth], index)
            first[truth, index] = _first_half(rate, sizes, rates[index * len(RATES) + truth])
        return first

    def misleading_null(self, k0: Floats) -> Floats:
        """The overall P(BF01 > k0) when H1 is true."""
        return self._overall_below(-np.log(k0), H1)

    def matched_k0(self, targets: Floats) -> Floats:
        """The BF01 thresholds that H0 passes with these probabilities; NaN where none above 1."""

        def excess(log_k0: Floats, rows: Indices) -> Floats:
            return targets[rows] - self._overall_below(-log_k0, H0)

        log_k0 = increasing_root(excess, np.ones(targets.size), 0.0, 30.0, 0.5, tolerance=1e-4)
        return np.where((log_k0 > 0) & (log_k0 < 30) & (targets > 1e-9), np.exp(log_k0), np.nan)

    def _tests(self, n: Floats) -> Conditions:
        sizes, effects = (a.ravel() for a in np.meshgrid(n, self.effects[0], indexing="ij"))
        return Conditions(sizes, effects, np.full(sizes.shape, self.sds[0][0]))

    def _below(self, n: Floats, levels: Floats, *truths: int) -> list[Floats]:
        """P(log BF10 < level) under each of `truths`, in shape (levels, sizes, effects)."""
        tests = self._tests(n)
        cutoffs = self.study.cutoffs(tests, levels)
        shares: list[Floats] = []
        for truth in truths:
            # Where the sd does not matter, one node serves.
            matters = truth == H1 or self.study.null_effect == "opposite"
            rule = zip(*self.sds, strict=True) if matters else [(self.sds[0][0], 1)]
            share = np.zeros(cutoffs.low.shape)
            for sd, weight in rule:
                laws = self.study.truths(tests._replace(sd=np.full(tests.n.shape, sd)))
                share += weight * cutoffs.probabilities(laws[truth])[0]
            shares.append(share.reshape(levels.size, n.size, -1))
        return shares

    def _overall_below(self, levels: Floats, truth: int) -> Floats:
        return self.size_weights @ self._below(self.sizes, levels, truth)[0] @ self.effects[1]

    def _rates(self, n: Floats) -> Floats:
        h1, h0 = (np.clip(share, 0, 1) for share in self._below(n, self.study.levels, H1, H0))
        return arrange_rates((h1, 1 - h1), (h0, 1 - h0)).reshape(-1, *h1.shape[1:])


def _first_half(rate: Callable[[int], float], sizes: Floats, estimates: Floats) -> float:
    """Bisect `rate` around the first size whose estimate passes one half."""
    if not (estimates > 0.5).any():
        return np.nan
    first = int(np.argmax(estimates > 0.5))
    around = range(int(sizes[max(first - 2, 0)]), int(sizes[min(first + 1, sizes.size - 1)]) + 1)
    passed = bisect_right(around, 0.5, key=rate)
    return around[passed] if passed < len(around) else np.nan
