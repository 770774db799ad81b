"""Interrupted, damaged, forgotten and contested runs, on the simulation alone."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from filelock import FileLock, SoftFileLock

from bfthresholds.runner import process
from bfthresholds.stages.judge import claims
from bfthresholds.stages.settings import Claims
from helpers import CHECKOUT, command, run

SETTINGS = "simulation: {conditions: 800, shards: %d}"
TINY = "conditions", "--config", "simulation={conditions: 3, replicates: 9, shards: 1}"
TABLE = "results/preprint/conditions.csv"


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    directory = tmp_path_factory.mktemp("whole")
    (directory / "config.yaml").write_text(SETTINGS % 1)
    run(directory, "conditions", "--cores", 1)
    return (directory / TABLE).read_bytes()


def rows(directory):
    return len((directory / TABLE).read_text().splitlines()) - 1


@pytest.mark.xdist_group("recovery")
def test_a_killed_run_resumes_and_keeps_its_shards(tmp_path, expected):
    (tmp_path / "config.yaml").write_text(SETTINGS % 4)
    with subprocess.Popen(
        command("run", "conditions", "--cores", 1), cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as running:
        next(line for line in running.stderr if line.startswith("2 of"))
        time.sleep(0.1)
        running.kill()
    done = sorted(tmp_path.glob("results/*/shards/*.npz"), key=os.path.getmtime)[:2]
    times = [path.stat().st_mtime_ns for path in done]
    assert len(done) == 2 and not (tmp_path / TABLE).exists()
    run(tmp_path, "conditions")
    assert (tmp_path / TABLE).read_bytes() == expected
    assert [path.stat().st_mtime_ns for path in done] == times


@pytest.mark.xdist_group("recovery")
def test_a_damaged_shard_is_named_and_another_cut_is_cleared(tmp_path, expected):
    (tmp_path / "config.yaml").write_text(SETTINGS % 2)
    run(tmp_path, "conditions")
    shard = tmp_path / "results/preprint/shards/2-of-2.npz"
    shard.write_bytes(shard.read_bytes()[:999])
    assert "2-of-2.npz: changed or damaged" in run(tmp_path, "conditions", check=False)
    shard.unlink()
    run(tmp_path, "conditions")
    assert shard.exists() and (tmp_path / TABLE).read_bytes() == expected
    shard.with_name("my-of-own.npz").write_text("mine")
    run(tmp_path, "conditions", "--config", "simulation.shards=1")
    assert {path.name for path in shard.parent.iterdir()} == {"1-of-1.npz", "my-of-own.npz"}


def test_new_settings_count_whatever_snakemake_remembers_or_is_told(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/config.yaml").write_text("rerun-triggers: mtime\nno-hooks: true")
    monkeypatch.setenv("SNAKEMAKE_PROFILE", str(tmp_path / "site"))
    run(tmp_path, *TINY)
    for path in tmp_path.glob("results/**/*.*"):
        os.utime(path, (time.time() + 3600,) * 2)
    backup = shutil.copytree(tmp_path / "results/preprint", tmp_path / "backup")
    run(tmp_path, *TINY, "seed=2", "simulation.conditions=4")
    assert rows(tmp_path) == 4
    shutil.rmtree(tmp_path / ".snakemake")
    shutil.copytree(backup, tmp_path / "results/preprint", dirs_exist_ok=True)
    run(tmp_path, *TINY, "simulation.conditions=5")
    assert rows(tmp_path) == 5


def test_a_dry_run_of_other_settings_leaves_the_results_current(tmp_path):
    run(tmp_path, *TINY)
    planned = run(tmp_path, *TINY, "seed=2", "--dry-run")
    assert "rule simulate" in planned and "Warning" not in planned
    assert "Nothing to be done" in run(tmp_path, *TINY)


def test_plain_snakemake_reads_settings_by_the_same_rules(tmp_path):
    (tmp_path / "config.yaml").write_text(
        "simulation: {conditions: 3, replicates: 9, shards: 1}\nscenarios: {1_2344_5678: {}}"
    )
    snakemake = [
        sys.executable,
        "-m",
        "snakemake",
        "conditions",
        "-s",
        CHECKOUT / "Snakefile",
        "-c1",
    ]
    subprocess.run([*snakemake, "--config", "run=1_2344_5678"], cwd=tmp_path, check=True)
    assert (tmp_path / "results/1_2344_5678/conditions.csv").exists()


def test_a_users_file_at_an_outputs_path_is_never_overwritten(tmp_path):
    (tmp_path / TABLE).parent.mkdir(parents=True)
    (tmp_path / TABLE).write_text("mine")
    assert f"error: {TABLE}: " in run(tmp_path, *TINY, "--forceall", check=False)
    assert (tmp_path / TABLE).read_text() == "mine"


def test_a_result_that_another_scenario_reads_is_never_overwritten(tmp_path):
    (tmp_path / "results").mkdir()
    (tmp_path / "scratch").mkdir()
    (tmp_path / "results/preprint").symlink_to(tmp_path / "scratch")
    run(tmp_path, *TINY)
    (tmp_path / "config.yaml").write_text(f"scenarios: {{b: {{simulation: {{table: {TABLE}}}}}}}")
    before = (tmp_path / TABLE).read_bytes()
    assert f"scenario b reads {TABLE}" in run(tmp_path, *TINY, "seed=2", check=False)
    assert (tmp_path / TABLE).read_bytes() == before


def test_short_options_and_a_home_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "home").write_text("a file, so that not even root can write below it")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    printed = run(tmp_path, "-c", 1, "-d", "study", *TINY, "--snakemake-log")
    assert "Provided cores: 1" in printed and rows(tmp_path / "study") == 3
    assert not (tmp_path / "results").exists()


def test_a_summary_does_not_wait_for_the_lock(tmp_path):
    with FileLock(tmp_path / ".snakemake/run.lock"):
        done = subprocess.run(
            command("run", *TINY, "--summary"),
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=90,
        )
    assert TABLE in done.stdout and done.returncode == 0


def test_ctrl_c_ends_the_wait_for_the_lock(tmp_path):
    with (
        FileLock(tmp_path / ".snakemake/run.lock"),
        subprocess.Popen(
            command("run", *TINY), cwd=tmp_path, stderr=subprocess.PIPE, text=True
        ) as waiting,
    ):
        assert "Another run" in waiting.stderr.readline()
        waiting.send_signal(signal.SIGINT)
        assert not waiting.communicate(timeout=15)[1] and waiting.returncode


def test_output_that_nobody_reads_is_a_quiet_failure():
    reader, writer = os.pipe()
    os.close(reader)
    line = command("bf", "--t", 2, "--n", 20)
    done = subprocess.run(line, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_file_system_without_flock_gets_a_marker_file(tmp_path, monkeypatch):
    def unavailable(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("fcntl.flock", unavailable)
    lock = process.hold_directory.__wrapped__()
    assert isinstance(lock, SoftFileLock) and lock.is_locked
    lock.release()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--config thresholds=[1]", "thresholds must be above 1, not 1"),
        (
            "results/a/paper.pdf --config scenarios.a.simulation.group_ratio=2",
            "group_ratio applies",
        ),
        ("-c x", "number of cores"),
        ("--allowed-rules paper", "outdated results"),
    ],
)
def test_bad_input_stops_the_run_before_any_job(tmp_path, arguments, message):
    (line,) = run(tmp_path, *arguments.split(), check=False).splitlines()
    assert line.startswith("error: ") and message in line
    assert not (tmp_path / "results").exists()


def test_a_failure_shows_its_cause_and_its_log(tmp_path):
    printed = run(tmp_path, "results/preprint/tables/cells.csv", *TINY[1:], check=False)
    cause, log = printed.splitlines()[-2:]
    assert cause == "error: the analyses need 10 conditions or more, not 3"
    assert log.endswith("results/preprint/logs/binned_tests.log")


@pytest.mark.xdist_group("recovery")
def test_a_supplied_table_is_never_remade_and_gets_no_verdicts_at_another_size(tmp_path, expected):
    (tmp_path / TABLE).parent.mkdir(parents=True)
    (tmp_path / TABLE).write_bytes(expected)
    (tmp_path / "config.yaml").write_text(f"simulation: {{table: {TABLE}}}")
    assert TABLE in run(tmp_path, "conditions", check=False)
    (tmp_path / "config.yaml").write_text(f"scenarios: {{b: {{simulation: {{table: {TABLE}}}}}}}")
    run(tmp_path, "results/b/tables/scope.json")
    assert (tmp_path / TABLE).read_bytes() == expected
    assert (tmp_path / "results/b/conditions.csv").read_bytes() == expected
    scope = json.loads((tmp_path / "results/b/tables/scope.json").read_text())
    assert "table's size" in claims.refusal(
        Claims.model_construct(changed={}, conditions=10_000), scope
    )
