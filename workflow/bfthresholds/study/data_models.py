"""How each kind of test's samples are made, as raw observations.

docs/methods.md defines them. The order of the draws is part of a released seed.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.random import Generator

from bfthresholds.numerics.checks import Floats
from bfthresholds.study.noise import Noise
from bfthresholds.text.wording import plain


class Setting(NamedTuple):
    """A condition in raw units. `n2` is the reference sample's size.

    `null_difference` is added to the mean that the H0 test finds, as if to each of its values.
    """

    n: int
    n2: int
    difference: float
    sd: float
    null_difference: float = 0


class Score(NamedTuple):
    """What a t-test needs: a mean or mean difference, and its (pooled) sum of squares."""

    mean: Floats
    squares: Floats

    @classmethod
    def of(cls, sample: Floats) -> "Score":
        """From raw observations, a row a replicate, which this overwrites."""
        mean = np.einsum("ij->i", sample) / sample.shape[1]
        sample -= mean[:, None]
        return cls(mean, np.einsum("ij,ij->i", sample, sample))

    def against(self, other: "Score") -> "Score":
        return Score(self.mean - other.mean, self.squares + other.squares)


# The scores of the test of a true H1, and of a true H0.
Scores = tuple[Score, Score]


@dataclass(frozen=True)
class DataModel(ABC):
    jitter: float
    correlation: float
    group_ratio: float
    sd_ratio: float = 1
    noise: Noise | None = None

    # The settings that only this kind has.
    own_settings: ClassVar[tuple[str, ...]] = ()
    # What the H0 test sets against the reference sample, in the paper's schematic.
    null_sample: ClassVar[str | None] = None

    @property
    def inexact(self) -> str | None:
        """The setting, if any, under which t has no noncentral t distribution."""
        return "noise" if self.noise else None

    @cached_property
    def latent_correlation(self) -> float:
        return self.noise.latent(self.correlation) if self.noise else self.correlation

    def jittered_sd(self, sd: Floats) -> Floats:
        """The root mean square of sd + jitter·|z|."""
        return np.sqrt(sd**2 + 2 * sd * self.jitter * np.sqrt(2 / np.pi) + self.jitter**2)

    def score_sd(self, sd: Floats) -> Floats:
        """The root mean square sd of what the H1 test compares."""
        return self.sd_ratio * self.jittered_sd(sd)

    def null_score_sd(self, sd: Floats) -> Floats:
        return self.jittered_sd(sd)

    def draw_sds(self, sd: float, count: int, random: Generator) -> tuple[Floats, Floats]:
        """Two values of sd + jitter·|z| for each replicate, the first times `sd_ratio`.

        A Box-Muller quarter turn gives both |z| at a quarter of the cost of two normal draws.
        Single precision is ample for so small a term.
        """
        radius, angle = random.random((2, count), dtype=np.float32)
        radius = np.sqrt(-2 * np.log(1 - radius))
        angle *= np.float32(np.pi / 2)
        # Two equal ratings must not differ by their jitter.
        tied = self.noise and self.noise.discrete
        sds = np.empty((2, count))
        sds[0], sds[1] = radius * np.cos(angle), radius * (np.cos if tied else np.sin)(angle)
        sds *= self.jitter
        sds += sd
        sds[0] *= self.sd_ratio
        return sds[0], sds[1]

    def shaped(self, deviates: Floats) -> Floats:
        return self.noise.shaped(deviates) if self.noise else deviates

    def samples(
        self, setting: Setting, sds: tuple[Floats, Floats], random: Generator
    ) -> list[Floats]:
        """The treated sample, the reference and any others: raw observations, a row a replicate."""
        s1, s2 = (s[:, None] for s in sds)
        reference: Floats = random.standard_normal((s1.size, setting.n2))
        treated: Floats = random.standard_normal((s1.size, setting.n))
        if self.correlation:
            treated *= np.sqrt(1 - self.latent_correlation**2)
            treated += self.latent_correlation * reference
        treated, reference = self.shaped(treated), self.shaped(reference)
        treated *= s1
        treated += setting.difference
        reference *= s2
        return [treated, reference]

    def from_observations(
        self, setting: Setting, sds: tuple[Floats, Floats], random: Generator
    ) -> Scores:
        return self.score(*self.samples(setting, sds, random))

    @abstractmethod
    def score(self, *samples: Floats) -> Scores:
        """The scores of `samples`, which this overwrites."""

    @abstractmethod
    def comparisons(self, *samples: Floats) -> list[dict[str, Any]]:
        """The two tests as other software takes them: `x`, `y` and `paired`."""

    @abstractmethod
    def squares(self, n: Floats, n2: Floats | None) -> tuple[Floats, Floats, Floats]:
        """Both tests' sums of squares, added, as two chi-squares: weights (in sd²) and each dof."""

    @abstractmethod
    def words(self) -> str:
        """The two tests, for the paper's methods."""


