"""Build the paper, or other targets, with Snakemake."""

import os
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from bfthresholds.errors import InputError
from bfthresholds.runner import environment

EXAMPLES = """\
  bfthresholds run                                   the paper, in ./results
  bfthresholds run sensitivity --cores 2
  bfthresholds run --configfile mine.yaml --directory study
  bfthresholds run --config simulation.conditions=500 scenarios.cauchy-0.5.seed=1
  bfthresholds run --dry-run                         other options go on to Snakemake

A TARGET is paper (the default), sensitivity, policy, conditions, or a file under results/."""
TARGETS = "paper", "sensitivity", "policy", "conditions"
# Snakemake's options with which it reports on the workflow instead of running it.
REPORTS = (
    "dryrun summary detailed_summary dag rulegraph filegraph d3dag lint list_rules "
    "list_target_rules list_changes list_untracked report touch unlock delete_all_output "
    "delete_temp_output archive cleanup_metadata conda_create_envs_only until omit_from"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [TARGET ...] [OPTION ...]"
    # Or Snakemake would take --dir for its own --directory.
    parser.allow_abbrev = True
    add = parser.add_argument
    add(
        "--configfile",
        "--configfiles",
        action="extend",
        nargs="+",
        default=[],
        metavar="F",
        help="settings that override the defaults",
    )
    add(
        "--config",
        "-C",
        action="extend",
        nargs="+",
        default=[],
        metavar="KEY=VALUE",
        help="single settings, which override the files",
    )
    add(
        "--directory",
        "-d",
        type=Path,
        default=Path(),
        metavar="D",
        help="where results/ goes (default: here)",
    )
    add("--cores", "-c", nargs="?", const="all", metavar="N", help="cores to use (default: all)")
    add("--slurm", action="store_true", help="submit the jobs to Slurm")
    add(
        "--snakemake-log", action="store_true", help="show Snakemake's own log in place of progress"
    )


def _is_target(word: str) -> bool:
    return word in TARGETS or (word.startswith("results/") and not word.endswith((".yaml", ".yml")))


def _headline(path: Path) -> Iterator[str]:
    yield from (f"\n{textwrap.fill(text, 100)}" for text in path.read_text("utf-8").splitlines())
    yield ""


def _outcome(results: Path, targets: list[str], scenarios: list[str]) -> Iterator[str]:
    for target in targets or ["paper"]:
        if target == "paper":
            if len(scenarios) == 1:
                yield from _headline(results / scenarios[0] / "summary.txt")
            yield from (f"The paper: {results / name / 'paper.pdf'}" for name in scenarios)
        elif target == "conditions":
            yield from (
                f"The conditions: {results / name / 'conditions.csv'}" for name in scenarios
            )
        elif target == "sensitivity":
            yield f"The sensitivity report: {results / 'sensitivity.pdf'}"
        elif target == "policy":
            yield from _headline(results / "policy" / "recommendation.txt")
            yield f"The policy report: {results / 'policy.pdf'}"


def execute(arguments: Namespace) -> None:
    environment.collect_seldom()
    from bfthresholds.runner import configuration, progress, slurm
    from bfthresholds.runner.project import ROOT

    # A target may follow a list of files or settings.
    trailing = list(filter(_is_target, arguments.configfile + arguments.config))
    files = [Path(name) for name in arguments.configfile if name not in trailing]
    settings = [setting for setting in arguments.config if setting not in trailing]
    directory = arguments.directory.resolve()
    config = configuration.load_configuration(directory, files, settings)

    for name in config.faults.keys() - config.scenarios.keys():
        if any(word.startswith(f"results/{name}/") for word in trailing + arguments.snakemake):
            raise InputError(config.faults[name])

    profile = ROOT / "workflow" / "profiles" / ("slurm" if arguments.slurm else "local")
    command = [*trailing, *arguments.snakemake, *(slurm.arguments() if arguments.slurm else ())]
    command += ["--snakefile", str(ROOT / "Snakefile"), "--workflow-profile", str(profile)]
    command += ["--directory", str(directory)]
    # Locally, Snakemake takes --jobs for --cores.
    if (
        arguments.cores
        or arguments.slurm
        or not any(w.startswith(("-j", "--jobs")) for w in command)
    ):
        command += ["--cores", arguments.cores or "all"]
    command += ["--config", configuration.hand_over(config, directory)]
    # Snakemake keeps a cache in the home folder, and stops if it cannot.
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    os.environ["XDG_CACHE_HOME"] = str(environment.writable(cache, directory))

    succeeded, asked = progress.run(command, arguments.snakemake_log)
    if not succeeded:
        sys.exit(1)
    if not any(getattr(asked, option, None) for option in REPORTS.split()):
        for line in _outcome(arguments.directory / "results", list(asked.targets), config.run):
            print(line)
