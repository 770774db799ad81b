"""The fork server of a local run: it imports each library once, and forks a process for each job.

Imports would otherwise take as long as the paper's work. Standard input is a pipe from Snakemake,
so its end is the end of the run, however that came.
"""

import gc
import logging
import os
import select
import signal
import socket
import struct
import sys
import threading
import warnings
from contextlib import suppress
from pathlib import Path

from bfthresholds.runner import launch, worker

# What Linux allows a command's one argument, and so any rule's shell command.
LONGEST_COMMAND = 2**17


def _is_own_user(connection: socket.socket) -> bool:
    """An abstract socket has no permissions."""
    peer = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("iII"))
    return struct.unpack("iII", peer)[1] == os.geteuid()


def _work(connection: socket.socket, arguments: list[str], errors: int) -> None:
    """In the forked process. It ends with its launcher, or with the run."""

    def watch() -> None:
        select.select([connection, sys.stdin], [], [])
        os._exit(1)

    try:
        os.dup2(errors, sys.stderr.fileno())
        threading.Thread(target=watch, daemon=True).start()
        if worker.succeeds(arguments):
            connection.send(launch.SUCCEEDED)
    finally:
        os._exit(0)


def _fork(listener: socket.socket, connection: socket.socket) -> None:
    message, (errors,), *_ = socket.recv_fds(connection, LONGEST_COMMAND, 1)
    arguments = os.fsdecode(message).split("\0")
    # The job meets any failure again, and reports it.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        worker.load(Path(arguments[0]))
    gc.freeze()  # or each job's collector would walk, and so copy, all that was imported
    try:
        if not os.fork():
            listener.close()
            _work(connection, arguments, errors)
    except OSError as error:
        print(f"error: no process could be started: {error}", file=sys.stderr)
    os.close(errors)


def serve(listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.root.addHandler(logging.NullHandler())  # or PyMC would add one for the terminal
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        # A launcher may be killed at any point.
        with listener.accept()[0] as connection, suppress(ConnectionError, ValueError):
            if _is_own_user(connection):
                _fork(listener, connection)
        _reap(os.WNOHANG)
    _reap(0)


def _reap(options: int) -> None:
    """Waiting for the jobs also makes their CPU time count as the run's."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)
