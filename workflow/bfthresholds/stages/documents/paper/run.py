"""One run's tables and settings, as the paper reads them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from bfthresholds.runner.job import Job
from bfthresholds.stages.settings import Paper
from bfthresholds.stages.statistics.verdicts import NOT_COMPARABLE
from bfthresholds.study.study import Study


@dataclass(frozen=True)
class Run:
    settings: Paper
    scope: Mapping[str, Any]
    tables: Mapping[str, pd.DataFrame]

    @classmethod
    def of(cls, job: Job[Paper]) -> Self:
        return cls(job.settings, job.read_json("scope.json"), job.read_tables())

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.tables[name]

    @property
    def study(self) -> Study:
        return self.settings.study

    @property
    def thresholds(self) -> list[float]:
        return self.study.thresholds

    @property
    def described(self) -> bool:
        """False for a supplied table that does not follow the settings."""
        return self.scope["described"]

    @property
    def has_population(self) -> bool:
        return self.described and not self.study.inexact

    @property
    def tied(self) -> bool:
        return self.study.tied

    @property
    def simulated(self) -> bool:
        return not self.settings.supplied and self.settings.engine != "exact"

    @property
    def judged(self) -> bool:
        return bool((self["claims"]["verdict"] != NOT_COMPARABLE).any())

    def rates(self, name: str, basis: str = "mean") -> list[float]:
        """A rate at each threshold: this run's "mean", or the "population" value."""
        return self["overall"].loc[self["overall"]["rate"] == name, basis].tolist()

    def verdict(self, claim: str) -> str:
        return self["claims"].set_index("id")["verdict"][claim]

    def readings(self, claim: str) -> list[float]:
        return self["readings"].loc[self["readings"]["id"] == claim, "value"].tolist()
