"""A t-test: its kind, the ratio of its groups, and its two hypotheses."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bfthresholds.errors import InputError
from bfthresholds.numerics import checks
from bfthresholds.numerics.checks import Floats
from bfthresholds.text.typed import choice
from bfthresholds.ttest.bayes_factor import Curve
from bfthresholds.ttest.hypotheses import Hypotheses
from bfthresholds.ttest.noncentral import Information


@dataclass(frozen=True)
class Kind:
    name: str  # in a configuration, and on a command line
    title: str  # in a sentence
    unit: str  # what n counts
    two_groups: bool = False
    pairs: bool = False

    @property
    def columns(self) -> tuple[int, ...]:
        """How many columns of data it takes. Pairs may come as their differences."""
        return (2,) if self.two_groups else (1, 2) if self.pairs else (1,)


KINDS = {
    kind.name: kind
    for kind in (
        Kind("paired", "paired", "pairs", pairs=True),
        Kind("one-sample", "one-sample", "observations"),
        Kind("independent", "independent-samples", "participants per group", two_groups=True),
    )
}
MIN_GROUP_RATIO, MAX_GROUP_RATIO = 0.01, 100


def second_size(n: Floats, ratio: float) -> Floats:
    """`ratio`·n to the nearest whole number, and at least 2."""
    return np.maximum(2, np.floor(n * ratio + 0.5))


@dataclass(frozen=True)
class TTest:
    kind: Kind
    group_ratio: float
    hypotheses: Hypotheses

    @classmethod
    def of(cls, kind: str, group_ratio: float, hypotheses: Hypotheses) -> Self:
        ratio = checks.single("group_ratio", group_ratio)
        checks.between("group_ratio", ratio, MIN_GROUP_RATIO, MAX_GROUP_RATIO)
        found = KINDS[choice("test", kind, tuple(KINDS))]
        if ratio != 1 and not found.two_groups:
            raise InputError("group_ratio applies to the independent test only")
        return cls(found, ratio, hypotheses)

    def second_group(self, n: Floats) -> Floats | None:
        return second_size(n, self.group_ratio) if self.kind.two_groups else None

    def information(self, n: Floats) -> Information:
        return Information.of(n, self.second_group(n))

    def curve(self, n: Floats) -> Curve:
        shape = np.broadcast(n, *self.hypotheses.prior.arrays().values()).shape
        return Curve.of(self.information(n), self.hypotheses, shape)
