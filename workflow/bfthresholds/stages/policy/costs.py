"""The job that counts the participants that each rule needs to be right under both truths."""

from bisect import bisect_left
from functools import cache
from itertools import product
from typing import Any

import pandas as pd

from bfthresholds.planning.design import Design
from bfthresholds.runner.job import Job
from bfthresholds.stages.settings import PolicyCosts
from bfthresholds.study.policy import FIXED, LARGEST_N, PAIRS, RULES, SAMPLINGS, Pair, Terms

COLUMNS = ["n", "k1", "k0", "mean_n_h0", "mean_n_h1", "misleading_h0", "misleading_h1"]


def _measured(terms: Terms, design: Design, looks: list[int]) -> dict[str, Any]:
    h0, h1 = terms.outcomes(design, looks)
    values = looks[-1], design.k1, design.k0, h0.mean_n, h1.mean_n, h0.p_h1, h1.p_h0
    return dict(zip(COLUMNS, values, strict=True)) | {"power": min(h0.p_h0, h1.p_h1)}


def _least(terms: Terms, sampling: str, pair: Pair | None, power: float) -> dict[str, Any] | None:
    """The smallest study with this power, found in doubling strides. With no pair, calibrated."""
    sizes = range(2, LARGEST_N + 1) if sampling == FIXED else terms.looks(sampling, LARGEST_N)
    sizes = [n for n in sizes if not pair or pair.least_n <= n <= pair.most_n]

    @cache
    def at(n: int) -> dict[str, Any]:
        looks = terms.looks(sampling, n)
        return _measured(terms, terms.under(pair) if pair else terms.calibrated(looks), looks)

    low, high = 0, 1
    while low < len(sizes) and at(sizes[high - 1])["power"] < power:
        low, high = high, min(2 * high, len(sizes))
    if low == len(sizes):
        return None
    return at(sizes[bisect_left(sizes, True, low, high, key=lambda n: at(n)["power"] >= power)])


def costs(terms: Terms, power: float) -> pd.DataFrame:
    """A row without an n is a rule that no sample makes right so often."""
    rows = []
    for sampling, rule in product(SAMPLINGS, RULES):
        studies = (_least(terms, sampling, pair, power) for pair in PAIRS.get(rule, [None]))
        rows.append({"rule": rule, "sampling": sampling, **next(filter(None, studies), {})})
    return pd.DataFrame(rows, columns=["rule", "sampling", *COLUMNS])


def run(job: Job[PolicyCosts]) -> None:
    job.write_table("costs.csv", costs(job.settings.terms, job.settings.power))
