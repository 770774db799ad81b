"""The policy report's first page: the criterion, the recommendation, and where it fails."""

import math

import numpy as np
import pandas as pd

from bfthresholds.stages.documents.policy.report import (
    Report,
    rule_words,
    share,
    source_words,
    whole,
)
from bfthresholds.stages.documents.typeset import Table, paragraph
from bfthresholds.stages.statistics.criterion import H0, SHOWN, SMALLEST, winners_by_penalty
from bfthresholds.study.policy import (
    CALIBRATED,
    FIXED,
    GRADED,
    PREPRINT,
    RULES,
    SAMPLINGS,
    SEQUENTIAL,
    TITLES,
)
from bfthresholds.text.wording import capitalised, count, listed, percent, plain, significant
from bfthresholds.ttest.t_test import KINDS

# A simulated rate is over a cap if it is this many standard errors above it.
STANDARD_ERRORS = 3
LARGEST_PENALTY = 100


def design(report: Report) -> str:
    terms = report.terms
    return (
        f"a two-sided {KINDS[terms.kind].title} t-test with a Cauchy prior of scale "
        f"{significant(terms.scale)}"
    )


def criterion(report: Report) -> str:
    terms, sizes = report.terms, listed(map(count, report.settings.sizes), "or")
    return (
        "*The criterion.* A rule such as 10/3 takes BF10 > 10 as evidence for an effect, and "
        "BF01 > 3 as evidence for none. It qualifies if, in every design, it finds an effect in at "
        f"most {share(terms.misleading_h0)} of true nulls, and calls the smallest effect of "
        f"interest ({report.smallest}) absent in at most {share(terms.misleading_h1)} of studies. "
        f"Of the {len(RULES)} rules that we compare, we recommend the qualifying one that is most "
        "often right, averaged over those two truths and the designs. "
        f"The designs have {sizes} {report.unit}, fixed or as the limit of sequential testing, "
        f"normal data, and {design(report)}."
    )


def _recommendation(report: Report) -> str:
    chosen = report.row("criterion", recommended=True)
    rates = f"right in {whole(chosen['right'])} of studies and misleading in "
    rates += f"{percent(chosen['misleading'])}; the rest are undecided"
    if report.recommended != CALIBRATED:
        return (
            f"*Ask for {rule_words(report.recommended)}* (@guideline). It is {rates}. Calibrating "
            "each study's thresholds to the caps would gain at most one point."
        )
    return (
        "*Ask authors to calibrate both thresholds to their study, before they collect data* "
        f"(@guideline): the lowest values, of at least {plain(report.terms.floor)}, that keep both "
        f"caps. That qualifies by construction, and is {rates}."
    )


def _one_pair(report: Report) -> str | None:
    if report.recommended != CALIBRATED:
        return None
    others = report.rows("criterion", within_caps=True, recommended=False)
    if others.empty:
        return "None of the other rules qualifies."
    best = others.loc[others["right"].idxmax()]
    nulls = report.rows("outcomes", rule=best["rule"], truth=H0, sampling=FIXED)
    never, needed = nulls["n"][nulls["right"] == 0], report.row("costs", rule=best["rule"])["n"]
    return paragraph(
        "*If the same thresholds must serve all these designs, ask for "
        f"{rule_words(best['rule'])}.* It qualifies too, and misleads in "
        f"{percent(best['misleading'])}, but is right in {whole(best['right'])}.",
        f"It can support no null at n = {listed(map(count, never), 'or')}." if len(never) else None,
        f"It needs a fixed n of {count(needed)} for {share(report.settings.power)}."
        if needed > 0
        else None,
    )


def _advice(report: Report) -> str:
    advice, terms = report.row("criterion", rule=PREPRINT), report.terms
    theirs = (
        "The preprint advises BF01 > 3 whatever is asked of BF10. It studied how often paired "
        "tests reach a threshold at a fixed n; the caps, sequential testing and the pairing with "
        f"10 are ours. Here {TITLES[PREPRINT]}"
    )
    if advice["within_caps"]:
        return f"{theirs} qualifies."
    truth = SMALLEST if advice["worst_misleading_h1"] > terms.misleading_h1 else H0
    fixed, sequential = (
        report.rows("outcomes", rule=PREPRINT, truth=truth, sampling=own)["misleading"].max()
        for own in SAMPLINGS
    )
    fault = f"calls {report.smallest} absent" if truth == SMALLEST else "finds a false effect"
    return (
        f"{theirs} does not qualify: it {fault} in up to {percent(fixed)} of fixed studies and "
        f"{percent(sequential)} of sequential ones."
    )


