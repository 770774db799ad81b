"""What each job needs of the configuration. A job is rerun only for the fields of its model.

A field takes its value from the attribute of that name in `runner.pipeline.View` or, for the policy
report, in `config.policy.Policy`.
"""

from typing import Any

from bfthresholds.config.schema import Analysis, Bins, Sampler, Scenario
from bfthresholds.config.simulation import Engine
from bfthresholds.runner.job import Settings
from bfthresholds.study.named import AnyDraw
from bfthresholds.study.policy import Terms
from bfthresholds.study.study import Study


class OfStudy(Settings):
    study: Study


class Seeded(OfStudy):
    seed: int


class Drawn(Seeded):
    conditions: int


class Simulation(Drawn):
    engine: Engine
    replicates: int


class Thresholds(Settings):
    thresholds: list[float]


class Merge(Thresholds):
    conditions: int
    shards: int


class SuppliedTable(Thresholds):
    table: str
    table_hash: str


class Overview(OfStudy):
    bins: Bins
    supplied: bool


class BinnedTests(Thresholds):
    bins: Bins
    binned_scale: float


class Fit(Settings):
    sampler: Sampler
    seed: int


class CellsFit(Fit):
    binned_scale: float


class PairedFit(Fit, Thresholds):
    paired_scale: float


class RegressionFit(Fit):
    regression_scale: float


class AnovaFit(Fit, Thresholds):
    anova_scale: float


class Context(Seeded):
    published_study: bool


class Analyses(BinnedTests):
    paired_scale: float
    regression_scale: float


class Claims(Analyses, Drawn):
    changed: dict[str, Any]


class StudyFigures(OfStudy):
    engine: Engine
    conditions: int
    replicates: int


class Paper(Simulation):
    name: str
    changed: dict[str, Any]
    supplied: bool
    analysis: Analysis


class Provenance(Settings):
    name: str
    scenario: Scenario
    origin: dict[str, str | None]


class Summary(OfStudy):
    compared_thresholds: list[float]


class Robustness(Analyses):
    anova_scale: float


class Gather(Settings):
    compared: dict[str, Study]


class Report(Gather):
    conditions: int


class OfTerms(Settings):
    terms: Terms


class PolicyCosts(OfTerms):
    power: float


class PolicySizes(OfTerms):
    sizes: dict[int, float]


class PolicyOutcomes(PolicySizes):
    effects: list[float]
    shown_effects: list[float]


class PolicyViolations(PolicySizes):
    seed: int


class NullShares(Settings):
    null_shares: list[float]


class PolicyReport(PolicyCosts, PolicySizes):
    effect_source: AnyDraw
    n_source: AnyDraw
    cited: list[str]
