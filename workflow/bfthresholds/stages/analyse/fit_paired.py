"""The job behind Table 2: credible intervals of the means, and the paired tests."""

import numpy as np
import pandas as pd
import xarray as xr

from bfthresholds.numerics.checks import Floats
from bfthresholds.runner.job import Job
from bfthresholds.stages.models import sampler
from bfthresholds.stages.models.draws import labelled, save, summarise
from bfthresholds.stages.models.effect import effect_model
from bfthresholds.stages.settings import PairedFit
from bfthresholds.stages.statistics.cells import read_conditions
from bfthresholds.stages.statistics.paired import probabilities
from bfthresholds.stages.statistics.t_tests import TESTED, Groups
from bfthresholds.study.columns import hit_columns, label

# Past this |t|, too few draws lie near 0 to estimate the density there.
SAVAGE_DICKEY_T = 2.5


def savage_dickey(delta: Floats, scale: float) -> float:
    """log BF10 as the prior's height at 0 over that of a normal fitted to the draws."""
    log_posterior = -((delta.mean() / delta.std()) ** 2) / 2 - np.log(
        delta.std() * np.sqrt(2 * np.pi)
    )
    return -np.log(np.pi * scale) - log_posterior


def run(job: Job[PairedFit]) -> None:
    thresholds, scale = job.settings.thresholds, job.settings.paired_scale
    means, differences = probabilities(read_conditions(job), thresholds)
    groups = Groups(*(np.r_[a, b] for a, b in zip(means, differences, strict=True)))
    names = np.array([*hit_columns(thresholds), *(f"difference_{label(k)}" for k in thresholds)])
    is_mean, varies = np.arange(names.size) < means.size.size, groups.status == TESTED
    table = pd.DataFrame(
        {"mean": groups.mean, "se": groups.se, "low": groups.mean, "high": groups.mean}
    )
    table[["delta", "delta_low", "delta_high", "log_bf10_savage_dickey"]] = np.nan

    draws = xr.Dataset()
    if varies.any():
        # A mean is fitted as a deviation from its own estimate.
        t = np.where(is_mean, 0, groups.t())[varies]
        scales = np.where(is_mean, np.inf, scale)[varies]
        model = effect_model(t, groups.size[varies], scales)
        draws = sampler.sample(model, "paired", job.settings)
        draws = labelled(draws, "quantity", names[varies], "delta", "mean_in_se")
        origin = (groups.mean * is_mean)[varies]
        draws["mean"] = origin + draws["mean_in_se"] * groups.se[varies]
        draws["delta"] += origin * draws["delta"] / draws["mean_in_se"] / groups.se[varies]
        draws = draws.drop_vars("mean_in_se")
        table.loc[varies, ["low", "high"]] = summarise(draws["mean"]).to_numpy()[:, 1:]
        table.loc[varies, ["delta", "delta_low", "delta_high"]] = summarise(
            draws["delta"]
        ).to_numpy()
        for row in np.flatnonzero(~is_mean & (np.abs(groups.t()) <= SAVAGE_DICKEY_T)):
            delta = draws["delta"].sel(quantity=names[row]).to_numpy()
            table.loc[row, "log_bf10_savage_dickey"] = savage_dickey(delta, scale)
    save(job, "paired", draws)

    overall = job.read_table("overall.csv").query("rate in ('p_h1', 'p_h0')")
    summary = overall[["threshold", "rate", "population"]].reset_index(drop=True)
    job.write_table("means.csv", summary.join(table.loc[is_mean, ["mean", "se", "low", "high"]]))
    tests = table[~is_mean].assign(
        t=differences.t(), log_bf10=differences.log_bf10(scale), status=differences.status
    )
    tests.insert(0, "threshold", thresholds)
    job.write_table("paired_tests.csv", tests)
