"""The repeated-measures ANOVA of the cells' log Bayes factors (priors of Rouder et al., 2012).

The design is balanced, so the data split into strata with one variance each: σ² times 1 plus a
multiple of each term's g. Given σ², the integral over the g's falls into pieces of at most two
dimensions.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from bfthresholds.analyse.model_odds import compare_models
from bfthresholds.analyse.t_tests import MIN_VALUES, NO_VARIANCE, TOO_SMALL
from bfthresholds.core.checks import Floats
from bfthresholds.core.mixture import log_sum_exp, trapezoid_step
from bfthresholds.core.study import label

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
# Which of the three fixed terms each model holds. All hold the random ones.
MODELS = {
    "cells only": (0, 0, 0),
    "hypothesis": (1, 0, 0),
    "threshold": (0, 1, 0),
    "hypothesis+threshold": (1, 1, 0),
    "hypothesis+threshold+hypothesis:threshold": (1, 1, 1),
}
COLUMNS = ["model", "log_bf10", "log_bf_m", "posterior_probability", "integration_error"]


def outcomes(tests: pd.DataFrame, thresholds: list[float]) -> Floats:
    """log BFs in shape (cells, hypotheses, thresholds), without the cells too small to test.

    As in the preprint, a test with no variance takes the largest finite log BF if its
    probabilities are above one half, and otherwise the smallest.
    """
    columns = [f"p_{truth}_{label(k)}" for truth in ("h1", "h0") for k in thresholds]
    tests = tests[tests["test"].isin(columns) & (tests["status"] != TOO_SMALL)]
    extreme = np.where(tests["mean"] > 0.5, tests["log_bf10"].max(), tests["log_bf10"].min())
    filled = tests.assign(y=tests["log_bf10"].mask(tests["status"] == NO_VARIANCE, extreme))
    wide = filled.pivot(index="cell", columns="test", values="y").reindex(columns=columns)
    return wide.to_numpy(float).reshape(-1, 2, len(thresholds))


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


def _log_marginals(strata: Strata, scale: float, offset: float) -> Floats:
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
        g_rule(RANDOM_SCALE, dof[term] + dof[3:5].max()) for term in range(RANDOM_TERMS)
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


def model_table(strata: Strata, scale: float) -> pd.DataFrame:
    """The five models. The integration error is the change when every grid moves half a step."""
    log_bf10, moved = (
        m - m[0] for m in (_log_marginals(strata, scale, shift) for shift in (0, 0.5))
    )
    posterior, log_bf_m = compare_models(log_bf10, np.full(len(MODELS), 1 / len(MODELS)))
    values = list(MODELS), log_bf10, log_bf_m, posterior, np.abs(log_bf10 - moved)
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))
