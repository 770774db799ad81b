"""The job that joins shards into `conditions.csv`, and refuses any that does not belong."""

import io
import zipfile
from pathlib import Path

import numpy as np

from bfthresholds.core.checks import Floats
from bfthresholds.core.study import condition_columns
from bfthresholds.errors import InputError
from bfthresholds.job import Job

FIELDS = ("table", "fingerprint")


def merge(paths: list[Path], fingerprint: str, conditions: int) -> Floats:
    """Stack the shards, which must come in order and hold each condition once."""
    tables = []
    for path, rows in zip(paths, np.array_split(np.arange(conditions), len(paths)), strict=True):
        table = _read(path, fingerprint)
        if not np.array_equal(table[:, 0], rows + 1):
            raise _refusal(path, f"does not hold conditions {rows[0] + 1} to {rows[-1] + 1}")
        tables.append(table)
    return np.vstack(tables)


def _read(path: Path, fingerprint: str) -> Floats:
    try:
        # An .npz file is a zip archive, whose checksums catch any changed byte.
        with zipfile.ZipFile(path) as shard:
            table, made_by = (np.load(io.BytesIO(shard.read(f"{name}.npy"))) for name in FIELDS)
    except FileNotFoundError:
        raise InputError(f"shard {path} is missing: run again to simulate it") from None
    except (zipfile.BadZipFile, OSError, ValueError, KeyError, EOFError, RuntimeError):
        raise _refusal(path, "is truncated or damaged") from None
    if str(made_by) != fingerprint:
        raise _refusal(path, "comes from other settings or other code")
    return table


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(f"shard {path} {reason}: delete it and run again")


def write_conditions(job: Job, table: Floats) -> None:
    header = ",".join(condition_columns(job.settings["thresholds"]))
    with job.writing("conditions.csv") as partial:
        np.savetxt(partial, table, fmt="%.12g", delimiter=",", header=header, comments="")


def run(job: Job) -> None:
    write_conditions(job, merge(job.inputs, job.settings["shard_mark"], job.settings["conditions"]))
