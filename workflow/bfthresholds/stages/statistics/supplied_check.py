"""Whether a supplied table, which records no settings, could come from a study."""

import numpy as np
import pandas as pd

from bfthresholds.numerics.checks import Floats
from bfthresholds.study import exact
from bfthresholds.study.columns import SUMMARIES, condition_columns, label, rate_columns
from bfthresholds.study.draws import Draw
from bfthresholds.study.named import Named
from bfthresholds.study.simulation import rows_of
from bfthresholds.study.streams import draw_conditions
from bfthresholds.study.study import Conditions, Study

# The chance of a false alarm in a range, and the standard errors allowed elsewhere.
FALSE_ALARM, STANDARD_ERRORS = 1e-4, 5
CHECKED_ROWS = 2_000
# Of each checked row, where there are no exact values.
REPLICATES = 501
# The slack for values that were saved with few digits.
ROUNDING = 1e-3
# The median of two skewed replicates falls on one side of the true one this much more often.
SKEW = 0.2


def _drawn_from(values: Floats, draw: Draw) -> bool:
    """Within the limits, and as near their law as the Dvoretzky-Kiefer-Wolfowitz bound demands."""
    ordered = np.sort(values)
    # Twelve digits can take a listed value to either side of itself.
    below, up_to = (draw.cdf(ordered + side * 1e-9 * np.abs(ordered)) for side in (-1, 1))
    before, through = ordered.searchsorted(ordered), ordered.searchsorted(ordered, "right")
    distance = max((below - before / ordered.size).max(), (through / ordered.size - up_to).max())
    bound = np.sqrt(np.log(2 / FALSE_ALARM) / (2 * ordered.size))
    low, high = (draw.least, draw.most) if isinstance(draw, Named) else draw.ends
    within = low - 1e-9 * abs(low) <= ordered[0] and ordered[-1] <= high + 1e-9 * abs(high)
    return bool(within and distance <= bound)


def _expected(study: Study, conditions: Conditions) -> Floats:
    numbers = np.arange(conditions.n.size)
    if study.inexact:
        from bfthresholds.study import monte_carlo  # and so numba

        engine = study.engine_for("statistics")
        summary = monte_carlo.summarise(study, conditions, numbers, engine, 0, REPLICATES)
    else:
        summary = exact.summarise(study, conditions)
    return rows_of(study, conditions, numbers, summary)


def _coherent(table: pd.DataFrame, thresholds: list[float]) -> bool:
    """Each median lies on the side of each threshold that its rate says, and gives the ratio."""
    h1, h0, ratio = (table[name] for name in SUMMARIES[1:])
    slack = 10 * ROUNDING
    for k in thresholds:
        for truth, median in ("h1", h1), ("h0", h0):
            side = (table[f"p_{truth}_{label(k)}"] - 0.5).round(2)
            if (np.sign(side) * (median - np.log(k)) < -slack).any():
                return False
    return bool(((ratio * h0 - h1).abs() <= slack * (1 + ratio.abs() + h0.abs() + h1.abs())).all())


def follows(table: pd.DataFrame, study: Study) -> bool:
    drawn = Conditions(*(table[name].to_numpy(float) for name in Conditions._fields))
    for name, values in drawn._asdict().items():
        if not np.isnan(values).all() and not _drawn_from(values, getattr(study, name)):
            return False
    if (np.abs(table["prior_scale"] - study.prior_scale(drawn.effect)) > ROUNDING).any():
        return False
    if np.isnan(drawn.sd).all():
        # Any sds from the range give the right values on average, if with more scatter.
        drawn = drawn._replace(sd=draw_conditions(study, 0, len(table)).sd)

    rows = np.arange(0, len(table), 1 + len(table) // CHECKED_ROWS)
    expected = _expected(study, drawn.take(rows))
    errors = table[condition_columns(study.thresholds)].iloc[rows] - expected
    rates, medians = errors[rate_columns(study.thresholds)], errors[list(SUMMARIES[:3])]
    # A sample's median is as likely to be above the true one as below it.
    imbalance = np.sign(medians.where(medians.abs() > ROUNDING, 0)).mean().abs()
    return bool(
        not (rates.mean().abs() > STANDARD_ERRORS * rates.sem() + ROUNDING).any()
        and (imbalance <= STANDARD_ERRORS / np.sqrt(rows.size) + SKEW).all()
        # Samples with no variance count in the rates, but not in the medians.
        and (bool(study.noise) or _coherent(table, study.thresholds))
    )
