"""One step of the workflow as its stage sees it: settings, and the files that its rule declared."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bfthresholds.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


# Columns that may look like numbers.
TEXT = {"scenario": str, "published": str}


@dataclass(frozen=True)
class Job:
    """Files are reached by name, so a stage cannot use one that Snakemake does not track."""

    settings: dict[str, Any]
    inputs: list[Path]
    outputs: list[Path]
    fingerprint: str = ""

    def input(self, name: str) -> Path:
        (path,) = (path for path in self.inputs if path.name == name)
        return path

    def read_table(self, name: str) -> "pd.DataFrame":
        return read_table(self.input(name))

    def read_json(self, name: str) -> Any:
        return json.loads(self.input(name).read_text(encoding="utf-8"))

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        (path,) = (path for path in self.outputs if path.name == name)
        with atomically(path) as partial:
            yield partial

    def write_table(self, name: str, table: "pd.DataFrame") -> None:
        with self.writing(name) as partial:
            table.to_csv(partial, index=False, float_format="%.12g", lineterminator="\n")

    def write_json(self, name: str, content: Any) -> None:
        with self.writing(name) as partial:
            partial.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def read_table(path: Path) -> "pd.DataFrame":
    # Imported here because simulation jobs are short and need no pandas.
    import pandas as pd

    # Only an empty cell is missing: a scenario called "NA" is not.
    try:
        return pd.read_csv(path, keep_default_na=False, na_values=[""], dtype=TEXT)
    except ValueError:
        raise InputError(f"{path} is damaged: delete it and run again") from None


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yield a path to write, which replaces `path` only once it is whole and on disk."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        partial.unlink(missing_ok=True)
