"""What both documents call priors, tests, thresholds and the terms of models."""

import math
from collections.abc import Callable, Iterable

from bfthresholds.text.wording import MISSING, listed, plain

# Two probabilities are called equal when they differ by less than this.
CLOSE = 0.01
TERMS = {
    "median_log_bf_h1": "log BF_H1",
    "median_log_bf_h0": "log BF_H0",
    "median_pooled_sd": "pooled sd",
    "intercept": "intercept only",
    "centred_intercept": "intercept, centred",
    "raw_intercept": "intercept, raw",
    "hypothesis:threshold": "interaction",
}


def term(name: str) -> str:
    return " + ".join(TERMS.get(part, part) for part in name.split("+"))


def above(thresholds: Iterable[float], factor: str = "BF", last: str = "and") -> str:
    return f"{factor} > {listed(map(plain, thresholds), last)}"


def interval(low: float, high: float, form: Callable[[float], str]) -> str:
    return MISSING if math.isnan(low) else f"[{form(low)}, {form(high)}]"
