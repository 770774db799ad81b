"""The policy report's evidence: its settings, each rule's outcomes and costs, and other data."""

import math
from collections.abc import Callable, Iterable, Iterator

from bfthresholds.stages.documents.policy.report import (
    SAMPLING_TITLES,
    Report,
    rule_words,
    share,
    source_words,
    whole,
)
from bfthresholds.stages.documents.typeset import Row, Table, paragraph
from bfthresholds.stages.statistics.criterion import H0, SHOWN, SIMPLICITY, SMALLEST, TYPICAL
from bfthresholds.study.draws import Values
from bfthresholds.study.policy import (
    CALIBRATED,
    FIXED,
    LARGEST_N,
    PREPRINT,
    RULES,
    STEPS_TO_DOUBLE,
    TITLES,
)
from bfthresholds.text.wording import capitalised, count, listed, percent, plain, significant
from bfthresholds.ttest.t_test import KINDS


def _sources(report: Report) -> str:
    settings = report.settings
    effects = f"The field's real effects are drawn from {source_words(settings.effect_source)}"
    sizes = listed(map(count, settings.sizes))
    if not (
        isinstance(settings.n_source, Values)
        and len(set(settings.n_source.values)) == len(settings.sizes)
    ):
        sizes += f", which stand for {source_words(settings.n_source)}"
    if len(set(settings.sizes.values())) > 1:
        sizes += f", with the weights {listed(map(whole, settings.sizes.values()))}"
    return paragraph(
        f"{effects}. These are the quartiles of Cohen's d that a survey of meta-analyses found in "
        "social psychology @lovakov2021. Three values are a coarse stand-in for a distribution, "
        "and published effects may overstate the true ones."
        if "effect" in settings.cited
        else f"{effects}, which is this run's assumption.",
        f"The smallest effect of interest, {report.smallest}, has been proposed as a first "
        "estimate for psychology @brysbaert2019; a study should justify its own."
        if "smallest_effect" in settings.cited
        else f"The smallest effect of interest, {report.smallest}, is an assumption.",
        "For pairs, δ is the mean difference over the sd of the differences."
        if KINDS[report.terms.kind].pairs
        else None,
        f"The sample sizes ({sizes}), their independence of the effects, the shares of true nulls "
        "and the caps are assumptions. All are settings under `policy`, so another field can rerun "
        "this report with its own.",
    )


def _method(report: Report) -> str:
    terms = report.terms
    return (
        f"A sequential study first tests at n = {count(terms.first_look)}, or at its limit if that "
        f"is lower, and then after every {count(terms.step)} more. That step doubles at n = "
        f"{count(STEPS_TO_DOUBLE * terms.step)}, and whenever n has doubled again. The criterion's "
        "average weighs fixed and sequential studies equally, and prefers a rule that needs no "
        f"calibration if it is within {plain(round(100 * SIMPLICITY))} point of the best. Except "
        "in @other-data, every rate is computed from the law of t, not simulated."
    )


def criterion_table(report: Report) -> Table:
    return Table(
        "The criterion. The worst rates are over all sample sizes, fixed and sequential.",
        ["Rule", "No effect", report.smallest, "Qualifies", "Right", "Misleading"],
        [
            [
                TITLES[row.rule],
                *map(percent, (row.worst_misleading_h0, row.worst_misleading_h1)),
                "yes" if row.within_caps else "no",
                *map(percent, (row.right, row.misleading)),
            ]
            for row in report.tables["criterion"].itertuples()
        ],
        spans=[("", 1), ("Worst misleading rate", 2), ("", 1), ("On average", 2)],
    )


def _by_rule(cells: Callable[[str, str], Iterable[str]]) -> list[Row]:
    rows: list[Row] = []
    for sampling, title in SAMPLING_TITLES.items():
        rows += [title, *([TITLES[rule], *cells(rule, sampling)] for rule in RULES)]
    return rows


def outcomes_table(report: Report) -> Table:
    truths = {H0: "No effect", SMALLEST: report.smallest, TYPICAL: "The field's effects"}

    def cells(rule: str, sampling: str) -> Iterator[str]:
        for truth in truths:
            row = report.row("averages", rule=rule, sampling=sampling, truth=truth)
            yield from (whole(row["right"]), whole(row["undecided"]), percent(row["misleading"]))
            yield count(row["mean_n"])

    return Table(
        f"Outcomes and the mean n ({report.unit}), averaged over the sample sizes. `outcomes.csv` "
        "has each size.",
        ["Rule", *["Right", "Unde-\ncided", "Mis-\nleading", "Mean\nn"] * 3],
        _by_rule(cells),
        spans=[("", 1), *((title, 4) for title in truths.values())],
    )


