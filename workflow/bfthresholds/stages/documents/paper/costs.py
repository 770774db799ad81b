"""Our own findings: what the advised threshold costs, and how far the headline carries."""

import pandas as pd

from bfthresholds.stages.documents import caveats
from bfthresholds.stages.documents.names import CLOSE, above
from bfthresholds.stages.documents.paper.run import Run
from bfthresholds.stages.documents.typeset import Row, Table, paragraph
from bfthresholds.study.columns import label
from bfthresholds.study.study import ADVISED_K0, Study
from bfthresholds.text.wording import capitalised, count, fixed, listed, percent, plain, significant

ADVISED = above([ADVISED_K0], "BF01")
CASES = {
    "default prior": "the default prior (Cauchy scale 0.707) and the same ranges",
    "small effects, two groups": "two groups of 20 to 100, δ of 0.1 to 0.4 and the default prior",
}


def _advice(run: Run) -> pd.DataFrame:
    """A table that does not follow the settings has no bearing on the cases made from them."""
    advice = run["advice"]
    return advice if run.described else advice[advice["case"] == "small effects, two groups"]


def _case(name: str, study: Study) -> str:
    """The last case has the usual data and null, which needs saying if the study has not."""
    usual = ", normal data with equal sds" * bool(study.noise or study.sd_ratio != 1)
    usual += ", a point null" * (not study.test.hypotheses.point_null)
    own = name == "small effects, two groups"
    return CASES[name].replace(" and the", f"{usual} and the") if own else CASES[name]


def _worst(row: pd.Series) -> str:
    return percent(row["worst_misleading_h1"], 0)


def denied(run: Run) -> str:
    """What evidence for the null says of the effects that the H1 test is given."""
    if run.study.test.hypotheses.point_null or not run.described:
        return "real effects absent"
    return "the simulated effects to lie in the null"


def overlap(run: Run) -> str | None:
    if run.has_population:
        return caveats.overlap(run["advice"].iloc[0], run.study)
    own = run.scope.get("overlap")
    return own and caveats.overlap(pd.Series(own, dtype=float), run.study, where="this run")


def cost(run: Run) -> str:
    cases = _advice(run).query("threshold == @ADVISED_K0").set_index("case")
    sentences: list[str] = []
    for name, row in cases.iterrows():
        share = f"{percent(row['misleading_h1'])} of {denied(run)}"
        if name == "study":
            setting = (
                "when the prior's scale equals the true effect, which no researcher can arrange"
                if run.tied
                else "under this study's prior and ranges"
            )
            text = f"Accepting {ADVISED} declares {share} {setting}; in the worst condition drawn"
            sentences.append(f"{text} it is {_worst(row)}.")
        elif sentences:
            rate = percent(row["misleading_h1"])
            sentences.append(
                f"With {_case(name, run.study)} it is {rate} (at worst {_worst(row)})."
            )
        else:
            sentences.append(
                f"With {_case(name, run.study)}, accepting {ADVISED} declares "
                f"{percent(row['misleading_h1'])} of real effects absent."
            )
    return paragraph(*sentences, overlap(run) if run.has_population else None)


def reach(variations: pd.DataFrame) -> str | None:
    """In how many variations of the preprint's design its comparison of the hypotheses stands."""
    if variations.empty:
        return None
    table = variations.assign(gap=variations["p_h1"] - variations["p_h0"])
    lowest = table["threshold"].min()
    first, later = table[table["threshold"] == lowest], table[table["threshold"] > lowest]
    reversed_ = [
        f"with {change} the gap at {above(own['threshold'])} reverses"
        for change, own in later[later["gap"] <= -CLOSE].groupby("change", sort=False)
    ]
    equal = first["change"][first["gap"].abs() < CLOSE]
    return (
        f"The two probabilities at {above([lowest])} are within {CLOSE} of each other in "
        f"{len(equal)} of {len(first)} variations of its design"
        f"{f' ({listed(equal)})' if len(equal) else ''}"
        f"{''.join(f', and {clause}' for clause in reversed_)}."
    )


def summary(run: Run) -> str:
    return paragraph(
        "These are population values, and no part of the preprint's claims.",
        reach(run["variations"]),
        cost(run),
        "@advice sets that cost beside the gain in true nulls confirmed.",
    )


def advice_table(advice: pd.DataFrame, study: Study) -> Table:
    own = "The simulated design" + ", with the prior's scale equal to the effect" * study.tied
    rows: list[Row] = []
    for name, case in advice.groupby("case", sort=False):
        words = _case(name, study) if name in CASES else own
        for index, (_, row) in enumerate(case.iterrows()):
            rates = percent(row["p_h0"]), percent(row["misleading_h1"]), _worst(row)
            setting = "" if index else capitalised(words)
            rows.append([setting, above([row["threshold"]], "BF01"), *rates])
    return Table(
        "What a threshold for the null gains and costs, in the population. The worst condition is "
        f"the worst of {count(advice['drawn'].iloc[0])} drawn from the ranges. The small effects "
        "are our assumption.",
        [
            "Setting",
            "Rule",
            "True nulls\nconfirmed",
            "Real effects\ncalled absent"
            if study.test.hypotheses.point_null
            else "Effects placed\nin the null",
            "In the worst\ncondition",
        ],
        rows,
        left_columns=2,
    )