class OneSample(DataModel):
    def score(self, *samples: Floats) -> Scores:
        return Score.of(samples[0]), Score.of(samples[1])

    def comparisons(self, *samples: Floats) -> list[dict[str, Any]]:
        return [{"x": sample, "y": 0, "paired": False} for sample in samples]

    def squares(self, n: Floats, n2: Floats | None) -> tuple[Floats, Floats, Floats]:
        return np.array([self.sd_ratio**2, 1.0]), n - 1, n - 1

    def words(self) -> str:
        return (
            "The treated sample against 0 is the test of a true H1, and the reference sample "
            "against 0 is the test of a true H0."
        )


class Independent(DataModel):
    own_settings = ("group_ratio",)
    null_sample = "Control sample\n{noise}(0, s₁)"

    @property
    def inexact(self) -> str | None:
        return super().inexact or ("sd_ratio" if self.sd_ratio != 1 else None)

    def score_sd(self, sd: Floats) -> Floats:
        """What the test's pooled sd tends to."""
        variance = (self.sd_ratio**2 + self.group_ratio) / (1 + self.group_ratio)
        return np.sqrt(variance) * self.jittered_sd(sd)

    def null_score_sd(self, sd: Floats) -> Floats:
        return self.score_sd(sd)

    def samples(
        self, setting: Setting, sds: tuple[Floats, Floats], random: Generator
    ) -> list[Floats]:
        treated, reference = super().samples(setting, sds, random)
        control = self.shaped(random.standard_normal(treated.shape))
        return [treated, reference, sds[0][:, None] * control]

    def score(self, *samples: Floats) -> Scores:
        treated, reference, control = map(Score.of, samples)
        return treated.against(reference), control.against(reference)

    def comparisons(self, *samples: Floats) -> list[dict[str, Any]]:
        treated, reference, control = samples
        return [{"x": x, "y": reference, "paired": False} for x in (treated, control)]

    def squares(self, n: Floats, n2: Floats | None) -> tuple[Floats, Floats, Floats]:
        return np.array([self.sd_ratio**2, 2.0]), 2 * (n - 1), np.asarray(n2) - 1

    def words(self) -> str:
        times = "" if self.group_ratio == 1 else f"{plain(self.group_ratio)} times "
        return (
            "Treated against reference is the test of a true H1. A control sample, with mean 0 and "
            "s₁, against the same reference is the test of a true H0. The treated and control "
            f"samples have n values, and the reference {times}as many."
        ) + " The test still assumes equal variances." * (self.sd_ratio != 1)


class Paired(DataModel):
    own_settings = ("correlation",)
    null_sample = "Zeros\nn values of 0"

    def score_sd(self, sd: Floats) -> Floats:
        product = (sd + self.jitter * np.sqrt(2 / np.pi)) ** 2
        variances = (1 + self.sd_ratio**2) * self.jittered_sd(sd) ** 2
        return np.sqrt(variances - 2 * self.correlation * self.sd_ratio * product)

    def score(self, *samples: Floats) -> Scores:
        treated, reference = samples
        treated -= reference
        mean, squares = Score.of(reference)
        return Score.of(treated), Score(-mean, squares)

    def comparisons(self, *samples: Floats) -> list[dict[str, Any]]:
        treated, reference = samples
        return [{"x": x, "y": reference, "paired": True} for x in (treated, 0 * reference)]

    def squares(self, n: Floats, n2: Floats | None) -> tuple[Floats, Floats, Floats]:
        # The covariance of (treated − reference, −reference), in units of sd².
        shared = 1 - self.correlation * self.sd_ratio
        differences = 2 * shared + (self.sd_ratio**2 - 1)
        return np.linalg.eigvalsh([[differences, shared], [shared, 1]]), n - 1, n - 1

    def words(self) -> str:
        correlated = f"The two are correlated at {plain(self.correlation)}. "
        shape = (
            " So the H0 test is in effect a one-sample test, and meets any skew in full. The "
            "differences of real pairs whose two measures are exchangeable would be symmetric."
        )
        return (
            f"{correlated * bool(self.correlation)}Treated against reference is the test of a true "
            "H1, and a column of zeros against the same reference is the test of a true H0."
            f"{shape * bool(self.noise)}"
        )


DATA_MODELS: dict[str, type[DataModel]] = {
    "paired": Paired,
    "one-sample": OneSample,
    "independent": Independent,
}
