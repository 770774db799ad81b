from pathlib import Path

from bfthresholds.runner.process import choose_interpreter
from bfthresholds.runner.project import ROOT
from bfthresholds.stages import settings

ENVIRONMENT = ROOT / "envs" / "environment.yaml"
TEMPLATES = ROOT / "workflow" / "paper"

choose_interpreter(workflow)

# With `exec`, a job that no fork server runs is Snakemake's own child, and notices if that is killed.
WORKER = (
    'PYTHONPATH="$BFTHRESHOLDS_PATH" exec "$BFTHRESHOLDS_PYTHON"'
    ' -P "$BFTHRESHOLDS_LAUNCH" {params.job:q}'
    " --log {log:q} --outputs {output:q} --inputs {input:q}"
)


def tables(*names, folder="results/{scenario}"):
    return [f"{folder}/tables/{name}.csv" for name in names]


def reported(path, category="{scenario}"):
    """Mark an output for Snakemake's report, with the caption of the same name."""
    name = Path(path).stem
    labels = {"item": name.replace("_", " ")}
    return report(path, caption=f"../report/{name}.rst", category=category, labels=labels)


def figures(*names, folder="results/{scenario}", category="{scenario}"):
    stems = [f"{folder}/figures/{name}" for name in names]
    return [f"{stem}.pdf" for stem in stems] + [reported(f"{stem}.png", category) for stem in stems]


def outputs_of(*producers, suffix=""):
    return [str(path) for each in producers for path in each.output if path.endswith(suffix)]
