"""The job that repeats the analyses with their own prior scales halved and doubled."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from bfthresholds.runner.job import Job
from bfthresholds.stages.settings import Robustness
from bfthresholds.stages.statistics import anova, regression
from bfthresholds.stages.statistics.cells import Bins, cell_tests, read_conditions
from bfthresholds.stages.statistics.model_odds import MODERATE, winner
from bfthresholds.stages.statistics.paired import probabilities
from bfthresholds.study.columns import hit_columns, label

FACTORS = (0.5, 1, 2)


def _side(log_bf10: float, h1: str, h0: str) -> str:
    return h1 if log_bf10 > MODERATE else h0 if log_bf10 < -MODERATE else "undecided"


def _winner(models: pd.DataFrame) -> tuple[str, str, float]:
    best = winner(models)
    return best["model"], "log BF_M", best["log_bf_m"]


def conclusions(table: pd.DataFrame, settings: Robustness, factor: float) -> Iterator[tuple]:
    """Each analysis with its scale, its conclusion, and the measure behind that with its value."""
    thresholds = settings.thresholds
    scale = settings.paired_scale * factor
    for k, value in zip(
        thresholds, probabilities(table, thresholds)[1].log_bf10(scale), strict=True
    ):
        if np.isfinite(value):
            yield (
                f"paired test at BF > {label(k)}",
                scale,
                _side(value, "different", "equal"),
                "log BF10",
                value,
            )

    scale = settings.regression_scale * factor
    models = regression.model_table(regression.fit_models(table, scale))
    for outcome, own in models.groupby("outcome", sort=False):
        yield f"regression of {outcome}", scale, *_winner(own)

    bins, columns = Bins.of(table, settings.bins), hit_columns(thresholds)
    scale = settings.binned_scale * factor
    tests = cell_tests(table, bins, columns, scale)
    for test in "ratio", "difference":
        values = tests.loc[tests["test"] == test, "log_bf10"].dropna()
        if len(values):
            share = (values > MODERATE).mean()
            verdict = "H1 ahead in most cells" if share > 0.5 else "H1 ahead in half or fewer"
            yield f"binned {test} tests", scale, verdict, "share with BF10 > 3", share

    # The ANOVA has a scale of its own, and takes its outcome from the binned tests.
    unscaled = cell_tests(table, bins, columns, settings.binned_scale)
    for name, source, anova_scale, shown in (
        ("ANOVA", unscaled, settings.anova_scale * factor, settings.anova_scale * factor),
        ("ANOVA, scale of the binned tests", tests, settings.anova_scale, scale),
    ):
        if strata := anova.Strata.of(anova.outcomes(source, thresholds)):
            yield name, shown, *_winner(anova.model_table(strata, anova_scale))


def substitution(table: pd.DataFrame, settings: Robustness) -> dict[str, Any]:
    """What the ANOVA's outcome hangs on, which differs between this table and the paper's."""
    columns = hit_columns(settings.thresholds)
    tests = cell_tests(table, Bins.of(table, settings.bins), columns, settings.binned_scale)
    return anova.substitution(tests)


def run(job: Job[Robustness]) -> None:
    table = read_conditions(job)
    rows = [(f, *row) for f in FACTORS for row in conclusions(table, job.settings, f)]
    result = pd.DataFrame(
        rows, columns=["factor", "analysis", "scale", "conclusion", "measure", "value"]
    )
    result["holds"] = result.groupby("analysis")["conclusion"].transform("nunique") == 1
    job.write_table("analysis_priors.csv", result)
    job.write_table("anova_substitution.csv", pd.DataFrame([substitution(table, job.settings)]))
