"""Hashes that change whenever a job's result could."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from bfthresholds.runner.files import file_hash
from bfthresholds.runner.project import PACKAGE

TOP = PACKAGE.name
WORKER = f"{TOP}.runner.worker"
_XARRAY = ("xarray", "h5netcdf", "h5py", "pandas")
_PYTENSOR = ("pytensor", "numba", "llvmlite", "scipy")
# For each import, the distributions whose version can change what it computes or writes.
LIBRARIES = {
    "charset_normalizer": ("charset-normalizer",),
    "matplotlib": ("matplotlib", "fonttools", "pillow"),
    "numba": ("numba", "llvmlite"),
    "numpy": ("numpy",),
    "pandas": ("pandas",),
    "pingouin": ("pingouin", "scipy"),
    "pydantic": ("pydantic",),
    "pymc": ("pymc", "arviz", *_PYTENSOR, *_XARRAY),
    "pyreadstat": ("pyreadstat",),
    "pytensor": _PYTENSOR,
    "python_calamine": ("python-calamine",),
    "ruamel": ("ruamel.yaml",),
    "scipy": ("scipy",),
    "statsmodels": ("statsmodels", "scipy"),
    "typst": ("typst",),
    "xarray": _XARRAY,
}


@cache
def _source(module: str) -> Path | None:
    stem = PACKAGE.parent.joinpath(*module.split("."))
    return next((p for p in (stem / "__init__.py", stem.with_suffix(".py")) if p.is_file()), None)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, without the expressions, which hold no import and most of the nodes."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


def imports(module: str, source: Path) -> Iterator[str]:
    """The modules that a file takes something from, wherever in it the import stands."""
    package = module if source.stem == "__init__" else module.rpartition(".")[0]
    for node in _statements(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield name if _source(name := f"{origin}.{alias.name}") else origin


@cache
def _scan(module: str, source: Path) -> tuple[str, list[str]]:
    return file_hash(source), list(imports(module, source))


@cache
def code_of(stage: str) -> dict[str, str]:
    """The hashes of the modules that a job runs, and the versions of its libraries."""
    # The top package only gathers the library's public names: a job needs none of those for it.
    found = {f"{TOP}.__init__": file_hash(PACKAGE / "__init__.py")}
    found["python"] = "{}.{}".format(*sys.version_info)
    waiting = [f"{TOP}.{stage}", WORKER]
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        found |= {library: _version(library) for library in LIBRARIES.get(top, ())}
        if top == TOP and name not in found and (source := _source(name)):
            found[name], imported = _scan(name, source)
            waiting += imported + [name.rpartition(".")[0]] * (name.count(".") > 1)
    return found


_version = cache(version)


def fingerprint(stage: str, settings: Any) -> str:
    content = json.dumps([code_of(stage), settings], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]
