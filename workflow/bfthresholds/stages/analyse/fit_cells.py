"""The job that estimates the effect of every cell's ratio test, in one PyMC model.

The tests are one-sided, but the estimates are not: a ratio below 1 gets a negative effect.
"""

import numpy as np
import xarray as xr

from bfthresholds.runner.job import Job
from bfthresholds.stages.models import sampler
from bfthresholds.stages.models.draws import labelled, save, summarise
from bfthresholds.stages.models.effect import effect_model
from bfthresholds.stages.settings import CellsFit
from bfthresholds.stages.statistics.t_tests import TESTED


def run(job: Job[CellsFit]) -> None:
    tests = job.read_table("cell_tests.csv")
    tests = tests[(tests["test"] == "ratio") & (tests["status"] == TESTED)]
    effects = tests[["cell", "effect_low", "effect_high", "n_low", "n_high"]].copy()
    draws, summary = xr.Dataset(), np.empty((0, 3))
    if len(tests):
        t, size = tests[["t", "conditions"]].to_numpy(float).T.copy()
        model = effect_model(t, size, np.full(t.size, job.settings.binned_scale))
        draws = labelled(
            sampler.sample(model, "cells", job.settings), "cell", tests["cell"], "delta"
        )
        summary = summarise(draws["delta"]).to_numpy()
    effects[["delta", "delta_low", "delta_high"]] = summary
    save(job, "cells", draws)
    job.write_table("cell_effects.csv", effects)
