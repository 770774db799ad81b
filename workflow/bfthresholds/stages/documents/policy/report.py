"""The policy report's tables and settings, as its sentences read them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from bfthresholds.stages.settings import PolicyReport
from bfthresholds.study.draws import Draw, Uniform
from bfthresholds.study.policy import CALIBRATED, FIXED, PREPRINT, SEQUENTIAL, TITLES, Terms
from bfthresholds.text.wording import percent, plain
from bfthresholds.ttest.t_test import KINDS

SAMPLING_TITLES = {FIXED: "Fixed n", SEQUENTIAL: "Sequential"}


def rule_words(rule: str) -> str:
    words = {CALIBRATED: "the calibrated rule", PREPRINT: f"the preprint's {TITLES[PREPRINT]}"}
    return words.get(rule, TITLES[rule])


def source_words(source: Draw) -> str:
    """What follows "drawn from", for a range too."""
    if not isinstance(source, Uniform):
        return source.words()
    return f"the {'value' if source.low == source.high else 'range'} {source.words()}"


def whole(p: float) -> str:
    return percent(p, 0)


def share(p: float) -> str:
    """A setting, with the digits that were typed."""
    return f"{plain(round(100 * p, 10))}%"


@dataclass(frozen=True)
class Report:
    settings: PolicyReport
    tables: Mapping[str, pd.DataFrame]

    def rows(self, name: str, **values: Any) -> pd.DataFrame:
        table = self.tables[name]
        for column, value in values.items():
            table = table[table[column] == value]
        return table

    def row(self, name: str, **values: Any) -> pd.Series:
        return self.rows(name, **values).iloc[0]

    @property
    def terms(self) -> Terms:
        return self.settings.terms

    @cached_property
    def recommended(self) -> str:
        return self.row("criterion", recommended=True)["rule"]

    @property
    def smallest(self) -> str:
        return f"δ = {plain(self.terms.smallest_effect)}"

    @property
    def unit(self) -> str:
        return KINDS[self.terms.kind].unit
