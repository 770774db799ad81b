"""The posterior of a t-test's standardised effect, for many tests in one PyMC model."""

import numpy as np
import pymc as pm
import pytensor.tensor as pt

from bfthresholds.numerics.checks import Floats
from bfthresholds.stages.models.coordinates import free


def effect_model(t: Floats, size: Floats, scale: Floats) -> pm.Model:
    """For each test:

        δ ~ Cauchy(0, scale)        (an infinite scale puts a flat prior on the mean δσ instead)
        p(σ) ∝ 1/σ
        y₁ … y_size ~ Normal(δσ, σ)

    Besides `delta`, the model gives `mean_in_se`: δσ in observed standard errors.
    """
    with pm.Model() as model:
        flat = pm.Data("flat", np.isinf(scale) * 1.0)
        spread = pm.Data("spread", np.where(np.isinf(scale), 1, scale) * np.sqrt(size))
        t_value, n = pm.Data("t", t), pm.Data("n", size)

        # log(sample sd / σ)
        log_ratio = pt.log(n / (n - 1)) / 2 + free("sd_coordinate", n) / pt.sqrt(2 * n)
        error = free("effect_coordinate", n)
        noncentrality = t_value * pt.exp(log_ratio) + error

        cauchy = pm.logp(pm.Cauchy.dist(0, 1), noncentrality / spread)
        pm.Potential("prior", (1 - flat) * cauchy - flat * log_ratio)
        pm.Potential("likelihood", n * log_ratio - ((n - 1) * pt.exp(2 * log_ratio) + error**2) / 2)
        pm.Deterministic("delta", noncentrality / pt.sqrt(n))
        pm.Deterministic("mean_in_se", noncentrality * pt.exp(-log_ratio))
    return model
