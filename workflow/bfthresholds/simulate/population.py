"""The job that tabulates the population values."""

import numpy as np
import pandas as pd

from bfthresholds.core.population import Population
from bfthresholds.core.study import RATES, Study, label, rate_columns
from bfthresholds.job import Job


def run(job: Job) -> None:
    study = Study.of(job.settings["study"])
    population, columns = Population(study), rate_columns(study.thresholds)

    overall = pd.DataFrame(population.overall.reshape(-1, len(RATES)), columns=RATES)
    overall.insert(0, "threshold", study.thresholds)
    for rate, name in ("p_h1", "first_n_h1"), ("p_h0", "first_n_h0"):
        found = [
            population.first_half(
                columns.index(f"{rate}_{label(k)}"), population.sizes, population.by_size
            )
            for k in study.thresholds
        ]
        overall[name] = [each.n if each.reached else np.nan for each in found]
    job.write_table("population.csv", overall)

    for name, values, rates in (
        ("n", population.sizes, population.by_size),
        ("effect", population.effects[0], population.by_effect),
    ):
        table = pd.DataFrame(rates.T, columns=columns)
        table.insert(0, name, values)
        job.write_table(f"population_by_{name}.csv", table)
