"""Roots of many increasing functions at once.

SciPy's elementwise solver spends longer on one iteration than a whole design may take.
"""

from collections.abc import Callable

import numpy as np

from bfthresholds.numerics.checks import Floats, Indices

Family = Callable[[Floats, Indices], Floats]
# The error of an unchecked step is estimated for derivatives of up to this size, and never as less
# than this share of the step.
CURVED, LEAST_GAIN = 30, 1e-4


def increasing_root(
    function: Family,
    start: Floats,
    lower: Floats | float,
    upper: Floats | float,
    step: float = 1.0,
    tolerance: float = 1e-11,
    smooth: bool = False,
) -> Floats:
    """Where each function turns from negative to positive, or the bound it reaches without.

    `function(x, rows)` evaluates member `rows[i]` at `x[i]`. Steps that grow from `start` find a
    bracket, and Chandrupatla's method closes it. No member's result depends on another's.
    For `smooth` functions, with no kink or cliff, the last step is taken without a check.
    """
    lower, upper = np.full(start.shape, lower), np.full(start.shape, upper)
    rows = np.arange(start.size)
    new = start.clip(lower, upper)
    f_new = function(new, rows)
    old, f_old = new.copy(), f_new.copy()
    while rows.size:
        x, before, low, high = new[rows], f_new[rows], lower[rows], upper[rows]
        old[rows], f_old[rows] = x, before
        new[rows] = x = (x - step * np.sign(before)).clip(low, high)
        f_new[rows] = after = function(x, rows)
        rows = rows[(after * before > 0) & (x > low) & (x < high)]
        step *= 3
    rows = np.flatnonzero(f_new * f_old < 0)
    _close_brackets(function, new, rows, old[rows], f_new[rows], f_old[rows], tolerance, smooth)
    return new


def _close_brackets(
    function: Family,
    roots: Floats,
    rows: Indices,
    b: Floats,
    fa: Floats,
    fb: Floats,
    tolerance: float,
    smooth: bool,
) -> None:
    """Chandrupatla (1997): inverse quadratic interpolation where it is safe, else bisection."""
    a = roots[rows]
    share = np.clip(fa / (fa - fb), 0.02, 0.98)
    while rows.size:
        x = a + share * (b - a)
        fx = function(x, rows)
        same_side = (fx > 0) == (fa > 0)
        c, b = np.where(same_side, (a, b), (b, a))
        fc, fb = np.where(same_side, (fa, fb), (fb, fa))
        a, fa = x, fx
        width = np.abs(b - a)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            xi, phi = (a - b) / (c - b), (fa - fb) / (fc - fb)
            safe = (phi**2 < xi) & ((1 - phi) ** 2 < 1 - xi)
            share = fa / (fc - fb) * (fc / (fa - fb) + (c - a) / (b - a) * fb / (fc - fa))
            share = np.where(safe, share, 0.5)
        error = share * width
        if smooth:
            # An interpolated step leaves an error near its product with the other two distances.
            gain = np.clip(CURVED * width * np.abs(c - a), LEAST_GAIN, 1)
            error, x = np.where(safe, (error * gain, a + share * (b - a)), (error, x))
        roots[rows], going = x, error > tolerance
        if not going.all():
            rows, a, b, fa, fb, share = (v[going] for v in (rows, a, b, fa, fb, share))
