"""The job that applies each rule, as set for normal data, to simulated data that are not."""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from bfthresholds.numerics.checks import Floats, Indices
from bfthresholds.runner.job import Job
from bfthresholds.stages.settings import PolicyViolations
from bfthresholds.study.compiled import quick_stream
from bfthresholds.study.data_models import DATA_MODELS, DataModel, Score, Setting
from bfthresholds.study.named import Named
from bfthresholds.study.noise import Noise
from bfthresholds.study.policy import SAMPLINGS, Terms
from bfthresholds.study.streams import VIOLATIONS
from bfthresholds.ttest import boundaries

# Studies of each case: fewer of large ones, so that about this many values are drawn for a group.
MOST_STUDIES, FEWEST_STUDIES, VALUES = 100_000, 10_000, 20_000_000
# Values drawn at once: few enough to stay in the processor's cache.
CHUNK = 40_000
SKEWED = Noise(Named("lognorm", {"s": 1}))
RATINGS = Noise(Named("binom", {"n": 4, "p": 0.8}))


class Case(NamedTuple):
    kind: str = "independent"
    group_ratio: float = 1
    sd_ratio: float = 1
    noise: Noise | None = None


CASES = {
    "Equal groups, normal, equal sds": Case(),
    "Equal groups, one with twice the sd": Case(sd_ratio=2),
    "Unequal groups, the smaller with twice the sd": Case(group_ratio=2, sd_ratio=2),
    "Unequal groups, the larger with twice the sd": Case(group_ratio=2, sd_ratio=0.5),
    "Equal groups, both skewed": Case(noise=SKEWED),
    "Equal groups, ratings near the ceiling": Case(noise=RATINGS),
    "Pairs, both measures skewed": Case("paired", noise=SKEWED),
    "One sample, skewed": Case("one-sample", noise=SKEWED),
}


def _so_far(values: Floats, n: Indices) -> Score:
    """The score of each row's first n values, in shape (looks, rows)."""
    starts = np.r_[0, n[:-1]]
    sums, squares = (
        np.add.reduceat(v, starts, axis=1).cumsum(axis=1).T for v in (values, values**2)
    )
    return Score(sums / n[:, None], squares - sums**2 / n[:, None])


def _null_scores(
    data: DataModel, n: Indices, n2: Indices | None, count: int, random: np.random.Generator
) -> Score:
    """Real pairs, not the preprint's zeros: the H1 test of `data`, with no effect."""
    setting = Setting(n[-1], n[-1] if n2 is None else n2[-1], 0, 1)
    test = data.comparisons(*data.samples(setting, data.draw_sds(1, count, random), random))[0]
    if n2 is None:
        return _so_far(test["x"] - test["y"], n)
    return _so_far(test["x"], n).against(_so_far(test["y"], n2))


def simulated_t(
    terms: Terms, case: Case, n: Indices, studies: int, random: np.random.Generator
) -> Floats:
    """t at each n when δ is 0 and ± the smallest effect, in shape (3, looks, studies)."""
    test = terms.design.t_test
    data = DATA_MODELS[case.kind](0, 0, case.group_ratio, case.sd_ratio, case.noise)
    n2, chunk = test.second_group(n * 1.0), max(1, CHUNK // n[-1])
    parts = [
        _null_scores(
            data, n, None if n2 is None else n2.astype(int), min(chunk, studies - start), random
        )
        for start in range(0, studies, chunk)
    ]
    mean, squares = (np.hstack(part) for part in zip(*parts, strict=True))
    nu, effective_n = (column[:, None] for column in test.information(n * 1.0))
    # A sample with no variance has no t, and so goes on.
    per_unit = np.sqrt(nu * effective_n / np.where(squares > 1e-9, squares, np.nan))
    shift = terms.smallest_effect * data.score_sd(np.array(1.0))
    return np.array([(mean + own) * per_unit for own in (0, shift, -shift)], dtype=np.float32)


def _stops(size: Floats, for_h1: Floats, for_h0: Floats) -> Floats:
    """The shares that stop for H1 and for H0, from |t| and its critical values at each look."""
    going, shares = np.ones(size[:, 0].shape, bool), np.zeros((2, len(size)))
    for look, (upper, lower) in enumerate(zip(for_h1.tolist(), for_h0.tolist(), strict=True)):
        for share, passed in zip(
            shares, (size[:, look] > upper, size[:, look] < lower), strict=True
        ):
            passed &= going
            share += [np.count_nonzero(own) / own.size for own in passed]
            going ^= passed
    return shares


def violations(settings: PolicyViolations) -> pd.DataFrame:
    """Skew makes an effect's sign matter, so each rate under H1 is the worse of the two."""
    studies = int(np.clip(VALUES // max(settings.sizes), FEWEST_STUDIES, MOST_STUDIES))
    plans = {own: settings.terms.looks(*own) for own in product(SAMPLINGS, settings.sizes)}
    every, rows = np.unique(np.concatenate(list(plans.values()))), []
    for number, (name, case) in enumerate(CASES.items()):
        terms = replace(settings.terms, kind=case.kind, group_ratio=case.group_ratio)
        random = quick_stream(settings.seed, VIOLATIONS, number)
        size = np.abs(simulated_t(terms, case, every, studies, random))
        for (sampling, n), looks in plans.items():
            own = size[:, np.searchsorted(every, looks)]
            for rule, cutoffs in _cutoffs(terms, tuple(looks)).items():
                h1, h0 = _stops(own, *cutoffs)
                rates = h0[0], h1[1:].min(), h1[0], h0[1:].max()
                rows.append((name, rule, sampling, n, *rates, studies))
    rate_names = ["right_h0", "right_h1", "misleading_h0", "misleading_h1"]
    return pd.DataFrame(rows, columns=["case", "rule", "sampling", "n", *rate_names, "studies"])


@cache
def _cutoffs(terms: Terms, looks: tuple[int, ...]) -> dict[str, Floats]:
    """Each rule's critical |t|, for H1 and for H0."""
    curve = terms.design.t_test.curve(np.array(looks, dtype=float))
    return {
        rule: boundaries.below(curve, np.log([design.k1, 1 / design.k0])).high
        for rule, design in terms.designs(list(looks))
    }


def run(job: Job[PolicyViolations]) -> None:
    job.write_table("violations.csv", violations(job.settings))
