"""The design that meets every goal with the least data."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from bfthresholds.errors import InputError, Unattainable
from bfthresholds.numerics.checks import MAX_N, Floats
from bfthresholds.numerics.search import first_reaching
from bfthresholds.planning import sizes
from bfthresholds.planning.goals import Goals
from bfthresholds.planning.sketch import Sketch
from bfthresholds.planning.thresholds import (
    UNCORRECTED,
    Exact,
    design_sketch,
    exact_thresholds,
    fixed_thresholds,
    rough_thresholds,
)
from bfthresholds.text.wording import percent
from bfthresholds.ttest import boundaries
from bfthresholds.ttest.distributions import Distribution
from bfthresholds.ttest.sampling import Sampling

if TYPE_CHECKING:
    from bfthresholds.planning.design import Design

FEWEST_LOOKS, MOST_LOOKS = 16, 1_000
# Where the power is 1 minus a cap, a later last look always saves a little. Twice as many looks
# must save this share of the mean n.
WORTH_DOUBLING = 2e-3
# First looks, and last looks, in a coarse search; and first looks in a fine one.
RUNGS, FINE_RUNGS = 6, 40
# Runs of looks that are measured exactly, and the saving in mean n that is worth one more.
MAX_MEASURED, WORTH_MEASURING = 5, 1e-3

# The positions of the first and the last look.
Run = tuple[int, int]


@dataclass(frozen=True)
class Cheapest:
    """The design to use and its looks, with `mean_n` averaged over the two truths.

    `fixed` is the best design with one look, which is at `fixed_n`.
    """

    design: "Design"
    looks: list[int]
    mean_n: float
    fixed: "Design"
    fixed_n: int

    @property
    def saving(self) -> float:
        """The share of the best fixed design's participants that are saved on average."""
        return 1 - self.mean_n / self.fixed_n


def _fixed_powers(design: "Design", n: Floats, truth: Distribution, goals: Goals) -> Floats:
    """Under H0 and under H1, at each n with its own lowest thresholds."""
    curve, log_k = design.t_test.curve(n), np.log(fixed_thresholds(design, n, truth, goals))
    cutoffs = boundaries.below(curve, log_k * [[1], [-1]])
    (under_h0, _), (_, under_h1) = (
        cutoffs.probabilities(Sampling(curve.sample, effect))
        for effect in (design.truth(None), truth)
    )
    return np.array([under_h0[1], under_h1[0]])


def best_fixed(
    design: "Design", truth: Distribution, goals: Goals, min_n: int = 2
) -> tuple["Design", int]:
    """The smallest fixed n at which any thresholds meet the goals, with the lowest of them."""
    power = goals.power or 0
    found = first_reaching(
        lambda n: _fixed_powers(design, n, truth, goals).min(axis=0), power, min_n, MAX_N
    )
    n = np.array([float(found.n)])
    if found.reached:
        k1, k0 = fixed_thresholds(design, n, truth, goals)[:, 0]
        return replace(design, k1=k1, k0=k0), found.n
    uncapped = replace(design, k1=goals.floor, k0=goals.floor)
    for support, effect in ("h1", truth), ("h0", design.truth(None)):
        try:
            sizes.fixed_size(uncapped, {support: effect}, power)
        except Unattainable as error:
            raise Unattainable(f"the power under {support.upper()} binds: {error}") from None
    raise Unattainable(
        f"the caps bind: with {goals.cap_words()}, the most power attainable under both is "
        f"{percent(found.value)}, at n = {found.n:,}"
    )


class _Search:
    """Runs of a sketch's looks. It keeps each one's rough mean n and thresholds."""

    def __init__(self, sketch: Sketch, goals: Goals) -> None:
        self.sketch, self.goals = sketch, goals
        self.known: dict[Run, tuple[float, Floats]] = {}
        self.correction = UNCORRECTED

    def best(self, firsts: Floats, lasts: Floats, start: Floats | None = None) -> Run:
        runs = [
            (int(first), int(last))
            for first in np.unique(np.round(firsts).clip(0, self.sketch.n.size - 1))
            for last in np.unique(np.round(lasts).clip(first, self.sketch.n.size - 1))
        ]
        if new := [run for run in runs if run not in self.known]:
            first, last = np.array(new).T
            log_k, mean_n = rough_thresholds(
                self.sketch, self.goals, first, last, start, self.correction
            )
            self.known |= zip(new, zip(mean_n, log_k.T, strict=True), strict=True)
        return min(self.known, key=lambda run: self.known[run][0])

    def to_the_end(self) -> Run:
        """Near the most power that the looks allow, very few first looks will do."""
        count = self.sketch.n.size
        return self.best(np.linspace(0, count - 1, FINE_RUNGS), np.array([count - 1]))

    def anywhere(self, thorough: bool) -> Run | None:
        count = self.sketch.n.size
        run = self.best(np.geomspace(1, count, RUNGS) - 1, np.linspace(0, count - 1, RUNGS + 1)[1:])
        if thorough:
            run = self.to_the_end()
        if np.isinf(self.known[run][0]):
            return None
        return self.descend(run, np.array([(run[0] + 1) / 3, count / RUNGS / 2]))

    def descend(self, run: Run, strides: Floats) -> Run:
        """Move to the best neighbour until there is none, and shorten the strides."""
        around = np.arange(-2, 3)
        while True:
            strides = np.maximum(strides, 1)
            firsts, lasts = np.array(run)[:, None] + strides[:, None] * around
            moved = self.best(firsts, lasts, self.known[run][1])
            if moved == run and (strides == 1).all():
                return run
            inside = np.abs(np.subtract(moved, run)) < 1.5 * strides
            run, strides = moved, np.where(inside, strides / 3, strides)


