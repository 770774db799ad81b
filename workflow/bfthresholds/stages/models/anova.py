"""The posterior of the repeated-measures models, and their R²."""

import numpy as np
import pymc as pm
import pytensor.tensor as pt
import xarray as xr

from bfthresholds.numerics.checks import Floats
from bfthresholds.stages.models.coordinates import free, g_with_prior
from bfthresholds.stages.statistics.anova import RANDOM_SCALE, RANDOM_TERMS, Strata


def anova_model(strata: Strata, included: Floats, scale: float) -> pm.Model:
    """For each model, a row of `included`:

        p(μ, σ²) ∝ 1/σ²
        g ~ InvGamma(1/2, scale²/2)       for each term; a random term's scale is 1
        effects ~ Normal(0, gσ²)          a fixed term's in sum-to-zero coordinates
        y ~ Normal(μ + effects, σ²)

    μ and the effects are integrated out, which leaves a variance for each stratum.
    """
    scales2 = np.where(np.arange(included.shape[1]) < RANDOM_TERMS, RANDOM_SCALE, scale) ** 2
    residual_squares, residual_dof = strata.residual(included)
    mean_square = residual_squares / residual_dof
    estimate = strata.squares[:-1] / strata.dof[:-1] / np.diag(strata.loadings)
    with pm.Model() as model:
        squares, dof = pm.Data("squares", strata.squares), pm.Data("dof", strata.dof)
        start = pm.Data("start", scales2 + estimate * included / mean_square[:, None])
        # A cell-by-factor term can absorb its factor, whose g then falls back to the prior.
        prior_scale2 = pm.Data("prior_scale2", scales2)
        g = pm.Deterministic("g", g_with_prior("g", prior_scale2, prior_scale2, start))
        typical = pm.Data("typical", mean_square)
        log_ratio = free("sigma_coordinate", typical) * pt.sqrt(2 / dof[-1])
        sigma2 = pm.Deterministic("sigma2", typical * pt.exp(log_ratio))
        loadings = pm.Data("loadings", included[:, None] * strata.loadings)
        variance = sigma2[:, None] * (1 + (g[:, None, :] * loadings).sum(axis=-1))
        pm.Potential("likelihood", -(dof * pt.log(variance) + squares / variance) / 2)
    return model


def r2_draws(
    fit: xr.Dataset, strata: Strata, included: Floats, random: np.random.Generator
) -> Floats:
    """var(fit) / (var(fit) + var(residual)), with the effects drawn given each σ² and g.

    In a stratum the fit is the shrunken data plus spherical noise, of which only the part along
    the data and the squared length of the rest matter.
    """
    sigma2 = fit["sigma2"].to_numpy()[..., None]
    inflation = 1 + (fit["g"].to_numpy() * included) @ strata.loadings.T
    shrinkage, length = 1 - 1 / inflation, np.sqrt(strata.squares)
    along = shrinkage * length + np.sqrt(sigma2 * shrinkage) * random.standard_normal(
        inflation.shape
    )
    across = sigma2 * shrinkage * 2 * random.standard_gamma((strata.dof - 1) / 2, inflation.shape)
    fitted, residual = ((part**2 + across).sum(axis=-1) for part in (along, length - along))
    return fitted / (fitted + residual)
