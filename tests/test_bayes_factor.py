import doctest
import tracemalloc

import mpmath
import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bfthresholds as bft
from bfthresholds.planning import design
from bfthresholds.ttest import bayes_factor, effects, posterior
from helpers import REFERENCE, reference_prior

SIDES = ["two-sided", "greater", "less"]
PRIORS = [
    bft.Cauchy(),
    bft.Normal(location=0.5, scale=0.3),
    bft.StudentT(df=3, location=-0.4, scale=0.1),
]
t_values, sizes = st.floats(-60, 60), st.integers(2, 5000)
scales, dfs = st.floats(0.01, 10), st.sampled_from([1, 2.5, 30])


def test_reference_table():
    table = pd.read_csv(REFERENCE / "log_bf10.csv")
    assert len(table) == 300
    for row in table.itertuples():
        n2 = None if np.isnan(row.n2) else row.n2
        found = bft.log_bf10(row.t, row.n, n2, reference_prior(row), row.alternative)
        assert found == pytest.approx(row.log_bf10, rel=1e-7, abs=1e-7), row


def by_mpmath(t, n, location, scale, df, alternative):
    """Integrate over δ, with the noncentral t density as a parabolic cylinder function."""
    x = t / mpmath.sqrt(n - 1 + mpmath.mpf(t) ** 2)

    def prior(delta):
        return (1 + ((delta - location) / scale) ** 2 / df) ** (-(df + 1) / 2)

    def weighted(delta):
        shift = delta * mpmath.sqrt(n)
        cylinder = mpmath.pcfd(-n, -shift * x) / mpmath.pcfd(-n, 0)
        return prior(delta) * cylinder * mpmath.exp((shift * x) ** 2 / 4 - shift**2 / 2)

    low, high = (
        (0 if alternative == "greater" else -mpmath.inf),
        (0 if alternative == "less" else mpmath.inf),
    )
    cuts = sorted({low, high, *(p for p in (0, location, t / n**0.5) if low < p < high)})
    return float(mpmath.log(mpmath.quad(weighted, cuts) / mpmath.quad(prior, cuts)))


@pytest.mark.parametrize(
    "case",
    [
        (40, 2, 0.8, 0.3, 1, "greater"),
        (-30, 3, 1.5, 0.2, 4, "greater"),
        (5, 12, -1, 0.2, 25, "two-sided"),
        (2.2, 25, 0.35, 0.102, 3, "less"),
        (-26, 18, 0, 0.7, 1, "greater"),
    ],
)
def test_hard_cases_against_mpmath(case):
    t, n, location, scale, df, alternative = case
    found = bft.log_bf10(
        t, n, None, bft.StudentT(df=df, location=location, scale=scale), alternative
    )
    assert found == pytest.approx(by_mpmath(*case), rel=1e-7, abs=1e-7)


def test_known_values():
    large = bft.log_bf10([48.538286790006495, 1000], [1000, 100], [1000, 100])
    assert large == pytest.approx([773.2216, 836.0536], abs=5e-5)
    for t, alternative, expected in (
        (0.5, "greater", 0.3535),
        (0.5, "less", 0.1665),
        (-3.5, "greater", 0.06565),
    ):
        assert np.exp(bft.log_bf10(t, 20, alternative=alternative)) == pytest.approx(
            expected, rel=3e-4
        )


@given(st.floats(-6, 6), st.integers(3, 300), st.floats(0.1, 2))
def test_agrees_with_pingouin(t, n, scale):
    expected = np.log(pingouin.bayesfactor_ttest(t, n, n + 5, r=scale))
    assert bft.log_bf10(t, n, n + 5, bft.Cauchy(scale=scale)) == pytest.approx(expected, abs=1e-5)


@given(t_values, sizes, scales, dfs)
def test_one_sided_factors_average_to_the_two_sided(t, n, scale, df):
    both, greater, less = (
        bft.log_bf10(t, n, None, bft.StudentT(df=df, scale=scale), s) for s in SIDES
    )
    assert np.logaddexp(greater, less) - np.log(2) == pytest.approx(both, rel=1e-7, abs=1e-7)


@given(sizes, scales, st.floats(-2, 2), dfs, st.sampled_from(SIDES))
def test_convex_in_x(n, scale, location, df, alternative):
    x = np.linspace(-0.98, 0.98, 25)
    prior = bft.StudentT(df=df, scale=scale, location=location)
    values = bft.log_bf10(x * np.sqrt((n - 1) / (1 - x**2)), n, None, prior, alternative)
    assert np.diff(values, 2).min() > -1e-7


@pytest.mark.parametrize("alternative", SIDES)
@pytest.mark.parametrize("prior", PRIORS)
def test_finite_for_every_finite_t(prior, alternative):
    t = np.outer([-1, 1], [0, 5e-324, 1e10, 1e160, np.finfo(float).max]).reshape(-1, 1)
    assert np.isfinite(bft.log_bf10(t, [2, 3, 50, 10**7], None, prior, alternative)).all()


def test_prior_far_on_the_excluded_side():
    # Its mass on the tested side underflows, and what is left lies next to 0.
    prior = bft.StudentT(df=5000, location=-2, scale=0.01)
    assert 0 < bft.log_bf10(2, 20, None, prior, "greater") < 0.01


@pytest.mark.parametrize("alternative", SIDES)
def test_broadcasting_changes_no_bit(alternative):
    t, n, scale = np.array([[-40.0], [0.3], [7]]), [3, 40, 900], [0.05, 1, 4]
    together = bft.log_bf10(t, n, None, bft.Cauchy(scale=scale, location=0.2), alternative)
    for (row, column), value in np.ndenumerate(together):
        prior = bft.Cauchy(scale=scale[column], location=0.2)
        assert bft.log_bf10(t[row, 0], n[column], None, prior, alternative) == value


def test_shapes():
    assert isinstance(bft.log_bf10(1, 10), float)
    assert bft.log_bf10([], 10).shape == (0,)


def test_memory_is_a_few_copies_of_the_input():
    t = np.linspace(-9, 9, 400_000)
    tracemalloc.start()
    bft.log_bf10(t, 50)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 * t.nbytes


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: bft.log_bf10(np.nan, 10), "t must"),
        (lambda: bft.log_bf10(1, 1), "n must"),
        (lambda: bft.log_bf10(1, 10.5), "n must"),
        (lambda: bft.log_bf10(1, 10, 1), "n2 must"),
        (lambda: bft.log_bf10([1, 2], [3, 4, 5]), "broadcast"),
        (lambda: bft.log_bf10(1, 10, prior=0.7), "prior must"),
        (lambda: bft.log_bf10(1, 10, alternative="grater"), "did you mean greater"),
        (lambda: bft.Cauchy(scale=-1), "scale must"),
        (lambda: bft.StudentT(df=0), "df must"),
    ],
)
def test_bad_arguments_are_named(call, named):
    with pytest.raises(bft.InputError, match=named):
        call()


def test_a_prior_keeps_its_own_copy_of_an_array():
    scales = np.array([1.0, 2])
    prior, scales[0] = bft.Cauchy(scale=scales), -5
    assert prior.scale.tolist() == [1, 2]


@pytest.mark.parametrize("module", [bayes_factor, design, effects, posterior])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
