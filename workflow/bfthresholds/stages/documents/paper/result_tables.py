"""The paper's tables of results."""

import math
from itertools import pairwise
from typing import Any

import pandas as pd

from bfthresholds.stages.documents.names import above, interval, term
from bfthresholds.stages.documents.paper.run import Run
from bfthresholds.stages.documents.typeset import Row, Table
from bfthresholds.stages.statistics.t_tests import NO_VARIANCE, TESTED, TOO_SMALL
from bfthresholds.text.wording import MISSING, count, fixed, plain, significant, span, three, two
from bfthresholds.ttest.bayes_factor import CATEGORIES


def categories() -> Table:
    rows = [
        [
            CATEGORIES[low].capitalize(),
            f"{low} to {high}",
            f"{two(math.log(low))} to {two(math.log(high))}",
        ]
        for low, high in pairwise(CATEGORIES)
    ]
    top = max(CATEGORIES)
    rows.append([CATEGORIES[top].capitalize(), f"over {top}", f"over {two(math.log(top))}"])
    return Table(
        "Jeffreys's categories of evidence, under their usual names @lee2014.",
        ["Evidence", "Bayes factor", "Natural log"],
        rows,
    )


def means(run: Run) -> Table:
    rows = []
    for index, row in enumerate(run["means"].itertuples()):
        test, paired = run["paired_tests"].iloc[index // 2], ["", ""]
        if row.rate == "p_h1":
            delta = (
                f"{three(test['delta'])} {interval(test['delta_low'], test['delta_high'], three)}"
            )
            tested = test["status"] == TESTED
            paired = [delta, three(test["log_bf10"])] if tested else [MISSING, test["status"]]
        name = above([row.threshold], f"BF_{row.rate[2:].upper()}")
        own = three(row.mean), fixed(row.se, 4), interval(row.low, row.high, three)
        rows.append([name, fixed(row.population, 4), *own, *paired])
    return Table(
        "The probability of passing each threshold, and this run's paired test of H1's against "
        "H0's.",
        [
            "Threshold",
            "Population",
            "This run",
            "SE",
            "95% interval",
            "Paired δ [95% interval]",
            "log BF10",
        ],
        rows,
    )


def _by_outcome(table: pd.DataFrame, cells: Any) -> list[Row]:
    rows: list[Row] = []
    for outcome, own in table.groupby("outcome", sort=False):
        rows += [f"Outcome: {term(outcome)}", *map(cells, own.itertuples())]
    return rows


def coefficients(run: Run) -> Table:
    estimates = run["least_squares"].set_index(["outcome", "spread", "term"])["estimate"]

    def cells(row: Any) -> Row:
        fitted = [
            estimates.get((row.outcome, spread, name), math.nan)
            for spread in ("median_pooled_sd", "sd")
            for name in [
                {"raw_intercept": "intercept", "median_pooled_sd": spread}.get(row.term, row.term)
            ]
        ]
        posterior = significant(row.mean, 4), interval(row.low, row.high, significant)
        return [
            term(row.term),
            *posterior,
            three(row.inclusion_probability),
            *map(significant, fitted),
        ]

    return Table(
        "This run's model-averaged coefficients. The centred intercept is the outcome's mean; the "
        "raw one goes with uncentred covariates. The last two columns are the full model by least "
        "squares, with the pooled sd and with the generating sd in its place.",
        ["Term", "Mean", "95% interval", "P(included)", "Least squares", "With generating sd"],
        _by_outcome(run["regression_coefficients"], cells),
    )


def models(run: Run) -> Table:
    def cells(row: Any) -> Row:
        chances = three(row.prior_probability), three(row.posterior_probability)
        return [term(row.model), *chances, two(row.log_bf10), two(row.log_bf_m), three(row.r2)]

    return Table(
        "This run's regression models, with their prior and posterior probabilities. BF10 is "
        "against the intercept alone.",
        ["Model", "Prior", "Posterior", "log BF10", "log BF_M", "R²"],
        _by_outcome(run["regression_models"], cells),
    )


def diagnostics(run: Run) -> Table:
    def p_value(p: float) -> str:
        return "< 0.001" if p < 0.001 else three(p)

    return Table(
        "This run's residual diagnostics. The Breusch–Pagan test is for unequal variance. Normal "
        "residuals would have a skew of 0 and a kurtosis of 3.",
        [
            "Outcome",
            "R²",
            "R² with curvature",
            "p, curvature",
            "p, Breusch–Pagan",
            "Skew",
            "Kurtosis",
        ],
        [
            [
                term(row.outcome),
                *map(three, (row.r2, row.curved_r2)),
                *map(p_value, (row.curvature_p, row.breusch_pagan_p)),
                *map(two, (row.skew, row.kurtosis)),
            ]
            for row in run["regression_diagnostics"].itertuples()
        ],
    )


def first_sizes(run: Run) -> Table:
    rows = []
    for k, own in run["first_n"].groupby("threshold"):
        rows.append([above([k])])
        for row in own.itertuples():
            binned = MISSING if math.isnan(row.bin_low) else span((row.bin_low, row.bin_high))
            rows[-1] += [binned, count(row.exact)]
    return Table(
        "The first n at which a threshold is passed more than half the time, over all effects and "
        "sds: this run's bin, and the population's n. A dash means that there is none in the range"
        f"{'' if run.has_population else ', or no population'}.",
        [
            "Threshold",
            *(f"{h} true\n{basis}" for h in ("H1", "H0") for basis in ("This run", "Population")),
        ],
        rows,
    )


def anova(run: Run) -> Table:
    rows: list[Row] = []
    families = {"anova_models": "With", "anova_additive_models": "Without"}
    for family, word in families.items():
        rows.append(f"{word} cell × hypothesis and cell × threshold")
        rows += [
            [
                term(row.model),
                *map(two, (row.log_bf10, row.log_bf_m)),
                three(row.posterior_probability),
                f"{three(row.r2)} {interval(row.r2_low, row.r2_high, three)}",
                three(row.r2_least_squares),
            ]
            for row in run[family].itertuples()
        ]
    error = max(1e-8, *(run[family]["integration_error"].max() for family in families))
    return Table(
        "This run's repeated-measures ANOVA. BF10 is against the first model of its group, and "
        "BF_M is a model's posterior odds over its prior odds. R² includes the cell terms. Moving "
        "the integration grids by half a step changes no log BF10 by more than "
        f"{significant(error, 1)}.",
        ["Model", "log BF10", "log BF_M", "P(model)", "R² [95% interval]", "R², least\nsquares"],
        rows,
    )


def cells(run: Run) -> Table:
    def result(test: Any) -> str:
        if test.status == NO_VARIANCE:
            return "all above" if test.mean > test.against else "all below"
        return MISSING if test.status == TOO_SMALL else fixed(test.log_bf10, 1)

    effects = {
        row.cell: f"{two(row.delta)} {interval(row.delta_low, row.delta_high, two)}"
        for row in run["cell_effects"].itertuples()
    }
    rows: dict[int, list[str]] = {}
    for test in run["cell_tests"].itertuples():
        if test.cell not in rows:
            edges = span((test.effect_low, test.effect_high)), span((test.n_low, test.n_high))
            rows[test.cell] = [*edges, count(test.conditions), effects.get(test.cell, MISSING)]
        rows[test.cell].append(result(test))
    return Table(
        "For each cell of this run: its number of conditions, the standardised distance δ of its "
        "ratio from 1 (posterior mean and 95% interval under a two-sided prior), and log BF10 of "
        "each one-sided test. The columns with a threshold test whether the probability of "
        "passing it exceeds one half. “All above” and “all below” mark tests with no variance, "
        "and a dash a cell with fewer than three conditions.",
        ["Effect", "n", "Size", "δ of the ratio", "Ratio\n> 1", "BF_H1\n> BF_H0"]
        + [f"BF_{truth}\n> {plain(k)}" for k in run.thresholds for truth in ("H1", "H0")],
        list(rows.values()),
        left_columns=2,
    )


def tables(run: Run) -> dict[str, Table | None]:
    fitted = len(run["regression_coefficients"]) > 0
    return {
        "categories": categories(),
        "means": means(run),
        "first-n": first_sizes(run),
        "cell-table": cells(run),
        "anova": anova(run) if len(run["anova_models"]) else None,
        **{
            table.__name__: table(run) if fitted else None
            for table in (coefficients, models, diagnostics)
        },
    }
