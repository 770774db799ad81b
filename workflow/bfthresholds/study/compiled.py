"""The inner loops of the Monte Carlo engines, in numba. Importing this takes half a second.

Each has a signature, so that a run's fork server compiles or loads it once for all shards. None
uses fast math, so each gives the bits that NumPy would.
"""

from typing import Any

import numpy as np
from numba import njit, types
from numpy.random import Generator

from bfthresholds.numerics.checks import Floats
from bfthresholds.study.streams import stream

GENERATOR, VECTOR, MATRIX = types.npy_rng, types.float64[::1], types.float64[:, ::1]
NUMBER, COUNT = types.float64, types.intp
OPTIONS: dict[str, Any] = {"cache": True, "error_model": "numpy"}
# Values that bracket a median in a first round, after which those between are copied together.
FIRST_PIVOTS = 48


@njit((GENERATOR, VECTOR), **OPTIONS)
def _fill_normal(random: Generator, out: Floats) -> None:
    for i in range(out.size):
        out[i] = random.standard_normal()


@njit((GENERATOR, NUMBER, VECTOR), **OPTIONS)
def _fill_gamma(random: Generator, shape: float, out: Floats) -> None:
    """Marsaglia and Tsang (2000), for a shape above 1."""
    d = shape - 1 / 3
    c = 1 / np.sqrt(9 * d)
    for i in range(out.size):
        accepted = False
        while not accepted:
            z = random.standard_normal()
            root = 1 + c * z
            if root > 0:
                cube, u, square = root * root * root, random.random(), z * z
                squeezed = u < 1 - 0.0331 * square * square
                accepted = squeezed or np.log(u) < square / 2 + d * (1 - cube + np.log(cube))
        out[i] = d * cube


class _Quick(Generator):
    def standard_normal(self, size: Any) -> Floats:  # type: ignore[override]
        out = np.empty(size)
        _fill_normal(self, out.ravel())
        return out

    def standard_gamma(self, shape: float, size: int) -> Floats:  # type: ignore[override]
        if shape <= 1:
            return super().standard_gamma(shape, size)
        out = np.empty(size)
        _fill_gamma(self, shape, out)
        return out


def quick_stream(seed: int, *key: int) -> Generator:
    """`stream`, with the same normal and gamma draws in half the time."""
    return _Quick(stream(seed, *key).bit_generator)


@njit((*[VECTOR] * 7, NUMBER, NUMBER, NUMBER, MATRIX), **OPTIONS)
def paired_scores(
    s1: Floats,
    s2: Floats,
    reference_z: Floats,
    own_z: Floats,
    half_trace: Floats,
    sphericity: Floats,
    slope: Floats,
    correlation: float,
    difference: float,
    standard_error: float,
    out: Floats,
) -> None:
    """Fill `out` with the differences' means and sums of squares, then the negated reference's.

    A difference is `shared` times the standardised reference, plus independent noise of size `own`.
    Both sums of squares are quadratic forms in one Wishart matrix, major·uuᵀ + minor·vvᵀ with
    u = (1, slope) and v ⊥ u.
    """
    for i in range(s1.size):
        own, shared = s1[i] * np.sqrt(1 - correlation**2), correlation * s1[i] - s2[i]
        reference_mean, own_mean = reference_z[i] * standard_error, own_z[i] * standard_error
        stretch, size = 1 + np.sqrt(1 - sphericity[i]), half_trace[i] / (1 + slope[i] ** 2)
        major, minor = size * stretch, size * sphericity[i] / stretch
        out[0, i] = difference + own * own_mean + shared * reference_mean
        out[1, i] = major * (shared + own * slope[i]) ** 2 + minor * (own - shared * slope[i]) ** 2
        out[2, i] = -(s2[i] * reference_mean)
        out[3, i] = s2[i] ** 2 * (major + minor * slope[i] ** 2)


@njit((VECTOR, VECTOR, NUMBER, NUMBER), **OPTIONS)
def t_statistic(mean: Floats, squares: Floats, nu: float, effective_n: float) -> Floats:
    return mean / np.sqrt(squares) * np.sqrt(nu * effective_n)


@njit((VECTOR, NUMBER, NUMBER), **OPTIONS)
def count_between(values: Floats, low: float, high: float) -> int:
    """How many lie in [`low`, `high`). No NaN does."""
    count = 0
    for i in range(values.size):
        count += (low <= values[i]) & (values[i] < high)
    return count


@njit((VECTOR, COUNT, COUNT), **OPTIONS)
def _bracket(values: Floats, pivots: int, rank: int) -> tuple[float, float]:
    """Of the first values, the last at or before this rank and the first after it."""
    low, high = -np.inf, np.inf
    for pivot in values[:pivots]:
        if low < pivot < high:
            if count_between(values, -np.inf, pivot) <= rank:
                low = pivot
            else:
                high = pivot
    return low, high


@njit((VECTOR, COUNT, VECTOR), **OPTIONS)
def middle_pair(values: Floats, count: int, scratch: Floats) -> tuple[float, float]:
    """The two middle values of the `count` that are finite; the same twice if that is odd.

    For values in random order this takes a few passes, and far less time than a sort.
    """
    low, high = _bracket(values, FIRST_PIVOTS, (count - 1) // 2)
    kept = 0
    for i in range(values.size):
        scratch[kept] = values[i]
        kept += (low <= values[i]) & (values[i] <= high)
    between, before = scratch[:kept], count_between(values, -np.inf, low)
    lower, after = _bracket(between, kept, (count - 1) // 2 - before)
    return lower, lower if before + count_between(between, low, after) > count // 2 else after
