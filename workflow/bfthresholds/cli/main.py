"""The `bfthresholds` command."""

import argparse
import codecs
import io
import os
import re
import signal
import sys
from typing import Any, NoReturn

from bfthresholds.cli import app, bf, compare, plan, run
from bfthresholds.errors import InputError, Unattainable
from bfthresholds.runner.environment import keep_freed_memory

COMMANDS = {"run": run, "compare": compare, "bf": bf, "plan": plan, "app": app}
# For output that cannot hold them, as when Windows redirects it. One letter keeps a table aligned.
STAND_INS = str.maketrans(
    {"δ": "d", "−": "-", "–": "-", "·": "*", "²": "2", "√": "sqrt ", "∞": "inf"}
)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Left alone, argparse takes -1e-3, -1/2 and -inf for options.
        self._negative_number_matcher = re.compile(r"-\.?(\d|inf|∞)", re.IGNORECASE)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message} (see {self.prog} --help)\n")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(STAND_INS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def main(argv: list[str] | None = None) -> None:
    codecs.register_error("stand-in", _stand_in)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")
    keep_freed_memory()
    parser = Parser(prog="bfthresholds", description="Bayes factor thresholds for t-tests.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=module.__doc__,
            description=module.__doc__,
            epilog=f"examples:\n{module.EXAMPLES}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(execute=module.execute)

    argv = sys.argv[1:] if argv is None else argv
    if argv[:1] == ["run"]:
        # Whatever `run` does not know goes on to Snakemake, in the order given.
        arguments, unknown = parser.parse_known_args(argv)
        arguments.snakemake = unknown
    else:
        arguments = parser.parse_args(argv)
    try:
        arguments.execute(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # as after `| head`; Python would flush once more at its exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (InputError, Unattainable, OSError) as error:
        sys.exit(f"error: {error}")
