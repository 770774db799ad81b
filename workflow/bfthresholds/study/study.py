"""The simulation study's design: what is drawn in a condition, and how it is tested."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bfthresholds.errors import InputError
from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.study.data_models import DATA_MODELS, DataModel, Setting
from bfthresholds.study.draws import Uniform, Values
from bfthresholds.study.named import AnyDraw, Named
from bfthresholds.study.noise import Noise
from bfthresholds.text.wording import counted, listed, plain
from bfthresholds.ttest import boundaries
from bfthresholds.ttest.bayes_factor import Curve
from bfthresholds.ttest.distributions import Prior
from bfthresholds.ttest.effects import Point
from bfthresholds.ttest.families import FAMILIES, named_prior
from bfthresholds.ttest.hypotheses import POINT_NULL, Hypotheses
from bfthresholds.ttest.posterior import posterior
from bfthresholds.ttest.sampling import Sampling
from bfthresholds.ttest.t_test import TTest

MAX_CONDITIONS = 1_000_000
# The preprint advises this threshold for BF01, whatever is asked of BF10.
ADVISED_K0 = 3.0


class Conditions(NamedTuple):
    n: Floats
    effect: Floats
    sd: Floats

    def take(self, rows: Indices | slice) -> "Conditions":
        return Conditions(self.n[rows], self.effect[rows], self.sd[rows])


@dataclass(frozen=True)
class StudyPrior:
    """A prior whose scale may be the size of each condition's effect."""

    family: str
    scale: float | Literal["effect"]
    location: float = 0
    df: float | None = None
    # The t, n and n2 of a study whose posterior this is.
    earlier: dict[str, Any] | None = None

    def at(self, scale: ArrayLike | None) -> Prior:
        prior = named_prior(self.family, scale=scale, location=self.location, df=self.df)
        return posterior(**self.earlier, prior=prior) if self.earlier else prior

    def words(self) -> str:
        parts = [f"location {plain(self.location)}"] if self.location else []
        parts.append(
            f"scale {'equal to the effect' if self.scale == 'effect' else plain(self.scale)}"
        )
        if self.df is not None:
            parts.append(f"{counted(self.df, 'degree')} of freedom")
        words = f"{FAMILIES[self.family].title} prior with {listed(parts)}"
        if not self.earlier:
            return words
        study = ", ".join(
            f"{name} = {plain(x)}" for name, x in self.earlier.items() if x is not None
        )
        return f"{words}, updated by an earlier study ({study})"


