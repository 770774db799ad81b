"""The distribution of δ after a study."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bfthresholds.numerics import checks
from bfthresholds.numerics.checks import Floats
from bfthresholds.text.wording import plain, sample_size
from bfthresholds.ttest.distributions import Prior
from bfthresholds.ttest.families import DEFAULT_PRIOR
from bfthresholds.ttest.hypotheses import Hypotheses
from bfthresholds.ttest.likelihood import Likelihood
from bfthresholds.ttest.noncentral import Information
from bfthresholds.ttest.regions import EVERYWHERE, Region
from bfthresholds.ttest.sampling import FARTHEST_T


@dataclass(frozen=True, kw_only=True)
class Posterior(Prior):
    """δ's distribution after one study: the prior times its likelihood, renormalised."""

    prior: Prior
    t: float
    n: int
    n2: int | None
    log_evidence: Any = field(init=False, repr=False)
    likelihood: Likelihood = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        vars(self)["likelihood"] = Likelihood(*self._study(1))
        found = self._joint([self.support]).reshape(self.prior.shape)
        vars(self)["log_evidence"] = checks.unwrapped(found)

    def _study(self, count: int) -> tuple[Floats, Information]:
        n2 = None if self.n2 is None else np.full(count, self.n2)
        return np.full(count, self.t), Information.of(np.full(count, self.n), n2)

    def _joint(self, regions: Sequence[Region]) -> Floats:
        shape = self.prior.shape
        found = self.prior.flat(shape).log_weights(*self._study(math.prod(shape)), regions)
        return found.reshape(-1, *shape)

    @property
    def support(self) -> Region:
        return self.prior.support

    @property
    def symmetric(self) -> bool:
        return self.t == 0 and self.prior.symmetric

    @property
    def landmarks(self) -> list[tuple[Any, Any]]:
        return [
            *self.prior.landmarks,
            (self.likelihood.centre.item(), self.likelihood.width.item()),
        ]

    def log_density(self, delta: Floats) -> Floats:
        return self.prior.log_density(delta) + self.likelihood(delta) - self.log_evidence

    def log_masses(self, regions: Sequence[Region]) -> Floats:
        return self._joint(regions) - self.log_evidence

    def at_scale(self, scale: ArrayLike) -> Prior:
        return replace(self, prior=self.prior.at_scale(scale))

    def record(self) -> dict[str, Any]:
        return self.prior.record() | {"earlier": {"t": self.t, "n": self.n, "n2": self.n2}}

    def _study_words(self) -> str:
        return f"t = {plain(self.t)}, {sample_size(self.n, self.n2)}"

    def words(self) -> str:
        return f"{self.prior.words()}, updated by an earlier study ({self._study_words()})"

    def effect_words(self) -> str:
        cut = "" if self.support == EVERYWHERE else f", truncated to {self.support.words()}"
        return f"δ follows its posterior after a pilot ({self._study_words()}){cut}"


def posterior(
    t: float,
    n: int,
    n2: int | None = None,
    prior: Prior = DEFAULT_PRIOR,
    alternative: str = "two-sided",
    null_interval: ArrayLike | None = None,
) -> Posterior:
    """The distribution of the standardised effect δ after a t-test, given that H1 is true.

    It has `quantile(q)` and `pdf(delta)`, and serves as the prior of a replication or as the true
    effect of a plan. The arguments are those of `log_bf10`, for one study.

    Examples
    --------
    >>> posterior(6, 20).quantile([0.025, 0.5, 0.975]).round(3).tolist()
    [0.639, 1.241, 1.869]
    """
    first = checks.whole("n", n)
    second = None if n2 is None else checks.whole("n2", n2)
    t = float(checks.between("t", checks.single("t", t), -FARTHEST_T, FARTHEST_T))
    return Posterior(
        prior=Hypotheses(prior, alternative, null_interval).h1, t=t, n=first, n2=second
    )
