"""Telling Snakemake which jobs are out of date, and stopping it from overwriting others' files.

Every job gets one more input, a file that is rewritten at each run. For a job whose receipts hold,
it is marked ancient. For any other, it is a newer input, which Snakemake acts on whatever its
`--rerun-triggers` are.
"""

import os
import sys
import uuid
from collections.abc import Iterable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from bfthresholds.runner import receipts
from bfthresholds.runner.files import file_hash
from bfthresholds.runner.process import hold_directory, start_fork_server

NOW = Path(".snakemake/now")


class Freshness:
    def __init__(self, workflow: Any, supplied: dict[str, Path]) -> None:
        """`supplied` has the table of each scenario that names one."""
        self.workflow, self.supplied = workflow, supplied
        self.hashed = cache(file_hash)

    def watch(self) -> None:
        for rule in self.workflow.rules:
            rule.set_input(partial(self._input, rule))

    def _input(self, rule: Any, wildcards: Any) -> str:
        # A cluster's job builds its own small graph, after the decision to run it was made.
        if not self.workflow.is_main_process:
            return ancient(str(NOW))
        started = self._started
        if not rule.output:
            return ancient(str(NOW))
        outputs, (log,) = (
            [Path(name.apply_wildcards(dict(wildcards))) for name in names]
            for names in (rule.output, rule.log)
        )
        existing = [path for path in outputs if os.path.lexists(path)]
        self._refuse_foreign(
            path for path in existing if not receipts.is_ours(path, log, self.hashed)
        )
        fingerprint = Path(rule.params.job(wildcards)).stem
        if existing == outputs and all(self._current(path, fingerprint) for path in outputs):
            return ancient(str(NOW))
        self._refuse_supplied(outputs)
        for path in existing:
            if path.stat().st_mtime >= started:  # a wrong clock, or a coarse one
                os.utime(path, (started - 1, started - 1))
        return str(NOW)

    @property
    def _executing(self) -> bool:
        return bool(self.workflow.execution_settings) and not self.workflow.dryrun

    @cached_property
    def _started(self) -> float:
        """Prepare for jobs if any may run, and then note the time."""
        if self.workflow.dag_settings.allowed_rules or (self._executing and self.workflow.touch):
            sys.exit(
                "error: --allowed-rules and --touch would pass outdated results off as current"
            )
        NOW.parent.mkdir(exist_ok=True)
        if self._executing:
            hold_directory()
            start_fork_server(self.workflow)
        # New content, or Snakemake would go by the checksum.
        NOW.write_text(uuid.uuid4().hex)
        return NOW.stat().st_mtime

    def _current(self, result: Path, fingerprint: str) -> bool:
        receipt = receipts.read(result)
        if not receipt or receipt[:2] != (self.hashed(result), fingerprint):
            return False
        inputs = zip(receipt.input_paths(), receipt.inputs.values(), strict=True)
        return all(path.is_file() and self.hashed(path) == sha256 for path, sha256 in inputs)

    def _refuse_foreign(self, paths: Iterable[Path]) -> None:
        if names := ", ".join(map(str, paths)):
            sys.exit(
                f"error: {names}: changed or damaged since this workflow wrote it, or not its own. "
                "Move or delete it, and run again."
            )

    def _refuse_supplied(self, outputs: list[Path]) -> None:
        for name, sources in self._sources.items():
            if sources.intersection(path.resolve() for path in outputs):
                sys.exit(
                    f"error: scenario {name} reads {self.supplied[name]}, which this run would "
                    "overwrite. Copy that table out of results/, and name the copy."
                )

    @cached_property
    def _sources(self) -> dict[str, set[Path]]:
        """Each supplied table and, if it is one of our results, the shards behind it."""
        sources = {
            name: {table.resolve()} for name, table in self.supplied.items() if table.exists()
        }
        for result in receipts.RESULTS.glob("*/conditions.csv"):
            for paths in sources.values():
                if result.resolve() in paths and (receipt := receipts.read(result)):
                    paths.update(path.resolve() for path in receipt.input_paths())
        return sources
