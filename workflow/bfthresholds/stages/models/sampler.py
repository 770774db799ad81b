"""Seeded PyMC sampling that refuses a fit which has not converged.

On the models' coordinates, Hamiltonian paths of one short length serve all but the smallest
studies, at a third of the cost of NUTS.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pymc as pm
import pytensor
import pytensor.tensor as pt
import xarray as xr
from pytensor.compile import Mode
from pytensor.graph import vectorize_graph
from pytensor.link.numba import cache as numba_cache

from bfthresholds.config.schema import Sampler
from bfthresholds.errors import FitError
from bfthresholds.numerics.checks import Floats
from bfthresholds.stages.settings import Fit
from bfthresholds.stages.statistics.convergence import diagnostics

MAX_R_HAT, MIN_ESS = 1.01, 400
ATTEMPTS = 4
# A quarter turn of a standard normal coordinate makes a draw independent of the last, in its size
# as well as its sign. PyMC rounds the path down to whole steps, so this is a little over π/2.
PATH_LENGTH = 1.8
Point = dict[str, Floats]


def _chain(step: Any, start: Point, sampler: Sampler) -> tuple[list[Point], int]:
    """The draws after tuning, and how many diverged. `pm.sample` adds half again to this loop."""
    point, points, divergences = start, [], 0
    for _ in range(sampler.tune):
        point, _ = step.step(point)
    step.stop_tuning()
    for _ in range(sampler.draws):
        point, (facts,) = step.step(point)
        points.append(point)
        divergences += facts["diverging"]
    return points, divergences


def _deterministics(model: pm.Model, chains: list[list[Point]]) -> dict[str, Floats]:
    """At all draws at once, for which compiling them would not pay."""
    coordinates = {
        variable: pt.constant(np.array([[point[variable.name] for point in c] for c in chains]))
        for variable in model.value_vars
    }
    batched = vectorize_graph(model.replace_rvs_by_values(model.deterministics), coordinates)
    values = pytensor.function([], batched, mode=Mode("py", "None"))()
    return {v.name: own for v, own in zip(model.deterministics, values, strict=True)}


def _attempt(
    model: pm.Model, method: Callable[..., Any], sampler: Sampler, seed: int
) -> xr.Dataset:
    start, chains, divergences = model.initial_point(), [], 0
    for random in np.random.default_rng(seed).spawn(sampler.chains):
        step = method(initial_point=start, target_accept=sampler.target_accept, rng=random)
        apart = {name: x + random.uniform(-1, 1, x.shape) for name, x in start.items()}
        points, diverged = _chain(step, apart, sampler)
        chains.append(points)
        divergences += diverged
    found, leading = _deterministics(model, chains), (sampler.chains, sampler.draws)
    r_hat, ess = diagnostics(np.dstack([own.reshape(*leading, -1) for own in found.values()]))
    variables = {
        name: (("chain", "draw", *(f"{name}_{i}" for i in range(own.ndim - 2))), own)
        for name, own in found.items()
    }
    facts = {"r_hat": r_hat.max(), "bulk_ess": ess.min(), "divergences": int(divergences)}
    places = {"chain": np.arange(sampler.chains), "draw": np.arange(sampler.draws)}
    return xr.Dataset(variables, places, facts | {"draws": sampler.draws})


def sample(model: pm.Model, name: str, settings: Fit) -> xr.Dataset:
    """Draws of the model's deterministic variables, with the diagnostics as attributes.

    A fit that misses the gate starts again from the same seed, twice as long and with NUTS, which
    finds its own path lengths. If it diverged, it also takes smaller steps.
    """
    sampler = settings.sampler
    # Fits that compile side by side would corrupt each other's entries in one cache.
    numba_cache.NUMBA_CACHE_PATH = pytensor.config.base_compiledir / f"numba-{name}"
    numba_cache.NUMBA_CACHE_PATH.mkdir(exist_ok=True)
    density = model.logp_dlogp_function(ravel_inputs=True, mode="NUMBA", trust_input=True)
    given = {"model": model, "logp_dlogp_func": density}
    quick, nuts = (
        partial(pm.HamiltonianMC, path_length=PATH_LENGTH, **given),
        partial(pm.NUTS, **given),
    )
    for method in [quick] + [nuts] * (ATTEMPTS - 1):
        fit = _attempt(model, method, sampler, settings.seed)
        r_hat, ess, divergences, draws = fit.attrs.values()
        if r_hat <= MAX_R_HAT and ess >= MIN_ESS and not divergences:
            return fit
        target = (2 + sampler.target_accept) / 3 if divergences else sampler.target_accept
        longer = {"draws": 2 * draws, "tune": 2 * sampler.tune, "target_accept": target}
        sampler = sampler.model_copy(update=longer)
    raise FitError(
        f"the {name} fit did not converge, even with {draws:,} draws a chain: R-hat {r_hat:.3f} "
        f"(at most {MAX_R_HAT}), bulk ESS {ess:.0f} (at least {MIN_ESS}), {divergences} "
        "divergences (none allowed). Raise draws, tune or target_accept under analysis.sampler."
    )
