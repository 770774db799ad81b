"""Stopping probabilities of a sequential t-test, without simulation.

The t statistics of successive looks form a Markov chain whose backward step does not depend on
the effect. So survival, P(no earlier stop | t), is carried from look to look as a piecewise
polynomial, and only then weighed by the density of t under the true effect.

In z = t/√ν, the earlier statistic given the later z' is (ρ·z'/L + σ·sin θ) / cos θ. Here ρ² is
the ratio of the effective sizes, σ² = 1 − ρ², θ has density ∝ cos^(ν−1) θ, and independently
L² ~ Beta((ν + 1)/2, (ν' − ν − 1)/2).
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import special

from bfthresholds.numerics.checks import Floats
from bfthresholds.numerics.panels import Piecewise, gauss_legendre, subdivide
from bfthresholds.planning.looks import CONTINUE, OUTCOMES, Look, Step, steps
from bfthresholds.ttest.boundaries import Interval
from bfthresholds.ttest.sampling import Sampling

# The error allowed in a panel's integral over t.
PANEL_ERROR = 1e-5
# Values held at once, which bounds memory.
BLOCK = 200_000


def stopping_probabilities(cutoffs: Interval, sampling: Sampling, resolution: int) -> Floats:
    """P(stop for H1), P(go on) and P(stop for H0) at each look, in shape (3, looks).

    `cutoffs` holds the level of H0, then of H1. `resolution` divides every grid step.
    """
    ordered = np.array([cutoffs.low[1], cutoffs.low[0], cutoffs.high[0], cutoffs.high[1]])
    count = sampling.sample.nu.size
    probabilities = np.zeros((3, count))
    first_look = np.diff(np.r_[0, sampling.cdf(ordered[:, :1], slice(1))[:, 0], 1])
    probabilities[:, 0] = np.bincount(OUTCOMES, np.maximum(first_look, 0))

    survival, held = None, 0
    pending: list[tuple[np.ndarray, ...]] = []
    for index, step in enumerate(steps(ordered, sampling, resolution), 1):
        survival = _advance(survival, step, resolution)
        z, masses = survival.masses()
        root = step.new.nu**0.5
        pending.append((z * root, np.full(z.size, index), step.new.outcome(z), masses * root))
        held += z.size
        # Densities are cheaper in bulk.
        if held > BLOCK // 10 or index == count - 1:
            t, rows, outcome, mass = (np.concatenate(part) for part in zip(*pending, strict=True))
            np.add.at(probabilities, (outcome, rows), mass * sampling.density(t, rows))
            pending, held = [], 0
    return np.clip(probabilities, 0, 1)


def _clipped(x: Floats, low: float, high: float) -> Floats:
    """On arrays this small, `np.clip` takes three times as long."""
    return np.minimum(np.maximum(x, low), high)


def _advance(survival: Piecewise | None, step: Step, resolution: int) -> Piecewise:
    """Survival at the new look from survival at the old one, which is 1 at the first."""
    old, new, centres, blur, limits, folds, rule = step
    rho, cuts = (1 - new.sigma**2) ** 0.5, old.boundaries
    if survival is not None and new.sigma > 1.3 * old.sigma:
        # A long step after a short one spans detail that one Gauss rule would miss.
        cuts = np.union1d(cuts, survival.edges[:: 1 + survival.edges.size // 64])

    def over_angle(z: Floats) -> Floats:
        return _over_angle(survival, old, cuts, rho * z, new.sigma, resolution)

    def fit(function: Callable[[Floats], Floats], edges: Floats, look: Look) -> Piecewise:
        tolerance = PANEL_ERROR / look.nu**0.5 / resolution**2
        return Piecewise.fit(function, subdivide(edges, resolution), tolerance)

    if rule is None:
        span, required = _clipped(limits, *new.span), np.concatenate([new.boundaries, folds])
        return fit(over_angle, new.edges(centres, blur, span, required), new)

    lengths, weights = rule
    extremes, (low, high) = lengths[[0, -1]].tolist(), limits.tolist()  # the lengths are in order
    reachable = min(low * own for own in extremes), max(high * own for own in extremes)
    low, high = (span := _clipped(np.array(reachable), *new.span)).tolist()
    sources = min(low / own for own in extremes), max(high / own for own in extremes)
    needed = _clipped(np.array(sources), *limits)
    given_length = fit(over_angle, old.edges(centres, blur, needed, folds), old)

    def over_length(z: Floats) -> Floats:
        size = max(1, BLOCK // z.size)
        parts = [slice(start, start + size) for start in range(0, lengths.size, size)]
        found = sum(weights[own] @ given_length(z.ravel() / lengths[own, None]) for own in parts)
        return np.reshape(found, z.shape)

    typical = lengths @ weights
    return fit(over_length, new.edges(centres * typical, blur * typical, span, new.boundaries), new)


@cache
def _even(pieces: int) -> Floats:
    return np.linspace(-1, 1, pieces + 1)


def _over_angle(
    survival: Piecewise | None, old: Look, cuts: Floats, y: Floats, sigma: float, resolution: int
) -> Floats:
    """E[survival(z) · 1(z goes on)] over θ, where z = (y + σ·sin θ) / cos θ."""
    shape, y, widest = y.shape, y.ravel(), old.widest_angle
    # z equals a cut c where √(c² + σ²)·cos(θ + φ) = y; between such θ all is smooth.
    phase = np.arctan2(sigma, cuts)[:, None]
    opening = np.arccos(_clipped(y / np.hypot(cuts, sigma)[:, None], -1, 1))
    wrapped = -opening - phase
    wrapped += 2 * np.pi * (wrapped < -np.pi)
    even = widest * _even(resolution * (2 if old.nu > 20 else 6))
    angles = np.concatenate([opening - phase, wrapped, np.repeat(even[:, None], y.size, 1)])
    angles = _clipped(angles, -widest, widest)
    angles.sort(axis=0)
    widths = (angles[1:] - angles[:-1]).ravel()
    (arcs,) = widths.nonzero()
    rows, start, width = arcs % y.size, angles.take(arcs), widths[arcs]
    middle = np.tan(start + width / 2)
    goes_on = old.outcome(y[rows] * np.sqrt(1 + middle**2) + sigma * middle) == CONTINUE
    rows, start, width = rows[goes_on], start[goes_on], width[goes_on]

    points, weights = gauss_legendre(12)
    tangent = np.tan(start + width * points[:, None])
    secant = np.sqrt(1 + tangent**2)
    integrand = np.exp((1 - old.nu) * np.log(secant))
    if survival is not None:
        integrand *= survival(y[rows] * secant + sigma * tangent)
    total = np.bincount(rows, weights @ integrand * width, minlength=y.size)
    return total.reshape(shape) / special.beta(0.5, old.nu / 2)
