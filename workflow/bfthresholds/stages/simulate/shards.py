"""The job that simulates one share of the conditions."""

import numpy as np

from bfthresholds.runner.job import Job
from bfthresholds.stages.settings import Simulation
from bfthresholds.study import monte_carlo  # noqa: F401  (for the fork server to load just once)
from bfthresholds.study.simulation import simulate


def run(job: Job[Simulation]) -> None:
    (path,), settings = job.outputs, job.settings
    shard, _, shards = path.stem.split("-")
    rows = np.array_split(np.arange(settings.conditions), int(shards))[int(shard) - 1]
    size = settings.seed, settings.conditions, settings.replicates
    table = simulate(settings.study, settings.engine, *size, rows, f"shard {shard} of {shards}")
    with job.writing(path.name) as partial, partial.open("wb") as file:
        np.savez(file, table=table)
