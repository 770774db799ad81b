"""This run's counterpart of each number in the preprint. Keys are those of `published.yaml`."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from bfthresholds.analyse import regression
from bfthresholds.analyse.cells import Bins, comparisons
from bfthresholds.analyse.curvature import curved_r2
from bfthresholds.analyse.paired import probabilities
from bfthresholds.analyse.t_tests import Groups
from bfthresholds.core.population import Population
from bfthresholds.core.study import Study, hit_columns, label, rate_columns

Measures = dict[str, Any]
# The preprint sets apart the cells with effects up to this size.
SMALL_EFFECT = 0.4
# Its worked example: a raw difference, and the participants available.
EXAMPLE_EFFECT, EXAMPLE_N = 0.4, 60


def from_table(table: pd.DataFrame, bins: Bins, thresholds: list[float], scales: dict) -> Measures:
    """Everything that depends on the drawn conditions, and so can be bootstrapped."""
    means, differences = probabilities(table, thresholds)
    columns = hit_columns(thresholds)
    found = _described(means, columns)
    for k, value in zip(thresholds, differences.log_bf10(scales["paired_scale"]), strict=True):
        found[f"paired_{label(k)}"] = value
    for column in columns:
        found[f"{column}.first_n"] = bins.first_half(table, column)[0]
    return (
        found
        | _regressions(table, scales["regression_scale"])
        | _cells(table, bins, scales["binned_scale"])
    )


def _described(groups: Groups, names: list[str]) -> Measures:
    margin = special.stdtrit(groups.size - 1, 0.975) * groups.se
    parts = {
        "mean": groups.mean,
        "se": groups.se,
        "low": groups.mean - margin,
        "high": groups.mean + margin,
    }
    return {
        f"{name}.{part}": values[i]
        for part, values in parts.items()
        for i, name in enumerate(names)
    }


def _regressions(table: pd.DataFrame, scale: float) -> Measures:
    models = regression.fit_models(table, scale)
    summary, covariates = regression.model_table(models), list(regression.COVARIATES)
    found: Measures = {}
    for outcome in regression.OUTCOMES:
        own = summary[summary["outcome"] == outcome].set_index("model")
        published = "+".join(covariates[:2] if outcome == "median_log_bf_h0" else covariates)
        log_posterior = own["log_bf10"] + np.log(own["prior_probability"])
        slopes = regression.averaged_slopes(models, summary, outcome)
        parts = dict(zip(covariates, slopes, strict=True)) | {
            "r2": own["r2"][published],
            "log_bf_m": own["log_bf_m"][published],
            "lead": log_posterior[published] - log_posterior.drop(published).max(),
            "over_full": own["log_bf10"][published] - own["log_bf10"].iloc[-1],
            "centred_intercept": table[outcome].mean(),
            "raw_intercept": table[outcome].mean() - slopes @ [table[x].mean() for x in covariates],
        }
        found |= {f"{outcome}.{part}": value for part, value in parts.items()}
    flat, curved, _ = curved_r2(table, "ratio", covariates)
    return found | {"ratio.curvature": curved - flat}


def _cells(table: pd.DataFrame, bins: Bins, scale: float) -> Measures:
    cell = bins.cell(table)

    def groups(values: pd.Series) -> Groups:
        return Groups.of(values.to_numpy(), cell, bins.count)

    ratio = groups(table["ratio"])
    large = np.repeat(bins.effect[:-1] >= SMALL_EFFECT, bins.n.size - 1)
    found: Measures = {}
    for test, (values, null) in comparisons(table).items():
        name = f"{test}_tests"
        log_bf = groups(values).log_bf10(scale, null, "greater")
        found |= _described(Groups.of_columns([log_bf[large & np.isfinite(log_bf)]]), [name])
        found[f"{name}.all_cells"] = np.nanmean(log_bf)
    below_one = ~large & (ratio.mean < 1)
    return found | {
        "cells.smallest_ratio": np.nanmin(ratio.mean[large]),
        "cells.small_effect_ratio": np.nanmean(
            ratio.mean[~large & (np.arange(bins.count) % (bins.n.size - 1) < 2)]
        ),
        "cells.small_effect_null": groups(table["p_h0_3"]).mean[below_one].mean(),
    }


def from_settings(settings: dict) -> Measures:
    """Population values, which have no sampling error."""
    columns = rate_columns(settings["thresholds"])
    hits = [columns.index(name) for name in hit_columns(settings["thresholds"])]

    def rates(**changes: object) -> np.ndarray:
        return Population.coarse(Study.of(settings, **changes)).overall

    found: Measures = {}
    example = {"effect": [EXAMPLE_EFFECT] * 2, "n": [EXAMPLE_N] * 2}
    for name, values in {
        "example": rates(**example),
        "example_standardised": rates(**example, effect_type="standardised"),
        "example_largest": rates(**example | {"n": [settings["n"][1]] * 2}),
        "usual_prior": rates(prior=settings["prior"] | {"scale": 2**-0.5}),
        "n_41": Population(Study.of(settings, n=[41, 41])).overall,
        "n_141": Population(Study.of(settings, n=[141, 141])).overall,
    }.items():
        found |= {f"{name}.{column}": value for column, value in zip(columns, values, strict=True)}

    paired = rates()[hits]
    for name, other in {
        "one_sample": rates(kind="one-sample")[hits],
        "independent": rates(kind="independent")[hits],
        "one_sided": rates(alternative="greater")[hits],
    }.items():
        found[f"{name}.distance"] = np.abs(other - paired).max()
        found[f"{name}.gap"] = (other[::2] - other[1::2])[1:].min()
    return found
