"""The job for the three regressions: all their models in one PyMC model, then averaged."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from bfthresholds.runner.job import Job
from bfthresholds.stages.models import sampler
from bfthresholds.stages.models.draws import save
from bfthresholds.stages.models.regression import coefficient_draws, regression_model
from bfthresholds.stages.settings import RegressionFit
from bfthresholds.stages.statistics import regression
from bfthresholds.stages.statistics.cells import read_conditions
from bfthresholds.stages.statistics.convergence import error_of_mean
from bfthresholds.stages.statistics.regression import COVARIATES, Model

COLUMNS = [
    "outcome",
    "term",
    "mean",
    "low",
    "high",
    "mcse",
    "analytic_mean",
    "inclusion_probability",
]


def averaged(
    draws: xr.Dataset, models: list[Model], summary: pd.DataFrame, table: pd.DataFrame
) -> Iterator[tuple[Any, ...]]:
    """Rows of `COLUMNS`: each model's draws count with its posterior probability."""
    for outcome, own in summary.groupby("outcome", sort=False):
        weights = own["posterior_probability"].to_numpy()
        analytic = regression.averaged_coefficients([models[i] for i in own.index], weights, table)
        for term, expected in analytic.items():
            holds = [term not in COVARIATES or term in models[row].terms for row in own.index]
            if not any(holds):
                continue
            values = draws["coefficient"].sel(term=term).to_numpy()[..., own.index]
            each = np.broadcast_to(weights, values.shape)
            interval = np.quantile(values, [0.025, 0.975], weights=each, method="inverted_cdf")
            chains = values @ weights
            mcse = error_of_mean(chains) if np.ptp(chains) > 1e-150 else 0.0
            yield outcome, term, chains.mean(), *interval, mcse, expected, min(weights @ holds, 1)


def run(job: Job[RegressionFit]) -> None:
    table, scale = read_conditions(job), job.settings.regression_scale
    models = regression.fit_models(table, scale)
    summary = regression.model_table(models)
    draws, coefficients = xr.Dataset(), []
    if any(model.terms for model in models):
        fit = sampler.sample(
            regression_model(models, len(table), scale), "regression", job.settings
        )
        draws = coefficient_draws(fit, models, table)
        coefficients = list(averaged(draws, models, summary, table))
    save(job, "regression", draws)
    job.write_table("regression_models.csv", summary)
    job.write_table("regression_coefficients.csv", pd.DataFrame(coefficients, columns=COLUMNS))
