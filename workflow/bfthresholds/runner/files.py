"""Reading and hashing our own files, and writing one whole or not at all."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bfthresholds.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

# Columns that may look like numbers.
TEXT = {"scenario": str, "published": str}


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


def store(path: Path, content: bytes) -> None:
    """For a file named after its content, which other processes may be reading."""
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        own = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
        own.write_bytes(content)
        own.replace(path)


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_table(path: Path) -> "pd.DataFrame":
    # Imported here because simulation jobs are short and need no pandas.
    import pandas as pd

    # Only an empty cell is missing: a scenario called "NA" is not.
    try:
        return pd.read_csv(path, keep_default_na=False, na_values=[""], dtype=TEXT)
    except ValueError:
        raise InputError(f"{path} is damaged: delete it and run again") from None
