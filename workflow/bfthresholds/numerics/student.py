"""Student's t distribution function for whole grids: quicker than SciPy's, and with no underflow.

With a = dof/2 and u = log(1 + t²/dof), the tail beyond t is

    ∫ exp(−a·s) / √(1 − exp(−s)) ds / (2·B(a, 1/2)),  from u to ∞.

Far out, that suits a Gauss-Laguerre rule. Nearer in, the part from 0 to u is even and smooth in √s.
"""

from functools import cache

import numpy as np
from scipy import special

from bfthresholds.numerics.arrays import sum_in_order
from bfthresholds.numerics.checks import Floats

# The a·u at which the rules meet, and their nodes. Their relative error is then about 4e-10,
# but up to 4e-9 for a dof from 6,000 to 20,000, where `special.poch` loses digits.
FAR, FAR_NODES, NEAR_NODES = 4.5, 10, 8
# Past this a·u, an upper tail is lost in the rounding of 1.
LOST = 37


@cache
def _rules() -> list[Floats]:
    """Laguerre's nodes and weights, then the squared nodes and weights of half of Legendre's."""
    roots, weights = np.array(np.polynomial.legendre.leggauss(2 * NEAR_NODES))[:, NEAR_NODES:]
    rules = *np.polynomial.laguerre.laggauss(FAR_NODES), roots**2, 2 * roots * weights
    return [column[:, None] for column in rules]


def _summed(minus_s: Floats, weights: Floats) -> Floats:
    """Σ weights/√(1 − exp(−s)) over the first axis."""
    terms = np.expm1(minus_s, out=minus_s)
    np.sqrt(np.negative(terms, out=terms), out=terms)
    return sum_in_order(np.divide(weights, terms, out=terms))


def log_scaled_cdf(dof: Floats, u: Floats, sign: Floats) -> Floats:
    """a·u + log P(T < t), for the t of this sign. `dof` and `sign` broadcast against `u`."""
    laguerre, laguerre_weights, squares, weights = _rules()
    half, exponent = np.full(u.shape, dof / 2), dof / 2 * u
    constant = np.full(u.shape, special.poch(dof / 2, 0.5) / np.sqrt(4 * np.pi))
    scaled_tail, near = np.full(u.shape, 0.5), exponent <= FAR

    far = ~near & ((sign < 0) | (exponent < LOST))
    a = half[far]
    scaled_tail[far] = constant[far] / a * _summed(laguerre / -a - u[far], laguerre_weights)

    reach, own = np.maximum(u[near], 1e-300), exponent[near]
    inner = reach * _summed(-squares * reach, weights * np.exp(-squares * own))
    scaled_tail[near] = (0.5 - constant[near] * inner) * np.exp(own)

    above = exponent + np.log1p(-scaled_tail * np.exp(-exponent))
    return np.where(sign < 0, np.log(scaled_tail), above)
