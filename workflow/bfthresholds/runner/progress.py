"""Running Snakemake with a few lines of progress in place of its log, which it still writes."""

import contextlib
import io
import logging
import math
import sys
import threading
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TextIO

from snakemake import cli
from snakemake.exceptions import CliException
from snakemake.logging import logger
from snakemake_interface_common.exceptions import WorkflowError
from snakemake_interface_logger_plugins.common import LogEvent

from bfthresholds.runner.process import ending_at_interrupt

MAX_LINES = 12
# What Snakemake says after a failed job, whose cause has been given by then.
AFTERMATH = "RuleException", "Exiting because", "WorkflowError:\nAt least one job"
WORTH_SHOWING = "Nothing to be done", "Report created"


class Progress(logging.Filter):
    def __init__(self, stream: TextIO, remote: bool) -> None:
        super().__init__()
        self.stream, self.remote = stream, remote
        self.rules: dict[int, str] = {}
        self.finished: list[str] = []
        self.failed: set[int] = set()

    def say(self, line: str) -> None:
        print(line, file=self.stream, flush=True)

    def filter(self, record: logging.LogRecord) -> bool:
        event, facts, message = getattr(record, "event", None), vars(record), str(record.msg)
        if event == LogEvent.JOB_INFO:
            self.rules[facts["jobid"]] = facts["rule_name"].replace("_", " ")
        elif event == LogEvent.JOB_FINISHED:
            self.finished.append(self.rules.get(facts["job_id"], ""))
        elif event == LogEvent.PROGRESS and not self.failed:  # a cause stays on the last lines
            done, total = facts["done"], facts["total"]
            if done == total or not done % math.ceil(total / MAX_LINES):
                self.say(f"{done} of {total} steps done: {', '.join(dict.fromkeys(self.finished))}")
                self.finished.clear()
        elif event == LogEvent.JOB_ERROR:
            if facts["jobid"] in self.failed:  # some versions say it again at the end
                return True
            self.failed.add(facts["jobid"])
            self.failure(
                facts["rule_name"], [Path(str(log).split(" (")[0]) for log in facts["log"]]
            )
        elif message.startswith(WORTH_SHOWING) or (
            record.levelno >= logging.WARNING and not message.startswith(AFTERMATH)
        ):
            self.say(record.getMessage().strip())
        return True

    def failure(self, rule: str, logs: list[Path]) -> None:
        """A local job has printed its own cause, unless it was killed."""
        text = logs[0].read_text(errors="replace") if logs and logs[0].is_file() else ""
        last = text.strip().rpartition("\n")[2]
        if last.startswith("error: "):
            if self.remote:
                self.say(last)
        elif text:
            self.say("error: a job was stopped before its end, perhaps for want of memory or time")
        self.say(f"The step {rule} failed. Its log: {', '.join(str(p.resolve()) for p in logs)}")


def _is_remote(arguments: Namespace) -> bool:
    return arguments.executor not in (None, "local")


def _execute(arguments: Namespace, parser: ArgumentParser) -> bool:
    # A cluster's jobs must be cancelled, which Snakemake does at an interrupt.
    with contextlib.nullcontext() if _is_remote(arguments) else ending_at_interrupt():
        succeeded = cli.args_to_api(arguments, parser)
    # The scheduler leaves timers running, for which Python would wait a second before it ends.
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()
    return succeeded


def run(argv: list[str], verbose: bool) -> tuple[bool, Namespace]:
    """Whether Snakemake succeeded, and its arguments. Running it here lets signals reach it."""
    notice = io.StringIO()
    try:
        with contextlib.redirect_stderr(notice):  # which profiles are used
            parser, arguments = cli.parse_args(argv)
    except SystemExit:
        sys.exit(notice.getvalue().strip().rpartition("\n")[2].removeprefix("snakemake: ") or None)
    except (CliException, ValueError, WorkflowError) as error:
        sys.exit(f"error: {error}")
    own_log = (
        arguments.verbose,
        arguments.dryrun,
        arguments.printshellcmds,
        arguments.quiet is not None,
    )
    if verbose or any(own_log):
        return _execute(arguments, parser), arguments
    logger.addFilter(Progress(sys.stderr, _is_remote(arguments)))
    with contextlib.redirect_stderr(io.StringIO()):
        return _execute(arguments, parser), arguments
