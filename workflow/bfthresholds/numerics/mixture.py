"""Quadrature over g, where a t prior is Normal(location, g·scale²) and g ~ InvGamma(df/2, df/2).

Given the effect, the integrand in log g is a log-gamma density of known width. Any marginal
likelihood is a positive mixture of such densities, so one trapezoid step bounds the relative
error (near 1e-10) whatever the data; the data only decide how far the nodes must reach.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import special

from bfthresholds.numerics.arrays import softplus
from bfthresholds.numerics.checks import Floats

NEGLIGIBLE_LOG = 23.0  # −log 1e-10
# The ω at which that error is 1e-10, as a line in √shape. A large shape is a normal density, which
# gives the slope √(2·23.7); the floor makes the line hold down to a shape of 1/2.
FREQUENCY_SLOPE, FREQUENCY_FLOOR = 6.9, 9.8
# Nodes past the last peak. The steps between them grow, as the integrand only decays there.
TAIL_NODES = 15
# The steps start to grow this many nodes from the end, by a factor e every `TAIL_GROWTH` nodes, so
# the last reaches 90 steps further: enough for a Cauchy tail to fall by `NEGLIGIBLE_LOG`.
TAIL_START, TAIL_GROWTH = 10, 2.5

Pair = tuple[Floats, Floats]


def trapezoid_step(shape: Floats | float) -> Floats:
    """The step that integrates a log-gamma density of this shape to about 1e-10.

    By Poisson summation the error is twice |Γ(shape + iω)| / Γ(shape) at ω = 2π/step.
    """
    return 2 * np.pi / (FREQUENCY_FLOOR + FREQUENCY_SLOPE * np.sqrt(shape))


def log_prior_reach(df: Floats) -> Floats:
    """The `log_reach` past which g's own distribution has no mass worth a node."""
    depth = NEGLIGIBLE_LOG / (df / 2)
    return (np.log(df) + np.log(np.expm1(depth + np.sqrt(2 * depth)))) / 2


def _kept_for_one_df(function: Callable[..., Pair]) -> Callable[..., Pair]:
    """Nearly every call has one df, and then a rule need be made only once."""
    kept = lru_cache(maxsize=256)(function)
    return lambda df, *rest: (function if isinstance(df, np.ndarray) else kept)(df, *rest)


@_kept_for_one_df
def _spacing(df: Any, dimensions: int) -> Pair:
    """How far left of the leftmost peak the nodes start, and their step."""
    shape = (df + dimensions) / 2
    depth = NEGLIGIBLE_LOG / shape
    return np.log1p(depth + np.sqrt(2 * depth)), trapezoid_step(shape)


def node_count(df: Any, log_reach: Any, dimensions: int = 1) -> Any:
    """The nodes needed for effects up to exp(`log_reach`) scales from the location.

    `dimensions` counts the effects that share one g.
    """
    left, step = _spacing(df, dimensions)
    span = left + softplus(2 * log_reach - np.log(df))
    # Rounding up leaves few distinct counts, and equal counts are evaluated together.
    return np.intp(8 * np.ceil((span / step + TAIL_NODES) / 8))


@_kept_for_one_df
def nodes(df: Any, count: int, dimensions: int = 1) -> Pair:
    """log g and the log weights, prior density included, along a new last axis; to read only."""
    df, index = np.asarray(df)[..., None], np.arange(count)
    (left, step), half = _spacing(df, dimensions), df / 2
    growth = np.exp((index - (count - TAIL_START)) / TAIL_GROWTH)
    log_g = np.log(df / (df + dimensions)) - left + step * (index + TAIL_GROWTH * growth)
    log_density = half * (np.log(half) - log_g - np.exp(-log_g)) - special.gammaln(half)
    return log_g, log_density + np.log(step * (1 + growth))
