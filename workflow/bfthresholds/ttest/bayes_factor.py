"""The Bayes factor of a t-test."""

from dataclasses import dataclass
from typing import Self

from numpy.typing import ArrayLike

from bfthresholds.numerics import checks
from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.ttest.distributions import Prior
from bfthresholds.ttest.families import DEFAULT_PRIOR
from bfthresholds.ttest.hypotheses import Hypotheses
from bfthresholds.ttest.noncentral import Information

# Lower bounds of Jeffreys's categories, as named by Lee and Wagenmakers.
CATEGORIES = {1: "anecdotal", 3: "moderate", 10: "strong", 30: "very strong", 100: "extreme"}


def _odds(logs: Floats) -> Floats:
    """H1's over H0's. The point null has none listed: its mass and its likelihood ratio are 1."""
    return logs[0] - logs[1] if len(logs) > 1 else logs[0]


@dataclass(frozen=True)
class Curve:
    """log BF10 as a function of t, for a flat array of tests (its rows).

    It rises if `side` is 1, falls if it is −1, and otherwise has one minimum. That holds because
    π₁ − k·π₀ changes sign at most twice, and the noncentral t is totally positive.
    """

    sample: Information
    hypotheses: Hypotheses
    prior: Prior  # that of `hypotheses`, with its arrays flat
    log_prior_odds: Floats

    @classmethod
    def of(cls, sample: Information, hypotheses: Hypotheses, shape: tuple[int, ...]) -> Self:
        """`shape` is one to which the sample and the prior broadcast."""
        prior, values = hypotheses.prior, (*sample, _odds(hypotheses.log_masses))
        nu, effective_n, log_odds = (checks.flat(value, shape) for value in values)
        return cls(Information(nu, effective_n), hypotheses, prior.flat(shape), log_odds)

    @property
    def size(self) -> int:
        return self.sample.nu.size

    @property
    def side(self) -> int:
        return self.hypotheses.side

    @property
    def symmetric(self) -> bool:
        return self.hypotheses.regions[0].symmetric and self.prior.symmetric

    def __call__(self, t: Floats, rows: Indices | slice = slice(None)) -> Floats:
        """Evaluate the test of `rows[i]` at `t[i]`."""
        prior, sample = self.prior.take(rows), self.sample.take(rows)
        return (
            _odds(prior.log_weights(t, sample, self.hypotheses.regions)) - self.log_prior_odds[rows]
        )


def log_bf10(
    t: ArrayLike,
    n: ArrayLike,
    n2: ArrayLike | None = None,
    prior: Prior = DEFAULT_PRIOR,
    alternative: str = "two-sided",
    null_interval: ArrayLike | None = None,
) -> Floats:
    """The natural log of the Bayes factor for an effect (H1) over none, or a negligible one (H0).

    BF10 = ∫ p(t | δ) π₁(δ) dδ / ∫ p(t | δ) π₀(δ) dδ, where p is the noncentral t density and π₁ and
    π₀ are the hypotheses' distributions of the standardised effect (Gronau, Ly and Wagenmakers,
    2020). The result is always finite. t, n, n2 and the prior's parameters broadcast.

    Parameters
    ----------
    t : the t statistic; for two groups, Student's (pooled variance).
    n : the number of observations or pairs, or the size of the first group.
    n2 : the size of the second group. Giving it makes the test independent.
    prior : the distribution of δ, which the hypotheses truncate.
    alternative : "two-sided", or "greater" or "less" to truncate the prior and renormalise it.
    null_interval : (low, high) makes H0 the prior within it, and H1 the prior beyond it on the
        sides that `alternative` names. An end may be infinite. (0, 0) is the point null.

    Examples
    --------
    >>> round(float(log_bf10(3.5, 20)), 4)
    2.844
    """
    hypotheses = Hypotheses(prior, alternative, null_interval)
    t, sizes = checks.numbers("t", t), {"n": checks.sample_sizes("n", n)}
    if n2 is not None:
        sizes["n2"] = checks.sample_sizes("n2", n2)
    shape = checks.common_shape(t=t, **sizes, **prior.arrays())
    sample = Information.of(sizes["n"], sizes.get("n2"))
    return Curve.of(sample, hypotheses, shape)(checks.flat(t, shape)).reshape(shape)[()]
