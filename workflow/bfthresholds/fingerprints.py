"""Hashes that change exactly when a job's result could."""

import ast
import hashlib
import json
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bfthresholds.project import PACKAGE

# Libraries whose version can change a result.
LIBRARIES = {
    "arviz",
    "matplotlib",
    "numpy",
    "pandas",
    "pingouin",
    "pymc",
    "pytensor",
    "scipy",
    "statsmodels",
    "typst",
}


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _source(module: str) -> Path:
    return PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _imports(module: str) -> set[str]:
    names = set()
    for node in ast.walk(ast.parse(_source(module).read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


@cache
def _identity(name: str) -> str:
    return version(name) if name in LIBRARIES else file_hash(_source(name))


@cache
def code_of(stage: str) -> dict[str, str]:
    """The hashes of the modules that a stage imports, directly or not, and library versions."""
    found, waiting = {}, [f"bfthresholds.{stage}"]
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if top in LIBRARIES:
            found[top] = _identity(top)
        elif top == "bfthresholds" and name not in found and _source(name).is_file():
            found[name] = _identity(name)
            waiting += _imports(name)
    return found


def fingerprint(stage: str, settings: dict[str, Any]) -> str:
    content = json.dumps([code_of(stage), settings], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]
