"""The job that sets the run's means and first sample sizes beside the population's."""

import numpy as np
import pandas as pd

from bfthresholds.analyse.cells import Bins, read_conditions
from bfthresholds.analyse.t_tests import Groups
from bfthresholds.core.study import RATES, Study, label
from bfthresholds.job import Job


def overall(table: pd.DataFrame, population: pd.DataFrame, thresholds: list[float]) -> pd.DataFrame:
    rows = pd.DataFrame([(k, r) for k in thresholds for r in RATES], columns=["threshold", "rate"])
    groups = Groups.of_columns([table[f"{r}_{label(k)}"].to_numpy() for k, r in rows.to_numpy()])
    expected = population[list(RATES)].to_numpy().ravel()
    return rows.assign(mean=groups.mean, se=groups.se, population=expected)


def follows(table: pd.DataFrame, study: Study, means: pd.DataFrame) -> bool:
    """Whether a supplied table, which records no settings, could come from this study."""
    inside = all(table[name].between(*getattr(study, name)).all() for name in ("n", "effect", "sd"))
    same_prior = np.allclose(table["prior_scale"], study.prior_scale(table["effect"].to_numpy()))
    gaps = (means["mean"] - means["population"]).abs()
    return bool(inside and same_prior and (gaps <= 4 * means["se"] + 1e-3).all())


def run(job: Job) -> None:
    table, population = read_conditions(job), job.read_table("population.csv")
    study, bins = Study.of(job.settings["study"]), Bins.of(table, job.settings["bins"])
    means = overall(table, population, study.thresholds)
    described = not job.settings["supplied"] or follows(table, study, means)
    first_n = pd.DataFrame(
        [
            (k, truth, *bins.first_half(table, f"p_{truth}_{label(k)}"), exact)
            for truth in ("h1", "h0")
            for k, exact in zip(study.thresholds, population[f"first_n_{truth}"], strict=True)
        ],
        columns=["threshold", "truth", "bin_low", "bin_high", "exact"],
    )
    if not described:
        means["population"], first_n["exact"] = np.nan, np.nan
    job.write_table("overall.csv", means)
    job.write_table("first_n.csv", first_n)
    ranges = {name: table[name].agg(["min", "max"]).tolist() for name in ("n", "effect", "sd")}
    job.write_json("scope.json", {"described": described, "conditions": len(table), **ranges})
