"""The job for the repeated-measures ANOVA: Bayes factors by quadrature, R² by PyMC."""

import numpy as np
import pandas as pd
import pymc as pm
import pytensor.tensor as pt
import xarray as xr

from bfthresholds.analyse import anova, sampler
from bfthresholds.analyse.anova import MODELS, RANDOM_SCALE, RANDOM_TERMS, Strata
from bfthresholds.core.checks import Floats
from bfthresholds.job import Job

R2_COLUMNS = ["r2", "r2_low", "r2_high"]


def anova_model(strata: Strata, scale: float) -> pm.Model:
    """σ² and the g's of all five models; the effects themselves are integrated out."""
    included = np.array([(1,) * RANDOM_TERMS + fixed for fixed in MODELS.values()], dtype=float)
    scales2 = np.where(np.arange(included.shape[1]) < RANDOM_TERMS, RANDOM_SCALE, scale) ** 2
    estimate = strata.squares[:-1] / strata.dof[:-1] / np.diag(strata.loadings)
    with pm.Model() as model:
        squares, dof = pm.Data("squares", strata.squares), pm.Data("dof", strata.dof)
        start = pm.Data("start", scales2 + estimate * included)
        # A cell-by-factor term can absorb its factor, whose g then falls back to the prior.
        prior_scale2 = pm.Data("prior_scale2", scales2)
        g = sampler.g_with_prior("g", prior_scale2, prior_scale2, start) * included
        log_sigma2 = pm.Flat("sigma_coordinate", shape=len(MODELS)) * pt.sqrt(2 / dof[-1])
        sigma2 = pm.Deterministic("sigma2", pt.exp(log_sigma2))
        inflation = 1 + (g[:, None, :] * pm.Data("loadings", strata.loadings)).sum(axis=-1)
        variance = sigma2[:, None] * inflation
        pm.Potential("likelihood", -(dof * pt.log(variance) + squares / variance) / 2)
        # The residual stratum has no term, so its inflation is 1 and is not recorded.
        pm.Deterministic("inflation", inflation[:, :-2])
        pm.Deterministic("interaction_inflation", inflation[-1, -2])
    return model


def r2_draws(fit: xr.Dataset, strata: Strata, random: np.random.Generator) -> Floats:
    """var(fit) / (var(fit) + var(residual)), with the effects drawn given each σ² and g.

    In a stratum the fit is the shrunken data plus spherical noise, of which only the part along
    the data and the squared length of the rest matter.
    """
    sigma2 = fit["sigma2"].to_numpy()[..., None]
    inflation = np.ones((*sigma2.shape[:-1], strata.dof.size))
    inflation[..., :-2] = fit["inflation"]
    inflation[..., -1, -2] = fit["interaction_inflation"]
    shrinkage, length = 1 - 1 / inflation, np.sqrt(strata.squares)
    along = shrinkage * length + np.sqrt(sigma2 * shrinkage) * random.standard_normal(
        inflation.shape
    )
    across = sigma2 * shrinkage * 2 * random.standard_gamma((strata.dof - 1) / 2, inflation.shape)
    fitted, residual = ((part**2 + across).sum(axis=-1) for part in (along, length - along))
    return fitted / (fitted + residual)


def run(job: Job) -> None:
    scale = job.settings["anova_scale"]
    strata = Strata.of(anova.outcomes(job.read_table("cell_tests.csv"), job.settings["thresholds"]))
    draws, table = xr.Dataset(), pd.DataFrame(columns=[*anova.COLUMNS, *R2_COLUMNS])
    if strata is not None:
        fit = sampler.sample(anova_model(strata, scale), "ANOVA", job.settings)
        fit["r2"] = (
            fit["sigma2"].dims,
            r2_draws(fit, strata, np.random.default_rng(job.settings["seed"])),
        )
        draws = sampler.labelled(
            fit.rename(sigma2="relative_sigma2"), "model", MODELS, "relative_sigma2", "r2"
        )
        table = anova.model_table(strata, scale)
        table[R2_COLUMNS] = sampler.summarise(draws["r2"]).to_numpy()
    sampler.save(job, "anova", draws)
    job.write_table("anova_models.csv", table)
