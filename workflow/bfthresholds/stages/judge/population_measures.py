"""What the preprint's study gives with no sampling error: the `population.` measures."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from bfthresholds.numerics.checks import Floats
from bfthresholds.stages.judge.run_measures import Measures, described
from bfthresholds.stages.statistics import regression
from bfthresholds.stages.statistics.t_tests import Groups
from bfthresholds.study import exact
from bfthresholds.study.columns import (
    condition_columns,
    hit_columns,
    label,
    rate_columns,
    rate_rows,
)
from bfthresholds.study.draws import Uniform, Values
from bfthresholds.study.population import Population
from bfthresholds.study.simulation import rows_of
from bfthresholds.study.study import Conditions, Study
from bfthresholds.ttest import boundaries

# The preprint's worked example, and the width of its bins of n.
EXAMPLE_EFFECT, EXAMPLE_N, N_BIN = 0.4, 60, 10


def weighted_table(study: Study) -> tuple[pd.DataFrame, Floats]:
    """`conditions.csv` for the nodes of a quadrature rule, and their weights."""
    conditions, weights = Population.coarse(study).nodes()
    rows = rows_of(study, conditions, np.arange(weights.size), exact.summarise(study, conditions))
    return pd.DataFrame(rows, columns=condition_columns(study.thresholds)), weights


def from_study(study: Study, overall: pd.DataFrame, size: int, paired_scale: float) -> Measures:
    """`overall` is the population's table of rates, and `size` the number of conditions drawn."""
    table, weights = weighted_table(study)

    def groups(means: Floats, values: Floats) -> Groups:
        sd = np.sqrt(weights @ (values - weights @ values) ** 2)
        return Groups(np.full(means.size, size * 1.0), means, sd)

    columns = hit_columns(study.thresholds)
    means, rates = overall[["p_h1", "p_h0"]].to_numpy().ravel(), table[columns].to_numpy()
    found = described(groups(means, rates), columns)
    gaps = groups(means[::2] - means[1::2], rates[:, ::2] - rates[:, 1::2])
    for k, gap, log_bf in zip(
        study.thresholds, gaps.mean, gaps.log_bf10(paired_scale), strict=True
    ):
        found |= {f"gap_{label(k)}": gap, f"paired_{label(k)}": log_bf}
    found["gap_growth"] = gaps.mean[-1] - gaps.mean[0]
    return found | _regressions(table, weights) | _example(study) | _beyond(study)


def _regressions(table: pd.DataFrame, weights: Floats) -> Measures:
    found: Measures = {}
    for outcome, terms in regression.PUBLISHED_MODELS.items():
        for prefix, names in ("", terms), ("generating.", (*regression.COVARIATES[:2], "sd")):
            values = table[[*names, outcome]].to_numpy()
            mean, covariance = weights @ values, np.cov(values.T, aweights=weights, bias=True)
            # Rounded, so that a slope of exactly 0 is not lost in the last bits.
            slopes = np.linalg.solve(covariance[:-1, :-1], covariance[:-1, -1]).round(8)
            parts = dict(zip(names, slopes, strict=True)) | {
                "r2": slopes @ covariance[:-1, -1] / covariance[-1, -1],
                "centred_intercept": mean[-1],
                "raw_intercept": mean[-1] - slopes @ mean[:-1],
            }
            found |= {f"{prefix}{outcome}.{part}": value for part, value in parts.items()}
    return found


def _rates(study: Study, **changes: Any) -> pd.Series:
    return pd.Series(Population(replace(study, **changes)).overall, rate_columns(study.thresholds))


def _example(study: Study) -> Measures:
    example = replace(study, effect=Values((EXAMPLE_EFFECT,)), n=Values((EXAMPLE_N,)))
    found: Measures = {}
    for name in "raw", "standardised":
        found |= _rates(example, effect_type=name).add_prefix(f"example.{name}.").to_dict()
    largest = study.curve(np.array([study.n.ends[1] * 1.0]), np.array([EXAMPLE_EFFECT]))
    return found | {"example.ceiling": np.exp(boundaries.log_bf01_ceiling(largest).item())}


def _beyond(study: Study) -> Measures:
    """The mean ratio at higher values and in other tests, and how those resemble the paired."""
    tops = {name: getattr(study, name).ends[1] for name in Conditions._fields}
    higher = {name: Uniform(top, 2 * top, whole=name == "n") for name, top in tops.items()}
    cases: dict[str, dict[str, Any]] = {f"higher_{name}": {name: higher[name]} for name in higher}
    cases |= {"higher": higher, "independent": {"kind": "independent"}}
    found: Measures = {}
    for name, changes in cases.items():
        table, weights = weighted_table(replace(study, **changes))
        found[f"{name}.ratio"] = weights @ table["ratio"]

    nodes = Population.coarse(study).nodes()[0].take(slice(None, None, 17))
    nodes = nodes._replace(n=nodes.n.round())
    paired, one_sample = (
        replace(study, effect_type="standardised", kind=kind).rates(nodes)
        for kind in ("paired", "one-sample")
    )
    pairs, groups = (
        other.delta(nodes) * other.test.information(nodes.n).root_n
        for other in (study, replace(study, kind="independent"))
    )
    fixed_scale = replace(study, prior=replace(study.prior, scale=1))
    h0_rates = [
        fixed_scale.rates(nodes._replace(effect=effect))[rate_rows("p_h0")]
        for effect in (nodes.effect, nodes.effect[::-1])
    ]
    return found | {
        "effect.h0_change": np.abs(np.subtract(*h0_rates)).max().round(4),
        "one_sample.same_delta": np.abs(one_sample - paired).max().round(4),
        "independent.noncentrality": np.abs(groups / pairs - 1).max().round(4),
    }


def from_sizes(by_n: pd.DataFrame, overall: pd.DataFrame) -> Measures:
    """The first n with an even chance, and the least probability in the bins above a size."""
    found: Measures = {}
    binned = by_n.groupby((by_n["n"] - 1) // N_BIN * N_BIN).mean()
    for row in overall.to_dict("records"):
        for truth in "h1", "h0":
            name = f"p_{truth}_{label(row['threshold'])}"
            found[f"{name}.first_n"] = row[f"first_n_{truth}"]
            found |= {f"{name}.over_{n:.0f}": binned[name].loc[n:].min() for n in binned.index}
    return found


def from_variations(variations: pd.DataFrame) -> Measures:
    found: Measures = {}
    for name, own in variations.groupby("scenario"):
        key = str(name).replace(".", "_").replace("-", "_")
        found[f"{key}.gap"] = (own["p_h1"] - own["p_h0"]).iloc[1:].min()
        for row in own.itertuples():
            found[f"{key}.p_h0_{label(row.threshold)}"] = row.p_h0
    return found
