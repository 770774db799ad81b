"""JZS linear regression (Liang et al., 2008), by quadrature over g."""

from dataclasses import dataclass
from itertools import combinations, groupby
from math import comb

import numpy as np
import pandas as pd
from scipy import special

from bfthresholds.numerics import mixture
from bfthresholds.numerics.arrays import log_sum_exp, softplus
from bfthresholds.numerics.checks import Floats
from bfthresholds.stages.statistics.model_odds import compare_models
from bfthresholds.stages.statistics.t_tests import Groups

OUTCOMES = ("ratio", "median_log_bf_h1", "median_log_bf_h0")
COVARIATES = ("effect", "n", "median_pooled_sd")
TERMS = ("centred_intercept", "raw_intercept", *COVARIATES)
NULL_MODEL = "intercept"
# The best model of each outcome in the preprint.
PUBLISHED_MODELS = dict(zip(OUTCOMES, (COVARIATES, COVARIATES, COVARIATES[:2]), strict=True))


def jzs(rows: int, terms: int, unexplained: float, scale: float) -> tuple[float, float]:
    """log BF against the intercept alone, and the posterior mean of the shrinkage g/(1 + g).

    BF = ∫ (1 + g)^((N−1−p)/2) · (1 + (1 − R²)g)^(−(N−1)/2) π(g) dg, g ~ InvGamma(1/2, N·scale²/2).
    """
    if not terms:
        return 0.0, 0.0
    reach = np.log((terms + 30 + 2 * rows / unexplained) / (rows * scale**2)) / 2
    log_g, log_prior = mixture.nodes(1, mixture.node_count(1, reach, terms), terms)
    log_g = log_g + np.log(rows * scale**2)
    log_weight = log_prior + (rows - 1 - terms) / 2 * softplus(log_g)
    log_weight -= (rows - 1) / 2 * softplus(log_g + np.log(unexplained))
    log_bf = log_sum_exp(log_weight.copy())
    return float(log_bf), float(np.exp(log_weight - log_bf) @ special.expit(log_g))


@dataclass(frozen=True)
class Model:
    """One set of covariates for one outcome, reduced to its sufficient statistics."""

    outcome: str
    terms: tuple[str, ...]
    # The outcome's coordinates along orthonormal covariates, and the map from them to slopes.
    projection: Floats
    to_slopes: Floats
    residual_squares: float
    r2: float
    prior_probability: float
    log_bf10: float
    shrinkage: float

    @property
    def name(self) -> str:
        return "+".join(self.terms) or NULL_MODEL

    @property
    def slopes(self) -> Floats:
        """The posterior mean of each of `COVARIATES`' slopes: 0 for those left out."""
        return self.shrinkage * self.to_slopes @ self.projection


def usable(table: pd.DataFrame, names: tuple[str, ...]) -> list[str]:
    """The columns that vary."""
    spread = Groups.of_columns([table[name].to_numpy(float) for name in names]).sd
    return [name for name, sd in zip(names, spread, strict=True) if sd > 0]


def independent(table: pd.DataFrame, names: tuple[str, ...]) -> list[str]:
    """The covariates that vary in a way that the earlier ones do not."""
    varying, kept = usable(table, names), list[int]()
    if not varying:
        return []
    correlation = np.atleast_2d(np.corrcoef([table[name].to_numpy() for name in varying]))
    for index in range(len(varying)):
        tried = [*kept, index]
        if np.linalg.eigvalsh(correlation[np.ix_(tried, tried)])[0] > 1e-9:
            kept = tried
    return [varying[index] for index in kept]


def fit_models(table: pd.DataFrame, scale: float) -> list[Model]:
    """Every subset of the covariates, for every outcome that varies."""
    covariates, outcomes = independent(table, COVARIATES), usable(table, OUTCOMES)
    data = table[[*covariates, *outcomes]].to_numpy(float)
    # The triangular factor has the same sums of squares and products as all the rows.
    factor = np.asarray(np.linalg.qr(data - data.mean(axis=0), mode="r"))
    subsets = [
        (terms, *_orthonormal(factor[:, [covariates.index(term) for term in terms]], terms))
        for size in range(len(covariates) + 1)
        for terms in combinations(covariates, size)
    ]
    models = []
    for outcome, y in zip(outcomes, factor.T[len(covariates) :], strict=True):
        total = y @ y
        for terms, basis, to_slopes in subsets:
            projection = basis.T @ y
            residual = max(((y - basis @ projection) ** 2).sum(), 1e-20 * total)
            # Beta-binomial(1, 1): equal mass for each size, shared among its models.
            prior = 1 / ((len(covariates) + 1) * comb(len(covariates), len(terms)))
            r2 = projection @ projection / total
            evidence = jzs(len(table), len(terms), residual / total, scale)
            models.append(
                Model(outcome, terms, projection, to_slopes, residual, r2, prior, *evidence)
            )
    return models


def _orthonormal(columns: Floats, terms: tuple[str, ...]) -> tuple[Floats, Floats]:
    """A basis for these covariates, and the map from coordinates along it to all slopes."""
    basis, triangle = np.linalg.qr(columns)
    to_slopes = np.zeros((len(COVARIATES), len(terms)))
    to_slopes[[COVARIATES.index(term) for term in terms]] = np.linalg.inv(triangle)
    return basis, to_slopes


def model_odds(models: list[Model]) -> tuple[Floats, Floats]:
    """The posterior probabilities and log BF_M of one outcome's models."""
    return compare_models(*np.array([(m.log_bf10, m.prior_probability) for m in models]).T)


def model_table(models: list[Model]) -> pd.DataFrame:
    rows = []
    for _, group in groupby(models, lambda model: model.outcome):
        own = list(group)
        rows += [
            (m.outcome, m.name, m.log_bf10, log_bf_m, posterior, m.r2, m.prior_probability)
            for m, posterior, log_bf_m in zip(own, *model_odds(own), strict=True)
        ]
    odds = ["log_bf10", "log_bf_m", "posterior_probability"]
    return pd.DataFrame(rows, columns=["outcome", "model", *odds, "r2", "prior_probability"])


def averaged_coefficients(
    models: list[Model], posterior: Floats, table: pd.DataFrame
) -> dict[str, float]:
    """The posterior mean of each of `TERMS`, over one outcome's models."""
    slopes = posterior @ np.array([model.slopes for model in models])
    centred = table[models[0].outcome].mean()
    raw = centred - slopes @ [table[name].mean() for name in COVARIATES]
    return dict(zip(TERMS, (centred, raw, *slopes), strict=True))
