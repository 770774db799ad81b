"""What the sensitivity report says of the analyses' own priors."""

import math

import pandas as pd

from bfthresholds.stages.documents.names import term
from bfthresholds.stages.documents.typeset import Table, paragraph
from bfthresholds.text.wording import count, counted, fixed, listed, plain


def _analysis(name: str) -> str:
    kind, of, outcome = name.partition("regression of ")
    return kind + of + term(outcome)


def robustness(analyses: pd.DataFrame, conditions: int) -> str:
    changing = analyses["analysis"][~analyses["holds"]].unique()
    return paragraph(
        f"*Of {analyses['analysis'].nunique()} conclusions, {len(changing)} "
        f"{'changes' if len(changing) == 1 else 'change'}.*"
        if len(changing)
        else "*No conclusion changes.*",
        f"We took the baseline's {counted(conditions, 'drawn condition')}, computed each one's "
        "probabilities instead of simulating them, and repeated each analysis with its prior "
        "scale halved and doubled. So the values here belong to this run, not to the population. "
        "A paired test needs a Bayes factor of 3 to conclude anything, and a regression or ANOVA "
        "concludes for its most probable model.",
        f"The conclusion depends on the scale for: {listed(map(_analysis, changing))}."
        if len(changing)
        else None,
    )


def anova_caveat(analyses: pd.DataFrame, tests: pd.Series) -> str | None:
    if "ANOVA" not in analyses["analysis"].to_numpy():
        return None
    return (
        "The ANOVA has the cell × factor terms. Its log BF_M can differ from that of a paper which "
        "simulates the same conditions. There, a cell whose replicates all pass has no variance, "
        "and takes the largest finite log BF10 as a substitute. Here its computed probabilities "
        "can still vary just below 1, and give a huge log BF10 of their own. In this run "
        f"{count(tests['no_variance'])} of {count(tests['tests'])} tests have no variance and the "
        f"largest log BF10 is {fixed(tests['largest'], 1)}; the paper gives its own two figures."
    )


def robustness_table(analyses: pd.DataFrame) -> Table:
    rows = []
    for name, own in analyses.groupby("analysis", sort=False):
        values, first = own.set_index("factor")["value"], own.iloc[0]
        conclusions = "; then ".join(map(term, own["conclusion"].unique()))
        numbers = [fixed(values.get(factor, math.nan), 2) for factor in (0.5, 1, 2)]
        scale = plain(first["scale"] / first["factor"])
        rows.append([_analysis(name), conclusions, first["measure"], scale, *numbers])
    return Table(
        "Each analysis of this run under its own prior scale, halved and doubled.",
        ["Analysis", "Conclusion", "Measure", "Scale", "Halved", "As set", "Doubled"],
        rows,
        left_columns=3,
    )