def variations_table(variations: pd.DataFrame) -> Table | None:
    if variations.empty:
        return None
    rows = [
        [capitalised(change), *(fixed(gap, 2) for gap in own["p_h1"] - own["p_h0"])]
        for change, own in variations.groupby("change", sort=False)
    ]
    return Table(
        "A true effect's probability of passing each threshold minus a true null's, in the "
        "population, after one change to the preprint's design. The text counts from unrounded "
        "values.",
        ["Change", *(above([k]) for k in variations["threshold"].unique())],
        rows,
    )


def misleading(run: Run) -> str:
    basis, where = ("population", "the population") if run.has_population else ("mean", "this run")
    missed, invented, confirmed = (
        run.rates(name, basis) for name in ("misleading_h1", "misleading_h0", "p_h0")
    )
    lowest, highest = (above([run.thresholds[i]], "BF01") for i in (0, -1))
    caveat = overlap(run)
    sentences = [
        "Evidence misleads when it passes a threshold for the wrong hypothesis. The preprint does "
        f"not set out to measure this. In {where}, {percent(missed[0], 2)} of studies of a "
        f"{'simulated' if caveat else 'real'} effect pass {lowest}, and {percent(invented[0], 2)} "
        f"of studies of a true null pass {above(run.thresholds[:1], 'BF10')} (@misleading)."
    ]
    if caveat:
        return paragraph(
            *sentences,
            caveat,
            "@misleading-figure shows the listed rates by n and by effect.",
        )
    if len(run.thresholds) > 1:
        sentences.append(
            f"Accepting {lowest} in place of {highest} there gains "
            f"{fixed(100 * (confirmed[0] - confirmed[-1]), 1)} percentage points of correct "
            "conclusions when the null is true, and adds "
            f"{fixed(100 * (missed[0] - missed[-1]), 1)} points of wrong ones when it is false."
        )
    if run.has_population:
        column = f"misleading_h1_{label(run.thresholds[0])}"
        n, effect = (run[f"population_by_{x}"].nlargest(1, column).iloc[0] for x in ("n", "effect"))
        sentences.append(
            f"Averaged over the other ranges, the population's risk of denying a real effect at "
            f"{lowest} peaks at {percent(n[column])} for n = {count(n['n'])}, and at "
            f"{percent(effect[column])} for an effect of {significant(effect['effect'], 2)} "
            "(@misleading-figure)."
            if n[column] > 1e-4
            else "@misleading-figure shows the rates by n and by effect."
        )
    elif run.study.inexact:
        sentences.append("@misleading-figure shows the rates by n and by effect.")
    return paragraph(*sentences)


def misleading_table(run: Run) -> Table:
    columns = [
        run.rates(name, basis)
        for name in ("misleading_h1", "misleading_h0")
        for basis in ("mean", "population")
    ]
    return Table(
        "The rate of misleading evidence.",
        ["Threshold k"]
        + [
            f"{case}\n{basis}"
            for case in ("BF01 > k, H1 true", "BF10 > k, H0 true")
            for basis in ("This run", "Population")
        ],
        [
            [plain(k), *(percent(p, 2) for p in rates)]
            for k, *rates in zip(run.thresholds, *columns, strict=True)
        ],
    )


def implication(run: Run) -> str:
    cases = _advice(run).query("threshold == @ADVISED_K0")
    low, high = cases["misleading_h1"].agg(["min", "max"])
    settings = "setting" if len(cases) == 1 else f"{len(cases)} settings"
    rate = percent(low) if len(cases) == 1 else f"{percent(low)} to {percent(high)}"
    return (
        f"The preprint's recommendation of {ADVISED} is advice, to which we give no verdict. In "
        f"the {settings} of @advice, that threshold gives evidence for the "
        f"null in {rate} of the population's studies of an effect. We suggest that a journal "
        "which adopts it ask authors for this rate, at their planned sample size and the smallest "
        "effect of interest."
    )


def tables(run: Run) -> dict[str, Table | None]:
    return {
        "advice": advice_table(_advice(run), run.study),
        "variations": variations_table(run["variations"]),
        "misleading": misleading_table(run) if run.has_population or _measured(run) else None,
    }


def _measured(run: Run) -> bool:
    return bool(pd.notna(run.rates("misleading_h1") + run.rates("misleading_h0")).all())


def sentences(run: Run) -> dict[str, str | None]:
    varied = reach(run["variations"])
    return {
        "misleading": misleading(run)
        if run.has_population or _measured(run)
        else "The supplied table does not give the rates of misleading evidence.",
        "reach": varied
        and "The preprint notes that its results are limited to the values that it simulated. "
        f"@variations changes one thing at a time, in the population. {varied}",
    }
