"""The `exact` engine: each drawn condition's summaries, without drawing replicates.

Its one approximation is to replace the jittered sds by their root mean square.
"""

import numpy as np
from scipy import special

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.numerics.panels import gauss_hermite
from bfthresholds.numerics.roots import increasing_root
from bfthresholds.study.study import Conditions, Study
from bfthresholds.ttest.boundaries import log_bf10_quantile


def summarise(study: Study, conditions: Conditions) -> Floats:
    """The median pooled sd, the two median log BFs and the rates, a column a condition."""
    curve = study.curve(conditions.n, study.prior_scale(conditions.effect))
    medians = [log_bf10_quantile(curve, truth, 0.5) for truth in study.truths(conditions)]
    return np.vstack([median_pooled_sd(study, conditions), *medians, study.rates(conditions)])


def median_pooled_sd(study: Study, conditions: Conditions) -> Floats:
    """The two tests' sums of squares add up to a weighted sum of two chi-squares."""
    n, rows = np.unique(conditions.n, return_inverse=True)
    total = _median_of_sum(*study.data.squares(n, study.test.second_group(n)))
    factor = np.sqrt(total / (2 * study.test.information(n).nu))
    return factor[rows] * study.data.jittered_sd(conditions.sd)


def _median_of_sum(weights: Floats, first_dof: Floats, second_dof: Floats) -> Floats:
    """The sum is a chi-square times a function of an independent beta variable."""
    scores, masses = gauss_hermite(32)
    share = special.betaincinv(
        first_dof[:, None] / 2, second_dof[:, None] / 2, special.ndtr(scores)
    )
    multiplier = weights[0] * share + weights[1] * (1 - share)
    dof = (first_dof + second_dof)[:, None]

    def excess(log_sum: Floats, rows: Indices) -> Floats:
        cdf = special.chdtr(dof[rows], np.exp(log_sum)[:, None] / multiplier[rows])
        return (cdf * masses).sum(axis=1) - 0.5

    mean = weights[0] * first_dof + weights[1] * second_dof
    return np.exp(increasing_root(excess, np.log(mean), -50.0, 50.0, step=0.01))