def costs_table(report: Report) -> Table:
    def cells(rule: str) -> Iterator[str]:
        for sampling in SAMPLING_TITLES:
            row = report.row("costs", rule=rule, sampling=sampling)
            sizes = ["n"] if sampling == FIXED else ["n", "mean_n_h0", "mean_n_h1"]
            yield from (count(row[name]) for name in sizes)
            yield from (percent(row[f"misleading_{truth}"]) for truth in ("h0", "h1"))

    errors = ["False\neffects", "False\nnulls"]
    return Table(
        f"The {report.unit} that a rule needs to be right in {share(report.settings.power)} of "
        f"studies, both with no effect and at {report.smallest}, and its misleading rates there. A "
        f"dash means that no n up to {LARGEST_N:,} will do, as when too many studies stop early "
        "for the wrong hypothesis.",
        [
            "Rule",
            "n",
            *errors,
            "Last\nlook",
            "Mean n,\nno effect",
            f"Mean n,\n{report.smallest}",
            *errors,
        ],
        [[TITLES[rule], *cells(rule)] for rule in RULES],
        spans=[("", 1), ("Fixed n", 3), ("Sequential", 5)],
    )


def wrong_nulls_table(report: Report) -> Table:
    effects = report.rows("averages", truth=SHOWN)["effect"].unique()
    shares = report.tables["wrong_nulls"]["null_share"].unique()

    def cells(rule: str, sampling: str) -> Iterator[str]:
        own = {"rule": rule, "sampling": sampling}
        yield from map(whole, report.rows("averages", truth=SHOWN, **own)["misleading"])
        yield from map(whole, report.rows("wrong_nulls", **own)["wrong"])

    return Table(
        "How often a real effect is called absent, and the share of all “no effect” conclusions "
        "that are wrong, where every one of the field's effects counts as real, however small. A "
        "dash means that the rule all but never reaches that conclusion.",
        ["Rule", *(f"δ = {plain(effect)}" for effect in effects), *map(share, shares)],
        _by_rule(cells),
        spans=[("", 1), ("Called absent", len(effects)), ("Wrong, if true nulls are", len(shares))],
    )


def safe_sizes_table(report: Report) -> Table:
    table = report.tables["safe_sizes"]
    return Table(
        "The fixed n from which BF01 > 3 calls an effect absent in at most "
        f"{share(report.terms.misleading_h1)} of studies.",
        ["n counts", *(f"δ = {plain(effect)}" for effect in table["effect"].unique())],
        [
            [capitalised(KINDS[str(kind)].unit), *("any" if n == 2 else count(n) for n in own["n"])]
            for kind, own in table.groupby("kind", sort=False)
        ],
    )


def _stressed(report: Report) -> list[str]:
    """The recommended rule, the best of the others that qualify, and the preprint's."""
    qualified = report.rows("criterion", within_caps=True).sort_values("right", ascending=False)
    return list(dict.fromkeys([report.recommended, *qualified["rule"][:2], PREPRINT]))[:3]


def violations_table(report: Report) -> Table:
    rules, rows = _stressed(report), list[Row]()
    for sampling, title in SAMPLING_TITLES.items():
        rows.append(title)
        for case, own in report.rows("violations", sampling=sampling).groupby("case", sort=False):
            worst = own.groupby("rule")[["misleading_h0", "misleading_h1"]].max().loc[rules]
            rows.append([str(case), *map(percent, worst.to_numpy().ravel())])
    return Table(
        "Misleading evidence with other data, at the worst sample size: true nulls that give "
        f"evidence for an effect, and studies of {report.smallest} that call it absent.",
        ["Data", *["False\neffects", "False\nnulls"] * len(rules)],
        rows,
        spans=[("", 1), *((TITLES[rule], 2) for rule in rules)],
    )


def _violations(report: Report) -> str:
    studies, cap = report.tables["violations"]["studies"].iloc[0], report.terms.misleading_h0
    error = 100 * math.sqrt(cap * (1 - cap) / studies)
    return (
        f"We simulated {count(studies)} studies of each case, so a rate of {share(cap)} has a "
        f"standard error of {error:.2f} points. Each rule has the thresholds that it would have "
        "for normal data with equal sds, in that kind of test and ratio of groups. Unequal groups "
        "have n and 2n. Skewed data are lognormal with s = 1, which is severe. Ratings are "
        "binomial on five points, with 41% at the top. An effect shifts the data, in whichever "
        "direction does worse."
    )


def _small_studies(report: Report) -> str | None:
    n = min(report.settings.sizes)
    row = report.row("outcomes", rule=CALIBRATED, sampling=FIXED, n=n, truth=H0)
    if row["k0"] == report.terms.floor:
        return None
    return (
        "In a small study, no effect and a real one give much the same data, so keeping the cap "
        f"means seldom concluding for the null: with {count(n)} {report.unit}, "
        f"{rule_words(CALIBRATED)} supports {whole(row['right'])} of true nulls. It asks for "
        f"BF01 > {plain(row['k0'])} there, and no data could give more than "
        f"{significant(math.exp(report.terms.design.largest_log_bf01(n)), 4)}. So its thresholds "
        "need all their digits, and do not simply fall as n rises."
    )


def tables(report: Report) -> dict[str, Table]:
    return {
        "criterion": criterion_table(report),
        "outcomes": outcomes_table(report),
        "costs": costs_table(report),
        "wrong-nulls": wrong_nulls_table(report),
        "safe-sizes": safe_sizes_table(report),
        "violations": violations_table(report),
    }


def sentences(report: Report) -> dict[str, str | None]:
    return {
        "sources": _sources(report),
        "method": _method(report),
        "small_studies": _small_studies(report),
        "violations": _violations(report),
    }
