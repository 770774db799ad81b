"""Where a sequential design's survival can be other than 0, and where it needs narrow panels.

None of this depends on survival itself, so it is found for all looks at once. `sequential` defines
z, ρ, σ, θ and L.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.panels import beta_rule
from bfthresholds.ttest.distributions import MAX_T
from bfthresholds.ttest.sampling import Sampling

# Paths that leave the range holding all but this much of t are dropped.
DROPPED = 1e-10
# Standard deviations of θ that are integrated.
ANGLE_RANGE = 6.3
# From this |z|, a boundary moves by more than its blur as L varies.
SHARP_BOUNDARY = 0.8
# Panel edges around a blurred boundary, in widths of the blur: close enough that few need halving.
GRADING = np.r_[1.1, 2.2, 3.3, 4.6, 6.5, 9, 12 * 2.0 ** np.arange(9)]
GRADING = np.r_[-GRADING, 0, GRADING]
# Such an edge is left out within this share of the narrowest blur from the last.
CROWDED = 0.4
# A range of t is cut evenly into up to twice this many panels, and a wider one only near the
# effect's features. Between those a density is a power of t, which `WIDEST_PANEL` resolves.
EVEN_PANELS, WIDEST_PANEL = 20, 0.75
AROUND_FEATURE = np.r_[0:5, 5 * 1.4 ** np.arange(32)]
AROUND_FEATURE = np.r_[-AROUND_FEATURE, AROUND_FEATURE]
# The outcome on each side of the four ordered boundaries of a look.
H1, CONTINUE, H0 = range(3)
OUTCOMES = np.array([H1, CONTINUE, H0, CONTINUE, H1])


class Look(NamedTuple):
    nu: float
    sigma: float  # of the step that led here
    widest_angle: float  # of the step back to here
    boundaries: Floats  # in z, ordered, and clipped to `span`
    span: Floats
    grid: Floats  # panel edges in z that resolve the law of t
    widths: Floats  # of those panels

    def outcome(self, z: Floats) -> Indices:
        return OUTCOMES[self.boundaries.searchsorted(z)]

    def edges(self, centres: Floats, blur: Floats, span: Floats, required: Floats) -> Floats:
        """Panels that are narrow at blurred boundaries, and everywhere resolve the law of t."""
        least = _step(self.nu) * np.hypot(2**0.5, centres)
        spacing = np.maximum(np.interp(centres, self.grid, self.widths), least)
        offsets = blur[:, None] * GRADING
        graded = (centres[:, None] + offsets)[np.abs(offsets) < 2 * spacing[:, None]]
        low, high = span.tolist()
        edges = {edge for edge in required.tolist() + self.grid.tolist() if low < edge < high}
        # Where two gradings overlap, one of them is enough.
        narrowest, last = CROWDED * min(blur.tolist()), low
        for edge in sorted(graded.tolist()):
            if last + narrowest < edge < high:
                edges.add(last := edge)
        return np.array([low, *sorted(edges), high if low < high else low + 1e-9 * (1 + abs(low))])


class Step(NamedTuple):
    """From one look to the next, in the later one's z at L = 1."""

    old: Look
    new: Look
    centres: Floats  # where each old boundary lands
    blur: Floats  # how far θ spreads it
    limits: Floats  # beyond these, no θ leads back to where the study goes on
    folds: Floats  # the square-root edges that carry weight, or NaN
    lengths: tuple[Floats, Floats] | None  # nodes and weights for L, unless it is 1


def spans(sampling: Sampling) -> Floats:
    """At each look, bounds on t that it passes with probability below `DROPPED`."""
    nu, bounds = sampling.sample.nu, sampling.effect.bounds(DROPPED)
    numerators = np.outer(bounds, sampling.sample.root_n) + special.ndtri(
        [[DROPPED], [1 - DROPPED]]
    )
    extremes = np.sqrt(special.chdtri(nu, [[DROPPED], [1 - DROPPED]]) / nu)
    corners = np.clip(numerators[:, None] / extremes, -MAX_T, MAX_T)
    return np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])


def step_sds(effective_n: Floats) -> Floats:
    """σ of the step that leads to each look."""
    return np.sqrt(np.diff(effective_n, prepend=0) / effective_n)


