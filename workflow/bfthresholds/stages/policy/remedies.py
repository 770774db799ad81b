"""The job that tries other priors, other nulls and TOST at the calibrated rule's error rates."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from bfthresholds.planning.design import Design
from bfthresholds.planning.goals import LEAST_CAP
from bfthresholds.runner.job import Job
from bfthresholds.stages.settings import PolicySizes
from bfthresholds.study.policy import FIXED, SAMPLINGS, Terms
from bfthresholds.ttest import boundaries
from bfthresholds.ttest.families import Cauchy, NormalMoment
from bfthresholds.ttest.sampling import Sampling

# As near as a design's threshold may come to 1.
LOWEST_THRESHOLD = 1.001


class Errors(NamedTuple):
    """The rates of misleading evidence under a true null, and at the smallest effect."""

    h0: float
    h1: float


def methods(terms: Terms) -> dict[str, Design]:
    """In each, the null is true at 0. The moment prior's modes are at the smallest effect."""
    usual, smallest = terms.design, terms.smallest_effect
    return {
        "usual": usual,
        "wider": replace(usual, prior=Cauchy(scale=2 * terms.scale)),
        "moment": replace(usual, prior=NormalMoment(scale=smallest / 2**0.5)),
        "interval": replace(usual, null_interval=(-smallest / 4, smallest / 4)),
        "directional": replace(
            usual, null_interval=(-np.inf, 0), alternative="greater", null_effect=0
        ),
    }


def _laws(terms: Terms, n: int) -> list[Sampling]:
    sample = terms.design.t_test.information(np.array([float(n)]))
    return [Sampling(sample, terms.design.truth(delta)) for delta in (0, terms.smallest_effect)]


def _rates(cutoffs: boundaries.Interval, laws: list[Sampling]) -> dict[str, float]:
    """For H1 outside the first of `cutoffs`, and for H0 inside the second. Both is undecided."""
    (inside_h0, outside_h0), (inside_h1, outside_h1) = map(cutoffs.probabilities, laws)
    return {
        "right_h0": inside_h0.min(),
        "right_h1": outside_h1.min(),
        "misleading_h0": outside_h0.min(),
        "misleading_h1": inside_h1.min(),
    }


def matched_fixed(terms: Terms, design: Design, n: int, errors: Errors) -> dict[str, float]:
    """Each threshold is a quantile of the Bayes factor under the other truth, even if below 1."""
    curve, (h0, h1) = design.t_test.curve(np.array([float(n)])), _laws(terms, n)
    upper = boundaries.log_bf10_quantile(curve, h0, 1 - errors.h0).item()
    lower = boundaries.log_bf10_quantile(curve, h1, errors.h1).item()
    rates = _rates(boundaries.below(curve, [upper, lower]), [h0, h1])
    return {"k1": np.exp(upper), "k0": np.exp(-lower)} | rates


def frequentist(terms: Terms, n: int, alphas: Errors) -> dict[str, float]:
    """A two-sided t-test, and TOST with bounds at the smallest effect times the sample's sd."""
    laws = _laws(terms, n)
    nu, margin = laws[0].sample.nu, terms.smallest_effect * laws[0].sample.root_n
    significant = -special.stdtrit(nu, alphas.h0 / 2)
    equivalent = np.maximum(margin + special.stdtrit(nu, alphas.h1), 0)
    ends = np.array([significant, equivalent])
    levels = {"alpha_t_test": alphas.h0, "alpha_tost": alphas.h1}
    return levels | _rates(boundaries.Interval(-ends, ends), laws)


def matched_alphas(terms: Terms, n: int, errors: Errors) -> Errors:
    law = _laws(terms, n)[1]
    slack = law.quantile(errors.h1, folded=True) - terms.smallest_effect * law.sample.root_n
    return Errors(errors.h0, special.stdtr(law.sample.nu, slack).item())


def _followed(terms: Terms, design: Design, looks: list[int]) -> dict[str, float]:
    h0, h1 = terms.outcomes(design, looks)
    found: dict[str, Any] = {
        "k1": design.k1,
        "k0": design.k0,
        "right_h0": h0.p_h0,
        "right_h1": h1.p_h1,
    }
    found |= {"misleading_h0": h0.p_h1, "misleading_h1": h1.p_h0}
    return {k: float(v) for k, v in found.items()} | {"mean_n": (h0.mean_n + h1.mean_n) / 2}


def _compared(terms: Terms, sampling: str, n: int) -> Iterator[tuple[str, dict[str, Any]]]:
    looks = terms.looks(sampling, n)
    rule = _followed(terms, terms.calibrated(looks), looks)
    errors = Errors(rule["misleading_h0"], rule["misleading_h1"])
    # No method can be matched to a rate too small to resolve.
    matchable = min(errors) >= LEAST_CAP
    for name, design in methods(terms).items() if matchable else ():
        if sampling == FIXED:
            yield name, matched_fixed(terms, design, n, errors)
        else:
            own = design.calibrate(terms.smallest_effect, looks, *errors, LOWEST_THRESHOLD)
            yield name, _followed(terms, own, looks)
    if sampling == FIXED:
        if matchable:
            yield "tost", frequentist(terms, n, matched_alphas(terms, n, errors))
        caps = Errors(terms.misleading_h0, terms.misleading_h1)
        yield "tost-nominal", frequentist(terms, n, caps)


def run(job: Job[PolicySizes]) -> None:
    rows = [
        {"sampling": sampling, "n": n, "method": method} | found
        for sampling in SAMPLINGS
        for n in job.settings.sizes
        for method, found in _compared(job.settings.terms, sampling, n)
    ]
    job.write_table("remedies.csv", pd.DataFrame(rows))
