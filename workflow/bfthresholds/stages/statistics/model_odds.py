"""Posterior probabilities of competing models."""

import math

import numpy as np
import pandas as pd

from bfthresholds.numerics.checks import Floats

# A test is called decided when its Bayes factor passes 3.
MODERATE = math.log(3)


def compare_models(log_bf10: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """Each model's posterior probability, and log BF_M: its posterior over its prior odds.

    The odds are formed in log space, so they stay finite when a probability rounds to 1.
    """
    if log_bf10.size == 1:
        return np.ones(1), np.zeros(1)
    joint = log_bf10 + np.log(prior)
    others = np.logaddexp.reduce(np.where(np.eye(joint.size), -np.inf, joint), axis=1)
    log_bf_m = joint - others - np.log(prior / (1 - prior))
    return np.exp(joint - np.logaddexp.reduce(joint)), log_bf_m


def winner(models: pd.DataFrame) -> pd.Series:
    return models.loc[models["posterior_probability"].idxmax()]
