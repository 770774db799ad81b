"""Print envs/environment.yaml from the pins in envs/requirements.txt."""

from pathlib import Path

from packaging.requirements import Requirement

PYTHON = "3.11"
# Taken from conda-forge, for its optimised builds. Snakemake is not there, so pip does the rest.
FROM_CONDA = ("h5py", "numpy", "scipy")

platform = {
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
    "sys_platform": "linux",
    "platform_machine": "x86_64",
}
lines = Path(__file__).with_name("requirements.txt").read_text().splitlines()
pins = [pin for pin in map(Requirement, lines) if not pin.marker or pin.marker.evaluate(platform)]

print("# Generated from requirements.txt by `make pins`.")
print("name: bfthresholds\nchannels:\n  - conda-forge\ndependencies:")
print(f"  - python={PYTHON}")
print(*(f"  - {pin.name}{pin.specifier}" for pin in pins if pin.name in FROM_CONDA), sep="\n")
print("  - pip\n  - pip:")
print(*(f"      - {p.name}{p.specifier}" for p in pins if p.name not in FROM_CONDA), sep="\n")
