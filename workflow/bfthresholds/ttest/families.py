"""The families of priors. A new one is a subclass of `Family`, listed in `FAMILIES`."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bfthresholds.errors import InputError
from bfthresholds.numerics import checks, mixture
from bfthresholds.numerics.checks import Floats
from bfthresholds.text.wording import plain
from bfthresholds.ttest import kernel
from bfthresholds.ttest.distributions import MAX_EFFECT, MAX_T, Prior
from bfthresholds.ttest.noncentral import Information, noncentral_t_cdf
from bfthresholds.ttest.regions import EVERYWHERE, NEGATIVE, POSITIVE, Region

LIMITS = {
    "scale": (1e-6, 1e6),
    "location": (-MAX_EFFECT, MAX_EFFECT),
    "df": (0.1, kernel.LARGEST_DF),
}
# A mixture over g takes nodes in proportion to √df, and past this is slower than the general path.
MAX_MIXTURE_DF = 200
# The regions that the mixture covers, each with its side.
CLOSED_FORMS = {EVERYWHERE: 0, POSITIVE: 1, NEGATIVE: -1}


@dataclass(frozen=True, kw_only=True)
class Family(Prior):
    """A density that is symmetric about `location`. Every parameter may be an array."""

    name: ClassVar[str]  # in a configuration, and on a command line
    title: ClassVar[str]  # in a sentence

    scale: Any
    location: Any = 0.0

    def __post_init__(self) -> None:
        for name in self.parameters():
            value = checks.between(name, getattr(self, name), *LIMITS[name])
            vars(self)[name] = checks.unwrapped(value.copy())

    @classmethod
    @cache
    def parameters(cls) -> list[str]:
        return ["location", *(f.name for f in fields(cls) if f.init and f.name != "location")]

    @property
    def symmetric(self) -> bool:
        return not np.count_nonzero(self.location)

    @property
    def landmarks(self) -> list[tuple[Any, Any]]:
        return [(self.location, self.scale)]

    def at_scale(self, scale: ArrayLike) -> Prior:
        return replace(self, scale=scale)

    def record(self) -> dict[str, Any]:
        return {"family": self.name} | {name: getattr(self, name) for name in self.parameters()}

    def words(self) -> str:
        details = ", ".join(f"{name} {plain(getattr(self, name))}" for name in self.parameters())
        return f"a {self.title} prior on the standardised effect ({details})"


@dataclass(frozen=True, kw_only=True)
class KnownTails(Family):
    """A family with a fast path for the mass beyond a bound."""

    @abstractmethod
    def log_below(self, bound: Floats) -> Floats:
        """log P((δ − location)/scale < `bound`), with one bound for each row."""

    def log_masses(self, regions: Sequence[Region]) -> Floats:
        return np.array([self._log_mass(region) for region in regions])

    def _log_mass(self, region: Region) -> Floats:
        if region in (POSITIVE, NEGATIVE) and self.symmetric:
            return np.full(self.shape, np.log(0.5))
        if region == EVERYWHERE or not all(np.inf in (-low, high) for low, high in region.pieces):
            return super().log_masses([region])[0]
        shape, tails = self.shape, []
        for low, high in region.pieces:
            distance = self.location - low if high == np.inf else high - self.location
            tails.append(self.log_below(checks.flat(distance / self.scale, shape)).reshape(shape))
        return np.logaddexp.reduce(tails)


@dataclass(frozen=True, kw_only=True)
class StudentT(KnownTails):
    """Student's t distribution with `df` degrees of freedom, shifted and scaled."""

    name, title = "t", "Student t"

    scale: Any = 2**-0.5
    df: Any

    @property
    def tail_df(self) -> Any:
        return self.df

    def log_density(self, delta: Floats) -> Floats:
        squares = ((delta - self.location) / self.scale) ** 2
        constant = special.betaln(self.df / 2, 0.5) + np.log(self.scale * np.sqrt(self.df))
        return -(self.df + 1) / 2 * np.log1p(squares / self.df) - constant

    def log_below(self, bound: Floats) -> Floats:
        return kernel.log_prior_mass(bound, checks.flat(self.df, self.shape))

    def log_weights(self, t: Floats, sample: Information, regions: Sequence[Region]) -> Floats:
        slow = np.count_nonzero((self.df > MAX_MIXTURE_DF) & (self.df < np.inf))
        if len(regions) > 1 and set(regions) <= set(CLOSED_FORMS):
            return np.vstack([self.log_weights(t, sample, [region]) for region in regions])
        side = CLOSED_FORMS.get(regions[0]) if len(regions) == 1 else None
        if side is None or (slow and (np.abs(t) <= MAX_T).all()):
            return super().log_weights(t, sample, regions)
        root_n = sample.root_n
        shift, spread = root_n * self.location, root_n * self.scale
        x, mean = (-t, -shift) if side < 0 else (t, shift)
        return kernel.log_marginal_ratio(x, sample.nu, mean, spread, self.df, side != 0)[None]

    def t_cdf(self, t: Floats, sample: Information) -> Floats:
        """A mixture over g of what a normal distribution with variance g·scale² gives."""
        shift, spread = sample.root_n * self.location, sample.root_n * self.scale
        reach = np.abs(np.where(np.isfinite(t), t, 0)) + np.abs(shift) + 4
        log_reach = np.minimum(np.log(reach / spread), mixture.log_prior_reach(self.df))
        count = mixture.node_count(self.df, log_reach).max(initial=8)
        log_g, log_weight = mixture.nodes(self.df, count)
        widening = np.hypot(1, spread[:, None] * np.exp(np.minimum(log_g, 300) / 2))
        nu, shift = sample.nu[:, None], shift[:, None]
        given_g = noncentral_t_cdf(t[..., None] / widening, nu, shift / widening)
        # A huge g gives one half, so with that taken out the nodes need not follow g's tail.
        cdf = 0.5 + ((given_g - 0.5) * np.exp(log_weight)).sum(axis=-1)
        return np.where(np.isfinite(t), np.clip(cdf, 0, 1), t > 0)

    def bounds(self, tail: float) -> tuple[float, float]:
        reach = -special.stdtrit(self.df, tail) * self.scale
        return self.location - reach, self.location + reach


