"""The job that asks how far the headline numbers belong to the study's own prior and ranges."""

from dataclasses import replace
from typing import Any

import pandas as pd

from bfthresholds.runner.job import Job
from bfthresholds.stages.settings import Context
from bfthresholds.stages.statistics.rates import overall_table
from bfthresholds.study.columns import RATES, rate_rows
from bfthresholds.study.draws import Uniform
from bfthresholds.study.population import Population
from bfthresholds.study.streams import draw_conditions
from bfthresholds.study.study import ADVISED_K0, Study, StudyPrior
from bfthresholds.ttest.hypotheses import POINT_NULL

# Conditions searched for the worst one.
DRAWN = 10_000


DEFAULT_PRIOR = StudyPrior("cauchy", 2**-0.5)
# Where the advice is costed, as changes to the study. The last is our assumption, not a survey.
CASES: dict[str, dict[str, Any]] = {
    "study": {},
    "default prior": {"prior": DEFAULT_PRIOR},
    "small effects, two groups": {
        "kind": "independent",
        "alternative": "two-sided",
        "prior": DEFAULT_PRIOR,
        "n": Uniform(20, 100, whole=True),
        "effect": Uniform(0.1, 0.4),
        "effect_type": "standardised",
        "correlation": 0,
        "group_ratio": 1,
        "null_interval": POINT_NULL,
        "null_effect": 0,
        "sd_ratio": 1,
        "noise": None,
    },
}
# One change each to the preprint's study: the shipped scenarios that keep its hypotheses' form.
VARIATIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "cauchy-0.5": ("a Cauchy scale of 0.5", {"prior": StudyPrior("cauchy", 0.5)}),
    "cauchy-0.707": ("a Cauchy scale of 0.707", {"prior": DEFAULT_PRIOR}),
    "cauchy-1": ("a Cauchy scale of 1", {"prior": StudyPrior("cauchy", 1)}),
    "cauchy-1.414": ("a Cauchy scale of 1.414", {"prior": StudyPrior("cauchy", 2**0.5)}),
    "normal": ("a standard normal prior", {"prior": StudyPrior("normal", 1)}),
    "informed": (
        "a t prior with location 0.35, scale 0.102 and 3 degrees of freedom",
        {"prior": StudyPrior("t", 0.102, 0.35, 3)},
    ),
    "one-sided": ("a one-sided test", {"alternative": "greater"}),
    "one-sample": ("a one-sample test", {"kind": "one-sample"}),
    "independent": ("an independent test", {"kind": "independent"}),
    "small-effects": ("effects of 0.1 to 0.6", {"effect": Uniform(0.1, 0.6)}),
    "large-n": ("samples of 5 to 10,000", {"n": Uniform(5, 10_000, whole=True)}),
}


def advice(study: Study, seed: int) -> pd.DataFrame:
    """The rates at the advised threshold and the study's highest, in each distinct, exact case."""
    study = replace(study, thresholds=sorted({ADVISED_K0, max(study.thresholds)}))
    cases: dict[str, Study] = {}
    for name, changes in CASES.items():
        if (case := replace(study, **changes)) not in cases.values() and not case.inexact:
            cases[name] = case
    tables = {}
    for name, case in cases.items():
        rates = case.rates(draw_conditions(case, seed, DRAWN))
        worst = rates[rate_rows("misleading_h1")].max(axis=1)
        population = Population(case)
        tables[name] = overall_table(population).assign(
            worst_misleading_h1=worst,
            drawn=DRAWN,
            share_in_null=population.share_in_null,
            misleading_outside_null=population.misleading_outside_null(),
        )
    return pd.concat(tables, names=["case"]).reset_index(level=0)


def variations(study: Study) -> pd.DataFrame:
    tables = [
        overall_table(Population.coarse(replace(study, **changes))).assign(
            scenario=name, change=words
        )
        for name, (words, changes) in VARIATIONS.items()
    ]
    return pd.concat(tables)


def run(job: Job[Context]) -> None:
    study = job.settings.study
    job.write_table("advice.csv", advice(study, job.settings.seed))
    varied = variations(study) if job.settings.published_study else pd.DataFrame()
    columns = ["scenario", "change", "threshold", *RATES]
    job.write_table("variations.csv", varied.reindex(columns=columns))
