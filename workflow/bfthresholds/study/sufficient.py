"""Each kind of test's scores for normal noise, with the joint law of raw samples but free of n.

The order of the draws is part of a released seed.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from bfthresholds.numerics.checks import Floats
from bfthresholds.study.compiled import paired_scores
from bfthresholds.study.data_models import DataModel, Score, Scores, Setting

Sds = tuple[Floats, Floats]


def _sample(size: int, spread: Floats, random: Generator, mean: float = 0) -> Score:
    error = random.standard_normal(spread.size) * spread
    squares = 2 * random.standard_gamma((size - 1) / 2, spread.size) * spread**2
    return Score(mean + error / np.sqrt(size), squares)


def one_sample(_: DataModel, setting: Setting, sds: Sds, random: Generator) -> Scores:
    treated = _sample(setting.n, sds[0], random, setting.difference)
    return treated, _sample(setting.n2, sds[1], random)


def independent(_: DataModel, setting: Setting, sds: Sds, random: Generator) -> Scores:
    control = _sample(setting.n, sds[0], random)
    treated = _sample(setting.n, sds[0], random, setting.difference)
    reference = _sample(setting.n2, sds[1], random)
    return treated.against(reference), control.against(reference)


def paired(data: DataModel, setting: Setting, sds: Sds, random: Generator) -> Scores:
    count = sds[0].size
    errors = random.standard_normal((2, count))
    wishart, scores = _wishart(setting.n - 1, count, random), np.empty((4, count))
    drawn = *sds, errors[0], errors[1], *wishart
    paired_scores(*drawn, data.correlation, setting.difference, setting.n**-0.5, scores)
    return Score(*scores[:2]), Score(*scores[2:])


def _wishart(dof: int, count: int, random: Generator) -> tuple[Floats, Floats, Floats]:
    """Standard 2×2 Wishart matrices, as half the trace, the sphericity and one axis's slope.

    The trace is χ²(2·dof), the sphericity 4·det/trace² is Beta((dof − 1)/2, 1) and the axes'
    angle is uniform, all independently. That takes half the time of Bartlett's three draws.
    """
    uniform, turn = random.random((2, count))
    sphericity = np.exp(np.log1p(-uniform) * (2 / (dof - 1))) if dof > 1 else 0 * uniform
    return random.standard_gamma(dof, count), sphericity, np.tan(np.pi * turn)


SCORES: dict[str, Callable[[DataModel, Setting, Sds, Generator], Scores]] = {
    "paired": paired,
    "one-sample": one_sample,
    "independent": independent,
}
