"""The repeated-measures ANOVA of the cells' log Bayes factors (priors of Rouder et al., 2012).

The design is balanced, so the data split into strata with one variance each: σ² times 1 plus a
multiple of each term's g. Given σ², the integral over the g's falls into pieces of at most two
dimensions.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from bfthresholds.numerics.arrays import log_sum_exp
from bfthresholds.numerics.checks import Floats
from bfthresholds.numerics.mixture import trapezoid_step
from bfthresholds.stages.statistics.model_odds import compare_models
from bfthresholds.stages.statistics.t_tests import MIN_VALUES, NO_VARIANCE, TOO_SMALL
from bfthresholds.study.columns import label

RANDOM_SCALE = 1.0
# Strata, in order; the first six are also the terms, each with a g of its own.
STRATA = (
    "cell",
    "cell:hypothesis",
    "cell:threshold",
    "hypothesis",
    "threshold",
    "hypothesis:threshold",
    "residual",
)
RANDOM_TERMS = 3
# Which random terms every model of a family holds, by the name of its table.
FAMILIES = {"anova_models": (1, 1, 1), "anova_additive_models": (1, 0, 0)}
# Which of the three fixed terms each model holds.
MODELS = {
    "cells only": (0, 0, 0),
    "hypothesis": (1, 0, 0),
    "threshold": (0, 1, 0),
    "hypothesis+threshold": (1, 1, 0),
    "hypothesis+threshold+hypothesis:threshold": (1, 1, 1),
}
COLUMNS = [
    "model",
    "log_bf10",
    "log_bf_m",
    "posterior_probability",
    "integration_error",
    "r2_least_squares",
]


def terms(family: str) -> Floats:
    """For each of a family's models, 1 for each term that it holds and 0 for the others."""
    return np.array([FAMILIES[family] + fixed for fixed in MODELS.values()], dtype=float)


def half_columns(thresholds: list[float]) -> list[str]:
    """The probabilities that are tested against one half, in the ANOVA's order."""
    return [f"p_{truth}_{label(k)}" for truth in ("h1", "h0") for k in thresholds]


def substituted(log_bf10: Floats, mean: Floats, size: Floats) -> Floats:
    """From a row for each of `half_columns` to the shape (cells, hypotheses, thresholds).

    Cells too small to test are left out. As in the preprint, a test with no variance takes the
    largest finite log BF if its probabilities are above one half, and otherwise the smallest.
    """
    finite = np.isfinite(log_bf10)
    low, high = (log_bf10[finite].min(), log_bf10[finite].max()) if finite.any() else (np.nan,) * 2
    filled = np.where(finite, log_bf10, np.where(mean > 0.5, high, low))
    return filled.T[size >= MIN_VALUES].reshape(-1, 2, len(filled) // 2)


def outcomes(tests: pd.DataFrame, thresholds: list[float]) -> Floats:
    """`substituted`, from the table of the cells' tests."""
    log_bf10, mean, size = (
        tests.pivot(index="test", columns="cell", values=name)
        .loc[half_columns(thresholds)]
        .to_numpy(float)
        for name in ("log_bf10", "mean", "conditions")
    )
    return substituted(log_bf10, mean, size[0])


def substitution(tests: pd.DataFrame) -> dict[str, float]:
    """How many tests against one half have no variance, and the values that stand in for them."""
    tests = tests[tests["against"] == 0.5]
    return {
        "tests": len(tests),
        "too_small": (tests["status"] == TOO_SMALL).sum(),
        "no_variance": (tests["status"] == NO_VARIANCE).sum(),
        "smallest": tests["log_bf10"].min(),
        "largest": tests["log_bf10"].max(),
    }


@dataclass(frozen=True)
class Strata:
    """Sums of squares in units of the residual mean square, and each term's loading on them."""

    squares: Floats
    dof: Floats
    loadings: Floats

    @classmethod
    def of(cls, y: Floats) -> Self | None:
        """None where there is no ANOVA: one threshold, under three cells, or no residual."""
        cells, hypotheses, thresholds = y.shape
        if cells < MIN_VALUES or thresholds < 2 or not np.isfinite(y).all():
            return None
        squares, dof = np.empty((2, len(STRATA)))
        for index, axes in enumerate([(0,), (0, 1), (0, 2), (1,), (2,), (1, 2), (0, 1, 2)]):
            part = y.mean(axis=tuple({0, 1, 2} - set(axes)), keepdims=True)
            for axis in axes:
                part = part - part.mean(axis=axis, keepdims=True)
            squares[index] = (part**2).mean() * y.size
            dof[index] = np.prod([y.shape[axis] - 1 for axis in axes])
        if squares[-1] <= 1e-12 * (y**2).sum():
            return None
        loadings = np.zeros((len(STRATA), len(STRATA) - 1))
        repeats = np.array([hypotheses * thresholds, thresholds, hypotheses])
        np.fill_diagonal(loadings, [*repeats, *cells * repeats[1:], cells])
        # A cell-by-factor effect also moves that factor's means.
        loadings[3, 1], loadings[4, 2] = repeats[1:]
        return cls(squares * dof[-1] / squares[-1], dof, loadings)

    def residual(self, included: Floats) -> tuple[Floats, Floats]:
        """The sum of squares and degrees of freedom that models with these terms leave."""
        left_out = included @ self.loadings.T == 0
        return left_out @ self.squares, left_out @ self.dof


def _log_marginals(strata: Strata, family: str, scale: float, offset: float) -> Floats:
    """Each model's log marginal likelihood, on trapezoid grids moved by `offset` steps."""
    squares, dof, loadings = strata.squares, strata.dof, strata.loadings
    total = squares.sum()

    def grid(low: float, high: float, dimensions: float) -> tuple[Floats, float]:
        step = float(trapezoid_step((dimensions + 1) / 2))
        return np.exp(np.arange(low + offset * step, high, step)), np.log(step)

    def g_rule(prior_scale: float, dimensions: float) -> tuple[Floats, Floats]:
        top = np.log(max(total, prior_scale**2)) + 6 + 40 / (dimensions + 1)
        g, log_step = grid(2 * np.log(prior_scale) - 8, top, dimensions)
        return g, log_step + np.log(prior_scale**2 / (2 * np.pi * g)) / 2 - prior_scale**2 / (2 * g)

    def likelihood(stratum: int, variance: Floats) -> Floats:
        return -(dof[stratum] * np.log(variance) + squares[stratum] / variance) / 2

    margin = 7 * np.sqrt(2 / dof[-1]) + 20 / dof[-1]
    low, high = np.log([dof[-1] / dof.sum(), total / dof[-1]])
    sigma2, _ = grid(low - margin, high + margin, dof.sum())

    def with_and_without(term: int, variance: Floats, unit: float) -> Floats:
        """A fixed term's stratum, given the rest of its variance: without the term, then with."""
        g, log_weight = fixed_rules[term]
        added = variance[:, None] + unit * loadings[term, term] * g
        return np.array(
            [likelihood(term, variance), log_sum_exp(likelihood(term, added) + log_weight)]
        )

    fixed_rules = {term: g_rule(scale, dof[term]) for term in (3, 4, 5)}
    random_rules = [
        g_rule(RANDOM_SCALE, dof[term] + dof[3:5].max()) if held else (np.zeros(1), np.zeros(1))
        for term, held in enumerate(FAMILIES[family])
    ]
    included = np.array(list(MODELS.values()))
    joint = np.empty((len(MODELS), sigma2.size))
    for index, unit in enumerate(sigma2):
        total_log = likelihood(6, unit) + with_and_without(5, unit[None], unit)[included[:, 2], 0]
        for term, (g, log_weight) in enumerate(random_rules):
            variance = unit * (1 + loadings[term, term] * g)
            own = likelihood(term, variance) + log_weight
            if term:
                pair = log_sum_exp(own + with_and_without(term + 2, variance, unit))
                total_log += pair[included[:, term - 1]]
            else:
                total_log += log_sum_exp(own)
        joint[:, index] = total_log
    return log_sum_exp(joint)


def model_table(strata: Strata, scale: float, family: str = "anova_models") -> pd.DataFrame:
    """The five models. The integration error is the change when every grid moves half a step."""
    log_bf10, moved = (
        m - m[0] for m in (_log_marginals(strata, family, scale, shift) for shift in (0, 0.5))
    )
    posterior, log_bf_m = compare_models(log_bf10, np.full(len(MODELS), 1 / len(MODELS)))
    r2 = 1 - strata.residual(terms(family))[0] / strata.squares.sum()
    values = list(MODELS), log_bf10, log_bf_m, posterior, np.abs(log_bf10 - moved), r2
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))
