"""What a study's result says, and what its plan makes of it."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from bfthresholds.errors import InputError
from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.planning.samples import Samples
from bfthresholds.text.wording import span
from bfthresholds.ttest.bayes_factor import CATEGORIES, log_bf10
from bfthresholds.ttest.distributions import Prior
from bfthresholds.ttest.families import LIMITS, NAMED_SCALES
from bfthresholds.ttest.hypotheses import Hypotheses
from bfthresholds.ttest.posterior import Posterior, posterior
from bfthresholds.ttest.sampling import FARTHEST_T
from bfthresholds.ttest.t_test import second_size

if TYPE_CHECKING:
    from bfthresholds.planning.design import Design

QUANTILES = {"low": 0.025, "median": 0.5, "high": 0.975}
# The scales over which the largest Bayes factor is sought, unless the case needs others.
LEAST_SCALE, GREATEST_SCALE = 1e-3, 100


class Path(NamedTuple):
    """The test at several sample sizes. It is NaN where the data do not yet vary."""

    n: Indices
    n2: Indices | None
    t: Floats
    log_bf10: Floats


class Decision(NamedTuple):
    """`outcome` is "h1", "h0" or "undecided" at the look `n`, or "continue" up to that look."""

    outcome: str
    n: int
    n2: int | None
    log_bf10: float | None = None

    @property
    def words(self) -> str:
        """Such as "stop for H1" or "continue to n = 80"."""
        if self.outcome == "continue":
            return f"continue to n = {self.n:,}"
        return (
            "ended undecided" if self.outcome == "undecided" else f"stop for {self.outcome.upper()}"
        )


class Peak(NamedTuple):
    """The largest Bayes factor for H1 at any scale within `searched`."""

    scale: float
    log_bf10: float
    searched: tuple[float, float]


def category(log_bf: float) -> str:
    passed = [name for bound, name in CATEGORIES.items() if abs(log_bf) > math.log(bound)]
    return f"{passed[-1]} evidence for {'H1' if log_bf > 0 else 'H0'}" if passed else "no evidence"


@dataclass(frozen=True)
class Analysis:
    """The test of all the data. With `looks`, `by_look` and `decision` apply the design's rule."""

    design: "Design" = field(repr=False)
    t: float
    n: int
    n2: int | None = None
    samples: Samples | None = field(default=None, repr=False, compare=False)
    looks: Floats | None = field(default=None, repr=False, compare=False)
    log_bf10: float = field(init=False)

    def __post_init__(self) -> None:
        vars(self)["log_bf10"] = float(self._log_bf10(self.t, self.n, self.n2))
        if self.samples is None and self.looks is not None and not self.by_look.n.size:
            raise InputError(
                f"n must be that of one of the plan's looks ({span(self.looks[[0, -1]].tolist())}) "
                "for t alone to be judged; or give the data file"
            )

    @classmethod
    def of(cls, design: "Design", samples: Samples, looks: Floats | None = None) -> Self:
        n2 = None if samples.n2 is None else np.array(samples.n2)
        t = float(samples.t(np.array(samples.n), n2))
        if math.isnan(t):
            column = samples.contrast if samples.paired else " and ".join(samples.names)
            where = "within either group" if samples.n2 else "from row to row"
            raise InputError(f"{column}: no variance {where}, so there is no t statistic")
        return cls(design, t, samples.n, samples.n2, samples, looks)

    @property
    def hypotheses(self) -> Hypotheses:
        return self.design.t_test.hypotheses

    def _log_bf10(self, t: Any, n: Any, n2: Any, prior: Prior | None = None) -> Floats:
        own = self.hypotheses
        return log_bf10(t, n, n2, prior or own.prior, own.alternative, self.design.null_interval)

    @property
    def evidence(self) -> str:
        """Jeffreys's category, such as "strong evidence for H1"."""
        return category(self.log_bf10)

    @cached_property
    def posterior(self) -> Posterior:
        """δ's distribution under H1 or, with an interval null, under the whole prior."""
        return posterior(self.t, self.n, self.n2, self.hypotheses.for_estimates)

    @cached_property
    def estimate(self) -> dict[str, float] | None:
        """δ's posterior median and central 95% interval."""
        if abs(self.t) > FARTHEST_T:
            return None
        found = self.posterior.quantile(list(QUANTILES.values())).tolist()
        return dict(zip(QUANTILES, found, strict=True))

    def at_scales(self, scales: Any) -> Floats:
        """log BF10 with the prior at other scales."""
        return self._log_bf10(self.t, self.n, self.n2, self.hypotheses.prior.at_scale(scales))

    @cached_property
    def robustness(self) -> dict[str, float]:
        found = self.at_scales(list(NAMED_SCALES.values())).tolist()
        return dict(zip(NAMED_SCALES, found, strict=True))

    @cached_property
    def peak(self) -> Peak:
        record = self.hypotheses.prior.record()
        # A prior much narrower than its distance from an edge leaves nothing beyond that edge.
        distances = [abs(edge - record["location"]) for edge in self.hypotheses.null.edges]
        least = min(LEAST_SCALE * max([1, *distances]), record["scale"])
        greatest = min(
            max(GREATEST_SCALE, record["scale"], 10 ** math.ceil(math.log10(abs(self.t) + 1))),
            LIMITS["scale"][1],
        )
        low, high = least, greatest
        for count in 41, 17, 17:
            scales = np.geomspace(low, high, count)
            best = int(np.argmax(values := self.at_scales(scales)))
            low, high = scales[max(best - 1, 0)], scales[min(best + 1, count - 1)]
        return Peak(float(scales[best]), float(values[best]), (least, greatest))

    def second_group(self, n: Indices) -> Indices | None:
        """As the plan has it or, without one, in the proportion of the whole data."""
        if self.n2 is None:
            return None
        planned = self.design.t_test.second_group(n * 1.0)
        if self.looks is None or planned is None:
            return second_size(n * 1.0, self.n2 / self.n).astype(int)
        return planned.astype(int)

    def path(self, n: Indices) -> Path:
        """The test at those of these sizes that the data reach."""
        n2 = self.second_group(n)
        within = np.equal if self.samples is None else np.less_equal
        reached = within(n, self.n) & (n2 is None or within(n2, self.n2 or 0))
        n, n2 = n[reached], None if n2 is None else n2[reached]
        t = np.full(n.size, self.t) if self.samples is None else self.samples.t(n, n2)
        return Path(
            n, n2, t, np.where(np.isnan(t), np.nan, self._log_bf10(np.nan_to_num(t), n, n2))
        )

    @cached_property
    def _planned(self) -> Indices:
        return np.array([self.n] if self.looks is None else self.looks).astype(int)

    @cached_property
    def by_look(self) -> Path:
        """Every look that the data reach, even after a stop. Without looks, the whole is one."""
        return self.path(self._planned)

    @cached_property
    def decision(self) -> Decision:
        """The first look at which a threshold is passed, or else what the plan says to do."""
        n, _, _, log_bf = self.by_look

        def at(outcome: str, size: Any, value: Any = None) -> Decision:
            second = self.second_group(np.array(size))
            known = None if value is None or np.isnan(value) else float(value)
            return Decision(outcome, int(size), None if second is None else int(second), known)

        passed = (log_bf > math.log(self.design.k1)) | (log_bf < -math.log(self.design.k0))
        for look in np.flatnonzero(passed)[:1]:
            return at("h1" if log_bf[look] > 0 else "h0", n[look], log_bf[look])
        later = self._planned[self._planned > n.max(initial=0)]
        return at("continue", later[0]) if later.size else at("undecided", n[-1], log_bf[-1])

    @property
    def overran(self) -> bool:
        """Whether the data go on past the study's end. One group may fill up before the other."""
        outcome, n, n2, _ = self.decision
        return outcome != "continue" and n != self.n and (n2 is None or n2 != self.n2)

    @property
    def surplus(self) -> bool:
        """Whether the study has ended with more in one group than its last look took."""
        outcome, n, n2, _ = self.decision
        return outcome != "continue" and (n, n2) != (self.n, self.n2) and not self.overran

    def record(self) -> dict[str, Any]:
        log_bf, samples = self.log_bf10, self.samples
        bf10, bf01 = (math.exp(value) if abs(value) < 700 else None for value in (log_bf, -log_bf))
        record = {"t": self.t, "n": self.n, "n2": self.n2, **self.hypotheses.record()}
        record |= {"log_bf10": log_bf, "bf10": bf10, "bf01": bf01, "evidence": self.evidence}
        record |= {"posterior": self.estimate, "log_bf10_at_scale": self.robustness}
        record["largest"] = self.peak._asdict()
        if samples:
            record |= {
                "test": samples.kind.name,
                "contrast": samples.contrast,
                "test_value": samples.test_value,
                "descriptives": [row._asdict() for row in samples.descriptives()],
                "left_out": samples.left_out,
                "rows_of_other_groups": samples.others,
                "unequal_spread": samples.unequal_spread(),
            }
        if self.looks is not None:
            decision = self.decision._asdict() | {"words": self.decision.words}
            record["decision"] = decision | {"overran": self.overran}
            record["by_look"] = {
                name: None if values is None else [None if x != x else x for x in values.tolist()]
                for name, values in self.by_look._asdict().items()
            }
        return record
