"""The job that counts how many more participants a true null costs than a true effect."""

from typing import Any

import numpy as np
import pandas as pd

from bfthresholds.core.design import Design
from bfthresholds.errors import Unattainable
from bfthresholds.job import Job

EFFECTS = (0.2, 0.5, 0.8)
POWER = 0.8
ADVISED_K0 = 3
LOOKS = range(10, 2001, 10)


def needs(design: Design, effect: float) -> dict[str, Any]:
    """What one truth costs in a fixed and in a sequential design, and how often it misleads."""
    right, wrong = ("h1", "p_h0") if effect else ("h0", "p_h1")
    try:
        n = design.sample_size(effect, POWER, right)
        fixed: tuple[float, float] = n, getattr(design.fixed(n, effect), wrong)
    except Unattainable:
        fixed = np.nan, np.nan
    sequential = design.sequential(LOOKS, effect)
    values = *fixed, sequential.mean_n, getattr(sequential, wrong), sequential.p_undecided
    names = "fixed_n", "fixed_misleading", "mean_n", "sequential_misleading", "undecided"
    return {f"{name}_{right}": value for name, value in zip(names, values, strict=True)}


def run(job: Job) -> None:
    rows = []
    for k1 in job.settings["thresholds"]:
        for k0 in dict.fromkeys([k1, ADVISED_K0]):
            design = Design(k1=k1, k0=k0)
            null = needs(design, 0)
            rows += [{"k1": k1, "k0": k0, "effect": e, **needs(design, e), **null} for e in EFFECTS]
    table = pd.DataFrame(rows)
    for name in "fixed_n", "mean_n":
        table[f"extra_{name}"] = table[f"{name}_h0"] - table[f"{name}_h1"]
    schedule = {"power": POWER, "first_look": LOOKS[0], "last_look": LOOKS[-1], "step": LOOKS.step}
    job.write_table("participants.csv", table.assign(**schedule))
