"""The job that gives the sensitivity report its `conditions.csv`, on the exact engine."""

from bfthresholds.job import Job
from bfthresholds.simulate.merge import write_conditions
from bfthresholds.simulate.shards import simulate


def run(job: Job) -> None:
    write_conditions(job, simulate(job.settings | {"engine": "exact"}))
