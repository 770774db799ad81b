"""A setting that is drawn from a distribution of scipy.stats."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bfthresholds.errors import InputError
from bfthresholds.numerics.checks import Floats
from bfthresholds.numerics.panels import panel_nodes
from bfthresholds.study.draws import (
    TAIL,
    Draw,
    Uniform,
    Values,
    atom_cdf,
    atom_quantile,
    rounded,
)
from bfthresholds.text.typed import suggestion
from bfthresholds.text.wording import listed, plain, significant

# A discrete distribution is summed this far to each side of 0, until it lacks only `UNSUMMED`.
REACHES, UNSUMMED = (1_000, 30_000, 1_000_000), 1e-11
# Gauss panels between a continuous distribution's ends, even in normal scores.
PANELS = 250


@cache
def _frozen(name: str, parameters: tuple[tuple[str, float], ...]) -> Any:
    from scipy import stats  # which would slow the start of every job

    known = {
        key: value
        for key, value in vars(stats).items()
        if isinstance(value, stats.rv_continuous | stats.rv_discrete)
    }
    if name not in known:
        raise InputError(f"scipy.stats has no distribution {name!r}{suggestion(name, known)}")
    shapes, given = (known[name].shapes or "").replace(",", " ").split(), dict(parameters)
    allowed = [*shapes, "loc", *["scale"] * isinstance(known[name], stats.rv_continuous)]
    for unknown in sorted(given.keys() - allowed):
        raise InputError(f"{name} has no parameter {unknown!r}; it has {listed(allowed)}")
    if missing := [shape for shape in shapes if shape not in given]:
        raise InputError(f"{name} needs {listed(missing)}")
    try:
        law = known[name](**given)
        valid = not np.isnan(law.support()).any()
    except (ValueError, TypeError):
        valid = False
    if not valid:
        raise InputError(
            f"{name} is not defined for {listed(f'{k} = {plain(v)}' for k, v in parameters)}"
        )
    return law


@cache
def _lattice(law: Any) -> tuple[Floats, Floats]:
    """A discrete distribution's values and probabilities. SciPy's quantiles can search for ever."""
    shapes = {key: value for key, value in law.kwds.items() if key != "loc"}
    for reach in REACHES:
        steps = np.arange(-reach, reach + 1.0)
        masses = np.nan_to_num(law.dist.pmf(steps, **shapes))
        if masses.sum() > 1 - UNSUMMED:
            break
    return steps[masses > 0] + law.kwds.get("loc", 0), masses[masses > 0]


@dataclass(frozen=True)
class Named(Draw):
    """A distribution of scipy.stats, given that its draw lies from `least` to `most`.

    With `whole`, the draw is first rounded.
    """

    distribution: str
    parameters: dict[str, float]
    least: float = -np.inf
    most: float = np.inf
    whole: bool = False

    @property
    def law(self) -> Any:
        return _frozen(self.distribution, tuple(self.parameters.items()))

    @property
    def discrete(self) -> bool:
        return hasattr(self.law.dist, "pmf")

    def within(self, least: float, most: float) -> Self:
        return replace(self, least=max(least, self.least), most=min(most, self.most))

    @cached_property
    def _kept_lattice(self) -> tuple[Floats, Floats]:
        values, masses = _lattice(self.law)
        values = rounded(values) if self.whole else values
        inside = (self.least <= values) & (values <= self.most)
        return values[inside], masses[inside]

    @cached_property
    def _edges(self) -> Floats:
        """The distribution function at the two cuts."""
        cuts = [self.least, self.most]
        if self.whole:
            cuts = [np.ceil(self.least) - 0.5, np.floor(self.most) + 0.5]
        return np.maximum.accumulate(self.law.cdf(cuts))

    @property
    def kept(self) -> float:
        """The share of the distribution between the cuts."""
        return float(self._kept_lattice[1].sum() if self.discrete else np.ptp(self._edges))

    @property
    def unsummed(self) -> float:
        """The share of a discrete distribution that is too far out to sum, and is not cut."""
        far = self.discrete and self.most > REACHES[-1]
        return float(1 - _lattice(self.law)[1].sum()) if far else 0

    def quantile(self, u: ArrayLike) -> Floats:
        if self.discrete:
            return atom_quantile(self.atoms, u)
        values = self.law.ppf(self._edges[0] + np.multiply(u, self.kept))
        # Only rounding error can take a value past a cut.
        return np.clip(rounded(values) if self.whole else values, self.least, self.most)

    def cdf(self, x: ArrayLike) -> Floats:
        if self.discrete:
            return atom_cdf(self.atoms, x)
        below = self.law.cdf(np.floor(x) + 0.5 if self.whole else x)
        return np.clip((below - self._edges[0]) / self.kept, 0, 1)

    @cached_property
    def ends(self) -> tuple[float, float]:
        low, high = self.quantile([TAIL, 1 - TAIL]).tolist()
        return low, high

    @cached_property
    def atoms(self) -> tuple[Floats, Floats]:
        if self.discrete:
            values, masses = self._kept_lattice
        elif self.whole:
            values = np.arange(self.ends[0], self.ends[1] + 1)
            masses = np.diff(self.cdf(values), prepend=0)
        else:
            edges = np.linspace(-1, 1, PANELS + 1) * -special.ndtri(TAIL)
            scores, widths = (array.ravel() for array in panel_nodes(edges, order=4))
            values, masses = self.quantile(special.ndtr(scores)), widths * np.exp(-(scores**2) / 2)
        return values, masses / masses.sum()

    def words(self) -> str:
        given = ", ".join(f"{key} = {plain(value)}" for key, value in self.parameters.items())
        words = self.distribution + f"({given})" * bool(given)
        if self.kept < 1 - TAIL:
            low, high = self.law.support()
            cuts = [f"below {plain(self.least)}"] if low < self.least else []
            cuts += [f"above {plain(self.most)}"] if high > self.most else []
            share = significant(100 * (1 - self.kept), 2)
            words += f" without the {share}% {' or '.join(cuts) or 'in its far tail'}"
        return words + ", rounded" * (self.whole and not self.discrete)


# As a type that pydantic can read back.
AnyDraw = Uniform | Values | Named
