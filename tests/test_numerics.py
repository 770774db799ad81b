"""The fast special functions and order statistics, against slow ones that share no code."""

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from bfthresholds.numerics import student
from bfthresholds.numerics.roots import increasing_root
from bfthresholds.study import compiled
from bfthresholds.study.streams import stream
from bfthresholds.ttest.noncentral import noncentral_t_cdf


@pytest.mark.parametrize(
    ("dof", "error"), [*((dof, 1e-9) for dof in (2, 3, 10, 200, 1e6)), (19_900, 1e-8)]
)
@pytest.mark.parametrize("sign", [-1, 1])
def test_students_t_on_both_sides_of_the_join_and_past_underflow(dof, error, sign):
    exponents = np.array([0, 1e-9, 0.1, 1, 3, student.FAR - 0.01, student.FAR + 0.01, 20, 900])
    u = exponents / (dof / 2)
    with mpmath.workdps(30):
        tails = [mpmath.betainc(dof / 2, 0.5, 0, mpmath.exp(-x), True) / 2 for x in u[:-1]]
        expected = [float(mpmath.log(tail if sign < 0 else 1 - tail)) for tail in tails]
    found = student.log_scaled_cdf(np.array([dof * 1.0]), u, np.array([sign])) - exponents
    assert found[:-1] == pytest.approx(expected, abs=error)
    assert -920 < found[-1] < -900 if sign < 0 else found[-1] == 0


@given(st.floats(20, 5000), st.floats(-0.75, 0.75))
def test_the_noncentral_t_by_nodes_is_scipys_series(nu, share):
    t = share * nu**0.5
    shifts = t + np.linspace(-5, 5, 21)
    expected = special.nctdtr(nu, shifts, t)
    found, known = noncentral_t_cdf(t, nu, shifts), np.isfinite(expected)
    assert known.sum() > 10 and found[known] == pytest.approx(expected[known], abs=3e-12)
    assert [noncentral_t_cdf(t, nu, shift[None]).item() for shift in shifts] == found.tolist()


@given(st.integers(1, 3000), st.sampled_from([0, 1, 12]), st.sampled_from([0, 0.3, 0.99]))
def test_the_middle_pair_with_ties_and_missing_values(size, decimals, missing):
    random = np.random.default_rng(size)
    values = random.normal(size=size).round(decimals)
    values[1:][random.random(size - 1) < missing] = np.nan
    values = random.permutation(values)
    ordered = sorted(values[~np.isnan(values)])
    expected = [ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]]
    assert list(compiled.middle_pair(values, len(ordered), np.empty(size))) == expected


@pytest.mark.parametrize("shape", [0.5, 1, 1.5, 2, 99.5, 1e7])
def test_the_compiled_draws_are_numpys(shape):
    ours, theirs = compiled.quick_stream(3, 1), stream(3, 1)
    # Not to the last bit, since some processors fuse NumPy's products and sums.
    for found, expected in (
        (ours.standard_gamma(shape, 200_000), theirs.standard_gamma(shape, 200_000)),
        (ours.standard_normal((2, 100_000)), theirs.standard_normal((2, 100_000))),
    ):
        np.testing.assert_allclose(found, expected, rtol=1e-11)
    assert ours.random() == theirs.random()


@pytest.mark.parametrize("tolerance", [1e-4, 1e-6, 1e-11])
@pytest.mark.parametrize("shape", [lambda x: np.maximum(x, 30 * x), lambda x: np.tanh(300 * x)])
def test_a_root_at_a_kink_or_a_cliff(shape, tolerance):
    roots = np.random.default_rng(1).uniform(-3, 3, 500)
    found = increasing_root(lambda x, rows: shape(x - roots[rows]), 0 * roots, -9, 9, 1, tolerance)
    assert np.abs(found - roots).max() < 30 * tolerance  # a step's length, times the kink's ratio