def steps(ordered: Floats, sampling: Sampling, resolution: int) -> Iterator[Step]:
    """`ordered` has each look's four critical values of t as a column."""
    (nu, effective_n), effect = sampling.sample, sampling.effect
    reached = spans(sampling) / np.sqrt(nu)
    boundaries = np.clip(ordered / np.sqrt(nu), *reached)
    sigma = step_sds(effective_n)
    widest = np.minimum(np.pi / 2, ANGLE_RANGE / np.sqrt(nu))
    features = np.array([*effect.landmarks, *((edge, 0.0) for edge in effect.support.edges)]).T
    looks = [
        Look(nu[i], sigma[i], widest[i], boundaries[:, i], reached[:, i], *grid)
        for i, scale in enumerate(np.sqrt(effective_n / nu))
        for grid in [_grid(nu[i], reached[:, i], *features * scale)]
    ]
    landings = _landings(boundaries[:, :-1], nu[:-1], sigma[1:], widest[:-1])
    lengths = _length_rules(boundaries[:, :-1], nu, resolution)
    return map(Step, looks, looks[1:], *(own.T for own in landings), lengths)


def _step(nu: float) -> float:
    """1.5 standard deviations of t, in arcsinh(z/√2), where they are alike for any effect."""
    return 1.5 / (2 * nu) ** 0.5


def _grid(nu: float, span: Floats, centres: Floats, widths: Floats) -> tuple[Floats, Floats]:
    """Even steps or, where the effect is spread over too many, those graded around its features."""
    step, (low, high) = _step(nu), np.arcsinh(span / 2**0.5).tolist()
    count = (high - low) / step
    index = np.arange(
        0, max(count, 1.0), max(1, int(min(count / EVEN_PANELS, WIDEST_PANEL / step)))
    )
    if count > 2 * EVEN_PANELS:
        unit = np.hypot(step * np.hypot(2**0.5, centres), widths / 2)
        graded = np.clip(centres[:, None] + unit[:, None] * AROUND_FEATURE, *span)
        index = np.union1d(index, np.round((np.arcsinh(graded / 2**0.5) - low) / step))
    grid = 2**0.5 * np.sinh(low + step * index)
    padded = np.concatenate([2 * grid[:1] - grid[:2][-1:], grid, 2 * grid[-1:] - grid[-2:][:1]])
    return grid, (padded[2:] - padded[:-2]) / 2


def _landings(boundaries: Floats, nu: Floats, sigma: Floats, widest: Floats) -> list[Floats]:
    """`Step`'s centres, blur, limits and folds, with a column for each step."""
    blur = np.sqrt((sigma**2 + boundaries**2 / nu) / nu)
    # The study goes on in one interval or in two.
    left_open, right_open = boundaries[::2] < boundaries[1::2]
    first = np.where(left_open, boundaries[0], boundaries[2])
    last = np.where(right_open | ~left_open, boundaries[3], boundaries[1])
    outer, sides = np.array([first, last]), np.array([[-1], [1]])
    turn = np.minimum(widest, np.arctan2(sigma, sides * outer))
    limits = outer * np.cos(turn) + sides * sigma * np.sin(turn)
    # A fold carries weight only where z is large. With so few observations that θ reaches a right
    # angle, all of them do, and so does that angle's, at z = 0.
    cuts = np.vstack([boundaries, 0 * nu])
    folds = np.where((cuts**2 > sigma**2 * nu / 40) | (nu <= 3), np.hypot(cuts, sigma), np.nan)
    rho = np.sqrt(1 - sigma**2)
    return [own / rho for own in (boundaries, blur, limits, np.vstack([-folds, folds]))]


def _length_rules(
    boundaries: Floats, nu: Floats, resolution: int
) -> Iterator[tuple[Floats, Floats] | None]:
    """One more observation leaves L at 1. A boundary at a large z is sharp, and needs many."""
    a, b = (nu[:-1] + 1) / 2, (np.diff(nu) - 1) / 2
    sharp = np.abs(boundaries).max(axis=0, initial=0) >= SHARP_BOUNDARY
    gentle = (b > 0) & ~sharp
    rules = zip(*beta_rule(a[gentle], b[gentle], 8 * resolution), strict=True)
    for index in range(a.size):
        if not b[index]:
            yield None
            continue
        if gentle[index]:
            squares, weights = next(rules)
        else:
            scores = np.linspace(-6, 6, int(np.clip(4000 / nu[index], 100, 2000)) * resolution)
            squares = special.betaincinv(a[index], b[index], special.ndtr(scores))
            weights = np.exp(-(scores**2) / 2)
        yield np.sqrt(squares), weights / weights.sum()
