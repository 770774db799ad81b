"""Plan, analyse and explore in your browser."""

import socket
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from importlib.util import find_spec

from bfthresholds.cli import options
from bfthresholds.errors import InputError

EXAMPLES = """\
  bfthresholds app
  bfthresholds app --port 9000 --no-browser"""
# The same for everyone, so that the address of a design works on a colleague's machine.
LOOPBACK, PORT = "127.0.0.1", 8765


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=options.whole, default=PORT, help=f"default: {PORT}; 0 takes a free one")
    add("--no-browser", action="store_true", help="only print the address")


def _listening(port: int) -> socket.socket:
    if port not in range(2**16):
        raise InputError(f"--port must be from 0 to 65535, not {port}")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        raise InputError(
            f"port {port} is in use, or not yours: choose another with --port"
        ) from None


def execute(arguments: Namespace) -> None:
    if not find_spec("shiny"):
        raise InputError("the app needs Shiny, which `make paper` leaves out: run `make app`")
    listener = _listening(arguments.port)
    import uvicorn

    # By name, because the app is built on the commands.
    config = uvicorn.Config("bfthresholds.app.server:app", log_level="warning")
    config.load()
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    print(f"The app is at {address} (Ctrl+C stops it)", flush=True)
    if not arguments.no_browser:
        # A browser in the terminal would block until it is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
