"""This run's counterpart of the preprint's numbers: the `run.` measures of `published.yaml`."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from bfthresholds.numerics.checks import Indices
from bfthresholds.stages.settings import Analyses
from bfthresholds.stages.statistics import anova, regression
from bfthresholds.stages.statistics.cells import Bins, comparisons
from bfthresholds.stages.statistics.curvature import curved_r2
from bfthresholds.stages.statistics.paired import probabilities
from bfthresholds.stages.statistics.t_tests import Groups
from bfthresholds.study.columns import hit_columns, label

Measures = dict[str, Any]
# The preprint sets apart the cells with effects under this size.
SMALL_EFFECT = 0.4
# Our reading of its "smaller sample sizes".
SMALL_N = 20


def from_table(table: pd.DataFrame, bins: Bins, scales: Analyses) -> Measures:
    """Everything that depends on the drawn conditions, and so can be bootstrapped."""
    thresholds = scales.thresholds
    means, differences = probabilities(table, thresholds)
    found = described(means, hit_columns(thresholds))
    for k, value in zip(thresholds, differences.log_bf10(scales.paired_scale), strict=True):
        found[f"paired_{label(k)}"] = value
    found["h1_stronger"] = (table["median_log_bf_h1"] > table["median_log_bf_h0"]).mean()
    cell = bins.cell(table)
    return (
        found
        | _regressions(table, scales.regression_scale)
        | _cells(table, bins, cell, scales.binned_scale)
        | _rough_anova(table, bins, cell, thresholds, scales.binned_scale)
    )


def described(groups: Groups, names: list[str]) -> Measures:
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
    models, covariates = regression.fit_models(table, scale), regression.COVARIATES
    found: Measures = {}
    for outcome, terms in regression.PUBLISHED_MODELS.items():
        own = [model for model in models if model.outcome == outcome]
        index = [model.terms for model in own].index(terms)
        posterior, log_bf_m = regression.model_odds(own)
        log_odds = np.array([m.log_bf10 + np.log(m.prior_probability) for m in own])
        parts = regression.averaged_coefficients(own, posterior, table) | {
            "r2": own[index].r2,
            "log_bf10": own[index].log_bf10,
            "log_bf_m": log_bf_m[index],
            "lead": log_odds[index] - np.delete(log_odds, index).max(),
            "over_full": own[index].log_bf10 - own[-1].log_bf10,
        }
        found |= {f"{outcome}.{part}": value for part, value in parts.items()}
    curved = curved_r2(table, "ratio", list(covariates))[1]
    curved_terms = len(covariates) * (len(covariates) + 3) // 2
    bent = regression.jzs(len(table), curved_terms, 1 - curved, scale)[0]
    return found | {"ratio.curved_r2": curved, "ratio.over_curved": found["ratio.log_bf10"] - bent}


def _cells(table: pd.DataFrame, bins: Bins, cell: Indices, scale: float) -> Measures:
    def groups(values: pd.Series) -> Groups:
        return Groups.of(values.to_numpy(), cell, bins.count)

    large = np.repeat(bins.effect[:-1] >= SMALL_EFFECT, bins.n.size - 1)
    found: Measures = {}
    for test, (values, null) in comparisons(table).items():
        compared = groups(values)
        one_sided = compared.log_bf10(scale, null, "greater")
        for reading, log_bf in {
            "large": one_sided[large],
            "all": one_sided,
            "two_sided": compared.log_bf10(scale, null),
        }.items():
            tested = Groups.of_columns([log_bf[np.isfinite(log_bf)]])
            found |= described(tested, [f"{test}_tests.{reading}"])

    ratio = groups(table["ratio"])
    by_effect = Groups.of(
        table["ratio"].to_numpy(), cell // (bins.n.size - 1), bins.effect.size - 1
    )
    small_n = np.tile(bins.n[1:] <= SMALL_N, bins.effect.size - 1)
    return found | {
        "cells.smallest_pooled_ratio": by_effect.mean[bins.effect[:-1] >= SMALL_EFFECT].min(),
        "cells.large": large.sum(),
        "cells.large_above_one": (ratio.mean[large] > 1).sum(),
        "cells.small_ratio": np.nanmean(ratio.mean[~large & small_n]),
        "cells.small_null": groups(table["p_h0_3"]).mean[~large & (ratio.mean < 1)].mean(),
    }


def _rough_anova(
    table: pd.DataFrame, bins: Bins, cell: Indices, thresholds: list[float], scale: float
) -> Measures:
    """Least-squares stand-ins, which vary as the Bayesian values do and are cheap to resample."""
    each = [
        Groups.of(table[c].to_numpy(), cell, bins.count) for c in anova.half_columns(thresholds)
    ]
    groups = Groups(*np.stack(each, axis=1))
    log_bf = groups.log_bf10(scale, 0.5, "greater")
    strata = anova.Strata.of(anova.substituted(log_bf, groups.mean, groups.size[0]))
    found: Measures = {}
    if strata is None:
        return found
    for family in anova.FAMILIES:
        (*_, without, full), (*_, dof) = strata.residual(anova.terms(family))
        gain = dof / 2 * np.log(without / full)
        r2 = 1 - (full / dof) / (strata.squares.sum() / strata.dof.sum())
        found |= {f"{family}.lead": gain, f"{family}.log_bf_m": gain, f"{family}.r2": r2}
    return found
