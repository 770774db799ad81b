"""Expectations over the chi distribution, the one integral that a normal prior leaves open."""

from functools import cache

import numpy as np
from scipy import special

from bfthresholds.numerics.arrays import sum_in_order
from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.mixture import NEGLIGIBLE_LOG, trapezoid_step

# From this many degrees of freedom, this many Gauss-Hermite nodes give about 1e-9.
HERMITE_NODES = {16: 24, 30: 16, 70: 12, 250: 9, 5000: 6}
# With fewer, an even grid runs to `LEFT_END` standard deviations. Its steps grow from `BEND` on, by
# a factor e in each `STRETCH`, so it ends 40 deviations out: past 1e-10 for two degrees of freedom.
LEFT_END, BEND, STRETCH = -11.0, -6.5, 1.5
TIERS = np.array([2, 3, 5, 9, *HERMITE_NODES])


def tier(dof: Floats) -> Indices:
    """The degrees of freedom rounded down to the nearest that has a rule of its own."""
    return TIERS[TIERS.searchsorted(dof, "right") - 1]


@cache
def rule(tier: int) -> tuple[Floats, Floats]:
    """Nodes in log w, in standard deviations from the mode, and their log weights."""
    if tier in HERMITE_NODES:
        points, weights = np.polynomial.hermite_e.hermegauss(HERMITE_NODES[tier])
        return points, np.log(weights) + points**2 / 2
    # With few degrees of freedom the left tail is exponential, so the steps grow along it.
    step = trapezoid_step(tier / 2) * np.sqrt(tier / 2)
    even = np.arange(np.sqrt(2 * NEGLIGIBLE_LOG), LEFT_END, -step)
    growth = np.exp(-(even - BEND) / STRETCH)
    return even - STRETCH * growth, np.log(step * (1 + growth))


def _mode(dof: Floats, precision: Floats, tilt: Floats) -> Floats:
    """The positive root of dof / w − precision·w + tilt, free of cancellation."""
    total = np.sqrt(tilt**2 + 4 * dof * precision) + np.abs(tilt)
    rising = tilt > 0
    return np.where(rising, total, 2 * dof) / np.where(rising, 2 * precision, total)


def _probit_mode(
    dof: Floats, precision: Floats, tilt: Floats, offset: Floats, slope: Floats
) -> tuple[Floats, Floats]:
    """The mode and the precision there, by Newton steps from the two asymptotes of log Φ."""
    unaffected = _mode(dof, precision, tilt)
    in_tail = _mode(dof, precision + slope**2, tilt - offset * slope)
    mode = np.where(slope < 0, np.fmin(unaffected, in_tail), np.fmax(unaffected, in_tail))
    for _ in range(2):
        argument = offset + slope * mode
        mills = np.sqrt(2 / np.pi) / special.erfcx(-argument / np.sqrt(2))
        bend = slope**2 * np.clip(mills * (mills + argument), 0, 1)
        mode = _mode(dof, precision + bend, tilt + slope * mills + bend * mode)
    return mode, precision + bend


def _log_normaliser(dof: Floats) -> Floats:
    """log ∫ (w/√dof)^dof · exp((dof − w²)/2) dw/w; Stirling's series avoids a cancellation."""
    half = dof / 2
    direct = special.gammaln(half) - half * np.log(half) + half
    series = 0.5 * np.log(2 * np.pi / half) + 1 / (12 * half)
    return np.where(half < 1000, direct, series) - np.log(2)


def log_expectation(
    dof: Floats,
    tier: int,
    tilt: Floats,
    probit: tuple[Floats, Floats, Floats] | None = None,
) -> Floats:
    """log E[exp(tilt·W)] for W ~ chi(dof).

    With `probit` = (precision, offset, slope), the integrand gains the factor
    exp((1 − precision)·W²/2) · Φ(offset + slope·W). Either way it is log-concave, and the rule
    is centred on its mode.
    """
    precision = np.ones(1) if probit is None else probit[0]
    if probit is None:
        mode, bend = _mode(dof, precision, tilt), precision
    else:
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            mode, bend = _probit_mode(dof, precision, tilt, *probit[1:])
    width = 1 / np.sqrt(dof + bend * mode**2)
    # The nodes come first, so that NumPy's inner loops are the long ones.
    points, log_weights = (own.reshape(-1, *[1] * width.ndim) for own in rule(tier))
    log_step = width * points
    growth = np.expm1(log_step)
    quadratic = precision * mode**2 / 2
    terms = (tilt * mode - 2 * quadratic) - quadratic * growth
    terms *= growth
    terms += dof * log_step
    terms += log_weights
    at_mode = dof / 2 * np.log(mode**2 / dof) + (dof / 2 - quadratic) + tilt * mode
    if probit is not None:
        _, offset, slope = probit
        terms += special.log_ndtr(offset + slope * mode + slope * mode * growth)
        largest = terms.max(axis=0)
        terms -= largest
        at_mode += largest
    total = sum_in_order(np.exp(terms, out=terms))
    return np.log(total * width) + at_mode - _log_normaliser(dof)
