"""Running an engine over a study's conditions, in batches."""

import numpy as np
from tqdm import tqdm

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.study import exact
from bfthresholds.study.streams import draw_conditions
from bfthresholds.study.study import Conditions, Study

# Replicates summarised in one batch, which bounds memory and paces the progress bar.
BATCH = {"statistics": 5_000_000, "observations": 200_000}
MAX_BATCH_CONDITIONS = 5_000


def rows_of(study: Study, conditions: Conditions, numbers: Indices, summary: Floats) -> Floats:
    """An engine's summary in the order of `condition_columns`."""
    pooled_sd, h1, h0 = summary[0], summary[1], -summary[2]
    described = [numbers, *conditions, study.prior_scale(conditions.effect), pooled_sd, h1, h0]
    return np.vstack([*described, h1 / h0, summary[3:]]).T


def simulate(
    study: Study,
    engine: str,
    seed: int,
    count: int,
    replicates: int,
    rows: Indices | None = None,
    name: str = "",
) -> Floats:
    """Rows of `conditions.csv` for `count` conditions: all of them, or only `rows`."""
    engine = study.engine_for(engine)
    everything = draw_conditions(study, seed, count)
    rows = np.arange(count) if rows is None else rows
    size = MAX_BATCH_CONDITIONS
    if engine != "exact":
        size = int(np.clip(BATCH[engine] // replicates, 1, size))

    parts = []
    with tqdm(
        total=rows.size,
        desc=name,
        unit=" conditions",
        delay=3,
        mininterval=1,
        disable=None,
        leave=False,
    ) as progress:
        for start in range(0, rows.size, size):
            batch = rows[start : start + size]
            conditions, numbers = everything.take(batch), batch + 1
            if engine == "exact":
                summary = exact.summarise(study, conditions)
            else:
                from bfthresholds.study import monte_carlo  # and so numba

                summary = monte_carlo.summarise(
                    study, conditions, numbers, engine, seed, replicates
                )
            parts.append(rows_of(study, conditions, numbers, summary))
            progress.update(batch.size)
    return np.vstack(parts)
