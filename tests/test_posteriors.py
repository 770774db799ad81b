"""PyMC against quadrature. The default run's own fits are checked in test_default_run.py."""

import arviz
import numpy as np
import pytest
from scipy import stats

from bfthresholds.errors import FitError
from bfthresholds.stages.models import sampler
from bfthresholds.stages.models.anova import anova_model, r2_draws
from bfthresholds.stages.models.effect import effect_model
from bfthresholds.stages.settings import Fit
from bfthresholds.stages.statistics import anova, convergence

pytestmark = pytest.mark.xdist_group("posteriors")
SETTINGS = Fit(seed=1, sampler={"chains": 2, "draws": 2000})


def cells_model():
    t, n = np.array([-381, -8, -1, 0.5, 6.0]), np.array([50, 30, 3, 10, 20.0])
    return t, n, effect_model(t, n, np.ones(5))


def test_effects_match_quadrature_on_both_sides_of_zero():
    t, n, model = cells_model()
    draws = sampler.sample(model, "test", SETTINGS)["delta"].to_numpy()
    v, error = np.arange(0.002, 4, 0.004)[:, None], np.linspace(-8, 8, 401)
    for index in range(t.size):
        delta = (t[index] * v + error) / np.sqrt(n[index])
        ratio = stats.chi(n[index] - 1, scale=(n[index] - 1) ** -0.5)
        weights = v * ratio.pdf(v) * stats.norm.pdf(error) * stats.cauchy.pdf(delta)
        expected = np.average(delta, weights=weights)
        assert abs(draws[..., index].mean() - expected) < 4 * arviz.mcse(draws[..., index])
    assert draws[..., 0].max() < -25


def test_a_short_fit_samples_on_by_itself_before_it_is_refused():
    model, short = cells_model()[2], Fit(seed=1, sampler={"chains": 2, "draws": 100, "tune": 100})
    first, again = (sampler.sample(model, "test", short) for _ in range(2))
    assert first.attrs["draws"] > 100 and first.identical(again)
    with pytest.raises(FitError, match=r"did not converge, even with 80 draws.*bulk ESS"):
        sampler.sample(model, "test", Fit(seed=1, sampler={"chains": 2, "draws": 10, "tune": 50}))


@pytest.mark.parametrize("length", [10, 101, 1000])
def test_the_diagnostics_are_arvizs(length):
    """On chains that are anticorrelated, sticky, tied, shifted and of unequal spread."""
    draws = np.random.default_rng(length).normal(size=(3, length, 6))
    for step in range(1, length):
        draws[:, step] += np.array([-0.6, 0, 0.5, 0.97, 0.5, 0]) * draws[:, step - 1]
    draws[..., 2] = draws[..., 2].round()
    draws[0, :, 4] += 1
    draws[0, :, 5] *= 3
    each = np.moveaxis(draws, -1, 0)
    found = *convergence.diagnostics(draws), list(map(convergence.error_of_mean, each))
    for ours, theirs in zip(found, (arviz.rhat, arviz.ess, arviz.mcse), strict=True):
        assert ours == pytest.approx([np.asarray(theirs(own)).item() for own in each], rel=1e-9)


@pytest.mark.parametrize("family", anova.FAMILIES)
def test_anova_r2_matches_a_gibbs_sampler_on_the_full_design_matrix(family):
    random, cells = np.random.default_rng(1), 6
    y = random.normal(size=(cells, 2, 3)) + random.normal(size=(cells, 1, 1)) + [0, 1, 2]
    strata, included = anova.Strata.of(y), anova.terms(family)
    fit = sampler.sample(anova_model(strata, included, 0.5), "test", SETTINGS)
    r2 = r2_draws(fit, strata, included, random)[..., -1]

    def block(cell, hypothesis, threshold):
        contrasts = [
            np.linalg.svd(np.ones((k, 1)))[0][:, 1:] if used else np.ones((k, 1))
            for k, used in ((2, hypothesis), (3, threshold))
        ]
        return np.kron(
            np.kron(np.eye(cells) if cell else np.ones((cells, 1)), contrasts[0]), contrasts[1]
        )

    by_cell = [(1, 1, 0), (1, 0, 1)] if family == "anova_models" else []
    factors = [(1, 0, 0), *by_cell, (0, 1, 0), (0, 0, 1), (0, 1, 1)]
    blocks, scales = [block(*used) for used in factors], np.array([f[0] or 0.5 for f in factors])
    widths = np.array([b.shape[1] for b in blocks])
    x, y, owner = np.hstack(blocks), y.ravel() - y.mean(), np.repeat(range(len(blocks)), widths)
    x -= x.mean(axis=0)  # integrates out the grand mean
    g, sigma2, expected = np.ones(len(blocks)), 1.0, []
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
