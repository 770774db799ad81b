"""The posterior of a t-test's standardised effect, for many tests in one PyMC model."""

import numpy as np
import pymc as pm
import pytensor.tensor as pt

from bfthresholds.analyse.sampler import free
from bfthresholds.core.checks import Floats


def effect_model(t: Floats, size: Floats, scale: Floats, positive: bool) -> pm.Model:
    """δ ~ Cauchy(`scale`), halved if `positive`, and Jeffreys's prior on σ.

    An infinite scale puts a flat prior on the mean instead. Besides `delta`, the model gives
    `mean_in_se`: the population mean's distance from the null, in observed standard errors.
    """
    # Data against a one-sided prior can only be explained by a larger σ.
    against = np.minimum(t, 0) if positive else 0 * t
    with pm.Model() as model:
        centre = pm.Data("centre", np.log(size / (size - 1 + against**2)) / 2)
        flat = pm.Data("flat", np.isinf(scale) * 1.0)
        spread = pm.Data("spread", np.where(np.isinf(scale), 1, scale) * np.sqrt(size))
        t_value, n = pm.Data("t", t), pm.Data("n", size)

        log_ratio = centre + free("sd_coordinate", n) / pt.sqrt(2 * n)  # log(sample sd / σ)
        z = t_value * pt.exp(log_ratio)
        error = free("effect_coordinate", n)
        noncentrality = z + error
        if positive:
            # Normal around z when z is large, exponential near 0 when z is negative.
            shortfall, inner = pt.softplus(-z), pt.softplus(z) + error
            noncentrality = pt.softplus(inner) / (1 + shortfall)
            error = (shortfall * (1 - z) + error + pt.softplus(-inner)) / (1 + shortfall)
            pm.Potential("jacobian", -pt.softplus(-inner) - pt.log1p(shortfall))

        cauchy = pm.logp(pm.Cauchy.dist(0, 1), noncentrality / spread)
        pm.Potential("prior", (1 - flat) * cauchy - flat * log_ratio)
        pm.Potential("likelihood", n * log_ratio - ((n - 1) * pt.exp(2 * log_ratio) + error**2) / 2)
        pm.Deterministic("delta", noncentrality / pt.sqrt(n))
        if not positive:
            pm.Deterministic("mean_in_se", noncentrality * pt.exp(-log_ratio))
    return model
