"""What a Snakemake process sets up before it runs jobs."""

import atexit
import errno
import os
import signal
import socket
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout
from snakemake.logging import logger
from snakemake.settings.types import DeploymentMethod

from bfthresholds.runner import launch
from bfthresholds.runner.project import PACKAGE

# What network file systems answer when they cannot lock.
NO_FLOCK = errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS
# Snakemake holds these to one thread in a job that it starts itself.
THREADED = "OMP", "OPENBLAS", "MKL"


@contextmanager
def ending_at_interrupt() -> Iterator[None]:
    """Ctrl+C ends the process at once. That is safe, since any result is whole or absent."""
    before = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _acquire(lock: BaseFileLock) -> BaseFileLock:
    try:
        lock.acquire(timeout=0)
    except Timeout:
        logger.warning("Another run is using this directory; waiting for it to end.")
        with ending_at_interrupt():  # Snakemake would notice one only after the wait
            lock.acquire()
    return lock


@cache
def hold_directory() -> BaseFileLock:
    """Let one run at a time use a directory. Unlike Snakemake's lock, this dies with its holder."""
    try:
        return _acquire(FileLock(".snakemake/run.lock"))
    except OSError as error:
        if error.errno not in NO_FLOCK:
            raise
    # A marker file, which the next run on this host removes if its process has gone.
    return _acquire(SoftFileLock(".snakemake/run.marker"))


def _uses_conda(workflow: Any) -> bool:
    return DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def choose_interpreter(workflow: Any) -> None:
    """Name the jobs' Python in the environment: in their commands, a new path would rerun them."""
    conda = _uses_conda(workflow)
    os.environ["BFTHRESHOLDS_PYTHON"] = "python" if conda else sys.executable
    os.environ["BFTHRESHOLDS_LAUNCH"] = launch.__file__
    # A conda environment holds the dependencies but not this package, and drops PYTHONPATH.
    inherited = os.environ.get("PYTHONPATH", "")
    os.environ["BFTHRESHOLDS_PATH"] = str(PACKAGE.parent) if conda else inherited


def start_fork_server(workflow: Any) -> None:
    """If jobs run here, in this Python. Off Linux, system libraries do not survive a fork."""
    if not workflow.local_exec or _uses_conda(workflow) or sys.platform != "linux":
        return
    name = f"bfthresholds-{uuid.uuid4().hex}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.bind(f"\0{name}")
        listener.listen(socket.SOMAXCONN)
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "bfthresholds.runner.forks", str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | {f"{library}_NUM_THREADS": "1" for library in THREADED},
        )
    atexit.register(server.communicate)
    os.environ[launch.SERVER] = name
