"""The smallest sample size at which a probability reaches a target."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from bfthresholds.numerics.checks import Floats

# Power can fall and rise again at the smallest sizes, so each of these is tried.
DENSE_SIZES = 24
# A parabola's top exceeds its highest point by under an eighth of the rise and fall around that.
PEAK_MARGIN = 4
# Peaks that cannot reach the target are refined only to say what is attainable.
HIGHEST_PEAKS = 3
# The ladder is climbed in stages that end at these multiples of the smallest size.
STAGES = 125, 2_000
# A gap is cut into so many parts or, where that is cheaper than another round, filled.
PARTS, FILLED = 16, 40


class Found(NamedTuple):
    """The first n that reaches the target or, if none does, the n that comes closest."""

    reached: bool
    n: int
    value: float


def first_reaching(
    function: Callable[[Floats], Floats], target: float, smallest: int, largest: int
) -> Found:
    """Search `smallest` to `largest` without assuming that `function` is monotone.

    A ladder of sizes is refined below its first success and around every peak before that.
    """
    sizes = values = np.empty(0)
    new, *waiting = _ladder(smallest, largest)
    while True:
        sizes, values = np.append(sizes, new), np.append(values, function(new))
        order = sizes.argsort()
        sizes, values = sizes[order], values[order]
        successes = np.flatnonzero(values >= target)
        end = successes[0] if successes.size else sizes.size
        rise = np.diff(values[: end + 1])
        peaks = np.flatnonzero((rise[:-1] > 1e-9) & (rise[1:] <= 0))
        # Rounding makes ripples on a plateau, and a peak too low to matter needs no closer look.
        room = PEAK_MARGIN * (rise[peaks] - rise[peaks + 1])
        highest = peaks[np.argsort(values[peaks + 1])[-HIGHEST_PEAKS:]]
        peaks = np.union1d(peaks[values[peaks + 1] + room >= target], highest)
        gaps = np.concatenate([peaks, peaks + 1, successes[:1] - 1])
        fill = [_between(*sizes[gap : gap + 2]) for gap in gaps[gaps >= 0]]
        if not successes.size:
            fill, waiting = fill + waiting[:1], waiting[1:]
        new = np.array(sorted(set(np.concatenate([[], *fill]).tolist()) - set(sizes.tolist())))
        if not new.size:
            best = end if successes.size else np.argmax(values)
            return Found(bool(successes.size), int(sizes[best]), float(values[best]))


def _between(low: float, high: float) -> Floats:
    return np.round(np.linspace(low, high, int(high - low if high - low <= FILLED else PARTS) + 1))


@cache
def _ladder(smallest: int, largest: int) -> list[Floats]:
    """In stages: most answers are small, so the upper rungs wait until the lower have failed."""
    count = int(np.log(largest / smallest) / np.log(1.2)) + 2
    dense = np.arange(smallest, min(smallest + DENSE_SIZES, largest + 1))
    rungs = np.union1d(dense, np.round(np.geomspace(smallest, largest, count)))
    stages = np.split(rungs, rungs.searchsorted(smallest * np.array(STAGES)))
    return [stage for stage in stages if stage.size]
