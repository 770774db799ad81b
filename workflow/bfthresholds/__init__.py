"""Bayes factors for t-tests, and the studies that can reach a threshold of evidence."""

from bfthresholds.core.bayes_factor import log_bf10
from bfthresholds.core.design import Design
from bfthresholds.core.priors import Cauchy, Normal, StudentT
from bfthresholds.errors import InputError, Unattainable

__all__ = ["Cauchy", "Design", "InputError", "Normal", "StudentT", "Unattainable", "log_bf10"]
