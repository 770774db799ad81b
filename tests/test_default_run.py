"""The full study, as `make paper` builds it."""

import hashlib
import json
import re
import subprocess

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from pypdf import PdfReader

from helpers import STRAY, command, pdf_text, run

pytestmark = pytest.mark.xdist_group("workflow")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    directory = tmp_path_factory.mktemp("default") / "répertoire with spaces"
    directory.mkdir()
    (directory / "printed.txt").write_text(run(directory))
    return directory / "results" / "preprint"


def table(results, name):
    return pd.read_csv(results / "tables" / f"{name}.csv")


def test_a_run_ends_on_its_result_and_its_paper_within_30_lines(results):
    lines = (results.parents[1] / "printed.txt").read_text().splitlines()
    assert len(lines) <= 30 and lines[-1].endswith("results/preprint/paper.pdf")
    assert f"{table(results, 'means')['mean'][0]:.3f}" in " ".join(lines)


def test_no_job_needs_more_memory_than_its_rule_asks_for(results):
    planned = run(results.parents[1], "--dry-run", "--forceall")
    asked = re.findall(r"log: (\S+)\n(?:.*\n)*?.*mem_mb=(\d+)", planned)
    assert len(asked) > 15
    for log, limit in asked:
        peak = re.search(r"peak of (\d+) MB", (results.parents[1] / log).read_text())
        assert int(peak[1]) < int(limit), log


def test_a_second_call_does_nothing(results):
    assert "Nothing to be done" in run(results.parents[1])


def test_matches_the_stored_results_and_notices_a_change(results, tmp_path):
    assert subprocess.run(command("compare", results)).returncode == 0
    (tmp_path / "tables").symlink_to(results / "tables")
    (tmp_path / "findings.csv").symlink_to(results / "findings.csv")
    (tmp_path / "claims.csv").write_text(
        (results / "claims.csv").read_text().replace(",differs,", ",replicates,", 1)
    )
    done = subprocess.run(command("compare", tmp_path), capture_output=True, text=True)
    assert done.returncode == 1 and "verdict: replicates, expected differs" in done.stdout


def test_means_lie_near_the_population_with_the_analytic_intervals(results):
    means = table(results, "means")
    assert ((means["mean"] - means["population"]).abs() < 3.5 * means["se"]).all()
    # A 2.5% quantile of 4,000 draws has a Monte Carlo error near 0.05 standard errors.
    for end, side in ("low", -1), ("high", 1):
        assert ((means[end] - means["mean"]) / means["se"]).to_numpy() == pytest.approx(
            side * 1.96, abs=0.2
        )


def test_regressions_lie_within_sampling_error_of_independent_runs(results):
    found = table(results, "regression_coefficients").set_index(["outcome", "term"])["mean"]
    terms = "centred_intercept", "effect", "n", "median_pooled_sd"
    for outcome, expected in {
        "ratio": [(9.51, 0.14), (10.28, 0.13), (0.0896, 0.0015), (-12.21, 0.16)],
        "median_log_bf_h1": [(25.24, 0.40), (32.10, 0.46), (0.267, 0.005), (-30.96, 0.49)],
        "median_log_bf_h0": [(2.101, 0.008), (1.088, 0.005)],
    }.items():
        for term, (mean, sd) in zip(terms, expected, strict=False):
            assert abs(found[outcome, term] - mean) < 3.5 * sd


def test_pymc_agrees_with_quadrature(results):
    coefficients = table(results, "regression_coefficients")
    assert (
        (coefficients["mean"] - coefficients["analytic_mean"]).abs() < 4 * coefficients["mcse"]
    ).all()
    first = table(results, "paired_tests").iloc[0]
    assert abs(first["log_bf10_savage_dickey"] - first["log_bf10"]) < 0.2
    with xr.open_dataset(results / "posteriors" / "cells.nc", group="posterior") as draws:
        assert draws["delta"].shape == (4, 1000, 200)


def test_every_claim_gets_a_verdict(results):
    claims = pd.read_csv(results / "claims.csv")
    released = ["claim", "published", "replicated", "uncertainty", "verdict", "note", "section"]
    assert list(claims)[:7] == released and claims["claim"].is_unique
    assert np.isfinite(claims["replicated"]).all()
    assert "not comparable" not in set(claims["verdict"])


def test_population_regressions_match_the_mean_of_40_independent_runs(results):
    found = table(results, "readings").drop_duplicates("id").set_index("id")["value"]
    for claim, (mean, sd) in {
        "ratio_intercept": (9.51, 0.14),
        "ratio_effect": (10.28, 0.13),
        "ratio_sd": (-12.21, 0.16),
        "ratio_r2": (0.695, 0.003),
        "h1_effect": (32.10, 0.46),
        "h1_n": (0.267, 0.005),
        "h0_effect": (1.088, 0.005),
        "h0_r2": (0.909, 0.002),
    }.items():
        assert abs(found[claim] - mean) < 3.5 * sd / np.sqrt(40)


def test_the_first_page_has_the_findings_and_the_cost_with_its_conditions(results):
    first = pdf_text(results / "paper.pdf").split("Introduction")[0]
    assert all(f"{mean:.3f}" in first for mean in table(results, "means")["mean"])
    assert all(
        figure in first for figure in ("3.5%", "39%", "8.8%", "87%", "36.8%", "1 of 11", "1.414")
    )
    assert "0.54" in first and "0.31" in first
    assert (
        "Table B" in PdfReader(results / "paper.pdf").pages[0].extract_text().split("Table A")[-1]
    )


def test_the_paper_has_no_stray_code(results):
    assert not re.search(STRAY, pdf_text(results / "paper.pdf"))


def test_a_cell_whose_ratio_is_below_one_has_a_negative_effect(results):
    tests = table(results, "cell_tests").query("test == 'ratio' and abs(t) > 1")
    both = tests.merge(table(results, "cell_effects"), on="cell")
    assert (np.sign(both["delta"]) == np.sign(both["t"])).all() and both["delta"].min() < -10


def test_provenance_covers_every_result(results):
    checksums = json.loads((results / "provenance.json").read_text())["sha256"]
    files = {
        p.relative_to(results).as_posix()
        for p in results.rglob("*.*")
        if p.parent.name not in ("logs", "shards")
    }
    assert set(checksums) == files - {"provenance.json"}
    assert (
        checksums["paper.pdf"] == hashlib.sha256((results / "paper.pdf").read_bytes()).hexdigest()
    )
