"""Sums in log space and in a fixed order, quicker than the general ones of NumPy and SciPy."""

import numpy as np

from bfthresholds.numerics.checks import Floats


def softplus(x: Floats) -> Floats:
    """log(1 + eˣ), several times faster than `np.logaddexp`."""
    return np.maximum(np.log1p(np.exp(np.minimum(x, 40.0))), x)


def sum_in_order(terms: Floats) -> Floats:
    """Over the first axis, to the same bits for any shape: NumPy adds a lone column in pairs."""
    return np.add.reduce(terms) if terms.size > len(terms) else np.cumsum(terms, axis=0)[-1]


def log_sum_exp(terms: Floats) -> Floats:
    """Reduce the last axis, overwriting `terms`; SciPy's version costs more than our integrands."""
    largest = np.maximum.reduce(terms, -1)
    terms -= largest[..., None]
    return np.log(np.add.reduce(np.exp(terms, out=terms), -1)) + largest
