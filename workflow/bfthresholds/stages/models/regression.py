"""The posterior of every regression model of every outcome, in one PyMC model."""

import numpy as np
import pandas as pd
import pymc as pm
import pytensor.tensor as pt
import xarray as xr

from bfthresholds.stages.models.coordinates import free, g_with_prior
from bfthresholds.stages.models.draws import labelled
from bfthresholds.stages.statistics.regression import COVARIATES, TERMS, Model


def regression_model(models: list[Model], rows: int, scale: float) -> pm.Model:
    """For each model, with N rows and centred covariates X:

        p(α, σ²) ∝ 1/σ²
        g ~ InvGamma(1/2, N·scale²/2)
        β ~ Normal(0, gσ²(XᵀX)⁻¹)
        y ~ Normal(α + Xβ, σ²)

    It is sampled as θ, which is β along orthonormal covariates, with the root of each model's
    residual mean square as unit.
    """
    units = np.sqrt([model.residual_squares / rows for model in models])
    owner = np.repeat(np.arange(len(models)), [len(model.terms) for model in models])
    projections = np.concatenate([model.projection for model in models]) / units[owner]
    explained = np.bincount(owner, projections**2, len(models))
    with pm.Model() as fit:
        n, prior_scale2 = pm.Data("n", float(rows)), pm.Data("prior_scale2", rows * scale**2)
        observed, of = pm.Data("observed", projections), pm.Data("owner", owner)
        typical = pm.Data("typical", (rows * scale**2 + explained) / 2)
        g = g_with_prior("g", prior_scale2, typical, typical)
        log_sigma = free("sigma_coordinate", typical) / pt.sqrt(2 * n)
        sigma = pm.Deterministic("sigma", pt.exp(log_sigma))
        # With a flat prior, the centred intercept is normal around the outcome's mean.
        pm.Deterministic("intercept", sigma * pm.Normal("offset", shape=typical.shape) / pt.sqrt(n))
        pm.Potential("residuals", -(n - 1) * log_sigma - n / (2 * sigma**2))

        shrinkage, noise = (g / (1 + g))[of], sigma[of]
        width = noise * pt.sqrt(shrinkage)
        deviation = width * free("theta_coordinate", observed)
        theta = pm.Deterministic("theta", shrinkage * observed + deviation)
        pm.Potential("prior", pm.logp(pm.Normal.dist(0, noise * pt.sqrt(g[of])), theta))
        misfit = observed / (1 + g[of]) - deviation
        pm.Potential("fit", pt.log(width) - (misfit / noise) ** 2 / 2)
    return fit


def coefficient_draws(fit: xr.Dataset, models: list[Model], table: pd.DataFrame) -> xr.Dataset:
    """Turn the draws back into each model's intercepts and slopes."""
    thetas = np.split(fit["theta"].to_numpy(), np.cumsum([len(m.terms) for m in models]), axis=-1)
    units = np.sqrt([model.residual_squares / len(table) for model in models])
    slopes = np.stack(
        [u * th @ m.to_slopes.T for u, th, m in zip(units, thetas, models, strict=False)], 2
    )
    centred = (
        table[[m.outcome for m in models]].mean().to_numpy() + units * fit["intercept"].to_numpy()
    )
    raw = centred - slopes @ table[list(COVARIATES)].mean().to_numpy()
    draws = labelled(fit, "model", [f"{m.outcome}~{m.name}" for m in models], "sigma")
    draws["sigma"] = draws["sigma"] * units
    coefficients = np.concatenate([centred[..., None], raw[..., None], slopes], axis=-1)
    draws["coefficient"] = ("chain", "draw", "model", "term"), coefficients
    return draws.assign_coords(term=list(TERMS))
