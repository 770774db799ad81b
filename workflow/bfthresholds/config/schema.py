"""The validated configuration. Its defaults are the preprint's settings."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from bfthresholds.config.drawn import (
    as_draw,
)
from bfthresholds.config.fields import End, Listed, Number, Section, Whole, limits, spelled
from bfthresholds.config.simulation import (
    MAX_STUDY_N,
    Simulation,
)
from bfthresholds.errors import InputError
from bfthresholds.numerics.checks import MAX_N
from bfthresholds.planning.goals import MAX_THRESHOLD
from bfthresholds.study.columns import label
from bfthresholds.study.data_models import DATA_MODELS
from bfthresholds.study.study import Study, StudyPrior
from bfthresholds.ttest.hypotheses import checked_interval
from bfthresholds.ttest.sampling import FARTHEST_T

MAX_THRESHOLDS = 6
# The settings that belong to one kind of test.
KIND_SETTINGS = {name: kind for kind, model in DATA_MODELS.items() for name in model.own_settings}

Kind = Literal["paired", "one-sample", "independent"]
Alternative = Literal["two-sided", "greater", "less"]
Family = Literal["cauchy", "normal", "t", "moment"]
Tied = Literal["effect"]
Auto = Literal["auto"]
Seed = Annotated[Whole, Field(ge=0, lt=2**63)]
AnalysisScale = Annotated[Number, Field(ge=0.01, le=100)]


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
            "null_effect": self.simulation.null_effect or 0.0,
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
