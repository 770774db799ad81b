"""The job that turns a Typst template, the run's tables and its figures into a PDF.

Tables and settings reach the template as JSON, so no text of a user's is read as markup.
"""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import typst

from bfthresholds.job import Job, read_table


def _records(path: Path) -> list[dict[str, Any]]:
    table = read_table(path)
    return table.astype(object).where(table.notna(), None).to_dict("records")


def run(job: Job) -> None:
    (output,) = job.outputs
    data: dict[str, Any] = {"settings": job.settings}
    with tempfile.TemporaryDirectory() as folder:
        for path in job.inputs:
            if path.suffix == ".csv":
                data[path.stem] = _records(path)
            elif path.suffix == ".json":
                data[path.stem] = job.read_json(path.name)
            else:
                shutil.copyfile(path, Path(folder, path.name))
        Path(folder, "data.json").write_text(json.dumps(data), encoding="utf-8")
        document = typst.compile(Path(folder, f"{output.stem}.typ"), ignore_system_fonts=True)
    with job.writing(output.name) as partial:
        partial.write_bytes(document)
