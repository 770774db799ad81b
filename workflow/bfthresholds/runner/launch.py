"""Every rule's command: hand the job to this run's fork server or, if it has none, run it here.

It is run by its path and imports nothing of the package, so that it starts in milliseconds.
"""

import os
import signal
import socket
import sys
from contextlib import suppress

# Holds the name of the server's socket, in Linux's abstract namespace.
SERVER = "BFTHRESHOLDS_SERVER"
SUCCEEDED = b"0"


def hand_over(name: str, arguments: list[str]) -> bool:
    """The job writes to our standard error, and ends if we are killed."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as connection:
        connection.connect(f"\0{name}")
        socket.send_fds(connection, [os.fsencode("\0".join(arguments))], [sys.stderr.fileno()])
        return connection.recv(1) == SUCCEEDED


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if name := os.environ.get(SERVER):
        with suppress(ConnectionError):  # the server was killed before it read the job
            sys.exit(not hand_over(name, sys.argv[1:]))
    from bfthresholds.runner import worker

    worker.main(sys.argv[1:])
