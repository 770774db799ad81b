"""Where the workflow's own files are: in the checkout, or inside an installed package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]


def configuration_files(directory: Path) -> list[Path]:
    """The shipped `config.yaml`, then the working directory's if it has one of its own."""
    shipped, own = ROOT / "config.yaml", directory.resolve() / "config.yaml"
    return [shipped, own] if own.is_file() and own != shipped else [shipped]
