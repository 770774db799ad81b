"""PyMC against quadrature. The default run's own fits are checked in test_default_run.py."""

import arviz
import numpy as np
import pytest
from scipy import stats

from bfthresholds.analyse import anova, fit_anova, sampler
from bfthresholds.analyse.effect_model import effect_model
from bfthresholds.errors import FitError

pytestmark = pytest.mark.xdist_group("posteriors")
SETTINGS = {"seed": 1, "sampler": {"chains": 2, "draws": 2000, "tune": 500, "target_accept": 0.85}}


def one_sided_model():
    t, n = np.array([-8, -1, 0.5, 2, 6.0]), np.array([30, 3, 10, 50, 20.0])
    return t, n, effect_model(t, n, np.ones(5), positive=True)


def test_one_sided_effects_match_quadrature():
    t, n, model = one_sided_model()
    draws = sampler.sample(model, "test", SETTINGS)["delta"].to_numpy()
    delta = np.arange(0.0005, 5, 0.001)
    for index in range(t.size):
        v = stats.chi(n[index] - 1, scale=(n[index] - 1) ** -0.5)
        grid = np.arange(0.002, 4, 0.004)[:, None]
        likelihood = (
            grid * v.pdf(grid) * stats.norm.pdf(t[index] * grid - delta * np.sqrt(n[index]))
        ).sum(axis=0)
        expected = np.average(delta, weights=likelihood * stats.cauchy.pdf(delta))
        assert abs(draws[..., index].mean() - expected) < 4 * arviz.mcse(draws[..., index])


def test_a_short_fit_is_refused():
    short = {"seed": 1, "sampler": SETTINGS["sampler"] | {"draws": 30}}
    with pytest.raises(FitError, match=r"did not converge.*bulk ESS"):
        sampler.sample(one_sided_model()[2], "test", short)


def test_anova_r2_matches_a_gibbs_sampler_on_the_full_design_matrix():
    random, cells = np.random.default_rng(1), 6
    y = random.normal(size=(cells, 2, 3)) + random.normal(size=(cells, 1, 1)) + [0, 1, 2]
    strata = anova.Strata.of(y)
    fit = sampler.sample(fit_anova.anova_model(strata, 0.5), "test", SETTINGS)
    r2 = fit_anova.r2_draws(fit, strata, random)[..., -1]

    def block(cell, hypothesis, threshold):
        contrasts = [
            np.linalg.svd(np.ones((k, 1)))[0][:, 1:] if used else np.ones((k, 1))
            for k, used in ((2, hypothesis), (3, threshold))
        ]
        return np.kron(
            np.kron(np.eye(cells) if cell else np.ones((cells, 1)), contrasts[0]), contrasts[1]
        )

    blocks = [
        block(*used) for used in ((1, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 0), (0, 0, 1), (0, 1, 1))
    ]
    widths, scales = np.array([b.shape[1] for b in blocks]), np.array([1, 1, 1, 0.5, 0.5, 0.5])
    x, y, owner = np.hstack(blocks), y.ravel() - y.mean(), np.repeat(np.arange(6), widths)
    x -= x.mean(axis=0)  # integrates out the grand mean
    g, sigma2, expected = np.ones(6), 1.0, []
    for _ in range(10_000):
        covariance = np.linalg.inv(x.T @ x + np.diag(1 / g[owner]))
        effects = covariance @ x.T @ y + np.linalg.cholesky(sigma2 * covariance) @ random.normal(
            size=owner.size
        )
        residual, squares = y - x @ effects, np.bincount(owner, effects**2)
        sigma2 = (residual @ residual + (squares / g).sum()) / random.chisquare(
            y.size - 1 + owner.size
        )
        g = (squares / sigma2 + scales**2) / random.chisquare(widths + 1)
        expected.append((x @ effects).var() / ((x @ effects).var() + residual.var()))
    expected = np.array(expected[500:])[None]
    assert abs(r2.mean() - expected.mean()) < 4 * np.hypot(arviz.mcse(r2), arviz.mcse(expected))
    assert r2.std() == pytest.approx(expected.std(), rel=0.1)
