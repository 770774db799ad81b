"""The rules that a journal could set, and the terms on which they are compared."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bfthresholds.planning.design import Design
from bfthresholds.planning.outcomes import SequentialOutcomes
from bfthresholds.study.study import ADVISED_K0
from bfthresholds.ttest.families import Cauchy

FIXED, SEQUENTIAL = SAMPLINGS = "fixed", "sequential"
CALIBRATED, PREPRINT, GRADED = "calibrated", "preprint", "preprint-graded"
# The step doubles whenever n reaches this many steps, so that large studies have few looks.
STEPS_TO_DOUBLE = 20
# Where the search for a rule's cost gives up.
LARGEST_N = 100_000


class Pair(NamedTuple):
    """Thresholds for BF10 and BF01, in studies of these sizes."""

    k1: float
    k0: float
    least_n: int = 2
    most_n: float = math.inf


# The preprint advises 3 for the null, and adds that one may wish to consider 6 and 10 at these n.
PAIRS = {
    **{f"both-{k}": [Pair(k, k)] for k in (3, 6, 10)},
    PREPRINT: [Pair(10, ADVISED_K0)],
    GRADED: [Pair(10, ADVISED_K0, 2, 40), Pair(10, 6, 41, 140), Pair(10, 10, 141)],
}
RULES = [*PAIRS, CALIBRATED]
TITLES = {name: "{:g}/{:g}".format(*pairs[0]) for name, pairs in PAIRS.items()}
TITLES |= {GRADED: "10/graded", CALIBRATED: "Calibrated"}


@dataclass(frozen=True)
class Terms:
    """A two-sided test with a Cauchy prior, and what is asked of its thresholds."""

    kind: str
    scale: float
    smallest_effect: float
    misleading_h0: float
    misleading_h1: float
    floor: float
    first_look: int
    step: int
    group_ratio: float = 1

    @property
    def design(self) -> Design:
        return Design(test=self.kind, prior=Cauchy(scale=self.scale), group_ratio=self.group_ratio)

    def looks(self, sampling: str, n: int) -> list[int]:
        looks, step = [self.first_look if sampling == SEQUENTIAL else n], self.step
        while looks[-1] < n:
            while looks[-1] >= STEPS_TO_DOUBLE * step:
                step *= 2
            looks.append(looks[-1] + step)
        return [*looks[:-1], n]

    def calibrated(self, looks: list[int]) -> Design:
        caps = self.misleading_h0, self.misleading_h1
        return self.design.calibrate(self.smallest_effect, looks, *caps, self.floor)

    def outcomes(self, design: Design, looks: list[int]) -> list[SequentialOutcomes]:
        """Under a true null, and at the smallest effect."""
        return [design.sequential(looks, effect) for effect in (0, self.smallest_effect)]

    def under(self, pair: Pair) -> Design:
        return replace(self.design, k1=pair.k1, k0=pair.k0)

    def designs(self, looks: list[int]) -> Iterator[tuple[str, Design]]:
        """Each rule's thresholds for a study with these looks."""
        for name, pairs in PAIRS.items():
            yield name, self.under(next(pair for pair in pairs if looks[-1] <= pair.most_n))
        yield CALIBRATED, self.calibrated(looks)
