"""The job that gives each of the preprint's claims a verdict, by one rule for all.

A number replicates if it is within 3·√2 standard errors of this run's, plus half a unit of its
last printed digit. The √2 allows for both studies' sampling error. A bound ("above one half")
replicates unless this run is on its wrong side by more than 3 standard errors.
"""

from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from ruamel.yaml import YAML

from bfthresholds.analyse import anova, measures
from bfthresholds.analyse.cells import Bins, read_conditions
from bfthresholds.core.study import label
from bfthresholds.job import Job

STANDARD_ERRORS = 3
RESAMPLES = 200
REPLICATES, DIFFERS, NOT_COMPARABLE = "replicates", "differs", "not comparable"
COLUMNS = ["claim", "published", "replicated", "uncertainty", "verdict", "note", "section"]


def judge(claim: dict[str, Any], value: float, se: float) -> tuple[str, float]:
    """The verdict, and the allowance that it used."""
    if "above" in claim or "below" in claim:
        allowance = STANDARD_ERRORS * se
        miss = claim["above"] - value if "above" in claim else value - claim["below"]
    else:
        published = Decimal(claim["published"])
        rounding = 0.5 * 10.0 ** int(published.as_tuple().exponent) if published else 0
        allowance = STANDARD_ERRORS * np.sqrt(2) * se + rounding
        miss = abs(value - float(published))
    return REPLICATES if miss <= allowance else DIFFERS, allowance


def measure(job: Job) -> tuple[pd.Series, pd.Series]:
    """Each measure's value and its standard error, by a bootstrap over conditions."""
    settings, table = job.settings, read_conditions(job)
    bins = Bins.of(table, settings["bins"])
    arguments = bins, settings["study"]["thresholds"], settings
    random = np.random.default_rng(settings["seed"])
    resampled = pd.DataFrame(
        measures.from_table(table.take(random.integers(len(table), size=len(table))), *arguments)
        for _ in range(RESAMPLES)
    )
    values = measures.from_table(table, *arguments) | measures.from_settings(settings["study"])
    # Where the paper prints a posterior summary, judge that very number.
    for row in job.read_table("means.csv").itertuples():
        name = f"{row.rate}_{label(row.threshold)}"
        values |= {f"{name}.low": row.low, f"{name}.high": row.high}
    for row in job.read_table("regression_coefficients.csv").itertuples():
        values[f"{row.outcome}.{row.term}"] = row.mean
    models = job.read_table("anova_models.csv").set_index("model").reindex(list(anova.MODELS))
    values |= {
        "anova.lead": models["log_bf10"].iloc[-1] - models["log_bf10"].iloc[:-1].max(),
        "anova.log_bf_m": models["log_bf_m"].iloc[-1],
        "anova.r2": models["r2"].iloc[-1],
    }
    return pd.Series(values), resampled.std()


def verdicts(job: Job) -> pd.DataFrame:
    changed = set(job.settings["changed"])
    reason = "This run's settings are not the preprint's: {}."
    blocking = sorted(name for name in changed if not name.startswith("analysis."))
    scope = job.read_json("scope.json")
    if scope["conditions"] != job.settings["conditions"]:
        blocking.append("the supplied table's size")
    if not scope["described"]:
        reason, blocking = "The supplied table does not follow {}.", ["the configured design"]
    values, errors = (pd.Series(), pd.Series()) if blocking else measure(job)

    rows = []
    for section in YAML(typ="safe").load(job.input("published.yaml")):
        for claim in section["claims"]:
            value, allowance, verdict = np.nan, np.nan, NOT_COMPARABLE
            if obstacles := blocking or sorted(changed & set(claim.get("needs", section["needs"]))):
                note = reason.format(", ".join(obstacles))
            else:
                value = values[claim["measure"]]
                note = claim.get("note", "").format(values.to_dict())
                if claim.get("comparable", True):
                    se = errors.get(claim.get("error_of", claim["measure"]), 0.0)
                    verdict, allowance = judge(claim, value, se)
            row = claim["claim"], claim["published"], value, allowance, verdict, note
            rows.append((*row, section["section"]))
    return pd.DataFrame(rows, columns=COLUMNS)


def run(job: Job) -> None:
    job.write_table("claims.csv", verdicts(job))
