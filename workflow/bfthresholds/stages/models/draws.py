"""Naming, summarising and saving a fit's draws."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from bfthresholds.runner.job import Job


def labelled(draws: xr.Dataset, dimension: str, labels: Any, *names: str) -> xr.Dataset:
    """Name the one dimension that these variables have besides chain and draw."""
    variables = {name: (("chain", "draw", dimension), draws[name].to_numpy()) for name in names}
    coordinates = {"chain": draws["chain"], "draw": draws["draw"], dimension: list(labels)}
    return xr.Dataset(variables, coordinates, draws.attrs)


def summarise(draws: xr.DataArray) -> pd.DataFrame:
    """The posterior mean and central 95% interval along the last dimension."""
    flat = draws.to_numpy().reshape(-1, draws.shape[-1])
    low, high = np.quantile(flat, [0.025, 0.975], axis=0)
    return pd.DataFrame({"mean": flat.mean(axis=0), "low": low, "high": high})


def save(job: Job, name: str, draws: xr.Dataset) -> None:
    """Write the draws for ArviZ, and their diagnostics. An empty dataset means nothing to fit."""
    # Built in memory, because HDF5 does not survive a full disk.
    content = draws.to_netcdf(group="posterior", engine="h5netcdf")
    with job.writing(f"{name}.nc") as path:
        path.write_bytes(content)
    rows = [{"fit": name, **draws.attrs}] if draws.attrs else []
    columns = ["fit", "r_hat", "bulk_ess", "divergences", "draws"]
    job.write_table(f"{name}_convergence.csv", pd.DataFrame(rows, columns=columns))
