"""The workflow's wall time in an empty folder, beside that of release 0.1.0 in the same run.

The release is taken from git's history, and runs on this environment's libraries.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RELEASE = "d428d69"
CHECKOUT = Path(__file__).resolve().parents[1]
RUNS = {
    "the paper": [],
    "with the default Cauchy scale": ["--config", "run=[cauchy-0.707]"],
    "with the informed prior": ["--config", "run=[informed]"],
    "sensitivity (15 scenarios; 12 in the release)": ["sensitivity"],
}
# Enough to fill the caches of compiled code.
WARM_UP = ["--config", "simulation.replicates=100"]


def wall_seconds(checkout: Path, arguments: list[str]) -> float:
    module = "cli.main" if checkout == CHECKOUT else "cli"
    script = f"from bfthresholds.{module} import main; main()"
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", script, "run", *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(checkout / "workflow")},
            check=True,
            capture_output=True,
        )
        return time.perf_counter() - start


if __name__ == "__main__":
    print(f"The workflow on {os.cpu_count()} cores (wall time)")
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        both = CHECKOUT, Path(release)
        for checkout in both:
            subprocess.run([sys.executable, "-m", "compileall", "-q", checkout / "workflow"])
            wall_seconds(checkout, WARM_UP)
        for name, arguments in RUNS.items():
            now, then = (wall_seconds(checkout, arguments) for checkout in both)
            print(f"  {name:<54}{now:>11.2f} s   {now / then:.2f} of the release's {then:.1f} s")
    print(f"  {'policy (not in the release)':<54}{wall_seconds(CHECKOUT, ['policy']):>11.2f} s")
