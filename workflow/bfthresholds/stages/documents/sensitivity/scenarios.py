"""The sensitivity report's comparison of scenarios."""

from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd

from bfthresholds.stages.documents.names import CLOSE, above
from bfthresholds.stages.documents.typeset import Table, paragraph
from bfthresholds.study.columns import label
from bfthresholds.study.study import Study
from bfthresholds.text.wording import count, counted, fixed, listed, percent, plain, three, two

# Matched thresholds this far apart, as a ratio, cannot be served by one.
SPREAD = 1.5


def _named(rows: pd.DataFrame) -> str:
    return listed(f"`{name}`" for name in rows["scenario"])


def _ranging(rows: pd.DataFrame, column: str, form: Callable[[float], str]) -> str:
    """A column's range over the scenarios."""
    known = rows.dropna(subset=column).sort_values(column, kind="stable")
    if known.empty:
        return "was found in no scenario"
    low, high = (f"{form(known[column].iloc[i])} (`{known['scenario'].iloc[i]}`)" for i in (0, -1))
    single = known[column].nunique() == 1
    words = f"is {form(known[column].iloc[0])}" if single else f"runs from {low} to {high}"
    missing = len(rows) - len(known)
    return words + f", leaving aside {counted(missing, 'scenario')} in which none was found" * bool(
        missing
    )


def equality(table: pd.DataFrame) -> str:
    lowest, highest = table["threshold"].agg(["min", "max"])
    first, last = (table[table["threshold"] == k] for k in (lowest, highest))
    equal, total = first[first["gap"].abs() < CLOSE], counted(len(first), "scenario")
    answer = {len(first): "In every scenario.", 0: "In no scenario."}.get(len(equal))
    groups = {
        "That holds for": equal,
        "A true effect is ahead in": first[first["gap"] >= CLOSE],
        "A true null is ahead in": first[first["gap"] <= -CLOSE],
    }
    reversed_ = table[(table["threshold"] > lowest) & (table["gap"] <= -CLOSE)]
    return paragraph(
        f"*{answer or f'In {len(equal)} of {total}, counting the baseline.'}*",
        f"We call two probabilities equal when they differ by less than {CLOSE}.",
        *(f"{words} {_named(rows)}." for words, rows in groups.items() if len(rows)),
        f"The gap, H1's probability minus H0's, {_ranging(first, 'gap', three)}.",
        f"At {above([highest])}, a true effect is ahead in {(last['gap'] >= CLOSE).sum()} of "
        f"{total}."
        if highest != lowest
        else None,
        *(
            f"At {above([k])}, a true null is ahead in {_named(rows)}."
            for k, rows in reversed_.groupby("threshold")
        ),
    )


def first_sizes(table: pd.DataFrame, largest_n: float) -> str:
    k = table["threshold"].max()
    possible, h0, h1 = (
        _ranging(table[table["threshold"] == k], f"first_n_{name}", count)
        for name in ("possible_h0", "h0", "h1")
    )
    return (
        f"The first n at which {above([k], 'BF01')} is possible {possible}. The first at which a "
        f"true null passes it half the time {h0}. For a true effect and {above([k], 'BF10')}, "
        f"that n {h1}. These searches ignore each scenario's range of n, and go up to "
        f"{count(largest_n)}."
    )


def matches(table: pd.DataFrame) -> str:
    k = table["threshold"].max()
    last = table[table["threshold"] == k]
    baseline = [
        f"{above([row.threshold], 'BF10')} is matched by BF01 > {two(row.matched_k0)} at a cost of "
        f"{percent(row.matched_misleading_h1)}"
        for row in table[table["scenario"] == table["scenario"].iloc[0]]
        .dropna(subset="matched_k0")
        .itertuples()
    ]
    varied = last["matched_k0"].max() > SPREAD * last["matched_k0"].min()
    return paragraph(
        f"In the baseline, {listed(baseline)}." if baseline else None,
        f"Over the scenarios, the match for {above([k], 'BF10')} "
        f"{_ranging(last, 'matched_k0', two)}, and its cost "
        f"{_ranging(last, 'matched_misleading_h1', percent)}.",
        "So no single null threshold matches in every design." if varied else None,
    )


