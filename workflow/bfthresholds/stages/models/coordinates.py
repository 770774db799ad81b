"""Coordinates whose posterior is near standard normal, on which the models are written.

The priors, likelihoods and Jacobians are potentials. Paths are then short, and do not diverge.
"""

from typing import Any

import pymc as pm
import pytensor.tensor as pt

Tensor = Any


def free(name: str, like: Tensor) -> Tensor:
    """Coordinates in the shape of some data, so that any size reuses the compiled model."""
    return pm.Flat(name, shape=tuple(like.shape))


def g_with_prior(name: str, prior_scale2: Tensor, smallest: Tensor, start: Tensor) -> Tensor:
    """g ~ InvGamma(1/2, `prior_scale2`/2), starting near `start`.

    The coordinate is logarithmic above `smallest`, and softens the steep wall below it.
    """
    coordinate = free(f"{name}_coordinate", start) + pt.log(smallest / start)
    precision = pt.softplus(coordinate) / smallest
    log_jacobian = -pt.softplus(-coordinate) - pt.log(smallest)
    prior = pm.logp(pm.Gamma.dist(0.5, prior_scale2 / 2), precision)
    pm.Potential(f"{name}_prior", prior + log_jacobian)
    return 1 / precision
