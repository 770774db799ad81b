"""Rough outcomes of many sequential designs at once, to steer a search that exact ones finish.

As in `sequential`, survival is carried from look to look and weighed by the exact law of t. But it
lives on cells that do not depend on the thresholds, and the step back is taken to be normal in
w = √((ν − ½)·log(1 + t²/ν)), which Wallace (1959) showed to be nearly a normal deviate.
"""

from typing import Any, NamedTuple

import numpy as np

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.planning.looks import spans, step_sds
from bfthresholds.ttest import boundaries
from bfthresholds.ttest.bayes_factor import Curve
from bfthresholds.ttest.distributions import Distribution
from bfthresholds.ttest.sampling import FARTHEST_T, Sampling

# Cells reach this far in w from where BF10 is `ANCHOR`, which takes in any threshold allowed.
ANCHOR, MARGIN = 3, 6
# A cell's width: at most this, and this share of a step's standard deviation.
WIDEST, PER_STEP = 0.1, 0.8
MAX_CELLS = 600
# Standard deviations of a step that are kept.
BAND = 4


class Cells(NamedTuple):
    """One look."""

    lowest: Floats  # log BF10 in each cell, as a column
    highest: Floats
    masses: Floats  # a row for each truth
    step_back: Any  # a sparse matrix, or None at the first look


def _to_w(t: Floats, nu: Floats) -> Floats:
    return np.sign(t) * np.sqrt((nu - 0.5) * np.log1p(np.minimum(np.abs(t), FARTHEST_T) ** 2 / nu))


def _to_t(w: Floats, nu: Floats) -> Floats:
    return np.sign(w) * np.sqrt(nu * np.expm1(w * w / (nu - 0.5)))


def _ranges(curve: Curve, laws: list[Sampling]) -> tuple[Floats, Floats]:
    nu = curve.sample.nu
    crossings = np.vstack(boundaries.below(curve, [np.log(ANCHOR)]))
    crossings = np.where(np.isfinite(crossings), crossings, crossings[::-1])
    low, high = _to_w(np.nan_to_num(crossings, posinf=0, neginf=0), nu)
    reached = _to_w(np.vstack([spans(law) for law in laws]), nu)
    low, high = np.clip([low - MARGIN, high + MARGIN], reached.min(axis=0), reached.max(axis=0))
    return low - WIDEST, high + WIDEST


def _step_back(old: Floats, new: Floats, sigma: float) -> Any:
    """From the cells with centres `new` to those with centres `old`, whose ends take the tails."""
    from scipy import sparse  # which would slow the start of every command

    width, mean = old[1] - old[0], np.sqrt(1 - sigma**2) * new[:, None]
    reach = int(BAND * sigma / width) + 1
    columns = np.round((mean - old[0]) / width).astype(int) + np.arange(-reach, reach + 1)
    weights = np.exp(-(((old[0] + width * columns - mean) / max(sigma, width / 2)) ** 2) / 2)
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    starts = np.arange(new.size + 1) * columns.shape[1]
    return sparse.csr_array(
        (weights.ravel(), columns.clip(0, old.size - 1).ravel(), starts), (new.size, old.size)
    )


class Sketch:
    """Designs that use a run of the looks `n`. `truths` are the effects under H0 and under H1."""

    def __init__(self, curve: Curve, n: Floats, truths: list[Distribution]) -> None:
        self.n, (nu, effective_n) = n, curve.sample
        laws = [Sampling(curve.sample, truth) for truth in truths]
        low, high = _ranges(curve, laws)
        sigma = step_sds(effective_n)
        width = np.minimum(WIDEST, PER_STEP * np.minimum(sigma, np.r_[sigma[1:], 1]))
        counts = np.minimum(np.ceil((high - low) / width), MAX_CELLS).astype(int) + 1
        edges = [np.linspace(*ends) for ends in zip(low, high, counts + 1, strict=True)]

        rows = np.repeat(np.arange(n.size), counts + 1)
        t = _to_t(np.concatenate(edges), nu[rows])
        values = np.array([t, curve(t, rows), *(law.density(t, rows) for law in laws)])
        tails = np.array([law.cdf(_to_t(np.array([low, high]), nu)) for law in laws])
        centres = [(own[1:] + own[:-1]) / 2 for own in edges]
        self.looks = []
        for look, own in enumerate(np.split(values, np.cumsum(counts + 1)[:-1], axis=1)):
            below, above = tails[:, :1, look], 1 - tails[:, 1:, look]
            masses = (own[2:, 1:] + own[2:, :-1]) * np.diff(own[0]) + 1e-300
            masses *= (1 - below - above) / masses.sum(axis=1, keepdims=True)
            masses[:, [0, -1]] += np.hstack([below, above])
            lowest, highest = np.sort([own[1, 1:], own[1, :-1]], axis=0)[..., None]
            back = _step_back(centres[look - 1], centres[look], sigma[look]) if look else None
            lowest, highest, masses = (a.astype(np.float32) for a in (lowest, highest, masses))
            self.looks.append(Cells(lowest, highest, masses, back))

    def outcomes(self, log_k: Floats, first: Indices, last: Indices) -> tuple[Floats, Floats]:
        """The rates that `Goals.allowed` limits, and the mean n over both truths, of each design.

        `log_k` has a row for k1 and one for k0. `first` and `last` are positions in `n`.
        """
        log_k1, log_k0 = log_k.astype(np.float32)
        wrong, undecided = np.zeros((2, 2, first.size))
        mean_n, going = self.n[first], None
        for look in range(first.min(), last.max() + 1):
            lowest, highest, masses, step_back = self.looks[look]
            survival = np.zeros((lowest.size, first.size), np.float32)
            if step_back is not None and going is not None:
                survival = step_back @ going
            survival[:, first == look] = 1
            extent = np.maximum(highest - lowest, 1e-4)
            for_h1 = ((highest - log_k1) / extent).clip(0, 1) * survival
            for_h0 = ((-log_k0 - lowest) / extent).clip(0, 1) * survival
            going = survival - for_h1 - for_h0
            wrong += masses[0] @ for_h1, masses[1] @ for_h0
            left, ending = masses @ going, last == look
            undecided[:, ending], going[:, ending] = left[:, ending], 0
            gap = self.n[min(look + 1, self.n.size - 1)] - self.n[look]
            mean_n = mean_n + gap * left.mean(axis=0) * ~ending
        return np.stack([wrong, wrong + undecided], axis=1), mean_n