def _sketched(
    design: "Design", truth: Distribution, goals: Goals, looks: Floats
) -> tuple[_Search, Run | None]:
    """Sketch more looks until the best run ends well within them."""
    count, shorter = FEWEST_LOOKS, None
    while True:
        search = _Search(design_sketch(design, truth, looks[:count]), goals)
        run = search.anywhere(thorough=count >= looks.size)
        if shorter and (
            not run or search.known[run][0] > (1 - WORTH_DOUBLING) * shorter[0].known[shorter[1]][0]
        ):
            return shorter
        if count >= looks.size or (run and run[1] < 0.9 * count):
            return search, run
        count, shorter = 2 * count, (search, run) if run else None


def _sequential(
    design: "Design", truth: Distribution, goals: Goals, looks: Floats
) -> tuple[Exact, Floats] | None:
    """Measure the sketch's best run, correct the sketch by it, and repeat while that helps."""
    search, run = _sketched(design, truth, goals, looks)
    measured: dict[Run, Exact] = {}
    tried: list[Run] = []
    while run and run not in tried and len(tried) < MAX_MEASURED:
        rough, log_k = search.known[run]
        least = min((found.mean_n for found in measured.values()), default=np.inf)
        if rough > least * (1 - WORTH_MEASURING):
            break
        found, search.correction = exact_thresholds(design, truth, goals, search.sketch, run, log_k)
        tried.append(run)
        if found:
            measured[run] = found
        search.known = {
            own: (measured[own].mean_n if own in measured else np.inf, log_k) for own in tried
        }
        run = search.descend(run, np.ones(2))
    if not measured:
        return None
    run = min(measured, key=lambda own: measured[own].mean_n)
    return measured[run], looks[run[0] : run[1] + 1]


def _most_power(design: "Design", truth: Distribution, goals: Goals, looks: Floats) -> float:
    """By the last of these looks, under both truths, in whole per cent."""
    sketch = design_sketch(design, truth, looks)

    def missed(points: int) -> bool:
        search = _Search(sketch, own := replace(goals, power=points / 100))
        search.to_the_end()
        ranked = sorted(search.known.items(), key=lambda item: item[1][0])[:MAX_MEASURED]
        return not any(
            np.isfinite(mean_n) and exact_thresholds(design, truth, own, sketch, run, log_k)[0]
            for run, (mean_n, log_k) in ranked
        )

    return bisect_left(range(1, math.ceil(100 * (goals.power or 0))), True, key=missed) / 100


def cheapest(
    design: "Design", truth: Distribution, goals: Goals, step: int, min_n: int | None, max_n: int
) -> Cheapest:
    fixed, fixed_n = best_fixed(design, truth, goals, min_n or 2)
    allowed = range(min_n or min(max(step, 2), max_n), max_n + 1, step)
    looks, cut = np.array(allowed[:MOST_LOOKS], dtype=float), len(allowed) > MOST_LOOKS
    found = None if cut and fixed_n > 2 * looks[-1] else _sequential(design, truth, goals, looks)
    if cut and not found:
        raise InputError(
            f"step {step} would take over {MOST_LOOKS:,} looks, since a fixed design needs n = "
            f"{fixed_n:,}: try a step of {10 ** math.ceil(math.log10(fixed_n / 200)):,}"
        )
    if found and (found[0].mean_n < fixed_n or fixed_n > max_n):
        best, own = found
        return Cheapest(best.design, own.astype(int).tolist(), best.mean_n, fixed, fixed_n)
    if fixed_n <= max_n:
        return Cheapest(fixed, [fixed_n], fixed_n, fixed, fixed_n)
    one_look = _fixed_powers(design, np.array([float(max_n)]), truth, goals).min()
    most = max(math.floor(100 * one_look) / 100, _most_power(design, truth, goals, looks))
    raise Unattainable(
        f"the power binds: by n = {max_n:,}, with {goals.cap_words()}, the most attainable under "
        f"both is {percent(most, 0)}; a fixed design meets every goal at n = {fixed_n:,}"
    )