def _cost(report: Report) -> str | None:
    fixed, sequential = (
        report.row("costs", rule=report.recommended, sampling=s) for s in SAMPLINGS
    )
    if math.isnan(fixed["n"]):
        return None
    mean = (sequential["mean_n_h0"] + sequential["mean_n_h1"]) / 2
    early = (
        f", or {count(mean)} on average (at most {count(sequential['n'])}) with sequential testing"
    )
    return (
        f"To be right in {share(report.settings.power)} under both truths, it "
        f"needs {count(fixed['n'])} {report.unit}{early * (not math.isnan(mean))}."
    )


def answer(report: Report) -> list[str]:
    first = paragraph(_recommendation(report), _cost(report))
    return [first, paragraph(_one_pair(report), _advice(report))]


def _smaller_effects(report: Report) -> str:
    shown = report.rows("outcomes", truth=SHOWN, rule=report.recommended)
    least = shown["effect"].min()
    worst = shown["misleading"][shown["effect"] == least].max()
    wrong = report.rows("wrong_nulls", sampling=FIXED).set_index(["null_share", "rule"])["wrong"]
    middle = min(wrong.index.unique(0), key=lambda null_share: abs(null_share - 0.5))
    ours, advised = wrong[middle, report.recommended], wrong[middle, PREPRINT]
    smallest = report.terms.smallest_effect
    below = np.ptp(report.settings.effect_source.cdf([-smallest, np.nextafter(smallest, 0)]))
    return paragraph(
        f"*“No effect” can still be wrong.* The cap limits how often {report.smallest} is called "
        "absent; one small study does not rule it out.",
        f"Of the field's effects, {whole(float(below))} are smaller, and up to {whole(worst)} of "
        f"studies call δ = {plain(least)} absent."
        if least < smallest
        else None,
        f"If {share(middle)} of hypotheses are true nulls, "
        f"{whole(ours)} of these conclusions are wrong at a fixed n"
        + f", against {whole(advised)} under {TITLES[PREPRINT]}" * (report.recommended != PREPRINT)
        + " (@wrong-nulls)."
        if ours >= 0
        else None,
    )


def _other_data(report: Report) -> str:
    rows, terms = report.rows("violations", rule=report.recommended), report.terms
    # The first case is the normal one.
    rates = rows.groupby("case", sort=False)[["misleading_h0", "misleading_h1"]].max().iloc[1:]
    caps = np.array([terms.misleading_h0, terms.misleading_h1])
    noise = STANDARD_ERRORS * np.sqrt(caps * (1 - caps) / rows["studies"].iloc[0])
    over = (rates > caps + noise).any(axis=1)
    h0, h1 = (f"{percent(own.max())} ({own.idxmax().lower()})" for _, own in rates.items())
    return (
        f"*Other data.* It exceeds a cap in {over.sum()} of the {len(rates)} cases of unequal "
        "spread or skew that we tried (@violations). In the worst design, false effects reach "
        f"{h0}, and false nulls {h1}."
    )


def _frequentist(report: Report) -> str:
    weights = pd.Series(report.settings.sizes)
    tost = report.rows("remedies", method="tost-nominal").set_index("n")
    theirs = tost[["right_h0", "right_h1"]].mean(axis=1) @ weights
    own = report.rows("averages", rule=report.recommended, sampling=FIXED)
    ours = own["right"][own["truth"].isin([H0, SMALLEST])].mean()
    return (
        "*It is for journals that require Bayes factors.* At a fixed n, it is a t-test and an "
        "equivalence test (TOST) at other levels. With the caps as their levels, those are right "
        f"in {whole(theirs)} of studies, against its {whole(ours)} (@other-methods)."
    )


