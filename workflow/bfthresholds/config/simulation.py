"""The configuration's `simulation` section: what is drawn, and within which limits."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from bfthresholds.config.drawn import (
    NEGLIGIBLE,
    RangeOrSource,
    Source,
    as_draw,
    limited,
    read_source,
)
from bfthresholds.config.fields import Number, Section, Whole, limits, spelled
from bfthresholds.errors import InputError
from bfthresholds.study.draws import Uniform, Values
from bfthresholds.study.named import AnyDraw, Named
from bfthresholds.study.study import MAX_CONDITIONS
from bfthresholds.text.typed import spelling
from bfthresholds.text.wording import plain
from bfthresholds.ttest.distributions import MAX_EFFECT
from bfthresholds.ttest.families import LIMITS

MAX_STUDY_N = 1_000_000
MIN_SD, MAX_RAW = 1e-6, 1e6
MIN_SCALE = LIMITS["scale"][0]
# The population values and the exact engine treat the jitter as small beside the sd.
MIN_SD_IN_JITTERS = 100
Engine = Literal["statistics", "observations", "exact"]
EffectType = Literal["raw", "standardised"]
Opposite = Literal["opposite"]
Sds = RangeOrSource[Annotated[Number, Field(ge=MIN_SD, le=MAX_RAW)]]
Effects = RangeOrSource[Annotated[Number, Field(ge=-MAX_RAW, le=MAX_RAW)]]
Sizes = RangeOrSource[Annotated[Whole, Field(ge=2, le=MAX_STUDY_N)]]


class Simulation(Section):
    engine: Annotated[Engine, spelled(Engine)] = "statistics"
    conditions: Whole = Field(default=10_000, ge=1, le=MAX_CONDITIONS)
    replicates: Whole = Field(default=10_000, ge=1, le=10_000_000)
    shards: Whole = Field(default=4, ge=1, le=1_000)
    sd: Sds = [0.3, 2]
    effect: Effects = [0.1, 2]
    n: Sizes = [5, 200]
    effect_type: Annotated[EffectType, spelled(EffectType)] = "raw"
    correlation: Number = Field(default=0, ge=-0.99, le=0.99)
    group_ratio: Number = Field(default=1, ge=0.1, le=10)
    jitter: Number = Field(default=0.001, ge=0, le=1e4)
    null_effect: Annotated[
        Annotated[Number, limits("location")] | Opposite | None, spelled(Opposite)
    ] = None
    table: str | None = None
    sd_ratio: Number = Field(default=1, ge=0.1, le=10)
    noise: Source | None = None

    @field_validator("noise", mode="before")
    @classmethod
    def _noise(cls, given: Any) -> Source | None:
        """A name alone is a distribution, and normal noise is none."""
        if given is None:  # checking any name would import scipy.stats, for half a second
            return None
        source = given if isinstance(given, dict) else {"distribution": given or "norm"}
        if spelling(source.get("distribution")) == "normal":
            source = source | {"distribution": "norm"}
        if "min" in source or "max" in source:
            raise ValueError("takes no min or max, since it is standardised whole")
        source = read_source(source)
        return None if source.get("distribution") == "norm" else source

    def draws(self, tied: bool) -> dict[str, AnyDraw]:
        """n, the effect and the sd, each within its limits. `tied` makes the effect a scale."""
        n, effect, sd = as_draw(self.n, whole=True), as_draw(self.effect), as_draw(self.sd)
        least_sd = max(MIN_SD, MIN_SD_IN_JITTERS * self.jitter)
        jittered = f" ({MIN_SD_IN_JITTERS} times simulation.jitter; set that to 0 for none)"
        if isinstance(sd, Uniform) and sd.low < least_sd:
            raise InputError(f"simulation.sd must be at least {plain(least_sd)}{jittered}")
        sd = limited("simulation.sd", sd, least_sd, MAX_RAW, jittered * (least_sd > MIN_SD))
        least_sd = float(sd.quantile(NEGLIGIBLE * isinstance(sd, Named)))
        most = min(MAX_RAW, MAX_EFFECT * (least_sd if self.effect_type == "raw" else 1))
        if isinstance(effect, Uniform) and max(map(abs, effect.ends)) > most:
            raise InputError(f"simulation.effect must be at most {MAX_EFFECT} standard deviations")
        effect = limited("simulation.effect", effect, -most, most, f" ({MAX_EFFECT} sds)")
        if tied:
            effect = _away_from_zero(effect, most)
        return {"n": limited("simulation.n", n, 2, MAX_STUDY_N), "effect": effect, "sd": sd}


def _away_from_zero(effect: AnyDraw, most: float) -> AnyDraw:
    reason = " while test.prior.scale is effect"
    if isinstance(effect, Named):
        ends = (MIN_SCALE, most) if effect.quantile(0.5) > 0 else (-most, -MIN_SCALE)
        return limited("simulation.effect", effect, *ends, reason)
    if isinstance(effect, Values):
        reaches = min(map(abs, effect.values)) < MIN_SCALE
    else:
        reaches = effect.low < MIN_SCALE and effect.high > -MIN_SCALE
    if reaches:
        raise InputError(f"simulation.effect must not reach 0{reason}")
    return effect
