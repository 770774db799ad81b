"""The job that records how a scenario's results were made."""

import json
import platform
from importlib.metadata import distribution, version

from bfthresholds.fingerprints import LIBRARIES, file_hash
from bfthresholds.job import Job


def installed_commit() -> str | None:
    """The commit that pip recorded, for an install from a git URL."""
    origin = json.loads(distribution("bfthresholds").read_text("direct_url.json") or "{}")
    return origin.get("vcs_info", {}).get("commit_id")


def run(job: Job) -> None:
    folder, settings = job.outputs[0].parent, job.settings["everything"]
    packages = sorted(LIBRARIES | {"bfthresholds", "numba", "snakemake"})
    names = {path.relative_to(folder).as_posix(): path for path in job.inputs}
    record = {
        "scenario": job.settings["name"],
        "seed": settings["seed"],
        "settings": settings,
        "commit": job.settings["commit"] or installed_commit(),
        "versions": {"python": platform.python_version(), **{p: version(p) for p in packages}},
        "platform": f"{platform.system()} {platform.machine()}",
        "sha256": {name: file_hash(names[name]) for name in sorted(names)},
    }
    job.write_json("provenance.json", record)
