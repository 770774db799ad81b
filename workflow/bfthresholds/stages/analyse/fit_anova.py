"""The job for the repeated-measures ANOVA: Bayes factors by quadrature, R² by PyMC."""

import numpy as np
import pandas as pd
import xarray as xr

from bfthresholds.runner.job import Job
from bfthresholds.stages.models import sampler
from bfthresholds.stages.models.anova import anova_model, r2_draws
from bfthresholds.stages.models.draws import labelled, save, summarise
from bfthresholds.stages.settings import AnovaFit
from bfthresholds.stages.statistics import anova
from bfthresholds.stages.statistics.anova import (
    FAMILIES,
    MODELS,
    Strata,
)

R2_COLUMNS = ["r2", "r2_low", "r2_high"]


def run(job: Job[AnovaFit]) -> None:
    scale = job.settings.anova_scale
    strata = Strata.of(anova.outcomes(job.read_table("cell_tests.csv"), job.settings.thresholds))
    draws = xr.Dataset()
    tables = dict.fromkeys(FAMILIES, pd.DataFrame(columns=[*anova.COLUMNS, *R2_COLUMNS]))
    if strata is not None:
        included = np.vstack([anova.terms(family) for family in FAMILIES])
        fit = sampler.sample(anova_model(strata, included, scale), "ANOVA", job.settings)
        r2 = r2_draws(fit, strata, included, np.random.default_rng(job.settings.seed))
        for index, (family, suffix) in enumerate(zip(FAMILIES, ("", "_additive"), strict=True)):
            own = np.s_[..., index * len(MODELS) : (index + 1) * len(MODELS)]
            dimensions = "chain", "draw", "model"
            fit[f"relative_sigma2{suffix}"] = dimensions, fit["sigma2"].to_numpy()[own]
            fit[f"r2{suffix}"] = dimensions, r2[own]
            tables[family] = anova.model_table(strata, scale, family)
            tables[family][R2_COLUMNS] = summarise(fit[f"r2{suffix}"]).to_numpy()
        kept = [str(name) for name in fit if name not in ("g", "sigma2")]
        draws = labelled(fit, "model", MODELS, *kept)
    save(job, "anova", draws)
    for family, table in tables.items():
        job.write_table(f"{family}.csv", table)
