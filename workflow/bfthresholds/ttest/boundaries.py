"""From thresholds on the Bayes factor to critical values of t, and on to probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.roots import increasing_root
from bfthresholds.ttest.bayes_factor import Curve
from bfthresholds.ttest.sampling import FARTHEST, Sampling, compress, expand


class Interval(NamedTuple):
    """The t values at which log BF10 is below a level, as arrays of shape (levels, rows).

    An end is infinite where the level is never passed on that side, and the two ends are equal
    where no t is below it.
    """

    low: Floats
    high: Floats

    def take(self, rows: Indices) -> "Interval":
        return Interval(self.low[:, rows], self.high[:, rows])

    def probabilities(self, sampling: Sampling) -> tuple[Floats, Floats]:
        """The probabilities that log BF10 is below each level, and above it."""
        low, high = sampling.cdf(np.array(self))
        inside = np.maximum(high - low, 0)
        return inside, 1 - inside


def most_null(curve: Curve) -> Floats:
    """The search coordinate of the t that favours H0 the most."""
    if curve.side:
        return np.full(curve.size, -curve.side * FARTHEST)
    if curve.symmetric:
        return np.zeros(curve.size)

    def slope(y: Floats, rows: Indices) -> Floats:
        ahead, behind = curve(expand(np.r_[y + 1e-3, y - 1e-3]), np.r_[rows, rows]).reshape(2, -1)
        return ahead - behind

    return increasing_root(
        slope, np.zeros(curve.size), -FARTHEST, FARTHEST, tolerance=1e-5, smooth=True
    )


def log_bf01_ceiling(curve: Curve) -> Floats:
    """The most evidence for H0 that any data could give.

    As t runs off into an unbounded null, the likelihood ratio comes to grow as |δ|^ν, so there is
    no most unless the prior has that moment.
    """
    null = curve.hypotheses.regions[1:]
    unbounded = bool(null) and np.isinf(null[0].pieces).any() & (
        curve.prior.tail_df <= curve.sample.nu
    )
    return np.where(unbounded, np.inf, -curve(expand(most_null(curve))))


def below(curve: Curve, levels: ArrayLike) -> Interval:
    """The interval of t in which log BF10 is below each of `levels`, which may differ by row."""
    bottom = most_null(curve)
    levels = np.asarray(levels, dtype=float)
    shape = len(levels), bottom.size
    # Walk from the bottom until the level is crossed: up, down, or both ways in one search.
    ways = [curve.side or 1] if curve.side or curve.symmetric else [1, -1]
    which_way, which_level, rows = np.indices((len(ways), *shape)).reshape(3, -1)
    way, level = np.array(ways, dtype=float)[which_way], levels[(which_level, rows)[: levels.ndim]]
    floor = None if curve.side else curve(expand(bottom))[rows]
    crossed = np.arange(rows.size) if floor is None else np.flatnonzero(floor < level)

    def excess(y: Floats, own: Indices) -> Floats:
        own = crossed[own]
        value = curve(way[own] * expand(y), rows[own])
        if floor is None:
            return value - level[own]
        # The curve is a parabola near its minimum; the root makes it a straight line.
        return np.sqrt(np.maximum(value - floor[own], 0)) - np.sqrt(level[own] - floor[own])

    # A first guess from the large-sample Bayes factor: exp(t²/2) / √(1 + spread²) for each side.
    spread = curve.sample.root_n * curve.prior.landmarks[0][1]
    guess = (
        2 * level[crossed] - abs(curve.side) * np.log(4) + np.log1p(2 * spread[rows[crossed]] ** 2)
    )
    # In a small sample that t²/2 is (ν/2)·log(1 + t²/ν).
    nu = curve.sample.nu[rows[crossed]]
    start = compress(np.sqrt(nu * np.expm1(np.clip(guess, 0.1, 25) / nu)))
    y = way * bottom[rows]
    y[crossed] = increasing_root(excess, start, y[crossed], FARTHEST, step=0.4, smooth=True)
    ends = way * np.where(np.abs(y) < FARTHEST, expand(y), np.copysign(np.inf, y))
    first, *second = ends.reshape(len(ways), *shape)
    if not curve.side:
        return Interval(second[0] if second else -first, first)
    never = np.full(shape, np.inf)
    return Interval(-never, first) if curve.side > 0 else Interval(first, never)


def log_bf10_quantile(curve: Curve, sampling: Sampling, p: float) -> Floats:
    """The value that log BF10 stays below with probability `p`."""
    if curve.side:
        return curve(sampling.quantile(p if curve.side > 0 else 1 - p))
    if curve.symmetric:
        return curve(sampling.quantile(p, folded=True))

    # Slide a window of probability p along t until the curve is level at its two ends.
    def ends(logit: Floats, rows: Indices) -> tuple[Floats, Floats]:
        left = (1 - p) * special.expit(logit)
        low, high = (curve(sampling.quantile(q, rows), rows) for q in (left, left + p))
        return low, high

    def tilt(logit: Floats, rows: Indices) -> Floats:
        low, high = ends(logit, rows)
        return high - low

    logit = increasing_root(tilt, np.zeros(curve.size), -21.0, 21.0, 2.0, tolerance=1e-8)
    low, high = ends(logit, np.arange(logit.size))
    # The end nearer the middle of the distribution is the better determined.
    return np.where(logit < 0, high, low)