def plateau(by_n: pd.DataFrame, k: float) -> str:
    table = by_n.set_index(["n", "scenario"])
    names = by_n["scenario"].unique()
    gap = (table[f"p_h1_{label(k)}"] - table[f"p_h0_{label(k)}"]).unstack()[names]
    h1, h0 = (table[f"median_log_bf_{truth}"].unstack()[names] for truth in ("h1", "h0"))
    closing = (gap.max() >= CLOSE) & (gap.iloc[-1].abs() < gap.max() / 2)
    widening = (h1 - h0).loc[10_000] > 2 * (h1 - h0).loc[1_000].abs() + CLOSE
    own, total = gap[names[0]], counted(len(names), "scenario")
    peak = f"peaks at {two(own.max())} near n = {count(own.idxmax())}"
    if own.max() < CLOSE:
        peak = f"never reaches {CLOSE}"
    return paragraph(
        f"In probability, the gap at {above([k])} rises and then closes again in {closing.sum()} "
        f"of {total}. In the baseline it {peak}, and is {three(own.loc[1_000])} at n = 1,000 and "
        f"{three(own.loc[10_000])} at n = 10,000. In the strength of evidence, the effect's lead "
        f"more than doubles between those two sizes in {widening.sum()} of {total}. At n = 10,000 "
        f"the baseline's median log Bayes factor is {fixed(h1.loc[10_000].iloc[0], 1)} for a true "
        f"effect and {fixed(h0.loc[10_000].iloc[0], 1)} for a true null.",
        "So in the baseline the gap in reaching a fixed threshold closes in large samples, while "
        "the gap in evidence keeps growing."
        if closing.iloc[0] and widening.iloc[0]
        else None,
    )


def _overview(compared: Mapping[str, Study]) -> Table:
    rows = []
    for name, study in compared.items():
        test = [study.kind, study.alternative]
        test += [f"correlation {plain(study.correlation)}"] * bool(study.correlation)
        test += [f"groups 1 : {plain(study.group_ratio)}"] * (study.group_ratio != 1)
        if not study.test.hypotheses.point_null:
            test.append(f"null {study.null_words()}, true at {study.null_effect_words()}")
        test += [f"sds {plain(study.sd_ratio)} : 1"] * (study.sd_ratio != 1)
        effect = study.effect.words() + " (δ)" * (study.effect_type != "raw")
        ranges = effect, study.sd.words(), study.n.words()
        rows.append([f"`{name}`", ", ".join(test), study.prior.words(), *ranges])
    return Table(
        "The scenarios. Effects are raw mean differences unless marked δ.",
        ["Scenario", "Test", "Prior", "Effect", "sd", "n"],
        rows,
        left_columns=3,
    )


def _by_threshold(
    table: pd.DataFrame, caption: str, columns: dict[str, tuple[str, Callable[[float], str]]]
) -> Table:
    heads = [
        f"{head}\nk = {plain(k)}"
        for k in table["threshold"].unique()
        for head, _ in columns.values()
    ]
    rows = [
        [f"`{name}`"]
        + [form(row[c]) for row in own.to_dict("records") for c, (_, form) in columns.items()]
        for name, own in table.groupby("scenario", sort=False)
    ]
    return Table(caption, ["Scenario", *heads], rows)


def tables(
    table: pd.DataFrame, compared: Mapping[str, Study], largest_n: float
) -> dict[str, Table]:
    return {
        "scenarios": _overview(compared),
        "probabilities": _by_threshold(
            table,
            "The population's probability of passing k under each truth, and the gap between the "
            "two.",
            {
                "p_h1": ("H1", three),
                "p_h0": ("H0", three),
                "gap": ("Gap", partial(fixed, digits=4)),
            },
        ),
        "first-n": _by_threshold(
            table,
            "The first n at which the null can pass k at all, and at which each truth passes it "
            "more than half the time in the population. A dash means no n up to "
            f"{count(largest_n)}.",
            {
                "first_n_possible_h0": ("H0 at all", count),
                "first_n_h0": ("H0 half", count),
                "first_n_h1": ("H1 half", count),
            },
        ),
        "matched": _by_threshold(
            table,
            "The BF01 threshold that matches BF10 > k in the population, its rate of misleading "
            "evidence, and that rate if the null must pass k itself. A dash means that no "
            "threshold above 1 matches.",
            {
                "matched_k0": ("Match", two),
                "matched_misleading_h1": ("Cost", percent),
                "misleading_h1": ("Cost of k", percent),
            },
        ),
    }
