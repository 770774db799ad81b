import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

from bfthresholds import InputError
from bfthresholds.runner import environment, fingerprints, launch, slurm
from bfthresholds.runner.files import atomically
from bfthresholds.runner.project import PACKAGE
from bfthresholds.stages.simulate.merge import merge
from helpers import command, run, simulated


@pytest.fixture
def shards(tmp_path):
    paths = [tmp_path / f"{number}-of-3.npz" for number in (1, 2, 3)]
    for path, rows in zip(paths, np.array_split(np.arange(7), 3), strict=True):
        np.savez(path, table=simulated("statistics", 7, 20, rows))
    return paths


def test_merge_gives_the_unsharded_table(shards):
    assert np.array_equal(merge(shards, 7), simulated("statistics", 7, 20))


@pytest.mark.parametrize("spoil", [lambda own, other: own[:-30], lambda own, other: other])
def test_merge_refuses_a_bad_shard(shards, spoil):
    shards[1].write_bytes(spoil(shards[1].read_bytes(), shards[2].read_bytes()))
    with pytest.raises(InputError, match=r"2-of-3\.npz does not hold conditions 4 to 5"):
        merge(shards, 7)


def test_a_failed_write_keeps_the_old_file_and_names_it(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("old")
    with pytest.raises(OSError, match=r"No space left.*table\.csv"), atomically(path) as partial:
        partial.write_text("half")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_fingerprint_covers_packages_the_worker_and_indirect_libraries():
    code = fingerprints.code_of("stages.analyse.fit_cells")
    own = ["__init__", "stages", "stages.models", "numerics", "runner.environment"]
    assert {"numba", "xarray", *(f"bfthresholds.{name}" for name in own)} <= set(code)
    assert "bfthresholds.planning.plan_text" not in code and "matplotlib" not in code


def test_relative_imports_are_followed(tmp_path):
    (tmp_path / "a.py").write_text(
        "from . import chi\ndef f():\n    from ..ttest.kernel import BLOCK"
    )
    found = fingerprints.imports("bfthresholds.numerics.a", tmp_path / "a.py")
    assert set(found) == {"bfthresholds.numerics.chi", "bfthresholds.ttest.kernel"}


def test_every_library_that_a_job_imports_is_fingerprinted():
    no_jobs = "runner", "cli", "app"
    modules = [name for name in PACKAGE.rglob("*.py") if name.parent.name not in no_jobs]
    imported = {
        n.partition(".")[0] for m in modules for n in fingerprints.imports("bfthresholds.a", m)
    }
    assert imported - sys.stdlib_module_names - set(fingerprints.LIBRARIES) == {
        "bfthresholds",
        "tqdm",
    }


def test_a_job_ignores_the_users_pytensorrc_and_has_its_own_arviz_stamp(tmp_path):
    (tmp_path / ".pytensorrc").write_text("[global]\nfloatX = float32\noptimizer = None")
    script = (
        f"import pathlib, {environment.__name__} as e; e.isolate("
        "pathlib.Path('own').resolve());import arviz, pytensor; print(pytensor.config.floatX, "
        "pytensor.config.optimizer)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"HOME": str(tmp_path)},
        text=True,
    )
    assert printed.split()[0] == "float64" and printed.split()[1] != "None"
    assert not (tmp_path / ".cache/arviz").exists()


@pytest.mark.parametrize(
    ("accounts", "age", "chosen"),
    [("slurmdbd", 5, "sacct"), ("none", 300, "squeue"), ("none", 0, "squeue"), ("none", 60, None)],
)
def test_slurm_is_polled_in_a_way_that_cannot_lose_a_job(
    tmp_path, monkeypatch, accounts, age, chosen
):
    shown = f"AccountingStorageType = accounting_storage/{accounts}\nMinJobAge = {age} sec"
    (tmp_path / "scontrol").write_text(f"#!/bin/sh\necho '{shown}'")
    (tmp_path / "scontrol").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    if chosen:
        assert slurm.status_command() == chosen
    else:
        with pytest.raises(InputError, match="forgets a job after 60 s"):
            slurm.status_command()
    monkeypatch.setattr(sys, "executable", "/my programs/python")
    with pytest.raises(InputError, match="no spaces"):
        slurm.arguments()


def test_a_forked_job_gives_the_bytes_of_one_on_its_own(tmp_path):
    """The fork server has imported other stages' libraries, none of which may leave a trace."""
    figure, settings = "results/preprint/figures/figure_4.pdf", "simulation.conditions=300"
    targets = figure, "results/preprint/tables/cross_check.csv"
    run(tmp_path, *targets, "--config", settings, "simulation.engine=exact")
    forked = (tmp_path / figure).read_bytes()
    (spec,) = tmp_path.glob(".snakemake/jobs/present.cell_figures/*.json")
    receipt = json.loads((tmp_path / f"results/.receipts/{figure[8:]}.json").read_text())
    outputs = [path.relative_to(tmp_path) for path in (tmp_path / figure).parent.iterdir()]
    (tmp_path / figure).unlink()
    arguments = spec, "--log", "log", "--outputs", *outputs, "--inputs", *receipt["inputs"]
    subprocess.run([sys.executable, "-P", launch.__file__, *arguments], cwd=tmp_path, check=True)
    assert (tmp_path / figure).read_bytes() == forked


@pytest.mark.parametrize("victim", ["run", "job", "launcher", "Ctrl+C"])
def test_no_process_outlives_a_kill(tmp_path, victim):
    slow = "simulation={conditions: 400, replicates: 1000000, shards: 1}"
    line = command("run", "conditions", "--config", slow)
    with psutil.Popen(
        line, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as running:
        log = tmp_path / "results/preprint/logs/simulate-1-of-1.log"
        while not (log.exists() and log.read_text()):
            assert running.poll() is None
            time.sleep(0.05)
        everyone = running.children(recursive=True)
        (launcher,) = (each for each in everyone if launch.__file__ in each.cmdline())
        (job,) = (each for each in everyone if each.ppid() != running.pid)
        if victim == "Ctrl+C":
            os.killpg(running.pid, signal.SIGINT)
        else:
            {"run": running, "job": job, "launcher": launcher}[victim].kill()
        # Standard error closes only when all who share it have gone.
        printed = running.communicate(timeout=15)[1]
    assert running.returncode and not list(tmp_path.glob("results/*/shards/*"))
    assert "stopped before its end" in printed if victim in ("job", "launcher") else not printed
