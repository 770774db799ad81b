"""Planning a study around Bayes factor thresholds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bfthresholds.errors import InputError, Unattainable
from bfthresholds.numerics import checks
from bfthresholds.numerics.checks import MAX_N, Floats
from bfthresholds.planning import sizes
from bfthresholds.planning.analysis import Analysis
from bfthresholds.planning.cheapest import Cheapest, cheapest
from bfthresholds.planning.goals import MAX_THRESHOLD, USUAL_CAP, USUAL_FLOOR, Goals, checked_power
from bfthresholds.planning.outcomes import ByLook, Outcomes, SequentialOutcomes
from bfthresholds.planning.samples import Samples
from bfthresholds.planning.sequential import stopping_probabilities
from bfthresholds.planning.sizes import MAX_LOOKS
from bfthresholds.planning.thresholds import calibrated
from bfthresholds.text.typed import choice
from bfthresholds.text.wording import plain, setting
from bfthresholds.ttest import boundaries
from bfthresholds.ttest.distributions import Distribution, Prior
from bfthresholds.ttest.effects import as_distribution
from bfthresholds.ttest.families import DEFAULT_PRIOR
from bfthresholds.ttest.hypotheses import Hypotheses
from bfthresholds.ttest.sampling import Sampling
from bfthresholds.ttest.t_test import TTest

Effect = ArrayLike | Distribution | str
Looks = Iterable[int] | Floats | int
SUPPORTS = "h1", "h0", "both"
USUAL_STEP = 10
# Probability lost or gained that refines the grid, and that would show in a printed percentage.
MAX_LEAK, VISIBLE_LEAK = 5e-5, 5e-4
# Designs whose probabilities are computed at once, which bounds the memory of large arrays.
BATCH = 2_000


@dataclass(frozen=True, kw_only=True)
class Design:
    """A t-test that reports evidence for H1 if BF10 > `k1`, and for H0 if BF01 > `k0`.

    `test` is "paired", "one-sample" or "independent".
    n counts observations or pairs; in an independent test it is the first group's size, and the
    second has `group_ratio`·n. `k0` = 1/3 means BF10 < 1/3, the same as 3. `prior`,
    `alternative` and `null_interval` are as in `log_bf10`.

    An effect is Cohen's δ (for pairs, of the differences): a number; a distribution, which is never
    truncated; or "h1" or "h0", for δ drawn from that hypothesis's own prior. `null_effect` is the
    true effect when H0 holds. It defaults to 0 where that is strictly inside H0, and else to "h0".

    Examples
    --------
    >>> design = Design(test="paired", k1=10, k0=3)
    >>> round(float(design.fixed(n=60, effect=0.4).p_h1), 3)
    0.507
    """

    test: str = "paired"
    alternative: str = "two-sided"
    prior: Prior = DEFAULT_PRIOR
    k1: float = 10
    k0: float = 3
    group_ratio: float = 1
    null_interval: Any = None
    null_effect: Any = None
    t_test: TTest = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        hypotheses = Hypotheses(self.prior, self.alternative, self.null_interval)
        for name in self.prior.arrays():
            raise InputError(f"prior must have one {name} in a design, not an array")
        k1, k0 = checks.single("k1", self.k1), checks.single("k0", self.k0)
        k0 = 1 / k0 if 0 < k0 < 1 else k0
        for name, k, meaning in ("k1", k1, "BF10"), ("k0", k0, "BF01"):
            if not 1 < k <= MAX_THRESHOLD:
                raise InputError(
                    f"{name} is a threshold on {meaning}: it must be above 1 and at most "
                    f"{MAX_THRESHOLD:g}, not {k:g}"
                )
        test = TTest.of(self.test, self.group_ratio, hypotheses)
        vars(self).update(t_test=test, test=test.kind.name, group_ratio=test.group_ratio)
        vars(self).update(alternative=hypotheses.alternative, k1=k1, k0=k0)
        if self.null_interval is not None:
            vars(self)["null_interval"] = (
                None if hypotheses.point_null else hypotheses.null_interval
            )
        null = self.truth(self.null_effect, "null_effect")
        if self.null_effect is not None and (
            null.arrays() or null.share(hypotheses.null) < 1 - 1e-6
        ):
            allowed = (
                "0" if hypotheses.point_null else f"within {setting(hypotheses.null_interval)}"
            )
            raise InputError(
                f'null_effect is the true δ under H0, so it must be {allowed}, or "h0"'
            )

    @property
    def true_null_effect(self) -> Effect:
        """`null_effect`, or its default."""
        choices = self.null_effect, self.t_test.hypotheses.usual_null_effect, "h0"
        return next(effect for effect in choices if effect is not None)

    def truth(self, effect: Effect | None, name: str = "effect") -> Distribution:
        """An effect as a distribution of δ. None is the true effect under H0."""
        hypotheses = self.t_test.hypotheses
        effect = self.true_null_effect if effect is None else effect
        if isinstance(effect, str) and effect.strip().lower() in ("h1", "h0"):
            return getattr(hypotheses, effect.strip().lower())
        if isinstance(effect, str) and effect.strip()[:1].isalpha():
            raise InputError(
                f'{name} must be a number, a distribution, "h1" or "h0", not {effect!r}'
            )
        return as_distribution(effect, name)

    def fixed(self, n: ArrayLike, effect: Effect) -> Outcomes:
        """The probability of each outcome at a fixed n. `n` and `effect` broadcast."""
        truth = self.truth(effect)
        n = checks.sample_sizes("n", n)
        n = np.full(checks.common_shape(n=n, **truth.arrays()), n)
        sampling = Sampling(self.t_test.information(n.ravel()), truth.flat(n.shape))
        distinct, rows = np.unique(n.ravel(), return_inverse=True)
        cutoffs = self._cutoffs(distinct)
        cdf = np.empty((2, 2, n.size))
        for start in range(0, n.size, BATCH):
            part = slice(start, start + BATCH)
            cdf[..., part] = sampling.cdf(np.array(cutoffs.take(rows[part])), part)
        (low0, low1), (high0, high1) = cdf
        shares = low1 + (1 - high1), high0 - low0, (low0 - low1) + (high1 - high0)
        return Outcomes(*(np.clip(share, 0, 1).reshape(n.shape)[()] for share in shares))

    def sequential(self, looks: Looks, effect: Effect, resolution: int = 1) -> SequentialOutcomes:
        """Test at each n of `looks`, and stop at the first that passes a threshold.

        `resolution` = 2 halves every grid step, to check the accuracy.
        """
        n = schedule(looks)
        if resolution not in range(1, 9):
            raise InputError(f"resolution must be a whole number from 1 to 8, not {resolution}")
        sampling = Sampling(self.t_test.information(n), self._one(effect))
        cutoffs = self._cutoffs(n)
        # The three outcomes are integrated apart, so their sum shows when a grid missed something.
        for finer in 1, 2, 4:
            p_h1, p_continue, p_h0 = stopping_probabilities(
                cutoffs, sampling, int(resolution) * finer
            )
            if (leak := abs(p_h1.sum() + p_h0.sum() + p_continue[-1] - 1)) < MAX_LEAK:
                break
        if not leak < VISIBLE_LEAK:
            raise InputError("these looks cannot be computed accurately for this effect and prior")
        return SequentialOutcomes.of(ByLook(n.astype(int), p_h1, p_h0, p_continue))

    def sample_size(
        self,
        effect: Effect | None = None,
        power: float = 0.8,
        support: str = "h1",
        first: int | None = None,
        step: int | None = None,
    ) -> int:
        """The smallest n at which evidence for `support` has probability `power` or more.

        `support` is "h1", "h0" (for which the effect defaults to `null_effect`) or "both". With
        `first`, it is the last look of a design that looks there and after every `step` more.
        Raises `Unattainable` where no n will do.
        """
        support, power = choice("support", support, SUPPORTS), checked_power(power)
        if effect is None and support != "h0":
            raise InputError("effect is needed to plan for evidence for H1")
        truths = {support: self._one(effect)}
        if support == "both":
            truths = {"h1": truths[support], "h0": self.truth(None)}
        if first is not None:
            step = checks.whole("step", 1 if step is None else step, 1)
            return sizes.last_look(self, truths, power, checks.whole("first", first), step)
        if step is not None:
            raise InputError("step goes with first, the n of the first look")
        return sizes.fixed_size(self, truths, power)

    def smallest_effect(self, looks: Looks, power: float = 0.8) -> float:
        """The δ nearest to H0, to three decimals, that gives evidence for H1 with this power."""
        return sizes.smallest_effect(self, schedule(looks), checked_power(power))

    def calibrate(
        self,
        effect: Effect,
        looks: Looks,
        misleading_h0: float = USUAL_CAP,
        misleading_h1: float = USUAL_CAP,
        floor: float = USUAL_FLOOR,
    ) -> "Design":
        """This design with the lowest thresholds, to four digits, that keep within both caps.

        `misleading_h0` caps evidence for H1 when H0 is true, and `misleading_h1` the reverse.
        Neither threshold is below `floor`. One look, or one n, is a fixed design.
        """
        goals = Goals(misleading_h0, misleading_h1, floor)
        return calibrated(self, self._one(effect), schedule(looks), goals)

    def cheapest(
        self,
        effect: Effect,
        power: float = 0.8,
        misleading_h0: float = USUAL_CAP,
        misleading_h1: float = USUAL_CAP,
        step: int = USUAL_STEP,
        floor: float = USUAL_FLOOR,
        min_n: int | None = None,
        max_n: int = MAX_N,
    ) -> Cheapest:
        """The thresholds and looks with the least mean n that have `power` under both truths.

        The caps are those of `calibrate`. Looks are a run of the multiples of `step`, or of steps
        from `min_n`, up to `max_n`. Raises `Unattainable`, with the goal that binds, where no
        design will do.
        """
        goals = Goals(misleading_h0, misleading_h1, floor, checked_power(power))
        min_n = None if min_n is None else checks.whole("min_n", min_n)
        step, max_n = checks.whole("step", step, 1), checks.whole("max_n", max_n, min_n or 2)
        return cheapest(self, self._one(effect), goals, step, min_n, max_n)

    def matched_k0(self, n: int, effect: Effect) -> float:
        """The BF01 threshold that a true null passes as often as `effect` gives BF10 > k1.

        Raises `Unattainable` where the match is no threshold.
        """
        size = checks.sample_sizes("n", [checks.single("n", n)])
        power = float(self.fixed(size[0], self._one(effect)).p_h1)
        if power < 1e-9:
            raise Unattainable(
                f"no threshold matches: at n = {size[0]:.0f} this effect does not reach "
                f"BF10 > {plain(self.k1)}"
            )
        curve = self.t_test.curve(size)
        null = Sampling(curve.sample, self.truth(None))
        at_one = boundaries.below(curve, [0]).probabilities(null)[0].item()
        if power >= at_one:
            raise Unattainable(
                f"no threshold matches: this effect gives BF10 > {plain(self.k1)} with probability "
                f"{power:.4f}, and a true null gives even BF01 > 1 with only {at_one:.4f}"
            )
        log_k0 = -boundaries.log_bf10_quantile(curve, null, power).item()
        if power > 1 - 1e-9 or not 0 < log_k0 <= np.log(MAX_THRESHOLD):
            raise Unattainable(
                f"no threshold matches: at n = {size[0]:.0f} the evidence is too one-sided for a "
                "match to be resolved"
            )
        return float(np.exp(log_k0))

    def analyse(
        self, x: ArrayLike, y: ArrayLike | None = None, looks: Looks | None = None
    ) -> Analysis:
        """Test x against 0, or x − y. Pairs may be given as their differences alone.

        Missing values are left out, and with them their pairs. `looks` applies this design's
        thresholds to the data in the order given.
        """
        return Analysis.of(
            self, Samples.of(x, y, self.t_test.kind), None if looks is None else schedule(looks)
        )

    def largest_log_bf01(self, n: int) -> float:
        """The most evidence for H0 that any data could give at this n. It may be infinite."""
        return boundaries.log_bf01_ceiling(self.t_test.curve(checks.sample_sizes("n", [n]))).item()

    def _one(self, effect: Effect | None) -> Distribution:
        truth = self.truth(effect)
        if truth.arrays():
            raise InputError("effect must be one number or one distribution here, not an array")
        return truth

    def _cutoffs(self, n: Floats) -> boundaries.Interval:
        return boundaries.below(self.t_test.curve(n), [-np.log(self.k0), np.log(self.k1)])


def schedule(looks: Looks) -> Floats:
    """One number is one look."""
    looks = [looks] if isinstance(looks, int | np.integer) else looks
    if not isinstance(looks, Iterable) or isinstance(looks, str):
        raise InputError(f"looks must be a sequence of sample sizes, not {looks!r}")
    n = checks.sample_sizes("looks", list(islice(looks, MAX_LOOKS + 1)))
    if n.ndim != 1 or not 1 <= n.size <= MAX_LOOKS:
        raise InputError(f"looks must hold 1 to {MAX_LOOKS:,} sample sizes")
    for earlier in np.flatnonzero(np.diff(n) <= 0)[:1]:
        raise InputError(f"looks must increase, but {n[earlier + 1]:.0f} follows {n[earlier]:.0f}")
    return n
