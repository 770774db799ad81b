"""The job that puts raw samples through pingouin, the preprint's tool, and through this package."""

import numpy as np
import pandas as pd
import pingouin

from bfthresholds.core.bayes_factor import log_bf10
from bfthresholds.core.priors import Cauchy
from bfthresholds.core.study import Study
from bfthresholds.job import Job
from bfthresholds.simulate import replicates as draws
from bfthresholds.simulate.streams import CROSS_CHECK, draw_conditions, stream

CONDITIONS = 100
# pingouin works outside log space, and overflows or loses digits past moderate cases.
MAX_N, MAX_LOG_BF = 500, 300


def compare(study: Study, seed: int, count: int = CONDITIONS) -> pd.DataFrame:
    """Both tests of one replicate of each condition, under the only prior that pingouin has."""
    conditions = draw_conditions(study, seed, count)
    conditions = conditions._replace(n=np.minimum(conditions.n, MAX_N))
    scales = study.prior_scale(conditions.effect)
    rows = []
    for row, setting in enumerate(draws.settings_of(study, conditions)):
        samples = draws.draw_samples(study, setting, 1, stream(seed, CROSS_CHECK, row))
        treated, reference = samples.treated[0].copy(), samples.reference[0].copy()
        control = 0 * reference if samples.control is None else samples.control[0].copy()
        pairs = [(treated, reference), (control, reference)]
        if study.kind == "one-sample":
            pairs = [(treated, 0), (reference, 0)]
        n2 = setting.n2 if study.kind == "independent" else None
        nu, effective_n = (float(v[row]) for v in study.information(conditions.n))
        scores = draws.score_samples(study.kind, samples)
        for truth, score, (x, y) in zip(("h1", "h0"), scores, pairs, strict=True):
            t = draws.t_statistic(score, nu, effective_n)[0]
            ours = log_bf10(t, setting.n, n2, Cauchy(scale=scales[row]))
            if ours > MAX_LOG_BF:
                continue
            paired = study.kind == "paired"
            their_t = pingouin.ttest(x, y, paired, correction=False, r=scales[row])["T"].item()
            # `ttest` rounds its Bayes factor to text, so ask for it again.
            theirs = pingouin.bayesfactor_ttest(their_t, setting.n, n2, paired, r=scales[row])
            rows.append((row + 1, truth, setting.n, scales[row], t, their_t, ours, np.log(theirs)))
    names = ["condition", "truth", "n", "prior_scale", "t", "pingouin_t"]
    return pd.DataFrame(rows, columns=[*names, "log_bf10", "pingouin_log_bf10"])


def run(job: Job) -> None:
    job.write_table(
        "cross_check.csv", compare(Study.of(job.settings["study"]), job.settings["seed"])
    )
