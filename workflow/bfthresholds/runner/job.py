"""One step of the workflow as its stage sees it: settings, and the files that its rule declared."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict

from bfthresholds.numerics.checks import Floats
from bfthresholds.runner import receipts
from bfthresholds.runner.files import atomically, read_table

if TYPE_CHECKING:
    import pandas as pd


class Settings(BaseModel):
    """The part of the configuration that a job depends on."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, ser_json_inf_nan="constants"
    )


S = TypeVar("S", bound=Settings, covariant=True)


@dataclass(frozen=True)
class Job(Generic[S]):
    """Files are reached by name, so a stage cannot use one that Snakemake does not track."""

    settings: S
    inputs: list[Path]
    outputs: list[Path]
    fingerprint: str
    # Hashed before the job reads them, so that an edit during the job leaves it out of date.
    input_hashes: dict[str, str]

    def input(self, name: str) -> Path:
        (path,) = (path for path in self.inputs if path.name == name)
        return path

    def read_table(self, name: str) -> "pd.DataFrame":
        return read_table(self.input(name))

    def read_tables(self) -> "dict[str, pd.DataFrame]":
        return {path.stem: read_table(path) for path in self.inputs if path.suffix == ".csv"}

    def read_json(self, name: str) -> Any:
        return json.loads(self.input(name).read_text(encoding="utf-8"))

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        (path,) = (path for path in self.outputs if path.name == name)
        with atomically(path) as partial:
            yield partial
            receipts.write(path, partial, self.fingerprint, self.input_hashes)

    def write_table(self, name: str, table: "pd.DataFrame") -> None:
        with self.writing(name) as partial:
            table.to_csv(partial, index=False, float_format="%.12g", lineterminator="\n")

    def write_array(self, name: str, columns: list[str], rows: Floats) -> None:
        """As `write_table`, for jobs too short to import pandas."""
        with self.writing(name) as partial:
            np.savetxt(partial, rows, "%.12g", ",", header=",".join(columns), comments="")

    def write_json(self, name: str, content: Any) -> None:
        with self.writing(name) as partial:
            partial.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