@dataclass(frozen=True)
class Study:
    """The settings that decide a condition's probabilities. docs/methods.md defines the samples."""

    n: AnyDraw
    effect: AnyDraw
    sd: AnyDraw
    effect_type: str
    correlation: float
    group_ratio: float
    jitter: float
    kind: str
    alternative: str
    prior: StudyPrior
    thresholds: list[float]
    null_interval: tuple[float, float] = POINT_NULL
    null_effect: float | Literal["opposite"] = 0.0
    sd_ratio: float = 1
    noise: Named | Values | None = None

    @property
    def tied(self) -> bool:
        """Whether the prior's scale is each condition's effect."""
        return self.prior.scale == "effect"

    @property
    def uniform(self) -> bool:
        return all(isinstance(draw, Uniform) for draw in (self.n, self.effect, self.sd))

    @property
    def levels(self) -> Floats:
        """log BF10 at each threshold for H1, then at each for H0."""
        return np.r_[np.log(self.thresholds), -np.log(self.thresholds)]

    @cached_property
    def test(self) -> TTest:
        """The test, with the default scale standing in for one that follows the effect."""
        return self.test_at(None if self.tied else self.prior.scale)

    @cached_property
    def data(self) -> DataModel:
        shape = self.sd_ratio, Noise(self.noise) if self.noise else None
        return DATA_MODELS[self.kind](self.jitter, self.correlation, self.group_ratio, *shape)

    @property
    def inexact(self) -> str | None:
        """The setting, if any, that leaves this study without exact probabilities."""
        return self.data.inexact and f"simulation.{self.data.inexact}"

    def engine_for(self, asked: str) -> str:
        """Only normal samples have sufficient statistics, so for others they are drawn in full."""
        if asked == "exact" and self.inexact:
            raise InputError(
                f"simulation.engine exact cannot honour {self.inexact} in this test: use "
                "statistics or observations"
            )
        return "observations" if self.noise else asked

    def test_at(self, scale: ArrayLike | None) -> TTest:
        hypotheses = Hypotheses(self.prior.at(scale), self.alternative, self.null_interval)
        return TTest.of(self.kind, self.group_ratio, hypotheses)

    def test_words(self) -> str:
        side = f"one-sided ({self.alternative})" if self.test.hypotheses.side else self.alternative
        null = "" if self.null_interval == POINT_NULL else f" of the null {self.null_words()}"
        return f"{side} {self.kind} t-test{null}"

    def null_words(self) -> str:
        return "δ = 0" if self.null_interval == POINT_NULL else self.test.hypotheses.null.words()

    def null_effect_words(self) -> str:
        return (
            "the opposite of the effect's δ"
            if self.null_effect == "opposite"
            else f"δ = {plain(self.null_effect)}"
        )

    def delta_range(self) -> tuple[float, float]:
        """The least and the greatest δ under H1."""
        effect, sd = (array.ravel() for array in np.meshgrid(self.effect.ends, self.sd.ends))
        corners = self.delta(Conditions(0 * sd, effect, sd)).round(12)
        return corners.min(), corners.max()

    def prior_scale(self, effect: Floats) -> Floats:
        return np.abs(effect) if self.tied else np.full(effect.shape, self.prior.scale)

    def curve(self, n: Floats, scale: Floats) -> Curve:
        return (self.test_at(scale) if self.tied else self.test).curve(n)

    def cutoffs(self, conditions: Conditions, levels: ArrayLike) -> boundaries.Interval:
        """Each condition's critical t values, found once for each distinct test."""
        (sizes, size), (scales, scale) = (
            np.unique(values, return_inverse=True)
            for values in (conditions.n, self.prior_scale(conditions.effect))
        )
        tests, rows = np.unique(size * scales.size + scale, return_inverse=True)
        size, scale = np.divmod(tests, scales.size)
        return boundaries.below(self.curve(sizes[size], scales[scale]), levels).take(rows)

    def difference(self, conditions: Conditions) -> Floats:
        """The true mean difference under H1, in raw units."""
        if self.effect_type == "raw":
            return conditions.effect
        return conditions.effect * self.data.score_sd(conditions.sd)

    def delta(self, conditions: Conditions) -> Floats:
        """The true standardised effect under H1."""
        return self.difference(conditions) / self.data.score_sd(conditions.sd)

    def null_delta(self, conditions: Conditions) -> Floats:
        """The true standardised effect under H0."""
        if self.null_effect == "opposite":
            return -self.delta(conditions)
        return np.full(conditions.n.shape, self.null_effect, dtype=float)

    def truths(self, conditions: Conditions) -> tuple[Sampling, Sampling]:
        """The law of t under H1 and under H0."""
        if self.inexact:
            raise InputError(f"{self.inexact} leaves this study without exact probabilities")
        sample = self.test.information(conditions.n)
        h1, h0 = (Point(effect=delta(conditions)) for delta in (self.delta, self.null_delta))
        return Sampling(sample, h1), Sampling(sample, h0)

    def settings(self, conditions: Conditions) -> list[Setting]:
        second = self.test.second_group(conditions.n)
        columns = conditions.n, conditions.n if second is None else second
        sizes = (column.astype(int).tolist() for column in columns)
        null_difference = self.null_delta(conditions) * self.data.null_score_sd(conditions.sd)
        raw = (c.tolist() for c in (self.difference(conditions), conditions.sd, null_difference))
        return [Setting(*row) for row in zip(*sizes, *raw, strict=True)]

    def rates(self, conditions: Conditions) -> Floats:
        """The exact probabilities of `rate_columns`, in shape (columns, conditions)."""
        cutoffs = self.cutoffs(conditions, self.levels)
        return arrange_rates(*(cutoffs.probabilities(truth) for truth in self.truths(conditions)))


def arrange_rates(under_h1: tuple[Floats, Floats], under_h0: tuple[Floats, Floats]) -> Floats:
    """Order the shares (below, above) each of `Study.levels` as `rate_columns` does."""
    (below_h1, above_h1), (below_h0, above_h0) = under_h1, under_h0
    count = len(below_h1) // 2
    rates = above_h1[:count], below_h0[count:], below_h1[count:], above_h0[:count]
    return np.stack(rates, axis=1).reshape(4 * count, -1)
