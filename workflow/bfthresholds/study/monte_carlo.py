"""The `statistics` and `observations` engines: draw every replicate, then count and take medians.

No replicate's Bayes factor is evaluated unless a median needs it. Comparing t with the critical
values decides the same, because log BF10 has at most one minimum in t.
"""

import numpy as np

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.study import sufficient
from bfthresholds.study.compiled import count_between, middle_pair, quick_stream, t_statistic
from bfthresholds.study.data_models import DataModel, Score, Setting
from bfthresholds.study.streams import REPLICATES
from bfthresholds.study.study import Conditions, Study, arrange_rates
from bfthresholds.ttest.bayes_factor import Curve

# Values drawn at once: few enough to stay in the processor's cache.
CHUNK = {"statistics": 16_384, "observations": 40_000}
# A sample with an sd below this share of its setting's scale varies only by rounding.
ROUNDING = 1e-11


def t_values(study: Study, setting: Setting, score: Score, nu: float, effective_n: float) -> Floats:
    """NaN for a sample with no variance, which only noise that is not normal can give."""
    if study.noise:
        least = nu * (ROUNDING * (setting.sd + abs(setting.difference))) ** 2
        score = score._replace(squares=np.where(score.squares > least, score.squares, np.nan))
    return t_statistic(*score, nu, effective_n)


def draw_replicates(
    study: Study, engine: str, setting: Setting, random: np.random.Generator, out: Floats
) -> None:
    """Fill the rows of `out` with t under H1, t under H0 and the pooled variance."""
    nu, effective_n = map(float, study.test.information(np.array(float(setting.n))))
    count, data = out.shape[1], study.data
    draw = (
        DataModel.from_observations if engine == "observations" else sufficient.SCORES[study.kind]
    )
    chunk = max(1, CHUNK[engine] // (setting.n if engine == "observations" else 1))
    for start in range(0, count, chunk):
        part = slice(start, start + chunk)
        sds = data.draw_sds(setting.sd, min(chunk, count - start), random)
        h1, h0 = draw(data, setting, sds, random)
        if setting.null_difference:
            h0 = h0._replace(mean=h0.mean + setting.null_difference)
        out[0, part] = t_values(study, setting, h1, nu, effective_n)
        out[1, part] = t_values(study, setting, h0, nu, effective_n)
        np.multiply(h1.squares + h0.squares, 0.5 / nu, out=out[2, part])


def summarise(
    study: Study, conditions: Conditions, numbers: Indices, engine: str, seed: int, replicates: int
) -> Floats:
    """The median pooled sd, the two median log BFs and the rates, a column a condition.

    A sample with no variance has no t: it passes no threshold, and no median log BF counts it.
    """
    curve = study.curve(conditions.n, study.prior_scale(conditions.effect))
    cutoffs = study.cutoffs(conditions, study.levels)
    symmetric, drawn, scratch = curve.symmetric, np.empty((3, replicates)), np.empty(replicates)
    variances = np.empty((numbers.size, 2))
    below = np.empty((2, *cutoffs.low.shape))
    tested = np.empty((2, numbers.size), dtype=int)
    # Where log BF10 is monotone in t or |t|, the two middle values are all that a median needs.
    # Otherwise all are kept, sorted, with NaN last.
    monotone = symmetric or curve.side
    kept = np.empty((2, numbers.size, 2 if monotone else replicates))

    for row, setting in enumerate(study.settings(conditions)):
        random = quick_stream(seed, REPLICATES, int(numbers[row]))
        draw_replicates(study, engine, setting, random, drawn)
        variances[row] = middle_pair(drawn[2], replicates, scratch)
        intervals = list(zip(cutoffs.low[:, row], cutoffs.high[:, row], strict=True))
        for truth, t in enumerate(drawn[:2]):
            if symmetric:
                np.abs(t, out=t)
            missing = int(np.count_nonzero(np.isnan(t))) if study.noise else 0
            tested[truth, row] = count = replicates - missing
            below[truth, :, row] = [count_between(t, *ends) for ends in intervals]
            kept[truth, row] = middle_pair(t, count, scratch) if monotone else np.sort(t)

    counts = np.full(tested.shape, 2) if monotone else np.maximum(tested, 1)
    kept[tested == 0] = 0
    medians = [_median_log_bf(curve, *own) for own in zip(kept, counts, strict=True)]
    h1, h0 = zip(below / replicates, (tested[:, None] - below) / replicates, strict=True)
    pooled_sd = np.sqrt(variances).mean(axis=1)
    return np.vstack([pooled_sd, np.where(tested, medians, np.nan), arrange_rates(h1, h0)])


def _median_log_bf(curve: Curve, ordered: Floats, count: Indices) -> Floats:
    """The median of the curve over the first `count` of each sorted row, from a few evaluations.

    The j smallest values belong to j neighbouring t, so bisection finds their window.
    """
    rows = np.arange(len(ordered))

    def at(positions: Indices, own: Indices = rows) -> Floats:
        return curve(ordered[own, np.minimum(positions, count[own] - 1)], own)

    if ordered.shape[1] <= 2:
        return (at(0 * rows) + at(count - 1)) / 2
    width = (count - 1) // 2
    low, high = 0 * rows, count - 1 - width
    # Under a clear effect the window starts at the smallest t, so that is tried first.
    own, start = rows, 0 * rows
    while own.size:
        falling = at(start, own) > at(start + width[own], own)
        low[own[falling]], high[own[~falling]] = start[falling] + 1, start[~falling]
        own = np.flatnonzero(low < high)
        start = (low[own] + high[own]) // 2

    # The best windows, of this width or one more, start at `low` or just before it.
    first = np.clip(low - 2, 0, None)
    starts = np.array([at(first + step) for step in range(3)])
    ends = np.array([at(first + width + step) for step in range(4)])
    ends[first + width + np.arange(4)[:, None] >= count] = np.inf
    lower, upper = (np.maximum(starts, ends[extra:][:3]).min(axis=0) for extra in (0, 1))
    return (lower + np.where(count % 2, lower, upper)) / 2
