"""The validated configuration. Its defaults are the preprint's settings."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from bfthresholds.config.drawn import (
    NEGLIGIBLE,
    RangeOrSource,
    Source,
    as_draw,
    limited,
    read_source,
)
from bfthresholds.config.fields import End, Listed, Number, Whole, spelled
from bfthresholds.errors import InputError
from bfthresholds.numerics.checks import MAX_N
from bfthresholds.planning.goals import MAX_THRESHOLD
from bfthresholds.study.columns import label
from bfthresholds.study.data_models import DATA_MODELS
from bfthresholds.study.draws import AnyDraw, Named, Uniform, Values
from bfthresholds.study.study import MAX_CONDITIONS, Study, StudyPrior
from bfthresholds.text.typed import spelling
from bfthresholds.text.wording import plain
from bfthresholds.ttest.distributions import MAX_EFFECT
from bfthresholds.ttest.families import LIMITS
from bfthresholds.ttest.hypotheses import checked_interval
from bfthresholds.ttest.sampling import FARTHEST_T

MAX_STUDY_N = 1_000_000
MAX_THRESHOLDS = 6
MIN_SD, MAX_RAW = 1e-6, 1e6
MIN_SCALE = LIMITS["scale"][0]
# The population values and the exact engine treat the jitter as small beside the sd.
MIN_SD_IN_JITTERS = 100
# The settings that belong to one kind of test.
KIND_SETTINGS = {name: kind for kind, model in DATA_MODELS.items() for name in model.own_settings}

Engine = Literal["statistics", "observations", "exact"]
EffectType = Literal["raw", "standardised"]
Kind = Literal["paired", "one-sample", "independent"]
Alternative = Literal["two-sided", "greater", "less"]
Family = Literal["cauchy", "normal", "t", "moment"]
Tied = Literal["effect"]
Opposite = Literal["opposite"]
Auto = Literal["auto"]
Sds = RangeOrSource[Annotated[Number, Field(ge=MIN_SD, le=MAX_RAW)]]
Effects = RangeOrSource[Annotated[Number, Field(ge=-MAX_RAW, le=MAX_RAW)]]
Sizes = RangeOrSource[Annotated[Whole, Field(ge=2, le=MAX_STUDY_N)]]
Seed = Annotated[Whole, Field(ge=0, lt=2**63)]
AnalysisScale = Annotated[Number, Field(ge=0.01, le=100)]


def limits(parameter: str) -> Any:
    return Field(ge=LIMITS[parameter][0], le=LIMITS[parameter][1])


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        validate_default=True,
        defer_build=True,
        ser_json_inf_nan="strings",
    )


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


class Earlier(Section):
    t: Number = Field(ge=-FARTHEST_T, le=FARTHEST_T)
    n: Whole = Field(ge=2, le=MAX_N)
    n2: Annotated[Whole, Field(ge=2, le=MAX_N)] | None = None


class Prior(Section):
    family: Annotated[Family, spelled(Family)] = "cauchy"
    scale: Annotated[Annotated[Number, limits("scale")] | Tied, spelled(Tied)] = "effect"
    location: Annotated[Number, limits("location")] = 0
    df: Annotated[Number, limits("df")] | None = None

    earlier: Earlier | None = None

    def described(self) -> StudyPrior:
        return StudyPrior(**self.model_dump())

    @model_validator(mode="after")
    def _complete(self) -> Self:
        self.described().at(None)
        return self


class Test(Section):
    kind: Annotated[Kind, spelled(Kind)] = "paired"
    alternative: Annotated[Alternative, spelled(Alternative)] = "two-sided"
    prior: Prior = Field(default_factory=Prior)
    null_interval: Annotated[list[End], Listed] = [0, 0]

    @model_validator(mode="after")
    def _earlier_groups(self) -> Self:
        if self.kind == "independent" and self.prior.earlier and not self.prior.earlier.n2:
            raise ValueError("a test of two groups needs prior.earlier.n2, the second group's size")
        return self

    @field_validator("null_interval", mode="before")
    @classmethod
    def _point_if_empty(cls, given: Any) -> Any:
        return [0, 0] if given is None else given

    @field_validator("null_interval")
    @classmethod
    def _interval(cls, ends: list[float]) -> list[float]:
        try:
            return list(checked_interval(ends))
        except InputError as error:
            raise ValueError(str(error).removeprefix("null_interval ")) from None


class Bins(Section):
    n: Annotated[Annotated[Whole, Field(ge=1, le=MAX_STUDY_N)] | Auto, spelled(Auto)] = "auto"
    effect: Annotated[Annotated[Number, Field(ge=1e-6, le=1e6)] | Auto, spelled(Auto)] = "auto"


class Sampler(Section):
    chains: Whole = Field(default=4, ge=2, le=16)
    draws: Whole = Field(default=1_000, ge=10, le=20_000)
    tune: Whole = Field(default=300, ge=0, le=20_000)
    target_accept: Number = Field(default=0.9, ge=0.5, le=0.999)


class Analysis(Section):
    regression_scale: AnalysisScale = 0.354
    anova_scale: AnalysisScale = 0.5
    paired_scale: AnalysisScale = 0.5
    binned_scale: AnalysisScale = 1
    bins: Bins = Field(default_factory=Bins)
    sampler: Sampler = Field(default_factory=Sampler)


class Scenario(Section):
    """Everything that one paper depends on."""

    seed: Seed = 20240414
    simulation: Simulation = Field(default_factory=Simulation)
    test: Test = Field(default_factory=Test)
    thresholds: Annotated[list[Annotated[Number, Field(gt=1, le=MAX_THRESHOLD)]], Listed] = [
        3,
        6,
        10,
    ]
    analysis: Analysis = Field(default_factory=Analysis)

    @field_validator("thresholds")
    @classmethod
    def _distinct(cls, thresholds: list[float]) -> list[float]:
        names = [label(k) for k in sorted(thresholds)]
        if not 1 <= len(names) == len(set(names)) <= MAX_THRESHOLDS:
            found = ", ".join(names) or "none"
            raise ValueError(f"must be 1 to {MAX_THRESHOLDS} different numbers, not {found}")
        return sorted(thresholds)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        simulation = self.simulation
        for name, kind in KIND_SETTINGS.items():
            changed = getattr(simulation, name) != Simulation.model_fields[name].default
            if changed and self.test.kind != kind:
                raise ValueError(f"simulation.{name} applies only when test.kind is {kind}")
        study = self.study()
        study.engine_for("statistics" if simulation.table else simulation.engine)
        try:
            study.data.latent_correlation  # noqa: B018 - finding it checks the noise
        except InputError as error:
            raise ValueError(f"simulation.noise: {error}") from None
        self._check_null(study)
        return self

    def _check_null(self, study: Study) -> None:
        given = self.simulation.null_effect
        try:
            hypotheses = study.test.hypotheses
        except InputError as error:
            raise ValueError(f"test.{error}") from None
        if given is None and hypotheses.usual_null_effect is None:
            raise ValueError(
                "simulation.null_effect is needed, since 0 is not inside the null "
                f"{study.null_words()}: give the true δ under H0, or opposite"
            )
        true = [-end for end in study.delta_range()] if given == "opposite" else study.null_effect
        if not hypotheses.null.holds(true).all():
            raise ValueError(
                f"simulation.null_effect must lie in the null {study.null_words()}, but {given} "
                "does not"
            )
        if (
            not hypotheses.point_null
            and not (hypotheses.regions[0].holds(study.delta_range())).any()
        ):
            raise ValueError(
                "simulation.effect gives no δ that H1 includes, which is "
                f"{hypotheses.regions[0].words()}"
            )

    def study(self) -> Study:
        simulation = self.simulation
        drawn = simulation.model_dump(
            include={"effect_type", "correlation", "group_ratio", "jitter", "sd_ratio"}
        )
        drawn |= simulation.draws(tied=self.test.prior.scale == "effect")
        drawn["noise"] = simulation.noise and as_draw(simulation.noise)
        test: dict[str, Any] = dict(self.test) | {"prior": self.test.prior.described()}
        test |= {
            "null_interval": tuple(test["null_interval"]),
            "null_effect": self.simulation.null_effect or 0,
        }
        return Study(**drawn, **test, thresholds=self.thresholds)

    def changes(self) -> dict[str, Any]:
        """The settings that make this a different study from the preprint's, by dotted name."""
        mine, preprint = flatten(self.model_dump()), flatten(Scenario().model_dump())
        incidental = r"seed|simulation\.(engine|shards|table)|analysis\.sampler\..*"
        if self.simulation.engine == "exact":
            incidental += r"|simulation\.replicates"
        if not self.simulation.null_effect:
            incidental += r"|simulation\.null_effect"
        return {
            name: value
            for name, value in mine.items()
            if value != preprint.get(name) and not re.fullmatch(incidental, name)
        }


def flatten(tree: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        flat |= (
            flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat
