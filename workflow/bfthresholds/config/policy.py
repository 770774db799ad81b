"""The settings of the policy report."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from bfthresholds.config.drawn import RangeOrSource, as_draw, limited
from bfthresholds.config.fields import Listed, Number, Section, Whole, spelled
from bfthresholds.config.schema import Kind, Seed
from bfthresholds.errors import InputError
from bfthresholds.study.draws import Values
from bfthresholds.study.named import AnyDraw
from bfthresholds.study.policy import Terms
from bfthresholds.ttest.distributions import MAX_EFFECT
from bfthresholds.ttest.families import DEFAULT_PRIOR

LEAST_N, MOST_N = 5, 5_000
# Up to this many values are each shown. Any other source is shown at as many quantiles as follow.
MAX_SHOWN, SHOWN_SIZES, SHOWN_EFFECTS = 6, 5, 3
# Quantiles that stand for the effects in an average.
AVERAGED_EFFECTS = 200

Cap = Annotated[Number, Field(ge=0.001, le=0.5)]
Size = Annotated[Whole, Field(ge=LEAST_N, le=MOST_N)]
Effect = Annotated[Number, Field(ge=-MAX_EFFECT, le=MAX_EFFECT)]
Share = Annotated[Number, Field(gt=0, lt=1)]


def _middles(draw: AnyDraw, count: int) -> list[float]:
    """The median of each of `count` equally likely stretches."""
    return draw.quantile((np.arange(count) + 0.5) / count).tolist()


class Policy(Section):
    seed: Seed = 0
    kind: Annotated[Kind, spelled(Kind)] = "independent"
    scale: Number = Field(default=DEFAULT_PRIOR.scale, ge=0.05, le=10)
    effect: RangeOrSource[Effect] = Field(default={"values": [0.15, 0.36, 0.65]})
    n: RangeOrSource[Size] = Field(default={"values": [20, 30, 50, 100, 200]})
    smallest_effect: Number = Field(default=0.4, ge=0.05, le=3)
    misleading_h0: Cap = 0.05
    misleading_h1: Cap = 0.05
    floor: Number = Field(default=3, gt=1, le=100)
    power: Number = Field(default=0.8, ge=0.5, le=0.99)
    first_look: Size = 20
    step: Whole = Field(default=10, ge=1, le=MOST_N)
    null_shares: Annotated[list[Share], Listed] = Field(
        default=[0.1, 0.25, 0.5, 0.75, 0.9], min_length=1, max_length=MAX_SHOWN
    )

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if self.sizes and 0 in self.effects:
            raise InputError("effect holds the real effects, so none can be 0; see null_shares")
        return self

    @property
    def terms(self) -> Terms:
        return Terms(**self.model_dump(include=set(Terms.__dataclass_fields__)))

    @property
    def effect_source(self) -> AnyDraw:
        return limited("effect", as_draw(self.effect), -MAX_EFFECT, MAX_EFFECT)

    @property
    def n_source(self) -> AnyDraw:
        return limited("n", as_draw(self.n, whole=True), LEAST_N, MOST_N)

    @property
    def sizes(self) -> dict[int, float]:
        """The sample sizes that are compared, with their weights."""
        source = self.n_source
        if source.atoms[0].size > MAX_SHOWN:
            source = Values(tuple(_middles(source, SHOWN_SIZES)))
        return {int(n): float(weight) for n, weight in zip(*source.atoms, strict=True)}

    @property
    def effects(self) -> list[float]:
        """Equally likely real effects."""
        source = self.effect_source
        if isinstance(source, Values) and len(source.values) <= AVERAGED_EFFECTS:
            return list(source.values)
        return _middles(source, AVERAGED_EFFECTS)

    @property
    def shown_effects(self) -> list[float]:
        """Their sizes or, of many, their quartiles. The test is blind to a sign."""
        sizes = np.abs(self.effects)
        if np.unique(sizes).size > MAX_SHOWN:
            quartiles = np.quantile(sizes, np.arange(1, SHOWN_EFFECTS + 1) / (SHOWN_EFFECTS + 1))
            return sorted({float(f"{size:.2g}") for size in quartiles})
        return np.unique(sizes).tolist()

    @property
    def cited(self) -> list[str]:
        """The settings that still have the defaults which the report takes from a source."""
        default = Policy()
        return [n for n in ("effect", "smallest_effect") if getattr(self, n) == getattr(default, n)]
