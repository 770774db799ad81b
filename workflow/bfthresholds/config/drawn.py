"""Settings that are drawn: how they are typed, and the limits that their draws must keep."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Discriminator, Tag

from bfthresholds.config.fields import Listed, Ordered
from bfthresholds.errors import InputError
from bfthresholds.study.draws import Uniform, Values, rounded
from bfthresholds.study.named import AnyDraw, Named
from bfthresholds.text.typed import number
from bfthresholds.text.wording import plain, significant

MAX_VALUES = 10_000
# The most that a setting's limits may cut from a distribution, unless `min` or `max` asks for it.
NEGLIGIBLE = 1e-4
# Below this share, too few of SciPy's digits are left between the cuts.
LEAST_KEPT = 1e-6
CUTS = {"min": "least", "max": "most"}

Source = dict[str, Any]


def _number(name: str, value: object) -> float:
    try:
        return number(value)
    except ValueError as error:
        raise ValueError(f"{name} {error}") from None


def read_source(given: Mapping[str, Any]) -> Source:
    """`{values: [...]}`, or `{distribution: name}` with its parameters."""
    if list(given) == ["values"]:
        values = given["values"] if isinstance(given["values"], list) else [given["values"]]
        if not 1 <= len(values) <= MAX_VALUES:
            raise ValueError(f"must list 1 to {MAX_VALUES:,} values, not {len(values):,}")
        return {"values": [_number("each value", value) for value in values]}
    if "distribution" not in given or "values" in given:
        raise ValueError("must hold either values, or a distribution and its parameters")
    source = {"distribution": str(given["distribution"]).strip().lower()} | {
        key: _number(key, value)
        for key, value in sorted(given.items())
        if key != "distribution" and value is not None
    }
    drawn = as_draw(source)
    if isinstance(drawn, Named) and not drawn.kept >= LEAST_KEPT:
        raise ValueError(f"{drawn.distribution} has next to no values between min and max")
    return source


Item = TypeVar("Item")
# [low, high], one value, or a source.
RangeOrSource = Annotated[
    Annotated[list[Item], Listed, Ordered, Tag("range")]
    | Annotated[Source, AfterValidator(read_source), Tag("source")],
    Discriminator(lambda given: "source" if isinstance(given, Mapping) else "range"),
]


def as_draw(setting: list[Any] | Source, whole: bool = False) -> AnyDraw:
    if isinstance(setting, list):
        return Uniform(setting[0], setting[1], whole)
    if "values" in setting:
        return Values(tuple(rounded(setting["values"]).tolist() if whole else setting["values"]))
    parameters = {k: v for k, v in setting.items() if k not in ("distribution", *CUTS)}
    cuts = {CUTS[key]: setting[key] for key in CUTS if key in setting}
    return Named(setting["distribution"], parameters, **cuts, whole=whole)


def limited(name: str, draw: AnyDraw, least: float, most: float, reason: str = "") -> AnyDraw:
    """A list or distribution within a setting's limits. A range is checked as it is read."""
    allowed = f"{name} must be from {plain(least)} to {plain(most)}{reason}"
    if isinstance(draw, Values):
        for value in (value for value in draw.values if not least <= value <= most):
            raise InputError(f"{allowed}, not {plain(value)}")
    if not isinstance(draw, Named):
        return draw
    inside = draw.within(least, most)
    if (lost := 1 - inside.kept / (draw.kept + draw.unsummed)) > NEGLIGIBLE:
        raise InputError(
            f"{allowed}, but {significant(100 * lost, 2)}% of its draws would not be: give it a "
            "min or max to cut it there"
        )
    return inside
