"""Counts and medians of a large random sample, without sorting it.

A pass that counts the values below a bound takes a twentieth of the time of NumPy's sort, and a
hundredth on AMD's Zen 4, whose AVX-512 sort is slow.
"""

from bisect import bisect_right

import numpy as np

from bfthresholds.numerics.checks import Floats

# Values that serve as bounds. With more, the passes cost more than sorting what lies between two.
PROBES = 63


def count_below(values: Floats, bound: float) -> int:
    return int(np.count_nonzero(values < bound))


def middle_pair(values: Floats, count: int) -> Floats:
    """The two middle values of the `count` that are not NaN; the same twice if that is odd."""
    if not count:
        return np.zeros(2)
    lower, upper = (count - 1) // 2, count // 2
    probes = [p for p in np.sort(values[:PROBES]).tolist() if p == p]
    ranks: dict[float, int] = {-np.inf: 0}

    def rank(probe: float) -> int:
        ranks[probe] = found = count_below(values, probe)
        return found

    passed = bisect_right(probes, lower, key=rank)
    low = probes[passed - 1] if passed else -np.inf
    high = probes[passed] if passed < len(probes) else np.inf
    between = values[(low <= values) & (values <= high)]
    between.sort()
    return between[[lower - ranks[low], upper - ranks[low]]]
