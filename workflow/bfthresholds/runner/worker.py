"""Runs one job for a rule, from the arguments `SPEC --log L --outputs ... --inputs ...`."""

import argparse
import gc
import importlib
import json
import logging
import os
import resource
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from bfthresholds.errors import FitError, InputError
from bfthresholds.runner import environment, receipts
from bfthresholds.runner.job import Job


def exit_with_parent() -> None:
    """A job that outlived a killed run could overwrite the results of the next one."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.05)
    os._exit(1)


def load(spec: Path) -> Callable[[Job], None]:
    """The function that does the job which this file describes."""
    gc.disable()  # imports make no garbage, and looking for some takes a fifth of their time
    with tempfile.TemporaryDirectory() as scratch:
        environment.isolate(Path(scratch))
        return importlib.import_module(f"bfthresholds.stages.{spec.parent.name}").run


def work(spec: Path, inputs: list[Path], outputs: list[Path]) -> None:
    described = json.loads(spec.read_bytes()) | {"fingerprint": spec.stem}
    logging.info("%s", json.dumps(described))
    run = load(spec)
    environment.collect_seldom()
    environment.keep_freed_memory()
    (model,) = get_args(run.__annotations__["job"])
    settings = model.model_validate(described["settings"])
    run(Job(settings, inputs, outputs, spec.stem, receipts.input_hashes(inputs)))


def succeeds(argv: list[str]) -> bool:
    """Do the job, and report a failure to its log and in one line to standard error."""
    parser = argparse.ArgumentParser()
    parser.add_argument("spec", type=Path)
    parser.add_argument("--inputs", type=Path, nargs="*")
    parser.add_argument("--outputs", type=Path, nargs="+")
    parser.add_argument("--log", type=Path)
    arguments = parser.parse_args(argv)
    inputs = [path for path in arguments.inputs if path.parts[0] != ".snakemake"]
    try:
        logging.basicConfig(
            filename=arguments.log,
            filemode="w",
            level=logging.INFO,
            format="%(message)s",
            force=True,
        )
        logging.raiseExceptions = False  # on a full disk, the error below says it once
        logging.captureWarnings(True)
        work(arguments.spec, inputs, arguments.outputs)
    except Exception as error:
        expected = isinstance(error, InputError | FitError | OSError)
        if not expected:
            logging.exception("A fault in bfthresholds:")
        cause = " ".join(f"{error if expected else repr(error)}".split())
        logging.error("error: %s", cause)
        print(f"error: {cause}", file=sys.stderr, flush=True)
        return False
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    logging.info("%s, with a peak of %.0f MB", receipts.FINISHED, peak)
    return True


def main(argv: list[str]) -> None:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    # Everything is on disk by then, and unloading PyMC or matplotlib is slow.
    os._exit(not succeeds(argv))
