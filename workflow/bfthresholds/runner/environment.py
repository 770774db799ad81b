"""The process in which a job runs: the same whatever the user's own configuration."""

import gc
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

# No C compiler is needed. With fast math, a freshly compiled model and a cached one round
# differently, and their chains part ways.
PYTENSOR_FLAGS = "cxx=,mode=NUMBA,floatX=float64,numba__fastmath=False"


def writable(preferred: Path, directory: Path = Path()) -> Path:
    """This folder, or one under `.snakemake` where it cannot be written, as on some clusters."""
    with suppress(OSError):
        preferred.mkdir(parents=True, exist_ok=True)
    if preferred.is_dir() and os.access(preferred, os.W_OK):
        return preferred
    return (directory / ".snakemake" / "cache" / preferred.name).resolve()


def isolate(scratch: Path) -> None:
    """Call this before importing numba, PyMC or matplotlib. `scratch` need last only as long."""
    cache = writable(Path("~/.pytensor/bfthresholds").expanduser())
    os.environ["PYTENSORRC"] = os.devnull
    os.environ["PYTENSOR_FLAGS"] = f'{PYTENSOR_FLAGS},base_compiledir="{cache}"'
    os.environ["NUMBA_CACHE_DIR"] = str(cache / "numba")
    os.environ["MPLCONFIGDIR"] = str(cache / "matplotlib")
    # On import, ArviZ renames a stamp file here, and fails if another process does so too.
    os.environ["XDG_CACHE_HOME"] = str(scratch)


def collect_seldom() -> None:
    """Python's collector walks every imported object, by default every few thousand new ones."""
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()


def keep_freed_memory() -> None:
    """Raise glibc's dynamic thresholds (see mallopt) by freeing one large block.

    It then keeps our short-lived arrays instead of faulting their pages in again, which takes a
    third of the run time. Only a process of our own may do this.
    """
    np.empty(2**21)
