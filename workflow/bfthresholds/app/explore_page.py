"""The page that explores the preprint's study under other settings."""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from htmltools import tags
from matplotlib.figure import Figure
from pydantic import ValidationError
from ruamel.yaml import YAML

from bfthresholds.app import show
from bfthresholds.app.fields import Values
from bfthresholds.app.forms.explore import EXPLORE
from bfthresholds.app.messages import Message, Request
from bfthresholds.app.show import part
from bfthresholds.config.fields import explain
from bfthresholds.config.schema import Scenario
from bfthresholds.errors import InputError
from bfthresholds.plots import population as plots
from bfthresholds.study.columns import RATES
from bfthresholds.study.population import Population
from bfthresholds.study.study import Study
from bfthresholds.text.wording import fixed, percent, plain

NAME = "explored"
COMMAND = f"bfthresholds run --configfile {NAME}.yaml"
# In the order of `RATES`.
ROWS = (
    "H1 true: BF10 > {}",
    "H0 true: BF01 > {}",
    "Misleading, H1 true: BF01 > {}",
    "Misleading, H0 true: BF10 > {}",
)
PICTURES: dict[str, tuple[str, str, Callable[..., Figure]]] = {
    "first-plot": ("By threshold, as in the preprint's Figure 3", "thresholds", plots.means),
    "second-plot": ("By sample size, as in its Figure 4", "sizes", plots.by_size),
    "third-plot": ("Misleading evidence", "misleading", partial(plots.by_size, misleading=True)),
}
Rule = Callable[[Study], Population]


def scenario(values: Values) -> Scenario:
    words = EXPLORE.read(values)
    one = {name: own[0] for name, own in words.items()}
    prior = {"family": one.get("prior"), "scale": one.get("scale", "effect")}
    prior |= {name: one[name] for name in ("location", "df") if name in one}
    test = {"kind": one.get("test"), "alternative": one.get("alternative"), "prior": prior}
    simulation: dict[str, Any] = {k: words[k] for k in ("n", "effect", "sd") if k in words}
    simulation |= {name: one[name] for name in ("effect_type", "null_effect") if name in one}
    settings = {
        "test": test | {"null_interval": [one.get("low", 0), one.get("high", 0)]},
        "simulation": simulation,
        "thresholds": words.get("thresholds"),
    }
    try:
        return Scenario.model_validate(settings)
    except ValidationError as errors:
        raise InputError(explain(errors, Scenario).partition("; it may also be")[0]) from None


def as_yaml(found: Scenario) -> str:
    yaml, text = YAML(typ="safe"), io.StringIO()
    yaml.dump({"scenarios": {NAME: found.model_dump(exclude_unset=True)}, "run": [NAME]}, text)
    return f"# {COMMAND}\n{text.getvalue()}"


@lru_cache(maxsize=4)
def _preprint(thresholds: tuple[float, ...], rule: Rule) -> Population:
    return rule(replace(Scenario().study(), thresholds=list(thresholds)))


def _populations(study: Study, rule: Rule) -> tuple[Population, Population]:
    preprint = _preprint(tuple(study.thresholds), rule)
    return preprint if study == preprint.study else rule(study), preprint


def _numbers(own: Population, preprint: Population, digits: int) -> Iterator[Message]:
    study, k = own.study, plain(own.study.thresholds[-1])
    chance, rate = partial(fixed, digits=digits), partial(percent, digits=digits - 2)
    h1, h0, missed, invented = own.overall[-len(RATES) :]
    rows = [["", "Your setting", "The preprint's setting"]]
    for index, name in enumerate(ROWS):
        rates = (population.overall[index :: len(RATES)] for population in (own, preprint))
        for threshold, *both in zip(study.thresholds, *rates, strict=True):
            rows.append([name.format(plain(threshold)), *map(rate if index > 1 else chance, both)])
    yield part(
        "summary",
        show.card(ROWS[0].format(k), chance(h1), f"{rate(missed)} misleading", "h1"),
        show.card(ROWS[1].format(k), chance(h0), f"{rate(invented)} misleading", "h0"),
        show.card("The gap", chance(h1 - h0), "H1's minus H0's"),
    )
    inside = (
        f" Of your effects, {rate(own.share_in_null)} lie in the null, and evidence for it is "
        "listed as misleading for those too."
    )
    about = (
        f"The probability of passing each threshold in a {study.test_words()}, with a "
        f"{study.prior.words()}. These are our population values, averaged over the ranges, and "
        f"not the preprint's published numbers.{inside * bool(own.share_in_null)}"
    )
    yield part("answer", tags.p(about), show.table(rows))


def answer(request: Request) -> Iterator[Message]:
    """A quick rule gives two digits and the plots. The paper's own then gives the third."""
    found = scenario(request.values)
    rough = _populations(found.study(), Population.quick)
    yield from _numbers(*rough, digits=2)
    save = show.download("Save the scenario", f"{NAME}.yaml", as_yaml(found))
    yield part(
        "keep",
        tags.p(save, show.address_button(), class_="actions"),
        show.copyable("To make the full paper from it", COMMAND, code=True),
    )
    for slot, (title, name, draw) in PICTURES.items():
        description = (
            f"{title}: your setting's rates over the preprint's. The table has their means."
        )
        yield part(slot, tags.h3(title), show.picture(draw(*rough), name, description))
    yield from _numbers(*_populations(found.study(), Population), digits=3)