def _preprint_wins(report: Report) -> str | None:
    if report.recommended == PREPRINT:
        return None

    def rates(rule: str) -> tuple[float, float]:
        row = report.row("averages", rule=rule, sampling=FIXED, truth=H0)
        return float(row["right"]), float(row["misleading"])

    (confirmed, invented), (ours, our_invented) = rates(PREPRINT), rates(report.recommended)
    gains = [f"supports more true nulls ({whole(confirmed)} against {whole(ours)})"]
    gains *= round(confirmed, 2) > round(ours, 2)
    fewer = f"finds fewer false effects ({percent(invented)} against {percent(our_invented)})"
    gains += [fewer] * (round(invented, 3) < round(our_invented, 3))
    safe = report.rows("safe_sizes", effect=report.terms.smallest_effect)
    sizes = (
        f"{'with any number of' if row.n == 2 else f'from {count(row.n)}'} {KINDS[row.kind].unit}"
        for row in safe.itertuples()
    )
    return paragraph(
        "*Where the preprint's advice wins.*",
        f"At a fixed n, {TITLES[PREPRINT]} {listed(gains)}." if gains else None,
        f"Its BF01 > 3 keeps the cap at a fixed n {listed(sizes)} (@safe-sizes).",
    )


def _other_criteria(report: Report) -> str:
    (first, _), *later = winners_by_penalty(report.tables["criterion"])
    # A rule that wins only between two values that print alike is passed over.
    winners = {significant(c, 2): rule for rule, c in later if c <= LARGEST_PENALTY}
    steps = [f"{rule_words(rule)} from c = {c}" for c, rule in winners.items()]
    return (
        "*Other criteria.* The caps and the smallest effect are choices. With no caps, if one "
        f"misleading result cancels c right ones, the best rule is {rule_words(first)}"
        + (f" for a small c, {listed(steps)}." if steps else f" for any c up to {LARGEST_PENALTY}.")
    )


def guideline(report: Report) -> Table:
    terms, rows = report.terms, []
    for n in report.settings.sizes:
        rows.append([count(n)])
        for sampling in SAMPLINGS:
            h0, h1 = (
                report.row("outcomes", rule=report.recommended, sampling=sampling, n=n, truth=truth)
                for truth in (H0, SMALLEST)
            )
            rows[-1] += [plain(h0["k1"]), plain(h0["k0"]), whole(h1["right"]), whole(h0["right"])]
    looks = terms.looks(SEQUENTIAL, max(report.settings.sizes))
    widening = ", and less often in large samples" * (
        looks != [*range(terms.first_look, looks[-1], terms.step), looks[-1]]
    )
    other = (
        " They hold only at these n: do not round or interpolate, but recalibrate for any other "
        "plan, or if a fixed study ends at another n (`plan --calibrate` in the free tool "
        "`bfthresholds`)."
        if report.recommended == CALIBRATED
        else ""
    )
    heads = ["BF10\nabove", "BF01\nabove", "Effects\nfound", "True nulls\nsupported"]
    return Table(
        "*For author guidelines.* Preregister your smallest effect of interest, your sampling plan "
        f"and both thresholds, chosen so that at most {share(terms.misleading_h0)} of studies "
        f"would find an effect if there were none, and at most {share(terms.misleading_h1)} would "
        f"call that effect absent. These thresholds do so for {report.smallest} and "
        f"{design(report)}. Sequential studies test from n = {count(looks[0])}, after "
        f"every {count(terms.step)} more{widening}, and stop at either threshold.{other}",
        [capitalised(report.unit).replace(" ", "\n", 1), *heads, *heads],
        rows,
        left_columns=0,
        spans=[("", 1), ("Fixed n", 4), ("Sequential, up to n", 4)],
    )


def headline(report: Report) -> list[str]:
    """For the end of a run, without the marks that only the typesetter reads."""
    texts = criterion(report), *answer(report)
    return [text.replace("*", "").replace(" (@guideline)", "") for text in texts]


def sentences(report: Report) -> dict[str, str | list[str]]:
    limits = _smaller_effects, _other_data, _preprint_wins, _frequentist, _other_criteria
    field = ", the quartiles in social psychology" * ("effect" in report.settings.cited)
    return {
        "criterion": criterion(report),
        "answer": answer(report),
        "limits": [text for limit in limits if (text := limit(report))],
        "figure": "How often each rule is right (the number to the left), undecided and misleading "
        "(to the right), averaged over the sample sizes. The field's effects are drawn from "
        f"{source_words(report.settings.effect_source)}{field}. {TITLES[GRADED]} asks for BF01 > "
        "3, but 6 for n over 40 and 10 for n over 140, which the preprint offers as options.",
    }