@dataclass(frozen=True, kw_only=True)
class Cauchy(StudentT):
    """The Cauchy distribution, whose quartiles lie one `scale` to either side of `location`.

    The default is the JZS prior of JASP and BayesFactor.
    """

    name, title = "cauchy", "Cauchy"

    df: Any = field(default=1.0, init=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Normal(StudentT):
    """The normal distribution with mean `location` and standard deviation `scale`."""

    name, title = "normal", "normal"

    scale: Any = 1.0
    df: Any = field(default=np.inf, init=False, repr=False)

    def log_density(self, delta: Floats) -> Floats:
        squares = ((delta - self.location) / self.scale) ** 2
        return -squares / 2 - np.log(self.scale * np.sqrt(2 * np.pi))

    def effect_words(self) -> str:
        return f"δ ~ Normal({plain(self.location)}, {plain(self.scale)})"

    def t_cdf(self, t: Floats, sample: Information) -> Floats:
        widening = np.hypot(1, sample.root_n * self.scale)
        return noncentral_t_cdf(t / widening, sample.nu, sample.root_n * self.location / widening)


@dataclass(frozen=True, kw_only=True)
class NormalMoment(KnownTails):
    """The density ((δ − location)/scale)² · Normal(location, scale).

    It vanishes at `location`, and its modes lie √2·`scale` to either side.
    """

    name, title = "moment", "normal moment"

    scale: Any = 0.35

    def log_density(self, delta: Floats) -> Floats:
        squares = ((delta - self.location) / self.scale) ** 2
        return np.log(squares + 1e-300) - squares / 2 - np.log(self.scale * np.sqrt(2 * np.pi))

    def log_below(self, bound: Floats) -> Floats:
        """Each tail beyond z ≥ 0 holds z·φ(z) + Φ(−z)."""
        z = np.abs(bound)
        tail = np.log(z / np.sqrt(2 * np.pi) + special.erfcx(z / np.sqrt(2)) / 2) - z * z / 2
        return np.where(bound < 0, tail, np.log1p(-np.exp(tail)))

    def log_weights(self, t: Floats, sample: Information, regions: Sequence[Region]) -> Floats:
        if list(regions) == [EVERYWHERE] and self.symmetric:
            return kernel.log_moment_ratio(t, sample.nu, sample.root_n * self.scale)[None]
        return super().log_weights(t, sample, regions)


FAMILIES: dict[str, type[Family]] = {
    family.name: family for family in (Cauchy, Normal, StudentT, NormalMoment)
}
DEFAULT_PRIOR = Cauchy()
# As R's BayesFactor and JASP name them.
NAMED_SCALES = {"medium": 2**-0.5, "wide": 1.0, "ultrawide": 2**0.5}


def named_prior(family: str, **parameters: Any) -> Family:
    """The prior that a configuration or a command line describes. None is a default."""
    given = {name: value for name, value in parameters.items() if value is not None}
    if ("df" in given) != ("df" in FAMILIES[family].parameters()):
        raise InputError("df goes with the t family, and only with it")
    return FAMILIES[family](**given)
